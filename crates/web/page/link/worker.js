// The desk as wasm in a worker, for a page with no server.

import { message, unwrap } from "./link.js";

/** @typedef {Record<string, string>} Shelf */
/** @typedef {{reply: string, shelf: Shelf}} Answer */

const PREFIX = "parlour/";

/** @param {Storage} storage @returns {Shelf} */
function read(storage) {
  const names = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
  return Object.fromEntries(names.map((key) => [key.slice(PREFIX.length), storage.getItem(key) ?? ""]));
}

/** @param {Storage} storage @param {Shelf} before @param {Shelf} after */
function write(storage, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    if (before[name] === after[name]) continue;
    if ((storage.getItem(PREFIX + name) ?? undefined) !== before[name]) throw new Error("another tab has changed this");
    try {
      if (name in after) storage.setItem(PREFIX + name, after[name]);
      else storage.removeItem(PREFIX + name);
    } catch (cause) {
      throw new Error("this browser has no room to keep that: remove some games from the list", { cause });
    }
  }
}

/**
 * @param {Storage} [storage] Where games wait for a reload. With none, they last as long as the page.
 * @returns {import("./link.js").Link}
 */
export function workerLink(storage) {
  const worker = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
  const broken = new Promise((_, reject) => {
    worker.onerror = () => reject(new Error("the engine has stopped: reload the page"));
  });
  let queue = Promise.resolve();
  /** @type {Shelf} */
  let shelf = {};
  /** @type {Set<string>} One for each request under way. A busy worker hears no message, but it can see that an address has been revoked. */
  const lifelines = new Set();

  /** @param {string} lifeline */
  function cut(lifeline) {
    URL.revokeObjectURL(lifeline);
    lifelines.delete(lifeline);
  }

  /** @param {Blob} body @param {string} lifeline */
  async function exchange(body, lifeline) {
    const [bytes, before] = [await body.arrayBuffer(), storage ? read(storage) : shelf];
    /** @type {Promise<Answer>} */
    const answered = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    worker.postMessage({ bytes, shelf: before, lifeline }, [bytes]);
    const answer = /** @type {Answer} */ (await Promise.race([answered, broken]));
    shelf = answer.shelf;
    if (storage) write(storage, before, shelf);
    return answer.reply;
  }

  return {
    async ask(request, files = []) {
      const lifeline = URL.createObjectURL(new Blob());
      lifelines.add(lifeline);
      const reply = queue.then(() => exchange(message(request, files), lifeline)).finally(() => cut(lifeline));
      queue = reply.then(() => {}, () => {});
      return unwrap(await reply);
    },
    interrupt: () => lifelines.forEach(cut),
  };
}
