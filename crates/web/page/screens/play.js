// A game in play.

import { address } from "../app.js";
import { button, enable, fill, form, h, refill, scrollTo } from "../dom.js";
import { saveGame } from "../parts/files.js";
import { complain, dialog } from "../parts/notices.js";
import { HUMAN, askForPlayers } from "../parts/options.js";
import { Stage, rulesButton, sideDot } from "../parts/stage.js";
import { Sitting } from "../sitting.js";
import { capital, sentence } from "../words.js";

/** @import { App, Screen } from "../app.js" */
/** @import { PlaceEvent } from "../board/element.js" */
/** @import { Annotation } from "../board/overlay.js" */
/** @import { PlayEvent, PlayView, Report } from "../protocol.js" */

/** The least time between a move and a computer's answer, in ms. */
const PACE = 350;

const MARKING = "Touch each group that is dead, or again if it is alive. Then accept the score.";

/** @param {PlayEvent} event @returns {string | undefined} What the panel says of it. */
function remark({ hint, solved, stuck, endless }) {
  if (hint !== undefined) return hint ? sentence(`Try ${hint.shown}: ${hint.reason}`) : "No move seems to help.";
  if (stuck) return "The computer finds no move that helps.";
  return endless ? "This game seems to have no end." : solved?.summary;
}

/** @param {HTMLElement} list @param {PlayView["history"]} history Only what differs is made anew, since a game can be long. */
function listMoves(list, history) {
  const items = [...list.children];
  const change = items.findIndex((item, ply) => ply >= history.length || item.textContent !== history[ply].number + history[ply].shown);
  const kept = change < 0 ? items.length : change;
  for (const item of items.slice(kept)) item.remove();
  list.append(...history.slice(kept).map(({ number, shown }) => h("li", {}, h("small", {}, number), shown)));
}

