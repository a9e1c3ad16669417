//! Decides what a lattice is: a sudoku, one with more rules, one that is in doubt, or none.

use givens_core::aside::Aside;
use givens_core::grid::{Cell, Shape};
use givens_core::printed::{
    CellDoubt, DOUBTFUL, DrawnConstraints, Expected, ExtraMarks, Fault, PrintedCells, Shading,
};

use super::cells::{
    CellReader, Content, Reading, SMALL, count, doubt_small_numbers, erase_pencil_marks, is_symbol,
};
use super::geometry::Turn;
use super::lattice::{Lattice, Walls};
use super::markings::Markings;
use super::scene::Scene;

/// The most cells that one message names.
const NAMED_CELLS: usize = 4;

pub(crate) enum Verdict {
    Grid(Result<PrintedCells, Fault>),
    SetAside(Aside),
    /// An ordinary table, whose text is the page's.
    Table,
}

/// The cells of a lattice, upright.
pub(crate) struct ReadLattice {
    pub(crate) turn: Turn,
    columns: usize,
    walls: Walls,
    /// The rules that its lines give.
    lined: DrawnConstraints,
    cells: Vec<Reading>,
    /// The first cell with pencil marks, which are read as blanks.
    pencilled: Option<usize>,
    is_pictured: bool,
    is_inferred: bool,
}

impl ReadLattice {
    pub(crate) fn new(scene: &Scene, lattice: &Lattice, expected: &Expected) -> Self {
        const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXY";
        let side = lattice.columns().max(lattice.rows()).min(LETTERS.len());
        let usual = format!("0123456789{}", &LETTERS[..side.saturating_sub(9)]);
        let alphabets =
            expected.symbols.as_deref().map_or(vec![&usual[..], &LETTERS[..side]], |own| vec![own]);
        let markings = Markings::of(scene, lattice);
        let reader = CellReader::new(scene, lattice, &markings.marks);
        let turns = reader.turn().or(markings.turn).map_or(Turn::ALL.to_vec(), |turn| vec![turn]);
        let unclear = |cells: &[Reading]| {
            count(cells, |content| matches!(content, Content::Doubtful(_) | Content::Drawing))
        };

        let (mut turn, mut cells) = (turns[0], reader.read(turns[0], alphabets[0]));
        // Another turn or alphabet counts only where the first fails widely, and it does far better.
        if 5 * unclear(&cells) > count(&cells, |content| content != Content::Blank)
            && count(&cells, |content| matches!(content, Content::Doubtful(_))) > 0
            && lattice.columns() <= side
            && lattice.rows() <= side
        {
            let others = alphabets
                .iter()
                .flat_map(|&alphabet| turns.iter().map(move |&turn| (turn, alphabet)));
            let mut others =
                others.skip(1).map(|(turn, alphabet)| (turn, reader.read(turn, alphabet)));
            (turn, cells) = others
                .find(|(_, other)| 4 * unclear(other) < unclear(&cells))
                .unwrap_or((turn, cells));
        }
        let mut cells = turn.upright(&cells, lattice.columns());
        doubt_small_numbers(&mut cells);
        let pencilled = erase_pencil_marks(&mut cells);
        let walls = match lattice.walls.clone() {
            Walls::Boxes(width, height) if turn.is_sideways() => Walls::Boxes(height, width),
            Walls::Part(width, height, _) if turn.is_sideways() => {
                Walls::Part(height, width, [false; 2])
            }
            Walls::Regions(regions) => Walls::Regions(turn.upright(&regions, lattice.columns())),
            walls => walls,
        };
        let columns = if turn.is_sideways() { lattice.rows() } else { lattice.columns() };
        let regions =
            if let Walls::Regions(regions) = &walls { Some(regions.clone()) } else { None };
        let (cages, diagonals) = (markings.cages(turn), markings.diagonals(turn));
        let lined = DrawnConstraints { regions, cages, diagonals, has_windows: false };
        Self {
            turn,
            columns,
            walls,
            lined,
            cells,
            pencilled,
            is_pictured: lattice.is_pictured(),
            is_inferred: lattice.is_inferred,
        }
    }

    /// How many of its cells hold ink, and how many it has.
    pub(crate) fn fill(&self) -> (u16, u16) {
        (count(&self.cells, |content| content != Content::Blank) as u16, self.cells.len() as u16)
    }

