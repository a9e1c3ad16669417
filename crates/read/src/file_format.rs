//! The formats that can be named.

use givens_core::same_in_every_language;

/// A file format that can be written, and read on demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// The number of cases, then nine rows for each, with `-` for a blank.
    Judge,
    /// One puzzle a line.
    Line,
    /// Grids drawn over several lines.
    Grid,
    /// An object with the cases under `grids`.
    Json,
    /// A table with one puzzle a row.
    Csv,
    /// SadMan Sudoku.
    Sdk,
    /// OpenSudoku XML.
    OpenSudoku,
    /// One puzzle in the ipuz format.
    Ipuz,
    /// A LaTeX document for the `sudoku` package.
    Latex,
    /// One f-puzzles link a line.
    Fpuzzles,
    /// One game id of Simon Tatham's Solo a line.
    Solo,
}

impl Format {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Judge | Self::Line | Self::Grid | Self::Sdk | Self::Fpuzzles | Self::Solo => {
                "text/plain; charset=utf-8"
            }
            Self::Json | Self::Ipuz => "application/json",
            Self::Csv => "text/csv; charset=utf-8",
            Self::OpenSudoku => "application/xml",
            Self::Latex => "application/x-latex",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Judge | Self::Line | Self::Grid | Self::Fpuzzles | Self::Solo => "txt",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Sdk => "sdk",
            Self::OpenSudoku => "opensudoku",
            Self::Ipuz => "ipuz",
            Self::Latex => "tex",
        }
    }
}

same_in_every_language!(Format);
