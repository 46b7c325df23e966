// The desk behind `parlour serve`.

import { Disconnected, message, unwrap } from "./link.js";

const HEARTBEAT = 3000;
/** Browsers let only small requests outlive their page. */
const MOST_KEPT_ALIVE = 8000;

/**
 * @param {(isConnected: boolean) => void} onChange
 * @returns {import("./link.js").Link}
 */
export function serverLink(onChange) {
  let wasConnected = true;

  /** @param {Blob} body */
  async function post(body) {
    // A move or a keystroke just before a reload still arrives.
    const keepalive = body.size < MOST_KEPT_ALIVE;
    const reply = await fetch("desk", { method: "POST", body, keepalive })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => undefined);
    // A server that was started again has another secret.
    const isConnected = reply !== undefined && reply.status !== 403;
    if (isConnected !== wasConnected) onChange((wasConnected = isConnected));
    if (!isConnected) throw new Disconnected();
    if (reply.status !== 200) throw new Error(reply.text);
    return reply.text;
  }

  setInterval(() => document.hidden || post(message("ping", [])).catch(() => {}), HEARTBEAT);
  return { ask: async (request, files = []) => unwrap(await post(message(request, files))), interrupt() {} };
}
