// Giving a table or a JSON file back with the columns that it came with.
//
// The service writes the puzzles. Their other columns, which it has no use for, are added here.

import { reply } from "./api.js";
import { BLANK, clueCount } from "./grid.js";
import { cluesOf } from "./puzzle.js";
import { fileOf } from "./storage.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Work } from "./work.js" */

/** What the service's columns hold, where that is not their name. @type {Record<string, string>} */
const HOLDS = { puzzle: "grid" };
/** A field of CSV, and what ends it. */
const FIELD = /("(?:[^"]|"")*"|[^,\r\n]*)(,|\r?\n|$)/gy;

/** The words that name a measure of a grid, which is untrue of another grid. */
const MEASURE =
  /^(num)?((rating|score|technique|hash|seed|t[eé]cnica|semilla)s?|clues|givens|blanks|empty|empties|pistas|vac[ií]as|(symmetr|simetr|puntuaci).*)$/i;

/**
 * Whether a column is named after a measure, as `SE rating` and `numClues` are, and `Attempts` is not.
 * @param {string} name
 */
const namesMeasure = (name) => name.split(/\P{L}+|(?<=\p{Ll})(?=\p{Lu})/u).some((word) => MEASURE.test(word));

/**
 * The puzzles, with the columns that speak of a grid made true of the one that is there now. A count or a
 * rating that held for the old grid is made anew, and any other measure is left empty.
 * @param {Work} work
 * @param {AbortSignal} signal
 * @returns {Promise<{puzzles: Puzzle[], emptied: string[]}>} With the names of the columns that lost a value.
 */
export async function withTrueColumns({ puzzles, read }, signal) {
  const asRead = new Map(read.puzzles.map((puzzle) => [puzzle.key, puzzle]));
  const isAltered = (/** @type {Puzzle} */ puzzle) =>
    puzzle.changes?.some(({ kind, edits }) => edits?.length || ["replaced", "retyped"].includes(kind)) ||
    (asRead.get(puzzle.key) ?? puzzle).grid !== puzzle.grid;
  const altered = puzzles.filter((puzzle) => hasOtherColumns(puzzle) && isAltered(puzzle));
  const others = read.puzzles.filter(({ grid }) => grid).slice(0, 12);
  if (altered.length === 0) return { puzzles, emptied: [] };
  const rated = [...others, ...altered];
  const { results } = await reply("rate", { case_timeout: 2 }, { grids: rated.map(cluesOf) }, signal);
  const ratingOf = (/** @type {Puzzle} */ puzzle) => results[rated.indexOf(puzzle)]?.rating?.toFixed(1);
  /** @type {((puzzle: Puzzle) => string | number | undefined)[]} */
  const measures = [({ grid }) => clueCount(grid), ({ grid }) => grid.split(BLANK).length - 1, ratingOf];
  /** @param {string} name */
  const measureOf = (name) =>
    measures.find((measure) => {
      const valueOf = (/** @type {Puzzle} */ own) => own.columns?.find((column) => column.name === name)?.value;
      const agreeing = others.filter((own) => Number(String(valueOf(own)).replace(",", ".")) === Number(measure(own)));
      return 2 * agreeing.length >= others.length && agreeing.length > (namesMeasure(name) ? 0 : 2);
    });
  /** @type {Set<string>} */
  const emptied = new Set();
  const updated = puzzles.map((puzzle) => {
    if (!altered.includes(puzzle)) return puzzle;
    const columns = puzzle.columns?.map((column) => {
      const measure = measureOf(column.name);
      if (column.holds || !(measure || namesMeasure(column.name))) return column;
      const value = measure?.(puzzle) ?? "";
      if (value === "" && column.value !== "") emptied.add(column.name);
      const text = String(column.value).includes(",") ? String(value).replace(".", ",") : String(value);
      return { ...column, value: typeof column.value === "number" && value !== "" ? Number(value) : text };
    });
    return { ...puzzle, columns };
  });
  return { puzzles: updated, emptied: [...emptied] };
}

/**
 * What parts the columns in the table that the first of `puzzles` came in.
 * @param {Puzzle[]} puzzles
 */
