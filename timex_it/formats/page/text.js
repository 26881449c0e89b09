// A document's words as elements: its text with the expressions marked, and its byline.

/** The classes that give an expression its look. */
const looksOf = ({ kind, certainty }) =>
  `${KINDS.includes(kind) ? kind : ""}.${CERTAINTIES.includes(certainty) ? certainty : ""}`;

/** The text from one offset to another. Each mark has its `expression`, and is muted if the filters drop it. */
function markedText(entry, query, from = 0, to = entry.text.length) {
  const open = [{ node: document.createDocumentFragment(), to }];
  let written = from;
  const writeUpTo = offset => {
    if (offset > written) open.at(-1).node.append(entry.text.slice(written, offset));
    written = Math.max(written, offset);
  };
  const closeUpTo = offset => {
    for (; open.length > 1 && open.at(-1).to <= offset; open.pop()) writeUpTo(open.at(-1).to);
    writeUpTo(offset);
  };
  for (const expression of entry.expressions) {
    if (expression.from > to) break;
    if (expression.from < from || (expression.from === to && expression.to > to)) continue;
    closeUpTo(expression.from);
    const node = element(`mark.${looksOf(expression)}.${isKept(expression, query) ? "" : "muted"}`, {
      entry,
      expression,
    });
    open.at(-1).node.append(node);
    open.push({ node, to: Math.min(expression.to, open.at(-1).to) });
  }
  closeUpTo(to);
  return open[0].node;
}

/** Highlights the search terms in an element, even where they cross the edge of a mark. */
function highlightTerms(container, terms) {
  if (!terms.length || !CSS.highlights) return;
  if (!CSS.highlights.has("found")) CSS.highlights.set("found", new Highlight());
  for (const term of terms) {
    const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
    let [node, passed] = [walker.nextNode(), 0];
    const pointAt = offset => {
      for (; offset > passed + node.length; node = walker.nextNode()) passed += node.length;
      return [node, offset - passed];
    };
    for (const { index, 0: found } of container.textContent.matchAll(term)) {
      const [[startContainer, startOffset], [endContainer, endOffset]] = [
        pointAt(index),
        pointAt(index + found.length),
      ];
      CSS.highlights
        .get("found")
        .add(new StaticRange({ startContainer, startOffset, endContainer, endOffset }));
    }
  }
}

/** The date and the address. Only an http or https address is a link. */
function bylineOf({ day, clock, url }) {
  const parts = [
    day
      ? element("time", { dateTime: day.value }, clock ? `${day.name}, ${clock}` : day.name)
      : element("span", {}, "no document date"),
  ];
  if (url) {
    const isLink = /^\s*https?:\/\//i.test(url) && URL.canParse(url);
    parts.push(
      element(isLink ? "a.address" : "span.address", isLink ? { href: url, rel: "noreferrer" } : {}, url),
    );
  }
  return parts;
}
