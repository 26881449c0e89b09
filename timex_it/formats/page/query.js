// What the reader asked for. It lives in the address after "#", so links, reloads and Back all keep it.

function readQuery() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const text = name => parameters.get(name) ?? "";
  const among = (name, known) => known.filter(value => text(name).split(",").includes(value));
  return {
    doc: text("doc"),
    search: text("search"),
    during: text("during"),
    order: text("order"),
    kind: among("kind", KINDS),
    certainty: among("certainty", CERTAINTIES),
    period: parsePeriod(text("during")),
    terms: searchTerms(text("search")),
  };
}

/** The address of this page with some parameters changed. An empty one is dropped. */
function addressWith(changes) {
  const parameters = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value) parameters.set(name, value);
    else parameters.delete(name);
  }
  return `#${parameters}`;
}

/** A pattern for each word or quoted phrase, blind to case, accents and the shape of apostrophes. */
function searchTerms(search) {
  const terms =
    withoutAccents(search)
      .toLowerCase()
      .match(/"[^"]*"|[^\s"]+/g) ?? [];
  return terms
    .map(term => term.replaceAll('"', "").trim())
    .filter(Boolean)
    .map(term => new RegExp(term.replace(/\s+|./gsu, patternOf), "giu"));
}

const withoutAccents = text => text.normalize("NFD").replace(/\p{M}/gu, "");
const ACCENTED = Array.from({ length: 0x190 }, (_, index) => String.fromCharCode(0xc0 + index));

function patternOf(character) {
  if (/\s/.test(character)) return "\\s+";
  if (/['’]/.test(character)) return "['’]";
  const variants = ACCENTED.filter(letter => letter.normalize("NFD")[0] === character).join("");
  return `[\\u{${character.codePointAt(0).toString(16)}}${variants}][\\u0300-\\u036f]*`;
}

function holdsTerms(entry, terms) {
  return terms.every(term =>
    [entry.title, entry.text, entry.id, entry.url].some(text => text?.search(term) >= 0),
  );
}

/** Whether an expression passes the filter named "kind" or "certainty". With nothing ticked, all do. */
const passes = (expression, query, name) => !query[name].length || query[name].includes(expression[name]);
const isWanted = (expression, query) =>
  passes(expression, query, "kind") && passes(expression, query, "certainty");

/** As in selection.py: a period keeps what lies inside it, and both ends of a range that overlaps it. */
function isKept(expression, query) {
  const { span, ranges } = expression;
  if (!isWanted(expression, query)) return false;
  if (!query.period || (span && isInside(span, query.period))) return true;
  return ranges.some(
    range => overlaps(range.span, query.period) && range.ends.every(end => isWanted(end, query)),
  );
}

const filtersExpressions = query => Boolean(query.period || query.kind.length || query.certainty.length);

/** Each entry with the expressions that the filters keep. One left with none is left out. */
function resultsOf(entries, query) {
  const results = entries.map(entry => ({
    entry,
    kept: entry.expressions.filter(one => isKept(one, query)),
  }));
  const byDate =
    sign =>
    ({ entry: one }, { entry: other }) =>
      one.day && other.day ? sign * (one.day.start - other.day.start) : !one.day - !other.day;
  const orders = new Map([
    ["oldest", byDate(1)],
    ["newest", byDate(-1)],
    ["most", (one, other) => other.kept.length - one.kept.length],
  ]);
  return results
    .filter(({ kept }) => kept.length || !filtersExpressions(query))
    .sort(orders.get(query.order) ?? (() => 0));
}
