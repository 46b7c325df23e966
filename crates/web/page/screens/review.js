// Going over a game: its tree, the candidates, the graph and the mistakes.

import { button, enable, fill, h, refill } from "../dom.js";
import { saveGame } from "../parts/files.js";
import { chanceGraph } from "../parts/graph.js";
import { complain, dialog, toast } from "../parts/notices.js";
import { askForPlayers, usualPlayers } from "../parts/options.js";
import { Stage, sideDot } from "../parts/stage.js";
import { SIGNS, drawTree } from "../parts/tree.js";
import { Sitting } from "../sitting.js";
import { capital, count } from "../words.js";

/** @import { App, Screen } from "../app.js" */
/** @import { Annotation } from "../board/overlay.js" */
/** @import { Icon } from "../dom.js" */
/** @import { Candidate, Report, ReviewEvent, ReviewView, Summary } from "../protocol.js" */

/** @param {Candidate} candidate */
const outlook = ({ result, chance }) => (result === "unknown" ? `${Math.round(100 * chance)}%` : result);

/** @param {ReviewView} view @returns {Annotation[]} */
function annotations({ board, candidates, remark, judged, node }) {
  const placesOf = (/** @type {string} */ move) => board.moves.find((it) => it.move === move)?.places ?? [];
  /** @param {Candidate} it @param {number} rank @returns {Annotation} */
  const candidate = (it, rank) => ({ kind: rank ? "candidate" : "best", places: placesOf(it.move), label: outlook(it).replace("%", "") });
  const drawn = candidates.map(candidate).reverse();
  const mark = judged?.find((it) => it.node === node)?.mark;
  if (!remark || !mark) return drawn;
  if (!drawn.length) drawn.push({ kind: "hint", places: remark.better });
  return [...drawn, { kind: "badge", places: remark.places, label: SIGNS[mark], tone: mark }];
}

/** @param {Summary} summary */
function tally({ side, inaccuracies, mistakes, blunders }) {
  return h(
    "li",
    {},
    h("strong", {}, capital(side)),
    h("span", "inaccuracy", count(inaccuracies, "inaccuracy", "inaccuracies")),
    h("span", "mistake", count(mistakes, "mistake")),
    h("span", "blunder", count(blunders, "blunder")),
  );
}

