// The keyboard's way from place to place.

import { centre } from "./picture.js";

/** @import { Picture, Point, Region } from "./picture.js" */

/** @type {Record<string, Point | undefined>} */
export const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Picture} picture The places to stop at. A pile that shows a card is reached by that card. */
function stops({ regions }) {
  return regions.filter(({ place }) => !regions.some(({ pile }) => pile === place));
}

/** @param {Picture} picture @param {(at: Point) => number} cost */
function cheapest(picture, cost) {
  const costs = stops(picture).map((region) => ({ region, cost: cost(centre(region.rect)) }));
  return costs.filter((it) => it.cost < Infinity).sort((a, b) => a.cost - b.cost)[0]?.region;
}

/** @param {Picture} picture @param {Point} point @returns {Region | undefined} */
export function nearest(picture, point) {
  return cheapest(picture, ([x, y]) => Math.hypot(x - point[0], y - point[1]));
}

/**
 * The nearest place in a direction, with straying aside counted against it.
 * @param {Picture} picture @param {Region} from @param {Point} direction
 * @returns {Region}
 */
export function neighbour(picture, from, [across, down]) {
  const [startX, startY] = centre(from.rect);
  const next = cheapest(picture, ([x, y]) => {
    const along = (x - startX) * across + (y - startY) * down;
    const aside = Math.abs((x - startX) * down + (y - startY) * across);
    return along < 1 ? Infinity : along + aside * (across ? 1.2 : 0.9);
  });
  return next ?? from;
}

/** @param {Region} region */
export function spoken({ place, pile, holds }) {
  return pile ? `${holds}, on ${pile}` : `${place}, ${holds ?? "empty"}`;
}
