// Input: chosen or dropped files, pasted text, or the example.

import { Refusal, send } from "./api.js";
import { fieldsOf, find, onClick, onSubmit } from "./dom.js";
import { upToDate } from "./edits.js";
import { openEditor } from "./editor.js";
import { openGenerator } from "./generator.js";
import { say } from "./language.js";
import { change, firstNew, manuscript, watch, watchBook } from "./manuscript.js";
import { namesOption } from "./messages.js";
import { addPart } from "./parts.js";
import { read } from "./read.js";
import { freeName } from "./sources.js";
import { keepFile, recall, remember } from "./storage.js";
import { run } from "./tasks.js";
import { puzzleCount } from "./words.js";

/** @import { Task } from "./tasks.js" */
/** @import { Part, Source, Work } from "./work.js" */

const intake = find("#intake", HTMLElement);
const form = find("form", HTMLFormElement, intake);
const text = find("textarea", HTMLTextAreaElement, form);
const unusual = find("details", HTMLDetailsElement, form);
const picker = find("[type=file]", HTMLInputElement, intake);
const offer = find("#version", HTMLDialogElement);
const toggle = find("#add", HTMLButtonElement);

/** The part that the files from the picker will play, unless they are the book. @type {Part["role"] | undefined} */
let pickedRole;

/**
 * Reads with the size and symbols of the form. Those hold for this input alone.
 * @template T
 * @param {(options: Record<string, string>) => Promise<T>} reader
 */
async function readAsSet(reader) {
  try {
    const reading = await reader(fieldsOf(form));
    for (const control of unusual.querySelectorAll("input")) control.value = "";
    find("select", HTMLSelectElement, unusual).value = "";
    return reading;
  } catch (error) {
    const asksForFields = error instanceof Refusal && namesOption(error.message, ["size", "box", "symbols", "variant"]);
    if (asksForFields || Object.keys(fieldsOf(form)).length > 0) {
      show(true);
      unusual.open = true;
    }
    throw error;
  }
}

/**
 * The file of the book of which `added` is most likely another version: one of its name, or one that has
 * most of its grids.
 * @param {Source} added
 * @param {string} name The name with which it came.
 * @param {Work} work The book with it.
 */
function earlierVersion(added, name, { read }) {
  const gridsOf = (/** @type {Source} */ source) => {
    const own = read.puzzles.flatMap(({ grid, answer, source: key, answerAt }) => [
      key === source.key && grid,
      answerAt?.file === source.name && answer,
    ]);
    return new Set(own.filter(Boolean));
  };
  const fresh = gridsOf(added);
  const isVersion = (/** @type {Source} */ source) => {
    const old = gridsOf(source);
    return 2 * [...old].filter((grid) => fresh.has(grid)).length > Math.max(old.size, fresh.size);
  };
  const files = manuscript.work.sources.filter((source) => !source.isPasted && !added.isPasted);
  return files.find((source) => source.name === name) ?? files.find(isVersion);
}

/**
 * @param {Partial<Work>} fields
 * @param {Task} task
 */
async function take(fields, task) {
  const answered = () => manuscript.work.puzzles.filter(({ answer }) => answer).length;
  const [puzzles, before] = [manuscript.work.puzzles.length, answered()];
  await change(fields, task, firstNew());
  find("#list", HTMLElement).focus({ preventScroll: true });
  const joined = puzzles === manuscript.work.puzzles.length ? answered() - before : 0;
  if (joined <= 0) return undefined;
  return say(`Joined the answers to ${puzzleCount(joined)}.`, `Soluciones unidas a ${puzzleCount(joined)}.`);
}

/** @typedef {{added: Source, name: string, old?: Source}} Arrival */

/** The files that wait for the editor's word on whether they replace others. @type {Arrival[]} */
let arrivals = [];

/** @param {Arrival[]} waiting */
function offerToReplace(waiting) {
  arrivals = waiting;
  const pairs = waiting.flatMap(({ name, old }) => (old ? [{ name, old }] : []));
  const olds = pairs.map(({ old }) => old.key);
  const edited = manuscript.work.puzzles.filter(({ source = "", changes }) => changes && olds.includes(source)).length;
  const sentences = pairs.map(({ name, old }) =>
    say(`${name} seems to be another version of ${old.name}.`, `${name} parece otra versión de ${old.name}.`),
  );
  const loss = say(
    `What was changed here in ${puzzleCount(edited)} goes with the old file, and Undo brings it back.`,
    `Lo que se cambió aquí en ${puzzleCount(edited)} se va con el archivo anterior, y Deshacer lo recupera.`,
  );
  find("p", HTMLElement, offer).textContent = [...sentences, edited ? loss : ""].join(" ");
  offer.showModal();
}

