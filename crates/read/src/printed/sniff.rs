//! Telling a PDF or a picture from its bytes.

use givens_core::printed::Medium;
use quick_xml::events::Event;

/// The kind of file that `body` is, if it is a PDF, a PNG or a JPEG.
pub(crate) fn medium(body: &[u8]) -> Option<Medium> {
    // A viewer allows a kilobyte before the header, such as a BOM or a server's warning.
    let has_late_header = || {
        body.trim_ascii_end().ends_with(b"%%EOF")
            && memchr::memmem::find(&body[..body.len().min(1024)], b"%PDF-").is_some()
    };
    if body.starts_with(b"\x89PNG") || body.starts_with(b"\xff\xd8\xff") {
        Some(Medium::Raster)
    } else {
        (body.starts_with(b"%PDF") || has_late_header()).then_some(Medium::Pdf)
    }
}

/// Whether `body` is or may hold a PDF, a picture or an .xls workbook, which a child process reads.
pub fn may_need_child(body: &[u8]) -> bool {
    let head = &body[..body.len().min(4096)];
    let is_markup = head.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<');
    // The second spelling is UTF-16.
    let names_svg = || {
        memchr::memchr_iter(b'v', head).any(|at| {
            let (before, after) = head.split_at(at);
            before.ends_with(b"s") && after.starts_with(b"vg")
                || before.ends_with(b"s\0") && after.starts_with(b"v\0g")
        })
    };
    medium(body).is_some()
        || body.starts_with(b"PK")
        || body.starts_with(b"\xd0\xcf")
        || names_svg()
        || is_markup
}

/// Whether the first element of `text` is `<svg>`.
pub(crate) fn is_svg(text: &str) -> bool {
    let mut reader = quick_xml::Reader::from_str(text);
    while text.trim_start().starts_with('<') {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return root.local_name().as_ref() == "svg";
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    false
}
