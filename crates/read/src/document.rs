//! The two passes over one file.

use std::ops::ControlFlow;

use givens_core::book::Standing;
use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::memory::Unmetered;
use givens_core::message::Message;

use super::assemble::{Assembler, MAX_NOTES, Remarks, set_aside_notes};
use super::draft::unreadable;
use super::error::ReadError;
use super::error::ReadErrorKind::{TooLarge, Unusable};
use super::kept::KeptCases;
use super::list::List;
use super::options::ReadOptions;
use super::pass::{Halt, Pass};
use super::printed;
use super::quota::{Quota, ReadLimits};
use super::sniff::{Container, Keyed};
use crate::messages::FileFault;

/// Takes each case. Behind a pointer, so that the readers' loops are compiled once for all its users.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Case) -> ControlFlow<()>;

/// A file that is known to be readable.
pub(crate) struct Document<'a> {
    source: Source<'a>,
    pub(crate) counts: Counts,
    is_json: bool,
    /// Whether it is a PDF, a picture or a word processor's file.
    pub is_typeset: bool,
    pub remarks: Remarks,
    /// The first of the notes on its cases, each with its place.
    pub case_notes: Vec<Message>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    /// Unreadable ones too.
    pub cases: usize,
    /// The cases without the answers. A file that cannot be read has none.
    pub puzzles: usize,
    /// Puzzles whose answer is a grid of its own in the same file.
    pub(crate) answered: usize,
    /// Answers that stand apart, and have no puzzle yet.
    pub answers: usize,
    /// Grids that only the whole book can settle: examples, covers, and those with a pointer.
    pub(crate) unsettled: usize,
}

