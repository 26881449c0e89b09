import tracemalloc

import pytest

from timex_it import Document, InputError, Tagger, tag
from timex_it.capacity import _peak_memory, check_fits
from timex_it.cli import main


def test_a_text_too_dense_for_memory_is_refused_without_being_tagged(tmp_path, capsys):
    (tmp_path / "orari.txt").write_text("10:00 11:30\n" * 2_500_000)
    assert main(["tag", str(tmp_path / "orari.txt")]) == 1
    assert "would not fit in 4 GB" in capsys.readouterr().err


def test_the_longest_prose_fits_unless_a_part_of_it_is_dense():
    sentence = (
        "Il consiglio comunale ha approvato ieri il bilancio, fra le proteste. " + "La seduta è tolta. " * 8
    )
    prose = sentence * (50_000_000 // len(sentence))
    check_fits(Document(prose), tag)
    with pytest.raises(InputError, match="cut it into several documents"):
        check_fits(Document(prose[:30_000_000] + "10:00 11:30\n" * 1_600_000), tag)


def test_marks_that_make_no_tags_count_too():
    with pytest.raises(InputError, match="would not fit"):
        check_fits(Document(".a" * 10_000_000), tag)
    assert not tracemalloc.is_tracing()


def test_the_nodes_of_a_dense_text_do_not_outlive_their_reading():
    text = "10:00 11:30\n" * 3000
    tagger = Tagger()
    tagger.tag(text)
    assert _peak_memory(lambda: tagger.tag(text)) < 0.7 * _peak_memory(lambda: tagger.analyse(text))
