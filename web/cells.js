// A grid to type or paste into.

import { Refusal } from "./api.js";
import { boardOfControls } from "./board.js";
import { element } from "./dom.js";
import { OUTSIDE, SYMBOLS, digitOf, emptyGrid, placeOf, shapeOf, shapeWithBox, symbolOf } from "./grid.js";
import { say } from "./language.js";
import { read } from "./read.js";

/** @import { Mark } from "./board.js" */
/** @import { Shape } from "./grid.js" */

const BLANKS = " .0-_*?";
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY";
const USUAL_SHAPES = ["2x2", "3x2", "4x2", "3x3", "5x2", "4x3", "4x4", "5x4", "5x5"].map(shapeWithBox);

/**
 * The cells of a grid's text, less its frame: `1 . | 12 4` and `1.C4` are four each.
 * @param {string} text
 */
export function cellsIn(text) {
  const rows = text.split("\n").filter((row) => !/^[\s|]*([-=]*\+[-+=\s|]*|[\u2500-\u257f\s]+)$/.test(row));
  return rows.flatMap((row) => {
    const words = row.split(/[\s|,;\u2500-\u257f]+/).filter(Boolean);
    return words.length > 8 && words.every((word) => word.length <= 2) ? words : [...words.join("")];
  });
}

/**
 * The usual shape that an unreadable text is within a row or two of, if there is one.
 * @param {string} [text]
 * @returns {Shape | undefined}
 */
export function likelyShape(text = "") {
  const cells = cellsIn(text);
  const { length } = cells;
  const miss = (/** @type {Shape} */ { side }) => Math.abs(side * side - length);
  const [nearest] = USUAL_SHAPES.toSorted((a, b) => miss(a) - miss(b));
  if (!nearest || length <= 8 || miss(nearest) > 2 * nearest.side) return undefined;
  const isFromZero = nearest.side > 9 && cells.includes("0") && cells.includes(".");
  const isInLetters = !/\d/.test(text) && /[A-Z]/.test(text);
  const symbols = isFromZero ? `0${SYMBOLS}` : isInLetters ? LETTERS : undefined;
  return { ...nearest, symbols: symbols?.slice(0, nearest.side) };
}

/**
 * The digit that is meant by what was typed for one cell: 0 for a blank, and nothing for a stray symbol.
 * @param {string} typed
 * @param {Shape} shape
 */
export function digitTyped(typed, { side, symbols = SYMBOLS }) {
  const own = [...symbols].slice(0, side);
  const index = own.includes(typed) ? own.indexOf(typed) : own.indexOf(typed.toUpperCase());
  if (index >= 0) return index + 1;
  if (/^\d\d$/.test(typed) && Number(typed) <= side) return Number(typed);
  return typed.length <= 1 && BLANKS.includes(typed) ? 0 : undefined;
}

/**
 * A block of a spreadsheet, in which an empty field is a blank.
 * @param {string} text
 * @param {Shape} shape
 * @returns {number[][] | undefined}
 */
function blockIn(text, shape) {
  const rows = text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((row) => row.split("\t"));
  const isBlock = text.includes("\t") || (rows.length > 1 && rows.every(([only = ""]) => only.length <= 2));
  const digits = rows.map((row) => row.map((field) => digitTyped(field.trim(), shape) ?? NaN));
  const fits = rows.length <= shape.side && rows.every((row) => row.length <= shape.side);
  return isBlock && fits && !digits.flat().includes(NaN) ? digits : undefined;
}

/**
 * @typedef {object} Listener
 * @property {(index: number, digit: number) => void} set
 * @property {(text: string) => void} [paste] Takes text that is neither a run of cells nor a block that fits.
 * @property {(index: number) => Mark[]} [marksAt]
 */

/**
 * @param {Shape} shape
 * @param {(number | undefined)[]} digits
 * @param {Listener} listener
 */
