"""The year, month or week of a date that is written without it."""

from __future__ import annotations

from datetime import date

from timex_it.document import Certainty
from timex_it.meaning import units
from timex_it.meaning.types import Date, Generic, Meaning, Nth, Of
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.periods import Period, period, unknown
from timex_it.resolving.calendar.placing import AFTER, BEFORE, EITHER, Side, in_no_cycle, nearest, place
from timex_it.resolving.choice import Strategy
from timex_it.resolving.context import Context
from timex_it.resolving.story import NEARBY, is_long_ago
from timex_it.resolving.values import Mention, Value, habit

_ONWARDS, _BACKWARDS, _DAY_AFTER_DAY = Side(1, pull=2), Side(-1, pull=2), Side(1, pull=5)
_DAYS_ACROSS_NEW_YEAR = 62  # members of a list that lie farther apart are in one year
_MONTHS_TO_FIT_A_WEEKDAY = 2
_A_YEAR, _A_MONTH, _A_FORTNIGHT, _A_WEEK = 365, 31, 14, 7  # days
_A_SEASON = 120
_DAYS_TO_START_AGAIN = 40


def linked_date(context: Context, position: Meaning) -> Value | None:
    """completed from the date to which it is linked"""
    link, cycle = context.neighbour, _cycle(position)
    if link is None or (
        link.mention.period.grain.seconds >= cycle.seconds and not link.mention.period.has_time
    ):
        return None
    other = link.mention.period
    if other.first_day is None:
        found = place(position, other.cut_to(cycle))
    elif link.is_range or cycle is units.MONTH or cycle is link.meaning.cycle is units.WEEK:
        # Lists of weekdays, and of the days of a month, run in order like ranges.
        strictly = cycle is link.meaning.cycle is units.WEEK and type(context.node.meaning) is Date
        found = nearest(position, other.first_day, Side(link.direction), strictly)
    else:
        found = nearest(position, other.first_day, EITHER)
        if cycle is units.WEEK and found and found.first_day != other.first_day:
            return None  # "yesterday, Monday" is one day, but in "yesterday and Saturday" the tense decides
        if found and abs(found.days_from(other.first_day)) > _DAYS_ACROSS_NEW_YEAR:
            if link.meaning.kind != "absolute":
                return None
            found = place(position, other.cut_to(cycle))
    return found and Value(found, "sure", link.mention, link.mention.is_generic)


def habitual_date(context: Context, position: Meaning) -> Value | None:
    """a habit, as its sentence shows"""
    cycle, text = _cycle(position), context.text
    for mention in context.earlier:
        if (
            not mention.is_generic
            or mention.node is None
            or not text.same_sentence(mention.node, context.node)
        ):
            break
        is_every_cycle = mention.period.grain is cycle and text.has(
            "quantifier", mention.node.start, mention.node.end
        )
        if is_every_cycle or (cycle is units.WEEK and mention.period.weekday):
            return habit(in_no_cycle(position))
    is_habit = context.tense.habit and (cycle is units.WEEK or context.tense.kind == "present")
    return habit(in_no_cycle(position)) if is_habit else None


def written_weekday(context: Context, position: Meaning) -> Value | None:
    """the nearest on which its weekday falls"""
    if type(position) is not Date or not (position.weekday and position.day):
        return None
    cycle = _cycle(position)
    reach = _MONTHS_TO_FIT_A_WEEKDAY if cycle is units.MONTH else 1
    for basis in _times_spoken_of(context, cycle):
        day = basis.period.first_day
        assert day is not None
        placed = (place(position, period(cycle, day, steps)) for steps in range(-reach, reach + 1))
        fitting = [
            found
            for found in placed
            if found and found.first_day and found.first_day.isoweekday() == position.weekday
            if abs(basis.period.days_from(found.first_day)) < _A_YEAR
        ]
        if fitting:
            direction = context.tense.direction if len(fitting) > 1 else 0
            best = min(
                fitting, key=lambda found: (found.days_from(day) * direction < 0, abs(found.days_from(day)))
            )
            is_close = abs(best.days_from(day)) <= _A_SEASON and cycle is units.YEAR
            return Value(best, "sure" if is_close else "likely", basis)
    return None


