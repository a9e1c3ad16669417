// A row for each puzzle. Only the rows in view exist, so the length of the list costs nothing.

import { element, fieldsOf, fill, find, onSubmit } from "./dom.js";
import { say } from "./language.js";
import { choose, manuscript, needsAttention, watch } from "./manuscript.js";

import { backgroundRater, difficultyOf } from "./ratings.js";
import { changesInWords, figure, numbered, placeInWords, printedNumber } from "./words.js";

/** @import { Entry } from "./judge.js" */
/** @import { Violation } from "./replies.js" */

const ROW_HEIGHT = 54;
const SPARE_ROWS = 4;
const SIGNS = { passes: "✓", fails: "✕", unreadable: "?", undecided: "…", missing: "–" };

/** @type {Record<string, (entry: Entry) => boolean>} */
const FILTERS = {
  all: () => true,
  attention: needsAttention,
  changed: (entry) => Boolean(entry.puzzle.changes),
};

const filter = find("#filter", HTMLFormElement);
const list = find("#list", HTMLElement);
const sheet = find("div", HTMLElement, list);
const rateInView = backgroundRater(drawRows);

/** The entries that the filter lets through. @type {Entry[]} */
let listed = [];

const chosenPlace = () => listed.findIndex((entry) => entry.number === manuscript.chosen + 1);

/** @param {Entry} entry */
export const sign = ({ standing }) =>
  element("span", { class: `sign ${standing}`, "aria-hidden": "true" }, SIGNS[standing]);

/**
 * Its label, or else its number, which for a missing one is that in the original.
 * @param {Entry} entry
 */
export const nameOf = ({ puzzle, standing, approved, number }) =>
  puzzle.id ?? numbered(approved && standing === "missing" ? approved.index + 1 : number);

/** @param {Violation} violation */
export function faultName({ name, rule, same_as = 0 }) {
  const earlier = manuscript.entries[same_as - 1];
  if (!earlier) return name;
  const number = printedNumber(earlier);
  return rule === "repeat"
    ? say(`Repeats puzzle ${number}`, `Repite el sudoku ${number}`)
    : say(`Near copy of puzzle ${number}`, `Casi una copia del sudoku ${number}`);
}

/** @param {Entry} entry */
export const errorName = ({ standing, result }) =>
  result.error?.code === "missing"
    ? say("Missing from the book", "Falta en el libro")
    : standing === "unreadable"
      ? say("Unreadable", "Ilegible")
      : say("Undecided", "Sin decidir");

/** @param {Entry} entry */
function outcome(entry) {
  const { standing, result, puzzle } = entry;
  if (standing === "fails") return result.violations?.map(faultName).join(" · ");
  const passes = result.accepted ? say("Accepted", "Aceptado") : say("Passes", "Pasa");
  return standing === "passes" ? [passes, ...changesInWords(puzzle)].join(" · ") : errorName(entry);
}

/** Whether a row has to say which file it is from. */
let namesFiles = false;

/**
 * As much of an entry's place as tells it from the others. The line is left to the heading beside the list.
 * @param {Entry} entry
 */
function whereabouts({ puzzle: { place } }) {
  return placeInWords({ ...place, file: namesFiles ? place.file : undefined, line: undefined, heading: undefined });
}

/**
 * @param {Entry} entry
 * @param {number} place
 */
function row(entry, place) {
  const attributes = {
    id: `row-${entry.number}`,
    class: entry.standing,
    role: "option",
    style: `top: ${place * ROW_HEIGHT}px; height: ${ROW_HEIGHT}px`,
    "aria-posinset": place + 1,
    "aria-setsize": listed.length,
  };
  return element(
    "div",
    attributes,
    sign(entry),
    element("span", { class: "number" }, entry.number > manuscript.work.puzzles.length ? "" : printedNumber(entry)),
    element("span", { class: "label" }, nameOf(entry)),
    element("span", { class: "difficulty" }),
    element("span", { class: "outcome" }, outcome(entry)),
    element("span", { class: "place" }, whereabouts(entry)),
  );
}

/** The rows in the page. One that stays in view is kept, or a click on it might be lost. */
let rows = /** @type {Map<Entry, HTMLElement>} */ (new Map());

