//! JPEG, of which only the lightness is decoded.

use std::alloc::{Layout, handle_alloc_error};

use givens_core::printed::{Damage, tone};
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, PlaneInfo, RawImcuRowStatus};

use super::samples::{RUN, of_inks, under_black};
use super::scans;
use crate::bitmap::Bitmap;
use crate::limits::{CHILD_BYTES, check_pixels};
use crate::picture::Picture;

/// It owns its bytes as that of the `tiff` crate does, so the large decoder is compiled only once.
type Decoder = JpegDecoder<ZCursor<Vec<u8>>>;

/// A JPEG file, turned as its camera was held.
pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Damage> {
    let mut decoder = open(bytes)?;
    // Every program that writes files in print colours follows Adobe, whose 0 is full ink.
    let tones = decode_tones(&mut decoder, true)?;
    let orientation = decoder.exif().and_then(|exif| orientation(exif));
    Ok(Picture::new(oriented(tones, orientation.unwrap_or(1)), None))
}

/// A JPEG within a PDF, which says itself how it is placed and whether 0 is full ink.
pub(super) fn tones(bytes: &[u8], has_inverted_inks: bool) -> Result<Bitmap, Damage> {
    decode_tones(&mut open(bytes)?, has_inverted_inks)
}

fn open(bytes: &[u8]) -> Result<Decoder, Damage> {
    let are_whole = scans::are_whole(bytes);
    // Where the blocks were counted, a harmless quirk of a camera need not stop the decoder. Elsewhere
    // it must be strict, or it fills in what is missing.
    let options = DecoderOptions::default().set_strict_mode(are_whole.is_none());
    let options = options.set_max_width(1 << 16).set_max_height(1 << 16);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes.to_vec()), options);
    decoder.decode_headers().map_err(broken)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_pixels(width as u32, height as u32)?;
    if are_whole == Some(false) { Err(Damage::JpegBlocks) } else { Ok(decoder) }
}

fn broken(error: DecodeErrors) -> Damage {
    // The file is not to blame for what other threads have taken, so end as any allocation would.
    if matches!(error, DecodeErrors::FormatStatic(reason) if reason.contains("allocat")) {
        handle_alloc_error(Layout::new::<[u8; CHILD_BYTES as usize]>());
    }
    Damage::Broken { format: "JPEG".into(), detail: error.to_string().trim().into() }
}

fn decode_tones(decoder: &mut Decoder, has_inverted_inks: bool) -> Result<Bitmap, Damage> {
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let count = decoder.info().map_or(0, |info| info.components);
    let flip = if has_inverted_inks { 0 } else { 255 };
    let tones = match (decoder.input_colorspace(), count) {
        (Some(ColorSpace::YCCK), 4) => {
            // The lightness is that of the cyan, magenta and yellow once they are inverted.
            mixed(decoder, |[light, _, _, black]| under_black(!light ^ flip, black ^ flip))
        }
        (_, 4) => mixed(decoder, |[c, m, y, k]| of_inks([c ^ flip, m ^ flip, y ^ flip, k ^ flip])),
        (Some(ColorSpace::RGB | ColorSpace::CMYK), 3) => {
            mixed(decoder, |[red, green, blue]| tone(red, green, blue))
        }
        _ => {
            decoder.set_options(decoder.options().jpeg_set_out_colorspace(ColorSpace::Luma));
            decoder.decode()
        }
    };
    Bitmap::new(width, height, tones.map_err(broken)?).ok_or(Damage::Empty)
}

