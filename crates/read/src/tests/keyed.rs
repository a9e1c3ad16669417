//! Seeded properties of every layout that names its fields, and what its tests share.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;

/// The text of a file in `tests/inputs`.
macro_rules! input {
    ($name:literal) => {
        include_str!(concat!("../../../../tests/inputs/", $name))
    };
}
pub(super) use input;

/// The puzzle of most files in `tests/inputs`, and its answer.
pub(super) const PUZZLE: &str =
    "8.....6...2...3...14...59.7.589..32....5.2....36..457.5.97...13...3...5...4.....8";
pub(super) const ANSWER: &str =
    "895471632627893145143625987458967321971532864236184579569748213782319456314256798";

/// `pattern` with the sample for `@` and its solution for `$`.
pub(super) fn filled(pattern: &str) -> String {
    pattern.replace('@', SAMPLE).replace('$', SOLUTION)
}

/// Each case as its id, its level, and whether it has the sample's solution: `Monday/easy+`.
#[track_caller]
pub(super) fn summary(body: &str) -> String {
    let line = |case: Case| {
        assert_eq!(case.grid, Ok(grid(SAMPLE)), "in {body}");
        assert!(case.answer.as_ref().is_none_or(|answer| **answer == grid(SOLUTION)), "in {body}");
        let level = case.details().level.as_ref().map(|level| format!("/{level}"));
        let answer = if case.answer.is_some() { "+" } else { "" };
        format!("{}{}{answer}", case.id.as_deref().unwrap_or("?"), level.unwrap_or_default())
    };
    cases(body).into_iter().map(line).collect::<Vec<_>>().join(" ")
}

/// The slips that are tried in each layout.
const ROUNDS: usize = 200;

struct Entry {
    id: String,
    puzzle: Grid,
    answer: Grid,
}

/// How a file is laid out. In each part, `#` stands for an id, `@` for a puzzle and `$` for its
/// answer. The text between two `~` is written once for each entry, and `^` is a comma in all but
/// the last.
const LAYOUTS: [&str; 19] = [
    "[~@^~]",
    "[~\n{\"id\": \"#\", \"grid\": @, \"solution\": $}^~]",
    "~{\"Título\": \"#\", \"Tablero\": @, \"Respuesta\": $}\n~",
    "{\"book\": {\"author\": \"A\", \"games\": [~{\"pk\": \"#\", \"fields\": {\"start\": @}}^~]}}",
    "{~\"#\": @^~}",
    "{~\"#\": {\"quiz\": @, \"solution\": $}^~}",
    "{\"quizzes\": {~\"#\": @^~}, \"solutions\": {~\"#\": $^~}}",
    "{\"name\": [~\"#\"^~], \"puzzles\": [~@^~], \"answers\": [~$^~]}",
    "{\"columns\": [\"puzzle\", \"solution\"], \"index\": [~\"#\"^~], \"data\": [~[@, $]^~]}",
    "{\"values\": [[\"Nº\", \"Sudoku\", \"Solución\"], ~[\"#\", @, $]^~]}",
    "puzzles:\n~  - id: #\n    puzzle: @\n    solution: $\n~",
    "~- title: #\n  grid: @\n~",
    "~---\nname: #\nboard: @\nanswer: $\n~",
    "~#:\n  puzzle: @\n  solution: $\n~",
    "puzzles:\n~- @\n~",
    "<opensudoku>\n~<game note=\"#\" data=\"%\"/>\n~</opensudoku>",
    "<opensudoku version='3'><folder name='A'>~<game cells_data='&' user_note='#' />~</folder></opensudoku>",
    "<book>\n~<item id=\"#\"><problem>%</problem></item>\n~</book>",
    "~https://example.com/play/% #\n~",
];

fn entries(count: usize, rng: &mut ChaCha8Rng) -> Vec<Entry> {
    let entry = |index| {
        let answer = givens_core::testing::disguise(&grid(SOLUTION), rng);
        let clue = |&digit: &u8| if rng.random_bool(0.35) { digit } else { 0 };
        let digits: Vec<u8> = answer.digits().iter().map(clue).collect();
        let puzzle = Grid::from_digits(Shape::CLASSIC, &digits).unwrap();
        Entry { id: format!("No{index}"), puzzle, answer }
    };
    (1..=count).map(entry).collect()
}

/// A grid in one of the forms that JSON and YAML share.
fn value(grid: &Grid, form: usize) -> String {
    let cells = grid.to_string().replace('.', "0");
    let nested = |row: &dyn Fn(&str) -> String| {
        format!("[{}]", rows(&cells, 9, |_, text| row(text) + ", ").trim_end_matches([',', ' ']))
    };
    match form {
        0 => format!("\"{grid}\""),
        1 => nested(&|row| format!("\"{row}\"")),
        2 => nested(&|row| format!("[{}]", joined(row, ","))),
        _ => format!("[{}]", joined(&cells, ",").replace('0', "null")),
    }
}

