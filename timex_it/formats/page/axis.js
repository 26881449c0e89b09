// Which periods get a bar in the overview.

const MOST_EVEN_BARS = 93; // the days of a season
const MOST_BARS = 66;
const CORE_SHARES = [1, 0.9, 0.75]; // of the spans, to be shown in the shortest unit
const [CROWD, CROWD_SHARE] = [5, 0.03]; // too many spans for one long bar

/** A picked period in the shortest unit that fits. A single day is shown in its month. */
function axisOfPeriod(period) {
  const span = period.end - period.start > DAY ? period : periodAt(MONTHS, period.start);
  const choices = UNITS.map((_, level) => periodsOver(level, span, MOST_EVEN_BARS + 1));
  return choices.find(periods => periods.length <= MOST_EVEN_BARS);
}

/** All the spans: short periods where most of them crowd, and ever longer ones away from there. */
function axisOfSpans(spans) {
  if (!spans.length) return [];
  const starts = Float64Array.from(spans, span => span.start).sort();
  const whole = {
    start: starts[0],
    end: spans.reduce((latest, span) => Math.max(latest, span.end), -Infinity),
  };
  const cores = CORE_SHARES.map(share => shortestHolding(starts, share));
  // Bars shorter than most of the spans would stay empty.
  const usualLength = Float64Array.from(spans, span => span.end - span.start).sort()[spans.length >> 1];
  for (let level = DAYS; level < LONGEST; level++) {
    const { start, end } = periodAt(level, cores.at(-1).start);
    if (usualLength > 2 * (end - start)) continue;
    for (const core of cores) {
      const periods = periodsAround(core, level, whole);
      if (periods.length <= MOST_BARS) return withCrowdsSplit(periods, level, starts);
    }
  }
  return periodsOver(LONGEST, whole, MOST_BARS);
}

/** The shortest span that holds a share of the sorted times. */
function shortestHolding(times, share) {
  const reach = Math.ceil(times.length * share) - 1;
  let best = 0;
  for (let first = 1; first + reach < times.length; first++) {
    if (times[first + reach] - times[first] < times[best + reach] - times[best]) best = first;
  }
  return { start: times[best], end: times[best + reach] + 1 };
}

/** Periods of `level` over the core. On each side they fill the longer period they are in, and then give way to it. */
function periodsAround(core, level, whole) {
  const periods = periodsOver(level, core, MOST_BARS + 1);
  const beside = (neighbour, time) => {
    let longest = neighbour.level;
    while (longest < LONGEST && !overlaps(periodAt(longest + 1, time), neighbour)) longest++;
    return periodAt(longest, time);
  };
  while (periods[0].start > whole.start) periods.unshift(beside(periods[0], periods[0].start - 1));
  while (periods.at(-1).end < whole.end) periods.push(beside(periods.at(-1), periods.at(-1).end));
  return periods;
}

/** Splits the fullest of the long periods into shorter ones, down to `level`, while there is room. */
function withCrowdsSplit(periods, level, starts) {
  const countIn = ({ start, end }) => starts.filter(time => start <= time && time < end).length;
  const [crowded] = periods
    .filter(period => period.level > level)
    .map(period => ({ period, count: countIn(period) }))
    .sort((one, other) => other.count - one.count);
  if (!crowded || crowded.count < Math.max(CROWD, CROWD_SHARE * starts.length)) return periods;
  const parts = periodsOver(crowded.period.level - 1, crowded.period, MOST_BARS);
  const split = periods.flatMap(period => (period === crowded.period ? parts : period));
  return split.length <= MOST_BARS ? withCrowdsSplit(split, level, starts) : periods;
}
