//! The size of a book's pages, and the page counts that a printer takes at that size.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use givens_core::same_in_every_language;

use super::bad_value::BadValue;
use super::limits::MAX_PAGES;

/// Points to the inch. Every length of a book is in points.
pub(crate) const INCH: f32 = 72.0;
pub(crate) const MILLIMETRE: f32 = INCH / 25.4;

/// A smaller page has no room between its margins.
const SIDES: RangeInclusive<f32> = 3.0 * INCH..=24.0 * INCH;

/// Few books are larger, so `15x21` more likely means centimetres.
const MAX_BARE_INCHES: f32 = 12.0;

/// A trim size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PageSize {
    #[default]
    A4,
    A5,
    Letter,
    Inches(f32, f32),
    Millimetres(f32, f32),
}

impl PageSize {
    /// The width and the height.
    pub(crate) fn points(self) -> (f32, f32) {
        match self {
            Self::A4 => Self::Millimetres(210.0, 297.0).points(),
            Self::A5 => Self::Millimetres(148.0, 210.0).points(),
            Self::Letter => Self::Inches(8.5, 11.0).points(),
            Self::Inches(width, height) => (width * INCH, height * INCH),
            Self::Millimetres(width, height) => (width / 25.4 * INCH, height / 25.4 * INCH),
        }
    }

    /// The page counts that Amazon's KDP takes for a black-and-white paperback.
    pub(crate) fn kdp_pages(self) -> RangeInclusive<usize> {
        let is_like = |other: Self| {
            let ((width, height), (other_width, other_height)) = (self.points(), other.points());
            (width - other_width).abs() < MILLIMETRE && (height - other_height).abs() < MILLIMETRE
        };
        let lower_limits = [(Self::Letter, 590), (Self::A4, 780)];
        let limit = lower_limits.into_iter().find(|&(size, _)| is_like(size));
        24..=limit.map_or(MAX_PAGES, |(_, most)| most)
    }
}

impl fmt::Display for PageSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::A4 => f.write_str("a4"),
            Self::A5 => f.write_str("a5"),
            Self::Letter => f.write_str("letter"),
            Self::Inches(width, height) if width.max(*height) > MAX_BARE_INCHES => {
                write!(f, "{width}x{height}in")
            }
            Self::Inches(width, height) => write!(f, "{width}x{height}"),
            Self::Millimetres(width, height) => write!(f, "{width}x{height}mm"),
        }
    }
}

impl FromStr for PageSize {
    type Err = BadValue;

    /// `a5`, `6x9`, `5.5 x 8.5 in`, `170×240mm`, `15,5x23 cm`.
    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.to_lowercase().replace(' ', "").replace(',', ".");
        let named = [Self::A4, Self::A5, Self::Letter].into_iter().find(|n| n.to_string() == text);
        let measured = || {
            let lengths = text.trim_end_matches(char::is_alphabetic);
            let (width, height) = lengths.split_once(['x', '×'])?;
            let unit = &text[lengths.len()..];
            let width: f32 = width.strip_suffix(unit).unwrap_or(width).parse().ok()?;
            let height: f32 = height.parse().ok()?;
            match unit {
                "" | "in" => Some(Self::Inches(width, height)),
                "mm" => Some(Self::Millimetres(width, height)),
                "cm" => Some(Self::Millimetres(10.0 * width, 10.0 * height)),
                _ => None,
            }
        };
        let size = named.or_else(measured);
        if let Some(Self::Inches(width, height)) = size
            && !text.ends_with("in")
            && width.max(height) > MAX_BARE_INCHES
        {
            return Err(BadValue::NoUnit { width, height });
        }
        let size = size.filter(|size| {
            let (width, height) = size.points();
            SIDES.contains(&width) && SIDES.contains(&height)
        });
        size.ok_or(BadValue::PageSize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_as_people_write_it() {
        for (text, size) in [
            ("A5", "a5"),
            ("8.5x11", "8.5x11"),
            ("5.5 x 8.5 in", "5.5x8.5"),
            ("6inx9in", "6x9"),
            ("12x12", "12x12"),
            ("15x21in", "15x21in"),
            ("170×240mm", "170x240mm"),
            ("15,5x23 cm", "155x230mm"),
        ] {
            assert_eq!(text.parse::<PageSize>().unwrap().to_string(), size);
        }
        assert!(
            "15x21".parse::<PageSize>().is_err_and(|error| error.to_string().contains("15x21cm"))
        );
        for text in ["", "a3", "170x240", "6x9pt", "2x9", "nanxnan", "infx9", "-6x9", "6x9x9", "6x"]
        {
            assert!(text.parse::<PageSize>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_limits_go_by_the_size_and_not_by_its_name() {
        let most = |text: &str| *text.parse::<PageSize>().unwrap().kdp_pages().end();
        let sizes = ["8.5x11", "216x279mm", "a4", "8.27x11.69", "6x9"];
        assert_eq!(sizes.map(most), [590, 590, 780, 780, 828]);
    }
}

same_in_every_language!(PageSize);
