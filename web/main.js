// Starts each part of the page, and takes up the manuscript that this browser has kept.

import { startPrinting } from "./book.js";
import { startDetail } from "./detail.js";
import { fill, find, recoverFocus } from "./dom.js";
import { startEditor } from "./editor.js";
import { startFile } from "./file.js";
import { startGenerator } from "./generator.js";
import { startIntake } from "./intake.js";
import { preferredLanguage, say, speak } from "./language.js";
import { startList } from "./list.js";
import { manuscript, resume, watch } from "./manuscript.js";
import { showPage, startPages } from "./pages.js";
import { startParts } from "./parts.js";
import { startPictures } from "./pictures.js";
import { guardPresses } from "./presses.js";
import { startRules } from "./rules.js";
import { showShelf, startShelf } from "./shelf.js";
import { startSetAside } from "./signoff.js";
import { watchOtherTabs } from "./storage.js";
import { startSummary } from "./summary.js";
import { run } from "./tasks.js";
import { startToolbar } from "./toolbar.js";

speak(preferredLanguage());
guardPresses();

// This watcher must run first, since the list can measure itself only once it is visible.
watch(() => document.body.classList.toggle("empty", manuscript.entries.length === 0));

for (const dialog of document.querySelectorAll("dialog")) {
  find(".cancel", HTMLButtonElement, dialog).addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    for (const status of dialog.querySelectorAll(".status")) fill(status);
    recoverFocus();
  });
}

startToolbar();
startRules();
startIntake();
startParts();
startSummary();
startList();
startDetail();
startPages();
startSetAside(showPage);
startShelf();
startEditor();
startGenerator();
startFile();
startPictures();
startPrinting();

const takeUp = () => run(say("Opening your manuscript", "Abriendo su manuscrito"), resume);
watchOtherTabs((isOwn) => (isOwn ? takeUp() : showShelf()));
takeUp();
