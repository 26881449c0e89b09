"""The century of a year or a decade written with two digits, and what a year in full may leave unsaid."""

from __future__ import annotations

from timex_it.document import Certainty
from timex_it.meaning import units
from timex_it.meaning.types import Numbered
from timex_it.resolving.calendar.periods import Period, numbered
from timex_it.resolving.choice import Strategy
from timex_it.resolving.context import Context
from timex_it.resolving.prose.layout import is_birth
from timex_it.resolving.values import Mention, Value

_YEARS_AHEAD = 15  # how far after the document date such a year may lie
_YEARS_ONWARDS, _A_LIFE = 60, 95  # and how far after the year that a story has reached
_LIVING_MEMORY = 25  # years: what is told in the remote past as "'15" is older
_A_GENERATION, _A_LEAP = 20, 200  # years
FIRST_MODERN_YEAR = 1900  # earlier years lose their century only where the text has given it
_ROUND_YEARS = range(1100, FIRST_MODERN_YEAR, 100)
_LAST_YEAR_OF_UNDATED_DECADES = 1999


def century_named_from_now(context: Context, short: Numbered) -> Value | None:
    """in this century or the last, as it says"""
    if short.centuries_from_now is None or context.today is None:
        return None
    first_year = (context.today.year // 100 + short.centuries_from_now) * 100
    return _up_to(first_year + 99, short, "sure", context.now)


def linked_year(context: Context, short: Numbered) -> Value | None:
    """in the century of the year to which it is linked"""
    link = context.neighbour
    year = link and _year_of(link.mention)
    if link is None or year is None:
        return None
    latest = year + (99 if link.direction > 0 else 0) if link.is_range else _within_sight(context, year, 50)
    return _up_to(latest, short, "sure", link.mention)


def still_before_christ(context: Context, written: Numbered) -> Value | None:
    """the story is before Christ, and so is a year or a century that follows on with no era"""
    story, node, text = context.story, context.node, context.text
    if story is None or story.scene.period.era != "before Christ" or story.is_left or written.before_christ:
        return None
    years_on = (story.scene.period.year or 0) - written.number * written.unit.months // 12
    if written.lacks_century:  # there, a year of two digits is whole
        is_year = written.unit is units.YEAR and written.number > 0
        follows_on = is_year and not text.has("apostrophe", node.start, node.end)
    else:
        follows_on = years_on >= 0 and not text.has("era_word", node.start, node.end)
    # After a long leap the story may have crossed into our era.
    certainty: Certainty = "likely" if years_on <= _A_LEAP else "guess"
    return Value(numbered(written.unit, written.number, True), certainty, story.scene) if follows_on else None


def century_of_a_thing(context: Context, written: Numbered) -> Value | None:
    """after a noun, a year that ends in 00 stands for its century"""
    node, text = context.node, context.text
    if written.number not in _ROUND_YEARS or written is not node.meaning or written.unit is not units.YEAR:
        return None
    is_of_a_thing = text.is_at("of", node.start - 1) and text.is_at("made_in_a_century", node.start - 2)
    is_alone = node.end == node.start + 1 and not node.link and not context.linked
    century = numbered(units.CENTURY, written.number // 100)
    return Value(century, "guess") if is_of_a_thing and is_alone else None


def birth(context: Context, short: Numbered) -> Value | None:
    """a birth is never in the future"""
    if context.today is None or not is_birth(context.text, context.node):
        return None
    return century_of_the_story(context, short) or _up_to(context.today.year, short, "likely", context.now)


def century_of_the_story(context: Context, short: Numbered) -> Value | None:
    """in the century that the text is in"""
    story = context.story
    year = story and _year_of(story.scene)
    if story is None or year is None or story.is_left:
        return None
    is_a_life = story.scene.node and is_birth(context.text, story.scene.node)
    latest = year + (
        99 if story.scene.period.grain is units.CENTURY else _A_LIFE if is_a_life else _YEARS_ONWARDS
    )
    if context.today and latest >= context.today.year:
        return None
    is_close = context.in_sentence() is story.scene or not context.outline.is_topical
    if short.unit is units.DECADE and story.scene.period.grain is not units.CENTURY:
        latest = year + 50
        is_ahead = (short.number - year // 10) % 10 <= 5
        if context.outline.is_topical and not (is_close and is_ahead):
            return None  # in the news, a decade is one that readers remember
    latest = _within_sight(context, year, latest - year)
    return _up_to(latest, short, "likely", story.scene) if is_close or context.in_story() else None


def beyond_living_memory(context: Context, short: Numbered) -> Value | None:
    """told as history, so not of recent years"""
    if context.today is None or context.node.meaning is not short or short.unit is not units.YEAR:
        return None
    is_recent = (context.today.year + _YEARS_AHEAD - short.number) % 100 < _YEARS_AHEAD + _LIVING_MEMORY
    is_told = context.tense.kind == "story" and not _is_beside_its_own_years(context, short)
    if is_recent and (is_told or context.text.has_before("history_word", context.node, 5)):
        latest = context.today.year - _LIVING_MEMORY
        if latest - (latest - short.number) % 100 >= FIRST_MODERN_YEAR:
            return _up_to(latest, short, "guess", context.now)
    return None


def latest_century(context: Context, short: Numbered) -> Value | None:
    """the last such one, or one in the next few years"""
    if context.today is None:
        return None
    year = context.today.year
    if short.unit is units.DECADE:
        # In 2021 "the Twenties" are still the 1920s.
        return _up_to(
            year - 10 * (short.number < 3), short, "sure" if short.number > 4 else "likely", context.now
        )
    is_ahead = 0 < (short.number - year) % 100 <= _YEARS_AHEAD
    is_over = is_ahead and context.tense.direction < 0 and context.tense.is_firm
    value = _up_to(year + _YEARS_AHEAD * (not is_over), short, "likely", context.now)
    if value.period and value.period.year and 0 <= year - value.period.year < 50:
        value.certainty = "sure"
    return value


def century_of_other_years(context: Context, short: Numbered) -> Value | None:
    """the nearest to a year that the document writes in full"""
    mention = context.outline.first_year
    year = mention and _year_of(mention)
    return _up_to(_within_sight(context, year, 50), short, "guess", mention) if year else None


def no_century(context: Context, short: Numbered) -> Value | None:
    """no date gives the century"""
    if short.unit is units.DECADE:
        return _up_to(_LAST_YEAR_OF_UNDATED_DECADES, short, "guess", None)
    return Value(Period(short.unit, short.number, era="some century"), "guess")


def _is_beside_its_own_years(context: Context, short: Numbered) -> bool:
    """Whether the text has just written a year of that generation in full: "in 2019 and in '22"."""
    mention = context.latest()
    year = _year_of(mention) if mention and mention.node and mention.node.meaning.kind == "absolute" else None
    year = year or (_year_of(context.story.scene) if context.story and not context.story.is_left else None)
    return year is not None and (short.number - year + _A_GENERATION) % 100 <= 2 * _A_GENERATION


def _within_sight(context: Context, year: int, onwards: int) -> int:
    """So many years after a year, unless that is farther into the future than two digits are used for."""
    present = context.today.year if context.today else _LAST_YEAR_OF_UNDATED_DECADES
    return min(year + onwards, max(year, present) + _YEARS_AHEAD)


def _year_of(mention: Mention) -> int | None:
    return mention.period.year if mention.period.era == "common" else None


def _up_to(latest: int, short: Numbered, certainty: Certainty, basis: Mention | None) -> Value:
    years = short.unit.months // 12
    year = latest - (latest - short.number * years) % 100
    return Value(numbered(short.unit, year // years), certainty, basis)


STRATEGIES: tuple[Strategy[Numbered], ...] = (
    century_named_from_now,
    linked_year,
    still_before_christ,
    birth,
    century_of_the_story,
    beyond_living_memory,
    latest_century,
    century_of_other_years,
    no_century,
)
OF_FULL_YEARS: tuple[Strategy[Numbered], ...] = (still_before_christ, century_of_a_thing)
