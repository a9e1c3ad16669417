// Laying the editor's changes over a new reading of the files.

import { basisOf, readSources } from "./sources.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Work } from "./work.js" */

/**
 * @param {Puzzle} read
 * @param {Puzzle} edited
 * @returns {Partial<Puzzle>}
 */
function difference(read, edited) {
  const differs = (/** @type {string} */ name) =>
    JSON.stringify(Reflect.get(read, name)) !== JSON.stringify(Reflect.get(edited, name));
  const names = Object.keys({ ...read, ...edited }).filter(differs);
  return Object.fromEntries(names.map((name) => [name, Reflect.get(edited, name)]));
}

/**
 * All that was done to the puzzles of the files, by their keys.
 * @param {Work} work
 */
function overlaysOf({ read, puzzles, dormant }) {
  const [overlays, edited] = [new Map(dormant), new Map(puzzles.map((puzzle) => [puzzle.key, puzzle]))];
  for (const puzzle of read.puzzles) {
    const own = edited.get(puzzle.key);
    if (own !== puzzle) overlays.set(puzzle.key, { source: puzzle.source, fields: own && difference(puzzle, own) });
  }
  return overlays;
}

/**
 * The puzzles that the editor has taken out of the files.
 * @param {Work} work
 */
export function removedFrom({ read, puzzles }) {
  const kept = new Set(puzzles.map(({ key }) => key));
  return read.puzzles.filter(({ key }) => !kept.has(key));
}

/**
 * `work` as it is, if its files were read as they are now. Otherwise they are read again.
 * @param {Work} work
 * @param {AbortSignal} signal
 * @returns {Promise<Work>}
 */
export async function upToDate(work, signal) {
  if (work.read.basis === basisOf(work)) return work;
  const { reading, answers } = await readSources(work, signal);
  const overlays = overlaysOf(work);
  /** @type {Map<string, Puzzle>} */
  const fresh = new Map();
  for (const puzzle of reading.puzzles) {
    const overlay = overlays.get(puzzle.key);
    if (!overlay || overlay.fields) fresh.set(puzzle.key, overlay ? { ...puzzle, ...overlay.fields } : puzzle);
    overlays.delete(puzzle.key);
  }

  // A puzzle that is new follows the one before it in its file, and a new last file follows all.
  const known = new Set(work.puzzles.map(({ key }) => key));
  const last = work.sources.at(-1)?.key;
  const appended = work.read.puzzles.some(({ source }) => source === last) ? undefined : last;
  let before = "start";
  const added = Map.groupBy(fresh.values(), ({ key, source }) => {
    if (known.has(key)) before = key;
    return known.has(key) ? "known" : source === appended ? "end" : before;
  });
  const laid = (/** @type {Puzzle} */ puzzle) => {
    if (puzzle.source) return fresh.get(puzzle.key) ?? [];
    const lost = puzzle.isJoined && { answer: undefined, answerAt: undefined, isJoined: false };
    const found = answers.get(puzzle.key);
    return found?.isJoined || lost ? { ...puzzle, ...lost, ...found } : puzzle;
  };
  const puzzles = [
    added.get("start") ?? [],
    ...work.puzzles.flatMap((puzzle) => [laid(puzzle), added.get(puzzle.key) ?? []]),
    added.get("end") ?? [],
  ].flat();
  // The edits on a skipped page come back with it.
  const dormant = [...overlays].filter(([, { source }]) => work.sources.some(({ key }) => key === source));
  return { ...work, read: reading, puzzles, dormant };
}
