//! The service: axum over the [operations](crate::ops).

mod admitted;
mod app;
mod body;
mod body_buffer;

mod capacity;
mod compression;
mod connection;
mod disconnect;
mod handler;
mod headers;
mod job;
mod job_memory;
mod log;
mod messages;
mod metrics;
#[cfg(all(test, feature = "openapi"))]
mod openapi;
mod pages;
mod problem;
mod request_id;
mod request_log;
mod response;
mod routes;
mod server;
mod settings;
mod shutdown;
mod stream;
#[cfg(test)]
mod tests;
mod unpack;
mod web;

pub(crate) use headers::{COMMAND, FILE_NAME, NOTE, SEED};
pub(crate) use pages::OPENAPI;
pub(crate) use server::serve;
pub(crate) use settings::{Settings, token_in_file};
