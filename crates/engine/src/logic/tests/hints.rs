//! Hints from any position, and the data by which a step is drawn.

use std::collections::HashSet;

use givens_core::grid::Progress;
use givens_core::language::Language;
use givens_core::solve::unique_solution;
use givens_core::testing::rng;
use rand::RngExt;

use super::*;
use crate::logic::markup::LinkKind;

fn hinted(puzzle: &Grid, progress: &Progress) -> Hint {
    hint(puzzle, progress, Scale::Sukaku, SentenceStyle::default(), &Budget::unlimited()).unwrap()
}

#[test]
fn a_player_who_follows_hints_takes_the_steps_of_the_explanation() {
    for technique in [Technique::XWing, Technique::Bug, Technique::Skyscraper, Technique::XCycle] {
        let puzzle = example(technique);
        let marks = puzzle.shape().cells().map(|cell| (cell, 0x1ff)).collect();
        let (mut progress, mut steps) = (Progress { entries: None, marks }, Vec::new());
        while let Hint { next: Some(next), steps: more, .. } = hinted(&puzzle, &progress) {
            for struck in more.iter().flat_map(|step| &step.eliminations) {
                progress.marks[puzzle.shape().index(struck.cell)].1 &= !(1 << (struck.digit - 1));
            }
            progress.entries.get_or_insert(puzzle.without_clues()).set(next.cell, next.digit);
            steps.extend(more);
        }
        assert!(steps == explained(&puzzle, Language::English).steps, "{technique}");
        assert!(hinted(&puzzle, &progress).solved);
    }
}

/// A player strikes candidates in no order of ours, which must not mislead a uniqueness pattern.
#[test]
fn hints_are_sound_whatever_false_candidates_were_struck() {
    let mut rng = rng(18);
    for Example { puzzle, .. } in examples().step_by(3).take(8) {
        let solution = unique_solution(&puzzle, &Budget::unlimited()).unwrap();
        let mut thinned = |(cell, digit): (_, u8)| {
            let kept = (0..3).fold(0, |kept, _| kept | rng.random_range(0..0x200_u32));
            (cell, kept | 1 << (digit - 1))
        };
        let marks = solution.clues().map(&mut thinned).collect();
        let mut progress = Progress { entries: None, marks };
        while let Hint { next: Some(next), steps, .. } = hinted(&puzzle, &progress) {
            let is_true = |found: &Candidate| solution.get(found.cell) == found.digit;
            assert!(is_true(&next) && !steps.iter().flat_map(|s| &s.eliminations).any(is_true));
            progress.entries.get_or_insert(puzzle.clone()).set(next.cell, next.digit);
        }
        assert_eq!(progress.entries, Some(solution));
    }
}

#[test]
fn where_the_techniques_end_a_digit_is_revealed() {
    let puzzle = grid(NESTED);
    let Hint { next: Some(next), at_least: Some(_), .. } = hinted(&puzzle, &Progress::default())
    else {
        panic!("no digit was revealed");
    };
    let solution = unique_solution(&puzzle, &Budget::unlimited()).unwrap();
    assert_eq!((puzzle.get(next.cell), next.digit), (0, solution.get(next.cell)));
}

#[test]
fn houses_and_links_agree_with_the_words() {
    let mut linked = HashSet::new();
    for step in examples().flat_map(|example| explained(&example.puzzle, Language::English).steps) {
        for house in &step.houses {
            let (kind, text) = (house.kind, step.text.to_lowercase());
            let is_named = text.contains(&format!("{kind} {}", house.number));
            assert!(is_named || text.contains(&format!("{kind}s ")), "{house:?}: {text}");
            let meets_pattern = house.cells.iter().any(|cell| step.cells.contains(cell));
            assert!(house.cells.len() == 9 && (meets_pattern || !step.links.is_empty()));
        }
        if step.technique == Technique::XWing {
            assert_eq!(step.houses.len(), 4);
        }
        for link in &step.links {
            let cells = link.from.cells.iter().chain(&link.to.cells);
            assert!(cells.clone().all(|cell| step.cells.contains(cell)), "{link:?}");
            let not = if link.kind == LinkKind::Weak { "not " } else { "" };
            let claim = format!("{} is {not}{}", link.to.cells[0], link.to.digit);
            assert!(step.text.contains(&claim) || !step.text.contains("Suppose"), "{link:?}");
            linked.insert(step.technique);
        }
        if step.technique == Technique::Skyscraper {
            let kinds: Vec<_> = step.links.iter().map(|link| link.kind).collect();
            assert_eq!(kinds, [LinkKind::Strong, LinkKind::Weak, LinkKind::Strong]);
            assert!(step.links.windows(2).all(|pair| pair[0].to == pair[1].from));
        }
    }
    let chains = [Technique::Skyscraper, Technique::XCycle, Technique::DynamicChains];
    assert!(chains.iter().all(|technique| linked.contains(technique)));
}
