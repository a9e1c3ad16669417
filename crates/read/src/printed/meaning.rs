//! From the marks of a printed grid to its constraints. The drawing says where, and the words say
//! which rule.

use std::collections::BTreeMap;

use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::ConstraintKind::{self, *};
use givens_core::grid::{Cell, Constraint, Shape, global_houses, pieces};
use givens_core::message::Message;
use givens_core::printed::{ExtraMarks, LineStyle, MarkFault, PrintedMark, Sign};
use givens_core::title::{Form, Gloss};

use super::glossary::{self, Glossary};
use crate::variant::ray;

/// Fewer numbers outside a grid may belong to the text round it.
const LEAST_SURE_OUTSIDE: usize = 3;

/// Gives marks their meaning.
pub(super) struct Interpreter<'a> {
    pub(super) glossary: &'a Glossary<'a>,
    pub(super) shape: Shape,
    /// The digit that a symbol stands for, or 0.
    pub(super) digit: &'a dyn Fn(char) -> u8,
    /// Whether small digits may be a solver's pencil marks.
    pub(super) is_pencilled: bool,
    pub(super) found: Interpreted,
}

#[derive(Default)]
pub(super) struct Interpreted {
    pub(super) constraints: Vec<Constraint>,
    /// The first mark that is surely a rule, and has no meaning.
    pub(super) unknown: Option<ExtraMarks>,
    /// Why the puzzle may have a rule more.
    pub(super) doubt: Option<Message>,
    pub(super) explains_shading: bool,
}

pub(super) fn no_meaning(marks: ExtraMarks) -> CaseError {
    CaseError::new(ErrorCode::Unsupported, MarkFault::NoMeaning { marks })
}

/// The constraint of `kind`, unless it takes other cells or a number.
fn constraint(
    kind: ConstraintKind,
    cells: Vec<Cell>,
    number: Option<u16>,
    digits: Vec<u8>,
) -> Option<Constraint> {
    let pair = <[Cell; 2]>::try_from(&cells[..]).ok();
    let value = number.map(u8::try_from).transpose().ok();
    Some(match kind {
        Region => Constraint::Region { cells },
        Odd => Constraint::Odd { cells },
        Even => Constraint::Even { cells },
        Candidates => Constraint::Candidates { cells, digits },
        Cage => Constraint::Cage { cells, sum: number },
        LittleKiller => Constraint::LittleKiller { cells, sum: number? },
        Sandwich => Constraint::Sandwich { cells, sum: number? },
        Quadruple => Constraint::Quadruple { cells, digits },
        WhiteDot => Constraint::WhiteDot { cells: pair?, value: value?.filter(|&own| own != 1) },
        BlackDot => Constraint::BlackDot { cells: pair?, value: value?.filter(|&own| own != 2) },
        SumX => Constraint::SumX { cells: pair? },
        SumV => Constraint::SumV { cells: pair? },
        Greater => Constraint::Greater { cells: pair? },
        Thermo => Constraint::Thermo { cells },
        Arrow => Constraint::Arrow { cells, bulb: value?.filter(|&own| own != 1) },
        Palindrome => Constraint::Palindrome { cells },
        Renban => Constraint::Renban { cells },
        Whisper => Constraint::Whisper { cells, value: value? },
        Between => Constraint::Between { cells },
        _ => return kind.global(),
    })
}

