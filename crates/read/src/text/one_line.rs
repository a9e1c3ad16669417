//! A puzzle on one line, with whatever stands before and after it.

use std::borrow::Cow;
use std::ops::Range;

use givens_core::case::Case;
use givens_core::vocabulary;

use crate::alphabet::is_blank;
use crate::answer::Fill;
use crate::cells::{MAX_ROW, is_cell, is_decoration};
use crate::draft::{Cells, Draft, unreadable};
use crate::encoding::{CharSet, plain, plain_chars};
use crate::lines::trim;
use crate::messages::TableFault;
use crate::options::{Boxes, ReadOptions};
use crate::{answer, cells, spreadsheet};

#[derive(Clone, Default)]
pub(crate) struct OneLine<'a> {
    pub(super) before: &'a str,
    cells: &'a str,
    answer: Option<&'a str>,
    boxes: Option<Boxes>,
    level: Option<&'a str>,
    /// What stands between the puzzle and its answer, unless it names one of them.
    between: &'a str,
    after: &'a str,
    /// Whether the line has a grid that is neither the puzzle nor its answer.
    is_crowded: bool,
}

/// A stretch of a line between separators, and what it is made of.
#[derive(Clone)]
struct Word {
    span: Range<usize>,
    length: usize,
    /// Characters that are no cell of a 9x9 grid.
    foreign: usize,
    /// Blanks other than `0`, which a hash or a number does not have.
    dots: usize,
    zeros: usize,
    highest: u32,
}

impl Word {
    fn new(text: &str, span: Range<usize>, options: &ReadOptions) -> Self {
        let mut word =
            Self { span: span.clone(), length: 0, foreign: 0, dots: 0, zeros: 0, highest: 0 };
        let bytes = &text.as_bytes()[span.clone()];
        if options.symbols.is_none() && bytes.is_ascii() && bytes.len() < 256 {
            // Counted in bytes and without branches, which compiles to vector code.
            let count = |test: fn(u8) -> bool| {
                usize::from(bytes.iter().map(|&byte| u8::from(test(byte))).sum::<u8>())
            };
            let (dots, zeros) = (count(|byte| byte == b'.'), count(|byte| byte == b'0'));
            if dots + count(|byte| byte.is_ascii_digit()) == bytes.len() {
                let highest = bytes.iter().fold(b'0', |highest, &byte| highest.max(byte)) - b'0';
                return Self { length: bytes.len(), dots, zeros, highest: highest.into(), ..word };
            }
        }
        for found in plain_chars(&text[span]) {
            let given = options.symbols.as_ref().and_then(|symbols| symbols.digit(found));
            // A given symbol counts as the numeral of its digit.
            let found = given.map_or(found, |digit| char::from(b'0' + digit.min(9)));
            word.length += 1;
            word.zeros += usize::from(found == '0');
            word.dots += usize::from(is_blank(found) & (found != '0'));
            word.foreign += usize::from(!is_cell(found));
            word.highest = word.highest.max(found.to_digit(10).unwrap_or(0));
        }
        word
    }

    fn blanks(&self) -> usize {
        self.dots + self.zeros
    }

    /// Whether the word is a full grid in the alphabet of `puzzle`, but for a few slips.
    fn could_answer(&self, puzzle: &Self) -> bool {
        let slips = answer::MAX_BLANKS.min(self.length / 16);
        let has_usual_digits = self.blanks() <= slips && (self.foreign <= 3 || puzzle.foreign > 3);
        // Past 9x9, 0 may be a digit.
        has_usual_digits || self.length > 90 && self.dots <= slips && self.zeros <= 25
    }

    /// Whether the word has a grid as large as `puzzle` in it, perhaps run together with a label.
    fn holds_grid_like(&self, puzzle: &Self, text: &str) -> bool {
        let area = puzzle.length;
        let has_cells = || {
            let mut runs = text[self.span.clone()].split(|found| !is_cell(plain(found)));
            runs.any(|run| run.len() >= area)
        };
        match area {
            _ if self.length + 2 < area || self.highest == 0 && self.foreign == 0 => false,
            ..16 => false,
            16..=MAX_ROW => (self.dots > 0 || self.highest as usize <= area.isqrt()) && has_cells(),
            _ => (self.foreign <= 3 || area > 90) && self.is_large_grid(text) || has_cells(),
        }
    }

