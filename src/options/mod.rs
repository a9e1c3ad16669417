//! Options, declared once to serve as query parameters, flags and OpenAPI text.
//!
//! The service and the command both hand over names and values as text. [`options!`] declares a group of them, and a tuple
//! of groups is an operation's whole set.

use givens_core::language::Language;
use givens_core::message::Commas;

mod messages;
mod value;

pub(crate) use messages::{Allowed, OptionFault};
pub(crate) use value::{Kind, Number, Seconds, Value, by_name, choice};

/// The options of a request, as given.
pub(crate) type Pairs = [(String, String)];

/// The language that `pairs` ask for. It is told before they are parsed, so that a refusal has it too.
pub(crate) fn language(pairs: &Pairs) -> Language {
    let asked = pairs.iter().find(|(name, _)| name == "lang");
    asked.and_then(|(_, value)| by_name(value).ok()).unwrap_or_default()
}

/// What a route or a flag needs to know about one option.
pub(crate) struct Spec {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) kind: Kind,
}

/// A group of options, each of which may be left out.
pub(crate) trait Options: Default {
    /// Describes each option.
    fn specs() -> Vec<Spec>;

    /// Whether this group has an option called `name`.
    fn has(name: &str) -> bool {
        Self::default().set(name, "").is_some()
    }

    /// Sets an option, or gives `None` if this group has none of that name.
    fn set(&mut self, name: &str, value: &str) -> Option<Result<(), OptionFault>>;

    /// Reads the options, or says which is wrong and what is allowed.
    fn parse(pairs: &Pairs) -> Result<Self, OptionFault> {
        let mut options = Self::default();
        for (name, value) in pairs {
            options.set(name, value).unwrap_or_else(|| {
                let known: Vec<&str> = Self::specs().iter().map(|spec| spec.name).collect();
                Err(OptionFault::Unknown { name: start_of(name), known: Commas(known) })
            })?;
        }
        Ok(options)
    }
}

/// Parses `text` into the field of the option `name`.
pub(crate) fn assign<T: Value>(
    field: &mut Option<T>,
    name: &'static str,
    text: &str,
) -> Result<(), OptionFault> {
    if field.is_some() {
        return Err(OptionFault::Twice { name });
    }
    let value = T::parse(text).map_err(|allowed| OptionFault::Value {
        name,
        text: start_of(text),
        allowed,
    })?;
    *field = Some(value);
    Ok(())
}

/// The start of a user's text.
fn start_of(text: &str) -> String {
    text.chars().take(60).collect()
}

/// Declares a struct of optional fields that implements [`Options`]. Doc comments are the help.
macro_rules! options {
    ($(#[$meta:meta])* $vis:vis struct $group:ident {
        $($(#[doc = $help:literal])+ $field:ident: $type:ty,)+
    }) => {
        $(#[$meta])*
        #[derive(Default)]
        $vis struct $group {
            $($vis $field: Option<$type>,)+
        }

        impl $crate::options::Options for $group {
            fn specs() -> Vec<$crate::options::Spec> {
                vec![$($crate::options::Spec {
                    name: stringify!($field).trim_start_matches("r#"),
                    help: concat!($($help),+).trim_start(),
                    kind: <$type as $crate::options::Value>::kind(),
                },)+]
            }

            fn set(&mut self, name: &str, value: &str) -> Option<Result<(), $crate::options::OptionFault>> {
                $(
                    let own = stringify!($field).trim_start_matches("r#");
                    if name == own {
                        return Some($crate::options::assign(&mut self.$field, own, value));
                    }
                )+
                None
            }
        }
    };
}

pub(crate) use options;

impl Options for () {
    fn specs() -> Vec<Spec> {
        Vec::new()
    }

    fn set(&mut self, _: &str, _: &str) -> Option<Result<(), OptionFault>> {
        None
    }
}

impl<A: Options, B: Options> Options for (A, B) {
    fn specs() -> Vec<Spec> {
        A::specs().into_iter().chain(B::specs()).collect()
    }

    fn set(&mut self, name: &str, value: &str) -> Option<Result<(), OptionFault>> {
        self.0.set(name, value).or_else(|| self.1.set(name, value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use givens_core::grid::Symmetry;

    options! {
        #[derive(Debug)]
        struct Sample {
            /// A number
            /// on two lines.
            r#box: Number<1, 9>,
            /// A name.
            symmetry: Symmetry,
        }
    }

    fn parse(pairs: &[(&str, &str)]) -> Result<Sample, OptionFault> {
        Sample::parse(
            &pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn one_declaration_gives_values_and_help() {
        let sample = parse(&[("box", "9"), ("symmetry", "diagonal")]).unwrap();
        assert_eq!((sample.r#box.unwrap().0, sample.symmetry), (9, Some(Symmetry::Diagonal)));
        assert_eq!(
            (Sample::specs()[0].name, Sample::specs()[0].help),
            ("box", "A number on two lines.")
        );
    }

    #[test]
    fn an_error_names_the_option_and_what_is_allowed() {
        let error = |pairs| parse(pairs).unwrap_err().to_string();
        assert_eq!(
            error(&[("box", "10")]),
            r#"box cannot be "10": give a whole number from 1 to 9"#
        );
        assert_eq!(
            error(&[("bx", "1")]),
            r#"there is no option "bx"; the options are box, symmetry"#
        );
        assert_eq!(error(&[("box", "1"), ("box", "1")]), "the option box is given twice");
        assert!(error(&[("symmetry", "")]).contains("give one of none, rotate180, rotate90"));
    }
}
