//! SARIF 2.1.0, which code scanning services import.

use super::Frame;
use crate::diagnostic::{Diagnostic, Region};
use crate::lint::RULES;
use crate::text::url;
use serde_json::{Value, json};

pub fn frame() -> Frame {
    let rules = RULES.iter().filter(|rule| !rule.is_only_explored()).map(|rule| {
        let documentation = message_string(&rule.documentation());
        json!({
            "id": rule.name,
            "shortDescription": {"text": message_string(rule.summary)},
            "fullDescription": {"text": message_string(&format!("{}. {}", rule.summary, rule.explanation.replace('\n', " ")))},
            "help": {"text": documentation, "markdown": documentation},
            "defaultConfiguration": {"level": rule.severity},
        })
    });
    let tool = json!({"driver": {"name": "ampgen", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>()}});
    let log =
        r#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":["#;
    Frame {
        opening: format!(
            "{log}{{\"tool\":{tool},\"columnKind\":\"unicodeCodePoints\",\"results\":[\n"
        ),
        separator: ",\n",
        closing: "\n]}]}\n",
    }
}

pub fn file(path: &str, diagnostics: &[Diagnostic]) -> String {
    let artifact = json!({"uri": url::encode(path, url::IN_PATH)});
    diagnostics
        .iter()
        .map(|found| result(found, &artifact).to_string())
        .collect::<Vec<_>>()
        .join(",\n")
}

fn result(found: &Diagnostic, artifact: &Value) -> Value {
    let location = |at: Region| json!({"artifactLocation": artifact, "region": region(at)});
    let mut result = json!({
        "ruleId": found.rule,
        "ruleIndex": RULES.iter().position(|rule| rule.name == found.rule),
        "level": found.severity,
        "message": {"text": message_string(&found.full_message())},
        "locations": [{"physicalLocation": location(found.region())}],
    });
    if !found.labels.is_empty() {
        let related = found.labels.iter().map(|label| json!({"physicalLocation": location(label.region), "message": {"text": message_string(&label.message)}}));
        result["relatedLocations"] = related.collect();
    }
    if let Some(fix) = &found.fix {
        let replacements = fix.edits.iter().map(|edit| json!({"deletedRegion": region(edit.region), "insertedContent": {"text": edit.text}}));
        result["fixes"] = json!([{
            "description": {"text": message_string(&fix.title)},
            "artifactChanges": [{"artifactLocation": artifact, "replacements": replacements.collect::<Value>()}],
        }]);
    }
    result
}

fn region(Region { line, column, end_line, end_column, .. }: Region) -> Value {
    json!({"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column})
}

/// The text with each brace written twice, since `{0}` stands for an argument in SARIF's messages.
fn message_string(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
