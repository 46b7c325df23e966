// Files in and out of the page.

import { button, field, h, select } from "../dom.js";
import { dialog, toast } from "./notices.js";

/** @import { App } from "../app.js" */
/** @import { Download, Game } from "../protocol.js" */

/** @param {Download} file */
export function download({ name, text, dropped }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (dropped.length) toast(`This format has no place for: ${dropped.join(", ")}.`, "bad");
}

/** @param {Game} game @param {[string, string][]} others */
export function formats(game, ...others) {
  /** @type {[string, string][]} */
  const all = game.extensions.map((extension) => [extension, `${extension.toUpperCase()}, for other programs`]);
  return select([["ron", "Parlour's own file, which loses nothing"], ...all, ...others], "ron");
}

/** @param {App} app @param {Game} game @param {string} id */
export async function saveGame(app, game, id) {
  const format = formats(game, ["svg", "A picture of the position (SVG)"]);
  if (!(await dialog("Download the game", field("Format", format), { yes: "Download" }))) return;
  download(await app.link.ask({ download: { id, extension: format.value } }));
}

/**
 * A button that picks files. Those dropped anywhere on the screen go the same way.
 * @param {App} app
 * @param {HTMLElement} screen
 * @param {{label: string, multiple: boolean}} look
 * @param {(files: File[]) => Promise<unknown>} take
 */
export function filePicker(app, screen, { label, multiple }, take) {
  /** @param {FileList | null | undefined} list */
  async function admit(list) {
    const files = [...(list ?? [])];
    input.value = "";
    const limit = app.hello.largest_file;
    if (files.reduce((sum, { size }) => sum + size, 0) > limit) throw new Error(`that is more than ${limit >> 20} MiB at once`);
    if (files.length > 1 && !multiple) throw new Error("give one file at a time");
    // A folder, or a file that has gone, would otherwise look like a lost connection.
    const read = (/** @type {File} */ file) =>
      file.arrayBuffer().then(
        (bytes) => new File([bytes], file.name),
        () => Promise.reject(new Error(`${file.name} cannot be read: give files, not folders`)),
      );
    if (files.length) await take(await Promise.all(files.map(read)));
  }
  const input = h("input", { type: "file", multiple, hidden: true, onchange: () => admit(input.files) });
  screen.ondragover = (event) => {
    event.preventDefault();
    screen.classList.add("dropping");
  };
  screen.ondragleave = () => screen.classList.remove("dropping");
  screen.ondrop = (event) => {
    screen.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return undefined;
    event.preventDefault();
    return admit(event.dataTransfer.files);
  };
  return [button(label, () => input.click(), { icon: "open" }), input];
}

/** @param {string} html A worksheet, with a section for each page. @param {string} paper */
export function print(html, paper) {
  // The page's policy allows no inline style, so the sheet's own is replaced.
  const sheet = new DOMParser().parseFromString(html.replace(/<style>.*?<\/style>/s, ""), "text/html");
  const pageSize = new CSSStyleSheet();
  pageSize.replaceSync(`@page { size: ${paper}; margin: 0 }`);
  document.adoptedStyleSheets = [pageSize];
  const pages = h("div", "worksheet", [...sheet.querySelectorAll("section")]);
  document.querySelector(".worksheet")?.remove();
  document.body.append(pages);
  window.addEventListener("afterprint", () => pages.remove(), { once: true });
  window.print();
}
