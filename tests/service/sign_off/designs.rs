//! Books in designs and languages that a seed picks, sound and with one planted fault.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::languages::{LANGUAGES, Words};
use super::typesetter::{bind, line, placed, stock, without_boxes};
use crate::support::{Server, with_cell};
use crate::vision::pdf;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plant {
    WrongDigit,
    LostClues,
    Repeat,
    TooHard,
    NoBoxes,
    Misnumbered,
    MisnumberedAnswer,
    Exchanged,
    AbsentPuzzle,
    AbsentPage,
    AbsentAnswer,
    EmptyFrame,
    NoPicture,
    WrongPointer,
    WrongCount,
    WrongContents,
    SectionsSwapped,
}

use Plant::*;

/// Each with the rule or the error that names it.
const PLANTS: [(Plant, &str); 17] = [
    (WrongDigit, "answer"),
    (LostClues, "not_unique"),
    (Repeat, "repeat"),
    (TooHard, "label"),
    (NoBoxes, "boxes"),
    (Misnumbered, "number"),
    (MisnumberedAnswer, "number"),
    (Exchanged, "number"),
    (AbsentPuzzle, "number"),
    (AbsentPage, "number"),
    (AbsentAnswer, "missing_answer"),
    (EmptyFrame, "missing"),
    (NoPicture, "missing"),
    (WrongPointer, "pointer"),
    (WrongCount, "count"),
    (WrongContents, "pointer"),
    (SectionsSwapped, "label"),
];

#[derive(Debug)]
pub(super) struct Design {
    language: usize,
    caption: usize,
    /// The columns and the rows of a page of puzzles, and of one of answers.
    puzzles: (usize, usize),
    answers: Option<(usize, usize)>,
    /// Bare numbers, the captions of the puzzles, or `Solution 7`.
    answer_labels: usize,
    first_number: usize,
    first_folio: usize,
    per_section: usize,
    restarts: bool,
    by_columns: bool,
    captions_below: bool,
    levels_in_captions: bool,
    openers: bool,
    running_heads: bool,
    folios_at_head: bool,
    pointers: bool,
    count: bool,
    contents: bool,
    tutorial: bool,
    advert: bool,
}

impl Design {
    pub(super) fn of(rng: &mut ChaCha8Rng, plant: Option<Plant>) -> Self {
        let is = |plants: &[Plant]| plant.is_some_and(|own| plants.contains(&own));
        let needs_answers = is(&[WrongDigit, MisnumberedAnswer, AbsentAnswer, WrongPointer]);
        let puzzles = *[(1, 1), (1, 2), (2, 2), (2, 3)][..if is(&[AbsentPage]) { 2 } else { 4 }]
            .choose(rng)
            .unwrap();
        let first_number = *[1, 1, 1, 101, 4521].choose(rng).unwrap();
        Self {
            language: rng.random_range(0..6),
            caption: rng.random_range(0..2),
            puzzles,
            answers: (rng.random_bool(0.85) || needs_answers)
                .then(|| *[(2, 3), (3, 3), (3, 4)].choose(rng).unwrap()),
            answer_labels: rng.random_range(0..3),
            first_number,
            first_folio: *[1, 1, 3, 41].choose(rng).unwrap(),
            per_section: if is(&[AbsentPage]) { 6 } else { rng.random_range(5..=6) },
            restarts: first_number == 1 && rng.random_bool(0.3),
            by_columns: rng.random_bool(0.25),
            captions_below: rng.random_bool(0.25),
            levels_in_captions: rng.random_bool(0.3),
            openers: rng.random(),
            running_heads: rng.random(),
            folios_at_head: rng.random(),
            pointers: rng.random_bool(0.5) || is(&[WrongPointer]),
            count: rng.random_bool(0.6) || is(&[WrongCount]),
            contents: rng.random_bool(0.4) || is(&[WrongContents]),
            tutorial: rng.random(),
            advert: rng.random_bool(0.4),
        }
    }

