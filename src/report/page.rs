//! The report as HTML. Whatever may hold a user's text goes through [`text`].

use std::fmt::Write;

use givens_core::grid::{Cell, Grid};
use givens_core::language::Language;
use givens_core::message::{Place, Words};
use givens_core::worded;
use givens_engine::check::{Part, Rule};
use givens_engine::logic::SentenceStyle;
use givens_render::{Figure, Legend, Picture};

use super::advice::{remedies, sentence};
use super::contents::{Report, text};
use super::fault::Fault;
use super::marks::Mark;
use super::record;
use super::unchecked::unchecked;
use crate::reply::Tally;

pub(crate) const MEDIA_TYPE: &str = "text/html; charset=utf-8";

/// The side of a cell in a picture, before the style sheet scales it.
const CELL_PIXELS: u32 = 40;

pub(crate) fn html(report: &Report, style: SentenceStyle) -> String {
    let language = style.language;
    let title = language.pick("Sudoku check", "Comprobación de sudokus");
    let mut page = format!(
        "<!doctype html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>\n",
        include_str!("report.css")
    );
    write_verdict(report, language, &mut page);
    for fault in report.faults {
        write_fault(fault, report.files.len() > 1, style, &mut page);
    }
    let Tally { cases, valid, .. } = report.tally;
    if let more @ 1.. = (cases - valid) as usize - report.faults.len() {
        let more = worded!(
            language,
            "Faulty cases that are not shown: {more}. A JSON or CSV reply lists them all.",
            "Casos con fallos que no se muestran: {more}. Una respuesta JSON o CSV los enumera todos."
        );
        _ = writeln!(page, "<p class=\"verdict faulty\">{more}</p>");
    }
    let heading = language.pick("What was checked", "Lo que se ha comprobado");
    _ = writeln!(page, "<footer>\n<h2>{heading}</h2>");
    write_totals(report, language, &mut page);
    record::write(report, language, &mut page);
    page + "</footer>\n</body>\n</html>\n"
}

fn write_verdict(report: &Report, language: Language, page: &mut String) {
    let (Tally { cases, valid, .. }, profile) = (report.tally, report.rules.profile);
    let rules = worded!(language, "Rules: {profile}", "Reglas: {profile}");
    let of_book = report.files.iter().filter(|(part, _)| *part == Part::Manuscript);
    let names = of_book.filter_map(|(_, file)| file.name.as_deref());
    let about: Vec<String> = names.map(text).chain([rules]).collect();
    _ = writeln!(page, "<p class=\"place\">{}</p>", about.join(" · "));
    let (changes, accepted) = (report.changes.len(), report.accepted.len());
    let (class, verdict) = match cases - valid {
        0 if changes > 0 => (
            "faulty",
            worded!(
                language,
                "Not ready for press: the files still lack the changes listed below ({changes}). As they are, they have no fault.",
                "No está listo para imprimir: a los archivos les faltan los cambios de abajo ({changes}). Tal como están, no tienen fallos."
            ),
        ),
        0 if accepted > 0 => (
            "sound",
            worded!(
                language,
                "No fault is left, but for those that were accepted ({accepted}).",
                "No queda ningún fallo, salvo los aceptados ({accepted})."
            ),
        ),
        0 => {
            ("sound", worded!(language, "No fault was found.", "No se ha encontrado ningún fallo."))
        }
        faulty => (
            "faulty",
            worded!(
                language,
                "Not ready for press: {faulty} of {cases} to look at.",
                "No está listo para imprimir: {faulty} de {cases} por revisar."
            ),
        ),
    };
    _ = writeln!(page, "<p class=\"verdict {class}\">{verdict}</p>");
    if cases > valid && changes > 0 {
        let note = worded!(
            language,
            "These are the faults of the files. The changes that were made since ({changes}) are listed below, and the files do not have them.",
            "Estos son los fallos de los archivos. Los cambios hechos después ({changes}) figuran abajo, y los archivos no los tienen."
        );
        _ = writeln!(page, "<p class=\"note\">{note}</p>");
    }
    if cases > valid {
        let key = language.pick(
            "r4c7 is the cell in row 4, column 7.",
            "r4c7 es la casilla de la fila 4, columna 7.",
        );
        _ = writeln!(page, "<p class=\"place\">{key}</p>");
    }
}

