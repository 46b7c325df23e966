// Telling the person something, and asking them.

import { button, fill, form, h } from "../dom.js";
import { Disconnected } from "../link/link.js";
import { reason } from "../words.js";

/** @import { Child } from "../dom.js" */

const TOAST_TIME = 6000;

export const toasts = h("div", { className: "toasts", role: "alert" });
let timer = 0;

/** @param {string} words @param {"good" | "bad"} tone */
export function toast(words, tone = "good") {
  fill(toasts, h("p", `toast ${tone}`, words));
  clearTimeout(timer);
  timer = window.setTimeout(dismiss, TOAST_TIME);
}

export const dismiss = () => fill(toasts);

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Disconnected) return;
  toast(reason(error), "bad");
  // A refusal is a plain Error. Anything else is the page's own fault, and its stack is of use.
  if (error?.constructor !== Error) console.error(error);
}

/**
 * Shows a dialog until it is answered.
 * @param {string} title
 * @param {Child | Child[]} body
 * @param {{yes?: string, isGrave?: boolean}} answers With no `yes`, it can only be closed.
 * @returns {Promise<boolean>}
 */
export function dialog(title, body, { yes, isGrave } = {}) {
  const no = button(yes ? "Cancel" : "Close", () => box.close());
  const agree = yes && h("button", isGrave ? "grave" : "primary", yes);
  const content = [h("h2", {}, title), h("div", { className: "body", tabIndex: yes ? -1 : 0 }, body), h("footer", {}, no, agree)];
  /** @type {HTMLDialogElement} */
  const box = h("dialog", { ariaLabel: title }, form(() => box.close("yes"), "", content));
  document.body.append(box);
  box.showModal();
  if (yes) (box.querySelector("input") ?? box.querySelector("select") ?? no).focus();
  return new Promise((resolve) => {
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue === "yes");
    };
  });
}
