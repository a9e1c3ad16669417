//! Which phrases of a page belong to which grid. All bounds here are upright.

use givens_core::title::{self, NumberedTitle};
use kurbo::Rect;

use super::geometry::{Axis, sort_by};
use super::text::Phrase;

const MAX_LINES: usize = 3;
/// A longer phrase is running text.
const MAX_CHARS: usize = 100;
/// Fewer words that end in a full stop may be a title.
const LEAST_LEGEND_WORDS: usize = 7;

/// The phrases of one line that stand by a grid, each as the index of its line and its index there.
struct Nearby {
    phrases: Vec<(usize, usize)>,
    /// The distance from the grid.
    gap: f64,
    height: f64,
    is_prose: bool,
}

/// Takes out of `lines` what only points to a page: `Answer on page 25`, `Solución: p. 25`.
pub(crate) fn take_pointers(lines: &mut Vec<Vec<Phrase>>) -> Vec<Phrase> {
    let is_pointer = |phrase: &mut Phrase| title::is_pointer(&phrase.text);
    let pointers = lines.iter_mut().flat_map(|line| line.extract_if(.., is_pointer)).collect();
    lines.retain(|line| !line.is_empty());
    pointers
}

/// Whether `text` is a sentence that is long enough to state the rules.
pub(crate) fn is_legend(text: &str) -> bool {
    text.ends_with('.') && text.split(' ').count() >= LEAST_LEGEND_WORDS
}

/// Takes out of `lines` the sentences directly below each grid, such as
/// `Each row, column and box holds 1 to 9 once. Cells a knight's move apart differ.`
pub(crate) fn take_legends(grids: &[Rect], lines: &mut Vec<Vec<Phrase>>) -> Vec<String> {
    let mut legend = |grid: usize| {
        // A legend may be wider than its grid, and its last line end before the grid begins.
        let first = nearby(grids, grid, lines, false).into_iter().next()?;
        let mut widened = grids.to_vec();
        for &(line, at) in &first.phrases {
            widened[grid].x0 = widened[grid].x0.min(lines[line][at].bounds.x0);
        }
        let below = nearby(&widened, grid, lines, false);
        let is_level =
            |pair: &[Nearby]| pair[1].gap - pair[0].gap < 2.2 * pair[0].height.max(pair[1].height);
        let paragraph = &below
            [..below.len().min(1 + below.windows(2).take_while(|pair| is_level(pair)).count())];
        let text = |&(line, at): &(usize, usize)| lines[line][at].text.as_str();
        let last = paragraph.iter().rposition(|line| {
            line.phrases.last().map(text).is_some_and(|text| text.ends_with('.'))
        })?;
        let phrases = || paragraph[..=last].iter().flat_map(|line| &line.phrases);
        let legend = phrases().map(text).collect::<Vec<_>>().join(" ");
        is_legend(&legend).then_some(())?;
        // From the right, so that the indices of the others hold.
        phrases().rev().for_each(|&(line, at)| _ = lines[line].remove(at));
        Some(legend)
    };
    let legends = (0..grids.len()).map(|grid| legend(grid).unwrap_or_default()).collect();
    lines.retain(|line| !line.is_empty());
    legends
}

/// For each grid the phrases of its caption, each as the index of its line and its index there.
pub(crate) fn assign(grids: &[Rect], lines: &[Vec<Phrase>]) -> Vec<Vec<(usize, usize)>> {
    let [mut above, mut below] = [true, false].map(|is_above| {
        let own = |grid| {
            let near = nearby(grids, grid, lines, is_above).into_iter();
            let mut near: Vec<_> = near.take_while(|line| !line.is_prose).take(MAX_LINES).collect();
            // What stands beyond the number of a puzzle is a heading: `Puzzles` above `7  Easy`.
            let has_digit =
                |&(line, at): &(usize, usize)| lines[line][at].text.contains(char::is_numeric);
            let numbered = near.iter().rposition(|line| line.phrases.iter().any(has_digit));
            near.truncate(numbered.filter(|_| is_above).map_or(MAX_LINES, |last| last + 1));
            near
        };
        (0..grids.len()).map(own).collect::<Vec<Vec<_>>>()
    });
    // A page has one design: where every grid has a caption on one side, what is more is a heading.
    let depth = |side: &[Vec<Nearby>]| side.iter().map(Vec::len).min().unwrap_or(0);
    let widest = |side: &[Vec<Nearby>]| side.iter().map(|lines| lines[0].gap).fold(0.0, f64::max);
    let is_led_from_above = match (depth(&above), depth(&below)) {
        (0, 0) => return nearest(above, below),
        (0, _) => false,
        (_, 0) => true,
        _ => grids.len() == 1 || widest(&above) <= 1.5 * widest(&below),
    };
    let (lead, other) =
        if is_led_from_above { (&mut above, &mut below) } else { (&mut below, &mut above) };
    let lead_depth = depth(lead);
    lead.iter_mut().for_each(|lines| lines.truncate(lead_depth));
    // Between two rows of grids, a further line belongs to the row that it is closer to.
    let closer = |line: &Nearby, rivals: &[Vec<Nearby>]| {
        rivals
            .iter()
            .flatten()
            .all(|rival| rival.phrases[0] != line.phrases[0] || line.gap < rival.gap)
    };
    for lines in lead.iter_mut() {
        lines.truncate(1 + lines[1..].iter().take_while(|line| closer(line, other)).count());
    }
    let is_free =
        |line: &Nearby| lead.iter().flatten().all(|taken| taken.phrases[0] != line.phrases[0]);
    for lines in other.iter_mut() {
        lines.truncate(1);
        lines.retain(|line| line.gap < 3.0 * line.height && is_free(line));
    }
    if depth(other) == 0 {
        other.iter_mut().for_each(Vec::clear);
    }
    above.into_iter().zip(below).map(|sides| in_order(with_one_caption(sides, lines))).collect()
}

