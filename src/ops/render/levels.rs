//! The levels of a book's puzzles: what each caption says, and the sections from easy to hard.

use givens_core::language::Language;
use givens_core::vocabulary::fold;
use givens_engine::check::{HouseLevels, is_same_name, usual_grade};
use givens_engine::logic::{Grade, Rating};
use givens_render::Section;

use crate::ops::messages::PrintingFault;
use crate::pipeline::Rejection;

/// With more, the levels are surely something else, such as scores.
const MAX_SECTIONS: usize = 40;

/// What is known of how hard a puzzle is.
#[derive(Default)]
pub(super) struct Difficulty {
    /// The level that its file gives it.
    pub(super) printed: Option<Box<str>>,
    /// Its rating, or a bound on it that settles its level.
    pub(super) rating: Option<Rating>,
}

/// Names levels in the words of one book.
pub(super) struct Levels<'a> {
    pub(super) house: Option<&'a HouseLevels>,
    pub(super) language: Language,
}

impl Levels<'_> {
    /// The level that the solver gives a puzzle.
    pub(super) fn rated(&self, difficulty: &Difficulty) -> Option<String> {
        let rating = difficulty.rating?;
        Some(match self.house {
            Some(house) => house.name_of(rating.max(house.bottom()))?.to_owned(),
            None => self.grade_name(rating.grade()).to_owned(),
        })
    }

    /// The level that a puzzle came with, fit to stand alone: `2` is `Level 2`.
    pub(super) fn printed(&self, difficulty: &Difficulty) -> Option<String> {
        let printed = difficulty.printed.as_deref()?;
        let mut letters = printed.chars();
        Some(match printed.parse::<u32>() {
            Ok(number) => format!("{} {number}", self.language.pick("Level", "Nivel")),
            Err(_) => letters.next()?.to_uppercase().chain(letters).collect(),
        })
    }

    fn grade_name(&self, grade: Grade) -> &'static str {
        match grade {
            Grade::Easy => self.language.pick("Easy", "Fácil"),
            Grade::Medium => self.language.pick("Medium", "Medio"),
            Grade::Hard => self.language.pick("Hard", "Difícil"),
            Grade::Diabolical => self.language.pick("Diabolical", "Diabólico"),
        }
    }

    /// The sections, from easy to hard. Within each, the puzzles keep their order.
    pub(super) fn sections(&self, puzzles: &[Difficulty]) -> Result<Vec<Section>, Rejection> {
        let mut sections: Vec<Section> = Vec::new();
        // Printed levels go first, so that a puzzle without one can join `Expert` or `Fácil`.
        let (printed, bare): (Vec<_>, Vec<_>) =
            puzzles.iter().enumerate().partition(|(_, puzzle)| puzzle.printed.is_some());
        for (index, puzzle) in printed.into_iter().chain(bare) {
            // A printed rating such as `2.6` stands for its grade.
            let number = puzzle.printed.as_deref().and_then(|level| level.parse::<f64>().ok());
            let is_rating = puzzle.printed.as_deref().is_some_and(|level| level.contains('.'));
            let rating = number.filter(|_| is_rating).and_then(Rating::from_decimal);
            let name = match rating {
                Some(_) => self.rated(&Difficulty { printed: None, rating }),
                None => self.printed(puzzle).or_else(|| self.rated(puzzle)),
            };
            let name = name.unwrap_or_default();
            let grade = usual_grade(&name).filter(|_| puzzle.printed.is_none());
            let alike = sections.iter().position(|section| is_same_name(&section.name, &name));
            let alike = alike.or_else(|| {
                sections.iter().position(|s| grade.is_some() && usual_grade(&s.name) == grade)
            });
            match alike {
                Some(position) => sections[position].figures.push(index),
                None if sections.len() < MAX_SECTIONS => {
                    sections.push(Section { name, figures: vec![index] });
                }
                None => {
                    return Err(Rejection::unusable(PrintingFault::TooManyLevels {
                        limit: MAX_SECTIONS,
                    }));
                }
            }
        }
        sections.iter_mut().for_each(|section| section.figures.sort_unstable());
        let ranks: Option<Vec<_>> = sections.iter().map(|s| self.rank(&s.name)).collect();
        sections.sort_by_cached_key(|Section { name, figures }| {
            let ratings = figures.iter().filter_map(|&index| puzzles[index].rating);
            let tenths: usize = ratings.clone().map(|rating| usize::from(rating.tenths())).sum();
            let mean = (100 * tenths).checked_div(ratings.count());
            (ranks.as_ref().and_then(|_| self.rank(name)), mean)
        });
        Ok(sections)
    }

    /// A number that grows with the difficulty that `name` promises, if it is a name that we know.
    fn rank(&self, name: &str) -> Option<usize> {
        let of_house =
            self.house.map(|house| house.ratings(name)).filter(|range| !range.is_empty());
        let of_grade = || {
            let is_gentlest = matches!(
                &fold(name)[..],
                b"veryeasy" | b"muyfacil" | b"beginner" | b"principiante"
            );
            usual_grade(name).map(|grade| grade.lowest().tenths() + u16::from(!is_gentlest))
        };
        let stars = Some(name.matches(['★', '*']).count()).filter(|&stars| stars > 0);
        let number = || name.rsplit(' ').next()?.parse().ok();
        of_house
            .map(|range| range.start.tenths())
            .or_else(of_grade)
            .map(usize::from)
            .or(stars)
            .or_else(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sections of puzzles that are each a printed level, or `-`, and a rating in tenths.
    fn sections(puzzles: &[(&str, u16)], house: Option<&str>) -> Vec<String> {
        let puzzle = |&(level, tenths): &(&str, u16)| Difficulty {
            printed: (level != "-").then(|| level.into()),
            rating: Some(Rating::from_tenths(tenths)),
        };
        let house: Option<HouseLevels> = house.map(|levels| levels.parse().unwrap());
        let levels = Levels { house: house.as_ref(), language: Language::English };
        let sections = levels.sections(&Vec::from_iter(puzzles.iter().map(puzzle))).unwrap();
        sections.iter().map(|section| format!("{} {:?}", section.name, section.figures)).collect()
    }

    #[test]
    fn known_names_are_in_their_own_order_whatever_the_ratings() {
        let words = [("difícil", 12), ("Fácil", 12), ("Muy fácil", 20), ("FACIL", 15), ("-", 30)];
        assert_eq!(sections(&words, None), ["Muy fácil [2]", "Fácil [1, 3]", "Difícil [0, 4]"]);
        assert_eq!(sections(&[("10", 12), ("2", 20)], None), ["Level 2 [1]", "Level 10 [0]"]);
        assert_eq!(sections(&[("★★☆", 12), ("★☆☆", 20)], None), ["★☆☆ [1]", "★★☆ [0]"]);
    }

    #[test]
    fn other_names_go_by_their_ratings_or_by_the_house() {
        let belts = [("Black", 40), ("White", 20), ("Green", 15), ("-", 10)];
        assert_eq!(sections(&belts, None), ["Easy [3]", "Green [2]", "White [1]", "Black [0]"]);
        let house = Some("White:1.2,Green:2.0,Black:3.0");
        assert_eq!(sections(&belts, house), ["White [1, 3]", "Green [2]", "Black [0]"]);
    }

    #[test]
    fn ratings_are_grouped_by_grade() {
        let rated = [("7.1", 12), ("-", 26), ("2.8", 12), ("-", 12)];
        assert_eq!(sections(&rated, None), ["Easy [3]", "Hard [1, 2]", "Diabolical [0]"]);
    }
}
