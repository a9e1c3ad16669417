// The state of the whole manuscript, and what can be done to all of it at once.

import { post } from "./api.js";
import { button, element, fill, find } from "./dom.js";
import { wholeUpload } from "./judge.js";
import { say } from "./language.js";
import { checkAgain, manuscript, ownEntries, watchEntries } from "./manuscript.js";
import { correctLevels, repairAll, restore } from "./mend.js";
import { sentence } from "./messages.js";
import { isOffGrade, isRepeat, wantsLevel, wantsRepair, wantsReplacing, wantsRestoring } from "./remedies.js";
import { replace } from "./replace.js";
import { origin, saveAs } from "./saving.js";
import { run } from "./tasks.js";
import { counted, figure, puzzleCount } from "./words.js";

/** @import { Entry } from "./judge.js" */

const heading = find("#summary h2", HTMLElement);
const actions = find("#summary .actions", HTMLElement);

/** @param {Entry[]} entries */
function headline(entries) {
  const total = puzzleCount(ownEntries().length);
  if (entries.every((entry) => entry.standing === "passes")) {
    return entries.length === 1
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
    const count = entries.filter((entry) => entry.standing === standing).length;
    return count ? `${figure(count)} ${count === 1 ? one : many}` : [];
  });
  return `${total}: ${parts.join(", ")}`;
}

function saveReport() {
  return run(say("Writing the report", "Escribiendo el informe"), async ({ signal }) => {
    const { work } = manuscript;
    const response = await post("validate", { ...work.rules, format: "html" }, wholeUpload(work), signal);
    return saveAs(`${origin().stem}-${say("report", "informe")}.html`, await response.blob());
  });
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
  ];
}

export function startSummary() {
  watchEntries(() => {
    const { entries, notes, work } = manuscript;
    const files = new Set(
      work.puzzles.flatMap(({ place, answerAt }) => [place.file ?? [], answerAt?.file ?? []].flat()),
    );
    find("#summary p", HTMLElement).textContent = [...files].join(", ");
    heading.textContent = entries.length > 0 ? headline(entries) : "";
    fill(find("#summary ul", HTMLElement), ...notes.map((note) => element("li", {}, sentence(note))));
    const hadFocus = actions.contains(document.activeElement);
    fill(actions, ...bulkActions());
    if (hadFocus) heading.focus();
  });
}
