//! A file that is broken, locked or past a limit costs only itself.

use std::io::Write;

use super::pdf::*;
use super::*;

fn good() -> Pdf {
    Pdf::of(&[&at(100, 400, &grid(GOOD))])
}

#[track_caller]
fn refuses(server: &Server, file: Vec<u8>, words: &str) {
    server.post("/validate", file).assert_problem(422, &[words]);
    assert_eq!(readings(server, "", good().bytes()), [GOOD]);
}

/// A zlib stream of so many mebibytes of spaces, made by repeating the blocks of one.
fn spaces(mebibytes: usize) -> Vec<u8> {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&vec![b' '; 1 << 20]).and_then(|()| encoder.flush()).unwrap();
    [&[0x78, 0x01], &encoder.get_ref().repeat(mebibytes)[..], &[0x03, 0x00]].concat()
}

#[test]
fn a_broken_or_locked_file_is_refused_by_its_cause() {
    let server = Server::start();
    let whole = good().bytes();
    refuses(&server, whole[..whole.len() / 2].to_vec(), "the PDF is cut short");
    refuses(&server, b"%PDF-1.7\nnothing\n%%EOF".to_vec(), "the PDF is broken");
    let key = "ab".repeat(32);
    let lock = format!("<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>");
    let locked =
        Pdf { objects: vec![lock.into()], trailer: "/Encrypt 4 0 R/ID[<01><01>]", ..good() };
    refuses(&server, locked.bytes(), "locked by a password");
    let png = server.post("/render?format=png&pixels=200", GOOD).bytes;
    refuses(&server, png[..png.len() / 2].to_vec(), "the PNG is broken");
    refuses(&server, input("grid.jpg")[..3000].to_vec(), "the JPEG is broken");
    refuses(&server, b"<svg xmlns='http://www.w3.org/2000/svg'><g>".to_vec(), "the SVG is broken");
    for (name, format) in [("grid.gif", "GIF"), ("grid.webp", "WebP"), ("cmyk.tif", "TIFF")] {
        let file = input(&format!("print/{name}"));
        refuses(&server, file[..file.len() * 3 / 4].to_vec(), &format!("the {format} is broken"));
    }
    refuses(&server, input("print/animation.gif"), "an animation");
    refuses(&server, b"%!PS-Adobe-3.0\0".to_vec(), "PostScript");
}

#[test]
fn a_page_that_cannot_be_drawn_is_a_case_and_loses_no_other() {
    let picture = stream("/Subtype/Image/Width 99/Height 99/Filter/DCTDecode", b"none");
    let mut file = Pdf { objects: vec![picture], ..good() };
    file.pages.insert(0, "99 0 0 99 0 0 cm /X Do".into());
    let damage = "page 1: the page cannot be read: one of its pictures is damaged";
    let server = Server::start();
    assert_eq!(readings(&server, "", file.bytes()), [damage, GOOD]);
    file.objects = vec![stream("/Subtype/Form/BBox[0 0 9 9]/Filter/FlateDecode", b"none")];
    assert!(readings(&server, "", file.bytes())[0].ends_with("its contents are damaged"));
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let server = Server::start();
    refuses(&server, Pdf::of(&[""; 5001]).bytes(), "5001 pages, and the limit is 5000");
    let bomb = stream("/Filter/FlateDecode", &spaces(70));
    let file = Pdf { objects: vec![bomb], page: "/Contents 4 0 R", ..good() };
    refuses(&server, file.bytes(), "unpacks to more than the limit of 64 MiB");
    let mut png = Vec::new();
    drop(png::Encoder::new(&mut png, 30_000, 30_000).write_header().unwrap());
    refuses(&server, png, "30000x30000 pixels");
}

/// The limit on processor time must come before the request's, however busy the machine is.
fn patient_server() -> Server {
    Server::with(&["--timeout", "600"], &[])
}

#[test]
fn forms_that_multiply_are_stopped() {
    let words = text(0, 0, 9, &" ".repeat(2000));
    let forms = (5..45).map(|next| form(&format!("{words} /X Do /X Do"), next));
    let objects = forms.chain([form("", 4)]).collect();
    let file = Pdf { objects, ..Pdf::of(&["/X Do"]) };
    refuses(&patient_server(), file.bytes(), "more than the limit");
}

/// It is the parser that unpacks a colour profile, and it knows no limit.
#[cfg(target_os = "linux")]
#[test]
fn a_parser_that_runs_away_takes_only_its_own_page() {
    let picture = stream("/Subtype/Image/Width 1/Height 1/ColorSpace[/ICCBased 5 0 R]", b"rgb");
    let profile = stream("/N 3/Filter/FlateDecode", &spaces(700));
    let pages = ["/X Do", &at(100, 400, &grid(GOOD))];
    let file = Pdf { objects: vec![picture, profile], ..Pdf::of(&pages) };
    let read = readings(&patient_server(), "", file.bytes());
    assert!(read[0].starts_with("page 1: the page cannot be read") && read[1] == GOOD, "{read:?}");
}

#[test]
fn one_bad_file_of_an_upload_loses_no_other() {
    let part = |bytes: &[u8], name| {
        reqwest::blocking::multipart::Part::bytes(bytes.to_vec()).file_name(name)
    };
    let form = reqwest::blocking::multipart::Form::new()
        .part("file", part(b"%PDF-1.7", "bad.pdf"))
        .part("file", part(&good().bytes(), "good.pdf"));
    let server = Server::start();
    let reply = send(server.request("POST", "/validate?format=json").multipart(form)).json();
    assert_eq!(faults(&reply), ["unreadable", ""]);
}

#[test]
fn nothing_that_a_file_links_to_is_read() {
    let server = Server::start();
    let path = folder("linked").join("grid.png");
    std::fs::write(&path, server.post("/render?format=png&pixels=200", GOOD).bytes).unwrap();
    let image = format!("<image href='{}' width='200' height='200'/>", path.display());
    let svg =
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 200 200'>{image}</svg>");
    refuses(&server, svg.into(), "links to a picture, which is not fetched");
}
