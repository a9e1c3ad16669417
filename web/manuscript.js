// The state of the page: the work, the service's verdict on each puzzle, and the history.
//
// The work and its verdicts change together or not at all, so no verdict is ever stale.

import { Refusal } from "./api.js";
import { judge } from "./judge.js";
import { say } from "./language.js";
import { load, recall, remember, save } from "./storage.js";

/** @import { Entry, Work } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Task } from "./tasks.js" */

/** @typedef {{work: Work, chosen: number}} Moment */

const MAX_HISTORY = 200;
/** @type {Work} */
const NO_WORK = { puzzles: [], rules: { profile: "book" }, parts: [], notes: [] };

export const manuscript = {
  work: NO_WORK,
  /** One for each puzzle, and then one for each that is missing from the book. @type {Entry[]} */
  entries: [],
  /** The service's notes on the whole. @type {string[]} */
  notes: [],
  /** The index of the entry on show. */
  chosen: 0,
  /** @type {Moment[]} */
  past: [],
  /** @type {Moment[]} */
  future: [],
  /** Whether a reload would bring all this back. */
  isStored: true,
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher Called whenever the entries or the choice change. */
export const watch = (watcher) => watchers.push(watcher);

/** @param {() => void} watcher Called whenever the entries change. */
export function watchEntries(watcher) {
  /** @type {Entry[] | undefined} */
  let seen;
  watch(() => {
    if (seen !== manuscript.entries) watcher();
    seen = manuscript.entries;
  });
}

/** @param {Entry} entry */
export const needsAttention = (entry) => entry.standing !== "passes";

export const chosenEntry = () => manuscript.entries[manuscript.chosen];

/** The entries of the puzzles that a download holds. */
export const ownEntries = () => manuscript.entries.slice(0, manuscript.work.puzzles.length);

/** @param {number} index */
export function choose(index) {
  manuscript.chosen = Math.max(0, Math.min(index, manuscript.entries.length - 1));
  remember("chosen", manuscript.chosen ? String(manuscript.chosen) : undefined);
  for (const watcher of watchers) watcher();
}

/** Shows everything anew, as after a change of language. */
export function redraw() {
  manuscript.entries = [...manuscript.entries];
  choose(manuscript.chosen);
}

const now = () => ({ work: manuscript.work, chosen: manuscript.chosen });

/**
 * @param {Pick<typeof manuscript, "work" | "past" | "future">} state
 * @param {Task} task
 * @param {(entries: Entry[]) => number} pick The entry to show afterwards.
 */
async function moveTo(state, task, pick) {
  const verdicts = await judge(state.work, task.signal);
  const isStored = await save(state);
  Object.assign(manuscript, state, verdicts, { isStored });
  choose(pick(verdicts.entries));
}

/**
 * Changes the work, as one step that can be undone.
 * @param {Partial<Work>} fields
 * @param {Task} task
 * @param {(entries: Entry[]) => number} [pick]
 */
export function change(fields, task, pick = () => manuscript.chosen) {
  const work = { ...manuscript.work, ...fields };
  if (work.puzzles.length === 0) work.notes = [];
  return moveTo({ work, past: [...manuscript.past, now()].slice(-MAX_HISTORY), future: [] }, task, pick);
}

/**
 * Appends puzzles, and shows the first of them that needs attention.
 * @param {Puzzle[]} added
 * @param {Task} task
 * @param {Partial<Work>} [fields] What else changes in the same step.
 */
export function append(added, task, fields) {
  const { puzzles } = { ...manuscript.work, ...fields };
  return change({ ...fields, puzzles: [...puzzles, ...added] }, task, (entries) => {
    const start = added.length > 0 ? puzzles.length : 0;
    return start + Math.max(0, entries.slice(start).findIndex(needsAttention));
  });
}

/**
 * Replaces each puzzle that is a key of the map with the puzzles of its value, which may be none.
 * @param {Map<Puzzle, Puzzle[]>} successors
 * @param {Task} task
 */
export async function exchange(successors, task) {
  if (successors.size === 0) return;
  const { puzzles } = manuscript.work;
  if (puzzles.filter((puzzle) => successors.has(puzzle)).length < successors.size) {
    throw new Refusal(say("that puzzle has changed meanwhile", "ese sudoku ha cambiado entretanto"));
  }
  await change({ puzzles: puzzles.flatMap((puzzle) => successors.get(puzzle) ?? puzzle) }, task);
}

/** @param {Task} task */
export async function undo(task) {
  const { past, future } = manuscript;
  const before = past.at(-1);
  if (!before) return;
  await moveTo({ work: before.work, past: past.slice(0, -1), future: [...future, now()] }, task, () => before.chosen);
}

/** @param {Task} task */
export async function redo(task) {
  const { past, future } = manuscript;
  const after = future.at(-1);
  if (!after) return;
  await moveTo({ work: after.work, past: [...past, now()], future: future.slice(0, -1) }, task, () => after.chosen);
}

/** @param {Task} task */
export async function checkAgain(task) {
  Object.assign(manuscript, await judge(manuscript.work, task.signal));
  choose(manuscript.chosen);
}

/**
 * Takes up what the browser has stored. If that cannot be checked now, it is shown as undecided.
 * @param {Task} task
 */
export async function resume(task) {
  const chosen = Number(recall("chosen") ?? 0);
  Object.assign(manuscript, (await load()) ?? { work: NO_WORK, past: [], future: [] }, { chosen, notes: [] });
  try {
    await checkAgain(task);
  } catch (error) {
    const message = say("it has not been checked yet", "aún no se ha comprobado");
    manuscript.entries = manuscript.work.puzzles.map((puzzle, index) => {
      const result = { error: { code: "timeout", message: puzzle.unreadable?.message ?? message } };
      return { number: index + 1, puzzle, result, standing: puzzle.unreadable ? "unreadable" : "undecided" };
    });
    choose(chosen);
    throw error;
  }
}
