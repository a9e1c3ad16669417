//! A program written against the released library. It names every `pub` item, so most of it is
//! checked by being compiled.

#![expect(clippy::type_complexity, reason = "each signature is spelled out")]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use givens::*;
use serde::Serialize;
use serde_json::json;
use strum::VariantArray;

use crate::support::{GOOD, MISPRINT, SOLUTION};

macro_rules! implements {
    ($bounds:tt: $($type:ty),*) => { $(implements!(@one $type, $bounds);)* };
    (@one $type:ty, [$($bounds:tt)*]) => {
        const _: fn() = {
            fn holds<T: $($bounds)*>() {}
            holds::<$type>
        };
    };
}

/// Each field can be read and written, and has exactly this type.
macro_rules! fields {
    ($type:ty { $($field:ident: $kind:ty),* }) => {
        $(const _: fn(&mut $type) -> &mut [$kind] = |value| std::slice::from_mut(&mut value.$field);)*
    };
}

/// Each variant exists, and is displayed under this name.
macro_rules! variants {
    ($type:ident: $($variant:ident $name:literal)*) => {
        assert_eq!([$($type::$variant.to_string()),*], [$($name),*]);
    };
}

const _: fn() -> ExitCode = run_command;
const _: fn(&[u8]) -> Result<Vec<Case>, ReadError> = read;
const _: fn(&Grid, &Rules, &Budget) -> Result<Vec<Violation>, CaseError> = check;
const _: fn(&Grid, u64, &Budget) -> Result<Solutions, Timeout> = solve;
const _: fn(&'static [Grid], u64, &Budget) -> Vec<Result<Solutions, Timeout>> = solve_all;
const _: fn(Option<&'static Grid>, u64, &Budget) -> Vec<Result<Solutions, Timeout>> = solve_all;
const _: fn(&Grid, Scale, &Budget) -> Result<Difficulty, CaseError> = rate;
const _: fn(&Grid, Scale, Language, Option<usize>, &Budget) -> Result<Explanation, CaseError> =
    explain;
const _: fn(&Grid, &Budget) -> Result<Canonical, CaseError> = canonicalize;
const _: fn(&Grid, u8, &Budget) -> Result<Analysis, CaseError> = analyze;
const _: fn(&Grid, Option<&Grid>, &Rules, u16, &Budget) -> Result<Repair, CaseError> = repair;
const _: fn(&Order, usize, &Budget) -> Result<Delivery, Refusal> = generate;
const _: fn(&Grid, &Budget) -> Result<Advice, CaseError> = best_move;
const _: fn(u8) -> Option<Grid> = latin_square;
const _: fn(&Grid) -> Option<Grid> = reduce_latin_square;

const _: fn() -> Budget = Budget::unlimited;
const _: fn(Duration) -> Budget = Budget::with_timeout;
const _: fn(&Budget) = Budget::cancel;
const _: fn(u8, u8) -> Cell = Cell::new;
const _: fn(Grade) -> Rating = Grade::lowest;
const _: fn(Grade) -> Option<Rating> = Grade::highest;
const _: fn(Shape) -> Grid = Grid::empty;
const _: fn(Shape, &[u8]) -> Option<Grid> = Grid::from_digits;
const _: fn(&Grid) -> Shape = Grid::shape;
const _: fn(&Grid) -> &[u8] = Grid::digits;
const _: fn(&Grid, Cell) -> u8 = Grid::get;
const _: fn(&mut Grid, Cell, u8) = Grid::set;
const _: fn(&Grid) -> usize = Grid::clue_count;
const _: fn(&Grid) -> Option<(Cell, u8)> = |grid| grid.clues().clone().next();
const _: fn(Shape, u64) -> Order = Order::new;
const _: fn(u16) -> Rating = Rating::from_tenths;
const _: fn(Rating) -> u16 = Rating::tenths;
const _: fn(Rating) -> Grade = Rating::grade;
const _: fn(Profile) -> Rules = Rules::new;
const _: fn(u8, u8) -> Option<Shape> = Shape::with_boxes;
const _: fn(u8) -> Option<Shape> = Shape::latin;
const _: fn(u8) -> Option<Shape> = Shape::with_side;
const _: fn(Shape) -> u8 = Shape::side;
const _: fn(Shape) -> Option<(u8, u8)> = Shape::boxes;
const _: fn(&Solutions) -> Option<&Grid> = Solutions::unique;
const _: fn(Symmetry, &Grid) -> bool = Symmetry::holds;
const _: fn(&TechniqueCounts, Technique) -> usize = TechniqueCounts::get;
const _: fn(&TechniqueCounts) -> Option<(Technique, usize)> = |counts| counts.iter().next();
const _: fn(&Transform) -> bool = Transform::transpose;
const _: [fn(&Transform) -> &[u8]; 3] = [Transform::rows, Transform::columns, Transform::digits];
const _: fn(&Transform, &Grid) -> Grid = Transform::apply;

// The constants, the `const` functions, and the structs that a program may build for itself.
const _: [u8; 3] = [Analysis::MAX_SIZE, Shape::MAX_SIDE, Shape::CLASSIC.side()];
const _: (Rating, Option<Rating>) = (Grade::Easy.lowest(), Grade::Easy.highest());
const _: u16 = Rating::from_tenths(10).tenths();
const _: [Cell; 2] = [Cell::new(0, 0), Cell { row: 0, column: 0 }];
const _: Candidate = Candidate { cell: Cell::new(0, 0), digit: 1 };
const _: Timeout = Timeout;

// The variants that have no name to display.
const _: [Shortfall; 2] = [Shortfall::Timeout, Shortfall::Exhausted];
const _: [ReadErrorKind; 2] = [ReadErrorKind::Syntax, ReadErrorKind::TooLarge];
const _: [ReadErrorKind; 2] = [ReadErrorKind::Unusable, ReadErrorKind::Timeout];

fields! { Advice { r#move: Option<Candidate>, outcome: Outcome } }
fields! { Analysis {
    minimal: bool, redundant: Vec<Cell>, redundant_pairs: Vec<Vec<Cell>>,
    clue_band: Option<ClueBand>, unavoidable_sets: Vec<Vec<Cell>>, lower_bound: usize,
    disjoint_sets: Vec<DisjointSet>
} }
fields! { Candidate { cell: Cell, digit: u8 } }
fields! { Canonical { grid: Grid, automorphisms: u64, transform: Transform } }
fields! { Case {
    line: Option<u32>, id: Option<Box<str>>, grid: Result<Grid, CaseError>, answer: Option<Box<Grid>>
} }
fields! { CaseError { code: ErrorCode, message: String } }
fields! { Cell { row: u8, column: u8 } }
fields! { Delivery { puzzles: Vec<Generated>, shortfall: Option<Shortfall> } }
fields! { Difficulty {
    rating: Option<Rating>, at_least: Option<Rating>, pearl: Option<Rating>,
    diamond: Option<Rating>, grade: Option<Grade>, hardest: Option<Technique>,
    techniques: TechniqueCounts, opening_moves: usize
} }
fields! { DisjointSet { cells: Vec<Cell>, clues: usize } }
fields! { Edit { cell: Cell, from: u8, to: u8 } }
fields! { Explanation { steps: Vec<Step>, solved: bool, at_least: Option<Rating> } }
fields! { Generated { grid: Grid, solution: Grid, difficulty: Option<Difficulty> } }
fields! { Order {
    shape: Shape, rules: Rules, technique: Option<Technique>, pattern: Option<Grid>, seed: u64
} }
fields! { ReadError { kind: ReadErrorKind, message: String, line: Option<u32> } }
fields! { Repair {
    status: RepairStatus, grid: Grid, edits: Vec<Edit>, optimal: bool, alternatives: Vec<Vec<Edit>>,
    reason: Option<String>, solution: Option<Grid>
} }
fields! { Rules {
    profile: Profile, max_clues: Option<u16>, min_clues: Option<u16>, symmetry: Option<Symmetry>,
    minimal: Option<Minimal>, grade: Option<Grade>, min_rating: Option<Rating>,
    max_rating: Option<Rating>, scale: Scale
} }
fields! { Solutions { count: u64, exhaustive: bool, first: Option<Grid>, second: Option<Grid> } }
fields! { Step {
    technique: Technique, rating: Rating, placements: Vec<Candidate>, eliminations: Vec<Candidate>,
    cells: Vec<Cell>, text: String
} }
fields! { Violation { rule: Rule, cells: Vec<Cell>, message: String, same_as: Option<u32> } }

implements!([Clone + Debug + Send + Unpin + UnwindSafe + 'static]: Budget);
implements!([Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static]:
    Advice, Analysis, Candidate, Canonical, Case, CaseError, Cell, ClueBand, Delivery, Difficulty,
    DisjointSet, Edit, ErrorCode, Explanation, Generated, Grade, Grid, Language, Minimal, Order,
    Outcome, Profile, Rating, ReadError, ReadErrorKind, Refusal, Repair, RepairStatus, Rule, Rules,
    Scale, Shape, Shortfall, Solutions, Step, Symmetry, Technique, TechniqueCounts, Timeout,
    Transform, Violation
);
implements!([Copy]:
    Candidate, Cell, ClueBand, Edit, ErrorCode, Grade, Language, Minimal, Outcome, Profile, Rating,
    ReadErrorKind, RepairStatus, Rule, Scale, Shape, Shortfall, Symmetry, Technique, Timeout
);
implements!([Hash]:
    Candidate, Cell, ClueBand, Edit, ErrorCode, Grade, Grid, Language, Outcome, Rating,
    RepairStatus, Scale, Shape, Symmetry, Technique
);
implements!([Serialize]:
    Advice, Analysis, Candidate, CaseError, Cell, ClueBand, Difficulty, DisjointSet, Edit,
    ErrorCode, Explanation, Grade, Language, Outcome, Rating, RepairStatus, Rule, Scale, Step,
    Symmetry, Technique, TechniqueCounts, Transform, Violation
);
#[cfg(feature = "openapi")]
implements!([utoipa::ToSchema]:
    Advice, Analysis, Candidate, CaseError, Cell, ClueBand, Difficulty, DisjointSet, Edit,
    ErrorCode, Explanation, Grade, Language, Outcome, Rating, RepairStatus, Rule, Scale, Step,
    Symmetry, Technique, TechniqueCounts, Transform, Violation
);
implements!([VariantArray]:
    ClueBand, Grade, Language, Minimal, Outcome, Profile, RepairStatus, Rule, Scale, Symmetry,
    Technique
);
implements!([Ord]: Cell, Grade, Rating, Technique);
implements!([Default]: Language, Profile, Rules, Scale);
implements!([Display]: Cell, Grid, Rating, Shape);
implements!([Error]: CaseError, ReadError, Refusal, Shortfall, Timeout);
implements!([From<Timeout>]: CaseError, ReadError);
implements!([FromStr<Err = CaseError>]: Grid);

#[test]
fn variants_keep_their_names() {
    variants!(Profile: Nikoli "nikoli" Sound "sound" Publish "publish");
    variants!(Minimal: Clues "clues" Symmetric "symmetric");
    variants!(Rule:
        MaxClues "max_clues" MinClues "min_clues" Symmetry "symmetry" Clash "clash"
        NoSolution "no_solution" NotUnique "not_unique" Answer "answer" Repeat "repeat"
        Minimal "minimal" Grade "grade" MinRating "min_rating" MaxRating "max_rating"
    );
    variants!(RepairStatus:
        Unchanged "unchanged" Repaired "repaired" Impossible "impossible"
    );
    variants!(Outcome: Win "win" Loss "loss" Unknown "unknown");
    variants!(ErrorCode:
        Unreadable "unreadable" Timeout "timeout" NotUnique "not_unique" Clash "clash"
        Repeat "repeat" Unsupported "unsupported"
    );
    variants!(Symmetry:
        None "none" Rotate180 "rotate180" Rotate90 "rotate90" MirrorHorizontal "mirror_horizontal"
        MirrorVertical "mirror_vertical" Diagonal "diagonal" Antidiagonal "antidiagonal"
        Dihedral "dihedral"
    );
    variants!(Language: English "en" Spanish "es");
    variants!(Scale: Sukaku "sukaku" Classic "classic");
    variants!(Grade: Easy "easy" Medium "medium" Hard "hard" Diabolical "diabolical");
    variants!(ClueBand:
        Minimum "minimum" Exceptional "exceptional" Sparse "sparse" Usual "usual" Dense "dense"
    );
    let defaults = (Profile::default(), Scale::default(), Language::default());
    assert_eq!(defaults, (Profile::Nikoli, Scale::Sukaku, Language::English));
}

#[test]
fn techniques_and_grades_keep_their_order() {
    macro_rules! ascending {
        ($type:ident: $($variant:ident $name:literal)*) => {
            variants!($type: $($variant $name)*);
            assert!([$($type::$variant),*].is_sorted());
        };
    }
    ascending!(Technique:
        FullHouse "full_house" HiddenSingle "hidden_single" DirectPointing "direct_pointing"
        DirectClaiming "direct_claiming" DirectHiddenPair "direct_hidden_pair"
        NakedSingle "naked_single" DirectHiddenTriple "direct_hidden_triple" Pointing "pointing"
        Claiming "claiming" NakedPair "naked_pair" XWing "x_wing" HiddenPair "hidden_pair"
        NakedTriple "naked_triple" Swordfish "swordfish" HiddenTriple "hidden_triple"
        Skyscraper "skyscraper" TwoStringKite "two_string_kite" TurbotFish "turbot_fish"
        GroupedStrongLinks "grouped_strong_links" XyWing "xy_wing" XyzWing "xyz_wing"
        UniqueRectangle "unique_rectangle" UniqueLoop "unique_loop" NakedQuad "naked_quad"
        Jellyfish "jellyfish" HiddenQuad "hidden_quad" ThreeStrongLinks "three_strong_links"
        WxyzWing "wxyz_wing" Bug "bug" VwxyzWing "vwxyz_wing"
        AlignedPairExclusion "aligned_pair_exclusion" XCycle "x_cycle" YCycle "y_cycle"
        XChain "x_chain" MixedCycle "mixed_cycle" ForcingChain "forcing_chain"
        AlignedTripleExclusion "aligned_triple_exclusion" Nishio "nishio"
        CellForcingChains "cell_forcing_chains" HouseForcingChains "house_forcing_chains"
        DynamicChains "dynamic_chains" DynamicChainsPlus "dynamic_chains_plus"
    );
    assert!([Grade::Easy, Grade::Medium, Grade::Hard, Grade::Diabolical].is_sorted());
}

#[test]
fn a_released_program_gives_the_same_answers() -> Result<(), Box<dyn Error>> {
    let budget = Budget::unlimited();
    let case = read(format!("\n{MISPRINT} Sunday").as_bytes())?.remove(0);
    assert_eq!((case.line, case.id.as_deref()), (Some(2), Some("Sunday")));
    let (misprint, rules) = (case.grid?, Rules::new(Profile::Publish));
    let violations = check(&misprint, &rules, &budget)?;
    assert_eq!(violations[0].cells, [Cell::new(2, 5), Cell::new(6, 3)]);

    let mended = repair(&misprint, None, &rules, 10, &budget)?;
    assert_eq!(json!(mended.edits[0].cell), "r7c4");
    assert_eq!(mended.grid.to_string(), GOOD);
    assert_eq!(solve(&mended.grid, 2, &budget)?.unique(), Some(&SOLUTION.parse()?));
    let rating = rate(&mended.grid, Scale::Sukaku, &budget)?.rating;
    assert_eq!((rating, json!(rating)), (Some(Rating::from_tenths(20)), json!(2.0)));
    let canonical = canonicalize(&mended.grid, &budget)?;
    assert_eq!(canonical.transform.apply(&mended.grid), canonical.grid);

    let shape = Shape::with_side(6).ok_or("no shape")?;
    assert_eq!((shape.boxes(), shape.to_string()), (Some((3, 2)), "3x2".into()));
    let square = latin_square(3).as_ref().and_then(reduce_latin_square).ok_or("no square")?;
    assert_eq!(square.digits(), [1, 2, 3, 2, 3, 1, 3, 1, 2]);
    budget.cancel();
    assert_eq!(solve(&Grid::empty(Shape::CLASSIC), u64::MAX, &budget), Err(Timeout));
    Ok(())
}
