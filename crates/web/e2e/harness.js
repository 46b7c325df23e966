// Starts the product and a browser, and works the page as a person would.
//
// PARLOUR names the program, PARLOUR_SITE the folder that `build-site` made, CHROMIUM the browser,
// and PARLOUR_PATIENCE the longest wait in ms.
// With PARLOUR_PAGE set, the page's files come from that folder and need no new build.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

const PATIENCE = Number(process.env.PARLOUR_PATIENCE ?? 60_000);
const QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

export const program = process.env.PARLOUR ?? join(import.meta.dirname, "../../../target/debug/parlour");
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: QUIET });
after(() => browser.close());

const isFault = (message) => message.type() === "error" && !message.text().startsWith("Failed to load resource");

export const fixture = (name) => readFileSync(join(import.meta.dirname, "../../../fixtures", name), "utf8");

/** `parlour serve`, with a data folder of its own. */
export class Server {
  folder = mkdtempSync(join(tmpdir(), "parlour-e2e-"));
  env = { ...process.env, PARLOUR_DATA: this.folder, PARLOUR_CACHE: join(this.folder, "cache") };

  /** It lasts as long as the test, or with none as long as the file's tests. */
  static start({ test = { after }, command = program, flags = ["--nodes", "2000"] } = {}) {
    const server = Object.assign(new Server(), { command, flags });
    test.after(async () => {
      await server.stop();
      rmSync(server.folder, { recursive: true });
    });
    return server.listen();
  }

  async listen() {
    const words = ["serve", "--no-open", "--json", "--port", "0", "--data-dir", this.folder, ...this.flags];
    this.child = spawn(this.command, words, { env: this.env, stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.child.stdout)) {
      this.url = JSON.parse(line).url;
      return this;
    }
    throw new Error("the server printed no address");
  }

  async stop() {
    if (this.child.kill("SIGKILL")) await once(this.child, "exit");
  }

  /** Another command, on the same store. */
  run(...words) {
    const lines = execFileSync(program, [...words, "--json"], { env: this.env, encoding: "utf8", maxBuffer: Infinity }).split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  import(pack) {
    writeFileSync(join(this.folder, "pack.ron"), pack);
    this.run("puzzle", "import", join(this.folder, "pack.ron"));
  }
}

/** A tab, with the words for using it. */
export class Tab {
  /** Opens a window of its own. The test fails if the page throws or breaks its security policy. */
  static async open(test, { url }, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => isFault(message) && faults.push(message.text()));
    if (process.env.PARLOUR_PAGE) {
      const fileOf = (route) => new URL(route.request().url()).pathname.replace(/^\/\w+\//, "");
      await context.route(/^http.*\.(js|css)$/, (route) => route.fulfill({ path: join(process.env.PARLOUR_PAGE, fileOf(route)) }));
    }
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    return new Tab(await context.newPage(), url);
  }

  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.board = page.locator(".stage parlour-board, parlour-puzzle parlour-board").first();
  }

  async go(address) {
    await this.page.goto(this.url + address);
    return this;
  }

  async twin() {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new Tab(page, this.url);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).last().click();
  }

  field(name) {
    return this.page.locator(`.field:has(> span:text-is("${name}")) > :is(input, select, textarea)`).filter({ visible: true });
  }

  /** Waits for words, anywhere or in one part of the page. */
  async see(words, part = "body") {
    try {
      await this.page.locator(part).filter({ hasText: words }).first().waitFor();
    } catch {
      assert.fail(`no ${words} in ${part}, which has: ${await this.page.locator(part).allTextContents()}`);
    }
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses Tab until this has the focus. */
  async tabTo(target) {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((it) => it.matches(":focus"))); presses += 1) {
      assert.ok(presses < 60, `Tab does not reach ${target}`);
      await this.keys("Tab");
    }
  }

  /** Holds back the server's answers while this is done. */
  async unanswered(act) {
    let answer;
    const held = new Promise((resolve) => (answer = resolve));
    await this.page.route("**/desk", (route) => held.then(() => route.continue()));
    await act();
    answer();
  }

  /** Waits for something that the board draws. */
  drawn(selector, state = "attached") {
    return this.board.locator(selector).first().waitFor({ state });
  }

  /** Waits until the board tells a screen reader these words. */
  hear(words) {
    return this.see(words, "parlour-board [role=status]");
  }

  /** Starts a game between people, unless the fields name a computer. */
  async play(game, fields = {}) {
    await this.go(`#/play?game=${game}`);
    await this.page.locator(`#game-${game}[aria-current=true]`).waitFor();
    await this.page.getByText("More options").click();
    for (const seat of await this.page.locator("select:has([value=human])").all()) await seat.selectOption("human");
    for (const [name, value] of Object.entries(fields)) {
      const field = this.field(name);
      await ((await field.evaluate((it) => it.tagName)) === "SELECT" ? field.selectOption(value) : field.fill(value));
    }
    await this.press("Start the game");
    await this.page.locator(".stage.play").waitFor();
  }

  /** Opens the editor on an empty Go board of five by five. */
  async newProblem() {
    await this.go("#/edit?game=go");
    await this.press("New puzzle");
    await this.field("Size").fill("5");
    await this.press("Begin");
    await this.drawn(".frame > svg");
  }

  /** Where the middle of a place is on the screen. */
  async pointOf(place) {
    await this.drawn(".frame > svg");
    return this.board.evaluate((board, place) => {
      board.scrollIntoView({ block: "nearest" });
      return board.pointOf(place);
    }, place);
  }

  async click(...places) {
    for (const place of places) await this.page.mouse.click(...(await this.pointOf(place)));
  }

  async tap(...places) {
    for (const place of places) await this.page.touchscreen.tap(...(await this.pointOf(place)));
  }

  /** Drags with a finger. */
  async swipe(from, to) {
    const [session, points] = [await this.page.context().newCDPSession(this.page), [await this.pointOf(from), await this.pointOf(to)]];
    const [start, end] = points.map(([x, y]) => [{ x, y }]);
    for (const [type, touchPoints] of [["touchStart", start], ["touchMove", end], ["touchEnd", []]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.pointOf(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pointOf(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Clicks each move, given as its places with spaces between, and waits until it is listed. */
  async move(...moves) {
    for (const move of moves) {
      const count = await this.page.locator(".moves li").count();
      await this.click(...move.split(" "));
      await this.moves(count + 1);
    }
  }

  /** Waits until the list has this many moves. */
  moves(count) {
    return this.page.waitForFunction((count) => document.querySelector(".moves")?.children.length === count, count);
  }

  /** Waits until a place holds a piece, or with null none. */
  holds(place, piece) {
    return piece ? this.drawn(`[data-place="${place}"][data-holds="${piece}"]`) : this.drawn(`.piece[data-place="${place}"]`, "detached");
  }

  /** Waits until a card lies on a pile. */
  lies(card, pile) {
    return this.drawn(`.pile[data-place="${pile}"] [data-place="${card}"]`);
  }

  /** The text of the file that a button downloads. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await file.path(), "utf8");
  }

  /** Drops files, given as their texts by name, on the page. */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.dispatchEvent(".page", "drop", { dataTransfer });
  }

  async review(record) {
    await this.go("#/review");
    await this.field("Or paste one").fill(record);
    await this.press("Review it");
    await this.page.locator(".tree button").first().waitFor();
  }
}
