use givens_core::budget::Budget;
use givens_core::error::ErrorCode;
use givens_core::grid::{Cell, Constraint};
use givens_core::language::Language;
use givens_core::testing::grid;

use crate::logic::{Scale, explain, rate};
use crate::structure::{analyze, canonicalize};

#[test]
fn what_knows_only_the_classic_rules_refuses_a_variant() {
    let line = Constraint::Thermo { cells: vec![Cell::new(0, 0), Cell::new(0, 1)] };
    let (thermo, budget) =
        (grid("1234341221434321").with_constraints([line]).unwrap(), Budget::unlimited());
    let errors = [
        rate(&thermo, Scale::Sukaku, &budget).err(),
        explain(&thermo, Scale::Sukaku, Language::English, None, &budget).err(),
        canonicalize(&thermo, &budget).err(),
        analyze(&thermo, 4, &budget).err(),
        crate::duidoku::best_move(&thermo, &budget).err(),
    ];
    for error in errors.map(Option::unwrap) {
        assert_eq!(error.code, ErrorCode::Unsupported);
        assert!(error.message.ends_with("does not cover this variant (thermo)"), "{error}");
    }
}
