// New puzzles to order, with their clues anywhere or in a pattern drawn by clicking.

import { Refusal, reply } from "./api.js";
import { boardOfControls } from "./board.js";
import { element, field, fieldsOf, fill, find, onClick, onSubmit } from "./dom.js";
import { BLANK, emptyGrid, orbit, shapeOf, shapeWithBox } from "./grid.js";
import { upload } from "./judge.js";
import { say } from "./language.js";
import { append, chosenEntry, manuscript } from "./manuscript.js";
import { stillFailing, taken } from "./mend.js";
import { onScreen } from "./messages.js";
import { changed, cluesOf, newKey, puzzleOf } from "./puzzle.js";
import { choiceName, symmetryInForce } from "./rules.js";
import { run } from "./tasks.js";
import { cluesInWords, puzzleCount } from "./words.js";

/** @import { Task } from "./tasks.js" */

const dialog = find("#generator", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const size = find("[name=box]", HTMLSelectElement, form);
const symmetry = field(form, "symmetry");
const isDrawn = find("#draw-pattern", HTMLInputElement);
const copy = find("#copy-pattern", HTMLButtonElement);

/** Whether each cell is to hold a clue. @type {boolean[]} */
let pattern = [];
/** @type {HTMLButtonElement[]} */
let cells = [];

const chosenPuzzle = () => chosenEntry()?.puzzle;

function showPattern() {
  cells.forEach((cell, index) => (cell.ariaPressed = String(pattern[index])));
  find("output", HTMLElement, form).textContent = cluesInWords(pattern.filter(Boolean).length);
}

/** @param {number} index */
function toggle(index) {
  const isClue = !pattern[index];
  const partners = orbit(index, Math.sqrt(pattern.length), symmetry.value);
  for (const partner of partners) pattern[partner] = isClue;
  showPattern();
}

/** @param {string} [grid] A grid whose clues start the pattern. */
function draw(grid) {
  const shape = shapeWithBox(size.value);
  pattern = [...(grid ?? emptyGrid(shape))].map((symbol) => symbol !== BLANK);
  cells = pattern.map(() => element("button", { type: "button", "data-repeats": "" }));
  cells.forEach((cell, index) => cell.addEventListener("click", () => toggle(index)));
  fill(find(".stage", HTMLElement, form), boardOfControls(shape, say("Pattern", "Patrón"), cells));
  showPattern();
}

function showOffers() {
  const puzzle = chosenPuzzle();
  copy.hidden = !puzzle?.grid || shapeOf(puzzle).side !== shapeWithBox(size.value).side;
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
  const grid = pattern.map((isClue) => (isClue ? "1" : BLANK)).join("");
  const body = upload(isDrawn.checked ? [{ grid }] : [], taken(puzzles));
  const { results } = await reply("generate", { ...rules, ...shape, ...fields }, body, task.signal);
  const hasAnswers = 2 * puzzles.filter((puzzle) => puzzle.answer).length > puzzles.length;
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
  const { grade, symmetry: asked, minimal } = manuscript.work.rules;
  const grades = field(form, "grade");
  if (grade || grades.disabled) grades.value = grade ?? "";
  grades.disabled = Boolean(grade);
  // A drawing that was left half done keeps the symmetry in which it was begun.
  if (!pattern.includes(true)) symmetry.value = asked ?? (minimal === "clues" ? symmetryInForce() : "rotate180");
  showOffers();
  dialog.showModal();
}

export function startGenerator() {
  size.addEventListener("change", () => draw());
  isDrawn.addEventListener("change", () => pattern.length > 0 || draw());
  form.addEventListener("change", showOffers);
  onClick("#clear-pattern", () => draw());
  onClick("#copy-pattern", () => draw(chosenPuzzle()?.grid));
  onSubmit(form, async () => {
    if (await run(say("Generating", "Generando"), generate, dialog)) find("#list", HTMLElement).focus();
  });
}
