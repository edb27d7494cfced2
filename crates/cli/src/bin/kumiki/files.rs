//! Reading inputs and writing outputs.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use kumiki::{Diagnostic, Loader};
use tempfile::NamedTempFile;

/// No input is larger, and a device that never ends is not read for ever.
const MAX_INPUT: u64 = 256 << 20;

/// The file system, and path variables from the command line and then the environment.
pub struct Disk<'a> {
    variables: &'a [(String, String)],
    read: Vec<PathBuf>,
}

impl<'a> Disk<'a> {
    pub fn new(variables: &'a [(String, String)]) -> Self {
        Disk {
            variables,
            read: Vec::new(),
        }
    }

    /// Refuses an output that would replace a file that has been read.
    pub fn protect_inputs(&self, output: &Path) -> Result<(), Diagnostic> {
        let Ok(target) = output.canonicalize() else {
            return Ok(());
        };
        if self
            .read
            .iter()
            .any(|input| input.canonicalize().is_ok_and(|input| input == target))
        {
            return Err(refusal(output, "is one of the inputs"));
        }
        Ok(())
    }
}

impl Loader for Disk<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(MAX_INPUT + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_INPUT {
            return Err(io::Error::other(format!(
                "it is larger than {} MB",
                MAX_INPUT >> 20
            )));
        }
        self.read.push(path.to_owned());
        Ok(bytes)
    }

    fn identify(&mut self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    fn variable(&mut self, name: &str) -> Option<String> {
        let given = self.variables.iter().rfind(|variable| variable.0 == name);
        given
            .map(|variable| variable.1.clone())
            .or_else(|| std::env::var(name).ok())
    }
}

/// Refuses to replace SML, as `-o main.sml util.sml` would.
pub fn protect_source(output: &Path) -> Result<(), Diagnostic> {
    let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
    if matches!(
        extension.to_str(),
        Some("sml" | "sig" | "fun" | "ml" | "mlb")
    ) && output.exists()
    {
        return Err(refusal(output, "is a source file"));
    }
    Ok(())
}

/// Refuses to replace text that lacks the line with which `generated` announces itself, as
/// `main.sml --js` would the user's own `main.mjs`.
pub fn protect_handwritten(output: &Path, generated: &str) -> Result<(), Diagnostic> {
    let header = generated.lines().next().unwrap_or_default();
    if output.is_file()
        && fs::read(output).is_ok_and(|old| !String::from_utf8_lossy(&old).contains(header))
    {
        return Err(refusal(output, "exists, and Kumiki did not write it"));
    }
    Ok(())
}

fn refusal(output: &Path, reason: &str) -> Diagnostic {
    Diagnostic::unplaced(format!("the output `{}` {reason}", output.display()))
        .with_help("name another file with `-o`")
}

/// The device's names count too: they may lead to a file that the shell is appending to.
pub fn is_standard_output(path: &Path) -> bool {
    matches!(path.to_str(), Some("-" | "/dev/stdout" | "/dev/fd/1"))
}

/// Whether an output is a file, or will be, rather than a device or a pipe.
pub fn is_stored(path: &Path) -> bool {
    !is_standard_output(path) && (path.is_file() || !path.exists())
}

pub fn print(bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut stdout = io::stdout();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written
        .map_err(|cause| Diagnostic::unplaced(format!("cannot write to standard output: {cause}")))
}

/// Writes files that belong together. None is replaced until all have been written in full.
pub fn write(outputs: &[(&Path, &[u8])]) -> Result<(), Diagnostic> {
    let unwritable = |path: &Path, cause: io::Error| {
        Diagnostic::unplaced(format!("cannot write `{}`: {cause}", path.display()))
    };
    let mut staged = Vec::new();
    for &(path, bytes) in outputs {
        if is_standard_output(path) {
            print(bytes)?;
        } else if !is_stored(path) || path.is_symlink() && !path.exists() {
            // A device, a pipe or a link to no file yet is written to, not replaced.
            fs::write(path, bytes).map_err(|cause| unwritable(path, cause))?;
        } else {
            staged.push(stage(path, bytes).map_err(|cause| unwritable(path, cause))?);
        }
    }
    for (temporary, target) in staged {
        let replaced = temporary.persist(&target);
        replaced.map_err(|failure| unwritable(&target, failure.error))?;
    }
    Ok(())
}

/// A temporary file of `bytes`, and the file that it is to replace, found through any links.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    // Unlike the library's own way, this one gives the permissions of any new file.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let file = temporary.as_file_mut();
    file.write_all(bytes)?;
    if let Ok(existing) = fs::metadata(&target) {
        file.set_permissions(existing.permissions())?;
    }
    Ok((temporary, target))
}
