//! `--format json`. Scripts depend on these fields, so they are spelt out here.

use super::Frame;
use crate::diagnostic::{Diagnostic, Region, Severity};
use crate::lint::{ExpressionInfo, Report};
use crate::page::ExpressionKind;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct FileJson<'a> {
    path: &'a str,
    #[serde(serialize_with = "expressions")]
    expressions: &'a [ExpressionInfo],
    diagnostics: Vec<FindingJson<'a>>,
    #[serde(skip_serializing_if = "is_zero")]
    unlisted: usize,
    #[serde(skip_serializing_if = "is_zero")]
    not_checked: usize,
}

#[derive(Serialize)]
struct ExpressionJson<'a> {
    line: usize,
    column: usize,
    kind: ExpressionKind,
    attribute: &'a str,
    operands: Option<usize>,
    templated: bool,
}

#[derive(Serialize)]
pub struct FindingJson<'a> {
    rule: &'static str,
    severity: Severity,
    #[serde(flatten)]
    region: Region,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    labels: Vec<LabelJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<FixJson<'a>>,
}

#[derive(Serialize)]
struct LabelJson<'a> {
    #[serde(flatten)]
    region: Region,
    message: &'a str,
}

#[derive(Serialize)]
struct FixJson<'a> {
    edits: Vec<EditJson<'a>>,
}

#[derive(Serialize)]
struct EditJson<'a> {
    #[serde(flatten)]
    region: Region,
    text: &'a str,
}

impl<'a> From<&'a Diagnostic> for FindingJson<'a> {
    fn from(found: &'a Diagnostic) -> Self {
        Self {
            rule: found.rule,
            severity: found.severity,
            region: found.region(),
            message: found.full_message(),
            labels: found
                .labels
                .iter()
                .map(|label| LabelJson { region: label.region, message: &label.message })
                .collect(),
            fix: found.fix.as_ref().map(|fix| FixJson {
                edits: fix
                    .edits
                    .iter()
                    .map(|edit| EditJson { region: edit.region, text: &edit.text })
                    .collect(),
            }),
        }
    }
}

pub fn frame(max_operands: usize) -> Frame {
    Frame {
        opening: format!("{{\"version\":1,\"max_operands\":{max_operands},\"files\":[\n"),
        separator: ",\n",
        closing: "\n]}\n",
    }
}

pub fn file(path: &str, report: &Report) -> String {
    if report.skipped {
        return String::new();
    }
    let file = FileJson {
        path,
        expressions: &report.expressions,
        diagnostics: report.diagnostics.iter().map(FindingJson::from).collect(),
        unlisted: report.unlisted(),
        not_checked: report.not_checked,
    };
    serde_json::to_string(&file).expect("plain data serializes")
}

fn expressions<S: Serializer>(all: &[ExpressionInfo], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(all.iter().map(|found| ExpressionJson {
        line: found.line,
        column: found.column,
        kind: found.kind,
        attribute: &found.attribute,
        operands: found.operands,
        templated: found.templated,
    }))
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}
