//! Compiles and runs SML programs, and compares what they print.
//!
//! To add a test, put `NAME.sml` (or `.mlb`, `.kir`) and `NAME.ok` anywhere under `tests/programs`.
//! `NAME.ok` holds standard output and standard error merged, then the line `Nonzero exit status.`
//! if the program fails. `NAME.stdin` is its input, if there is one. Each program runs in an empty
//! folder, three times: by default, at `-O0`, and under the stress modes. Two comments are read:
//!
//! - `(* test: large *)` spares the program the collection at every allocation.
//! - `(* flags: --default-int int64 *)` adds options.
//!
//! The environment points the runner at another folder in this format, which is that of MLton's
//! regression suite; there, a program without a `.ok` only has to succeed.
//!
//! | Variable | Meaning |
//! | --- | --- |
//! | `KUMIKI_SUITE` | The folder |
//! | `KUMIKI_NAMES` | A file that names the programs, without extensions; by default, all |
//! | `KUMIKI_COMPILE_ONLY` | Names, between spaces, of programs that are not to be run |
//! | `KUMIKI_REJECT` | If set, each program must be rejected with a position |
//! | `KUMIKI_BINARY` | Another `kumiki` to test |

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use libtest_mimic::{Arguments, Failed, Trial};

/// Ends a program that hangs.
const PATIENCE: Duration = Duration::from_secs(120);

fn main() {
    let suite = env::var_os("KUMIKI_SUITE").map(PathBuf::from);
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    let root = suite
        .as_ref()
        .unwrap_or(&own)
        .canonicalize()
        .expect("the suite's folder");
    let programs = match env::var_os("KUMIKI_NAMES") {
        Some(list) => {
            let names = fs::read_to_string(list).expect("the list of names");
            names
                .split_whitespace()
                .map(|name| root.join(format!("{name}.sml")))
                .collect()
        }
        None => find(&root, suite.is_none()),
    };
    let compile_only = env::var("KUMIKI_COMPILE_ONLY").unwrap_or_default();

    let mut trials = Vec::new();
    for program in programs {
        let name = program
            .strip_prefix(&root)
            .unwrap()
            .with_extension("")
            .display()
            .to_string();
        if env::var_os("KUMIKI_REJECT").is_some() {
            trials.push(Trial::test(name, move || reject(&program)));
            continue;
        }
        let text = String::from_utf8_lossy_owned(fs::read(&program).expect(&name));
        let own_flags = text
            .split_once("(* flags:")
            .and_then(|(_, rest)| rest.split_once("*)"));
        let stress = match text.contains("(* test: large *)") {
            true => "--stress-depth",
            false => "--stress-depth --stress-collector",
        };
        let run = !compile_only.split_whitespace().any(|listed| listed == name);
        for (mode, flags) in [("default", ""), ("O0", "-O0"), ("stress", stress)] {
            let flags = format!("--verify {flags} {}", own_flags.unwrap_or_default().0);
            let program = program.clone();
            trials.push(Trial::test(format!("{name}::{mode}"), move || {
                test(&program, &flags, run)
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// The programs under `folder`. A file without a `.ok` may be part of another's project.
fn find(folder: &Path, needs_ok: bool) -> Vec<PathBuf> {
    let mut programs = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            programs.extend(find(&path, needs_ok));
        } else if path.extension().is_some_and(|extension| {
            ["sml", "mlb", "kir"]
                .iter()
                .any(|known| extension == *known)
        }) && (!needs_ok || path.with_extension("ok").exists())
        {
            programs.push(path);
        }
    }
    programs.sort();
    programs
}

fn test(program: &Path, flags: &str, run: bool) -> Result<(), Failed> {
    let (build, work) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let module = build
        .path()
        .join(program.with_extension("wasm").file_name().unwrap());
    // Building apart from running keeps warnings out of the output.
    let (status, messages) = finish(
        kumiki()
            .arg("build")
            .arg(program)
            .args(flags.split_whitespace())
            .arg("-o")
            .arg(&module),
    )?;
    if !status.success() {
        return Err(format!(
            "the build failed ({status}):\n{}",
            String::from_utf8_lossy(&messages)
        )
        .into());
    }
    if !run {
        return Ok(());
    }
    let stdin = File::open(program.with_extension("stdin")).map_or(Stdio::null(), Stdio::from);
    let (status, mut output) = finish(
        kumiki()
            .args(["run", "--no-cache"])
            .arg(&module)
            .current_dir(&work)
            .stdin(stdin),
    )?;
    if !status.success() {
        output.extend(b"Nonzero exit status.\n");
    }
    match fs::read(program.with_extension("ok")) {
        Ok(expected) => compare(&expected, &output),
        Err(_) if status.success() => Ok(()),
        Err(_) => Err(String::from_utf8_lossy(&output).into()),
    }
}

fn reject(program: &Path) -> Result<(), Failed> {
    let (status, messages) = finish(kumiki().arg("check").arg(program))?;
    let messages = String::from_utf8_lossy(&messages);
    let position = format!("{}:", program.file_name().unwrap().display());
    match status.code() {
        Some(1) if messages.contains(&position) => Ok(()),
        _ => Err(format!("not rejected with a position ({status}):\n{messages}").into()),
    }
}

fn compare(expected: &[u8], actual: &[u8]) -> Result<(), Failed> {
    if expected == actual {
        return Ok(());
    }
    let same = expected
        .iter()
        .zip(actual)
        .take_while(|(a, b)| a == b)
        .count();
    let line = expected[..same]
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count();
    let excerpt = |text| {
        let text = String::from_utf8_lossy(text);
        text.lines()
            .skip(line)
            .take(5)
            .map(|line| format!("  {line:.200}\n"))
            .collect::<String>()
    };
    Err(format!(
        "from line {}, expected\n{}but got\n{}",
        line + 1,
        excerpt(expected),
        excerpt(actual)
    )
    .into())
}

fn kumiki() -> Command {
    Command::new(env::var_os("KUMIKI_BINARY").unwrap_or(env!("CARGO_BIN_EXE_kumiki").into()))
}

/// Runs a command to its end, and returns its two outputs merged.
fn finish(command: &mut Command) -> Result<(ExitStatus, Vec<u8>), Failed> {
    let log = tempfile::NamedTempFile::new()?;
    let (stdout, stderr) = (log.as_file().try_clone()?, log.as_file().try_clone()?);
    let mut child = command.stdout(stdout).stderr(stderr).spawn()?;
    let start = Instant::now();
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok((status, fs::read(&log)?));
        }
        if start.elapsed() > PATIENCE {
            child.kill()?;
            child.wait()?;
            return Err(format!("still running after {PATIENCE:?}").into());
        }
        thread::sleep(start.elapsed() / 20 + Duration::from_millis(1));
    }
}
