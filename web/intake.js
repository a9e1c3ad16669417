// Input: chosen or dropped files, pasted text, or the example.

import { Refusal, send } from "./api.js";
import { fieldsOf, find, onClick, onSubmit } from "./dom.js";
import { openEditor } from "./editor.js";
import { openGenerator } from "./generator.js";
import { say } from "./language.js";
import { append, manuscript, watch } from "./manuscript.js";
import { namesOption } from "./messages.js";
import { addPart } from "./parts.js";
import { joinAnswers, read } from "./read.js";
import { recall, remember } from "./storage.js";
import { run } from "./tasks.js";
import { puzzleCount } from "./words.js";

/** @import { Part } from "./judge.js" */
/** @import { Task } from "./tasks.js" */

const intake = find("#intake", HTMLElement);
const form = find("form", HTMLFormElement, intake);
const text = find("textarea", HTMLTextAreaElement, form);
const unusual = find("details", HTMLDetailsElement, form);
const picker = find("[type=file]", HTMLInputElement, intake);
const toggle = find("#add", HTMLButtonElement);

/** The part that the files from the picker will play, unless they are the book. @type {Part["role"] | undefined} */
let pickedRole;

/**
 * Reads with the size and symbols of the form. Those hold for this input alone.
 * @param {File[] | string} source
 * @param {Task} task
 */
async function readAsSet(source, task) {
  try {
    const reading = await read(source, fieldsOf(form), task.signal);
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
 * @param {Awaited<ReturnType<typeof read>>} reading
 * @param {Task} task
 */
async function take(reading, task) {
  const { puzzles, added, joined } = joinAnswers(manuscript.work.puzzles, reading.puzzles);
  await append(added, task, { puzzles, notes: [...manuscript.work.notes, ...reading.notes] });
  find("#list", HTMLElement).focus({ preventScroll: true });
  if (joined === 0) return undefined;
  return say(`Joined the answers to ${puzzleCount(joined)}.`, `Soluciones unidas a ${puzzleCount(joined)}.`);
}

/**
 * @param {File[] | string} source
 * @param {Part["role"]} [role]
 */
function open(source, role) {
  return run(say("Reading", "Leyendo"), async (task) => {
    if (!role || typeof source === "string") return take(await readAsSet(source, task), task);
    const files = source.toSorted((a, b) => a.name.localeCompare(b.name));
    return addPart(role, files, await readAsSet(files, task), task);
  });
}

function openExample() {
  return run(say("Reading", "Leyendo"), async (task) => {
    const name = say("example.txt", "ejemplo.txt");
    const response = await send(`page/${name}`, { signal: task.signal });
    return take(await read([new File([await response.blob()], name)], {}, task.signal), task);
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
  text.value = recall("pasted") ?? "";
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
