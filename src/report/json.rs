//! `--format json`. Scripts depend on these fields, so they are spelt out here.

use crate::lint::{Report, Severity};
use crate::page::ExpressionKind;
use serde::Serialize;

#[derive(Serialize)]
struct File<'a> {
    path: &'a str,
    expressions: Vec<Expression<'a>>,
    diagnostics: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unlisted: Option<usize>,
}

#[derive(Serialize)]
struct Expression<'a> {
    line: usize,
    column: usize,
    kind: ExpressionKind,
    attribute: &'a str,
    operands: Option<usize>,
    templated: bool,
}

#[derive(Serialize)]
struct Diagnostic {
    rule: &'static str,
    severity: Severity,
    line: usize,
    column: usize,
    message: String,
}

pub fn frame(max_operands: usize) -> [String; 3] {
    [
        format!("{{\"version\":1,\"max_operands\":{max_operands},\"files\":[\n"),
        ",\n".into(),
        "\n]}\n".into(),
    ]
}

pub fn file(path: &str, report: &Report) -> String {
    if report.skipped {
        return String::new();
    }
    let expressions = report.expressions.iter().map(|found| Expression {
        line: found.line,
        column: found.column,
        kind: found.kind,
        attribute: &found.attribute,
        operands: found.operands,
        templated: found.templated,
    });
    let diagnostics = report.diagnostics.iter().map(|found| Diagnostic {
        rule: found.rule,
        severity: found.severity,
        line: found.line,
        column: found.column,
        message: super::full_message(found),
    });
    let unlisted = Some(super::unlisted(report)).filter(|&count| count > 0);
    let file = File {
        path,
        expressions: expressions.collect(),
        diagnostics: diagnostics.collect(),
        unlisted,
    };
    serde_json::to_string(&file).expect("plain data serializes")
}
