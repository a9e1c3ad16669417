//! `render`: a picture of one grid, a file for each grid, or a book.

mod figures;
mod levels;
mod options;
mod pack;

use givens_core::budget::Budget;
use givens_core::case::{Case, CaseFault};
use givens_core::error::CaseError;
use givens_core::language::Language;
use givens_core::message::{Message, Voice, Words};
use givens_engine::check::{Profile, is_same_name, usual_grade};
use givens_engine::logic::SentenceStyle;
use givens_read::{FileNames, Manuscript, ReadOptions};
use givens_render::{Book, Figure, Interior, MAX_PAGES, MAX_PUZZLES, Picture, RenderError};

use self::figures::{Wanted, unsound_notes};
use self::levels::{Difficulty, Levels};
use self::options::{BookOptions, Medium, PictureOptions};
use self::pack::Archive;
use super::operation::{About, Operation, PUZZLE, Takes, parse};
use super::rules::{ChosenRules, RuleOptions};
use crate::ops::messages::{CaseNumbers, PrintingFault};
use crate::options::Options;
use crate::pipeline::{
    CaseTimeOptions, InputOptions, PreparedOperation, Rejection, ReplyHead, ReplyWriter,
    RunContext, TimeOptions,
};
use crate::reply::Tally;
use crate::workers::Workers;

pub(super) const OPERATION: Operation = Operation {
    about: About {
        name: "render",
        summary: "Draw grids as SVG, PNG or PDF, or print a book",
        description: "A book follows the rules of print-on-demand services. It is refused if any case \
                      is unreadable, or if a puzzle does not have exactly one solution and `faults` does \
                      not ask for a marked copy.",
        example: &[("format", "pdf"), ("page", "6x9"), ("answers", "true")],
        takes: Takes::Puzzles(PUZZLE),
        is_quick: false,
    },
    options: AllOptions::specs,
    prepare: |pairs, voice| {
        let ((own, book), (rules, (input, time))): AllOptions = parse(pairs)?;
        let input = input.resolve::<AllOptions>()?;
        let symbols = input.symbols.as_ref().map(|symbols| symbols.alphabet().to_vec());
        let (picture, rules) = (own.picture(symbols)?, rules.resolve(Profile::Publish)?);
        Ok(Box::new(Render { voice, own, book, picture, rules, input, time }))
    },
    parts: &[],
    answers_cases: false,
    #[cfg(feature = "openapi")]
    returns: super::returns::Returns::File(|| {
        use strum::VariantArray;
        let media = Medium::VARIANTS.iter().map(|medium| medium.media_type());
        media.chain([Archive::MEDIA_TYPE]).collect()
    }),
};

type AllOptions =
    ((PictureOptions, BookOptions), (RuleOptions, (InputOptions, (TimeOptions, CaseTimeOptions))));

struct Render {
    voice: Voice,
    own: PictureOptions,
    book: BookOptions,
    picture: Picture,
    rules: ChosenRules,
    input: ReadOptions,
    time: (TimeOptions, CaseTimeOptions),
}

/// The difficulty of each figure, and its solutions if they were counted.
type Assessments = (Vec<Difficulty>, Vec<Option<u64>>);

/// What a request gets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Product {
    Picture(Medium),
    Pack(Medium),
    Book,
}

impl From<RenderError> for Rejection {
    fn from(error: RenderError) -> Self {
        Self::unusable(error)
    }
}

impl Render {
    fn language(&self) -> Language {
        self.voice.language
    }

    fn product(&self, context: &RunContext, cases: usize) -> Result<Product, Rejection> {
        let PictureOptions { format, pack, crop, millimetres, .. } = self.own;
        let is_bookish = cases > 1 || self.book.are_given();
        let usual = if is_bookish || crop == Some(true) { Medium::Pdf } else { Medium::Svg };
        let medium = format.unwrap_or_else(|| context.preferred(usual, Medium::media_type));
        let is_cropped = crop.unwrap_or(millimetres.is_some() && !is_bookish);
        let product = match medium {
            _ if self.book.preview.is_some() => Product::Book,
            _ if pack.is_some() && crop == Some(true) => Product::Pack(medium),
            _ if pack.is_some() => Product::Pack(format.unwrap_or(Medium::Svg)),
            Medium::Pdf if !is_cropped => Product::Book,
            _ => Product::Picture(medium),
        };
        let refusal = match product {
            _ if cases == 0 => PrintingFault::NoCases,
            Product::Picture(Medium::Pdf) if cases > 1 => PrintingFault::SeveralCropped { cases },
            Product::Picture(_) if cases > 1 => {
                PrintingFault::SeveralDrawn { medium: medium.into(), cases }
            }
            Product::Pack(_) if cases > MAX_PUZZLES => {
                PrintingFault::LargePack { cases, limit: MAX_PUZZLES }
            }
            _ if cases > MAX_PUZZLES => PrintingFault::LargeBook { cases, limit: MAX_PAGES },
            _ => return Ok(product),
        };
        Err(Rejection::unusable(refusal))
    }

