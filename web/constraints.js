// The rules of a variant, drawn as publishers draw them.

import { symbolOf } from "./grid.js";
import { windows } from "./houses.js";
import { arrowhead, centreOf, circle, line, middleOf, overlay, square, text, towards } from "./overlay.js";

/** @import { Shape } from "./grid.js" */
/** @import { Point } from "./overlay.js" */
/** @import { Constraint } from "./replies.js" */

/** From the middle of a cell to the outline of its cage. */
const CAGE_REACH = 0.41;
const STEPS = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
];

/**
 * A dashed line just inside the edge of `cells`.
 * @param {Point[]} cells
 */
function outline(cells) {
  const has = (/** @type {number} */ x, /** @type {number} */ y) => cells.some((cell) => cell.x === x && cell.y === y);
  return cells.flatMap(({ x, y }) =>
    STEPS.filter((out) => !has(x + out.x, y + out.y)).map((out) => {
      const ends = [1, -1].map((sign) => {
        const along = { x: out.y * sign, y: out.x * sign };
        const goesOn = has(x + along.x, y + along.y);
        const turnsOut = has(x + along.x + out.x, y + along.y + out.y);
        const reach = !goesOn ? CAGE_REACH : turnsOut ? 1 - CAGE_REACH : 0.5;
        return { x: x + out.x * CAGE_REACH + along.x * reach, y: y + out.y * CAGE_REACH + along.y * reach };
      });
      return line(ends, "cage");
    }),
  );
}

/**
 * The sum of a line of cells, in the margin before its first.
 * @param {Constraint} constraint
 * @param {Point[]} cells
 */
function outsideSum({ type, sum }, [first, second]) {
  if (!first) return [];
  // A little killer in a corner has one cell, and points across that corner.
  const step = second
    ? { x: second.x - first.x, y: second.y - first.y }
    : { x: first.x < 1 ? 1 : -1, y: first.y < 1 ? -1 : 1 };
  const back = (/** @type {number} */ steps) => ({ x: first.x - step.x * steps, y: first.y - step.y * steps });
  if (type === "sandwich") return [text(back(0.9), String(sum), "large")];
  return [
    text(back(0.95), String(sum)),
    line([back(0.76), back(0.54)], "thin"),
    arrowhead(back(1), back(0.54), "thin"),
  ];
}

/**
 * @param {Point[]} cells
 * @param {number} bulb
 */
function arrow(cells, bulb) {
  const [from, next, tip, beforeTip] = [cells[bulb - 1], cells[bulb], cells.at(-1), cells.at(-2)];
  if (!from || !next || !tip || !beforeTip) return [];
  const pill = [...cells.slice(0, bulb), from];
  const shaft = line([towards(from, next, 0.4), ...cells.slice(bulb)], "thin");
  return [line(pill, "pill"), line(pill, "pill inside"), shaft, arrowhead(beforeTip, tip, "thin")];
}

/**
 * @param {Constraint} constraint
 * @param {Shape} shape
 * @returns {Element[]} Nothing for a rule that has no place, which is only named.
 */
function drawing(constraint, { side, symbols }) {
  const { type, sum, value, digits = [], bulb = 1 } = constraint;
  const cells = (constraint.cells ?? []).map((cell) => centreOf(cell, side));
  const [first = { x: 0, y: 0 }, second = first] = cells;
  const middle = middleOf(cells);
  const falling = line(
    [
      { x: 0, y: 0 },
      { x: side, y: side },
    ],
    "thin",
  );
  const rising = line(
    [
      { x: 0, y: side },
      { x: side, y: 0 },
    ],
    "thin",
  );
  const spelled = digits.map((digit) => symbolOf(digit, symbols)).join("");
  switch (type) {
    case "x":
      return [falling, rising];
    case "diagonal":
      return [falling];
    case "antidiagonal":
      return [rising];
    case "windoku":
      return windows(side).flatMap((cells) => cells.map((cell) => square(centreOf(cell, side), 1, "tint")));
    case "region":
      return [...cells.map((cell) => square(cell, 1, "tint")), ...outline(cells)];
    case "odd":
      return cells.map((cell) => circle(cell, 0.38, "tint"));
    case "even":
      return cells.map((cell) => square(cell, 0.74, "tint"));
    case "cage": {
      const [corner = first] = cells.toSorted((a, b) => a.y - b.y || a.x - b.x);
      return [...outline(cells), text({ x: corner.x - 0.45, y: corner.y - 0.33 }, String(sum ?? ""), "sum")];
    }
    case "little_killer":
    case "sandwich":
      return outsideSum(constraint, cells);
    case "candidates":
      return cells.map(({ x, y }) => text({ x, y: y + 0.36 }, spelled, "small"));
    case "quadruple":
      return [circle(middle, 0.3, "open"), text(middle, spelled, "small")];
    case "white_dot":
    case "black_dot":
      return [
        circle(middle, value ? 0.17 : 0.12, type === "white_dot" ? "open" : "solid"),
        text(middle, String(value ?? ""), `small on-${type}`),
      ];
    case "sum_x":
    case "sum_v":
      return [text(middle, type === "sum_x" ? "X" : "V", "large")];
    case "greater":
      return [arrowhead(first, towards(middle, second, 0.08), "sign")];
    case "thermo":
      return [line(cells, "thick"), circle(first, 0.38, "bulb")];
    case "arrow":
      return arrow(cells, bulb);
    case "between":
      return [line(cells, "thin"), circle(first, 0.4, "open"), circle(cells.at(-1) ?? first, 0.4, "open")];
    case "palindrome":
    case "renban":
    case "whisper":
      return [
        line(cells, `thick ${type}`),
        text({ x: first.x - 0.3, y: first.y - 0.33 }, type.charAt(0).toUpperCase() + (value ?? ""), "small"),
      ];
    default:
      return [];
  }
}

/** @param {Shape} shape */
export const constraintsOverlay = (shape) =>
  overlay(
    shape.side,
    "constraints",
    (shape.constraints ?? []).flatMap((constraint) => drawing(constraint, shape)),
  );
