// What a touch of the editor's board does: put a piece, erase, draw a mark or play a move.

import { parseSvg } from "../board/picture.js";
import { h, icon } from "../dom.js";
import { capital } from "../words.js";

/** @import { EditorView } from "../protocol.js" */
/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {Node | string} face
 * @property {{svg: string, holds: string}} [stamp]
 * @property {(place: string, view: EditorView) => unknown} [command] With none, it plays moves.
 */

const SYMBOLS = { Triangle: "△", Square: "□", Circle: "○", Cross: "✕" };
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** @param {EditorView} view @returns {Tool[]} */
export function pieceTools({ palette }) {
  /** @param {EditorView["palette"][number]} swatch @returns {Tool} */
  const put = ({ piece, holds, svg }) => ({
    name: capital(holds ?? piece),
    face: svg ? parseSvg(svg) : piece,
    stamp: svg && holds ? { svg, holds } : undefined,
    command(place, { board }) {
      const isThere = holds && board.regions.some((it) => it.place === place && it.holds === holds);
      return isThere ? { remove: [place] } : { place: [piece, [place]] };
    },
  });
  /** @type {Tool} */
  const erase = { name: "Erase", face: icon("bin"), command: (place) => ({ remove: [place] }) };
  return palette.length ? [...palette.map(put), erase] : [];
}

/** @returns {Tool[]} A second touch takes a mark off again. */
export function markTools() {
  /** @param {string} name @param {string} face @param {(view: EditorView) => unknown} symbol @returns {Tool} */
  const mark = (name, face, symbol) => ({
    name,
    face,
    command: (place, view) => ({ draw: [place, view.marks.some((it) => it.place === place) ? null : symbol(view)] }),
  });
  /** @param {EditorView} view */
  const letter = ({ marks }) => ({ Label: LETTERS.find((it) => !marks.some(({ symbol }) => typeof symbol === "object" && symbol.Label === it)) ?? "?" });
  return [...Object.entries(SYMBOLS).map(([name, face]) => mark(name, face, () => name)), mark("Letter", "A", letter)];
}

export class Palette {
  element;
  tool;

  /** @param {Tool[]} tools @param {() => void} onChange */
  constructor(tools, onChange) {
    this.tool = tools[0];
    const buttons = tools.map((tool) => {
      const onclick = () => {
        this.tool = tool;
        buttons.forEach((button, index) => (button.ariaPressed = String(tools[index] === tool)));
        onChange();
      };
      return h("button", { ariaLabel: tool.name, title: tool.name, ariaPressed: String(tool === this.tool), onclick }, tool.face);
    });
    this.element = h("div", { className: "palette", role: "group", ariaLabel: "Tools" }, buttons);
  }
}
