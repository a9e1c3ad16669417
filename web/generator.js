// New puzzles to order, with their clues anywhere or in a pattern drawn by clicking.

import { Refusal, reply } from "./api.js";
import { boardOfControls } from "./board.js";
import { element, field, fieldsOf, fill, find, onClick, onSubmit } from "./dom.js";
import { BLANK, emptyGrid, orbit, placeOf, shapeOf, shapeWithBox } from "./grid.js";
import { upload } from "./judge.js";
import { say } from "./language.js";
import { append, chosenEntry, manuscript, watchBook } from "./manuscript.js";
import { stillFailing, taken } from "./mend.js";
import { onScreen } from "./messages.js";
import { changed, cluesOf, puzzleOf } from "./puzzle.js";
import { choiceName, symmetryInForce } from "./rules.js";
import { newKey, recall, remember } from "./storage.js";
import { run } from "./tasks.js";
import { cluesInWords, puzzleCount } from "./words.js";

/** @import { Task } from "./tasks.js" */

const dialog = find("#generator", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const size = find("[name=box]", HTMLSelectElement, form);
const symmetry = field(form, "symmetry");
const isDrawn = find("#draw-pattern", HTMLInputElement);
const copy = find("#copy-pattern", HTMLButtonElement);

/** The cells that are to hold a clue, by row and column, so that a smaller size only hides some. @type {Set<string>} */
let drawn = new Set();
/** Whether the editor has chosen the symmetry. */
let isSymmetryChosen = false;
/** @type {HTMLButtonElement[]} */
let cells = [];

const chosenPuzzle = () => chosenEntry()?.puzzle;

const side = () => shapeWithBox(size.value).side;
const cellAt = (/** @type {number} */ index) => Object.values(placeOf(index, side())).join();
const pattern = () => Array.from({ length: side() ** 2 }, (_, index) => drawn.has(cellAt(index)));

function keep() {
  const kept = { cells: [...drawn], box: size.value, symmetry: symmetry.value, isDrawn: isDrawn.checked };
  remember("pattern", drawn.size > 0 ? JSON.stringify(kept) : undefined);
}

function takeUp() {
  const kept = JSON.parse(recall("pattern") ?? "null");
  form.reset();
  [drawn, isSymmetryChosen] = [new Set(kept?.cells), Boolean(kept)];
  if (kept) [size.value, symmetry.value, isDrawn.checked] = [kept.box, kept.symmetry, kept.isDrawn];
}

function showPattern() {
  const clues = pattern();
  cells.forEach((cell, index) => (cell.ariaPressed = String(clues[index])));
  find("output", HTMLElement, form).textContent = cluesInWords(clues.filter(Boolean).length);
  keep();
}

/** @param {number} index */
function toggle(index) {
  const isClue = !drawn.has(cellAt(index));
  for (const partner of orbit(index, side(), symmetry.value)) drawn[isClue ? "add" : "delete"](cellAt(partner));
  showPattern();
}

/** @param {string} [grid] A grid whose clues take the place of the pattern. */
function draw(grid) {
  const shape = shapeWithBox(size.value);
  if (grid) drawn = new Set([...grid].flatMap((symbol, index) => (symbol === BLANK ? [] : cellAt(index))));
  cells = pattern().map(() => element("button", { type: "button", "data-repeats": "" }));
  cells.forEach((cell, index) => cell.addEventListener("click", () => toggle(index)));
  fill(find(".stage", HTMLElement, form), boardOfControls(shape, say("Pattern", "Patrón"), cells));
  showPattern();
}

/** A drawing is free unless a rule says otherwise, and any other puzzle is symmetric. */
function suggestSymmetry() {
  if (isSymmetryChosen || drawn.size > 0) return;
  const { symmetry: asked, minimal } = manuscript.work.rules;
  symmetry.value = asked ?? (minimal === "clues" || isDrawn.checked ? symmetryInForce() : "rotate180");
}

function showOffers() {
  const puzzle = chosenPuzzle();
  copy.hidden = !puzzle?.grid || Boolean(puzzle.overlap) || shapeOf(puzzle).side !== shapeWithBox(size.value).side;
  find(".drawing", HTMLElement, form).hidden = !isDrawn.checked;
  const [asked, due] = [symmetry.value, symmetryInForce()];
  const keepsRule =
    due === "none" || asked === due || asked === "dihedral" || (asked === "rotate90" && due === "rotate180");
  const warning = find(".warning", HTMLElement, form);
  const rule = choiceName("symmetry", due);
  warning.hidden = keepsRule;
  warning.textContent = say(
    `The book's rules ask for another symmetry (${rule}), so these puzzles will be listed as failing.`,
    `Las reglas del libro piden otra simetría (${rule}), así que estos sudokus figurarán como fallidos.`,
  );
}

/** @param {Task} task */
async function generate(task) {
  const { rules, puzzles } = manuscript.work;
  const { box = "3x3", ...fields } = fieldsOf(form);
  const shape = fields.variant === "jigsaw" ? { size: shapeWithBox(box).side } : { box };
  const grid = pattern()
    .map((isClue) => (isClue ? "1" : BLANK))
    .join("");
  const body = upload(isDrawn.checked ? [{ grid }] : [], taken(puzzles));
  const { results } = await reply("generate", { ...rules, ...shape, ...fields }, body, task.signal);
  const hasAnswers = puzzles.some(({ answer }) => answer);
  const made = results
    .filter((result) => result.grid)
    .map((result) => {
      const puzzle = { key: newKey(), place: {}, ...cluesOf(puzzleOf(result)) };
      return changed(puzzle, { answer: hasAnswers ? result.solution : undefined }, { kind: "generated" });
    });
  const shortfall = results.at(-1)?.error?.message ?? "";
  if (made.length === 0)
    throw new Refusal(`${say("no new puzzle was found", "no se ha encontrado ningún sudoku nuevo")}: ${shortfall}`);
  await append(made, task);
  // A seed is meant for one batch.
  field(form, "seed").value = "";
  const rest = shortfall && `${say(", and no more", ", y ninguno más")}: ${onScreen(shortfall)}`;
  const added = say(`Added ${puzzleCount(made.length)}`, `Añadidos: ${puzzleCount(made.length)}`);
  return `${added}${rest}.${stillFailing(new Map(made.map((puzzle) => [puzzle, [puzzle]])))}`;
}

export function openGenerator() {
  const { grade } = manuscript.work.rules;
  const grades = field(form, "grade");
  if (grade || grades.disabled) grades.value = grade ?? "";
  grades.disabled = Boolean(grade);
  // A drawing that was left half done keeps the symmetry in which it was begun.
  isSymmetryChosen = false;
  suggestSymmetry();
  draw();
  showOffers();
  dialog.showModal();
}

export function startGenerator() {
  size.addEventListener("change", () => draw());
  watchBook(takeUp);
  symmetry.addEventListener("change", () => (isSymmetryChosen = true));
  isDrawn.addEventListener("change", suggestSymmetry);
  form.addEventListener("change", () => {
    showOffers();
    keep();
  });
  onClick("#clear-pattern", () => draw(emptyGrid(shapeWithBox(size.value))));
  onClick("#copy-pattern", () => draw(chosenPuzzle()?.grid));
  onSubmit(form, async () => {
    if (await run(say("Generating", "Generando"), generate, dialog)) find("#list", HTMLElement).focus();
  });
}
