//! Word, OpenDocument and HTML files, and what is refused of them and of other containers.

use std::io::{Cursor, Write};

use super::ReadErrorKind::{Syntax, TooLarge, Unusable};
use super::files::{Markup, docx, open_document, zipped};
use super::inputs::input;
use super::*;

const MARKUPS: [Markup; 3] = [Markup::HTML, Markup::WORD, Markup::OPEN];

/// It has nothing in its first row and column.
const EDGELESS: &str =
    "..........7.3....4.....2....492...85..........3...416....1..........8.91..49.7...";

fn csv(cells: &str, side: usize) -> String {
    rows(cells, side, |_, row| joined(row, ",").replace('.', "") + "\n")
}

#[test]
fn tables_may_be_nested_or_have_a_header() {
    for markup in MARKUPS {
        let [sample, edgeless] = [SAMPLE, EDGELESS].map(|cells| markup.table(&csv(cells, 9)));
        let [one, two] = ["One", "Two"].map(|title| markup.paragraph(title));
        let tile = |band: usize, stack: usize| {
            let cells: String =
                (0..3).map(|row| &EDGELESS[27 * band + 9 * row + 3 * stack..][..3]).collect();
            markup.table(&csv(&cells, 3))
        };
        let tiled =
            markup.table_of((0..3).map(|band| (0..3).map(|stack| tile(band, stack)).collect()));
        let paragraphs = |cells| rows(cells, 9, |_, row| markup.paragraph(&joined(row, " ")));
        for body in [
            format!("{one}{sample}{two}{edgeless}"),
            format!("{one}{}{two}{tiled}", paragraphs(SAMPLE)),
            markup.table_of([vec![format!("{one}{sample}"), format!("{two}{edgeless}")]]),
            markup.table_of([
                vec![one.clone(), two.clone()],
                vec![sample.clone(), paragraphs(EDGELESS)],
            ]),
            markup
                .table_of([vec![sample.clone(), edgeless.clone()], vec![one.clone(), two.clone()]]),
            markup.table(&format!("Title,Puzzle\nOne,{SAMPLE}\n")) + &two + &edgeless,
        ] {
            holds(markup.document(&body), &[SAMPLE, EDGELESS]);
            assert_eq!(ids(markup.document(&body)), ["One", "Two"], "{body}");
        }
        holds(markup.document(&edgeless.repeat(2)), &[EDGELESS; 2]);
    }
}

#[test]
fn a_figure_takes_the_numbered_caption_below_it() {
    let table = Markup::HTML.table(&csv(SAMPLE, 9));
    let figure = |caption| format!("<figure>{table}<figcaption>{caption}</figcaption></figure>");
    let page = format!(
        "<h1>Coffee Break</h1>{}{}<h2>Puzzle 3</h2>{}<figure>{table}<p>Puzzle 5</figure>{table}",
        figure("Puzzle 1"),
        figure("<p>2</p>"),
        figure("By Ana") + "<h2>Puzzle 4</h2>",
    );
    holds(&page, &[SAMPLE; 5]);
    assert_eq!(ids(&page), ["Puzzle 1", "2", "Puzzle 3", "Puzzle 4", "Puzzle 5"]);
}

#[test]
fn a_tag_parts_a_number_from_the_next_label() {
    let table = Markup::HTML.table(&csv(SAMPLE, 9));
    for (spans, title) in [
        ("<span>No. 3</span><span>Monday</span>", "No. 3 Monday"),
        ("<b>3</b>EASY", "3 EASY"),
        ("The 3<sup>rd</sup>", "The 3rd"),
    ] {
        assert_eq!(ids(format!("<p>{spans}</p>{table}")), [title]);
    }
}

#[test]
fn the_full_grids_of_a_document_are_answers() {
    for markup in [Markup::WORD, Markup::OPEN] {
        let body = [SAMPLE, SMALL, SOLUTION].map(|cells| markup.paragraph(cells)).concat();
        let answers: Vec<_> =
            cases(markup.document(&body)).into_iter().map(|case| case.answer).collect();
        assert_eq!(answers, [Some(grid(SOLUTION).into()), None]);
    }
}

