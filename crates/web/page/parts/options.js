// Fields for a game's options and its players, made from what the game declares.

import { field, h, select } from "../dom.js";
import { capital } from "../words.js";
import { dialog } from "./notices.js";

/** @import { Game, OptionSpec } from "../protocol.js" */

export const HUMAN = "human";

/** @param {OptionSpec} option */
export function optionControl({ name, value, choices, default: usual }) {
  if (value === null) return h("input", { name, type: "checkbox", value: "on" });
  if (!choices.length) return h("input", { name, placeholder: usual ?? "", autocomplete: "off" });
  const others = choices.filter((choice) => choice !== usual);
  return Object.assign(select([["", usual ?? "automatic"], ...others.map((it) => /** @type {[string, string]} */ ([it, it]))], ""), { name });
}

/** @param {OptionSpec} option @param {HTMLElement} control */
export function optionField(option, control = optionControl(option)) {
  return field(capital(option.name.replaceAll("-", " ")), control, option.help);
}

/** @param {Game} game @param {OptionSpec["scope"][]} scopes */
export function optionFields(game, ...scopes) {
  return game.options.filter(({ scope }) => scopes.includes(scope)).map((option) => optionField(option));
}

/** @param {Element} parent @returns {Record<string, string>} The options that are set in its fields. */
export function givenOptions(parent) {
  const controls = /** @type {HTMLInputElement[]} */ ([...parent.querySelectorAll("[name]")]);
  const given = controls.filter((it) => (it.type === "checkbox" ? it.checked : it.value.trim()));
  return Object.fromEntries(given.map(({ name, value }) => [name, value.trim()]));
}

/** @param {Game} game The person takes the first side, and the strongest player any other. */
export function usualPlayers({ sides, players }) {
  const names = players.map(([name]) => name);
  return sides.map((_, index) => (index ? (names.includes("best") ? "best" : (names.at(-1) ?? HUMAN)) : HUMAN));
}

/** @param {Game} game @param {string[]} players */
export function seatFields(game, players) {
  const computers = () => h("optgroup", { label: "The computer" }, game.players.map(([value]) => h("option", { value }, capital(value))));
  const seats = game.sides.map((_, index) => h("select", { value: players[index] }, h("option", { value: HUMAN }, "A person"), computers()));
  const fields = seats.map((seat, index) => {
    const help = h("small");
    function explain() {
      const words = game.players.find(([name]) => name === seat.value)?.[1];
      help.textContent = words ? `Computer: ${words}` : "";
    }
    seat.onchange = explain;
    explain();
    const label = field(seats.length > 1 ? capital(game.sides[index]) : "Player", seat);
    label.append(help);
    return label;
  });
  return { fields, players: () => seats.map(({ value }) => value) };
}

/** @param {Game} game @param {string[]} players @param {string} yes */
export async function askForPlayers(game, players, yes) {
  const seats = seatFields(game, players);
  return (await dialog("Who plays?", seats.fields, { yes })) ? seats.players() : undefined;
}
