//! The words that we know in files, in six languages. `words.tsv` lists them all.
//!
//! Case, accents, spacing and a plural in `s` or `es` make no difference: `Título`, `puzzle_id`,
//! `Soluciones`. A word that stands in two rows has the meaning of the first.

mod meaning;
mod terms;
mod words;

pub use meaning::{Column, Cue, Kinds, Meaning, Variant};
pub use terms::{Term, column, is_answer_name, level_rank, terms};
pub use words::{Word, fold, word};
