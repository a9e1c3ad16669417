// Saving one puzzle as SVG or PNG, or all of them in a zip.

import { notesOf, post } from "./api.js";
import { field, fieldsOf, find, onClick, onSubmit } from "./dom.js";
import { say } from "./language.js";
import { chosenEntry, ownEntries } from "./manuscript.js";
import { copyOptions, fileName, forOutput, origin, saveAs, warnOf, whenChecked } from "./saving.js";
import { run } from "./tasks.js";
import { numbered } from "./words.js";

/** @import { Task } from "./tasks.js" */

const dialog = find("#pictures", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);

const isForAll = () => field(form, "which").value === "all";
const wanted = () => ownEntries().filter((entry) => isForAll() || entry === chosenEntry());

/** @param {Task} task */
async function save({ signal }) {
  const { format, size, unit = "pixels", answers } = fieldsOf(form);
  const entries = wanted();
  // With its answer, even one puzzle makes two pictures.
  const pack = isForAll() || answers ? "zip" : undefined;
  const grids = entries.map((entry) => forOutput(entry.puzzle));
  const options = { format, [unit]: size, answers, pack, by_label: pack && "true", ...copyOptions(entries) };
  const response = await post("render", options, { grids }, signal);
  const [only] = isForAll() ? [] : entries;
  const stem = only ? fileName(only.puzzle.id) || numbered(only.number) : `${origin().stem}-${format}`;
  return saveAs(`${stem}.${pack ?? format}`, await response.blob(), notesOf(response));
}

/** @param {"one" | "all"} which */
export const openPictures = (which) => whenChecked(() => open(which));

function showUnit() {
  const limits = field(form, "unit").value === "pixels" ? ["40", "4096", "1", "720"] : ["10", "340", "any", "60"];
  const [min, max, step, placeholder] = limits;
  Object.assign(field(form, "size"), { min, max, step, placeholder, required: step === "any" });
}

/** @param {"one" | "all"} which */
function open(which) {
  field(form, "which").value = which;
  find("[value=one]", HTMLOptionElement, form).disabled = !ownEntries().some((entry) => entry === chosenEntry());
  showUnit();
  warnOf(dialog, wanted());
  dialog.showModal();
}

export function startPictures() {
  onClick("#save-pictures", () => openPictures("all"));
  form.addEventListener("change", () => {
    showUnit();
    warnOf(dialog, wanted());
  });
  onSubmit(form, () => run(say("Drawing", "Dibujando"), save, dialog));
}
