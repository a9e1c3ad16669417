//! An operation as a subcommand: its options as flags, files in, its route's reply out.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use givens_core::budget::Budget;
use givens_core::message::{Voice, Words};
use givens_engine::check::Part;

use super::client;
use super::exit::{Error, Exit, note};
use super::files::{LIMITS, in_folders, read};
use super::out_folder::OutFolder;
use super::progress::Progress;
use super::sign_off;
use super::threads::Threads;
use crate::compare::RequestFiles;
use crate::ops::{About, Operation, Takes};
use crate::options::{Kind, Spec, Value, language};
use crate::pipeline::{Limits, Rejection, ReplyHead, ReplyWriter, RunContext};
use crate::reply::Tally;

/// What every operation takes beside its options.
#[derive(Args)]
#[command(next_help_heading = "Running")]
struct Running {
    /// Files or folders, as one run of cases. `-` or no file is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath, help_heading = "Arguments")]
    files: Vec<PathBuf>,

    /// Ask the server at this address instead, with the token in GIVENS_TOKEN or GIVENS_TOKEN_FILE if it wants one
    #[arg(long, value_name = "URL", value_parser = client::url, conflicts_with = "threads")]
    server: Option<reqwest::Url>,

    #[command(flatten)]
    threads: Threads,
}

pub(super) fn command(operation: &Operation) -> Command {
    let Operation { about, options, parts, .. } = operation;
    let command = Command::new(about.name)
        .args(options().into_iter().map(flag))
        .args(parts.iter().map(part_flag))
        .args(operation.has_option("accept").then(sign_off::flag))
        .args(operation.has_option("pack").then(folder_flags).into_iter().flatten());
    Running::augment_args(command)
        .about(about.summary)
        .long_about(format!("{}.\n\n{}", about.summary, about.description))
        .after_help(examples(about))
}

fn flag(Spec { name, help, kind }: Spec) -> Arg {
    let flag = Arg::new(name).long(name.replace('_', "-")).help(help);
    // The name of the query parameter works too.
    let flag = if name.contains('_') { flag.alias(name) } else { flag };
    match kind {
        Kind::Switch => flag
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("BOOL"),
        Kind::Choice(names) => {
            flag.value_parser(PossibleValuesParser::new(names)).value_name("NAME")
        }
        Kind::Whole { min, max } => {
            flag.value_name("N").help(format!("{help} [from {min} to {max}]"))
        }
        Kind::Decimal { .. } => flag.value_name("N"),
        Kind::Text { .. } => flag.value_name("TEXT"),
    }
}

fn part_flag(part: &Part) -> Arg {
    let help = match part {
        Part::Original => "The approved manuscript, which every grid and answer must match",
        _ => "What was published before. It is looked in for copies, and gets no results",
    };
    let flag =
        Arg::new(part.to_string()).long(part.to_string()).help(help).action(ArgAction::Append);
    flag.value_name("FILE")
        .value_hint(ValueHint::FilePath)
        .value_parser(clap::value_parser!(PathBuf))
}

fn folder_flags() -> [Arg; 2] {
    let folder = Arg::new("out_dir")
        .long("out-dir")
        .alias("out_dir")
        .help("Write the files of `--pack zip` to this folder, in place of an archive")
        .value_name("FOLDER")
        .value_hint(ValueHint::DirPath)
        .value_parser(clap::value_parser!(PathBuf));
    let force = Arg::new("force")
        .long("force")
        .help(
            "Delete the puzzles and answers that an earlier run left in the folder of `--out-dir`",
        )
        .action(ArgAction::SetTrue)
        .requires("out_dir");
    [folder, force]
}

fn examples(about: &About) -> String {
    let flag = |&(name, value): &(&str, &str)| match (name.replace('_', "-"), value) {
        (name, "true") => format!(" --{name}"),
        (name, _) => format!(" --{name} {value}"),
    };
    let (name, flags) = (about.name, about.example.iter().map(flag).collect::<String>());
    match about.takes {
        Takes::Puzzles(grid) | Takes::Game(grid) => format!(
            "Examples:\n  givens {name}{flags} puzzles.txt\n  echo {grid} |\n    givens {name}"
        ),
        Takes::Pages => format!("Examples:\n  givens {name}{flags} book.pdf > page.svg"),
        Takes::Pattern => format!("Examples:\n  givens {name}{flags}\n  givens {name} pattern.txt"),
    }
}

