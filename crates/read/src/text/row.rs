//! A line that looks like one row of a grid: its marks, and their columns.

use smallvec::SmallVec;

use crate::alphabet::Mark;
use crate::cells::{MAX_ROW, is_bar, is_cell, words};
use crate::encoding::{plain, plain_chars};
use crate::options::ReadOptions;
use crate::variant::parity;
use crate::{cells, latex};

/// The most cells on a line of grids side by side. A longer line holds a whole 9x9 grid.
const MAX_WIDE_ROW: usize = 78;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Style {
    /// Every cell is written out, unless its frame shows otherwise.
    #[default]
    Written,
    /// The cells of a sheet or a table, where an empty one may be a blank or lie outside the grid.
    Cells,
    /// Only `-`, `_` or `*`: a row of blanks, or a divider.
    Strokes,
    /// Only bars: a row of blanks, or padding.
    Bars,
    /// Several candidates in each cell.
    Candidates,
}

#[derive(Clone, Default)]
#[cfg_attr(test, derive(PartialEq))]
pub(crate) struct Row<'a> {
    pub text: &'a str,
    pub style: Style,
    /// From the first that is not empty to the last.
    pub(crate) marks: SmallVec<[Mark; 9]>,
    /// The column of the first mark.
    pub(crate) left: usize,
    /// The number of cells.
    pub(crate) width: usize,
    /// Whether empty cells go on past `width`, as in a workbook.
    pub(crate) is_open: bool,
    /// The number of stretches that bars part the row into.
    pub parts: usize,
    pub highest: u32,
    /// Whether `-`, `_` or `*` stands for a blank here.
    pub(crate) has_strokes: bool,
    /// Whether another blank is written.
    pub(crate) has_dots: bool,
    /// Whether two equal digits touch, as in a map of regions: `111222333`.
    pub(crate) has_pair: bool,
}

/// [`Row::has_pair`], without a branch, since blanks touch in no predictable order.
#[inline]
fn has_pair(cells: &[u8; 9]) -> bool {
    cells.array_windows().fold(false, |any, &[a, b]| any | (a == b) & (a > b'0'))
}

impl<'a> Row<'a> {
    pub(super) fn new(text: &'a str, style: Style, marks: SmallVec<[Mark; 9]>) -> Self {
        let mut row = Self { text, style, width: marks.len(), parts: 1, ..Self::default() };
        let mut has_zero = false;
        for &mark in &marks {
            match mark {
                Mark::Symbol(digit @ '1'..='9') => row.highest = row.highest.max(digit as u32 - 48),
                Mark::EMPTY | Mark::Text | Mark::Formula => {}
                Mark::Symbol('-' | '_' | '*') => row.has_strokes = true,
                Mark::Symbol('0') => has_zero = true,
                Mark::Symbol('x' | 'X') if row.highest > 25 => {}
                _ => {
                    row.has_dots |= mark.value() == 0;
                    row.highest = row.highest.max(mark.value());
                }
            }
        }
        // Beside letters, 0 may be a digit.
        row.has_dots |= has_zero && row.highest <= 9;
        row.has_pair = marks.array_windows().any(|[a, b]| a.value() == b.value() && a.value() > 0);
        Self { marks, ..row }
    }

    /// The nine cells of a row that has only digits, dots, dashes, spaces and bars.
    #[inline(always)]
    pub(super) fn classic(text: &'a str, cells: [u8; 9], parts: usize) -> Self {
        let has = |blank| cells.iter().fold(false, |has, &byte| has | (byte == blank));
        let top = cells.into_iter().max().unwrap_or(0);
        Self {
            text,
            style: if top == b'-' { Style::Strokes } else { Style::Written },
            marks: SmallVec::from_buf(cells.map(|byte| Mark::Symbol(byte.into()))),
            left: 0,
            width: 9,
            is_open: false,
            parts,
            highest: top.saturating_sub(b'0').into(),
            has_strokes: has(b'-'),
            has_dots: has(b'.') | has(b'0'),
            has_pair: has_pair(&cells),
        }
    }

