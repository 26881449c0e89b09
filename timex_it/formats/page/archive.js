// The documents, from the JSON Lines records that the page holds. "Entry" is used as `document` is taken.

const KINDS = ["absolute", "relative", "underspecified", "duration", "set", "age"];
const CERTAINTIES = ["sure", "likely", "guess"];

/** The entries by their keys, which links use: the id, with a number after it if it is taken. */
function readArchive() {
  const archive = new Map();
  const uses = new Map();
  for (const script of document.querySelectorAll('script[type="application/json"]')) {
    const record = JSON.parse(script.textContent);
    const name = (record.id || `document-${archive.size + 1}`).replace(/\p{Surrogate}/gu, "\ufffd");
    let key;
    do {
      uses.set(name, (uses.get(name) ?? 0) + 1);
      key = uses.get(name) === 1 ? name : `${name}~${uses.get(name)}`;
    } while (archive.has(key));
    archive.set(key, entryOf(record, key));
  }
  return archive;
}

function entryOf({ id, date, title, url, text, timexes, ranges }, key) {
  const offset = utf16Offsets(text);
  const expressions = timexes.map(({ start, end, text: words, interval, ...attributes }) => {
    const { kind, certainty, val, value = val } = attributes;
    const span = kind === "age" ? null : spanOf(interval, value);
    return {
      from: offset(start),
      to: offset(end),
      words,
      attributes,
      kind,
      certainty,
      value,
      span,
      ranges: [],
    };
  });
  for (const { first, last, interval } of ranges) {
    const ends = [expressions[first], expressions[last]];
    if (!interval || ends.some(end => end.kind === "age")) continue;
    const range = { ends, span: spanOf(interval) };
    for (const end of ends) end.ranges.push(range);
  }
  const day = date ? parsePeriod(date.slice(0, 10)) : null;
  return {
    key,
    id,
    title: title?.trim() || id || "Untitled",
    url,
    day,
    clock: date?.slice(11, 16),
    text,
    expressions,
  };
}

function spanOf(interval, value) {
  if (interval) return { start: asWritten(interval.start), end: asWritten(interval.end) };
  // Python's dates start at the year 1, so the records have no interval before it.
  return value?.startsWith("BC") ? parsePeriod(value.split("T")[0]) : null;
}

/** Records count code points, and JavaScript counts an emoji as two. */
function utf16Offsets(text) {
  if (!/[\ud800-\udbff]/.test(text)) return offset => offset;
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return offset => offsets[offset] ?? text.length;
}