/// Mixes the planes of a picture band by band, so that only the tones are ever held whole.
fn mixed<const N: usize>(
    decoder: &mut Decoder,
    mix: impl Fn([u8; N]) -> u8,
) -> Result<Vec<u8>, DecodeErrors> {
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let mut session = decoder.raw_output();
    let layout = session.layout().ok_or(DecodeErrors::ZeroError)?;
    let heights: [usize; N] = std::array::from_fn(|at| 8 * layout[at].vertical_sampling_factor);
    let shift = |plane: &PlaneInfo| width.div_ceil(plane.width.max(1)).ilog2();
    if layout[..N].iter().any(|plane| plane.width != width.div_ceil(1 << shift(plane))) {
        return Err(DecodeErrors::FormatStatic("the planes are sampled in an unusual ratio"));
    }
    // A plane may have one sample for two or four pixels.
    let shifts: [u32; N] = std::array::from_fn(|at| shift(&layout[at]));
    let band_height = heights.into_iter().max().unwrap_or(8);
    let (mut bands, mut tones) = (heights.map(|rows| vec![0; rows * width]), Vec::new());
    tones.reserve_exact(width * height);
    for top in (0..height).step_by(band_height) {
        let mut planes = bands.each_mut().map(Vec::as_mut_slice);
        let RawImcuRowStatus::RowReady { .. } =
            session.decode_next_imcu_row(&mut planes, &[width; N])?
        else {
            return Err(DecodeErrors::ExhaustedData);
        };
        for y in 0..band_height.min(height - top) {
            let rows: [&[u8]; N] = std::array::from_fn(|at| {
                &bands[at][y * heights[at] / band_height * width..][..layout[at].width]
            });
            for start in (0..width).step_by(RUN) {
                let is_as_before = |at: usize| {
                    let (own, length) = (start >> shifts[at], RUN >> shifts[at]);
                    rows[at].get(own..own + length) == rows[at].get(own - length..own)
                };
                if start > 0 && start + RUN <= width && (0..N).all(is_as_before) {
                    tones.extend_from_within(tones.len() - RUN..);
                    continue;
                }
                let sample = |at: usize, x: usize| rows[at][x >> shifts[at]];
                tones.extend(
                    (start..width.min(start + RUN))
                        .map(|x| mix(std::array::from_fn(|at| sample(at, x)))),
                );
            }
        }
    }
    Ok(tones)
}

/// The value of the tag `Orientation`, from 1 to 8.
fn orientation(exif: &[u8]) -> Option<usize> {
    const TAG: usize = 0x112;
    const ENTRY_BYTES: usize = 12;
    let number = |at: usize, length: usize| {
        let (bytes, push) =
            (exif.get(at..)?.get(..length)?.iter(), |sum, &byte| sum << 8 | usize::from(byte));
        Some(if exif.starts_with(b"II") { bytes.rev().fold(0, push) } else { bytes.fold(0, push) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + index * ENTRY_BYTES);
    number(entries.find(|&entry| number(entry, 2) == Some(TAG))? + 8, 2)
}

fn oriented(stored: Bitmap, orientation: usize) -> Bitmap {
    /// So many rows are written side by side, which keeps the columns that they come from in the cache.
    const BAND: usize = 32;
    let (is_transposed, is_mirrored, is_inverted) = (
        matches!(orientation, 5..=8),
        matches!(orientation, 2 | 3 | 6 | 7),
        matches!(orientation, 3 | 4 | 7 | 8),
    );
    let mut upright = stored;
    if is_transposed {
        let (width, height) = (upright.height, upright.width);
        let stored = std::mem::replace(&mut upright, Bitmap::filled(width, height, 0));
        for (band, top) in upright.pixels.chunks_mut(BAND * width).zip((0..).step_by(BAND)) {
            for x in 0..width {
                let column = band[x..].iter_mut().step_by(width);
                column.zip(&stored.row(x)[top..]).for_each(|(pixel, &tone)| *pixel = tone);
            }
        }
    }
    if is_inverted {
        upright.pixels.reverse();
    }
    if is_inverted != is_mirrored {
        upright.pixels.chunks_mut(upright.width).for_each(<[u8]>::reverse);
    }
    upright
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_orientation_sets_the_picture_upright() {
        // How a camera stores the rows `123` and `456`.
        let stored =
            ["123456", "321654", "654321", "456123", "142536", "362514", "635241", "415263"];
        for (orientation, stored) in (1..).zip(stored) {
            let width = if orientation < 5 { 3 } else { 2 };
            let upright =
                oriented(Bitmap::new(width, 6 / width, stored.into()).unwrap(), orientation);
            assert_eq!((upright.width, &upright.pixels[..]), (3, &b"123456"[..]), "{orientation}");
        }
    }

    #[test]
    fn the_orientation_is_found_in_both_byte_orders() {
        assert_eq!(
            orientation(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"),
            Some(6)
        );
        assert_eq!(
            orientation(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0"),
            Some(8)
        );
        assert_eq!(orientation(b"II*\0\xff\xff\xff\xff"), None);
    }
}