    /// The row of a 9x9 grid that is drawn with digits, dots, spaces and bars: `. 2 . | 5 . . | . . 1`.
    #[inline(always)]
    pub(super) fn classic_drawn(text: &'a str) -> Option<Self> {
        // A bit for each byte, without a branch.
        let (mut in_cells, mut bars, mut is_plain) = (0_u32, 0_u32, text.len() < 32);
        for byte in text.bytes().rev() {
            let is_cell = byte.is_ascii_digit() | (byte == b'.');
            in_cells = in_cells << 1 | u32::from(is_cell);
            bars = bars << 1 | u32::from(byte == b'|');
            is_plain &= is_cell | (byte == b'|') | (byte == b' ');
        }
        if !is_plain || in_cells.count_ones() != 9 {
            return None;
        }
        let cells = [(); 9].map(|()| {
            let at = in_cells.trailing_zeros();
            in_cells &= in_cells - 1;
            text.as_bytes()[at as usize]
        });
        // A part ends at each bar that follows something else, and at the end of the text.
        let (start, end) =
            (text.len() - text.trim_ascii_start().len(), text.trim_ascii_end().len());
        let inside = (u32::MAX << start) & !(u32::MAX << end) & !bars;
        let parts = (inside << 1 & !inside).count_ones() as usize;
        matches!(parts, 1 | 3).then(|| Self::classic(text, cells, parts))
    }

    /// The row of nine fields that each hold a digit or nothing: `,,3,,5,,,,1`.
    #[inline(always)]
    pub(super) fn classic_cells(text: &'a str) -> Option<Self> {
        // Without a branch, since the place of the next digit cannot be predicted.
        let (mut fields, mut column, mut digits, mut filled) = ([b' '; 32], 0, 0, 0_u32);
        for byte in text.bytes() {
            let is_digit = matches!(byte, b'1'..=b'9');
            fields[if is_digit { column % 32 } else { 31 }] = byte;
            (digits, filled) =
                (digits + usize::from(is_digit), filled | u32::from(is_digit) << (column % 32));
            column += usize::from(byte == b',');
        }
        if column != 8 || digits != filled.count_ones() as usize || digits + 8 != text.len() {
            return None;
        }
        let end = (u32::BITS - filled.leading_zeros()) as usize;
        let left = end.min(filled.trailing_zeros() as usize);
        let marks: [Mark; 9] = std::array::from_fn(|at| Mark::Symbol(fields[left + at].into()));
        let mut marks = SmallVec::from_buf(marks);
        marks.truncate(end - left);
        let cells: &[u8; 9] = fields.first_chunk()?;
        let highest = cells.iter().fold(b'0', |highest, &byte| highest.max(byte)) - b'0';
        Some(Self {
            text,
            style: Style::Cells,
            marks,
            left,
            width: 9,
            parts: 1,
            highest: highest.into(),
            has_pair: has_pair(cells),
            ..Self::default()
        })
    }

    /// The row of blanks that a line without digits or dots may be.
    pub(super) fn unwritten(raw: &'a str) -> Option<Self> {
        let text = latex::row(raw);
        if plain_chars(text).any(|found| matches!(found, '+' | '=' | '~' | '.' | ':')) {
            return None;
        }
        let marks = cells::written(text);
        let is_uniform = marks.windows(2).all(|pair| pair[0] == pair[1]);
        let style = if marks.is_empty() { Style::Bars } else { Style::Strokes };
        let fits =
            (4..=MAX_ROW).contains(&marks.len()) || marks.is_empty() && text.contains(is_bar);
        (is_uniform && fits).then(|| Self {
            parts: cells::parts(text).count(),
            ..Self::new(text, style, marks.into())
        })
    }

    /// A row of a 9x9 grid of pencil marks: `| 1239 4 56 | 789 12 3 | 45678 9 1289 |`.
    pub(super) fn candidates(text: &'a str) -> Option<Self> {
        let is_candidates = |word: &str| {
            word.bytes().is_sorted_by(|a, b| a < b)
                && word.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
        };
        let fits = words(text).all(is_candidates)
            && words(text).count() == 9
            && cells::parts(text).count() == 3;
        let is_several =
            |word: &str| word.len() > 2 || word.parse::<u8>().is_ok_and(|number| number > 25);
        (fits && words(text).any(is_several)).then(|| Self {
            text,
            style: Style::Candidates,
            width: 9,
            ..Self::default()
        })
    }

    /// The row that a line is, unless it reads better as a title.
    pub(super) fn written(raw: &'a str, options: &ReadOptions) -> Option<Self> {
        Self::of_any_width(raw, options).filter(|row| row.width <= MAX_ROW + 1)
    }

    /// A row of grids side by side that has more cells than a row of any one grid.
    pub(super) fn wide(raw: &'a str, options: &ReadOptions) -> Option<Self> {
        let text = raw.trim();
        if !text.contains("  ") && !text.contains('\t') || words(text).any(|word| word.len() > 25) {
            return None;
        }
        // `1..434...14.4..1  1234341221434321` is a puzzle and its answer.
        let is_small_grid =
            |row: &Self| row.highest <= 4 && words(text).any(|word| word.len() > 14);
        Self::of_any_width(raw, options)
            .filter(|row| (MAX_ROW..=MAX_WIDE_ROW).contains(&row.width) && !is_small_grid(row))
    }