def framed_by_its_clause(context: Context, position: Meaning) -> Value | None:
    """in the month or week that its sentence has just named"""
    cycle, mention = _cycle(position), context.in_sentence()
    if mention is None or mention.node is None or mention.period.grain is not cycle or mention.is_aside:
        return None
    is_this_year = context.today and mention.period.first_day and not mention.period.days_from(context.today)
    if cycle is units.YEAR and not (is_this_year and context.text.same_clause(mention.node, context.node)):
        return None  # another year is a story
    return (
        Value(place(position, mention.period), "likely", mention) if _tense_allows(context, mention) else None
    )


def day_of_the_same_month(context: Context, position: Meaning) -> Value | None:
    """a bare day, in the month of the date before it"""
    mention = context.latest()
    if _cycle(position) is not units.MONTH or mention is None or not context.is_near(mention):
        return None
    if mention.period.grain.seconds > units.MONTH.seconds or not _tense_allows(context, mention):
        return None
    return Value(_following(context, position, mention.period), "likely", mention)


def dated_elsewhere(context: Context, position: Meaning) -> Value | None:
    """the document gives the same date in full"""
    yearless = in_no_cycle(position) if position.cycle is units.YEAR else None
    if yearless is None or not (yearless.day or yearless.term or yearless.grain is units.MONTH):
        return None
    mention = context.outline.dated_in_full(yearless, context.node)
    if mention is None or mention.period.first_day is None:
        return None
    if context.in_story() and context.story:
        reached = _following(context, position, context.story.scene.period)
        is_new = (
            reached and reached.year != mention.period.year and context.in_sentence() is context.story.scene
        )
        is_same_event = yearless.is_in_a_day and not is_new
    elif context.today:
        # "25 April 1945" does not date this week's celebrations.
        closest = nearest(position, context.today, EITHER)
        is_anniversary = closest and abs(closest.days_from(context.today)) <= _A_FORTNIGHT
        is_recent = abs(mention.period.days_from(context.today)) < _A_YEAR - 2 * _A_MONTH
        is_telling = yearless.day is not None and context.tense.direction <= 0 and not is_anniversary
        is_same_event = bool(is_recent or is_telling) and _tense_allows(context, mention)
    else:
        is_same_event = True
    return Value(place(position, mention.period), "likely", mention) if is_same_event else None


def weekday_dated_elsewhere(context: Context, position: Meaning) -> Value | None:
    """the document gives this weekday its date"""
    if type(position) is not Date or _cycle(position) is not units.WEEK:
        return None
    named = [mention for mention in context.spoken_of() if _dates_weekday(mention.node, position)]
    if not named and context.later and context.outline.is_heading(context.node):
        chains = (chain for chain in context.later if any(_dates_weekday(node, position) for node in chain))
        named = context.peek(chain) if (chain := next(chains, None)) else []
    for mention in named:
        day = mention.period.first_day
        if day and day.isoweekday() == position.weekday and _tense_allows(context, mention):
            return Value(mention.period.cut_to(units.DAY), "likely", mention)
    return None


def day_of_a_programme(context: Context, position: Meaning) -> Value | None:
    """that weekday among the days that the text has announced"""
    if type(position) is not Date or position.cycle is not units.WEEK:
        return None
    for mention in context.spoken_of():
        first, last = mention.start.first_day if mention.start else None, mention.period.first_day
        if first and last and mention.period.is_in_a_day and (last - first).days < _A_WEEK:
            found = nearest(position, first, AFTER)
            if found and found.days_from(last) <= 0 and _tense_allows(context, mention):
                return Value(found, "likely", mention)
    return None


