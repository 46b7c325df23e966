// Writing puzzles, and taking them in and out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Server, Tab, fixture } from "./harness.js";
import { MARKUP, PACK } from "./samples.js";

const server = await Server.start();
const stored = (game, title) => server.run("puzzle", "list", game).find((it) => it.title === title);

test("a problem is set up, given lines, verified and saved", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.newProblem();
  await tab.click("B3", "C4", "D3", "A1", "A1");
  await tab.press("White stone");
  await tab.click("C3");
  await tab.press("Letter");
  await tab.click("E1");
  await tab.drawn('.mark[data-place="E1"]');
  await tab.holds("A1", null);

  await tab.press("Details");
  await tab.field("Title").pressSequentially("By Ada");
  await tab.field("Author").fill(MARKUP);
  await tab.field("Level").fill("3");
  await tab.page.getByText("What the solver is asked").click();
  await tab.page.locator("[name=target]").fill("C3");
  await tab.page.locator("[name=goal]").selectOption("capture");

  await tab.press("Lines");
  await tab.click("A5");
  await tab.holds("A5", "black stone");
  await tab.press("Save");
  await tab.see("right or wrong first", ".toast");
  await tab.press("Right");
  await tab.press("Verify");
  await tab.page.locator(".verdict.bad").waitFor();
  await tab.page.getByTitle("Mark line 1 wrong").click();
  await tab.click("C2");
  await tab.holds("C3", null);
  await tab.page.locator(".tools").getByRole("button", { name: "Right" }).click();
  await tab.page.getByLabel("Comment on line 2").fill("It fills the last liberty.");
  await tab.press("Save");
  await tab.see("By Ada · saved", "h1");

  const { author, level } = stored("go", "By Ada");
  assert.deepEqual([author, level], [MARKUP, 3]);
  await tab.go("#/edit?game=go");
  await tab.page.getByLabel("Choose By Ada").check();
  await tab.press("Export");
  const pack = await tab.download("Download");
  assert.match(pack, /moves: \["A5"\], right: false.*moves: \["C2"\], right: true, comment: "It fills the last liberty."/s);
});

test("a sound puzzle of another game is written from the keyboard", async (test) => {
  const tab = await Tab.open(test, server);
  const use = async (name) => {
    await tab.tabTo(tab.button(name));
    await tab.keys("Enter");
  };
  await tab.go("#/edit?game=solitaire-chess");
  await use("New puzzle");
  await use("Begin");
  await use("Rook");
  await tab.tabTo(tab.board.getByRole("application"));
  await tab.keys("ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowDown", "Enter");
  await tab.hear("a1, rook");
  await use("Pawn");
  await tab.tabTo(tab.board.getByRole("application"));
  await tab.keys("ArrowUp", "Enter");
  await tab.holds("a2", "pawn");
  await use("Lines");
  await tab.tabTo(tab.board.getByRole("application"));
  await tab.keys("ArrowDown", "Enter", "ArrowUp", "Enter");
  await tab.holds("a2", "rook");
  await use("Right");
  await use("Verify");
  await tab.page.locator(".verdict.good").waitFor();
  await use("Save");
  await tab.see("Saved.", ".toast");
});

test("files are dropped in, and puzzles exported, printed and removed", async (test) => {
  const tab = await Tab.open(test, server);
  await tab.go("#/edit?game=bounce");
  await tab.button("Import").waitFor();
  await tab.drop({ "club.ron": PACK, "café.pdn": fixture("checkers/club.pdn"), "torn.sgf": "(;GM[1]SZ[9]AB[aa" });
  await tab.see(/Added 3 puzzles.*1 whole game.*torn\.sgf/is, "dialog");
  await tab.press("Close");
  await tab.go("#/edit?game=go");
  await tab.page.getByRole("region", { name: "Club night" }).getByLabel("Choose all").check();
  await tab.see("2 chosen", ".action-bar");
  await tab.press("Export");
  await tab.field("Format").selectOption("sgf");
  assert.match(await tab.download("Download"), /Zoë’s capture.*René’s corner/s);

  await tab.page.evaluate(() => (window.print = () => document.body.classList.add("printed")));
  await tab.press("Print");
  await tab.field("Title").fill(MARKUP);
  await tab.press("Print");
  await tab.page.locator(".printed").waitFor();
  assert.ok((await tab.page.locator(".worksheet").textContent()).includes(MARKUP));
  const pages = await tab.page.locator(".worksheet section").count();
  const pdf = (await tab.page.pdf({ preferCSSPageSize: true })).toString("latin1");
  assert.equal(pdf.match(/\/Type \/Page\b/g).length, pages);

  await tab.press("Remove");
  await tab.press("Remove");
  await tab.page.getByRole("region", { name: "Club night" }).waitFor({ state: "detached" });
  assert.equal(stored("go", "Zoë’s capture"), undefined);
});

test("two editors of one puzzle lose nothing", async (test) => {
  server.import(PACK);
  const one = await Tab.open(test, server);
  await one.go("#/edit?game=go");
  const other = await one.twin();
  for (const [tab, title] of [[one, "My title"], [other, "Their title"]]) {
    await tab.page.getByRole("button", { name: "René’s corner" }).click();
    await tab.press("Details");
    await tab.field("Title").fill(title);
  }
  await other.press("Save");
  await other.see("Saved.", ".toast");
  await one.press("Save");
  await one.see("Someone else has changed this puzzle", "dialog");
  assert.ok(stored("go", "Their title"));
  assert.match(await one.download("Save mine"), /Their title/);
  assert.ok(stored("go", "My title"));
});
