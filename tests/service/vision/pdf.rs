//! PDFs written by hand, so that a test says exactly how each mark is drawn.

/// The side of a cell, in points. A grid is drawn from the origin, with `y` growing upwards.
pub(crate) const CELL: usize = 20;

/// A PDF of A4 pages, on which `/F` is Helvetica and `/X` is the first of `objects`, number 4.
#[derive(Default)]
pub(crate) struct Pdf {
    pub(crate) pages: Vec<String>,
    pub(crate) objects: Vec<Vec<u8>>,
    /// More entries for the dictionaries of every page, of the font and of the trailer.
    pub(crate) page: &'static str,
    pub(crate) font: &'static str,
    pub(crate) trailer: &'static str,
    /// The same for the catalogue, and for the resources of every page.
    pub(crate) catalogue: &'static str,
    pub(crate) resources: &'static str,
}

impl Pdf {
    pub(crate) fn of(pages: &[&str]) -> Self {
        Self { pages: pages.iter().map(|&page| page.into()).collect(), ..Self::default() }
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let first = 4 + self.objects.len();
        let numbers = (first..).step_by(2).take(self.pages.len());
        let kids: String = numbers.clone().map(|number| format!("{number} 0 R ")).collect();
        let mut objects: Vec<Vec<u8>> = vec![
            format!("<</Type/Catalog/Pages 2 0 R{}>>", self.catalogue).into(),
            format!("<</Type/Pages/Kids[{kids}]/Count {}>>", self.pages.len()).into(),
            format!("<</Type/Font/Subtype/Type1/BaseFont/Helvetica{}>>", self.font).into(),
        ];
        objects.extend(self.objects.iter().cloned());
        for (number, page) in numbers.zip(&self.pages) {
            let own = format!("/Contents {} 0 R{}", number + 1, self.page);
            let own = if self.page.contains("/Contents") { self.page } else { &own };
            let shared = "/Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]";
            objects.push(format!("<<{shared}{}{own}>>", resources(4, self.resources)).into());
            objects.push(stream("", page.as_bytes()));
        }
        let mut file = b"%PDF-1.7\n".to_vec();
        let mut table = format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1);
        for (object, number) in objects.iter().zip(1..) {
            table += &format!("{:010} 00000 n \n", file.len());
            file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
        }
        let trailer = format!("<</Size {}/Root 1 0 R{}>>", objects.len() + 1, self.trailer);
        file.extend(
            format!("{table}trailer\n{trailer}\nstartxref\n{}\n%%EOF\n", file.len()).bytes(),
        );
        file
    }
}

fn resources(object: usize, more: &str) -> String {
    format!("/Resources<</Font<</F 3 0 R>>/XObject<</X {object} 0 R>>{more}>>")
}

pub(crate) fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    let head = format!("<<{entries}/Length {}>>\nstream\n", data.len());
    [head.as_bytes(), data, b"\nendstream"].concat()
}

pub(crate) fn zlib(data: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, data).and_then(|()| encoder.finish()).unwrap()
}

/// A form in which `/X` is the object with this number.
pub(crate) fn form(drawing: &str, inner: usize) -> Vec<u8> {
    stream(
        &format!("/Subtype/Form/BBox[-9 -9 595 842]{}", resources(inner, "")),
        drawing.as_bytes(),
    )
}

pub(crate) fn at(x: i32, y: i32, drawing: &str) -> String {
    format!("q 1 0 0 1 {x} {y} cm {drawing} Q\n")
}

pub(crate) fn text(x: usize, y: usize, size: usize, text: &str) -> String {
    format!("BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n")
}

/// The lower left corner of a cell of a 9x9 grid.
pub(crate) fn corner(index: usize) -> (usize, usize) {
    (index % 9 * CELL, (8 - index / 9) * CELL)
}

pub(crate) fn digit(index: usize, symbol: &str) -> String {
    let (x, y) = corner(index);
    text(x + 7 - 3 * (symbol.len() - 1), y + 6, 12, symbol)
}

pub(crate) fn digits(cells: &str) -> String {
    let clues = cells.char_indices().filter(|&(_, symbol)| symbol != '.');
    clues.map(|(index, symbol)| digit(index, &symbol.to_string())).collect()
}

/// The rules of a 9x9 grid, each drawn by `draw` from its left, its foot, its width and its height.
pub(crate) fn rules(draw: fn([f64; 4]) -> String) -> String {
    let rule = |line: usize| {
        let width = if line.is_multiple_of(3) { 2.0 } else { 0.5 };
        let start = (line * CELL) as f64 - width / 2.0;
        draw([start, -1.0, width, 182.0]) + &draw([-1.0, start, 182.0, width])
    };
    (0..=9).map(rule).collect()
}

pub(crate) fn stroked([x, y, width, height]: [f64; 4]) -> String {
    match width < height {
        true => format!("{width} w {0} {y} m {0} {1} l S\n", x + width / 2.0, y + height),
        false => format!("{height} w {x} {0} m {1} {0} l S\n", y + height / 2.0, x + width),
    }
}

pub(crate) fn grid(cells: &str) -> String {
    rules(stroked) + &digits(cells)
}

pub(crate) fn titled(title: &str, cells: &str) -> String {
    text(0, 190, 11, title) + &grid(cells)
}