def heading_from_the_body(context: Context, position: Meaning) -> Value | None:
    """a headline or a caption, dated by the rest of the document"""
    if not context.later or not context.outline.is_heading(context.node):
        return None
    for chain in context.later:
        if not context.outline.is_heading(chain[0]):
            for mention in context.peek(chain):
                found = place(position, mention.period.cut_to(_cycle(position)))
                day = mention.period.first_day
                is_as_fine = found and mention.period.grain.seconds <= found.grain.seconds
                if (
                    found
                    and found.first_day
                    and day
                    and is_as_fine
                    and not found.days_from(day)
                    and _tense_allows(context, mention)
                ):
                    return Value(found, "likely", mention)
    return None


def soon_after_a_full_date(context: Context, position: Meaning) -> Value | None:
    """within a few weeks of the date that the story has just given"""
    story = context.story
    if story is None or story.is_left or story.is_hinted or position.cycle is not units.YEAR:
        return None
    scene, day = story.scene, story.scene.period.first_day
    is_recent = scene.node and context.node.start - scene.node.end <= 2 * NEARBY
    if day is None or not scene.period.is_in_a_day or not is_recent or context.tense.kind == "future":
        return None
    found = nearest(position, day, AFTER)
    reach = _A_SEASON if scene is context.in_sentence() and context.tense.direction <= 0 else _A_MONTH
    if found is None or not found.is_in_a_day or found.days_from(day) > reach or scene.start:
        return None
    return (
        None
        if _in_the_news(context, position, BEFORE) and not context.in_story()
        else Value(found, "likely", scene)
    )


def close_to_today(context: Context, position: Meaning) -> Value | None:
    """it is only days from the time of speaking, which outweighs a story that may be over"""
    if context.today is None or context.in_story() != "guess" or context.tense.kind not in ("past", "future"):
        return None
    found = _in_the_news(context, position, Side(context.tense.direction))
    return found and Value(found, "guess", context.now)


def in_the_story(context: Context, position: Meaning) -> Value | None:
    """following on from the time that the story has reached"""
    certainty, story = context.in_story(), context.story
    if certainty is None or story is None:
        return None
    scene = story.scene
    is_its_week = scene.period.is_in_a_day and context.is_near(scene) and context.tense.kind != "past"
    if _cycle(position) is units.WEEK and not is_its_week:
        is_told = context.today is None or context.tense.kind == "story" or story.is_declared
        return Value(place(position, unknown(units.WEEK)), "guess") if is_told else None
    found = _following(context, position, _reached(scene))
    if found is None or found.first_day is None or scene.period.first_day is None:
        return Value(found, certainty, scene)
    gap = scene.period.days_from(found.first_day)
    again = (
        _from_the_start(context, position, found)
        if story.span and scene is not context.in_sentence()
        else None
    )
    if again and again != found:
        is_at_the_start = story.span and 0 <= again.days_from(story.span[0]) <= _A_MONTH
        return Value(again, certainty if is_at_the_start else "guess", scene)
    return Value(found, certainty if abs(gap) <= _A_SEASON else "guess", scene)


def _from_the_start(context: Context, position: Meaning, onwards: Period) -> Period | None:
    """A text that has summed up "from 1993 to 1994" may tell it all again from the beginning."""
    story = context.story
    assert story and story.span and story.scene.period.first_day
    (first, last), scene = story.span, story.scene
    if position.cycle is not units.YEAR or scene.node is None:
        return None
    if scene.node.meaning.cycle is not None and onwards.days_from(last) <= 2 * _A_MONTH:
        return None  # it is telling it in order already
    is_in_span = first <= story.scene.period.first_day and story.scene.period.days_from(last) <= _A_MONTH
    if not is_in_span or not (again := nearest(position, first, _ONWARDS)):
        return None
    gap = onwards.days_from(story.scene.period.first_day)
    cost = max(gap, -2 * gap) + 2 * max(0, onwards.days_from(last))
    return again if _DAYS_TO_START_AGAIN + abs(again.days_from(first)) < cost else None


