// A try at a puzzle, for the trainer's screen and for other pages.

import { button, enable, h, refill } from "../dom.js";
import { pause } from "../sitting.js";
import { capital } from "../words.js";

/** @import { Board } from "../board/element.js" */
/** @import { ExerciseEvent, ExerciseView } from "../protocol.js" */

/** The time between two moves that the engine gives at once, in ms. */
const BEAT = 500;

/** @param {ExerciseView} view */
export const isOver = ({ progress }) => progress === "Solved" || progress === "Failed";

export class Exercise {
  /** What the author and the engine say. */
  words = h("div", { className: "words", ariaLive: "polite" });
  hint;
  retry;
  reveal;
  #board;
  #queue = Promise.resolve();
  /** Counts the fresh starts, each of which ends the moves that are still being shown. */
  #starts = 0;
  #hasPicture = false;

  /** @param {Board} board @param {(command: unknown) => unknown} obey */
  constructor(board, obey) {
    this.#board = board;
    this.hint = button("Hint", () => obey("hint"), { icon: "hint", key: "h" });
    this.retry = button("Again", () => obey("retry"), { icon: "undo", key: "r" });
    this.reveal = button("Solution", () => obey("reveal"), { icon: "eye" });
  }

  /**
   * Shows the moves one by one, and then how the try stands.
   * @param {ExerciseView} view @param {ExerciseEvent[]} events @param {string | null} doing
   */
  show(view, events, doing) {
    if (events.some(({ posed, rewound }) => posed || rewound)) [this.#starts, this.#queue] = [this.#starts + 1, Promise.resolve()];
    const [start, moves] = [this.#starts, events.flatMap(({ moved }) => moved ?? [])];
    const play = async () => {
      for (const { board, gesture, narration } of moves.slice(0, -1)) {
        if (start !== this.#starts) return;
        this.#board.annotate([]);
        this.#board.show(board, [gesture]);
        this.#board.say(narration);
        await pause(BEAT);
      }
      if (start === this.#starts) this.#settle(view, moves.at(-1), doing);
    };
    return (this.#queue = this.#queue.then(play));
  }

  /** @param {ExerciseView} view @param {ExerciseEvent["moved"]} last @param {string | null} doing */
  #settle(view, last, doing) {
    const { introduction, comments, hints, verdict, progress } = view;
    const canAct = progress === "Going" && !doing;
    this.#board.mode = canAct ? "move" : "view";
    // A move that is being judged stays where it was put.
    if (doing !== "judging" || !this.#hasPicture) this.#board.show(view.board, last ? [last.gesture] : []);
    this.#hasPicture = true;
    if (last) this.#board.say(last.narration);
    this.#board.annotate(hints.slice(-1).map(({ step, places }) => ({ kind: step === "move" ? "hint" : "area", places })));
    enable(this.hint, canAct);
    refill(this.words, [introduction, comments, hints, verdict], () => [
      verdict && h("p", `verdict ${progress === "Solved" ? "good" : "bad"}`, verdict),
      introduction && !verdict && h("p", {}, introduction),
      ...comments.map((comment) => h("p", "comment", comment)),
      ...hints.map(({ words }) => h("p", "hint", words)),
    ]);
  }
}

/** @param {ExerciseView} view @param {boolean} hasSides What the learner is to do, and as which side. */
export function task({ goal, learner }, hasSides) {
  const aim = goal || "find the best move";
  return capital(!hasSides || aim.toLowerCase().includes(learner.toLowerCase()) ? aim : `${learner} to play. ${capital(aim)}`);
}
