// The board itself, by mouse, by touch and by keyboard.

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { PHONE, Server, Tab, program } from "./harness.js";
import { ATARI, DEAL } from "./samples.js";

const server = await Server.start();
const DOUBLE_JUMP = "B:W14,23,32:B1,9";

const destinations = (tab) => tab.board.locator(".destination").evaluateAll((all) => all.map((it) => it.dataset.at).sort());

/** Notes what the page animates from now on, and gives a way to read that. */
async function watchAnimations(tab) {
  const noted = await tab.page.evaluateHandle(() => {
    const [noted, { animate }] = [[], Element.prototype];
    Element.prototype.animate = function (frames, timing) {
      noted.push(`${this.dataset.holds}: ${Object.keys(frames[0] ?? frames)}`);
      return animate.call(this, frames, timing);
    };
    return noted;
  });
  return () => noted.jsonValue();
}

test("a piece shows where it can go, and moves by clicks or by a drag", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.play("checkers");
  await tab.click("11");
  assert.deepEqual(await destinations(tab), ["15", "16"]);
  await tab.click("15");
  await tab.hear("Black plays 11-15");
  assert.equal(await tab.board.locator(".last").count(), 2);
  await tab.drag("22", "18");
  await tab.holds("18", "white man");

  await tab.drag("9", "13");
  await tab.see(/captur/i, ".toast");
  await tab.holds("9", "black man");
  const animated = await watchAnimations(tab);
  await tab.move("15 22");
  await tab.holds("18", null);
  assert.deepEqual(new Set(await animated()), new Set(["black man: translate", "white man: opacity"]));
});

test("a jump is made landing by landing, or to its end at once", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.play("checkers", { Position: DOUBLE_JUMP });
  await tab.click("9", "18");
  assert.deepEqual(await destinations(tab), ["27"]);
  await tab.click("27");
  await tab.see("9x18x27", ".moves");
  await tab.press("Undo");
  await tab.moves(0);
  await tab.drag("9", "27");
  await tab.see("9x18x27", ".moves");
});

test("a move shows before the server has answered", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.play("go", { Position: ATARI });
  await tab.click("C3");
  await tab.see(/C3/, ".toast");
  await tab.unanswered(async () => {
    await tab.click("C2");
    await tab.drawn(".ghost.placed");
  });
  await tab.holds("C3", null);
  await tab.see("Black has 1", ".notes");
});

test("cards are dragged, sent up by a double click, and never named while face down", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.play("klondike", { Position: DEAL });
  const animated = await watchAnimations(tab);
  await tab.drag("5C", "6H");
  await tab.lies("5C", "1");
  await tab.page.mouse.dblclick(...(await tab.pointOf("AS")));
  await tab.lies("AS", "spades");
  await tab.lies("3H", "7");
  assert.ok((await animated()).some((it) => it.endsWith("translate")));
  await tab.drag("8H", "QS");
  await tab.see(/8.*Q/, ".toast");
  await tab.move("stock");
  await tab.lies("AH", "waste");
  assert.doesNotMatch(await tab.board.evaluate((it) => new XMLSerializer().serializeToString(it.shadowRoot)), /\b(KH|4S|KS)\b/);
});

test("under a finger a stone is shown and then confirmed, and pieces are tapped or dragged", async (test) => {
  const tab = await Tab.open(test, server, PHONE);
  await tab.play("go", { Size: "9" });
  await tab.tap("C3");
  await tab.drawn(".ghost.aimed");
  await tab.tap("E5");
  await tab.hear("E5. Tap again");
  await tab.tap("E5");
  await tab.holds("E5", "black stone");
  await tab.moves(1);

  await tab.play("checkers");
  await tab.tap("11", "15");
  await tab.holds("15", "black man");
  await tab.swipe("24", "20");
  await tab.holds("20", "white man");

  await tab.play("klondike", { Position: DEAL });
  await tab.swipe("5C", "6H");
  await tab.lies("5C", "1");
  await tab.tap("AS", "spades");
  await tab.lies("AS", "spades");
});

test("a game is started and played with the keyboard alone, and is spoken", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.go("#/play?game=checkers");
  await tab.tabTo(tab.page.locator("#game-go"));
  await tab.keys("Enter");
  await tab.page.locator("#game-go[aria-current=true]").waitFor();
  await tab.tabTo(tab.field("White"));
  await tab.keys("Home", "Tab", "5", "Enter");
  await tab.tabTo(tab.board.getByRole("application"));
  await tab.hear("C3, empty");
  await tab.keys("Enter");
  await tab.hear("Black plays C3");
  await tab.keys("ArrowUp", "ArrowRight", " ");
  await tab.hear("White plays D4");
  await tab.keys("u");
  await tab.moves(1);
  await tab.tabTo(tab.page.getByLabel("Type a move"));
  await tab.keys("b", "2", "Enter");
  await tab.holds("B2", "white stone");

  await tab.play("klondike", { Position: DEAL });
  await tab.tabTo(tab.board.getByRole("application"));
  await tab.keys("Enter");
  await tab.lies("AH", "waste");
  await tab.keys("ArrowRight", "Enter");
  await tab.hear("AH picked up. It can go to hearts");
  await tab.keys("Escape");
  await tab.drawn(".selected", "detached");
  await tab.keys("Enter", "Enter");
  await tab.lies("AH", "hearts");
});

test("a user's own game is played on the same board", async (test) => {
  const own = await Server.start({ test, command: join(dirname(program), "examples/own_command") });
  const tab = await Tab.open(test, own);
  await tab.play("domineering", { Flat: "random" });
  await tab.click("b1");
  await tab.moves(2);
  await tab.holds("b2", "#");
});
