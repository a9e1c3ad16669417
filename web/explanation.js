// The explanation of a puzzle, shown one step at a time.

import { Refusal, reply } from "./api.js";
import { button, element, fill, focusFirst } from "./dom.js";
import { say } from "./language.js";
import { techniqueName } from "./names.js";
import { asCase } from "./puzzle.js";
import { stepBoard } from "./step.js";

/** @import { Entry } from "./judge.js" */
/** @import { Task } from "./tasks.js" */

/**
 * A step's text as paragraphs and lists. A chain has a line of its own, with a tab before each link.
 * @param {string} text
 */
function reasoning(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.map((line) => {
    const [paragraph = "", ...links] = line.split("\t");
    if (links.length === 0) return element("p", {}, paragraph.trim());
    return element("ol", {}, ...links.map((link) => element("li", {}, link)));
  });
}

/**
 * Shows `drawn` in `stage`. A large grid scrolls, so that its pencil marks stay legible, and starts at the step.
 * @param {HTMLElement} stage
 * @param {HTMLElement} drawn
 */
function place(stage, drawn) {
  fill(stage, drawn);
  requestAnimationFrame(() => {
    const cell = drawn.querySelector(".edit, .pattern")?.getBoundingClientRect();
    const frame = stage.getBoundingClientRect();
    if (cell) stage.scrollBy(cell.x - frame.x - frame.width / 2, cell.y - frame.y - frame.height / 2);
  });
}

/**
 * @param {Entry} entry
 * @param {() => void} back
 * @param {Task} task
 */
export async function explanationView({ puzzle }, back, { signal }) {
  const [{ steps = [], solved, error } = {}] = (await reply("explain", {}, { grids: [asCase(puzzle)] }, signal))
    .results;
  const nothing = solved
    ? say("the grid is already full", "la cuadrícula ya está llena")
    : say("no known technique makes a first step", "ninguna técnica conocida da el primer paso");
  if (steps.length === 0) throw new Refusal(error?.message ?? nothing);

  const stage = element("div", { class: "stage", tabindex: 0, role: "group", "aria-label": say("Grid", "Cuadrícula") });
  stage.classList.toggle("large", puzzle.grid.length > 81);
  const words = element("div", { class: "step", "aria-live": "polite" });
  const slider = element("input", { type: "range", min: 1, max: steps.length, "aria-label": say("Step", "Paso") });
  const showStep = (/** @type {number} */ number) => {
    const step = steps[number - 1];
    if (!step) return;
    slider.valueAsNumber = number;
    const end = solved
      ? say("That fills the grid.", "Con eso se completa la cuadrícula.")
      : say("No known technique goes further.", "Ninguna técnica conocida llega más lejos.");
    place(stage, stepBoard(puzzle, steps.slice(0, number - 1), step));
    fill(
      words,
      element("p", { class: "hint" }, say(`Step ${number} of ${steps.length}`, `Paso ${number} de ${steps.length}`)),
      element("h3", {}, `${techniqueName(step.technique)} (${step.rating.toFixed(1)})`),
      ...reasoning(step.text),
      number === steps.length && element("p", {}, end),
    );
  };
  slider.addEventListener("input", () => showStep(slider.valueAsNumber));
  showStep(1);

  const ratings = steps.map((step) => step.rating);
  const turns = [
    button(say("Previous", "Anterior"), () => showStep(slider.valueAsNumber - 1)),
    focusFirst(button(say("Next", "Siguiente"), () => showStep(slider.valueAsNumber + 1), "primary")),
  ];
  for (const turn of turns) turn.dataset.repeats = "";
  const jumps = [
    button(say("Hardest step", "Paso más difícil"), () => showStep(ratings.indexOf(Math.max(...ratings)) + 1), "quiet"),
    button(say("Back to the puzzle", "Volver al sudoku"), back, "quiet"),
  ];
  const notes = [
    element("div", { class: "actions" }, ...turns, slider),
    element("div", { class: "actions minor" }, ...jumps),
    words,
  ];
  return [stage, element("div", { class: "notes" }, ...notes)];
}
