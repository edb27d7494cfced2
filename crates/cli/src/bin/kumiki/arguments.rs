//! The command line.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, Parser, ValueEnum, ValueHint};
use kumiki::{DefaultInt, Emit, Language, Settings};
use kumiki_ir::passes::Registry;

use crate::report::{self, Failed};

/// A Standard ML compiler for WebAssembly
#[derive(Parser)]
#[command(
    name = "kumiki",
    version,
    after_help = "\
Examples:
  kumiki run hello.sml                   Compile and run
  kumiki build app.mlb -o app.wasm       Write a module for Wasmtime, Node or a browser
  kumiki check --types lib.sml           Show the top-level bindings
  kumiki build fib.sml --emit wat        Read the generated code"
)]
pub enum Command {
    /// Compile a program and run it
    Run(Run),
    /// Compile a program to a WebAssembly module
    Build(Build),
    /// Type-check a program
    Check(Check),
    /// Run passes on IR and print the result
    Opt(Opt),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(kumiki completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  kumiki run util.sml main.sml -- input.txt --verbose
  kumiki run app.mlb --dir ../data --max-heap 256M
  kumiki run app.wasm")]
pub struct Run {
    #[command(flatten)]
    pub program: Program,
    /// Let the program use this folder, besides the current one
    #[arg(long = "dir", value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub dirs: Vec<PathBuf>,
    /// Neither read nor write the cache of native code
    #[arg(long)]
    pub no_cache: bool,
    /// Write /tmp/perf-PID.map, so that `perf` names the program's functions
    #[arg(long)]
    pub perf_map: bool,
    /// The program's own arguments
    #[arg(last = true)]
    pub args: Vec<String>,
    #[command(flatten)]
    pub code: Code,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  kumiki build app.mlb -o app.wasm
  kumiki build lib.sml -o lib.wasm --js
  kumiki build fib.sml --emit ir -O0
  kumiki build fib.sml --emit cfg | dot -Tsvg > fib.svg")]
pub struct Build {
    #[command(flatten)]
    pub program: Program,
    /// Where to write; `-` is standard output [default: NAME.wasm, or standard output for text]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value_t, value_name = "STAGE")]
    pub emit: Emit,
    /// Also write NAME.mjs and NAME.d.mts, through which JavaScript uses the module
    #[arg(long, conflicts_with = "emit")]
    pub js: bool,
    /// Record source positions, and write a source map to OUT.map
    #[arg(short = 'g')]
    pub debug: bool,
    /// Leave the functions' names out of the module
    #[arg(long, conflicts_with = "debug")]
    pub strip: bool,
    #[command(flatten)]
    pub code: Code,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  kumiki check app.mlb\n  kumiki check --types lib.sml")]
pub struct Check {
    #[command(flatten)]
    pub program: Program,
    /// Print the top-level bindings
    #[arg(long)]
    pub types: bool,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  kumiki opt loop.kir --passes verify
  kumiki opt loop.kir --passes simplify-cfg,dead-code -o smaller.kir")]
pub struct Opt {
    /// A .kir file
    pub file: PathBuf,
    /// The passes to run, in order [default: those of `build`]
    #[arg(long, value_delimiter = ',', value_parser = pass_names())]
    pub passes: Vec<String>,
    /// Where to write; `-` is standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    pub output: PathBuf,
    /// Print the time of each pass
    #[arg(long)]
    pub timings: bool,
}

/// What to compile.
#[derive(Args)]
pub struct Program {
    /// Sources (.sml .sig .fun) and ML Basis files (.mlb) in order, or one .kir or .wasm file
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    /// The type that `int` stands for
    #[arg(long, value_enum, value_name = "TYPE", default_value = "int32")]
    default_int: IntType,
    /// Define $(NAME) for ML Basis files
    #[arg(long = "path-var", value_name = "NAME=VALUE", value_parser = definition)]
    pub path_vars: Vec<(String, String)>,
    /// Print the time of each phase
    #[arg(long)]
    pub timings: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum IntType {
    Int32,
    Int64,
    Intinf,
}

const TESTING: &str = "Testing the compiler";

/// What code to generate.
#[derive(Args, Default, PartialEq)]
pub struct Code {
    /// -O0 turns optimisation off
    #[arg(short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(0..=3))]
    level: Option<u8>,
    /// Limit the heap, call stacks included, as in 256M or 4G [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_heap: Option<u64>,
    /// Never collect garbage, for a smaller module that lives briefly
    #[arg(long, conflicts_with = "stress_collector")]
    no_collector: bool,
    /// Make the program print its collector's counts and times as it ends
    #[arg(long)]
    collector_stats: bool,
    /// Check the IR after each stage, and validate the module
    #[arg(long, help_heading = TESTING)]
    verify: bool,
    /// Collect at every allocation, and check the heap
    #[arg(long, help_heading = TESTING)]
    stress_collector: bool,
    /// Move all but a few frames of the call stack to the heap
    #[arg(long, help_heading = TESTING)]
    stress_depth: bool,
}

impl Program {
    /// The last file's name, without its extension.
    pub fn name(&self) -> &OsStr {
        let last = self.files.last();
        last.and_then(|file| file.file_stem()).unwrap_or_default()
    }

    /// Refuses a module as input, for an option that changes the generated code.
    pub fn must_have_source(&self) -> Result<(), Failed> {
        match Language::of_all(&self.files) {
            Ok(Language::Wasm) => Err(report::usage(
                "a `.wasm` file is already compiled, so options for its code have no effect",
                "give them to `kumiki build` with the source",
            )),
            _ => Ok(()),
        }
    }

    pub fn settings(&self) -> Settings {
        let default_int = match self.default_int {
            IntType::Int32 => DefaultInt::Int32,
            IntType::Int64 => DefaultInt::Int64,
            IntType::Intinf => DefaultInt::IntInf,
        };
        Settings {
            default_int,
            ..Settings::default()
        }
    }
}

impl Code {
    pub fn settings(&self, program: &Program) -> Result<Settings, Failed> {
        if *self != Code::default() {
            program.must_have_source()?;
        }
        let mut settings = program.settings();
        settings.optimize = self.level != Some(0);
        settings.verify = self.verify;
        let codegen = &mut settings.codegen;
        codegen.max_heap = self.max_heap.unwrap_or(codegen.max_heap);
        codegen.collector = !self.no_collector;
        codegen.collector_stats = self.collector_stats;
        codegen.stress_collector = self.stress_collector;
        codegen.stress_depth = self.stress_depth;
        Ok(settings)
    }
}

fn pass_names() -> PossibleValuesParser {
    let registry = Registry::default();
    let described = |(name, summary): (&str, &str)| {
        PossibleValue::new(name.to_owned()).help(summary.to_owned())
    };
    PossibleValuesParser::new(registry.iter().map(described))
}

fn definition(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

/// Bytes, with an optional binary unit.
fn size(text: &str) -> Result<u64, &'static str> {
    const FORM: &str = "write a number and K, M or G, as in 256M";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 10,
        "M" | "MB" | "MIB" => 20,
        "G" | "GB" | "GIB" => 30,
        _ => return Err(FORM),
    };
    let number: f64 = number.trim().parse().map_err(|_| FORM)?;
    match (number * f64::from(1 << shift)) as u64 {
        bytes @ 0x10_0000..=0x1_0000_0000 => Ok(bytes),
        _ => Err("the heap can be from 1M to 4G"),
    }
}
