//! Makes `templates.bin` from the open fonts of `fonts.tsv`, and measures it on those held out.
//!
//! ```sh
//! apt-get install $(tail -n +2 crates/vision/src/shapes/fonts.tsv | cut -f2)
//! GIVENS_UPDATE=1 cargo test -p givens-vision templates_are -- --ignored
//! ```

use kurbo::BezPath;
use rustybuzz::ttf_parser::Face;

use super::features::{Features, LENGTH, rasterised};
use super::likeness::{Likeness, SYMBOLS, TEMPLATES};
use super::outline::outline;
use super::own_font::FONTS;

const DIGITS: &str = "123456789";

/// The outlines of the symbols in each font that has this use.
fn fonts(wanted: &str) -> Vec<Vec<BezPath>> {
    let rows = include_str!("fonts.tsv").lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let read = |row: Vec<&str>| {
        outlines(&std::fs::read(row[2]).unwrap_or_else(|_| panic!("install {}", row[1])))
    };
    rows.filter(|row| row[0] == wanted).map(read).collect()
}

fn outlines(file: &[u8]) -> Vec<BezPath> {
    let face = Face::parse(file, 0).unwrap();
    SYMBOLS.chars().map(|symbol| outline(&face, face.glyph_index(symbol).unwrap())).collect()
}

fn features(outline: &BezPath, size: f64, offset: f64) -> Features {
    let (ink, width) = rasterised(outline, size, offset);
    Features::of_ink(&ink, width)
}

fn templates() -> Vec<u8> {
    // Our own pictures can be tiny, so their font is taken in more sizes.
    let own = FONTS.map(outlines);
    let own_sizes =
        [48.0, 12.0, 9.0, 7.0, 6.0, 5.0].map(|size| [(size, 0.0), (size, 0.5)]).concat();
    let others = fonts("template");
    let mut bytes = Vec::new();
    for (index, symbol) in SYMBOLS.chars().enumerate() {
        let (closest, sizes) = match symbol.is_ascii_digit() {
            true => (0.98, &[(48.0, 0.0), (10.0, 0.25)][..]),
            false => (0.955, &[(48.0, 0.0)][..]),
        };
        let samples = (own.iter().map(|font| (font, 0.985, &own_sizes[..])))
            .chain(others.iter().map(|font| (font, closest, sizes)));
        let mut kept: Vec<Features> = Vec::new();
        for (font, closest, sizes) in samples {
            for &(size, offset) in sizes {
                let sample = features(&font[index], size, offset);
                if kept.iter().all(|other| other.similarity(&sample) < closest) {
                    bytes.push(index as u8);
                    bytes.extend(sample.0);
                    kept.push(sample);
                }
            }
        }
    }
    bytes
}

#[test]
#[ignore = "needs the fonts of fonts.tsv"]
fn templates_are_those_of_the_fonts() {
    let made = templates();
    if std::env::var_os("GIVENS_UPDATE").is_some() {
        return std::fs::write("src/shapes/templates.bin", made).unwrap();
    }
    assert_eq!(made.len() / (LENGTH + 1), TEMPLATES.len() / (LENGTH + 1));
    // Another processor may round the other way.
    assert!(made.iter().zip(TEMPLATES).all(|(made, kept)| made.abs_diff(*kept) <= 1));
}

#[test]
#[ignore = "needs the fonts of fonts.tsv"]
fn fonts_that_were_held_out_are_read_and_never_misread() {
    let fonts = fonts("held-out");
    let mut failures = Vec::new();
    for (size, least) in [(48.0, 0.98), (20.0, 0.98), (12.0, 0.97), (8.0, 0.9)] {
        let (mut right, mut wrong, mut total) = (0, 0, 0);
        for (font, digit) in fonts.iter().flat_map(|font| DIGITS.chars().map(move |d| (font, d))) {
            for offset in [0.0, 0.3, 0.6] {
                let outline = &font[SYMBOLS.find(digit).unwrap()];
                let read = Likeness::of(&features(outline, size, offset)).symbol(DIGITS);
                right += u32::from(read == Some(digit));
                wrong += u32::from(read.is_some_and(|read| read != digit));
                total += 1;
            }
        }
        println!("{size} pixels high: {right} of {total} read, {wrong} misread");
        if wrong > 0 || f64::from(right) < least * f64::from(total) {
            failures.push(size);
        }
    }
    assert_eq!(failures, [0.0; 0]);
}

#[test]
#[ignore = "needs the fonts of fonts.tsv"]
fn a_glyph_can_claim_only_the_digit_that_it_shows() {
    let mut faults = Vec::new();
    for (number, font) in fonts("held-out").iter().enumerate() {
        for digit in DIGITS.chars() {
            let likeness = Likeness::of(&Features::of_outline(&font[SYMBOLS.find(digit).unwrap()]));
            let allowed: String = DIGITS
                .chars()
                .filter(|&claim| likeness.allows(claim, DIGITS) == Some(true))
                .collect();
            if allowed != digit.to_string() {
                faults.push(format!("{digit} of font {number} may claim {allowed:?}"));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}
