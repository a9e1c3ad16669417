//! TIFF, in which a scanner saves one page or a whole book.

use std::io::Cursor;

use givens_core::printed::Damage;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::raster::{broken, picture};
use super::samples::Samples;
use crate::limits::{MAX_PAGES, check_pixels};
use crate::picture::Picture;

type File<'a> = Decoder<Cursor<&'a [u8]>>;

pub(crate) struct Tiff<'a> {
    bytes: &'a [u8],
    /// The index of each image that is a page, and not the thumbnail or the mask of one.
    pub(crate) pages: Vec<usize>,
}

impl<'a> Tiff<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, Damage> {
        let (mut file, mut pages) = (decoder(bytes)?, Vec::new());
        for index in 0..MAX_PAGES {
            let kind =
                file.find_tag_unsigned::<u32>(Tag::NewSubfileType).map_err(broken("TIFF"))?;
            pages.extend((kind.unwrap_or(0) & 0b101 == 0 || index == 0).then_some(index));
            if !file.more_images() {
                return Ok(Self { bytes, pages });
            }
            file.next_image().map_err(broken("TIFF"))?;
        }
        Err(Damage::TooManyImages { limit: MAX_PAGES })
    }

    pub(crate) fn decode(&self, page: usize) -> Result<Picture, Damage> {
        let mut file = decoder(self.bytes)?;
        file.seek_to_image(self.pages[page]).map_err(broken("TIFF"))?;
        let (width, height) = file.dimensions().map_err(broken("TIFF"))?;
        check_pixels(width, height)?;
        let (colours, width, height) =
            (file.colortype().map_err(broken("TIFF"))?, width as usize, height as usize);
        let mut decoded = DecodingResult::U8(Vec::new());
        let planes = file.read_image_to_buffer(&mut decoded).map_err(broken("TIFF"))?.planes;
        let unknown = || Damage::Colours { colours: format!("{colours:?}") };
        let samples = match (decoded, colours.bit_depth()) {
            _ if planes > 1 => return Err(unknown()),
            (DecodingResult::U8(samples), 8) => samples,
            (DecodingResult::U16(samples), 16) => {
                samples.iter().map(|sample| (sample >> 8) as u8).collect()
            }
            (DecodingResult::U8(packed), bits @ (1 | 2 | 4))
                if colours == ColorType::Gray(bits) =>
            {
                tones(&packed, width, &Samples::grey(bits.into(), false))
            }
            _ => return Err(unknown()),
        };

        let samples = match colours {
            ColorType::Gray(_)
            | ColorType::RGB(_)
            | ColorType::RGBA(_)
            | ColorType::Multiband { num_samples: 2, .. } => samples,
            ColorType::CMYK(_) => tones(&samples, width, &Samples::Inks(false)),
            ColorType::YCbCr(_) | ColorType::Lab(_) => samples.into_iter().step_by(3).collect(),
            _ => return Err(unknown()),
        };
        picture(width, height, samples)
    }
}

/// The limits on pixels and on the child's memory hold in place of the decoder's own.
fn decoder(bytes: &[u8]) -> Result<File<'_>, Damage> {
    Ok(Decoder::new(Cursor::new(bytes)).map_err(broken("TIFF"))?.with_limits(Limits::unlimited()))
}

/// The tone of each pixel. Each row starts on a byte.
fn tones(rows: &[u8], width: usize, samples: &Samples) -> Vec<u8> {
    let mut tones = Vec::new();
    for row in rows.chunks_exact((width * samples.bits_a_pixel()).div_ceil(8).max(1)) {
        samples.push_row(row, width, &mut tones);
    }
    tones
}
