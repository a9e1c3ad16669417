//! Where grids lie along one direction of a sheet, of which only the filled rows or columns show.

use std::ops::Range;

/// The most empty rows or columns at the edges of a grid.
const MAX_EMPTY_EDGES: usize = 3;

pub(super) struct Axis {
    /// The runs of rows or columns that hold something, in order.
    stretches: Vec<Range<usize>>,
    /// Where grids can lie.
    pub(super) room: Range<usize>,
    /// How many rows follow, if the sheet is read in parts.
    pub(super) below: usize,
}

/// The place of one grid along an axis.
#[derive(Clone)]
pub(super) struct Slot {
    /// From its first filled row to its last.
    pub(super) filled: Range<usize>,
    /// Where it can start. There is no such place if it is too long or too short.
    pub(super) starts: Range<usize>,
    /// The length of its bands, if an empty row follows each.
    band: Option<usize>,
    /// Where it starts if the grids are evenly spaced.
    pub(super) in_step: Option<usize>,
}

impl Slot {
    fn new(filled: Range<usize>, starts: Range<usize>) -> Self {
        Self { filled, starts, band: None, in_step: None }
    }

    pub(super) fn is_faulty(&self) -> bool {
        self.starts.is_empty()
    }

    /// Whether both its edges are filled.
    pub(super) fn is_tight(&self, side: usize) -> bool {
        !self.is_faulty() && self.filled.len() >= side
    }

    /// The rows of the grid that starts at `start`.
    pub(super) fn rows(
        &self,
        start: usize,
        side: usize,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        let band = self.band;
        (0..side).map(move |index| start + index + band.map_or(0, |band| index / band))
    }
}

impl Axis {
    /// The axis that has these positions filled, which come in order.
    pub(super) fn new(filled: impl Iterator<Item = usize>, room: Range<usize>) -> Self {
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for at in filled {
            match stretches.last_mut() {
                Some(last) if last.end >= at => last.end = at + 1,
                _ => stretches.push(at..at + 1),
            }
        }
        Self { stretches, room, below: 0 }
    }

    pub(super) fn span(&self) -> Range<usize> {
        let ends = self.stretches.first().zip(self.stretches.last());
        ends.map_or(0..0, |(first, last)| first.start..last.end)
    }

    /// The ways to lay grids of `side` along it: with gaps between them, or all touching. `band` is
    /// the length of a box. No grid starts past `end`.
    pub(super) fn ways(&self, side: usize, band: Option<usize>, end: usize) -> Vec<Vec<Slot>> {
        let mut apart = self.apart(side, band);
        apart.retain(|slot| slot.filled.start < end);
        let tight = apart.iter().filter(|slot| slot.is_tight(side)).count();
        let faulty = apart.iter().filter(|slot| slot.is_faulty()).count();
        // Ten grids with a gap after each fill as many rows as eleven without.
        let are_gaps_sure = tight >= 2 && tight >= faulty;
        let mut ways = if are_gaps_sure { Vec::new() } else { self.touching(side, end) };
        let most: usize =
            apart.iter().map(|slot| (slot.filled.len() - 1).div_ceil(side).max(1)).sum();
        ways.retain(|touching| touching.len() <= most);
        if faulty == 0 {
            // The gaps may be the empty edges of grids that touch, though less likely if they fill the room.
            let fills = apart.first().zip(apart.last()).is_some_and(|(first, last)| {
                first.starts.start == self.room.start && last.starts.end - 1 + side == self.room.end
            });
            for touching in
                ways.drain(..).filter(|touching| touching.len() == apart.len()).collect::<Vec<_>>()
            {
                for (slot, other) in apart.iter_mut().zip(touching) {
                    slot.in_step = slot
                        .in_step
                        .or((fills && slot.starts.len() == 1).then_some(slot.starts.start));
                    slot.starts = slot.starts.start.min(other.starts.start)
                        ..slot.starts.end.max(other.starts.end);
                }
            }
        }
        if 2 * faulty > apart.len() {
            // An empty row inside each of two touching grids would pass for the gaps round a third.
            apart.iter_mut().for_each(|slot| slot.starts = 0..0);
        }
        ways.insert(0, apart);
        ways
    }

    fn touching(&self, side: usize, end: usize) -> Vec<Vec<Slot>> {
        let (span, below) = (self.span(), self.below);
        let length = if below > 0 { self.room.end + below - span.start } else { span.len() };
        let count = length.div_ceil(side);
        let spare = count * side - length;
        if count < 2 || spare > MAX_EMPTY_EDGES.min(side / 2) {
            return Vec::new();
        }
        let slot = |start: usize| {
            let first = self.stretches.partition_point(|stretch| stretch.end <= start);
            let end = self.stretches.partition_point(|stretch| stretch.start < start + side);
            let filled = match &self.stretches[first..end] {
                [] => start..start,
                own => own[0].start.max(start)..own[own.len() - 1].end.min(start + side),
            };
            Slot::new(filled, start..start + 1)
        };
        let starts = span.start.saturating_sub(spare).max(self.room.start)..=span.start;
        let starts = starts.filter(|start| start + count * side - below <= self.room.end);
        let way = |start| (start..end).step_by(side).take(count).map(slot).collect();
        starts.map(way).collect()
    }

