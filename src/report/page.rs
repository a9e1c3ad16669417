//! The report as HTML. Whatever may hold a user's text goes through [`text`].

use std::fmt::Write;

use givens_core::grid::{Cell, Grid};
use givens_core::language::Language;
use givens_core::message::Words;
use givens_core::printable::printable;
use givens_core::worded;
use givens_engine::check::{Rule, Rules};
use givens_engine::logic::SentenceStyle;
use givens_render::{Figure, Legend, Picture};

use super::advice::{remedies, rule_name};
use super::fault::Fault;
use super::unchecked::{Coverage, unchecked};
use crate::reply::Tally;

pub(crate) const MEDIA_TYPE: &str = "text/html; charset=utf-8";

/// The side of a cell in a picture, before the style sheet scales it.
const CELL_PIXELS: u32 = 40;

pub(crate) struct Report<'a> {
    pub(crate) files: Vec<&'a str>,
    pub(crate) rules: &'a Rules,
    pub(crate) coverage: Coverage,
    pub(crate) tally: Tally,
    /// How many cases break each rule.
    pub(crate) by_rule: Vec<(Rule, u32)>,
    pub(crate) notes: &'a [String],
    pub(crate) faults: &'a [Fault],
}

pub(crate) fn html(report: &Report, style: SentenceStyle) -> String {
    let language = style.language;
    let title = language.pick("Sudoku check", "Comprobación de sudokus");
    let mut page = format!(
        "<!doctype html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>\n",
        include_str!("report.css")
    );
    write_totals(report, language, &mut page);
    for fault in report.faults {
        write_fault(fault, style, &mut page);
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
    page + "</body>\n</html>\n"
}

fn text(words: &str) -> String {
    quick_xml::escape::escape(printable(words)).into_owned()
}

/// A message as a sentence. A cell's name keeps its small `r`.
fn sentence(message: &str) -> String {
    let mut rest = message.chars();
    let first = rest.next().unwrap_or_default();
    let is_cell = rest.as_str().starts_with(|found: char| found.is_ascii_digit());
    let first = if is_cell { first.to_string() } else { first.to_uppercase().to_string() };
    text(&format!("{first}{}.", rest.as_str()))
}

fn write_totals(report: &Report, language: Language, page: &mut String) {
    let (Tally { cases, valid, errors, .. }, profile) = (report.tally, report.rules.profile);
    let rules = worded!(language, "Rules: {profile}", "Reglas: {profile}");
    let about: Vec<String> = report.files.iter().map(|file| text(file)).chain([rules]).collect();
    _ = writeln!(page, "<p class=\"place\">{}</p>", about.join(" · "));
    let (class, verdict) = match cases - valid {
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
    _ = writeln!(page, "<p class=\"verdict {class}\">{verdict}</p>\n<table>");
    let mut row = |class: &str, name: &str, count: u32| {
        _ = writeln!(page, "<tr{class}><th scope=\"row\">{name}</th><td>{count}</td></tr>");
    };
    row("", language.pick("Cases", "Casos"), cases);
    row("", language.pick("Pass", "Correctos"), valid);
    row("", language.pick("Break a rule", "Incumplen una regla"), cases - valid - errors);
    for &(rule, count) in &report.by_rule {
        row(" class=\"rule\"", rule_name(rule, language), count);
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
        _ = writeln!(page, "<p class=\"note\">{}</p>", sentence(note));
    }
    if cases > valid {
        let key = language.pick(
            "r4c7 is the cell in row 4, column 7.",
            "r4c7 es la casilla de la fila 4, columna 7.",
        );
        _ = writeln!(page, "<p class=\"place\">{key}</p>");
    }
}

fn write_fault(fault: &Fault, style: SentenceStyle, page: &mut String) {
    let alphabet = fault.case.details().symbols().map_or(style.alphabet, |own| own.alphabet());
    let style = SentenceStyle { alphabet, ..style };
    let (language, number) = (style.language, fault.number);
    let case = worded!(language, "Case {number}", "Caso {number}");
    let place = fault.place.in_words(language);
    let (heading, about) = match &fault.case.id {
        Some(id) => (&**id, vec![case.as_str(), &place]),
        None => (case.as_str(), vec![place.as_str()]),
    };
    let about: Vec<&str> = about.into_iter().filter(|words| !words.is_empty()).collect();
    _ = writeln!(
        page,
        "<section>\n<h2>{}</h2>\n<p class=\"place\">{}</p>\n<ul>",
        text(heading),
        text(&about.join(" · "))
    );
    for violation in &fault.violations {
        _ = writeln!(
            page,
            "<li><b>{}.</b> {}</li>",
            rule_name(violation.rule, language),
            sentence(&violation.message)
        );
    }
    let others = fault.error.iter().map(|error| &error.cause).chain(&fault.case.details().notes);
    for message in others {
        _ = writeln!(page, "<li>{}</li>", sentence(&message.in_words(language)));
    }
    page.push_str("</ul>\n");
    let remedies = remedies(fault, style);
    if !remedies.is_empty() {
        let label = language.pick("Proposed repair", "Corrección propuesta");
        _ = writeln!(page, "<p class=\"remedy\"><b>{label}.</b> {}</p>", text(&remedies.join(" ")));
    }
    page.push_str("<div class=\"grids\">\n");
    write_grids(fault, style, page);
    page.push_str("</div>\n</section>\n");
}

/// The puzzle, its answer if that is at fault, and what to print in place of either.
fn write_grids(
    fault: &Fault,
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
    draw("The grid", "La cuadrícula", grid, marked(false));
    let wrong_cells = marked(true);
    if let Some(answer) = fault
        .case
        .answer
        .as_deref()
        .filter(|_| fault.breaks(Rule::Answer) || !wrong_cells.is_empty())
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
