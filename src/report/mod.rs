//! Turns diagnostics into text. A format writes one file at a time, so that output can stream.

pub mod diff;
pub mod explore;
mod frame;
mod github;
pub mod human;
pub mod json;
mod sarif;
mod summary;
pub mod test;

pub use frame::Frame;
pub use summary::Summary;

use crate::diagnostic::Diagnostic;
use crate::lint::Report;
use std::fmt::Write;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Human,
    Short,
    Json,
    Github,
    Sarif,
}

impl Format {
    pub const NAMES: &[(&str, Self)] = &[
        ("human", Self::Human),
        ("short", Self::Short),
        ("json", Self::Json),
        ("github", Self::Github),
        ("sarif", Self::Sarif),
    ];

    pub fn frame(self, max_operands: usize) -> Frame {
        match self {
            Self::Json => json::frame(max_operands),
            Self::Sarif => sarif::frame(),
            _ => Frame::default(),
        }
    }

    pub fn file(self, path: impl FnOnce() -> String, report: &Report, has_colours: bool) -> String {
        if self != Self::Json && report.errors + report.warnings == 0 {
            return String::new();
        }
        let path = &path();
        let lines = |line: fn(&str, &Diagnostic) -> String| {
            report.diagnostics.iter().map(|diagnostic| line(path, diagnostic)).collect()
        };
        match self {
            Self::Human => human::file(path, report, has_colours),
            Self::Short => lines(short_line),
            Self::Github => lines(github::line),
            Self::Json => json::file(path, report),
            Self::Sarif => sarif::file(path, &report.diagnostics),
        }
    }
}

fn short_line(path: &str, diagnostic: &Diagnostic) -> String {
    let Diagnostic { line, column, severity, rule, .. } = diagnostic;
    let message = diagnostic.full_message();
    let mut text = String::with_capacity(path.len() + message.len() + 64);
    writeln!(text, "{path}:{line}:{column}: {severity}[{rule}]: {message}")
        .expect("strings accept writes");
    text
}
