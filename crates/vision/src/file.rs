//! Works on a whole file in this process.

use std::panic::{AssertUnwindSafe, catch_unwind};

use givens_core::printed::{Damage, Expected, Failure, Fault, Medium, PrintedPage};
use serde::{Deserialize, Serialize};

use super::crew::{self, Observer};
use super::input::{self, Document, PdfPainter, Tiff};
use super::limits::PastLimit;
use super::printing;
use super::proof::{self, Comment, Crop, Shot, Update};
use super::scene::Scene;

/// What is to be done with a file.
#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    Read(Order),
    /// Run the parser that `run_as_child` was given, which is that of .xls files.
    Parse,
    Show(Medium, Vec<Shot>),
    Annotate(Vec<Comment>),
}

/// What is to be read.
#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    pub(crate) medium: Medium,
    pub(crate) expected: Expected,
    /// The pages at the start that have been dealt with already.
    pub(crate) done: usize,
    pub(crate) threads: usize,
}

/// How far the reading has come.
#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    /// The file has so many pages, which follow.
    Opened(usize),
    Page(PrintedPage),
    /// The last report, with the reason why the file cannot be opened, if there is one.
    End(Option<Damage>),
    /// The result of [`Job::Parse`].
    Parsed(String),
    Shown(Option<Crop>),
    Annotated(Update),
}

/// Takes the reports, and is told whenever the number of pages under way changes.
pub(crate) struct Listener<'a> {
    pub(crate) report: &'a mut (dyn FnMut(Report) + Send),
    pub(crate) note_busy: fn(usize),
}

impl Observer<PrintedPage> for Listener<'_> {
    fn take(&mut self, page: PrintedPage) {
        (self.report)(Report::Page(page));
    }

    fn note_busy(&mut self, pages: usize) {
        (self.note_busy)(pages);
    }
}

/// Does any `job` but [`Job::Parse`], which the child does itself.
pub(crate) fn work(bytes: Vec<u8>, job: &Job, listener: Listener) {
    let Listener { report, note_busy } = listener;
    let (medium, outcome) = match job {
        Job::Read(order) => return read(bytes, order, Listener { report, note_busy }),
        Job::Parse => return,
        Job::Show(medium, shots) => {
            let shown = &mut |crop| {
                report(Report::Shown(crop));
                note_busy(1);
            };
            (*medium, guarded(|| proof::take_crops(bytes, *medium, shots, shown)))
        }
        Job::Annotate(comments) => {
            let annotate =
                || proof::add_comments(bytes, comments).map(|own| report(Report::Annotated(own)));
            (Medium::Pdf, guarded(annotate))
        }
    };
    report(Report::End(outcome.unwrap_or_else(|failure| Err(of_file(medium, failure))).err()));
}

fn read(bytes: Vec<u8>, order: &Order, mut listener: Listener) {
    let mut one_page = |scene: fn(&[u8]) -> Result<Scene, Damage>| {
        let read = |scene: Scene| printing::read(scene.into(), &order.expected);
        let page = guarded(|| scene(&bytes).map(read));
        listener.take(page.unwrap_or_else(|fault| Err(of_file(order.medium, fault)))?);
        Ok(())
    };
    let outcome = match order.medium {
        Medium::Svg => one_page(input::svg),
        Medium::Raster => one_page(input::raster),
        Medium::Tiff => read_tiff(&bytes, order, &mut listener),
        Medium::Pdf => read_pdf(bytes, order, &mut listener),
    };
    (listener.report)(Report::End(outcome.err()));
}

fn read_pdf(bytes: Vec<u8>, order: &Order, listener: &mut Listener) -> Result<(), Damage> {
    let pdf = &guarded(|| Document::open(bytes)).map_err(|fault| of_file(Medium::Pdf, fault))??;
    (listener.report)(Report::Opened(pdf.page_count()));
    let new_reader = || {
        let mut painter = PdfPainter::new(pdf);
        move |index| {
            let read = |views| printing::read(views, &order.expected);
            match guarded(|| painter.views(index).map(read)) {
                Ok(page) => page.unwrap_or_else(unread),
                Err(failure) => {
                    // The parser was left in the middle of its work, so its caches cannot be trusted.
                    painter = PdfPainter::new(pdf);
                    unread(Damage::PageFailed { failure })
                }
            }
        }
    };
    crew::read(order.done..pdf.page_count(), order.threads, new_reader, listener);
    Ok(())
}

fn read_tiff(bytes: &[u8], order: &Order, listener: &mut Listener) -> Result<(), Damage> {
    let tiff = &guarded(|| Tiff::open(bytes)).map_err(|fault| of_file(Medium::Tiff, fault))??;
    (listener.report)(Report::Opened(tiff.pages.len()));
    let read_page = |index| {
        let read = |picture| printing::read(input::picture_page(picture).into(), &order.expected);
        let page = guarded(|| tiff.decode(index).map(read));
        page.unwrap_or_else(|failure| Err(Damage::PageFailed { failure })).unwrap_or_else(unread)
    };
    crew::read(order.done..tiff.pages.len(), order.threads, || read_page, listener);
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
        Medium::Raster | Medium::Tiff | Medium::Svg => Damage::PictureFailed { failure },
    }
}