def _in_the_news(context: Context, position: Meaning, side: Side) -> Period | None:
    """The day that it would be, if that is within a fortnight of the time of speaking."""
    today = context.today
    found = nearest(position, today, side) if today else None
    return (
        found
        if found and today and found.is_in_a_day and abs(found.days_from(today)) <= _A_FORTNIGHT
        else None
    )


def story_dated_later(context: Context, position: Meaning) -> Value | None:
    """in a story that the text goes on to date"""
    first = None if context.story or position.cycle is not units.YEAR else context.outline.first_full_date
    if first is None or first.period.first_day is None:
        return None
    found = nearest(position, first.period.first_day, _BACKWARDS)
    is_beside_it = (
        found is not None
        and found.is_in_a_day
        and abs(found.days_from(first.period.first_day)) <= 2 * _A_MONTH
    )
    if context.today is None:
        return Value(found, "guess", first) if is_beside_it or not context.outline.is_topical else None
    if context.outline.is_topical or not is_long_ago(first.period, context.today):
        return None
    return Value(found, "guess", first) if is_beside_it or context.tense.kind == "story" else None


def some_day_of_the_story(context: Context, generic: Generic) -> Value | None:
    """one such time, in the year that the story has reached"""
    story = context.story
    is_one = context.text.is_at("indefinite", context.node.start - 1) or context.text.is_at(
        "indefinite", context.node.start
    )
    if story is None or not is_one or not context.tense.narrates or not context.in_story():
        return None
    found = in_no_cycle(generic.position)
    return found and Value(found._replace(year=story.scene.period.year), "guess", story.scene)


def no_time_in_particular(context: Context, generic: Generic) -> Value | None:
    """no time in particular"""
    return habit(in_no_cycle(generic.position))


def no_date_to_go_by(context: Context, position: Meaning) -> Value | None:
    """the document has no date"""
    return None if context.today else Value(place(position, unknown(_cycle(position))), "guess")


def firm_tense(context: Context, position: Meaning) -> Value | None:
    """the nearest to the time of speaking, on the side that its verb gives"""
    tense = context.tense
    return _beside_today(context, position, tense.side, "likely") if tense.is_firm else None


def preferred_side(context: Context, position: Meaning) -> Value | None:
    """the nearest on the side that was asked for"""
    tense, prefer = context.tense, context.outline.prefer
    has_sign = tense.direction == -prefer and tense.kind != "present" and not tense.is_borrowed
    return _beside_today(context, position, Side(prefer), "likely") if prefer and not has_sign else None


def term_reported_on(context: Context, position: Meaning) -> Value | None:
    """a quarter or a half of the year is one whose figures are in, or this one"""
    is_term = type(position) is Nth and position.unit.months > 1 and position.unit is not units.SEASON
    return (
        _beside_today(context, position, BEFORE, "likely")
        if is_term and context.tense.kind != "future"
        else None
    )


def leaning_tense(context: Context, position: Meaning) -> Value | None:
    """the nearest to the time of speaking, leaning to the side that the words around suggest"""
    tense = context.tense
    if not tense.direction:
        return None
    side = Side(tense.direction) if position.cycle is units.WEEK else tense.side
    return _beside_today(context, position, side, "guess")


def nearest_date(context: Context, position: Meaning) -> Value | None:
    """the nearest to the time of speaking, with no tense to go by"""
    return _beside_today(context, position, EITHER, "guess")


def _beside_today(context: Context, position: Meaning, side: Side, certainty: Certainty) -> Value:
    """One step surer where the date is so close that no other year is plausible."""
    today = context.today
    assert today is not None
    tense, cycle = context.tense, _cycle(position)
    # Said on a Tuesday, "it will be on Tuesday" is a week away.
    is_bare_weekday = cycle is units.WEEK and type(position) is Date
    strictly = is_bare_weekday and side is not EITHER and tense.kind == "future" and tense.is_firm
    found = nearest(position, today, AFTER if strictly else side, strictly)
    if found and found.first_day and tense.kind != "story" and _is_close(found, today, cycle, side):
        certainty = "sure" if certainty == "likely" and tense.is_firm else "likely"
    return Value(found, "guess" if tense.kind == "story" else certainty, context.now)


