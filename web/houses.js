// Which cells must differ, and so which candidates the digits of a grid leave open.

import { digitOf, gridsAt, indexOf, placeOf, regionOf, widthOf } from "./grid.js";

/** @import { Shape } from "./grid.js" */

/**
 * The extra boxes of a windoku, one cell apart from each other and from the edge.
 * @param {number} side
 */
function windows(side) {
  const size = Math.round(Math.sqrt(side));
  const starts = Array.from({ length: size - 1 }, (_, n) => 2 + n * (size + 1));
  const window = (/** @type {number} */ top, /** @type {number} */ left) =>
    Array.from({ length: side }, (_, n) => `r${top + Math.floor(n / size)}c${left + (n % size)}`);
  return starts.flatMap((top) => starts.map((left) => window(top, left)));
}

/**
 * Makes the test for whether two cells may not hold the same digit.
 * @param {Shape} shape
 * @param {number} area
 */
function peersOf(shape, area) {
  const { side, box, constraints = [] } = shape;
  const columns = widthOf(shape);
  const has = (/** @type {string[]} */ ...types) => constraints.some(({ type }) => types.includes(type));
  const [falling, rising] = [has("x", "diagonal"), has("x", "antidiagonal")];
  const [disjoint, knight, king] = [has("disjoint"), has("anti_knight"), has("anti_king")];
  const [width = side, height = side] = box === "none" ? [] : box.split("x").map(Number);
  const named = constraints.flatMap(({ type, cells = [] }) => (["cage", "region"].includes(type) ? [cells] : []));
  const groups = [...named, ...(has("windoku") ? windows(side) : [])];
  const sets = groups.map((cells) => new Set(cells.map((cell) => indexOf(cell, columns))));
  const regions = Array.from({ length: area }, (_, index) => regionOf(shape, index));
  const grids = regions.map((_, index) => gridsAt(shape, index));
  return (/** @type {number} */ one, /** @type {number} */ other) => {
    const [a, b] = [placeOf(one, columns), placeOf(other, columns)];
    const shared =
      grids[one]?.filter(({ row, column }) => grids[other]?.some((own) => own.row === row && own.column === column)) ??
      [];
    const areOn = (/** @type {(row: number, column: number) => boolean} */ isOn) =>
      shared.some((corner) => [a, b].every(({ row, column }) => isOn(row - corner.row, column - corner.column)));
    const [down, across] = [Math.abs(a.row - b.row), Math.abs(a.column - b.column)];
    return (
      (down * across === 0 && shared.length > 0) ||
      ((box !== "none" || shape.regions) && regions[one] === regions[other]) ||
      (falling && areOn((row, column) => row === column)) ||
      (rising && areOn((row, column) => row + column === side - 1)) ||
      (disjoint && down % height === 0 && across % width === 0) ||
      (knight && down * across === 2) ||
      (king && down * across === 1) ||
      sets.some((cells) => cells.has(one) && cells.has(other))
    );
  };
}

/**
 * For each cell, the digits that its peers and its own marks leave open.
 * @param {string} grid
 * @param {Shape} shape
 */
export function candidates(grid, shape) {
  const { side, constraints = [] } = shape;
  const arePeers = peersOf(shape, grid.length);
  const digits = [...grid].map(digitOf);
  return digits.map((own, index) => {
    if (own) return [];
    const seen = new Set(digits.filter((digit, other) => digit && arePeers(index, other)));
    const marks = constraints.filter(({ cells = [] }) => cells.some((cell) => indexOf(cell, widthOf(shape)) === index));
    const fits = (/** @type {number} */ digit) =>
      marks.every(({ type, digits: allowed }) => {
        if (type === "candidates") return allowed?.includes(digit);
        return type !== (digit % 2 ? "even" : "odd");
      });
    return Array.from({ length: side }, (_, n) => n + 1).filter((digit) => !seen.has(digit) && fits(digit));
  });
}
