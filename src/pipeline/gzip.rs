//! Unpacking gzip within a limit.

use std::io::Read;

use flate2::bufread::GzDecoder;
use givens_read::FileFault;

use super::messages::RequestFault;
use super::rejection::Rejection;

/// Bytes unpacked between two calls of `grown`.
const STEP: u64 = 1 << 20;

pub(crate) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// Unpacks at most `limit` bytes. `grown` hears of each piece, and may stop the work.
pub(crate) fn gunzip<E: From<Rejection>>(
    packed: &[u8],
    limit: usize,
    mut grown: impl FnMut(usize) -> Result<(), E>,
) -> Result<Vec<u8>, E> {
    let mut decoder = GzDecoder::new(packed);
    let mut bytes = Vec::new();
    loop {
        let piece = decoder.by_ref().take(STEP).read_to_end(&mut bytes);
        match piece.map_err(|error| {
            Rejection::malformed(RequestFault::BrokenGzip { detail: error.to_string() })
        })? {
            // Tape and block devices pad a file with zeros. Anything else is another member.
            0 => match *decoder.get_ref() {
                rest if rest.iter().all(|&byte| byte == 0) => return Ok(bytes),
                rest => {
                    grown(0)?;
                    decoder = GzDecoder::new(rest);
                }
            },
            _ if bytes.len() > limit => {
                let message = FileFault::UnpacksTooFar { limit };
                return Err(Rejection::too_large(message).into());
            }
            piece => grown(piece)?,
        }
    }
}
