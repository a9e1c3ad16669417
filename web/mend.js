// Repairing, restoring, relabelling and removing puzzles, one or many at a time.

import { Refusal, reply } from "./api.js";
import { clueCount, edited, shapeOf, unpairedClues } from "./grid.js";
import { casesFile, upload } from "./judge.js";
import { capitalised, say } from "./language.js";
import { change, exchange, manuscript } from "./manuscript.js";
import { asCase, changed, cluesOf } from "./puzzle.js";
import { breaks, rightLevel, wantsRepair } from "./remedies.js";
import { symmetryInForce } from "./rules.js";
import { newKey } from "./storage.js";
import { run } from "./tasks.js";
import { figure, numbered, printedNumber, puzzleCount } from "./words.js";

/** @import { Entry } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Edit, SumEdit } from "./replies.js" */
/** @import { Task } from "./tasks.js" */

/** @typedef {{edits: Edit[], sums: SumEdit[]}} Repair */

/** Few enough that a request ends within the server's time limit, and progress shows. */
const REPAIRS_A_REQUEST = 6;

/**
 * The catalogue, with `others` added to it, for a route that must return none of them.
 * @param {Puzzle[]} others
 */
export function taken(others) {
  const grids = others.filter((puzzle) => puzzle.grid).map((puzzle) => ({ ...cluesOf(puzzle), as_read: {} }));
  const published = manuscript.work.parts.filter(({ role }) => role === "catalogue");
  return [
    ...published,
    ...(grids.length ? [{ role: /** @type {const} */ ("catalogue"), cases: casesFile(grids) }] : []),
  ];
}

/**
 * What the changed puzzles come to, as a sentence to add to a notice. It claims no success that the check denies.
 * @param {Map<Puzzle, Puzzle[]>} successors
 */
export function stillFailing(successors) {
  const fresh = new Set([...successors.values()].flat());
  const count = manuscript.entries.filter(({ puzzle, standing }) => fresh.has(puzzle) && standing !== "passes").length;
  return count ? say(` Still not passing: ${figure(count)}.`, ` Siguen sin pasar: ${figure(count)}.`) : "";
}

/**
 * Whether a misprinted puzzle was plainly set in half-turn symmetry, which its repair then keeps though no rule asks.
 * @param {Entry} entry
 */
export const keepsSymmetry = (entry) =>
  symmetryInForce() === "none" &&
  !manuscript.work.rules.symmetry &&
  breaks(entry, "not_unique", "no_solution", "clash") &&
  clueCount(entry.puzzle.grid) > 4 &&
  unpairedClues(entry.puzzle.grid) <= 1;

/**
 * @param {Entry[]} entries All keep their symmetry, or none does.
 * @param {Task} task
 * @param {Puzzle[]} [mended] Repairs that are not yet in the manuscript.
 */
export async function findRepairs(entries, { signal }, mended = []) {
  const own = entries.map((entry) => entry.puzzle);
  // A misprinted copy must not be mended into its model. A later exact copy is the one to replace.
  const others = manuscript.work.puzzles.filter((other) => !own.some(({ grid }) => grid === other.grid));
  const options = { ...manuscript.work.rules, ...(entries.every(keepsSymmetry) && { symmetry: "rotate180" }) };
  return (await reply("repair", options, upload(own.map(asCase), taken([...others, ...mended])), signal)).results;
}

/**
 * The clues and the sums of `puzzle` after `repair`.
 * @param {Puzzle} puzzle
 * @param {Repair} repair
 */
export function repaired(puzzle, { edits, sums }) {
  const constraints = puzzle.constraints?.map((constraint) => {
    const edit = sums.find(({ cells }) => constraint.type === "cage" && cells.join() === constraint.cells?.join());
    return edit ? { ...constraint, sum: edit.to } : constraint;
  });
  return { ...puzzle, grid: edited(puzzle.grid, shapeOf(puzzle), edits), constraints };
}

/**
 * @param {Entry} entry
 * @param {Repair} repair With no edit, only the answer is corrected.
 * @param {string | null | undefined} solution Takes the place of the answer, if there is or should be one.
 */
function mended(entry, repair, solution) {
  const { puzzle } = entry;
  const answer = puzzle.answer || breaks(entry, "missing_answer") ? (solution ?? puzzle.answer) : undefined;
  const kind = repair.edits.length + repair.sums.length > 0 ? "repaired" : "answered";
  return changed(puzzle, { ...repaired(puzzle, repair), answer }, { kind, ...repair });
}

/**
 * @param {Entry} entry
 * @param {Repair} repair
 */
export function acceptRepair(entry, repair) {
  return run(say("Repairing", "Reparando"), async (task) => {
    const grids = [cluesOf(repaired(entry.puzzle, repair))];
    const [solved] = (await reply("solve", {}, { grids }, task.signal)).results;
    const solution = solved?.status === "unique" ? solved.solution : undefined;
    const successors = new Map([[entry.puzzle, [mended(entry, repair, solution)]]]);
    await exchange(successors, task);
    return `${numbered(printedNumber(entry))} ${say("is repaired.", "reparado.")}${stillFailing(successors)}`;
  });
}

