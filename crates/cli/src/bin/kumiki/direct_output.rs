//! WASI's `fd_write`, straight to standard output and standard error.
//!
//! Wasmtime's own passes each write through an asynchronous runtime, which takes longer than the
//! system call and has no option to avoid it. Another host function cannot call that one, so this
//! replaces it only where there can be no other descriptor to write to.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;

use wasmtime::{Caller, Extern, Linker, Module, Result};

use crate::engine::WASI;

/// The imports through which a descriptor can come to mean something else.
const CHANGE_DESCRIPTORS: [&str; 3] = ["path_open", "fd_close", "fd_renumber"];

/// WASI's numbers.
enum Errno {
    Again = 6,
    BadDescriptor = 8,
    Fault = 21,
    FileTooLarge = 22,
    Interrupted = 27,
    Io = 29,
    NoSpace = 51,
    Pipe = 64,
}

pub fn add_to_linker<T: 'static>(linker: &mut Linker<T>, module: &Module) -> Result<()> {
    let mut imports = module.imports();
    if imports.any(|import| CHANGE_DESCRIPTORS.contains(&import.name())) {
        return Ok(());
    }
    let Some(memory) = module.get_export_index("memory") else {
        return Ok(());
    };
    let stdout = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let stderr = File::from(io::stderr().as_fd().try_clone_to_owned()?);
    let fd_write = move |mut caller: Caller<T>, fd: u32, list: u32, count: u32, result: u32| {
        let memory = caller.get_module_export(&memory);
        let memory = memory.and_then(Extern::into_memory);
        let memory = memory.map_or(&mut [][..], |memory| memory.data_mut(&mut caller));
        let written = match fd {
            1 => write(&stdout, memory, list, count, result),
            2 => write(&stderr, memory, list, count, result),
            _ => Err(Errno::BadDescriptor),
        };
        written.map_or_else(|errno| errno as u32, |()| 0)
    };
    linker.func_wrap(WASI, "fd_write", fd_write)?;
    Ok(())
}

/// Writes from the first buffer of `list` that has any bytes, and stores how many at `result`.
fn write(
    mut stream: &File,
    memory: &mut [u8],
    list: u32,
    count: u32,
    result: u32,
) -> Result<(), Errno> {
    let span = |start: u32, length: u32| start as usize..start as usize + length as usize;
    let bytes = |start, length| memory.get(span(start, length)).ok_or(Errno::Fault);
    let (words, _) = bytes(list, count.saturating_mul(8))?.as_chunks();
    let (pairs, _) = words.as_chunks();
    let mut buffers = pairs.iter().map(|pair| pair.map(u32::from_le_bytes));
    let written = match buffers.find(|&[_, length]| length > 0) {
        Some([start, length]) => stream.write(bytes(start, length)?)?,
        None => 0,
    };
    let result = memory.get_mut(span(result, 4)).ok_or(Errno::Fault)?;
    result.copy_from_slice(&(written as u32).to_le_bytes());
    Ok(())
}

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::WouldBlock => Errno::Again,
            ErrorKind::FileTooLarge => Errno::FileTooLarge,
            ErrorKind::Interrupted => Errno::Interrupted,
            ErrorKind::StorageFull => Errno::NoSpace,
            ErrorKind::BrokenPipe => Errno::Pipe,
            _ => Errno::Io,
        }
    }
}
