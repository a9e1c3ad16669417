//! The real binary, driven as its users drive it: over a socket and from a shell.

mod access;
mod as_read;
mod book;
mod book_parts;
mod checking;
mod client;
mod command;
mod defaults;
mod docs;
mod hints;
mod integration;
mod judge;
mod limits;
mod operations;
mod overload;
mod printing;
mod protocol;
mod reading;
mod replies;
mod stored;
mod support;
mod variant_files;
mod variants;
mod vision;
