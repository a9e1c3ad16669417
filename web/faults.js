// A puzzle drawn with its faults and its answer, beside the list that is also the key to the marks.

import { board, corrected, shown } from "./board.js";
import { button, element } from "./dom.js";
import { BLANK, indexOf, shapeOf, widthOf } from "./grid.js";
import { quoted, say } from "./language.js";
import { errorName, faultName, sign } from "./list.js";
import { choose, manuscript } from "./manuscript.js";
import { sentence } from "./messages.js";
import { acceptButton } from "./signoff.js";
import { changesInWords, numbered, placeInWords, printedNumber } from "./words.js";

/** @import { Mark, Square } from "./board.js" */
/** @import { Child } from "./dom.js" */
/** @import { Entry } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Violation } from "./replies.js" */

/** @type {Record<string, Mark>} */
const MARK_OF_RULE = {
  symmetry: "missing",
  clash: "clash",
  no_solution: "clash",
  not_unique: "differs",
  minimal: "spare",
  answer: "answer",
  near_copy: "altered",
  differs: "altered",
};

/** @type {Record<string, [string, string]>} */
const SOLUTIONS = {
  unique: ["It has exactly one solution.", "Tiene una sola solución."],
  multiple: [
    "It has several solutions, which these rules allow.",
    "Tiene varias soluciones, y estas reglas lo permiten.",
  ],
  none: ["It has no solution, which these rules allow.", "No tiene solución, y estas reglas lo permiten."],
  clash: ["Its clues clash, which these rules allow.", "Sus pistas chocan, y estas reglas lo permiten."],
};

/** @param {Entry} entry */
function markedBoard({ puzzle, result, number, approved }) {
  if (!puzzle.grid) return undefined;
  const shape = shapeOf(puzzle);
  /** @type {Square[]} */
  const squares = [...puzzle.grid].map((symbol) => ({ content: shown(symbol, shape), marks: [] }));
  for (const violation of result.violations ?? []) {
    const { rule, cells } = violation;
    const right = rule === "differs" ? approved?.puzzle.grid : rule === "answer" ? puzzle.answer : undefined;
    // Such cells may be those of the answer, which is drawn by itself.
    if (violation.in_answer) continue;
    for (const index of cells.map((cell) => indexOf(cell, widthOf(shape)))) {
      const [square, mark] = [squares[index], MARK_OF_RULE[rule]];
      if (!square || !mark) continue;
      square.marks?.push(mark === "missing" && puzzle.grid[index] !== BLANK ? "lonely" : mark);
      if (right) square.content = corrected(puzzle.grid[index], right[index], shape);
      if (mark !== "differs") continue;
      const both = [result.solution?.[index], result.other_solution?.[index]];
      square.content = element(
        "small",
        {},
        both
          .sort()
          .map((symbol) => shown(symbol, shape))
          .join("/"),
      );
    }
  }
  return board(shape, numbered(number), (index) => squares[index] ?? { content: "" });
}

/**
 * The answer as printed, with the right digit beside each wrong one.
 * @param {Entry} entry
 */
function answerFigure({ puzzle, result, approved }) {
  const { answer, answerAt, grid } = puzzle;
  if (!answer) return undefined;
  const shape = { ...shapeOf(puzzle), constraints: undefined };
  const fault = result.violations?.find(({ rule }) => rule === "answer");
  const blamed = fault?.in_answer ? fault.cells.map((cell) => indexOf(cell, widthOf(shape))) : [];
  const solution = blamed.length > 0 && result.status === "unique" ? result.solution : undefined;
  const right = approved?.puzzle.answer ?? solution;
  const name = say("Its answer", "Su solución");
  const drawn = board(shape, name, (index) => {
    if (right && right[index] !== answer[index]) {
      return { content: corrected(answer[index], right[index], shape), marks: ["answer"] };
    }
    const content = element(grid[index] === BLANK ? "span" : "b", {}, shown(answer[index], shape));
    return { content, marks: blamed.includes(index) ? ["answer"] : [] };
  });
  const caption = [name, answerAt && placeInWords(answerAt)].filter(Boolean).join(" · ");
  return element("figure", { class: "key-grid" }, drawn, element("figcaption", { class: "hint" }, caption));
}

