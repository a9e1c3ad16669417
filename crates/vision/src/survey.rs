//! Reads the cells of a lattice, and its marks if there is any sign of them.

use givens_core::printed::{DrawnConstraints, Expected, ExtraMarks, PrintedMark};

use super::canvas::density;
use super::cells::{
    CellReader, Content, Reading, count, doubt_small_numbers, erase_pencil_marks, is_symbol,
};
use super::geometry::{Turn, shrunk, sort_by};
use super::grid::ReadLattice;
use super::lattice::{self, Lattice, Walls};
use super::loose::Margins;
use super::marks::{MarkReader, Marked, Outcome};
use super::scene::{Form, Mark, Scene};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXY";
/// The sides of a variant, and the most cells round overlapping grids whose marks are looked for.
const MARKED_SIDES: std::ops::RangeInclusive<usize> = 4..=16;
const MAX_OVERLAP: usize = 45 * 45;
/// In a cell of fewer pixels, the blur of a rule looks like a mark beside it.
const LEAST_PITCH: f64 = 20.0;
/// Fewer digits between overlapping grids may be the number of the puzzle.
const LEAST_IN_GAPS: usize = 3;

pub(crate) struct Survey<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) lattice: &'a Lattice,
    /// The lattices of its page.
    pub(crate) all: &'a [Lattice],
    /// Whether the page speaks of numbers outside a grid.
    pub(crate) expects_outside: bool,
}

