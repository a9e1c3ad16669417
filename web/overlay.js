// Drawing on a board in SVG, where a cell is a square of side 1.

import { indexOf, placeOf } from "./grid.js";

/** @typedef {{x: number, y: number}} Point */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function figure(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Element[]} figures
 */
export const overlay = (width, height, figures) =>
  figure("svg", { class: "links", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, ...figures);

/**
 * @param {string} cell
 * @param {number} side
 * @returns {Point}
 */
export function centreOf(cell, side) {
  const { row, column } = placeOf(indexOf(cell, side), side);
  return { x: column + 0.5, y: row + 0.5 };
}

/** @param {Point[]} points */
export function middleOf(points) {
  const mean = (/** @type {keyof Point} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/**
 * The point at `distance` from `from`, on the way to `to`.
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
export function towards(from, to, distance) {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * @param {Point[]} points
 * @param {string} look
 */
export const line = (points, look) =>
  figure("polyline", { class: look, points: points.map(({ x, y }) => `${x},${y}`).join(" ") });

/**
 * The two barbs of an arrow that comes from `from` and ends at `tip`.
 * @param {Point} from
 * @param {Point} tip
 * @param {string} look
 */
export function arrowhead(from, tip, look) {
  const base = towards(tip, from, 0.14);
  const [across, down] = [(base.y - tip.y) * 0.7, (tip.x - base.x) * 0.7];
  return line([{ x: base.x + across, y: base.y + down }, tip, { x: base.x - across, y: base.y - down }], look);
}
