// A grid on the screen: a table with numbered rows and columns, so that `r3c6` is easy to find.

import { element } from "./dom.js";
import { BLANK, OUTSIDE, digitOf, emptyGrid, heightOf, placeOf, regionOf, symbolOf, widthOf } from "./grid.js";
import { say } from "./language.js";
import { drawVariant } from "./variant.js";

/** @import { Child } from "./dom.js" */
/** @import { Shape } from "./grid.js" */

/**
 * Each mark has a form of its own in the style sheet, and these words for a screen reader.
 * @satisfies {Record<string, [string, string]>}
 */
const MARKS = {
  missing: ["missing partner", "falta la pareja"],
  lonely: ["lacks its partner", "sin su pareja"],
  clash: ["at fault", "errónea"],
  differs: ["differs between two solutions", "difiere entre dos soluciones"],
  spare: ["spare clue", "pista de sobra"],
  answer: ["misprinted", "errata"],
  altered: ["not as in the other puzzle", "distinta de la del otro sudoku"],
  doubtful: ["doubtful", "dudosa"],
  edit: ["edited", "editada"],
  pattern: ["part of the pattern", "parte del patrón"],
  solved: ["solved", "resuelta"],
};

/**
 * @typedef {keyof typeof MARKS} Mark
 * @typedef {{content: Child, marks?: Mark[], isShaded?: boolean}} Square
 */

/**
 * A cell of a grid in the puzzle's own symbols, or nothing for a blank.
 * @param {string | undefined} symbol
 * @param {{symbols?: string}} shape
 */
export const shown = (symbol, { symbols }) => (!symbol || symbol === BLANK ? "" : symbolOf(digitOf(symbol), symbols));

/**
 * What a cell holds, struck out, beside what it should hold.
 * @param {string | undefined} found
 * @param {string | undefined} right
 * @param {Shape} shape
 */
export function corrected(found, right, shape) {
  const [from, to] = [shown(found, shape), shown(right, shape)];
  return element("span", {}, from && element("del", {}, from), to && element("ins", {}, to));
}

/**
 * @param {Shape} shape
 * @param {string} name
 * @param {(index: number) => Square} squareAt
 * @param {Child} [overlay] A drawing that lies on the cells.
 */
export function board(shape, name, squareAt, overlay) {
  const { constraints = [] } = shape;
  const [width, height, outline] = [widthOf(shape), heightOf(shape), emptyGrid(shape)];
  const [columns = [], lines = []] = [width, height].map((length) => Array.from({ length }, (_, line) => line));
  const isGap = (/** @type {number} */ index) => outline[index] === OUTSIDE;
  const cell = (/** @type {number} */ row, /** @type {number} */ column) => {
    const index = row * width + column;
    if (isGap(index)) return element("td", { class: "gap" });
    const { content, marks = [], isShaded = false } = squareAt(index);
    const words = marks.map((mark) => `, ${say(MARKS[mark][0], MARKS[mark][1])}`).join("");
    const made = element("td", { class: marks.join(" "), "data-cell": `r${row + 1}c${column + 1}` });
    made.append(element("div", {}, content, words && element("span", { class: "unseen" }, words)));
    made.classList.toggle("shaded", isShaded);
    made.classList.toggle("box-left", column === 0 || regionOf(shape, index - 1) !== regionOf(shape, index));
    made.classList.toggle("box-top", row === 0 || regionOf(shape, index - width) !== regionOf(shape, index));
    made.classList.toggle("box-right", column === width - 1 || isGap(index + 1));
    made.classList.toggle("box-bottom", row === height - 1 || isGap(index + width));
    return made;
  };
  const heading = (/** @type {string} */ scope, /** @type {number} */ line) =>
    element("th", { scope }, String(line + 1));
  const top = element("tr", {}, element("td"), ...columns.map((column) => heading("col", column)));
  const rows = lines.map((row) => {
    return element("tr", {}, heading("row", row), ...columns.map((column) => cell(row, column)));
  });
  const table = element("table", { "aria-label": name }, element("thead", {}, top), element("tbody", {}, ...rows));
  const made = element(
    "div",
    { class: "board", style: `--side: ${width}; --rows: ${height}` },
    element("div", {}, table, overlay),
  );
  const has = (/** @type {string[]} */ ...types) => constraints.some(({ type }) => types.includes(type));
  made.classList.toggle("with-margin", has("sandwich", "little_killer"));
  made.classList.toggle("caged", has("cage"));
  made.classList.toggle("overlap", Boolean(shape.overlap));
  if (constraints.length > 0) drawVariant(made, shape);
  return made;
}

/**
 * A board with a control in every cell. It is one stop for Tab, and the arrow keys move within it.
 * @param {Shape} shape
 * @param {string} name
 * @param {HTMLElement[]} controls In reading order.
 * @param {(index: number) => Mark[]} [marksAt]
 */
export function boardOfControls(shape, name, controls, marksAt) {
  const [side, outline] = [widthOf(shape), emptyGrid(shape)];
  /** @type {Record<string, number>} */
  const strides = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side };
  controls.forEach((control, index) => {
    const { row, column } = placeOf(index, side);
    control.ariaLabel = say(`Row ${row + 1}, column ${column + 1}`, `Fila ${row + 1}, columna ${column + 1}`);
    control.tabIndex = index === 0 ? 0 : -1;
    control.addEventListener("focus", () => {
      for (const other of controls) other.tabIndex = other === control ? 0 : -1;
    });
    control.addEventListener("keydown", (event) => {
      const stride = strides[event.key];
      if (!stride) return;
      event.preventDefault();
      let next = index + stride;
      while (outline[next] === OUTSIDE) next += stride;
      controls[next]?.focus();
    });
  });
  return board(shape, name, (index) => ({ content: controls[index], marks: marksAt?.(index) }));
}
