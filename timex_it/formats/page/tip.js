// The box that gives an expression's attributes when its mark is pointed at, tapped or focused.

const tip = byId("tip");
let describedMark = null;

function spanAsText({ start, end }) {
  const [first, last] = [periodAt(DAYS, start), periodAt(DAYS, end - 1)];
  if (start === first.start && end === last.end)
    return first.start === last.start ? first.name : `${first.name} to ${last.name}`;
  const clock = time => new Date(time).toISOString().split("T")[1].slice(0, 8).replace(/:00$/, "");
  return `${first.name} ${clock(start)} to ${end < first.end ? "" : `${periodAt(DAYS, end).name} `}${clock(end)}`;
}

function linesOf({ attributes, span, ranges }, entry) {
  // TIMEX3 points at other expressions by their position.
  const pointsAt = name => ["anchor_time", "begin_point", "end_point"].includes(name);
  return [
    ...Object.entries(attributes).map(([name, value]) => [
      name,
      pointsAt(name) ? (entry.expressions[value]?.value ?? value) : value,
    ]),
    ...(span ? [["interval", spanAsText(span)]] : []),
    ...ranges.map(range => ["range", spanAsText(range.span)]),
  ].map(([name, value]) => `${name}: ${value}`);
}

/** Describes a mark, or with null puts the box away. */
function describe(mark) {
  describedMark?.removeAttribute("aria-describedby");
  describedMark = mark;
  tip.hidden = !mark;
  if (!mark) return;
  mark.setAttribute("aria-describedby", tip.id);
  tip.textContent = linesOf(mark.expression, mark.entry).join("\n");
  styled(tip, { left: 0, top: 0 });
  const box = [...mark.getClientRects()].at(-1);
  const fitsBelow = box.bottom + 6 + tip.offsetHeight < innerHeight;
  const left = Math.max(4, Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth - 4));
  styled(tip, {
    left: `${scrollX + left}px`,
    top: `${scrollY + (fitsBelow ? box.bottom + 6 : box.top - 6 - tip.offsetHeight)}px`,
  });
}

for (const type of ["mouseover", "focusin", "click"]) {
  addEventListener(type, ({ target }) => target.closest(".row") || describe(target.closest("mark")));
}
addEventListener("keydown", ({ key }) => key === "Escape" && describe(null));
