// The preview of a repair, with the others that are as short.

import { Refusal } from "./api.js";
import { board, corrected, shown } from "./board.js";
import { button, element, fill, focusFirst } from "./dom.js";
import { indexOf, shapeOf, widthOf } from "./grid.js";
import { capitalised, say } from "./language.js";
import { acceptRepair, findRepairs, keepsSymmetry, repaired } from "./mend.js";
import { onScreen } from "./messages.js";
import { breaks } from "./remedies.js";
import { counted, editsInWords } from "./words.js";

/** @import { Entry } from "./judge.js" */
/** @import { Repair } from "./mend.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Task } from "./tasks.js" */

/**
 * @param {Puzzle} puzzle
 * @param {Repair} repair
 */
function preview(puzzle, repair) {
  const after = repaired(puzzle, repair);
  const shape = shapeOf(after);
  const caged = repair.sums.flatMap(({ cells }) => cells.map((cell) => indexOf(cell, widthOf(shape))));
  return board(shape, say("The repaired puzzle", "El sudoku reparado"), (index) => {
    const [from, to] = [puzzle.grid[index], after.grid[index]];
    if (from !== to) return { content: corrected(from, to, shape), marks: ["edit"] };
    return { content: shown(to, shape), marks: caged.includes(index) ? ["edit"] : [] };
  });
}

/**
 * @param {number} edits
 * @param {boolean} isShortest
 * @param {number} ways
 */
function advice(edits, isShortest, ways) {
  if (edits === 0) return say("The clues need no edit.", "Las pistas no necesitan cambios.");
  const size = counted(edits, say("edit", "cambio"));
  const length = isShortest
    ? say(`The shortest takes ${size}.`, `La más corta requiere ${size}.`)
    : say(`This takes ${size}; fewer may do.`, `Esta requiere ${size}; quizá basten menos.`);
  return ways > 1 ? `${length} ${say("Any of these will do.", "Cualquiera de estas sirve.")}` : length;
}

/**
 * @param {Entry} entry
 * @param {() => void} back
 * @param {Task} task
 */
export async function repairView(entry, back, task) {
  const [found = {}] = await findRepairs([entry], task);
  const {
    status,
    edits = [],
    sums = [],
    alternatives = [],
    alternative_sums = [],
    optimal = false,
    reason,
    error,
  } = found;
  if (error?.code === "repeat") {
    throw new Refusal(
      say(
        "this is a misprinted copy: once mended, it would repeat another puzzle. Replace it",
        "es una copia con erratas: una vez corregido repetiría otro sudoku. Sustitúyalo",
      ),
    );
  }
  const refusal = status === "impossible" ? reason : error?.message;
  if (refusal)
    throw new Refusal(
      `${onScreen(refusal)}. ${say("Edit the puzzle, or replace it", "Edite el sudoku, o sustitúyalo")}`,
    );

  const stage = element("div");
  const best = { edits, sums };
  let picked = best;
  const pick = (/** @type {Repair} */ way) => {
    picked = way;
    fill(stage, preview(entry.puzzle, way));
  };
  const ways = [
    best,
    ...alternatives.map((other) => ({ edits: other, sums })),
    ...alternative_sums.map((sum) => ({ edits, sums: [sum] })),
  ];
  const choices = ways.map((way) => {
    const radio = element("input", { type: "radio", name: "repair" });
    radio.checked = way === best;
    radio.addEventListener("change", () => pick(way));
    const words =
      capitalised(editsInWords(way, entry.puzzle.symbols)) ||
      say("Supply the right answer", "Poner la solución correcta");
    return element("label", { class: "check" }, radio, words);
  });
  pick(best);

  const accept = button(say("Accept repair", "Aceptar la reparación"), () => acceptRepair(entry, picked), "primary");
  const hasAnswer = entry.puzzle.answer || breaks(entry, "missing_answer");
  const notes = [
    element("h3", {}, say("Proposed repair", "Reparación propuesta")),
    element("p", {}, advice(edits.length + sums.length, optimal, ways.length)),
    element("fieldset", { class: "choices", "aria-label": say("Repairs", "Reparaciones") }, ...choices),
    keepsSymmetry(entry) &&
      element(
        "p",
        { class: "hint" },
        say(
          "Only repairs in half-turn symmetry were tried.",
          "Solo se han probado reparaciones con simetría de media vuelta.",
        ),
      ),
    hasAnswer && element("p", { class: "hint" }, say("The answer will be made to match.", "La solución se ajustará.")),
    element("div", { class: "actions" }, focusFirst(accept), button(say("Cancel", "Cancelar"), back)),
  ];
  return [stage, element("div", { class: "notes" }, ...notes)];
}
