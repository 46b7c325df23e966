// Making elements. Text only ever becomes a text node, so users' words stay words.

import { shape } from "./board/picture.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties A string is the class.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  return element;
}

/** @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element anew only if its data have changed, so that focus and scrolling stay.
 * @param {Element} element @param {unknown} data @param {() => Child | Child[]} make
 */
export function refill(element, data, make) {
  const key = JSON.stringify(data) ?? "";
  if (drawnFrom.get(element) !== key) fill(element, make());
  drawnFrom.set(element, key);
}

/** Strokes on a grid of 24. */
const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  flag: "M6 21V4h12l-3 4.5L18 13H6",
  book: "M12 7C10 5 6 5 3 5v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2v13",
  turn: "M8 20V4L4 8m12-4v16l4-4",
  save: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  open: "M12 16V5M7 9l5-5 5 5M5 20h14",
  graph: "M4 4v16h16M8 15l4-6 3 3 5-6",
  plus: "M12 5v14M5 12h14",
  cross: "m6 6 12 12M18 6 6 18",
  tick: "m5 13 5 5 9-11",
  pen: "m4 20 1-5L16 4l4 4L9 19z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  up: "m5 15 7-7 7 7",
  down: "m5 9 7 7 7-7",
  last: "M18 5v14M6 5l7 7-7 7",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m8 0a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  lock: "M6 11h12v9H6zm2 0V8a4 4 0 0 1 8 0v3",
  clock: "M4 12a8 8 0 1 0 16 0 8 8 0 0 0-16 0m8-4v4l3 2",
  play: "M8 5v14l11-7z",
  people: "M8 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0M4 21c1-7 15-7 16 0",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return shape("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, shape("path", { d: ICONS[name] }));
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {{icon?: Icon, kind?: string, key?: string}} look With the kind `icon-only`, the label is only spoken.
 */
export function button(label, act, { icon: name, kind = "", key } = {}) {
  const isBare = kind.includes("icon-only");
  /** @type {HTMLButtonElement} */
  const element = h("button", { type: "button", className: kind, onclick: () => element.ariaDisabled === "true" || act() }, name && icon(name), !isBare && label);
  if (isBare) element.ariaLabel = element.title = label;
  if (key) Object.assign(element, { ariaKeyShortcuts: key, title: `${label} (${key.replace("Arrow", "")})` });
  return element;
}

/** Unlike `disabled`, this leaves a button the focus. @param {HTMLElement} element @param {unknown} isEnabled */
export function enable(element, isEnabled) {
  element.ariaDisabled = isEnabled ? null : "true";
}

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export function field(label, control, help) {
  return h("label", "field", h("span", {}, label), control, help && h("small", {}, help));
}

/** @param {[string, string][]} choices Each value, with its words. @param {string} value */
export function select(choices, value) {
  return h("select", { value }, choices.map(([value, words]) => h("option", { value }, words)));
}

/** @param {() => unknown} submit @param {string} className @param {(Child | Child[])[]} children */
export function form(submit, className, ...children) {
  const element = h("form", className, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** @param {HTMLElement} list @param {Element | null} item Scrolls the list, and never the page. */
export function scrollTo(list, item) {
  if (!item) return;
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 2;
}