    pub(crate) fn verdict(&self, expected: &Expected, has_clues_outside: bool) -> Verdict {
        let (columns, rows) = (self.columns, self.cells.len() / self.columns);
        let inked = count(&self.cells, |content| content != Content::Blank);
        if self.walls == Walls::Overlapping && inked > 0 {
            return Verdict::Grid(Err(Fault::ExtraConstraint(ExtraMarks::Samurai)));
        }
        if self.is_inferred && !self.is_mostly_digits() {
            return Verdict::Table;
        }
        if self.is_nearly_a_grid() {
            return Verdict::Grid(Err(Fault::Part));
        }
        let shading = Shading::of(self.cells.iter().map(|cell| cell.ground).collect(), columns);
        let (boxes, side) = match self.walls {
            Walls::Boxes(width, height) | Walls::Part(width, height, _) => {
                (Some((width, height)), usize::from(width * height))
            }
            _ if columns != rows && self.is_piece() => return Verdict::Grid(Err(Fault::Part)),
            _ if columns != rows => return Verdict::Table,
            _ if columns > usize::from(Shape::MAX_SIDE) => {
                return Verdict::SetAside(Aside::OtherPuzzle);
            }
            Walls::None => (shading.boxes(), columns),
            _ => (None, columns),
        };
        let foreign = count(&self.cells, |content| match content {
            Content::Number(number) => usize::from(number) > side,
            Content::Symbol(digit @ '0'..='9') => {
                expected.symbols.is_none() && digit as usize - '0' as usize > side
            }
            content => content == Content::Text,
        });
        let is_foreign = foreign >= 3 && 4 * foreign >= inked;
        let constraints = self.constraints(&shading, boxes, has_clues_outside);
        let is_plain = matches!(constraints, Ok((_, None)));
        let is_asked_for = expected.side == Some(side as u8) || expected.is_latin;
        let is_surely_sudoku = boxes.is_some() || self.lined.regions.is_some() || is_asked_for;
        // Nine by nine is a sudoku even without boxes, and other sizes only if nothing speaks against it.
        let is_late_letter = |content| matches!(content, Content::Symbol(letter) if letter.to_digit(36) > Some(9 + side as u32));
        let is_other = is_foreign
            || 4 * count(&self.cells, is_late_letter) > inked
            || match side {
                9 => self.repeats() > 2 * side,
                _ if (2..side).all(|width| side % width != 0) => true,
                _ => self.repeats() > side / 2 || !is_plain || !self.doubts().is_empty(),
            };
        let is_hints =
            is_foreign && !self.has_drawings() && (is_plain || inked == self.cells.len());
        let has_other_clues = !self.lined.cages.is_empty() || has_clues_outside;
        match constraints {
            _ if inked == 0 && !has_other_clues && !is_asked_for => {
                Verdict::SetAside(Aside::BlankGrid)
            }
            _ if !is_surely_sudoku && is_other => Verdict::SetAside(Aside::OtherPuzzle),
            Err(_) if columns != side || rows != side => Verdict::Grid(Err(Fault::Part)),
            _ if is_hints => Verdict::SetAside(Aside::Hints),
            Err(marks) => Verdict::Grid(Err(Fault::ExtraConstraint(marks))),
            Ok((constraints, decoration)) => {
                let (text, doubts, columns, rows) =
                    (self.text(), self.doubts(), columns as u8, rows as u8);
                Verdict::Grid(Ok(PrintedCells {
                    text,
                    columns,
                    rows,
                    boxes,
                    doubts,
                    constraints,
                    decoration,
                }))
            }
        }
    }

    /// Whether it may be what a break leaves of a grid without boxes: whole rows or columns of a
    /// usual length, with nothing but their symbols and hardly any of them twice in a row.
    fn is_piece(&self) -> bool {
        let side = self.columns.max(self.cells.len() / self.columns);
        let is_own = |content| match content {
            Content::Symbol(symbol) => {
                symbol.to_digit(36).is_some_and(|value| value as usize <= side)
            }
            Content::Number(number) => usize::from(number) <= side,
            _ => false,
        };
        let (own, inked) = (count(&self.cells, is_own), usize::from(self.fill().0));
        [6, 8, 9, 12, 16, 25].contains(&side)
            && own >= side.min(self.cells.len() / 5)
            && 10 * own >= 9 * inked
            && 6 * self.repeats() <= own
    }

