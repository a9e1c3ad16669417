//! A position as the moves that are still legal, which is all that decides the game.

use givens_core::grid::{Cell, Grid, Shape, bits};

use crate::logic::Candidate;

/// The cells where one digit may go: for each row, a mask of columns.
pub(super) type Places = [u32; Shape::MAX_SIDE as usize];

#[derive(Clone)]
pub(super) struct Position {
    /// The digits played so far.
    pub(super) grid: Grid,
    /// For each digit, from 1.
    pub(super) places: Vec<Places>,
}

impl Position {
    pub(super) fn new(grid: &Grid) -> Self {
        let side = usize::from(grid.shape().side());
        let everywhere = std::array::from_fn(|row| if row < side { (1 << side) - 1 } else { 0 });
        let mut position = Self { grid: grid.clone(), places: vec![everywhere; side] };
        grid.clues().for_each(|(cell, digit)| position.play(Candidate { cell, digit }));
        position
    }

    pub(super) fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// The legal moves, by cell and then by digit.
    pub(super) fn moves(&self) -> impl Iterator<Item = Candidate> {
        self.shape().cells().flat_map(|cell| self.moves_in(cell))
    }

    pub(super) fn moves_in(&self, cell: Cell) -> impl Iterator<Item = Candidate> {
        let holds = move |places: &Places| places[usize::from(cell.row)] >> cell.column & 1 != 0;
        let digits = (1..).zip(&self.places).filter(move |(_, places)| holds(places));
        digits.map(move |(digit, _)| Candidate { cell, digit })
    }

    /// The legal moves that a legal move takes away, itself among them. Some come twice.
    pub(super) fn conflicts(&self, played: Candidate) -> impl Iterator<Item = Candidate> {
        let Candidate { cell, digit } = played;
        let rivals = (0..).zip(self.rivals(played)).flat_map(move |(row, columns)| {
            bits(columns).map(move |column| Candidate { cell: Cell::new(row, column), digit })
        });
        self.moves_in(cell).chain(rivals)
    }

    /// How many legal moves a legal move takes away.
    pub(super) fn moves_removed(&self, played: Candidate) -> usize {
        let rivals: u32 = self.rivals(played).map(u32::count_ones).sum();
        self.moves_in(played.cell).count() + rivals as usize - 1
    }

    pub(super) fn after(&self, played: Candidate) -> Self {
        let mut next = self.clone();
        next.play(played);
        next
    }

    fn play(&mut self, Candidate { cell, digit }: Candidate) {
        self.grid.set(cell, digit);
        let seen = houses(self.shape(), cell);
        self.places[usize::from(digit) - 1]
            .iter_mut()
            .zip(seen)
            .for_each(|(row, seen)| *row &= !seen);
        self.places
            .iter_mut()
            .for_each(|places| places[usize::from(cell.row)] &= !(1 << cell.column));
    }

    /// Row by row, the places of a move's digit in its houses.
    fn rivals(&self, Candidate { cell, digit }: Candidate) -> impl Iterator<Item = u32> {
        let places = &self.places[usize::from(digit) - 1];
        houses(self.shape(), cell).zip(places).map(|(seen, row)| seen & row)
    }
}

/// Row by row, the cells in the row, column and box of `cell`.
fn houses(shape: Shape, cell: Cell) -> impl Iterator<Item = u32> {
    let (width, height) = shape.boxes().unwrap_or((1, 1));
    let (top, left) = (cell.row / height * height, cell.column / width * width);
    (0..shape.side()).map(move |row| match row {
        _ if row == cell.row => u32::MAX,
        _ if (top..top + height).contains(&row) => ((1 << width) - 1) << left,
        _ => 1 << cell.column,
    })
}