fn write_totals(report: &Report, language: Language, page: &mut String) {
    let Tally { cases, valid, errors, .. } = report.tally;
    page.push_str("<table>\n");
    let mut row = |class: &str, name: &str, count: u32| {
        _ = writeln!(page, "<tr{class}><th scope=\"row\">{name}</th><td>{count}</td></tr>");
    };
    row("", language.pick("Cases", "Casos"), cases);
    row("", language.pick("Pass", "Correctos"), valid);
    row("", language.pick("Break a rule", "Incumplen una regla"), cases - valid - errors);
    for &(rule, count) in &report.by_rule {
        row(" class=\"rule\"", rule.name(language), count);
    }
    row("", language.pick("Could not be checked", "No se han podido comprobar"), errors);
    page.push_str("</table>\n");
    let gaps = unchecked(report.rules, report.coverage, language);
    if !gaps.is_empty() {
        let heading = language.pick("Not checked", "Sin comprobar");
        let items: String = gaps.iter().map(|gap| format!("<li>{gap}</li>\n")).collect();
        _ = writeln!(page, "<div class=\"note\">\n<b>{heading}</b>\n<ul>\n{items}</ul>\n</div>");
    }
    for note in report.notes {
        _ = writeln!(page, "<p class=\"note\">{}</p>", text(&sentence(note)));
    }
}

/// Leads with the place that must change and the change, and then says why.
fn write_fault(fault: &Fault, names_file: bool, style: SentenceStyle, page: &mut String) {
    let alphabet = fault.case.details().symbols().map_or(style.alphabet, |own| own.alphabet());
    let style = SentenceStyle { alphabet, ..style };
    let (language, marks) = (style.language, fault.marks(style));
    let place = |Mark { place, .. }: &Mark| {
        Place { file: place.file.clone().filter(|_| names_file), ..place.clone() }
            .in_words(language)
    };
    let mut places = Vec::from_iter(marks.iter().map(place));
    places.retain(|place| !place.is_empty());
    places.dedup();
    _ = writeln!(page, "<section>\n<p class=\"lead\">{}</p>", text(&places.join(" · ")));
    _ = writeln!(page, "<h2>{}</h2>", text(&fault.name(language)));
    let remedies = remedies(fault, style);
    if !remedies.is_empty() {
        let label = language.pick("Proposed repair", "Corrección propuesta");
        _ = writeln!(page, "<p class=\"remedy\"><b>{label}.</b> {}</p>", text(&remedies.join(" ")));
    }
    page.push_str("<ul>\n");
    for Mark { subject, message, key, .. } in &marks {
        let key = key.iter().map(|key| format!(" <code>{key}</code>")).collect::<String>();
        _ = writeln!(page, "<li><b>{subject}.</b> {}{key}</li>", text(&sentence(message)));
    }
    for note in &fault.case.details().notes {
        _ = writeln!(page, "<li>{}</li>", text(&sentence(&note.in_words(language))));
    }
    page.push_str("</ul>\n<div class=\"grids\">\n");
    write_crops(fault, &marks, language, page);
    write_grids(fault, &marks, style, page);
    page.push_str("</div>\n</section>\n");
}

