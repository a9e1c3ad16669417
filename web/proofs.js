// The report and the marked PDF. Both are of the real files, which do not have the editor's changes.

import { post } from "./api.js";
import { removedFrom } from "./edits.js";
import { casesFile, optionsOf } from "./judge.js";
import { say } from "./language.js";
import { manuscript } from "./manuscript.js";
import { asCase } from "./puzzle.js";
import { origin, saveAs } from "./saving.js";
import { addFiles, alikeOf } from "./sources.js";
import { fileOf } from "./storage.js";
import { run } from "./tasks.js";
import { changesInWords, numbered, placeInWords } from "./words.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Source, Work } from "./work.js" */

/** @param {Work} work */
function changesOf(work) {
  const line = (/** @type {Puzzle} */ { id, place }, /** @type {string} */ name, /** @type {string[]} */ changes) => {
    const where = placeInWords(place);
    return `${id ?? name}${where && ` (${where})`}: ${changes.join("; ")}`.replace(/\s+/g, " ");
  };
  const removed = [say("Removed", "Quitado")];
  return [
    ...work.puzzles.flatMap((own, index) => (own.changes ? line(own, numbered(index + 1), changesInWords(own)) : [])),
    ...removedFrom(work).map((own) => line(own, say("A puzzle", "Un sudoku"), removed)),
  ];
}

/**
 * @param {"html" | "pdf"} format
 * @param {AbortSignal} signal
 * @param {Source} [first] The file to mark.
 */
async function check(format, signal, first) {
  const { work } = manuscript;
  const form = new FormData();
  const hasFiles = work.sources.some((source) => !source.isPasted);
  const lead = first ?? work.sources.find((source) => !source.isPasted);
  // One request has one set of options, so a file that needs others goes as it was read.
  const alike = alikeOf(work.sources).find((own) => lead && own.includes(lead)) ?? [];
  const ordered = alike.find(isPdf) === first || !first ? alike : [first, ...alike.filter((own) => own !== first)];
  const skip_pages = await addFiles(form, ordered);
  const others = hasFiles
    ? [...work.read.puzzles, ...work.puzzles.filter((own) => !own.source && own.place.file)]
    : work.puzzles;
  const rest = [...others, ...work.read.words].filter(({ source }) => !alike.some(({ key }) => key === source));
  const name = say("as read in the page.json", "según se leyó en la página.json");
  if (rest.length > 0) form.append("file", casesFile(rest.map(asCase)), name);
  for (const { role, key, name, cases } of work.parts) form.append(role, key ? await fileOf(key) : cases, name);
  if (work.puzzles.some(({ place }) => place.file) || hasFiles) form.append("changes", changesOf(work).join("\n"));
  const reading = alike.length > 0 ? { variant: undefined, ...alike[0]?.options } : {};
  return (await post("validate", { ...optionsOf(work), ...reading, skip_pages, format }, form, signal)).blob();
}

/** @param {Source} source */
export const isPdf = ({ name }) => name.toLowerCase().endsWith(".pdf");

export const saveReport = () =>
  run(say("Writing the report", "Escribiendo el informe"), async ({ signal }) =>
    saveAs(`${origin().stem}-${say("report", "informe")}.html`, await check("html", signal)),
  );

/** @param {Source} source */
export const saveMarked = (source) =>
  run(say("Marking the PDF", "Marcando el PDF"), async ({ signal }) =>
    saveAs(`${source.name.slice(0, -4)}-${say("marked", "marcado")}.pdf`, await check("pdf", signal, source)),
  );
