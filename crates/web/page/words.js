// Small turns of phrase.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text The engine's refusals start in lower case, and have no full stop. */
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

/** @param {number} number @param {string} one @param {string} many */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {unknown} error */
export const reason = (error) => sentence(error instanceof Error ? error.message : String(error));
