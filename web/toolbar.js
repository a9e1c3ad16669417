// Undo and redo, starting over, the language, and clearing what this browser has kept.

import { find, onClick, onSubmit } from "./dom.js";
import { chooseLanguage, language, say } from "./language.js";
import { change, checkAgain, manuscript, redo, redraw, resume, undo, watch } from "./manuscript.js";
import { clear } from "./storage.js";
import { run } from "./tasks.js";

const languages = find("#language", HTMLSelectElement);
const clearing = find("#clearing", HTMLDialogElement);
const undoButton = onClick("#undo", () => run(say("Undoing", "Deshaciendo"), undo));
const redoButton = onClick("#redo", () => run(say("Redoing", "Rehaciendo"), redo));

function show() {
  const { past, future, isStored } = manuscript;
  undoButton.hidden = redoButton.hidden = past.length + future.length === 0;
  undoButton.disabled = past.length === 0;
  redoButton.disabled = future.length === 0;
  find("#unstored", HTMLElement).hidden = isStored;
}

function startOver() {
  return run(say("Removing", "Quitando"), async (task) => {
    // The catalogue serves the next book too, but an original belongs to this one.
    const parts = manuscript.work.parts.filter(({ role }) => role === "catalogue");
    await change({ puzzles: [], parts }, task);
    return say("The manuscript is closed. Undo takes that back.", "Manuscrito cerrado. Deshacer lo recupera.");
  });
}

function clearBrowser() {
  const job = async (/** @type {import("./tasks.js").Task} */ task) => {
    await clear();
    for (const form of document.forms) form.reset();
    await resume(task);
    return say("This browser keeps nothing of your work now.", "Este navegador ya no guarda nada de su trabajo.");
  };
  return run(say("Clearing", "Borrando"), job, clearing);
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  const key = event.key.toLowerCase();
  if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redoButton : undoButton).click();
}

export function startToolbar() {
  watch(show);
  onClick("#start-over", startOver);
  onClick("#clear", () => clearing.showModal());
  onSubmit(find("form", HTMLFormElement, clearing), clearBrowser);
  addEventListener("keydown", shortcut);
  addEventListener("beforeunload", (event) => {
    if (!manuscript.isStored && manuscript.work.puzzles.length > 0) event.preventDefault();
  });
  languages.value = language();
  languages.addEventListener("change", () => {
    chooseLanguage(languages.value === "es" ? "es" : "en");
    redraw();
    run(say("Checking", "Comprobando"), checkAgain);
  });
}
