//! The grid: its clues, and the rules under which they stand.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use super::bits::bits;
use super::cell::Cell;
use super::digits::Digits;
use super::messages::{GridFault, Subject};
use super::shape::Shape;
use super::variant::{Constraint, ConstraintKind, Geometry, Regions, SumFault, Variant};
use crate::error::{CaseError, ErrorCode};

/// What is written in the places of an overlap that lie outside every grid.
pub const OUTSIDE: char = '#';

/// A grid of digits and blanks. It is well formed but need not be legal: its clues may clash.
///
/// It is written as one string in reading order, with `.` for a blank and `1`-`9`, then `A`-`P`,
/// for digits. Parsing takes that form, `0` for a blank too, and gives the default box. An overlap
/// has `#` outside its grids, and of those parsing takes a samurai.
///
/// A *variant* also has regions or constraints, which the string leaves out. They are part of the
/// grid, so every function that takes one either obeys them or refuses it as `unsupported`, and the
/// solutions of a variant have them too.
///
/// ```
/// # mod givens { pub use givens_core::{budget::*, error::*, grid::*, solve::solve}; }
/// use givens::{Budget, Cell, Constraint, Grid, solve};
///
/// let cage = Constraint::Cage { cells: vec![Cell::new(3, 0), Cell::new(3, 1)], sum: Some(3) };
/// let puzzle = "123.............".parse::<Grid>()?.with_constraints([Constraint::X, cage])?;
/// let solutions = solve(&puzzle, 2, &Budget::unlimited())?;
/// assert_eq!(solutions.unique().unwrap().to_string(), "1234341243212143");
/// # Ok::<(), givens::CaseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    digits: Digits,
    variant: Option<Arc<Variant>>,
}

impl Grid {
    /// A grid without clues.
    pub fn empty(shape: Shape) -> Self {
        let variant = shape.is_overlap().then(|| Arc::new(Variant::of_overlap(shape)));
        Self { shape, digits: Digits::blank(shape.area()), variant }
    }

    /// A grid from its digits in reading order, 0 for a blank, or `None` if they do not fit `shape`.
    pub fn from_digits(shape: Shape, digits: &[u8]) -> Option<Self> {
        let fits = digits.len() == shape.area() && digits.iter().all(|&d| d <= shape.side());
        fits.then(|| {
            let mut grid = Self::empty(shape);
            grid.digits.copy_from_slice(digits);
            grid
        })
    }

    /// A 9x9 grid from digits that the caller knows to be at most 9.
    #[inline]
    #[doc(hidden)]
    pub fn classic(digits: [u8; 81]) -> Self {
        debug_assert!(digits.iter().all(|&digit| digit <= 9));
        Self { shape: Shape::CLASSIC, digits: Digits::Nine(digits), variant: None }
    }

    /// This grid as a jigsaw: with regions in place of its boxes, or of its earlier regions.
    ///
    /// `map` has one symbol for each cell, in reading order, and may have white space between them.
    /// The shape becomes that of a Latin square, unless the regions are plain boxes.
    ///
    /// # Errors
    /// `unreadable` unless each region has as many cells as there are digits, and `unsupported` if
    /// the grid is above 16x16 or has a constraint that needs boxes.
    pub fn with_regions(self, map: &str) -> Result<Self, CaseError> {
        let constraints = self.constraints().to_vec();
        self.with_variant(Some(map), constraints)
    }

    /// This grid with more constraints.
    ///
    /// # Errors
    /// `unreadable` for a malformed constraint, such as one with a cell outside the grid, and
    /// `unsupported` for one that has no meaning on this shape, or on a grid above 16x16. The
    /// message names it. A constraint that merely cannot be met is no error: the puzzle then has no
    /// solution.
    pub fn with_constraints(
        self,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, CaseError> {
        let constraints = self.constraints().iter().cloned().chain(constraints).collect();
        self.with_variant(None, constraints)
    }

    /// This grid with `constraints` in place of its own, and with the regions of `map` if given.
    #[doc(hidden)]
    pub fn with_variant(
        self,
        map: Option<&str>,
        constraints: Vec<Constraint>,
    ) -> Result<Self, CaseError> {
        let regions = match map {
            Some(_) if self.shape.is_overlap() => {
                return Err(not_covered(Subject::Overlap, "jigsaw"));
            }
            Some(map) => Some(Regions::parse(map, self.shape)?),
            None => self.jigsaw().cloned(),
        };
        let (shape, variant) = Variant::new(self.shape, regions, constraints)?;
        Ok(Self { shape, digits: self.digits, variant: variant.map(Arc::new) })
    }

    /// These digits under the boxes, regions and constraints of `other`, which has the same cells.
    /// The two share one compiled geometry.
    #[doc(hidden)]
    pub fn under_variant_of(self, other: &Self) -> Self {
        assert!(self.shape.is_like(other.shape), "the grids have different cells");
        Self { shape: other.shape, digits: self.digits, variant: other.variant.clone() }
    }

    /// A grid with the same rules and no clues.
    #[doc(hidden)]
    pub fn without_clues(&self) -> Self {
        Self {
            shape: self.shape,
            digits: Digits::blank(self.digits.len()),
            variant: self.variant.clone(),
        }
    }

    /// The map of regions, if this is a jigsaw: one symbol for each cell.
    pub fn regions(&self) -> Option<&str> {
        self.jigsaw().map(Regions::map)
    }

    /// The constraints, in the order in which they were given.
    pub fn constraints(&self) -> &[Constraint] {
        self.variant().map_or(&[], Variant::constraints)
    }

    /// Whether the grid has regions or constraints, or is an overlap.
    #[inline]
    pub fn is_variant(&self) -> bool {
        self.variant.is_some()
    }

    #[inline]
    #[doc(hidden)]
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_deref()
    }

