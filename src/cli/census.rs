//! `givens census`: the published counts, computed.

use std::io::{self, Write};
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_engine::census::Count;
use serde_json::json;
use strum::VariantArray;

use super::exit::Error;
use super::progress::Progress;
use super::threads::Threads;
use crate::options::by_name;
use crate::workers::Workers;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  givens census\n  givens census --format json latin_squares")]
pub(super) struct Census {
    /// The one count to compute [default: all]
    #[arg(value_parser = PossibleValuesParser::new(Count::VARIANTS.iter().map(Count::to_string)).try_map(|name| by_name::<Count>(&name).map_err(|error| error.to_string())))]
    count: Option<Count>,

    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Form,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    Text,
    Json,
}

impl Census {
    pub(super) fn run(self) -> Result<(), Error> {
        let (mut out, mut rows) = (io::stdout(), Vec::new());
        if self.format == Form::Text {
            writeln!(out, "{:<52} {:>30} {:>8}  Method", "What", "Count", "Seconds")?;
        }
        for &count in self.count.as_ref().map_or(Count::VARIANTS, std::slice::from_ref) {
            let (progress, started) = (Progress::new(), Instant::now());
            let compute = || count.compute(&Budget::unlimited(), &|share| progress.set(share));
            let totals = Workers::install(self.threads.get(), compute).map_err(CaseError::from)?;
            let seconds = started.elapsed().as_secs_f64();
            drop(progress);
            for total in totals {
                if self.format == Form::Text {
                    writeln!(
                        out,
                        "{:<52} {:>30} {seconds:>8.3}  {}",
                        total.name,
                        grouped(&total.value),
                        total.method
                    )?;
                }
                rows.push(json!({"count": count.to_string(), "name": total.name, "value": total.value, "method": total.method, "seconds": seconds}));
            }
        }
        if self.format == Form::Json {
            writeln!(out, "{:#}", json!({"counts": rows}))?;
        }
        Ok(())
    }
}

/// A whole number with commas between its thousands. Anything else is left as it is.
fn grouped(value: &str) -> String {
    if !value.bytes().all(|byte| byte.is_ascii_digit()) {
        return value.to_owned();
    }
    value.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}
