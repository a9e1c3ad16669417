// The cages, lines and marks of a variant, as the service draws them for print.

import { post } from "./api.js";
import { element } from "./dom.js";
import { emptyGrid } from "./grid.js";

/** @import { Shape } from "./grid.js" */

const MAX_KEPT = 100;

/** @type {Map<string, Promise<{address: string, margin: number, rules: string}>>} */
const drawings = new Map();

/** @param {object} blank A case without clues. */
async function draw(blank) {
  const response = await post("render", { format: "svg", pixels: 1440 }, { grids: [blank] });
  const svg = new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
  // The rules in words stand below the square of the grid.
  const side = svg.getAttribute("width") ?? "";
  svg.setAttribute("height", side);
  svg.setAttribute("viewBox", `0 0 ${side} ${side}`);
  const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  const [margin, rules] = [Number(svg.getAttribute("data-margin")), svg.querySelector("desc")?.textContent ?? ""];
  return { address: URL.createObjectURL(file), margin, rules };
}

/**
 * Lays the drawing of `shape` under the cells of `board`, or says that it cannot be had.
 * @param {HTMLElement} board
 * @param {Shape} shape
 */
export async function drawVariant(board, shape) {
  const { box, regions, overlap, constraints, symbols } = shape;
  const blank = { grid: emptyGrid(shape), box: regions || overlap ? undefined : box, regions, overlap, constraints };
  const key = JSON.stringify([blank, symbols, document.documentElement.lang]);
  const drawing = drawings.get(key) ?? draw({ ...blank, as_read: { symbols } });
  drawings.set(key, drawing);
  for (const [oldest, own] of [...drawings].slice(0, -MAX_KEPT)) {
    drawings.delete(oldest);
    own.then(({ address }) => URL.revokeObjectURL(address));
  }
  try {
    const { address, margin, rules } = await drawing;
    board.style.setProperty("--outside", String(margin));
    board.firstElementChild?.prepend(element("img", { class: "variant", src: address, alt: rules }));
  } catch (error) {
    drawings.delete(key);
    board.append(element("p", { class: "warning" }, error instanceof Error ? error.message : ""));
  }
}
