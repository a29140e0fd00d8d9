//! What `--fix` and `build` do to the files that they replace.
#![cfg(unix)]

use crate::support::Folder;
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
