//! A file that stays the start of all that was written to it, whatever the disk does.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Takes bytes into memory, which never fails, and keeps them until the file has taken them. Its clones are one spool.
#[derive(Clone)]
pub struct Spool(Arc<Mutex<Backlog>>);

struct Backlog {
    file: File,
    waiting: Vec<u8>,
}

impl Spool {
    /// One that goes on where `file` stands.
    pub fn new(file: File) -> Self {
        Self(Arc::new(Mutex::new(Backlog { file, waiting: Vec::new() })))
    }

    /// Hands the file what waits. After a failure, the next call goes on from the very byte.
    pub fn drain(&self) -> io::Result<()> {
        self.backlog().drain()
    }

    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.backlog().waiting.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Backlog {
    fn drain(&mut self) -> io::Result<()> {
        while !self.waiting.is_empty() {
            match self.file.write(&self.waiting) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => drop(self.waiting.drain(..count)),
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }
}

impl Drop for Backlog {
    /// Whoever must know whether all is written has drained it before.
    fn drop(&mut self) {
        let _ = self.drain();
    }
}