    fn apart(&self, side: usize, band: Option<usize>) -> Vec<Slot> {
        // Where grouping from the top and from the bottom disagree, neither can be trusted.
        let [groups, others] = [false, true].map(|is_late| self.groups(side, band, is_late));
        let span = |group: &Range<usize>| {
            self.stretches[group.start].start..self.stretches[group.end - 1].end
        };
        let slot = |group: &Range<usize>| {
            let filled = span(group);
            let is_agreed = others
                .binary_search_by_key(&(group.start, group.end), |other| (other.start, other.end))
                .is_ok();
            if is_agreed && self.is_parted(group, side, band) {
                return Slot { band, ..Slot::new(filled.clone(), filled.start..filled.start + 1) };
            }
            let above = group.start.checked_sub(1).map(|above| self.stretches[above].end + 1);
            let below = self.stretches.get(group.end).map(|below| below.start - 1);
            let first = filled.end.saturating_sub(side).max(above.unwrap_or(self.room.start));
            let end =
                (below.unwrap_or(self.room.end) + 1).saturating_sub(side).min(filled.start + 1);
            let fits = is_agreed && could_be_grid(filled.len(), side);
            Slot::new(filled, if fits { first..end } else { 0..0 })
        };
        let mut slots: Vec<Slot> = groups.iter().map(slot).collect();
        keep_step(&mut slots, side);
        slots
    }

    /// Whether these stretches are the bands of one grid, with one empty row between each two.
    fn is_parted(&self, group: &Range<usize>, side: usize, band: Option<usize>) -> bool {
        let stretches = &self.stretches[group.clone()];
        let Some(band) = band.filter(|_| stretches.len() > 1) else { return false };
        let (start, end) = (stretches[0].start, stretches[stretches.len() - 1].end);
        let is_within_band =
            |stretch: &Range<usize>| (stretch.start - start) % (band + 1) + stretch.len() <= band;
        end - start + 1 == side + side / band && stretches.iter().all(is_within_band)
    }

    /// The stretches of each grid, grouped so that there are the fewest grids and faults.
    fn groups(&self, side: usize, band: Option<usize>, is_late: bool) -> Vec<Range<usize>> {
        // For the stretches before each index: the least cost, and where their last group starts.
        let mut best = vec![(0, 0)];
        for end in 1..=self.stretches.len() {
            let length = |start: usize| self.stretches[end - 1].end - self.stretches[start].start;
            let starts = (0..end)
                .rev()
                .take_while(|&start| start + 1 == end || length(start) < side + side / 2);
            let costs = starts.filter_map(|start| {
                let is_cut_off =
                    self.below > 0 && end == self.stretches.len() && length(start) <= side;
                let is_sound = is_cut_off
                    || could_be_grid(length(start), side)
                    || self.is_parted(&(start..end), side, band);
                let may_be = is_sound || start + 1 == end || length(start) <= side + 1;
                may_be.then(|| (best[start].0 + if is_sound { 2 } else { 3 }, start))
            });
            let least = costs
                .min_by_key(|&(cost, start)| (cost, if is_late { end - start } else { start }));
            best.push(least.unwrap_or_default());
        }
        let ends = std::iter::successors(Some(self.stretches.len()), |&end| Some(best[end].1));
        let mut groups: Vec<_> =
            ends.take_while(|&end| end > 0).map(|end| best[end].1..end).collect();
        groups.reverse();
        groups
    }
}

fn could_be_grid(filled: usize, side: usize) -> bool {
    (side - MAX_EMPTY_EDGES.min(side / 2)..=side).contains(&filled)
}

/// Says where each grid with an empty edge would start at the spacing of those that have none.
fn keep_step(slots: &mut [Slot], side: usize) {
    let anchors: Vec<(usize, usize)> = (0..slots.len())
        .filter(|&at| slots[at].is_tight(side))
        .map(|at| (at, slots[at].filled.start))
        .collect();
    let pitch_of = |pair: &[(usize, usize)]| {
        let (grids, rows) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        rows.is_multiple_of(grids).then_some(rows / grids)
    };
    for (at, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| slot.starts.len() > 1) {
        // The two anchors round it, or at either end the nearest two.
        let next = anchors.partition_point(|&(anchor, _)| anchor < at);
        let first = next.saturating_sub(1).min(anchors.len().saturating_sub(2));
        let Some(pair) = anchors.get(first..first + 2) else { return };
        let is_even = |pitch: &usize| {
            let others = anchors.windows(2).filter(|other| pitch_of(other) != Some(*pitch));
            others.take(2).count() < 2.min(anchors.len() - 1)
        };
        let start = pitch_of(pair)
            .filter(is_even)
            .and_then(|pitch| (pair[0].1 + at * pitch).checked_sub(pair[0].0 * pitch));
        slot.in_step = start.filter(|start| slot.starts.contains(start));
    }
}
