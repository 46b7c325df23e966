// What every screen is given.

/** @import { Link } from "./link/link.js" */
/** @import { Game, Hello } from "./protocol.js" */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {HTMLElement} element
 * @property {{refresh(): unknown, close(): void}} [sitting]
 */

/** @param {string} section @param {Record<string, string | null | undefined>} query */
export function address(section, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : []));
  return `#/${section}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

export class App {
  /** @param {Link} link @param {Hello} hello */
  constructor(link, hello) {
    this.link = link;
    this.hello = hello;
  }

  /** @param {string | null} name @returns {Game} The game of this name, or else the last one used. */
  game(name) {
    const wanted = name ?? localStorage.getItem("parlour-game");
    const game = this.hello.games.find((game) => game.name === wanted) ?? this.hello.games[0];
    localStorage.setItem("parlour-game", game.name);
    return game;
  }

  /** Opens a new sitting, and goes to it. @param {unknown} opening @param {Blob[]} [files] */
  async open(opening, files) {
    /** @type {{id: string}} */
    const { id } = await this.link.ask({ open: opening }, files);
    location.hash = address("at", { id });
  }

  /** Draws the screen again, from what the desk now holds. */
  reload() {
    window.dispatchEvent(new HashChangeEvent("hashchange"));
  }
}
