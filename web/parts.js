// The catalogue and the original: files that the book is held against, and that are never changed.

import { Refusal } from "./api.js";
import { crossButton, element, fill, find } from "./dom.js";
import { casesFile } from "./judge.js";
import { say } from "./language.js";
import { change, manuscript, needsAttention, watchEntries } from "./manuscript.js";
import { asCase } from "./puzzle.js";
import { run } from "./tasks.js";
import { puzzleCount } from "./words.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Task } from "./tasks.js" */
/** @import { Part } from "./work.js" */

/**
 * @param {Part["role"]} role
 * @param {File[]} files
 * @param {{puzzles: Puzzle[]} & Pick<Part, "key" | "notes" | "setAside">} reading
 * @param {Task} task
 */
export async function addPart(role, files, { puzzles, ...about }, task) {
  const name = files.map((file) => file.name).join(", ");
  const count = puzzles.filter((puzzle) => puzzle.grid).length;
  if (count === 0) throw new Refusal(say(`${name} holds no readable puzzle`, `${name} no tiene ningún sudoku legible`));
  // A puzzle that is put back gets its other columns from here.
  const whole = (/** @type {Puzzle} */ puzzle) => {
    const own = asCase(puzzle);
    return role === "original"
      ? { ...own, as_read: { ...own.as_read, columns: puzzle.columns, numbers: puzzle.numbers } }
      : own;
  };
  const part = { role, name, count, ...about, cases: casesFile(puzzles.map(whole)) };
  // Two catalogues may share a name. An original twice would make every approved puzzle count twice.
  const content = await part.cases.text();
  const others = [];
  for (const other of manuscript.work.parts) {
    const isNamesake = other.role === role && other.name === name;
    if (!isNamesake || (role === "catalogue" && (await other.cases.text()) !== content)) others.push(other);
  }
  const parts = [...others, part].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  await change({ parts }, task, (entries) => entries.findIndex(needsAttention));
}

/** @param {Part} part */
function chip(part) {
  const drop = () =>
    run(say("Checking", "Comprobando"), (task) => {
      return change({ parts: manuscript.work.parts.filter((other) => other !== part) }, task);
    });
  const remove = crossButton(`${say("Remove", "Quitar")} ${part.name}`, drop);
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
