//! The value of `skip_pages=`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use givens_core::message::Message;

use crate::messages::BookSlip;

const MAX_RANGES: usize = 1000;

/// Ranges of pages, each of every file or of the one with some number, from 1.
#[derive(Clone, Debug, Default)]
pub struct SkippedPages(Vec<(Option<usize>, RangeInclusive<u32>)>);

impl SkippedPages {
    /// Those of the file at `index`.
    pub(crate) fn of_file(&self, index: usize) -> Self {
        let own = self.0.iter().filter(|(file, _)| file.is_none_or(|file| file == index + 1));
        Self(own.cloned().collect())
    }

    pub(crate) fn include(&self, page: u32) -> bool {
        self.0.iter().any(|(_, pages)| pages.contains(&page))
    }
}

impl FromStr for SkippedPages {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let number = |text: &str| text.trim().parse::<u32>().ok().filter(|&number| number > 0);
        let range = |text: &str| {
            let (file, pages) = match text.split_once(':') {
                Some((file, pages)) => (Some(number(file)? as usize), pages),
                None => (None, text),
            };
            let (first, last) = pages.split_once(['-', '–']).unwrap_or((pages, pages));
            Some((file, number(first)?..=number(last)?)).filter(|(_, pages)| !pages.is_empty())
        };
        let parts = text.split(',').filter(|part| !part.trim().is_empty());
        let ranges = parts.map(range).collect::<Option<Vec<_>>>();
        let ranges = ranges.filter(|ranges| ranges.len() <= MAX_RANGES);
        ranges.map(Self).ok_or_else(|| BookSlip::BadPages.into())
    }
}
