//! Intervals, rectangles and quarter turns. `y` grows downwards.

use givens_core::printed::Bounds;
use kurbo::{Affine, Rect};

/// An interval on one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub(crate) start: f64,
    pub(crate) end: f64,
}

impl Span {
    pub(crate) fn new(start: f64, end: f64) -> Self {
        Self { start, end }
    }

    pub(crate) fn len(self) -> f64 {
        self.end - self.start
    }

    pub(crate) fn middle(self) -> f64 {
        0.5 * (self.start + self.end)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The distance between the two, which is negative where they overlap.
    pub(crate) fn gap(self, other: Self) -> f64 {
        self.start.max(other.start) - self.end.min(other.end)
    }

    /// The part between two fractions of its length.
    pub(crate) fn part(self, from: f64, to: f64) -> Self {
        Self::new(self.start + from * self.len(), self.start + to * self.len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub(crate) fn span(self, rect: Rect) -> Span {
        match self {
            Self::X => Span::new(rect.x0, rect.x1),
            Self::Y => Span::new(rect.y0, rect.y1),
        }
    }

    /// The rectangle that has `own` on this axis.
    pub(crate) fn rect(self, own: Span, other: Span) -> Rect {
        let (x, y) = if self == Self::X { (own, other) } else { (other, own) };
        Rect::new(x.start, y.start, x.end, y.end)
    }
}

/// The share of `rect` that lies in `window`.
pub(crate) fn share_in(rect: Rect, window: Rect) -> f64 {
    rect.intersect(window).area() / rect.area()
}

/// The share of the smaller of two rectangles that lies in the other.
pub(crate) fn overlap(a: Rect, b: Rect) -> f64 {
    share_in(a, b).max(share_in(b, a))
}

pub(crate) fn from_bounds(bounds: Bounds) -> Rect {
    let [x0, y0, x1, y1] = bounds.map(f64::from);
    Rect::new(x0, y0, x1, y1)
}

pub(crate) fn to_bounds(Rect { x0, y0, x1, y1 }: Rect) -> Bounds {
    [x0, y0, x1, y1].map(|at| at as f32)
}

/// The transform that takes the unit square to `rect`.
pub(crate) fn from_unit(rect: Rect) -> Affine {
    Affine::new([rect.width(), 0.0, 0.0, rect.height(), rect.x0, rect.y0])
}

/// `rect` less a fraction of its size on each side.
pub(crate) fn shrunk(rect: Rect, fraction: f64) -> Rect {
    rect.inflate(-fraction * rect.width(), -fraction * rect.height())
}

/// The value that a fraction of `values` does not exceed, or 0 if there are none.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, fraction: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f64 * fraction).round() as usize, f64::total_cmp).1
}

/// A stable sort by a number. All callers share one copy of the library's sort, which is slow to compile.
pub(crate) fn sort_by<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    fn sort(order: &mut [(f64, usize)]) {
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    }
    if items.is_sorted_by_key(&key) {
        return;
    }
    let mut order: Vec<_> = items.iter().map(key).zip(0..).collect();
    sort(&mut order);
    // Each cycle of the permutation is followed once, and its places are marked as their own source.
    for start in 0..order.len() {
        let mut place = start;
        while order[place].1 != start && order[place].1 != place {
            let source = std::mem::replace(&mut order[place].1, place);
            items.swap(place, source);
            place = source;
        }
        order[place].1 = place;
    }
}

/// Sorts `items`, and gives the runs whose spans follow each other with gaps of at most `slack`.
pub(crate) fn chains<T>(items: &mut [T], slack: f64, span: impl Fn(&T) -> Span) -> Vec<&mut [T]> {
    sort_by(items, |item| span(item).start);
    let reach = std::cell::Cell::new(f64::NEG_INFINITY);
    let follows = |a: &T, b: &T| {
        reach.set(reach.get().max(span(a).end));
        span(b).start <= reach.get() + slack
    };
    items.chunk_by_mut(follows).collect()
}

/// The sets of indices below `count` that `pairs` link.
pub(crate) fn linked_sets(
    count: usize,
    pairs: impl IntoIterator<Item = (usize, usize)>,
) -> Vec<Vec<usize>> {
    fn root(parents: &mut [usize], mut index: usize) -> usize {
        while parents[index] != index {
            parents[index] = parents[parents[index]];
            index = parents[index];
        }
        index
    }
    let mut parents: Vec<usize> = (0..count).collect();
    for (a, b) in pairs {
        let (a, b) = (root(&mut parents, a), root(&mut parents, b));
        parents[a.max(b)] = a.min(b);
    }
    let mut sets = vec![Vec::new(); count];
    (0..count).for_each(|index| sets[root(&mut parents, index)].push(index));
    sets.retain(|set| !set.is_empty());
    sets
}

/// How many quarters something is turned clockwise, as answers are that stand on their heads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn(pub(crate) u8);

impl Turn {
    pub(crate) const ALL: [Self; 4] = [Self(0), Self(2), Self(1), Self(3)];

    /// The turn of a glyph with this transform, unless it is tilted or mirrored.
    pub(crate) fn of_glyph(transform: Affine) -> Option<Self> {
        let [x, y, ..] = transform.as_coeffs();
        let is_square = x.abs().min(y.abs()) <= 0.03 * x.abs().max(y.abs());
        let quarters = match x.abs() >= y.abs() {
            true => 2 * u8::from(x < 0.0),
            false => 1 + 2 * u8::from(y < 0.0),
        };
        // In a font `y` grows upwards.
        (is_square && transform.determinant() < 0.0).then_some(Self(quarters))
    }

    pub(crate) fn commonest(turns: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut counts = [0; 4];
        turns.into_iter().for_each(|turn| counts[usize::from(turn.0)] += 1);
        let count = |turn: &Self| counts[usize::from(turn.0)];
        Self::ALL.into_iter().rev().filter(|turn| count(turn) > 0).max_by_key(count)
    }

    pub(crate) fn is_sideways(self) -> bool {
        self.0 % 2 == 1
    }

    /// The transform that sets it upright.
    pub(crate) fn undo(self) -> Affine {
        let (cos, sin) = [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)][usize::from(self.0)];
        Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
    }

    /// Sets upright a table that is stored row by row.
    pub(crate) fn upright<T: Clone>(self, items: &[T], width: usize) -> Vec<T> {
        let height = items.len() / width;
        let source = |index: usize| match self.0 {
            0 => index,
            1 => index % height * width + (width - 1 - index / height),
            2 => items.len() - 1 - index,
            _ => (height - 1 - index % height) * width + index / height,
        };
        (0..items.len()).map(|index| items[source(index)].clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_shared_sort_is_the_stable_one() {
        let mut rng = givens_core::testing::rng(1);
        for count in 0..60 {
            let mut ours: Vec<(u8, u8)> =
                (0..count).map(|at| (rng.random_range(0..9), at)).collect();
            let mut plain = ours.clone();
            sort_by(&mut ours, |item| item.0.into());
            plain.sort_unstable();
            assert_eq!(ours, plain);
        }
    }
}
