//! `givens judge`: a test file for the judge problem, and its expected output.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_engine::check::{Profile, Rules, check};
use givens_engine::compose::{LEAST_JUDGE_CASES, judge_cases};

use super::exit::{Error, note};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  givens judge --seed 1 --count 1000 tests/secret-1")]
pub(super) struct Judge {
    /// Where to write: the cases go to NAME.in, and the verdicts to NAME.out
    name: PathBuf,

    /// How many cases, from 24 to 1,000,000
    #[arg(long, default_value = "200", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(LEAST_JUDGE_CASES as i64..=1_000_000))]
    count: u32,

    /// The same seed and count give the same files. By default one is drawn
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Judge {
    pub(super) fn run(self) -> Result<(), Error> {
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 32;
            note(format_args!("seed: {seed}"));
            seed
        });
        let (budget, rules) = (Budget::unlimited(), Rules::new(Profile::Nikoli));
        let grids = judge_cases(self.count as usize, seed, &budget).map_err(CaseError::from)?;
        let (mut input, mut output) = (format!("{}\n", grids.len()).into_bytes(), Vec::new());
        for grid in &grids {
            input.push(b'\n');
            for row in grid.digits().chunks(9) {
                input.extend(row.iter().map(|&digit| if digit == 0 { b'-' } else { b'0' + digit }));
                input.push(b'\n');
            }
            output.extend(if check(grid, &rules, &budget)?.is_empty() { b"SI\n" } else { b"NO\n" });
        }
        let has_ending = self.name.extension().is_some_and(|ending| ending == "in");
        let name = if has_ending { self.name.with_extension("") } else { self.name };
        for (ending, bytes) in [("in", input), ("out", output)] {
            let path = name.with_added_extension(ending);
            let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            let written = folder.and_then(|()| std::fs::write(&path, bytes));
            written.map_err(|error| Error::at(&path, error))?;
        }
        Ok(())
    }
}
