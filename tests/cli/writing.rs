//! What `--fix` and `build` do to the files that they replace.
#![cfg(unix)]

use crate::support::{Folder, skip};
use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, chown, symlink};
use std::process::Command;

const BROKEN: &str = "<p [text]='Math.abs(1)'>";
const FIXED: &str = "<p [text]='abs(1)'>";

fn make_pipe(folder: &Folder, name: &str) {
    assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
}

#[test]
fn a_file_keeps_its_mode_owner_and_links() {
    let folder = Folder::with("real.html", BROKEN);
    let real = folder.path("real.html");
    fs::set_permissions(&real, Permissions::from_mode(0o751)).unwrap();
    // Only root can give a file away, and not every file system has extended attributes.
    chown(&real, Some(1234), Some(4321)).ok();
    xattr::set(&real, "user.note", b"kept").ok();
    symlink("real.html", folder.path("link.html")).unwrap();
    let identity = || {
        let found = real.metadata().unwrap();
        (found.mode(), found.uid(), found.gid(), xattr::get(&real, "user.note").ok())
    };
    let before = identity();
    folder.run("lint --fix link.html").exits(0);
    assert_eq!((identity(), folder.read("real.html")), (before, FIXED.into()));
    assert!(folder.path("link.html").is_symlink());
    assert_eq!(folder.list(""), ["link.html", "real.html"]);
}

#[test]
fn hard_links_stay_one_file() {
    let folder = Folder::with("a.html", BROKEN);
    fs::hard_link(folder.path("a.html"), folder.path("b.html")).unwrap();
    folder.run("lint --fix .").exits(0);
    assert_eq!(
        (folder.read("b.html"), folder.path("a.html").metadata().unwrap().nlink()),
        (FIXED.into(), 2)
    );
    assert_eq!(folder.list(""), ["a.html", "b.html"]);
}

#[test]
fn a_read_only_file_is_reported_and_left() {
    let folder = Folder::with("a.html", BROKEN);
    folder.write("b.html", BROKEN);
    folder.write("clean.html", FIXED);
    for name in ["a.html", "clean.html"] {
        fs::set_permissions(folder.path(name), Permissions::from_mode(0o444)).unwrap();
    }
    folder
        .run("lint --fix .")
        .exits(2)
        .says("cannot write a.html: it is read-only")
        .prints("a.html:1:12")
        .prints("Fixed 1 file");
    assert_eq!([folder.read("a.html"), folder.read("b.html")], [BROKEN, FIXED]);
    assert!(
        !folder.run("lint a.html").prints("not a writable regular file").stdout.contains("--fix")
    );
    folder.run("lint --fix clean.html").exits(0);
}

#[test]
fn a_pipe_is_refused_without_being_opened() {
    let folder = Folder::new();
    make_pipe(&folder, "index.html");
    symlink("index.html", folder.path("link.html")).unwrap();
    for command in [
        "lint --fix index.html",
        "lint --fix link.html",
        "build --out . --force",
        "build --out . --check",
    ] {
        folder.run(command).exits(2).says("not a regular file");
    }
    assert!(folder.path("index.html").metadata().unwrap().file_type().is_fifo());
    assert_eq!(folder.list(""), ["index.html", "link.html"]);
}

/// Runs `--fix` on `a.html` until it is killed for writing past the first 2 KiB of a file.
fn killed_fix(folder: &Folder) {
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -f 4; exec \"$0\" lint --fix a.html", env!("CARGO_BIN_EXE_ampgen")]);
    assert_eq!(shell.current_dir(folder.path("")).output().unwrap().status.code(), None);
}

#[test]
fn a_killed_write_leaves_the_file_whole_and_nothing_that_others_may_read() {
    let text = BROKEN.to_owned() + &"<p>Private</p>".repeat(1000);
    let folder = Folder::with("a.html", &text);
    fs::set_permissions(folder.path("a.html"), Permissions::from_mode(0o600)).unwrap();
    killed_fix(&folder);
    let modes =
        folder.list("").into_iter().map(|name| folder.path(&name).metadata().unwrap().mode());
    assert_eq!(Vec::from_iter(modes.map(|mode| mode & 0o777)), [0o600, 0o600]);
    assert_eq!(folder.read("a.html"), text);
}

#[test]
fn a_file_that_is_overwritten_has_a_whole_copy_beside_it_meanwhile() {
    let folder = Folder::with("a.html", BROKEN);
    fs::hard_link(folder.path("a.html"), folder.path("b.html")).unwrap();
    // The first call ends the copy, and the second the file itself.
    let mut strace = Command::new("strace");
    strace.args(["-f", "-e", "inject=ftruncate:signal=KILL:when=2", env!("CARGO_BIN_EXE_ampgen")]);
    strace.args(["lint", "--fix", "a.html"]).current_dir(folder.path(""));
    if !strace.output().is_ok_and(|run| run.stderr.ends_with(b"+++ killed by SIGKILL +++\n")) {
        return skip("strace cannot run here");
    }
    assert_eq!(folder.read(&folder.list("")[0]), FIXED);
}

#[test]
fn fix_follows_no_link_out_of_what_was_named() {
    let folder = Folder::with("site/own.html", BROKEN);
    folder.write("theme/theirs.html", BROKEN);
    symlink("../theme", folder.path("site/theme")).unwrap();
    symlink("../theme/theirs.html", folder.path("site/page.html")).unwrap();
    assert!(!folder.run("lint --diff site").stdout.contains("theirs"));
    folder.run("lint --fix site").exits(1).prints("a link leads here");
    assert_eq!([folder.read("site/own.html"), folder.read("theme/theirs.html")], [FIXED, BROKEN]);
    folder.run("lint --fix site theme").exits(0);
}
