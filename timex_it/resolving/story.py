"""The time of the story: which dates set it, and how far it has got.

A text has two times. Deictics count from the time of speaking. A biography, a flashback or a report on last
year tells of another, and its incomplete dates follow that one for as long as the text stays in it.
"""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from timex_it.meaning import units
from timex_it.meaning.types import Numbered
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.periods import Period, unknown
from timex_it.resolving.outline import Outline
from timex_it.resolving.values import Mention

_DAYS_OF_THE_PRESENT = 21  # a time that ended longer ago, or lies in another year ahead, is another time
_YEARS_OF_HISTORY = 3
A_CHRONICLE = 3  # so many dates in a row make a story in any tense


class Story(NamedTuple):
    scene: Mention  # the last time that it has reached
    dates: int = 1  # how many it has had since the text was last in the present
    is_left: bool = False  # the text has come back to the present
    is_hinted: bool = False  # its date only labels a noun: "the battle of 1515"
    is_declared: bool = False  # the user has said that the text is a story
    span: tuple[date, date] | None = None  # the first range of days that it gave: a term of office, a war


def declared_story() -> Story:
    """The state in which a narrative starts: inside a story of no known time."""
    return Story(Mention(unknown(units.DAY), None), A_CHRONICLE, is_declared=True)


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
    is_before_span = story.span and period.grain.months >= 12 and period.days_from(story.span[0]) < 0
    if is_before_span or (is_hinted and _goes_back(story.scene.period, period)):
        return story  # a story moves forward: "the law of 1975" does not take it back
    span = story.span or _span_of(mention)
    return Story(mention, story.dates + 1, False, False, story.is_declared, span)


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
