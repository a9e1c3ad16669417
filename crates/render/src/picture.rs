//! One grid as SVG or PNG. Digits are outlines, so neither needs a font.

use std::fmt::Write;

use tiny_skia::{FillRule, Mask, Path, PathSegment, Point, Transform};

use super::diagram::{Device, Diagram};
use super::drawing::Drawing;
use super::interior::Interior;
use super::limits::MAX_PIXELS;
use super::symbols::DigitGlyphs;
use super::{Figure, RenderError};

/// The side of the smallest cell whose digit can be read.
const LEAST_CELL_PIXELS: f32 = 10.0;
/// The same for the sum of a cage.
const LEAST_LABELLED_CELL_PIXELS: f32 = 20.0;

/// The options of a picture, which is a white square that the grid fills. The rules of a variant
/// go below that.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The side of the square.
    pub pixels: u32,
    /// The resolution that a PNG states.
    pub dpi: f32,
    /// The width in print, if one was asked for.
    pub millimetres: Option<f32>,
    /// The digits in order, in place of `1`-`9` and `A`-`P`.
    pub symbols: Option<Vec<char>>,
}

impl Picture {
    /// The usual resolution of print.
    pub const DPI: f32 = 300.0;

    pub fn new(pixels: u32, symbols: Option<Vec<char>>) -> Self {
        Self { pixels, dpi: Self::DPI, millimetres: None, symbols }
    }
}

/// The drawing and its height, in pixels.
fn draw(figure: &Figure, picture: &Picture) -> Result<(Drawing, u32), RenderError> {
    let has_small_type = figure.legend.as_ref().is_some_and(|legend| legend.has_small_type);
    let least_cell = if has_small_type { LEAST_LABELLED_CELL_PIXELS } else { LEAST_CELL_PIXELS };
    let (pixels, least) = (picture.pixels, (least_cell * figure.span()).ceil() as u32);
    if !(least..=MAX_PIXELS).contains(&pixels) {
        return Err(RenderError::PictureSize { pixels, least });
    }
    let (drawing, height) = set(figure, picture, Device::Screen, pixels as f32)?;
    Ok((drawing, height.ceil() as u32))
}

/// A figure of this `extent` with its legend, and the height of the two.
pub(crate) fn set(
    figure: &Figure,
    picture: &Picture,
    device: Device,
    extent: f32,
) -> Result<(Drawing, f32), RenderError> {
    let symbols = DigitGlyphs::new(picture.symbols.as_deref(), std::slice::from_ref(figure))?;
    let diagram = Diagram {
        clues: &figure.grid,
        solution: figure.solution.as_ref(),
        faults: &figure.faults,
        symbols: symbols.of(figure),
        device,
        corner: Point::zero(),
        extent,
    };
    let mut drawing = Drawing::default();
    diagram.draw(&mut drawing);
    let Some(legend) = &figure.legend else { return Ok((drawing, extent)) };
    let size = (diagram.extent / 36.0).max(8.0);
    let (foot, width) = (Point::from_xy(0.2 * size, diagram.extent), diagram.extent - 0.4 * size);
    legend.draw(foot, width, size, &mut drawing);
    Ok((drawing, extent + legend.height(width, size) + 0.2 * size))
}

/// The figure as SVG. It holds no ids or styles, so any number of them can share a web page.
/// `data-margin` says how many cells wide the room for clues outside the grid is.
pub fn svg(figure: &Figure, picture: &Picture) -> Result<Vec<u8>, RenderError> {
    let (drawing, height) = draw(figure, picture)?;
    let side = picture.pixels;
    // XML cannot hold control characters or these two, even escaped.
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let name = figure.label.as_deref().unwrap_or("Sudoku").replace(forbidden, " ");
    let [across, down] = [side, height].map(|pixels| match picture.millimetres {
        Some(width) => {
            format!("{}mm", (100.0 * width * pixels as f32 / side as f32).round() / 100.0)
        }
        None => pixels.to_string(),
    });
    let margin = Some((figure.span() - figure.side()) / 2.0).filter(|&cells| cells > 0.0);
    let margin = margin.map(|cells| format!(" data-margin=\"{cells}\"")).unwrap_or_default();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" \
         viewBox=\"0 0 {side} {height}\" role=\"img\"{margin}>\n<title>{}</title>\n\
         <rect width=\"{side}\" height=\"{height}\" fill=\"#ffffff\"/>\n",
        quick_xml::escape::escape(name)
    );
    if let Some(legend) = &figure.legend {
        _ = writeln!(svg, "<desc>{}</desc>", quick_xml::escape::escape(legend.text()));
    }
    Ok(with_outlines(svg, &drawing))
}

