// Periods of the calendar. A span is {start, end} in milliseconds, without its end, and in no time zone.
// The year n BC is kept as -n - 1, so that BC004 (49 to 40 BC) is a decade just as 004 is.

const DAY = 86400e3;
const MONTH_NAMES =
  "January February March April May June July August September October November December".split(" ");
// The units of the axes, from the shortest. Each level lies whole inside the next.
const UNITS = ["day", "month", "year", "decade", "century", "millennium"];
const [DAYS, MONTHS, YEARS, LONGEST] = ["day", "month", "year", "millennium"].map(unit =>
  UNITS.indexOf(unit),
);
// As in intervals.py: a season's first month, counted from January, and the months in other parts of a year.
const SEASONS = { WI: [-1, "winter"], SP: [2, "spring"], SU: [5, "summer"], FA: [8, "autumn"] };
const MONTHS_IN = { B: 2, Q: 3, QU: 4, H: 6 };

const midnight = (year, month = 0, day = 1) => new Date(0).setUTCFullYear(year, month, day);
const asWritten = timestamp => Date.parse(`${timestamp}Z`); // whatever the zone of the browser
const padded = (number, digits) => String(number).padStart(digits, "0");
const isInside = (span, period) => period.start <= span.start && span.end <= period.end;
const overlaps = (span, period) => span.start < period.end && period.start < span.end;

/** The day, month, year... that holds a time: its span, its TIMEX value, and its name at three lengths. */
function periodAt(level, time) {
  const date = new Date(time);
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  const [prefix, era, number] = year < 0 ? ["BC", " BC", -year - 1] : ["", "", year];
  const digits = padded(number, 4);
  const period = (start, end, value, name, label, tick) => ({
    level,
    start,
    end,
    value: prefix + value,
    name: name + era,
    label,
    tick,
  });
  if (level < YEARS) {
    const value = `${digits}-${padded(month + 1, 2)}`;
    const [name, label] = [`${MONTH_NAMES[month]} ${number}`, MONTH_NAMES[month].slice(0, 3)];
    return level === DAYS
      ? period(
          midnight(year, month, day),
          midnight(year, month, day + 1),
          `${value}-${padded(day, 2)}`,
          `${day} ${name}`,
          `${day} ${label}`,
          `${day}`,
        )
      : period(midnight(year, month), midnight(year, month + 1), value, name, label, label[0]);
  }
  const years = 10 ** (level - YEARS);
  const first = Math.floor(year / years) * years;
  const [start, end] = [midnight(first), midnight(first + years)];
  if (level === YEARS) return period(start, end, digits, number, number + era, digits.slice(2));
  const round = number - (number % years);
  const ends = [Math.max(round, 1), round + years - 1];
  const name = (era ? ends.reverse() : ends).join("–");
  const tick = years === 10 ? `${digits[2]}0s` : era.trim() || `${round || name}`;
  return period(
    start,
    end,
    digits.slice(0, YEARS - level),
    name,
    round && level < LONGEST ? `${round}s${era}` : name + era,
    tick,
  );
}

/** The periods of one level that cover a span, as far as `most` of them. */
function periodsOver(level, span, most) {
  const periods = [];
  for (let time = span.start; time < span.end && periods.length < most; time = periods.at(-1).end) {
    periods.push(periodAt(level, time));
  }
  return periods;
}

/** What --during takes, down to a day: a calendar value or two joined by "/". Null if it is neither. */
function parsePeriod(text) {
  const values = text
    .toUpperCase()
    .split("/")
    .map(value => value.trim());
  const ends = values.map(parseValue);
  // 06/2012 is June to a person, and from the seventh century to 2012 as two values.
  const isSlashedDate = values.some(value => value.length < 3) && values.some(value => value.length > 3);
  if (ends.length > 2 || ends.includes(null) || isSlashedDate) return null;
  const [first, last] = ends;
  if (!last) return first;
  return first.start < last.end
    ? { start: first.start, end: last.end, name: `${first.name} to ${last.name}` }
    : null;
}

function parseValue(value) {
  const [, era, digits, part] = value.match(/^(?:(BC)|FY(?=\d{4}$))?(\d{1,4})(?:-(.+))?$/) ?? [];
  if (!digits || (part && digits.length < 4)) return null;
  const number = Number(digits.padEnd(4, "0"));
  const year = era ? -number - 1 : number;
  if (!part) return periodAt(YEARS + 4 - digits.length, midnight(year));
  const named = (start, end, name) => ({
    start,
    end,
    name: `${name} ${periodAt(YEARS, midnight(year)).name}`,
  });
  const months = (first, count, name) => named(midnight(year, first), midnight(year, first + count), name);
  let match;
  if ((match = part.match(/^(\d\d)(?:-(\d\d))?$/))) {
    const period = periodAt(match[2] ? DAYS : MONTHS, midnight(year, match[1] - 1, match[2] ?? 1));
    return period.value === value ? period : null; // 30 February would roll over
  }
  if (part in SEASONS) return months(SEASONS[part][0], 3, SEASONS[part][1]);
  if ((match = part.match(/^(B|QU?|H)([1-6])$/))) {
    const count = MONTHS_IN[match[1]];
    return match[2] * count <= 12 ? months((match[2] - 1) * count, count, part) : null;
  }
  if ((match = part.match(/^W(\d\d)(?:-([1-7]|WE))?$/))) {
    // Week 1 holds 4 January, and a week belongs to the year of its Thursday.
    const monday = midnight(
      year,
      0,
      4 - ((new Date(midnight(year, 0, 4)).getUTCDay() + 6) % 7) + (match[1] - 1) * 7,
    );
    if (new Date(monday + 3 * DAY).getUTCFullYear() !== year) return null;
    if (match[2] === "WE")
      return named(monday + 5 * DAY, monday + 7 * DAY, `the weekend of week ${+match[1]} of`);
    return match[2]
      ? periodAt(DAYS, monday + (match[2] - 1) * DAY)
      : named(monday, monday + 7 * DAY, `week ${+match[1]} of`);
  }
  return null;
}
