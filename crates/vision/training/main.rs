//! Writes samples for `train.py`, or measures the network. `docs/pictures.md` has the commands.

use std::io::{BufWriter, stdout};
use std::process::ExitCode;

use givens_vision::training;

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let numbers = Vec::from_iter(arguments.iter().filter_map(|word| word.parse::<usize>().ok()));
    let is_done = match (arguments.first().map(String::as_str), &numbers[..]) {
        (Some("samples"), &[seed, sheets]) => {
            training::write_samples(seed as u64, sheets, &mut BufWriter::new(stdout())).is_ok()
        }
        (Some("trial"), &[seed, grids]) => {
            let tally = training::trial(seed as u64, grids as u64);
            println!("{tally:?}");
            tally.wrong.is_empty() && 3 * tally.exact >= 2 * grids
        }
        _ => {
            eprintln!("usage: training samples SEED SHEETS, or training trial SEED GRIDS");
            false
        }
    };
    if is_done { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
