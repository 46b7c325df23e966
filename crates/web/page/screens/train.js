// Profiles, a learner's progress, and the puzzles to choose from.

import { button, field, form, h, icon, select } from "../dom.js";
import { gallery, gameTabs } from "../parts/gallery.js";
import { ratingGraph } from "../parts/graph.js";
import { dialog } from "../parts/notices.js";
import { capital, clock, count } from "../words.js";

/** @import { App, Screen } from "../app.js" */
/** @import { Icon } from "../dom.js" */
/** @import { Section } from "../parts/gallery.js" */
/** @import { Catalogue, Entry, Game, Standing } from "../protocol.js" */

const LAST_PROFILE = "parlour-profile";

/** @type {Record<string, Icon | undefined>} */
const STATE_ICONS = { locked: "lock", solved: "tick", missed: "cross", review: "clock" };

/** @param {App} app @param {URLSearchParams} query @returns {Promise<Screen>} */
export async function train(app, query) {
  const game = app.game(query.get("game"));
  const { has_store } = app.hello;
  /** @type {string[]} */
  const profiles = has_store ? await app.link.ask({ store: "profiles" }) : [];
  const profile = profiles.find((name) => name === localStorage.getItem(LAST_PROFILE)) ?? profiles.at(0);
  if (has_store && !profile) return { title: "Train", element: h("div", "page", h("h1", {}, "Train"), welcome(app)) };

  /** @type {Catalogue} */
  const catalogue = await app.link.ask({ puzzles: { game: game.name, profile } });
  /** @param {object} choice */
  const begin = (choice) => app.open({ training: { game: game.name, profile, ...choice } });

  /** @param {Entry} entry @param {HTMLElement} picture */
  function card({ id, title, level, state = "new" }, picture) {
    const open = () => (profile ? begin({ puzzle: id }) : app.open({ bundled: { game: game.name, index: id } }));
    const sign = STATE_ICONS[state];
    const detail = h("small", {}, sign && icon(sign), `Level ${level}`, sign && `, ${state === "review" ? "due" : state}`);
    return h("button", { className: `puzzle ${state}`, onclick: open }, picture, h("strong", {}, title || `Puzzle ${profile ? id : id + 1}`), detail);
  }

  /** @param {Section} section */
  function beside({ members, selection }) {
    const solved = members.filter(({ state }) => state === "solved" || state === "review");
    const words = profile ? `${solved.length} of ${members.length} solved` : count(members.length, "puzzle");
    return [h("span", "muted grow", words), profile && selection.collection && button("Train these", () => begin(selection), { kind: "small" })];
  }

  const element = h(
    "div",
    "page",
    h("header", "row", h("h1", "grow", "Train"), profile && profileBar(app, profiles, profile)),
    gameTabs(app, "train", game),
    profile && catalogue.standing && progress(app, game, profile, catalogue.standing, catalogue),
    gallery(app, game, catalogue.entries, { card, beside }),
  );
  return { title: "Train", element };
}

/** @param {App} app @param {string} name */
function choose(app, name) {
  localStorage.setItem(LAST_PROFILE, name);
  app.reload();
}

/** @param {App} app @param {string} name */
const addProfile = async (app, name) => choose(app, await app.link.ask({ store: { "add-profile": name } }));

const nameInput = () => h("input", { required: true, autocomplete: "off" });

/** @param {App} app */
function welcome(app) {
  const name = nameInput();
  const words = h("p", "muted", "A profile keeps your level and your rating, and brings back the puzzles that you missed.");
  const parts = [h("h2", {}, "Who is training?"), words, field("Name", name), h("button", "primary", "Create a profile")];
  return form(() => addProfile(app, name.value), "card stack welcome", parts);
}

/** @param {App} app @param {string[]} profiles @param {string} profile */
function profileBar(app, profiles, profile) {
  const chosen = Object.assign(select(profiles.map((name) => [name, name]), profile), { id: "profile", ariaLabel: "Profile" });
  chosen.onchange = () => choose(app, chosen.value);

  async function add() {
    const name = nameInput();
    if (await dialog("A new profile", field("Name", name), { yes: "Create" })) await addProfile(app, name.value);
  }

  async function remove() {
    const words = h("p", {}, `All the progress of ${profile}, in every game, goes with it.`);
    if (!(await dialog("Remove this profile?", words, { yes: "Remove", isGrave: true }))) return;
    await app.link.ask({ store: { "remove-profile": profile } });
    app.reload();
  }

  const look = /** @param {Icon} name */ (name) => ({ icon: name, kind: "icon-only" });
  return h("div", "row profile", chosen, button("New profile", add, look("plus")), button("Remove the profile", remove, look("bin")));
}

/** @param {App} app @param {Game} game @param {string} profile @param {Standing} standing @param {Catalogue} catalogue */
function progress(app, game, profile, standing, { ratings = [], weak_themes = [], best_run }) {
  const who = { game: game.name, profile };

  async function setLevel() {
    const level = h("input", { type: "number", min: "1", max: "255", required: true, value: String(standing.level) });
    if (!(await dialog("Set the level", field("Level", level, "Puzzles of this level and below are open"), { yes: "Set" }))) return;
    await app.link.ask({ store: { "set-level": { ...who, level: level.valueAsNumber } } });
    app.reload();
  }

  /** @param {string} name @param {string | number} value @param {Node | string | false} detail */
  const figure = (name, value, detail) => h("div", "figure", h("small", {}, name), h("strong", {}, value), h("small", {}, detail));
  const { level, rating, solved, puzzles, to_next_level } = standing;
  return h(
    "section",
    { className: "card standing", ariaLabel: "Progress" },
    figure("Level", level, to_next_level > 0 && `${to_next_level} more for the next`),
    figure("Rating", rating, ratings.length > 1 && ratingGraph(ratings)),
    figure("Solved", `${solved} of ${puzzles}`, h("progress", { max: puzzles || 1, value: solved, ariaLabel: "Solved" })),
    figure("Best run", best_run ? `${best_run.solved} of ${best_run.puzzles}` : "–", best_run ? `in ${clock(best_run.seconds)}` : false),
    h(
      "div",
      "row",
      button("Start training", () => app.open({ training: who }), { icon: "play", kind: "primary large" }),
      button("Timed run", () => app.open({ run: who }), { icon: "clock" }),
      weak_themes.map(({ name }) => button(`Practise: ${capital(name)}`, () => app.open({ training: { ...who, theme: name } }))),
      button("Set the level", setLevel, { kind: "quiet" }),
    ),
  );
}
