// Choosing a game, its options and its players.

import { address } from "../app.js";
import { field, fill, form, h, icon } from "../dom.js";
import { thumbnail } from "../parts/gallery.js";
import { keptList } from "../parts/kept.js";
import { givenOptions, optionFields, seatFields, usualPlayers } from "../parts/options.js";
import { rulesButton } from "../parts/stage.js";
import { reason } from "../words.js";

/** @import { App, Screen } from "../app.js" */
/** @import { Game } from "../protocol.js" */

/** @param {App} app @param {URLSearchParams} query @returns {Promise<Screen>} */
export async function newGame(app, query) {
  const game = app.game(query.get("game"));
  /** @param {Game} it */
  const card = ({ name, title, cover }) =>
    h("a", { id: `game-${name}`, href: address("play", { game: name }), ariaCurrent: String(name === game.name) }, thumbnail(cover), title);
  const games = h("nav", { className: "games", ariaLabel: "Games" }, app.hello.games.map(card));
  const element = h("div", "page", h("h1", {}, "Play"), games, setUp(app, game), await keptList(app, "play", "Your games"));
  return { title: "Play", element };
}

/** @param {App} app @param {Game} game */
function setUp(app, game) {
  const seats = seatFields(game, usualPlayers(game));
  const seed = h("input", { inputMode: "numeric", placeholder: "any" });
  const position = h("input", { spellcheck: false });
  const [preview, fault] = [h("div", "preview"), h("p", { className: "fault", role: "status" })];
  const start = () => ({
    game: game.name,
    options: givenOptions(element),
    seed: seed.value.trim() || null,
    position: position.value.trim() || null,
  });

  let previews = 0;
  async function showStart() {
    const number = (previews += 1);
    const [picture, words] = await app.link.ask({ preview: start() }).then((it) => [it, ""], (error) => [null, reason(error)]);
    if (number !== previews) return;
    fill(fault, words);
    if (picture) fill(preview, thumbnail(picture));
  }

  const more = [...optionFields(game, "rule", "display"), field("Position", position, "To start from, in the game's notation")];
  const fields = h(
    "div",
    "stack",
    h("h2", {}, game.title),
    h("div", "fields", seats.fields, optionFields(game, "start"), game.is_dealt && field("Seed", seed, "The same number gives the same start")),
    h("details", {}, h("summary", {}, "More options"), h("div", "fields", more)),
    fault,
    h("div", "row", h("button", "primary large", icon("play"), "Start the game"), rulesButton(game)),
  );
  const element = form(() => app.open({ play: { start: start(), players: seats.players() } }), "card set-up", fields, preview);
  element.addEventListener("input", showStart);
  showStart();
  return element;
}
