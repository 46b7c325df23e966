// The right and wrong lines of a puzzle that is being written.

import { button, h, refill } from "../dom.js";

/** @import { EditorView } from "../protocol.js" */

/**
 * @param {HTMLElement} list
 * @param {EditorView["lines"]} lines
 * @param {(commandFor: (view: EditorView) => unknown) => unknown} decide
 * @returns {[HTMLTextAreaElement, string][]} Each line's field, with the comment that it is to hold.
 */
export function drawLines(list, lines, decide) {
  /** @param {EditorView["lines"][number]} line @param {number} index */
  function row({ moves, right, comment: words }, index) {
    const name = `line ${index + 1}`;
    /** @param {EditorView["lines"][number] | undefined} line */
    const isThis = (line) => line?.moves.join("\n") === moves.join("\n");
    /** @param {(at: number, isRight: boolean) => unknown} commandFor The line may have moved up since it was drawn. */
    const change = (commandFor) =>
      decide((view) => {
        const at = isThis(view.lines[index]) ? index : view.lines.findIndex(isThis);
        if (at < 0) throw new Error("that line has been removed");
        return commandFor(at, view.lines[at].right);
      });
    const flip = button(right ? "Right" : "Wrong", () => change((at, isRight) => ({ "mark-line": [at, !isRight, null] })), {
      icon: right ? "tick" : "cross",
      kind: `small ${right ? "good" : "bad"}`,
    });
    flip.title = `Mark ${name} ${right ? "wrong" : "right"}`;
    const steps = moves.map((move, ply) => button(move, () => change((at) => ({ "open-line": [at, ply + 1] })), { kind: "step" }));
    const drop = button(`Remove ${name}`, () => change((at) => ({ "drop-line": at })), { icon: "bin", kind: "icon-only quiet small" });
    const comment = h("textarea", { ariaLabel: `Comment on ${name}`, rows: 1, value: words, placeholder: "What the learner is told at its end" });
    comment.oninput = () => change((at, isRight) => ({ "mark-line": [at, isRight, comment.value] }));
    return h("li", {}, h("div", "row", flip, h("span", "steps", steps), drop), comment);
  }
  refill(list, lines.map(({ moves, right }) => [moves, right]), () => lines.map(row));
  return [...list.querySelectorAll("textarea")].map((input, index) => [input, lines[index].comment]);
}
