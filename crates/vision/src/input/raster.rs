//! PNG and JPEG.

use std::io::Cursor;
use std::rc::Rc;

use givens_core::printed::{Damage, tone};
use kurbo::{Affine, Rect};

use crate::bitmap::{Bitmap, Picture};
use crate::limits::check_pixels;
use crate::recorder::Recorder;
use crate::scene::{Ink, Scene};

/// A page that holds the picture alone.
pub(crate) fn scene(bytes: &[u8]) -> Result<Scene, Damage> {
    let picture = decode(bytes)?;
    let (width, height) = picture.size();
    let page = Rect::new(0.0, 0.0, width as f64, height as f64);
    let mut recorder = Recorder::new(page);
    recorder.picture(Rc::new(picture), Affine::scale_non_uniform(page.x1, page.y1), Ink::BLACK);
    Ok(recorder.scene)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Damage> {
    if bytes.starts_with(b"\x89PNG") { png(bytes) } else { super::jpeg::decode(bytes) }
}

fn png(bytes: &[u8]) -> Result<Picture, Damage> {
    let broken = |error: png::DecodingError| Damage::Broken {
        format: "PNG".into(),
        detail: error.to_string(),
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    check_pixels(width, height)?;
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    reader.next_frame(&mut samples).map_err(broken)?;
    picture(width as usize, height as usize, samples).ok_or(Damage::Empty)
}

/// The picture of grey or RGB samples, each perhaps followed by its opacity.
fn picture(width: usize, height: usize, samples: Vec<u8>) -> Option<Picture> {
    let channels = samples.len().checked_div(width * height).filter(|&channels| channels > 0)?;
    let opacity = channels.is_multiple_of(2).then(|| {
        samples.chunks_exact(channels).map(|pixel| pixel[channels - 1]).collect::<Vec<_>>()
    });
    let opacity = opacity.and_then(|opacity| Bitmap::new(width, height, opacity));
    Some(Picture::new(Bitmap::new(width, height, tones(samples, channels))?, opacity))
}

pub(super) fn tones(samples: Vec<u8>, channels: usize) -> Vec<u8> {
    match channels {
        1 => samples,
        2 => samples.into_iter().step_by(2).collect(),
        _ => samples.chunks_exact(channels).map(|rgb| tone(rgb[0], rgb[1], rgb[2])).collect(),
    }
}
