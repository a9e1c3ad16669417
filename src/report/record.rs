//! The part of a report that is signed: what was checked, by which rules, and what was left out.

use std::fmt::Write;

use givens_core::aside::SetAside;
use givens_core::language::Language;
use givens_core::message::Words;
use givens_core::worded;
use givens_engine::check::Part;
use givens_read::InputFile;
use sha2::{Digest, Sha256};

use super::advice::sentence;
use super::contents::{AcceptedFinding, MAX_ROWS, Report, SectionCount, text};

pub(super) fn write(report: &Report, language: Language, page: &mut String) {
    let heading = |page: &mut String, english, spanish| {
        _ = writeln!(page, "<h3>{}</h3>", language.pick(english, spanish));
    };
    heading(page, "Sections", "Secciones");
    sections(&report.sections, language, page);
    if !report.accepted.is_empty() {
        heading(page, "Accepted", "Aceptado");
        let row = |own: &AcceptedFinding| {
            let place = own.place.in_words(language);
            let place = if place.is_empty() { place } else { format!(" ({place})") };
            let about = format!("{}{place}. {}", own.name, sentence(&own.message));
            format!("{} <code>{}</code>", text(&about), own.key)
        };
        list(report.accepted.iter().map(row), language, page);
    }
    if !report.changes.is_empty() {
        heading(
            page,
            "Changed since the files were read",
            "Cambiado desde que se leyeron los archivos",
        );
        list(report.changes.iter().map(|own| text(own)), language, page);
    }
    if !report.set_aside.is_empty() {
        heading(page, "Set aside or skipped", "Apartado u omitido");
        let is_alike = |a: &SetAside, b: &SetAside| {
            a.what == b.what && a.place.in_words(language) == b.place.in_words(language)
        };
        let row = |own: &[SetAside]| {
            let numbers =
                Vec::from_iter(own.iter().filter_map(|aside| aside.place.number.as_deref()))
                    .join(", ");
            let numbers = if numbers.is_empty() { numbers } else { format!(" ({numbers})") };
            let place = own[0].place.in_words(language);
            let place = if place.is_empty() { place } else { place + ": " };
            text(&format!("{place}{} {}{numbers}", own.len(), own[0].what.said(language)))
        };
        list(report.set_aside.chunk_by(is_alike).map(row), language, page);
    }
    heading(page, "Files and rules", "Archivos y reglas");
    list(report.files.iter().map(|&(part, file)| file_row(part, file, language)), language, page);
    let (version, profile) = (env!("CARGO_PKG_VERSION"), report.rules.profile);
    let mut rules = vec![worded!(
        language,
        "Givens {version}. Rules: {profile}",
        "Givens {version}. Reglas: {profile}"
    )];
    rules.extend(report.options.iter().map(|(name, value)| format!("{name}={value}")));
    _ = writeln!(page, "<p>{}</p>", text(&rules.join(", ")));
    let [name, date] = language.pick(["Signed off by", "Date"], ["Visto bueno de", "Fecha"]);
    _ = writeln!(page, "<p class=\"sign\"><span>{name}</span><span>{date}</span></p>");
}

fn file_row(part: Part, file: &InputFile, language: Language) -> String {
    let name = file
        .name
        .as_deref()
        .unwrap_or(language.pick("The body of the request", "El cuerpo de la petición"));
    let digest = Sha256::digest(&file.bytes).iter().fold(String::new(), |mut hex, byte| {
        _ = write!(hex, "{byte:02x}");
        hex
    });
    format!("{} ({})<br>SHA-256 <code>{digest}</code>", text(name), part.said(language))
}

fn sections(sections: &[SectionCount], language: Language, page: &mut String) {
    let names = language.pick(
        ["Section", "Puzzles", "Answers checked", "Levels checked", "To look at"],
        ["Sección", "Sudokus", "Soluciones comprobadas", "Niveles comprobados", "Por revisar"],
    );
    let head: String = names.iter().map(|name| format!("<th scope=\"col\">{name}</th>")).collect();
    _ = writeln!(page, "<table class=\"sections\">\n<tr>{head}</tr>");
    for SectionCount { name, puzzles, answers, levels, faulty } in sections {
        let name = text(name.as_deref().unwrap_or(language.pick("No section", "Sin sección")));
        _ = writeln!(
            page,
            "<tr><th scope=\"row\">{name}</th><td>{puzzles}</td><td>{answers}</td><td>{levels}</td><td>{faulty}</td></tr>"
        );
    }
    page.push_str("</table>\n");
}

/// Writes `rows` of HTML.
fn list(mut rows: impl Iterator<Item = String>, language: Language, page: &mut String) {
    let mut items: String =
        rows.by_ref().take(MAX_ROWS).map(|row| format!("<li>{row}</li>\n")).collect();
    if let more @ 1.. = rows.count() {
        items += &worded!(language, "<li>and {more} more</li>\n", "<li>y {more} más</li>\n");
    }
    _ = writeln!(page, "<ul>\n{items}</ul>");
}
