//! The pixels that show a part of a page.

use std::borrow::Cow;

use kurbo::{Affine, Rect};

use super::pyramid::Pyramid;
use crate::canvas::Canvas;
use crate::scene::{Form, Mark};

pub(crate) struct View<'a> {
    pub(crate) picture: Cow<'a, Pyramid>,
    pub(crate) from_page: Affine,
}

impl<'a> View<'a> {
    /// The pixels of `mark` as they are, if it is a picture that nothing shows through.
    pub(crate) fn of_picture(mark: &'a Mark) -> Option<Self> {
        let Form::Picture(picture, placed) = &mark.form else { return None };
        let Rect { x1: width, y1: height, .. } = picture.tones.level(0).bounds();
        let from_page = Affine::scale_non_uniform(width, height) * placed.inverse();
        let is_plain =
            picture.opacity.is_none() && mark.ink.is_opaque() && mark.clip.areas.is_empty();
        is_plain.then_some(Self { picture: Cow::Borrowed(&picture.tones), from_page })
    }

    /// The pixels of the last of `marks`, if that is a plain picture of all of `core`. Otherwise they
    /// are painted onto a new `canvas`.
    pub(crate) fn of_marks(
        marks: &[&'a Mark],
        core: Rect,
        page: Rect,
        canvas: impl FnOnce() -> Canvas,
    ) -> Self {
        let on_top = marks.last().filter(|mark| mark.bounds.contains_rect(core));
        on_top.and_then(|mark| Self::of_picture(mark)).unwrap_or_else(|| {
            let mut canvas = canvas();
            marks.iter().for_each(|mark| canvas.paint(mark, page));
            canvas.into()
        })
    }
}

impl From<Canvas> for View<'_> {
    fn from(canvas: Canvas) -> Self {
        Self { picture: Cow::Owned(Pyramid::new(canvas.bitmap)), from_page: canvas.transform }
    }
}
