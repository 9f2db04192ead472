//! The `defilade` program.

use std::process::ExitCode;

/// A battle reads a large map at random and makes many small, short-lived lists. This allocator is quick at the latter,
/// and asks the system for large pages, which spare the former most of its misses in the page tables.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    defilade::main(std::env::args_os()).into()
}
