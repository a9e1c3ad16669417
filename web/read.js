// From a catalogue, an original or some text to puzzles, apart from the book. The service does the reading.

import { reply } from "./api.js";
import { BLANK, SYMBOLS, translated } from "./grid.js";
import { namesOption, onScreen } from "./messages.js";
import { puzzleOf } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

/**
 * @param {File[] | string} source Several files go in one request, which joins answers to puzzles.
 * @param {Record<string, string | undefined>} options `size`, `box`, `symbols` and `variant`.
 * @param {AbortSignal} [signal]
 * @returns {Promise<{puzzles: Puzzle[], notes: string[], setAside: string[]}>}
 */
export async function read(source, options, signal) {
  const files = typeof source === "string" ? [] : source;
  const form = new FormData();
  for (const file of files) form.append("file", file);
  const body = typeof source === "string" ? new Blob([source, "\n"]) : form;
  // The verdicts are not used, so the quickest profile will do.
  const plain = { variant: undefined, profile: "nikoli", ...options };
  const { results, notes = [], set_aside = [] } = await reply("validate", { ...plain, as_read: "true" }, body, signal);
  // Where only a size or the symbols are wanting, the plain refusal lets the editor give them and try again.
  if (results.every(({ grid, error }) => !grid && namesOption(error?.message ?? "", ["size", "box", "symbols"]))) {
    await reply("validate", plain, body, signal);
  }
  const file = files[0]?.name;
  const puzzles = results.map((result) => puzzleOf({ file, ...result }, options));
  return { puzzles: inOneAlphabet(puzzles), notes: notes.map(onScreen), setAside: set_aside.map(({ what }) => what) };
}

/**
 * A 0-F puzzle without a 0 among its clues is read as 1-G. Its neighbours in the file tell better.
 * @param {Puzzle[]} puzzles
 */
export function inOneAlphabet(puzzles) {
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
