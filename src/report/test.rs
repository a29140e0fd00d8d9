//! The result of `ampgen test`.

use super::{github, human};
use crate::diagnostic::Diagnostic;
use crate::scenario::Verdict;
use crate::text::wording::{counted, grouped};
use serde_json::json;

#[derive(Clone, Copy)]
pub enum TestFormat {
    Human,
    Json,
    Junit,
    Github,
}

pub struct FileResult {
    pub path: String,
    pub verdicts: Vec<Verdict>,
}

impl FileResult {
    fn failures(&self) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.failure.is_some()).count()
    }
}

impl TestFormat {
    pub const NAMES: &[(&str, Self)] = &[
        ("human", Self::Human),
        ("json", Self::Json),
        ("junit", Self::Junit),
        ("github", Self::Github),
    ];

    pub fn render(self, files: &[FileResult]) -> String {
        let all = || {
            files
                .iter()
                .flat_map(|file| file.verdicts.iter().map(move |verdict| (&*file.path, verdict)))
        };
        let failed = || all().filter_map(|(path, verdict)| Some((path, named(verdict)?)));
        match self {
            Self::Human => {
                let failures = failed().map(|(path, failure)| human::styled(path, &failure) + "\n");
                failures.chain([summary(files)]).collect()
            }
            Self::Github => failed()
                .map(|(path, failure)| github::line(path, &failure))
                .chain([summary(files)])
                .collect(),
            Self::Json => {
                let test = |(path, Verdict { name, failure }): (&str, &Verdict)| {
                    let mut test = json!({"file": path, "name": name, "passed": failure.is_none()});
                    if let Some(failure) = failure {
                        test["failure"] = json!({"line": failure.line, "column": failure.column, "message": failure.full_message()});
                    }
                    test
                };
                format!("{}\n", json!({"version": 1, "tests": all().map(test).collect::<Vec<_>>()}))
            }
            Self::Junit => junit(files),
        }
    }
}

/// The failure, with the name of its test before its message.
fn named(Verdict { name, failure }: &Verdict) -> Option<Diagnostic> {
    let failure = failure.clone()?;
    Some(Diagnostic { message: format!("{name}: {}", failure.message), ..failure })
}

fn totals(files: &[FileResult]) -> [usize; 2] {
    [
        files.iter().map(|file| file.verdicts.len()).sum(),
        files.iter().map(FileResult::failures).sum(),
    ]
}

fn summary(files: &[FileResult]) -> String {
    let [tests, failures] = totals(files);
    let files = counted(files.len(), "file");
    format!(
        "{} in {files}: {} passed, {} failed\n",
        counted(tests, "test"),
        grouped(tests - failures),
        grouped(failures)
    )
}

fn junit(files: &[FileResult]) -> String {
    let [tests, failures] = totals(files);
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ampgen\" tests=\"{tests}\" failures=\"{failures}\">\n"
    );
    for file in files {
        let path = escape(&file.path);
        xml += &format!(
            "  <testsuite name=\"{path}\" tests=\"{}\" failures=\"{}\">\n",
            file.verdicts.len(),
            file.failures()
        );
        for Verdict { name, failure } in &file.verdicts {
            let failure = failure.as_ref().map(|failure| {
                format!(
                    "<failure message=\"{}\">{}</failure>",
                    escape(&failure.message),
                    escape(&human::plain(&file.path, failure))
                )
            });
            xml += &format!(
                "    <testcase name=\"{}\" classname=\"{path}\" file=\"{path}\">{}</testcase>\n",
                escape(name),
                failure.unwrap_or_default()
            );
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

/// Escapes text for XML, which cannot hold most control characters, even as references.
fn escape(text: &str) -> String {
    let escaped =
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    escaped.replace(
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}
