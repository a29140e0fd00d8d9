//! Reads a scenario file: its page, its responses and its tests.

use super::step::{TestStep, read_method};
use crate::config::{self, ConfigResult, Section, Table, Value};
use crate::diagnostic::{Diagnostic, Message};
use crate::runtime::{CannedNetwork, CannedResponse, DEFAULT_WIDTH, Reply};
use crate::text::Span;
use crate::text::wording::quoted;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub const FILE_ENDING: &str = ".amptest.toml";
/// The rule of a diagnostic about a file or a test that cannot be played.
pub const INVALID: &str = "invalid-scenario";

const NAMELESS: &str = "a test without a name";

const TOP: Section = ("", &["page", "width", "response", "test"]);
const TEST: Section = ("[test]", &["name", "allow_errors", "width", "steps", "response"]);
const RESPONSE: Section = ("[response]", &["url", "method", "status", "json", "file", "pending"]);

pub struct Scenario {
    /// The page's path, from the scenario's folder.
    pub page: String,
    pub page_span: Span,
    /// The width of the window, in pixels.
    pub width: u32,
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
    pub width: Option<u32>,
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
            let tests = tests.unwrap_or_default();
            check_names(&tests)?;
            Ok(Self {
                width: read_width(root)?.unwrap_or(DEFAULT_WIDTH),
                page: page.string()?.into(),
                page_span: page.span(),
                responses: read_responses(root, read_file)?,
                tests,
            })
        });
        scenario.map_err(|mut diagnostic| {
            diagnostic.rule = INVALID;
            diagnostic
        })
    }

    /// The file's responses and then each test's, so that a test answers only what the file does not.
    pub fn all_responses(&self) -> CannedNetwork {
        let plans = self.tests.iter().flat_map(|test| &test.plan);
        CannedNetwork(
            [&self.responses]
                .into_iter()
                .chain(plans.map(|plan| &plan.responses))
                .cloned()
                .collect(),
        )
    }
}

/// A report could not tell two tests of one name apart.
fn check_names(tests: &[Test]) -> ConfigResult<()> {
    let mut first_places = FxHashMap::default();
    for test in tests.iter().filter(|test| test.name != NAMELESS) {
        if let Some(first) = first_places.insert(&test.name, test.span) {
            let text = format!("an earlier test has the name {} too", quoted(&test.name));
            return Err(Message::new(test.span, text).label(first, "that test"));
        }
    }
    Ok(())
}

impl Test {
    fn read(value: Value, read_file: ReadFile) -> ConfigResult<Self> {
        let table = value.table()?;
        let name = table.value("name");
        Ok(Self {
            name: name.map(Value::string).transpose()?.unwrap_or(NAMELESS).into(),
            span: name.unwrap_or(value).span(),
            plan: TestPlan::read(table, read_file),
        })
    }
}

impl TestPlan {
    fn read(table: Table, read_file: ReadFile) -> ConfigResult<Self> {
        let table = table.allowing(TEST.1)?;
        let steps = table
            .get("steps", |steps| steps.list(|step| Ok((step.span(), TestStep::read(step)?))))?;
        let steps = steps.unwrap_or_default();
        Ok(Self {
            allows_errors: table.get("allow_errors", Value::boolean)?.unwrap_or(false),
            width: read_width(table)?,
            responses: read_responses(table, read_file)?,
            steps,
        })
    }
}

fn read_width(table: Table) -> ConfigResult<Option<u32>> {
    table.get("width", |width| Ok(width.number(1..=100_000)? as u32))
}

fn read_responses(table: Table, read_file: ReadFile) -> ConfigResult<Rc<[CannedResponse]>> {
    let response = |value: Value| {
        let table = value.table()?.allowing(RESPONSE.1)?;
        let status = table.get("status", |status| status.number(200..=599))?;
        let answer =
            |body: String| Reply::Answer { status: status.unwrap_or(200), body: body.into() };
        let is_pending = table.get("pending", Value::boolean)? == Some(true);
        let reply = match (table.value("json"), table.value("file")) {
            (None, None) if is_pending && status.is_none() => Reply::Pending,
            _ if is_pending => {
                return Err(value.error("a `pending` response has no `status`, `json` or `file`"));
            }
            (Some(json), None) => {
                answer(json.string().map_or_else(|_| json.to_json().to_string(), Into::into))
            }
            (None, Some(file)) => answer(read_file(file.string()?).map_err(|why| file.error(why))?),
            (None, None) if status.is_some() => answer(String::new()),
            _ => return Err(value.error("a response needs either `json` or `file`")),
        };
        let url = table
            .get("url", Value::string)?
            .ok_or_else(|| value.error("a response needs a `url`"))?;
        Ok(CannedResponse::new(url, table.get("method", read_method)?, reply))
    };
    Ok(table.get("response", |responses| responses.list(response))?.unwrap_or_default().into())
}
