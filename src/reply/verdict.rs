//! Verdicts, and what stands in place of one.

use givens_core::book::Standing;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::message::{Place, Voice, Words};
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

/// A violation, and for the editor's page what that would otherwise have to work out for itself.
#[derive(Serialize)]
pub(crate) struct ShownViolation {
    #[serde(flatten)]
    pub(crate) violation: Violation,
    #[serde(flatten)]
    for_page: Option<Box<ForPage>>,
}

#[derive(Serialize)]
struct ForPage {
    name: &'static str,
    /// Whether its cells are those of the answer, and where it stands if that is at neither grid.
    in_answer: bool,
    at: Option<Place>,
    /// Whether only a change to the file's layout mends it, and which.
    remedy: Option<String>,
    /// The level to print.
    level: Option<String>,
}

impl ShownViolation {
    pub(crate) fn new(violation: Violation, level: Option<&str>, voice: Voice) -> Self {
        let for_page = voice.is_for_page.then(|| ForPage {
            name: violation.rule.name(voice.language),
            in_answer: violation.is_in_answer,
            at: violation.in_book.as_ref().and_then(|fault| fault.at.clone()),
            remedy: violation.in_book.as_ref().map(|fault| fault.remedy.in_words(voice)),
            level: level.map(str::to_owned),
        });
        Self { violation, for_page: for_page.map(Box::new) }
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
    #[cfg_attr(feature = "openapi", schema(value_type = Violation))]
    Violation(ShownViolation),
    Error(KeyedError),
}

/// The verdict on words that the book does not bear out, or on a case whose error was accepted.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(crate) struct BareVerdict {
    pub(crate) verdict: Verdict,
    /// Whether the verdict is `SI`.
    pub(crate) valid: bool,
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Violation>))]
    pub(crate) violations: Vec<ShownViolation>,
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
                    own if keys.include(own.key) => {
                        Accepted::Violation(ShownViolation::new(own, None, voice))
                    }
                    own => {
                        return Some(Self {
                            verdict: Verdict::No,
                            valid: false,
                            violations: vec![ShownViolation::new(own, None, voice)],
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