impl Interpreter<'_> {
    /// Adds a constraint, and says whether the parts make one.
    fn add(
        &mut self,
        kind: ConstraintKind,
        cells: &[Cell],
        number: Option<u16>,
        symbols: &str,
    ) -> bool {
        let is_usual = kind == Whisper && number == Some(self.shape.side().div_ceil(2).into());
        let digits = symbols.chars().map(self.digit).collect();
        let Some(new) = constraint(kind, cells.into(), number.filter(|_| !is_usual), digits) else {
            return false;
        };
        for known in &mut self.found.constraints {
            if let (Constraint::Odd { cells: all }, Odd) | (Constraint::Even { cells: all }, Even) =
                (known, kind)
            {
                all.extend(cells);
                return true;
            }
        }
        self.found.constraints.push(new);
        true
    }

    fn doubt(&mut self, marks: ExtraMarks) {
        self.found.doubt.get_or_insert(MarkFault::NoMeaning { marks }.into());
    }

    /// Adds the rule of a sentence of ours that needs no drawing, and says whether it is one.
    pub(super) fn add_worded(&mut self, gloss: &Gloss) -> bool {
        let number = if gloss.kind == Arrow { Some(gloss.bulb.len() as u16) } else { gloss.number };
        let cells = [&gloss.bulb[..], &gloss.cells].concat();
        (gloss.kind.global().is_some() || !cells.is_empty())
            && self.add(gloss.kind, &cells, number, &String::from_iter(&gloss.symbols))
    }

    pub(super) fn add_marks(&mut self, marks: &[PrintedMark]) {
        for mark in marks {
            let unknown = self.add_mark(mark, marks).err();
            self.found.unknown = self.found.unknown.take().or(unknown);
        }
        self.add_regions(marks);
        self.add_negatives();
    }

    fn add_mark(&mut self, mark: &PrintedMark, all: &[PrintedMark]) -> Result<(), ExtraMarks> {
        let glossary = self.glossary;
        match *mark {
            PrintedMark::Cage { ref cells, sum } => _ = self.add(Cage, cells, sum, ""),
            PrintedMark::Thermo { ref cells } => _ = self.add(Thermo, cells, None, ""),
            PrintedMark::Arrow { ref cells, bulb } => {
                _ = self.add(Arrow, cells, Some(bulb.into()), "")
            }
            PrintedMark::Between { ref cells } if glossary.names(Between) => {
                _ = self.add(Between, cells, None, "")
            }
            PrintedMark::Between { ref cells } => return Err(ExtraMarks::Line { cell: cells[0] }),
            PrintedMark::Line { ref cells, style, look } => {
                let are_alike = all.iter().all(
                    |other| !matches!(*other, PrintedMark::Line { look: own, .. } if own != look),
                );
                self.add_line(cells, style, are_alike)
                    .ok_or(ExtraMarks::Line { cell: cells[0] })?;
            }
            PrintedMark::Disc { cell } | PrintedMark::Square { cell } => {
                let is_disc = matches!(mark, PrintedMark::Disc { .. });
                match glossary.parity(if is_disc {
                    glossary::Shape::Disc
                } else {
                    glossary::Shape::Square
                }) {
                    Some(kind) => _ = self.add(kind, &[cell], None, ""),
                    None if is_disc => self.doubt(ExtraMarks::Rings { cell }),
                    None => self.doubt(ExtraMarks::Shading),
                }
            }
            PrintedMark::SmallDigits { cell, ref text } if glossary.gloss(Candidates).is_some() => {
                self.add(Candidates, &[cell], None, text);
            }
            PrintedMark::SmallDigits { cell, .. } if self.is_pencilled => {
                self.doubt(ExtraMarks::SmallNumbers { cell })
            }
            PrintedMark::SmallDigits { cell, .. } => return Err(ExtraMarks::SmallNumbers { cell }),
            PrintedMark::Quadruple { cell, ref text } => {
                let before = |line: u8| [line.saturating_sub(1), line];
                let cells = before(cell.row)
                    .map(|row| before(cell.column).map(|column| Cell::new(row, column)));
                self.add(Quadruple, cells.as_flattened(), None, text);
            }
            PrintedMark::Edge { cells, sign } => {
                let rule = match sign {
                    Sign::WhiteDot => glossary.dot(WhiteDot),
                    Sign::BlackDot => glossary.dot(BlackDot),
                    Sign::X => Some((SumX, None)),
                    Sign::V => Some((SumV, None)),
                    Sign::Greater => Some((Greater, None)),
                };
                let is_added = rule.is_some_and(|(kind, value)| self.add(kind, &cells, value, ""));
                is_added.then_some(()).ok_or(ExtraMarks::Dot { cell: cells[0] })?;
            }
            PrintedMark::Outside { first, step: [down, right], number } => {
                let cells = ray(first, (down, right), self.shape);
                let count =
                    all.iter().filter(|other| matches!(other, PrintedMark::Outside { .. })).count();
                match (down * right != 0, glossary.names(Sandwich)) {
                    (true, _) => _ = self.add(LittleKiller, &cells, Some(number), ""),
                    (_, true) => _ = self.add(Sandwich, &cells, Some(number), ""),
                    _ if count < LEAST_SURE_OUTSIDE => self.doubt(ExtraMarks::NumbersOutside),
                    _ => return Err(ExtraMarks::NumbersOutside),
                }
            }
            PrintedMark::Capitals { cell, .. }
                if glossary.regions() != Some(Some(Form::Lettered)) =>
            {
                return Err(ExtraMarks::Letters { cell });
            }
            PrintedMark::Capitals { .. } | PrintedMark::Shaded { .. } => {}
        }
        Ok(())
    }

    fn add_line(&mut self, cells: &[Cell], style: LineStyle, are_alike: bool) -> Option<()> {
        let (kind, value) = self.glossary.line(style, are_alike)?;
        // A loop does not show where a palindrome starts.
        let has_ends = kind != Palindrome || cells.first() != cells.last();
        (has_ends && self.add(kind, cells, value, "")).then_some(())
    }

    /// Adds what shaded cells stand for, with their capitals if they have any.
    fn add_regions(&mut self, marks: &[PrintedMark]) {
        let (mut lettered, mut shaded) = (BTreeMap::<char, Vec<Cell>>::new(), &[][..]);
        for mark in marks {
            match mark {
                PrintedMark::Capitals { cell, text } => {
                    text.chars().for_each(|own| lettered.entry(own).or_default().push(*cell))
                }
                PrintedMark::Shaded { cells } => shaded = cells,
                _ => {}
            }
        }
        let side = usize::from(self.shape.side());
        let regions = match self.glossary.regions() {
            Some(Some(Form::Lettered)) => lettered.into_values().collect(),
            _ if shaded.is_empty() => return,
            Some(Some(Form::Islands)) => pieces(shaded),
            Some(Some(_)) => vec![shaded.into()],
            Some(None) if shaded.len() == side => vec![shaded.into()],
            Some(None) if pieces(shaded).iter().all(|piece| piece.len() == side) => pieces(shaded),
            _ => {
                if let Some(kind) = self.glossary.parity(glossary::Shape::Shade) {
                    self.found.explains_shading = self.add(kind, shaded, None, "");
                    // Often the other cells have the other parity.
                    self.found.doubt.get_or_insert(MarkFault::MayBeAll.into());
                }
                return;
            }
        };
        let has_windows = self.glossary.gloss(Windoku).is_some() && side.isqrt().pow(2) == side;
        let windows =
            if has_windows { global_houses(&Constraint::Windoku, self.shape) } else { Vec::new() };
        self.found.explains_shading =
            shaded.iter().all(|cell| regions.iter().chain(&windows).any(|own| own.contains(cell)));
        regions.iter().for_each(|cells| _ = self.add(Region, cells, None, ""));
    }

    /// A Kropki or an XV sudoku often shows every mark that it can, and then their absence is a rule.
    fn add_negatives(&mut self) {
        for (kind, negative) in
            [(WhiteDot, NonConsecutive), (BlackDot, AllBlackDots), (SumX, AllXv), (SumV, AllXv)]
        {
            let is_drawn = self.found.constraints.iter().any(|own| own.kind() == kind);
            match self.glossary.are_all_given() {
                _ if !is_drawn || self.glossary.gloss(kind).is_some() => {}
                Some(true) => _ = self.add(negative, &[], None, ""),
                Some(false) => {}
                None => _ = self.found.doubt.get_or_insert(MarkFault::MayBeAll.into()),
            }
        }
    }
}
