// The form of rules. Any change judges the whole manuscript again, and can be undone.

import { Refusal, reply } from "./api.js";
import { field, fieldsOf, find, labelOf, onSubmit } from "./dom.js";
import { capitalised, quoted, say } from "./language.js";

import { change, manuscript, watchEntries } from "./manuscript.js";
import { namesOption, sentence } from "./messages.js";
import { gradeName } from "./names.js";
import { run } from "./tasks.js";
import { figure } from "./words.js";

const form = find("#rules", HTMLFormElement);
const warning = find(".warning", HTMLElement, form);

const hasPatternRules = () => ["publish", "nikoli"].includes(manuscript.work.rules.profile ?? "");

export const symmetryInForce = () => manuscript.work.rules.symmetry ?? (hasPatternRules() ? "rotate180" : "none");

/**
 * The words of a choice in this form.
 * @param {string} name
 * @param {string} value
 */
export const choiceName = (name, value) =>
  field(form, name).querySelector(`[value="${value}"]`)?.textContent?.toLowerCase() ?? value;

/** Every rule that is in force. */
function rulesInWords() {
  const { profile, min_clues, max_clues, minimal, grade, min_rating, max_rating, levels } = manuscript.work.rules;
  const symmetry = symmetryInForce() !== "none" && choiceName("symmetry", symmetryInForce());
  const needsSolution = minimal ?? grade ?? min_rating ?? max_rating;
  const most = max_clues ?? (hasPatternRules() && "32");
  const where = max_clues ? "" : say(" on 9×9", " en 9×9");
  const rules = [
    (profile !== "nikoli" || needsSolution) && say("one solution", "una sola solución"),
    profile !== "nikoli" && say("a right answer", "solución impresa correcta"),
    profile !== "nikoli" && profile !== "book" && say("no repeats", "sin repeticiones"),
    profile === "book" && say("no repeats or near copies", "sin repeticiones ni casi copias"),
    profile === "book" && say("no missing or spare answer", "sin soluciones que falten o sobren"),
    profile === "book" && say("right numbers and pages", "números y páginas correctos"),
    levels
      ? say("your own levels", "sus propios niveles")
      : profile === "book" && say("fair levels", "niveles acertados"),
    symmetry && say(`symmetry (${symmetry})`, `simetría (${symmetry})`),
    min_clues && say(`at least ${min_clues} clues`, `al menos ${min_clues} pistas`),
    most && say(`at most ${most} clues${where}`, `como mucho ${most} pistas${where}`),
    minimal && choiceName("minimal", minimal),
    grade && `${say("grade", "grado")} ${gradeName(grade).toLowerCase()}`,
    min_rating && say(`a rating of ${min_rating} or more`, `dificultad de ${min_rating} o más`),
    max_rating && say(`a rating of ${max_rating} or less`, `dificultad de ${max_rating} o menos`),
  ];
  return `${capitalised(rules.filter(Boolean).join(", ") || say("no rule", "ninguna regla"))}.`;
}

/** The levels that the service has last refused, and why. @type {{levels: string, message: string} | undefined} */
let refused;

/**
 * Has the service read new levels, even while there is no puzzle to hold to them.
 * @param {string | undefined} levels
 * @param {AbortSignal} signal
 */
async function tryLevels(levels, signal) {
  if (!levels || levels === manuscript.work.rules.levels) return;
  await reply("validate", { levels }, new Blob(["0\n"]), signal).catch((error) => {
    if (!(error instanceof Refusal && namesOption(error.message, ["levels"]))) throw error;
    refused = { levels, message: error.message };
  });
}

/** The first field that cannot be a rule, and why. */
function fault() {
  const named = (/** @type {Element} */ control) => quoted(labelOf(control) ?? "");
  for (const control of form.querySelectorAll("input")) {
    if (control.validity.valid) continue;
    const [min, max, step] = [control.min, control.max, control.step || "1"].map((limit) => figure(Number(limit)));
    const range = say(
      `must be from ${min} to ${max}, in steps of ${step}`,
      `debe ir de ${min} a ${max}, en pasos de ${step}`,
    );
    return { control, message: `${named(control)} ${range}.` };
  }
  for (const limit of ["clues", "rating"]) {
    const [control, high] = [field(form, `min_${limit}`), field(form, `max_${limit}`)];
    if (!high.value || Number(control.value) <= Number(high.value)) continue;
    return { control, message: `${named(control)} ${say("is above", "supera a")} ${named(high)}.` };
  }
  const control = field(form, "levels");
  return control.value.trim() === refused?.levels ? { control, message: sentence(refused.message) } : undefined;
}

/** Shows why the form is not applied, if it is not. No verdict is then left standing above it. */
function showFault() {
  const found = fault();
  for (const control of form.querySelectorAll("input")) control.ariaInvalid = String(control === found?.control);
  warning.hidden = !found;
  warning.textContent = found
    ? `${found.message} ${say("Until then the rules stay as they were.", "Hasta entonces las reglas siguen como estaban.")}`
    : "";
  document.body.classList.toggle("unruled", Boolean(found));
  if (found) find("details", HTMLDetailsElement, form).open = true;
  return found;
}

/** Puts the form back to the rules behind the verdicts on show. */
function restore() {
  for (const control of form.querySelectorAll("input, select")) {
    const name = control.getAttribute("name") ?? "";
    field(form, name).value = manuscript.work.rules[name] ?? "";
  }
  showFault();
}

function describe() {
  const adjusted = Object.keys(manuscript.work.rules).filter((rule) => rule !== "grade" && rule !== "profile");
  find(".hint", HTMLElement, form).textContent = rulesInWords();
  find("summary span", HTMLElement, form).textContent = adjusted.length ? ` (${adjusted.length})` : "";
}

/** The rules that the form has last shown or sent. */
let known = manuscript.work.rules;

async function apply() {
  if (showFault()) return;
  const isApplied = await run(say("Checking", "Comprobando"), async (task) => {
    const rules = fieldsOf(form);
    await tryLevels(rules.levels, task.signal);
    if (showFault() || JSON.stringify(rules) === JSON.stringify(manuscript.work.rules)) return;
    known = rules;
    await change({ rules }, task);
  });
  if (isApplied) return;
  known = manuscript.work.rules;
  restore();
}

export function startRules() {
  watchEntries(() => {
    // Otherwise the editor may be typing the next rule.
    if (known === manuscript.work.rules) showFault();
    else restore();
    known = manuscript.work.rules;
    describe();
  });
  describe();
  form.addEventListener("change", apply);
  onSubmit(form, apply);
}
