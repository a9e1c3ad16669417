// Printing the book, with a look at its pages first.

import { notesOf, post } from "./api.js";
import { element, field, fieldsOf, fill, find, onClick, onSubmit } from "./dom.js";
import { language, say } from "./language.js";
import { manuscript, ownEntries } from "./manuscript.js";
import { sentence } from "./messages.js";
import { isVariant } from "./puzzle.js";
import { copyOptions, fileName, forOutput, origin, saveAs, warnOf, whenChecked } from "./saving.js";
import { recall, remember } from "./storage.js";
import { run, showError } from "./tasks.js";

/** @import { Options } from "./replies.js" */
/** @import { Task } from "./tasks.js" */

const SETTLE_MILLISECONDS = 250;

const dialog = find("#book", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const preview = find(".preview", HTMLElement, form);
const spread = find(".spread", HTMLElement, preview);
const slider = find("[type=range]", HTMLInputElement, preview);
const switches = [...form.querySelectorAll("input")].filter((input) => input.type === "checkbox");

/**
 * @param {Options} more
 * @param {AbortSignal} signal
 */
function render(more, signal) {
  const { page, own_page, ...texts } = fieldsOf(form);
  const states = switches.map(({ name, checked, disabled }) => [name, String(checked && !disabled)]);
  const options = {
    ...texts,
    ...Object.fromEntries(states),
    page: page ?? own_page?.replaceAll(" ", "").replace("×", "x"),
    ...copyOptions(ownEntries()),
  };
  const { puzzles, rules } = manuscript.work;
  return post("render", { ...options, levels: rules.levels, ...more }, { grids: puzzles.map(forOutput) }, signal);
}

let looking = new AbortController();

/** Shows the page at the slider's place, as the service would print it. */
async function look() {
  looking.abort();
  const { signal } = (looking = new AbortController());
  const status = find(".status", HTMLElement, preview);
  preview.ariaBusy = "true";
  try {
    await new Promise((resume) => setTimeout(resume, SETTLE_MILLISECONDS));
    signal.throwIfAborted();
    const response = await render({ preview: slider.valueAsNumber }, signal);
    const drawing = await response.blob();
    const [, count = "1"] = /data-pages="(\d+)"/.exec(await drawing.slice(0, 500).text()) ?? [];
    signal.throwIfAborted();
    slider.max = count;
    const words = say(`Page ${slider.value} of ${count}`, `Página ${slider.value} de ${count}`);
    URL.revokeObjectURL(spread.querySelector("img")?.src ?? "");
    fill(spread, element("img", { src: URL.createObjectURL(drawing), alt: words }));
    find("output", HTMLElement, preview).textContent = words;
    fill(status, ...notesOf(response).map((note) => element("p", { class: "hint" }, sentence(note))));
  } catch (error) {
    if (signal.aborted) return;
    fill(spread);
    showError(status, error);
  }
  preview.ariaBusy = "false";
}

/** @param {Task} task */
async function save({ signal }) {
  const response = await render({ format: "pdf" }, signal);
  const name = `${fileName(fieldsOf(form).title) || origin().stem}.pdf`;
  return saveAs(name, await response.blob(), notesOf(response));
}

function refresh() {
  const ownPage = field(form, "own_page");
  ownPage.disabled = field(form, "page").value !== "";
  find(".own-page", HTMLElement, form).hidden = ownPage.disabled;
  preview.hidden = !warnOf(dialog);
  if (!preview.hidden && form.checkValidity()) look();
}

/** The fields, which are kept as the manuscript is. */
const controls = () =>
  [...form.querySelectorAll("[name]")].map((control) => field(form, control.getAttribute("name") ?? ""));

/** @param {HTMLInputElement | HTMLSelectElement} control */
const isSwitch = (control) => control instanceof HTMLInputElement && control.type === "checkbox";

function open() {
  // Each book has its own settings, and none of the last one's.
  form.reset();
  field(form, "lang").value = language();
  find("[name=rules_page]", HTMLInputElement, form).checked = manuscript.work.puzzles.some(isVariant);
  for (const control of controls()) {
    const kept = recall(`book ${control.name}`);
    if (kept !== undefined) Object.assign(control, isSwitch(control) ? { checked: kept === "true" } : { value: kept });
  }
  const front = find("details", HTMLDetailsElement, form);
  front.open = [...front.querySelectorAll(".fields input")].some((control) => Reflect.get(control, "value"));
  fill(spread);
  slider.value = "1";
  refresh();
  dialog.showModal();
}

/** @param {number} pages */
function turn(pages) {
  slider.valueAsNumber += pages;
  look();
}

export function startPrinting() {
  onClick("#print-book", () => whenChecked(open));
  onClick("#page-back", () => turn(-1));
  onClick("#page-on", () => turn(1));
  form.addEventListener("input", ({ target }) => {
    const control = controls().find((own) => own === target);
    if (control)
      remember(`book ${control.name}`, isSwitch(control) ? String(control.matches(":checked")) : control.value);
    refresh();
  });
  dialog.addEventListener("close", () => looking.abort());
  onSubmit(form, () => run(say("Setting the book", "Componiendo el libro"), save, dialog));
}
