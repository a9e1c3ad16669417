// Grids as the service writes them: one string, `.` for a blank and 1-9, then A-P, for digits.

/** @import { Constraint, Edit } from "./replies.js" */

/**
 * @typedef {object} Shape
 * @property {number} side How many digits it has.
 * @property {string | string[]} [overlap] `samurai`, or the top left cells of its grids.
 * @property {string} box Width by height, such as `3x2`, or `none` for a Latin square.
 * @property {string} [regions] Those of a jigsaw, which stand in place of boxes.
 * @property {Constraint[]} [constraints]
 * @property {string} [symbols] The digits as the screen shows them, unless they are the usual ones.
 */

export const BLANK = ".";
/** Stands in the rectangle round overlapping grids, where none of them is. */
export const OUTSIDE = "#";
const SAMURAI = ["r1c1", "r1c13", "r7c7", "r13c1", "r13c13"];
export const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";

/**
 * @param {number} digit 0 for a blank.
 * @param {string} [symbols]
 */
export const symbolOf = (digit, symbols = SYMBOLS) => [...symbols][digit - 1] ?? BLANK;

/** @param {string} [symbol] One of the service's. */
export const digitOf = (symbol = BLANK) => SYMBOLS.indexOf(symbol) + 1;

/**
 * @param {{grid: string} & Partial<Shape>} puzzle
 * @returns {Shape}
 */
export const shapeOf = ({ grid, regions, box = regions ? "none" : "3x3", overlap, constraints, symbols }) => {
  return { side: overlap ? 9 : Math.sqrt(grid.length), box, regions, overlap, constraints, symbols };
};

/**
 * The top left cell of each of its grids, from 0.
 * @param {Shape} shape
 */
export function cornersOf({ overlap = ["r1c1"] }) {
  return (typeof overlap === "string" ? SAMURAI : overlap).map((cell) => placeOf(indexOf(cell, 100), 100));
}

/** @param {Shape} shape */
export const widthOf = (shape) => shape.side + Math.max(...cornersOf(shape).map(({ column }) => column));

/** @param {Shape} shape */
export const heightOf = (shape) => shape.side + Math.max(...cornersOf(shape).map(({ row }) => row));

/**
 * The corners of the grids that hold a cell.
 * @param {Shape} shape
 * @param {number} index
 */
export function gridsAt(shape, index) {
  const { row, column } = placeOf(index, widthOf(shape));
  const isWithin = (/** @type {number} */ offset) => offset >= 0 && offset < shape.side;
  return cornersOf(shape).filter((corner) => isWithin(row - corner.row) && isWithin(column - corner.column));
}

/**
 * @param {string} box
 * @returns {Shape}
 */
export function shapeWithBox(box) {
  const [width = 3, height = 3] = box.split("x").map(Number);
  return { side: width * height, box };
}

/**
 * The box or the jigsaw region of a cell. A Latin square is all one.
 * @param {Shape} shape
 * @param {number} index
 */
export function regionOf(shape, index) {
  const { side, box, regions } = shape;
  if (regions) return regions[index];
  const [width = side, height = side] = box === "none" ? [] : box.split("x").map(Number);
  const { row, column } = placeOf(index, widthOf(shape));
  return `${Math.floor(row / height)} ${Math.floor(column / width)}`;
}

/** @param {Shape} shape */
export function emptyGrid(shape) {
  const length = widthOf(shape) * heightOf(shape);
  return Array.from({ length }, (_, index) =>
    shape.overlap && gridsAt(shape, index).length === 0 ? OUTSIDE : BLANK,
  ).join("");
}

/**
 * @param {number} index
 * @param {number} side
 */
export const placeOf = (index, side) => ({ row: Math.floor(index / side), column: index % side });

/**
 * The name of a cell, such as `r3c6`.
 * @param {number} index
 * @param {Shape} shape
 */
export function cellName(index, shape) {
  const { row, column } = placeOf(index, widthOf(shape));
  return `r${row + 1}c${column + 1}`;
}

/**
 * The place in reading order of a cell such as `r3c6`.
 * @param {string} cell
 * @param {number} side
 */
export function indexOf(cell, side) {
  const [row = 1, column = 1] = cell.slice(1).split("c").map(Number);
  return (row - 1) * side + column - 1;
}

/**
 * @param {string} grid
 * @param {Shape} shape
 * @param {Pick<Edit, "cell" | "to">[]} edits
 */
export function edited(grid, shape, edits) {
  const cells = [...grid];
  for (const { cell, to } of edits) cells[indexOf(cell, widthOf(shape))] = symbolOf(to);
  return cells.join("");
}

/**
 * The same grid in another alphabet.
 * @param {string} grid
 * @param {string} from
 * @param {string} to
 */
export function translated(grid, from, to) {
  if (from === to) return grid;
  const [old, fresh] = [[...from], [...to]];
  return [...grid].map((symbol) => fresh[old.indexOf(symbol)] ?? (symbol === OUTSIDE ? OUTSIDE : BLANK)).join("");
}

/**
 * How many clues of `grid` stand in `other` too.
 * @param {string} grid
 * @param {string} other
 */
export function sharedClues(grid, other) {
  let shared = 0;
  if (grid.length !== other.length) return shared;
  for (let index = 0; index < grid.length; index++) {
    if (grid[index] !== BLANK && grid[index] !== OUTSIDE && grid[index] === other[index]) shared++;
  }
  return shared;
}

/** @param {string} grid */
export const clueCount = (grid) => sharedClues(grid, grid);

/** @typedef {(row: number, column: number, last: number) => [number, number]} Move */

/** @type {Move} */
const quarterTurn = (row, column, last) => [column, last - row];
/** @type {Move} */
const transpose = (row, column) => [column, row];

/** The moves that generate each symmetry. @type {Record<string, Move[]>} */
const MOVES = {
  rotate180: [(row, column, last) => [last - row, last - column]],
  rotate90: [quarterTurn],
  mirror_horizontal: [(row, column, last) => [last - row, column]],
  mirror_vertical: [(row, column, last) => [row, last - column]],
  diagonal: [transpose],
  antidiagonal: [(row, column, last) => [last - column, last - row]],
  dihedral: [quarterTurn, transpose],
};

/**
 * A cell and its partners under `symmetry`.
 * @param {number} index
 * @param {number} side
 * @param {string} symmetry
 */
export function orbit(index, side, symmetry) {
  const cells = new Set([index]);
  for (const cell of cells) {
    const from = placeOf(cell, side);
    for (const move of MOVES[symmetry] ?? []) {
      const [row, column] = move(from.row, from.column, side - 1);
      cells.add(row * side + column);
    }
  }
  return cells;
}

/**
 * How many clues lack their partner under the half turn.
 * @param {string} grid
 */
export const unpairedClues = (grid) =>
  [...grid].filter((symbol, index) => symbol !== BLANK && grid.at(-1 - index) === BLANK).length;
