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
from timex_it.resolving.values import Mention

NEARBY = 60  # tokens: about two sentences
_DAYS_OF_THE_PRESENT = 21  # a time that ended longer ago, or lies in another year ahead, is another time
_YEARS_OF_HISTORY = 5
_A_CHRONICLE = 3  # so many dates in a row make a story in any tense


class Story(NamedTuple):
    scene: Mention  # the last time that it has reached
    dates: int = 1  # how many it has had since the text was last in the present
    is_left: bool = False  # the text has come back to the present
    is_hinted: bool = False  # its date only labels a noun: "the battle of 1515"
    is_declared: bool = False  # the user has said that the text is a story


def declared_story() -> Story:
    """The state in which a narrative starts: inside a story of no known time."""
    return Story(Mention(unknown(units.DAY), None), _A_CHRONICLE, is_declared=True)


def story_after(story: Story | None, mention: Mention, outline: Outline, today: date | None) -> Story | None:
    """The story once the text has named a time."""
    period, node = mention.period, mention.node
    if mention.is_generic or mention.is_aside or node is None or period.year is None:
        return story
    if today and period.first_day and (mention.is_placed_by_tense or _is_present(period, today)):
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
        return Story(mention, 1, False, is_hinted, story.is_declared)
    if is_hinted and _goes_back(story.scene.period, period):
        return story  # a story moves forward: "the law of 1975" does not take it back
    return Story(mention, story.dates + 1, False, False, story.is_declared)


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
    if story.dates >= _A_CHRONICLE and not outline.is_topical:
        if tense.kind == "future":  # a historian's "he will resign in May" follows closely on a date
            is_near = is_near and not text.has_in_sentence("now_word", node)
            return "guess" if is_near and tense.is_firm and is_long_ago(scene.period, today) else None
        return "guess" if tense.kind == "past" else "likely"
    if story.is_hinted or tense.kind == "future":
        return None
    return _by_the_tenses(story, scene.node, node, outline)


def _by_the_tenses(story: Story, scene: Node, node: Node, outline: Outline) -> Certainty | None:
    """A story goes on while the tense stays the one in which it was set."""
    text, tense, opening = outline.text, outline.tense(node), outline.tense(scene)
    is_same_sentence = text.same_sentence(scene, node)
    is_close = is_same_sentence or text.same_paragraph(scene, node)
    if opening.narrates and (tense.narrates or not tense.kind):
        return "likely" if is_close else "guess"
    if tense.narrates and is_close and not outline.is_topical:
        return "likely"
    if opening.direction < 0 and not opening.is_firm and not opening.narrates:
        return None  # "founded in 1950, the firm has closed on 3 March"
    if text.is_introduced_by("since_word", scene) and not scene.link:
        return None
    if tense.kind == "past" and opening.narrates and not is_same_sentence:
        return None
    if opening.kind in ("present", "") or opening.narrates:  # the historic present
        is_told = not outline.is_topical and (tense.kind != "past" or is_same_sentence)
        return "likely" if is_told or (text.same_clause(scene, node) and tense.cue == opening.cue) else None
    return _in_a_report(story, scene, node, outline) if tense.direction < 0 or not tense.kind else None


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


def _is_present(period: Period, today: date) -> bool:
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


def _goes_back(reached: Period, named: Period) -> bool:
    return bool(reached.first_day and named.first_day and named.first_day <= reached.first_day)
