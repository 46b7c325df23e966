// Solving puzzles: with a profile, in a timed run, or from a pack.

import { address } from "../app.js";
import { button, fill, h } from "../dom.js";
import { Exercise, isOver, task } from "../parts/exercise.js";
import { complain, dialog, toast } from "../parts/notices.js";
import { Stage, rulesButton, sideDot } from "../parts/stage.js";
import { Sitting } from "../sitting.js";
import { clock } from "../words.js";

/** @import { App, Screen } from "../app.js" */
/** @import { Report, Run, SolveEvent, SolveView } from "../protocol.js" */

/** @param {Run} run */
const score = ({ solved, puzzles, seconds }) => `${solved} of ${puzzles} in ${clock(seconds)}`;

/** @param {SolveEvent} event */
async function announce(event) {
  const [level, ended, nothing] = [event["level-reached"], event["run-ended"], event["nothing-left"]];
  if (level) toast(`You have reached level ${level}!`);
  if (nothing) toast(nothing);
  if (ended) await dialog("The run is over", [h("p", {}, `You solved ${score(ended.run)}.`), ended.best && h("p", "muted", `Your best before it was ${score(ended.best)}.`)]);
}

/** @param {App} app @param {Report<SolveView, SolveEvent>} report @returns {Screen} */
export function solve(app, report) {
  const game = app.game(report.view.game);
  const back = h("a", { className: "button quiet", href: address("train", { game: game.name }) }, "All puzzles");
  if (!report.view.exercise) {
    const element = h("div", "page empty", h("h1", {}, "Nothing to solve just now"), h("p", {}, report.view.nothing_left), back);
    return { title: "Train", element };
  }

  const sitting = new Sitting(app.link, report, { draw, complain });
  /** @param {unknown} exercise */
  const obey = (exercise) => sitting.obey({ exercise });
  const stage = new Stage("solve", { move: (touch) => obey({ touch }), stop: () => sitting.stop() });
  const exercise = new Exercise(stage.board, obey);
  const next = button("Next puzzle", () => sitting.obey("next"), { icon: "forward", key: "n" });
  const [about, standing, timer] = [h("p", "muted"), h("div", "figures"), h("strong")];
  const turn = report.view.exercise.board.surface !== "table" && button("Turn", () => sitting.turn(), { icon: "turn", kind: "quiet", key: "f" });
  fill(
    stage.panel,
    exercise.words,
    h("div", "tools", stage.buttons, exercise.hint, exercise.retry, exercise.reveal),
    h("div", "tools", next),
    standing,
    about,
    h("div", "tools minor", back, rulesButton(game), turn),
  );

  let ratingChange = 0;
  let runStart = 0;
  const tick = () => fill(timer, clock(Math.floor((performance.now() - runStart) / 1000)));
  const ticker = setInterval(tick, 500);

  /** @param {SolveView} view @param {SolveEvent[]} events */
  async function draw(view, events) {
    const { exercise: state, run, doing } = view;
    if (!state) {
      // A run whose last puzzle was passed over leaves none in hand.
      close();
      await Promise.all(events.map(announce));
      return location.replace(back.href);
    }
    const own = events.flatMap((event) => event.exercise ?? []);
    if (own.some(({ posed }) => posed)) ratingChange = 0;
    ratingChange = events.find(({ recorded }) => recorded)?.recorded?.rating_change ?? ratingChange;
    runStart = performance.now() - 1000 * (run?.run.seconds ?? 0);
    tick();
    const hasSides = game.sides.length > 1;
    const headline = [hasSides && sideDot(state.learner), task(state, hasSides)];
    stage.describe({ title: state.title || game.title, headline, picture: state.board, doing });
    exercise.hint.hidden = exercise.retry.hidden = Boolean(run);
    await exercise.show(state, own, doing);

    events.forEach(announce);
    next.classList.toggle("primary", isOver(state));
    const themes = view.listing?.themes.join(", ");
    fill(about, [`Level ${state.level}`, state.author && `by ${state.author}`, themes].filter(Boolean).join(" · "));
    /** @param {string} name @param {(Node | string | number | false)[]} value */
    const figure = (name, ...value) => h("div", "figure", h("small", {}, name), h("strong", {}, value));
    const change = ratingChange !== 0 && h("small", ratingChange > 0 ? "good" : "bad", ` ${ratingChange > 0 ? "+" : "−"}${Math.abs(ratingChange)}`);
    if (run) fill(standing, figure("Puzzle", `${run.number} of ${run.run.puzzles}`), figure("Solved", run.run.solved), figure("Time", timer));
    else if (view.standing) {
      const { level, rating, solved, puzzles } = view.standing;
      fill(standing, figure("Your level", level), figure("Rating", rating, change), figure("Solved", `${solved} of ${puzzles}`));
    } else fill(standing, figure("Puzzle", `${view.number} of ${view.count}`));
  }

  function close() {
    clearInterval(ticker);
    sitting.close();
  }

  return { title: `Train: ${game.title}`, element: stage.element, sitting: { refresh: () => sitting.refresh(), close } };
}
