// Writing a puzzle: its position, its lines and its words. Each keystroke is kept as a draft.

import { address } from "../app.js";
import { button, enable, field, fill, h, icon, refill, select } from "../dom.js";
import { download } from "../parts/files.js";
import { drawLines } from "../parts/lines.js";
import { complain, dialog, toast } from "../parts/notices.js";
import { optionControl, optionField } from "../parts/options.js";
import { Palette, markTools, pieceTools } from "../parts/palette.js";
import { Stage, sideDot } from "../parts/stage.js";
import { Sitting } from "../sitting.js";
import { capital, sentence } from "../words.js";

/** @import { App, Screen } from "../app.js" */
/** @import { PlaceEvent } from "../board/element.js" */
/** @import { Tool } from "../parts/palette.js" */
/** @import { EditorEvent, EditorView, Game, Report } from "../protocol.js" */
/**
 * @typedef {(command: unknown) => Promise<boolean>} Obey
 * @typedef {[HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement, string]} Binding A field, and its value.
 * @typedef {{name: string, element: HTMLElement, palette?: Palette, draw: (view: EditorView) => Binding[]}} Tab
 */

/** @param {EditorView} first @param {Obey} obey @param {() => void} redraw @returns {Tab} */
function positionTab(first, obey, redraw) {
  const palette = new Palette([...pieceTools(first), ...markTools()], redraw);
  const side = select(first.sides.map((name) => [name, capital(name)]), first.turn ?? first.sides[0]);
  side.onchange = () => obey({ start: side.value });
  const text = h("textarea", { rows: 2, spellcheck: false, onchange: () => obey({ position: text.value }) });
  const element = h(
    "div",
    "stack",
    palette.element,
    first.sides.length > 1 && field("First to move", side),
    field("The position as text", text),
    h("div", "tools", button("Undo", () => obey("undo"), { icon: "undo" })),
  );
  /** @param {EditorView} view @returns {Binding[]} */
  const draw = ({ turn, puzzle }) => [[side, turn ?? side.value], [text, document.activeElement === text ? text.value : puzzle.position]];
  return { name: "Position", element, palette, draw };
}

/** @param {Sitting<EditorView, EditorEvent>} sitting @param {() => void} redraw @param {HTMLElement} buttons @returns {Tab} */
function linesTab(sitting, redraw, buttons) {
  const palette = new Palette([{ name: "Play moves", face: icon("play") }, ...markTools()], redraw);
  /** @param {boolean} isRight */
  const end = (isRight) => sitting.decide(({ lines, listed_as }) => ({ "end-line": [isRight, listed_as === null ? "" : lines[listed_as].comment] }));
  const endings = [
    button("Right", () => end(true), { icon: "tick", kind: "good" }),
    button("Wrong", () => end(false), { icon: "cross", kind: "bad" }),
    button("Take back a move", () => sitting.obey("undo"), { icon: "back", kind: "icon-only" }),
    button("Back to the start", () => sitting.obey("rewind"), { icon: "first", kind: "icon-only" }),
  ];
  const note = h("textarea", { rows: 1, ariaLabel: "Comment on this move", placeholder: "A comment on this move" });
  note.oninput = () => sitting.obey({ note: note.value });
  const [open, list] = [h("p", "said"), h("ol", { className: "lines", ariaLabel: "Lines" })];
  /** @param {EditorView} view @returns {Binding[]} */
  function draw({ line, lines, note: words }) {
    fill(open, line.join("  ") || "Play a line on the board, for both sides. Then mark it right or wrong.");
    note.hidden = !line.length;
    for (const ending of endings) enable(ending, line.length);
    return [[note, words ?? ""], ...drawLines(list, lines, (commandFor) => sitting.decide(commandFor))];
  }
  return { name: "Lines", element: h("div", "stack", palette.element, open, note, h("div", "tools", buttons, endings), list), palette, draw };
}

/** @param {Game} game @param {Obey} obey @returns {Tab} */
function detailsTab(game, obey) {
  /** @param {"title" | "author" | "collection" | "goal" | "comment" | "idea"} name @param {string} label */
  function text(name, label) {
    const input = name === "comment" ? h("textarea", { rows: 2 }) : h("input", { autocomplete: "off" });
    input.oninput = () => obey({ text: [name, input.value] });
    return { name, input, field: field(label, input) };
  }
  const short = [text("title", "Title"), text("author", "Author"), text("collection", "Collection")];
  const long = [text("goal", "Goal"), text("comment", "Introduction"), text("idea", "First hint")];
  const level = h("input", { type: "number", min: "1", max: "255", required: true });
  level.oninput = () => level.validity.valid && obey({ level: level.valueAsNumber });
  const terms = game.options
    .filter(({ scope, value }) => scope === "solve" && value !== null)
    .map((option) => ({ option, control: optionControl(option) }));
  for (const { option, control } of terms) control.onchange = () => obey({ term: [option.name, control.value] });
  const element = h(
    "div",
    "stack",
    h("div", "fields", short.map((it) => it.field), field("Level", level)),
    long.map((it) => it.field),
    terms.length > 0 && h("details", {}, h("summary", {}, "What the solver is asked"), h("div", "fields", terms.map((it) => optionField(it.option, it.control)))),
  );
  /** @param {Binding[0]} control @param {string} value @returns {Binding} */
  const unlessTyping = (control, value) => [control, document.activeElement === control ? control.value : value];
  /** @param {EditorView} view */
  const draw = ({ puzzle }) => [
    ...[...short, ...long].map(({ name, input }) => /** @type {Binding} */ ([input, puzzle[name] ?? ""])),
    ...terms.map(({ option, control }) => unlessTyping(control, puzzle.terms?.[option.name] ?? "")),
    unlessTyping(level, String(puzzle.level)),
  ];
  return { name: "Details", element, draw };
}

