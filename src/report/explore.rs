//! The result of `ampgen explore`.

use super::human::Message;
use crate::expr::eval::RANDOM_SEED;
use crate::lint::{Locate, Severity};
use crate::markup::html::Element;
use crate::page::Page;
use crate::runtime::explore::{Ending, Exploration, Problem};
use crate::text::wording::{abridged, counted};
use crate::text::{Excerpt, Position, Span};
use serde_json::json;

/// How many taps of a path are spelt out for a reader.
const MOST_TAPS: usize = 30;

fn severity(problem: &Problem) -> Severity {
    if problem.is_error { Severity::Error } else { Severity::Warning }
}

pub fn json(page: &Page, exploration: &Exploration, locate: &mut Locate) -> String {
    let problems = exploration.problems.iter().map(|problem| {
        let Position { line, column } = locate(problem.span.start);
        let taps = problem.taps.iter().map(|&element| locate(page.document.element(element).start_tag().start));
        let taps: Vec<_> = taps.map(|Position { line, column }| json!({"line": line, "column": column})).collect();
        json!({"severity": severity(problem), "message": problem.message, "line": line, "column": column, "taps": taps})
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

pub fn human(path: &str, page: &Page, exploration: &Exploration, locate: &mut Locate) -> String {
    let source = page.document.source;
    let mut text = String::new();
    for problem in &exploration.problems {
        let taps = problem.taps.iter().take(MOST_TAPS).enumerate().map(|(index, &element)| {
            let element = page.document.element(element);
            let Position { line, column } = locate(element.start_tag().start);
            format!("tap {}: {} at {line}:{column}", index + 1, label(element, source))
        });
        let more = problem
            .taps
            .len()
            .checked_sub(MOST_TAPS + 1)
            .map(|more| format!("and {}", counted(more + 1, "more tap")));
        let help: Vec<String> = taps.chain(more).collect();
        let (position, excerpt) =
            (locate(problem.span.start), &Excerpt::around(source, problem.span));
        text += &(Message {
            severity: severity(problem),
            rule: None,
            text: &problem.message,
            help: &help,
            path,
            position,
            excerpt,
        }
        .render()
            + "\n");
    }
    exploration.not_modelled.iter().for_each(|note| text += &format!("not modelled: {note}\n"));
    if exploration.sampled_random {
        text += &format!("random() was sampled from the fixed seed {RANDOM_SEED}\n");
    }
    let errors = exploration.problems.iter().filter(|problem| problem.is_error).count();
    let ending = match &exploration.ending {
        _ if exploration.is_complete() => "complete".into(),
        Ending::Exhausted => "incomplete (other random values may lead further)".into(),
        Ending::StateLimit => "incomplete (stopped at --max-states; the page may have no last state)".into(),
        Ending::WorkLimit => "incomplete (stopped at the work that --max-states allows; the state may grow without end)".into(),
        Ending::Refused(reason) => format!("incomplete ({reason})"),
    };
    let (states, warnings) = (
        counted(exploration.states, "state"),
        counted(exploration.problems.len() - errors, "warning"),
    );
    format!("{text}{states}, {ending}: {}, {warnings}\n", counted(errors, "error"))
}

fn label(element: Element, source: &str) -> String {
    let first_text = element.descendants().next().map_or(element.content(), |child| {
        Span::new(element.content().start, child.start_tag().start)
    });
    let text =
        element.value("aria-label").unwrap_or_else(|| htmlize::unescape(first_text.of(source)));
    let tag = format!("<{}>", element.name().to_ascii_lowercase());
    if text.trim().is_empty() { tag } else { format!("{tag} \"{}\"", abridged(&text, 32)) }
}
