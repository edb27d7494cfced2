//! `kumiki build`: which files to write, and what goes into them.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use kumiki::{Emit, relative_url};

use crate::arguments::Build;
use crate::files;
use crate::report::{self, Failed};
use crate::session::Session;

pub fn build(command: &Build) -> Result<(), Failed> {
    let Build { program, emit, .. } = command;
    if command.debug || command.strip {
        program.must_have_source()?;
    }
    let output = output(command)?;
    let map = output.with_added_extension("map");
    let mut settings = command.code.settings(program)?;
    settings.codegen.names = !command.strip;
    settings.codegen.source_map_url = command.debug.then(|| relative_url(&map));

    let mut session = Session::of(program);
    let (artifact, javascript) = session.compile(settings, |pipeline| {
        if command.js {
            let built = pipeline.build_with_javascript(&output);
            built.map(|(module, javascript)| (module, Some(javascript)))
        } else {
            pipeline.build(*emit).map(|artifact| (artifact, None))
        }
    })?;
    let mut outputs = vec![(&*output, &*artifact.bytes)];
    outputs.extend(
        artifact
            .source_map
            .iter()
            .map(|json| (&*map, json.as_bytes())),
    );
    let [script, declarations] = ["mjs", "d.mts"].map(|extension| output.with_extension(extension));
    if let Some(javascript) = &javascript {
        for (path, text) in [
            (&script, &javascript.module),
            (&declarations, &javascript.declarations),
        ] {
            files::protect_handwritten(path, text)?;
            outputs.push((path, text.as_bytes()));
        }
    }
    for (path, _) in &outputs {
        session.disk.protect_inputs(path)?;
        files::protect_source(path)?;
    }
    files::write(&outputs)?;
    session.progress.phase_ended("write");
    Ok(())
}

fn output(command: &Build) -> Result<PathBuf, Failed> {
    let binary = command.emit == Emit::Wasm;
    let output = match &command.output {
        Some(output) => output.clone(),
        None if binary => Path::new(command.program.name()).with_added_extension("wasm"),
        None => "-".into(),
    };
    if command.js
        && !output
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("wasm"))
    {
        return Err(report::usage(
            "`--js` names its files after the module's",
            "give `-o` a file that ends in `.wasm`",
        ));
    }
    if binary && files::is_standard_output(&output) && io::stdout().is_terminal() {
        return Err(report::usage(
            "a binary module is not written to a terminal",
            "name a file with `-o`, or read it with `--emit wat`",
        ));
    }
    if binary && command.debug && !files::is_stored(&output) {
        return Err(report::usage(
            "`-g` writes a source map beside the module",
            "name a file with `-o`",
        ));
    }
    Ok(output)
}