impl Survey<'_> {
    pub(crate) fn read(&self, expected: &Expected) -> ReadLattice {
        let Self { scene, lattice, all, expects_outside } = *self;
        let is_overlap = matches!(lattice.walls, Walls::Overlapping(_));
        let side =
            if is_overlap { 9 } else { lattice.columns().max(lattice.rows()).min(LETTERS.len()) };
        let usual = format!("0123456789{}", &LETTERS[..side.saturating_sub(9)]);
        let alphabets =
            expected.symbols.as_deref().map_or(vec![&usual[..], &LETTERS[..side]], |own| vec![own]);
        let reader = CellReader::new(scene, lattice);
        let turns = reader.turn().map_or(Turn::ALL.to_vec(), |turn| vec![turn]);
        let has_shape = match is_overlap {
            true => lattice.cell_count() <= MAX_OVERLAP,
            false => lattice.columns() == lattice.rows() && MARKED_SIDES.contains(&side),
        };
        let may_have_marks = has_shape && !lattice.is_cut() && !lattice.is_inferred;
        let marks =
            || MarkReader { scene, lattice, alphabet: alphabets[0], expects_outside }.read(&turns);

        let first = std::cell::LazyCell::new(|| reader.read(turns[0], alphabets[0]));
        let margins = Margins::of(scene, lattice, all, turns[0]);
        let has_signs = || {
            expects_outside
                || margins.clues > 0
                || reader.shows_lines()
                || self.has_marking_vectors()
                || self.has_signs(&first, &margins)
        };
        let outcome = (may_have_marks && has_signs()).then(marks);
        // In pixels, the places in a gap are only guessed, and one may stray onto the frame beside it.
        let is_in_gap = |&(at, cell): &(usize, &Reading)| {
            !lattice.walls.has_cell(at) && is_symbol(cell.content) && !cell.has_inked_rim
        };
        let has_clues_in_gaps =
            is_overlap && first.iter().enumerate().filter(is_in_gap).count() >= LEAST_IN_GAPS;
        let (mut read, outside) = match outcome {
            Some(Outcome::Marked(marked)) => {
                let outside = marked
                    .marks
                    .iter()
                    .filter(|mark| matches!(mark, PrintedMark::Outside { .. }))
                    .count();
                (self.marked(marked), outside)
            }
            None => (self.plain(&reader, &first, &turns, &alphabets), 0),
            Some(Outcome::Plain(weights)) => {
                let mut read = self.plain(&reader, &first, &turns, &alphabets);
                // These weights are the finer, and tell a wall of two pixels from a rule of one.
                if read.walls == Walls::Irregular && read.is_pictured && read.turn == turns[0] {
                    read.walls = lattice::of_square(read.columns, &weights)
                        .filter(|own| *own != Walls::None)
                        .unwrap_or(read.walls);
                }
                (read, 0)
            }
            Some(Outcome::Unexplained { cell, has_marks }) => {
                let mut read = self.plain(&reader, &first, &turns, &alphabets);
                // In a photograph a crease or a stain can pass for a mark, so the network must see some too.
                let is_sure = has_marks && (!self.is_photograph(&first) || read.has_drawings());
                read.unread = is_sure.then_some(ExtraMarks::Drawings { cell });
                (read, 0)
            }
        };
        let clues = if read.turn == turns[0] {
            margins.clues
        } else {
            Margins::of(scene, lattice, all, read.turn).clues
        };
        if clues > outside || has_clues_in_gaps {
            read.unread.get_or_insert(ExtraMarks::NumbersOutside);
        }
        read
    }

    /// Whether the light is uneven. In a drawing or a clean scan, most cells have one of a few grounds.
    fn is_photograph(&self, cells: &[Reading]) -> bool {
        let mut counts = [0_usize; 128];
        cells
            .iter()
            .filter_map(|cell| cell.ground)
            .for_each(|ground| counts[usize::from(ground / 2)] += 1);
        sort_by(&mut counts, |&count| count as f64);
        self.lattice.is_pictured()
            && 10 * counts.iter().rev().take(3).sum::<usize>() < 7 * counts.iter().sum::<usize>()
    }

    /// Whether a small glyph or shape stands on a rule, where it may reach into no cell, or a shape takes
    /// so much of a cell that it may pass for its ground.
    fn has_marking_vectors(&self) -> bool {
        let (lattice, pitch) = (self.lattice, self.lattice.pitch());
        let inside = lattice.bounds().inset(-0.2 * pitch);
        let is_on_rule = |mark: &Mark| {
            let (size, centre) = (mark.bounds.size(), mark.bounds.center());
            size.max_side() < 0.8 * pitch
                && size.min_side() > 0.11 * pitch
                && inside.contains(centre)
                && lattice
                    .cell_at(centre)
                    .is_none_or(|at| !shrunk(lattice.cell(at), 0.06).contains(centre))
        };
        let is_fill = |mark: &Mark| {
            let is_within = |at: usize| shrunk(lattice.cell(at), 0.04).contains_rect(mark.bounds);
            mark.bounds.size().min_side() > 0.58 * pitch
                && !matches!(mark.form, Form::Glyph(..))
                && lattice.cell_at(mark.bounds.center()).is_some_and(is_within)
        };
        self.scene.marks.iter().any(|mark| is_on_rule(mark) || is_fill(mark))
    }

    /// Whether `cells`, which were read as those of a classic, or its margins show that there may be marks.
    fn has_signs(&self, cells: &[Reading], margins: &Margins) -> bool {
        let own = || {
            cells
                .iter()
                .enumerate()
                .filter(|&(at, _)| self.lattice.walls.has_cell(at))
                .map(|(_, cell)| cell)
        };
        if self.is_photograph(cells) {
            return own()
                .filter(|cell| matches!(cell.content, Content::Drawing | Content::Pencil))
                .count()
                >= 2;
        }
        let pictures = self
            .scene
            .marks
            .iter()
            .filter(|mark| mark.bounds.contains(self.lattice.bounds().center()));
        let is_sharp = !self.lattice.is_pictured()
            || pictures
                .filter_map(density)
                .all(|[across, _]| across * self.lattice.pitch() >= LEAST_PITCH);
        let tallest = own().map(|cell| cell.height).fold(0.0, f32::max);
        let is_sign = |cell: &Reading| match cell.content {
            _ if cell.has_ornament => true,
            Content::Symbol(_) | Content::Number(_) => {
                cell.height < 0.55 * tallest && count(cells, |own| own == Content::Blank) > 0
            }
            Content::Blank => false,
            _ => true,
        };
        // A mark by a rule shows on both sides of it.
        is_sharp && own().filter(|cell| cell.has_inked_rim).count() >= 2
            || margins.may_have_clues
            || self.lattice.is_pictured() && self.lattice.walls == Walls::Irregular
            || own().any(is_sign)
    }

    fn marked(&self, marked: Marked) -> ReadLattice {
        let Marked { turn, cells, marks, diagonals, weights, outside, .. } = marked;
        let mut read = self.upright(turn, cells);
        // The lines of cages made the rules beside them look heavy.
        if matches!(read.walls, Walls::Irregular | Walls::None)
            || self.lattice.is_pictured() && !matches!(read.walls, Walls::Overlapping(_))
        {
            read.walls = lattice::of_square(read.columns, &weights).unwrap_or(Walls::Irregular);
        }
        ReadLattice { drawn: DrawnConstraints { marks, diagonals, ..read.drawn }, outside, ..read }
    }

    /// The cells as those of a classic. They are read as the `first` were, unless that fails widely and
    /// another turn or alphabet does far better.
    fn plain(
        &self,
        reader: &CellReader,
        first: &[Reading],
        turns: &[Turn],
        alphabets: &[&str],
    ) -> ReadLattice {
        let lattice = self.lattice;
        let without_gaps = |mut cells: Vec<Reading>| {
            (0..cells.len())
                .filter(|&at| !lattice.walls.has_cell(at))
                .for_each(|at| cells[at] = Reading::BLANK);
            cells
        };
        let unclear = |cells: &[Reading]| {
            count(cells, |content| matches!(content, Content::Doubtful(_) | Content::Drawing))
        };
        let (mut turn, mut cells) = (turns[0], without_gaps(first.into()));
        if 5 * unclear(&cells) > count(&cells, |content| content != Content::Blank)
            && count(&cells, |content| matches!(content, Content::Doubtful(_))) > 0
            && lattice.columns().max(lattice.rows()) <= LETTERS.len()
        {
            let others = alphabets
                .iter()
                .flat_map(|&alphabet| turns.iter().map(move |&turn| (turn, alphabet)));
            let mut others = others
                .skip(1)
                .map(|(turn, alphabet)| (turn, without_gaps(reader.read(turn, alphabet))));
            (turn, cells) = others
                .find(|(_, other)| 4 * unclear(other) < unclear(&cells))
                .unwrap_or((turn, cells));
        }
        let mut cells = turn.upright(&cells, lattice.columns());
        doubt_small_numbers(&mut cells);
        let pencilled = erase_pencil_marks(&mut cells);
        ReadLattice { pencilled, ..self.upright(turn, cells) }
    }

    /// The lattice set upright by `turn`, with `cells` that are so already.
    fn upright(&self, turn: Turn, cells: Vec<Reading>) -> ReadLattice {
        let lattice = self.lattice;
        let walls = match lattice.walls.clone() {
            Walls::Boxes(width, height) if turn.is_sideways() => Walls::Boxes(height, width),
            Walls::Part(width, height, _) if turn.is_sideways() => {
                Walls::Part(height, width, [false; 2])
            }
            Walls::Regions(regions) => Walls::Regions(turn.upright(&regions, lattice.columns())),
            Walls::Overlapping(has_cell) => {
                Walls::Overlapping(turn.upright(&has_cell, lattice.columns()))
            }
            walls => walls,
        };
        ReadLattice {
            turn,
            columns: if turn.is_sideways() { lattice.rows() } else { lattice.columns() },
            walls,
            grids: lattice.grids(turn),
            drawn: DrawnConstraints::default(),
            unread: None,
            outside: Vec::new(),
            cells,
            pencilled: None,
            is_pictured: lattice.is_pictured(),
            is_inferred: lattice.is_inferred,
        }
    }
}
