//! Counting the memory that one request holds.

use crate::messages;

messages! {
    /// A request needs more memory than it may have.
    #[derive(Copy)]
    pub enum OutOfMemory {
        Past { limit: usize } =>
            "the input needs more than the {limit} bytes of memory that it may take; send it in parts",
            "la entrada necesita más de los {limit} bytes de memoria que puede ocupar; envíela por partes";
    }
}

/// Whatever grows with the input is reserved here first. It stays reserved until the request ends.
pub trait MemoryMeter: Sync {
    fn reserve(&self, bytes: usize) -> Result<(), OutOfMemory>;
}

/// The meter of the command and the library, which have the machine to themselves.
pub struct Unmetered;

impl MemoryMeter for Unmetered {
    fn reserve(&self, _: usize) -> Result<(), OutOfMemory> {
        Ok(())
    }
}