/**
 * @param {Puzzle} puzzle
 * @param {string} name
 * @param {Child} caption
 */
function smallFigure(puzzle, name, caption) {
  const drawn = board(shapeOf(puzzle), name, (index) => ({ content: shown(puzzle.grid[index], puzzle) }));
  return element("figure", {}, drawn, caption && element("figcaption", {}, caption));
}

/**
 * @param {Entry} entry
 * @param {Violation} violation
 */
function fault(entry, violation) {
  const accept = acceptButton(violation.key);
  const mark = violation.cells.length > 0 && MARK_OF_RULE[violation.rule];
  const key = mark ? element("span", { class: `key ${mark}` }, element("div")) : sign(entry);
  const [name, message] = [
    faultName(violation),
    [violation.message, violation.remedy ?? []].flat().map(sentence).join(" "),
  ];
  const earlier = manuscript.entries[(violation.same_as ?? 0) - 1];
  if (!earlier) {
    const published = ["repeat", "near_copy"].includes(violation.rule) && entry.published;
    return finding(
      key,
      name,
      message,
      published && smallFigure(published, say("The published puzzle", "El sudoku publicado"), null),
      accept,
    );
  }
  const { puzzle, number } = earlier;
  const model = puzzle.id ? quoted(puzzle.id) : say("that puzzle", "ese sudoku");
  const how =
    puzzle.grid === entry.puzzle.grid
      ? say(`It is an exact copy of ${model}.`, `Es una copia exacta de ${model}.`)
      : say(
          `It is ${model} in disguise: turned, reordered or with its digits swapped.`,
          `Es ${model} disfrazado: girado, reordenado o con los dígitos cambiados.`,
        );
  const printed = printedNumber(earlier);
  const visit = button(say(`Go to puzzle ${printed}`, `Ir al sudoku ${printed}`), () => choose(number - 1), "quiet");
  const figure = smallFigure(puzzle, puzzle.id ?? numbered(number), visit);
  return finding(key, name, violation.rule === "repeat" ? how : message, figure, accept);
}

/**
 * @param {Child} key
 * @param {string} name
 * @param {string} text
 * @param {Child[]} more
 */
function finding(key, name, text, ...more) {
  const words = element("div", {}, element("h3", {}, name), element("p", {}, text), ...more);
  return element("div", { class: "finding" }, key, words);
}

/** @param {Entry} entry */
export function errorFinding(entry) {
  const { message = "", key } = entry.result.error ?? {};
  return finding(sign(entry), errorName(entry), sentence(message), acceptButton(key));
}

/** @param {Entry} entry */
function findings(entry) {
  const { error, valid, status = "unique", violations = [], accepted = [] } = entry.result;
  if (error) return [errorFinding(entry)];
  const passed = accepted.map((own) => {
    const name = `${say("Accepted", "Aceptado")}${"name" in own ? `: ${faultName(own)}` : ""}`;
    return finding(sign({ ...entry, standing: "passes" }), name, sentence(own.message), acceptButton(own.key));
  });
  if (!valid || passed.length > 0) return [...violations.map((violation) => fault(entry, violation)), ...passed];

  return [
    finding(sign(entry), say("Passes every rule", "Cumple todas las reglas"), say(...(SOLUTIONS[status] ?? ["", ""]))),
  ];
}

/**
 * @param {Entry} entry
 * @param {Child[]} actions
 */
export function faultsView(entry, actions) {
  const remarks = [...(entry.result.notes ?? []), ...changesInWords(entry.puzzle)];
  const hints = remarks.map((remark) => element("p", { class: "hint" }, sentence(remark)));
  const { ruleset } = entry.puzzle;
  const prose = ruleset && element("p", { class: "hint" }, quoted(ruleset));
  const notes = [...findings(entry), ...hints, prose, ...actions];
  return [markedBoard(entry), answerFigure(entry), element("div", { class: "notes" }, ...notes)];
}
