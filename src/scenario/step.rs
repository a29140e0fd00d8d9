//! One step of a test, as it is written.

use super::expectation::{self, Expectation};
use super::sent::Sent;
use crate::config::{ConfigResult, Value};
use crate::runtime::{HttpMethod, Key, Selector};
use crate::text::wording::quoted;

pub enum TestStep {
    Tap(Selector),
    Fill { target: Selector, text: String },
    Select { target: Selector, value: String },
    Press { key: Key, target: Option<Selector> },
    Request(Sent),
    State { expression: String, equals: serde_json::Value },
    Expect { target: Selector, expectations: Vec<Expectation> },
}

/// Each kind of step is a key, with the further keys that it takes.
const KINDS: [(&str, &[&str]); 7] = [
    ("tap", &[]),
    ("fill", &["value"]),
    ("select", &["value"]),
    ("press", &["in"]),
    ("request", &["method", "fields", "count"]),
    ("state", &["equals"]),
    ("expect", expectation::KEYS),
];

impl TestStep {
    pub fn read(step: Value) -> ConfigResult<Self> {
        let table = step.table()?;
        let found =
            KINDS.iter().find_map(|(kind, others)| Some((*kind, *others, table.value(kind)?)));
        let Some((kind, others, subject)) = found else {
            let all: Vec<&str> = KINDS
                .iter()
                .flat_map(|(kind, others)| [kind].into_iter().chain(*others))
                .copied()
                .collect();
            table.allowing(&all)?;
            return Err(step.error(
                "a step needs `tap`, `fill`, `select`, `press`, `request`, `state` or `expect`",
            ));
        };
        let table = table.allowing(&[&[kind], others].concat())?;
        let needed = |key: &str| {
            table.value(key).ok_or_else(|| step.error(format!("`{kind}` needs `{key}`")))
        };
        let value = || needed("value")?.string().map(String::from);
        match kind {
            "tap" => Ok(Self::Tap(selector(subject)?)),
            "fill" => Ok(Self::Fill { text: value()?, target: selector(subject)? }),
            "select" => Ok(Self::Select { value: value()?, target: selector(subject)? }),
            "press" => match (
                subject.choice(&Key::ALL.map(|key| (key.name(), key)))?,
                table.get("in", selector)?,
            ) {
                (Key::Enter, None) => {
                    Err(step.error("Enter needs `in`, the element that has the focus"))
                }
                (key, target) => Ok(Self::Press { key, target }),
            },
            "request" => {
                let sent = Sent {
                    address: subject.string()?.into(),
                    count: table.get("count", |count| count.number(0..=u32::MAX))?,
                    method: table.get("method", read_method)?,
                    fields: table.get("fields", read_fields)?,
                };
                if sent.count == Some(0) && (sent.method.is_some() || sent.fields.is_some()) {
                    return Err(step.error(
                        "with `count = 0`, no request has a `method` or `fields` to check",
                    ));
                }
                Ok(Self::Request(sent))
            }
            "state" => Ok(Self::State {
                expression: subject.string()?.into(),
                equals: needed("equals")?.to_json(),
            }),
            _ => Ok(Self::Expect {
                target: selector(subject)?,
                expectations: Expectation::read_all(step)?,
            }),
        }
    }

    pub fn is_check(&self) -> bool {
        matches!(self, Self::Request(_) | Self::State { .. } | Self::Expect { .. })
    }
}

pub fn read_method(value: Value) -> ConfigResult<HttpMethod> {
    let name = value.string()?;
    HttpMethod::named(name).ok_or_else(|| {
        value.error(format!("AMP sends only GET and POST, and not {}", quoted(name)))
    })
}

/// A server gets only text, so a number could never be equal.
fn read_fields(fields: Value) -> ConfigResult<serde_json::Value> {
    for (_, value) in fields.table()?.entries() {
        if value.to_json().is_array() {
            value.list(Value::string).map(drop)
        } else {
            value.string().map(drop)
        }?;
    }
    Ok(fields.to_json())
}

fn selector(value: Value) -> ConfigResult<Selector> {
    let text = value.string()?;
    Selector::parse(text).ok_or_else(|| {
        value
            .error(format!("{} is not a CSS selector that ampgen can match", quoted(text)))
            .help("quote an attribute's value unless it is one word that begins with a letter: `[option='2']`")
    })
}
