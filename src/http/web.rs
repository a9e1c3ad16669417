//! The editor's page: static files that call only the public routes.

pub(super) const CSS: &str = "text/css; charset=utf-8";
pub(super) const SCRIPT: &str = "text/javascript; charset=utf-8";

/// A file of `web/`, served under `/page/`.
macro_rules! asset {
    ($name:literal, $media_type:expr) => {
        (concat!("/page/", $name), $media_type, include_str!(concat!("../../web/", $name)))
    };
}

/// The path, media type and text of each file.
pub(super) const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("../../web/index.html")),
    ("/docs", "text/html; charset=utf-8", include_str!("../../web/docs.html")),
    asset!("icon.svg", "image/svg+xml"),
    asset!("example.txt", "text/plain; charset=utf-8"),
    asset!("ejemplo.txt", "text/plain; charset=utf-8"),
    asset!("style.css", CSS),
    asset!("board.css", CSS),
    asset!("docs.css", CSS),
    asset!("api.js", SCRIPT),
    asset!("board.js", SCRIPT),
    asset!("book.js", SCRIPT),
    asset!("cells.js", SCRIPT),
    asset!("columns.js", SCRIPT),
    asset!("detail.js", SCRIPT),
    asset!("docs.js", SCRIPT),
    asset!("dom.js", SCRIPT),
    asset!("editor.js", SCRIPT),
    asset!("edits.js", SCRIPT),
    asset!("explanation.js", SCRIPT),
    asset!("faults.js", SCRIPT),
    asset!("file.js", SCRIPT),
    asset!("generator.js", SCRIPT),
    asset!("grid.js", SCRIPT),
    asset!("houses.js", SCRIPT),
    asset!("intake.js", SCRIPT),
    asset!("judge.js", SCRIPT),
    asset!("language.js", SCRIPT),
    asset!("list.js", SCRIPT),
    asset!("main.js", SCRIPT),
    asset!("manuscript.js", SCRIPT),
    asset!("mend.js", SCRIPT),
    asset!("messages.js", SCRIPT),
    asset!("names.js", SCRIPT),
    asset!("overlay.js", SCRIPT),
    asset!("pages.js", SCRIPT),
    asset!("parts.js", SCRIPT),
    asset!("pictures.js", SCRIPT),
    asset!("presses.js", SCRIPT),
    asset!("proofs.js", SCRIPT),
    asset!("puzzle.js", SCRIPT),
    asset!("ratings.js", SCRIPT),
    asset!("read.js", SCRIPT),
    asset!("remedies.js", SCRIPT),
    asset!("repair.js", SCRIPT),
    asset!("replace.js", SCRIPT),
    asset!("rules.js", SCRIPT),
    asset!("saving.js", SCRIPT),
    asset!("shelf.js", SCRIPT),
    asset!("signoff.js", SCRIPT),
    asset!("sources.js", SCRIPT),
    asset!("step.js", SCRIPT),
    asset!("storage.js", SCRIPT),
    asset!("summary.js", SCRIPT),
    asset!("tasks.js", SCRIPT),
    asset!("token.js", SCRIPT),
    asset!("toolbar.js", SCRIPT),
    asset!("unreadable.js", SCRIPT),
    asset!("variant.js", SCRIPT),
    asset!("words.js", SCRIPT),
];
