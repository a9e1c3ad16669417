//! Addresses of any site, with the cells in their path, query or fragment.

use givens_core::error::CaseError;
use givens_core::vocabulary;

use crate::draft::{Cells, Draft, excerpt, unknown_constraint, unreadable};
use crate::likeness::is_like_grid;
use crate::messages::LinkFault;
use crate::variant;

/// The endings of an article or a download, which a file may cite as its source.
const DOCUMENTS: [&str; 6] = [".html", ".htm", ".txt", ".pdf", ".csv", ".md"];

#[derive(Clone, Copy)]
pub(super) struct Address<'a> {
    host: &'a str,
    /// What follows the host.
    rest: &'a str,
}

impl<'a> Address<'a> {
    /// `https://example.com/…`, or `example.com/…` as people type it.
    pub(super) fn of(word: &'a str) -> Option<Self> {
        let after_scheme = word.split_once(":/").or_else(|| word.split_once("//"));
        let after_scheme = after_scheme
            .filter(|(scheme, _)| {
                !scheme.is_empty() && scheme.bytes().all(|b| b.is_ascii_alphanumeric() || b == b':')
            })
            .filter(|(scheme, _)| scheme.contains(char::is_alphabetic))
            .map(|(_, rest)| rest.trim_start_matches('/'));
        let text = after_scheme.unwrap_or(word);
        let (host, rest) = text.split_at(text.find(['/', '?', '#'])?);
        let is_word = |text: &str| text.len() >= 2 && text.bytes().all(|b| b.is_ascii_lowercase());
        let is_host = host.starts_with(char::is_alphabetic)
            && host.rsplit_once('.').is_some_and(|(_, domain)| is_word(domain))
            && !host.contains([',', ';', ':'])
            && !host.contains("..");
        (after_scheme.is_some() || is_host).then_some(Self { host, rest })
    }

    pub(super) fn has_cells(self) -> bool {
        self.grids().next().is_some() || self.variant().is_some() && self.rest.len() > 48
    }

    /// Whether it points to one item of a site, as `/play?id=12` and `/daily/2026-01-01` do.
    pub(super) fn names_one_item(self) -> bool {
        let has_query = self.rest.split_once(['?', '#']).is_some_and(|(_, query)| query.len() > 1);
        let is_document = DOCUMENTS.iter().any(|ending| self.rest.ends_with(ending));
        has_query || !is_document && self.rest.contains(|found: char| found.is_ascii_digit())
    }

    /// Each part that is like a grid, with its name in the query.
    fn grids(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.rest.split(['?', '&', '#']).flat_map(|field| {
            let (name, value) = field.split_once('=').unwrap_or(("", field));
            // Slashes and commas part the cells of one grid, or else a grid from what is beside it.
            let parts = value.split(['/', ',', ';']);
            let is_grid = |part: &&str| is_like_grid(part);
            let is_parted =
                parts.clone().any(|part| part.len() > 32 && is_grid(&part)) || !is_like_grid(value);
            let parts = value.split(move |found| is_parted && "/,;".contains(found));
            parts.filter(is_grid).map(move |part| (name, without_extension(part)))
        })
    }

    /// The page or parameter that names a variant: `/SudokuX.aspx?…`, `?type=killer&…`.
    pub(super) fn variant(self) -> Option<&'a str> {
        self.rest
            .split(['/', '?', '&', '#', '='])
            .find(|part| part.len() > 1 && !is_like_grid(part) && variant::names_variant(part))
    }
}

/// The clues in an address. Its answer goes into `draft`.
pub(super) fn read<'a>(word: &'a str, draft: &mut Draft<'a>) -> Result<Cells<'a>, CaseError> {
    let address = Address::of(word).unwrap_or(Address { host: word, rest: "" });
    if let Some(page) = address.variant().filter(|_| address.grids().count() != 1) {
        return Err(unknown_constraint(page));
    }
    let (answers, puzzles): (Vec<_>, Vec<_>) =
        address.grids().partition(|(name, _)| vocabulary::is_answer_name(name));
    draft.answer = answers.first().map(|(_, cells)| Cells::Text(cells));
    match puzzles[..] {
        [(_, cells)] => Ok(Cells::Text(cells)),
        [] => Err(unreadable(LinkFault::NoGrid { host: excerpt(address.host) })),
        _ => Err(unreadable(LinkFault::SeveralGrids)),
    }
}

/// `…/004300209….png`
fn without_extension(part: &str) -> &str {
    let endings = [".png", ".svg", ".json"].iter().chain(&DOCUMENTS);
    endings.into_iter().find_map(|ending| part.strip_suffix(ending)).unwrap_or(part)
}
