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

/**
 * A section for each collection. Puzzles in none are grouped by their level.
 * @param {App} app
 * @param {Game} game
 * @param {Entry[]} entries
 * @param {{card: (entry: Entry, picture: HTMLElement) => HTMLElement, beside: (entries: Entry[]) => Child | Child[]}} look
 */
export function gallery(app, game, entries, { card, beside }) {
  /** @type {Map<string, Entry[]>} */
  const groups = new Map();
  for (const entry of entries) {
    const name = entry.collection || `Level ${entry.level}`;
    if (!groups.get(name)?.push(entry)) groups.set(name, [entry]);
  }
  if (!entries.length) return [h("p", "muted", `There are no puzzles of ${game.title} yet.`)];

  return [...groups].map(([name, members]) => {
    const list = h("ul", "gallery");
    const more = button("Show more", () => show(MORE_SHOWN), { kind: "more" });
    /** @param {number} count */
    async function show(count) {
      const next = members.slice(list.children.length).slice(0, count);
      const places = next.map(() => h("span", "thumbnail"));
      list.append(...next.map((entry, index) => h("li", {}, card(entry, places[index]))));
      more.hidden = list.children.length === members.length;
      /** @type {(Picture | null)[]} */
      const pictures = await app.link.ask({ thumbnails: { game: game.name, ids: next.map(({ id }) => id) } });
      pictures.forEach((picture, index) => places[index].replaceWith(thumbnail(picture)));
    }
    show(FIRST_SHOWN);
    return h("section", { ariaLabel: name }, h("header", "row", h("h2", {}, name), beside(members)), list, more);
  });
}
