//! Numbers that stand outside every grid, and yet say something about one.

use kurbo::{Rect, Vec2};

use super::cells::{CellReader, Content, DECIMAL, Reading, read_mark};
use super::geometry::{Axis, Turn, chains, linked_sets, share_in};
use super::lattice::Lattice;
use super::marks::may_hold_caption;
use super::scene::{Form, Mark, Scene};

/// No sudoku of nine rows has fewer clues.
const LEAST_CLUES: usize = 17;

/// What stands beside the rows and the columns of a lattice.
#[derive(Default)]
pub(crate) struct Margins {
    /// How many numbers there are on the sides that surely have clues, as a sandwich or a skyscraper has.
    pub(crate) clues: usize,
    /// Whether anything stands by itself where no caption would.
    pub(crate) may_have_clues: bool,
}

impl Margins {
    pub(crate) fn of(scene: &Scene, lattice: &Lattice, all: &[Lattice], turn: Turn) -> Self {
        let mut margins = Self::default();
        for (axis, is_before) in
            Axis::BOTH.into_iter().flat_map(|axis| [(axis, true), (axis, false)])
        {
            let margin = lattice.margin(axis, is_before);
            let is_free =
                |at: usize| !may_hold_caption(axis == Axis::Y, at as isize, margin.cell_count());
            if may_have_numbers(scene, &margin, is_free)
                && all.iter().all(|other| other.visible().intersect(margin.bounds()).area() <= 0.0)
            {
                // A number in brackets, or after a sign, is a caption wherever it stands.
                let is_sign = |mark: &Mark| {
                    matches!(&mark.form, Form::Glyph(glyph, _) if glyph.text.starts_with(['(', '[', '#', 'º', '№']))
                        && margin.bounds().overlaps(mark.bounds)
                };
                let has_caption = scene.marks.iter().any(is_sign);
                margins.add(&CellReader::new(scene, &margin).read(turn, DECIMAL), |at| {
                    !has_caption && is_free(at)
                });
            }
        }
        margins
    }

    fn add(&mut self, cells: &[Reading], is_free: impl Fn(usize) -> bool) {
        let number = |cell: &Reading| match cell.content {
            Content::Symbol(symbol) => symbol.to_digit(10),
            Content::Number(number) => Some(number.into()),
            _ => None,
        };
        let numbers = Vec::from_iter(cells.iter().filter_map(number));
        let is_inked = |at: usize| cells.get(at).is_some_and(|cell| cell.content != Content::Blank);
        let inked = (0..cells.len()).filter(|&at| is_inked(at)).count();
        if numbers.len() >= 3
            && numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1)
            && numbers.len() + 2 >= cells.len()
        {
            return;
        }
        if numbers.len() >= 3 && 4 * numbers.len() >= 3 * inked {
            self.clues += numbers.len();
        }
        let stands_alone = |at: usize| {
            numbers.len() == inked || !is_inked(at.wrapping_sub(1)) && !is_inked(at + 1)
        };
        self.may_have_clues |=
            (0..cells.len()).any(|at| is_inked(at) && is_free(at) && stands_alone(at));
    }
}

/// Most margins are empty or hold a title, and reading those as cells would be slow.
fn may_have_numbers(scene: &Scene, margin: &Lattice, is_free: impl Fn(usize) -> bool) -> bool {
    let area = margin.bounds();
    let (mut letters, mut others, mut is_any_free) = (0, 0, false);
    for mark in scene.marks.iter().filter(|mark| area.contains(mark.bounds.center())) {
        match &mark.form {
            Form::Glyph(glyph, _) if glyph.text.starts_with(char::is_alphabetic) => letters += 1,
            Form::Glyph(..) | Form::Fill(_) => {
                others += 1;
                is_any_free |= margin.cell_at(mark.bounds.center()).is_some_and(&is_free);
            }
            _ => {}
        }
    }
    let shows_margin =
        |mark: &Mark| matches!(mark.form, Form::Picture(..)) && mark.bounds.contains(area.center());
    margin.is_pictured() && scene.marks.iter().any(shows_margin)
        || (others >= 3 || is_any_free) && letters < 3
}

/// The places where digits stand in rows and columns like those of a sudoku, but in no lattice.
pub(crate) fn stray_grids(scene: &Scene, lattices: &[Rect]) -> Vec<Rect> {
    let is_loose = |mark: &&Mark| {
        let centre = mark.bounds.center();
        matches!(mark.form, Form::Glyph(..) | Form::Fill(_))
            && !lattices.iter().any(|lattice| lattice.contains(centre))
            && mark.clip.bounds.intersect(scene.page).contains(centre)
    };
    // The dots of a dotted line are too small, and the tiles of cells too square.
    let is_slim = |mark: &&Mark| {
        let size = mark.bounds.size();
        !matches!(mark.form, Form::Fill(_)) || size.height > 3.0 && size.width < 0.95 * size.height
    };
    let glyphs: Vec<&Mark> = scene.marks.iter().filter(is_loose).filter(is_slim).collect();
    // A digit in a word or a number is close to the glyph before or after it in the file.
    let is_alone = |index: usize| {
        let own = glyphs[index].bounds;
        let near = own.inset(0.45 * own.size().max_side());
        [index.wrapping_sub(1), index + 1]
            .iter()
            .filter_map(|&other| glyphs.get(other))
            .all(|other| !other.bounds.overlaps(near))
    };
    let is_digit = |mark: &&Mark| match &mark.form {
        Form::Glyph(glyph, _) if matches!(glyph.text.as_bytes(), [b'1'..=b'9']) => true,
        _ => matches!(read_mark(mark), Content::Symbol('1'..='9')),
    };
    let alone = (0..glyphs.len()).filter(|&index| is_alone(index)).map(|index| glyphs[index]);
    let digits: Vec<&Mark> = alone.take(3000).filter(is_digit).collect();
    if digits.len() < LEAST_CLUES {
        return Vec::new();
    }
    let are_near = |&(a, b): &(usize, usize)| {
        let Vec2 { x, y } = digits[a].bounds.center() - digits[b].bounds.center();
        x.abs().max(y.abs()) < 9.0 * digits[a].bounds.size().max_side()
    };
    let pairs = (0..digits.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(are_near);
    let sets = linked_sets(digits.len(), pairs);
    let grid = |set: &Vec<usize>| {
        let mut marks: Vec<&Mark> = set.iter().map(|&index| digits[index]).collect();
        let bounds = marks.iter().fold(marks[0].bounds, |all, mark| all.union(mark.bounds));
        let is_tilted = marks.iter().all(
            |mark| matches!(mark.form, Form::Glyph(_, placed) if Turn::of_glyph(placed).is_none()),
        );
        let lines = Axis::BOTH.map(|axis| {
            chains(&mut marks, 0.0, |mark| axis.span(mark.bounds).part(0.2, 0.8)).len()
        });
        let is_aligned =
            lines.iter().all(|&count| count >= 7) && 5 * set.len() >= lines[0] * lines[1];
        // The clues round a nonogram or a skyscraper are aligned too.
        let is_apart = lattices.iter().all(|lattice| share_in(*lattice, bounds) < 0.5);
        (set.len() >= LEAST_CLUES && (is_tilted || is_aligned && is_apart)).then_some(bounds)
    };
    sets.iter().filter_map(grid).collect()
}