export async function delimiterOf(puzzles) {
  const { source, columns: [first, second] = [] } = puzzles.find((own) => own.source && own.columns) ?? {};
  if (!source || !first || !second) return ",";
  const start = (await (await fileOf(source)).slice(0, 1 << 16).text()).replaceAll('"', "");
  // Only the ASCII of a name is the same in every encoding.
  const [end, next] = [/[ -~]*$/.exec(first.name), /^[ -~]*/.exec(second.name)];
  return [";", "\t", "|"].find((delimiter) => start.includes(`${end}${delimiter}${next}`)) ?? ",";
}

/** @param {Puzzle} puzzle */
export const hasOtherColumns = ({ columns = [] }) => columns.some(({ holds, value }) => !holds && value !== "");

/**
 * The rows of `csv`.
 * @param {string} csv
 */
function rowsOf(csv) {
  /** @type {string[][]} */
  const rows = [[]];
  for (const [whole, field = "", end] of csv.matchAll(FIELD)) {
    if (!whole) break;
    rows.at(-1)?.push(field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field);
    if (end !== ",") rows.push([]);
  }
  return rows.filter((row) => row.length > 0);
}

/**
 * A value as a field. Like the service, this keeps a spreadsheet from running or rounding it.
 * @param {unknown} value
 */
function fieldOf(value) {
  const text = (typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "")).replace(
    /(?![\t\r\n])\p{Cc}/gu,
    " ",
  );
  const isFormula = /^'*([\t\r]|\s*[-+=@])/.test(text) && !/^[-+]?\d+([.,]\d+)?$/.test(text);
  return isFormula || /^(0\d+|\d{12,})$/.test(text) ? `'${text}` : text;
}

/**
 * The columns of a puzzle by what tells them apart: what they hold, or else their name and its count.
 * @param {Puzzle} puzzle
 */
function keyedColumns({ columns = [] }) {
  return columns.map((column, index) => {
    const twins = columns.slice(0, index).filter(({ name }) => name === column.name).length;
    return { ...column, key: column.holds ?? `${twins} ${column.name}` };
  });
}

/**
 * @param {string} csv What the service wrote for `puzzles`.
 * @param {Puzzle[]} puzzles
 * @param {string} delimiter
 */
export function tableWithColumns(csv, puzzles, delimiter) {
  // A spreadsheet may take any of these for the end of a field, and a formula may follow.
  const isSpecial = (/** @type {string} */ text) => /[;\t"\r\n]|,\s*[-+=@]/.test(text) || text.includes(delimiter);
  const quoted = (/** @type {string} */ text) => (isSpecial(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const [header = [], ...rows] = rowsOf(csv.replace(/^\ufeff/, ""));
  const records = puzzles.map((puzzle, index) => {
    const record = new Map(keyedColumns(puzzle).map(({ key, value }) => [key, fieldOf(value)]));
    header.forEach((name, column) => record.set(HOLDS[name] ?? name, rows[index]?.[column] ?? ""));
    return record;
  });
  /** The heading of each column: the file's own first, in their order. @type {Map<string, string>} */
  const headings = new Map();
  for (const { key, name } of puzzles.flatMap(keyedColumns)) if (!headings.has(key)) headings.set(key, fieldOf(name));
  const isOwn = headings.size > 0;
  for (const name of header) {
    const key = HOLDS[name] ?? name;
    const says = (/** @type {Map<string, string>} */ record) =>
      record.get(key) && !(key === "box" && record.get(key) === "3x3");
    if (headings.has(key) || (isOwn && !records.some(says))) continue;
    // The service's column takes the place of one of the file's that has its name.
    for (const [own, heading] of headings) if (heading.toLowerCase() === name) headings.delete(own);
    headings.set(key, name);
  }
  const lines = [
    [...headings.values()],
    ...records.map((record) => [...headings.keys()].map((key) => record.get(key) ?? "")),
  ];
  return (
    (csv.startsWith("\ufeff") ? "\ufeff" : "") + lines.map((line) => `${line.map(quoted).join(delimiter)}\n`).join("")
  );
}

/**
 * @param {string} json What the service wrote for `puzzles`.
 * @param {Puzzle[]} puzzles
 */
export function jsonWithColumns(json, puzzles) {
  /** @type {{grids: object[]}} */
  const { grids } = JSON.parse(json);
  const lines = puzzles.map(({ columns = [] }, index) => {
    const others = columns.filter(({ holds, name }) => !holds && name).map(({ name, value }) => [name, value]);
    return `  ${JSON.stringify({ ...grids[index], ...Object.fromEntries(others), ...grids[index] })}`;
  });
  return `{"grids": [\n${lines.join(",\n")}\n]}\n`;
}