    /// Whether it is a 9x9 grid in a picture, of which a line too many or too few was made out.
    fn is_nearly_a_grid(&self) -> bool {
        let sides = [self.columns, self.cells.len() / self.columns];
        self.is_pictured
            && matches!(self.walls, Walls::None | Walls::Irregular)
            && sides != [9, 9]
            && sides.iter().all(|side| (6..=11).contains(side))
            && sides != [10, 10]
            && count(&self.cells, |content| content == Content::Symbol('9')) > 0
            && self.is_mostly_digits()
            && 6 * self.repeats() <= count(&self.cells, is_symbol)
    }

    fn is_mostly_digits(&self) -> bool {
        let digits = count(&self.cells, |content| matches!(content, Content::Symbol('1'..='9')));
        digits >= 12.max(usize::from(self.fill().0) / 2)
    }

    /// One cell with a stray mark is a blot. A rule needs more.
    fn has_drawings(&self) -> bool {
        count(&self.cells, |content| content == Content::Drawing) >= 2
    }

    /// Its rules and its decoration, or else what it shows that no known rule explains.
    fn constraints(
        &self,
        shading: &Shading,
        boxes: Option<(u8, u8)>,
        has_clues_outside: bool,
    ) -> Result<(DrawnConstraints, Option<ExtraMarks>), ExtraMarks> {
        let mut constraints = self.lined.clone();
        let blanks = Vec::from_iter(self.cells.iter().map(|cell| cell.content == Content::Blank));
        // In pixels, highlights and shadows make lines look heavy too.
        let walls = (self.walls == Walls::Irregular).then_some(ExtraMarks::Walls);
        Err(if walls.is_some() && !self.is_pictured {
            ExtraMarks::Walls
        } else if self.has_drawings() {
            ExtraMarks::Drawings { cell: self.first(|cell| cell.content == Content::Drawing) }
        } else if has_clues_outside {
            ExtraMarks::NumbersOutside
        } else if count(&self.cells, |content| content == SMALL) >= 2 {
            ExtraMarks::SmallNumbers { cell: self.first(|cell| cell.content == SMALL) }
        } else {
            let shading = shading
                .explain(boxes, &blanks, &mut constraints)
                .is_none()
                .then_some(ExtraMarks::Shading);
            let ring = self
                .cells
                .iter()
                .position(|cell| cell.has_ornament)
                .map(|at| ExtraMarks::Rings { cell: self.cell(at) });
            let pencil = self.pencilled.map(|at| ExtraMarks::SmallNumbers { cell: self.cell(at) });
            return Ok((constraints, walls.or(ring).or(shading).or(pencil)));
        })
    }

    /// How many symbols repeat one in their row, as those of many other puzzles do.
    fn repeats(&self) -> usize {
        let in_row = |row: &[Reading]| {
            (1..row.len())
                .filter(|&at| {
                    is_symbol(row[at].content)
                        && row[..at].iter().any(|other| other.content == row[at].content)
                })
                .count()
        };
        self.cells.chunks(self.columns).map(in_row).sum()
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.columns) as u8, (index % self.columns) as u8)
    }

    fn first(&self, test: impl Fn(&Reading) -> bool) -> Cell {
        self.cell(self.cells.iter().position(test).unwrap_or(0))
    }

    fn text(&self) -> String {
        let mut text = String::with_capacity(2 * self.cells.len());
        for reading in &self.cells {
            match reading.content {
                Content::Blank => {}
                Content::Symbol(symbol) => text.push(symbol),
                Content::Number(number) => text.push_str(&format!("{number:02}")),
                _ => text.push_str(DOUBTFUL),
            }
            text.push(',');
        }
        text.pop();
        text
    }

    /// Names the first cells that cannot be read, if there are any.
    fn doubts(&self) -> Vec<CellDoubt> {
        let doubt = |(index, reading): (usize, &Reading)| {
            let cell = self.cell(index);
            match reading.content {
                Content::Blank | Content::Symbol(_) | Content::Number(_) => None,
                Content::Text | Content::Pencil => Some(CellDoubt::SeveralSymbols { cell }),
                Content::Drawing => Some(CellDoubt::Mark { cell }),
                Content::Doubtful(doubt) => Some(doubt.at(cell)),
            }
        };
        let mut doubts: Vec<_> = self.cells.iter().enumerate().filter_map(doubt).collect();
        if doubts.len() > NAMED_CELLS + 1 {
            let rest = CellDoubt::More { count: doubts.len() - NAMED_CELLS };
            doubts.splice(NAMED_CELLS.., [rest]);
        }
        doubts
    }
}