    fn figures(
        &self,
        (cases, files): (&[Case], &FileNames),
        product: Product,
        threads: usize,
        budget: &Budget,
    ) -> Result<(Vec<Figure>, Assessments), Rejection> {
        let is_book = product == Product::Book;
        let wanted = Wanted {
            answers: self.own.answers == Some(true),
            faults: self.own.faults == Some(true),
            grades: self.book.grades == Some(true),
            sections: is_book && self.book.sections == Some(true),
            labels: self.book.labels != Some(false),
            is_book,
            is_for_print: !matches!(product, Product::Picture(_)),
            rules: &self.rules,
            style: SentenceStyle {
                is_for_page: false,
                language: self.language(),
                alphabet: self.picture.symbols.as_deref().unwrap_or_default(),
            },
        };
        let workers = Workers::new(threads.min(cases.len() / 16));
        let prepared = workers.map_chunks(cases, 1, budget, |index, case, budget| {
            let prepared = wanted.prepare(&case[0], budget);
            prepared.map_err(|error| refusal(index as u32 + 1, &case[0], files, &error))
        });
        prepared.into_iter().collect()
    }

    fn draw(&self, figure: &Figure, medium: Medium) -> Result<Vec<u8>, RenderError> {
        match medium {
            Medium::Svg => givens_render::svg(figure, &self.picture),
            Medium::Png => givens_render::png(figure, &self.picture),
            Medium::Pdf => givens_render::cropped_pdf(figure, &self.picture),
        }
    }

    /// `puzzle-007.svg` and `answer-007.svg`, by the number of the case.
    fn pack(
        &self,
        figures: &[Figure],
        medium: Medium,
        context: &RunContext,
        budget: &Budget,
    ) -> Result<Vec<u8>, Rejection> {
        let (mut archive, width) =
            (Archive::new(context.memory), figures.len().to_string().len().max(3));
        let workers = Workers::new(context.limits.threads.min(figures.len() / 4));
        // Only so many pictures are held before the archive has counted their memory.
        let at_once = 8 * context.limits.threads;
        for (first, figures) in (1..).step_by(at_once).zip(figures.chunks(at_once)) {
            let drawn = workers.map_chunks(figures, 1, budget, |at, figure, budget| {
                budget.poll().map_err(RenderError::from)?;
                self.files(&figure[0], first + at, width, medium)
            });
            for files in drawn {
                files?.iter().try_for_each(|(stem, bytes)| archive.add(stem, medium, bytes))?;
            }
        }
        archive.finish()
    }

    /// The stem and the bytes of the puzzle of this `case`, and of its answer if it has one.
    fn files(
        &self,
        figure: &Figure,
        case: usize,
        width: usize,
        medium: Medium,
    ) -> Result<Vec<(String, Vec<u8>)>, Rejection> {
        let label = figure.label.as_deref().filter(|_| self.own.by_label == Some(true));
        let stems = match label.and_then(pack::file_stem) {
            Some(label) => {
                let answer = format!("{label} - {}", self.language().pick("answer", "solución"));
                [label, answer]
            }
            None => ["puzzle", "answer"].map(|name| format!("{name}-{case:0width$}")),
        };
        let puzzle = Figure { solution: None, ..figure.clone() };
        let answer =
            figure.solution.as_ref().map(|_| Figure { faults: Vec::new(), ..figure.clone() });
        let file = |(stem, figure)| {
            let bytes = self.draw(&figure, medium).map_err(|error| {
                Rejection::unusable(CaseFault::Numbered { number: case, cause: error.into() })
            })?;
            Ok((stem, bytes))
        };
        stems.into_iter().zip([puzzle].into_iter().chain(answer)).map(file).collect()
    }

