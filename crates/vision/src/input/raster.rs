//! The files that hold one picture: PNG, JPEG, GIF and WebP.

use std::fmt::Display;
use std::io::Cursor;
use std::rc::Rc;

use givens_core::printed::{Damage, tone};
use kurbo::{Affine, Rect};

use crate::bitmap::Bitmap;
use crate::limits::check_pixels;
use crate::picture::Picture;
use crate::recorder::Recorder;
use crate::scene::{Ink, Scene};

/// A page that holds the picture alone.
pub(crate) fn scene(bytes: &[u8]) -> Result<Scene, Damage> {
    let scene = page_of(decode(bytes)?);
    Ok(Scene { description: description(bytes).unwrap_or_default(), ..scene })
}

/// The text that a PNG holds before its pixels under the keyword `Description`, unless that is packed.
fn description(bytes: &[u8]) -> Option<String> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_iccp_chunk(true);
    let reader = decoder.read_info().ok()?;
    let mut texts = reader.info().utf8_text.iter();
    texts.find(|text| text.keyword == "Description" && !text.compressed)?.get_text().ok()
}

pub(crate) fn page_of(picture: Picture) -> Scene {
    let (width, height) = picture.size();
    let page = Rect::new(0.0, 0.0, width as f64, height as f64);
    let mut recorder = Recorder::new(page);
    recorder.picture(Rc::new(picture), Affine::scale_non_uniform(page.x1, page.y1), Ink::BLACK);
    recorder.scene
}

pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Damage> {
    match bytes {
        [0x89, ..] => png(bytes),
        [b'G', ..] => gif(bytes),
        [b'R', ..] => webp(bytes),
        _ => super::jpeg::decode(bytes),
    }
}

/// Words the error of the decoder of a `format`.
pub(super) fn broken<E: Display>(format: &'static str) -> impl Fn(E) -> Damage + Copy {
    move |error| Damage::Broken { format: format.into(), detail: error.to_string() }
}

fn gif(bytes: &[u8]) -> Result<Picture, Damage> {
    let (mut options, broken) = (gif::DecodeOptions::new(), broken("GIF"));
    options.set_color_output(gif::ColorOutput::RGBA);
    options.set_memory_limit(gif::MemoryLimit::Unlimited);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).map_err(broken)?;
    check_pixels(decoder.width().into(), decoder.height().into())?;
    let frame = decoder.read_next_frame().map_err(broken)?.ok_or(Damage::Empty)?;
    let first = picture(frame.width.into(), frame.height.into(), frame.buffer.to_vec());
    decoder.next_frame_info().map_err(broken)?.map_or(first, |_| Err(Damage::Animated))
}

fn webp(bytes: &[u8]) -> Result<Picture, Damage> {
    let broken = broken("WebP");
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    check_pixels(width, height)?;
    if decoder.num_frames() > 1 {
        return Err(Damage::Animated);
    }
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.read_image(&mut samples).map_err(broken)?;
    picture(width as usize, height as usize, samples)
}

fn png(bytes: &[u8]) -> Result<Picture, Damage> {
    let broken = broken("PNG");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    check_pixels(width, height)?;
    let mut reader = decoder.read_info().map_err(broken)?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        return Err(Damage::Animated);
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    reader.next_frame(&mut samples).map_err(broken)?;
    picture(width as usize, height as usize, samples)
}

/// The picture of grey or RGB samples, each perhaps followed by its opacity.
pub(super) fn picture(width: usize, height: usize, samples: Vec<u8>) -> Result<Picture, Damage> {
    let channels = samples.len().checked_div(width * height).filter(|&channels| channels > 0);
    let channels = channels.ok_or(Damage::Empty)?;
    let opacity = channels.is_multiple_of(2).then(|| {
        samples.chunks_exact(channels).map(|pixel| pixel[channels - 1]).collect::<Vec<_>>()
    });
    let opacity = opacity.and_then(|opacity| Bitmap::new(width, height, opacity));
    let tones = Bitmap::new(width, height, tones(samples, channels)).ok_or(Damage::Empty)?;
    Ok(Picture::new(tones, opacity))
}

fn tones(samples: Vec<u8>, channels: usize) -> Vec<u8> {
    match channels {
        1 => samples,
        2 => samples.into_iter().step_by(2).collect(),
        _ => samples.chunks_exact(channels).map(|rgb| tone(rgb[0], rgb[1], rgb[2])).collect(),
    }
}
