//! Where something stands in the files of a request.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::words::{Voice, Words};
use crate::grid::Cell;

/// Where something stands in the files of a request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Place {
    /// The name of the file, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, required = false))]
    pub file: Option<Arc<str>>,
    /// The name of the sheet, in a workbook.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, required = false))]
    pub sheet: Option<Arc<str>>,
    /// The page of a PDF, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub page: Option<u32>,
    /// The line, or the row of a sheet, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub line: Option<u32>,
    /// Which grid of a page or a picture that has several, from 1.
    #[serde(skip)]
    pub grid: Option<u32>,
    /// The number that is printed with the grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, required = false))]
    pub number: Option<Arc<str>>,
    /// The page number that is printed on the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, required = false))]
    pub folio: Option<Arc<str>>,
    /// The left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub bounds: Option<[f32; 4]>,
    /// By how many quarters the grid is turned clockwise, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub turn: Option<u8>,
    /// The heading that it stands under, in a word processor's file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, required = false))]
    pub heading: Option<Arc<str>>,
    /// The table that it stands in there, counted from the start of the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub table: Option<u32>,
}

/// Bounds are always numbers.
impl Eq for Place {}

impl Place {
    pub const NONE: Self = Self {
        file: None,
        sheet: None,
        page: None,
        line: None,
        grid: None,
        number: None,
        folio: None,
        bounds: None,
        turn: None,
        heading: None,
        table: None,
    };

    pub fn of_file(file: Option<&str>) -> Self {
        Self { file: file.map(Arc::from), ..Self::default() }
    }

    pub fn of_line(line: Option<u32>) -> Self {
        Self { line, ..Self::default() }
    }

    /// This place, with what it lacks taken from `other`.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            file: self.file.or(other.file),
            sheet: self.sheet.or(other.sheet),
            page: self.page.or(other.page),
            line: self.line.or(other.line),
            grid: self.grid.or(other.grid),
            number: self.number.or(other.number),
            folio: self.folio.or(other.folio),
            bounds: self.bounds.or(other.bounds),
            turn: self.turn.or(other.turn),
            heading: self.heading.or(other.heading),
            table: self.table.or(other.table),
        }
    }

    /// This place, without what it shares with `other`.
    pub(super) fn without(self, other: &Self) -> Self {
        fn own<T: PartialEq>(part: Option<T>, other: &Option<T>) -> Option<T> {
            part.filter(|part| other.as_ref() != Some(part))
        }
        Self {
            file: own(self.file, &other.file),
            sheet: own(self.sheet, &other.sheet),
            page: own(self.page, &other.page),
            line: own(self.line, &other.line).filter(|_| !other.is_in_document()),
            heading: own(self.heading, &other.heading),
            table: own(self.table, &other.table),
            ..self
        }
    }

    /// The bounds of `cell`, in a grid of so many columns and rows that stands here.
    pub fn bounds_of(&self, cell: Cell, (columns, rows): (u8, u8)) -> Option<[f32; 4]> {
        let [left, top, right, bottom] = self.bounds?;
        let corner = |step: u8| {
            let across = f32::from(cell.column + step) / f32::from(columns);
            let down = f32::from(cell.row + step) / f32::from(rows);
            let (x, y) = match self.turn {
                Some(1) => (1.0 - down, across),
                Some(2) => (1.0 - across, 1.0 - down),
                Some(3) => (down, 1.0 - across),
                _ => (across, down),
            };
            (left + x * (right - left), top + y * (bottom - top))
        };
        let ((x0, y0), (x1, y1)) = (corner(0), corner(1));
        Some([x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)])
    }

    /// Whether it is in a word processor's file, where no reader could find a line by its number.
    pub fn is_in_document(&self) -> bool {
        self.heading.is_some() || self.table.is_some()
    }
}

/// `book.xlsx, sheet Monday, line 12`, or as much of that as is known.
impl Words for Place {
    fn say(&self, Voice { language, is_placeless, .. }: Voice, f: &mut Formatter) -> fmt::Result {
        if is_placeless {
            return Ok(());
        }
        let mut separator = "";
        let mut part = |english, spanish, value: &dyn fmt::Display| {
            let separator = std::mem::replace(&mut separator, ", ");
            write!(f, "{separator}{}{value}", language.pick(english, spanish))
        };
        self.file.iter().try_for_each(|file| part("", "", file))?;
        self.sheet.iter().try_for_each(|sheet| part("sheet ", "hoja ", sheet))?;
        if let Some(page) = self.page.map(|page| page.to_string()) {
            let folio = self.folio.as_deref().filter(|&folio| folio != page);
            let folio = folio.map(|folio| format!(", folio {folio}")).unwrap_or_default();
            part("page ", "página ", &(page + &folio))?;
        }
        if let Some(heading) = &self.heading {
            part("under ", "bajo ", &format_args!("“{heading}”"))?;
        }
        self.table.iter().try_for_each(|table| part("table ", "tabla ", table))?;
        let line = self.line.filter(|_| !self.is_in_document());
        line.iter().try_for_each(|line| part("line ", "línea ", line))?;
        self.grid.iter().try_for_each(|grid| part("grid ", "cuadrícula ", grid))
    }
}
