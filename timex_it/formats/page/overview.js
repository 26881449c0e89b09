// The bar chart of the dates that the archive mentions, from which a period is picked.

const bars = byId("bars");
const BAR_WIDTHS = [1, 1, 1, 1.45, 1.9, 2.2]; // by level: a longer period has a wider bar
const EMPTY_BAR_WIDTH = 0.45;
let dragStart = null; // the bar at which a run of bars was begun, by mouse or with Shift

function drawOverview(entries, query) {
  const dated = entries
    .flatMap(entry => entry.expressions)
    .filter(one => (one.span || one.ranges.length) && isWanted(one, query));
  const periods = query.period
    ? axisOfPeriod(query.period)
    : axisOfSpans(dated.map(one => one.span ?? one.ranges[0].span));
  // A range of many years overlaps every day in them: counted there, it would flatten the chart.
  const held = periods.map(period => dated.filter(({ span }) => span && isInside(span, period)));
  const most = Math.max(1, ...held.map(expressions => expressions.length));
  const tallest = periods[held.findIndex(expressions => expressions.length === most)];
  const shortest = Math.min(...periods.map(period => period.level));
  const widths = periods.map(({ level }, index) =>
    level === shortest || held[index].length ? BAR_WIDTHS[level] : EMPTY_BAR_WIDTH,
  );
  const focused = document.activeElement.closest("#overview *");

  byId("chart").style.gridTemplateColumns = widths
    .map(width => `minmax(calc(${width} * var(--bar)), ${width * 10}fr)`)
    .join(" ");
  byId("chart").hidden = !periods.length;
  bars.replaceChildren(...periods.map((period, index) => barOf(period, held[index], most, query.period)));
  byId("groups").replaceChildren(...groupsOf(periods));
  byId("zoom").replaceChildren(...zoomLinks(query.period));
  byId("chart-note").textContent = noteOn(
    periods,
    dated.filter(one => isKept(one, query)),
    new Set(held.flat()),
  );
  dragStart = null;

  const first = bars.querySelector("[aria-current]") ?? bars.children[Math.max(0, periods.indexOf(tallest))];
  if (!first) return;
  first.tabIndex = 0;
  byId("groups").firstChild?.setAttribute("tabindex", 0);
  byId("chart").scrollLeft = first.offsetLeft - byId("chart").clientWidth * 0.7;
  // What had the focus is gone. Links that are still there take it back, so that Enter steps on.
  if (focused) (byId(focused.id) ?? first).focus({ preventScroll: true });
}

function barOf(period, expressions, most, picked) {
  const total = expressions.length;
  const counts = CERTAINTIES.map(
    certainty => expressions.filter(one => (one.certainty ?? "sure") === certainty).length,
  );
  const layers = CERTAINTIES.map(
    (certainty, index) =>
      counts[index] && styled(element(`i.fill.${certainty}`), { flexGrow: counts[index] }),
  );
  const guesses = counts.at(-1) ? `, ${numeral(counts.at(-1))} guessed` : "";
  const description = `${period.name}: ${counted(total, "expression")}${guesses}`;
  return element(
    "button.bar",
    {
      period,
      tabIndex: -1,
      title: description,
      ariaLabel: description,
      ariaCurrent: picked?.value === period.value ? "date" : null,
    },
    total &&
      element(
        "span.count",
        {},
        total < 1000 ? `${total}` : `${(total / 1000).toFixed(total < 9950 ? 1 : 0)}k`,
      ),
    total &&
      styled(element("span.stack", {}, ...layers), {
        height: `calc(${Math.sqrt(total / most)} * var(--tallest))`,
      }),
    element(
      `span.tick.${UNITS[period.level]}.${period.tick % 5 === 0 ? "round" : ""}`,
      {},
      element("span.short", {}, period.tick),
      element("span.long", {}, period.label),
    ),
  );
}

