// The catalogue and the original: files that the book is held against, and that are never changed.

import { Refusal } from "./api.js";
import { button, element, fill, find } from "./dom.js";
import { casesFile } from "./judge.js";
import { say } from "./language.js";
import { change, manuscript, needsAttention, watchEntries } from "./manuscript.js";
import { asCase } from "./puzzle.js";
import { run } from "./tasks.js";
import { puzzleCount } from "./words.js";

/** @import { Part } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Task } from "./tasks.js" */

/**
 * @param {Part["role"]} role
 * @param {File[]} files
 * @param {{puzzles: Puzzle[]}} reading
 * @param {Task} task
 */
export async function addPart(role, files, { puzzles }, task) {
  const name = files.map((file) => file.name).join(", ");
  const count = puzzles.filter((puzzle) => puzzle.grid).length;
  if (count === 0) throw new Refusal(say(`${name} holds no readable puzzle`, `${name} no tiene ningún sudoku legible`));
  const part = { role, name, count, cases: casesFile(puzzles.map(asCase)) };
  // Two files may share a name. The same one again would make every approved puzzle count twice.
  const others = manuscript.work.parts.filter(
    (other) =>
      other.role !== role || other.name !== name || (role === "catalogue" && other.cases.size !== part.cases.size),
  );
  const parts = [...others, part].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  await change({ parts }, task, (entries) => entries.findIndex(needsAttention));
}

/** @param {Part} part */
function chip(part) {
  const drop = () =>
    run(say("Checking", "Comprobando"), (task) => {
      return change({ parts: manuscript.work.parts.filter((other) => other !== part) }, task);
    });
  const remove = button("×", drop, "quiet");
  remove.ariaLabel = remove.title = `${say("Remove", "Quitar")} ${part.name}`;
  return element("li", {}, `${part.name} (${puzzleCount(part.count)})`, remove);
}

export function startParts() {
  watchEntries(() => {
    for (const role of ["catalogue", "original"]) {
      const own = manuscript.work.parts.filter((part) => part.role === role);
      fill(find(`[data-part=${role}] ul`, HTMLElement), ...own.map(chip));
    }
  });
}
