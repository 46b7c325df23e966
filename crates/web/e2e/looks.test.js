// Every screen, on a phone and on a wide display. With PARLOUR_SHOTS set, their pictures go to that folder.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, Server, Tab, fixture } from "./harness.js";
import { DEAL, PACK } from "./samples.js";

const DISPLAYS = { phone: PHONE, wide: { viewport: { width: 1600, height: 900 } } };

/** What sticks out of the window, is cut short, or has no name for a screen reader. */
function flaws() {
  const found = document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["the page scrolls sideways"] : [];
  for (const it of document.querySelectorAll("button, a, input, select, textarea")) {
    const { left, right, width } = it.getBoundingClientRect();
    const name = it.ariaLabel || it.labels?.[0]?.textContent || (it.matches("button, a") && it.textContent);
    if (!width) continue;
    if (!name) found.push(`${it.tagName} in .${it.parentElement.className} has no name`);
    if (left < 0 || right > innerWidth) found.push(`${name} sticks out`);
    if (it.matches("button") && it.scrollWidth > it.clientWidth + 1) found.push(`${name} is cut`);
  }
  return found;
}

for (const [display, options] of Object.entries(DISPLAYS)) {
  test(`every screen fits a ${display} display`, async (test) => {
    const server = await Server.start({ test });
    server.import(PACK);
    const tab = await Tab.open(test, server, { ...options, reducedMotion: "reduce" });
    const { page } = tab;
    const found = [];

    async function look(name) {
      found.push(...(await page.evaluate(flaws)).map((flaw) => `${name}: ${flaw}`));
      for (const colorScheme of process.env.PARLOUR_SHOTS ? ["dark", "light"] : []) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: join(process.env.PARLOUR_SHOTS, `${display}-${colorScheme}-${name}.png`) });
      }
    }

    async function lookAtGame(name) {
      await page.evaluate(() => scrollTo(0, 0));
      for (const part of [".headline", ".notes", ".table", ".moves"]) {
        const { y, height } = await page.locator(`.stage ${part}`).first().boundingBox();
        if (y < 0 || y + height > options.viewport.height) found.push(`${name}: ${part} is out of view`);
      }
      await look(name);
    }

    await tab.play("go");
    await tab.move("Q16", "D4", "Q3", "D16", "R5");
    await lookAtGame("play-go");
    await tab.press("Rules");
    await look("rules");
    await tab.press("Close");
    await tab.play("checkers");
    await tab.move("11 15", "22 18");
    await tab.click("15");
    await lookAtGame("play-checkers");
    await tab.play("klondike", { Position: DEAL });
    await tab.move("stock", "5C 6H");
    await lookAtGame("play-klondike");
    await tab.play("bounce");
    await tab.move("b1 a1");
    await lookAtGame("play-bounce");
    await tab.play("solitaire-chess", { Position: "1NBB/1R2/P1KP/2N1" });
    await tab.press("Hint");
    await tab.drawn(".hint");
    await lookAtGame("play-solitaire-chess");
    await tab.go("#/play?game=go");
    await tab.see("Your games");
    await look("new-game");

    await tab.go("#/train?game=go");
    await tab.field("Name").fill("Ada");
    await look("welcome");
    await tab.press("Create a profile");
    await page.locator(".puzzle parlour-board").first().waitFor();
    await look("train");
    await page.getByRole("button", { name: "Zoë’s capture" }).click();
    await tab.press("Hint");
    await tab.see("Count its liberties.");
    await look("solve");
    await tab.press("Solution");
    await tab.see("That fills the last one.");
    await look("solved");

    await tab.go("#/edit?game=go");
    await page.locator(".puzzle parlour-board").first().waitFor();
    await look("library");
    await page.getByRole("button", { name: "Zoë’s capture" }).click();
    for (const part of ["Position", "Lines", "Details"]) {
      await tab.press(part);
      await look(`edit-${part.toLowerCase()}`);
    }

    await tab.review(fixture("go/club.sgf").split(/(?=\(;GM)/)[0]);
    await tab.press("Find mistakes");
    await page.locator(".graph").waitFor();
    await page.locator(".spinner").waitFor({ state: "detached" });
    await tab.keys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "a");
    await tab.drawn(".best");
    await look("review");
    await tab.go("#/review");
    await tab.see("Your reviews");
    await look("open-game");
    await tab.go("#/at?id=0");
    await tab.see("This cannot be opened");
    await look("missing");
    assert.deepEqual(found, []);
  });
}
