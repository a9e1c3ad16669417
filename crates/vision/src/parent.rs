//! Hands a file to a child process, and kills that when the budget runs out.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use givens_core::budget::Budget;
use givens_core::printed::{
    Damage, Effort, Expected, Failure, Fault, Isolate, Medium, NoPages, Outage, PrintedPage,
};

use super::child::ARGUMENT;
use super::file::{self, Job, Listener, Order, Report};
use super::limits::{CHILD_BYTES, MAX_THREADS, PAGE_SECONDS};
use super::proof::{Comment, Crop, Shot, Update};

/// The time between two looks at the budget.
const POLL: Duration = Duration::from_millis(20);

/// Lets glibc keep the memory of one page's pictures for the next. To hand it back and fault it in
/// again takes longer than to decode them.
const ALLOCATOR: [(&str, &str); 2] =
    [("MALLOC_MMAP_THRESHOLD_", "16777216"), ("MALLOC_TRIM_THRESHOLD_", "33554432")];

/// This program. A program that only uses the library cannot be started as a child.
static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Says that this program calls [`super::run_as_child`] when it starts.
pub fn allow_children() {
    // This link still leads to the running program after an upgrade has replaced its file.
    let link = Some(Path::new("/proc/self/exe")).filter(|link| link.exists()).map(PathBuf::from);
    let program = link.or_else(|| std::env::current_exe().ok());
    _ = PROGRAM
        .set(program.or_else(|| Some(std::env::args_os().next()?.into())).unwrap_or_default());
}

/// Every page of a file. One that is past a limit, or that the budget leaves no time for, holds an error.
pub fn read(
    bytes: &[u8],
    medium: Medium,
    expected: &Expected,
    effort: &Effort,
) -> Result<Vec<PrintedPage>, NoPages> {
    let (budget, all_threads) = (effort.budget, effort.threads.clamp(1, MAX_THREADS));
    let (mut reading, mut threads) = (Reading::new(effort.progress), all_threads);
    while reading.end.is_none() {
        let order =
            Order { medium, expected: expected.clone(), done: reading.pages.len(), threads };
        reading.is_open = false;
        let Some(exit) = run(&Job::Read(order), bytes, budget, &mut reading)? else { break };
        if budget.poll().is_err() {
            reading.pages.resize(reading.count.max(1), PrintedPage::unread(Fault::Timeout));
            break;
        }
        let fault = cause_of_death(&exit)?;
        if !reading.is_open || reading.pages.len() >= reading.count {
            return Err(NoPages::Broken(file::of_file(medium, fault)));
        }
        // Any page under way may have killed it, or their memory together. Fewer threads show which.
        threads = match (&fault, threads.min(reading.count - reading.pages.len())) {
            (Failure::TooSlow { .. }, _) | (_, 1) => {
                // A new child goes on after the page that ended this one.
                reading.pages.push(file::unread(Damage::PageFailed { failure: fault }));
                all_threads
            }
            (Failure::TooLarge { .. }, threads) => threads / 2,
            _ => 1,
        };
    }
    reading.end.flatten().map_or(Ok(reading.pages), |fault| Err(NoPages::Broken(fault)))
}

/// What the parser that [`super::run_as_child`] was given finds in a file.
pub fn isolate() -> Option<Isolate> {
    PROGRAM.get().map(|_| -> Isolate {
        |bytes, budget| {
            let mut reading = Reading::new(&|_, _| {});
            let exit = run(&Job::Parse, bytes, budget, &mut reading)?;
            reading.parsed.ok_or_else(|| failure(exit, reading.end, budget))
        }
    })
}

/// The crop of each shot, for as many as there is time for, unless its page cannot be drawn.
pub fn show(
    bytes: &[u8],
    medium: Medium,
    shots: Vec<Shot>,
    budget: &Budget,
) -> Result<Vec<Option<Crop>>, NoPages> {
    let mut reading = Reading::new(&|_, _| {});
    let exit = run(&Job::Show(medium, shots), bytes, budget, &mut reading)?;
    if reading.crops.is_empty() {
        Err(failure(exit, reading.end, budget))
    } else {
        Ok(reading.crops)
    }
}

/// A PDF with `comments` added.
pub fn annotate(bytes: &[u8], comments: Vec<Comment>, budget: &Budget) -> Result<Vec<u8>, NoPages> {
    let mut reading = Reading::new(&|_, _| {});
    let exit = run(&Job::Annotate(comments), bytes, budget, &mut reading)?;
    let marked = reading.update.and_then(|update| update.applied_to(bytes));
    marked.ok_or_else(|| failure(exit, reading.end, budget))
}

