//! Printed levels, and the ratings that they promise.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use givens_core::messages;
use givens_core::vocabulary::{fold, level_rank};

use crate::logic::{Grade, Rating};
use crate::sort::sort_by_rank;

/// The most levels that a house can name.
const MAX_LEVELS: usize = 20;
/// Above every rating.
const UNBOUNDED: Rating = Rating::from_tenths(u16::MAX);

/// A publisher's own names for its levels, each with its lowest rating, from the easiest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HouseLevels(Arc<[(Box<str>, Rating)]>);

impl HouseLevels {
    /// The level of a puzzle with this rating, unless it is too easy for all.
    pub fn name_of(&self, rating: Rating) -> Option<&str> {
        self.0.iter().rfind(|&&(_, lowest)| lowest <= rating).map(|(name, _)| &**name)
    }

    /// The longest name that stands in `title` as whole words, as `Suave` does in `Nº 3 (suave)`.
    pub(super) fn named_in(&self, title: &str) -> Option<&str> {
        let title: Vec<&str> = words(title).collect();
        let is_named = |name: &&str| {
            name.contains(char::is_alphabetic)
                && title.windows(words(name).count()).any(|run| is_same_name(&run.join(" "), name))
        };
        self.0.iter().map(|(name, _)| &**name).filter(is_named).max_by_key(|name| name.len())
    }

    /// The lowest rating of the easiest level.
    pub fn bottom(&self) -> Rating {
        self.0.first().map_or(UNBOUNDED, |level| level.1)
    }

    /// The lowest rating of the hardest level.
    pub fn top(&self) -> Rating {
        self.0.last().map_or(UNBOUNDED, |level| level.1)
    }

    /// The ratings of the level that is `printed`. They are none if the house has no such level.
    pub fn ratings(&self, printed: &str) -> Range<Rating> {
        let index = self.0.iter().position(|(name, _)| is_same_name(name, printed));
        let lowest = |index: usize| self.0.get(index).map_or(UNBOUNDED, |level| level.1);
        index.map_or(UNBOUNDED..UNBOUNDED, |index| lowest(index)..lowest(index + 1))
    }
}

messages! {
    /// Why the levels of a house are refused.
    pub enum LevelsFault {
        BadLevels =>
            "give up to 20 names, each with its lowest rating, such as Easy:1.0,Hard:2.6",
            "indique hasta 20 nombres, cada uno con su puntuación mínima, como \
             Fácil:1.0,Difícil:2.6";
        SameLevels { other: String, name: String } =>
            "{other:?} and {name:?} must differ in their names and in their ratings",
            "{other:?} y {name:?} deben tener nombres y puntuaciones distintos";
    }
}

impl FromStr for HouseLevels {
    type Err = LevelsFault;

    fn from_str(text: &str) -> Result<Self, LevelsFault> {
        let level = |text: &str| {
            let (name, lowest) = text.rsplit_once(':')?;
            let lowest = Rating::from_decimal(lowest.trim().parse().ok()?)?;
            (1..=100).contains(&name.trim().len()).then(|| (name.trim().into(), lowest))
        };
        let levels: Option<Vec<(Box<str>, Rating)>> = text.split(',').map(level).collect();
        let mut levels =
            levels.filter(|levels| levels.len() <= MAX_LEVELS).ok_or(LevelsFault::BadLevels)?;
        sort_by_rank(&mut levels, |level| level.1.tenths().into());
        for (index, (name, lowest)) in levels.iter().enumerate() {
            let is_same =
                |other: &&(Box<str>, Rating)| other.1 == *lowest || is_same_name(&other.0, name);
            if let Some((other, _)) = levels[..index].iter().find(is_same) {
                return Err(LevelsFault::SameLevels {
                    other: other.to_string(),
                    name: name.to_string(),
                });
            }
        }
        Ok(Self(levels.into()))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|found: char| !found.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// `FACIL` is `Fácil`. Stars and other scripts do not survive folding, and are compared as they are.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let folded = fold(a);
    a.to_lowercase() == b.to_lowercase()
        || !folded.is_empty() && !folded.contains(&b'?') && folded == fold(b)
}

/// The grade that a usual word for a level stands for, or that a printed rating such as `2.6` has.
pub fn usual_grade(printed: &str) -> Option<Grade> {
    // No puzzle is rated below 1.0, so `0.70` is on a scale of the house's own.
    let number = printed.parse().ok().filter(|&own: &f64| own >= 1.0 && printed.contains('.'));
    let rating = || Rating::from_decimal(number?);
    let grades = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Diabolical];
    level_rank(printed).map(|rank| grades[rank]).or_else(|| rating().map(Rating::grade))
}

/// The ratings that are less than two grades from `grade`.
pub(super) fn ratings_near(grade: Grade) -> Range<Rating> {
    match grade {
        Grade::Easy => Grade::Easy.lowest()..Grade::Hard.lowest(),
        Grade::Medium => Grade::Easy.lowest()..Grade::Diabolical.lowest(),
        Grade::Hard => Grade::Medium.lowest()..UNBOUNDED,
        Grade::Diabolical => Grade::Hard.lowest()..UNBOUNDED,
    }
}

/// Whether `ratings` has no upper end.
pub(super) fn is_open(ratings: &Range<Rating>) -> bool {
    ratings.end == UNBOUNDED && !ratings.is_empty()
}
