// A case that holds no grid: what the file says there, ready to be corrected.

import { Refusal } from "./api.js";
import { cellsIn, digitTyped, typingBoard } from "./cells.js";
import { button, element } from "./dom.js";
import { errorFinding } from "./faults.js";
import { OUTSIDE, cellName, emptyGrid, symbolOf, widthOf } from "./grid.js";
import { say } from "./language.js";

import { exchange } from "./manuscript.js";

import { changed, cluesOf } from "./puzzle.js";
import { read } from "./read.js";
import { shapeMeantBy } from "./replace.js";
import { recall, remember } from "./storage.js";
import { run } from "./tasks.js";
import { listed } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Shape } from "./grid.js" */
/** @import { Entry } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Task } from "./tasks.js" */

/** @typedef {"text" | "answerText"} Text */

/** What the service writes for a cell that it could not make out. */
const DOUBTFUL = "□";

/**
 * @param {Puzzle} puzzle
 * @param {Text} which
 */
const draftKey = ({ key, changes = [] }, which) => `${which} ${key} ${changes.length}`;

/**
 * The text as the editor has last left it.
 * @param {Puzzle} puzzle
 * @param {Text} which
 */
const textOf = (puzzle, which) => recall(draftKey(puzzle, which)) ?? puzzle.unreadable?.[which] ?? "";

/**
 * The digit of each cell that is beyond doubt, if `text` has as many cells as the shape.
 * @param {string} text
 * @param {Shape} shape
 */
function digitsIn(text, shape) {
  const cells = cellsIn(text);
  const digit = (/** @type {string} */ cell) => (cell === OUTSIDE && shape.overlap ? 0 : digitTyped(cell, shape));
  return cells.length === emptyGrid(shape).length ? cells.map(digit) : undefined;
}

/**
 * @param {Puzzle} puzzle
 * @param {Shape} shape
 */
export const knownDigits = (puzzle, shape) => digitsIn(textOf(puzzle, "text"), shape);

/**
 * The first reading of `text`, with the symbols of its neighbours or without, in which every case is whole.
 * @param {string} text
 * @param {{symbols?: string, variant?: string}} options
 * @param {Task} task
 */
async function readEither(text, { symbols, variant }, { signal }) {
  const own = symbols ? await read(text, { symbols, variant }, signal).catch(() => undefined) : undefined;
  return (own?.puzzles.every((puzzle) => puzzle.grid) ? own : await read(text, { variant }, signal)).puzzles;
}

/**
 * The answer that came with an unreadable case, now that its puzzle is `mended`.
 * @param {Puzzle} old
 * @param {{grid: string, symbols?: string}} mended
 * @param {Task} task
 */
export async function readAnswer(old, { grid, symbols }, task) {
  const text = textOf(old, "answerText").trim();
  if (!text) return undefined;
  const [answer] = await readEither(text, { symbols }, task).catch((error) =>
    error?.status ? [] : Promise.reject(error),
  );
  if (answer?.grid.length === grid.length) return answer.grid;
  throw new Refusal(
    say(
      "its answer cannot be read as a grid of the same size; correct the answer too, or delete it",
      "su solución no se puede leer como una cuadrícula del mismo tamaño; corríjala también, o bórrela",
    ),
  );
}

