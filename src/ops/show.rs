//! `show`: one page of a PDF or a picture, as it is read.

use givens_core::printed::Medium;
use givens_read::{ReadError, may_need_child};
use givens_vision::Shot;

use super::operation::{About, Operation, Takes, parse};
use super::rules::LanguageOptions;
use crate::options::{Number, Options, options};
use crate::pipeline::{
    CaseTimeOptions, PreparedOperation, Rejection, ReplyHead, ReplyWriter, RequestFault,
    RunContext, TimeOptions,
};
use crate::reply::Tally;

const MEDIA_TYPE: &str = "image/svg+xml";

pub(super) const OPERATION: Operation = Operation {
    about: About {
        name: "show",
        summary: "Draw a page of a PDF or a picture as it is read",
        description: "Gives a grey picture of what prints on one page, inside an SVG whose `viewBox` is in \
                      the units of `bounds`. Its `data-pages` says how many pages the file has.",
        example: &[("page", "1")],
        takes: Takes::Pages,
        is_quick: false,
    },
    options: AllOptions::specs,
    prepare: |pairs, _| {
        let (own, (time, _)): AllOptions = parse(pairs)?;
        let page = own.page.map_or(1, |page| page.0 as u32);
        let pixels = own.pixels.map_or(1400, |pixels| pixels.0 as u16);
        Ok(Box::new(Show { shot: Shot { page, area: None, pixels }, time }))
    },
    parts: &[],
    answers_cases: false,
    #[cfg(feature = "openapi")]
    returns: super::returns::Returns::File(|| vec![MEDIA_TYPE]),
};

options! {
    struct ShowOptions {
        /// The page, by its place in the file. The default is 1.
        page: Number<1, 100_000>,
        /// The longer side of the picture, in pixels. The default is 1400.
        pixels: Number<100, 3500>,
    }
}

type AllOptions = (ShowOptions, (TimeOptions, LanguageOptions));

struct Show {
    shot: Shot,
    time: TimeOptions,
}

impl PreparedOperation for Show {
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        let [file] = &context.files.manuscript[..] else {
            return Err(Rejection::unusable(RequestFault::NoPages));
        };
        // Only a file that may need a child process has the job's permit to start one.
        if !may_need_child(&file.bytes) {
            return Err(Rejection::unusable(RequestFault::NoPages));
        }
        // SVG has no signature: a file is one if it can be drawn as one.
        let medium = givens_read::medium(&file.bytes).unwrap_or(Medium::Svg);
        let budget = context.timed_budget(&self.time, &CaseTimeOptions::default());
        let crops = givens_vision::show(&file.bytes, medium, vec![self.shot.clone()], &budget);
        let crop = crops.map_err(ReadError::from)?.pop().flatten();
        let crop = crop.ok_or_else(|| match (medium, self.shot.page) {
            (Medium::Svg, 1) => Rejection::unusable(RequestFault::NoPages),
            (_, page) => Rejection::unusable(RequestFault::NoSuchPage { page }),
        })?;
        let [.., width, height] = crop.area;
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" data-pages=\"{}\">\n\
             <image width=\"{width}\" height=\"{height}\" href=\"data:image/png;base64,{}\"/>\n</svg>\n",
            crop.pages, crop.png
        );
        writer.begin(ReplyHead {
            media_type: MEDIA_TYPE,
            extension: Some("svg"),
            ..ReplyHead::default()
        });
        _ = writer.write(svg.into_bytes());
        Ok(Tally::default())
    }
}
