//! The log: one JSON object a line, on standard error.
//!
//! A thread of its own writes the lines, so a reader that falls behind costs lines instead of
//! stalling the service.

use std::io::{self, BufWriter, Stderr, Write};
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};

/// About 4 MiB of lines.
const MAX_WAITING_LINES: usize = 20_000;
const FLUSH_EVERY: Duration = Duration::from_millis(25);

/// Logs an event with a `level` field in lower case. The subscriber's own would be in capitals.
macro_rules! log {
    ($level:ident, $($fields:tt)+) => {
        tracing::$level!(level = stringify!($level), $($fields)+)
    };
}

pub(super) use log;

/// How much is logged, from the least.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Level {
    Off,
    Error,
    Warn,
    Info,
    Debug,
}

/// Starts the log. Dropping the guard writes the last lines, or gives up on them after a second.
pub(super) fn start(level: Level) -> (WorkerGuard, ErrorCounter) {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MAX_WAITING_LINES)
        .finish(Paced(BufWriter::with_capacity(1 << 16, io::stderr())));
    let dropped = writer.error_counter();
    tracing_subscriber::fmt()
        .json()
        .flatten_event(true)
        .with_level(false)
        .with_target(false)
        .with_current_span(false)
        .with_span_list(false)
        .with_max_level(match level {
            Level::Off => LevelFilter::OFF,
            Level::Error => LevelFilter::ERROR,
            Level::Warn => LevelFilter::WARN,
            Level::Info => LevelFilter::INFO,
            Level::Debug => LevelFilter::DEBUG,
        })
        .log_internal_errors(false)
        .with_writer(writer)
        .init();
    // A panic's message may quote a puzzle, so only its place is logged. A job's thread is named
    // after its request.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        log!(error, place, thread = std::thread::current().name().unwrap_or_default(), "panic");
    }));
    (guard, dropped)
}

/// Says once a second how many lines were dropped, if any were.
pub(super) async fn report_dropped_lines(counter: ErrorCounter) {
    let mut reported = 0;
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        let total = counter.dropped_lines();
        if total > reported {
            log!(warn, dropped = total - reported, "standard error is not read fast enough");
            // If that line was dropped too, the count is told again.
            if counter.dropped_lines() == total {
                reported = total;
            }
        }
    }
}

/// Rests after each flush, so that lines gather and a request need not wake the log's thread.
struct Paced(BufWriter<Stderr>);

impl Write for Paced {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect(|()| std::thread::sleep(FLUSH_EVERY))
    }
}