#[test]
fn only_what_a_reader_would_see_counts() {
    let run = |text: &str| format!("<w:r><w:t>{text}</w:t></w:r>");
    let unseen =
        format!("<w:del>{}</w:del><w:r><w:rPr><w:vanish/></w:rPr><w:t>8</w:t></w:r>", run("9"));
    holds(
        docx(&format!(
            "<w:p>{}{unseen}<w:ins>{}</w:ins></w:p>",
            run(&SAMPLE[..40]),
            run(&SAMPLE[40..])
        )),
        &[SAMPLE],
    );
    let deleted_row = Markup::WORD.table(&csv(SAMPLE, 9)).replacen(
        "<w:tr>",
        "<w:tr><w:trPr><w:del/></w:trPr><w:tc/></w:tr><w:tr>",
        1,
    );
    holds(docx(&deleted_row), &[SAMPLE]);
    let comment = format!("<office:annotation><text:p>{SMALL}</text:p></office:annotation>");
    holds(open_document("text", &format!("<text:p>{comment}{SAMPLE}</text:p>")), &[SAMPLE]);

    let cell = |found| {
        format!("<td><input type=text value='{found}'><input value=1 type=hidden>").replace('.', "")
    };
    let form =
        rows(SAMPLE, 9, |_, row| format!("<tr>{}\n", row.chars().map(cell).collect::<String>()));
    let page = format!(
        "<html><script>'<p>{SMALL}</p>'</script><!-- {SMALL} -->\n<h1>A &amp;\n  B</h1>\n<table>{form}"
    );
    holds(&page, &[SAMPLE]);
    assert_eq!((ids(&page), cases(&page)[0].line), (vec!["A & B".into()], Some(4)));
    holds(format!("<p>{}</p>", bare(".").replace('\n', "<br>\n")).repeat(2), &[SAMPLE; 2]);
}

#[test]
fn a_file_of_another_kind_is_refused_as_what_it_is() {
    let compound = |stream| {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream(stream).unwrap().write_all(b"text").unwrap();
        file.into_inner().into_inner()
    };
    refused(
        zipped(&[("book/one.txt", SAMPLE.into())]),
        Syntax,
        "zip archive of other files, such as book/one.txt",
    );
    refused(zipped(&[("ppt/presentation.xml", String::new())]), Syntax, "export it as a PDF");
    refused(compound("WordDocument"), Unusable, "save it as .docx");
    refused(compound("EncryptedPackage"), Unusable, "password");
    refused(docx("<w:p><w:drawing><a:blip/></w:drawing></w:p>"), Unusable, "may be a puzzle");
    refused(b"{\\rtf1 ...}", Unusable, "RTF");
    refused(b"\x89PNG\r\n", Unusable, "a PDF or a picture is read only with");
    refused(
        "#include <stdio.h>\nint main() {\n  return solve(grid);\n}\n",
        Unusable,
        "source code",
    );
}

#[test]
fn a_document_is_bounded_whatever_it_unpacks_to() {
    let repeated = |cell| {
        let cell = format!(
            r#"<table:table-cell table:number-columns-repeated="16000">{cell}</table:table-cell>"#
        );
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>"#
        );
        open_document(
            "spreadsheet",
            &Markup::OPEN
                .table(&csv(SAMPLE, 9))
                .replace("</table:table>", &(row + "</table:table>")),
        )
    };
    holds(repeated(String::new()), &[SAMPLE]);
    refused(repeated(Markup::OPEN.paragraph(&"a".repeat(4000))), TooLarge, "too much text");
    refused(docx(&"<w:sdt>".repeat(100)), Syntax, "nested more than 64");
    refused("<table><tr><td>".repeat(100), Syntax, "nested more than 16");
    refused(docx(&Markup::WORD.paragraph(&"a".repeat(2 << 20))), TooLarge, "1 MiB");

    for name in [
        "book.docx",
        "book.html",
        "libreoffice/book.ods",
        "libreoffice/book.xls",
        "libreoffice/book.odt",
    ] {
        let body = input(name);
        let kind = |bytes, budget| {
            let quota = Quota::new(crate::ReadLimits { bytes, cases: 100 }, budget, &Unmetered);
            Document::open(&body, &options(""), &quota).err().map(|error| error.kind)
        };
        assert_eq!(
            kind(1 << 30, givens_core::budget::Budget::of_steps(1)),
            Some(ReadErrorKind::Timeout),
            "{name}"
        );
        assert_eq!(
            kind(body.len(), givens_core::budget::Budget::unlimited()),
            body.starts_with(b"PK").then_some(TooLarge),
            "{name}"
        );
        assert!(name.ends_with("html") || read(&body[..body.len() / 2]).is_err(), "{name}");
    }
}
