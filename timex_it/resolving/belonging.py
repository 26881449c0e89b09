"""Whether an expression belongs to the story or to the time of speaking. The first sign decides."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from typing import Literal, NamedTuple

from timex_it.document import Certainty
from timex_it.meaning import units
from timex_it.parsing.cascade import Node
from timex_it.resolving.outline import Outline
from timex_it.resolving.prose.tense import Tense
from timex_it.resolving.prose.text import NEARBY
from timex_it.resolving.story import A_CHRONICLE, Story, is_long_ago

# How surely it is in the story, or "outside". A sign that has nothing to say gives None.
Verdict = Literal["likely", "guess", "outside"] | None


class _Case(NamedTuple):
    """An expression, and the one before it that set the scene."""

    node: Node
    tense: Tense
    scene: Node
    story: Story
    outline: Outline
    today: date

    @property
    def opening(self) -> Tense:
        """The tense in which the scene was set."""
        return self.outline.tense(self.scene)

    @property
    def is_near(self) -> bool:
        return self.node.start - self.scene.end <= NEARBY

    @property
    def is_old(self) -> bool:
        return is_long_ago(self.story.scene.period, self.today)

    @property
    def shares_clause(self) -> bool:
        return self.outline.text.same_clause(self.scene, self.node)

    @property
    def shares_sentence(self) -> bool:
        return self.outline.text.same_sentence(self.scene, self.node)

    @property
    def shares_paragraph(self) -> bool:
        return self.outline.text.same_paragraph(self.scene, self.node)


def belonging(story: Story, node: Node, outline: Outline, today: date | None) -> Certainty | None:
    """How surely an expression belongs to the story, or None if it belongs to the time of speaking."""
    if today is None:  # the story is the only time there is, until a letter turns to its own day
        if outline.tense(node).direction > 0 and outline.text.has_in_sentence("personal_verb", node):
            return None
        return "guess" if story.is_hinted else "likely"
    tense = outline.tense(node)
    if story.scene.node is None or (story.is_declared and not story.is_left):
        return None if tense.kind == "future" and tense.is_firm else "likely"
    case = _Case(node, tense, story.scene.node, story, outline, today)
    for sign in _SIGNS:
        if verdict := sign(case):
            return None if verdict == "outside" else verdict
    return None


def _year_to_come(case: _Case) -> Verdict:
    """A year ahead frames its own clause alone: "in 2026 the works start in May"."""
    first_day = case.story.scene.period.first_day
    if first_day is None or first_day <= case.today:
        return None
    return (
        "likely"
        if case.shares_clause and case.tense.direction >= 0 and not case.story.is_hinted
        else "outside"
    )


def _remote_past(case: _Case) -> Verdict:
    """The passato remoto tells a story, and goes back to one that the text had left."""
    if case.tense.kind != "story" or case.tense.is_borrowed:
        return None
    return "guess" if case.story.is_left or (case.story.is_hinted and not case.is_near) else "likely"


def _an_age_at_large(case: _Case) -> Verdict:
    """A decade or a century sets the scene only for the tenses of narration."""
    return "outside" if case.story.scene.period.grain.months > 12 and not case.tense.narrates else None


def _back_in_the_present(case: _Case) -> Verdict:
    text, node = case.outline.text, case.node
    since = max(case.scene.end, node.start - NEARBY)
    is_back = (
        case.story.is_left
        or (case.tense.direction > 0 and text.has_in_sentence("now_word", node))
        or (not case.tense.narrates and not case.is_old and text.has("back_to_now", since, node.start))
    )
    return "outside" if is_back else None


def _quoted_speech(case: _Case) -> Verdict:
    """What somebody says in the news has the time of speaking, whatever was told before it."""
    opening = case.outline.text.find(
        "opening_quote", max(case.scene.end, case.node.start - NEARBY), case.node.start
    )
    return "outside" if opening is not None and case.outline.is_topical else None


def _future(case: _Case) -> Verdict:
    """A future leaves the story, but for the historian's: "he will resign in May"."""
    if case.tense.kind != "future":
        return None
    is_history = case.story.dates >= A_CHRONICLE and case.is_old and not case.outline.is_topical
    return "guess" if is_history and (case.is_near or not case.tense.is_firm) else "outside"


def _chronicle(case: _Case) -> Verdict:
    """A text that goes from date to date stays in its story, in any tense."""
    story, period = case.story, case.story.scene.period
    if case.outline.is_topical:
        return "guess" if story.dates >= A_CHRONICLE and period.is_in_a_day and case.is_near else None
    is_an_event = period.grain.months < 12 and case.is_old and not story.is_hinted
    if story.dates >= A_CHRONICLE or (is_an_event and not _is_in_passing(case.opening)):
        has_turned = case.tense.kind == "present" and case.opening.kind == "past"
        return "guess" if case.tense.kind == "past" or has_turned else "likely"
    return None


def _only_a_label(case: _Case) -> Verdict:
    return "outside" if case.story.is_hinted else None


def _narrative_tenses(case: _Case) -> Verdict:
    if case.tense.is_borrowed and case.outline.is_topical and not case.shares_paragraph:
        return "outside"
    if case.opening.narrates and (case.tense.narrates or not case.tense.direction):
        return "likely" if case.shares_paragraph else "guess"
    return "likely" if case.tense.narrates and case.shares_paragraph and not case.outline.is_topical else None


def _named_in_passing(case: _Case) -> Verdict:
    """As in "founded in 1950, the firm has closed on 3 March", and "since 2015"."""
    is_a_start = case.outline.text.is_introduced_by("since_word", case.scene) and not case.scene.link
    return "outside" if is_a_start or _is_in_passing(case.opening) else None


def _historic_present(case: _Case) -> Verdict:
    opening, tense = case.opening, case.tense
    if opening.kind not in ("present", "") and not opening.narrates:
        return None
    is_an_event = case.story.scene.period.grain.months < 12
    is_told = (
        (opening.kind == tense.kind == "present" and is_an_event and case.shares_paragraph)
        or (not case.outline.is_topical and (tense.kind != "past" or case.shares_sentence))
        or (case.shares_clause and tense.cue == opening.cue)
    )
    return "likely" if is_told else "outside"


def _report(case: _Case) -> Verdict:
    """The passato prossimo tells of other years too, but returns to the present without a sign."""
    period = case.story.scene.period
    if case.shares_sentence:
        is_listed = case.scene.meaning.cycle is not None  # "low in April, while October is high"
        is_framed = (case.tense.direction <= 0 or is_listed) and (
            not period.is_in_a_day or case.shares_clause
        )
        return "likely" if is_framed else None
    if case.tense.direction > 0 or case.scene.meaning.kind == "relative":
        return None
    is_its_subject = case.story.dates > 1 or (case.is_near and not case.outline.is_topical)
    is_reported = (period.grain is units.YEAR and is_its_subject) or (case.is_near and case.shares_paragraph)
    return "guess" if is_reported else None


def _is_in_passing(tense: Tense) -> bool:
    return tense.kind == "past" and tense.only_leans


_SIGNS: tuple[Callable[[_Case], Verdict], ...] = (
    _year_to_come,
    _remote_past,
    _an_age_at_large,
    _back_in_the_present,
    _quoted_speech,
    _future,
    _chronicle,
    _only_a_label,
    _narrative_tenses,
    _named_in_passing,
    _historic_present,
    _report,
)