    fn words(&self) -> &'static Words {
        &LANGUAGES[self.language]
    }

    /// The left, the top and the side of the grid in slot `index` of a page.
    fn slot(&self, index: usize, (columns, rows): (usize, usize)) -> (usize, usize, usize) {
        let (column, row) = if self.by_columns {
            (index / rows, index % rows)
        } else {
            (index % columns, index / columns)
        };
        let (width, height) = (500 / columns, 640 / rows);
        (50 + column * width, 135 + row * height, (width - 25).min(height - 52))
    }

    /// A `drawing` in its slot, with its caption and its pointer.
    fn figure(
        &self,
        (x, down, side): (usize, usize, usize),
        drawing: &str,
        caption: &str,
        pointer: Option<String>,
    ) -> String {
        let (caption_at, pointer_at) =
            if self.captions_below { (side + 12, side + 23) } else { (0, side + 11) };
        let caption_at = if self.captions_below { down + caption_at } else { down - 5 };
        let pointer = pointer.map(|words| line(x, down + pointer_at, 7, &words));
        placed(x, down, side, drawing)
            + &line(x, caption_at, 9, caption)
            + &pointer.unwrap_or_default()
    }
}

struct Puzzle {
    section: usize,
    number: usize,
    clues: String,
    solution: String,
}

/// The pages of a book, before their folios are known.
struct Book<'a> {
    design: &'a Design,
    plant: Option<Plant>,
    /// The index of the puzzle that has the planted fault. It is in the middle of its section.
    victim: usize,
    puzzles: Vec<Puzzle>,
    /// Each with its running head, and whether it shows its folio.
    pages: Vec<(String, &'static str, bool)>,
}

