// <parlour-puzzle game="go" number="3">, or <parlour-puzzle src="problem.sgf">: one puzzle in any page.

import { Board } from "./board/element.js";
import { fill, h } from "./dom.js";
import { workerLink } from "./link/worker.js";
import { Exercise, task } from "./parts/exercise.js";
import { Sitting } from "./sitting.js";
import { reason } from "./words.js";

/** @import { GestureEvent } from "./board/element.js" */
/** @import { Hello, Report, SolveEvent, SolveView } from "./protocol.js" */

const styles = new CSSStyleSheet();
styles.replaceSync(await (await fetch(new URL("styles/embed.css", import.meta.url))).text());

/** One engine serves all the puzzles of a page. */
const link = workerLink();
const hello = link.ask("hello");

class Puzzle extends HTMLElement {
  #fault = h("p", { className: "bad", role: "alert" });

  connectedCallback() {
    if (this.shadowRoot) return;
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.append(this.#fault);
    this.#pose(root).catch((error) => fill(this.#fault, reason(error)));
  }

  /** @returns {Promise<{id: string}>} */
  async #open() {
    const [source, index] = [this.getAttribute("src"), Number(this.getAttribute("number") ?? 1) - 1];
    if (!Number.isInteger(index) || index < 0) throw new Error("a puzzle's number is a whole number, from 1");
    if (source === null) return link.ask({ open: { bundled: { game: this.getAttribute("game") ?? "", index } } });
    const response = await fetch(source);
    if (!response.ok) throw new Error(`${source} could not be fetched (${response.status})`);
    return link.ask({ open: { "puzzle-file": { name: new URL(response.url).pathname, index } } }, [await response.blob()]);
  }

  /** @param {ShadowRoot} root */
  async #pose(root) {
    /** @type {Report<SolveView, SolveEvent>} */
    const report = await link.ask({ look: (await this.#open()).id });
    /** @type {Hello} */
    const { games } = await hello;
    const hasSides = games.some(({ name, sides }) => name === report.view.game && sides.length > 1);
    const [board, goal] = [new Board(), h("p", "goal")];
    const sitting = new Sitting(link, report, {
      draw: ({ exercise: view, doing }, events) => {
        if (!view) return;
        fill(goal, task(view, hasSides));
        exercise.show(view, events.flatMap((event) => event.exercise ?? []), doing);
      },
      complain: (error) => fill(this.#fault, reason(error)),
    });
    /** @param {unknown} command */
    const obey = (command) => {
      fill(this.#fault);
      return sitting.obey({ exercise: command });
    };
    const exercise = new Exercise(board, obey);
    board.addEventListener("gesture", (event) => obey({ touch: /** @type {GestureEvent} */ (event).detail.places }));
    const buttons = [exercise.hint, exercise.retry, exercise.reveal];
    // The page around it owns the keyboard.
    for (const button of buttons) Object.assign(button, { ariaKeyShortcuts: null, title: "" });
    root.prepend(goal, board, h("div", "tools", buttons), exercise.words);
  }
}

customElements.define("parlour-puzzle", Puzzle);