/// Why a job has given nothing.
fn failure(exit: Option<Output>, end: Option<Option<Damage>>, budget: &Budget) -> NoPages {
    let failure = match (end.flatten(), exit) {
        (Some(damage), _) => return NoPages::Broken(damage),
        _ if budget.poll().is_err() => Ok(Failure::TooSlow { seconds: PAGE_SECONDS }),
        (None, exit) => exit.map_or(Ok(Failure::Broken), |exit| cause_of_death(&exit)),
    };
    failure.map_or_else(|outage| outage, |failure| NoPages::Broken(Damage::FileFailed { failure }))
}

/// Does `job` in a child, if this program can be one. Gives the exit of one that has not finished.
fn run(
    job: &Job,
    bytes: &[u8],
    budget: &Budget,
    reading: &mut Reading,
) -> Result<Option<Output>, NoPages> {
    let Some(program) = PROGRAM.get() else {
        let report = &mut |report| reading.take(report);
        file::work(bytes.to_vec(), job, Listener { report, note_busy: |_| {} });
        return Ok(None);
    };
    let exit = run_child(program, job, bytes, budget, reading)?;
    Ok(reading.end.is_none().then_some(exit))
}

/// What the children have reported of one file.
struct Reading<'a> {
    /// The number of its pages, once that is known.
    count: usize,
    /// Whether the present child has opened it.
    is_open: bool,
    pages: Vec<PrintedPage>,
    end: Option<Option<Damage>>,
    parsed: Option<String>,
    crops: Vec<Option<Crop>>,
    update: Option<Update>,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl<'a> Reading<'a> {
    fn new(progress: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self {
            count: 0,
            is_open: false,
            pages: Vec::new(),
            end: None,
            parsed: None,
            crops: Vec::new(),
            update: None,
            progress,
        }
    }

    fn take(&mut self, report: Report) {
        match report {
            Report::Opened(count) => (self.count, self.is_open) = (count, true),
            Report::Page(page) => {
                self.pages.push(page);
                if self.count > 1 {
                    (self.progress)(self.pages.len(), self.count);
                }
            }
            Report::Shown(crop) => self.crops.push(crop),
            Report::Annotated(update) => self.update = Some(update),
            Report::End(fault) => self.end = Some(fault),
            Report::Parsed(parsed) => (self.parsed, self.end) = (Some(parsed), Some(None)),
        }
    }
}

/// Takes a child's reports until it has finished or died, or `budget` has run out.
fn run_child(
    program: &Path,
    job: &Job,
    bytes: &[u8],
    budget: &Budget,
    reading: &mut Reading,
) -> Result<Output, NoPages> {
    let no_child =
        |error: io::Error| NoPages::Unavailable(Outage::NoChild { detail: error.to_string() });
    let mut command = Command::new(program);
    command.arg(ARGUMENT).env_clear().envs(ALLOCATOR);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(no_child)?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let (sender, reports) = mpsc::channel();
    let converse = move || -> io::Result<()> {
        let line = serde_json::to_string(&(job, bytes.len()))? + "\n";
        input.write_all(line.as_bytes())?;
        input.write_all(bytes)?;
        for line in BufReader::new(output).lines() {
            _ = sender.send(serde_json::from_str(&line?)?);
        }
        Ok(())
    };
    let started = thread::scope(|scope| {
        let started = thread::Builder::new().spawn_scoped(scope, converse).map(drop);
        while reading.end.is_none() && budget.poll().is_ok() {
            match reports.recv_timeout(POLL) {
                Ok(report) => reading.take(report),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        _ = child.kill();
        started
    });
    let exit = child.wait_with_output();
    started.and(exit).map_err(no_child)
}

/// The failure that ended a child, unless the file is not to blame.
fn cause_of_death(exit: &Output) -> Result<Failure, NoPages> {
    #[cfg(unix)]
    {
        use std::os::unix::process::ExitStatusExt;

        use rustix::process::Signal;

        let is_ended_by = |signal: Signal| exit.status.signal() == Some(signal.as_raw());
        if is_ended_by(Signal::XCPU) {
            return Ok(Failure::TooSlow { seconds: PAGE_SECONDS });
        }
        // An operator sends these, and so does a kernel that is short of memory.
        if [Signal::KILL, Signal::TERM, Signal::INT, Signal::HUP].into_iter().any(is_ended_by) {
            return Err(NoPages::Unavailable(Outage::Killed));
        }
    }
    let last_words = String::from_utf8_lossy(&exit.stderr);
    Ok(if last_words.contains("memory allocation") {
        Failure::TooLarge { mebibytes: CHILD_BYTES >> 20 }
    } else if last_words.contains("overflow") {
        Failure::TooDeep
    } else {
        Failure::Broken
    })
}
