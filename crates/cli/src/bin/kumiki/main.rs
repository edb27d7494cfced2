//! The `kumiki` command: arguments, files, printing and the embedded engine.
#![allow(
    clippy::result_large_err,
    reason = "an error ends the run, so it is moved only a few times"
)]

mod arguments;
mod build;
#[cfg(unix)]
mod direct_output;
mod engine;
mod files;
mod progress;
mod report;
mod session;

use std::process::ExitCode;
use std::{panic, slice, thread};

use clap::{CommandFactory, Parser};
use kumiki::{Diagnostic, Emit, Settings};

use arguments::{Check, Command, Opt, Run};
use report::Failed;
use session::Session;

/// The compiler makes many small allocations, on which the system's allocator is much slower.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How deep a program may nest, and a stack that is ample for it. Only touched pages cost memory.
const MAX_NESTING: u32 = 5_000;
const STACK_SIZE: usize = 128 << 20;

fn main() -> ExitCode {
    // A closed pipe ends this process quietly, as it does any other filter.
    sigpipe::reset();
    let command = Command::parse();
    let worker = thread::Builder::new().stack_size(STACK_SIZE);
    let status = match worker.spawn(move || execute(&command)) {
        Ok(worker) => worker.join().unwrap_or_else(|e| panic::resume_unwind(e)),
        Err(cause) => Err(Diagnostic::unplaced(format!("cannot start: {cause}")).into()),
    };
    ExitCode::from(status.unwrap_or_else(|failed| failed as u8))
}

fn execute(command: &Command) -> Result<u8, Failed> {
    match command {
        Command::Run(command) => return run(command),
        Command::Build(command) => build::build(command),
        Command::Check(command) => check(command),
        Command::Opt(command) => opt(command),
        Command::Completions { shell } => completions(*shell),
    }
    .map(|()| 0)
}

fn run(command: &Run) -> Result<u8, Failed> {
    let Run { program, code, .. } = command;
    let mut session = Session::of(program);
    let wasm = session.compile(code.settings(program)?, |all| all.build(Emit::Wasm))?;
    let progress = &mut session.progress;
    progress.show();
    let module = engine::compile(&wasm.bytes, command);
    progress.phase_ended("native code");
    progress.hide();
    let status = module.and_then(|module| engine::execute(&module, command));
    progress.phase_ended("run");
    Ok(status.map_err(|error| Diagnostic::unplaced(format!("{error:#}")))?)
}

fn check(Check { program, types }: &Check) -> Result<(), Failed> {
    let mut session = Session::of(program);
    if !types {
        return session.compile(program.settings(), |pipeline| pipeline.check());
    }
    let bindings = session.compile(program.settings(), |pipeline| pipeline.types())?;
    let text: String = bindings.into_iter().map(|binding| binding + "\n").collect();
    Ok(files::print(text.as_bytes())?)
}

fn opt(command: &Opt) -> Result<(), Failed> {
    let mut session = Session::new(slice::from_ref(&command.file), &[], command.timings);
    let settings = Settings {
        verify: true,
        ..Settings::default()
    };
    let module = session.compile(settings, |pipeline| match command.passes[..] {
        [] => pipeline.ir(),
        _ => pipeline.passes(&command.passes),
    })?;
    files::protect_source(&command.output)?;
    files::write(&[(&command.output, module.to_string().as_bytes())])?;
    session.progress.phase_ended("write");
    Ok(())
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failed> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "kumiki", &mut script);
    Ok(files::print(&script)?)
}
