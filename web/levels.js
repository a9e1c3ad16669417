// Printed levels, and the difficulty that each stands for.

import { gradeName } from "./names.js";

/** @import { Options, Result } from "./replies.js" */

/** The usual words for each grade. `very hard` must be tried before `hard`. */
const WORDS = {
  diabolical: /very hard|muy dif|expert|evil|extrem|fiend|diab|master|insane/i,
  hard: /hard|dif|tough|advanced|avanzad|challeng/i,
  medium: /medi|moderate|normal/i,
  easy: /easy|simple|beginner|gentle|f[aá]cil|principiante/i,
};

/**
 * The levels of a text such as `Easy:1.0, Hard:2.6`, from the easiest.
 * @param {string} [text]
 */
export function houseLevels(text) {
  const levels = (text ? text.split(",") : []).map((level) => {
    const [name = "", rating] = level.split(":");
    return { name: name.trim(), rating: Number(rating) };
  });
  return levels.sort((a, b) => a.rating - b.rating);
}

/**
 * What to ask `/generate` for, so that a puzzle may be printed at `level`.
 * @param {string} level
 * @param {string} [own] The house's levels.
 * @returns {Options | undefined}
 */
export function difficultyOfLevel(level, own) {
  const levels = houseLevels(own);
  const index = levels.findIndex(({ name }) => name.localeCompare(level, "en", { sensitivity: "base" }) === 0);
  const [from, next] = [levels[index], levels[index + 1]];
  if (from) return { min_rating: from.rating, max_rating: next && (next.rating - 0.1).toFixed(1) };
  const [grade] = Object.entries(WORDS).find(([, words]) => words.test(level)) ?? [];
  return grade ? { grade } : undefined;
}

/**
 * The level to print for a rating.
 * @param {Result<"rate">} rated
 * @param {string} [own] The house's levels.
 */
export function levelFor({ rating, at_least = 0, grade }, own) {
  if (!own) return grade ? gradeName(grade) : undefined;
  return houseLevels(own).findLast((level) => level.rating <= (rating ?? at_least))?.name;
}
