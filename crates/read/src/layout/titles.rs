//! The text of a title, and which of the grids side by side below it each part belongs to.

use std::borrow::Cow;
use std::ops::Range;

use super::strips::glyphs;
use crate::cells::delimiter;
use crate::page::Content;

/// Longer prose is a paragraph.
pub(super) const MAX_TITLE_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct Title<'a> {
    pub(super) text: Cow<'a, str>,
    /// The whole line, in which each word has its column.
    pub(super) line: Option<Content<'a>>,
    /// A level on a line of its own below it.
    pub(super) level: Option<String>,
    /// The line of a picture below it that shows no grid.
    pub(super) picture: Option<u32>,
}

impl<'a> Title<'a> {
    pub(super) fn plain(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub(super) fn of_line(line: Content<'a>, text: &'a str) -> Self {
        // A spreadsheet pads a title with empty fields.
        let text = text.trim_matches([',', ';', '\t', ' ']);
        let text = match line {
            Content::Cells(row) if row.cells().nth(1).is_some() => {
                join(row.cells().map(|(_, text)| text)).into()
            }
            _ if text.contains("\"\"") => text.trim_matches('"').replace("\"\"", "\"").into(),
            _ => text.trim_matches('"').into(),
        };
        Self { text, line: Some(line), ..Self::default() }
    }

    /// One title for each of the grids that stand in these columns, of a sheet or else of text.
    pub(super) fn split(&self, grids: &[Range<usize>], in_cells: bool) -> Vec<String> {
        let parts: Vec<(usize, String)> = match self.line {
            Some(Content::Cells(row)) if in_cells => {
                row.cells().map(|(column, text)| (column, text.into())).collect()
            }
            Some(line) if in_cells => fields(line.text()),
            Some(line) => phrases(line.text(), grids),
            None => vec![(0, self.text.to_string())],
        };
        if parts.len() == grids.len() {
            return parts.into_iter().map(|(_, text)| text).collect();
        }
        let owner =
            |column: usize| grids.partition_point(|grid| grid.end <= column).min(grids.len() - 1);
        let of_grid = |index| {
            join(
                parts.iter().filter(|(column, _)| owner(*column) == index).map(|(_, text)| &**text),
            )
        };
        (0..grids.len()).map(of_grid).collect()
    }
}

fn join<'t>(texts: impl Iterator<Item = &'t str>) -> String {
    texts.map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The fields of a line of CSV that hold something, each with its column.
fn fields(text: &str) -> Vec<(usize, String)> {
    // A title may have a comma of its own, but no semicolons or tabs in a row.
    let padding = ["\t\t", ";;"].into_iter().find(|padding| text.contains(padding));
    let delimiter = padding
        .and_then(|padding| padding.chars().next())
        .or(delimiter(text))
        .filter(char::is_ascii);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter.unwrap_or(',') as u8)
        .from_reader(text.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    let filled = record.iter().map(str::trim).enumerate().filter(|(_, field)| !field.is_empty());
    filled.map(|(column, field)| (column, field.into())).collect()
}

/// The stretches of `text` between wide spaces, each with its column. One space is enough where the
/// next word starts with a grid.
fn phrases(text: &str, grids: &[Range<usize>]) -> Vec<(usize, String)> {
    let (mut phrases, mut end) = (Vec::<(usize, String)>::new(), 0);
    let has_wide_spaces = text.trim().contains("  ") || text.trim().contains('\t');
    let mut tabs = text
        .split_inclusive(|found: char| !found.is_whitespace())
        .map(|before| before.contains('\t'));
    for (column, found) in glyphs(text) {
        let starts_grid = !has_wide_spaces && grids.iter().any(|grid| grid.start == column);
        let is_apart = tabs.next() == Some(true) || column > end + 1 || column > end && starts_grid;
        match phrases.last_mut().filter(|_| !is_apart) {
            Some((_, phrase)) => {
                phrase.extend((column > end).then_some(' ').into_iter().chain([found]))
            }
            None => phrases.push((column, found.into())),
        }
        end = column + 1;
    }
    for (_, phrase) in &mut phrases {
        *phrase = phrase.trim_start_matches(['#', '%', '/', ' ']).into();
    }
    phrases
}
