// One game, review, puzzle or draft that is open at the desk.

/** @import { Report } from "./protocol.js" */
/** @import { Link } from "./link/link.js" */

/** How soon to ask again about a search that another tab is running, in ms. */
const IDLE_WAIT = 250;

/** @param {number} ms @returns {Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Sends commands in order, and has the searches run that the model waits for.
 * @template View, Event
 */
export class Sitting {
  #link;
  #report;
  #listener;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #isWorking = false;
  #isClosed = false;
  /** The least time that a search seems to take, in ms, so that each move can be seen. */
  pace = 0;

  /**
   * @param {Link} link
   * @param {Report<View, Event>} report
   * @param {{draw: (view: View, events: Event[]) => void, complain: (error: unknown) => void}} listener
   */
  constructor(link, report, listener) {
    this.#link = link;
    this.#report = report;
    this.#listener = listener;
    queueMicrotask(() => this.#take(report));
  }

  get id() {
    return this.#report.id;
  }

  get view() {
    return this.#report.view;
  }

  /** Whether the view shows every command sent so far. */
  get isCurrent() {
    return this.#waiting === 0;
  }

  /** @param {unknown} command @returns {Promise<boolean>} Whether it was obeyed. */
  obey(command) {
    return this.decide(() => command);
  }

  /**
   * Obeys a command that depends on the view, as the commands before it leave it: a person may be quicker than the desk.
   * @param {(view: View) => unknown} commandFor @returns {Promise<boolean>}
   */
  decide(commandFor) {
    // A review judges one move at a time, and so gives way by itself.
    if (this.#isWorking && this.view.doing !== "reviewing") this.#link.interrupt();
    return this.#send(() => ({ obey: { id: this.id, revision: this.#report.revision, command: commandFor(this.view) } }));
  }

  /** Ends the search, which answers with what it has. */
  stop() {
    this.#link.interrupt();
    return this.#send(() => ({ stop: this.id }));
  }

  turn() {
    return this.#send(() => ({ turn: this.id }));
  }

  /** Catches up with another tab. */
  refresh() {
    return this.#send(() => ({ look: this.id }));
  }

  close() {
    this.#isClosed = true;
  }

  /** @param {() => unknown} request */
  #send(request) {
    this.#waiting += 1;
    const sent = this.#queue
      .then(() => this.#link.ask(request()))
      .finally(() => (this.#waiting -= 1))
      .then((/** @type {Report<View, Event>} */ report) => this.#take(report))
      .catch((error) => this.#fail(error));
    this.#queue = sent;
    return sent;
  }

  /** @param {Report<View, Event>} report */
  #take(report) {
    if (report.serial >= this.#report.serial) this.#report = report;
    if (this.#isClosed) return !report.refusal;
    this.#listener.draw(this.view, report.revision === this.#report.revision ? report.events : []);
    if (report.refusal) this.#listener.complain(new Error(report.refusal));
    if (!this.#isWorking) this.#work().catch((error) => this.#fail(error));
    return !report.refusal;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#isClosed) return false;
    this.#listener.draw(this.view, []);
    this.#listener.complain(error);
    return false;
  }

  async #work() {
    this.#isWorking = true;
    try {
      while (this.view.doing && !this.#isClosed) {
        const seen = pause(this.pace);
        /** @type {Report<View, Event>} */
        const report = await this.#link.ask({ work: this.id });
        await (report.is_idle && report.view.doing ? pause(IDLE_WAIT) : seen);
        this.#take(report);
      }
    } finally {
      this.#isWorking = false;
    }
  }
}