enum Source<'a> {
    List(Box<List<'a>>),
    Kept(KeptCases),
    Reread(Container<'a>, ReadOptions),
}

impl<'a> Document<'a> {
    fn new(source: Source<'a>, counts: Counts) -> Self {
        Self {
            source,
            counts,
            is_json: false,
            is_typeset: false,
            remarks: Remarks::default(),
            case_notes: Vec::new(),
        }
    }

    /// The first pass: tells the format, counts the cases, and finds whatever refuses them all.
    pub(crate) fn open(
        body: &'a [u8],
        options: &ReadOptions,
        quota: &Quota,
    ) -> Result<Self, ReadError> {
        let limits = quota.limits;
        if body.len() > limits.bytes {
            let message = FileFault::TooLarge { limit: limits.bytes };
            return Err(ReadError::new(TooLarge, message));
        }
        if options.strict {
            super::strict::check(body)?;
        }
        if options.pair_answers == Some(true) || options.as_read || options.reads_progress {
            return Self::open_general(body, options, quota);
        }
        let read_sample = &|sample: &[u8]| {
            let quota = Quota::new(ReadLimits::default(), quota.budget.clone(), &Unmetered);
            let document = Document::open_general(sample, options, &quota).ok()?;
            document.remarks.is_empty().then(|| document.cases())
        };
        let Some(list) = List::detect(body, options, read_sample, &quota.budget)? else {
            return Self::open_general(body, options, quota);
        };
        let (cases, is_json, source) = (list.len, list.is_json, Source::List(Box::new(list)));
        if cases > limits.cases {
            return Err(too_many(limits));
        }

        Ok(Self {
            is_json,
            ..Self::new(source, Counts { cases, puzzles: cases, ..Counts::default() })
        })
    }

    #[cfg(test)]
    pub(crate) fn has_template(&self) -> bool {
        matches!(self.source, Source::List(_))
    }

    /// [`Self::open`] without the template.
    pub(crate) fn open_general(
        body: &'a [u8],
        options: &ReadOptions,
        quota: &Quota,
    ) -> Result<Self, ReadError> {
        let container = Container::sniff(body, options, quota)?;
        let pair_answers = options.pair_answers.or(container.is_for_print().then_some(true));
        let is_book = options.is_book || container.is_typeset();
        let options = ReadOptions { pair_answers, is_book, ..options.clone() };

        let (mut kept, mut case_notes) = (Some(KeptCases::new(body.len())), Vec::new());
        let mut first_error = None;
        let (mut counts, mut is_usable) = (Counts::default(), false);
        let receive = &mut |case: Case| {
            counts.add(&case);
            // An editor can correct a case whose text was kept.
            is_usable |= case
                .details()
                .as_read
                .as_ref()
                .is_some_and(|kept| kept.text.is_some() || kept.is_sent_back)
                || !case.grid.as_ref().is_err_and(|error| error.code == ErrorCode::Unreadable);
            let is_own = case.details().in_book().standing == Standing::Own;
            for note in
                case.details().notes.iter().take(MAX_NOTES - case_notes.len()).filter(|_| is_own)
            {
                case_notes.push(note.clone().at(case.place(None)));
            }
            if let (1, Err(error)) = (counts.cases, &case.grid) {
                first_error = Some((error.clone(), case.line));
            }
            if kept.as_mut().is_some_and(|kept| !kept.push(case)) {
                kept = None;
            }
            if counts.cases > quota.limits.cases {
                Err(Halt::Refused(too_many(quota.limits)))
            } else {
                Ok(())
            }
        };
        let mut assembler = Assembler::new(Pass { options: &options, quota: Some(quota) }, receive);
        if let Err(Halt::Refused(error)) = container.read(&mut assembler) {
            return Err(error);
        }
        let promises = assembler.matter.map(|matter| matter.promises).unwrap_or_default();
        let remarks = Remarks { promises, ..assembler.remarks };
        // Judge text may announce no cases.
        if !is_usable && !matches!(&container, Container::Text(text) if text.trim() == "0") {
            return Err(nothing_readable(first_error, &container, &remarks));
        }
        let is_json = matches!(container, Container::Keyed(Keyed::Json, _));
        let is_typeset = container.is_typeset();
        let source = match kept.map(|kept| (quota.keep(kept.bytes), kept)) {
            Some((Ok(()), kept)) => Source::Kept(kept),
            _ => Source::Reread(container, options),
        };
        Ok(Self { source, counts, is_json, is_typeset, remarks, case_notes })
    }

    /// Stands for a file that cannot be read, among files that can.
    pub(crate) fn unusable(ReadError { cause, line, .. }: ReadError, body: &[u8]) -> Self {
        let mut kept = KeptCases::new(0);
        kept.push(Case::failed(unreadable(cause), line));
        let counts = Counts { cases: 1, ..Counts::default() };
        Self {
            is_typeset: printed::medium(body).is_some(),
            ..Self::new(Source::Kept(kept), counts)
        }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.is_json
    }

    /// All its cases at once.
    pub(crate) fn cases(&self) -> Vec<Case> {
        let mut cases = Vec::new();
        _ = self.for_each::<Visit>(&mut |case| {
            cases.push(case);
            ControlFlow::Continue(())
        });
        cases
    }

    /// The second pass: gives `visit` each case in order, until it breaks.
    #[inline]
    pub(crate) fn for_each<V>(&self, mut visit: V) -> ControlFlow<()>
    where
        V: FnMut(Case) -> ControlFlow<()>,
    {
        match &self.source {
            Source::List(list) => list.try_for_each(visit),
            Source::Kept(cases) => cases.try_for_each(visit),
            Source::Reread(container, options) => {
                let mut flow = ControlFlow::Continue(());
                let receive = &mut |case| {
                    flow = visit(case);
                    flow.continue_value().ok_or(Halt::Enough)
                };
                let outcome =
                    container.read(&mut Assembler::new(Pass { options, quota: None }, receive));
                debug_assert!(!matches!(outcome, Err(Halt::Refused(_))), "the passes disagree");
                flow
            }
        }
    }
}

impl Counts {
    #[inline]
    fn add(&mut self, case: &Case) {
        let details = case.details();
        self.cases += 1;
        if details.is_sent_back() {
            self.puzzles += 1;
            return;
        }
        self.puzzles += usize::from(!details.is_spare_answer);
        self.answers += usize::from(details.is_spare_answer);
        let book = details.in_book();
        let is_on_cover = details.page == Some(1);
        self.unsettled +=
            usize::from(book.standing != Standing::Own || book.pointer.is_some() || is_on_cover);
        self.answered += usize::from(details.answer_at.is_some());
    }
}

fn too_many(limits: ReadLimits) -> ReadError {
    ReadError::new(TooLarge, FileFault::TooManyCases { limit: limits.cases })
}

fn nothing_readable(
    first: Option<(CaseError, Option<u32>)>,
    container: &Container,
    remarks: &Remarks,
) -> ReadError {
    let is_empty = matches!(container, Container::Text(text) | Container::Keyed(_, text) if text.trim().is_empty());
    let mut hidden_sheets = remarks.set_aside.iter().filter(|aside| aside.place.line.is_none());
    let hidden_sheet = hidden_sheets.find_map(|aside| aside.place.sheet.as_deref());
    let refusal = match (first, container) {
        (Some((error, line)), _) => {
            let refusal = ReadError::new(Unusable, FileFault::NoneReadable { first: error.cause });
            ReadError { code: Some(error.code), ..refusal.at(line) }
        }
        (None, Container::PrintedFile(printed_file)) => {
            ReadError::new(Unusable, printed_file.lack())
        }
        (None, Container::Pages(_)) if !remarks.set_aside.is_empty() => {
            ReadError::new(Unusable, FileFault::NoGridShown)
        }
        (None, _) => {
            ReadError::new(Unusable, if is_empty { FileFault::Empty } else { FileFault::NoGrid })
        }
    };
    let with_remark = |cause, remark| Message::from(FileFault::WithRemark { cause, remark });
    refusal.map_cause(|cause| match container {
        _ if let Some(sheet) = hidden_sheet => {
            with_remark(cause, FileFault::HiddenSheets { sheet: sheet.into() }.into())
        }
        Container::Text(text) if is_source_code(text) => {
            with_remark(cause, FileFault::SourceCode.into())
        }
        Container::Text(text) if !text.is_empty() && !text.contains(['\n', '\r']) => {
            FileFault::NoLineEnd { cause }.into()
        }
        Container::Pages(_) | Container::PrintedFile(_) => {
            set_aside_notes(&remarks.set_aside, false).into_iter().fold(cause, with_remark)
        }
        _ => cause,
    })
}

/// Whether several of the first lines open or end as statements do.
fn is_source_code(text: &str) -> bool {
    const STARTS: [&str; 12] = [
        "#include",
        "#!/",
        "import ",
        "def ",
        "fn ",
        "func ",
        "function ",
        "class ",
        "public ",
        "return ",
        "(define",
        "constraint ",
    ];
    let is_code = |line: &&str| {
        STARTS.iter().any(|start| line.starts_with(start))
            || line.ends_with([';', '{']) && line.contains(['(', '=', '}'])
    };
    text.lines().take(500).map(str::trim).filter(is_code).nth(1).is_some()
}
