//! From a scene to the grids and the text of its page.

use givens_core::aside::Aside;
use givens_core::printed::{Bounds, Expected, Item, NoGrid, PrintedGrid, PrintedPage};
use givens_core::title;
use kurbo::Rect;

use super::geometry::{Axis, Turn, chains, sort_by};
use super::grid::Verdict;
use super::lattice::Lattice;
use super::scene::{Form, Mark, Scene};
use super::survey::Survey;
use super::{captions, lattice, loose, text};

/// A smaller picture is an ornament, in points and in pixels.
const LEAST_PICTURE: f64 = 70.0;

/// No legend of ours has more characters.
const MAX_DESCRIPTION: usize = 2000;

struct Placed {
    grid: PrintedGrid,
    bounds: Rect,
    turn: Turn,
}

pub(crate) fn read(scene: &Scene, expected: &Expected) -> PrintedPage {
    let least_side = if expected.is_latin { expected.side.unwrap_or(1).min(4) } else { 4 };
    let lattices = lattice::find(scene, least_side.into());
    let mut page =
        PageReader { scene, expected, grids: Vec::new(), taken: Vec::new(), others: Vec::new() };
    page.add(&lattices);
    for stray in loose::stray_grids(scene, &page.taken) {
        page.add_stray(stray);
    }
    let aside: Vec<_> =
        scene.pictures().iter().filter_map(|parts| page.without_grid(parts)).collect();
    page.others.extend(aside);
    let page = page.finish();
    // The next page that a thread reads is a matter of chance, so it must learn nothing from this one.
    for mark in &scene.marks {
        if let Form::Glyph(glyph, _) = &mark.form {
            glyph.has_arbitrary_code.set(false);
        }
    }
    page
}

struct PageReader<'a> {
    scene: &'a Scene,
    expected: &'a Expected,
    grids: Vec<Placed>,
    /// The bounds of the grids and of what was set aside.
    taken: Vec<Rect>,
    others: Vec<(NoGrid, Rect)>,
}

