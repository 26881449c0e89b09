"""The year, month or week of a date that is written without it."""

from timex_it.meaning.types import Generic, Meaning
from timex_it.resolving.choice import Strategy
from timex_it.resolving.strategies.dates import document, sentence, story, tense

STRATEGIES: tuple[Strategy[Meaning], ...] = (
    sentence.linked_date,
    sentence.habitual_date,
    sentence.days_of_a_timetable,
    sentence.written_weekday,
    sentence.framed_by_its_clause,
    sentence.day_of_the_same_month,
    document.dated_elsewhere,
    document.entry_of_a_chronology,
    document.weekday_dated_elsewhere,
    document.day_of_a_programme,
    document.heading_from_the_body,
    story.end_of_the_span,
    story.soon_after_a_full_date,
    story.close_to_today,
    story.in_the_story,
    story.story_dated_later,
    tense.no_date_to_go_by,
    tense.firm_tense,
    tense.preferred_side,
    tense.term_reported_on,
    tense.leaning_tense,
    tense.nearest_date,
)
OF_GENERICS: tuple[Strategy[Generic], ...] = (story.some_day_of_the_story, sentence.no_time_in_particular)
