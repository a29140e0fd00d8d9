//! Why a site was not built, and what would work.

use super::Built;
use crate::diagnostic::Diagnostic;
use crate::spec::limits::MAX_OPERANDS;
use std::fmt;

/// Why a site must not be published. Its `Display` is the conclusion that follows the diagnostics.
pub struct Rejection {
    passing: Vec<Built>,
    failing: Vec<Built>,
}

impl Rejection {
    pub(super) fn new(pages: Vec<Built>) -> Self {
        let (passing, failing) = pages.into_iter().partition(|built| built.diagnostics.is_empty());
        Self { passing, failing }
    }

    /// Each page's path, with its first diagnostic of each rule: a board repeats its faults.
    pub fn diagnostics(&self) -> impl Iterator<Item = (String, &Diagnostic)> {
        self.failing.iter().flat_map(|built| {
            let mut firsts: Vec<&Diagnostic> = built.diagnostics.iter().collect();
            firsts.sort_by_key(|found| found.rule);
            firsts.dedup_by_key(|found| found.rule);
            firsts.into_iter().map(|found| (built.path.clone(), found))
        })
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let needs = self
            .failing
            .iter()
            .map(|built| format!("{} needs {}", built.path, built.largest.unwrap_or(0)));
        let needs = needs.collect::<Vec<_>>().join(", ");
        let enough = self.failing.iter().filter_map(|built| built.largest).max().unwrap_or(0);
        match self.diagnostics().find(|(_, found)| found.rule != "operand-limit") {
            Some((path, found)) => write!(
                formatter,
                "{path} fails `{}`\nChange the setting that the text above comes from",
                found.rule
            ),
            None if enough > MAX_OPERANDS => write!(
                formatter,
                "no browser takes more than {MAX_OPERANDS} operands: {needs}\nUse fewer placeholders under `[text]`"
            ),
            None => write!(
                formatter,
                "the operand limit is too tight: {needs}\nUse `--max-operands {enough}` or more"
            ),
        }?;
        let only: Vec<String> =
            self.passing.iter().map(|built| format!("--only {}", built.page.name())).collect();
        if !only.is_empty() {
            write!(formatter, ", or build the pages that fit with `{}`", only.join(" "))?;
        }
        formatter.write_str(".")
    }
}
