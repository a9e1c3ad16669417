// The files of a book, kept as they came. The service reads them all together.

import { Refusal, reply } from "./api.js";
import { casesFile } from "./judge.js";
import { language } from "./language.js";
import { namesOption, onScreen } from "./messages.js";
import { asCase, puzzleOf } from "./puzzle.js";
import { inOneAlphabet } from "./read.js";
import { fileOf } from "./storage.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Head } from "./replies.js" */
/** @import { Reading, Source, Work } from "./work.js" */

/** @type {Reading} */
export const NOTHING_READ = { puzzles: [], words: [], setAside: [], notes: [], basis: "" };

const isBook = (/** @type {Work} */ work) => work.rules.profile === "book";

/** A serial's earlier answers are looked for there. */
const catalogueOf = (/** @type {Work} */ work) => work.parts.filter(({ role }) => role === "catalogue" && isBook(work));

/** @param {Work} work */
export function basisOf(work) {
  const catalogue = catalogueOf(work).map(({ name, key }) => key ?? name);
  return work.sources.length > 0 ? JSON.stringify([work.sources, catalogue, isBook(work), language()]) : "";
}

/**
 * `name`, or `name (2)` if a source has it. An upload keeps neither quotes nor line ends in a name.
 * @param {string} name
 * @param {Source[]} sources
 */
