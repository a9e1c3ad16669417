// What all downloads share: the cases to send, the warning beforehand, and saving the file.

import { element, find } from "./dom.js";
import { say } from "./language.js";
import { checkAgain, manuscript, needsAttention, ownEntries } from "./manuscript.js";
import { sentence } from "./messages.js";
import { cluesOf } from "./puzzle.js";
import { run } from "./tasks.js";
import { numbersOf } from "./words.js";

/** @import { Entry } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */

const LINK_MILLISECONDS = 60_000;
const MAX_NAME = 100;

/**
 * Opens a dialog that goes by the verdicts, once there are any. The service may not have answered at the
 * last reload, or its token was not given.
 * @param {() => void} open
 */
export async function whenChecked(open) {
  if (manuscript.isChecked || (await run(say("Checking", "Comprobando"), checkAgain))) open();
}

/** The name of the manuscript's first file, in two parts. */
export function origin() {
  const file = manuscript.work.puzzles.find(({ place }) => place.file)?.place.file ?? say("puzzles", "sudokus");
  const [, stem = file, extension = ""] = /^(.+)\.(\w+)$/.exec(file) ?? [];
  return { stem, extension: extension.toLowerCase() };
}

/**
 * A title as the name of a file on any system, or nothing if none of it is left.
 * @param {string} [title]
 */
export const fileName = (title = "") =>
  [...title.replace(/[\p{C}\\/:*?"<>|\s]+/gu, " ").replace(/^[. ]+|[. ]+$/g, "")].slice(0, MAX_NAME).join("");

/**
 * A puzzle to write or to print, in its own symbols.
 * @param {Puzzle} puzzle
 */
export const forOutput = (puzzle) => ({
  id: puzzle.id,
  level: puzzle.level,
  ...cluesOf(puzzle),
  ruleset: puzzle.ruleset,
  as_read: { symbols: puzzle.symbols, numbers: puzzle.numbers },
});

/**
 * The service prints a puzzle without a single solution only in a marked copy.
 * @param {Entry[]} entries
 */
export const copyOptions = (entries) =>
  entries.some((entry) => entry.result.status !== "unique") ? { faults: "true", profile: "sound" } : {};

/**
 * @param {string} name
 * @param {Blob} file
 * @param {string[]} [notes] What the service says of the file.
 * @returns {string} The notice.
 */
export function saveAs(name, file, notes = []) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_MILLISECONDS);
  return [say(`Saved ${name}.`, `Se ha guardado ${name}.`), ...notes.map(sentence)].join(" ");
}

/**
 * Says what is amiss with the entries of a download. It is not offered while one of them is unreadable,
 * and the choices that need a solution are not while one of them has no single solution.
 * @param {HTMLDialogElement} dialog
 * @param {Entry[]} [entries]
 * @returns {boolean} Whether it is offered.
 */
export function warnOf(dialog, entries = ownEntries()) {
  const faulty = entries.filter(needsAttention);
  const unreadable = entries.filter((entry) => entry.puzzle.unreadable);
  const unsolved = entries.filter((entry) => entry.result.status !== "unique");
  const missing =
    entries.length === ownEntries().length
      ? manuscript.entries.filter(({ standing }) => standing === "missing").length
      : 0;
  const choices = [...dialog.querySelectorAll("[data-needs-solutions]")].filter(
    (choice) => choice instanceof HTMLInputElement,
  );
  for (const choice of choices) choice.disabled = unsolved.length > 0;
  const warnings = unreadable.length
    ? [
        `${numbersOf(unreadable)}: ${say("unreadable. Retype, replace or remove each first.", "ilegible. Antes hay que reescribir, sustituir o quitar cada uno.")}`,
      ]
    : [
        faulty.length > 0 &&
          `${numbersOf(faulty)}: ${say("not passing yet, but included all the same.", "aún sin pasar, pero se incluye igualmente.")}`,
        unsolved.length > 0 &&
          choices.length > 0 &&
          `${numbersOf(unsolved)}: ${say("no single solution, so this is a marked copy, without answers, grades or sections.", "sin solución única, así que será una copia con los fallos marcados, sin soluciones, grados ni secciones.")}`,
        missing > 0 &&
          say(`Missing, though in the original: ${missing}.`, `Faltan, aunque están en el original: ${missing}.`),
      ];
  const warning = find(".warning", HTMLElement, dialog);
  warning.textContent = warnings.filter(Boolean).join(" ");
  warning.hidden = !warning.textContent;
  find("[type=submit]", HTMLButtonElement, dialog).disabled = unreadable.length > 0;
  return unreadable.length === 0;
}
