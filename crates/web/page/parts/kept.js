// The list of games and drafts to go on with.

import { address } from "../app.js";
import { button, h } from "../dom.js";
import { capital } from "../words.js";
import { dialog } from "./notices.js";

/** @import { App } from "../app.js" */
/** @import { Kept } from "../protocol.js" */

/** @param {App} app @param {string} screen @param {string} heading */
export async function keptList(app, screen, heading) {
  /** @type {Kept[]} */
  const all = await app.link.ask("list");
  /** @param {Kept} kept */
  function row({ id, label }) {
    const game = app.hello.games.find(({ name }) => name === label.game)?.title ?? label.game;
    const words = capital([label.title, label.detail].filter(Boolean).join(" · "));
    async function remove() {
      if (!(await dialog("Remove this for good?", h("p", {}, `${game}: ${words}`), { yes: "Remove", isGrave: true }))) return;
      await app.link.ask({ discard: id });
      app.reload();
    }
    const link = h("a", { href: address("at", { id }) }, h("strong", {}, game), h("span", {}, words));
    return h("li", {}, link, button(`Remove ${game}: ${words}`, remove, { icon: "bin", kind: "icon-only quiet" }));
  }
  const rows = all.filter((kept) => kept.screen === screen).map(row);
  return rows.length > 0 && h("section", {}, h("h2", {}, heading), h("ul", "kept", rows));
}
