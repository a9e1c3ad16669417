//! What the words round a grid say: a title, a heading, a caption or a sentence of rules.

mod caption;
mod gloss;
mod matter;
mod number;
mod reading;
mod run;
mod sentence;

pub use caption::{NumberedTitle, round_level, without_level};
pub use gloss::{Form, Gloss};
pub use matter::{
    Promise, calls_it_example, has_cue, heads_examples, is_pointer, pointer, promise,
};
pub use number::{Number, is_caption, name, number};
pub use reading::{Title, is_answer_word, is_section, level, lone_level, names_answers};
pub use run::{Break, breaks, is_run};
pub use sentence::{
    Force, Stated, is_sentence, may_state_rule, opens_rules, sentences, speaks_of_outside,
    stated_in,
};
