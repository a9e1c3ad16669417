//! The published values, which the census itself must not know.

use std::sync::Mutex;

use strum::VariantArray;

use super::*;

/// The values of a count, whose progress must rise to 1.
fn values(count: Count) -> Vec<String> {
    let shares = Mutex::new(Vec::new());
    let tallies = count.compute(&Budget::unlimited(), &|share| shares.lock().unwrap().push(share));
    let shares = shares.into_inner().unwrap();
    assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
    tallies.unwrap().into_iter().map(|tally| tally.value).collect()
}

#[test]
fn latin_squares_to_order_7() {
    let expected = [
        ["1", "1"],
        ["1", "2"],
        ["1", "12"],
        ["4", "576"],
        ["56", "161280"],
        ["9408", "812851200"],
        ["16942080", "61479419904000"],
    ];
    assert_eq!(values(Count::LatinSquares), expected.as_flattened());
}

#[test]
fn isotopy_classes_to_order_6() {
    assert_eq!(values(Count::IsotopyClasses), ["1", "1", "1", "2", "2", "22"]);
}

#[test]
fn small_grids() {
    assert_eq!([Count::Grids4x4, Count::Grids6x6].map(values), [["288"], ["28200960"]]);
}

#[test]
fn top_bands_and_their_classes() {
    assert_eq!(values(Count::Bands), ["948109639680", "36288", "416", "44", "6.6571e21"]);
}

#[test]
fn all_9x9_grids() {
    assert_eq!(values(Count::Grids9x9), ["6670903752021072936960"]);
}

#[test]
fn inequivalent_small_grids() {
    let count = |side| burnside::count_inequivalent(shape(side), &Budget::unlimited(), &|_| ());
    assert_eq!([4, 6].map(count), [Ok(2), Ok(49)]);
}

#[test]
#[ignore = "takes seconds without optimisation"]
fn inequivalent_9x9_grids() {
    assert_eq!(values(Count::InequivalentGrids), ["2", "49", "5472730538"]);
}

#[test]
fn every_count_has_a_name_and_stops_with_its_budget() {
    let names: Vec<String> = Count::VARIANTS.iter().map(Count::to_string).collect();
    assert_eq!(
        names.join(" "),
        "latin_squares isotopy_classes grids_4x4 grids_6x6 bands grids_9x9 inequivalent_grids"
    );
    for count in Count::VARIANTS {
        assert_eq!(count.compute(&Budget::of_steps(10), &|_| ()), Err(Timeout), "{count}");
    }
}
