//! Unpacks the streams of a PDF strictly. Its parser would use whatever it can get of a damaged one.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read, Write};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use givens_core::printed::Damage;
use hayro_interpret::hayro_syntax::Filter;
use hayro_interpret::hayro_syntax::object::dict::keys::{DECODE_PARMS, DP, F, FILTER, LENGTH};
use hayro_interpret::hayro_syntax::object::{Dict, FromBytes, Object, Stream};

use crate::limits::MAX_PAGE_BYTES;

/// Producers disagree on whether the line end before `endstream` counts.
const LENGTH_SLACK: usize = 2;

/// A stream with all its filters undone but the last.
pub(super) struct Packed<'a> {
    pub(super) bytes: Cow<'a, [u8]>,
    pub(super) filter: Option<Filter>,
    pub(super) parameters: Dict<'a>,
}

impl<'a> Packed<'a> {
    pub(super) fn of(stream: &Stream<'a>) -> Option<Self> {
        let (dict, mut filters, mut bytes) = (stream.dict(), stream.filters(), stream.raw_data());
        let named = match dict.get::<Object>(FILTER).or_else(|| dict.get(F)) {
            Some(Object::Array(names)) => names.raw_iter().count(),
            Some(Object::Null(_)) | None => 0,
            Some(_) => 1,
        };
        // Without a checksum, only its length shows that a stream has lost bytes. Decrypted, it is shorter.
        let is_short = matches!(bytes, Cow::Borrowed(_))
            && !filters.contains(&Filter::FlateDecode)
            && dict.get::<usize>(LENGTH).is_some_and(|length| length > bytes.len() + LENGTH_SLACK);
        if named != filters.len() || is_short {
            return None;
        }
        filters.retain(|filter| *filter != Filter::Crypt);
        let filter = filters.pop();
        for outer in filters {
            bytes = undo(outer, &bytes)?.into();
        }
        let parameters = match dict.get::<Object>(DECODE_PARMS).or_else(|| dict.get(DP)) {
            Some(Object::Array(each)) => each.iter::<Object>().take(named).last(),
            own => own,
        };
        Some(Self {
            bytes,
            filter,
            parameters: parameters.and_then(Object::into_dict).unwrap_or_default(),
        })
    }

    /// Whether its checksum holds, if it has one.
    pub(super) fn is_sound(&self) -> bool {
        self.filter != Some(Filter::FlateDecode) || inflate(&self.bytes, u64::MAX, &mut io::sink())
    }
}

fn undo(filter: Filter, bytes: &[u8]) -> Option<Vec<u8>> {
    let name = match filter {
        Filter::FlateDecode => {
            let mut unpacked = Vec::new();
            return inflate(bytes, u64::MAX, &mut unpacked).then_some(unpacked);
        }
        Filter::Ascii85Decode => "A85",
        Filter::AsciiHexDecode => "AHx",
        Filter::LzwDecode => "LZW",
        Filter::RunLengthDecode => "RL",
        _ => return None,
    };
    // The parser offers its filters only for a whole stream.
    let head = format!("<</Filter/{name}/Length {}>>stream\n", bytes.len());
    let alone = [head.as_bytes(), bytes, b"\nendstream"].concat();
    Some(Stream::from_bytes(&alone)?.decoded().ok()?.into_owned())
}

/// Writes up to `limit` bytes of a zlib stream, and tells whether it is sound so far.
fn inflate(packed: &[u8], limit: u64, unpacked: &mut dyn Write) -> bool {
    let (mut decoder, mut buffer) = (ZlibDecoder::new(packed).take(limit), [0; 1 << 15]);
    loop {
        match decoder.read(&mut buffer) {
            Ok(0) => return true,
            Ok(count) => _ = unpacked.write_all(&buffer[..count]),
            Err(error) => {
                return error.kind() == ErrorKind::UnexpectedEof && lacks_checksum(packed);
            }
        }
    }
}

/// Whether a zlib stream is empty, or reaches its end and has nothing after it, as some producers write.
fn lacks_checksum(packed: &[u8]) -> bool {
    let mut decoder = DeflateDecoder::new(packed.get(2..).unwrap_or_default());
    packed.trim_ascii().is_empty()
        || io::copy(&mut decoder, &mut io::sink()).is_ok()
            && decoder.into_inner().trim_ascii().is_empty()
}

pub(super) fn is_sound(stream: &Stream) -> bool {
    Packed::of(stream).is_some_and(|packed| packed.is_sound())
}

/// What some streams unpack to, one after the other.
pub(super) struct Unpacked {
    pub(super) bytes: Vec<u8>,
    /// Whether a checksum vouches for all of them.
    pub(super) is_as_written: bool,
}

impl Unpacked {
    pub(super) fn new(start: &str) -> Self {
        Self { bytes: start.into(), is_as_written: true }
    }

    pub(super) fn and(mut self, stream: &Stream) -> Result<Self, Damage> {
        let (packed, bytes) = (Packed::of(stream).ok_or(Damage::Contents)?, &mut self.bytes);
        let is_flate = packed.filter == Some(Filter::FlateDecode);
        let is_sound = if is_flate && packed.parameters.is_empty() {
            inflate(&packed.bytes, (MAX_PAGE_BYTES + 1).saturating_sub(bytes.len()) as u64, bytes)
        } else {
            packed.is_sound()
                && stream.decoded_data().map(|own| bytes.extend_from_slice(&own)).is_ok()
        };
        if bytes.len() > MAX_PAGE_BYTES {
            let limit = MAX_PAGE_BYTES >> 20;
            return Err(Damage::UnpacksTooFar { limit });
        }
        bytes.push(b'\n');
        self.is_as_written &= is_flate;
        if is_sound { Ok(self) } else { Err(Damage::Contents) }
    }
}
