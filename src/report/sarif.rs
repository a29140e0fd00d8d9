//! SARIF 2.1.0, which code scanning services import.

use crate::lint::{RULES, Report};
use crate::text::wording::percent_encoded;
use serde_json::json;

pub fn frame() -> [String; 3] {
    let rules = RULES.iter().map(|rule| {
        json!({
            "id": rule.name,
            "shortDescription": {"text": rule.summary},
            "help": {"text": rule.page(), "markdown": rule.page()},
            "defaultConfiguration": {"level": rule.severity},
        })
    });
    let tool = json!({"driver": {"name": "ampgen", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>()}});
    let log =
        r#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":["#;
    [
        format!("{log}{{\"tool\":{tool},\"columnKind\":\"unicodeCodePoints\",\"results\":[\n"),
        ",\n".into(),
        "\n]}]}\n".into(),
    ]
}

pub fn file(path: &str, report: &Report) -> String {
    let uri = percent_encoded(path, "/");
    let results = report.diagnostics.iter().map(|found| {
        let region = json!({"startLine": found.line, "startColumn": found.column, "endLine": found.end.line, "endColumn": found.end.column});
        json!({
            "ruleId": found.rule,
            "ruleIndex": RULES.iter().position(|rule| rule.name == found.rule),
            "level": found.severity,
            "message": {"text": super::full_message(found)},
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        })
        .to_string()
    });
    results.collect::<Vec<_>>().join(",\n")
}
