//! Reads a whole file in this process.

use std::panic::{AssertUnwindSafe, catch_unwind};

use givens_core::printed::{Damage, Expected, Failure, Fault, Medium, PrintedPage};
use serde::{Deserialize, Serialize};

use super::limits::PastLimit;
use super::scene::Scene;
use super::{input, page};

/// What is to be read.
#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    pub(crate) medium: Medium,
    pub(crate) expected: Expected,
    /// The pages at the start that have been dealt with already.
    pub(crate) done: usize,
}

/// How far the reading has come.
#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    /// The file has so many pages, which follow.
    Opened(usize),
    Page(PrintedPage),
    /// The last report, with the reason why the file cannot be opened, if there is one.
    End(Option<Damage>),
    /// All that the other parser has found.
    Parsed(String),
}

pub(crate) fn read(bytes: Vec<u8>, order: &Order, report: &mut dyn FnMut(Report)) {
    let Order { medium, ref expected, done } = *order;
    let mut one_page = |scene: fn(&[u8]) -> Result<Scene, Damage>| {
        let page = guarded(|| scene(&bytes).map(|scene| page::read(&scene, expected)));
        report(Report::Page(page.unwrap_or_else(|fault| Err(of_file(medium, fault)))?));
        Ok(())
    };
    let outcome = match medium {
        Medium::Svg => one_page(input::svg),
        Medium::Raster => one_page(input::raster),
        Medium::Pdf => read_pdf(bytes, expected, done, report),
    };
    report(Report::End(outcome.err()));
}

fn read_pdf(
    bytes: Vec<u8>,
    expected: &Expected,
    done: usize,
    report: &mut dyn FnMut(Report),
) -> Result<(), Damage> {
    let pdf = guarded(|| input::open_pdf(bytes)).map_err(|fault| of_file(Medium::Pdf, fault))??;
    report(Report::Opened(pdf.pages().len()));
    let mut painter = input::PdfPainter::new(&pdf);
    for page in pdf.pages().iter().skip(done) {
        let read = guarded(|| painter.scene(page).map(|scene| page::read(&scene, expected)));
        report(Report::Page(match read {
            Ok(page) => page.unwrap_or_else(unread),
            Err(fault) => {
                // The parser was left in the middle of its work, so its caches cannot be trusted.
                painter = input::PdfPainter::new(&pdf);
                unread(Damage::PageFailed { failure: fault })
            }
        }));
    }
    Ok(())
}

/// Turns a parser's panic into a failure.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|panic| panic.downcast().map_or(Failure::Broken, |past: Box<PastLimit>| past.0))
}

pub(crate) fn unread(damage: Damage) -> PrintedPage {
    PrintedPage::unread(Fault::Damaged(Damage::Page { damage: damage.into() }))
}

/// Says that the whole file has failed.
pub(crate) fn of_file(medium: Medium, failure: Failure) -> Damage {
    match medium {
        Medium::Pdf => Damage::PdfFailed { failure },
        Medium::Raster | Medium::Svg => Damage::PictureFailed { failure },
    }
}
