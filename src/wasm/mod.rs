//! The npm package's functions, which take and give JSON. No part of the Rust API.

mod pages;

pub use crate::files::system::HOST;

use crate::api::{Error, ErrorKind, LintOptions, count, evaluate};
use crate::files::{self, Cause};
use crate::lint::Report;
use crate::markup::charset::{Decoded, edited};
use crate::project::{ByteFormat, Project, SourceFile};
use crate::report::json;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::Path;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    Lint(DocumentOptions),
    Fix(DocumentOptions),
    Count {},
    Evaluate { state: String },
    Open(pages::PageOptions),
    Page { id: usize, call: pages::PageCall },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
struct DocumentOptions {
    filename: Option<String>,
    max_operands: Option<Value>,
    #[serde(default)]
    allow: Vec<String>,
    #[serde(default)]
    warn: Vec<String>,
    dialect: Option<String>,
}

/// `source` is the document or the expression. The answer has `value`, or else `error` and `kind`.
pub fn call(request: &[u8], source: &[u8]) -> String {
    let request = serde_json::from_slice::<Value>(request).and_then(serde_json::from_value);
    let request =
        request.map_err(|error| Error::new(ErrorKind::Input, format!("wrong options: {error}")));
    match request.and_then(|request| answer(request, source)) {
        Ok(value) => format!(r#"{{"value":{value}}}"#),
        Err(error) => json!({"error": error.to_string(), "kind": format!("{:?}", error.kind()).to_lowercase()}).to_string(),
    }
}

fn answer(request: Call, source: &[u8]) -> Result<String, Error> {
    match request {
        Call::Count {} => Ok(count(&String::from_utf8_lossy(source))?.to_string()),
        Call::Evaluate { state } => evaluate(&String::from_utf8_lossy(source), &state),
        Call::Open(options) => pages::open(source, options),
        Call::Page { id, call } => pages::answer(id, call),
        Call::Lint(given) => given.with_file(source, |project, file| {
            let report = Report::from(project.check(file)?);
            let path = files::display(file.path);
            let skipped =
                json!({"path": path, "expressions": [], "diagnostics": [], "skipped": true});
            Ok(if report.skipped { skipped.to_string() } else { json::file(&path, &report) })
        }),
        // Null stands for a source that stays as it is.
        Call::Fix(given) => given.with_file(source, |project, file| {
            let edits = project.fix(file)?;
            let fixed = (!edits.is_empty()).then(|| edited(source, 0..source.len(), &edits));
            Ok(json!(fixed.as_deref().map(|bytes| Decoded::page(bytes).text)).to_string())
        }),
    }
}

impl DocumentOptions {
    /// Takes the source as `ampgen lint -` would.
    fn with_file(
        self,
        source: &[u8],
        run: impl FnOnce(&Project, &SourceFile) -> Result<String, crate::markup::ReadError>,
    ) -> Result<String, Error> {
        let path = Path::new(self.filename.as_deref().unwrap_or("-"));
        let max_operands = match &self.max_operands {
            None => LintOptions::default().max_operands,
            Some(given) => given
                .as_u64()
                .filter(|&limit| limit > 0)
                .map(|limit| limit.try_into().unwrap_or(usize::MAX))
                .ok_or_else(|| {
                    let text = format!(
                        "wrong options: `maxOperands` is {given}, not a whole number above 0"
                    );
                    Error::new(ErrorKind::Input, text)
                })?,
        };
        let options =
            LintOptions { max_operands, allow: self.allow, warn: self.warn, dialect: self.dialect };
        run(&options.project()?, &SourceFile::in_memory(path, source, ByteFormat::Saved))
            .map_err(|error| Error::new(ErrorKind::Input, Cause::from(error).at(path)))
    }
}
