//! The closing line of `lint`.

use crate::lint::Report;
use crate::text::wording::{counted, grouped};
use std::fmt;

#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub files: usize,
    pub skipped: usize,
    /// Files that a walk found, and that turned out not to be text.
    pub not_text: usize,
    /// Sources that a walk found signs of AMP in, and could not check.
    pub unread: usize,
    expressions: usize,
    largest: usize,
    partly_checked: usize,
    not_checked: usize,
    unlisted: usize,
    pub errors: usize,
    pub warnings: usize,
}

impl Summary {
    pub fn of(report: &Report) -> Self {
        Self {
            files: usize::from(!report.skipped),
            skipped: usize::from(report.skipped),
            not_text: 0,
            unread: 0,
            expressions: report.expression_count,
            largest: report.largest().unwrap_or(0),
            partly_checked: report.partly_checked,
            not_checked: report.not_checked,
            unlisted: report.unlisted(),
            errors: report.errors,
            warnings: report.warnings,
        }
    }

    pub fn not_text() -> Self {
        Self { not_text: 1, ..Self::default() }
    }

    pub fn unread() -> Self {
        Self { unread: 1, ..Self::default() }
    }

    pub fn add(&mut self, other: Self) {
        self.files += other.files;
        self.skipped += other.skipped;
        self.not_text += other.not_text;
        self.unread += other.unread;
        self.expressions += other.expressions;
        self.largest = self.largest.max(other.largest);
        self.partly_checked += other.partly_checked;
        self.not_checked += other.not_checked;
        self.unlisted += other.unlisted;
        self.errors += other.errors;
        self.warnings += other.warnings;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}, {}, ",
            counted(self.files, "file"),
            counted(self.expressions, "expression")
        )?;
        write!(formatter, "largest {}: ", grouped(self.largest))?;
        write!(
            formatter,
            "{}, {}",
            counted(self.errors, "error"),
            counted(self.warnings, "warning")
        )?;
        let notes = [
            (self.partly_checked, "only partly checked (template tags)"),
            (self.not_checked, "not checked (template logic or comments)"),
            (self.skipped, "skipped (not AMP)"),
            (self.not_text, "not checked (not text)"),
            (self.unread, "could not be read (with signs of AMP)"),
            (self.unlisted, "not listed"),
        ];
        let mut given = notes.iter().filter(|(count, _)| *count > 0);
        given.try_for_each(|(count, note)| write!(formatter, "; {} {note}", grouped(*count)))
    }
}
