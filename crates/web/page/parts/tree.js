// A game's moves, with each variation set in after the move that it replaces.

import { h, refill, scrollTo } from "../dom.js";

/** @import { ReviewView, TreeNode } from "../protocol.js" */

export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {HTMLElement} element @param {ReviewView} view @param {(node: number) => unknown} goTo */
export function drawTree(element, { nodes, judged, node: here }, goTo) {
  const marked = judged?.filter(({ mark }) => mark) ?? [];
  refill(element, [nodes, marked], () => {
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const marks = new Map(marked.map(({ node, mark }) => [node, mark]));

    /** @param {TreeNode} node */
    function entry({ id, number, label, has_comment }) {
      const mark = marks.get(id);
      const words = mark ? label.replace(/[?!]+$/, "") + SIGNS[mark] : label;
      const className = `${mark ?? ""} ${has_comment ? "commented" : ""}`;
      // The arrow keys walk the tree, so Tab need not stop at each move.
      const move = h("button", { className, tabIndex: -1, onclick: () => goTo(id) }, h("small", {}, number), words);
      move.dataset.node = String(id);
      return move;
    }

    /** @param {TreeNode} first @returns {HTMLElement[]} */
    function line(first) {
      const parts = /** @type {HTMLElement[]} */ ([entry(first)]);
      for (let node = first; node.children.length; ) {
        const [main, ...others] = node.children.flatMap((id) => byId.get(id) ?? []);
        parts.push(entry(main), ...others.map((other) => h("div", "variation", line(other))));
        node = main;
      }
      return parts;
    }
    return line(nodes[0]);
  });
  element.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = element.querySelector(`[data-node="${here}"]`);
  current?.setAttribute("aria-current", "step");
  scrollTo(element, current);
}
