// Work on the server: one task at a time, with its progress and outcome in words.

import { Refusal } from "./api.js";
import { button, element, fill, find, recoverFocus } from "./dom.js";
import { say } from "./language.js";
import { sentence } from "./messages.js";
import { released } from "./presses.js";
import { figure } from "./words.js";

/**
 * @typedef {object} Task
 * @property {AbortSignal} signal
 * @property {(done: number, total: number) => void} progress
 */

const NOTICE_MILLISECONDS = 8000;
const MILLISECONDS_A_LETTER = 90;
const pageStatus = find("#status", HTMLElement);

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;

/**
 * Does `job` after the tasks before it. What it returns is shown as a notice.
 * @param {string} doing
 * @param {(task: Task) => Promise<string | void>} job
 * @param {HTMLDialogElement} [dialog] Shows the progress and any error, and closes on success.
 * @returns {Promise<boolean>} Whether the job was finished.
 */
export function run(doing, job, dialog) {
  const control = new AbortController();
  dialog?.addEventListener("close", () => control.abort(), { once: true });
  const status = dialog ? find("form > .status", HTMLElement, dialog) : pageStatus;
  // Work that the editor did not start, such as a reload, leaves the focus alone.
  const isInHand = document.activeElement !== document.body;
  noteWaiting(1);
  const finished = queue.then(async () => {
    try {
      await released();
      control.signal.throwIfAborted();
      const notice = await job(showProgress(status, doing, control));
      fill(status);
      dialog?.close();
      if (notice) notify(notice);
      return true;
    } catch (error) {
      if (control.signal.aborted) fill(status);
      else showError(status, error);
      return false;
    } finally {
      if (isInHand) recoverFocus();
      noteWaiting(-1);
    }
  });
  queue = finished;
  return finished;
}

/** @param {number} change */
function noteWaiting(change) {
  waiting += change;
  find("main", HTMLElement).ariaBusy = String(waiting > 0);
}

/**
 * @param {HTMLElement} status
 * @param {string} doing
 * @param {AbortController} control
 * @returns {Task}
 */
function showProgress(status, doing, control) {
  const text = element("p", {}, `${doing}…`);
  const bar = element("progress", { "aria-label": doing });
  const stop = button(say("Stop", "Detener"), () => control.abort(), "quiet");
  fill(status, element("div", { class: "working" }, text, bar, stop));
  return {
    signal: control.signal,
    progress(done, total) {
      text.textContent = `${doing}: ${figure(done)} ${say("of", "de")} ${figure(total)}…`;
      bar.value = done / total;
    },
  };
}

/**
 * @param {HTMLElement} status
 * @param {unknown} error
 */
export function showError(status, error) {
  if (!(error instanceof Refusal)) console.error(error);
  const message =
    error instanceof Refusal ? error.message : `${say("the page failed", "la página ha fallado")}: ${error}`;
  const dismiss = () => {
    fill(status);
    recoverFocus();
  };
  const lead = element("strong", {}, say("That did not work. ", "No ha sido posible. "));
  const parts = [element("p", {}, lead, sentence(message)), button(say("Dismiss", "Cerrar"), dismiss, "quiet")];
  fill(status, element("div", { class: "error", role: "alert" }, ...parts));
  status.scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
export function notify(text) {
  const notice = element("div", {}, element("p", {}, text));
  fill(pageStatus, notice);
  setTimeout(() => notice.remove(), Math.max(NOTICE_MILLISECONDS, text.length * MILLISECONDS_A_LETTER));
}
