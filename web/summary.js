// The state of the whole manuscript, and what can be done to all of it at once.

import { button, crossButton, element, fill, find } from "./dom.js";

import { say } from "./language.js";
import { change, checkAgain, manuscript, ownEntries, watchEntries } from "./manuscript.js";
import { correctLevels, repairAll, restore } from "./mend.js";
import { sentence } from "./messages.js";
import { isPdf, saveMarked, saveReport } from "./proofs.js";
import { isOffGrade, isRepeat, wantsLevel, wantsRepair, wantsReplacing, wantsRestoring } from "./remedies.js";
import { replace } from "./replace.js";

import { run } from "./tasks.js";
import { counted, figure, puzzleCount } from "./words.js";

/** @import { Entry } from "./judge.js" */
/** @import { Source } from "./work.js" */

const heading = find("#summary h2", HTMLElement);
const actions = find("#summary .actions", HTMLElement);

/** @param {Entry[]} entries */
function headline(entries) {
  const total = puzzleCount(ownEntries().length);
  const isWords = (/** @type {Entry} */ { puzzle }) => puzzle.inBook?.words;
  const untrue = entries.filter((entry) => isWords(entry) && entry.standing !== "passes").length;
  if (entries.every((entry) => entry.standing === "passes")) {
    return ownEntries().length === 1
      ? say("The puzzle passes", "El sudoku pasa")
      : say(`All ${total} pass`, `Los ${total} pasan`);
  }
  const parts = [
    ["passes", say("passes", "pasa"), say("pass", "pasan")],
    ["fails", say("fails", "falla"), say("fail", "fallan")],
    ["unreadable", say("is unreadable", "es ilegible"), say("are unreadable", "son ilegibles")],
    ["undecided", say("is undecided", "está sin decidir"), say("are undecided", "están sin decidir")],
    ["missing", say("more is missing", "más falta"), say("more are missing", "más faltan")],
  ].flatMap(([standing, one, many]) => {
    const count = entries.filter((entry) => entry.standing === standing && !isWords(entry)).length;
    return count ? `${figure(count)} ${count === 1 ? one : many}` : [];
  });
  const ofBook = say(`${counted(untrue, "fault")} of the book itself`, `${counted(untrue, "fallo")} del libro en sí`);
  return `${total}: ${parts.join(", ")}${untrue ? `; ${ofBook}` : ""}`;
}

/** @param {Source} source */
function chip(source) {
  const drop = () =>
    run(say("Reading", "Leyendo"), (task) => {
      return change({ sources: manuscript.work.sources.filter(({ key }) => key !== source.key) }, task);
    });
  const remove = crossButton(`${say("Remove", "Quitar")} ${source.name}`, drop);
  return element("li", {}, source.name, remove);
}

function markedButtons() {
  const pdfs = manuscript.work.sources.filter(isPdf);
  const words = say("Download marked PDF", "Descargar el PDF marcado");
  return pdfs.map((own) => button(pdfs.length > 1 ? `${words}: ${own.name}` : words, () => saveMarked(own), "quiet"));
}

function bulkActions() {
  /**
   * @param {(entry: Entry) => boolean} wanted
   * @param {(count: number) => string} words
   * @param {(pick: () => Entry[]) => unknown} action
   */
  const offer = (wanted, words, action) => {
    const pick = () => manuscript.entries.filter(wanted);
    return pick().length > 0 && button(words(pick().length), () => action(pick));
  };
  const replacing = say("Replace", "Sustituir");
  return [
    offer(wantsRestoring, (count) => `${say("Restore", "Restaurar")} ${puzzleCount(count)}`, restore),
    offer(wantsRepair, (count) => `${say("Repair", "Reparar")} ${puzzleCount(count)}`, repairAll),
    offer(
      (entry) => wantsReplacing(entry) && isRepeat(entry),
      (count) => `${replacing} ${counted(count, say("repeat", "repetido"))}`,
      replace,
    ),
    offer(
      isOffGrade,
      (count) => `${replacing} ${say(counted(count, "off-grade puzzle"), `${count} de otro grado`)}`,
      replace,
    ),
    offer(
      wantsLevel,
      (count) => say(`Correct ${counted(count, "level")}`, `Corregir ${counted(count, "nivel", "niveles")}`),
      correctLevels,
    ),
    offer(
      (entry) => entry.result.error?.code === "timeout",
      () => say("Check again", "Comprobar de nuevo"),
      () => run(say("Checking", "Comprobando"), checkAgain),
    ),
    button(say("Download report", "Descargar informe"), saveReport, "quiet"),
    ...markedButtons(),
  ];
}

export function startSummary() {
  watchEntries(() => {
    const { entries, notes, work } = manuscript;
    const unkept = new Set(work.puzzles.flatMap(({ source, place }) => (source ? [] : (place.file ?? []))));
    const names = [...unkept].map((name) => element("li", { class: "unkept" }, name));
    fill(find("#files", HTMLElement), ...work.sources.map(chip), ...names);
    heading.textContent = entries.length > 0 ? headline(entries) : "";
    fill(find("#summary .warning", HTMLElement), ...notes.map((note) => element("li", {}, sentence(note))));
    const hadFocus = actions.contains(document.activeElement);
    fill(actions, ...bulkActions());
    if (hadFocus) heading.focus();
  });
}