    /// Whether the word is the start of a grid as large as `puzzle`, and too long for a label.
    fn is_cut_from(&self, puzzle: &Self) -> bool {
        (MAX_ROW + 1..puzzle.length).contains(&self.length)
            && self.foreign == 0
            && self.length - self.blanks() >= 8
            && !(self.may_be_hash() && self.zeros > 0)
    }

    /// Whether the word is meant as a grid of 6x6 or more, be it mistyped or of the wrong length.
    fn is_large_grid(&self, text: &str) -> bool {
        let Self { length, foreign, dots, zeros, .. } = *self;
        let is_near = |side: usize| length.abs_diff(side * side) <= 2;
        let is_square = length.isqrt().pow(2) == length;
        let is_leader = dots == length && !is_square && ![6, 8, 9, 12, 16].into_iter().any(is_near);
        let has_lettered_length =
            is_near(9) || length > 90 && (dots + zeros > length / 8 || (10..=25).any(is_near));
        let is_address = || text[self.span.clone()].contains(['/', '%', '@']) && foreign > 3;
        length > MAX_ROW
            && !is_leader
            && (foreign <= 3 || has_lettered_length || dots > length / 3)
            && !is_address()
    }

    /// Whether the word is meant as a grid of this small side.
    fn is_small_grid(&self, side: usize) -> bool {
        self.length.abs_diff(side * side) <= usize::from(side > 3)
            && self.foreign == 0
            && (self.highest as usize <= side || self.dots > side)
    }

    /// Whether the word could as well be an MD5, SHA-1 or SHA-256 hash that has few letters.
    fn may_be_hash(&self) -> bool {
        self.dots == 0 && [32, 40, 64].contains(&self.length)
    }
}

fn is_separator(found: char) -> bool {
    const { &CharSet::of(b" \t\x0c|=:,;&\"'`[](){}<>#") }.has(found)
}

/// Whether a line may be a whole overlap, in which `###` opens no comment: `..5.1..3.###.8…`.
pub(super) fn has_gaps(text: &str) -> bool {
    text.len() >= 144 && text.contains("###")
}

fn words(text: &str, options: &ReadOptions) -> Vec<Word> {
    let mut words = Vec::new();
    let mut start = 0;
    let has_gaps = has_gaps(text);
    let is_gap =
        |at: usize| has_gaps && (text[at..].starts_with("##") || text[..=at].ends_with("##"));
    let separators = text.match_indices(|found| is_separator(plain(found)));
    let separators = separators.filter(|&(at, separator)| separator != "#" || !is_gap(at));
    for (end, separator) in separators.chain([(text.len(), "")]) {
        if start < end {
            words.push(Word::new(text, start..end, options));
        }
        start = end + separator.len();
    }
    words
}

impl<'a> OneLine<'a> {
    pub(crate) fn bare(cells: &'a str) -> Self {
        Self { cells, ..Self::default() }
    }

    /// The puzzle on this line, if it has one. A lone word of 16 cells is left to be judged with
    /// its neighbours, since it may be a row.
    pub(super) fn find(text: &'a str, options: &ReadOptions) -> Option<Self> {
        // Most rows have too few cells for a 4x4 grid, even a faulty one.
        let is_short = text.bytes().filter(|&byte| !is_decoration(byte.into())).count() < 15;
        if is_short && options.side().is_none_or(|side| side > 3) && !text.contains("box=") {
            return None;
        }
        let words = words(text, options);
        let opens_word = |at: usize| words.iter().any(|word| word.span.start == at + 1);
        let comment = text.match_indices(" #").map(|(at, _)| at).find(|&at| !opens_word(at));
        let comment = comment.unwrap_or(text.len());
        let uncommented = &words[..words.partition_point(|word| word.span.start < comment)];
        let is_labelled = words.len() > 1 || comment < text.len();
        let at = grid_word(&text[..comment], uncommented, is_labelled, options);
        let Some(at) = at.or_else(|| grid_word(text, &words, is_labelled, options)) else {
            let span = spaced_grid(text, &words)?;
            return Some(Self::around(text, span.clone(), span));
        };
        let first = &words[at];
        let is_cut = |word: &Word| word.span.start < comment && word.is_cut_from(first);
        let later = words[at + 1..].iter().enumerate();
        let second = later
            .filter(|(_, word)| answer::fit(word.length, first.length) || is_cut(word))
            .find(|(apart, word)| *apart == 0 || is_cut(word) || word.holds_grid_like(first, text))
            .map(|(_, word)| word)
            .filter(|word| !text[first.span.end..word.span.start].contains('#'));
        let pair = second.and_then(|second| puzzle_and_answer(first, second));
        let (grid, last) =
            (pair.map_or(first, |(grid, _)| grid), pair.and(second).unwrap_or(first));
        // An id is written like this, whatever it looks like.
        let is_id = |word: &Word| {
            word.span == (comment + " # ".len()..text.len())
                && text[comment..].starts_with(" # ")
                && word.length.isqrt().pow(2) == word.length
        };
        let is_unused =
            |word: &&Word| word.span != first.span && word.span != last.span && !is_id(word);
        let between = text.get(first.span.end..last.span.start).unwrap_or_default();
        let is_name = between.ends_with('=')
            || vocabulary::is_answer_name(between)
            || !between.contains(char::is_alphanumeric);
        Some(Self {
            answer: pair.map(|(_, answer)| &text[answer.span.clone()]),
            between: if is_name {
                ""
            } else {
                between.trim_matches(|found| is_separator(plain(found)))
            },
            is_crowded: words
                .iter()
                .filter(is_unused)
                .any(|word| is_cut(word) || word.holds_grid_like(first, text)),
            ..Self::around(text, grid.span.clone(), first.span.start..last.span.end)
        })
    }

