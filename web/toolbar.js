// Undo and redo, starting over, the language, and clearing what this browser has kept.

import { find, onClick, onSubmit } from "./dom.js";
import { chooseLanguage, language, say } from "./language.js";
import { checkAgain, manuscript, redo, redraw, resume, startBook, undo, watch } from "./manuscript.js";
import { clear, newKey, turnTo } from "./storage.js";
import { run } from "./tasks.js";
import { forgetToken } from "./token.js";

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
  return run(say("Closing", "Cerrando"), async (task) => {
    await startBook(task);
    return say("The book is closed, and kept under “Your books”.", "Libro cerrado y guardado en «Sus libros».");
  });
}

function clearBrowser() {
  const job = async (/** @type {import("./tasks.js").Task} */ task) => {
    await clear();
    forgetToken();
    turnTo(newKey());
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
