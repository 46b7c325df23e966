// Animating the way from one drawing to the next.

/** @import { Change, Drawing, Gesture, Point } from "./picture.js" */
/** @typedef {(place: string) => number} HeadStart How long ago the piece from a place set out, in ms. */

const SLIDE = 170;
const FADE = 220;
/** The time between the cards of a game that finishes itself. */
const STAGGER = 45;

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Moves a piece through offsets from where it is drawn.
 * @param {SVGGElement} piece
 * @param {Point[]} path
 * @param {KeyframeAnimationOptions} timing
 */
export function slide(piece, path, timing = {}) {
  const frames = path.map(([x, y]) => ({ translate: `${x}px ${y}px` }));
  const duration = prefersStillness.matches ? 0 : SLIDE * (path.length - 1);
  return piece.animate(frames, { duration, easing: "ease-out", fill: "backwards", ...timing });
}

/**
 * @param {Drawing} before
 * @param {Drawing} after
 * @param {Gesture[]} gestures
 * @param {HeadStart} headStart
 */
export function animate(before, after, gestures, headStart) {
  if (prefersStillness.matches || before.isTable !== after.isTable) return;
  if (after.isTable) moveCards(before, after, gestures, headStart);
  else for (const gesture of gestures) movePieces(before, after, gesture, headStart);
}

/** @param {Drawing} before @param {Drawing} after @param {Gesture} gesture @param {HeadStart} headStart */
function movePieces(before, after, { places, changes }, headStart) {
  for (const { Moved, Placed, Removed } of changes) {
    const piece = after.pieces.get(Moved?.to ?? Placed?.place ?? "");
    const taken = Removed && before.pieces.get(Removed.place);
    if (Moved && piece) {
      const isPath = places[0] === Moved.from && places.at(-1) === Moved.to;
      const path = (isPath ? places : [Moved.from, Moved.to]).map((place) => after.step(Moved.to, place));
      after.raise(piece);
      slide(piece, path, { delay: -headStart(Moved.from) });
    } else if (Placed && piece) {
      piece.animate({ scale: [1.25, 1], opacity: [0.6, 1] }, { duration: 120, delay: -headStart(Placed.place) });
    } else if (taken) {
      linger(taken, after).animate({ opacity: [1, 0] }, { duration: FADE, delay: 80, fill: "both" }).onfinish = () =>
        taken.remove();
    }
  }
}

/**
 * A card is known by its name, so it slides from wherever it was, even on an undo.
 * @param {Drawing} before @param {Drawing} after @param {Gesture[]} gestures @param {HeadStart} headStart
 */
function moveCards(before, after, gestures, headStart) {
  const moves = gestures.flatMap(({ changes }, index) =>
    changes.flatMap(({ Moved }) => (Moved ? [{ ...Moved, delay: index * STAGGER }] : [])),
  );
  /** @param {string} place */
  const timing = (place) => ({ delay: (moves.find(({ from }) => from === place)?.delay ?? 0) - headStart(place) });
  /** @param {Point} from @param {Point} to @returns {Point} */
  const offset = (from, to) => [from[0] - to[0], from[1] - to[1]];

  for (const [place, card] of before.pieces) {
    const move = moves.findLast(({ from }) => from === place);
    const isCovered = moves.some(({ to }) => to === before.regions.get(place)?.pile);
    if (after.pieces.has(place) || !(move || isCovered)) continue;
    const way = move ? offset(after.corner(move.to), before.corner(place)) : offset([0, 0], [0, 0]);
    slide(linger(card, after), [[0, 0], way], timing(place)).onfinish = () => card.remove();
  }
  for (const [place, card] of after.pieces) {
    const pile = after.regions.get(place)?.pile;
    const source = before.pieces.has(place) ? place : moves.find(({ to }) => to === pile)?.from;
    const way = source === undefined ? undefined : offset(before.corner(source), after.corner(place));
    if (way?.some(Boolean)) {
      after.raise(card);
      slide(card, [way, [0, 0]], timing(place));
    } else if (!way && gestures.length) {
      card.animate({ scale: ["0 1", "1 1"] }, { duration: FADE });
    }
  }
}

/**
 * Keeps a piece that has gone in view for a moment.
 * @param {SVGGElement} piece
 * @param {Drawing} drawing
 */
function linger(piece, drawing) {
  delete piece.dataset.place;
  drawing.over.before(piece);
  return piece;
}