export function freeName(name, sources) {
  const [, stem, extension] = /^(.*?)(\.\w+)?$/s.exec(name.replace(/["\\\r\n]/g, "'")) ?? [];
  for (let count = 1; ; count++) {
    const free = `${stem}${count > 1 ? ` (${count})` : ""}${extension ?? ""}`;
    if (!sources.some((source) => source.name === free)) return free;
  }
}

/**
 * Adds `sources` to an upload, and gives the pages of it that are skipped.
 * @param {FormData} form
 * @param {Source[]} sources
 */
export async function addFiles(form, sources) {
  const skipped = [];
  for (const source of sources) {
    form.append("file", await fileOf(source.key), source.name);
    skipped.push(...source.skipped.map((page) => `${form.getAll("file").length}:${page}`));
  }
  return skipped.join() || undefined;
}

/**
 * The same in every reading of its file.
 * @param {Head} result
 * @param {Source} source
 * @param {Map<string, number>} seen
 */
function keyOf({ sheet, page, line, bounds, id, grid }, source, seen) {
  const key = JSON.stringify([source.key, sheet, page, line, bounds, id, grid]);
  seen.set(key, (seen.get(key) ?? 0) + 1);
  return `${key}${seen.get(key)}`;
}

/**
 * A file that is no book at all is refused, as is one that only lacks a size or its symbols.
 * @param {Head[]} results Those of one source.
 * @param {Source} source
 */
function refuseUnusable(results, source) {
  const isUnusable = (/** @type {Head} */ { grid, error, as_read }) =>
    !grid && error && (!as_read || namesOption(error.message, ["size", "box", "symbols"]));
  const message = results.every(isUnusable) && results[0]?.error?.message;
  if (message) throw new Refusal(source.isPasted ? message : `${source.name}: ${message}`, 422);
}

/**
 * @param {Source[]} sources
 * @param {Source["options"]} options
 * @param {Puzzle[]} guests Puzzles of no file, whose answers may be among the sources.
 * @param {Work} work
 * @param {AbortSignal} signal
 */
async function readTogether(sources, options, guests, work, signal) {
  const form = new FormData();
  const unanswered = guests.map((puzzle) => asCase({ ...puzzle, answer: undefined, answerAt: undefined }));
  if (guests.length > 0) form.append("file", casesFile(unanswered), "typed.json");
  const skip_pages = await addFiles(form, sources);
  for (const { cases } of catalogueOf(work)) form.append("catalogue", cases, "catalogue.json");
  // The verdicts are not used, so the quickest profile that reads the files alike will do.
  const asked = { variant: undefined, profile: isBook(work) ? "book" : "nikoli", ...options, skip_pages };
  const { results, notes = [], set_aside = [] } = await reply("validate", { ...asked, as_read: "true" }, form, signal);

  let current = /** @type {Source} */ (sources[0]);
  const sourceOf = (/** @type {{file?: string}} */ { file }) =>
    (current = sources.find(({ name }) => name === file) ?? current);
  const nameOf = (/** @type {Source} */ { name, isPasted }) => (isPasted ? undefined : name);
  const [seen, own] = [new Map(), Map.groupBy(results.slice(guests.length), sourceOf)];
  const found = (/** @type {Head} */ result, /** @type {Source} */ source) => {
    const puzzle = puzzleOf({ ...result, file: nameOf(source) }, options);
    const answerAt = puzzle.answerAt && { ...puzzle.answerAt, file: nameOf(sourceOf(puzzle.answerAt)) };
    return { ...puzzle, answerAt, key: keyOf(result, source, seen), source: source.key };
  };
  const all = [...own].flatMap(([source, ofSource]) => {
    refuseUnusable(ofSource, source);
    return ofSource.map((result) => found(result, source));
  });
  const answers = guests.map((guest, index) => {
    const { answer, answerAt } = puzzleOf(results[index] ?? {}, options);
    return /** @type {const} */ ([guest.key, { answer, answerAt, isJoined: Boolean(answer) }]);
  });
  return {
    puzzles: inOneAlphabet(all.filter((puzzle) => !puzzle.inBook?.words)),
    words: all.filter((puzzle) => puzzle.inBook?.words),
    setAside: set_aside.map((aside) => ({ ...aside, source: sourceOf(aside).key })),
    // Each check says anew which levels it does not know.
    notes: notes.filter((note) => !namesOption(note, ["levels"])).map(onScreen),
    answers,
  };
}

/**
 * The sources that share their options, which one request can have only one set of.
 * @param {Source[]} sources
 */
export const alikeOf = (sources) => [...Map.groupBy(sources, ({ options }) => JSON.stringify(options)).values()];

/**
 * Reads the sources of `work`, and finds the answers that they have for its other puzzles.
 * @param {Work} work
 * @param {AbortSignal} signal
 */
export async function readSources(work, signal) {
  const mayBeAnswered = (/** @type {Puzzle} */ puzzle) =>
    !puzzle.source && puzzle.grid && !puzzle.isSpareAnswer && (!puzzle.answer || puzzle.isJoined);
  const [guests, groups] = [work.puzzles.filter(mayBeAnswered), alikeOf(work.sources)];
  const isPlain = (/** @type {Source[]} */ [first]) => Object.keys(first?.options ?? {}).length === 0;
  let parts = [];
  for (const alike of groups) {
    parts.push(await readTogether(alike, alike[0]?.options ?? {}, isPlain(alike) ? guests : [], work, signal));
  }
  // A book may have come with its symbols, and its answers without. Together they then make fewer cases.
  const [special, another] = groups.filter((alike) => !isPlain(alike));
  if (groups.length > 1 && special?.[0] && !another) {
    const together = await readTogether(work.sources, special[0].options, [], work, signal).catch((error) =>
      error?.status ? undefined : Promise.reject(error),
    );
    const readable = (/** @type {{puzzles: Puzzle[]}} */ { puzzles }) => puzzles.every(({ grid }) => grid);
    const apart = parts.flatMap(({ puzzles }) => puzzles).length;
    if (together && readable(together) && together.puzzles.length < apart) parts = [together];
  }
  const rank = (/** @type {Puzzle} */ { source }) => work.sources.findIndex(({ key }) => key === source);
  /** @type {Reading} */
  const reading = {
    puzzles: parts.flatMap(({ puzzles }) => puzzles).sort((a, b) => rank(a) - rank(b)),
    words: parts.flatMap(({ words }) => words),
    setAside: parts.flatMap(({ setAside }) => setAside),
    notes: parts.flatMap(({ notes }) => notes),
    basis: basisOf(work),
  };
  return { reading, answers: new Map(parts.flatMap(({ answers }) => answers)) };
}
