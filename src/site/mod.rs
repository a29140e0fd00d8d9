//! Renders, lints and proves the whole site in memory.

pub mod config;
pub mod game;
pub mod pages;
mod proof;

use crate::lint::{self, Options, Report};
use crate::site::config::Config;
use crate::site::pages::PageId;
use crate::site::proof::{Disproof, prove};
use rayon::prelude::*;

pub struct Built {
    pub page: PageId,
    pub html: String,
    pub report: Report,
    pub proof: Option<String>,
}

pub enum Rejection {
    /// Every page, of which some have diagnostics.
    Lint(Vec<Built>),
    Proof(PageId, Disproof),
}

pub fn build(
    config: &Config,
    pages: &[PageId],
    max_operands: usize,
) -> Result<Vec<Built>, Rejection> {
    // What an owner allows in their own pages does not excuse ours.
    let options = Options::new(max_operands, Vec::new());
    let linted = pages.par_iter().map(|&page| {
        let html = page.render(config);
        let report =
            lint::check(&html, &options).map_err(|reason| Rejection::Proof(page, reason.into()))?;
        Ok(Built { page, html, report, proof: None })
    });
    let mut site: Vec<Built> = linted.collect::<Result<_, _>>()?;
    if site.iter().any(|built| !built.report.diagnostics.is_empty()) {
        return Err(Rejection::Lint(site));
    }
    let proofs = site.par_iter().with_max_len(1).map(|built| {
        built.page.game(config).map_or(Ok(None), |game| prove(&built.html, game, config))
    });
    let proofs: Vec<_> = proofs.collect();
    for (built, proof) in site.iter_mut().zip(proofs) {
        built.proof = proof.map_err(|disproof| Rejection::Proof(built.page, disproof))?;
    }
    Ok(site)
}
