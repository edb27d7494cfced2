//! Mutants of real programs and ML Basis files. Each must give IR that verifies, or errors that
//! render with a position; nothing may panic, or overflow a small stack.
//!
//! `KUMIKI_SEEDS=1000..2000` asks for other seeds than the usual few, and `KUMIKI_CORPUS` names a
//! folder of other files to mutate. A mutant that fails is saved, and its path is printed.

mod mutate;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use kumiki_frontend_sml::{Color, Compilation, DefaultInt, MemoryLoader, Options, Outcome, ir};

use mutate::{Dice, mutate};

fn seeds(usual: u64) -> Range<u64> {
    let Ok(range) = env::var("KUMIKI_SEEDS") else {
        return 0..usual;
    };
    let (start, end) = range.split_once("..").expect("KUMIKI_SEEDS is START..END");
    start.parse().unwrap()..end.parse().unwrap()
}

/// Every source and ML Basis file of the corpus, in a fixed order.
fn corpus() -> Vec<(PathBuf, Vec<u8>)> {
    let own = ["tests", "../cli/tests/programs", "../../examples"];
    let mut pending = match env::var_os("KUMIKI_CORPUS") {
        Some(folder) => vec![PathBuf::from(folder)],
        None => own.map(PathBuf::from).into(),
    };
    let mut files = Vec::new();
    while let Some(path) = pending.pop() {
        let extension = path.extension().unwrap_or_default();
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if matches!(extension.to_str(), Some("sml" | "sig" | "fun" | "mlb")) {
            let text = fs::read(&path).unwrap();
            files.push((path, text));
        }
    }
    files.sort();
    files
}

/// The product, having checked that the diagnostics account for it.
fn product<T>(outcome: Outcome<T>) -> Option<T> {
    for diagnostic in &outcome.diagnostics {
        let text = diagnostic.render(&outcome.sources, Color::Never);
        assert!(text.contains("-->"), "{text}");
        assert!(!diagnostic.message.starts_with("internal error"), "{text}");
    }
    let failed = outcome.diagnostics.iter().any(|d| d.is_error());
    assert_eq!(outcome.value.is_none(), failed);
    outcome.value
}

/// Says whether the program got as far as IR.
fn compile(path: &Path, loader: &mut MemoryLoader, dice: &mut Dice) -> bool {
    let options = Options {
        optimize: dice.below(4) > 0,
        locations: dice.below(4) == 0,
        default_int: match dice.below(8) {
            0 => DefaultInt::Int64,
            1 => DefaultInt::IntInf,
            _ => DefaultInt::Int32,
        },
        ..Options::default()
    };
    let compilation = Compilation::new([path], loader).options(options);
    match dice.below(12) {
        0 => drop(product(compilation.dump_ast())),
        1 => drop(product(compilation.dump_core())),
        2 => drop(product(compilation.types())),
        _ => {
            let module = product(compilation.lower());
            return module.inspect(|ir| ir::verify(ir).unwrap()).is_some();
        }
    }
    false
}

#[test]
fn mutants_compile_or_are_refused() {
    let files = corpus();
    let add = |loader: MemoryLoader, (path, text): &(PathBuf, Vec<u8>)| loader.with(path, &**text);
    let mut loader = files.iter().fold(MemoryLoader::default(), add);
    let (projects, sources): (Vec<_>, Vec<_>) = files
        .iter()
        .partition(|(path, _)| path.extension().unwrap() == "mlb");
    let (seeds, mut lowered, mut failures) = (seeds(600), 0, Vec::new());
    for seed in seeds.clone() {
        let dice = &mut Dice::new(seed);
        let is_project = seed % 8 == 0 && !projects.is_empty() || sources.is_empty();
        let (original, text) = dice.pick(if is_project { &projects } else { &sources });
        let name = Path::new("mutant").with_extension(original.extension().unwrap());
        let (path, mutant) = (original.with_file_name(&name), mutate(text, dice));
        loader = loader.with(&path, &*mutant);
        // A stack overflow ends the process, and says only the name of the thread.
        let worker = thread::Builder::new().name(format!("seed {seed}"));
        let outcome = thread::scope(|scope| {
            let run = || compile(&path, &mut loader, dice);
            let worker = worker.stack_size(1 << 20).spawn_scoped(scope, run);
            worker.unwrap().join()
        });
        match outcome {
            Ok(true) => lowered += 1,
            Ok(false) => {}
            Err(_) => {
                let saved = format!("{}/{seed}-{}", env!("CARGO_TARGET_TMPDIR"), name.display());
                fs::write(&saved, mutant).unwrap();
                failures.push(format!("{saved}, from {}", original.display()));
            }
        }
    }
    let count = seeds.end - seeds.start;
    println!("{lowered} of {count} mutants reached IR");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(lowered >= count / 50, "lowering was hardly tested");
}