/** @param {boolean} replaces */
function settleArrivals(replaces) {
  const job = (/** @type {Task} */ task) => {
    let { sources } = manuscript.work;
    for (const { added, name, old } of arrivals) {
      const at = replaces ? sources.findIndex(({ key }) => key === old?.key) : -1;
      const others = sources.filter((_, index) => index !== at);
      sources = others.toSpliced(at < 0 ? others.length : at, 0, { ...added, name: freeName(name, others) });
    }
    return take({ sources }, task);
  };
  return run(say("Reading", "Leyendo"), job, offer);
}

/**
 * Adds files or pasted text to the book, all of whose files are then read together.
 * @param {File[] | string} input
 * @param {Task} task
 */
async function add(input, task) {
  const isPasted = typeof input === "string";
  const files = isPasted ? [new File([input, "\n"], say("pasted text", "texto pegado"))] : input;
  const sources = [...manuscript.work.sources];
  /** @type {Arrival[]} */
  const fresh = [];
  const work = await readAsSet(async (options) => {
    for (const file of files) {
      const added = { key: await keepFile(file), name: freeName(file.name, sources), isPasted, options, skipped: [] };
      sources.push(added);
      fresh.push({ added, name: file.name });
    }
    return upToDate({ ...manuscript.work, sources }, task.signal).catch((error) => {
      // Pasted text has no name to speak of.
      if (isPasted && error instanceof Refusal) error.message = error.message.replace(`${sources.at(-1)?.name}: `, "");
      throw error;
    });
  });
  const waiting = fresh.map((own) => ({ ...own, old: earlierVersion(own.added, own.name, work) }));
  return waiting.some(({ old }) => old) ? offerToReplace(waiting) : take(work, task);
}

/**
 * @param {File[] | string} input
 * @param {Part["role"]} [role]
 */
function open(input, role) {
  return run(say("Reading", "Leyendo"), async (task) => {
    if (!role || typeof input === "string") return add(input, task);
    const files = input.toSorted((a, b) => a.name.localeCompare(b.name));
    const options = fieldsOf(form);
    const reading = await readAsSet(() => read(files, options, task.signal));
    // A report reads the file itself, which it can where that needs no options.
    const [only] = files.length === 1 && Object.keys(options).length === 0 ? files : [];
    return addPart(role, files, { ...reading, key: only && (await keepFile(only)) }, task);
  });
}

function openExample() {
  return run(say("Reading", "Leyendo"), async (task) => {
    const name = say("example.txt", "ejemplo.txt");
    const response = await send(`page/${name}`, { signal: task.signal });
    return add([new File([await response.blob()], name)], task);
  });
}

/** @param {boolean} isShown */
function show(isShown) {
  intake.hidden = !isShown;
  toggle.ariaExpanded = String(isShown);
}

/** @param {EventTarget | null} target */
function roleAt(target) {
  const role = target instanceof Element ? target.closest("[data-part]")?.getAttribute("data-part") : null;
  return role === "catalogue" || role === "original" ? role : undefined;
}

function acceptDrops() {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.dataset.dropping = roleAt(event.target) ?? "book";
  });
  document.addEventListener("dragleave", () => delete document.body.dataset.dropping);
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    delete document.body.dataset.dropping;
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) open(files, roleAt(event.target));
  });
}

export function startIntake() {
  let { puzzles } = manuscript.work;
  watch(() => {
    if (puzzles !== manuscript.work.puzzles) show(manuscript.work.puzzles.length === 0);
    puzzles = manuscript.work.puzzles;
  });
  onClick("#add", () => show(toggle.ariaExpanded !== "true"));
  for (const selector of ["#choose-file", "#add-catalogue", "#add-original"]) {
    const chooser = onClick(selector, () => {
      pickedRole = roleAt(chooser);
      picker.click();
    });
  }
  onClick("#example", openExample);
  onClick("#type", () => openEditor());
  onClick("#generate", openGenerator);
  onClick("#keep-both", () => settleArrivals(false));
  onSubmit(find("form", HTMLFormElement, offer), () => settleArrivals(true));
  watchBook(() => (text.value = recall("pasted") ?? ""));
  text.addEventListener("input", () => remember("pasted", text.value));
  onSubmit(form, async () => {
    if (!(await open(text.value))) return;
    text.value = "";
    remember("pasted", undefined);
  });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length > 0) open(files, pickedRole);
    pickedRole = undefined;
  });
  acceptDrops();
}
