//! Telling a PDF or a picture from its bytes.

use givens_core::printed::Medium;
use quick_xml::events::Event;

/// The kind of file that `body` is, if it is a PDF or a picture of pixels.
pub fn medium(body: &[u8]) -> Option<Medium> {
    // A viewer allows a kilobyte before the header, such as a BOM or a server's warning.
    let has_late_header = || {
        body.trim_ascii_end().ends_with(b"%%EOF")
            && memchr::memmem::find(&body[..body.len().min(1024)], b"%PDF-").is_some()
    };
    let starts_with = |marks: &[&[u8]]| marks.iter().any(|mark| body.starts_with(mark));
    let is_webp = body.starts_with(b"RIFF") && body.get(8..12) == Some(b"WEBP");
    if is_webp || starts_with(&[b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"]) {
        Some(Medium::Raster)
    } else if starts_with(&[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"]) {
        Some(Medium::Tiff)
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
