//! Runs the cases that stand in each rule's file.
//!
//! A case marks each finding that it expects, as `«underlined text»` for the rule under test, or as
//! `«other-rule→text»`. Any other finding fails it. A case becomes the body of a page that loads
//! amp-bind and sets `n`, unless it begins as a document or a message does. An email need be valid
//! only in the cases of the rules that say so.

use crate::lint::{Options, Report, Rule, VALIDATOR_RULES, find_rule};
use crate::markup::charset::edited;
use crate::project::{ByteFormat, Project, SourceFile};
use crate::report::human;
use crate::spec::email::tags::TAGS;
use std::fmt::Write;

pub const SCRIPT: &str = r#"<script async custom-element="amp-bind" src="https://cdn.ampproject.org/v0/amp-bind-0.1.js"></script>"#;
/// What the cases take for granted: `n`, some targets and some components.
const SETS_N: &str = concat!(
    r#"<i on="tap:AMP.setState({n: -n})"></i>"#,
    "<i id=a></i><i id=b></i><i id=menu></i><i id=help></i>",
    "<script src=/v0/amp-list-0.1.js></script><script src=/v0/amp-carousel-0.1.js></script>",
    "<script src=/v0/amp-form-0.1.js></script><script src=/v0/amp-sidebar-0.1.js></script>",
    "<script src=/v0/amp-lightbox-0.1.js></script><script src=/v0/amp-action-macro-0.1.js></script>",
);

pub struct Tester {
    rule: &'static Rule,
    snapshot: String,
}

impl Tester {
    /// A tester for `rule`, which first checks the two examples in its documentation.
    #[track_caller]
    pub fn new(rule: &'static Rule) -> Self {
        let rules_for = |example: &str| {
            let times = example.split_once("<!-- ").and_then(|(_, rest)| {
                rest.strip_suffix(" times -->")?.replace(',', "").parse().ok()
            });
            let document = match example.starts_with("<html") {
                true if rule.name == "missing-amp-bind" || VALIDATOR_RULES.contains(&rule.name) => {
                    example.into()
                }
                true => format!("{example}{SCRIPT}{SETS_N}"),
                false => document(&example.repeat(times.unwrap_or(1))),
            };
            lint_with(rule.name, &document)
                .diagnostics
                .iter()
                .map(|found| found.rule)
                .collect::<Vec<_>>()
        };
        assert_eq!(rules_for(rule.invalid), [rule.name]);
        assert_eq!(rules_for(rule.valid), [""; 0]);
        Self { rule, snapshot: String::new() }
    }

    #[track_caller]
    pub fn valid(self, cases: impl IntoIterator<Item: AsRef<str>>) -> Self {
        cases
            .into_iter()
            .for_each(|case| assert!(expect(self.rule.name, case.as_ref()).diagnostics.is_empty()));
        self
    }

    #[track_caller]
    pub fn invalid(mut self, cases: impl IntoIterator<Item: AsRef<str>>) -> Self {
        for case in cases {
            let report = expect(self.rule.name, case.as_ref());
            assert!(
                report.diagnostics.iter().any(|found| found.rule == self.rule.name),
                "{}",
                case.as_ref()
            );
            report
                .diagnostics
                .iter()
                .for_each(|found| self.snapshot += &(human::plain("case", found) + "\n"));
            let before = unmarked(&document(case.as_ref()), self.rule.name).0;
            if let Some(after) = checked_fix(self.rule.name, &before, &report) {
                writeln!(self.snapshot, "Fixed:\n{}\n", after.split_once('\n').unwrap().1).unwrap();
            }
        }
        self
    }

    pub fn snapshot(self) {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("../lint/rules/snapshots");
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(self.rule.name, self.snapshot));
    }
}

pub fn text(expression: &str) -> String {
    format!("<p [text]=\"{expression}\"></p>")
}

pub fn on(handlers: &str) -> String {
    format!("<a on=\"{handlers}\"><input></a>")
}

pub fn state(json: &str) -> String {
    format!("<amp-state id=s><script type=application/json>{json}</script></amp-state>")
}

pub fn define(name: &str, body: &str) -> String {
    format!("<amp-bind-macro id={name} arguments='x, y' expression=\"{body}\"></amp-bind-macro>\n")
}

pub fn page(body: &str) -> String {
    format!("<html amp>{SCRIPT}{SETS_N}\n{body}")
}

