// Playing each game, against people and the computer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Server, Tab } from "./harness.js";

const server = await Server.start();

test("the computer answers, hints, and is taken back with the person's move", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.play("bounce", { Size: "6", Blue: "greedy" });
  await tab.click("b1", "a1");
  await tab.moves(2);
  await tab.hear("Blue plays");
  await tab.see("Red to move", ".headline");
  await tab.press("Hint");
  await tab.drawn(".hint");
  await tab.see(/^Try /, ".said");
  await tab.press("Undo");
  await tab.moves(0);
  await tab.drawn(".hint", "detached");
  await tab.press("Redo");
  await tab.moves(2);

  await tab.press("Rules");
  await tab.see("group", "dialog");
  await tab.press("Close");
  await tab.press("Resign");
  await tab.press("Resign");
  await tab.see("Red resigns. Blue wins.", ".headline");
  await tab.press("Review the game");
  await tab.see("b1-a1", ".tree");
});

test("a card and a deal are those of the command line, and a bad option says why", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.play("solitaire-chess", { Card: "3" });
  await tab.press("Winnable?");
  await tab.see("can still be won", ".said");
  const [{ line }] = server.run("solve", "solitaire-chess", "--card", "3");
  await tab.move(...line.map((move) => move.replace("-", " ")));
  await tab.see("The game is won", ".headline");

  await tab.play("klondike", { Pysol: "1", Draw: "3" });
  await tab.see("draw 3", ".notes");
  await tab.press("Download");
  const [{ position }] = server.run("show", "klondike", "--pysol", "1", "--open");
  assert.ok((await tab.download("Download")).includes(position));

  await tab.go("#/play?game=go");
  await tab.field("Size").fill("99");
  await tab.see(/size.*25/i, ".fault");
});

test("two passes end a game of Go, and its dead stones are marked", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.play("go", { Position: ".X.O./.X.O./.XXO./.X.O./OX.O. b", Komi: "0.5" });
  await tab.press("Pass");
  await tab.moves(1);
  await tab.press("Pass");
  await tab.button("Accept the score").waitFor();
  await tab.drawn('.dead[data-place="A1"]');
  await tab.see("Black wins", ".headline");
  await tab.click("A1");
  await tab.drawn(".dead", "detached");
  await tab.see("White wins", ".headline");
  await tab.click("A1");
  await tab.see("Black wins", ".headline");
  await tab.press("Accept the score");
  await tab.button("Review the game").waitFor();
  await tab.press("Download");
  await tab.field("Format").selectOption("sgf");
  assert.match(await tab.download("Download"), /RE\[B\+/);
});

test("a long think leaves the page alive, and can be stopped", async (test) => {
  const tab = await Tab.open(test, await Server.start({ test, flags: ["--time", "3600", "--threads", "1"] }));
  await tab.play("bounce", { Red: "best" });
  await tab.see("Thinking", ".busy");
  const before = await tab.pointOf("a1");
  await tab.click("a1");
  await tab.see("computer's turn", ".toast");
  await tab.press("Turn");
  await tab.page.waitForFunction(([x]) => document.querySelector("parlour-board").pointOf("a1")[0] !== x, before);
  await tab.press("Stop");
  await tab.button("Let the computer go on").waitFor();
  await tab.moves(0);

  await tab.press("Players");
  await tab.field("Red").selectOption("easy");
  await tab.press("Go on");
  await tab.moves(1);
  await tab.press("Hint");
  await tab.press("Stop");
  await tab.drawn(".hint");
});

test("two computers play a game out", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.play("bounce", { Size: "4", Red: "easy", Blue: "greedy" });
  await tab.see("wins", ".headline");
});

test("the theme follows the system until it is chosen", async (test) => {
  const tab = await Tab.open(test, server, { colorScheme: "dark" });
  const isDark = () => tab.page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)) < 128);
  await tab.go("");
  assert.ok(await isDark());
  await tab.press("Light or dark");
  await tab.page.reload();
  await tab.see("Start the game");
  assert.ok(!(await isDark()));
});
