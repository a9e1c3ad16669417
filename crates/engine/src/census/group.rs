//! The moves of cells that turn every grid into a grid, sorted into conjugacy classes.
//!
//! A move permutes the rows and the columns, and where boxes are square it may transpose too. So
//! the classes follow from those of the much smaller groups that act on rows or on columns alone.

use std::convert::Infallible;

use givens_core::grid::{Cell, Shape};

use super::permutation::{
    IDENTITY, Permutation, classes, compose, conjugate, keeping_blocks, orbit,
};

/// A set of cells, by their place in reading order.
pub(super) type Cells = u128;

/// A permutation of the cells: for each, a mask with the bit of its image.
pub(super) struct Move(Vec<Cells>);

impl Move {
    /// Permutes the rows and the columns, and then transposes if asked.
    fn new(shape: Shape, rows: &Permutation, columns: &Permutation, transpose: bool) -> Self {
        let image = |cell: Cell| {
            let (row, column) = (rows[usize::from(cell.row)], columns[usize::from(cell.column)]);
            1 << shape.index(if transpose {
                Cell::new(column, row)
            } else {
                Cell::new(row, column)
            })
        };
        Self(shape.cells().map(image).collect())
    }

    pub(super) fn apply(&self, mut cells: Cells) -> Cells {
        let mut image = 0;
        while cells != 0 {
            image |= self.0[cells.trailing_zeros() as usize];
            cells &= cells - 1;
        }
        image
    }

    pub(super) fn is_identity(&self) -> bool {
        self.0.is_sorted()
    }
}

/// A conjugacy class. All its moves fix equally many grids.
pub(super) struct Class {
    pub(super) example: Move,
    pub(super) size: usize,
    /// Some moves that commute with the example, and so permute the grids that it fixes.
    pub(super) commuting: Vec<Move>,
}

/// A conjugacy class of the permutations of rows, or of columns.
struct LineClass {
    example: Permutation,
    size: usize,
    /// Generators of all that commutes with the example.
    commuting: Vec<Permutation>,
}

/// The conjugacy classes for a shape of side 9 at most.
pub(super) fn conjugacy_classes(shape: Shape) -> Vec<Class> {
    let (width, height) = shape.boxes().expect("only sudokus are counted up to equivalence");
    let (of_rows, of_columns) =
        (line_classes(shape.side(), height), line_classes(shape.side(), width));
    let plain = |rows: &Permutation, columns: &Permutation| Move::new(shape, rows, columns, false);
    let mut classes = Vec::new();
    for (index, rows) in of_rows.iter().enumerate() {
        // Transposing merges two classes that differ only in which part acts on the rows.
        let skipped = if width == height { index } else { 0 };
        for (other, columns) in of_columns.iter().enumerate().skip(skipped) {
            let merged = if width == height && other != index { 2 } else { 1 };
            let on_rows = rows.commuting.iter().map(|rows| plain(rows, &IDENTITY));
            let on_columns = columns.commuting.iter().map(|columns| plain(&IDENTITY, columns));
            classes.push(Class {
                example: plain(&rows.example, &columns.example),
                size: merged * rows.size * columns.size,
                commuting: on_rows.chain(on_columns).collect(),
            });
        }
    }
    if width == height {
        // The class of a move that transposes is settled by that of the product of its two parts.
        let line_moves: usize = of_rows.iter().map(|class| class.size).sum();
        classes.extend(of_rows.iter().map(|product| Class {
            example: Move::new(shape, &product.example, &IDENTITY, true),
            size: product.size * line_moves,
            commuting: product.commuting.iter().map(|both| plain(both, both)).collect(),
        }));
    }
    classes
}

fn line_classes(side: u8, block: u8) -> Vec<LineClass> {
    let group = keeping_blocks(side, block);
    let Ok(classes) = classes(&group, |&example| {
        Ok::<_, Infallible>(group.iter().map(move |names| conjugate(&example, names)))
    });
    let describe = |(example, size)| {
        let commuting = group.iter().filter(|names| conjugate(&example, names) == example);
        LineClass { example, size, commuting: generators(commuting) }
    };
    classes.into_iter().map(describe).collect()
}

/// A few members of a group from which the rest can be composed.
fn generators<'a>(group: impl Iterator<Item = &'a Permutation>) -> Vec<Permutation> {
    let mut generators = Vec::new();
    let mut reached = orbit(IDENTITY, &generators, compose);
    for member in group {
        if !reached.contains(member) {
            generators.push(*member);
            reached = orbit(IDENTITY, &generators, compose);
        }
    }
    generators
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_make_up_the_group() {
        for (side, count, order) in [(4, 20, 128), (6, 90, 3_456), (9, 275, 3_359_232)] {
            let classes = conjugacy_classes(Shape::with_side(side).unwrap());
            assert_eq!(
                (classes.len(), classes.iter().map(|class| class.size).sum()),
                (count, order)
            );
            for Class { example, commuting, .. } in &classes {
                let commutes = |other: &Move| {
                    (0..side * side).map(|cell| 1 << cell).all(|cell| {
                        other.apply(example.apply(cell)) == example.apply(other.apply(cell))
                    })
                };
                assert!(commuting.iter().all(commutes));
            }
        }
    }
}