export function repairAll() {
  return run(say("Repairing", "Reparando"), async (task) => {
    const entries = manuscript.entries.filter(wantsRepair);
    /** @type {Map<Puzzle, Puzzle[]>} */
    const successors = new Map();
    let [done, copies] = [0, 0];
    for (const alike of Map.groupBy(entries, keepsSymmetry).values()) {
      while (alike.length > 0) {
        task.progress(done, entries.length);
        const some = alike.splice(0, REPAIRS_A_REQUEST);
        const repairs = await findRepairs(some, task, [...successors.values()].flat());
        some.forEach((entry, index) => {
          const { status = "impossible", edits = [], sums = [], solution, error } = repairs[index] ?? {};
          if (status !== "impossible") successors.set(entry.puzzle, [mended(entry, { edits, sums }, solution)]);
          if (error?.code === "repeat") copies++;
        });
        done += some.length;
      }
    }
    const left = figure(entries.length - successors.size - copies);
    const rest = [
      left !== "0" && say(`No repair was found for ${left}.`, `Sin reparación posible: ${left}.`),
      copies > 0 &&
        say(
          `Misprinted copies, to be replaced: ${figure(copies)}.`,
          `Copias con erratas, que hay que sustituir: ${figure(copies)}.`,
        ),
    ]
      .filter(Boolean)
      .join(" ");
    if (successors.size === 0) throw new Refusal(rest);
    await exchange(successors, task);
    const count = puzzleCount(successors.size);
    const more = rest || say("“Changed” lists the edits.", "«Cambiados» muestra las correcciones.");
    return `${say(`Repaired ${count}.`, `Reparados: ${count}.`)} ${more}${stillFailing(successors)}`;
  });
}

/**
 * Makes each entry as it was approved, and puts a missing or a moved one in its approved place.
 * @param {() => Entry[]} pick Called when the task's turn comes.
 */
export function restore(pick) {
  return run(say("Restoring", "Restaurando"), async (task) => {
    const entries = pick();
    /** @type {Map<Puzzle, Puzzle[]>} */
    const successors = new Map();
    /** @type {{restored: Puzzle, index: number}[]} */
    const placed = [];
    // One answer in a proof that has none would make all the others missing.
    const hasAnswers = manuscript.work.puzzles.some(({ answer }) => answer);
    for (const { puzzle, approved, standing } of entries) {
      if (!approved) continue;
      const fields = {
        ...cluesOf(approved.puzzle),
        answer: hasAnswers ? (approved.puzzle.answer ?? puzzle.answer) : undefined,
      };
      const own = standing === "missing" ? { ...approved.puzzle, key: newKey(), place: {} } : puzzle;
      const restored = changed(own, fields, { kind: "restored" });
      const isAsApproved = Object.entries(fields).every(([name, value]) => {
        return JSON.stringify(value) === JSON.stringify(Reflect.get(puzzle, name));
      });
      const moves = standing === "missing" || isAsApproved;
      successors.set(puzzle, moves ? [] : [restored]);
      if (moves) placed.push({ restored, index: approved.index });
    }
    const puzzles = manuscript.work.puzzles.flatMap((puzzle) => successors.get(puzzle) ?? puzzle);
    for (const { restored, index } of placed.sort((a, b) => a.index - b.index)) puzzles.splice(index, 0, restored);
    await change({ puzzles }, task, () => placed[0]?.index ?? manuscript.chosen);
    return say(`Restored ${puzzleCount(entries.length)}.`, `Restaurados: ${puzzleCount(entries.length)}.`);
  });
}

/**
 * `puzzle` at another level, which also takes the place of the old one in `Puzzle 4 (Easy)`.
 * @param {Puzzle} puzzle
 * @param {string | undefined} level
 */
export function atLevel(puzzle, level) {
  const entry = manuscript.entries.find((own) => own.puzzle.key === puzzle.key);
  const id = (level && entry?.result.as_read?.round_level?.join(level)) || puzzle.id;
  return changed(puzzle, { level, id }, { kind: "levelled" });
}

/** @param {() => Entry[]} pick */
export function correctLevels(pick) {
  return run(say("Checking", "Comprobando"), async (task) => {
    const entries = pick();
    /** @type {Map<Puzzle, Puzzle[]>} */
    const successors = new Map();
    for (const entry of entries) {
      const level = rightLevel(entry);
      const name = level && (manuscript.work.rules.levels ? level : capitalised(level));
      if (name) successors.set(entry.puzzle, [atLevel(entry.puzzle, name)]);
    }
    if (successors.size === 0) throw new Refusal(say("no level fits", "ningún nivel le corresponde"));
    await exchange(successors, task);
    const count = puzzleCount(successors.size);
    return say(`Corrected the level of ${count}.`, `Nivel corregido en ${count}.`) + stillFailing(successors);
  });
}

/** @param {Entry} entry */
export function ignoreCut({ puzzle }) {
  const whole = changed(puzzle, { isOffPage: false }, { kind: "uncut" });
  return run(say("Checking", "Comprobando"), (task) => exchange(new Map([[puzzle, [whole]]]), task));
}

/** @param {Entry} entry */
export function remove({ puzzle, number }) {
  return run(say("Removing", "Quitando"), async (task) => {
    await exchange(new Map([[puzzle, []]]), task);
    const name = puzzle.id ?? numbered(number);
    return say(`Removed ${name}. Undo takes that back.`, `Se ha quitado ${name}. Deshacer lo recupera.`);
  });
}
