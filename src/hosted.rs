//! The npm package's functions, which take and give JSON. No part of the Rust API.

pub use crate::files::system::HOST;

use crate::api::{Error, ErrorKind, LintOptions, count, evaluate};
use crate::files::{self, Cause, MAX_BYTES};
use crate::lint::{self, Options};
use crate::markup::template::Language;
use crate::markup::{self, Content};
use crate::report::json;
use crate::text::apply_edits;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::Path;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Lint(DocumentOptions),
    Fix(DocumentOptions),
    Count {},
    Evaluate { state: String },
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

fn answer(request: Request, source: &[u8]) -> Result<String, Error> {
    match request {
        Request::Count {} => Ok(count(&String::from_utf8_lossy(source))?.to_string()),
        Request::Evaluate { state } => evaluate(&String::from_utf8_lossy(source), &state),
        Request::Lint(given) => given.with_document(source, |path, content, language, options| {
            let report = lint::check(content, language, options);
            match json::file(&files::display(path), &report) {
                entry if entry.is_empty() => {
                    json!({"path": files::display(path), "expressions": [], "diagnostics": [], "skipped": true}).to_string()
                }
                entry => entry,
            }
        }),
        Request::Fix(given) => given.with_document(source, |_, content, language, options| match content {
            Content::Html(html) => json!(apply_edits(&html.text, &lint::fix(html, language, options))).to_string(),
            // A saved message is never rewritten.
            Content::Email(_) => "null".into(),
        }),
    }
}

impl DocumentOptions {
    /// Reads the source as `ampgen lint -` would.
    fn with_document(
        self,
        source: &[u8],
        run: impl FnOnce(&Path, &Content, Language, &Options) -> String,
    ) -> Result<String, Error> {
        let path = Path::new(self.filename.as_deref().unwrap_or("-"));
        let refusal = |cause: Cause| Error::new(ErrorKind::Input, cause.at(path));
        if source.len() as u64 > MAX_BYTES {
            return Err(refusal(Cause::TooLarge { limit: MAX_BYTES }));
        }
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
        let content = markup::read(source, files::named(path))
            .map_err(|error| refusal(Cause::Content(error)))?;
        let file_name = &files::lowercase_name(path);
        Ok(run(path, &content, Language { file_name, ..options.language()? }, &options.resolve()?))
    }
}
