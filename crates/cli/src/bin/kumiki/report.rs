//! Errors and warnings, on standard error.

use std::io::Write;

use kumiki::{Color, Diagnostic, Sources};

/// More warnings than this are counted but not shown. The frontend itself limits errors.
const MAX_WARNINGS: usize = 50;

/// A failure that has been reported, and its exit status.
pub enum Failed {
    Error = 1,
    Usage = 2,
}

impl From<Diagnostic> for Failed {
    fn from(error: Diagnostic) -> Self {
        print(&[error], &Sources::default());
        Failed::Error
    }
}

/// Reports a command line that makes no sense.
pub fn usage(message: impl Into<String>, help: &str) -> Failed {
    let error = Diagnostic::unplaced(message).with_help(help);
    print(&[error], &Sources::default());
    Failed::Usage
}

pub fn print(diagnostics: &[Diagnostic], sources: &Sources) {
    // This stream drops the colours unless it is a terminal that wants them.
    let mut stderr = anstream::stderr().lock();
    let mut warnings = 0_usize;
    for diagnostic in diagnostics {
        if !diagnostic.is_error() {
            warnings += 1;
            if warnings > MAX_WARNINGS {
                continue;
            }
        }
        let _ = writeln!(stderr, "{}\n", diagnostic.render(sources, Color::Always));
    }
    let _ = match warnings.saturating_sub(MAX_WARNINGS) {
        0 => Ok(()),
        1 => writeln!(stderr, "1 more warning is not shown"),
        more => writeln!(stderr, "{more} more warnings are not shown"),
    };
}