/** @param {App} app @param {Report<PlayView, PlayEvent>} report @returns {Screen} */
export function play(app, report) {
  const game = app.game(report.view.game);
  const isSolitaire = game.sides.length === 1;
  const sitting = new Sitting(app.link, report, { draw, complain });
  const { id } = sitting;
  sitting.pace = PACE;
  /** @param {unknown} command */
  const obey = (command) => sitting.obey(command);
  const stage = new Stage("play", {
    move: (gesture) => move({ gesture }),
    // A hint that is cut short still gives the best move so far.
    stop: () => (sitting.view.phase === "computer" ? obey("stop") : sitting.stop()),
  });
  const { board } = stage;
  board.addEventListener("place", (event) => obey({ "toggle-dead": /** @type {PlaceEvent} */ (event).detail.place }));

  /** Any command ends a search in the worker, which would leave this move to be played for the computer. @param {unknown} command */
  async function move(command) {
    if (sitting.view.phase === "computer") throw new Error("it is the computer's turn");
    return obey(command);
  }

  async function resign() {
    const [title, yes] = isSolitaire ? ["Give up this game?", "Give up"] : ["Resign this game?", "Resign"];
    if (await dialog(title, h("p", {}, "Undo takes it back."), { yes, isGrave: true })) await obey("resign");
  }

  async function changePlayers() {
    const seat = await askForPlayers(game, sitting.view.players, "Go on");
    if (seat) await obey({ seat });
  }

  const review = () => app.open({ "review-of": id });
  const undo = button("Undo", () => obey("undo"), { icon: "undo", key: "u" });
  const redo = button("Redo", () => obey("redo"), { icon: "redo", key: "r" });
  const hint = button("Hint", () => obey({ hint: null }), { icon: "hint", key: "h" });
  const solve = button("Winnable?", () => obey("solve"), { kind: "solver" });
  const giveUp = button(isSolitaire ? "Give up" : "Resign", resign, { icon: "flag", kind: "quiet" });
  const typed = h("input", { ariaLabel: "Type a move", placeholder: "Type a move", autocomplete: "off", spellcheck: false });
  const players = h("div", "players");
  const moves = h("ol", { className: "moves", ariaLabel: "Moves", tabIndex: 0 });
  const [said, next] = [h("p", "said"), h("div", "tools")];
  fill(
    stage.panel,
    players,
    moves,
    said,
    next,
    h("div", "tools", stage.buttons, undo, redo, hint, isSolitaire && game.has_solver && solve),
    form(async () => (await move({ type: typed.value })) && (typed.value = ""), "", typed),
    h(
      "div",
      "tools minor",
      giveUp,
      rulesButton(game),
      button("Players", changePlayers, { icon: "people", kind: "quiet" }),
      report.view.board.surface !== "table" && button("Turn", () => sitting.turn(), { icon: "turn", kind: "quiet", key: "f" }),
      button("Download", () => saveGame(app, game, id), { icon: "save", kind: "quiet" }),
      button("Review", review, { icon: "graph", kind: "quiet" }),
    ),
  );

  /** @param {PlayView["phase"]} phase What comes next, when it is not a person's move. */
  function nextSteps(phase) {
    if (phase === "paused") return button("Let the computer go on", () => obey("resume"), { icon: "play", kind: "primary" });
    if (phase === "marking") return button("Accept the score", () => obey("score"), { icon: "tick", kind: "primary" });
    const another = h("a", { className: "button", href: address("play", { game: game.name }) }, "New game");
    return phase === "over" && [button("Review the game", review, { icon: "graph", kind: "primary" }), another];
  }

  /** @type {{position: string, words?: string, marks: Annotation[]}} It holds until the position changes. */
  let advice = { position: "", marks: [] };

  /** @param {PlayView} view @param {PlayEvent[]} events */
  function draw(view, events) {
    const { phase, history, summary, doing } = view;
    const played = events.flatMap(({ moved }) => moved ?? []);
    const position = JSON.stringify([history.length, history.at(-1)]);
    if (position !== advice.position) advice = { position, marks: [] };
    for (const event of events) {
      advice.words = remark(event) ?? advice.words;
      if (event.hint?.gesture) advice.marks = [{ kind: "hint", places: event.hint.gesture.places }];
    }

    board.mode = phase === "marking" ? "place" : "move";
    board.show(view.board, played.map(({ gesture }) => gesture));
    board.annotate([...advice.marks, { kind: "dead", places: view.dead }]);
    const news = [...played.slice(0, 2).map(({ announcement }) => announcement), ...events.map(remark)];
    if (events.some(({ stepped, marked, ended }) => stepped || marked || ended)) news.push(summary);
    if (news.some(Boolean)) board.say(news.filter(Boolean).join(" "));

    const mover = view.status.Turn && game.sides[view.status.Turn === "First" ? 0 : 1];
    const lines = summary.split("\n");
    stage.describe({ title: game.title, headline: [mover && !isSolitaire && sideDot(mover), lines.at(-1)], picture: view.board, doing });
    fill(said, [...lines.slice(0, -1), phase === "marking" ? MARKING : advice.words].filter(Boolean).join("\n"));
    /** @param {string} side @param {number} index */
    const seat = (side, index) => {
      const name = view.players[index] === HUMAN ? "A person" : `${capital(view.players[index])} (computer)`;
      return h("span", side === mover ? "to-move" : "", sideDot(side), h("strong", {}, capital(side)), h("small", {}, name));
    };
    fill(players, !isSolitaire && game.sides.map(seat));
    listMoves(moves, history);
    if (events.length || !moves.scrollTop) scrollTo(moves, moves.lastElementChild);
    refill(next, phase, () => nextSteps(phase));
    enable(undo, view.can_undo);
    enable(redo, view.can_redo);
    enable(giveUp, mover);
    for (const asking of [hint, solve]) enable(asking, mover && !doing);
  }

  return { title: game.title, element: stage.element, sitting };
}