    fn of_any_width(raw: &'a str, options: &ReadOptions) -> Option<Self> {
        let text = latex::row(without_comment(raw));
        let marks = cells::written(text).into();
        let row =
            Self { parts: cells::parts(text).count(), ..Self::new(text, Style::Written, marks) };
        let is_given =
            |found| options.symbols.as_ref().is_some_and(|symbols| symbols.digit(found).is_some());
        let is_foreign = |mark: &&Mark| matches!(**mark, Mark::Symbol(found) if !is_cell(found) && !is_given(found));
        let foreign = row.marks.iter().filter(is_foreign).count();
        let is_framed = text.contains(is_bar);
        let is_spaced = is_framed && words(text).all(|word| Mark::of_field(word).is_some());
        let is_number = foreign == 0
            && !row.has_strokes
            && !text.contains('.')
            && row.width < 8
            && row.highest as usize > row.width
            && words(text).count() == 1;
        let fits = match foreign {
            _ if is_spaced => row.width > 0,
            0 => {
                row.width >= options.side().unwrap_or(4).min(4)
                    && (is_framed || !is_number)
                    && !is_date(text)
                    && !is_ornamented_number(text)
                    || is_framed && row.width > 0
            }
            _ if parity::is_row(&row.marks)
                && (row.width == 9 || words(text).count() >= row.width) =>
            {
                true
            }
            _ => row.is_mistyped(foreign) || row.is_lettered(&row.marks),
        };
        fits.then_some(row)
    }

    /// Whether this is a row of digits with a stray character or two, not `No. 1234`.
    fn is_mistyped(&self, foreign: usize) -> bool {
        foreign <= self.width / 4 && foreign <= 2 && (self.has_even_words() || self.parts > 1)
    }

    /// Whether the letters of this line can be the digits of a grid as wide as it is.
    fn is_lettered(&self, marks: &[Mark]) -> bool {
        let has = |test: fn(&char) -> bool| {
            marks
                .iter()
                .any(|mark| matches!(mark, Mark::Symbol(found) if test(found) && !is_cell(*found)))
        };
        let is_one_case = !(has(char::is_ascii_lowercase) && has(char::is_ascii_uppercase));
        let blanks = marks.iter().filter(|mark| mark.value() == 0).count();
        let in_range = self.highest as usize <= self.width + 10;
        self.width >= 4
            && is_one_case
            && (self.has_even_words() || self.parts > 1)
            && (in_range || blanks * 3 >= self.width && self.width >= 9)
    }

    fn has_even_words(&self) -> bool {
        let mut lengths = words(self.text).map(|word| word.chars().count());
        lengths.next().is_some_and(|first| lengths.all(|length| length == first))
    }

    /// Whether it is surely a row, and not a divider or padding.
    pub(crate) fn is_sure(&self) -> bool {
        !matches!(self.style, Style::Strokes | Style::Bars)
    }

    pub(crate) fn at(&self, column: usize) -> Mark {
        let mark = column.checked_sub(self.left).and_then(|index| self.marks.get(index));
        mark.copied().unwrap_or(Mark::EMPTY)
    }

    /// Every cell, the empty ones too.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Mark> + Clone {
        (0..self.width).map(|column| self.at(column))
    }

    /// The columns and marks that show where a grid is.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (usize, Mark)> + Clone {
        let marks = (self.left..).zip(self.marks.iter().copied());
        marks.filter(|(_, mark)| mark.shows_grid())
    }
}

fn without_comment(text: &str) -> &str {
    let end = [" #", "\t#", " //", " %"].into_iter().find_map(|mark| text.find(mark));
    &text[..end.unwrap_or(text.len())]
}

/// Whether a line opens with a date such as `2024-01-05` or `05.01.2024`.
fn is_date(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let mut lengths = first
        .split(|found| matches!(plain(found), '-' | '.' | '/'))
        .map(|part| part.chars().count());
    let shape = [lengths.next(), lengths.next(), lengths.next(), lengths.next()];
    matches!(shape, [Some(4), Some(2), Some(2), None] | [Some(2), Some(2), Some(4), None])
        && (first.contains("20") || first.contains("19"))
}

/// Whether a line is a title such as `--- 1 ---`. In a row, all three words would be as long.
fn is_ornamented_number(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let [Some(left), Some(number), Some(right), None] = [(); 4].map(|()| words.next()) else {
        return false;
    };
    left == right
        && plain_chars(left).all(|found| matches!(found, '-' | '*' | '_'))
        && number.bytes().all(|byte| byte.is_ascii_digit())
        && number.len() != left.chars().count()
}
