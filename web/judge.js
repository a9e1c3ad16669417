// The service's verdict on a manuscript, held against its catalogue and its original.

import { reply } from "./api.js";
import { sharedClues } from "./grid.js";
import { say } from "./language.js";
import { asideName } from "./names.js";
import { asCase, puzzleOf } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Head, Result, Violation } from "./replies.js" */
/** @import { Part, Work } from "./work.js" */

/**
 * @typedef {object} Entry
 * @property {number} number From 1.
 * @property {Puzzle} puzzle For a `missing` one, that of the original. It may be only words of the book.
 * @property {Result<"solve">} result
 * @property {"passes" | "fails" | "unreadable" | "undecided" | "missing"} standing
 * @property {Puzzle} [published] The puzzle of the catalogue that it copies.
 * @property {{puzzle: Puzzle, index: number}} [approved] Its puzzle in the original, if it differs.
 */

/** @param {object[]} grids */
export const casesFile = (grids) => new Blob([JSON.stringify({ grids })]);

/**
 * @param {object[]} grids
 * @param {Pick<Part, "role" | "cases">[]} parts
 */
export function upload(grids, parts) {
  if (grids.length + parts.length === 0) return {};
  const form = new FormData();
  if (grids.length > 0) form.append("file", casesFile(grids), "manuscript.json");
  for (const { role, cases } of parts) form.append(role, cases, `${role}.json`);
  return form;
}

/** @param {Work} work */
export const optionsOf = ({ rules, accepted }) => ({ ...rules, accept: accepted.join() || undefined });

/** @type {WeakMap<Blob, Promise<Puzzle[]>>} */
const opened = new WeakMap();

/**
 * @param {Part[]} parts
 * @param {Part["role"]} role
 */
async function puzzlesIn(parts, role) {
  const open = async (/** @type {Blob} */ cases) => {
    /** @type {{grids: (Head & {solution?: string})[]}} */
    const { grids } = JSON.parse(await cases.text());
    return grids.map((found) => ({ ...puzzleOf(found), answer: found.solution, inBook: undefined }));
  };
  const files = parts.filter((part) => part.role === role).map((part) => part.cases);
  for (const file of files) if (!opened.has(file)) opened.set(file, open(file));
  return (await Promise.all(files.map((file) => opened.get(file) ?? []))).flat();
}

/** @param {NonNullable<Violation["other"]>} other */
const addressOf = ({ id, file, sheet, page, line }) => JSON.stringify([id, file, sheet, page, line]);

/**
 * Gives each entry the puzzle of the catalogue or the original that its faults point to.
 * @param {Entry[]} entries
 * @param {Part[]} parts
 */
async function findOthers(entries, parts) {
  for (const role of /** @type {const} */ (["catalogue", "original"])) {
    const rules = role === "original" ? ["differs"] : ["repeat", "near_copy"];
    const pointers = entries.flatMap((entry) => {
      const fault = entry.result.violations?.find(({ rule, same_as }) => rules.includes(rule) && !same_as);
      const other = entry.standing === "missing" && role === "original" ? entry.result : fault?.other;
      return other ? { entry, other } : [];
    });
    if (pointers.length === 0) continue;
    const all = (await puzzlesIn(parts, role)).map((puzzle, index) => ({ puzzle, index }));
    const byAddress = Map.groupBy(all, ({ puzzle }) => addressOf({ id: puzzle.id, ...puzzle.place }));
    for (const { entry, other } of pointers) {
      // Untitled puzzles on one page of a PDF share an address.
      const likeness = (/** @type {{puzzle: Puzzle}} */ { puzzle }) => sharedClues(puzzle.grid, entry.puzzle.grid);
      const [best, rival] = byAddress.get(addressOf(other))?.toSorted((a, b) => likeness(b) - likeness(a)) ?? [];
      if (role === "original") entry.approved = best;
      else if (!rival) entry.published = best?.puzzle;
    }
  }
}

/**
 * What was assumed or set aside in reading a part. The service cannot say so, since it gets only the cases.
 * @param {Part} part
 */
function notesOn({ name, notes = [], setAside = [] }) {
  const kinds = [...Map.groupBy(setAside, asideName)].map(([kind, all]) => `${kind} (${all.length})`);
  const left = kinds.length > 0 ? [`${say("set aside", "apartado")}: ${kinds.join(", ")}`] : [];
  return [...notes, ...left].map((note) => `${name}: ${note}`);
}

/**
 * @param {Work} work
 * @param {AbortSignal} signal
 * @returns {Promise<{entries: Entry[], notes: string[]}>}
 */
export async function judge(work, signal) {
  if (work.puzzles.length === 0) return { entries: [], notes: [] };
  const sent = [...work.puzzles, ...work.read.words];
  const { results, notes = [] } = await reply("solve", optionsOf(work), upload(sent.map(asCase), work.parts), signal);
  const entries = results.map((result, index) => {
    const puzzle = sent[index];
    const verdict = result.error ? "undecided" : result.valid ? "passes" : "fails";
    /** @type {Entry["standing"]} */
    const standing = !result.error ? verdict : !puzzle ? "missing" : puzzle.unreadable ? "unreadable" : verdict;
    return { number: index + 1, puzzle: puzzle ?? puzzleOf(result), result, standing };
  });
  // A verdict beside the wrong puzzle would be worse than none.
  const isOwn = (/** @type {Puzzle} */ { grid }, /** @type {number} */ index) => {
    const result = results[index];
    return result && (result.grid ? result.grid === grid : !grid || result.error);
  };
  if (!sent.every(isOwn)) throw new Error("the results do not match the puzzles");
  await findOthers(entries, work.parts);
  const all = [...work.notes, ...work.read.notes, ...work.parts.flatMap(notesOn), ...notes];
  return { entries, notes: [...new Set(all)] };
}