def _is_close(found: Period, today: date, cycle: Unit, side: Side) -> bool:
    gap = found.days_from(today)
    if cycle is units.YEAR:
        return abs(gap) <= (_A_SEASON if gap * side.direction > 0 else _A_MONTH)
    return 0 < gap * side.direction <= 3


def _times_spoken_of(context: Context, cycle: Unit) -> list[Mention]:
    story = context.story.scene if context.story and context.in_story() else None
    now = None if story and context.in_story() == "likely" and context.tense.narrates else context.now
    # "Saturday 14" may be in any month that the text has named.
    named = context.spoken_of() if cycle is units.MONTH else ()
    return [
        mention
        for mention in (story, now, *named)
        if mention and mention.period.first_day and mention.period.grain.seconds <= cycle.seconds
    ]


def _reached(scene: Mention) -> Period:
    """After "at the end of 1953" a story stands in December."""
    last = scene.period.last_day
    is_year_end = scene.node and scene.node.meaning.mod == "END" and scene.period.grain is units.YEAR
    return period(units.MONTH, last) if is_year_end and last else scene.period


def _following(context: Context, position: Meaning, reached: Period) -> Period | None:
    cycle = _cycle(position)
    if reached.first_day is None or reached.grain.seconds >= cycle.seconds:
        return place(position, reached.cut_to(cycle))
    tense, today = context.tense, context.today
    if tense.kind == "past" and today and not is_long_ago(reached, today) and _is_a_month_or_more(position):
        return place(position, reached.cut_to(cycle))  # a report goes back and forth in its year
    if cycle is units.MONTH:
        return nearest(position, reached.first_day, _DAY_AFTER_DAY)
    if context.text.is_at("of", context.node.start - 1):
        return nearest(position, reached.first_day, EITHER)
    if tense.kind == "earlier":
        return nearest(position, reached.first_day, _BACKWARDS)
    found = nearest(position, reached.first_day, _ONWARDS)
    is_last_year = found and cycle is units.YEAR and (found.year or 0) < (reached.year or 0)
    if found and is_last_year and found.days_from(reached.first_day) < -_A_FORTNIGHT:
        return nearest(position, reached.first_day, AFTER)  # from January, November is the coming one
    return found


def _is_a_month_or_more(position: Meaning) -> bool:
    found = in_no_cycle(position)
    return found is not None and found.grain.months > 0


def _tense_allows(context: Context, mention: Mention) -> bool:
    """Whether a clause in this tense can be about that time."""
    if context.today is None or mention.period.first_day is None:
        return context.today is None
    tense = context.tense
    is_against = mention.period.days_from(context.today) * tense.direction < 0
    return not is_against or (not tense.is_firm and (tense.kind != "future" or tense.is_borrowed))


def _dates_weekday(node: object, weekday: Date) -> bool:
    meaning = getattr(node, "meaning", None)
    while type(meaning) is Of:
        meaning = meaning.inner if type(meaning.inner) is Date else meaning.frame
    return type(meaning) is Date and meaning.weekday == weekday.weekday and meaning.day is not None


def _cycle(position: Meaning) -> Unit:
    return position.cycle or units.YEAR


STRATEGIES: tuple[Strategy[Meaning], ...] = (
    linked_date,
    habitual_date,
    written_weekday,
    framed_by_its_clause,
    day_of_the_same_month,
    dated_elsewhere,
    weekday_dated_elsewhere,
    day_of_a_programme,
    heading_from_the_body,
    soon_after_a_full_date,
    close_to_today,
    in_the_story,
    story_dated_later,
    no_date_to_go_by,
    firm_tense,
    preferred_side,
    term_reported_on,
    leaning_tense,
    nearest_date,
)
OF_GENERICS: tuple[Strategy[Generic], ...] = (some_day_of_the_story, no_time_in_particular)
