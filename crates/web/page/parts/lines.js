// The right and wrong lines of a puzzle that is being written.

import { button, h, refill } from "../dom.js";

/** @import { EditorView } from "../protocol.js" */

/**
 * @param {HTMLElement} list
 * @param {EditorView["lines"]} lines
 * @param {(command: unknown) => unknown} obey
 * @returns {[HTMLTextAreaElement, string][]} Each line's field, with the comment that it is to hold.
 */
export function drawLines(list, lines, obey) {
  /** @param {EditorView["lines"][number]} line @param {number} index */
  function row({ moves, right }, index) {
    const name = `line ${index + 1}`;
    const flip = button(right ? "Right" : "Wrong", () => obey({ "mark-line": [index, !right, null] }), {
      icon: right ? "tick" : "cross",
      kind: `small ${right ? "good" : "bad"}`,
    });
    flip.title = `Mark ${name} ${right ? "wrong" : "right"}`;
    const steps = moves.map((move, ply) => button(move, () => obey({ "open-line": [index, ply + 1] }), { kind: "step" }));
    const drop = button(`Remove ${name}`, () => obey({ "drop-line": index }), { icon: "bin", kind: "icon-only quiet small" });
    const comment = h("textarea", { ariaLabel: `Comment on ${name}`, rows: 1, placeholder: "What the learner is told at its end" });
    comment.oninput = () => obey({ "mark-line": [index, right, comment.value] });
    return h("li", {}, h("div", "row", flip, h("span", "steps", steps), drop), comment);
  }
  refill(list, lines.map(({ moves, right }) => [moves, right]), () => lines.map(row));
  return [...list.querySelectorAll("textarea")].map((input, index) => [input, lines[index].comment]);
}
