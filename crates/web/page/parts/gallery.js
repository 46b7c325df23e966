// Games and puzzles to choose from, as small pictures.

import { address } from "../app.js";
import { Board } from "../board/element.js";
import { button, h } from "../dom.js";

/** @import { App } from "../app.js" */
/** @import { Picture } from "../board/picture.js" */
/** @import { Child } from "../dom.js" */
/** @import { Entry, Game } from "../protocol.js" */

const FIRST_SHOWN = 12;
const MORE_SHOWN = 60;
/** A larger collection is shown level by level. */
const LARGEST_SECTION = 100;

/** @param {Picture | null} picture */
export function thumbnail(picture) {
  const board = Object.assign(new Board(), { mode: "view", inert: true });
  board.toggleAttribute("bare");
  if (picture) board.show(picture);
  return h("span", "thumbnail", board);
}

/** @param {App} app @param {string} section @param {Game} chosen */
export function gameTabs(app, section, chosen) {
  /** @param {Game} game */
  const tab = ({ name, title }) =>
    h("a", { id: `game-${name}`, href: address(section, { game: name }), ariaCurrent: String(name === chosen.name) }, title);
  return h("nav", { className: "tabs", ariaLabel: "Games" }, app.hello.games.map(tab));
}

/** @typedef {{name: string, selection: {collection?: string, level?: number}, members: Entry[]}} Section */

/** @param {Entry[]} entries @returns {Section[]} One for each collection. Puzzles in none are grouped by their level. */
function sections(entries) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const { collection } of entries) sizes.set(collection, (sizes.get(collection) ?? 0) + 1);
  /** @type {Map<string, Section>} */
  const found = new Map();
  for (const entry of entries) {
    const collection = entry.collection || undefined;
    const level = collection && (sizes.get(collection) ?? 0) <= LARGEST_SECTION ? undefined : entry.level;
    const name = collection ? [collection, level && `level ${level}`].filter(Boolean).join(", ") : `Level ${level}`;
    const key = JSON.stringify([collection, level]);
    if (!found.get(key)?.members.push(entry)) found.set(key, { name, selection: { collection, level }, members: [entry] });
  }
  const collections = [...sizes.keys()];
  const rank = (/** @type {Section} */ { members }) => collections.indexOf(members[0].collection);
  return [...found.values()].sort((a, b) => rank(a) - rank(b) || a.members[0].level - b.members[0].level);
}

/** @param {Element} element @returns {Promise<void>} When it is in view, or nearly. */
function approach(element) {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (changes) => {
        if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        resolve();
      },
      { rootMargin: "100%" },
    );
    observer.observe(element);
  });
}

/**
 * @param {App} app
 * @param {Game} game
 * @param {Entry[]} entries
 * @param {{card: (entry: Entry, picture: HTMLElement) => HTMLElement, beside: (section: Section) => Child | Child[]}} look
 */
export function gallery(app, game, entries, { card, beside }) {
  if (!entries.length) return [h("p", "muted", `There are no puzzles of ${game.title} yet.`)];

  return sections(entries).map((section) => {
    const { name, members } = section;
    const list = h("ul", "gallery");
    const more = button("Show more", () => show(MORE_SHOWN), { kind: "more" });
    /** @param {number} count */
    async function show(count) {
      const next = members.slice(list.children.length).slice(0, count);
      const places = next.map(() => h("span", "thumbnail"));
      const items = next.map((entry, index) => h("li", {}, card(entry, places[index])));
      list.append(...items);
      if (document.activeElement === more) items[0].querySelector("button")?.focus();
      more.hidden = list.children.length === members.length;
      await approach(list);
      /** @type {(Picture | null)[]} */
      const pictures = await app.link.ask({ thumbnails: { game: game.name, ids: next.map(({ id }) => id) } });
      pictures.forEach((picture, index) => places[index].replaceWith(thumbnail(picture)));
    }
    show(FIRST_SHOWN);
    return h("section", { ariaLabel: name }, h("header", "row", h("h2", {}, name), beside(section)), list, more);
  });
}
