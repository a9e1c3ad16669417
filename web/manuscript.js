// The state of the page: the work, the service's verdict on each puzzle, and the history.
//
// The work and its verdicts change together or not at all, so no verdict is ever stale.

import { Refusal } from "./api.js";
import { upToDate } from "./edits.js";
import { judge } from "./judge.js";
import { say } from "./language.js";
import { NOTHING_READ } from "./sources.js";
import { currentBook, forget, load, newKey, recall, remember, save, turnTo } from "./storage.js";

/** @import { Entry } from "./judge.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Task } from "./tasks.js" */
/** @import { Work } from "./work.js" */

/** @typedef {{work: Work, chosen: number}} Moment */

const MAX_HISTORY = 200;
/** @type {Work} */
const NO_WORK = {
  ...{ sources: [], read: NOTHING_READ, puzzles: [], dormant: [], notes: [] },
  ...{ rules: { profile: "book" }, accepted: [], parts: [] },
};

export const manuscript = {
  work: NO_WORK,
  /** One for each puzzle, for words that the book does not bear out, and for each puzzle that it lacks. @type {Entry[]} */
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
  /** Whether the entries have the service's verdicts. After a reload it may not have answered. */
  isChecked: true,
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

/** @param {() => void} watcher Called whenever another book is opened. */
export function watchBook(watcher) {
  /** @type {string | undefined} */
  let seen;
  watch(() => {
    if (seen !== currentBook()) watcher();
    seen = currentBook();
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

/** @typedef {Pick<typeof manuscript, "work" | "past" | "future">} State */

/** @type {State} */
const NO_STATE = { work: NO_WORK, past: [], future: [] };

/** @param {State} state */
function store(state) {
  const works = [state.work, ...[...state.past, ...state.future].map(({ work }) => work)];
  const files = new Set(works.flatMap(({ sources, parts }) => [...sources, ...parts].flatMap(({ key }) => key ?? [])));
  const { puzzles } = state.work;
  const name = [...new Set(puzzles.flatMap(({ place }) => place.file ?? []))].slice(0, 3).join(", ");
  return save(state, { name, count: puzzles.length, files: [...files] });
}

/**
 * @param {State} state
 * @param {Task} task
 * @param {(entries: Entry[]) => number} pick The entry to show afterwards.
 */
async function moveTo(state, task, pick) {
  const next = { ...state, work: await upToDate(state.work, task.signal) };
  const verdicts = await judge(next.work, task.signal);
  const outcome = await store(next);
  if (outcome === "outdated") {
    await resume(task);
    throw new Refusal(
      say("another tab has changed this book; try again", "otra pestaña ha cambiado este libro; inténtelo de nuevo"),
    );
  }
  Object.assign(manuscript, next, verdicts, { isStored: outcome === "stored", isChecked: true });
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
  // With its last puzzle, a book loses its files too.
  if (fields.puzzles?.length === 0) Object.assign(work, { sources: [], read: NOTHING_READ, dormant: [], notes: [] });
  return moveTo({ work, past: [...manuscript.past, now()].slice(-MAX_HISTORY), future: [] }, task, pick);
}

/**
 * Appends puzzles, and shows the first of them that needs attention.
 * @param {Puzzle[]} added
 * @param {Task} task
 */
export const append = (added, task) => change({ puzzles: [...manuscript.work.puzzles, ...added] }, task, firstNew());

/** Picks the first entry that is not here yet and needs attention, or else the first that does either. */
export function firstNew() {
  const known = new Set(manuscript.work.puzzles.map(({ key }) => key));
  const isNew = (/** @type {Entry} */ { puzzle, standing }) => !known.has(puzzle.key) && standing !== "missing";
  return (/** @type {Entry[]} */ entries) => {
    const found = entries.find((own) => isNew(own) && needsAttention(own)) ?? entries.find(isNew);
    return (found ?? entries.find(needsAttention) ?? { number: 1 }).number - 1;
  };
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
  const work = await upToDate(manuscript.work, task.signal);
  Object.assign(manuscript, await judge(work, task.signal), { work, isChecked: true });
  choose(manuscript.chosen);
}

/**
 * Leaves this book on the list, unless there is nothing to it, and turns to another.
 * @param {string} book
 */
async function leaveFor(book) {
  const { work, past, future } = manuscript;
  if ([{ work }, ...past, ...future].every((own) => own.work.puzzles.length === 0))
    await forget(currentBook()).catch(() => {});
  // What an earlier page stored is on no list yet.
  else if ((await store({ work, past, future })) === "refused") {
    throw new Refusal(
      say(
        "this browser will not keep the book that is open; download it, and then remove its files",
        "este navegador no guardará el libro abierto; descárguelo y después quite sus archivos",
      ),
    );
  }
  turnTo(book);
}

/**
 * @param {string} book
 * @param {Task} task
 */
export async function openBook(book, task) {
  await leaveFor(book);
  await resume(task);
}

/**
 * Starts a book under the same rules. The catalogue serves it too, but an original belongs to its book.
 * @param {Task} task
 */
export async function startBook(task) {
  const { rules, parts } = manuscript.work;
  await leaveFor(newKey());
  const work = { ...NO_WORK, rules, parts: parts.filter(({ role }) => role === "catalogue") };
  await moveTo({ work, past: [], future: [] }, task, () => 0);
}

/**
 * Turns to a new book, so that the next change does not overwrite the one that could not be read.
 * @param {Task} task
 */
async function leaveUnread(task) {
  turnTo(newKey());
  await resume(task);
  throw new Refusal(
    say(
      "this browser could not read the book; it is still under “Your books”",
      "este navegador no ha podido leer el libro; sigue en «Sus libros»",
    ),
  );
}

/**
 * Takes up what the browser has stored. If that cannot be checked now, it is shown as undecided.
 * @param {Task} task
 */
export async function resume(task) {
  /** @type {State} */
  const { work, past, future } = (await load().catch(() => leaveUnread(task))) ?? NO_STATE;
  // Format version 2 kept no files, so all its puzzles count as made here.
  const whole = (/** @type {Moment} */ moment) => ({ ...moment, work: { ...NO_WORK, ...moment.work } });
  const chosen = Number(recall("chosen") ?? 0);
  Object.assign(manuscript, whole({ work, chosen }), { past: past.map(whole), future: future.map(whole), notes: [] });
  try {
    await checkAgain(task);
  } catch (error) {
    const message = say("it has not been checked yet", "aún no se ha comprobado");
    manuscript.entries = manuscript.work.puzzles.map((puzzle, index) => {
      const result = { error: { code: "timeout", message: puzzle.unreadable?.message ?? message } };
      return { number: index + 1, puzzle, result, standing: puzzle.unreadable ? "unreadable" : "undecided" };
    });
    manuscript.isChecked = false;
    choose(chosen);
    throw error;
  }
}
