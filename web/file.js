// Downloading the mended manuscript.

import { notesOf, post } from "./api.js";
import { delimiterOf, hasOtherColumns, jsonWithColumns, tableWithColumns, withTrueColumns } from "./columns.js";
import { field, fieldsOf, find, onClick, onSubmit } from "./dom.js";
import { quoted, say } from "./language.js";
import { manuscript, ownEntries } from "./manuscript.js";
import { isVariant } from "./puzzle.js";
import { forOutput, origin, saveAs, warnOf, whenChecked } from "./saving.js";
import { run } from "./tasks.js";

/** @import { Task } from "./tasks.js" */

/** The formats whose files do not end in `.txt`. @type {Record<string, string>} */
const EXTENSIONS = { csv: "csv", json: "json", opensudoku: "opensudoku", latex: "tex" };
/** The format to offer for a manuscript that came in such a file. @type {Record<string, string>} */
const FORMATS = { csv: "csv", tsv: "csv", xlsx: "csv", xls: "csv", ods: "csv", json: "json", opensudoku: "opensudoku" };
/** The formats that keep any column. @type {Record<string, typeof tableWithColumns>} */
const WITH_COLUMNS = { csv: tableWithColumns, json: jsonWithColumns };

const dialog = find("#file", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);

/** @param {Task} task */
async function save({ signal }) {
  const { to = "line", answers, spreadsheet } = fieldsOf(form);
  const entries = ownEntries();
  const grids = entries.map(({ puzzle, result }) => {
    const solution = puzzle.answer ?? (result.status === "unique" ? result.solution : undefined);
    return { ...forOutput(puzzle), solution: answers ? solution : undefined };
  });
  const response = await post(
    "convert",
    { to, spreadsheet: to === "csv" ? spreadsheet : undefined },
    { grids },
    signal,
  );
  const written = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await response.arrayBuffer());
  const { puzzles = [], emptied = [] } = WITH_COLUMNS[to] ? await withTrueColumns(manuscript.work, signal) : {};
  const text = WITH_COLUMNS[to]?.(written, puzzles, await delimiterOf(puzzles)) ?? written;
  const name = `${origin().stem}-${say("mended", "corregido")}.${EXTENSIONS[to] ?? "txt"}`;
  const losses = emptied.map(quoted).map((own) => {
    return say(`${own} was left empty where the grid has changed`, `${own} queda vacía donde cambió la cuadrícula`);
  });
  const file = new Blob([text], { type: response.headers.get("Content-Type") ?? "" });
  return saveAs(name, file, [...losses, ...notesOf(response)]);
}

function showOffers() {
  const losesColumns = !WITH_COLUMNS[field(form, "to").value] && manuscript.work.puzzles.some(hasOtherColumns);
  find(".loss", HTMLElement, form).hidden = !losesColumns;
  find(".spreadsheet", HTMLElement, form).hidden = field(form, "to").value !== "csv";
}

function open() {
  const { puzzles } = manuscript.work;
  const usual = FORMATS[origin().extension] ?? (puzzles.some(hasOtherColumns) ? "csv" : "line");
  field(form, "to").value = puzzles.some(isVariant) ? "json" : usual;
  find("[name=answers]", HTMLInputElement, form).checked = puzzles.some((puzzle) => puzzle.answer);
  showOffers();
  warnOf(dialog);
  dialog.showModal();
}

export function startFile() {
  onClick("#save-file", () => whenChecked(open));
  form.addEventListener("change", showOffers);
  onSubmit(form, () => run(say("Writing the file", "Escribiendo el archivo"), save, dialog));
}
