//! Read bytes into cases, run one function over them, and write a result for each.
//!
//! The service and the command both turn an operation's options into a [`PreparedOperation`], and
//! run it on a [`RunContext`] into a [`ReplyWriter`]. Nothing here knows of HTTP.

mod batch;
mod case_operation;
mod chunk;
mod context;
mod extra;
mod gathering;
mod gzip;
mod messages;
mod outbox;
mod rejection;
mod results;
mod schedule;
mod shared_options;
mod worker;
mod writer;

pub(crate) use batch::{Batch, BatchOptions, OpenBatch};
pub(crate) use case_operation::CaseOperation;
pub(crate) use chunk::Chunk;
pub(crate) use context::{Limits, PreparedOperation, RunContext};
pub(crate) use gzip::{gunzip, is_gzip};
pub(crate) use messages::RequestFault;
pub(crate) use rejection::Rejection;
pub(crate) use results::{ReplyStyle, ResultBuffer};
pub(crate) use schedule::Wave;
pub(crate) use shared_options::{CaseTimeOptions, InputOptions, ReplyOptions, TimeOptions};
pub(crate) use worker::{ChunkWorker, Written};
pub(crate) use writer::{BufferedReply, ReplyHead, ReplyWriter};
