// The build with no server: static files, and the engine as wasm.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { PHONE, Tab } from "./harness.js";
import { BLUNDER, DEAL, PACK } from "./samples.js";

const folder = process.env.PARLOUR_SITE ?? join(import.meta.dirname, "../../../target/web/site");
const KINDS = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const OWN_FILES = {
  "own.html": `<!doctype html><script type="module" src="embed.js"></script>
    <parlour-puzzle src="own.ron" number="2"></parlour-puzzle> <parlour-puzzle src="lost.sgf"></parlour-puzzle>`,
  "own.ron": PACK,
};

// The site lies in a folder of its host, as it often will.
const host = createServer(async ({ url }, response) => {
  const name = url.replace("/games/", "") || "index.html";
  const body = OWN_FILES[name] ?? (await readFile(join(folder, name)).catch(() => undefined));
  response.writeHead(body ? 200 : 404, { "content-type": KINDS[extname(name)] ?? "application/octet-stream" }).end(body);
}).listen(0, "127.0.0.1");
await once(host, "listening");
after(() => host.close());
const site = { url: `http://127.0.0.1:${host.address().port}/games/` };

test("games are played, kept through a reload, and downloaded", async (test) => {
  const tab = await Tab.open(test, site);
  await tab.play("go", { Size: "9", White: "tutor" });
  await tab.click("E5");
  await tab.moves(2);
  await tab.page.reload();
  await tab.moves(2);
  await tab.press("Download");
  assert.match(await tab.download("Download"), /game: "go".*"E5"/s);

  await tab.play("klondike", { Position: DEAL });
  await tab.drag("5C", "6H");
  await tab.lies("5C", "1");
  assert.deepEqual(await tab.page.locator(".top nav a").allTextContents(), ["Play", "Train", "Review"]);
});

test("in every game a hint is given and followed", async (test) => {
  const tab = await Tab.open(test, site, { reducedMotion: "reduce" });
  const starts = { "solitaire-chess": {}, klondike: { Position: DEAL }, checkers: {}, go: { Size: "9" }, bounce: {} };
  for (const [game, fields] of Object.entries(starts)) {
    await tab.play(game, fields);
    await tab.press("Hint");
    await tab.see(/^Try /, ".said");
    await tab.page.getByLabel("Type a move").fill((await tab.page.locator(".said").textContent()).match(/^Try ([^:]+):/)[1]);
    await tab.keys("Enter");
    await tab.moves(1);
  }
});

test("Go's analyser and solver run in the worker", async (test) => {
  const tab = await Tab.open(test, site);
  await tab.review("(;GM[1]SZ[9];B[ai];W[bi];B[ci];W[di])");
  await tab.press("Find mistakes");
  await tab.page.locator(".graph rect").nth(3).waitFor();

  await tab.go("own.html");
  await tab.click("F1");
  await tab.page.locator("parlour-puzzle .verdict.bad").waitFor();
});

test("the worker's thinking can be stopped", async (test) => {
  const tab = await Tab.open(test, site);
  await tab.play("bounce", { Blue: "best" });
  // The page itself presses the button, so that a slow test cannot miss the search.
  await tab.page.evaluate(() => {
    const busy = document.querySelector(".busy");
    new MutationObserver(() => busy.querySelector("button")?.click()).observe(busy, { childList: true });
  });
  await tab.click("b1", "a1");
  await tab.button("Let the computer go on").waitFor();
  await tab.moves(1);
});

test("a game is reviewed, and the bundled puzzles need no profile", async (test) => {
  const tab = await Tab.open(test, site, PHONE);
  await tab.review(BLUNDER);
  await tab.press("Find mistakes");
  await tab.see("??", ".tree .blunder");

  await tab.go("#/train?game=solitaire-chess");
  await tab.page.locator(".puzzle parlour-board").first().waitFor();
  assert.equal(await tab.page.getByLabel("Profile").count(), 0);
  await tab.page.locator(".puzzle").first().tap();
  for (const hints of [1, 2, 3]) {
    await tab.press("Hint");
    await tab.page.locator(".words .hint").nth(hints - 1).waitFor();
  }
  const [from, to] = (await tab.board.locator(".hint").getAttribute("data-at")).split(" ");
  await tab.tap(from, to);
  await tab.holds(from, null);
  await tab.press("Next puzzle");
  await tab.see(/Puzzle\d+ of/, ".figures");
});

test("other pages embed a bundled puzzle, or their own", async (test) => {
  const tab = await Tab.open(test, site);
  await tab.go("example.html");
  await tab.press("Hint");
  await tab.page.locator("parlour-puzzle .words .hint").waitFor();

  await tab.go("own.html");
  await tab.see("lost.sgf could not be fetched", "parlour-puzzle [role=alert]");
  await tab.click("B1");
  await tab.see("One eye is left.", "parlour-puzzle .words");
});
