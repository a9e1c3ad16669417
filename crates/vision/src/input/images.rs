//! The pictures of a PDF. The usual kinds go straight to tones, a row at a time. The parser decodes
//! the others, through whole copies and a colour profile.

use std::io::{self, Cursor, Read};

use flate2::bufread::ZlibDecoder;
use givens_core::printed::Damage;
use hayro_interpret::hayro_syntax::Filter;
use hayro_interpret::hayro_syntax::object::dict::keys::{
    BITS_PER_COMPONENT, COLOR_TRANSFORM, COLORS, COLORSPACE, COLUMNS, DECODE, HEIGHT, MASK, MATTE,
    N, PREDICTOR, SMASK, WIDTH,
};
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_interpret::{ImageData, LumaData, RasterImage, StencilImage};

use super::jpeg;
use super::samples::Samples;
use super::streams::{self, Packed};
use crate::bitmap::Bitmap;
use crate::limits::check_pixels;
use crate::picture::Picture;

pub(super) fn raster(image: &RasterImage) -> Result<Picture, Damage> {
    let (stream, dict) = (image.stream(), image.stream().dict());
    let mask = dict.get::<Stream>(SMASK).or_else(|| dict.get(MASK));
    if mask.is_none() && dict.get_ref(SMASK).is_some() {
        return Err(Damage::Picture);
    }
    if !dict.contains_key(MASK)
        && mask.as_ref().is_none_or(|mask| !mask.dict().contains_key(MATTE))
        && let Some(opacity) = mask.as_ref().map_or(Some(None), |mask| direct(mask).map(Some))
        && let Some(tones) = direct(stream)
    {
        return Ok(Picture::new(tones?, opacity.transpose()?));
    }
    let mut picture = None;
    if is_sound(stream) && mask.as_ref().is_none_or(is_sound) {
        let keep = |colours, opacity: Option<LumaData>| {
            let tones = match colours {
                ImageData::Luma(grey) => bitmap(grey),
                ImageData::Rgb(rgb) => {
                    let mut tones = Vec::with_capacity(rgb.data.len() / 3);
                    Samples::Rgb.push_row(&rgb.data, rgb.data.len() / 3, &mut tones);
                    Bitmap::new(rgb.width as usize, rgb.height as usize, tones)
                }
            };
            let is_whole = |tones: &Bitmap| has_all_rows(tones, stream, image.height());
            let tones = tones.filter(is_whole).filter(|_| opacity.is_some() || mask.is_none());
            picture = tones.map(|tones| Picture::new(tones, opacity.and_then(bitmap)));
        };
        image.with_rgba(keep, None);
    }
    picture.ok_or(Damage::Picture)
}

/// Where a stencil lets paint through.
pub(super) fn stencil(
    image: &StencilImage,
    tone: fn(&hayro_interpret::Paint) -> u8,
) -> Result<Picture, Damage> {
    let mut picture = None;
    if is_sound(image.stream()) {
        image.with_stencil(
            |mask, paint| {
                let mask =
                    bitmap(mask).filter(|mask| has_all_rows(mask, image.stream(), image.height()));
                picture =
                    mask.map(|mask| Picture::new(Bitmap::filled(1, 1, tone(paint)), Some(mask)));
            },
            None,
        );
    }
    picture.ok_or(Damage::Picture)
}

fn is_sound(stream: &Stream) -> bool {
    let is_jpeg = stream.filters().last() == Some(&Filter::DctDecode);
    match is_jpeg {
        true => Packed::of(stream).is_some_and(|packed| jpeg::tones(&packed.bytes, false).is_ok()),
        false => streams::is_sound(stream),
    }
}

/// The parser stretches the rows that it finds over the whole picture. Only a JPEG has its own height.
fn has_all_rows(bitmap: &Bitmap, stream: &Stream, height: u32) -> bool {
    bitmap.height >= height as usize
        || matches!(stream.filters().last(), Some(Filter::DctDecode | Filter::JpxDecode))
}

fn bitmap(grey: LumaData) -> Option<Bitmap> {
    Bitmap::new(grey.width as usize, grey.height as usize, grey.data)
}

/// The tones of a picture, unless it is left to the parser.
fn direct(stream: &Stream) -> Option<Result<Bitmap, Damage>> {
    let dict = stream.dict();
    let (width, height) = (dict.get::<u32>(WIDTH)?, dict.get::<u32>(HEIGHT)?);
    if let Err(damage) = check_pixels(width, height) {
        return Some(Err(damage));
    }
    let (samples, packed) = (samples(dict)?, Packed::of(stream)?);
    let size = [width as usize, height as usize];
    match (packed.filter, packed.parameters.get::<u8>(PREDICTOR).unwrap_or(1)) {
        (Some(Filter::DctDecode), _) if packed.parameters.get(COLOR_TRANSFORM) != Some(0_u8) => {
            let tones = match samples {
                Samples::Listed(..) => return None,
                Samples::Inks(is_inverted) => jpeg::tones(&packed.bytes, is_inverted),
                Samples::Grey | Samples::Rgb => jpeg::tones(&packed.bytes, false),
            };
            Some(tones.map_err(|damage| match damage {
                Damage::TooManyPixels { .. } => damage,
                _ => Damage::Picture,
            }))
        }
        (None, _) => rows(&mut &*packed.bytes, &samples, size).map(Ok),
        (Some(Filter::FlateDecode), 1) => {
            rows(&mut ZlibDecoder::new(&*packed.bytes), &samples, size).map(Ok)
        }
        (Some(Filter::FlateDecode), 10..) => predicted_rows(&packed, &samples, size).map(Ok),
        _ => None,
    }
}

