// Putting new puzzles in the place of others, of the same size, kind and difficulty.

import { Refusal, reply } from "./api.js";
import { likelyShape } from "./cells.js";
import { shapeOf, shapeWithBox } from "./grid.js";
import { upload } from "./judge.js";
import { say } from "./language.js";

import { exchange, manuscript } from "./manuscript.js";
import { stillFailing, taken } from "./mend.js";
import { namesOption, onScreen } from "./messages.js";
import { constraintName } from "./names.js";
import { changed, cluesOf, puzzleOf } from "./puzzle.js";
import { rate, ratingOf } from "./ratings.js";
import { DIFFICULTY_RULES, breaks } from "./remedies.js";
import { symmetryInForce } from "./rules.js";
import { run } from "./tasks.js";
import { puzzleCount } from "./words.js";

/** @import { Shape } from "./grid.js" */
/** @import { Entry } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Options } from "./replies.js" */

const PUZZLES_A_REQUEST = 25;
/** What `variant=` calls the constraints that have cells. @type {Record<string, string>} */
const VARIANTS = { cage: "killer", odd: "odd_even", even: "odd_even" };

/**
 * The shape of an entry. An unreadable one has that which its text suggests, or else its nearest neighbour's.
 * @param {Entry} entry
 * @returns {Shape}
 */
export function shapeMeantBy({ puzzle, number }) {
  if (puzzle.grid) return shapeOf(puzzle);
  const distance = (/** @type {Entry} */ other) => Math.abs(other.number - number);
  const near = manuscript.entries.filter((other) => other.puzzle.grid).sort((a, b) => distance(a) - distance(b));
  const shapes = near.map((other) => shapeOf(other.puzzle));
  const likely = likelyShape(puzzle.unreadable?.text) ?? likelyShape(puzzle.unreadable?.answerText);
  const { box: own, regions: walls, overlap, constraints } = puzzle;
  if (overlap) return shapeOf(puzzle);
  if (likely && (own || walls || constraints)) {
    return { ...likely, box: walls ? "none" : (own ?? likely.box), regions: walls, constraints };
  }
  const { side, box, symbols, regions } =
    shapes.find(({ side }) => !likely || side === likely.side) ?? likely ?? shapeWithBox("3x3");
  return {
    side,
    box: (regions && likelyShape(regions)?.box) || box,
    symbols: puzzle.symbols ?? likely?.symbols ?? symbols,
  };
}

/** @param {Shape} shape */
function variantOf({ regions, overlap, constraints = [] }) {
  if (Array.isArray(overlap)) {
    throw new Refusal(
      say(
        "of overlapping grids, only a samurai can be generated",
        "de las cuadrículas solapadas, solo se puede generar un samurái",
      ),
    );
  }
  const foreign = constraints.find(({ type, cells }) => cells && !VARIANTS[type]);
  if (foreign) {
    const name = constraintName(foreign.type);
    throw new Refusal(
      say(`no puzzle of the kind ${name} can be generated`, `no se pueden generar sudokus del tipo ${name}`),
    );
  }
  const names = [
    ...(regions ? ["jigsaw"] : overlap ? [overlap] : []),
    ...constraints.map(({ type }) => VARIANTS[type] ?? type),
  ];
  return [...new Set(names)].join() || undefined;
}

/**
 * @param {Entry} entry
 * @param {Shape} shape
 * @returns {Options | undefined}
 */
function difficultyFor(entry, { side, box, regions }) {
  const { rules } = manuscript.work;
  // Smaller grids have few grades, and on larger ones the search for one is long.
  if (side !== 9 || (box === "none" && !regions) || DIFFICULTY_RULES.some((rule) => rule in rules)) return undefined;
  const [{ level }, grade] = [entry.puzzle, ratingOf(entry)?.grade ?? undefined];
  return { grade, level: rules.levels || !grade || breaks(entry, "label") ? level : undefined };
}

/**
 * What to ask `/generate` for in place of `entry`.
 * @param {Entry} entry
 * @returns {Options}
 */
function orderFor(entry) {
  const shape = shapeMeantBy(entry);
  const { rules } = manuscript.work;
  // Readers expect a symmetric pattern even where no rule asks for one.
  const isFree = symmetryInForce() === "none" && !rules.symmetry && !rules.minimal && !rules.max_clues;
  return {
    ...difficultyFor(entry, shape),
    ...(isFree && { symmetry: "rotate180" }),
    ...rules,
    size: shape.side,
    box: shape.regions ? undefined : shape.box,
    variant: variantOf(shape),
  };
}

/**
 * A printed level that the service knows counts before the grade.
 * @param {Options} order
 * @param {object} body
 * @param {AbortSignal} signal
 */
function generate({ level, ...others }, body, signal) {
  const byGrade = () => reply("generate", others, body, signal);
  if (!level) return byGrade();
  return reply("generate", { ...others, grade: undefined, level }, body, signal).catch((error) =>
    namesOption(error?.message ?? "", ["level"]) ? byGrade() : Promise.reject(error),
  );
}

/**
 * Puts a new puzzle in the place of each entry, under the same label. It repeats no puzzle of the book or the catalogue.
 * @param {() => Entry[]} pick Called when the task's turn comes.
 */
export function replace(pick) {
  return run(say("Making new puzzles", "Creando sudokus nuevos"), async (task) => {
    const entries = pick();
    await rate(entries, task.signal);
    const { puzzles } = manuscript.work;
    const hasAnswers = puzzles.some(({ answer }) => answer);
    /** @type {Map<Puzzle, Puzzle[]>} */
    const successors = new Map();
    let shortfall = "";
    for (const [order, alike] of Map.groupBy(entries, (entry) => JSON.stringify(orderFor(entry)))) {
      while (alike.length > 0) {
        task.progress(successors.size, entries.length);
        const some = alike.splice(0, PUZZLES_A_REQUEST);
        const body = upload([], taken([...puzzles, ...[...successors.values()].flat()]));
        const { results } = await generate({ ...JSON.parse(order), count: some.length }, body, task.signal);
        some.forEach((entry, index) => {
          const made = results[index] ?? {};
          if (made.grid) successors.set(entry.puzzle, [successor(entry, made, hasAnswers)]);
        });
        const error = results.at(-1)?.error;
        shortfall ||= error?.message ?? "";
        if (error) break;
      }
    }
    const none = say("No new puzzle was found", "No se ha encontrado ningún sudoku nuevo");
    if (successors.size === 0) throw new Refusal(`${none}: ${shortfall}`);
    await exchange(successors, task);
    const count = puzzleCount(successors.size);
    const rest = shortfall && ` ${none} ${say("for the others", "para los demás")}: ${onScreen(shortfall)}.`;
    return say(`Replaced ${count}.`, `Sustituidos: ${count}.`) + rest + stillFailing(successors);
  });
}

/**
 * @param {Entry} entry
 * @param {import("./replies.js").Result<"generate">} made
 * @param {boolean} hasAnswers Whether the book prints them.
 */
function successor(entry, made, hasAnswers) {
  const { key, source, id, level, place, columns, numbers, inBook, answer, answerAt, unreadable, changes } =
    entry.puzzle;
  const kept = {
    key,
    source,
    id,
    level,
    place,
    columns,
    numbers,
    inBook,
    answerAt,
    changes,
    symbols: shapeMeantBy(entry).symbols,
  };
  const solution = answer || unreadable?.answerText || hasAnswers ? made.solution : undefined;
  return changed({ ...cluesOf(puzzleOf(made)), ...kept }, { answer: solution }, { kind: "replaced" });
}