impl PageReader<'_> {
    fn add(&mut self, lattices: &[Lattice]) {
        let expects_outside = self.speaks_of_outside(lattices);
        for lattice in lattices {
            let read = Survey { scene: self.scene, lattice, all: lattices, expects_outside }
                .read(self.expected);
            let bounds = lattice.visible();
            let cells = match read.verdict(self.expected) {
                Verdict::Table => continue,
                Verdict::SetAside(what) => {
                    self.others.push((NoGrid::Aside(what), bounds));
                    None
                }
                Verdict::Grid(_)
                    if self.is_edge_of_neighbour(lattice, lattices)
                        || is_keypad(lattice, lattices) =>
                {
                    self.others.push((NoGrid::Aside(Aside::Picture), bounds));
                    None
                }
                Verdict::Grid(cells) => Some(cells),
            };
            if let Some(cells) = cells {
                let grid = PrintedGrid {
                    caption: Vec::new(),
                    legend: String::new(),
                    cells,
                    fill: read.fill(),
                    is_cut: lattice.is_cut(),
                    bounds: self.bounds_on_page(bounds),
                    turn: read.turn.0,
                };
                let bounds = read.outside.iter().fold(bounds, |all, &number| all.union(number));
                self.grids.push(Placed { grid, bounds, turn: read.turn });
                self.taken.extend(&read.outside);
            }
            self.taken.push(bounds);
        }
    }

    /// Whether the words of the page say that numbers stand outside a grid.
    fn speaks_of_outside(&self, lattices: &[Lattice]) -> bool {
        let in_words = || {
            let words = text::words(
                self.scene,
                &[],
                &Vec::from_iter(lattices.iter().map(Lattice::visible)),
            );
            Vec::from_iter(words.iter().map(|word| &*word.text)).join(" ")
        };
        !lattices.is_empty()
            && (title::speaks_of_outside(&self.scene.description)
                || title::speaks_of_outside(&in_words()))
    }

    /// The description of a picture of one grid, if there is room for a legend below that. A
    /// description that is a legend stands in for the outlines there, but never for text.
    fn take_description(&mut self) -> Option<String> {
        let [Placed { bounds, .. }] = self.grids[..] else { return None };
        let below = Rect { y0: bounds.y1, ..self.scene.page };
        (!self.scene.description.is_empty() && below.height() > 0.03 * bounds.height())
            .then_some(())?;
        let is_text = |mark: &Mark| {
            matches!(mark.form, Form::Glyph(..)) && below.contains(mark.bounds.center())
        };
        if captions::is_legend(&self.scene.description) && !self.scene.marks.iter().any(is_text) {
            self.taken.push(below);
        }
        Some(self.scene.description.chars().take(MAX_DESCRIPTION).collect())
    }

    fn bounds_on_page(&self, bounds: Rect) -> Bounds {
        let Rect { x0, y0, x1, y1 } = bounds - self.scene.page.origin().to_vec2();
        [x0, y0, x1, y1].map(|at| (10.0 * at).round() as f32 / 10.0)
    }

    /// Whether `lattice` is the edge of the next grid, in a photograph of a whole one.
    fn is_edge_of_neighbour(&self, lattice: &Lattice, all: &[Lattice]) -> bool {
        let is_whole = |lattice: &Lattice| lattice.columns() == lattice.rows() && !lattice.is_cut();
        let shows_both = |mark: &Mark| {
            let shows = |lattice: &Lattice| mark.bounds.contains(lattice.visible().center());
            matches!(&mark.form, Form::Picture(picture, _)
                if shows(lattice) && all.iter().any(|other| is_whole(other) && shows(other)) && picture.is_photograph())
        };
        lattice.is_pictured() && !is_whole(lattice) && self.scene.marks.iter().any(shows_both)
    }

    /// Digits that are laid out like a grid are read as one, or else reported.
    fn add_stray(&mut self, digits: Rect) {
        let area = digits.inset(0.4 * digits.size().min_side()).intersect(self.scene.page);
        let mut lattices = lattice::find_by_painting(self.scene, area);
        lattices.retain(|lattice| {
            self.taken.iter().all(|taken| !taken.contains(lattice.bounds().center()))
        });
        let before = self.taken.len();
        self.add(&lattices);
        if self.taken.len() == before {
            self.others.push((NoGrid::LooseDigits, digits));
        }
    }

    /// What to say of a picture in which no lattice was found.
    fn without_grid(&self, parts: &[&Mark]) -> Option<(NoGrid, Rect)> {
        let Form::Picture(picture, _) = &parts[0].form else { return None };
        let bounds = parts.iter().fold(parts[0].bounds, |all, part| all.union(part.bounds));
        let pixels = picture.size().0 as f64 * bounds.width() / parts[0].bounds.width();
        let is_large = bounds.size().min_side().min(pixels) >= LEAST_PICTURE;
        let is_backdrop = self.taken.iter().any(|grid| bounds.contains(grid.center()));
        let what = || {
            if picture.is_photograph() { NoGrid::Photograph } else { NoGrid::Aside(Aside::Picture) }
        };
        (is_large && !is_backdrop).then(|| (what(), bounds))
    }

    /// Gives each grid its caption, and puts the grids and the other text in reading order.
    fn finish(mut self) -> PrintedPage {
        let mut description = self.take_description();
        let grids = Vec::from_iter(self.grids.iter().map(|placed| (placed.bounds, placed.turn)));
        let words = text::words(self.scene, &grids, &self.taken);
        let turns = self.grids.iter().map(|placed| placed.turn);
        let page_turn = Turn::commonest(turns)
            .or(Turn::commonest(words.iter().map(|word| word.turn)))
            .unwrap_or_default();
        let mut items: Vec<(Rect, Item)> = Vec::new();
        let on_page = |bounds| page_turn.undo().transform_rect_bbox(bounds);
        for turn in Turn::ALL {
            let own: Vec<_> = self.grids.extract_if(.., |placed| placed.turn == turn).collect();
            let upright: Vec<_> =
                own.iter().map(|placed| turn.undo().transform_rect_bbox(placed.bounds)).collect();
            let mut lines = text::lines(&words, turn, &upright);
            let pointers = captions::take_pointers(&mut lines);
            let legends = captions::take_legends(&upright, &mut lines);
            let mut captions = captions::assign(&upright, &lines);
            captions::add_margins(&upright, &lines, &mut captions);
            for ((mut placed, caption), legend) in own.into_iter().zip(captions).zip(legends) {
                placed.grid.legend = match description.take() {
                    Some(description) => format!("{legend} {description}").trim_start().into(),
                    None => legend,
                };
                let phrases =
                    caption.into_iter().map(|(line, at)| std::mem::take(&mut lines[line][at].text));
                placed.grid.caption = phrases.filter(|phrase| !phrase.is_empty()).collect();
                items.push((on_page(placed.bounds), Item::Grid(placed.grid)));
            }
            for &(what, bounds) in self.others.iter().filter(|_| turn == page_turn) {
                let mut own = captions::assign(&[on_page(bounds)], &lines);
                // A picture beside a title is more likely its ornament.
                if matches!(what, NoGrid::Aside(Aside::BlankGrid)) {
                    captions::add_margins(&[on_page(bounds)], &lines, &mut own);
                }
                let own = own.concat();
                let caption = Vec::from_iter(own.iter().map(|&(line, at)| &*lines[line][at].text));
                let (place, caption) = (on_page(bounds), caption.join(" "));
                items.push((
                    place,
                    Item::NoGrid { what, bounds: self.bounds_on_page(bounds), caption },
                ));
            }
            for line in lines.iter().map(Vec::as_slice).chain(pointers.chunks(1)) {
                let rest = || line.iter().filter(|phrase| !phrase.text.is_empty());
                let Some(bounds) = rest().map(text::Phrase::on_page).reduce(|a, b| a.union(b))
                else {
                    continue;
                };
                let text = Vec::from_iter(rest().map(|phrase| &*phrase.text)).join("  ");
                let item = Item::Text { line: text, bounds: self.bounds_on_page(bounds) };
                items.push((on_page(line[0].on_page()), item));
            }
        }
        // Grids whose upper halves are level make a row, which is read from the left.
        for row in chains(&mut items, 0.0, |(bounds, _)| Axis::Y.span(*bounds).part(0.0, 0.5)) {
            sort_by(row, |(bounds, _)| bounds.x0);
        }
        PrintedPage {
            items: items.into_iter().map(|(_, item)| item).collect(),
            size: [self.scene.page.width() as f32, self.scene.page.height() as f32],
        }
    }
}

/// Whether it is the nine keys below the grid of a screenshot, which can pass for nine small boxes.
fn is_keypad(lattice: &Lattice, all: &[Lattice]) -> bool {
    lattice.is_inferred && all.iter().any(|other| other.pitch() > 2.0 * lattice.pitch())
}
