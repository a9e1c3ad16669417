// Typing a puzzle into a grid, or changing its clues, its label or its level.

import { Refusal } from "./api.js";
import { gridIn, typingBoard } from "./cells.js";
import { element, field, fieldsOf, fill, find, onSubmit } from "./dom.js";
import { OUTSIDE, cellName, digitOf, emptyGrid, shapeWithBox, symbolOf, widthOf } from "./grid.js";
import { say } from "./language.js";
import { append, exchange } from "./manuscript.js";
import { atLevel, repaired } from "./mend.js";
import { changed } from "./puzzle.js";
import { shapeMeantBy } from "./replace.js";
import { newKey, recall, remember } from "./storage.js";
import { run, showError } from "./tasks.js";
import { knownDigits, readAnswer } from "./unreadable.js";

/** @import { Shape } from "./grid.js" */
/** @import { Entry } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Task } from "./tasks.js" */

const dialog = find("#editor", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const size = find("[name=box]", HTMLSelectElement, form);
const status = find(".status", HTMLElement, form);

/** The puzzle being edited, unless it is a new one. @type {Puzzle | undefined} */
let original;
let shape = shapeWithBox(size.value);
/** By cell, so that a smaller size only hides what it has no room for. @type {Record<string, number>} */
let typed = {};

const cellAt = (/** @type {number} */ index) => cellName(index, shape);

function digits() {
  const all = Array.from({ length: emptyGrid(shape).length }, (_, index) => typed[cellAt(index)] ?? 0);
  return all.map((digit) => (digit <= shape.side ? digit : 0));
}

/** Typing outlives Escape and a reload, but not a change to the puzzle. */
const draftKey = () => `grid ${original?.key ?? "new"} ${original?.changes?.length ?? 0}`;
const keepDraft = () => remember(draftKey(), JSON.stringify({ typed, shape, fields: fieldsOf(form) }));

/** @param {(number | undefined)[]} all */
function take(all) {
  typed = Object.fromEntries(all.map((digit, index) => [cellAt(index), digit ?? 0]));
}

function draw() {
  if (![...size.options].some(({ value }) => value === shape.box)) {
    size.append(element("option", { value: shape.box, "data-own": "" }, `${shape.side}×${shape.side}`));
  }
  size.value = shape.box;
  const set = (/** @type {number} */ index, /** @type {number} */ digit) => {
    typed[cellAt(index)] = digit;
    keepDraft();
  };
  const { cells, drawn } = typingBoard(shape, digits(), { set, paste });
  fill(find(".stage", HTMLElement, form), drawn);
  return cells;
}

/**
 * A field for the sum of each cage.
 * @param {Record<string, unknown>} typedSums
 */
function drawSums(typedSums) {
  const cages = (original?.grid ? original.constraints : undefined)?.filter(({ type }) => type === "cage") ?? [];
  const fields = cages.map(({ cells: [cell] = [], sum }) => {
    const value = String(typedSums[`sum ${cell}`] ?? sum ?? "");
    const input = element("input", { name: `sum ${cell}`, type: "number", min: 1, max: 999, value });
    input.required = sum !== undefined;
    input.addEventListener("input", keepDraft);
    return element("label", {}, cell, input);
  });
  find(".sums", HTMLElement, form).hidden = fields.length === 0;
  fill(find(".sums .fields", HTMLElement, form), ...fields);
}

/** @param {string} text */
async function paste(text) {
  form.ariaBusy = "true";
  try {
    const found = await gridIn(text, shape);
    if (emptyGrid(found.shape) !== emptyGrid(shape)) {
      const side = widthOf(found.shape);
      if (original?.grid)
        throw new Refusal(say(`the pasted grid is ${side}×${side}`, `la cuadrícula pegada es de ${side}×${side}`));
      shape = found.shape;
    } else if (!original?.grid) {
      shape = found.shape;
    }
    take(found.digits);
    fill(status);
    draw()[0]?.focus();
    keepDraft();
  } catch (error) {
    showError(status, error);
  } finally {
    form.ariaBusy = "false";
  }
}

/** @param {Entry} [entry] */
export function openEditor(entry) {
  original = entry?.puzzle;
  for (const own of size.querySelectorAll("[data-own]")) own.remove();
  shape = entry ? shapeMeantBy(entry) : shapeWithBox("3x3");
  take(original?.grid ? [...original.grid].map(digitOf) : ((original && knownDigits(original, shape)) ?? []));
  /** @type {{typed: typeof typed, shape: Shape, fields: {id?: string, level?: string}}} */
  const draft = JSON.parse(recall(draftKey()) ?? "null") ?? { typed, shape, fields: original ?? {} };
  ({ typed, shape } = draft);
  field(form, "id").value = draft.fields.id ?? "";
  field(form, "level").value = draft.fields.level ?? "";
  find("h2", HTMLElement, form).textContent = entry
    ? say("Edit the puzzle", "Editar el sudoku")
    : say("Type a puzzle", "Escribir un sudoku");
  find(".size", HTMLElement, form).hidden = Boolean(original?.grid);
  const cells = draw();
  drawSums(draft.fields);
  dialog.showModal();
  cells[0]?.focus();
}

/**
 * `old` with what was typed, and a record of each thing that is different.
 * @param {Puzzle} old
 * @param {string} grid
 */
function revised(old, grid) {
  const { id, level, ...typedSums } = fieldsOf(form);
  const sums = (old.constraints ?? []).flatMap(({ type, cells = [], sum: from = 0 }) => {
    const to = Number(typedSums[`sum ${cells[0]}`] ?? from);
    return type === "cage" && to !== from ? { cells, from, to } : [];
  });
  const edits = [...old.grid].flatMap((symbol, index) => {
    return symbol === grid[index] ? [] : { cell: cellAt(index), from: digitOf(symbol), to: digitOf(grid[index]) };
  });
  const isEdited = edits.length + sums.length > 0;
  let puzzle = isEdited ? changed(old, repaired(old, { edits, sums }), { kind: "edited", edits, sums }) : old;
  if (level !== old.level) puzzle = atLevel(puzzle, level);
  return id === old.id ? puzzle : changed(puzzle, { id }, { kind: "labelled" });
}

/** @param {Task} task */
async function save(task) {
  const outline = emptyGrid(shape);
  const grid = digits()
    .map((digit, index) => (outline[index] === OUTSIDE ? OUTSIDE : symbolOf(digit)))
    .join("");
  const { id, level } = fieldsOf(form);
  const { regions, overlap, constraints, symbols } = shape;
  const fields = {
    grid,
    box: regions || overlap ? undefined : shape.box,
    regions,
    overlap,
    constraints,
    symbols,
    id,
    level,
  };
  if (!original) {
    await append([{ key: newKey(), place: {}, ...fields, changes: [{ kind: "typed" }] }], task);
  } else if (original.grid) {
    const puzzle = revised(original, grid);
    if (puzzle !== original) await exchange(new Map([[original, [puzzle]]]), task);
  } else {
    const answer = await readAnswer(original, fields, task);
    const puzzle = changed(original, { ...fields, answer, unreadable: undefined }, { kind: "retyped" });
    await exchange(new Map([[original, [puzzle]]]), task);
  }
  remember(draftKey(), undefined);
}

export function startEditor() {
  onSubmit(form, async () => {
    if (await run(say("Checking", "Comprobando"), save, dialog)) find("#detail h2", HTMLElement).focus();
  });
  form.addEventListener("change", ({ target }) => {
    if (target !== size) return;
    shape = size.value === "none" ? { ...shape, box: "none" } : shapeWithBox(size.value);
    draw();
    keepDraft();
  });
  for (const name of ["id", "level"]) field(form, name).addEventListener("input", keepDraft);
  find(".cancel", HTMLButtonElement, form).addEventListener("click", () => remember(draftKey(), undefined));
}
