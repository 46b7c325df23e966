// The stored puzzles: writing, importing, exporting, printing and removing them.

import { address } from "../app.js";
import { button, field, fill, h, select } from "../dom.js";
import { download, filePicker, formats, print } from "../parts/files.js";
import { gallery, gameTabs } from "../parts/gallery.js";
import { keptList } from "../parts/kept.js";
import { dialog, toast } from "../parts/notices.js";
import { givenOptions, optionFields } from "../parts/options.js";
import { count, sentence } from "../words.js";

/** @import { App, Screen } from "../app.js" */
/** @import { Section } from "../parts/gallery.js" */
/** @import { Catalogue, Download, Entry, Game } from "../protocol.js" */

/** @param {App} app @param {Game} game */
async function newPuzzle(app, game) {
  const fields = h("div", "fields", optionFields(game, "start"), h("details", {}, h("summary", {}, "Rules"), h("div", "fields", optionFields(game, "rule"))));
  const hasOptions = game.options.some(({ scope }) => scope === "start" || scope === "rule");
  if (hasOptions && !(await dialog(`A new puzzle of ${game.title}`, fields, { yes: "Begin" }))) return;
  await app.open({ draft: { game: game.name, options: givenOptions(fields) } });
}

/** @param {App} app @param {File[]} files */
async function importFiles(app, files) {
  /** @type {{added: number, game: string | null, duplicates: number, games: number, faults: string[]}} */
  const { added, game, duplicates, games, faults } = await app.link.ask({ store: { import: files.map(({ name, size }) => [name, size]) } }, files);
  const words = [
    `Added ${count(added, "puzzle")}.`,
    duplicates && `Already here: ${duplicates}.`,
    games && `Left out ${count(games, "whole game")}, which Review opens.`,
  ].filter(Boolean).join(" ");
  if (faults.length) await dialog("Some of that could not be read", [h("p", {}, words), h("ul", {}, faults.map((fault) => h("li", {}, sentence(fault))))]);
  else toast(words, added ? "good" : "bad");
  if (game) history.replaceState(null, "", address("edit", { game }));
  app.reload();
}

/** @param {App} app @param {Game} game @param {Set<number>} chosen The buttons that act on the chosen puzzles. */
function actions(app, game, chosen) {
  const title = h("input", { placeholder: "Puzzles" });
  const paper = select([["a4", "A4"], ["letter", "Letter"]], "a4");
  /** @param {string} extension @returns {Promise<Download>} */
  const write = (extension) => app.link.ask({ store: { export: { ids: [...chosen], title: title.value, extension, paper: paper.value } } });
  const these = () => count(chosen.size, "puzzle");

  async function exportThem() {
    const format = formats(game, ["html", "A worksheet (HTML)"]);
    if (await dialog(`Export ${these()}`, [field("Title", title), field("Format", format)], { yes: "Download" })) download(await write(format.value));
  }

  async function printThem() {
    if (await dialog(`Print ${these()}`, [field("Title", title), field("Paper", paper)], { yes: "Print" })) print((await write("html")).text, paper.value);
  }

  async function removeThem() {
    const words = h("p", {}, "Every learner's record of them goes too.");
    if (!(await dialog(`Remove ${these()}?`, words, { yes: "Remove", isGrave: true }))) return;
    await app.link.ask({ store: { remove: [...chosen] } });
    app.reload();
  }

  return [button("Export", exportThem, { icon: "save" }), button("Print", printThem, { icon: "print" }), button("Remove", removeThem, { icon: "bin" })];
}

/** @param {App} app @param {URLSearchParams} query @returns {Promise<Screen>} */
export async function library(app, query) {
  const game = app.game(query.get("game"));
  /** @type {Catalogue} */
  const { entries } = await app.link.ask({ puzzles: { game: game.name } });
  /** @type {Set<number>} */
  const chosen = new Set();
  /** @type {Map<HTMLInputElement, Entry[]>} Each checkbox, with the puzzles that it chooses. */
  const boxes = new Map();
  const tally = h("span", "grow");
  const bar = h("div", { className: "row action-bar", role: "group", ariaLabel: "The chosen puzzles" }, tally, actions(app, game, chosen));

  function showChoice() {
    for (const [box, members] of boxes) box.checked = members.every(({ id }) => chosen.has(id));
    fill(tally, `${chosen.size} chosen`);
    bar.hidden = !chosen.size;
  }

  /** @param {string} ariaLabel @param {Entry[]} members */
  function checkbox(ariaLabel, members) {
    const box = h("input", { type: "checkbox", ariaLabel, checked: members.every(({ id }) => chosen.has(id)) });
    box.onchange = () => {
      for (const { id } of members) chosen[box.checked ? "add" : "delete"](id);
      showChoice();
    };
    boxes.set(box, members);
    return box;
  }

  /** @param {Entry} entry @param {HTMLElement} picture */
  function card(entry, picture) {
    const title = entry.title || `Puzzle ${entry.id}`;
    const onclick = () => app.open({ "stored-puzzle": entry.id });
    const edit = h("button", { className: "puzzle", onclick }, picture, h("strong", {}, title), h("small", {}, `Level ${entry.level}`));
    return h("div", "choice", edit, checkbox(`Choose ${title}`, [entry]));
  }

  /** @param {Section} section */
  const beside = ({ members }) => [h("span", "muted grow", count(members.length, "puzzle")), h("label", "row", checkbox("Choose all", members), "All")];
  const element = h("div", "page");
  const picker = filePicker(app, element, { label: "Import", multiple: true }, (files) => importFiles(app, files));
  fill(
    element,
    h("header", "row", h("h1", "grow", "Edit"), picker, button("New puzzle", () => newPuzzle(app, game), { icon: "plus", kind: "primary" })),
    h("p", "muted", "Open a puzzle to change it, tick some to export, print or remove them, or drop files here to import them."),
    await keptList(app, "edit", "Your drafts"),
    gameTabs(app, "edit", game),
    // It comes before the puzzles for the keyboard, and is drawn after them.
    bar,
    gallery(app, game, entries, { card, beside }),
  );
  showChoice();
  return { title: "Edit", element };
}
