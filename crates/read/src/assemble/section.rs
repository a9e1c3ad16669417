//! What the headings and the sentences so far say of the grids below them.

use givens_core::title;
use givens_core::title::{Force, Stated, Title};
use givens_core::vocabulary::{Cue, Kinds, Variant, terms};

/// After so many statements of rules, a section keeps only those that say something new.
const MAX_STATED: usize = 16;

/// Adds `stated` to the rules that are `kept`. Those stay few, since there are few kinds of rule.
pub(super) fn keep_stated(kept: &mut Vec<Stated>, stated: Vec<Stated>) {
    for rule in stated {
        let is_alike = |own: &Stated| (own.variant, own.force) == (rule.variant, rule.force);
        if kept.len() < MAX_STATED || !kept.iter().any(is_alike) {
            kept.push(rule);
        }
    }
}

#[derive(Default)]
pub(super) struct Section {
    level: Option<Box<str>>,
    /// The level of the last title, if that had no number. It holds until the next title.
    pub(super) running_level: Option<Box<str>>,
    /// The rules that its heading names, and those that the sentences above its grids state.
    named: Vec<Stated>,
    worded: Vec<Stated>,
    /// Whether a level heading stood between the heading of the variant and its first grid.
    has_inner_levels: bool,
    /// Whether a grid has come since the last heading.
    pub(super) has_grids: bool,
    /// The present page, until it shows a grid.
    page: Option<TextPage>,
    /// How many pages have ended.
    pages: u32,
}

/// What a page has said while it has shown no grid.
#[derive(Default)]
struct TextPage {
    level_before: Option<Box<str>>,
    levels: Vec<Box<str>>,
    variants: Vec<Variant>,
}

impl Section {
    pub(super) fn new() -> Self {
        Self { page: Some(TextPage::default()), ..Self::default() }
    }

    pub(super) fn level(&self) -> Option<&str> {
        self.running_level.as_deref().or(self.level.as_deref())
    }

    /// The headings and the sentences that speak of its rules.
    pub(super) fn sources(&self) -> impl Iterator<Item = &str> {
        self.named.iter().chain(&self.worded).map(|rule| &*rule.source)
    }

    /// The rules of the grid that has just come.
    #[inline]
    pub(super) fn take_grid(&mut self) -> Vec<Stated> {
        (self.has_grids, self.page) = (true, None);
        if self.named.is_empty() && self.worded.is_empty() {
            return Vec::new();
        }
        [&self.named[..], &self.worded].concat()
    }

    /// Ends a page, and says whether that was a cover or a list of contents. These speak of the
    /// whole book, so they give no level, and their rules only raise a doubt.
    pub(super) fn turn_page(&mut self) -> bool {
        let next = TextPage { level_before: self.level.clone(), ..TextPage::default() };
        self.pages += 1;
        let Some(ended) = self.page.replace(next) else { return false };
        let is_front = self.pages == 1 || ended.levels.len() > 1 || ended.variants.len() > 1;
        if is_front {
            self.level = ended.level_before.clone();
            self.page = Some(TextPage { level_before: ended.level_before, ..TextPage::default() });
            self.named.append(&mut self.worded);
            for rule in &mut self.named {
                let is_worded = matches!(rule.force, Force::Applies | Force::Likely)
                    && title::is_sentence(&rule.source);
                rule.force = if is_worded { Force::Likely } else { Force::Unread };
            }
        }
        is_front
    }

    /// Takes a heading. On a printed page, one that says nothing may be a running head.
    pub(super) fn head(&mut self, text: &str, title: &Title, is_printed: bool) {
        let level = title.level.filter(|_| !title.has_several_levels);
        let opens_part = title.is_classic || terms(text).any(|term| term.is(Cue::Part));
        let ends_variant = match level {
            _ if !title.variants.is_empty() => !title
                .stated()
                .map(|rule| rule.variant)
                .eq(self.named.iter().map(|rule| rule.variant)),
            _ if opens_part => true,
            Some(level) => {
                self.has_grids && !self.has_inner_levels && self.level.as_deref() != Some(level)
            }
            None => self.has_grids && !is_printed && text.contains(char::is_alphabetic),
        };
        if ends_variant {
            self.worded.clear();
            self.has_inner_levels = false;
        }
        if ends_variant || !title.variants.is_empty() {
            self.named = title.stated().collect();
        }
        // `Classic and Diagonal Sudoku` heads both.
        if title.is_classic {
            self.named.iter_mut().for_each(|rule| rule.force = Force::Unread);
        }
        if title.level.is_some() {
            self.has_inner_levels |= !self.has_grids && !self.named.is_empty() && !ends_variant;
            (self.level, self.running_level) = (level.map(Box::from), None);
        }
        self.has_grids &= !(ends_variant || title.level.is_some());
        if let Some(page) = &mut self.page {
            let is_new = |level: &&str| !page.levels.iter().any(|own| **own == **level);
            let new = level.filter(is_new).filter(|_| page.levels.len() < 2);
            page.levels.extend(new.map(Box::from));
            title.stated().for_each(|rule| page.add(rule.variant));
        }
    }

    /// Takes the opener of a section that has no level.
    pub(super) fn end_level(&mut self) {
        (self.level, self.running_level) = (None, None);
    }

    /// Takes the title of a list of lines, with the rules that its first line has had so far.
    pub(super) fn name_list(&mut self, title: &Title, mut stated: Vec<Stated>) {
        stated.retain(|rule| !self.named.contains(rule));
        // `Easy` below `Sudoku X` heads a part of that section.
        if !title.variants.is_empty() || title.level.is_none() || title.is_classic {
            self.named = title.stated().collect();
        }
        self.worded = stated;
    }

    /// Whether no grid has come on this page.
    pub(super) fn is_new_page(&self) -> bool {
        self.page.is_some()
    }

    /// Whether its sentences stand above their grids.
    pub(super) fn is_worded(&self) -> bool {
        !self.worded.is_empty()
    }

    /// Takes the rules of sentences that stand above the grids to come.
    pub(super) fn word(&mut self, mut stated: Vec<Stated>) {
        // `Pencil in a line of candidates` may be in any preface.
        stated.retain(|rule| {
            rule.variant != Variant::Drawn(Kinds::default()) || title::opens_rules(&rule.source)
        });
        if std::mem::take(&mut self.has_grids) {
            self.worded.clear();
        }
        if let Some(page) = &mut self.page {
            let applied = stated.iter().filter(|rule| rule.force == Force::Applies);
            applied.for_each(|rule| page.add(rule.variant));
        }
        keep_stated(&mut self.worded, stated);
    }
}

impl TextPage {
    fn add(&mut self, variant: Variant) {
        if self.variants.len() < 2 && !self.variants.contains(&variant) {
            self.variants.push(variant);
        }
    }
}
