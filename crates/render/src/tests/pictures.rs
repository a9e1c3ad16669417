use std::io::Cursor;

use givens_core::grid::Cell;
use quick_xml::events::Event;

use super::{figure, labelled, unanswered};
use crate::{Figure, Picture, png, svg};

fn picture(pixels: u32) -> Picture {
    Picture::new(pixels, None)
}

/// The rows of the PNG, 0 for black.
fn pixels(figure: &Figure, side: u32) -> Vec<Vec<u8>> {
    let bytes = png(figure, &picture(side)).unwrap();
    let mut reader = ::png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut image = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut image).unwrap();
    assert_eq!(
        (info.width, info.height, info.color_type),
        (side, side, ::png::ColorType::Grayscale)
    );
    image.chunks(side as usize).map(<[u8]>::to_vec).collect()
}

/// The pixels of a 60-pixel cell, clear of its rules.
fn inside(image: &[Vec<u8>], cell: Cell) -> impl Iterator<Item = u8> {
    let span = |line: u8| usize::from(line) * 60 + 5..usize::from(line) * 60 + 55;
    image[span(cell.row)].iter().flat_map(move |row| row[span(cell.column)].iter().copied())
}

#[test]
fn rules_are_sharp_and_heavier_round_boxes() {
    for side in [200, 361, 777] {
        let image = pixels(&unanswered(6), side);
        let row = &image[side as usize / 50];
        assert!(row.iter().all(|&pixel| pixel == 0 || pixel == 255), "{side}");
        let rules: Vec<_> =
            row.split(|&pixel| pixel != 0).map(<[u8]>::len).filter(|&n| n > 0).collect();
        let (heavy, light) = (rules[0], rules[1]);
        assert!(heavy >= 2 * light && row[0] == 0 && row[row.len() - 1] == 0);
        assert_eq!(rules, [heavy, light, light, heavy, light, light, heavy]);
    }
}

#[test]
fn ink_lies_in_the_clues_and_is_heavier_there_beside_a_solution() {
    let (puzzle, answer) = (pixels(&unanswered(9), 540), pixels(&figure(9), 540));
    let grid = figure(9).grid;
    for cell in grid.shape().cells() {
        let [plain, answered] =
            [&puzzle, &answer].map(|image| inside(image, cell).filter(|&p| p < 128).count());
        assert_eq!(plain > 0, grid.get(cell) != 0, "{cell}");
        assert!(answered > plain, "{cell}");
    }
}

#[test]
fn a_fault_shows_with_and_without_grey() {
    let fault = Cell::new(0, 1);
    let image = pixels(&Figure { faults: vec![fault, Cell::new(30, 30)], ..unanswered(9) }, 540);
    assert!(
        inside(&image, fault).all(|pixel| pixel < 255) && inside(&image, fault).any(|p| p == 0)
    );
    assert!(inside(&image, Cell::new(0, 2)).all(|pixel| pixel == 255));
}

#[test]
fn an_svg_needs_no_font_and_keeps_its_label_as_text() {
    let bytes = svg(&labelled("</title><script>数\0&"), &picture(300)).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let mut reader = quick_xml::Reader::from_str(&text);
    let mut elements = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => elements.push(tag.name().as_ref().to_owned()),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(elements, ["svg", "title", "rect", "path", "path"]);
    assert!(text.contains("<title>&lt;/title&gt;&lt;script&gt;数 &amp;</title>"));
}

#[test]
fn sizes_out_of_range_are_refused() {
    for pixels in [0, 89, 4097, u32::MAX] {
        let message =
            format!("a picture of this grid takes 90 to 4096 pixels a side, not {pixels}");
        assert_eq!(png(&figure(9), &picture(pixels)).unwrap_err().to_string(), message);
        assert_eq!(svg(&figure(9), &picture(pixels)).unwrap_err().to_string(), message);
    }
}
