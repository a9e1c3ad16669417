// A case of the manuscript, and the forms in which it comes from the routes and goes to them.

import { SYMBOLS, translated } from "./grid.js";
import { onScreen } from "./messages.js";
import { newKey } from "./storage.js";

/** @import { AsRead, Column, Constraint, Edit, Head, Place, SumEdit } from "./replies.js" */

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
 * @property {string} [source] The key of its file, unless it was made here.
 * @property {string} grid In the service's symbols. Empty if the case is unreadable.
 * @property {string} [box]
 * @property {string} [regions]
 * @property {string | string[]} [overlap]
 * @property {Constraint[]} [constraints]
 * @property {string} [ruleset] Rules in prose.
 * @property {string} [unread] Why it is not judged while it has no single solution.
 * @property {string} [id] Its label.
 * @property {string} [level] The level that is printed with it.
 * @property {string} [answer] The solution that came with it.
 * @property {string} [symbols] The alphabet of its file, unless that is the usual one.
 * @property {boolean} [numbers] Whether its file writes the digits above 9 as numbers.
 * @property {boolean} [isJoined] Whether it was made here, and a file has its answer.
 * @property {AsRead["in_book"]} [inBook] What its book as a whole says of it.
 * @property {string} [gist] What the key of its error rests on.
 * @property {Place} place
 * @property {Place} [answerAt]
 * @property {Column[]} [columns] Its row of a table, or its members in JSON.
 * @property {boolean} [isSpareAnswer]
 * @property {boolean} [isOffPage]
 * @property {string[]} [notes] On its grid as that was read.
 * @property {{message: string, code?: string, text?: string, answerText?: string, variant?: string}} [unreadable]
 * @property {Change[]} [changes] What was done to it here.
 */

/**
 * @param {Head} result
 * @param {{symbols?: string, variant?: string}} [options] Those with which it was read.
 * @returns {Puzzle}
 */
export function puzzleOf(result, { symbols: spelling = SYMBOLS, variant } = {}) {
  const { grid = "", box, regions, overlap, constraints, id, level, notes, error } = result;
  const { file, sheet, page, line, number, folio, bounds, turn, heading, table } = result;
  const { symbols, numbers, answer, columns, text, answer_text, spare_answer, off_page, in_book, gist } =
    result.as_read ?? {};
  // The clues alone of a puzzle with unknown rules would be read again as a classic.
  const isWhole = error?.code !== "unsupported" || text?.startsWith("{");
  const message = onScreen(error?.message ?? "");
  return {
    key: newKey(),
    grid: translated(grid, spelling, SYMBOLS),
    answer: answer && translated(answer, spelling, SYMBOLS),
    symbols: symbols ?? (spelling === SYMBOLS ? undefined : spelling),
    place: { file, sheet, page, line, number, folio, bounds, turn, heading, table },
    inBook: in_book,
    answerAt: result.answer_at,
    isSpareAnswer: spare_answer,
    isOffPage: off_page,
    unread: grid && error?.code === "unsupported" ? message : undefined,
    unreadable: grid
      ? undefined
      : { message, code: error?.code, text: isWhole ? text : undefined, answerText: answer_text, variant },
    ...{ box, regions, overlap, constraints, id, level, columns, numbers, gist },
    ...{ notes: notes?.map(onScreen), ruleset: result.ruleset },
  };
}

/**
 * What makes it the puzzle that it is, which is all that solving or rating needs.
 * @param {Puzzle} puzzle
 */
export const cluesOf = ({ grid, box, regions, overlap, constraints }) => ({ grid, box, regions, overlap, constraints });

/** @param {Puzzle} puzzle */
export const isVariant = ({ regions, overlap, constraints }) => Boolean(regions || overlap || constraints);

/**
 * A puzzle as the routes take it back, so that their messages use its place and its symbols.
 * @param {Puzzle} puzzle
 */
export function asCase(puzzle) {
  const { id, level, answer, symbols, place, answerAt, notes, unreadable, unread, gist, inBook } = puzzle;
  const flags = { spare_answer: puzzle.isSpareAnswer, off_page: puzzle.isOffPage };
  const as_read = { symbols, ...flags, unread, gist, in_book: inBook };
  const content = unreadable
    ? { error: { message: unreadable.message, code: unreadable.code } }
    : { ...cluesOf(puzzle), solution: answer, answer_at: answerAt, level, notes, ruleset: puzzle.ruleset };
  return { id, ...content, ...place, number: undefined, as_read };
}

/**
 * `puzzle` with other fields, and with a record of that. What was noted of another grid goes.
 * @param {Puzzle} puzzle
 * @param {Partial<Puzzle>} fields
 * @param {Change[]} changes
 * @returns {Puzzle}
 */
export function changed(puzzle, fields, ...changes) {
  const next = { ...puzzle, ...fields, changes: [...(puzzle.changes ?? []), ...changes] };
  const isSameGrid = JSON.stringify(cluesOf(next)) === JSON.stringify(cluesOf(puzzle));
  return {
    ...next,
    notes: isSameGrid ? next.notes : undefined,
    isJoined: next.isJoined && next.answer === puzzle.answer,
  };
}
