// Accepting findings, skipping pages, and the list of what was set aside.

import { button, element, fill, find } from "./dom.js";
import { say } from "./language.js";
import { change, manuscript, watchEntries } from "./manuscript.js";
import { asideName } from "./names.js";
import { run } from "./tasks.js";
import { figure, placeInWords } from "./words.js";

/** @import { Source } from "./work.js" */

const MAX_LISTED = 300;
const list = find("#aside", HTMLDetailsElement);

/**
 * A button that lets the finding with `key` fail nothing, or takes that back.
 * @param {string | undefined} key
 */
export function acceptButton(key) {
  if (!key) return undefined;
  const isAccepted = manuscript.work.accepted.includes(key);
  const toggle = () =>
    run(say("Checking", "Comprobando"), (task) => {
      const others = manuscript.work.accepted.filter((own) => own !== key);
      return change({ accepted: isAccepted ? others : [...others, key] }, task);
    });
  return button(isAccepted ? say("No longer accept", "Dejar de aceptar") : say("Accept", "Aceptar"), toggle, "quiet");
}

/**
 * A button that skips a page, or has it checked again.
 * @param {Source} source
 * @param {number} page
 */
export function skipButton({ key, skipped }, page) {
  const isSkipped = skipped.includes(page);
  const changed = (/** @type {Source} */ source) => {
    const others = source.skipped.filter((own) => own !== page);
    return source.key === key ? { ...source, skipped: isSkipped ? others : [...others, page] } : source;
  };
  const toggle = () =>
    run(say("Reading", "Leyendo"), (task) => change({ sources: manuscript.work.sources.map(changed) }, task));
  const words = isSkipped
    ? say("Check this page", "Comprobar esta página")
    : say("Skip this page", "Omitir esta página");
  return button(words, toggle, "quiet");
}

/** @param {(source: Source, page: number) => void} showPage */
export function startSetAside(showPage) {
  watchEntries(() => {
    const { read, sources } = manuscript.work;
    const rows = read.setAside.slice(0, MAX_LISTED).map(({ what, source: key, ...place }) => {
      const source = sources.find((own) => own.key === key);
      const where = placeInWords({ ...place, file: sources.length > 1 ? place.file : undefined });
      const isDrawn = source && (place.page ?? place.bounds) !== undefined;
      return element(
        "li",
        {},
        [asideName(what), place.number, where].filter(Boolean).join(" · "),
        isDrawn && button(say("Show", "Mostrar"), () => showPage(source, place.page ?? 1), "quiet"),
        source && place.page !== undefined && source.skipped.includes(place.page) && skipButton(source, place.page),
      );
    });
    list.hidden = rows.length === 0;
    const count = figure(read.setAside.length);
    find("summary", HTMLElement, list).textContent = say(`Set aside (${count})`, `Apartado (${count})`);
    fill(find("ul", HTMLElement, list), ...rows);
  });
}
