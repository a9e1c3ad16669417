// Which remedy each kind of fault calls for.

/** @import { Entry } from "./judge.js" */

export const DIFFICULTY_RULES = ["grade", "min_rating", "max_rating"];
/** No edit of clues or answer mends these. */
const BEYOND_REPAIR = ["label", "off_page", "spare_answer"];

/** @param {Entry} entry */
const brokenRules = ({ result }) => result.violations?.map(({ rule }) => rule) ?? [];

/**
 * @param {Entry} entry
 * @param {string[]} rules
 */
export const breaks = (entry, ...rules) => brokenRules(entry).some((rule) => rules.includes(rule));

/** @param {Entry} entry */
export const isRepeat = (entry) => breaks(entry, "repeat", "near_copy");

/**
 * Whether the original has what it should be. The book then follows that, and no search.
 * @param {Entry} entry
 */
export const wantsRestoring = (entry) => Boolean(entry.approved?.puzzle.grid);

/**
 * Whether the difficulty is all that is wrong. With a misprint as well, the rating means little.
 * @param {Entry} entry
 */
export const isOffGrade = (entry) =>
  breaks(entry, ...DIFFICULTY_RULES) &&
  brokenRules(entry).every((rule) => [...DIFFICULTY_RULES, "label"].includes(rule));

/** @param {Entry} entry */
export const wantsReplacing = (entry) => !wantsRestoring(entry) && (isRepeat(entry) || isOffGrade(entry));

/** @param {Entry} entry */
export const mayBeRepaired = (entry) =>
  !isRepeat(entry) &&
  !breaks(entry, "spare_answer") &&
  Boolean(
    entry.result.violations?.some(({ rule, remedy }) => !remedy && ![...BEYOND_REPAIR, "differs"].includes(rule)),
  );

/** @param {Entry} entry */
export const wantsRepair = (entry) => mayBeRepaired(entry) && !wantsReplacing(entry) && !wantsRestoring(entry);

/**
 * The level that it should be printed with, if it has another.
 * @param {Entry} entry
 */
export const rightLevel = ({ result }) => result.violations?.find(({ level }) => level)?.level ?? undefined;

/** @param {Entry} entry */
export const wantsLevel = (entry) =>
  rightLevel(entry) !== undefined && !wantsRepair(entry) && !wantsReplacing(entry) && !wantsRestoring(entry);