/// A valid email with strict styles, with more in its head and on the next line its body.
pub fn email(head: &str, body: &str) -> String {
    let required = String::from_iter(TAGS.iter().filter_map(|spec| spec.required));
    format!(
        "<!doctype html><html amp4email data-css-strict><head>{required}\n{head}</head><body>\n{body}\n</body></html>"
    )
}

/// The script of an extension, such as `list-0.1`.
pub fn extension(file: &str) -> String {
    let name = file.rsplit_once('-').unwrap().0;
    let kind = if name == "mustache" { "template" } else { "element" };
    format!(
        "<script async custom-{kind}=amp-{name} src=https://cdn.ampproject.org/v0/amp-{file}.js></script>"
    )
}

/// A message whose alternatives are each a type and a body.
pub fn message(parts: &[(&str, &str)]) -> String {
    let parts = parts.iter().map(|(kind, body)| format!("--b\nContent-Type: {kind}\n\n{body}\n"));
    format!(
        "Content-Type: multipart/alternative; boundary=b\n\n{}--b--\n",
        String::from_iter(parts)
    )
}

fn document(case: &str) -> String {
    let start = case.replace('«', "").to_lowercase();
    if ["<html", "<!doctype", "content-type"].iter().any(|it| start.starts_with(it)) {
        case.into()
    } else {
        page(case)
    }
}

pub fn lint(document: &str) -> Report {
    lint_with("", document)
}

/// A project with `rule` switched on, even if it is off by default.
pub fn project(max_operands: usize, rule: &str) -> Project {
    let others = VALIDATOR_RULES.iter().filter(|_| !VALIDATOR_RULES.contains(&rule));
    let allowed = Vec::from_iter(others.flat_map(|it| find_rule(it)));
    Project::new(Options::new(max_operands, &allowed, &Vec::from_iter(find_rule(rule))), None)
}

pub fn file(document: &str) -> SourceFile<'_> {
    SourceFile::in_memory("".as_ref(), document.as_bytes(), ByteFormat::Saved)
}

pub fn fixed(project: &Project, document: &str) -> String {
    let edits = project.fix(&file(document)).unwrap();
    String::from_utf8(edited(document.as_bytes(), 0..document.len(), &edits)).unwrap()
}

fn lint_with(rule: &str, document: &str) -> Report {
    project(50, rule).check(&file(document)).unwrap().into()
}

/// The document without its marks, and the rule, start and end of each.
fn unmarked<'a>(marked: &'a str, rule: &'a str) -> (String, Vec<(&'a str, usize, usize)>) {
    let mut pieces = marked.split('«');
    let mut document = pieces.next().unwrap().to_owned();
    let mut marks = Vec::new();
    for piece in pieces {
        let (inside, after) = piece.split_once('»').unwrap();
        let (rule, text) = inside.split_once('→').unwrap_or((rule, inside));
        marks.push((rule, document.len(), document.len() + text.len()));
        document.extend([text, after]);
    }
    (document, marks)
}

/// Lints a case, which must have exactly the findings that it marks.
#[track_caller]
pub fn expect(rule: &str, case: &str) -> Report {
    let marked = document(case);
    let (document, marks) = unmarked(&marked, rule);
    let report = lint_with(rule, &document);
    let found: Vec<_> = report
        .diagnostics
        .iter()
        .map(|found| (found.rule, found.offset, found.end_offset))
        .collect();
    assert_eq!(found, marks, "{case:.2000}\n{}", human::file("case", &report, false));
    report
}

/// The document after `--fix`, if that changes it. Each fix alone must remove its finding, and all
/// together must settle and add none.
#[track_caller]
fn checked_fix(rule: &str, before: &str, report: &Report) -> Option<String> {
    let count = |document: &str, name: &str| {
        lint_with(rule, document).diagnostics.iter().filter(|found| found.rule == name).count()
    };
    for (found, fix) in report.diagnostics.iter().filter_map(|it| Some((it, it.fix.as_ref()?))) {
        let mut alone = before.to_owned();
        for edit in fix.edits.iter().rev() {
            alone.replace_range(edit.region.offset..edit.region.end_offset, &edit.text);
        }
        assert!(count(&alone, found.rule) < count(before, found.rule), "{}: {alone}", fix.title);
    }
    let project = project(50, rule);
    let after = fixed(&project, before);
    assert_eq!(fixed(&project, &after), after, "the fixes do not settle");
    let mut unfixable = report.diagnostics.iter().filter(|found| found.fix.is_none());
    for left in lint_with(rule, &after).diagnostics {
        assert!(unfixable.any(|found| found.rule == left.rule), "{} is new in {after}", left.rule);
    }
    (after != before).then_some(after)
}