export function typingBoard(shape, digits, { set, paste, marksAt }) {
  const { side, symbols } = shape;
  const spelled = (/** @type {number | undefined} */ digit) => (digit ? symbolOf(digit, symbols) : "");
  const inputmode = /^\d+$/.test((symbols ?? SYMBOLS).slice(0, side)) ? "numeric" : "text";
  const cells = digits.map((digit) => element("input", { inputmode, autocomplete: "off", value: spelled(digit) }));
  /** The indices of the cells that belong to a grid. */
  const open = [...emptyGrid(shape)].flatMap((cell, index) => (cell === OUTSIDE ? [] : index));
  const put = (/** @type {number} */ index, /** @type {number} */ digit) => {
    const cell = cells[index];
    if (!cell) return;
    cell.value = spelled(digit);
    set(index, digit);
  };
  const write = (/** @type {number} */ start, /** @type {string} */ text) => {
    const block = shape.overlap ? undefined : blockIn(text, shape);
    if (block) {
      // A block starts at the cell in hand, or as near to it as leaves room.
      const { row, column } = placeOf(start, side);
      const width = Math.max(...block.map((line) => line.length));
      const corner = Math.min(row, side - block.length) * side + Math.min(column, side - width);
      block.forEach((line, down) => line.forEach((digit, across) => put(corner + down * side + across, digit)));
      return;
    }
    const run = (text.length > 1 ? cellsIn(text) : [text]).map((typed) => digitTyped(typed, shape));
    const isRun = !text.trim().includes("\n") && !run.includes(undefined) && !/ {2}|\t|,,|;;/.test(text.trim());
    const from = run.length === open.length ? 0 : open.indexOf(start);
    const isOtherGrid = USUAL_SHAPES.some((other) => other.side !== side && other.side ** 2 === run.length);
    if (!isRun || from + run.length > open.length || (isOtherGrid && run.length % side !== 0)) {
      return text.length > 1 ? paste?.(text) : undefined;
    }
    run.forEach((digit, offset) => put(open[from + offset] ?? -1, digit ?? 0));
    cells[open[Math.min(from + run.length, open.length - 1)] ?? -1]?.focus();
  };
  cells.forEach((cell, index) => {
    // `input`, unlike a key event, also comes from the keyboard of a phone.
    let before = cell.value;
    cell.addEventListener("beforeinput", () => (before = cell.value));
    cell.addEventListener("input", (event) => {
      const typed = event instanceof InputEvent ? event.data : null;
      cell.value = before;
      if (typed) write(index, typed);
      else put(index, 0);
    });
    // An input would turn the line ends into spaces.
    cell.addEventListener("paste", (event) => {
      event.preventDefault();
      const text = event.clipboardData?.getData("text");
      if (text) write(index, text);
    });
    cell.addEventListener("keydown", ({ key }) => {
      if (key === "Backspace" && !cell.value) cells[open[open.indexOf(index) - 1] ?? -1]?.focus();
    });
    cell.addEventListener("focus", () => cell.select());
  });
  return { cells, drawn: boardOfControls(shape, say("Clues", "Pistas"), cells, marksAt) };
}

/**
 * The one grid of a pasted text, as the service reads it.
 * @param {string} text
 * @param {Shape} shape The shape to try first.
 */
export async function gridIn(text, { side, symbols }) {
  const attempt = async (/** @type {Record<string, string | undefined>} */ options) => {
    const [puzzle, another] = (await read(text, options)).puzzles;
    if (another)
      throw new Refusal(say("the text holds several grids; paste one", "el texto tiene varias cuadrículas; pegue una"));
    if (!puzzle?.grid)
      throw new Refusal(
        puzzle?.unreadable?.message ?? say("the text holds no grid", "el texto no tiene una cuadrícula entera"),
      );
    return { shape: shapeOf(puzzle), digits: [...puzzle.grid].map(digitOf) };
  };
  return attempt({ symbols }).catch((error) => attempt({ size: String(side) }).catch(() => Promise.reject(error)));
}
