//! Books whose pages are pictures of 300 dpi: against `pdftoppm`, on two cores, and through a server.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::harness::{Scratch, Setup, child_cpu, lines, quantile, table, wall};
use crate::server::{Server, exchange};

/// The pages that differ. A longer book repeats them, each time as a picture of its own.
const DISTINCT: usize = 40;
/// The pages of the book that is sent to a server.
const LONG: usize = 800;
/// 6x9 inches. A larger page as a JPEG would take the long book past the default `--max-body`.
const PIXELS: [usize; 2] = [1800, 2700];

/// The other profiles would find the repeats.
const CHECK: [&str; 3] = ["validate", "--profile", "nikoli"];

pub fn run(setup: &Setup) {
    let scratch = Scratch::new("picture-books");
    let puzzles = scratch.write("puzzles.txt", lines(&setup.corpus("symmetric")[..DISTINCT]));
    let mut render = Command::new(&setup.givens);
    let vector = render.args(["render", "--page", "6x9", "--per-page", "1"]).arg(puzzles).output();
    let vector = scratch.write("vector.pdf", vector.expect("the binary starts").stdout);

    let grey = pages(&vector, &["-gray"]);
    let tones = || grey.iter().map(|file| &file[file.len() - PIXELS[0] * PIXELS[1]..]);
    let inks = |tones: &[u8]| Vec::from_iter(tones.iter().flat_map(|&tone| [0, 0, 0, !tone]));
    let kinds = [
        ("Grey, Flate", "/DeviceGray/Filter/FlateDecode", tones().map(zlib).collect()),
        (
            "CMYK, Flate",
            "/DeviceCMYK/Filter/FlateDecode",
            tones().map(|own| zlib(&inks(own))).collect(),
        ),
        (
            "JPEG",
            "/DeviceRGB/Filter/DCTDecode",
            pages(&vector, &["-jpeg", "-jpegopt", "optimize=y"]),
        ),
        (
            "CMYK, JPEG",
            "/DeviceCMYK/Decode[1 0 1 0 1 0 1 0]/Filter/DCTDecode",
            pages(&vector, &["-jpegcmyk", "-jpegopt", "optimize=y"]),
        ),
    ];
    let columns = [
        "Pictures",
        "CPU ms a page",
        "Against `pdftoppm -gray -r 150`",
        "Speed on two cores",
        "Pages read of 800",
        "In seconds",
    ];
    table("Books of 6x9 inch pages that are pictures of 300 dpi", &columns);
    for (name, entries, pictures) in kinds {
        let path = scratch.write("short.pdf", book(entries, &pictures, DISTINCT));
        let (verdicts, ours) = child_cpu(Command::new(&setup.givens).args(CHECK).arg(&path));
        assert_eq!(verdicts, "SI\n".repeat(DISTINCT), "{name}");
        let mut poppler = Command::new("pdftoppm");
        let (_, theirs) =
            child_cpu(poppler.args(["-gray", "-r", "150"]).arg(&path).arg(scratch.0.join("peer")));
        let speed = speed_on_two_cores(setup, &path);

        let (server, long) = (Server::start(setup, "0,1"), book(entries, &pictures, LONG));
        let ((_, reply), seconds) =
            wall(|| exchange(&server.address, "POST", "/validate?profile=nikoli", &long));
        let (each, read) = (ours * 1e3 / DISTINCT as f64, reply.matches("SI\n").count());
        println!(
            "| {name} | {each:.1} | {:.2} | {speed:.2} | {read} | {seconds:.1} |",
            ours / theirs
        );
    }
}

/// How many times as fast a file is checked on two cores as on one.
pub fn speed_on_two_cores(setup: &Setup, file: &Path) -> f64 {
    let seconds = |cores: &str| {
        let mut command = Command::new("taskset");
        command.args(["-c", cores]).arg(&setup.givens).args(CHECK).arg(file);
        wall(|| child_cpu(&mut command)).1
    };
    quantile(&[(); 5].map(|()| seconds("0") / seconds("0,1")), 0.5)
}

/// The pages of a PDF after its title and the back of that, as the files that `pdftoppm` makes of them.
fn pages(pdf: &Path, options: &[&str]) -> Vec<Vec<u8>> {
    let folder = Scratch::new("pages");
    child_cpu(
        Command::new("pdftoppm")
            .args(["-r", "300", "-f", "3", "-l", &(DISTINCT + 2).to_string()])
            .args(options)
            .arg(pdf)
            .arg(folder.0.join("page")),
    );
    let files = fs::read_dir(&folder.0).expect("it was just made").flatten();
    let mut paths: Vec<PathBuf> = files.map(|file| file.path()).collect();
    paths.sort();
    assert_eq!(paths.len(), DISTINCT, "pdftoppm draws every page");
    paths.iter().flat_map(fs::read).collect()
}

fn zlib(samples: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(samples).and_then(|()| encoder.finish()).expect("memory can be written")
}

/// A PDF of `count` pages, each of which is one of `pictures` with these `entries`.
fn book(entries: &str, pictures: &[Vec<u8>], count: usize) -> Vec<u8> {
    let stream = |entries: &str, data: &[u8]| {
        let head = format!("<<{entries}/Length {}>>stream\n", data.len());
        [head.as_bytes(), data, b"\nendstream"].concat()
    };
    let kids: String = (0..count).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        format!("<</Type/Pages/MediaBox[0 0 432 648]/Count {count}/Kids[{kids}]>>").into(),
        stream("", b"432 0 0 648 0 0 cm /X Do"),
    ];
    let [width, height] = PIXELS;
    let entries = format!(
        "/Subtype/Image/Width {width}/Height {height}/BitsPerComponent 8/ColorSpace{entries}"
    );
    for picture in pictures.iter().cycle().take(count) {
        let resources = format!("/Resources<</XObject<</X {} 0 R>>>>", objects.len() + 2);
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents 3 0 R{resources}>>").into());
        objects.push(stream(&entries, picture));
    }
    let (mut file, size) = (b"%PDF-1.7\n".to_vec(), objects.len() + 1);
    let mut end = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        end += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    end += &format!("trailer <</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, end.into()].concat()
}
