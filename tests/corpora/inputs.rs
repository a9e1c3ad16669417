//! The files that were made for Givens, and are too large to keep with its source.

use super::file;
use super::support::Server;

/// Their decoders must be optimised, or the page runs out of its processor time.
#[test]
fn pictures_in_print_colours_and_jpeg_2000_are_read_under_the_default_limits() {
    let server = Server::start();
    for name in ["cmyk-illustration", "jpeg2000", "cmyk-grid"] {
        assert_eq!(
            server.text("/validate", file(&format!("inputs/defaults/{name}.pdf"))),
            "SI\n",
            "{name}"
        );
    }
}
