// Building elements, and moving among them. Strings become text nodes: no script here parses markup.

const byId = id => document.getElementById(id);
const numeral = count => count.toLocaleString("en");
const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;

/** An element from "tag.class.class", its properties and its children. Absent children are skipped. */
function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes);
  made.append(...children.filter(Boolean));
  return made;
}

/** Sets styles through the object model, as the page's policy forbids style attributes. */
function styled(target, styles) {
  Object.assign(target.style, styles);
  return target;
}

/** Appends `batch` items to a list, and after them a button for as many more. */
function appendInBatches(list, items, batch, draw, from = 0) {
  const drawn = items.slice(from, from + batch).map(draw);
  list.append(...drawn);
  const left = items.length - from - batch;
  if (left > 0) {
    const onclick = () => {
      more.remove();
      appendInBatches(list, items, batch, draw, from + batch)[0]
        .querySelector("a, button")
        .focus();
    };
    const more = element("li.more", {}, element("button", { onclick }, `Show more (${numeral(left)} left)`));
    list.append(more);
  }
  return drawn;
}

/** Makes the items that match `selector` one stop of the Tab key, with arrows, Home and End inside it. */
function moveByArrows(container, selector) {
  container.addEventListener("focusin", ({ target }) => {
    if (!target.matches(selector)) return;
    for (const stop of container.querySelectorAll(`${selector}[tabindex="0"]`)) stop.tabIndex = -1;
    target.tabIndex = 0;
  });
  container.addEventListener("keydown", event => {
    const items = [...container.querySelectorAll(selector)];
    const at = items.indexOf(event.target);
    const moves = {
      ArrowLeft: at - 1,
      ArrowUp: at - 1,
      ArrowRight: at + 1,
      ArrowDown: at + 1,
      Home: 0,
      End: items.length - 1,
    };
    if (at < 0 || !(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    items[moves[event.key]]?.focus();
  });
}
