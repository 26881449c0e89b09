from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

CORPORA = Path(__file__).parents[2] / "shared" / "corpora"


@pytest.fixture
def corpora():
    if not CORPORA.is_dir():
        pytest.skip("the shared corpora are not here")
    return CORPORA