/** Under the bars, a button for each longer period that neighbouring bars belong to. */
function groupsOf(periods) {
  const groups = [];
  for (const { level, start } of periods) {
    const period = periodAt(Math.min(level + 1, LONGEST), start);
    if (groups.at(-1)?.period.value === period.value) groups.at(-1).size++;
    else groups.push({ period, size: 1 });
  }
  return groups.map(({ period, size }) => {
    const properties = {
      tabIndex: -1,
      title: period.name,
      ariaLabel: period.name,
      onclick: () => ask({ during: period.value }),
    };
    return styled(
      element(
        "button.group",
        properties,
        element("span.name", {}, period.name),
        element("span.brief", {}, period.label),
      ),
      {
        gridColumn: `span ${size}`,
      },
    );
  });
}

/** The way back out from a picked period, and the steps to the one before and after it. */
function zoomLinks(period) {
  if (!period) return [];
  const link = (during, text, properties) =>
    element("a", { href: addressWith({ during }), ...properties }, text);
  const wider = UNITS.map((_, level) => periodAt(level, period.start))
    .filter(one => one.level < LONGEST && isInside(period, one) && !isInside(one, period))
    .reverse();
  const step = (id, text, time) => {
    const { value, name } = periodAt(period.level, time);
    return link(value, text, { id, className: "step", title: name, ariaLabel: `${id}: ${name}` });
  };
  return [
    link("", "All dates"),
    ...wider.map(({ value, name }) => link(value, name)),
    element("strong", {}, period.name),
    ...(period.level === undefined
      ? []
      : [step("earlier", "←", period.start - 1), step("later", "→", period.end)]),
  ];
}

function noteOn(periods, dated, inBars) {
  if (!dated.length) return "No expression here has a place on the calendar.";
  const units = [...new Set(periods.map(period => period.level))].sort().map(level => UNITS[level]);
  const others = dated.filter(one => !inBars.has(one)).length;
  return [
    `A bar is a ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(units)}, on a square-root scale.`,
    "Pick one, or drag across several, to zoom in.",
    others ? `Ranges and dates too long for a bar add ${counted(others, "expression")}.` : "",
  ].join(" ");
}

/** Shades the bars from where the drag started to `last`, and returns their periods. */
function shadeRun(last) {
  const all = [...bars.children];
  const [low, high] = [all.indexOf(dragStart ?? last), all.indexOf(last)].sort((one, other) => one - other);
  all.forEach((bar, index) => bar.classList.toggle("shaded", low < high && low <= index && index <= high));
  return all.slice(low, high + 1).map(bar => bar.period);
}

function pickRun(last) {
  const run = shadeRun(last);
  dragStart = null;
  ask({ during: run.length > 1 ? `${run[0].value}/${run.at(-1).value}` : run[0].value });
}

const barAt = event => event.target.closest(".bar");
bars.addEventListener(
  "keydown",
  event =>
    (dragStart = event.shiftKey || ["Enter", " "].includes(event.key) ? (dragStart ?? barAt(event)) : null),
);
moveByArrows(bars, ".bar");
moveByArrows(byId("groups"), ".group");
bars.addEventListener("focusin", event => shadeRun(barAt(event)));
bars.addEventListener("focusout", event => {
  if (bars.contains(event.relatedTarget)) return;
  dragStart = null;
  shadeRun(barAt(event));
});
bars.addEventListener("mousedown", event => (dragStart = event.button ? null : barAt(event)));
bars.addEventListener(
  "mouseover",
  event => event.buttons && dragStart && barAt(event) && shadeRun(barAt(event)),
);
bars.addEventListener("click", event => barAt(event) && pickRun(barAt(event)));
// A drag may end outside the chart: it then picks what it has shaded.
addEventListener("mouseup", () => {
  const shaded = [...bars.querySelectorAll(".shaded")];
  if (dragStart && shaded.length) pickRun(shaded[0] === dragStart ? shaded.at(-1) : shaded[0]);
});
