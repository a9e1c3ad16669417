//! The options that operations share.

use givens_core::symbols::Symbols;
use givens_read::{Boxes, Format, ReadOptions, SkippedPages, VariantNames};

use super::messages::RequestFault;
use super::rejection::Rejection;
use crate::options::{Number, Options, Seconds, choice, options};
use crate::read::usual_options;
use crate::reply::{GridForm, ReplyFormat};

choice!(ReplyFormat, GridForm);

options! {
    pub(crate) struct InputOptions {
        /// The format of the input. By default it is told from the bytes.
        input: Format,
        /// The side of the grids. By default it is inferred.
        size: Number<1, 25>,
        /// The width and height of a box, such as `3x2`, or `none` for a Latin square. By default
        /// the squarest box, wide rather than tall.
        r#box: Boxes,
        /// The characters that stand for the digits, in order, in the input and in the reply.
        symbols: Symbols,
        /// Whether full grids are the answers to the puzzles of the request. By default they are
        /// where a heading, a sheet, a file's name or the layout says so.
        pair_answers: bool,
        /// Pages of a PDF that are not checked, by their place in the file, such as `2,30-32`.
        /// `2:5` is page 5 of the second file alone.
        skip_pages: SkippedPages,
        /// Keep what the file holds beside each grid: its answer, its own symbols, its other columns,
        /// and the text of an unreadable case. A JSON result then has `as_read`.
        as_read: bool,
        /// Rules that every case has beside its own, with commas between them: `x`, `diagonal`,
        /// `antidiagonal`, `windoku`, `disjoint`, `anti_knight`, `anti_king`, `non_consecutive`,
        /// `all_black_dots`, `all_xv`. `none` overrides a title that names a variant. Generating
        /// takes `x`, `windoku`, `jigsaw`, `killer`, `odd_even` and `samurai`.
        variant: VariantNames,
        /// Hold the input to the letter of the judge problem, and refuse whatever a contestant's
        /// program could not read.
        strict: bool,
    }
}

impl InputOptions {
    /// How to read the input of an operation that has the options `All`.
    pub(crate) fn resolve<All: Options>(self) -> Result<ReadOptions, Rejection> {
        if let Some(kind) = self.variant.as_ref().and_then(|names| names.with_cells.first()) {
            return Err(Rejection::malformed(RequestFault::VariantToGenerate { kind: *kind }));
        }
        let options = ReadOptions {
            input: self.input,
            size: self.size.map(|size| size.0 as u8),
            boxes: self.r#box,
            symbols: self.symbols,
            pair_answers: self.pair_answers,
            skip_pages: self.skip_pages.unwrap_or_default(),
            strict: self.strict == Some(true),
            as_read: self.as_read == Some(true),
            variant: self.variant,
            has_option: Some(All::has),
            ..usual_options()
        };
        options.shape().map_err(Rejection::malformed)?;
        Ok(options)
    }
}

options! {
    pub(crate) struct ReplyOptions {
        /// The format of the reply. By default JSON for JSON input and text for any other, unless
        /// `Accept` asks otherwise.
        format: ReplyFormat,
        /// How JSON writes a grid: as one string (the default) or as rows of numbers.
        grids: GridForm,
        /// How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe
        /// stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        spreadsheet: bool,
    }
}

options! {
    pub(crate) struct TimeOptions {
        /// Seconds for the whole request. A server's own limit, by default 30, cannot be raised.
        timeout: Seconds,
    }
}

options! {
    pub(crate) struct CaseTimeOptions {
        /// Seconds for one case. On a server the default is 5.
        case_timeout: Seconds,
    }
}
