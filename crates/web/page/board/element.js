// <parlour-board>: draws any game's picture, and turns clicks, drags, taps and keys into gestures.

import { DIRECTIONS, nearest, neighbour, spoken } from "./cursor.js";
import { animate, slide } from "./motion.js";
import { annotation, destination, ghost, outline, paints } from "./overlay.js";
import { Drawing, centre } from "./picture.js";
import { Selection } from "./selection.js";

/** @import { Choice, Gesture, Picture, Point, Region } from "./picture.js" */
/** @import { Annotation } from "./overlay.js" */
/** @import { Finished } from "./selection.js" */
/**
 * @typedef {CustomEvent<{places: string[], move: string | null}>} GestureEvent
 * @typedef {CustomEvent<{place: string}>} PlaceEvent
 */

/** How far a press travels before it is a drag, in the picture's units. */
const DRAG_DISTANCE = 5;
/** How far from a pile that takes it a card may be dropped. */
const DROP_REACH = 50;
const DOUBLE_CLICK = 500;
/** Room is left for piles to grow, so that the cards keep their size. */
const TABLE_SHAPE = 0.92;

/** @type {Picture} */
const BLANK = {
  svg: null,
  surface: "squares",
  width: 1,
  height: 1,
  regions: [],
  moves: [],
  ghosts: {},
  buttons: [],
  notes: [],
};

const styles = new CSSStyleSheet();
styles.replaceSync(await (await fetch(new URL("board.css", import.meta.url))).text());

/** @param {string} tag @param {string} className */
const part = (tag, className) => Object.assign(document.createElement(tag), { className });

export class Board extends HTMLElement {
  #frame = part("div", "frame");
  #extras = part("div", "extras");
  #voice = part("div", "voice");
  #drawing = new Drawing(BLANK);
  #selection = new Selection(BLANK);
  /** @type {Annotation[]} */
  #annotations = [];
  /** @type {Region | undefined} Where the mouse is, or the point that a first tap has chosen. */
  #aim;
  /** @type {Region | undefined} */
  #cursor;
  /** @type {{region: Region, at: Point, carried?: SVGGElement[]} | undefined} */
  #press;
  #lastClick = { place: "", time: 0 };
  /** @type {{choice?: Choice, places: string[], since: number} | undefined} A move that awaits its picture. */
  #sent;