    /// Whether this is a puzzle even in a comment, where a long word is more often something else.
    pub(super) fn is_sure(&self, options: &ReadOptions) -> bool {
        self.cells.len() >= 79 || self.case(0, options).grid.is_ok()
    }

    fn around(text: &'a str, cells: Range<usize>, taken: Range<usize>) -> Self {
        let after = &text[taken.end..];
        let (level, after) =
            setting(after, "level=").map_or((None, after), |(level, rest)| (Some(level), rest));
        let named =
            setting(after, "box=").and_then(|(boxes, rest)| Some((boxes.parse().ok()?, rest)));
        let (boxes, after) = named.map_or((None, after), |(boxes, rest)| (Some(boxes), rest));
        let before = &text[..taken.start];
        Self { before, cells: &text[cells], boxes, level, after, ..Self::default() }
    }

    pub(crate) fn case(&self, line: u32, options: &ReadOptions) -> Case {
        if self.is_crowded {
            return Draft::at(line).fail(unreadable(TableFault::CrowdedLine));
        }
        // `...5.92.7…,4.81569E+80`: the answer has been through a spreadsheet.
        let field = self.after.strip_prefix([',', ';', '\t']).filter(|_| self.answer.is_none());
        let field =
            field.filter(|field| field.contains("E+") || field.contains('E') && field.len() > 18);
        let lost_answer =
            field.and_then(|field| spreadsheet::loss(field.trim_matches([',', ';', '"'])));
        let label = match lost_answer {
            Some(_) => Self { after: "", ..self.clone() }.label(),
            None => self.label(),
        };
        let draft = Draft {
            id: Some(&label),
            level: self.level,
            lost_answer,
            boxes: self.boxes,
            answer: self.answer.map(Cells::Text),
            ..Draft::at(line)
        };
        draft.finish(Cells::Text(self.cells), options)
    }

    /// Whether it is at most two cells away from a whole grid, as `Tue 1.............4` is.
    pub(crate) fn is_nearly_whole(&self) -> bool {
        let count = cells::marks(self.cells).len();
        (count + 2).isqrt().pow(2) + 2 >= count
    }

    pub(crate) fn fill(&self) -> Fill {
        Fill::of_marks(&cells::marks(self.cells))
    }

    /// The text around the grid, without the punctuation that sets it off.
    fn label(&self) -> Cow<'a, str> {
        let is_glue = |found: char| found.is_whitespace() || ",;|:=\"'`".contains(found);
        let after = self.after.trim_start_matches(|found| is_glue(found) || ")]}>".contains(found));
        // A sign that stands apart from the grid and touches the label belongs to it, as in `=A1`.
        let glue = &self.after[..self.after.len() - after.len()];
        let has_sign = glue.len() > 1 && glue.ends_with('=');
        let after = &self.after[glue.len() - usize::from(has_sign)..];
        let comment = after.strip_prefix('#').or(after.strip_prefix("//"));
        let after = comment.map_or(without_edits(after).trim_end_matches([',', ';', '"']), trim);
        let before = self.before.trim_end_matches(|found| is_glue(found) || "([{<".contains(found));
        let after = match (self.between, after) {
            (text, "") | ("", text) => Cow::Borrowed(text),
            (between, after) => format!("{between} {after}").into(),
        };
        match before.trim_start_matches(['#', '"']) {
            before if before.contains("://") => "".into(),
            "" => after,
            before if after.is_empty() => before.into(),
            before => format!("{before} {after}").into(),
        }
    }
}

