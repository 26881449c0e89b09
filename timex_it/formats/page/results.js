// The list of documents, each with the passages that made it match.

const RESULTS_AT_ONCE = 50;
const MOST_PASSAGES = 3;
const CONTEXT = 70; // characters on each side of a match

/** Lists the results, at least as far as the one with `key`. */
function drawResults(results, total, query, key) {
  const kept = results.reduce((sum, result) => sum + result.kept.length, 0);
  const documents =
    (results.length < total ? `${numeral(results.length)} of ` : "") + counted(total, "document");
  byId("summary").textContent = `${documents}, ${counted(kept, "expression")}`;
  const list = byId("results");
  list.replaceChildren();
  const needed = results.findIndex(({ entry }) => entry.key === key) + 1;
  const items = appendInBatches(list, results, Math.max(RESULTS_AT_ONCE, needed), result =>
    resultItem(result, query),
  );
  if (!results.length && total)
    list.append(element("li.faint", {}, "No document matches. Try a longer period, or clear the filters."));
  items[needed - 1]?.querySelector("a").focus();
}

function resultItem({ entry, kept }, query) {
  const title = element("a", { href: addressWith({ doc: entry.key }) }, entry.title);
  const passages = element("p.text", { lang: "it" });
  for (const { from, to } of passagesOf(entry, kept, query)) {
    passages.append(
      from && !passages.hasChildNodes() ? "… " : "",
      markedText(entry, query, from, to),
      to < entry.text.length ? " … " : "",
    );
  }
  // Run together, a headline and its first paragraph would read as one sentence.
  for (const node of passages.childNodes) node.data &&= node.data.replace(/(?:\r?\n[ \t]*){2,}/g, " ¶ ");
  for (const part of [title, passages]) highlightTerms(part, query.terms);
  const [date, address] = bylineOf(entry);
  const byline = element(
    "p.byline",
    {},
    date,
    element("span", {}, counted(kept.length, "expression")),
    address,
  );
  return element("li", {}, element("div", {}, element("h3", {}, title), byline), passages);
}

/** The words around the first matches, or the document's opening if nothing is asked for. */
function passagesOf({ text }, kept, query) {
  const found = query.terms
    .map(term => text.search(term))
    .filter(at => at >= 0)
    .map(at => ({ from: at, to: at }));
  const matches = [...found, ...(filtersExpressions(query) ? kept : [])].slice(0, MOST_PASSAGES);
  if (!matches.length) matches.push({ from: 0, to: 2 * CONTEXT });
  const passages = [];
  for (const match of matches.sort((one, other) => one.from - other.from)) {
    const [start, end] = [Math.max(0, match.from - CONTEXT), Math.min(text.length, match.to + CONTEXT)];
    // Whole words only.
    const from = start && start + text.slice(start, match.from).search(/\s/) + 1;
    const to = end < text.length ? match.to + text.slice(match.to, end).search(/\s\S*$|$/) : end;
    if (passages.at(-1)?.to >= from) passages.at(-1).to = Math.max(passages.at(-1).to, to);
    else passages.push({ from, to });
  }
  return passages;
}
