//! The puzzles so far, by signature. One takes about 55 bytes.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::Grid;
use hashbrown::HashTable;

use super::family::Family;
use super::signature::{ClueChanges, Pattern, Signature, are_near, clue_changes};
use super::variants::VariantIndex;

/// How a puzzle is like an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// It is the same puzzle, in disguise or not.
    Repeat,
    /// It has the very same solution.
    SameSolution,
    /// Its solution is equivalent, and the two share at least two thirds of all their clues.
    SharedClues,
}

/// An earlier puzzle, by the order in which it entered the index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub entry: u32,
    pub likeness: Likeness,
}

struct IndexedPuzzle {
    class: [u64; 2],
    solution: u64,
    /// Where its pattern starts in `patterns`, and its length.
    pattern: (u32, u32),
}

#[derive(Default)]
pub struct PuzzleIndex {
    entries: Vec<IndexedPuzzle>,
    patterns: Vec<u64>,
    /// The first entry of each class. Nearly every class has no other.
    firsts: HashTable<u32>,
    /// The later entries, by class and pattern, and by solution.
    later_puzzles: HashTable<u32>,
    later_solutions: HashTable<u32>,
    /// The later entries that repeat none, by the first of their class.
    families: HashMap<u32, Family>,
    variants: VariantIndex,
}

impl PuzzleIndex {
    /// An index with room for so many different 9x9 puzzles.
    pub fn with_capacity(puzzles: usize) -> Self {
        Self {
            entries: Vec::with_capacity(puzzles),
            patterns: Vec::with_capacity(2 * puzzles),
            firsts: HashTable::with_capacity(puzzles),
            ..Self::default()
        }
    }

    /// The clues of an entry, on its canonical solution.
    fn pattern(&self, entry: u32) -> &[u64] {
        pattern_in(&self.entries, &self.patterns, entry)
    }

    /// What was done to an entry to make `grid`, which is a near copy of it.
    pub fn changes(
        &self,
        entry: u32,
        (grid, solution): (&Grid, &Grid),
        budget: &Budget,
    ) -> Result<ClueChanges, Timeout> {
        if !grid.is_variant() && !self.pattern(entry).is_empty() {
            return clue_changes(grid, solution, self.pattern(entry), budget);
        }
        let (added, removed) = self.variants.changes(entry, grid, solution).unwrap_or_default();
        Ok(ClueChanges { added, removed })
    }

    fn entry(&self, entry: u32) -> &IndexedPuzzle {
        &self.entries[entry as usize]
    }

    fn first_of_class(&self, class: [u64; 2]) -> Option<u32> {
        let is_of_class = |&entry: &u32| self.entry(entry).class == class;
        self.firsts.find(class[0], is_of_class).copied()
    }

    /// The first entry that is the same puzzle.
    pub fn find_repeat(&self, signature: &Signature) -> Option<Match> {
        let (first, pattern) = (self.first_of_class(signature.class)?, signature.least_pattern());
        let is_same = |&entry: &u32| {
            self.entry(entry).class == signature.class && self.pattern(entry) == pattern
        };
        let later =
            || self.later_puzzles.find(puzzle_hash(signature.class, pattern), is_same).copied();
        let entry = Some(first).filter(is_same).or_else(later)?;
        Some(Match { entry, likeness: Likeness::Repeat })
    }

    /// An entry of which a puzzle that repeats none is a near copy.
    pub fn find_near_copy(
        &self,
        signature: &Signature,
        budget: &Budget,
    ) -> Result<Option<Match>, Timeout> {
        let class = signature.variant.as_ref().map_or(signature.class, |variant| variant.1);
        let first = self.first_of_class(class);
        let same = first.and_then(|first| self.with_solution(first, class, signature.solution));
        if let Some(entry) = same.or_else(|| self.variants.with_solution(signature.solution)) {
            return Ok(Some(Match { entry, likeness: Likeness::SameSolution }));
        }
        let entry = match (&signature.variant, first) {
            (Some(variant), _) => self.variants.find_near(&variant.0, budget)?,
            (None, None) => None,
            (None, Some(first)) => match self.families.get(&first) {
                _ if signature.patterns().any(|own| are_near(own, self.pattern(first))) => {
                    Some(first)
                }
                Some(family) => family.find_near(signature, |entry| self.pattern(entry), budget)?,
                None => None,
            },
        };
        Ok(entry.map(|entry| Match { entry, likeness: Likeness::SharedClues }))
    }

    fn with_solution(&self, first: u32, class: [u64; 2], solution: u64) -> Option<u32> {
        let has_it = |&entry: &u32| {
            let entry = self.entry(entry);
            entry.solution == solution && entry.class == class
        };
        Some(first).filter(has_it).or_else(|| self.later_solutions.find(solution, has_it).copied())
    }

    /// Adds a puzzle, and says whether it became an entry. A repeat with a known solution does not.
    pub fn insert(&mut self, signature: &Signature) -> bool {
        let (entry, pattern) = (self.entries.len() as u32, signature.least_pattern());
        let Some(first) = self.first_of_class(signature.class) else {
            self.push(signature);
            let entries = &self.entries;
            self.firsts.insert_unique(signature.class[0], entry, |&entry| {
                entries[entry as usize].class[0]
            });
            return true;
        };
        let is_new_puzzle = self.find_repeat(signature).is_none();
        let is_new_solution =
            self.with_solution(first, signature.class, signature.solution).is_none();
        if !is_new_puzzle && !is_new_solution {
            return false;
        }
        self.push(signature);
        let (entries, patterns) = (&self.entries, &self.patterns);
        let pattern_of = |entry| pattern_in(entries, patterns, entry);
        if is_new_solution {
            self.later_solutions.insert_unique(signature.solution, entry, |&entry| {
                entries[entry as usize].solution
            });
        }
        if is_new_puzzle {
            let rehash =
                |&entry: &u32| puzzle_hash(entries[entry as usize].class, pattern_of(entry));
            self.later_puzzles.insert_unique(puzzle_hash(signature.class, pattern), entry, rehash);
            self.families.entry(first).or_default().push(entry, pattern_of);
        }
        true
    }

    fn push(&mut self, signature: &Signature) {
        if let Some(variant) = &signature.variant {
            self.variants.insert(self.entries.len() as u32, signature.solution, &variant.0);
        }
        let pattern = (self.patterns.len() as u32, signature.width as u32);
        self.entries.push(IndexedPuzzle {
            class: signature.class,
            solution: signature.solution,
            pattern,
        });
        self.patterns.extend_from_slice(signature.least_pattern());
    }
}

fn pattern_in<'a>(entries: &[IndexedPuzzle], patterns: &'a [u64], entry: u32) -> &'a Pattern {
    let (start, len) = entries[entry as usize].pattern;
    &patterns[start as usize..][..len as usize]
}

fn puzzle_hash(class: [u64; 2], pattern: &Pattern) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((class[0], pattern))
}
