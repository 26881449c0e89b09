// One document's timeline: a row for each range and each expression with a place on the calendar.

const ROWS_AT_ONCE = 200;
const TICK_SPACING = 19; // per cent of the axis

function drawTimeline(entry, query) {
  const figure = byId("timeline");
  const rows = rowsOf(entry, query);
  figure.replaceChildren();
  if (!rows.length) {
    const which = filtersExpressions(query) ? "that the filters keep" : "in this text";
    return figure.append(element("figcaption", {}, `No expression ${which} has a place on the calendar.`));
  }
  const spans = [entry.day, ...rows.map(row => row.span)].filter(Boolean);
  const place = scaleOf(spans);
  const at = (selector, time, text) => styled(element(selector, {}, text), { left: `${place(time)}%` });
  const across = (selector, span) =>
    styled(at(selector, span.start), { width: `${place(span.end) - place(span.start)}%` });
  const ticks = ticksOf(spans, place);
  const list = element("ol");
  appendInBatches(list, rows, ROWS_AT_ONCE, row => {
    const lines = ticks.map(({ time }) => at("i.line", time));
    const track = element(
      "span.track",
      {},
      entry.day && across("i.today", entry.day),
      ...lines,
      across("i.fill", row.span),
    );
    const label = element(
      "span.label",
      {},
      element("span", { lang: "it" }, row.words),
      element("small", {}, row.note),
    );
    return element(
      "li",
      {},
      element(
        `button.row.${looksOf(row)}`,
        { expressions: row.expressions, tabIndex: row === rows[0] ? 0 : -1 },
        label,
        track,
      ),
    );
  });
  const axis = element("span.track", {}, ...ticks.map(({ time, label }) => at("small", time, label)));
  const caption = `Long gaps are shortened.${entry.day ? " The grey band is the document date." : ""}`;
  figure.append(
    element("div.axis", { ariaHidden: "true" }, element("strong", {}, "Timeline"), axis),
    list,
    element("figcaption", {}, caption),
  );
}

function rowsOf(entry, query) {
  const rows = [];
  const noteOf = (...parts) => parts.filter(Boolean).join(" · ");
  const doubt = certainty => certainty !== "sure" && certainty;
  for (const expression of entry.expressions.filter(one => isKept(one, query))) {
    const { span, words, value, kind, certainty, attributes } = expression;
    for (const { ends, span } of expression.ranges.filter(range => range.ends[0] === expression)) {
      const certainty = CERTAINTIES.findLast(level => ends.some(end => end.certainty === level));
      const words = entry.text.slice(ends[0].from, ends[1].to);
      rows.push({ expressions: ends, span, kind, certainty, words, note: noteOf("range", doubt(certainty)) });
    }
    const note = noteOf([attributes.bound, value].filter(Boolean).join(" "), doubt(certainty));
    if (span)
      rows.push({ expressions: [expression], span, kind, certainty, words: words || "(implied)", note });
  }
  return rows.sort((one, other) => one.span.start - other.span.start || other.span.end - one.span.end);
}

/** From a time to per cent of the axis. A gap takes room by its logarithm, so last night and 1912 both show. */
function scaleOf(spans) {
  const times = Float64Array.from(new Set(spans.flatMap(span => [span.start, span.end]))).sort();
  const places = [0];
  for (let index = 1; index < times.length; index++) {
    places.push(places.at(-1) + Math.log1p((4 * (times[index] - times[index - 1])) / DAY));
  }
  return time => {
    if (time < times[0] || time > times.at(-1)) return NaN;
    let [low, high] = [0, times.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (times[middle] <= time) low = middle;
      else high = middle;
    }
    const share = (time - times[low]) / (times[high] - times[low]);
    return 6 + (88 * (places[low] + share * (places[high] - places[low]))) / places.at(-1);
  };
}

/** Labels for the starts of the spans, in their order, as long as they have room. */
function ticksOf(spans, place) {
  const ticks = [];
  for (const span of spans) {
    const level = [YEARS, MONTHS].find(unit => isInside(periodAt(unit, span.start), span)) ?? DAYS;
    const { start, label } = periodAt(level, span.start);
    const time = Number.isNaN(place(start)) ? span.start : start;
    const year = level < YEARS ? `\n${periodAt(YEARS, time).label}` : "";
    if (ticks.every(tick => Math.abs(place(tick.time) - place(time)) > TICK_SPACING))
      ticks.push({ time, label: label + year });
  }
  return ticks;
}
