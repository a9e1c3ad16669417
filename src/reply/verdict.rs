//! Verdicts, and what stands in place of one.

use givens_core::book::Standing;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::message::Voice;
use givens_engine::check::{Key, Keys, Violation};
use serde::Serialize;

/// `SI` if the puzzle breaks no rule, otherwise `NO`.
#[derive(Clone, Copy, Serialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub(crate) enum Verdict {
    Si,
    No,
}

impl Verdict {
    #[inline]
    pub(crate) fn of(is_valid: bool) -> Self {
        if is_valid { Self::Si } else { Self::No }
    }
}

/// What stands in place of an operation's fields when a case gets no answer.
#[derive(Serialize)]
pub(crate) struct Failure {
    pub(crate) error: KeyedError,
}

/// Why one case got no answer. It never stands for a verdict.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = CaseError))]
pub(crate) struct KeyedError {
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(inline))]
    pub(crate) error: CaseError,
    /// What `accept` takes to let this case pass. A timeout has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub(crate) key: Option<Key>,
}

impl KeyedError {
    pub(crate) fn new(case: &Case, error: &CaseError, voice: Voice) -> Self {
        Self { key: Key::of_error(case, error), error: error.in_voice(voice).into_owned() }
    }
}

/// A finding that `accept` has named.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged)]
pub(crate) enum Accepted {
    Violation(Violation),
    Error(KeyedError),
}

/// The verdict on words that the book does not bear out, or on a case whose error was accepted.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(crate) struct BareVerdict {
    pub(crate) verdict: Verdict,
    /// Whether the verdict is `SI`.
    pub(crate) valid: bool,
    pub(crate) violations: Vec<Violation>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    pub(crate) accepted: Vec<Accepted>,
}

impl BareVerdict {
    /// That on a `case` which has `error` in place of a result, if it gets one.
    pub(crate) fn of(case: &Case, error: &CaseError, keys: &Keys, voice: Voice) -> Option<Self> {
        let book = case.details().in_book();
        let accepted = match book.faults.first().filter(|_| book.standing == Standing::Words) {
            Some(fault) => {
                match Violation::of_words(case.id.as_deref().unwrap_or_default(), fault, voice) {
                    own if keys.include(own.key) => Accepted::Violation(own),
                    own => {
                        return Some(Self {
                            verdict: Verdict::No,
                            valid: false,
                            violations: vec![own],
                            accepted: Vec::new(),
                        });
                    }
                }
            }
            None if keys.is_empty() || !keys.include(Key::of_error(case, error)?) => return None,
            None => Accepted::Error(KeyedError::new(case, error, voice)),
        };
        Some(Self {
            verdict: Verdict::Si,
            valid: true,
            violations: Vec::new(),
            accepted: vec![accepted],
        })
    }
}
