//! Where on its own pages a fault is shown.

use std::sync::Arc;

use givens_core::budget::Budget;
use givens_core::message::{Place, Words};
use givens_core::printed::{Bounds, Medium};
use givens_engine::logic::SentenceStyle;
use givens_read::InputFile;
use givens_vision::{Comment, Crop, Shot};

use super::advice::{error_name, remedies, sentence};
use super::fault::Fault;

/// The longer side of a crop, and the room round its grid, in which the caption stands.
const CROP_PIXELS: u16 = 520;
const MARGIN: f32 = 0.2;

/// One finding, at the place that must change.
pub(super) struct Mark {
    pub(super) place: Place,
    /// Its cells, or else the whole of what stands there.
    pub(super) frames: Vec<Bounds>,
    pub(super) is_in_answer: bool,
    pub(super) subject: &'static str,
    pub(super) message: String,
    pub(super) key: Option<String>,
}

impl Fault {
    pub(super) fn marks(&self, style: SentenceStyle) -> Vec<Mark> {
        let details = self.case.details();
        let size = self.case.grid.as_ref().map(|own| (own.shape().width(), own.shape().height()));
        let violations = self.violations.iter().map(|violation| {
            let of_book = violation.in_book.as_ref().and_then(|fault| fault.at.as_ref());
            let of_answer = details.answer_at.as_deref().filter(|_| violation.is_in_answer);
            let place = of_book.or(of_answer).unwrap_or(&self.place);
            let place =
                Place { file: place.file.clone().or(self.place.file.clone()), ..place.clone() };
            // If half of the cells or more are wrong, the whole grid gets one frame.
            let is_few = |&(columns, rows): &(u8, u8)| {
                2 * violation.cells.len() < usize::from(columns) * usize::from(rows)
            };
            let size = size.ok().filter(is_few);
            let cells = violation.cells.iter().filter_map(|&cell| place.bounds_of(cell, size?));
            Mark {
                frames: frames(cells.collect(), &place),
                place,
                is_in_answer: violation.is_in_answer,
                subject: violation.rule.name(style.language),
                message: violation.message.clone(),
                key: Some(violation.key.to_string()),
            }
        });
        let errors = self.error.iter().map(|error| Mark {
            place: self.place.clone(),
            frames: frames(details.in_book().doubts.clone(), &self.place),
            is_in_answer: false,
            subject: error_name(error.error.code, style.language),
            message: error.error.cause.clone().after(&self.place).in_words(style.language),
            key: error.key.map(|key| key.to_string()),
        });
        violations.chain(errors).collect()
    }
}

fn frames(cells: Vec<Bounds>, place: &Place) -> Vec<Bounds> {
    // A little apart, so that the frame hides nothing.
    let round =
        |[left, top, right, bottom]: Bounds| [left - 3.0, top - 3.0, right + 3.0, bottom + 3.0];
    if cells.is_empty() { Vec::from_iter(place.bounds.map(round)) } else { cells }
}

/// The comments for the PDF called `file`. A fault that is on none of its pages stands on the first.
pub(crate) fn comments(faults: &[Fault], file: Option<&str>, style: SentenceStyle) -> Vec<Comment> {
    let of_fault = |fault: &Fault| {
        let (name, remedy) = (fault.name(style.language), remedies(fault, style).join(" "));
        let comment = |mark: Mark| {
            let page =
                mark.place.page.filter(|_| fault.is_of_book && mark.place.file.as_deref() == file);
            let elsewhere =
                page.is_none().then(|| format!(" ({})", mark.place.said(style.language)));
            let key =
                mark.key.map(|key| format!("\n{}: {key}", style.language.pick("Key", "Clave")));
            let (elsewhere, key) = (elsewhere.unwrap_or_default(), key.unwrap_or_default());
            let text = format!("{name}{elsewhere}. {} {remedy}", sentence(&mark.message));
            Comment {
                page: page.unwrap_or(1),
                frames: if page.is_some() { mark.frames } else { Vec::new() },
                subject: mark.subject.into(),
                text: text.trim_end().to_owned() + &key,
            }
        };
        Vec::from_iter(fault.marks(style).into_iter().map(comment))
    };
    faults.iter().flat_map(of_fault).collect()
}

/// Gives each fault the crops of its places in `files`, for as long as there is time.
pub(crate) fn add_crops(
    faults: &mut [Fault],
    files: &[InputFile],
    style: SentenceStyle,
    budget: &Budget,
) {
    for file in files {
        // An SVG is known only by having given a grid its bounds.
        let medium = givens_read::medium(&file.bytes).unwrap_or(Medium::Svg);
        let name = file.name.as_deref().map(Arc::<str>::from);
        // Of two files with one name, either may be meant.
        if files.iter().filter(|other| other.name == file.name).count() > 1 {
            continue;
        }
        let mut wanted = Vec::<(Shot, usize, Place)>::new();
        for (index, fault) in faults
            .iter()
            .enumerate()
            .filter(|(_, own)| own.is_of_book && !own.case.details().is_sent_back())
        {
            let mut places = Vec::from_iter(fault.marks(style).into_iter().map(|mark| mark.place));
            places.dedup();
            let own = places.into_iter().filter(|place| place.file == name);
            wanted.extend(own.filter_map(|place| Some((shot(&place)?, index, place))));
        }
        if wanted.is_empty() {
            continue;
        }
        wanted.sort_by_key(|(shot, ..)| shot.page);
        let shots = wanted.iter().map(|(shot, ..)| shot.clone()).collect();
        // Without its crop, a fault has its grid drawn.
        let crops = givens_vision::show(&file.bytes, medium, shots, budget).unwrap_or_default();
        for ((_, index, place), crop) in wanted.into_iter().zip(crops) {
            faults[index].crops.extend(crop.map(|crop: Crop| (place, crop)));
        }
    }
}

fn shot(place: &Place) -> Option<Shot> {
    let [left, top, right, bottom] = place.bounds?;
    // A line of words is shown with as much of its page as a small grid is.
    let margin = (MARGIN * (right - left).max(bottom - top)).max(70.0 - (bottom - top));
    let area = [left - margin, top - margin, right + margin, bottom + margin];
    Some(Shot { page: place.page.unwrap_or(1), area: Some(area), pixels: CROP_PIXELS })
}
