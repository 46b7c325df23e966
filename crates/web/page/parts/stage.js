// The layout of every screen with a board: what stands, the board, and a panel beside or below it.

import { Board } from "../board/element.js";
import { button, enable, fill, h, refill } from "../dom.js";
import { capital } from "../words.js";
import { dialog, dismiss } from "./notices.js";

/** @import { GestureEvent } from "../board/element.js" */
/** @import { Picture } from "../board/picture.js" */
/** @import { Child } from "../dom.js" */
/** @import { Game } from "../protocol.js" */

export class Stage {
  board = new Board();
  /** The buttons of the moves that have no place on the board, such as passing. */
  buttons = h("span", "contents");
  panel = h("div", "panel");
  element;
  #title = h("h1");
  #headline = h("p", "headline");
  #notes = h("p", "notes");
  #busy = h("p", "busy");
  #stop;
  #move;
  /** @type {string[]} They stay in view, disabled, while the other side thinks. */
  #buttonNames = [];

  /**
   * @param {string} kind
   * @param {{move: (places: string[]) => unknown, stop: () => unknown}} actions
   */
  constructor(kind, { move, stop }) {
    this.#move = move;
    this.#stop = button("Stop", stop, { kind: "small", key: "s" });
    this.board.toggleAttribute("bare");
    this.board.addEventListener("gesture", (event) => {
      dismiss();
      move(/** @type {GestureEvent} */ (event).detail.places);
    });
    const status = h("div", "status", h("div", "heading", this.#title, this.#busy), this.#headline, this.#notes);
    this.element = h("div", `stage ${kind}`, status, h("div", "table", this.board), this.panel);
  }

  /** @param {{title: string, headline: Child | Child[], picture: Picture, doing: string | null}} state */
  describe({ title, headline, picture, doing }) {
    fill(this.#title, title);
    fill(this.#headline, headline);
    fill(this.#notes, picture.svg && picture.notes.join("\n"));
    refill(this.#busy, doing, () => doing && [h("span", "spinner"), `${capital(doing)}…`, this.#stop]);
    if (picture.svg && picture.buttons.length) this.#buttonNames = picture.buttons;
    refill(this.buttons, this.#buttonNames, () => this.#buttonNames.map((name) => button(capital(name), () => this.#move([name]))));
    for (const element of this.buttons.querySelectorAll("button")) enable(element, picture.buttons.length);
  }
}

/** @param {string} side A dot in a side's colour, if its name is one. */
export function sideDot(side) {
  const dot = h("span", "side");
  dot.dataset.side = side.toLowerCase();
  return dot;
}

/**
 * Rules are written for a terminal, where indented lines make a list of terms or a figure.
 * @param {string} text @returns {HTMLElement[]}
 */
function paragraph(text) {
  const [lead, ...rows] = `\n${text.trimEnd()}`.replace(/\n {4,}/g, " ").split("\n  ");
  const terms = rows.map((row) => row.split(/ {2,}/));
  if (!/^ /m.test(text)) return [h("p", {}, text)];
  if (!terms.length || terms.some((it) => it.length !== 2)) return [h("pre", {}, text)];
  return [h("p", {}, lead), h("dl", {}, terms.flatMap(([term, words]) => [h("dt", {}, term), h("dd", {}, words)]))];
}

/** @param {Game} game */
export function rulesButton(game) {
  return button("Rules", () => dialog(`The rules of ${game.title}`, game.rules.split("\n\n").flatMap(paragraph)), { icon: "book", kind: "quiet" });
}
