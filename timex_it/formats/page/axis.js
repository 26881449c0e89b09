// Which periods get a bar in the overview.

const MOST_EVEN_BARS = 93; // the days of a season
const MOST_BARS = 66;
const CORE_SHARES = [1, 0.9, 0.75];

/** A picked period in the shortest unit that fits. A single day is shown in its month. */
function axisOfPeriod(period) {
  const span = period.end - period.start > DAY ? period : periodAt(DAYS + 1, period.start);
  const choices = UNITS.map((_, level) => periodsOver(level, span, MOST_EVEN_BARS + 1));
  return choices.find(periods => periods.length <= MOST_EVEN_BARS);
}

/** All the spans: short periods where most of them crowd, and ever longer ones away from there. */
function axisOfSpans(spans) {
  if (!spans.length) return [];
  const starts = Float64Array.from(spans, span => span.start).sort();
  const whole = { start: starts[0], end: spans.reduce((latest, span) => Math.max(latest, span.end), -Infinity) };
  const cores = CORE_SHARES.map(share => shortestHolding(starts, share));
  // Bars shorter than most of the spans would stay empty.
  const usualLength = Float64Array.from(spans, span => span.end - span.start).sort()[spans.length >> 1];
  for (let level = DAYS; level < LONGEST; level++) {
    const { start, end } = periodAt(level, cores.at(-1).start);
    if (usualLength > 2 * (end - start)) continue;
    for (const core of cores) {
      const periods = periodsAround(core, level, whole);
      if (periods.length <= MOST_BARS) return periods;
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
  const outward = (neighbour, edge, time) => {
    let next = neighbour.level;
    while (next < LONGEST && periodAt(next + 1, time)[edge] === neighbour[edge === "start" ? "end" : "start"]) next++;
    return periodAt(next, time);
  };
  while (periods[0].start > whole.start) periods.unshift(outward(periods[0], "end", periods[0].start - 1));
  while (periods.at(-1).end < whole.end) periods.push(outward(periods.at(-1), "start", periods.at(-1).end));
  return periods;
}

/** For each period of an axis, the expressions that picking it would keep. */
function expressionsByPeriod(periods, expressions) {
  return periods.map(period => expressions.filter(expression => isDuring(expression, period)));
}
