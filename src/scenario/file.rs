//! Reads a scenario file: its page, its responses and its tests.

use super::step::TestStep;
use crate::config::{self, ConfigResult, Section, Table, Value};
use crate::diagnostic::{Diagnostic, Message};
use crate::runtime::CannedResponse;
use crate::text::Span;
use std::rc::Rc;

pub const FILE_ENDING: &str = ".amptest.toml";
/// The rule of a diagnostic about a file or a test that cannot be played.
pub const INVALID: &str = "invalid-scenario";

const TOP: Section = ("", &["page", "response", "test"]);
const TEST: Section = ("[test]", &["name", "allow_errors", "steps", "response"]);
const RESPONSE: Section = ("[response]", &["url", "status", "json", "file"]);

pub struct Scenario {
    /// The page's path, from the scenario's folder.
    pub page: String,
    pub page_span: Span,
    pub responses: Rc<[CannedResponse]>,
    pub tests: Vec<Test>,
}

pub struct Test {
    pub name: String,
    pub span: Span,
    /// The test's steps, or its mistake, which does not keep other tests from running.
    pub(super) plan: ConfigResult<TestPlan>,
}

pub(super) struct TestPlan {
    pub allows_errors: bool,
    pub responses: Rc<[CannedResponse]>,
    pub steps: Vec<(Span, TestStep)>,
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

    /// The file's responses and then each test's, so that a test answers only what the file does not.
    pub fn all_responses(&self) -> Vec<CannedResponse> {
        let plans = self.tests.iter().flat_map(|test| &test.plan);
        self.responses.iter().chain(plans.flat_map(|plan| plan.responses.iter())).cloned().collect()
    }
}

impl Test {
    fn read(value: Value, read_file: ReadFile) -> ConfigResult<Self> {
        let table = value.table()?;
        let name = table.value("name");
        Ok(Self {
            name: name.map(Value::string).transpose()?.unwrap_or("a test without a name").into(),
            span: name.unwrap_or(value).span(),
            plan: TestPlan::read(table, name.unwrap_or(value), read_file),
        })
    }
}

impl TestPlan {
    fn read(table: Table, name: Value, read_file: ReadFile) -> ConfigResult<Self> {
        let table = table.allowing(TEST.1)?;
        let steps = table
            .get("steps", |steps| steps.list(|step| Ok((step.span(), TestStep::read(step)?))))?;
        let steps = steps.unwrap_or_default();
        if !steps
            .iter()
            .any(|(_, step)| matches!(step, TestStep::State { .. } | TestStep::Expect { .. }))
        {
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

fn read_responses(table: Table, read_file: ReadFile) -> ConfigResult<Rc<[CannedResponse]>> {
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
        Ok(CannedResponse::new(url, status, &body))
    };
    Ok(table.get("response", |responses| responses.list(response))?.unwrap_or_default().into())
}