pub(super) fn run(operation: &Operation, matches: &ArgMatches) -> Result<Exit, Error> {
    let running = Running::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    let files = in_folders(&running.files)?;
    let given =
        |spec: Spec| Some((spec.name.to_owned(), matches.get_one::<String>(spec.name)?.clone()));
    let mut pairs: Vec<_> = (operation.options)().into_iter().filter_map(given).collect();
    let folder = matches.try_get_one::<PathBuf>("out_dir").ok().flatten();
    let folder = folder.map(|path| OutFolder::new(path, matches.get_flag("force"))).transpose()?;
    if folder.is_some() && pairs.iter().all(|pair| pair.0 != "pack") {
        pairs.push(("pack".into(), "zip".into()));
    }
    if operation.has_option("accept") {
        sign_off::apply(matches.get_one("sign_off"), &files, &mut pairs)?;
    }
    let voice = Voice::from(language(&pairs));
    let refused = |rejection: Rejection| Error::Told(rejection.message.in_words(voice));
    let prepared = (operation.prepare)(&pairs, voice).map_err(refused)?;
    let mut inputs = RequestFiles::default();
    for &part in operation.parts {
        for path in in_folders(matches.get_many(&part.to_string()).into_iter().flatten())? {
            inputs.push(part, read(&path)?);
        }
    }
    inputs.manuscript = match (&files[..], operation.about.takes) {
        ([], Takes::Pattern) => Default::default(),
        ([], _) => [read(Path::new("-"))?].into(),
        (files, _) => files.iter().map(|path| read(path)).collect::<Result<_, _>>()?,
    };

    let progress = Progress::new();
    let mut output = Stdout {
        blocked: Duration::ZERO,
        progress: &progress,
        error: None,
        archive: folder.as_ref().map(|_| Vec::new()),
        announces_seed: pairs.iter().all(|pair| pair.0 != "seed"),
    };
    let tally = match &running.server {
        Some(server) => client::call(server, operation.about.name, &pairs, &inputs, &mut output),
        None => {
            // A server does this itself.
            inputs.take_json_parts();
            let threads = running.threads.get();
            let limits = Limits { input: LIMITS, request_time: None, case_time: None, threads };
            let context = RunContext {
                locates_faults: true,
                progress: &|done, total| progress.set(done as f64 / total as f64),
                page_progress: &|done, total| progress.set_page(done, total),
                ..RunContext::new(&inputs, limits, Budget::unlimited())
            };
            prepared.run(&context, &mut output).map_err(refused)
        }
    };
    // Whoever reads our output, `head` say, may leave early. The tally then decides the status.
    output.error.take_if(|error| error.kind() == io::ErrorKind::BrokenPipe);
    output.error.map_or(Ok(()), Err)?;
    let tally = tally?;
    output.archive.zip(folder).map_or(Ok(()), |(archive, folder)| folder.fill(archive))?;
    let is_set = |flag: &str| {
        pairs.iter().any(|(name, value)| name == flag && bool::parse(value) == Ok(true))
    };
    if (is_set("details") || is_set("faults_only")) && io::stderr().is_terminal() {
        let Tally { cases, failed, errors, .. } = tally;
        let passed = cases - failed - errors;
        progress.aside(|| {
            note(format_args!(
                "cases: {cases}, passed: {passed}, faulty: {failed}, errors: {errors}"
            ))
        });
    }
    Ok(match tally {
        Tally { errors: errors @ 1.., cases, .. } => {
            // The errors went out with the results, where nobody may be looking.
            if !io::stdout().is_terminal() {
                progress.aside(|| {
                    note(format_args!("givens: {errors} of {cases} cases got no answer"))
                });
            }
            Exit::Error
        }
        Tally { failed: 1.., .. } => Exit::Failed,
        Tally { is_unfinished: true, .. } if operation.answers_cases => Exit::Error,
        _ => Exit::Success,
    })
}

struct Stdout<'a> {
    progress: &'a Progress,
    error: Option<io::Error>,
    /// Holds the reply instead, if it is to be unpacked.
    archive: Option<Vec<u8>>,
    /// The time spent waiting for whoever reads the output, a pager say.
    blocked: Duration,
    /// Whether the seed was drawn, and so is news to the user.
    announces_seed: bool,
}

impl ReplyWriter for Stdout<'_> {
    fn begin(&mut self, head: ReplyHead) {
        if let Some(seed) = head.seed.filter(|_| self.announces_seed) {
            self.progress.aside(|| note(format_args!("seed: {seed}")));
        }
        for sentence in &head.notes {
            self.progress.aside(|| note(format_args!("givens: note: {sentence}")));
        }
        if client::BINARY_TYPES.contains(&head.media_type)
            && self.archive.is_none()
            && io::stdout().is_terminal()
        {
            self.error = Some(io::Error::other("the reply is not text; send it to a file with >"));
        }
    }

    fn write(&mut self, bytes: Vec<u8>) -> ControlFlow<()> {
        if let Some(archive) = &mut self.archive {
            archive.extend(bytes);
        } else if self.error.is_none() {
            let started = Instant::now();
            self.error = self
                .progress
                .aside(|| io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()))
                .err();
            self.blocked += started.elapsed();
        }
        if self.error.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn time_blocked(&self) -> Duration {
        self.blocked
    }
}
