//! The process that reads one file, under limits that the kernel enforces.
//!
//! Its input is a [`Job`] and the size of the file on one line, and then the file. Its output is
//! a [`Report`] a line.

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

use super::file::{self, Job, Listener, Report};

/// The only argument of a child.
pub(crate) const ARGUMENT: &str = "--read-pages";

/// Does the work of a child, if this process is one.
pub fn run_as_child(other_parser: fn(&[u8]) -> String) -> Option<ExitCode> {
    let is_child = std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT);
    is_child.then(|| serve(other_parser).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn serve(other_parser: fn(&[u8]) -> String) -> io::Result<()> {
    let (mut input, mut line) = (io::stdin().lock(), String::new());
    input.read_line(&mut line)?;
    let (job, size): (Job, usize) = serde_json::from_str(&line)?;
    match &job {
        Job::Read(order) => kernel::confine(size, order.threads),
        // Its objects are held beside the file.
        Job::Annotate(_) => kernel::confine(2 * size, 1),
        Job::Parse | Job::Show(..) => kernel::confine(size, 1),
    }
    let mut bytes = vec![0; size];
    input.read_exact(&mut bytes)?;
    // A parser's panic becomes the error of the file.
    std::panic::set_hook(Box::new(|_| {}));
    if matches!(job, Job::Parse) {
        return send(&Report::Parsed(other_parser(&bytes)));
    }
    let report = &mut |report| send(&report).unwrap_or_else(|_| std::process::exit(1));
    file::work(bytes, &job, Listener { report, note_busy: kernel::renew_time });
    Ok(())
}

fn send(report: &Report) -> io::Result<()> {
    let mut line = serde_json::to_vec(report)?;
    line.push(b'\n');
    io::stdout().write_all(&line)
}

#[cfg(target_os = "linux")]
mod kernel {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    use rustix::time::{ClockId, clock_gettime};

    use crate::limits::{CHILD_BYTES, PAGE_SECONDS};

    /// The address space of the program's own code and stack.
    const PROGRAM_BYTES: u64 = 96 << 20;
    /// The addresses that the allocator reserves for each further thread, and does not use.
    const THREAD_ADDRESSES: u64 = 128 << 20;

    /// Limits memory and time, and forbids opening any file or socket.
    pub(crate) fn confine(file_bytes: usize, threads: usize) {
        // If the container runs out of memory, the kernel kills this process and not the server.
        _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        let memory = CHILD_BYTES + file_bytes as u64;
        limit(Resource::Data, memory);
        // Some sandboxes count only addresses.
        limit(
            Resource::As,
            memory + PROGRAM_BYTES + threads.saturating_sub(1) as u64 * THREAD_ADDRESSES,
        );
        limit(Resource::Core, 0);
        limit(Resource::Nofile, 0);
        renew_time(1);
    }

    /// Grants the processor time for the pages that are under way. If it runs out before any is done,
    /// the oldest of them is too slow.
    pub(crate) fn renew_time(pages: usize) {
        let used = clock_gettime(ClockId::ProcessCPUTime);
        let seconds = used.tv_sec as u64 + u64::from(used.tv_nsec >= 500_000_000);
        limit(Resource::Cpu, seconds + pages.max(1) as u64 * PAGE_SECONDS);
    }

    fn limit(resource: Resource, value: u64) {
        // This fails only where the host's own limit is lower.
        _ = setrlimit(resource, Rlimit { current: Some(value), ..getrlimit(resource) });
    }
}

/// Elsewhere only the request's time limit ends a child.
#[cfg(not(target_os = "linux"))]
mod kernel {
    pub(crate) fn confine(_: usize, _: usize) {}

    pub(crate) fn renew_time(_: usize) {}
}
