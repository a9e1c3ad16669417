// The service's messages on the screen. Where one names an option, the page gets a placeholder, and
// puts the label of its own field there.

import { labelOf } from "./dom.js";
import { capitalised, quoted } from "./language.js";

/** An option, `⟦min_clues⟧`; an option with a value, `⟦size=16⟧`; or a value alone, `⟦symmetry:rotate180⟧`. */
const PLACEHOLDER = /⟦([a-z_]+)(?:([=:])([^⟦⟧]*))?⟧/g;

/** @param {string} message */
export const onScreen = (message) =>
  message.replace(PLACEHOLDER, (_, name, sign = "", value = "") => {
    const control = document.querySelector(`[name="${name}"]`);
    const choice = [...(control?.querySelectorAll("option") ?? [])].find((option) => option.value === value);
    const [label, words] = [labelOf(control), (value && choice?.textContent) || value];
    if (sign === ":") return quoted(words);
    return label ? `${quoted(label)} ${words}`.trim() : `${name}${sign}${value}`;
  });

/**
 * Whether a message has a placeholder for one of these options.
 * @param {string} message
 * @param {string[]} options
 */
export const namesOption = (message, options) =>
  [...message.matchAll(PLACEHOLDER)].some(([, name = ""]) => options.includes(name));

/**
 * A message as a sentence. The name of a cell or a file keeps its small letter.
 * @param {string} message
 */
export function sentence(message) {
  const text = onScreen(message);
  return `${/^(r\d|\S+\.\w)/.test(text) ? text : capitalised(text)}${/[.?]$/.test(text) ? "" : "."}`;
}
