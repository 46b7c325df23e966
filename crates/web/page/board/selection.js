// Following touches along the gestures of the legal moves. It knows no rule.

/** @import { Choice, Picture, Region } from "./picture.js" */
/** @typedef {{places: string[], choice?: Choice}} Finished Places with no choice make no legal move. */

export class Selection {
  /** @type {string[]} The places touched so far. */
  places = [];

  /** @param {Picture} picture */
  constructor(picture) {
    this.moves = picture.moves;
    this.piecesMove = picture.moves.some(({ places }) => places.length > 1);
  }

  /** The places that can come next, once a piece is picked up. */
  destinations() {
    const count = this.places.length;
    return count ? [...new Set(this.#startingWith(this.places).map(({ places }) => places[count]))] : [];
  }

  /** @param {string} place The move that this place makes alone. */
  single(place) {
    return this.moves.find(({ places }) => places.length === 1 && places[0] === place);
  }

  /** @param {string} place The move that a double click here makes. */
  quick(place) {
    return this.moves.find(({ places, is_quick }) => is_quick && places[0] === place);
  }

  /**
   * A card stands for its pile, and landings may be left out if the last one tells the move.
   * @param {Region} region
   * @param {boolean} isDrop A piece that is dropped never picks up another.
   * @returns {Finished | undefined}
   */
  touch({ place, pile, holds }, isDrop) {
    const [before, target] = [this.places, pile ?? place];
    this.places = [];
    const onward = [place, target].map((to) => [...before, to]).find((path) => this.#startingWith(path).length);
    if (onward) return this.#follow(onward);
    if (before.at(-1) === place) return undefined;

    const ending = this.#startingWith(before).filter(({ places }) => places.at(-1) === target);
    if (before.length && ending.length === 1) return this.#follow(ending[0].places);
    if (!isDrop && this.#startingWith([place]).length) return this.#follow([place]);
    if (before.length) return { places: [...before, target] };
    if (!this.piecesMove || !holds) return { places: [place] };
    // A piece with no move can be picked up too: where it is put down tells why it can't go.
    this.places = [place];
    return undefined;
  }

  /** @param {string[]} places @returns {Finished | undefined} */
  #follow(places) {
    const [choice] = this.#startingWith(places);
    if (choice.places.length === places.length) return { places, choice };
    this.places = places;
    return undefined;
  }

  /** @param {string[]} start */
  #startingWith(start) {
    return this.moves.filter(({ places }) => start.every((place, index) => places[index] === place));
  }
}
