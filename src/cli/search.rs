//! `givens search`: every puzzle of so many clues for a full grid.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use givens_core::budget::Budget;
use givens_core::grid::Grid;
use givens_engine::structure::search;

use super::exit::{Error, note};
use super::files;
use super::progress::Progress;
use super::threads::Threads;
use crate::workers::Workers;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  givens search --clues 4 1234341221434321")]
pub(super) struct SearchCommand {
    /// The number of clues
    #[arg(long, value_name = "N")]
    clues: u8,

    /// The full grid, or a file that holds it
    grid: String,

    #[command(flatten)]
    threads: Threads,
}

impl SearchCommand {
    pub(super) fn run(self) -> Result<(), Error> {
        let solution = self.solution()?;
        let (progress, budget) = (Progress::new(), Budget::unlimited());
        let (stop, broken) = (Mutex::new(budget.clone()), Mutex::new(Ok(())));
        let print = |puzzle: &Grid| {
            if let Err(error) = progress.aside(|| writeln!(io::stdout(), "{puzzle}")) {
                stop.lock().iter().for_each(|budget| budget.cancel());
                broken.lock().iter_mut().for_each(|broken| **broken = Err(error.kind()));
            }
        };
        let (clues, progress, print) = (self.clues, &progress, &print);
        let found = Workers::install(self.threads.get(), move || {
            search(&solution, clues, &budget, &|share| progress.set(share), print)
        });
        broken.lock().map_or(Ok(()), |broken| *broken).map_err(io::Error::from)?;
        let found = found?;
        progress.aside(|| note(format_args!("puzzles of {clues} clues: {found}")));
        Ok(())
    }

    fn solution(&self) -> Result<Grid, Error> {
        let path = Path::new(&self.grid);
        let bytes = if path == "-" || path.is_file() {
            files::read(path)?.bytes
        } else {
            self.grid.clone().into()
        };
        let mut cases = crate::read(&bytes).map_err(|error| Error::Told(error.message))?;
        match cases.len() {
            1 => Ok(cases.remove(0).grid?),
            count => Err(Error::Told(format!("search takes one grid, not {count}"))),
        }
    }
}
