// The chosen puzzle: its heading, and under it one view at a time.

import { button, element, fill, find, focusFirst } from "./dom.js";
import { openEditor } from "./editor.js";
import { explanationView } from "./explanation.js";
import { faultsView } from "./faults.js";
import { shapeOf } from "./grid.js";
import { quoted, say } from "./language.js";
import { nameOf } from "./list.js";
import { choose, chosenEntry, manuscript, needsAttention, watch } from "./manuscript.js";
import { correctLevels, ignoreCut, remove, restore } from "./mend.js";
import { kindsOf } from "./names.js";
import { openPictures } from "./pictures.js";
import { backgroundRater, difficultyOf } from "./ratings.js";
import { breaks, mayBeRepaired, wantsLevel, wantsRepair, wantsReplacing, wantsRestoring } from "./remedies.js";
import { repairView } from "./repair.js";
import { replace } from "./replace.js";
import { run } from "./tasks.js";
import { unreadableView } from "./unreadable.js";
import { cluesInWords, numbered, placeInWords } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Entry } from "./judge.js" */
/** @import { Task } from "./tasks.js" */

const detail = find("#detail", HTMLElement);
const heading = find("h2", HTMLElement, detail);
const view = find(".view", HTMLElement, detail);
const rateChosen = backgroundRater(showFacts);

/**
 * Changes the view. If that takes the focus away, it goes where another Enter can do no harm.
 * @param {Child[]} parts
 */
function show(parts) {
  const active = document.activeElement;
  const hadFocus = view.contains(active);
  fill(view, ...parts);
  if (!hadFocus) return;
  const next = view.querySelector(active?.matches(".next") ? ".next" : "[data-focus]");
  (next instanceof HTMLElement ? next : heading).focus({ preventScroll: true });
  heading.scrollIntoView({ block: "nearest" });
}

function showFacts() {
  const entry = chosenEntry();
  if (!entry) return;
  const { puzzle, result, number } = entry;
  const facts = [
    puzzle.id && !result.number && number <= manuscript.work.puzzles.length && numbered(number),
    placeInWords(puzzle.place),
    ...(puzzle.grid ? kindsOf(shapeOf(puzzle)) : []),
    result.clues !== undefined && cluesInWords(result.clues),
    difficultyOf(entry),
    puzzle.level && `${say("Printed as", "Impreso como")} ${quoted(puzzle.level)}`,
  ];
  find(".facts", HTMLElement, detail).textContent = facts.filter(Boolean).join(" · ");
}

/**
 * A button that fetches another view of `entry` and shows it.
 * @param {Entry} entry
 * @param {{text: string, doing: string, look?: string}} words
 * @param {(entry: Entry, back: () => void, task: Task) => Promise<Child[]>} fetchView
 */
function viewButton(entry, { text, doing, look }, fetchView) {
  const job = async (/** @type {Task} */ task) => {
    // A rule that was typed just before the click has brought new verdicts.
    const own = manuscript.entries.find(({ puzzle }) => puzzle === entry.puzzle) ?? entry;
    const parts = await fetchView(own, showChosen, task);
    if (own === chosenEntry()) show(parts);
  };
  return button(text, () => run(doing, job), look);
}

/** @param {Entry} entry */
function nextProblem(entry) {
  const others = manuscript.entries.filter((other) => other !== entry && needsAttention(other));
  const next = others.find((other) => other.number > entry.number) ?? others[0];
  if (!next) return undefined;
  const passes = entry.standing === "passes";
  const made = button(
    say("Next problem", "Siguiente problema"),
    () => choose(next.number - 1),
    passes ? "next primary" : "next",
  );
  return passes ? focusFirst(made) : made;
}

/** @param {Entry} entry */
function remediesFor(entry) {
  const own = () => [entry];
  const isMissing = entry.standing === "missing";
  const restoring = isMissing ? say("Put it back", "Reponerlo") : say("Restore as approved", "Restaurar el aprobado");
  const repair = {
    text: say("Find a repair", "Buscar una reparación"),
    doing: say("Looking for a repair", "Buscando una reparación"),
  };
  const replacing = say("Replace with a new puzzle", "Sustituir por uno nuevo");
  return [
    wantsRestoring(entry) && button(restoring, () => restore(own), "primary"),
    mayBeRepaired(entry) && viewButton(entry, { ...repair, look: wantsRepair(entry) ? "primary" : "" }, repairView),
    wantsReplacing(entry) && button(replacing, () => replace(own), "primary"),
    wantsLevel(entry) && button(say("Correct the level", "Corregir el nivel"), () => correctLevels(own), "primary"),
    breaks(entry, "off_page") && button(say("Ignore the cut", "Ignorar el corte"), () => ignoreCut(entry)),
  ];
}

/** @param {Entry} entry */
function actionsFor(entry) {
  const { puzzle, result } = entry;
  const explain = {
    text: say("Explain step by step", "Explicar paso a paso"),
    doing: say("Solving step by step", "Resolviendo paso a paso"),
  };
  const main = [
    ...remediesFor(entry),
    nextProblem(entry),
    result.status === "unique" && viewButton(entry, explain, explanationView),
  ];
  const editing = puzzle.grid ? say("Edit", "Editar") : say("Type into a grid", "Escribir en una cuadrícula");
  const minor = [
    button(editing, () => openEditor(entry), "quiet"),
    !wantsReplacing(entry) && button(say("Replace", "Sustituir"), () => replace(() => [entry]), "quiet"),
    button(say("Remove", "Quitar"), () => remove(entry), "quiet"),
    puzzle.grid && button(say("Save as a picture", "Guardar como imagen"), () => openPictures("one"), "quiet"),
  ];
  return [
    element("div", { class: "actions" }, ...main),
    entry.number <= manuscript.work.puzzles.length && element("div", { class: "actions minor" }, ...minor),
  ];
}

function showChosen() {
  const entry = chosenEntry();
  if (!entry) return fill(view);
  heading.textContent = nameOf(entry);
  showFacts();
  rateChosen([entry]);
  show((entry.standing === "unreadable" ? unreadableView : faultsView)(entry, actionsFor(entry)));
}

export function startDetail() {
  watch(showChosen);
}
