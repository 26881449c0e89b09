"""The time of the story: which dates set it, and which sentences belong to it.

A text has two times. Deictics count from the time of speaking. A biography, a flashback or a report on last
year tells of another, and its incomplete dates follow that one for as long as the text stays in it.
"""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from timex_it.document import Certainty
from timex_it.meaning import units
from timex_it.meaning.types import Numbered
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.periods import Period, unknown
from timex_it.resolving.outline import Outline
from timex_it.resolving.prose.tense import Tense
from timex_it.resolving.values import Mention

NEARBY = 60  # tokens: about two sentences
_DAYS_OF_THE_PRESENT = 21  # a time that ended longer ago, or lies in another year ahead, is another time
_YEARS_OF_HISTORY = 3
_A_CHRONICLE = 3  # so many dates in a row make a story in any tense


class Story(NamedTuple):
    scene: Mention  # the last time that it has reached
    dates: int = 1  # how many it has had since the text was last in the present
    is_left: bool = False  # the text has come back to the present
    is_hinted: bool = False  # its date only labels a noun: "the battle of 1515"
    is_declared: bool = False  # the user has said that the text is a story
    span: tuple[date, date] | None = None  # the first range of days that it gave: a term of office, a war


def declared_story() -> Story:
    """The state in which a narrative starts: inside a story of no known time."""
    return Story(Mention(unknown(units.DAY), None), _A_CHRONICLE, is_declared=True)


def story_after(story: Story | None, mention: Mention, outline: Outline, today: date | None) -> Story | None:
    """The story once the text has named a time."""
    period, node = mention.period, mention.node
    if mention.is_generic or mention.is_aside or node is None or period.year is None:
        return story
    if today and period.first_day and (mention.is_placed_by_tense or is_present(period, today)):
        is_declared_day = story and story.is_declared and node.meaning.kind != "relative"
        if not is_declared_day:
            return story and story._replace(is_left=True, dates=0)
    if node.link and story and story.scene.period == mention.start:
        is_hinted = story.is_hinted
    else:
        is_hinted = _only_labels(node, outline)
    if story is None:
        return Story(mention, is_hinted=is_hinted)
    if story.is_left or (is_hinted and story.is_hinted):
        return story._replace(scene=mention, dates=1, is_left=False, is_hinted=is_hinted)
    if is_hinted and _goes_back(story.scene.period, period):
        return story  # a story moves forward: "the law of 1975" does not take it back
    span = story.span or _span_of(mention)
    return Story(mention, story.dates + 1, False, False, story.is_declared, span)


def belonging(story: Story, node: Node, outline: Outline, today: date | None) -> Certainty | None:
    """How surely an expression belongs to the story, or None if it belongs to the time of speaking."""
    scene, text = story.scene, outline.text
    if today is None:
        return "guess" if story.is_hinted else "likely"
    tense = outline.tense(node)
    if scene.node is None:
        return None if tense.kind == "future" and tense.is_firm else "likely"
    if scene.period.first_day and scene.period.first_day > today:
        is_its_frame = not story.is_hinted and text.same_clause(scene.node, node)
        return "likely" if is_its_frame and tense.direction >= 0 else None
    is_near = node.start - scene.node.end <= NEARBY
    if tense.kind == "story" and not tense.is_borrowed:
        return "guess" if story.is_left or (story.is_hinted and not is_near) else "likely"
    if story.is_left:
        return None
    if story.is_declared:
        return None if tense.kind == "future" and tense.is_firm else "likely"
    is_recent = not is_long_ago(scene.period, today)
    if (
        is_recent
        and not tense.narrates
        and text.has("back_to_now", max(scene.node.end, node.start - NEARBY), node.start)
    ):
        return None
    if _is_a_chronicle(story, scene.node, outline, today):
        if tense.direction > 0 and text.has_in_sentence("now_word", node):
            return None
        if tense.kind == "future":  # a historian's "he will resign in May" follows closely on a date
            is_told = story.dates >= _A_CHRONICLE and not outline.is_topical and not is_recent
            return "guess" if is_told and (is_near or not tense.is_firm) else None
        if is_near or not outline.is_topical:
            return "guess" if tense.kind == "past" or outline.is_topical else "likely"
    if story.is_hinted or tense.kind == "future":
        return None
    return _by_the_tenses(story, scene.node, node, outline)