/** @param {App} app @param {Report<ReviewView, ReviewEvent>} report @returns {Screen} */
export function review(app, report) {
  const game = app.game(report.view.game);
  const sitting = new Sitting(app.link, report, { draw, complain });
  const { id } = sitting;
  /** @param {unknown} command */
  const obey = (command) => sitting.obey(command);
  /** @param {number} node */
  const goTo = (node) => obey({ "go-to": node });
  const stage = new Stage("review", { move: (gesture) => obey({ gesture }), stop: () => obey("stop") });

  async function remove() {
    const words = h("p", {}, "All the moves and comments after it go too.");
    if (await dialog("Remove this move?", words, { yes: "Remove", isGrave: true })) await obey("remove");
  }

  async function playOn() {
    const players = await askForPlayers(game, usualPlayers(game), "Play");
    if (players) await app.open({ "play-on": { id, players } });
  }

  function showTags() {
    const rows = sitting.view.tags.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]);
    return dialog("About this game", h("dl", {}, rows));
  }

  /** @param {ReviewView} view */
  function toNextMistake({ judged, nodes, node }) {
    const [marked, ply] = [judged?.filter(({ mark }) => mark) ?? [], nodes.find((it) => it.id === node)?.ply ?? 0];
    return { "go-to": (marked.find((it) => it.ply > ply) ?? marked.at(0))?.node ?? node };
  }

  /** @param {string} label @param {unknown} command @param {Icon} icon @param {string} key */
  const step = (label, command, icon, key) => button(label, () => obey(command), { icon, key, kind: "icon-only" });
  /** @param {string} label @param {() => unknown} act @param {Icon} icon */
  const minor = (label, act, icon) => button(label, act, { icon, kind: "quiet" });
  const analyse = button("Best moves", () => sitting.decide((view) => ({ analyse: !view.is_analysing })), { icon: "hint", key: "a" });
  const judge = button("Find mistakes", () => obey("judge"), { icon: "graph", kind: "primary" });
  const onMistakes = h(
    "div",
    "tools",
    button("Next mistake", () => sitting.decide(toNextMistake), { key: "n" }),
    button("Train on them", () => obey("make-puzzles"), { kind: "primary" }),
    button("Write in", () => obey("annotate")),
  );
  const [promote, cut] = [minor("Main line", () => obey("promote"), "tick"), minor("Remove", remove, "bin")];
  const tree = h("div", { className: "tree", role: "group", ariaLabel: "Moves" });
  const candidates = h("ol", { className: "candidates", ariaLabel: "Best moves" });
  const [said, graph] = [h("p", "said"), h("div", "verdicts")];
  const comment = h("textarea", { rows: 2, ariaLabel: "Comment", placeholder: "A comment on this move" });
  comment.oninput = () => obey({ comment: comment.value });
  fill(
    stage.panel,
    h(
      "div",
      "tools steps",
      step("First move", "first", "first", "Home"),
      step("Back", "back", "back", "ArrowLeft"),
      step("Forward", "forward", "forward", "ArrowRight"),
      step("Last move", "last", "last", "End"),
      step("Variation above", { sibling: false }, "up", "ArrowUp"),
      step("Variation below", { sibling: true }, "down", "ArrowDown"),
    ),
    tree,
    said,
    candidates,
    graph,
    h("div", "tools", stage.buttons, analyse, judge),
    onMistakes,
    comment,
    h(
      "div",
      "tools minor",
      promote,
      cut,
      minor("Play on", playOn, "play"),
      report.view.board.surface !== "table" && button("Turn", () => sitting.turn(), { icon: "turn", kind: "quiet", key: "f" }),
      minor("Download", () => saveGame(app, game, id), "save"),
      app.hello.has_store && !game.hides && minor("Puzzle", () => app.open({ "draft-of": id }), "pen"),
      report.view.tags.length > 0 && minor("About", showTags, "book"),
    ),
  );

  let shownNode = report.view.node;

  /** @param {ReviewView} view @param {ReviewEvent[]} events */
  function draw(view, events) {
    const { judged, remaining, summaries } = view;
    const played = events.flatMap(({ moved }) => moved ?? []);
    const here = view.nodes.find((node) => node.id === view.node);
    stage.board.show(view.board, played.map(({ gesture }) => gesture));
    stage.board.annotate(annotations(view));
    if (view.node !== shownNode) stage.board.say([here?.number, played[0]?.narration ?? here?.label, view.remark?.words, view.comment].join(" "));
    shownNode = view.node;

    const doing = view.doing === "reviewing" ? `reviewing, ${remaining} to go` : view.doing;
    const lines = view.summary.split("\n");
    stage.describe({ title: `Review: ${game.title}`, headline: [view.turn && sideDot(view.turn), lines.at(-1)], picture: view.board, doing });
    const seesAll = game.hides && (view.is_analysing || judged) && "The analysis sees every card.";
    fill(said, [...lines.slice(0, -1), view.remark?.words, seesAll].filter(Boolean).join("\n"));
    refill(candidates, view.candidates, () =>
      view.candidates.map((it) => h("li", {}, h("button", { onclick: () => obey({ play: it.shown }) }, it.shown, h("small", {}, outlook(it))))),
    );
    const label = `The chance ${game.sides.length > 1 ? `for ${capital(game.sides[0])}` : "of winning"}`;
    fill(graph, judged && [h("small", {}, label), chanceGraph(view, label, goTo), h("ul", "tallies", summaries.map(tally))]);
    if (sitting.isCurrent && comment.value !== view.comment) comment.value = view.comment;
    analyse.ariaPressed = String(view.is_analysing);
    onMistakes.hidden = remaining > 0 || !judged?.some(({ mark }) => mark);
    judge.classList.toggle("primary", !judged);
    enable(judge, !remaining && view.nodes.length > 1);
    for (const editing of [promote, cut]) enable(editing, here?.parent !== null);
    drawTree(tree, view, goTo);

    const made = events.find(({ puzzles }) => puzzles !== undefined);
    if (made?.puzzles) app.open({ mistakes: id });
    else if (made) toast("None of these mistakes makes a puzzle with an answer that can be proved.", "bad");
  }

  return { title: `Review: ${game.title}`, element: stage.element, sitting };
}