    /// The book of `figures`, whose captions get their levels here.
    fn book(
        &self,
        figures: &mut [Figure],
        difficulties: &[Difficulty],
        notes: &mut Vec<Message>,
    ) -> Result<Book, Rejection> {
        let (grades, sections) = (self.book.grades == Some(true), self.book.sections == Some(true));
        let levels = Levels { house: self.rules.levels.as_ref(), language: self.language() };
        let mut book = Book {
            language: self.language(),
            symbols: self.picture.symbols.clone(),
            ..self.book.book(figures.iter().any(|figure| figure.grid.is_variant()))
        };
        let mut regraded = Vec::new();
        if sections {
            book.sections = levels.sections(difficulties)?;
            // The running head has the level. A caption repeats it on request, but never contradicts it.
            for section in book.sections.iter().filter(|_| grades) {
                section
                    .figures
                    .iter()
                    .for_each(|&n| figures[n].level = Some(section.name.as_str().into()));
            }
        }
        for ((case, figure), difficulty) in
            (1..).zip(figures).zip(difficulties).filter(|_| !sections)
        {
            let (printed, rated) = (levels.printed(difficulty), levels.rated(difficulty));
            if let Some((printed, rated)) = printed.as_ref().zip(rated.as_ref())
                && !is_same_name(printed, rated)
                && usual_grade(printed).is_none_or(|grade| usual_grade(rated) != Some(grade))
            {
                regraded.push(case);
            }
            // `The Hard Way` has said its level already.
            let label = figure.label.as_deref().unwrap_or_default().to_lowercase();
            let printed = printed.filter(|level| !label.contains(&level.to_lowercase()));
            figure.level = rated.or(printed).map(Into::into);
        }
        notes.extend(
            CaseNumbers::of(regraded).map(|cases| PrintingFault::Regraded { cases }.into()),
        );
        if book.omits_title
            && (book.author.is_some() || book.imprint.is_some() || book.isbn.is_some())
        {
            notes.push(PrintingFault::NoFrontMatter.into());
        }
        Ok(book)
    }
}

impl PreparedOperation for Render {
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        let budget = context.timed_budget(&self.time.0, &self.time.1);
        let manuscript = context.open_manuscript(&self.input, &context.quota(&self.time.0))?;
        let product = self.product(context, manuscript.len())?;
        let cases = readable_cases(&manuscript)?;
        let (mut figures, (difficulties, solution_counts)) = self.figures(
            (&cases, manuscript.file_names()),
            product,
            context.limits.threads,
            &budget,
        )?;
        let mut notes = Vec::new();
        let (bytes, media_type, extension) = match product {
            Product::Picture(medium) => {
                (self.draw(&figures[0], medium)?, medium.media_type(), medium.into())
            }
            Product::Pack(medium) => {
                (self.pack(&figures, medium, context, &budget)?, Archive::MEDIA_TYPE, "zip")
            }
            Product::Book => {
                let book = self.book(&mut figures, &difficulties, &mut notes)?;
                let interior = Interior::new(&figures, &book)?;
                notes.extend(interior.notes());
                match self.book.preview {
                    Some(page) => (
                        givens_render::page_svg(&interior, page.0 as usize)?,
                        Medium::Svg.media_type(),
                        "svg",
                    ),
                    None => {
                        (givens_render::pdf(&interior, &budget)?, Medium::Pdf.media_type(), "pdf")
                    }
                }
            }
        };
        // The gravest notes go first, since the headers have room for only some.
        let is_picture = matches!(product, Product::Picture(_));
        let unsound = if is_picture { Vec::new() } else { unsound_notes(&cases, &solution_counts) };
        let notes = unsound.into_iter().chain(notes).chain(context.notes(&manuscript, &[]));
        let notes = notes.chain(manuscript.set_aside_notes()).chain(manuscript.case_notes());
        let notes = notes.map(|note| note.in_words(self.voice)).collect();
        writer.begin(ReplyHead { media_type, extension: Some(extension), seed: None, notes });
        _ = writer.write(bytes);
        Ok(Tally { cases: figures.len() as u32, ..Tally::default() })
    }
}

/// All the cases, or the refusal for the first that has no grid.
fn readable_cases(manuscript: &Manuscript) -> Result<Vec<Case>, Rejection> {
    let mut cases = Vec::with_capacity(manuscript.len());
    manuscript.try_for_each(|number, case| {
        case.grid
            .as_ref()
            .map_err(|error| refusal(number, &case, manuscript.file_names(), error))?;
        cases.push(case);
        Ok::<_, Rejection>(())
    })?;
    Ok(cases)
}

fn refusal(number: u32, case: &Case, files: &FileNames, error: &CaseError) -> Rejection {
    Rejection::of_case(number, case, files.of_case(number), error.clone()).with_code(error.code)
}