/** @param {App} app @param {Report<EditorView, EditorEvent>} report @returns {Screen} */
export function editor(app, report) {
  const game = app.game(report.view.puzzle.game);
  const sitting = new Sitting(app.link, report, { draw, complain });
  /** @type {Obey} */
  const obey = (command) => sitting.obey(command);
  const redraw = () => draw(sitting.view, []);
  const stage = new Stage("edit", { move: (touch) => obey({ touch }), stop: () => sitting.stop() });
  const tabs = [positionTab(report.view, obey, redraw), linesTab(sitting, redraw, stage.buttons), detailsTab(game, obey)];
  let tab = tabs[report.view.lines.length || report.view.line.length || !report.view.palette.length ? 1 : 0];
  stage.board.addEventListener("place", (event) => {
    const command = tab.palette?.tool.command;
    if (command) sitting.decide((view) => command(/** @type {PlaceEvent} */ (event).detail.place, view));
  });

  /** @param {Tab} chosen */
  async function turnTo(chosen) {
    // Setting up goes back to the start, which must not cost a line that is half played.
    if (chosen === tabs[0] && !sitting.isCurrent) await sitting.refresh();
    if (chosen === tabs[0] && sitting.view.is_line_new) throw new Error("mark the open line right or wrong first, or take it back");
    if (chosen === tabs[0] && sitting.view.line.length) await obey("rewind");
    tab = chosen;
    redraw();
  }

  /** @param {EditorEvent} event */
  async function announce({ saved, clashed }) {
    if (saved) toast(saved.merged.length ? `Saved, with someone else's changes to: ${saved.merged.join(", ")}.` : "Saved.");
    if (saved?.overruled) download({ name: `puzzle-${saved.id}-overruled.ron`, text: saved.overruled, dropped: [] });
    if (!clashed) return;
    const words = [h("p", {}, sentence(clashed)), h("p", {}, "If you save yours, theirs is downloaded as a file.")];
    if (await dialog("Someone else has changed this puzzle", words, { yes: "Save mine", isGrave: true })) await obey({ save: { overrule: true } });
  }

  const switches = tabs.map((it) => button(it.name, () => turnTo(it)));
  const findings = h("div", { className: "words", ariaLive: "polite" });
  const verify = button("Verify", () => obey("verify"), { icon: "eye" });
  const save = button("Save", () => obey({ save: { overrule: false } }), { icon: "tick", kind: "primary" });
  const done = h("a", { className: "button quiet", href: address("edit", { game: game.name }) }, "All puzzles");
  fill(
    stage.panel,
    h("div", { className: "tabs", role: "group", ariaLabel: "Parts of the puzzle" }, switches),
    h("div", "sheet", tabs.map((it) => it.element)),
    findings,
    h("div", "tools", done, game.has_solver && verify, save),
  );

  /** @param {EditorView} view @param {EditorEvent[]} events */
  function draw(view, events) {
    const { turn, audit, fault, doing } = view;
    /** @type {Tool | undefined} */
    const tool = tab.palette?.tool;
    Object.assign(stage.board, { mode: tool ? (tool.command ? "place" : "move") : "view", stamp: tool?.stamp });
    stage.board.show(view.board, events.flatMap(({ moved }) => moved ?? []));
    if (events.some(({ moved }) => moved)) stage.board.say(view.line.at(-1) ?? "");
    const state = view.is_saved && view.stored_as !== null ? "saved" : "draft";
    const headline = turn && game.sides.length > 1 ? [sideDot(turn), `${capital(turn)} to move.`] : game.title;
    stage.describe({ title: `${view.puzzle.title || "A new puzzle"} · ${state}`, headline, picture: view.board, doing });
    tabs.forEach((it, index) => {
      it.element.hidden = it !== tab;
      switches[index].ariaPressed = String(it === tab);
      // A view that is behind the typing must not undo it.
      for (const [control, value] of it.draw(view)) if (sitting.isCurrent && control.value !== value) control.value = value;
    });
    refill(findings, [audit, fault], () => [
      fault && h("p", "muted", `Not ready yet: ${fault}.`),
      audit && h("p", `verdict ${audit.is_sound ? "good" : "bad"}`, audit.words.map(sentence).join("\n")),
    ]);
    enable(verify, !fault && !doing);
    events.forEach(announce);
  }

  return { title: `Edit: ${game.title}`, element: stage.element, sitting };
}
