//! The result of `ampgen explore`.

use super::human::styled;
use super::json::Finding;
use crate::diagnostic::Severity;
use crate::expr::eval::RANDOM_SEED;
use crate::runtime::explore::{Ending, Exploration, MAX_MEMORY_BYTES};
use crate::text::wording::counted;
use serde_json::json;

pub fn json(exploration: &Exploration) -> String {
    let problems = exploration.problems.iter().map(|problem| {
        let mut finding = Finding::from(&problem.diagnostic);
        if !problem.taps.is_empty() {
            // Its help only spells out the taps.
            finding.message.clone_from(&problem.diagnostic.message);
        }
        let mut fields = json!(finding);
        fields["taps"] = json!(problem.taps);
        fields
    });
    let report = json!({
        "version": 1,
        "states": exploration.states,
        "complete": exploration.is_complete(),
        "problems": problems.collect::<Vec<_>>(),
        "sampled_random": exploration.sampled_random,
        "not_modelled": exploration.not_modelled,
    });
    format!("{report}\n")
}

pub fn human(path: &str, exploration: &Exploration) -> String {
    let diagnostics = exploration.problems.iter().map(|problem| &problem.diagnostic);
    let mut text: String =
        diagnostics.clone().map(|diagnostic| styled(path, diagnostic) + "\n").collect();
    text.extend(exploration.not_modelled.iter().map(|note| format!("not modelled: {note}\n")));
    if exploration.sampled_random {
        text += &format!("random() was sampled from the fixed seed {RANDOM_SEED}\n");
    }
    let ending = match &exploration.ending {
        _ if exploration.is_complete() => "complete".into(),
        Ending::Exhausted => "incomplete (other random values may lead further)".into(),
        Ending::StateLimit => "incomplete (stopped at --max-states; the page may have no last state)".into(),
        Ending::WorkLimit => "incomplete (stopped at the work that --max-states allows; the state may grow without end)".into(),
        Ending::MemoryLimit => format!("incomplete (stopped when its states took {} MiB; the state may grow without end)", MAX_MEMORY_BYTES >> 20),
        Ending::Refused(reason) => format!("incomplete ({reason})"),
    };
    let errors = diagnostics.filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let warnings = exploration.problems.len() - errors;
    format!(
        "{text}{}, {ending}: {}, {}\n",
        counted(exploration.states, "state"),
        counted(errors, "error"),
        counted(warnings, "warning")
    )
}
