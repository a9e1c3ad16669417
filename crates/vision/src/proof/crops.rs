//! Pictures of parts of the pages, as they print.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use givens_core::printed::{Bounds, Damage, Medium};
use serde::{Deserialize, Serialize};

use crate::canvas::Canvas;
use crate::geometry::{from_bounds, to_bounds};
use crate::input::{self, Document, PdfPainter, Tiff};
use crate::scene::Scene;

/// A part of a page that is wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// From 1.
    pub page: u32,
    /// The whole page, if there is none.
    pub area: Option<Bounds>,
    /// The length of the longer side.
    pub pixels: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crop {
    /// What it shows: as much of its shot as lies on the page.
    pub area: Bounds,
    /// A PNG file, in Base64.
    pub png: String,
    /// How many pages the file has.
    pub pages: usize,
}

/// Gives `report` the crop of each shot, if its page can be drawn.
pub(crate) fn take(
    bytes: Vec<u8>,
    medium: Medium,
    shots: &[Shot],
    report: &mut dyn FnMut(Option<Crop>),
) -> Result<(), Damage> {
    let mut each = |pages: usize, scene_of: &mut dyn FnMut(usize) -> Result<Scene, Damage>| {
        for own in shots.chunk_by(|a, b| a.page == b.page) {
            let index = (own[0].page as usize).checked_sub(1).filter(|&index| index < pages);
            let scene = index.and_then(|index| scene_of(index).ok());
            own.iter()
                .for_each(|shot| report(scene.as_ref().and_then(|own| crop(own, shot, pages))));
        }
    };
    match medium {
        Medium::Svg => each(1, &mut |_| input::svg(&bytes)),
        Medium::Raster => each(1, &mut |_| input::raster(&bytes)),
        Medium::Tiff => {
            let tiff = Tiff::open(&bytes)?;
            each(tiff.pages.len(), &mut |index| tiff.decode(index).map(input::picture_page));
        }
        Medium::Pdf => {
            let pdf = Document::open(bytes)?;
            let mut painter = PdfPainter::new(&pdf);
            each(pdf.page_count(), &mut |index| Ok(painter.views(index)?.paper));
        }
    }
    Ok(())
}

fn crop(scene: &Scene, shot: &Shot, pages: usize) -> Option<Crop> {
    let origin = scene.page.origin().to_vec2();
    let wanted = shot.area.map_or(scene.page, |area| from_bounds(area) + origin);
    let area = Some(wanted.intersect(scene.page)).filter(|area| area.area() > 0.0)?;
    let mut canvas = Canvas::new(area, [f64::from(shot.pixels) / area.size().max_side(); 2]);
    let shown = scene.marks.iter().filter(|mark| mark.bounds.overlaps(area));
    shown.for_each(|mark| canvas.paint(mark, scene.page));

    let (bitmap, mut file) = (canvas.bitmap, Vec::new());
    let mut encoder = png::Encoder::new(&mut file, bitmap.width as u32, bitmap.height as u32);
    encoder.set_filter(png::Filter::Up);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&bitmap.pixels)).ok()?;
    Some(Crop { area: to_bounds(area - origin), png: STANDARD.encode(file), pages })
}