function drawRows() {
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const count = Math.ceil(list.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
  const inView = listed.slice(first, first + count);
  rows = new Map(inView.map((entry, n) => [entry, rows.get(entry) ?? row(entry, first + n)]));
  const wanted = [...rows.values()];
  const isDrawn = wanted.every((made, n) => sheet.children[n] === made);
  if (!isDrawn || sheet.children.length !== wanted.length) fill(sheet, ...wanted);
  list.removeAttribute("aria-activedescendant");
  for (const [entry, made] of rows) {
    const isChosen = entry.number === manuscript.chosen + 1;
    made.ariaSelected = String(isChosen);
    if (isChosen) list.setAttribute("aria-activedescendant", made.id);
    find(".difficulty", HTMLElement, made).textContent = difficultyOf(entry);
  }
}

function draw() {
  drawRows();
  rateInView([...rows.keys()]);
}

function narrow() {
  const { show = "all", search = "" } = fieldsOf(filter);
  // `page 23`, `p. 23` or `folio 23` finds only what stands there.
  const [, word, digits] = /^(p\p{L}*|folio)?\.?\s*(\d+)$/iu.exec(search.replace(/(?<=\d)[.,\s](?=\d{3})/g, "")) ?? [];
  const isPage = word !== undefined && /^(p|pg|p[aá]g|page|p[aá]gina|folio)$/i.test(word);
  const matches = (/** @type {Entry} */ entry) => {
    const { id, place } = entry.puzzle;
    const isOnPage = digits && (place.folio ?? (isPage && String(place.page))) === digits;
    const isNumber = !word && printedNumber(entry).replace(/\D/g, "") === digits;
    return isPage
      ? isOnPage
      : !search || isNumber || (!word && isOnPage) || id?.toLowerCase().includes(search.toLowerCase());
  };
  for (const [name, keeps] of Object.entries(FILTERS)) {
    const kept = manuscript.entries.filter(keeps);
    find(`[value=${name}] ~ .count`, HTMLElement, filter).textContent = figure(kept.length);
    if (name === show) listed = kept.filter(matches);
  }
  namesFiles = new Set(manuscript.entries.map(({ puzzle }) => puzzle.place.file)).size > 1;
  rows.clear();
  sheet.style.height = `${listed.length * ROW_HEIGHT}px`;
  find("#no-rows", HTMLElement).hidden = listed.length > 0;
}

function revealChosen() {
  const top = chosenPlace() * ROW_HEIGHT;
  const isInView = top >= list.scrollTop && top + ROW_HEIGHT <= list.scrollTop + list.clientHeight;
  if (top >= 0 && !isInView) list.scrollTop = top - (list.clientHeight - ROW_HEIGHT) / 2;
  draw();
}

/** @param {KeyboardEvent} event */
function move(event) {
  const page = Math.floor(list.clientHeight / ROW_HEIGHT);
  /** @type {Record<string, number>} */
  const strides = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page };
  const stride = { ...strides, Home: -Infinity, End: Infinity }[event.key];
  if (event.key === "Enter") find("#detail h2", HTMLElement).focus();
  if (!stride) return;
  event.preventDefault();
  const entry = listed[Math.max(0, Math.min(chosenPlace() + stride, listed.length - 1))];
  if (entry) choose(entry.number - 1);
}

export function startList() {
  let { entries } = manuscript;
  watch(() => {
    if (entries.length === 0) filter.reset();
    if (entries !== manuscript.entries) narrow();
    entries = manuscript.entries;
    revealChosen();
  });
  onSubmit(filter, () => list.focus());
  filter.addEventListener("input", () => {
    narrow();
    if (chosenPlace() < 0 && listed[0]) choose(listed[0].number - 1);
    else revealChosen();
  });
  list.addEventListener("scroll", draw);
  list.addEventListener("keydown", move);
  list.addEventListener("click", ({ target }) => {
    const [entry] = [...rows].find(([, made]) => target instanceof Node && made.contains(target)) ?? [];
    if (!entry) return;
    choose(entry.number - 1);
    // On a narrow screen the puzzle stands below the list.
    const detail = find("#detail", HTMLElement);
    if (detail.offsetLeft <= list.offsetLeft) detail.scrollIntoView();
  });
  new ResizeObserver(draw).observe(list);
}
