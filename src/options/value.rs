//! The types that an option can have.

use std::fmt::Display;
use std::time::Duration;

use givens_core::grid::Symmetry;
use givens_core::language::Language;
use givens_core::message::{Commas, Message};
use givens_core::symbols::Symbols;
use givens_engine::check::{HouseLevels, Keys, Minimal, Profile};
use givens_engine::logic::{Grade, Rating, Scale, Technique};
use givens_read::{Boxes, Format, SkippedPages, VariantNames};
use strum::VariantArray;

use super::messages::Allowed;

/// What an option takes, for help and for the OpenAPI document.
#[cfg_attr(
    not(all(test, feature = "openapi")),
    expect(dead_code, reason = "a test writes the OpenAPI document")
)]
pub(crate) enum Kind {
    Switch,
    Whole { min: u64, max: u64 },
    Decimal { min: f64, max: f64 },
    Choice(Vec<String>),
    Text { pattern: Option<&'static str> },
}

impl Kind {
    pub(crate) fn add_choice(&mut self, name: &str) {
        if let Self::Choice(names) = self {
            names.push(name.to_owned());
        }
    }
}

/// The value of an option.
pub(crate) trait Value: Sized {
    fn kind() -> Kind;

    /// Reads the value, or says what is allowed.
    fn parse(text: &str) -> Result<Self, Message>;
}

/// A whole number within inclusive bounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number<const MIN: u64, const MAX: u64>(pub(crate) u64);

impl<const MIN: u64, const MAX: u64> Value for Number<MIN, MAX> {
    fn kind() -> Kind {
        Kind::Whole { min: MIN, max: MAX }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        let number = text.parse().ok().filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or_else(|| Allowed::Whole { min: MIN, max: MAX }.into())
    }
}

/// A time limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seconds(pub(crate) Duration);

impl Seconds {
    const MIN: f64 = 0.001;
    const MAX: f64 = 1e6;
}

impl Value for Seconds {
    fn kind() -> Kind {
        Kind::Decimal { min: Self::MIN, max: Self::MAX }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        let seconds = text.parse().ok().filter(|seconds| (Self::MIN..=Self::MAX).contains(seconds));
        let allowed = || Allowed::Seconds { min: Self::MIN, max: Self::MAX }.into();
        seconds.map(Duration::from_secs_f64).map(Self).ok_or_else(allowed)
    }
}

impl Value for Rating {
    fn kind() -> Kind {
        Kind::Decimal { min: 0.0, max: 20.0 }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        text.parse().ok().and_then(Self::from_decimal).ok_or_else(|| Allowed::Rating.into())
    }
}

impl Value for bool {
    fn kind() -> Kind {
        Kind::Switch
    }

    fn parse(text: &str) -> Result<Self, Message> {
        // Python's clients write `True`, and a bare `?details` has no value at all.
        match text.to_ascii_lowercase().as_str() {
            "true" | "1" | "" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(Allowed::Switch.into()),
        }
    }
}

impl Value for String {
    fn kind() -> Kind {
        Kind::Text { pattern: None }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        let fits = text.chars().count() <= 1_000;
        fits.then(|| text.to_owned()).ok_or_else(|| Allowed::Text.into())
    }
}

impl Value for Boxes {
    fn kind() -> Kind {
        Kind::Text { pattern: Some("^(none|[0-9]{1,2}x[0-9]{1,2})$") }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        Ok(text.parse()?)
    }
}

impl Value for HouseLevels {
    fn kind() -> Kind {
        Kind::Text { pattern: Some("^[^,]+:[0-9.]+(,[^,]+:[0-9.]+)*$") }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        Ok(text.parse()?)
    }
}

impl Value for Keys {
    fn kind() -> Kind {
        Kind::Text { pattern: Some("^([0-9a-f]{10}(,[0-9a-f]{10})*)?$") }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        Ok(text.parse()?)
    }
}

impl Value for SkippedPages {
    fn kind() -> Kind {
        Kind::Text { pattern: Some("^[0-9:,-]*$") }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        text.parse()
    }
}

impl Value for VariantNames {
    fn kind() -> Kind {
        Kind::Text { pattern: Some("^[a-z_]+(,[a-z_]+)*$") }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        Ok(text.parse()?)
    }
}

impl Value for Symbols {
    fn kind() -> Kind {
        Kind::Text { pattern: Some("^.{1,25}$") }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        Ok(text.parse()?)
    }
}

/// The variant that is written `text`, or the list of those allowed.
pub(crate) fn by_name<T: VariantArray + Display + Copy>(text: &str) -> Result<T, Message> {
    let found = T::VARIANTS.iter().copied().find(|variant| variant.to_string() == text);
    found.ok_or_else(|| {
        let names: Vec<String> = T::VARIANTS.iter().map(T::to_string).collect();
        Allowed::Choice { names: Commas(names) }.into()
    })
}

/// Makes options of enums, whose values are the names of their variants.
macro_rules! choice {
    ($($type:ty),+) => {$(
        impl $crate::options::Value for $type {
            fn kind() -> $crate::options::Kind {
                let variants = <Self as strum::VariantArray>::VARIANTS;
                $crate::options::Kind::Choice(variants.iter().map(Self::to_string).collect())
            }

            fn parse(text: &str) -> Result<Self, givens_core::message::Message> {
                $crate::options::by_name(text)
            }
        }
    )+};
}

pub(crate) use choice;

choice!(Profile, Symmetry, Minimal, Grade, Scale, Technique, Language, Format);
