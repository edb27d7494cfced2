//! An instance of a compiled module, with just enough of WASI to hear from the runtime.

use kumiki_codegen::{Options, compile};
use kumiki_ir::Module;
use wasmi::{Caller, Config, Engine, Error, Linker, Store, WasmParams, WasmResults};

const WASI: &str = "wasi_snapshot_preview1";

pub struct Instance {
    store: Store<String>,
    instance: wasmi::Instance,
}

/// Options with a small heap, which is quick to set up.
pub fn small() -> Options {
    Options {
        max_heap: 4 << 20,
        ..Options::default()
    }
}

/// Every combination of the options that change how a program runs.
pub fn modes() -> impl Iterator<Item = Options> {
    [(true, false), (true, true), (false, false)]
        .into_iter()
        .flat_map(|(collector, stress_collector)| {
            [false, true].map(|stress_depth| Options {
                collector,
                stress_collector,
                stress_depth,
                ..small()
            })
        })
}

impl Instance {
    pub fn new(module: &Module, options: &Options) -> Instance {
        Instance::with_imports(module, options, |_| {})
    }

    pub fn with_imports(
        module: &Module,
        options: &Options,
        define: impl FnOnce(&mut Linker<String>),
    ) -> Instance {
        Instance::load(&compile(module, options).unwrap().wasm, define)
    }

    pub fn load(wasm: &[u8], define: impl FnOnce(&mut Linker<String>)) -> Instance {
        let mut config = Config::default();
        config.set_max_recursion_depth(4000);
        let engine = Engine::new(&config);
        let module = wasmi::Module::new(&engine, wasm).unwrap();
        let mut linker = Linker::new(&engine);
        linker.func_wrap(WASI, "fd_write", fd_write).unwrap();
        linker
            .func_wrap(WASI, "proc_exit", |status: i32| {
                Err::<(), _>(Error::i32_exit(status))
            })
            .unwrap();
        linker
            .func_wrap(WASI, "clock_time_get", |_: i32, _: i64, _: i32| 0)
            .unwrap();
        define(&mut linker);
        let mut store = Store::new(&engine, String::new());
        let instance = linker.instantiate_and_start(&mut store, &module).unwrap();
        Instance { store, instance }
    }

    pub fn call<R: WasmResults>(
        &mut self,
        export: &str,
        args: impl WasmParams,
    ) -> Result<R, Error> {
        self.instance
            .get_typed_func(&self.store, export)?
            .call(&mut self.store, args)
    }

    /// What was written to any file.
    pub fn output(&self) -> &str {
        self.store.data()
    }

    pub fn memory_size(&self) -> usize {
        self.instance
            .get_memory(&self.store, "memory")
            .unwrap()
            .data_size(&self.store)
    }
}

fn fd_write(mut caller: Caller<'_, String>, _: u32, vector: u32, _: u32, _: u32) -> u32 {
    let memory = caller.get_export("memory").unwrap().into_memory().unwrap();
    let (bytes, output) = memory.data_and_store_mut(&mut caller);
    let word = |address: u32| {
        u32::from_le_bytes(bytes[address as usize..][..4].try_into().unwrap()) as usize
    };
    output.push_str(str::from_utf8(&bytes[word(vector)..][..word(vector + 4)]).unwrap());
    0
}
