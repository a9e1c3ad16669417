// The types of a book as the page keeps it.

/** @import { Puzzle } from "./puzzle.js" */
/** @import { SetAside } from "./replies.js" */

/**
 * @typedef {object} Source
 * @property {string} key That of its bytes.
 * @property {string} name No other of its book has it.
 * @property {boolean} [isPasted]
 * @property {Record<string, string>} options `size`, `box`, `symbols` and `variant`.
 * @property {number[]} skipped Its pages that are not checked.
 *
 * What the service has found in the sources, before any edit.
 * @typedef {object} Reading
 * @property {Puzzle[]} puzzles
 * @property {Puzzle[]} words Promises and lines of the contents that the book does not bear out.
 * @property {(SetAside & {source: string})[]} setAside
 * @property {string[]} notes
 * @property {string} basis All that it rests on.
 */

/**
 * The fields of a puzzle of a file that the editor has changed, or none if it was removed.
 * @typedef {{source?: string, fields?: Partial<Puzzle>}} Overlay
 */

/**
 * A file that is only looked in. It is read once, and kept also as the JSON that the routes take.
 * @typedef {object} Part
 * @property {"catalogue" | "original"} role
 * @property {string} name
 * @property {number} count
 * @property {Blob} cases
 * @property {string} [key] That of its bytes, if a report can read them without options.
 * @property {string[]} [notes] What was assumed in reading it.
 * @property {string[]} [setAside] The kind of each thing that is not among its `cases`.
 *
 * All that Undo takes back.
 * @typedef {object} Work
 * @property {Source[]} sources
 * @property {Reading} read
 * @property {Puzzle[]} puzzles Those that were read, with the editor's changes, and those made here.
 * @property {[string, Overlay][]} dormant The changes to puzzles that are not read now.
 * @property {string[]} accepted The keys of findings.
 * @property {Record<string, string>} rules
 * @property {Part[]} parts In the order of their names, whatever the order in which they came.
 * @property {string[]} notes On puzzles whose files were not kept.
 */

export {};
