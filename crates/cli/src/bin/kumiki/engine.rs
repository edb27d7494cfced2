//! Running a module on the embedded Wasmtime.

use std::path::Path;

use wasmtime::{
    Cache, CacheConfig, Config, Engine, Linker, Module, ProfilingStrategy, Result, Store,
};
use wasmtime::{bail, error::Context};
use wasmtime_wasi::p1::{self, WasiP1Ctx};
use wasmtime_wasi::{FsPerms, I32Exit, WasiCtxBuilder};

use crate::arguments::Run;

pub const WASI: &str = "wasi_snapshot_preview1";

/// Compiles a module to native code, or finds it in the cache.
pub fn compile(wasm: &[u8], run: &Run) -> Result<Module> {
    let mut config = Config::new();
    // Only a native debugger reads these, and registering them slows every start.
    config.native_unwind_info(cfg!(windows));
    config.wasm_branch_hinting(true);
    if run.perf_map {
        config.profiler(ProfilingStrategy::PerfMap);
    }
    if !run.no_cache {
        // A program runs just as well where no cache folder can be made.
        config.cache(Cache::new(CacheConfig::new()).ok());
    }
    Module::new(&Engine::new(&config)?, wasm)
}

/// Runs a WASI command, and returns its exit status.
pub fn execute(module: &Module, run: &Run) -> Result<u8> {
    if let Some(import) = module.imports().find(|import| import.module() != WASI) {
        bail!(
            "the program imports {:?} {:?}, and `kumiki run` provides only WASI",
            import.module(),
            import.name()
        );
    }
    let mut linker = Linker::new(module.engine());
    p1::add_to_linker_sync(&mut linker, |context| context)?;
    // Wasmtime's `proc_exit` traps on a status above 125.
    let exit = |status: i32| -> Result<()> { Err(I32Exit(status).into()) };
    linker
        .allow_shadowing(true)
        .func_wrap(WASI, "proc_exit", exit)?;
    #[cfg(unix)]
    crate::direct_output::add_to_linker(&mut linker, module)?;

    let mut store = Store::new(module.engine(), context(run)?);
    let ran = linker.instantiate(&mut store, module).and_then(|instance| {
        #[cfg(target_os = "linux")]
        if let Some(memory) = instance.get_memory(&mut store, "memory") {
            ask_for_huge_pages(memory.data_ptr(&store), module.engine());
        }
        let start = instance.get_typed_func::<(), ()>(&mut store, "_start");
        start
            .context("the module is not a WASI command")?
            .call(&mut store, ())
    });
    match ran {
        Ok(()) => Ok(0),
        Err(error) => error.downcast().map(|I32Exit(status)| status as u8),
    }
}

/// Covers the address space that the memory may grow into. A refusal only leaves the pages small.
#[cfg(target_os = "linux")]
#[allow(
    unsafe_code,
    reason = "programs that allocate run 4% faster on average, and up to 16%"
)]
fn ask_for_huge_pages(memory: *mut u8, engine: &Engine) {
    use rustix::mm::{Advice, madvise};
    let reserved = engine.get_memory_reservation() as usize;
    // SAFETY: Wasmtime has mapped the range, and this advice changes no contents or permissions.
    _ = unsafe { madvise(memory.cast(), reserved, Advice::LinuxHugepage) };
}

fn context(run: &Run) -> Result<WasiP1Ctx> {
    let mut wasi = WasiCtxBuilder::new();
    wasi.inherit_stdio().allow_blocking_current_thread(true);
    wasi.arg(run.program.name().to_string_lossy())
        .args(&run.args);
    for (name, value) in std::env::vars_os().filter(|(name, _)| name != "PWD") {
        wasi.env(name.to_string_lossy(), value.to_string_lossy());
    }
    // The Basis resolves paths against `PWD` and the names of the preopened folders.
    let current = Path::new(".")
        .canonicalize()
        .context("cannot open the current folder")?;
    wasi.env("PWD", current.to_string_lossy());
    wasi.preopened_dir(".", ".", FsPerms::ReadWrite)
        .context("cannot open the current folder")?;
    for dir in &run.dirs {
        let mut open = || -> Result<()> {
            let mut names = vec![dir.canonicalize()?, std::path::absolute(dir)?];
            names.dedup();
            for name in names {
                wasi.preopened_dir(dir, name.to_string_lossy(), FsPerms::ReadWrite)?;
            }
            Ok(())
        };
        open().with_context(|| format!("cannot open the folder `{}`", dir.display()))?;
    }
    Ok(wasi.build_p1())
}