/// The value of a setting that `text` opens with, and the rest: `box=3x2`, `level="Very hard"`.
fn setting<'t>(text: &'t str, name: &str) -> Option<(&'t str, &'t str)> {
    let value = text.trim_start().strip_prefix(name)?;
    match value.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"'),
        None => value.split_once(char::is_whitespace).or(Some((value, ""))),
    }
}

/// What follows a grid, without what `repair` writes there: `r7c4=1 note: this is a guess…`.
fn without_edits(mut text: &str) -> &str {
    let is_edit = |word: &str| {
        word.split_once('=').is_some_and(|(cell, digit)| {
            let letters = cell.chars().filter(|found| !found.is_ascii_digit());
            cell.len() >= 4 && letters.eq(['r', 'c']) && digit.chars().count() == 1
        })
    };
    let length = text.len();
    while let Some(edit) = text.split(' ').next().filter(|word| is_edit(word)) {
        text = text[edit.len()..].trim_start();
    }
    if text.len() < length && text.starts_with("note: ") { "" } else { text }
}

/// Two grids on a line as the puzzle and its answer, if one of them can be that.
fn puzzle_and_answer<'w>(first: &'w Word, second: &'w Word) -> Option<(&'w Word, &'w Word)> {
    let is_reversed = first.could_answer(second)
        && first.blanks() < second.blanks()
        && second.foreign == 0
        && second.length == first.length;
    if is_reversed {
        Some((second, first))
    } else {
        second.could_answer(first).then_some((first, second))
    }
}

/// The index of the word that is the grid.
fn grid_word(
    text: &str,
    words: &[Word],
    is_labelled: bool,
    options: &ReadOptions,
) -> Option<usize> {
    let large = || words.iter().enumerate().filter(|(_, word)| word.is_large_grid(text));
    if let Some((at, _)) = large().find(|(_, word)| !word.may_be_hash()).or_else(|| large().next())
    {
        return Some(at);
    }
    if text.ends_with(" box=none") {
        return words.first().map(|_| 0);
    }
    match options.side() {
        Some(side) => words.iter().position(|word| {
            (2..=5).contains(&side) && word.is_small_grid(side) && (side > 2 || !is_labelled)
        }),
        None => {
            let is_latin = options.boxes == Some(Boxes::None);
            let fits = |word: &Word| word.is_small_grid(4) || is_latin && word.is_small_grid(5);
            let is_no_number =
                |word: &Word| word.dots > 0 || word.length == 16 || word.length == 25;
            words.iter().position(|word| is_labelled && fits(word) && is_no_number(word))
        }
    }
}

/// The span of a grid that is written as rows, boxes or single cells with something between them.
fn spaced_grid(text: &str, words: &[Word]) -> Option<Range<usize>> {
    let is_cells = |word: &Word| {
        word.length == 1
            || text[word.span.clone()]
                .chars()
                .map(plain)
                .all(|found| is_cell(found) || is_decoration(found))
    };
    let cells = |words: &[Word]| {
        words
            .iter()
            .map(|word| word.length - word.foreign * usize::from(word.length > 1))
            .sum::<usize>()
    };
    let mut words = words.split(|word| !is_cells(word)).max_by_key(|words| cells(words))?;
    let is_row_of_numbers =
        words.len() <= MAX_ROW && words.iter().all(|word| word.length <= 3) && words.len() != 27;
    if cells(words) <= MAX_ROW
        || is_row_of_numbers
        || words.iter().all(|word| word.dots == word.length) && cells(words) != 81
    {
        return None;
    }
    // A number before the grid or a rating after it is not as long as the words beside it.
    let is_apart =
        |a: &Word, b: &Word| a.length.abs_diff(b.length) > 2 || b.length == 1 && a.length > 2;
    if cells(words) != 81
        && let [first, second, _, ..] = words
        && is_apart(first, second)
    {
        words = &words[1..];
    }
    if cells(words) != 81
        && let [.., _, second_last, last] = words
        && is_apart(last, second_last)
    {
        words = &words[..words.len() - 1];
    }
    Some(words.first()?.span.start..words.last()?.span.end)
}
