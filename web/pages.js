// A PDF or a picture as itself, a page at a time, with its faults and its doubtful cells marked.

import { post } from "./api.js";
import { fill, find, onClick } from "./dom.js";
import { heightOf, placeOf, indexOf, shapeOf, widthOf } from "./grid.js";
import { say } from "./language.js";
import { nameOf } from "./list.js";
import { choose, chosenEntry, manuscript, watch } from "./manuscript.js";
import { asideName } from "./names.js";
import { figure } from "./overlay.js";
import { skipButton } from "./signoff.js";
import { fileOf } from "./storage.js";
import { showError } from "./tasks.js";

/** @import { Entry } from "./judge.js" */
/** @import { Bounds, Place } from "./replies.js" */
/** @import { Source } from "./work.js" */

/** @typedef {{address: string, box: string, pages: number}} Sheet */

const MAX_KEPT = 30;
const SETTLE_MILLISECONDS = 60;

const section = find("#sheet", HTMLElement);
const stage = find(".paper", HTMLElement, section);
const number = find("input", HTMLInputElement, section);
const status = find(".status", HTMLElement, section);

/** The page on show. @type {{key: string, page: number} | undefined} */
let shown;
let fetching = new AbortController();
/** @type {Map<string, Sheet>} */
const sheets = new Map();

/**
 * @param {Source} source
 * @param {number} page
 * @param {AbortSignal} signal
 */
async function sheetOf({ key }, page, signal) {
  const known = sheets.get(`${key} ${page}`);
  if (known) return known;
  await new Promise((resume) => setTimeout(resume, SETTLE_MILLISECONDS));
  signal.throwIfAborted();
  const drawing = await (await post("show", { page, variant: undefined }, await fileOf(key), signal)).blob();
  const [, box = "", pages] = /viewBox="([^"]+)" data-pages="(\d+)"/.exec(await drawing.slice(0, 300).text()) ?? [];
  const sheet = { address: URL.createObjectURL(drawing), box, pages: Number(pages) };
  sheets.set(`${key} ${page}`, sheet);
  for (const [oldest, { address }] of [...sheets].slice(0, -MAX_KEPT)) {
    sheets.delete(oldest);
    URL.revokeObjectURL(address);
  }
  return sheet;
}

/**
 * The bounds of a cell of the grid of `entry` that stands at `place`.
 * @param {string} cell
 * @param {Entry} entry
 * @param {Place} place
 * @returns {Bounds}
 */
function boundsOf(cell, { puzzle }, { bounds: [left, top, right, bottom] = [0, 0, 0, 0], turn = 0 }) {
  const shape = shapeOf(puzzle);
  const { row, column } = placeOf(indexOf(cell, widthOf(shape)), widthOf(shape));
  const [[x0 = 0, y0 = 0] = [], [x1 = 0, y1 = 0] = []] = [0, 1].map((step) => {
    let [x, y] = [(column + step) / widthOf(shape), (row + step) / heightOf(shape)];
    for (let quarter = 0; quarter < turn; quarter++) [x, y] = [1 - y, x];
    return [left + x * (right - left), top + y * (bottom - top)];
  });
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}

/**
 * Where each fault of `entry` is, and the cells of it if they are few.
 * @param {Entry} entry
 * @returns {{place: Place, cells: Bounds[], look: string}[]}
 */
function faultsOf(entry) {
  const { puzzle, result } = entry;
  const violations = (result.violations ?? []).map(({ cells, at, in_answer }) => {
    const place = at ?? (in_answer ? puzzle.answerAt : undefined) ?? puzzle.place;
    const few = 2 * cells.length < puzzle.grid.length ? cells : [];
    return { place, cells: few.map((cell) => boundsOf(cell, entry, place)), look: "fault" };
  });
  const doubts = { place: puzzle.place, cells: puzzle.inBook?.doubts ?? [], look: "doubt" };
  return result.error ? [doubts] : violations;
}

/**
 * @param {Bounds} bounds
 * @param {string} look
 * @param {string} name
 */
function frame([x, y, right, bottom], look, name) {
  return figure("rect", { x, y, width: right - x, height: bottom - y, class: look }, figure("title", {}, name));
}

/**
 * @param {Source} source
 * @param {number} page
 */
