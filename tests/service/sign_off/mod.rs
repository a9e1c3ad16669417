//! A book as a whole: its numbers, pointers and promises, serials, and signing it off.

mod captions;
mod designs;
mod languages;
mod proofs;
mod serials;
mod typesetter;
