// English or Spanish. A script gives both to `say`, and index.html has its Spanish in `data-es`.

import { recall, remember } from "./storage.js";

/** @typedef {"en" | "es"} Language */

/** The attributes that hold words, each with the one that holds their Spanish. */
const WORDED = { "aria-label": "data-es-label", placeholder: "data-es-placeholder", title: "data-es-title" };

/** The language that index.html is showing. @type {Language} */
let current = "en";

export const language = () => current;

/**
 * @param {string} english
 * @param {string} spanish
 */
export const say = (english, spanish) => (current === "es" ? spanish : english);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const quoted = (text) => say(`“${text}”`, `«${text}»`);

/** The editor's earlier choice, or else the first of the two that the browser asks for. */
export function preferredLanguage() {
  const wishes = [recall("language") ?? "", ...navigator.languages];
  return wishes.find((tag) => /^e[ns]\b/.test(tag))?.startsWith("es") ? "es" : "en";
}

/** @param {Language} chosen */
export function chooseLanguage(chosen) {
  remember("language", chosen);
  speak(chosen);
}

/**
 * Changes the words of index.html. Those that leave take the place of those that come.
 * @param {Language} wanted
 */
export function speak(wanted) {
  if (wanted === current) return;
  document.documentElement.lang = current = wanted;
  for (const worded of document.querySelectorAll("[data-es]")) {
    const text = [...worded.childNodes].find((node) => node instanceof Text && node.data.trim());
    if (!(text instanceof Text)) continue;
    const other = worded.getAttribute("data-es") ?? "";
    worded.setAttribute("data-es", text.data.trim());
    text.data = text.data.replace(/\S(.*\S)?/s, () => other);
  }
  for (const [name, store] of Object.entries(WORDED)) {
    for (const worded of document.querySelectorAll(`[${store}]`)) {
      const other = worded.getAttribute(store) ?? "";
      worded.setAttribute(store, worded.getAttribute(name) ?? "");
      worded.setAttribute(name, other);
    }
  }
}
