// What the page needs of a way to the desk.

/**
 * @typedef {object} Link
 * @property {<T>(request: unknown, files?: Blob[]) => Promise<T>} ask Throws the desk's refusal.
 * @property {() => void} interrupt Ends a search that would hold up the next request.
 */

/** The desk could not be reached. The page has said so already. */
export class Disconnected extends Error {}

/**
 * A request is a line of JSON, and then the bytes of any files.
 * @param {unknown} request
 * @param {Blob[]} files
 */
export function message(request, files) {
  return new Blob([JSON.stringify(request), "\n", ...files]);
}

/** @template T @param {string} text @returns {T} */
export function unwrap(text) {
  const reply = JSON.parse(text);
  if (reply?.error) throw new Error(reply.error);
  return reply;
}
