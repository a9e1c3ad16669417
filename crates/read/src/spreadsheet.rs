//! What a spreadsheet leaves in a cell in place of its contents.

use givens_core::error::CaseError;

use super::draft::unreadable;
use crate::messages::CellFault;

/// The text of a cell whose formula has never been calculated, as in a file that a script wrote.
pub(crate) const UNCALCULATED: &str = "#FORMULA!";

const ERRORS: [&str; 12] = [
    "#REF!",
    "#N/A",
    "#VALUE!",
    "#NAME?",
    "#DIV/0!",
    "#NUM!",
    "#NULL!",
    "#SPILL!",
    "#¡REF!",
    "#N/D",
    "#¡VALOR!",
    "#¿NOMBRE?",
];

/// Why `field` no longer holds the grid that was typed into it: `5.09208E+77`, `#REF!`.
pub(crate) fn loss(field: &str) -> Option<CaseError> {
    if field.len() >= 30 {
        return None;
    }
    Some(unreadable(if is_rounded(field) {
        CellFault::Rounded { field: field.into() }
    } else if field == UNCALCULATED {
        CellFault::NoStoredValue
    } else if ERRORS.contains(&field) || field.starts_with("Err:5") {
        CellFault::SpreadsheetError { field: field.into() }
    } else {
        return None;
    }))
}

/// A hash such as `12345e678901` is no such number.
fn is_rounded(field: &str) -> bool {
    let Some((digits, exponent)) = field.split_once(['E', 'e']) else { return false };
    matches!(digits.as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'.' | b',', ..])
        && digits.bytes().skip(2).all(|byte| byte.is_ascii_digit())
        && exponent.parse::<u16>().is_ok_and(|exponent| (12..=308).contains(&exponent))
}
