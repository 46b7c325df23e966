// Small charts: the chances through a game, and a learner's rating.

import { shape } from "../board/picture.js";

/** @import { ReviewView } from "../protocol.js" */

const [WIDTH, HEIGHT, INSET] = [340, 84, 6];
/** Each grade has a size as well as a colour. */
const RADIUS = { inaccuracy: 2.5, mistake: 3.5, blunder: 4.5 };

/** @param {string} label @param {[number, number][]} points @param {SVGElement[]} others */
function chart(label, points, ...others) {
  const base = points.length ? ` ${points[points.length - 1][0]},${HEIGHT} ${points[0][0]},${HEIGHT}` : "";
  const frame = { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  return shape("svg", frame, shape("polygon", { points: points.join(" ") + base }), shape("polyline", { points: points.join(" ") }), ...others);
}

/** @param {number} across @param {number} up Both from 0 to 1. @returns {[number, number]} */
const point = (across, up) => [INSET + across * (WIDTH - 2 * INSET), HEIGHT - INSET - up * (HEIGHT - 2 * INSET)];

/** @param {ReviewView} view @param {string} label @param {(node: number) => unknown} goTo */
export function chanceGraph({ chances, judged, node }, label, goTo) {
  const last = Math.max(1, chances.at(-1)?.[0] ?? 1);
  const points = new Map(chances.map(([ply, chance]) => [ply, point(ply / last, chance)]));
  const parts = (judged ?? []).flatMap((move) => {
    const [cx, cy] = points.get(move.ply) ?? [0, 0];
    const width = (WIDTH - 2 * INSET) / last;
    const column = shape("rect", { x: cx - width / 2, width, height: HEIGHT });
    column.onclick = () => goTo(move.node);
    return [
      ...(move.node === node ? [shape("path", { class: "here", d: `M${cx} 0V${HEIGHT}` })] : []),
      ...(move.mark ? [shape("circle", { cx, cy, r: RADIUS[move.mark], class: move.mark })] : []),
      column,
    ];
  });
  return chart(label, [...points.values()], shape("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }), ...parts);
}

/** @param {number[]} ratings Two or more. */
export function ratingGraph(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const points = ratings.map((rating, index) => point(index / (ratings.length - 1), (rating - low) / (high - low || 1)));
  return chart(`The rating has been between ${low} and ${high}`, points);
}
