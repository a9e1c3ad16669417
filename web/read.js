// From files or pasted text to puzzles. The service does the reading.

import { reply } from "./api.js";
import { BLANK, SYMBOLS, clueCount, sharedClues, translated } from "./grid.js";
import { namesOption, onScreen } from "./messages.js";
import { puzzleOf } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

/** The share of a puzzle's clues that its answer holds, even with a slip in either. */
const AGREEMENT = 0.8;

/**
 * @param {File[] | string} source Several files go in one request, which joins answers to puzzles.
 * @param {Record<string, string | undefined>} options `size`, `box`, `symbols` and `variant`.
 * @param {AbortSignal} [signal]
 * @returns {Promise<{puzzles: Puzzle[], notes: string[]}>}
 */
export async function read(source, options, signal) {
  const files = typeof source === "string" ? [] : source;
  const form = new FormData();
  for (const file of files) form.append("file", file);
  const body = typeof source === "string" ? new Blob([source, "\n"]) : form;
  // The verdicts are not used, so the quickest profile will do.
  const plain = { variant: undefined, profile: "nikoli", ...options };
  const { results, notes = [] } = await reply("validate", { ...plain, as_read: "true" }, body, signal);
  // Where only a size or the symbols are wanting, the plain refusal lets the editor give them and try again.
  if (results.every(({ grid, error }) => !grid && namesOption(error?.message ?? "", ["size", "box", "symbols"]))) {
    await reply("validate", plain, body, signal);
  }
  const file = files[0]?.name;
  const puzzles = results.map((result) => puzzleOf({ file, ...result }, options));
  return { puzzles: inOneAlphabet(puzzles), notes: notes.map(onScreen) };
}

/**
 * A 0-F puzzle without a 0 among its clues is read as 1-G. Its neighbours in the file tell better.
 * @param {Puzzle[]} puzzles
 */
function inOneAlphabet(puzzles) {
  const groupOf = (/** @type {Puzzle} */ { place, grid }) => `${grid.length} ${place.file}`;
  const alphabets = new Map(puzzles.flatMap((puzzle) => (puzzle.symbols ? [[groupOf(puzzle), puzzle.symbols]] : [])));
  return puzzles.map((puzzle) => {
    const symbols = puzzle.symbols || puzzle.constraints ? undefined : alphabets.get(groupOf(puzzle));
    const { grid, answer } = puzzle;
    if (!symbols || ![...grid, ...(answer ?? "")].every((cell) => (symbols + BLANK).includes(cell))) return puzzle;
    const respelled = (/** @type {string} */ cells) => translated(cells, symbols, SYMBOLS);
    return { ...puzzle, grid: respelled(grid), answer: answer && respelled(answer), symbols };
  });
}

/**
 * Gives a file of answers, which came by itself, to the puzzles that lack theirs.
 * @param {Puzzle[]} puzzles
 * @param {Puzzle[]} added
 * @returns {{puzzles: Puzzle[], added: Puzzle[], joined: number}} Both lists afterwards.
 */
export function joinAnswers(puzzles, added) {
  const isFull = (/** @type {Puzzle} */ { grid }) => clueCount(grid) >= 0.95 * grid.length;
  if (!added.every(isFull)) return { puzzles, added, joined: 0 };
  const left = [...added];
  const answered = puzzles.map((puzzle) => {
    if (puzzle.answer || isFull(puzzle)) return puzzle;
    const least = AGREEMENT * Math.max(clueCount(puzzle.grid), 1);
    const index = left.findIndex((answer) => sharedClues(puzzle.grid, answer.grid) >= least);
    const [answer] = index < 0 ? [] : left.splice(index, 1);
    return answer ? { ...puzzle, answer: answer.grid, answerAt: answer.place } : puzzle;
  });
  const joined = added.length - left.length;
  return {
    puzzles: answered,
    added: joined ? left.map((spare) => ({ ...spare, isSpareAnswer: true })) : added,
    joined,
  };
}