fn file(layout: &str, entries: &[Entry], form: usize) -> String {
    let fill = |part: &str, index: usize| -> String {
        let Entry { id, puzzle, answer } = &entries[index];
        let saved =
            puzzle.digits().iter().map(|&digit| format!("{digit}|0|0|{}|", u8::from(digit == 0)));
        let piece = |found| match found {
            '#' => id.clone(),
            '@' => value(puzzle, form),
            '$' => value(answer, form),
            '%' => puzzle.to_string().replace('.', "0"),
            '&' => format!("version: 4&#10;{}", saved.clone().collect::<String>()),
            '^' => if index + 1 < entries.len() { "," } else { "" }.into(),
            _ => found.into(),
        };
        part.chars().map(piece).collect()
    };
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ => (0..entries.len()).map(|index| fill(part, index)).collect(),
    };
    layout.split('~').enumerate().map(part).collect()
}

#[test]
fn any_list_in_any_layout_reads_back() {
    let mut rng = rng(1);
    // An object of more than 625 members is read another way.
    let all = entries(630, &mut rng);
    for layout in LAYOUTS {
        let long = layout.contains("{~").then_some((0, all.len()));
        for (form, count) in (0..4).flat_map(|form| [(form, 1), (form, 2), (form, 9)]).chain(long) {
            let entries = &all[rng.random_range(0..=all.len() - count)..][..count];
            let body = file(layout, entries, form);
            let found = cases(&body);
            assert_eq!(found.len(), count, "{body}");
            for (case, entry) in found.iter().zip(entries) {
                assert_eq!(case.grid.as_ref(), Ok(&entry.puzzle), "{body}");
                assert_eq!(
                    case.answer.as_deref(),
                    layout.contains('$').then_some(&entry.answer),
                    "{body}"
                );
                assert_eq!(
                    case.id.as_deref(),
                    layout.contains('#').then_some(&*entry.id),
                    "{body}"
                );
            }
        }
    }
}

#[test]
fn the_fast_path_for_objects_agrees_with_the_general_one() {
    let mut rng = rng(3);
    let keys = [
        "grid", "grid", "puzzle", "task", "data", "solution", "key", "id", "title", "level",
        "clues", "status", "width", "height", "line",
    ];
    let values = [0, 2, 3].map(|form| value(&grid(SAMPLE), form));
    let labels =
        [&filled("\"$\""), "3", "1.0", "\"unique\"", "\"multiple\"", "\"\"", "null", "true"];
    for _ in 0..3000 {
        let mut member = |_| {
            let key = keys.choose(&mut rng).unwrap();
            let value = if rng.random() {
                values.choose(&mut rng).unwrap()
            } else {
                *labels.choose(&mut rng).unwrap()
            };
            format!("\"{key}\": {value}")
        };
        let members = [0, 1].map(&mut member).join(",\n");
        // No fast path takes an object with an array that it does not know.
        let [usual, general] = ["1", "[]"]
            .map(|other| read(format!("[{{{members}, \"other\": {other}}}]").as_bytes()));
        assert_eq!(usual, general, "{members}");
    }
}

#[test]
fn one_slip_loses_no_puzzle_without_a_word() {
    let mut rng = rng(2);
    let marks: Vec<char> = "07.-x ,:\"'[]{}<>/#*&\n".chars().collect();
    for layout in LAYOUTS {
        let entries = entries(3, &mut rng);
        let files = [0, 1, 2, 3].map(|form| file(layout, &entries, form));
        for round in 0..ROUNDS {
            let mut body: Vec<char> = files[round % 4].chars().collect();
            // Most of a file is cells, so every other slip is aimed at the rest.
            let is_frame = |at: &usize| {
                body[*at].is_alphabetic() || round % 4 == 0 && !"0123456789.|".contains(body[*at])
            };
            let frame: Vec<_> = (0..body.len()).filter(is_frame).collect();
            let at = frame.choose(&mut rng).copied().filter(|_| rng.random());
            let at = at.unwrap_or_else(|| rng.random_range(0..body.len()));
            let before = body[at];
            match rng.random_range(0..3) {
                0 => _ = body.remove(at),
                1 => body.insert(at, before),
                _ => body[at] = *marks.choose(&mut rng).unwrap(),
            }
            // These may comment a line out, which no reader could see: `# - …`, `//example.com/…`.
            if body.get(at) == Some(&'#') || body.get(at) == Some(&'\n') && layout.contains("://") {
                continue;
            }
            let body: String = body.into_iter().collect();
            let Ok(found) = read(body.as_bytes()) else { continue };
            let is_kept =
                |entry: &&Entry| found.iter().any(|case| case.grid.as_ref() == Ok(&entry.puzzle));
            let kept = entries.iter().filter(is_kept).count();
            let has_error = found.iter().any(|case| case.grid.is_err());
            let are_classic =
                found.iter().flat_map(|case| &case.grid).all(|grid| grid.shape() == Shape::CLASSIC);
            assert!(
                are_classic && (has_error || kept >= 2 && found.len() >= 3),
                "at {at} of\n{body}"
            );
        }
    }
}
