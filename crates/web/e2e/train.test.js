// Profiles, collections and solving.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Server, Tab } from "./harness.js";
import { MARKUP, PACK } from "./samples.js";

const server = await Server.start();
server.import(PACK);
const profiles = () => server.run("profile", "list").map(({ name }) => name);
const club = (tab) => tab.page.getByRole("region", { name: "Club night" });

async function arrive(test, name, options) {
  server.run("profile", "add", name);
  const tab = await Tab.open(test, server, options);
  await tab.go("#/train?game=go");
  await tab.page.getByLabel("Profile", { exact: true }).selectOption(name);
  await tab.page.reload();
  return tab;
}

test("profiles are made, chosen and removed, in the command line's store", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.go("#/train?game=go");
  await tab.field("Name").fill("Zoë");
  await tab.keys("Enter");
  await tab.press("Set the level");
  await tab.field("Level").fill("2");
  await tab.keys("Enter");
  await tab.see(/^Level2/, ".standing");

  await tab.press("New profile");
  await tab.field("Name").fill(MARKUP);
  await tab.press("Create");
  await tab.see(/^Level1/, ".standing");
  assert.deepEqual(new Set(profiles()), new Set(["Zoë", MARKUP]));
  await tab.press("Remove the profile");
  await tab.see(MARKUP, "dialog");
  await tab.press("Remove");
  await tab.see(/^Level2/, ".standing");
  assert.deepEqual([...new Set(profiles())], ["Zoë"]);
});

test("a puzzle is missed, hinted at and solved", async (test) => {
  const tab = await arrive(test, "Ada");
  await club(tab).scrollIntoViewIfNeeded();
  await club(tab).locator(".puzzle parlour-board .piece").first().waitFor();
  await tab.page.getByRole("button", { name: "Zoë’s capture" }).click();
  await tab.see("Black to play. Capture the white stone", ".headline");
  await tab.see(`by ${MARKUP}`, ".panel");
  await tab.see("A", 'parlour-board .mark[data-place="D1"]');
  await tab.see("C", "parlour-board .names");
  assert.equal(await tab.pointOf("J9"), undefined, "the far corner is cropped");

  await tab.click("B3");
  await tab.holds("C1", "white stone");
  await tab.see("White runs.", ".words");
  await tab.see(/Rating\d+ −\d+/, ".figures");
  await tab.press("Again");
  await tab.holds("B3", null);
  await tab.press("Hint");
  await tab.see("Count its liberties.", ".words");
  await tab.press("Hint");
  await tab.drawn(".area");
  await tab.press("Hint");
  await tab.drawn('.hint[data-at="C1"]');
  await tab.click("C1");
  await tab.see("Solved!", ".verdict");
  await tab.see("That fills the last one.", ".words");
  await tab.see(/Solved1 of/, ".figures");
});

test("a collection is trained by touch, to its end", async (test) => {
  const tab = await arrive(test, "Ben", PHONE);
  await club(tab).getByRole("button", { name: "Train these" }).tap();
  for (const solved of [1, 2]) {
    await tab.drawn(".frame[data-mode=move]");
    const point = (await tab.page.locator("h1").textContent()) === "Zoë’s capture" ? "C1" : "B1";
    await tab.tap(point, point);
    await tab.see(new RegExp(`Rating\\d+ \\+\\d+Solved${solved} of`), ".figures");
    await tab.button("Next puzzle").tap();
  }
  await tab.see("You have solved every puzzle here");
  await tab.page.getByRole("link", { name: "All puzzles" }).tap();
  await tab.see("2 of 2 solved", "section");
  await tab.page.locator(".standing .graph").waitFor();
});

test("every game has a course, and a timed run gives no hints", async (test) => {
  const tab = await arrive(test, "Cy");
  for (const game of ["solitaire-chess", "klondike", "checkers", "bounce", "go"]) {
    await tab.go(`#/train?game=${game}`);
    await tab.page.locator(`#game-${game}[aria-current=true]`).waitFor();
    await tab.page.locator(".puzzle parlour-board svg").last().waitFor();
    await tab.press("Start training");
    await tab.press("Hint");
    await tab.page.locator(".words .hint").waitFor();
  }
  await tab.page.goBack();
  await tab.press("Timed run");
  await tab.see("Puzzle1 of 10", ".figures");
  assert.ok(await tab.button("Hint").isHidden());
  for (let number = 2; number <= 10; number += 1) {
    await tab.keys("n");
    await tab.see(`Puzzle${number} of 10`, ".figures");
  }
  await tab.keys("n");
  await tab.see("You solved 0 of 10", "dialog");
  await tab.press("Close");
  await tab.see("Best run0 of 10", ".standing");
});

test("a large collection is shown and trained level by level", async (test) => {
  const puzzle = (_, index) => {
    const rows = Array.from({ length: 9 }, (_, row) => (index >> row) & 1 ? "X...." : ".....").join("/");
    return `(game: "go", title: "No. ${index}", collection: "Large", level: ${index < 100 ? 2 : 1}, position: "${rows} b", lines: [(moves: ["E1"], right: true)])`;
  };
  server.import(`(version: 2, puzzles: [${Array.from({ length: 101 }, puzzle)}])`);
  const tab = await arrive(test, "Di");
  const level = (number) => tab.page.getByRole("region", { name: `Large, level ${number}` });
  await level(2).getByRole("button", { name: "Show more" }).click();
  await level(2).locator(".puzzle.locked parlour-board").nth(71).waitFor();
  await level(2).getByRole("button", { name: "Train these" }).click();
  await tab.see("open at level 2");
  await tab.page.goBack();
  await level(1).getByRole("button", { name: "Train these" }).click();
  await tab.see("No. 100", "h1");
});
