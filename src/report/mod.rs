//! Turns findings into text. A format writes one file at a time, so that output can stream.

pub mod explore;
mod github;
pub mod human;
mod json;
mod sarif;
pub mod site;

use crate::lint::{Diagnostic, Report};
use crate::text::wording::{counted, grouped};
use std::fmt;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Human,
    Short,
    Json,
    Github,
    Sarif,
}

impl Format {
    /// What stands before the first file, between two files that have output, and after the last.
    pub fn frame(self, max_operands: usize) -> [String; 3] {
        match self {
            Self::Json => json::frame(max_operands),
            Self::Sarif => sarif::frame(),
            _ => Default::default(),
        }
    }

    pub fn file(self, path: &str, report: &Report) -> String {
        let lines = |line: fn(&str, &Diagnostic) -> String| {
            report.diagnostics.iter().map(|diagnostic| line(path, diagnostic)).collect()
        };
        match self {
            Self::Human => human::file(path, report),
            Self::Short => lines(short_line),
            Self::Github => lines(github::line),
            Self::Json => json::file(path, report),
            Self::Sarif => sarif::file(path, report),
        }
    }
}

fn short_line(path: &str, diagnostic: &Diagnostic) -> String {
    let Diagnostic { line, column, severity, rule, .. } = diagnostic;
    format!("{path}:{line}:{column}: {severity}[{rule}]: {}\n", full_message(diagnostic))
}

/// The message and its help, on one line.
fn full_message(diagnostic: &Diagnostic) -> String {
    diagnostic.help.iter().fold(diagnostic.message.clone(), |message, help| message + "; " + help)
}

fn unlisted(report: &Report) -> usize {
    report.errors + report.warnings - report.diagnostics.len()
}

/// The closing line.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub files: usize,
    pub skipped: usize,
    expressions: usize,
    largest: usize,
    partly_checked: usize,
    unlisted: usize,
    pub errors: usize,
    pub warnings: usize,
}

impl Summary {
    pub fn of(report: &Report) -> Self {
        Self {
            files: usize::from(!report.skipped),
            skipped: usize::from(report.skipped),
            expressions: report.expressions.len(),
            largest: report.largest().unwrap_or(0),
            partly_checked: report.partly_checked,
            unlisted: unlisted(report),
            errors: report.errors,
            warnings: report.warnings,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.files += other.files;
        self.skipped += other.skipped;
        self.expressions += other.expressions;
        self.largest = self.largest.max(other.largest);
        self.partly_checked += other.partly_checked;
        self.unlisted += other.unlisted;
        self.errors += other.errors;
        self.warnings += other.warnings;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}, {}, largest {}: ",
            counted(self.files, "file"),
            counted(self.expressions, "expression"),
            grouped(self.largest)
        )?;
        write!(
            formatter,
            "{}, {}",
            counted(self.errors, "error"),
            counted(self.warnings, "warning")
        )?;
        let remarks = [
            (self.partly_checked, "only partly checked (template tags)"),
            (self.skipped, "skipped (not AMP)"),
            (self.unlisted, "not listed"),
        ];
        remarks
            .iter()
            .filter(|(count, _)| *count > 0)
            .try_for_each(|(count, remark)| write!(formatter, "; {} {remark}", grouped(*count)))
    }
}

/// A unified diff of the bytes, so that `patch` can apply it whatever their encoding.
pub fn diff(path: &str, before: &[u8], after: &[u8]) -> Vec<u8> {
    let mut text = format!("--- {path}\n+++ {path}\n").into_bytes();
    let lines = similar::TextDiff::from_lines(before, after);
    lines.unified_diff().to_writer(&mut text).expect("vectors accept writes");
    text
}
