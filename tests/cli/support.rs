use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const SCRIPT: &str = r#"<script async custom-element="amp-bind" src="https://cdn.ampproject.org/v0/amp-bind-0.1.js"></script>"#;

/// A whole AMP page whose body starts on line 2.
pub fn page(body: &str) -> String {
    format!("<!doctype html><html amp>{SCRIPT}\n{body}\n")
}

/// A page that loads AMP's runtime and the usual components, and whose body starts on line 2.
pub fn running_page(body: &str) -> String {
    let names = "accordion autocomplete carousel form image-lightbox lightbox list mustache selector sidebar";
    let script =
        |name: &str| format!("<script async src=https://cdn.ampproject.org/{name}.js></script>");
    let version = |name: &str| if name == "mustache" { "0.2" } else { "0.1" };
    let scripts: String =
        names.split(' ').map(|name| script(&format!("v0/amp-{name}-{}", version(name)))).collect();
    format!("<!doctype html><html amp>{}{SCRIPT}{scripts}\n{body}\n", script("v0"))
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn input_case(name: &str) -> Vec<u8> {
    fs::read(project("tests/cases/input").join(name)).unwrap()
}

/// The public pages, which the project may not contain.
pub fn public_pages() -> Option<PathBuf> {
    let folder = std::env::var_os("AMPGEN_PAGES").map(|folder| project("").join(folder));
    if folder.is_none() {
        skip("AMPGEN_PAGES is not set");
    }
    folder
}

pub fn skip(reason: &str) {
    // Not `eprintln!`, which the test runner would hide.
    std::io::stderr().write_all(format!("skipped: {reason}\n").as_bytes()).unwrap();
}

/// An empty folder to run commands in.
pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(name))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ampgen"));
        command.args(args).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn pipe(&self, args: &[&str], stdin: &str) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            status: output.status.code().expect("not killed"),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// `line` is split on spaces.
    pub fn run(&self, line: &str) -> Run {
        self.pipe(&line.split(' ').collect::<Vec<_>>(), "")
    }
}

pub fn ampgen(args: &[&str]) -> Run {
    Folder::new().pipe(args, "")
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "stdout lacks {text:?}:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "stderr lacks {text:?}:\n{}", self.stderr);
        self
    }

    /// The rule and line of each error in a JSON report on one file.
    pub fn errors(&self) -> Vec<(String, u64)> {
        let report = self.json();
        let errors = report["files"][0]["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|found| found["severity"] == "error");
        errors
            .map(|found| (found["rule"].as_str().unwrap().into(), found["line"].as_u64().unwrap()))
            .collect()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
