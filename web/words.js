// The wording of counts, places and changes.

import { symbolOf } from "./grid.js";
import { language, quoted, say } from "./language.js";

/** @import { Entry } from "./judge.js" */
/** @import { Change, Puzzle } from "./puzzle.js" */
/** @import { Edit, Place, SumEdit } from "./replies.js" */

const NAMED = 5;

/** @param {number} value */
export const figure = (value) => value.toLocaleString(language());

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (count, one, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;

/** @param {number} count */
export const puzzleCount = (count) => counted(count, say("puzzle", "sudoku"));

/** @param {number} count */
export const cluesInWords = (count) => counted(count, say("clue", "pista"));

/** @param {number | string} number */
export const numbered = (number) => `${say("Puzzle", "Sudoku")} ${number}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(say("en-GB", "es")).format(items);

/**
 * The number by which the book knows an entry, or else its place in the list.
 * @param {Entry} entry
 */
export const printedNumber = ({ result, puzzle, number }) => result.number ?? puzzle.place.number ?? String(number);

/**
 * Such as `Puzzles 3, 6 and 8`.
 * @param {Entry[]} entries
 */
export function numbersOf(entries) {
  const numbers = entries.slice(0, NAMED).map(printedNumber);
  if (entries.length > NAMED) numbers.push(`${entries.length - NAMED} ${say("more", "más")}`);
  return `${say("Puzzle", "Sudoku")}${entries.length === 1 ? "" : "s"} ${listed(numbers)}`;
}

/**
 * Such as `book.xlsx, sheet May, line 12`.
 * @param {Place} place
 */
export function placeInWords({ file, sheet, page, folio, heading, table, line }) {
  const parts = [
    file,
    sheet && `${say("sheet", "hoja")} ${sheet}`,
    page && `${say("page", "página")} ${page}`,
    folio && folio !== String(page) && `folio ${folio}`,
    heading && `${say("under", "bajo")} ${quoted(heading)}`,
    table && `${say("table", "tabla")} ${table}`,
    line && !heading && !table && `${say("line", "línea")} ${line}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {{edits?: Edit[], sums?: SumEdit[]}} repair
 * @param {string} [symbols]
 */
export function editsInWords({ edits = [], sums = [] }, symbols) {
  const ofClues = edits.map(({ cell, from, to }) => {
    const [old, fresh] = [symbolOf(from, symbols), symbolOf(to, symbols)];
    if (from === 0) return say(`add ${fresh} in ${cell}`, `añadir ${fresh} en ${cell}`);
    if (to === 0) return say(`remove ${old} from ${cell}`, `quitar ${old} de ${cell}`);
    return say(`change ${cell} from ${old} to ${fresh}`, `cambiar ${cell} de ${old} a ${fresh}`);
  });
  const ofSums = sums.map(({ cells: [cell], from, to }) =>
    say(`change the cage at ${cell} from ${from} to ${to}`, `cambiar la jaula de ${cell} de ${from} a ${to}`),
  );
  return [...ofClues, ...ofSums].join(", ");
}

/** @type {Record<Change["kind"], [string, string]>} */
const CHANGES = {
  repaired: ["Repaired", "Reparado"],
  edited: ["Edited", "Editado"],
  answered: ["Answer corrected", "Solución corregida"],
  labelled: ["Label changed", "Título cambiado"],
  levelled: ["Level changed", "Nivel cambiado"],
  replaced: ["Replaced with a new puzzle", "Sustituido por un sudoku nuevo"],
  restored: ["Restored from the original", "Restaurado del original"],
  retyped: ["Retyped", "Reescrito"],
  typed: ["Typed in", "Escrito a mano"],
  generated: ["Generated", "Generado"],
  uncut: ["Cut ignored", "Corte ignorado"],
};

/**
 * All that was done to a puzzle here, in order.
 * @param {Puzzle} puzzle
 */
export const changesInWords = ({ changes = [], symbols }) =>
  changes.map((change) => [say(...CHANGES[change.kind]), editsInWords(change, symbols)].filter(Boolean).join(": "));
