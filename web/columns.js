// Giving a table or a JSON file back with the columns that it came with.
//
// The service writes the puzzles. Their other columns, which it has no use for, are added here.

/** @import { Puzzle } from "./puzzle.js" */

/** What the service's columns hold, where that is not their name. @type {Record<string, string>} */
const HOLDS = { puzzle: "grid" };
/** A field of CSV, and what ends it. */
const FIELD = /("(?:[^"]|"")*"|[^,\r\n]*)(,|\r?\n|$)/gy;

/** @param {Puzzle} puzzle */
export const hasOtherColumns = ({ columns = [] }) => columns.some(({ holds, value }) => !holds && value !== "");

/**
 * The rows of `csv`, with each field still quoted as it was.
 * @param {string} csv
 */
function rowsOf(csv) {
  /** @type {string[][]} */
  const rows = [[]];
  for (const [whole, field = "", end] of csv.matchAll(FIELD)) {
    if (!whole) break;
    rows.at(-1)?.push(field);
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
  const guarded = isFormula || /^(0\d+|\d{12,})$/.test(text) ? `'${text}` : text;
  return /[,;\t"\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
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
 */
export function tableWithColumns(csv, puzzles) {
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
    const isNamed = [...headings.values()].some((heading) => heading.toLowerCase() === name);
    if (headings.has(key) || !(records.some(says) || (!isOwn && header.includes(name)))) continue;
    // `regions` or `constraints` may have come in a column of that name, which the service's now takes over.
    if (isNamed) for (const [own, heading] of headings) if (heading.toLowerCase() === name) headings.delete(own);
    headings.set(key, name);
  }
  const lines = [
    [...headings.values()],
    ...records.map((record) => [...headings.keys()].map((key) => record.get(key) ?? "")),
  ];
  return (csv.startsWith("\ufeff") ? "\ufeff" : "") + lines.map((line) => `${line.join()}\n`).join("");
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
