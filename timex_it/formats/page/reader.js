// One document: its text beside its timeline, and the links to its neighbours in the list.

function drawReader(entry, results, query) {
  byId("title").textContent = entry.title;
  byId("byline").replaceChildren(...bylineOf(entry));
  byId("text").replaceChildren(markedText(entry, query));
  highlightTerms(byId("text"), query.terms);
  const marks = byId("text").querySelectorAll("mark");
  marks.forEach((mark, index) => {
    mark.tabIndex = index ? -1 : 0;
    mark.expression.mark = mark;
  });
  drawTimeline(entry, query);

  const at = results.findIndex(result => result.entry === entry);
  const step = (id, text, result) =>
    at >= 0 && result && element("a", { id, href: addressWith({ doc: result.entry.key }) }, text);
  const links = [
    element("a", { href: addressWith({ doc: "" }) }, "← Overview and list"),
    at >= 0 && element("span.faint", {}, `${numeral(at + 1)} of ${numeral(results.length)}`),
    step("previous", "Previous", results[at - 1]),
    step("next", "Next", results[at + 1]),
  ];
  byId("steps").replaceChildren(...links.filter(Boolean));
}

/** Lights up a mark with its rows, or a row with its marks. */
function lightUp(target) {
  for (const lit of byId("reader").querySelectorAll(".lit")) lit.classList.remove("lit");
  const pointed = target.closest("mark, .row");
  if (!pointed) return;
  const rows = [...byId("timeline").querySelectorAll(".row")].filter(row =>
    row.expressions.includes(pointed.expression),
  );
  for (const part of [pointed, ...rows, ...(pointed.expressions ?? []).map(one => one.mark)])
    part?.classList.add("lit");
}

moveByArrows(byId("text"), "mark");
moveByArrows(byId("timeline"), ".row");
for (const type of ["mouseover", "focusin"])
  byId("reader").addEventListener(type, ({ target }) => lightUp(target));
byId("timeline").addEventListener("click", ({ target }) =>
  target.closest(".row")?.expressions[0].mark?.focus(),
);
