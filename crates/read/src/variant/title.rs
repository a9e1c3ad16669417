//! What a title, a heading or a `type` column says about the rules: `Sudoku X`, `Killer 18`.

use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Constraint, ConstraintKind, Grid};
use givens_core::vocabulary::fold;

use super::spec::{VariantSpec, WithVariant, is_unique};
use super::words::is_named;
use crate::draft::{excerpt, unknown_constraint};
use crate::encoding::CharSet;
use crate::messages::{Note, VariantFault};

/// A longer text is a paragraph, which may mention anything.
const MAX_TITLE_BYTES: usize = 200;

/// What a word of a title stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    /// A rule that needs no cells.
    Global(ConstraintKind),
    /// A rule whose cells the file must give, as constraints of one of these kinds.
    Marks(&'static str, &'static [ConstraintKind]),
    Jigsaw,
    /// A kind of puzzle that is not covered.
    Other(&'static str),
}

/// The meaning of `word`, in English or Spanish, between the words round it.
fn meaning(before: &[u8], word: &[u8], after: &[u8]) -> Option<Meaning> {
    use ConstraintKind::*;
    use Meaning::*;
    let is_sudoku = |word: &[u8]| matches!(word, b"sudoku" | b"sudokus");
    Some(match (before, word) {
        (b"anti", b"diagonal") | (_, b"antidiagonal") => Other("anti-diagonal"),
        // `Diagonal symmetry` is about the pattern of the clues.
        (b"simetria" | b"symmetry", b"diagonal") => return None,
        (_, b"diagonal") if after.starts_with(b"symm") => return None,
        (_, b"diagonal" | b"diagonals" | b"diagonales" | b"sudokux" | b"xsudoku") => Global(X),
        (b"killer" | b"jigsaw" | b"irregular" | b"asesino", b"x") => Global(X),
        (_, b"x") if is_sudoku(before) || is_sudoku(after) => Global(X),
        (_, b"windoku" | b"hyper" | b"hypersudoku" | b"hiper" | b"hipersudoku") => Global(Windoku),
        (_, b"disjoint" | b"disjuntos") => Global(Disjoint),
        (b"anti", b"knight" | b"caballo") | (_, b"antiknight" | b"anticaballo") => {
            Global(AntiKnight)
        }
        (b"anti", b"king" | b"rey") | (_, b"antiking" | b"antirey") => Global(AntiKing),
        (b"non" | b"no" | b"anti", b"consecutive" | b"consecutivo" | b"consecutivos")
        | (_, b"nonconsecutive") => Global(NonConsecutive),
        (_, b"jigsaw" | b"jigsaws" | b"irregular" | b"irregulares" | b"squiggly" | b"nonomino") => {
            Jigsaw
        }
        (_, b"killer" | b"killers" | b"asesino" | b"asesinos" | b"sumdoku" | b"killersudoku") => {
            Marks("killer", &[Cage, LittleKiller])
        }
        (b"odd", b"even")
        | (b"even", b"odd")
        | (b"par" | b"e", b"impar" | b"impares")
        | (_, b"oddeven" | b"evenodd") => Marks("odd-even", &[Odd, Even]),
        (_, b"thermo" | b"thermometer" | b"termometro") => Marks("thermo", &[Thermo]),
        (_, b"kropki" | b"consecutive" | b"consecutivo") => {
            Marks("kropki", &[WhiteDot, BlackDot, NonConsecutive])
        }
        (b"greater", b"than") | (_, b"futoshiki") => Marks("greater-than", &[Greater, Thermo]),
        (_, b"sandwich") => Marks("sandwich", &[Sandwich]),
        (_, b"renban") => Marks("renban", &[Renban]),
        (b"german", b"whispers") => Marks("whisper", &[Whisper]),
        (_, b"arrow") if is_sudoku(after) => Marks("arrow", &[Arrow]),
        (_, b"samurai" | b"samurais") => Other("samurai"),
        (_, b"kenken" | b"kendoku" | b"calcudoku") => Other("calcudoku"),
        (_, b"kakuro") => Other("kakuro"),
        _ => return None,
    })
}

/// What the words of `title` name. This runs for every title of a file, so it allocates nothing
/// unless one does.
fn meanings(title: &str) -> Vec<Meaning> {
    let mut buffer = [0; MAX_TITLE_BYTES];
    let Some(lower) = buffer.get_mut(..title.len()) else { return Vec::new() };
    if title.is_ascii() {
        lower.copy_from_slice(title.as_bytes());
        lower.make_ascii_lowercase();
    } else {
        let plain = |found: char| fold(found.encode_utf8(&mut [0; 4])).first().copied();
        let letters = title.chars().filter(|found| !('\u{300}'..='\u{36f}').contains(found));
        lower
            .iter_mut()
            .zip(letters)
            .for_each(|(byte, found)| *byte = plain(found).unwrap_or(b' '));
    }
    let words = lower.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let (mut words, mut before, mut meanings) = (words.peekable(), &[][..], Vec::new());
    while let Some(word) = words.next() {
        meanings.extend(meaning(before, word, words.peek().unwrap_or(&&[][..])));
        before = word;
    }
    meanings
}

