//! Pipes, links and permissions.

use std::fs::{self, Permissions};
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::{Folder, HELLO, text};

const SIGPIPE: i32 = 13;

#[test]
fn a_closed_pipe_ends_everything_quietly() {
    let folder = Folder::with(&[("yes.sml", r#"val () = while true do print "y\n""#)]);
    for arguments in [
        "run yes.sml",
        "build yes.sml --emit hex",
        "completions bash",
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = folder.command(arguments).stdout(closed).output().unwrap();
        assert_eq!(text(&output.stderr), "");
        assert_eq!(output.status.signal(), Some(SIGPIPE), "{arguments}");
    }
}

#[test]
fn output_waits_for_a_stream_that_does_not_block() {
    let source = r#"val () = print (CharVector.tabulate (3000000, fn i => chr (i mod 251)))"#;
    let folder = Folder::with(&[("a.sml", source)]);
    let (mut reader, writer) = UnixStream::pair().unwrap();
    writer.set_nonblocking(true).unwrap();
    let child = (folder.command("run a.sml").stdout(OwnedFd::from(writer))).spawn();
    let mut output = Vec::new();
    reader.read_to_end(&mut output).unwrap();
    assert!(child.unwrap().wait().unwrap().success());
    assert!(
        output
            .into_iter()
            .eq((0..3_000_000).map(|i| (i % 251) as u8))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let write = r#"val () = TextIO.output (TextIO.stdOut, "lost")"#;
    let exit = "val () = OS.Process.exit OS.Process.success handle _ => ()";
    let folder = Folder::with(&[("write.sml", write), ("exit.sml", exit)]);
    for arguments in ["run write.sml", "run write.sml exit.sml"] {
        let full = fs::File::create("/dev/full").unwrap();
        let output = folder.command(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert!(text(&output.stderr).contains("No space left on device"));
    }
}

#[test]
fn a_prompt_comes_before_its_answer() {
    let source = r#"val () = TextIO.output (TextIO.stdOut, "? ")
        val () = print (valOf (TextIO.inputLine TextIO.stdIn))"#;
    let folder = Folder::with(&[("a.sml", source)]);
    let mut child = folder
        .command("run a.sml")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut prompt = [0; 2];
    stdout.read_exact(&mut prompt).unwrap();
    assert_eq!(&prompt, b"? ");
    stdin.write_all(b"yes\n").unwrap();
    assert_eq!(std::io::read_to_string(stdout).unwrap(), "yes\n");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_output_keeps_its_link_and_permissions() {
    let folder = Folder::with(&[("a.sml", HELLO), ("real.wasm", "old")]);
    fs::set_permissions(folder.path("real.wasm"), Permissions::from_mode(0o750)).unwrap();
    symlink("real.wasm", folder.path("a.wasm")).unwrap();
    folder.succeeds("build a.sml");
    assert!(folder.path("a.wasm").is_symlink() && folder.read("real.wasm").starts_with(b"\0asm"));
    let mode = |name| {
        fs::metadata(folder.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    assert_eq!(mode("real.wasm"), 0o750);
    folder.succeeds("build a.sml -o new.wasm");
    assert_eq!(mode("new.wasm"), mode("a.sml"));
    symlink("later.wasm", folder.path("b.wasm")).unwrap();
    folder.succeeds("build a.sml -o b.wasm");
    assert_eq!(folder.read("later.wasm"), folder.read("real.wasm"));
}

#[test]
fn a_stream_is_not_taken_for_a_file() {
    let folder = Folder::with(&[("a.sml", HELLO), ("log", "earlier\n")]);
    let log = fs::File::options().append(true).open(folder.path("log"));
    let mut command = folder.command("build a.sml --emit ir -o /dev/stdout");
    assert!(command.stdout(log.unwrap()).status().unwrap().success());
    assert!(folder.read("log").starts_with(b"earlier\nkir 1"));
    symlink("/dev/null", folder.path("sink")).unwrap();
    folder.fails("build a.sml -g -o sink", 2, "source map");
}

#[test]
fn a_link_does_not_lead_out_of_the_folder() {
    let source = r#"val () = print (TextIO.inputAll (TextIO.openIn "link"))"#;
    let folder = Folder::with(&[("a.sml", source), ("../private", "secret")]);
    symlink("../private", folder.path("link")).unwrap();
    assert!(
        folder
            .fails("run a.sml", 1, "outside the folders")
            .stdout
            .is_empty()
    );
}
