//! What the elaborator says. Every function here is off the path of a correct program.

mod advice;
mod coverage;
mod extensions;
mod mismatch;
mod misuse;
mod naming;
mod restriction;
mod show;
mod signature;
mod top_level;
mod unbound;

pub use coverage::Example;

/// "no arguments", "1 argument", "2 arguments".
fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

/// "`a`, `b` or `c`", with `conjunction` for "or", and cut short if it is long.
fn listed(items: impl IntoIterator<Item: std::fmt::Display>, conjunction: &str) -> String {
    const SHOWN: usize = 8;
    let mut items: Vec<_> = items.into_iter().map(|item| format!("`{item}`")).collect();
    if items.len() > SHOWN {
        let more = format!("{} more", items.len() - SHOWN + 1);
        items.splice(SHOWN - 1.., [more]);
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The candidate that `name` is most likely a slip for; the earliest of equally good ones.
fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let (folded, allowed) = (name.to_lowercase(), (name.len() / 3).min(3));
    let distance = |candidate: &'a str| {
        let is_close = candidate != name
            && name.len().abs_diff(candidate.len()) <= allowed
            && name.len() < 100;
        let distance =
            is_close.then(|| strsim::osa_distance(&folded, &candidate.to_lowercase()))?;
        (distance <= allowed).then_some((distance, candidate))
    };
    candidates
        .filter_map(distance)
        .min_by_key(|scored| scored.0)
        .map(|scored| scored.1)
}
