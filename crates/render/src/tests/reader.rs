//! Reads a PDF back with lopdf, which shares no code with the writer, into what a printer would see.

use std::collections::HashMap;

use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object};

/// A glyph, in points from the top left of its page.
#[derive(Debug)]
pub(super) struct Letter {
    pub(super) text: String,
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) baseline: f32,
    pub(super) size: f32,
    pub(super) bold: bool,
}

#[derive(Default)]
pub(super) struct Page {
    pub(super) width: f32,
    pub(super) height: f32,
    /// The glyphs of each text in turn.
    pub(super) texts: Vec<Vec<Letter>>,
    /// The width of each stroked path, and the ends of its lines.
    pub(super) strokes: Vec<(f32, Vec<(f32, f32)>)>,
    /// The lightness of each filled path, and its corners.
    pub(super) fills: Vec<(f32, Vec<(f32, f32)>)>,
}

impl Page {
    pub(super) fn lines(&self) -> Vec<String> {
        self.texts.iter().map(|text| text.iter().map(|letter| &*letter.text).collect()).collect()
    }

    pub(super) fn letters(&self) -> impl Iterator<Item = &Letter> + Clone {
        self.texts.iter().flatten()
    }
}

struct Font {
    bold: bool,
    /// The text and the width in ems of each code.
    glyphs: HashMap<u16, (String, f32)>,
}

/// Panics on a font that is not embedded, and on anything but plain text, lines and grey fills.
pub(super) fn read(bytes: &[u8]) -> Vec<Page> {
    let document = Document::load_mem(bytes).unwrap();
    assert!(!document.catalog().unwrap().has(b"Outlines"));
    let mut fonts = HashMap::new();
    let mut pages = Vec::new();
    for id in document.page_iter() {
        let page = document.get_dictionary(id).unwrap();
        assert!(!page.has(b"Annots") && !page.has(b"Group"));
        let names = document.get_page_fonts(id).unwrap();
        let base_name =
            |font: &Dictionary| font.get(b"BaseFont").unwrap().as_name().unwrap().to_vec();
        for font in names.values() {
            fonts.entry(base_name(font)).or_insert_with(|| read_font(&document, font));
        }
        let named =
            names.iter().map(|(name, font)| (&name[..], &fonts[&base_name(font)])).collect();
        let size = numbers(page.get(b"MediaBox").unwrap().as_array().unwrap());
        pages.push(interpret(&document.get_page_content(id), &named, size[2], size[3]));
    }
    pages
}

fn numbers(objects: &[Object]) -> Vec<f32> {
    objects.iter().filter_map(|object| object.as_float().ok()).collect()
}

fn read_font(document: &Document, font: &Dictionary) -> Font {
    let follow = |object| document.dereference(object).unwrap().1.as_dict().unwrap();
    let descendant = follow(&font.get(b"DescendantFonts").unwrap().as_array().unwrap()[0]);
    assert!(follow(descendant.get(b"FontDescriptor").unwrap()).has(b"FontFile3"));
    let encoding = font.get_font_encoding(document).unwrap();
    let mut glyphs = HashMap::new();
    for &[first, last, width] in
        numbers(descendant.get(b"W").unwrap().as_array().unwrap()).as_chunks().0
    {
        // Code 0 is the box for a missing character. Leaving it out makes its use panic.
        for code in (first as u16).max(1)..=last as u16 {
            let text = Document::decode_text(&encoding, &code.to_be_bytes()).unwrap();
            glyphs.insert(code, (text, width / 1000.0));
        }
    }
    Font {
        bold: descendant.get(b"BaseFont").unwrap().as_name().unwrap().ends_with(b"Bold"),
        glyphs,
    }
}

fn interpret(content: &[u8], fonts: &HashMap<&[u8], &Font>, width: f32, height: f32) -> Page {
    let mut page = Page { width, height, ..Page::default() };
    let (mut points, mut line_width, mut grey) = (Vec::new(), 1.0, 0.0);
    let (mut font, mut size, mut pen) = (None, 0.0, (0.0, 0.0));
    for operation in Content::decode(content).unwrap().operations {
        let values = numbers(&operation.operands);
        match &*operation.operator {
            // The one transform turns the page over, so lengths stay in points.
            "cm" => assert_eq!(values, [1.0, 0.0, 0.0, -1.0, 0.0, height]),
            "w" => line_width = values[0],
            "g" => grey = values[0],
            "m" | "l" => points.push((values[0], values[1])),
            "S" => page
                .strokes
                .push((std::mem::replace(&mut line_width, 1.0), std::mem::take(&mut points))),
            "f" => page.fills.push((grey, std::mem::take(&mut points))),
            "Tf" => {
                (font, size) = (Some(fonts[operation.operands[0].as_name().unwrap()]), values[0])
            }
            "Tm" => {
                assert_eq!(values[..4], [1.0, 0.0, 0.0, -1.0]);
                pen = (values[4], values[5]);
            }
            "Tj" => page.texts.push(show(&operation.operands, font.unwrap(), size, pen)),
            "TJ" => page.texts.push(show(
                operation.operands[0].as_array().unwrap(),
                font.unwrap(),
                size,
                pen,
            )),
            "q" | "Q" | "G" | "h" | "BT" | "ET" | "Tr" => {}
            other => panic!("a book has no use for the operator {other}"),
        }
    }
    page
}

fn show(items: &[Object], font: &Font, size: f32, (mut left, baseline): (f32, f32)) -> Vec<Letter> {
    let mut letters = Vec::new();
    for item in items {
        left -= item.as_float().unwrap_or(0.0) / 1000.0 * size;
        for &code in item.as_str().unwrap_or_default().as_chunks().0 {
            let (text, width) = font.glyphs[&u16::from_be_bytes(code)].clone();
            let right = left + width * size;
            letters.push(Letter { text, left, right, baseline, size, bold: font.bold });
            left = right;
        }
    }
    letters
}
