// One step of an explanation on the grid: its candidates, its pattern, and the links of its chain.

import { board, shown } from "./board.js";
import { element } from "./dom.js";
import { BLANK, edited, heightOf, indexOf, shapeOf, symbolOf, widthOf } from "./grid.js";
import { candidates } from "./houses.js";
import { say } from "./language.js";
import { arrowhead, centreOf, line, middleOf, overlay, towards } from "./overlay.js";

/** @import { Mark } from "./board.js" */
/** @import { Shape } from "./grid.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Candidate, Link, LinkEnd, Step } from "./replies.js" */

/** These can be checked against the digits alone, unless an earlier step has removed a candidate. */
const PLAIN_TECHNIQUES = ["full_house", "hidden_single"];

/**
 * Where the pencil mark of a digit stands in its cell, from 0.
 * @param {number} digit
 * @param {Shape} shape
 */
function seatOf(digit, { side }) {
  const across = Math.ceil(Math.sqrt(side));
  return { across, row: Math.floor((digit - 1) / across), column: (digit - 1) % across };
}

/**
 * @param {Link[]} links
 * @param {Shape} shape
 */
function linksOverlay(links, shape) {
  const pointOf = (/** @type {LinkEnd} */ { cells, digit }) => {
    const [{ x, y }, { across, row, column }] = [
      middleOf(cells.map((cell) => centreOf(cell, widthOf(shape)))),
      seatOf(digit, shape),
    ];
    return { x: x - 0.5 + (column + 0.5) / across, y: y - 0.5 + (row + 0.5) / across };
  };
  const figures = links.flatMap(({ from, to, kind }) => {
    const [start, end] = [pointOf(from), pointOf(to)];
    const tip = towards(end, start, 0.13);
    return [line([towards(start, end, 0.13), tip], kind), arrowhead(start, tip, "strong")];
  });
  return overlay(widthOf(shape), heightOf(shape), figures);
}

/**
 * The grid as `step` finds it after `earlier`, with what it reasons about and concludes.
 * @param {Puzzle} puzzle
 * @param {Step[]} earlier
 * @param {Step} step
 */
export function stepBoard(puzzle, earlier, step) {
  const shape = shapeOf(puzzle);
  const at = (/** @type {string} */ cell) => indexOf(cell, widthOf(shape));
  const byCell = (/** @type {Candidate[]} */ all) => {
    const groups = Map.groupBy(all, ({ cell }) => at(cell));
    return (/** @type {number} */ index) => groups.get(index)?.map(({ digit }) => digit) ?? [];
  };
  const placed = earlier.flatMap(({ placements }) => placements);
  const grid = edited(
    puzzle.grid,
    shape,
    placed.map(({ cell, digit }) => ({ cell, to: digit })),
  );
  const open = candidates(grid, shape);
  const removed = earlier.flatMap(({ eliminations }) => eliminations);
  const [gone, struck, written] = [byCell(removed), byCell(step.eliminations), byCell(step.placements)];
  const restsOnRemoval = removed.some(({ cell, digit }) => {
    return open[at(cell)]?.includes(digit) && step.placements.some((placement) => placement.digit === digit);
  });
  const isPencilled = restsOnRemoval || !PLAIN_TECHNIQUES.includes(step.technique);
  const pattern = step.cells.map(at);
  const housed = new Set(step.houses?.flatMap(({ cells }) => cells.map(at)));

  const pencilMarks = (/** @type {number} */ index) => {
    const left = (open[index] ?? []).filter((digit) => !gone(index).includes(digit));
    const marks = left.map((digit) => {
      const { row, column } = seatOf(digit, shape);
      const style = `grid-area: ${row + 1} / ${column + 1}`;
      return element(struck(index).includes(digit) ? "del" : "span", { style }, symbolOf(digit, shape.symbols));
    });
    return element("span", { class: "pencil" }, ...marks);
  };
  const squareAt = (/** @type {number} */ index) => {
    const [[digit], isShaded] = [written(index), housed.has(index)];
    /** @type {Mark[]} */
    const marks = digit ? ["edit"] : pattern.includes(index) ? ["pattern"] : [];
    if (digit) return { content: element("ins", {}, symbolOf(digit, shape.symbols)), marks };
    if (grid[index] !== puzzle.grid[index]) marks.push("solved");
    if (grid[index] !== BLANK) return { content: shown(grid[index], shape), marks, isShaded };
    return { content: isPencilled && pencilMarks(index), marks, isShaded };
  };
  const name = say("The puzzle at this step", "El sudoku en este paso");
  const drawn = board(shape, name, squareAt, step.links && linksOverlay(step.links, shape));
  drawn.style.setProperty("--across", String(seatOf(1, shape).across));
  drawn.classList.add("stepped");
  return drawn;
}
