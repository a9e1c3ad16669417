//! What the reader knows of the lines that it has passed.

use std::borrow::Cow;

use crate::assemble::Assembler;
use crate::layout::net::Net;
use crate::layout::reading::Precedent;
use crate::layout::titles::Title;
use crate::options::{Boxes, ReadOptions};
use crate::variant::map::Map;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Typed,
    /// Most numbers on a printed page are no part of any grid, and a link there repeats a drawn one.
    Printed {
        has_drawn_grids: bool,
    },
}

/// Where in a SadMan file a line is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SadMan {
    Read,
    /// Directly below the name of a section that is skipped: `[State]`, `[PencilMarks]`, `[Colours]`.
    Opened,
    /// Among the lines of such a section.
    Skipped,
}

pub(super) struct Reader<'a, 'r, 'c, 's> {
    pub(super) assembler: &'r mut Assembler<'c, 's>,
    pub(super) options: &'a ReadOptions,
    /// The title of the next grid.
    pub(super) title: Option<Title<'a>>,
    /// What a `box=` line says about the next grid.
    pub(super) boxes: Option<Boxes>,
    /// A map that stands above its grid, and its line.
    pub(super) map: Option<(Map, u32)>,
    pub(super) setting: Setting,
    /// The sentences since that title or, without one, since the last grid.
    pub(super) legend: String,
    pub(super) net: Net,
    /// The grids so far.
    pub(super) count: usize,
    pub(super) sadman: SadMan,
    /// The line, letter and text of what may be SadMan headers, since the last grid.
    pub(super) headers: Vec<(u32, &'a str, &'a str)>,
    pub(super) precedent: Option<Precedent>,
    /// A few numbers that were taken for a title, where the first row of a grid could stand.
    pub(super) loose_row: Option<Cow<'a, str>>,
    pub(super) is_at_top: bool,
    pub(super) is_below_rows: bool,
}
