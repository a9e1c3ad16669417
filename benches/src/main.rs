//! The benchmarks. Each checks its answers and prints the Markdown tables that the docs hold.

mod book;
mod canonical;
mod census;
mod compose;
mod formats;
mod harness;
mod load;
mod marked;
mod neighbours;
mod operations;
mod picture_books;
mod print;
mod proof;
mod rating;
mod search;
mod server;
mod service;
mod sizes;
mod solver;
mod variants;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use harness::Setup;

/// Runs benchmarks of Givens. Those of the service need Linux, wrk and taskset.
#[derive(Parser)]
struct Flags {
    /// The benchmarks to run [default: all]
    names: Vec<Benchmark>,
    /// The folder that holds corpora/ and samples/
    #[arg(long, env = "GIVENS_DATA")]
    data: PathBuf,
    /// The release binary
    #[arg(long)]
    givens: PathBuf,
    /// Another program to compare with: tdoku, skfr, sukaku-forge, minlex, gridchecker, pdfplumber (a
    /// Python that has it), solo, or iss (its checkout)
    #[arg(long, value_name = "NAME=PATH", value_parser = peer)]
    peer: Vec<(String, PathBuf)>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Benchmark {
    /// The 9x9 engine against its peers
    Solver,
    /// /validate and /solve over HTTP
    Service,
    /// Their neighbours: JSON, small grids and the original
    Neighbours,
    /// Every operation, small and large, by HTTP and by command
    Operations,
    /// Each kind of input, and a second core
    Formats,
    /// Memory, fairness and stopping
    Load,
    /// The rules of a book, and the catalogue
    Book,
    /// 16x16 and 25x25 puzzles
    Sizes,
    /// Agreement and speed of ratings
    Rating,
    /// The canonical form and the analysis of clues
    Canonical,
    /// The search for puzzles with few clues
    Search,
    /// Repairing and generating
    Compose,
    /// Solving, rating and generating variants
    Variants,
    /// A book of 1,000 puzzles
    Print,
    /// Reading PDFs
    Proof,
    /// The marked PDF and the report, against a plain check
    Marked,
    /// The published counts
    Census,
}

fn peer(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.split_once('=').map(|(name, path)| (name.into(), path.into())).ok_or("give NAME=PATH")
}

fn main() {
    let Flags { names, data, givens, peer } = Flags::parse();
    let setup = Setup { data, givens, peers: peer };
    for name in if names.is_empty() { Benchmark::value_variants() } else { &names } {
        let run = match name {
            Benchmark::Solver => solver::run,
            Benchmark::Service => service::run,
            Benchmark::Neighbours => neighbours::run,
            Benchmark::Operations => operations::run,
            Benchmark::Formats => formats::run,
            Benchmark::Load => load::run,
            Benchmark::Book => book::run,
            Benchmark::Sizes => sizes::run,
            Benchmark::Rating => rating::run,
            Benchmark::Canonical => canonical::run,
            Benchmark::Search => search::run,
            Benchmark::Compose => compose::run,
            Benchmark::Variants => variants::run,
            Benchmark::Print => print::run,
            Benchmark::Proof => proof::run,
            Benchmark::Marked => marked::run,
            Benchmark::Census => census::run,
        };
        run(&setup);
    }
}
