//! Scenario files: tests of a page, as steps that a visitor takes and what they should then see.

mod expectation;
mod play;
mod step;

pub use play::play;

use super::network::{Response, normalized};
use crate::config::{self, ConfigResult, Section, Table, Value};
use crate::diagnostic::{Diagnostic, Message};
use crate::text::Span;
use step::Step;

pub const FILE_ENDING: &str = ".amptest.toml";
/// The rule of a diagnostic about a file or a test that cannot be played.
pub const INVALID: &str = "invalid-scenario";

const TOP: Section = ("", &["page", "response", "test"]);
const TEST: Section = ("[test]", &["name", "allow_errors", "steps", "response"]);
const RESPONSE: Section = ("[response]", &["url", "status", "json", "file"]);

pub struct Scenario {
    /// A path from the scenario's folder.
    pub page: String,
    pub page_span: Span,
    pub responses: Vec<Response>,
    pub tests: Vec<Test>,
}

pub struct Test {
    pub name: String,
    pub span: Span,
    /// An error in one test does not keep the others from running.
    plan: ConfigResult<Plan>,
}

struct Plan {
    allows_errors: bool,
    responses: Vec<Response>,
    steps: Vec<(Span, Step)>,
}

/// How one test went.
pub struct Verdict {
    pub name: String,
    pub failure: Option<Diagnostic>,
}

/// Gives the text of a file that a scenario names, or why it cannot.
type ReadFile<'a> = &'a dyn Fn(&str) -> Result<String, String>;

impl Scenario {
    pub fn parse(toml: &str, read_file: ReadFile) -> Result<Self, Box<Diagnostic>> {
        let scenario = config::read(toml, &[TOP, TEST, RESPONSE], |root| {
            let root = root.allowing(TOP.1)?;
            let page = root.value("page").ok_or_else(|| {
                Message::new(Span::default(), "the file names no page")
                    .help("begin it with `page = \"order.html\"`")
            })?;
            let tests = root.get("test", |tests| tests.list(|test| Test::read(test, read_file)))?;
            Ok(Self {
                page: page.string()?.into(),
                page_span: page.span(),
                responses: read_responses(root, read_file)?,
                tests: tests.unwrap_or_default(),
            })
        });
        scenario.map_err(|mut diagnostic| {
            diagnostic.rule = INVALID;
            diagnostic
        })
    }

    /// The file's own, and then each test's, so that a test answers only what the file does not.
    pub fn into_responses(self) -> Vec<Response> {
        let of_tests =
            self.tests.into_iter().flat_map(|test| test.plan).flat_map(|plan| plan.responses);
        self.responses.into_iter().chain(of_tests).collect()
    }
}

impl Test {
    fn read(value: Value, read_file: ReadFile) -> ConfigResult<Self> {
        let table = value.table()?;
        let name = table.value("name");
        Ok(Self {
            name: name.map(Value::string).transpose()?.unwrap_or("a test without a name").into(),
            span: name.unwrap_or(value).span(),
            plan: Plan::read(table, name.unwrap_or(value), read_file),
        })
    }
}

impl Plan {
    fn read(table: Table, name: Value, read_file: ReadFile) -> ConfigResult<Self> {
        let table = table.allowing(TEST.1)?;
        let steps =
            table.get("steps", |steps| steps.list(|step| Ok((step.span(), Step::read(step)?))))?;
        let steps = steps.unwrap_or_default();
        if steps.iter().all(|(_, step)| matches!(step, Step::Act { .. } | Step::Escape)) {
            return Err(name
                .error("this test expects nothing")
                .help("add a step such as `{ expect = \"#total\", text = \"$22.00\" }` or `{ state = \"n\", equals = 2 }`"));
        }
        Ok(Self {
            allows_errors: table.get("allow_errors", Value::boolean)?.unwrap_or(false),
            responses: read_responses(table, read_file)?,
            steps,
        })
    }
}

fn read_responses(table: Table, read_file: ReadFile) -> ConfigResult<Vec<Response>> {
    let response = |value: Value| {
        let table = value.table()?.allowing(RESPONSE.1)?;
        let body = match (table.value("json"), table.value("file")) {
            (Some(json), None) => {
                json.string().map_or_else(|_| json.to_json().to_string(), Into::into)
            }
            (None, Some(file)) => read_file(file.string()?).map_err(|why| file.error(why))?,
            (None, None) if table.value("status").is_some() => String::new(),
            _ => return Err(value.error("a response needs either `json` or `file`")),
        };
        let url = table
            .get("url", Value::string)?
            .ok_or_else(|| value.error("a response needs a `url`"))?;
        let status = table.get("status", |status| status.number(200..=599))?.unwrap_or(200);
        Ok(Response { url: normalized(url), status, body })
    };
    Ok(table.get("response", |responses| responses.list(response))?.unwrap_or_default())
}