/// Where no caption of a page has a number, adds those that stand in the margin beside every grid: a
/// `7` by its top corner, or `Puzzle 7` over `Easy`.
pub(crate) fn add_margins(
    grids: &[Rect],
    lines: &[Vec<Phrase>],
    captions: &mut [Vec<(usize, usize)>],
) {
    let text = |&(line, at): &(usize, usize)| lines[line][at].text.as_str();
    if captions.iter().flatten().any(|own| title::number(text(own)).is_some()) {
        return;
    }
    let side = |is_left| {
        grids.iter().map(|&grid| margin(grid, lines, is_left)).collect::<Option<Vec<_>>>()
    };
    let widest = |side: &[(f64, _)]| side.iter().map(|own| own.0).fold(0.0, f64::max);
    let sides = [true, false].into_iter().filter_map(side);
    let nearest = sides.min_by(|a, b| widest(a).total_cmp(&widest(b))).unwrap_or_default();
    for (caption, (_, phrases)) in captions.iter_mut().zip(nearest) {
        caption.splice(..0, phrases);
    }
}

/// The number and the level on one side of `grid`, after the distance of the number.
fn margin(grid: Rect, lines: &[Vec<Phrase>], is_left: bool) -> Option<(f64, Vec<(usize, usize)>)> {
    let gap = |rect: Rect| if is_left { grid.x0 - rect.x1 } else { rect.x0 - grid.x1 };
    let phrase = |&(line, at): &(usize, usize)| &lines[line][at];
    let is_beside = |own: &(usize, usize)| {
        let bounds = phrase(own).bounds;
        (grid.y0..grid.y1).contains(&bounds.center().y)
            && (0.0..4.0 * bounds.height()).contains(&gap(bounds))
    };
    let all = (0..lines.len()).flat_map(|line| (0..lines[line].len()).map(move |at| (line, at)));
    let (levels, others): (Vec<_>, Vec<_>) =
        all.filter(is_beside).partition(|own| title::lone_level(&phrase(own).text).is_some());
    let is_bare = |text: &str| NumberedTitle::of(text).is_some_and(|own| own.rest.is_empty());
    let mut numbers = others.into_iter().filter(|own| {
        let text = &phrase(own).text;
        is_bare(text) || title::is_caption(text) && !title::is_sentence(text)
    });
    // Several numbers label the rows, and so may one that stands further down.
    let number = numbers.next().filter(|_| numbers.next().is_none())?;
    let Phrase { text, bounds, .. } = phrase(&number);
    (title::is_caption(text) || bounds.y0 < grid.y0 + grid.height() / 9.0)
        .then(|| (gap(*bounds), [number].into_iter().chain(levels).collect()))
}

/// Where the lines on one side of a grid give its number, those on the other may be a heading, or the
/// caption of a grid that is absent.
fn with_one_caption(
    (mut above, mut below): (Vec<Nearby>, Vec<Nearby>),
    lines: &[Vec<Phrase>],
) -> (Vec<Nearby>, Vec<Nearby>) {
    let is_caption = |line: &&Nearby| {
        line.phrases.iter().any(|&(line, at)| title::is_caption(&lines[line][at].text))
    };
    match (above.iter().find(is_caption), below.iter().find(is_caption)) {
        (Some(upper), Some(lower)) if upper.gap <= lower.gap => below.clear(),
        (Some(_), Some(_)) => above.clear(),
        (None, Some(&Nearby { height, .. })) => above.retain(|line| line.height < 1.4 * height),
        _ => {}
    }
    (above, below)
}