/// The same for the name of a type, which may be just `X`.
fn meanings_of_type(name: &str) -> Vec<Meaning> {
    if name.trim().eq_ignore_ascii_case("x") { meanings("Sudoku X") } else { meanings(name) }
}

#[inline]
pub(crate) fn names_variant(heading: &str) -> bool {
    // Every name has one of these letters, and `Puzzle 12` and `Sudoku 7` have none.
    const LETTERS: &CharSet = &CharSet::of(b"bcghimnrvwxBCGHIMNRVWX");
    heading.bytes().any(|byte| LETTERS.has(byte.into())) && !meanings(heading).is_empty()
}

impl Meaning {
    fn is_met_by(self, grid: &Grid) -> bool {
        use ConstraintKind::*;
        let has = |kinds: &[ConstraintKind]| {
            grid.constraints().iter().any(|own| kinds.contains(&own.kind()))
        };
        match self {
            Self::Global(X) => has(&[X, Diagonal, Antidiagonal]),
            Self::Global(Windoku) => has(&[Windoku, Region]),
            Self::Global(kind) => has(&[kind]),
            Self::Marks(_, kinds) => has(kinds),
            Self::Jigsaw => grid.regions().is_some(),
            Self::Other(_) => false,
        }
    }

    /// The rule, if it can be applied without more being said.
    fn constraint(self, source: &str) -> Result<Constraint, CaseError> {
        let source = excerpt(source);
        let message = match self {
            Self::Global(kind) => return Ok(kind.global().expect("the rule needs no cells")),
            Self::Marks(name, _) => VariantFault::NoMarks { source, name },
            Self::Jigsaw => VariantFault::NoRegions { source },
            Self::Other(name) => VariantFault::OtherPuzzle { source, name },
        };
        Err(CaseError::new(ErrorCode::Unsupported, message))
    }
}

/// A case whose title or type may name a variant.
pub(crate) trait NamedVariant {
    /// This case as the variant `name`, which the file declares beyond doubt: `"variant": "x"`.
    fn declared(self, name: &str) -> Self;

    /// This case with the name of its type or its section, which counts as its title does.
    fn of_type(self, name: &str) -> Self;

    fn may_name_variant(&self) -> bool;

    /// This case as the variant that its title or its type names, unless it is unique as it stands:
    /// `Sudoku X` may be the tenth, and `Killer` a level.
    fn with_titled_variant(self) -> Self;
}

impl NamedVariant for Case {
    fn declared(self, name: &str) -> Self {
        let (Ok(grid), named) = (&self.grid, meanings_of_type(name)) else { return self };
        if named.is_empty() && is_named(name) && !grid.is_variant() {
            return self.refused(unknown_constraint(name));
        }
        let unmet = named.into_iter().filter(|meaning| !meaning.is_met_by(grid));
        match unmet.map(|meaning| meaning.constraint(name)).collect() {
            Ok(constraints) => self.under(VariantSpec::of(constraints)),
            Err(error) => self.refused(error),
        }
    }

    fn of_type(mut self, name: &str) -> Self {
        if !meanings_of_type(name).is_empty() {
            self.details_mut().kind = Some(name.into());
        }
        self
    }

    #[inline]
    fn may_name_variant(&self) -> bool {
        self.id.as_deref().is_some_and(names_variant) || self.details().kind.is_some()
    }

    fn with_titled_variant(mut self) -> Self {
        let (title, kind) =
            (self.id.as_deref().unwrap_or_default(), self.details().kind.as_deref());
        let (source, mut named) = match meanings(title) {
            named if named.is_empty() => {
                (kind.unwrap_or_default(), kind.map_or(named, meanings_of_type))
            }
            named => (title, [named, kind.map(meanings_of_type).unwrap_or_default()].concat()),
        };
        let Ok(grid) = &self.grid else { return self };
        named.retain(|meaning| !meaning.is_met_by(grid));
        // A setter who types the rules and words them too is free in the title.
        if named.is_empty() || grid.is_variant() && self.details().prose.is_some() {
            return self;
        }
        if is_unique(grid).unwrap_or(grid.is_variant()) {
            return self;
        }
        match named.iter().map(|meaning| meaning.constraint(source)).collect::<Result<Vec<_>, _>>()
        {
            Ok(constraints) => {
                let mut names: Vec<_> =
                    constraints.iter().map(|own| own.kind().to_string()).collect();
                names.dedup();
                let (source, names) = (excerpt(source), names.join(","));
                self.details_mut().notes.push(Note::TitledVariant { source, names }.into());
                self.under(VariantSpec::of(constraints))
            }
            Err(error) => self.refused(error),
        }
    }
}
