// What a board is given to draw, and how that becomes elements.

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Rect
 * @typedef {{place: string, rect: Rect, pile: string | null, holds: string | null}} Region
 * @typedef {{move: string, places: string[], is_quick: boolean, ghost: string | null}} Choice
 *
 * @typedef {object} Picture What `parlour_web::picture` makes of a `Board`.
 * @property {string | null} svg
 * @property {"lines" | "squares" | "table"} surface
 * @property {number} width
 * @property {number} height
 * @property {Region[]} regions A later one lies on top of an earlier.
 * @property {Choice[]} moves
 * @property {Record<string, string>} ghosts The SVG of each piece that a move can place.
 * @property {string[]} buttons
 * @property {string[]} notes
 *
 * @typedef {{Moved?: {from: string, to: string}, Placed?: {place: string}, Removed?: {place: string}}} Change
 * @typedef {{places: string[], changes: Change[]}} Gesture
 * @typedef {[number, number]} Point
 */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} text An SVG document that the engine drew. */
export function parseSvg(text) {
  const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  return /** @type {SVGSVGElement} */ (/** @type {Element} */ (document.importNode(root, true)));
}

/** @param {Rect} rect @returns {Point} */
export function centre({ x, y, width, height }) {
  return [x + width / 2, y + height / 2];
}

/** A picture as elements, with a layer under its pieces and one over them. */
export class Drawing {
  under = shape("g", { class: "layer" });
  over = shape("g", { class: "layer" });
  /** @type {Map<string, SVGGElement>} */
  pieces = new Map();

  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
    this.isTable = picture.surface === "table";
    this.regions = new Map(picture.regions.map((region) => [region.place, region]));
    this.svg = picture.svg ? parseSvg(picture.svg) : shape("svg");
    for (const piece of this.svg.querySelectorAll("g")) {
      const place = piece.dataset.place;
      if (!place || !piece.matches(".piece, .card")) continue;
      piece.dataset.holds = this.regions.get(place)?.holds ?? "";
      this.pieces.set(place, piece);
    }
    this.svg.querySelector(".board")?.after(this.under);
    this.svg.append(this.over);
  }

  /** @param {Point} point */
  regionAt([x, y]) {
    return this.picture.regions.findLast(
      ({ rect }) => x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height,
    );
  }

  /**
   * The piece at a place, or the card with those that lie on it.
   * @param {string} place
   */
  carried(place) {
    const piece = this.pieces.get(place);
    if (!piece || !this.isTable) return piece ? [piece] : [];
    const pile = [...(piece.parentElement?.querySelectorAll("g") ?? [])];
    return pile.slice(pile.indexOf(piece)).filter((card) => card.matches(".card"));
  }

  /**
   * Draws a piece over all others, since SVG knows no other order.
   * @param {SVGGElement} piece
   */
  raise(piece) {
    this.svg.append(piece.closest(".pile") ?? piece);
  }

  /**
   * The way from one place to another. A pile is reached at its top card.
   * @param {string} from
   * @param {string} to
   * @returns {Point}
   */
  step(from, to) {
    const [start, end] = [this.corner(from), this.corner(to)];
    return [end[0] - start[0], end[1] - start[1]];
  }

  /** @param {string} place @returns {Point} */
  corner(place) {
    const region = this.picture.regions.findLast(({ pile }) => pile === place) ?? this.regions.get(place);
    return region ? [region.rect.x, region.rect.y] : [0, 0];
  }
}