fn samples(dict: &Dict) -> Option<Samples> {
    let (space, bits) = (dict.get::<Object>(COLORSPACE)?, dict.get::<usize>(BITS_PER_COMPONENT)?);
    let ranges: Vec<f32> = dict.get::<Array>(DECODE).unwrap_or_default().iter().collect();
    let are_all = |range: [f32; 2]| ranges.chunks(2).all(|own| own == range);
    let (is_plain, is_inverted) = (are_all([0.0, 1.0]), !ranges.is_empty() && are_all([1.0, 0.0]));
    if ![1, 2, 4, 8].contains(&bits) {
        return None;
    }
    Some(match (model(&space), bits) {
        (Some(Samples::Grey), _) if is_inverted || is_plain && bits < 8 => {
            Samples::grey(bits, is_inverted)
        }
        (Some(Samples::Inks(_)), 8) if is_inverted => Samples::Inks(true),
        (Some(samples), 8) if is_plain => samples,
        (None, _) if are_all([0.0, ((1 << bits) - 1) as f32]) => {
            Samples::Listed(bits, palette(space)?)
        }
        _ => return None,
    })
}

fn model(space: &Object) -> Option<Samples> {
    let (family, count) = match space {
        Object::Name(name) => (name.clone(), None),
        Object::Array(parts) => {
            let mut parts = parts.flex_iter();
            (parts.next::<Name>()?, parts.next::<Stream>().and_then(|own| own.dict().get::<u8>(N)))
        }
        _ => return None,
    };
    match (&*family, count) {
        (b"DeviceGray" | b"CalGray", _) | (b"ICCBased", Some(1)) => Some(Samples::Grey),
        (b"DeviceRGB" | b"CalRGB", _) | (b"ICCBased", Some(3)) => Some(Samples::Rgb),
        (b"DeviceCMYK", _) | (b"ICCBased", Some(4)) => Some(Samples::Inks(false)),
        _ => None,
    }
}

fn palette(space: Object) -> Option<Box<[u8; 256]>> {
    let parts: Vec<Object> = space.into_array()?.iter().take(5).collect();
    let [Object::Name(family), base, _, table] = &parts[..] else { return None };
    let (base, mut tones) = (model(base).filter(|_| &**family == b"Indexed")?, Vec::new());
    let colours = match table {
        Object::String(colours) => colours.to_vec(),
        Object::Stream(own) if streams::is_sound(own) => own.decoded_data().ok()?.into_owned(),
        _ => return None,
    };
    base.push_row(&colours, 256, &mut tones);
    tones.resize(256, 0);
    tones.into_boxed_slice().try_into().ok()
}

fn rows(source: &mut dyn Read, samples: &Samples, [width, height]: [usize; 2]) -> Option<Bitmap> {
    /// A decoder is fastest with room for many rows, and those should still fit in the cache.
    const BAND_BYTES: usize = 256 << 10;
    let row_bytes = (width * samples.bits_a_pixel()).div_ceil(8).max(1);
    let band_rows = (BAND_BYTES / row_bytes).clamp(1, height.max(1));
    let (mut band, mut tones) =
        (vec![0; band_rows * row_bytes], Vec::with_capacity(width * height + 8));
    for top in (0..height).step_by(band_rows) {
        let band = &mut band[..band_rows.min(height - top) * row_bytes];
        source.read_exact(band).ok()?;
        band.chunks(row_bytes).for_each(|row| samples.push_row(row, width, &mut tones));
    }
    // The checksum comes last.
    io::copy(source, &mut io::sink()).ok()?;
    Bitmap::new(width, height, tones)
}

/// Rows with predictors are the data of a PNG, and that decoder is the fastest for them.
fn predicted_rows(
    packed: &Packed,
    samples: &Samples,
    [width, height]: [usize; 2],
) -> Option<Bitmap> {
    let (colours, bits, kind) = match samples.bits_a_pixel() {
        24 => (3, 8, png::ColorType::Rgb),
        32 => (4, 8, png::ColorType::Rgba),
        bits => (1, bits, png::ColorType::Grayscale),
    };
    let stated = [(COLORS, 1), (BITS_PER_COMPONENT, 8), (COLUMNS, 1)]
        .map(|(key, usual)| packed.parameters.get::<usize>(key).unwrap_or(usual));
    let mut file = Vec::with_capacity(packed.bytes.len() + 100);
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(kind);
    encoder.set_depth(
        png::BitDepth::from_u8(bits as u8).filter(|_| stated == [colours, bits, width])?,
    );
    encoder.write_header().ok()?.write_chunk(png::chunk::IDAT, &packed.bytes).ok()?;

    let mut options = png::DecodeOptions::default();
    options.set_ignore_adler32(false);
    let mut reader = png::Decoder::new_with_options(Cursor::new(file), options).read_info().ok()?;
    let mut tones = Vec::with_capacity(width * height + 8);
    while let Some(row) = reader.next_row().ok()? {
        samples.push_row(row.data(), width, &mut tones);
    }

    reader.finish().ok()?;
    Bitmap::new(width, height, tones)
}
