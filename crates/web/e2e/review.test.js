// Opening a game, walking its tree, and learning from its mistakes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Server, Tab, fixture } from "./harness.js";
import { BLUNDER, MARKUP } from "./samples.js";

const server = await Server.start();
const isAt = (tab, move) => tab.see(move, ".tree [aria-current]");

test("the arrow keys walk a tree, and moves and comments are added to it", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.go("#/review");
  await tab.button("Open a file").waitFor();
  await tab.drop({ "club.sgf": fixture("go/club.sgf") });
  await tab.see("Zoë", "dialog");
  await tab.press("Open");
  await isAt(tab, "start");
  await tab.keys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
  await isAt(tab, "5.F6");
  await tab.keys("ArrowDown");
  await isAt(tab, "5.F4");
  await tab.hear("Too soon.");
  await tab.keys("End");
  await tab.holds("F6", "white stone");
  await tab.keys("Home");
  await tab.holds("E5", null);

  await tab.click("C3");
  await tab.see("1.C3", ".variation");
  await tab.page.getByLabel("Comment").fill(MARKUP);
  await tab.press("Download");
  await tab.field("Format").selectOption("sgf");
  const written = await tab.download("Download");
  for (const part of ["ZZ[our own]", "Too soon.", `B[cg]C[${MARKUP}]`]) assert.ok(written.includes(part), written);

  await tab.press("Best moves");
  await tab.drawn(".best");
  await tab.drawn(".candidate");
  await tab.page.locator(".candidates button").first().click();
  await isAt(tab, /^2\./);
  await tab.press("Play on");
  await tab.press("Play");
  await tab.moves(2);
});

test("a file is chosen in any encoding, and text that is no game says so", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.go("#/review");
  await tab.field("Or paste one").fill("1. e4 e5");
  await tab.press("Review it");
  await tab.page.locator(".toast.bad").waitFor();
  assert.equal(await tab.field("Or paste one").inputValue(), "1. e4 e5");

  const record = "(;GM[1]CA[ISO-8859-1]SZ[9]PB[Zoë]\r\n;B[ee])";
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.press("Open a file");
  await (await chooser).setFiles({ name: "OLD.SGF", mimeType: "text/plain", buffer: Buffer.from(record, "latin1") });
  await tab.press("About");
  await tab.see("Zoë", "dialog");
  await tab.review(record);
  await tab.press("About");
  await tab.see("Zoë", "dialog");
  await tab.review("1. 11-15 23-19 2. 8-11");
  await tab.see("23-19", ".tree");
});

test("mistakes are marked, graphed and trained on", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.review(BLUNDER);
  await tab.press("Find mistakes");
  await tab.see("??", ".tree .blunder");
  await tab.see("1 blunder", ".tallies");
  await tab.page.locator(".graph rect").first().click();
  await tab.drawn(".badge.blunder");
  await tab.see("Better was", ".said");
  await tab.press("Train on them");
  await tab.see("Puzzle1 of 1", ".figures");
  for (const [from, to] of [["b1", "a1"], ["a1", "d1"], ["d1", "d3"]]) {
    await tab.click(from, to);
    await tab.holds(to, "rook");
  }
  await tab.see("Solved!", ".verdict");
});
