//! One step of a test, as it is written.

use super::expectation::{self, Expectation};
use crate::config::{ConfigResult, Value};
use crate::runtime::dom::Selector;
use crate::text::wording::quoted;

pub enum Step {
    Act { target: Selector, act: Act },
    Escape,
    State { expression: String, equals: serde_json::Value },
    Expect { target: Selector, expectations: Vec<Expectation> },
}

pub enum Act {
    Tap,
    Fill(String),
    Select(String),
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

impl Step {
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
        let act = |act| Ok(Self::Act { target: selector(subject)?, act });
        match kind {
            "tap" => act(Act::Tap),
            "fill" => act(Act::Fill(needed("value")?.string()?.into())),
            "select" => act(Act::Select(needed("value")?.string()?.into())),
            "press" => subject.choice(&[("Escape", ())]).map(|()| Self::Escape),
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
