//! The command: a subcommand for each operation, and the long jobs that have no route.

mod census;
mod client;
mod exit;
mod files;
mod judge;
mod operation;
mod out_folder;
mod progress;
mod search;
mod sign_off;
mod threads;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::exit::{Error, Exit, note};
use crate::http;
use crate::http::Settings;
use crate::ops::OPERATIONS;

const EXAMPLES: &str = "Examples:
  givens serve
  givens validate --profile publish --details book.txt
  givens solve < puzzles.txt
  givens render --page 6x9 --answers book.txt > book.pdf

Exit status: 0 if all is well, 1 if a case failed the command's check, 2 on an error.";

/// Checks sudoku puzzles before they are published.
#[derive(Parser)]
#[command(name = "givens", version, after_help = EXAMPLES, max_term_width = 100)]
struct Givens {
    #[command(subcommand)]
    tool: Tool,
}

/// The subcommands that are not operations.
#[derive(Subcommand)]
enum Tool {
    /// Run the HTTP service
    #[command(after_help = "Example:\n  GIVENS_TOKEN=secret givens serve --listen 0.0.0.0:8080")]
    Serve(Box<Settings>),
    /// List every puzzle with so many clues for a full grid
    Search(search::SearchCommand),
    /// Write a test file for the judge problem, and its expected output
    Judge(judge::Judge),
    /// Compute the published counts of Latin squares and sudoku grids
    Census(census::Census),
    /// Ask a server whether it is alive
    Health(client::Health),
    /// Print the OpenAPI document
    Openapi,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  givens completions bash > ~/.local/share/bash-completion/completions/givens"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn command() -> clap::Command {
    // The help lists `serve`, then the operations in their order, then the other tools.
    let tools = Givens::command().mut_subcommands(|tool| match tool.get_name() {
        "serve" => tool.display_order(0),
        _ => tool.display_order(OPERATIONS.len() + 1),
    });
    tools.subcommands(
        OPERATIONS
            .iter()
            .zip(1..)
            .map(|(operation, n)| operation::command(operation).display_order(n)),
    )
}

/// Runs the `givens` command on the process's arguments.
pub fn run() -> ExitCode {
    if let Some(exit) = givens_vision::run_as_child(givens_read::parse_xls) {
        return exit;
    }
    givens_vision::allow_children();
    let exit = match dispatch(&command().get_matches()) {
        Ok(exit) => exit,
        // Whoever reads a listing, `head` say, has all that they want. A check never ends this way.
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Success,
        Err(error) => {
            note(format_args!("givens: {error}"));
            Exit::Error
        }
    };
    ExitCode::from(exit as u8)
}

fn dispatch(matches: &ArgMatches) -> Result<Exit, Error> {
    for operation in &OPERATIONS {
        if let Some(matches) = matches.subcommand_matches(operation.about.name) {
            return operation::run(operation, matches);
        }
    }
    match Givens::from_arg_matches(matches).unwrap_or_else(|error| error.exit()).tool {
        Tool::Serve(settings) => {
            settings.check_catalogue_is_private().map_err(Error::Told)?;
            let catalogue = files::catalogue(&settings.catalogue, settings.threads())?;
            http::serve(*settings, catalogue)?;
        }
        Tool::Search(search) => search.run()?,
        Tool::Judge(judge) => judge.run()?,
        Tool::Census(census) => census.run()?,
        Tool::Health(health) => return Ok(health.run()),
        Tool::Openapi => io::stdout().write_all(http::OPENAPI.as_bytes())?,
        Tool::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "givens", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(Exit::Success)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_flags_collide() {
        super::command().debug_assert();
    }
}
