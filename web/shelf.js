// The books that this browser keeps, to come back to.

import { button, crossButton, element, fill, find } from "./dom.js";
import { language, say } from "./language.js";
import { manuscript, openBook, watchEntries } from "./manuscript.js";
import { currentBook, forget, spines } from "./storage.js";
import { run } from "./tasks.js";
import { puzzleCount } from "./words.js";

/** @import { Spine } from "./storage.js" */

const shelf = find("#shelf", HTMLElement);

/** @param {Spine} spine */
function row({ book, name, count, time }) {
  const title = name || say("Puzzles without a file", "Sudokus sin archivo");
  const open = button(title, () => run(say("Opening", "Abriendo"), (task) => openBook(book, task)), "quiet");
  const when = new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const sure = button(say("Delete for good", "Borrar para siempre"), () => forget(book).then(showShelf));
  const remove = crossButton(`${say("Delete", "Borrar")} ${title}`, () => remove.replaceWith(sure));
  return element("li", {}, open, element("span", { class: "hint" }, `${puzzleCount(count)} · ${when}`), remove);
}

export async function showShelf() {
  const others = (await spines()).filter(({ book, count }) => book !== currentBook() && count > 0);
  fill(find("ul", HTMLElement, shelf), ...others.sort((a, b) => b.time - a.time).map(row));
  shelf.hidden = others.length === 0;
}

export function startShelf() {
  watchEntries(() => manuscript.entries.length === 0 && showShelf());
}
