//! Where something stands in the files of a request.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::words::{Voice, Words};

/// Where something stands in the files of a request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Place {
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
        }
    }

    /// This place, without what it shares with `other`.
    pub(super) fn without(self, other: &Self) -> Self {
        Self {
            file: self.file.filter(|file| other.file.as_ref() != Some(file)),
            sheet: self.sheet.filter(|sheet| other.sheet.as_ref() != Some(sheet)),
            page: self.page.filter(|&page| other.page != Some(page)),
            line: self.line.filter(|&line| other.line != Some(line)),
            grid: self.grid,
        }
    }
}

/// `book.xlsx, sheet Monday, line 12`, or as much of that as is known.
impl Words for Place {
    fn say(&self, Voice { language, .. }: Voice, f: &mut Formatter) -> fmt::Result {
        let mut separator = "";
        let mut part = |english, spanish, value: &dyn fmt::Display| {
            let separator = std::mem::replace(&mut separator, ", ");
            write!(f, "{separator}{}{value}", language.pick(english, spanish))
        };
        self.file.iter().try_for_each(|file| part("", "", file))?;
        self.sheet.iter().try_for_each(|sheet| part("sheet ", "hoja ", sheet))?;
        self.page.iter().try_for_each(|page| part("page ", "página ", page))?;
        self.line.iter().try_for_each(|line| part("line ", "línea ", line))?;
        self.grid.iter().try_for_each(|grid| part("grid ", "cuadrícula ", grid))
    }
}
