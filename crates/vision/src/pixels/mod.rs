//! Sees grids in pixels, whether they come from a screen, a scanner or a camera.
//!
//! `seeds` finds areas that may be cells, and `mesh` grows each into a table along the lines that
//! `sides` finds, at any angle and round any bend. `patch` straightens a cell, the `network` classes
//! it, and `likeness` says whether that leaves a doubt.

pub(crate) mod cell;
pub(crate) mod classes;
mod likeness;
mod mesh;
mod network;
mod patch;
mod pyramid;
mod seeds;
mod sides;
mod view;

pub(crate) use cell::filling;
pub(crate) use likeness::{Likeness, Sight};
pub(crate) use mesh::meshes;
pub(crate) use patch::Patch;
pub(crate) use pyramid::Pyramid;
pub(crate) use sides::{Lines, weights};
pub(crate) use view::View;
