//! A progress bar on standard error, if that is a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: f64 = 10_000.0;
/// Work that is done sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);

/// Clears itself when dropped.
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template(
            "{wide_bar} {percent:>3}%  {msg}{elapsed} so far, about {eta} to go",
        );
        let bar =
            ProgressBar::new(STEPS as u64).with_style(style.expect("the template is well formed"));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    /// Shows the share that is done, from 0 to 1.
    pub(super) fn set(&self, share: f64) {
        if self.0.elapsed() > PATIENCE {
            self.0.set_position((share * STEPS) as u64);
        }
    }

    /// Shows how many pages of a file are read. After the last, the bar starts again for what follows.
    pub(super) fn set_page(&self, done: usize, total: usize) {
        if self.0.elapsed() > PATIENCE {
            let is_last = done == total;
            self.0.set_message(if is_last {
                String::new()
            } else {
                format!("page {done} of {total}  ")
            });
            self.set(if is_last { 1.0 / STEPS } else { done as f64 / total as f64 });
            if is_last {
                self.0.reset_eta();
            }
        }
    }

    /// Takes the bar off the terminal while `write` uses it.
    pub(super) fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.0.position() > 0 && io::stdout().is_terminal() {
            self.0.suspend(write)
        } else {
            write()
        }
    }
}
