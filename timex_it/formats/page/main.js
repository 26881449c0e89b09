// The controls, and the choice between the archive and one document. Everything is drawn from the address.

const archive = readArchive();
const isAlone = archive.size === 1;
const FILTERS = { kind: KINDS, certainty: CERTAINTIES };
let shownKey = null; // of the document on the screen

/** Changes the query. Typing replaces the last step of the history, and all else adds one. */
function ask(changes, isTyping = false) {
  const address = addressWith(changes);
  if (address === addressWith({})) return;
  history[isTyping ? "replaceState" : "pushState"](null, "", address);
  draw();
}

function draw() {
  const query = readQuery();
  const entry = isAlone ? archive.values().next().value : archive.get(query.doc);
  const found = [...archive.values()].filter(one => holdsTerms(one, query.terms));
  const results = resultsOf(found, query);
  const [leftKey, focusedId] = [shownKey, document.activeElement.id];
  shownKey = entry?.key;
  describe(null);
  CSS.highlights?.clear();
  drawControls(entry ? [entry] : found, query);
  byId("notice").textContent = noticeOn(query, entry);
  byId("archive").hidden = Boolean(entry);
  byId("reader").hidden = !entry;
  document.title = entry ? `${entry.title} · timex-it` : "timex-it";
  if (!entry) {
    drawOverview(found, query);
    // Back in the list, the focus goes to the document that was open, unless a search closed it.
    return drawResults(results, archive.size, query, focusedId === "search" ? null : leftKey);
  }
  drawReader(entry, results, query);
  if (!isAlone && leftKey !== shownKey) {
    const step = ["previous", "next"].includes(focusedId) && byId(focusedId);
    (step || byId("title")).focus();
    scrollTo(0, 0);
  }
}

function noticeOn(query, entry) {
  if (query.during && !query.period) {
    return `“${query.during}” is not a period. Write one as 2012, 2012-07, 2012-07-14 or 2012-SU, or join two, the earlier first: 1914/1918.`;
  }
  return query.doc && !entry ? `This page has no document “${query.doc}”.` : "";
}

function drawControls(entries, query) {
  byId("search").value = query.search;
  byId("period").value = query.during;
  byId("period").ariaInvalid = Boolean(query.during && !query.period);
  byId("order").value = query.order;
  byId("clear").disabled = !(query.search || query.during || filtersExpressions(query));
  const expressions = entries.flatMap(entry => entry.expressions);
  for (const name in FILTERS) {
    for (const box of byId(name).elements) {
      box.checked = query[name].includes(box.value);
      const withOnlyThis = { ...query, [name]: [box.value] };
      const count = expressions.filter(one => isKept(one, withOnlyThis)).length;
      box.parentNode.lastChild.textContent = numeral(count);
    }
  }
}

for (const [name, values] of Object.entries(FILTERS)) {
  const ticked = () => [...byId(name).elements].filter(box => box.checked).map(box => box.value);
  for (const value of values) {
    const box = element("input", {
      type: "checkbox",
      value,
      onchange: () => ask({ [name]: ticked().join() }),
    });
    const swatch = name === "certainty" && element(`i.fill.${value}`);
    byId(name).append(
      element("label", {}, box, swatch, element(`span.sample.${value}`, {}, value), element("small")),
    );
  }
}

let typing;
byId("search").oninput = ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(() => ask({ search: target.value, doc: "" }, Boolean(readQuery().search)), 120);
};
byId("period").onchange = ({ target }) => ask({ during: target.value.trim() });
byId("order").onchange = ({ target }) => ask({ order: target.value });
byId("clear").onclick = () => {
  ask({ search: "", during: "", kind: "", certainty: "" });
  byId("kind").elements[0].focus();
};
addEventListener("hashchange", draw);

byId("fields").hidden = byId("steps").hidden = isAlone;
byId("page").hidden = false;
draw();