    #[doc(hidden)]
    pub fn jigsaw(&self) -> Option<&Regions> {
        self.variant()?.regions()
    }

    /// Its rules, compiled.
    #[doc(hidden)]
    pub fn geometry(&self) -> &Geometry {
        self.variant().map_or_else(|| Geometry::of_shape(self.shape), Variant::geometry)
    }

    /// The digits that `cell` may hold, less those that it or a peer holds now.
    #[doc(hidden)]
    pub fn free_digits(&self, cell: Cell) -> impl Iterator<Item = u8> + use<> {
        let (geometry, index) = (self.geometry(), self.shape.index(cell));
        let seen = geometry.peers_of(index).chain([index]);
        let taken = seen.fold(0, |taken, peer| taken | 1 << self.digits[peer]);
        bits(geometry.domains()[index] << 1 & !taken)
    }

    /// What is wrong with its cages and other sums, whatever the clues.
    #[doc(hidden)]
    pub fn sum_faults(&self) -> Vec<SumFault<'_>> {
        let of_variant = |variant| SumFault::all(Variant::constraints(variant), self.shape);
        self.variant().map(of_variant).unwrap_or_default()
    }

    /// Fails for a variant. `subject` is the operation, which knows only the classic rules.
    #[doc(hidden)]
    pub fn refuse_variant(&self, subject: Subject) -> Result<(), CaseError> {
        let Some(variant) = self.variant() else { return Ok(()) };
        Err(not_covered(subject, &variant.names()))
    }

    /// Refuses the constraints that `subject` does not know.
    #[doc(hidden)]
    pub fn refuse_constraints(
        &self,
        subject: Subject,
        is_known: fn(ConstraintKind) -> bool,
    ) -> Result<(), CaseError> {
        let kinds = self.constraints().iter().map(Constraint::kind);
        let unknown: BTreeSet<_> = kinds.filter(|&kind| !is_known(kind)).collect();
        let names = Vec::from_iter(unknown.iter().map(ToString::to_string));
        if names.is_empty() { Ok(()) } else { Err(not_covered(subject, &names.join(", "))) }
    }

    /// Roughly the bytes of memory that it holds, beyond its own size.
    #[inline]
    #[doc(hidden)]
    pub fn footprint(&self) -> usize {
        self.shape.area() + self.variant().map_or(0, Variant::footprint)
    }

    /// The side and the boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The digits in reading order, 0 for a blank. An overlap has none for the places outside its grids.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The digits row by row, with `None` outside the grids of an overlap.
    #[doc(hidden)]
    pub fn rectangle(&self) -> impl Iterator<Item = Option<u8>> {
        let mut digits = self.digits.iter().copied();
        self.shape.rectangle().map(move |cell| cell.and_then(|_| digits.next()))
    }

    /// The grid as one string, in the symbols of `alphabet` or else the usual ones.
    #[doc(hidden)]
    pub fn spelled(&self, alphabet: &[char]) -> impl Iterator<Item = char> {
        self.rectangle().map(|digit| digit.map_or(OUTSIDE, |digit| spell(digit, alphabet)))
    }

    /// The digits of each grid of an overlap.
    #[doc(hidden)]
    pub fn parts(&self) -> impl Iterator<Item = [u8; 81]> {
        self.shape.row_starts().map(|starts| {
            let mut part = [0; 81];
            for (row, start) in part.as_chunks_mut::<9>().0.iter_mut().zip(starts) {
                row.copy_from_slice(&self.digits[start..][..9]);
            }
            part
        })
    }

    /// The digits, for a caller that writes none above the side.
    #[inline]
    #[doc(hidden)]
    pub fn digits_mut(&mut self) -> &mut [u8] {
        &mut self.digits
    }

    /// The digits, if this is a 9x9 grid with 3x3 boxes and no other rule. This is the one
    /// gate to the code that knows only that puzzle.
    #[inline]
    #[doc(hidden)]
    pub fn as_classic(&self) -> Option<&[u8; 81]> {
        match (&self.digits, self.shape.boxes(), &self.variant) {
            (Digits::Nine(digits), Some(_), None) => Some(digits),
            _ => None,
        }
    }

    /// The digit in `cell`, or 0.
    ///
    /// # Panics
    /// If the cell lies outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> u8 {
        self.digits[self.checked_index(cell)]
    }

    /// Writes `digit` in `cell`, or clears it with 0.
    ///
    /// # Panics
    /// If the cell lies outside the grid or the digit exceeds its side.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: u8) {
        assert!(digit <= self.shape.side(), "digit {digit} exceeds the side of the grid");
        let index = self.checked_index(cell);
        self.digits[index] = digit;
    }

    #[inline]
    fn checked_index(&self, cell: Cell) -> usize {
        assert!(self.shape.contains(cell), "{cell} lies outside the grid");
        self.shape.index(cell)
    }

    /// The number of filled cells.
    #[inline]
    pub fn clue_count(&self) -> usize {
        match self.as_classic() {
            // A sum of bytes of a fixed length compiles to a few vector operations.
            Some(digits) => digits.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>().into(),
            None => self.digits.iter().filter(|&&digit| digit != 0).count(),
        }
    }

    /// The filled cells and their digits, in reading order.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, u8)> + Clone + '_ {
        self.shape.cells().zip(self.digits.iter().copied()).filter(|&(_, digit)| digit != 0)
    }

    /// Whether no cell is blank.
    #[doc(hidden)]
    pub fn is_full(&self) -> bool {
        !self.digits.contains(&0)
    }

    /// The cells in which two grids of one shape differ.
    #[doc(hidden)]
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        let pairs = self.digits.iter().zip(other.digits()).enumerate();
        pairs.filter(|(_, (a, b))| a != b).map(|(index, _)| self.shape.cell(index)).collect()
    }
}