/// Page `number` of a book, from 1, or else its last. `data-pages` says how many it has.
pub fn page_svg(interior: &Interior, number: usize) -> Result<Vec<u8>, RenderError> {
    let (pages, (width, height)) = (interior.page_count(), interior.book.page.points());
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{height}pt\" \
         viewBox=\"0 0 {width} {height}\" data-pages=\"{pages}\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n"
    );
    Ok(with_outlines(svg, &interior.draw(number.min(pages) - 1)?))
}

/// Ends the document that `svg` opens.
fn with_outlines(mut svg: String, drawing: &Drawing) -> Vec<u8> {
    for (path, grey) in drawing.outlines() {
        let colour = format!("{grey:02x}").repeat(3);
        _ = writeln!(svg, "<path fill=\"#{colour}\" d=\"{}\"/>", path_data(&path));
    }
    svg.push_str("</svg>\n");
    svg.into_bytes()
}

fn path_data(path: &Path) -> String {
    let mut data = String::new();
    let short = |length: f32| (length * 100.0).round() / 100.0;
    for segment in path.segments() {
        let (command, points): (char, &[Point]) = match segment {
            PathSegment::MoveTo(to) => ('M', &[to]),
            PathSegment::LineTo(to) => ('L', &[to]),
            PathSegment::QuadTo(control, to) => ('Q', &[control, to]),
            PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to]),
            PathSegment::Close => ('Z', &[]),
        };
        data.push(command);
        for (index, point) in points.iter().enumerate() {
            let space = if index == 0 { "" } else { " " };
            _ = write!(data, "{space}{} {}", short(point.x), short(point.y));
        }
    }
    data
}

/// The figure as an opaque greyscale PNG.
pub fn png(figure: &Figure, picture: &Picture) -> Result<Vec<u8>, RenderError> {
    let (drawing, height) = draw(figure, picture)?;
    let side = picture.pixels;
    // A byte of darkness for each pixel, which is a quarter of the memory of a colour image.
    let mut darkness = Mask::new(side, height).expect("a picture has at least one pixel");
    for (path, grey) in drawing.outlines() {
        if grey == 0 {
            darkness.fill_path(&path, FillRule::Winding, true, Transform::identity());
        } else {
            paint(&path, u8::MAX - grey, &mut darkness);
        }
    }
    darkness.invert();
    let legend = figure.legend.as_ref().map(|legend| legend.text());
    encode(side, height, picture.dpi, legend, darkness.data())
        .map_err(|error| RenderError::Encoding { detail: error.to_string() })
}

/// Gives what `path` covers the darkness `dark`, be that more or less than it has.
fn paint(path: &Path, dark: u8, darkness: &mut Mask) {
    let mut cover = Mask::new(darkness.width(), darkness.height()).expect("it is as large");
    cover.fill_path(path, FillRule::Winding, true, Transform::identity());
    for (pixel, &cover) in darkness.data_mut().iter_mut().zip(cover.data()) {
        let (below, cover) = (u16::from(*pixel), u16::from(cover));
        *pixel = ((below * (255 - cover) + u16::from(dark) * cover) / 255) as u8;
    }
}

fn encode(
    width: u32,
    height: u32,
    dpi: f32,
    description: Option<&str>,
    lightness: &[u8],
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Grayscale);
    let per_metre = (dpi / 0.0254).round() as u32;
    let resolution =
        png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(resolution));
    if let Some(text) = description {
        encoder.add_itxt_chunk("Description".into(), text.into())?;
    }
    // Most rows repeat the one above.
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(lightness)?;
    writer.finish()?;
    Ok(bytes)
}
