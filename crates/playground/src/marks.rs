//! Diagnostics, placed as the editor counts: in UTF-16 units.

use kumiki::{Color, Diagnostic, Outcome, Span};
use serde_json::{Value, json};

/// No more diagnostics than this reach the page.
const MAX_SHOWN: usize = 100;

pub fn describe<T>(outcome: &Outcome<T>, source: &str) -> Vec<Value> {
    // Spans count from after a byte-order mark.
    let body = source.trim_prefix('\u{feff}');
    let offset = |at: u32| {
        let before = &body[..body.floor_char_boundary(at as usize)];
        before.encode_utf16().count() + usize::from(body.len() < source.len())
    };
    let is_users = |span: &Span| outcome.sources.bytes(span.file) == body.as_bytes();
    let (errors, warnings): (Vec<_>, Vec<_>) =
        outcome.diagnostics.iter().partition(|d| d.is_error());
    let shown = errors.into_iter().chain(warnings).take(MAX_SHOWN);
    shown
        .map(|diagnostic| {
            let span = diagnostic.primary.as_ref().map(|label| label.span);
            json!({
                "severity": if diagnostic.is_error() { "error" } else { "warning" },
                "range": span.filter(is_users).map(|span| [offset(span.start), offset(span.end)]),
                "message": brief(diagnostic),
                "rendered": diagnostic.render(&outcome.sources, Color::Never),
            })
        })
        .collect()
}

/// Everything but the source lines, which a tooltip sits on.
fn brief(diagnostic: &Diagnostic) -> String {
    let label = diagnostic.primary.iter().map(|label| &label.message);
    let lines = std::iter::once(&diagnostic.message).chain(label);
    let lines = lines.chain(&diagnostic.notes).chain(&diagnostic.help);
    let lines: Vec<_> = lines
        .map(String::as_str)
        .filter(|line| !line.is_empty())
        .collect();
    lines.join("\n")
}