impl Book<'_> {
    fn is(&self, plant: Plant, index: usize) -> bool {
        self.plant == Some(plant) && index == self.victim
    }

    fn folio(&self, index: usize) -> usize {
        self.design.first_folio + index
    }

    fn caption(&self, number: usize) -> String {
        self.design.words().with(self.design.words().captions[self.design.caption], &[number])
    }

    fn front(&mut self, spare: &[String; 2], starts: &[usize]) {
        let (design, words) = (self.design, self.design.words());
        let count = self.puzzles.len() + if self.plant == Some(WrongCount) { 10 } else { 0 };
        let promise = design.count.then(|| line(150, 380, 16, &words.with(words.count, &[count])));
        self.pages.push((
            line(150, 330, 28, "Lighthouse") + &promise.unwrap_or_default(),
            "",
            false,
        ));
        if design.contents {
            let names = words.levels.iter().chain(design.answers.map(|_| &words.answers));
            let entry = |(at, (name, &start)): (usize, (&&str, &usize))| {
                let folio = self.folio(start)
                    + 3 * usize::from(self.plant == Some(WrongContents) && at == 1);
                line(100, 200 + 24 * at, 11, &format!("{name} {} {folio}", ". ".repeat(30)))
            };
            let entries: String = names.zip(starts).enumerate().map(entry).collect();
            self.pages.push((line(100, 150, 18, words.contents) + &entries, "", true));
        }
        if design.tutorial {
            let figure = |at: usize| {
                design.figure(
                    (50 + 250 * at, 200, 200),
                    &pdf::grid(&spare[at]),
                    words.tutorial[at + 1],
                    None,
                )
            };
            self.pages.push((
                line(50, 130, 18, words.tutorial[0]) + &figure(0) + &figure(1),
                "",
                true,
            ));
        }
    }

    /// Sets a section, given the index of the page of each answer.
    fn section(&mut self, section: usize, answer_pages: &[usize]) {
        let (design, words) = (self.design, self.design.words());
        let mut own = Vec::from_iter(
            (0..self.puzzles.len()).filter(|&at| self.puzzles[at].section == section),
        );
        let (level, numbers) =
            (words.levels[section], [own[0], own[own.len() - 1]].map(|at| self.puzzles[at].number));
        if design.openers {
            let opener =
                line(200, 350, 26, level) + &line(200, 390, 12, &words.with(words.range, &numbers));
            self.pages.push((opener, "", false));
        }
        if let Some(at) = own.iter().position(|&index| self.is(Exchanged, index)) {
            own.swap(at, at + 1);
        }
        own.retain(|&index| !self.is(AbsentPuzzle, index));
        for (page, indices) in own.chunks(design.puzzles.0 * design.puzzles.1).enumerate() {
            let figure = |(slot, &index): (usize, &usize)| {
                let Puzzle { number, clues, .. } = &self.puzzles[index];
                let drawing = match () {
                    _ if self.is(NoPicture, index) => String::new(),
                    _ if self.is(EmptyFrame, index) => pdf::grid(""),
                    _ if self.is(NoBoxes, index) => without_boxes(clues),
                    _ => pdf::grid(clues),
                };
                let mut caption = self.caption(number - usize::from(self.is(Misnumbered, index)));
                caption.extend(design.levels_in_captions.then(|| format!(" ({level})")));
                let folio = answer_pages
                    .get(index)
                    .map(|&at| self.folio(at) + 2 * usize::from(self.is(WrongPointer, index)));
                let pointer = folio
                    .filter(|_| design.pointers)
                    .map(|folio| words.with(words.pointer, &[folio]));
                design.figure(design.slot(slot, design.puzzles), &drawing, &caption, pointer)
            };
            let mut content: String = indices.iter().enumerate().map(figure).collect();
            content.extend((page == 0 && !design.openers).then(|| line(50, 85, 18, level)));
            let is_lost = indices.iter().any(|&index| self.is(AbsentPage, index));
            self.pages.push((if is_lost { "lost".into() } else { content }, level, true));
        }
    }

    /// Sets the answers, and gives the index of the page of each.
    fn answers(&mut self) -> Vec<usize> {
        let (design, words) = (self.design, self.design.words());
        let (Some(grid), mut pages) = (design.answers, vec![self.pages.len(); self.puzzles.len()])
        else {
            return Vec::new();
        };
        let printed =
            Vec::from_iter((0..self.puzzles.len()).filter(|&index| !self.is(AbsentAnswer, index)));
        for (page, indices) in printed.chunks(grid.0 * grid.1).enumerate() {
            let figure = |(slot, &index): (usize, &usize)| {
                let Puzzle { number, solution, section, .. } = &self.puzzles[index];
                let number = number + 30 * usize::from(self.is(MisnumberedAnswer, index));
                let label = [
                    words.with("{}", &[number]),
                    self.caption(number),
                    words.with(words.answer, &[number]),
                ];
                let level = design.restarts.then(|| format!("{} ", words.levels[*section]));
                let label = level.unwrap_or_default() + &label[design.answer_labels];
                design.figure(design.slot(slot, grid), &pdf::grid(solution), &label, None)
            };
            let mut content: String = indices.iter().enumerate().map(figure).collect();
            content.extend((page == 0).then(|| line(50, 85, 18, words.answers)));
            indices.iter().for_each(|&index| pages[index] = self.pages.len());
            self.pages.push((content, words.answers, true));
        }
        pages
    }

    fn bound(&self) -> Vec<u8> {
        let design = self.design;
        let page = |(index, (content, head, has_folio)): (usize, &(String, &str, bool))| {
            let mut page = content.clone();
            if design.running_heads && !head.is_empty() {
                page += &(line(200, 40, 8, "Lighthouse") + &line(400, 40, 8, head));
            }
            let (x, down) = if design.folios_at_head {
                (if index % 2 == 0 { 535 } else { 50 }, 40)
            } else {
                (295, 815)
            };
            page.extend(has_folio.then(|| line(x, down, 9, &self.folio(index).to_string())));
            page
        };
        bind(self.pages.iter().enumerate().filter(|(_, own)| own.0 != "lost").map(page).collect())
    }
}

