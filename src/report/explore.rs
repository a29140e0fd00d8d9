//! The result of `ampgen explore`.

use super::human::styled;
use super::json::FindingJson;
use crate::diagnostic::{Diagnostic, Severity};
use crate::explore::{Exploration, MAX_MEMORY_BYTES, Problem, SearchEnd, TrailStep};
use crate::expr::eval::RANDOM_SEED;
use crate::runtime::{CannedNetwork, CannedResponse, DEFAULT_WIDTH, Reply};
use crate::text::wording::{counted, grouped};
use serde_json::json;

const MAX_UNREACHED: usize = 50;

pub fn json(exploration: &Exploration) -> String {
    let problems = exploration.problems.iter().map(|problem| {
        let mut finding = FindingJson::from(&problem.diagnostic);
        if !problem.steps.is_empty() {
            // Its help only spells out the steps.
            finding.message.clone_from(&problem.diagnostic.message);
        }
        let mut fields = json!(finding);
        fields["taps"] = problem.steps.iter().filter_map(|step| Some(json!(step.place?))).collect();
        fields["steps"] = problem.steps.iter().map(TrailStep::to_json).collect();
        fields
    });
    let report = json!({
        "version": 1,
        "states": exploration.states,
        "complete": exploration.is_complete(),
        "problems": problems.collect::<Vec<_>>(),
        "sampled_random": exploration.sampled_random,
        "not_modelled": exploration.not_modelled,
        "handlers": {"reached": exploration.reached, "unreached": exploration.unreached},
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
    let Exploration { reached, unreached, .. } = exploration;
    text.extend(unreached.iter().take(MAX_UNREACHED).map(|handler| {
        format!(
            "not reached: `{}` on <{}> at {path}:{}:{}\n",
            handler.event, handler.element, handler.line, handler.column
        )
    }));
    text += &format!(
        "reached {} of {}\n",
        grouped(reached.len()),
        counted(reached.len() + unreached.len(), "handler")
    );
    let ending = match &exploration.ending {
        _ if exploration.is_complete() => "complete".into(),
        SearchEnd::Exhausted => "incomplete (other random values may lead further)".into(),
        SearchEnd::Incomplete => "incomplete (what was not reached or not modelled may lead further)".into(),
        SearchEnd::StateLimit => "incomplete (stopped at --max-states; the page may have no last state)".into(),
        SearchEnd::WorkLimit => "incomplete (stopped at the work that --max-states allows; the state may grow without end)".into(),
        SearchEnd::MemoryLimit => format!("incomplete (stopped when its states took {} MiB; the state may grow without end)", MAX_MEMORY_BYTES >> 20),
        SearchEnd::Refused(reason) => format!("incomplete ({reason})"),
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

/// A scenario file with a test for each problem that has a way to it. Each fails until that is fixed.
pub fn scenario(
    page: &str,
    network: &CannedNetwork,
    width: u32,
    exploration: &Exploration,
) -> String {
    // A string in JSON is one in TOML too, but for this character.
    let string = |text: &str| json!(text).to_string().replace('\x7f', "\\u007f");
    let response = |response: &CannedResponse| {
        let method = response.method.map(|method| format!("method = \"{}\"\n", method.name()));
        let reply = match &response.reply {
            Reply::Answer { status, body } => format!("status = {status}\njson = {}", string(body)),
            Reply::Pending => "pending = true".into(),
        };
        format!(
            "\n[[response]]\nurl = {}\n{}{reply}\n",
            string(&response.url),
            method.unwrap_or_default()
        )
    };
    let test = |problem: &Problem| {
        let steps = problem.steps.iter().map(|step| {
            let value = step.value.as_ref().map(|value| format!(", value = {}", string(value)));
            format!(
                "  {{ {} = {}{} }},\n",
                step.kind,
                string(&step.target),
                value.unwrap_or_default()
            )
        });
        let check = match &problem.suspect {
            Some((selector, word)) => format!("{{ expect = {}, excludes = \"{word}\" }},", string(selector)),
            None => "{ state = \"true\", equals = true }, # AMP's error fails the test before this: say here what should happen".into(),
        };
        let Diagnostic { rule, line, column, .. } = problem.diagnostic;
        let name = string(&format!("{rule} at line {line}, column {column}"));
        format!("\n[[test]]\nname = {name}\nsteps = [\n{}  {check}\n]\n", steps.collect::<String>())
    };
    let reachable = exploration.problems.iter().filter(|problem| !problem.steps.is_empty());
    [format!("page = {}\n", string(page))]
        .into_iter()
        .chain((width != DEFAULT_WIDTH).then(|| format!("width = {width}\n")))
        .chain(network.in_force().map(response))
        .chain(reachable.map(test))
        .collect()
}
