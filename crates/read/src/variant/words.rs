//! The words by which a file declares rules beyond the classic ones.

use givens_core::vocabulary::fold;

/// Members and columns that hold a rule, in ipuz, f-puzzles, SudokuPad and at large, folded.
const RULES: [&str; 46] = [
    "antiking",
    "antiknight",
    "arrow",
    "arrows",
    "betweenline",
    "boxindexer",
    "cage",
    "cages",
    "clone",
    "columnindexer",
    "constraints",
    "diagonal",
    "diagonals",
    "difference",
    "disjointgroups",
    "doublearrow",
    "entropicline",
    "even",
    "extraregion",
    "jaulas",
    "killercage",
    "littlekillersum",
    "lockout",
    "maximum",
    "minimum",
    "modularline",
    "nabner",
    "negative",
    "nonconsecutive",
    "odd",
    "palindrome",
    "quadruple",
    "ratio",
    "regions",
    "regionsumline",
    "renban",
    "rowindexer",
    "sandwichsum",
    "skyscraper",
    "slowthermometer",
    "thermometer",
    "whispers",
    "xsum",
    "xv",
    "zipperline",
    "zones",
];

/// What the name of a flag or a list has in it, if that holds a rule: `main_diagonals`.
const RULE_WORDS: [&str; 10] = [
    "killer",
    "diagonal",
    "jigsaw",
    "irregular",
    "windoku",
    "thermo",
    "kropki",
    "knight",
    "sandwich",
    "consec",
];

/// The members of f-puzzles and SudokuPad that draw on the grid. Only prose says what they mean.
const DRAWINGS: [&str; 7] =
    ["line", "circle", "rectangle", "text", "lines", "overlays", "underlays"];

const VARIANTS: [&str; 20] = [
    "killer",
    "asesino",
    "diagonal",
    "jigsaw",
    "irregular",
    "hyper",
    "windoku",
    "samurai",
    "thermo",
    "kropki",
    "knight",
    "sudoku-x",
    "x-sudoku",
    "sudokux",
    "sudoku x",
    "coloursudoku",
    "kenken",
    "kendoku",
    "kakuro",
    "str8ts",
];

/// Whether a member or column of this name holds an extra rule, unless it is empty.
pub(crate) fn is_rule(name: &str) -> bool {
    let name = fold(name);
    RULES.iter().any(|rule| rule.as_bytes() == &name[..])
}

/// Whether a flag or a list of this name holds an extra rule, unless it is empty.
pub(crate) fn mentions_rule(name: &str) -> bool {
    let name = fold(name);
    RULE_WORDS.iter().any(|word| name.windows(word.len()).any(|part| part == word.as_bytes()))
}

/// Whether a list of objects with this name is a drawing, which may stand for a rule.
pub(crate) fn is_drawing(name: &str) -> bool {
    DRAWINGS.contains(&name)
}

/// Whether the value of a `variant` or `type` field, or the page of an address, names a variant.
pub(crate) fn is_named(value: &str) -> bool {
    let value = value[..value.floor_char_boundary(64)].to_ascii_lowercase();
    value == "x" || VARIANTS.iter().any(|variant| value.contains(variant))
}
