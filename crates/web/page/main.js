// The frame of the page, and the screen for each address.

import { App, address } from "./app.js";
import { button, fill, h } from "./dom.js";
import { serverLink } from "./link/server.js";
import { workerLink } from "./link/worker.js";
import { complain, toasts } from "./parts/notices.js";
import { editor } from "./screens/editor.js";
import { library } from "./screens/library.js";
import { newGame } from "./screens/new-game.js";
import { openGame } from "./screens/open-game.js";
import { play } from "./screens/play.js";
import { review } from "./screens/review.js";
import { solve } from "./screens/solve.js";
import { train } from "./screens/train.js";
import { capital, reason } from "./words.js";

/** @import { Screen } from "./app.js" */
/** @import { Report } from "./protocol.js" */

/** @type {Record<string, (app: App, query: URLSearchParams) => Promise<Screen>>} */
const SECTIONS = { play: newGame, train, edit: library, review: openGame };

/** @type {Record<string, [string, (app: App, report: Report<never, never>) => Screen]>} */
const SITTINGS = { play: ["play", play], solve: ["train", solve], edit: ["edit", editor], review: ["review", review] };

const root = document.documentElement;
const isServed = root.dataset.engine === "server";
const nav = h("nav", { ariaLabel: "Sections" });
const banner = h("p", { className: "banner", role: "alert" });
const main = h("main", { tabIndex: -1 });
/** @type {Screen | undefined} */
let screen;
let visits = 0;

/** @param {boolean} isConnected */
function showConnection(isConnected) {
  const lost = "The connection to Parlour is lost. Your games and drafts are kept: if it has stopped, run “parlour serve” again and use the address that it opens.";
  fill(banner, !isConnected && lost);
  if (isConnected) screen?.sitting?.refresh();
}

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem("parlour-theme", (root.dataset.theme = isDark ? "light" : "dark"));
}

/** @param {App} app @returns {Promise<[string, Screen]>} The screen at the address, and its section. */
async function screenAt(app) {
  const [name, search] = location.hash.slice(2).split("?");
  const query = new URLSearchParams(search);
  if (name !== "at") {
    const section = Object.hasOwn(SECTIONS, name) ? name : "play";
    return [section, await SECTIONS[section](app, query)];
  }
  /** @type {Report<never, never>} */
  const report = await app.link.ask({ look: query.get("id") ?? "" });
  const [section, make] = SITTINGS[report.screen];
  return [section, make(app, report)];
}

/** @param {unknown} error @returns {[string, Screen]} */
function failure(error) {
  const words = banner.textContent ? "This page needs the connection." : reason(error);
  const element = h("div", "page empty", h("h1", {}, "This cannot be opened"), h("p", {}, words), h("a", { href: address("play") }, "Back to the games"));
  return ["", { title: "Not found", element }];
}

/** @param {App} app */
async function route(app) {
  const visit = (visits += 1);
  app.link.interrupt();
  const [section, next] = await screenAt(app).catch(failure);
  if (visit !== visits) return next.sitting?.close();
  const isSamePlace = screen?.title === next.title && !next.sitting;
  const focused = document.activeElement?.id;
  screen?.sitting?.close();
  screen = next;
  document.title = `${next.title} · Parlour`;
  const sections = Object.keys(SECTIONS).filter((name) => name !== "edit" || app.hello.has_store);
  fill(nav, sections.map((name) => h("a", { href: address(name), ariaCurrent: name === section ? "page" : null }, capital(name))));
  fill(main, next.element);
  if (!isSamePlace) window.scrollTo(0, 0);
  for (const box of document.querySelectorAll("dialog")) box.close();
  ((isSamePlace && focused && document.getElementById(focused)) || main).focus({ preventScroll: true });
}

/** A key presses the button that names it, unless the person is typing. @param {KeyboardEvent} event */
function pressShortcut(event) {
  const isTyping = event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (isTyping || event.ctrlKey || event.altKey || event.metaKey) return;
  const target = [...main.querySelectorAll("button")].find((it) => it.ariaKeyShortcuts?.toLowerCase() === event.key.toLowerCase());
  if (!target) return;
  event.preventDefault();
  target.click();
}

root.dataset.theme = localStorage.getItem("parlour-theme") ?? "";
const brand = h("a", { className: "brand", href: address("play"), ariaLabel: "Parlour" }, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "Parlour"));
const theme = button("Light or dark", switchTheme, { icon: "moon", kind: "icon-only quiet" });
fill(document.body, h("header", "top", brand, nav, theme), banner, main, toasts);
window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});

const link = isServed ? serverLink(showConnection) : workerLink(localStorage);
fill(main, h("p", "page empty", "Starting the engine…"));
link.ask("hello").then(
  (hello) => {
    const app = new App(link, hello);
    window.addEventListener("hashchange", () => route(app));
    window.addEventListener("keydown", pressShortcut);
    window.addEventListener("focus", () => screen?.sitting?.refresh());
    return route(app);
  },
  (error) => fill(main, failure(error)[1].element),
);