/// The parts of the real pages that must change, with a frame round each fault.
fn write_crops(fault: &Fault, marks: &[Mark], language: Language, page: &mut String) {
    let rectangle = |[left, top, right, bottom]: [f32; 4]| {
        format!(
            "x=\"{left:.1}\" y=\"{top:.1}\" width=\"{:.1}\" height=\"{:.1}\"",
            right - left,
            bottom - top
        )
    };
    for (place, crop) in &fault.crops {
        let frames = marks.iter().filter(|mark| mark.place == *place).flat_map(|mark| &mark.frames);
        let frames: String = frames.map(|&frame| format!("<rect {}/>", rectangle(frame))).collect();
        let ([left, top, right, bottom], area) = (crop.area, rectangle(crop.area));
        let place = Place { file: None, ..place.clone() }.in_words(language);
        let caption =
            text(&sentence(
                &[language.pick("as printed", "como está impreso"), &place]
                    .join(if place.is_empty() { "" } else { ": " }),
            ));
        _ = writeln!(
            page,
            "<figure class=\"crop\"><svg role=\"img\" aria-label=\"{caption}\" viewBox=\"{left:.1} {top:.1} {:.1} {:.1}\">\
             <image {area} href=\"data:image/png;base64,{}\"/>{frames}</svg><figcaption>{caption}</figcaption></figure>",
            right - left,
            bottom - top,
            crop.png
        );
    }
}

/// The puzzle and its answer if that is at fault, unless crops show them, and what to print instead.
fn write_grids(
    fault: &Fault,
    marks: &[Mark],
    SentenceStyle { language, alphabet, .. }: SentenceStyle,
    page: &mut String,
) {
    let mut draw = |english: &str, spanish: &str, grid: &Grid, faults: Vec<Cell>| {
        let caption = language.pick(english, spanish);
        let figure = Figure {
            grid: grid.clone(),
            label: Some(caption.into()),
            level: None,
            solution: None,
            faults,
            symbols: None,
            legend: Legend::of(grid, language, alphabet).ok().flatten(),
        };
        let pixels = CELL_PIXELS * u32::from(grid.shape().height().max(grid.shape().width()));
        // The sentences stand without a picture, for symbols that the font lacks.
        if let Ok(svg) = givens_render::svg(
            &figure,
            &Picture::new(pixels, (!alphabet.is_empty()).then(|| alphabet.to_vec())),
        ) {
            _ = writeln!(
                page,
                "<figure>{}<figcaption>{caption}</figcaption></figure>",
                String::from_utf8_lossy(&svg)
            );
        }
    };
    let marked = |in_answer: bool| -> Vec<Cell> {
        let violations =
            fault.violations.iter().filter(|violation| violation.is_in_answer == in_answer);
        violations.flat_map(|violation| violation.cells.iter().copied()).collect()
    };
    let Ok(grid) = &fault.case.grid else { return };
    let is_cropped = |in_answer: bool| {
        let mut own = marks.iter().filter(|mark| mark.is_in_answer == in_answer);
        own.any(|mark| fault.crops.iter().any(|(place, _)| *place == mark.place))
    };
    if fault.crops.is_empty() {
        draw("The grid", "La cuadrícula", grid, marked(false));
    }
    let wrong_cells = marked(true);
    if let Some(answer) =
        fault.case.answer.as_deref().filter(|_| {
            (fault.breaks(Rule::Answer) || !wrong_cells.is_empty()) && !is_cropped(true)
        })
    {
        draw(
            "Its answer, as printed",
            "Su solución, como está impresa",
            answer,
            wrong_cells.clone(),
        );
    }
    match (&fault.proposal, &fault.solution) {
        (Some(proposal), _) => {
            draw(
                "After the repair",
                "Tras la corrección",
                &proposal.grid,
                proposal.edits.iter().map(|edit| edit.cell).collect(),
            );
        }
        (None, Some(solution))
            if fault.breaks(Rule::MissingAnswer)
                || fault.breaks(Rule::Answer) && !wrong_cells.is_empty() =>
        {
            draw("The right answer", "La solución correcta", solution, Vec::new());
        }
        _ => {}
    }
}