/** @param {Entry} entry */
function retype(entry) {
  return run(say("Reading", "Leyendo"), async (task) => {
    const old = entry.puzzle;
    const [text, answerText] = [textOf(old, "text"), textOf(old, "answerText")];
    const shape = shapeMeantBy(entry);
    const doubts = [text, answerText].flatMap((own) => {
      const cells = own.includes(DOUBTFUL) ? (digitsIn(own, shape) ?? []) : [];
      return cells.flatMap((digit, index) => (digit === undefined ? cellName(index, shape) : []));
    });
    if (doubts.length > 0) {
      const cells = listed(doubts);
      throw new Refusal(
        say(
          `type a digit in ${cells}, or a space for a blank`,
          `escriba un dígito en ${cells}, o un espacio si está vacía`,
        ),
      );
    }
    const [first, ...others] = await readEither(
      text,
      { symbols: shape.symbols, variant: old.unreadable?.variant },
      task,
    );
    if (!first) return;
    const answer = first.answer ?? (first.grid ? await readAnswer(old, first, task) : undefined);
    const unreadable = first.unreadable && { ...first.unreadable, text, answerText };
    // The text has only cells. Boxes and rules that were drawn with them still hold.
    const { box, regions, overlap, constraints } = old;
    const fits = !first.grid || first.grid.length === emptyGrid(shape).length;
    const drawn = fits && (box || regions || overlap || constraints) ? { box, regions, overlap, constraints } : {};
    const fields = {
      ...cluesOf(first),
      ...drawn,
      ruleset: first.ruleset ?? old.ruleset,
      symbols: first.symbols,
      id: old.id ?? first.id,
      answer,
      unreadable,
    };
    const more = others.map((puzzle) => changed(puzzle, { place: old.place }, { kind: "retyped" }));
    await exchange(new Map([[old, [changed(old, fields, { kind: "retyped" }), ...more]]]), task);
  });
}

/**
 * A grid in which to settle the doubtful cells, or else the text to correct.
 * @param {Entry} entry
 * @param {Text} which
 * @param {string} label
 */
function correction(entry, which, label) {
  const { puzzle } = entry;
  const [key, shape, asRead] = [draftKey(puzzle, which), shapeMeantBy(entry), puzzle.unreadable?.[which] ?? ""];
  const [first, digits] = [digitsIn(asRead, shape), digitsIn(textOf(puzzle, which), shape)];
  if (!asRead.includes(DOUBTFUL) || !first || !digits) {
    const area = element("textarea", { rows: which === "text" ? 9 : 4, spellcheck: "false" }, textOf(puzzle, which));
    area.addEventListener("input", () => remember(key, area.value));
    return element("label", {}, label, area);
  }
  const set = (/** @type {number} */ index, /** @type {number} */ digit) => {
    digits[index] = digit;
    const spelled = digits.map((own) => (own === undefined ? DOUBTFUL : symbolOf(own, shape.symbols)));
    const cells = [...emptyGrid(shape)].map((cell, at) => (cell === OUTSIDE ? cell : spelled[at]));
    remember(key, cells.map((cell, at) => cell + ((at + 1) % widthOf(shape) ? " " : "\n")).join(""));
  };
  const marksAt = (/** @type {number} */ index) =>
    first[index] === undefined ? /** @type {["doubtful"]} */ (["doubtful"]) : [];
  const { cells, drawn } = typingBoard(shape, digits, { set, marksAt });
  cells.forEach((cell, index) => {
    cell.tabIndex = first[index] === undefined ? 0 : -1;
    if (digits[index] === undefined) cell.placeholder = "?";
  });
  const doubtful = say("Type what the marked cells hold", "Escriba lo que hay en las casillas marcadas");
  const caption = which === "text" ? doubtful : `${say("Its answer", "Su solución")}. ${doubtful}`;
  return element("figure", {}, element("figcaption", { class: "hint" }, caption), drawn);
}

/**
 * @param {Entry} entry
 * @param {Child[]} actions
 */
export function unreadableView(entry, actions) {
  const { text, answerText } = entry.puzzle.unreadable ?? {};
  const label = text
    ? say("Correct what the file says", "Corrija lo que dice el archivo")
    : say("Type or paste the puzzle", "Escriba o pegue el sudoku");
  const form = element(
    "form",
    { class: "notes retype" },
    correction(entry, "text", label),
    (answerText || entry.puzzle.answerAt) && correction(entry, "answerText", say("Its answer", "Su solución")),
  );
  const again = button(say("Read it again", "Leerlo de nuevo"), () => retype(entry), "primary");
  again.type = "submit";
  form.append(again);

  return [form, element("div", { class: "notes" }, errorFinding(entry), ...actions)];
}