/// Where only some grids have a caption, each line goes to the grid that it is closest to.
fn nearest(above: Vec<Vec<Nearby>>, below: Vec<Vec<Nearby>>) -> Vec<Vec<(usize, usize)>> {
    let all = || above.iter().chain(&below).filter_map(|lines| lines.first());
    let own = |lines: &Vec<Nearby>| {
        let is_own = |line: &&Nearby| {
            line.gap < 3.0 * line.height
                && all().all(|rival| rival.phrases[0] != line.phrases[0] || line.gap <= rival.gap)
        };
        lines.first().filter(is_own).map_or(Vec::new(), |line| line.phrases.clone())
    };
    let mut captions: Vec<_> =
        above.iter().zip(&below).map(|(above, below)| [own(above), own(below)].concat()).collect();
    // A line that only one grid of several has is more likely the heading of them all.
    if captions.len() > 2 && captions.iter().filter(|caption| !caption.is_empty()).count() == 1 {
        captions.iter_mut().for_each(Vec::clear);
    }
    captions
}

fn in_order((above, below): (Vec<Nearby>, Vec<Nearby>)) -> Vec<(usize, usize)> {
    above.into_iter().rev().chain(below).flat_map(|line| line.phrases).collect()
}

/// Whether a phrase may be a row or the whole of a typed grid, which no caption may swallow. A date has
/// ten characters, and may follow the number of its puzzle: `4 2027-01-03`.
pub(crate) fn may_be_cells(text: &str) -> bool {
    let length = text.chars().filter(|found| !found.is_whitespace()).count();
    let ends_sentence = text.contains(", ")
        && text.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_numeric));
    let is_date = |word: &str| {
        let parts = word.split(['-', '.', '/']).map(str::len);
        parts.clone().eq([4, 2, 2]) || parts.eq([2, 2, 4])
    };
    let is_dated =
        matches!(text.split_once(' '), Some((number, rest)) if number.len() < 5 && is_date(rest));
    length >= 9
        && length != 10
        && !is_dated
        && !ends_sentence
        && !text.contains(char::is_alphabetic)
        || text.split(' ').any(|word| word.len() >= 36 && !word.contains('/'))
}

/// The lines on one side of a grid, from the grid outwards, for as long as they keep together.
fn nearby(grids: &[Rect], index: usize, lines: &[Vec<Phrase>], is_above: bool) -> Vec<Nearby> {
    let grid = grids[index];
    let gap = |rect: Rect| if is_above { grid.y0 - rect.y1 } else { rect.y0 - grid.y1 };
    let aside = |a: Rect, b: Rect| Axis::X.span(a).gap(Axis::X.span(b));
    let others =
        || grids.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, &other)| other);
    let next_grid = others()
        .filter(|&other| aside(grid, other) < 0.0)
        .map(gap)
        .filter(|&gap| gap >= 0.0)
        .fold(f64::INFINITY, f64::min);
    let beside: Vec<Rect> =
        others().filter(|&other| Axis::Y.span(grid).gap(Axis::Y.span(other)) < 0.0).collect();
    let is_own = |phrase: &Phrase| {
        let (own, height) = (aside(grid, phrase.bounds), phrase.bounds.height());
        (-0.5 * height..next_grid).contains(&gap(phrase.bounds))
            && !may_be_cells(&phrase.text)
            && own < (20.0 * height - grid.width()).max(height) / 2.0
            && beside.iter().all(|&other| aside(other, phrase.bounds) > own.max(0.0))
    };
    let line = |(number, line): (usize, &Vec<Phrase>)| {
        let own: Vec<_> = line.iter().enumerate().filter(|(_, phrase)| is_own(phrase)).collect();
        let bounds = own.iter().map(|(_, phrase)| phrase.bounds).reduce(|a, b| a.union(b))?;
        let is_prose = own.iter().any(|(_, phrase)| phrase.text.chars().count() > MAX_CHARS);
        let phrases = own.iter().map(|&(at, _)| (number, at)).collect();
        Some(Nearby { phrases, gap: gap(bounds), height: bounds.height(), is_prose })
    };
    let mut found: Vec<_> = lines.iter().enumerate().filter_map(line).collect();
    sort_by(&mut found, |line| line.gap);
    // The last line of a page is its folio or its footer, unless it stands close to the grid.
    found.retain(|line| {
        is_above || line.phrases[0].0 + 1 < lines.len() || line.gap < 2.5 * line.height
    });
    let mut reach = None;
    let keeps_together = |line: &Nearby| {
        let limit =
            reach.map_or(0.2 * grid.height(), |reach: f64| reach).max(0.0) + 2.5 * line.height;
        reach = Some(line.gap + line.height);
        line.gap <= limit
    };
    found.into_iter().take_while(keeps_together).collect()
}
