// A case of the manuscript, and the forms in which it comes from the routes and goes to them.

import { SYMBOLS, translated } from "./grid.js";
import { onScreen } from "./messages.js";

/** @import { Column, Constraint, Edit, Head, Place, SumEdit } from "./replies.js" */

/**
 * @typedef {object} Change
 * @property {"repaired" | "edited" | "answered" | "labelled" | "levelled" | "replaced" | "restored"
 *   | "retyped" | "typed" | "generated" | "uncut"} kind
 * @property {Edit[]} [edits]
 * @property {SumEdit[]} [sums]
 *
 * It is immutable: an edit replaces it.
 * @typedef {object} Puzzle
 * @property {string} key Stays the same through edits and reloads.
 * @property {string} grid In the service's symbols. Empty if the case is unreadable.
 * @property {string} [box]
 * @property {string} [regions]
 * @property {Constraint[]} [constraints]
 * @property {string} [ruleset] Rules in prose.
 * @property {string} [unread] Why it is not judged while it has no single solution.
 * @property {string} [id] Its label.
 * @property {string} [level] The level that is printed with it.
 * @property {string} [answer] The solution that came with it.
 * @property {string} [symbols] The alphabet of its file, unless that is the usual one.
 * @property {Place} place
 * @property {Place} [answerAt]
 * @property {Column[]} [columns] Its row of a table, or its members in JSON.
 * @property {boolean} [isSpareAnswer]
 * @property {boolean} [isOffPage]
 * @property {string[]} [notes] In the language in which it was read, as `unreadable` is.
 * @property {{message: string, text?: string, answerText?: string, variant?: string}} [unreadable]
 * @property {Change[]} [changes] What was done to it here.
 */

// `crypto.randomUUID` needs HTTPS, which a server on an office network may lack.
export const newKey = () => crypto.getRandomValues(new BigUint64Array(1)).join();

/**
 * @param {Head} result
 * @param {{symbols?: string, variant?: string}} [options] Those with which it was read.
 * @returns {Puzzle}
 */
export function puzzleOf(result, { symbols: spelling = SYMBOLS, variant } = {}) {
  const { grid = "", box, regions, constraints, id, level, file, sheet, page, line, notes, error } = result;
  const { symbols, answer, columns, text, answer_text, spare_answer, off_page } = result.as_read ?? {};
  // The clues alone of a puzzle with unknown rules would be read again as a classic.
  const isWhole = error?.code !== "unsupported" || text?.startsWith("{");
  const message = onScreen(error?.message ?? "");
  return {
    key: newKey(),
    grid: translated(grid, spelling, SYMBOLS),
    answer: answer && translated(answer, spelling, SYMBOLS),
    symbols: symbols ?? (spelling === SYMBOLS ? undefined : spelling),
    place: { file, sheet, page, line },
    answerAt: result.answer_at,
    isSpareAnswer: spare_answer,
    isOffPage: off_page,
    unread: grid && error?.code === "unsupported" ? message : undefined,
    unreadable: grid
      ? undefined
      : { message, text: isWhole ? text : undefined, answerText: answer_text, variant },
    ...{ box, regions, constraints, id, level, columns, notes: notes?.map(onScreen), ruleset: result.ruleset },
  };
}

/**
 * What makes it the puzzle that it is, which is all that solving or rating needs.
 * @param {Puzzle} puzzle
 */
export const cluesOf = ({ grid, box, regions, constraints }) => ({ grid, box, regions, constraints });

/**
 * A puzzle as the routes take it back, so that their messages use its place and its symbols.
 * @param {Puzzle} puzzle
 */
export function asCase(puzzle) {
  const { id, level, answer, symbols, place, answerAt, notes, unreadable } = puzzle;
  const as_read = { symbols, spare_answer: puzzle.isSpareAnswer, off_page: puzzle.isOffPage, unread: puzzle.unread };
  const content = unreadable
    ? { error: { message: unreadable.message } }
    : { ...cluesOf(puzzle), solution: answer, answer_at: answerAt, level, notes, ruleset: puzzle.ruleset };
  return { id, ...content, ...place, as_read };
}

/**
 * `puzzle` with other fields, and with a record of that.
 * @param {Puzzle} puzzle
 * @param {Partial<Puzzle>} fields
 * @param {Change[]} changes
 * @returns {Puzzle}
 */
export const changed = (puzzle, fields, ...changes) => ({
  ...puzzle,
  ...fields,
  changes: [...(puzzle.changes ?? []), ...changes],
});