def _is_a_chronicle(story: Story, scene: Node, outline: Outline, today: date) -> bool:
    """Whether the text goes from date to date, so that the story holds in any tense."""
    period = story.scene.period
    if outline.is_topical:
        return story.dates >= _A_CHRONICLE and period.is_in_a_day
    if story.dates >= _A_CHRONICLE:
        return True
    is_an_event = period.grain.months < 12 and not story.is_hinted and is_long_ago(period, today)
    return is_an_event and not _is_in_passing(outline.tense(scene))


def _is_in_passing(tense: Tense) -> bool:
    """As in "founded in 1950, the firm has closed on 3 March"."""
    return tense.kind == "past" and tense.only_leans


def _by_the_tenses(story: Story, scene: Node, node: Node, outline: Outline) -> Certainty | None:
    """A story goes on while the tense stays the one in which it was set."""
    text, tense, opening = outline.text, outline.tense(node), outline.tense(scene)
    is_same_sentence = text.same_sentence(scene, node)
    is_close = is_same_sentence or text.same_paragraph(scene, node)
    if opening.narrates and (tense.narrates or not tense.direction):
        return "likely" if is_close else "guess"
    if tense.narrates and is_close and not outline.is_topical:
        return "likely"
    if _is_in_passing(opening):
        return None
    if text.is_introduced_by("since_word", scene) and not scene.link:
        return None
    if tense.kind == "past" and opening.narrates and not is_same_sentence:
        return None
    if opening.kind in ("present", "") or opening.narrates:  # the historic present
        is_historic = opening.kind == "present" and story.scene.period.grain.months < 12 and is_close
        if is_historic and tense.kind == "present":
            return "likely"
        is_told = not outline.is_topical and (tense.kind != "past" or is_same_sentence)
        return "likely" if is_told or (text.same_clause(scene, node) and tense.cue == opening.cue) else None
    is_listed = is_same_sentence and scene.meaning.cycle is not None  # "low in April, while October is..."
    return _in_a_report(story, scene, node, outline) if tense.direction <= 0 or is_listed else None


def _in_a_report(story: Story, scene: Node, node: Node, outline: Outline) -> Certainty | None:
    """The passato prossimo tells of other years too, but returns to the present without a sign."""
    text, is_a_day = outline.text, story.scene.period.is_in_a_day
    if text.same_sentence(scene, node):
        return "likely" if not is_a_day or text.same_clause(scene, node) else None
    if scene.meaning.kind == "relative":
        return None
    is_near = node.start - scene.end <= NEARBY
    if story.scene.period.grain is units.YEAR and (story.dates > 1 or (is_near and not outline.is_topical)):
        return "guess"
    return "guess" if is_near and text.same_paragraph(scene, node) else None


def is_long_ago(period: Period, today: date) -> bool:
    return period.first_day is None or today.year - period.first_day.year > _YEARS_OF_HISTORY


def is_present(period: Period, today: date) -> bool:
    gap = period.days_from(today)
    return gap >= -_DAYS_OF_THE_PRESENT and (gap <= 0 or period.grain.months < 12)


def _only_labels(node: Node, outline: Outline) -> bool:
    text = outline.text
    if node.meaning.kind == "age":
        return False
    if node.start < text.headline_end:
        return True
    if type(node.meaning) is Numbered and node.meaning.unit is units.YEAR:
        return not (text.is_at("sets_the_scene", node.start - 1) or text.starts_line(node.start))
    return text.is_at("of", node.start - 1)


def _span_of(mention: Mention) -> tuple[date, date] | None:
    first, last = mention.start.first_day if mention.start else None, mention.period.last_day
    is_range = mention.node and mention.node.link and mention.node.link.is_range
    return (first, last) if is_range and first and last and mention.period.grain.months <= 1 else None


def _goes_back(reached: Period, named: Period) -> bool:
    return bool(reached.first_day and named.first_day and named.first_day <= reached.first_day)
