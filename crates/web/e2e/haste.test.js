// A person who is quicker than the server gets what a slower one would.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Server, Tab } from "./harness.js";

const server = await Server.start();

test("a second touch takes a stone or a mark off, and letters follow on", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.newProblem();
  await tab.unanswered(async () => {
    await tab.click("A1", "A1", "B2");
    await tab.press("Triangle");
    await tab.click("B2", "B2");
    await tab.press("Letter");
    await tab.click("D1", "E1");
  });
  await tab.drawn('.mark[data-place="E1"]');
  const drawn = await tab.board.locator(".piece, .mark").evaluateAll((all) => all.map((it) => it.dataset.place + it.textContent.trim()));
  assert.deepEqual(drawn.sort(), ["B2", "D1A", "E1B"]);
});

test("a click counts when a picture arrives between its press and its release", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.newProblem();
  await tab.unanswered(async () => {
    await tab.click("B2");
    await tab.page.mouse.move(...(await tab.pointOf("C3")));
    await tab.page.mouse.down();
  });
  await tab.holds("B2", "black stone");
  await tab.page.mouse.up();
  await tab.holds("C3", "black stone");
});

test("a change to a line reaches that line, and undoes no other change", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.newProblem();
  await tab.press("Lines");
  for (const place of ["A1", "B1", "C1"]) {
    await tab.click(place);
    await tab.holds(place, "black stone");
    await tab.page.locator(".tools").getByRole("button", { name: "Right" }).click();
    await tab.holds(place, null);
  }
  await tab.unanswered(async () => {
    await tab.press("Remove line 1");
    await tab.press("Remove line 1");
    await tab.page.getByTitle("Mark line 2 wrong").click();
    await tab.page.getByLabel("Comment on line 2").fill("Too slow.");
    await tab.page.locator(".lines").getByRole("button", { name: "C1" }).click();
  });
  await tab.holds("C1", "black stone");
  const rows = await tab.page.locator(".lines li").evaluateAll((all) => all.map((it) => it.textContent + it.querySelector("textarea").value));
  assert.deepEqual(rows, ["WrongB1Too slow.", "RightC1"]);
});

test("a switch pressed twice is as it was", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.review("(;GM[1]SZ[5];B[cc])");
  await tab.unanswered(async () => {
    await tab.keys("Home", "a", "a");
    await tab.click("A1");
  });
  await tab.see("A1", ".tree");
  assert.equal(await tab.button("Best moves").getAttribute("aria-pressed"), "false");
});
