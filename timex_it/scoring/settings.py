"""What a score depends on, besides the two corpora."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Literal, get_args

from timex_it.errors import InputError

Mode = Literal["recognition", "normalisation"]
MODES: tuple[Mode, ...] = get_args(Mode)


def mode_named(name: str) -> Mode:
    for mode in MODES:
        if mode == name.lower().replace("ization", "isation"):
            return mode
    raise InputError(f"unknown mode {name!r}: choose {' or '.join(MODES)}")


@dataclass(frozen=True)
class Weights:
    """What a tag earns for being found and for each right attribute. The defaults are NIST's for ACE 2007."""

    found: float = 0.1
    val: float = 1.0
    anchor_val: float = 0.5
    anchor_dir: float = 0.25
    mod: float = 0.1
    set: float = 0.1
    false_alarm: float = 0.75  # the share of its worth that an unpaired system tag costs

    def __post_init__(self) -> None:
        for name, weight in asdict(self).items():
            if not 0 <= weight <= 1e6:
                raise InputError(f"the weight of {name} must be between 0 and a million, not {weight}")
        if not self.found:
            raise InputError("the weight of found must be above zero, or a bare tag is worth nothing")

    @classmethod
    def named(cls, changes: Mapping[str, float]) -> Weights:
        known = asdict(cls())
        for name in changes:
            if name.lower() not in known:
                raise InputError(f"no weight is named {name!r}: choose among {', '.join(known)}")
        return cls(**{name.lower(): weight for name, weight in changes.items()})


@dataclass(frozen=True)
class Settings:
    weights: Weights = field(default_factory=Weights)
    min_overlap: float = 0.3  # the share of the longer extent that an ACE pair has in common
    empty_tags: bool = False  # whether TIMEX3's tags without text are scored
    samples: int = 1000  # of the bootstrap; 0 for no intervals
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.min_overlap <= 1:
            raise InputError(f"the overlap threshold must be between 0 and 1, not {self.min_overlap}")
        if self.samples < 0:
            raise InputError(f"the number of bootstrap samples must be zero or more, not {self.samples}")

    def signature(self) -> dict[str, str]:
        return {
            "weights": ",".join(f"{name}={weight:g}" for name, weight in asdict(self.weights).items()),
            "overlap": f"{self.min_overlap:g}",
            "empty-tags": "yes" if self.empty_tags else "no",
            "bootstrap": str(self.samples),
            "seed": str(self.seed),
        }
