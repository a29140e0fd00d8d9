//! What `build` says about the site.

use super::human;
use crate::site::{Built, Rejection};
use crate::text::wording::grouped;

pub fn pages(site: &[Built]) -> String {
    let width = site.iter().map(|built| built.page.path().len()).max().unwrap_or(0);
    let line = |built: &Built| {
        let largest = built.report.largest().map(|size| format!("largest expression {size}"));
        let remarks: Vec<&str> =
            [largest.as_deref(), built.proof.as_deref(), built.page.record_to_beat()]
                .into_iter()
                .flatten()
                .collect();
        let line = format!(
            "{:width$}  {:>6} bytes  {}",
            built.page.path(),
            grouped(built.html.len()),
            remarks.join("; ")
        );
        line.trim_end().to_owned() + "\n"
    };
    site.iter().map(line).collect()
}

pub fn rejection(rejection: &Rejection) -> String {
    let site = match rejection {
        Rejection::Proof(page, disproof) => {
            return human::error(&format!("{} fails its proof: {disproof}", page.path()));
        }
        Rejection::Lint(site) => site,
    };
    let (fitting, failing): (Vec<&Built>, Vec<&Built>) =
        site.iter().partition(|built| built.report.diagnostics.is_empty());
    // Generated pages repeat themselves, and cannot be edited or fixed, so one finding each will do.
    let worst = failing.iter().map(|built| {
        let mut report = built.report.clone();
        report.diagnostics.truncate(1);
        report.diagnostics[0].help.truncate(2);
        human::file(&built.page.path(), &report)
    });
    let needs = failing.iter().map(|built| {
        format!("{} needs {}", built.page.path(), built.report.largest().unwrap_or(0))
    });
    let enough = failing.iter().filter_map(|built| built.report.largest()).max().unwrap_or(0);
    let only: String =
        fitting.iter().map(|built| format!(" --only {}", built.page.name())).collect();
    let otherwise = if only.is_empty() {
        only
    } else {
        format!(", or build the pages that fit with `{}`", only.trim())
    };
    let needs = needs.collect::<Vec<_>>().join(", ");
    worst.collect::<String>()
        + &human::error(&format!(
            "the operand limit is too tight: {needs}\nUse `--max-operands {enough}` or more{otherwise}."
        ))
}