/// The refusal of the rules with these `names`.
pub fn not_covered(subject: Subject, names: &str) -> CaseError {
    let message = GridFault::NotCovered { subject, names: names.into() };
    CaseError::new(ErrorCode::Unsupported, message)
}

/// The usual symbol of a digit: `.` for a blank, `1`-`9`, then `A`-`P`.
#[inline]
pub const fn symbol(digit: u8) -> u8 {
    match digit {
        0 => b'.',
        1..=9 => b'0' + digit,
        _ => b'A' - 10 + digit,
    }
}

/// The symbol of a digit in an `alphabet` that lists them in order, or the usual one if it has none.
pub fn spell(digit: u8, alphabet: &[char]) -> char {
    let own = usize::from(digit).checked_sub(1).and_then(|index| alphabet.get(index));
    own.copied().unwrap_or(char::from(symbol(digit)))
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spelled(&[]).try_for_each(|symbol| f.write_char(symbol))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} (box {})", self.shape)?;
        self.regions().iter().try_for_each(|map| write!(f, " regions {map}"))?;
        self.constraints().iter().try_for_each(|constraint| write!(f, " {constraint:?}"))
    }
}

impl FromStr for Grid {
    type Err = CaseError;

    fn from_str(text: &str) -> Result<Self, CaseError> {
        let unreadable = |message| CaseError::new(ErrorCode::Unreadable, message);
        let count = text.chars().count();
        let shape = (1..=Shape::MAX_SIDE)
            .filter_map(Shape::with_side)
            .find(|shape| shape.area() == count)
            .map(
                |shape| if count == 441 && text.contains(OUTSIDE) { Shape::SAMURAI } else { shape },
            )
            .ok_or_else(|| unreadable(GridFault::CellCount { count }))?;
        let mut grid = Self::empty(shape);
        let places = (0..shape.height())
            .flat_map(|row| (0..shape.width()).map(move |column| Cell::new(row, column)));
        let is_blank = |cell, found| found == if shape.contains(cell) { '.' } else { OUTSIDE };
        for (cell, found) in
            places.zip(text.chars()).filter(|&(cell, found)| !is_blank(cell, found))
        {
            let digit = found
                .to_digit(u32::from(shape.side()) + 1)
                .filter(|_| shape.contains(cell))
                .ok_or_else(|| unreadable(GridFault::NoDigit { cell, found }))?;
            grid.set(cell, digit as u8);
        }
        Ok(grid)
    }
}
