//! The ways in which a PDF stores the pixels of a picture.

use super::pdf::*;
use super::prints::gives;
use super::*;

pub(super) const SIDE: usize = 360;

/// The tones of a picture of [`GOOD`].
pub(super) fn tones(server: &Server) -> Vec<u8> {
    let file = server.post(&format!("/render?format=png&pixels={SIDE}"), GOOD).bytes;
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    samples.iter().copied().step_by(samples.len() / SIDE / SIDE).collect()
}

/// Packed rows of which each holds only its difference from the row above.
pub(super) fn predicted(entries: &str, samples: &[u8]) -> Vec<u8> {
    let length = samples.len() / SIDE;
    let difference = |at: usize| {
        samples[at].wrapping_sub(at.checked_sub(length).map_or(0, |above| samples[above]))
    };
    let rows = (0..SIDE)
        .flat_map(|row| [2].into_iter().chain((row * length..).take(length).map(difference)));
    let parameters =
        format!("/DecodeParms<</Predictor 15/Columns {SIDE}/Colors {}>>", length / SIDE);
    picture(&format!("{entries}/Filter/FlateDecode{parameters}"), &zlib(&rows.collect::<Vec<_>>()))
}

fn picture(entries: &str, data: &[u8]) -> Vec<u8> {
    stream(&format!("/Subtype/Image/Width {SIDE}/Height {SIDE}/BitsPerComponent 8{entries}"), data)
}

fn page(objects: Vec<Vec<u8>>) -> Vec<u8> {
    Pdf { objects, ..Pdf::of(&["200 0 0 200 100 400 cm /X Do"]) }.bytes()
}

#[test]
fn every_kind_of_sample_gives_the_same_grid_and_shows_its_damage() {
    let server = Server::start();
    let tones = tones(&server);
    let each =
        |sample: fn(u8) -> Vec<u8>| tones.iter().flat_map(|&tone| sample(tone)).collect::<Vec<_>>();
    let palette: String = (0..=255_u8).rev().map(|tone| format!("{tone:02x}").repeat(3)).collect();
    let spot = "[/Separation/Black/DeviceGray<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>]";
    for (space, samples) in [
        ("/DeviceGray", tones.clone()),
        ("/DeviceGray/Decode[1 0]", each(|tone| vec![!tone])),
        ("/DeviceRGB", each(|tone| vec![tone, tone, 255])),
        ("/DeviceCMYK", each(|tone| vec![0, 0, 0, !tone])),
        ("/DeviceCMYK/Decode[1 0 1 0 1 0 1 0]", each(|tone| vec![tone, tone, tone, 255])),
        (&format!("[/Indexed/DeviceRGB 255<{palette}>]"), each(|tone| vec![!tone])),
        (spot, each(|tone| vec![!tone])),
    ] {
        let entries = format!("/ColorSpace{space}");
        let packed = picture(&format!("{entries}/Filter/FlateDecode"), &zlib(&samples));
        assert_eq!(
            readings(&server, "", page(vec![picture(&entries, &samples)])),
            [GOOD],
            "{space}"
        );
        for mut object in [packed, predicted(&entries, &samples)] {
            assert_eq!(readings(&server, "", page(vec![object.clone()])), [GOOD], "{space}");
            let checksum = object.len() - "?\nendstream".len();
            object[checksum] ^= 1;
            gives(&server, space, page(vec![object]), &["one of its pictures is damaged"]);
        }
        let short = picture(&entries, &samples[..samples.len() / 2]);
        gives(&server, space, page(vec![short]), &["one of its pictures is damaged"]);
    }
    let black = picture("/ColorSpace/DeviceGray/SMask 5 0 R", &[0; SIDE * SIDE]);
    let opacity = picture("/ColorSpace/DeviceGray", &each(|tone| vec![!tone]));
    assert_eq!(readings(&server, "", page(vec![black.clone(), opacity])), [GOOD]);
    gives(
        &server,
        "a lost mask",
        page(vec![black, "null".into()]),
        &["one of its pictures is damaged"],
    );
}

#[test]
fn a_jpeg_in_print_colours_is_read_alone_and_in_a_pdf() {
    let server = Server::start();
    for name in ["print/cmyk.jpg", "print/ycck.jpg"] {
        assert_eq!(readings(&server, "", input(name)), [GOOD], "{name}");
        let entries = "/ColorSpace/DeviceCMYK/Decode[1 0 1 0 1 0 1 0]/Filter/DCTDecode";
        assert_eq!(
            readings(&server, "", page(vec![picture(entries, &input(name))])),
            [GOOD],
            "{name}"
        );
    }
}

#[test]
fn a_picture_is_decoded_only_where_it_may_matter() {
    let server = Server::start();
    let broken = stream("/Subtype/Image/Width 999/Height 999/Filter/DCTDecode", b"none");
    for (place, expected) in [
        ("200 0 0 200 -300 0", ""),
        ("20 0 0 20 500 20", ""),
        ("16 0 0 16 102 402", "one of its pictures is damaged"),
    ] {
        let drawing = format!("{} {place} cm /X Do", at(100, 400, &grid(GOOD)));
        gives(
            &server,
            place,
            Pdf { objects: vec![broken.clone()], ..Pdf::of(&[&drawing]) }.bytes(),
            &[expected],
        );
    }
}
