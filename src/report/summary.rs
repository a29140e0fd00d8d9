//! The closing line of `lint`.

use crate::lint::Report;
use crate::text::wording::{counted, grouped};
use std::fmt;

#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// How many files were fully checked. Each file with signs of AMP counts here or in one of the next two.
    checked: usize,
    pub partly_checked: usize,
    pub not_checked: usize,
    /// Whole pages and messages that are not AMP.
    pub other_pages: usize,
    handlers: usize,
    expressions: usize,
    largest: usize,
    unlisted: usize,
    pub errors: usize,
    pub warnings: usize,
}

impl Summary {
    pub fn of(report: &Report) -> Self {
        let (is_whole, has_checked) = (report.shortfalls().is_empty(), report.has_checked_any());
        Self {
            checked: usize::from(is_whole && has_checked),
            partly_checked: usize::from(!is_whole && has_checked),
            not_checked: usize::from(!is_whole && !has_checked),
            other_pages: 0,
            handlers: report.handler_count,
            expressions: report.expression_count,
            largest: report.largest().unwrap_or(0),
            unlisted: report.unlisted(),
            errors: report.errors,
            warnings: report.warnings,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.checked += other.checked;
        self.partly_checked += other.partly_checked;
        self.not_checked += other.not_checked;
        self.other_pages += other.other_pages;
        self.handlers += other.handlers;
        self.expressions += other.expressions;
        self.largest = self.largest.max(other.largest);
        self.unlisted += other.unlisted;
        self.errors += other.errors;
        self.warnings += other.warnings;
    }

    /// How many files show signs of AMP.
    pub fn files(&self) -> usize {
        self.checked + self.partly_checked + self.not_checked
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} with AMP", counted(self.files(), "file"))?;
        if self.handlers > 0 {
            write!(formatter, ", {}", counted(self.handlers, "handler"))?;
        }
        if self.expressions > 0 {
            write!(formatter, ", {}", counted(self.expressions, "expression"))?;
        }
        if self.largest > 0 {
            write!(formatter, ", largest {}", grouped(self.largest))?;
        }
        write!(
            formatter,
            ": {}, {}",
            counted(self.errors, "error"),
            counted(self.warnings, "warning")
        )?;
        if self.unlisted > 0 {
            write!(formatter, ", {} not listed", grouped(self.unlisted))?;
        }
        let files = [
            (self.checked * usize::from(self.checked < self.files()), "checked"),
            (self.partly_checked, "partly checked"),
            (self.not_checked, "not checked"),
            (self.other_pages, "skipped (not AMP)"),
        ];
        let parts = files
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, how)| format!("{} {how}", grouped(*count)));
        match parts.collect::<Vec<_>>().join(", ") {
            parts if parts.is_empty() => Ok(()),
            parts => write!(formatter, "; files: {parts}"),
        }
    }
}
