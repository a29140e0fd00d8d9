//! One step of a test, as it is written.

use super::expectation::{self, Expectation};
use crate::config::{ConfigResult, Value};
use crate::runtime::{Key, Selector};
use crate::text::wording::quoted;

pub enum TestStep {
    Tap(Selector),
    Fill { target: Selector, text: String },
    Select { target: Selector, value: String },
    Press(Key),
    State { expression: String, equals: serde_json::Value },
    Expect { target: Selector, expectations: Vec<Expectation> },
}

/// Each kind of step is a key, with the further keys that it takes.
const KINDS: [(&str, &[&str]); 6] = [
    ("tap", &[]),
    ("fill", &["value"]),
    ("select", &["value"]),
    ("press", &[]),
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
            return Err(
                step.error("a step needs `tap`, `fill`, `select`, `press`, `state` or `expect`")
            );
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
            "press" => subject.choice(&[(Key::Escape.name(), Key::Escape)]).map(Self::Press),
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
}

fn selector(value: Value) -> ConfigResult<Selector> {
    let text = value.string()?;
    Selector::parse(text).ok_or_else(|| {
        value
            .error(format!("{} is not a CSS selector that ampgen can match", quoted(text)))
            .help("quote an attribute's value unless it is one word that begins with a letter: `[option='2']`")
    })
}