  /** @type {"move" | "place" | "view"} In `place`, each touch is reported and makes no move. */
  mode = "move";
  /** @type {{svg: string, holds: string} | undefined} The piece under the mouse in `place` mode. */
  stamp;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.append(paints(), this.#frame, this.#extras, this.#voice);
    this.#voice.role = "status";
    Object.assign(this.#frame, {
      role: "application",
      ariaRoleDescription: "board",
      ariaLabel: "Board. The arrow keys move, Enter touches a place, and Escape lets go.",
    });
    const frame = this.#frame;
    frame.addEventListener("pointerdown", (event) => this.#onPress(event));
    frame.addEventListener("pointermove", (event) => this.#onMove(event));
    frame.addEventListener("pointerup", (event) => this.#onRelease(event));
    frame.addEventListener("pointercancel", () => this.#letGo());
    frame.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#aimAt(undefined));
    // A click leaves the arrow keys to the page.
    frame.addEventListener("mousedown", (event) => event.preventDefault());
    frame.addEventListener("keydown", (event) => this.#onKey(event));
    frame.addEventListener("focus", () => this.#moveCursor(this.#cursor ?? this.#middle()));
    frame.addEventListener("blur", () => this.#paint());
  }

  /**
   * Draws a position, and animates the moves that led to it. Call it after every `gesture` event,
   * even with the same picture: that takes a refused move back.
   * @param {Picture} picture
   * @param {(Gesture | null)[]} gestures
   */
  show(picture, gestures = []) {
    const [before, sent] = [this.#drawing, this.#sent];
    this.#frame.tabIndex = this.mode === "view" ? -1 : 0;
    this.#frame.dataset.mode = this.mode;
    if (!sent && picture.svg === before.picture.svg && JSON.stringify(picture) === JSON.stringify(before.picture)) return;

    const after = new Drawing(picture);
    const height = after.isTable && picture.regions.length ? Math.max(picture.height, picture.width * TABLE_SHAPE) : picture.height;
    [this.#drawing, this.#selection] = [after, new Selection(picture)];
    this.#sent = this.#aim = undefined;
    // A click that is half made goes on, since the answer to the one before may come at any time.
    const press = this.#press;
    const pressed = press && !press.carried && this.mode !== "view" ? after.regions.get(press.region.place) : undefined;
    this.#press = pressed && press && { region: pressed, at: press.at };
    const cursor = this.#cursor;
    this.#cursor = cursor && (after.regions.get(cursor.place) ?? nearest(picture, centre(cursor.rect)));
    after.svg.setAttribute("viewBox", `0 0 ${picture.width} ${height}`);
    after.svg.ariaHidden = "true";
    this.#frame.hidden = !picture.svg;
    this.#frame.className = `frame ${picture.surface} ${this.#selection.piecesMove ? "draggable" : ""}`;
    this.#frame.style.setProperty("--width", String(picture.width));
    this.#frame.style.setProperty("--ratio", String(picture.width / height));
    this.#frame.replaceChildren(after.svg);
    this.#showExtras(picture);
    /** @param {string} place */
    const headStart = (place) => (sent?.places.includes(place) ? performance.now() - sent.since : 0);
    animate(before, after, gestures.flatMap((gesture) => gesture ?? []), headStart);
    if (this.mode === "place" && this.#cursor && this.#frame.matches(":focus")) this.say(spoken(this.#cursor));
    this.#paint();
  }

  /** @param {Annotation[]} annotations Replaces what is pointed out on the position. */
  annotate(annotations) {
    this.#annotations = annotations;
    this.#paint();
  }

  /** @param {string} words What a screen reader is to say. */
  say(words) {
    this.#voice.textContent = words;
  }

  /** @param {string} place @returns {Point | undefined} Where its middle is in the window. */
  pointOf(place) {
    const rect = this.#drawing.regions.get(place)?.rect;
    const point = rect && new DOMPoint(...centre(rect)).matrixTransform(this.#drawing.svg.getScreenCTM() ?? undefined);
    return point && [point.x, point.y];
  }

  /** @param {Picture} picture */
  #showExtras({ svg, buttons, notes }) {
    this.#extras.classList.toggle("needed", !svg);
    this.#extras.replaceChildren(
      ...notes.map((note) => Object.assign(part("p", "note"), { textContent: note })),
      ...buttons.map((name) => {
        const onclick = () => this.#send({ places: [name], choice: this.#selection.single(name) }, false);
        return Object.assign(part("button", "move"), { textContent: name, onclick });
      }),
    );
  }

  #paint() {
    const [drawing, { places }] = [this.#drawing, this.#selection];
    const hasFocus = this.shadowRoot?.activeElement === this.#frame;
    const selected = places.flatMap((place) => outline(drawing, place, "selected"));
    const placesOf = (/** @type {Annotation["kind"]} */ kind) => this.#annotations.flatMap((it) => (it.kind === kind ? it.places : []));
    const [dead, area] = [placesOf("dead"), placesOf("area").flatMap((place) => outline(drawing, place, "area"))];
    for (const [place, piece] of drawing.pieces) piece.classList.toggle("dead", dead.includes(place));
    drawing.under.replaceChildren(...(drawing.isTable ? [] : [...area, ...selected]));
    drawing.over.replaceChildren(
      ...(drawing.isTable && !this.#press?.carried ? [...area, ...selected] : []),
      ...(this.#sent ? [] : this.#annotations.flatMap((it) => annotation(drawing, it))),
      ...this.#selection.destinations().flatMap((place) => destination(drawing, place)),
      ...this.#ghost(this.#aim ?? (hasFocus ? this.#cursor : undefined)),
      ...(hasFocus && this.#cursor ? outline(drawing, this.#cursor.place, "cursor") : []),
    );
  }

  /** @param {Region | undefined} aim */
  #ghost(aim) {
    const { regions, picture } = this.#drawing;
    if (this.mode === "place") {
      return aim && !aim.holds && this.stamp ? [ghost(aim.rect, this.stamp.svg, this.stamp.holds, "aimed")] : [];
    }
    const choice = this.#sent ? this.#sent.choice : aim && this.#selection.single(aim.place);
    const rect = regions.get(choice?.places.at(-1) ?? "")?.rect;
    if (!choice?.ghost || !rect || this.mode === "view") return [];
    return [ghost(rect, picture.ghosts[choice.ghost], choice.ghost, this.#sent ? "placed" : "aimed")];
  }

  /** @param {PointerEvent} event @returns {Point} */
  #pointUnder({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#drawing.svg.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    const at = this.#pointUnder(event);
    const region = this.#drawing.regionAt(at);
    if (event.button !== 0 || !event.isPrimary || this.mode === "view") return;
    if (!region) return this.#letGo();
    this.#press = { region, at };
    this.#frame.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const [at, press] = [this.#pointUnder(event), this.#press];
    if (!press) return event.pointerType === "touch" ? undefined : this.#aimAt(this.#drawing.regionAt(at));
    const [x, y] = [at[0] - press.at[0], at[1] - press.at[1]];
    if (!press.carried && Math.hypot(x, y) > DRAG_DISTANCE) this.#pickUp(press);
    if (press.carried) this.#carry([x, y]);
  }

  /** @param {{region: Region, carried?: SVGGElement[]}} press */
  #pickUp(press) {
    const [selection, { place }] = [this.#selection, press.region];
    const start = selection.places.at(-1) === place ? selection.places : [place];
    const carried = this.#drawing.carried(start[0]);
    if (this.mode !== "move" || !selection.piecesMove || !carried.length || selection.single(place)) return;
    [selection.places, press.carried] = [start, carried];
    this.#drawing.raise(carried[0]);
    this.#paint();
  }

  /** @param {Point} offset Holds the selected piece this far from the last place touched. */
  #carry([x, y]) {
    for (const piece of this.#drawing.pieces.values()) piece.style.translate = "";
    const { places } = this.#selection;
    if (!places.length) return;
    const [across, down] = this.#drawing.step(places[0], places[places.length - 1]);
    for (const piece of this.#drawing.carried(places[0])) piece.style.translate = `${across + x}px ${down + y}px`;
  }

  /** @param {PointerEvent} event */
  #onRelease(event) {
    const [press, at] = [this.#press, this.#pointUnder(event)];
    if (!press || !event.isPrimary) return;
    this.#press = undefined;
    const { place } = press.region;
    if (press.carried) return this.#drop(press.region, at);
    if (this.#drawing.regionAt(at)?.place !== place) return;

    // A finger hides the point that it covers, so a stone is shown first and placed by a second tap.
    const isPlacing = this.mode === "move" && this.#selection.single(place)?.ghost;
    if (event.pointerType === "touch" && isPlacing && this.#aim?.place !== place) {
      this.say(`${place}. Tap again to play there.`);
      return this.#aimAt(press.region);
    }
    const isDouble = this.#lastClick.place === place && event.timeStamp - this.#lastClick.time < DOUBLE_CLICK;
    this.#lastClick = { place, time: event.timeStamp };
    this.#touch(press.region, isDouble);
  }

  /** @param {Region} from @param {Point} at */
  #drop(from, at) {
    const { regions, isTable } = this.#drawing;
    const [under, wanted] = [this.#drawing.regionAt(at), this.#selection.destinations()];
    const isNear = (/** @type {Region} */ { rect }) =>
      Math.abs(centre(rect)[0] - at[0]) < DROP_REACH && at[1] > rect.y - 20 && at[1] < rect.y + rect.height + 2 * DROP_REACH;
    const near = isTable ? wanted.flatMap((place) => regions.get(place) ?? []).find(isNear) : undefined;
    const target = under && wanted.includes(under.pile ?? under.place) ? under : (near ?? under);
    const isBack = !target || (target.pile ?? target.place) === (from.pile ?? from.place);
    this.#settle(isBack ? undefined : this.#selection.touch(target, true), true);
  }

  /** @param {Region} region @param {boolean} isDouble */
  #touch(region, isDouble) {
    const { place } = region;
    if (this.mode === "place") {
      this.dispatchEvent(new CustomEvent("place", { detail: { place }, bubbles: true }));
      return;
    }
    const choice = isDouble ? this.#selection.quick(place) : undefined;
    this.#settle(choice ? { places: choice.places, choice } : this.#selection.touch(region, false), false);
  }

  /** @param {Finished | undefined} finished @param {boolean} isDrop */
  #settle(finished, isDrop) {
    const selection = this.#selection;
    if (finished) selection.places = [];
    this.#carry([0, 0]);
    if (finished) return this.#send(finished, isDrop);
    const onward = selection.destinations().join(", ");
    if (selection.places.length) this.say(`${selection.places[0]} picked up. ${onward ? `It can go to ${onward}.` : "It has no move."}`);
    this.#paint();
  }

  /**
   * A legal move shows at once, without waiting for the picture that answers it.
   * @param {Finished} finished @param {boolean} isDrop
   */
  #send({ places, choice }, isDrop) {
    const drawing = this.#drawing;
    const carried = choice && places.length > 1 ? drawing.carried(places[0]) : [];
    const since = performance.now() - (isDrop ? 60_000 : 0);
    for (const piece of carried) {
      drawing.raise(piece);
      const path = places.map((place) => drawing.step(places[0], place));
      slide(piece, path, { fill: "both", delay: since - performance.now() });
    }
    this.#sent = choice && { choice, since, places: [places[0], ...carried.map((piece) => piece.dataset.place ?? "")] };
    this.#aim = undefined;
    this.#paint();
    this.dispatchEvent(new CustomEvent("gesture", { detail: { places, move: choice?.move ?? null }, bubbles: true }));
  }

  #letGo() {
    this.#press = this.#aim = undefined;
    this.#selection.places = [];
    this.#settle(undefined, false);
  }

  /** @param {Region | undefined} region */
  #aimAt(region) {
    if (region === this.#aim) return;
    this.#aim = region;
    const { moves } = this.#selection;
    const isLive = region && (this.mode === "place" || moves.some(({ places }) => places[0] === region.place));
    this.#frame.classList.toggle("live", Boolean(isLive));
    this.#paint();
  }

  #middle() {
    const { picture } = this.#drawing;
    return nearest(picture, this.#drawing.isTable ? [0, 0] : [picture.width / 2, picture.height / 2]);
  }

  /** @param {Region | undefined} region */
  #moveCursor(region) {
    [this.#cursor, this.#aim] = [region, undefined];
    if (region) this.say(spoken(region));
    this.#paint();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [direction, cursor] = [DIRECTIONS[event.key], this.#cursor];
    if (!cursor || event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) this.#moveCursor(neighbour(this.#drawing.picture, cursor, direction));
    else if (event.key === "Enter" || event.key === " ") this.#touch(cursor, this.#selection.places[0] === cursor.place);
    else if (event.key === "Escape") this.#letGo();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

customElements.define("parlour-board", Board);