pub(super) fn book(
    design: &Design,
    plant: Option<Plant>,
    stock: &[Vec<[String; 2]>; 3],
    rng: &mut ChaCha8Rng,
) -> Vec<u8> {
    let mut stock = stock.clone();
    stock.iter_mut().for_each(|own| own.shuffle(rng));
    let count = design.per_section;
    let puzzle = |index: usize| {
        let section = index / count;
        let grade = if plant == Some(SectionsSwapped) { [0, 2, 1][section] } else { section };
        let [clues, solution] = stock[grade][index % count].clone();
        Puzzle {
            section,
            number: design.first_number + if design.restarts { index % count } else { index },
            clues,
            solution,
        }
    };
    let mut puzzles = Vec::from_iter((0..3 * count).map(puzzle));
    let victim = 2 + count * if plant == Some(TooHard) { 0 } else { rng.random_range(0..3) };
    let (first, own) = puzzles.split_at_mut(victim);
    let (Puzzle { clues, solution, .. }, before) = (&mut own[0], &first[victim - 2]);
    match plant {
        Some(WrongDigit) => {
            let at = clues.find('.').unwrap();
            *solution = with_cell(solution, at, if &solution[at..=at] == "1" { "2" } else { "1" });
        }
        Some(LostClues) => *clues = clues.replace(['1', '2'], "."),
        Some(Repeat) => (*clues, *solution) = (before.clues.clone(), before.solution.clone()),
        Some(TooHard) => [*clues, *solution] = stock[2][count].clone(),
        _ => {}
    }

    // The first setting finds the pages that the second points to.
    let mut book = Book { design, plant, victim, puzzles, pages: Vec::new() };
    let (mut starts, mut answer_pages) = (vec![0; 4], Vec::new());
    for _ in 0..2 {
        book.pages.clear();
        book.front(&stock[0][count], &starts);
        starts.clear();
        for section in 0..3 {
            starts.push(book.pages.len());
            book.section(section, &answer_pages);
        }
        starts.push(book.pages.len());
        answer_pages = book.answers();
    }
    if design.advert {
        let sample = placed(150, 260, 280, &pdf::grid(&stock[1][count][0]));
        let words = design.words();
        let heading =
            line(50, 130, 18, words.advert) + &line(50, 160, 12, &words.with(words.count, &[200]));
        book.pages.push((heading + &sample, "", false));
    }
    book.bound()
}

/// The rule or the code of each finding.
pub(super) fn findings(reply: &Value) -> Vec<&str> {
    let Some(results) = reply["results"].as_array() else { return vec!["refused"] };
    let of = |result| {
        let result: &Value = result;
        let rules = result["violations"].as_array().into_iter().flatten().map(|own| &own["rule"]);
        rules.chain([&result["error"]["code"]]).filter_map(Value::as_str)
    };
    results.iter().flat_map(of).collect()
}

fn check_books(seeds: std::ops::Range<u64>) {
    let server = Server::start();
    let stock = stock(&server, 10);
    let mut wrong = Vec::new();
    for seed in seeds {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        // Every other book is sound.
        let planted = (seed % 2 == 1).then(|| PLANTS[seed as usize / 2 % PLANTS.len()]);
        let plant = planted.map(|own| own.0);
        let design = Design::of(rng, plant);
        let file = book(&design, plant, &stock, rng);
        let reply = server.post("/validate?format=json", file.clone()).json();
        let summary = &reply["summary"];
        let puzzles = 3 * design.per_section;
        let answers = if design.answers.is_some() { puzzles } else { 0 };
        let is_whole = summary["cases"] == puzzles
            && summary["answers"] == answers
            && summary["levels"] == puzzles;
        if findings(&reply) != Vec::from_iter(planted.map(|own| own.1))
            || plant.is_none() && !is_whole
        {
            let path = format!("{}/book-{seed}.pdf", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&path, file).unwrap();
            wrong.push(format!("{path}: {plant:?} gave {:?} {summary}", findings(&reply)));
        }
    }
    assert!(wrong.is_empty(), "{} books:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn no_sound_book_fails_and_each_planted_fault_is_found_once() {
    check_books(0..2 * PLANTS.len() as u64);
}

#[test]
#[ignore = "it takes a minute"]
fn the_same_holds_across_a_thousand_books() {
    let first = std::env::var("GIVENS_SEED").map_or(1000, |seed| seed.parse().unwrap());
    check_books(first..first + 1000);
}
