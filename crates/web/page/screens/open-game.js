// Opening or pasting a game to review.

import { field, fill, form, h, select } from "../dom.js";
import { filePicker } from "../parts/files.js";
import { keptList } from "../parts/kept.js";
import { dialog } from "../parts/notices.js";

/** @import { App, Screen } from "../app.js" */

/** @param {App} app @param {string} name @param {Blob} file */
async function review(app, name, file) {
  /** @type {{records: string[], is_cut: boolean}} */
  const { records, is_cut } = await app.link.ask({ records: name }, [file]);
  const number = select(records.map((words, index) => [String(index + 1), `${index + 1}. ${words}`]), "1");
  const choice = field("Game", number, is_cut ? `Only the first ${records.length} are listed` : undefined);
  if (records.length > 1 && !(await dialog("Which game of the file?", choice, { yes: "Open" }))) return;
  await app.open({ "review-file": { name, number: Number(number.value) || 1 } }, [file]);
}

/** @param {App} app @returns {Promise<Screen>} */
export async function openGame(app) {
  const element = h("div", "page");
  const formats = app.hello.games.flatMap(({ extensions }) => extensions).map((it) => it.toUpperCase());
  const picker = filePicker(app, element, { label: "Open a file", multiple: false }, ([file]) => review(app, file.name, file));
  const pasted = h("textarea", { rows: 6, required: true, spellcheck: false });
  // The mark tells the reader that this is UTF-8, whatever encoding the record declares.
  const paste = () => review(app, "the pasted text", new Blob(["\uFEFF", pasted.value]));
  fill(
    element,
    h("h1", {}, "Review"),
    h(
      "div",
      "pair",
      h("div", "card drop", h("h2", {}, "Drop a game here"), h("p", "muted", `${formats.join(", ")} or a Parlour save`), picker),
      form(paste, "card stack", field("Or paste one", pasted), h("div", "row", h("button", "primary", "Review it"))),
    ),
    await keptList(app, "review", "Your reviews"),
  );
  return { title: "Review", element };
}
