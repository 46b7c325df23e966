// Nothing is lost to a reload, the back button, a second tab or a restart.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Server, Tab } from "./harness.js";

test("a game and a draft outlast a reload, the back button and a killed server", async (test) => {
  const server = await Server.start({ test });
  const tab = await Tab.open(test, server);
  await tab.play("go", { Size: "9" });
  await tab.move("E5", "C3");
  await tab.page.reload();
  await tab.moves(2);
  await tab.page.goBack();
  await tab.see("2 moves", ".kept");
  await tab.page.goForward();
  await tab.press("Review");
  await tab.press("Puzzle");
  await tab.press("Details");
  await tab.field("Title").fill("Half done");
  await tab.press("Lines");
  await tab.click("G7");
  await tab.holds("G7", "black stone");

  await server.stop();
  await tab.see("connection to Parlour is lost", ".banner");
  const again = new Tab(tab.page, (await server.listen()).url);
  await again.go("#/edit");
  await again.page.getByRole("link", { name: "Half done" }).click();
  await again.holds("G7", "black stone");
  await again.go("#/play");
  await again.page.getByRole("link", { name: "2 moves" }).click();
  await again.moves(2);
  await again.move("G3");

  await again.page.goBack();
  await again.page.getByRole("button", { name: /^Remove Go/ }).click();
  await again.press("Remove");
  await again.page.locator(".kept").waitFor({ state: "detached" });
});

test("a tab that has fallen behind overwrites nothing, and a lost move is taken back", async (test) => {
  const one = await Tab.open(test, await Server.start({ test }));
  await one.play("go", { Size: "9" });
  const other = await one.twin();
  await other.drawn(".frame > svg");
  await other.page.evaluate(() => window.addEventListener("focus", (event) => event.stopImmediatePropagation(), true));
  await one.move("E5");
  await other.click("C3");
  await other.see("Another tab has changed this", ".toast");
  assert.deepEqual(await other.page.locator(".moves li").allTextContents(), ["1.E5"]);

  await other.page.context().setOffline(true);
  await other.click("C3");
  await other.see("connection to Parlour is lost", ".banner");
  await other.drawn(".ghost.placed", "detached");
  await other.page.context().setOffline(false);
  await other.page.locator(".banner:empty").waitFor({ state: "attached" });
  await other.move("C3");
});
