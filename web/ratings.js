// Ratings, fetched only for the puzzles in view, since a hard one takes the server seconds.

import { reply } from "./api.js";
import { gradeName } from "./names.js";
import { cluesOf } from "./puzzle.js";

/** @import { Entry } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Result } from "./replies.js" */

/** @type {WeakMap<Puzzle, Result<"rate">>} */
const known = new WeakMap();

/** @param {Entry} entry */
export const ratingOf = (entry) => known.get(entry.puzzle);

/**
 * Such as `Medium 2.3`, or nothing while the rating is unknown.
 * @param {Entry} entry
 */
export function difficultyOf(entry) {
  const { grade, rating, at_least } = ratingOf(entry) ?? {};
  const value = rating?.toFixed(1) ?? (at_least ? `${at_least.toFixed(1)}+` : "");
  return `${grade ? gradeName(grade) : ""} ${value}`.trim();
}

/**
 * Rates those of `entries` that have one solution and no rating yet.
 * @param {Entry[]} entries
 * @param {AbortSignal} [signal]
 */
export async function rate(entries, signal) {
  const wanted = entries.filter((entry) => entry.result.status === "unique" && !ratingOf(entry));
  if (wanted.length === 0) return;
  const grids = wanted.map(({ puzzle }) => cluesOf(puzzle));
  const { results } = await reply("rate", { case_timeout: 2 }, { grids }, signal);
  wanted.forEach(({ puzzle }, index) => known.set(puzzle, results[index] ?? {}));
}

/**
 * Makes a function that rates entries in the background, dropping its earlier request.
 * @param {() => void} show Called when the ratings are in.
 */
export function backgroundRater(show) {
  const SETTLE_MILLISECONDS = 80;
  let control = new AbortController();
  return (/** @type {Entry[]} */ entries) => {
    control.abort();
    control = new AbortController();
    const { signal } = control;
    setTimeout(() => {
      // The error is dropped: the next task reports whatever is wrong with the server.
      if (!signal.aborted) rate(entries, signal).then(show, () => {});
    }, SETTLE_MILLISECONDS);
  };
}
