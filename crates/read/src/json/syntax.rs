//! Checking that a text is valid JSON, without keeping any of it.

use std::fmt;

use givens_core::budget::Timeout;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;

use crate::Pass;

/// Whether `text` is valid JSON values, nested less than 128 deep.
///
/// There are several where `curl -d` has stripped the line ends of a file.
pub(super) fn check(text: &str, pass: &Pass) -> Result<serde_json::Result<()>, Timeout> {
    let mut parser = Deserializer::from_str(text);
    while parser.end().is_err() {
        if let Err(error) = Check(pass).deserialize(&mut parser) {
            return pass.spend(0).map(|()| Err(error));
        }
    }
    Ok(Ok(()))
}

/// Visits a value and keeps nothing. Unlike `IgnoredAny` it is bound by the parser's limit on
/// nesting, and by the budget.
#[derive(Clone, Copy)]
struct Check<'c, 's>(&'c Pass<'s>);

impl Check<'_, '_> {
    /// Calls `next` until it has no more.
    #[inline]
    fn all<E: de::Error>(self, mut next: impl FnMut() -> Result<bool, E>) -> Result<(), E> {
        for count in 0_usize.. {
            if count % 32 == 0 {
                self.0.spend(0).map_err(E::custom)?;
            }
            if !next()? {
                break;
            }
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Check<'_, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Check<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    accept!(visit_unit(), visit_bool(bool), visit_str(&str));
    accept!(visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.all(|| Ok(list.next_element_seed(self)?.is_some()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        self.all(|| Ok(object.next_entry_seed(self, self)?.is_some()))
    }
}
