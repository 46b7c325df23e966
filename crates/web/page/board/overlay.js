// What the board draws besides the position: destinations, ghosts, hints and candidates.

import { centre, parseSvg, shape } from "./picture.js";

/** @import { Drawing, Rect } from "./picture.js" */
/**
 * @typedef {object} Annotation
 * @property {"area" | "dead" | "hint" | "best" | "candidate" | "badge"} kind
 * @property {string[]} places
 * @property {string} [label]
 * @property {string} [tone] Colours a badge: `right`, `inaccuracy`, `mistake` or `blunder`.
 */

/**
 * @param {Drawing} drawing
 * @param {string} place
 * @param {string} kind
 */
export function outline(drawing, place, kind) {
  const rect = drawing.regions.get(place)?.rect;
  const rx = { lines: kind === "area" ? 0 : 22, squares: 0, table: 5 }[drawing.picture.surface];
  return rect ? [shape("rect", { ...rect, rx, class: kind, "data-at": place })] : [];
}

/** @param {Drawing} drawing @param {string} place @returns {SVGElement[]} */
export function destination(drawing, place) {
  const region = drawing.regions.get(place);
  if (!region || drawing.isTable) return outline(drawing, place, "destination ring");
  const [cx, cy] = centre(region.rect);
  const [r, kind] = region.holds ? [19.5, "ring"] : [6.5, "dot"];
  return [shape("circle", { cx, cy, r, class: `destination ${kind}`, "data-at": place })];
}

/**
 * A piece that is not there yet.
 * @param {Rect} rect
 * @param {string} svg
 * @param {string} holds
 * @param {string} kind
 */
export function ghost({ x, y }, svg, holds, kind) {
  const piece = parseSvg(svg).querySelector("g") ?? shape("g");
  piece.dataset.holds = holds;
  return shape("g", { class: `ghost ${kind}`, transform: `translate(${x} ${y})` }, piece);
}

/** @param {Drawing} drawing @param {Annotation} annotation @returns {SVGElement[]} */
export function annotation(drawing, { kind, places, label, tone }) {
  const rects = places.flatMap((place) => drawing.regions.get(place)?.rect ?? []);
  const last = rects.at(-1);
  if (!last || kind === "dead" || kind === "area") return [];
  const [cx, cy] = centre(last);
  /** @param {number} x @param {number} y @param {number} r */
  const disc = (x, y, r) => [
    shape("circle", { cx: x, cy: y, r }),
    shape("text", { x, y, "font-size": r * ((label?.length ?? 0) > 1 ? 0.95 : 1.3) }, label ?? ""),
  ];
  const parts = [];
  if (kind === "badge") parts.push(...disc(last.x + last.width - 6, last.y + 6, 9.5));
  else if (rects.length > 1) parts.push(...arrow(rects), ...(label ? disc(cx, cy, 10) : []));
  else parts.push(...disc(cx, cy, 19));
  return [shape("g", { class: `${kind} ${tone ?? ""}`, "data-at": places.join(" ") }, ...parts)];
}

/** @param {Rect[]} rects */
function arrow(rects) {
  const points = rects.map(centre);
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const angle = Math.atan2(y - fromY, x - fromX);
  const neck = [x - 19 * Math.cos(angle), y - 19 * Math.sin(angle)];
  const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`;
  return [
    shape("polyline", { points: [...points.slice(0, -1), neck].join(" ") }),
    shape("path", { d: "M-5 0L-20 -10V10Z", transform }),
  ];
}

/** The paints that the stylesheet gives to stones and wood. */
export function paints() {
  /** @param {string} id @param {string} light @param {string} dark */
  const sheen = (id, light, dark) =>
    shape(
      "radialGradient",
      { id, cx: 0.36, cy: 0.3, r: 0.75 },
      shape("stop", { offset: 0, "stop-color": light }),
      shape("stop", { offset: 1, "stop-color": dark }),
    );
  const sheens = [
    sheen("black", "#5d5f63", "#0c0c0d"),
    sheen("white", "#ffffff", "#d6d4cd"),
    sheen("red", "#e05a4a", "#96201a"),
    sheen("blue", "#b5d6fa", "#5b93d6"),
  ];
  return shape("svg", { class: "paints", "aria-hidden": "true" }, ...sheens);
}
