//! What the words round a grid say: a title, a heading, a caption or a sentence of rules.

mod caption;
mod number;
mod reading;
mod sentence;

pub use caption::{NumberedTitle, without_level};
pub use number::{is_caption, is_pointer, name, number};
pub use reading::{Title, is_answer_word, is_section, level, lone_level, names_answers};
pub use sentence::{Force, Stated, is_sentence, may_state_rule, opens_rules, stated_in};
