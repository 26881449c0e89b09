"""The shipped names that users' grammars of format 1 may rely on. These lists never change."""

_CLASSES = """
adjective_ending adverb after_christ age age_of_history all apostrophe approximate at_the bare before_christ
before_or_after bracket capitalised century clitic clock clock_as_length code colon comma common
common_present commonest conjunction counted_enne cultural dash dated day day_adjective day_adverb
day_and_part day_noun decade definite deictic digital_time digits direction dotted dotted_date edge
edge_adjective edge_after enne event_time feast_night first_or_last fraction fraction_of_second from_60
from_the full_year future_ending generic_adjective half holiday holiday_name hundreds in_the indefinite
infinitive_ending irregular_future irregular_past lap_time last_ones lasting_adjective lasting_present
lasting_thing latin_unit legal_act length length_adjective length_modifier length_noun measure meridiem
minutes_and_seconds modern modifier month month_abbreviation month_name moved multiplier named_age named_hour
named_minutes not_a_verb number number_label of_the offset on_the opening ordinal ordinal_from_end
other_auxiliary over_years padded part part_adverb part_as_unit part_many part_name part_of_today
participle_ending past_ending period periodical person planned plural_ending pointing_back possessive
preposition present_of_avere present_of_essere present_role proper_name quote race_gap reference
reference_adjective reference_adverb roman_numeral roman_year round_number saints_day same school_or_sport
season season_many season_name seconds_and_decimals section sentence_end sequence set set_adjective sign some
span spelled state street stretch subordinator tense_noun term term_adjective that this three_digits
time_adjective title trailing_modifier two_digits unit_abbreviation unit_many unit_one up_to_31 vague
vague_noun weekday weekday_abbreviation weekday_and_part weekday_many weekday_name whole with_colon word work
written_year year years_old zone_name
"""
_PATTERNS = """
adjective amount any_day any_hour around article as_name auxiliary before_opening_hours between_days
between_times between_verbs calendar_unit clause_break closes_a_stretch compares counted_hours day_number
day_of_month elided_article frame from function_word fused future_verb home hour hour_article how_far
infinitive intensifier joined limit_word loosens_past loosens_tense minutes_number month_word name not_an_age
noun noun_phrase nth_word numeric_noise of opens_a_stretch other_ages participle past_verb pause per_unit
plural_noun point position punctuation qualifier quantity_follows seconds_mark sets_the_scene stop
stopwatch_word tempo_amount tens term_unit the things_follow time_word timex2_article timex3_article to unit
verb weekday_word year_article year_of_date
"""
_RULES = """
a-long-period a-period abbreviated-length abbreviated-month-year after-days after-days-of-something after-long
age-in-apposition age-of-a-person age-of-history age-of-someone age-said-so ago all-of all-week
alternate-units and-a-half anniversary apposition approximate-part approximate-time around-a-date at-an-age
at-that-time at-the-moment at-weekends bare-plural bare-year between by-day by-night century-abbreviated
century-by-name century-by-number century-elided clock-of-a-day clock-of-a-part compound-length compound-past
daily-dose dashed day-adjective day-adverb day-and-part day-as-opposed-to-night day-called-giornata
day-called-so day-month day-month-short-year day-month-year day-noun day-of-a-part day-of-every-month
day-of-month day-of-month-as-limit day-of-month-closing-a-phrase day-of-the-current-month day-then-clock
day-with-adjective daylight days-before deadline decade digital-time dotted-date dotted-time-in-context
dotted-time-opening-a-range earlier-or-later earlier-or-later-than early-morning early-or-late edge-of enne
enne-as-head enne-before-its-noun eve every every-part every-season every-unit first-day-of-a-night
first-days-of first-hour-of-opening first-light first-of-several-days first-of-several-years first-so-many
first-so-many-of fiscal-year fiscal-year-previous fiscal-year-relative for-some-time for-the-moment from-now
from-to further-weekday-of-a-set future future-as-adjective generic-adjective given-name
given-name-before-an-apposition given-name-opening-a-sentence half-of-year half-unit half-year-code has-an-age
holiday holidays-as-a-noun hour hour-after-ore hour-and-minutes-in-words hour-before-its-day hour-before-meno
hour-in-a-list hour-in-a-list-of-hours hour-in-another-country hour-of-an-event hour-with-h hour-with-meridiem
hourly hours-and-bare-minutes hours-and-minutes hours-of-a-part hours-of-opening hundredths
hundredths-in-a-race idioms in-summertime intensified-length iso-timestamp it-has-been lap-time large-number
last-minute last-or-next last-or-next-part last-or-next-unit last-so-many last-so-many-of last-span
last-term-of-year last-unit lasting-adjective length length-in-digits-and-letters length-in-legal-order
length-noun length-of-something length-then-modifier length-with-qualifier list matter-of-seconds mealtime
minute-before-the-kind-of-score minute-in-a-line-up minute-of-a-scorer minute-of-play
minute-of-play-with-no-mark minutes-and-seconds minutes-mark minutes-past-one minutes-then-seconds-mark
minutes-to modified-length moment-of-an-event month named-events-and-places named-hour native new-year
newspaper-by-capital newspapers night-before-a-feast night-between not-long-ago now nowadays nth-of-a-series
nth-unit nth-unit-of-the-year nth-weekday nth-weekday-of-every-month number-of-a-law numbered-week
numeric-date numeric-date-short-year numeric-day-month numeric-day-month-with-article numeric-month-year
of-which-so-many offset-from-an-event offset-from-anchor old-year-in-brackets once once-upon-a-time one-night
one-o-clock one-second opening-hours part-adverb part-of-a-day part-of-day part-then-early part-then-its-date
part-then-last-or-next part-with-adjective participle participle-before-a-date past-or-coming past-or-future
past-or-future-as-a-thing period-of-a-length period-of-play period-of-play-as-noun periodical-as-adjective
person-with-title place-or-person planned position-in-frame present present-state previous-or-following
previous-or-following-stretch previous-or-following-unit quarter-code quarter-of-unit quarter-with-no-number
race-time race-time-in-seconds race-time-in-tenths race-time-in-thousandths race-time-with-colons
race-time-with-comma race-time-with-decimals rate rate-after-amount reference-adjective reference-adverb
reflexive-past roman-day round-length round-the-clock rounds-of-a-league run-of-times running-until-now
saints-day saints-day-in-context same-period-of scene-in-the-present score season season-as-stagione
season-of-activity season-of-years second-day-of-a-night second-decade second-year-shortened seconds-mark
set-adjective sets-of-a-match shared-age shared-century shared-era shared-month shared-unit shortly
simple-past since so-long-since so-many-enni some-day some-evening some-of-a-length some-time-ago some-unit
span-of-years street-named-after-a-date stretch-after-a-conjunct surname telling-the-time term-as-a-length
term-of-year that-enne that-moment that-period that-position that-unit that-year the-date the-day
the-hour-of-an-event the-other-evening the-south the-weekend the-year then then-with-past-verb these-days
these-years this-part this-position this-unit those-years time-after-ore time-heading-an-item
time-of-something time-then-circa time-with-adjective time-with-colon time-with-meridiem time-with-qualifier
time-with-zone time-with-zone-offset times-every times-per-unit timetable timex3-present title-of-a-work
today-in-apposition today-or-nowadays ultra-enne unit-after-unit unit-of-an-event vague-length vague-noun
vague-time was-planned web-address weekday weekday-abbreviated-before-a-time weekday-abbreviated-range
weekday-abbreviated-range-start weekday-and-day weekday-and-part weekday-beside-a-date weekday-direction-date
weekday-habit weekday-of-date weekday-part-date weekday-plural weekdays-of-opening whole-unit with-adjective
within working-days year-called-so year-first-date year-in-words year-of-three-digits year-of-two-digits
year-of-two-digits-after-a-period year-with-apostrophe year-with-article year-with-era years-of-career
youth-team
"""

# A user who defines one of these extends the shipped class.
OPEN_CLASSES = frozenset(_CLASSES.split())
# These, and the classes, stay usable in patterns: see grammars/former_names.toml.
PATTERNS = frozenset(_PATTERNS.split())
# A user may disable any of these, even once it is gone.
RULES = frozenset(_RULES.split())
