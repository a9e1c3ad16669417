//! The operations: each one's options, result and text, a file apiece.
//!
//! [`OPERATIONS`] is the one list from which come the routes, the subcommands and the OpenAPI paths.

mod analyze;
mod canonicalize;
mod convert;
mod duidoku;
mod explain;
mod gathered;
mod generate;
mod hint;
mod messages;
mod operation;
mod rate;
mod render;
mod repair;
mod report;
#[cfg(feature = "openapi")]
mod returns;
mod rules;
mod show;
mod solve;
#[cfg(test)]
mod tests;
mod validate;

pub(crate) use operation::{About, Operation, Takes};
#[cfg(all(test, feature = "openapi"))]
pub(crate) use returns::*;

pub(crate) static OPERATIONS: [Operation; 13] = [
    report::VALIDATE,
    solve::OPERATION,
    rate::OPERATION,
    explain::OPERATION,
    hint::OPERATION,
    canonicalize::OPERATION,
    analyze::OPERATION,
    repair::OPERATION,
    generate::OPERATION,
    duidoku::OPERATION,
    convert::OPERATION,
    render::OPERATION,
    show::OPERATION,
];