function marks(source, page) {
  const isHere = (/** @type {Place | undefined} */ place) =>
    place?.bounds && place.file === source.name && (place.page ?? 1) === page;
  const ofEntry = (/** @type {Entry} */ entry) => {
    const places = [entry.puzzle.place, entry.puzzle.answerAt];
    const look = entry === chosenEntry() ? "grid chosen" : "grid";
    const grids = places.flatMap((place) =>
      place?.bounds && isHere(place) ? frame(place.bounds, look, nameOf(entry)) : [],
    );
    const faults = faultsOf(entry).filter(({ place }) => isHere(place));
    const frames = faults.flatMap(({ place, cells, look }) =>
      (cells.length > 0 || !place.bounds ? cells : [place.bounds]).map((own) => frame(own, look, nameOf(entry))),
    );
    for (const own of [...grids, ...frames]) own.addEventListener("click", () => pick(entry));
    return [...grids, ...frames];
  };
  const aside = manuscript.work.read.setAside.flatMap(({ what, source: key, bounds, page: own = 1 }) =>
    bounds && key === source.key && own === page ? frame(bounds, "aside", asideName(what)) : [],
  );
  return [...aside, ...manuscript.entries.filter((entry) => entry.standing !== "missing").flatMap(ofEntry)];
}

/** The entry whose page was last turned to. @type {string | undefined} */
let followed;

/** @param {Entry} entry One that was clicked on the page, which stays. */
function pick(entry) {
  followed = entry.puzzle.key;
  choose(entry.number - 1);
}

async function draw() {
  fetching.abort();
  const { signal } = (fetching = new AbortController());
  const [source, page] = [manuscript.work.sources.find(({ key }) => key === shown?.key), shown?.page ?? 1];
  section.hidden = !source;
  if (!source) return fill(stage);
  number.value = String(page);
  section.ariaBusy = "true";
  try {
    const { address, box, pages } = await sheetOf(source, page, signal);
    signal.throwIfAborted();
    const [, , width = "", height = ""] = box.split(" ");
    const name = say(`Page ${page} of ${source.name}`, `Página ${page} de ${source.name}`);
    const picture = figure("image", { href: address, width, height });
    fill(stage, figure("svg", { viewBox: box, role: "img", "aria-label": name }, picture, ...marks(source, page)));
    stage.classList.toggle("skipped", source.skipped.includes(page));
    number.max = String(pages);
    find("h3", HTMLElement, section).textContent = source.name;
    find("output", HTMLElement, section).textContent = say(`of ${pages}`, `de ${pages}`);
    find(".pager", HTMLElement, section).hidden = pages === 1;
    fill(find(".skip", HTMLElement, section), pages > 1 && skipButton(source, page));
    fill(status);
  } catch (error) {
    if (signal.aborted) return;
    fill(stage);
    showError(status, error);
  }
  section.ariaBusy = "false";
}

/**
 * @param {Source} source
 * @param {number} page
 */
export function showPage({ key }, page) {
  shown = { key, page };
  draw().then(() => section.scrollIntoView({ block: "nearest" }));
}

/** @param {number} page */
function turnTo(page) {
  if (shown) shown = { ...shown, page: Math.max(1, Math.min(page || 1, Number(number.max) || page)) };
  draw();
}

/** Turns to the page that must change for the chosen entry, unless the editor is leafing from there. */
function follow() {
  const entry = chosenEntry();
  // Skipping a page takes its puzzles away, and the page stays in view.
  const isSkipped = manuscript.work.sources.some(
    ({ key, skipped }) => key === shown?.key && skipped.includes(shown.page),
  );
  if (entry?.puzzle.key !== followed && !(isSkipped && entries !== manuscript.entries)) {
    const places =
      entry && entry.standing !== "missing" ? [...faultsOf(entry).map((own) => own.place), entry.puzzle.place] : [];
    const place = places.find((own) => own.page ?? own.bounds);
    const source = manuscript.work.sources.find(({ name }) => name === place?.file);
    shown = source && { key: source.key, page: place?.page ?? 1 };
  }
  [followed, entries] = [entry?.puzzle.key, manuscript.entries];
  draw();
}

let { entries } = manuscript;

export function startPages() {
  watch(follow);
  onClick("#sheet-back", () => turnTo((shown?.page ?? 1) - 1));
  onClick("#sheet-on", () => turnTo((shown?.page ?? 1) + 1));
  number.addEventListener("change", () => turnTo(number.valueAsNumber));
}
