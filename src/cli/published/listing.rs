//! The pages that are listed and those that are not, and what the owner is told of them.

use super::folder::PublishedFolder;
use crate::cli::output::{eprint, warn};
use crate::site::config::BasePath;
use crate::site::listing::{self, Entry, Omission};
use crate::text::wording::{counted, grouped, quoted};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// Each page that is not listed, by its file or else its address, with the reason.
    pub left_out: Vec<(String, Omission)>,
    /// The patterns of `exclude` that match no page.
    pub unused_patterns: Vec<String>,
    pub warnings: Vec<String>,
}

impl Listing {
    pub fn to_json(&self, folder: &PublishedFolder, base: &BasePath) -> String {
        listing::to_json(self.entries.clone(), base, |files| {
            files.into_par_iter().map(|file| listing::heading(&folder.text(file)?)).collect()
        })
    }

    /// Says how many pages were left out, and with `is_verbose` which.
    pub fn report(&self, is_verbose: bool) {
        self.warnings.iter().for_each(|warning| warn(warning));
        for pattern in &self.unused_patterns {
            warn(&format!(
                "{} in `exclude` matches no page\nIt is compared with each address from the base path on.",
                quoted(pattern)
            ));
        }
        let mut counts: BTreeMap<Omission, usize> = BTreeMap::new();
        for (name, omission) in &self.left_out {
            *counts.entry(*omission).or_default() += 1;
            if is_verbose {
                eprint(&format!("{}: {}\n", name.escape_debug(), omission.reason()));
            }
        }
        let Some((commonest, count)) = counts.into_iter().min_by_key(|(_, count)| Reverse(*count))
        else {
            return;
        };
        let hint = if is_verbose { "" } else { "; `--verbose` names them" };
        eprint(&format!("Left {} out of the list{hint}.\n", counted(self.left_out.len(), "page")));
        if self.entries.len() <= 1 || self.entries.len() * 2 < self.left_out.len() {
            let listed = match self.entries.len() {
                0 => "no page".into(),
                count => format!("only {}", counted(count, "page")),
            };
            let advice = commonest.advice().map(|advice| format!("\n{advice}")).unwrap_or_default();
            let verb = if count == 1 { "is" } else { "are" };
            warn(&format!(
                "{listed} can be suggested, since {} {verb} {}{advice}",
                grouped(count),
                commonest.reason()
            ));
        }
    }
}
