//! What an `expect` step checks.

use crate::config::{ConfigResult, Value};
use crate::runtime::{NodeId, Selector, Session, SessionError};
use serde_json::{Value as Json, json};

pub const KEYS: &[&str] = &[
    "count",
    "visible",
    "text",
    "contains",
    "excludes",
    "class",
    "disabled",
    "checked",
    "value",
    "attribute",
];

pub enum Expectation {
    Count(usize),
    Visible(bool),
    Text(String),
    Contains(String),
    Excludes(String),
    Class(String),
    Disabled(bool),
    Checked(bool),
    Value(String),
    Attribute { name: String, value: String },
}

impl Expectation {
    pub fn read_all(step: Value) -> ConfigResult<Vec<Self>> {
        let table = step.table()?;
        let attribute = table.get("attribute", Value::string)?;
        if attribute.is_some() && table.value("value").is_none() {
            return Err(step.error("`attribute` needs `value`"));
        }
        let mut all = Vec::new();
        for (key, value) in KEYS.iter().filter_map(|key| Some((*key, table.value(key)?))) {
            let text = || value.string().map(String::from);
            all.push(match (key, attribute) {
                ("count", _) => Self::Count(value.number(0..=u32::MAX)?),
                ("visible", _) => Self::Visible(value.boolean()?),
                ("text", _) => Self::Text(text()?),
                ("contains", _) => Self::Contains(text()?),
                ("excludes", _) => Self::Excludes(text()?),
                ("class", _) => Self::Class(text()?),
                ("disabled", _) => Self::Disabled(value.boolean()?),
                ("checked", _) => Self::Checked(value.boolean()?),
                ("value", None) => Self::Value(text()?),
                ("value", Some(name)) => {
                    Self::Attribute { name: name.to_ascii_lowercase(), value: text()? }
                }
                _ => continue,
            });
        }
        if all.is_empty() {
            return Err(step
                .error("this step expects nothing")
                .help(format!("add any of {}", KEYS.join(", "))));
        }
        // Text that nobody can see proves nothing.
        let reads_text = all
            .iter()
            .any(|it| matches!(it, Self::Text(_) | Self::Contains(_) | Self::Excludes(_)));
        if reads_text && table.value("visible").is_none() {
            all.insert(usize::from(table.value("count").is_some()), Self::Visible(true));
        }
        Ok(all)
    }

    /// Whether the expectation says anything about a selector that matches nothing.
    pub fn allows_no_match(&self) -> bool {
        matches!(self, Self::Count(_) | Self::Visible(false))
    }

    /// What was expected and what was there, if they differ. `matches` may be empty only if
    /// [`Self::allows_no_match`].
    pub fn difference(
        &self,
        session: &Session,
        target: &Selector,
        matches: &[NodeId],
    ) -> Result<Option<String>, SessionError> {
        let dom = session.dom();
        let node = || matches[0];
        // `visible` is checked first, so an element that does not show here is expected not to.
        let text = || match session.one_that_shows(&matches[..1])? {
            Some(_) => session.shown_text(node()),
            None => session.whole_text(node()),
        };
        let (what, expected, found): (String, Json, Json) = match self {
            Self::Count(count) => ("count".into(), json!(count), json!(matches.len())),
            Self::Visible(true) => return session.check_shows(node(), target).map(|()| None),
            Self::Visible(false) => {
                let which = |index: usize| match matches.len() {
                    1 => "it shows".into(),
                    all => format!("match {} of {all} shows", index + 1),
                };
                let shown = session.one_that_shows(matches)?;
                return Ok(
                    shown.map(|index| format!("expected visible false, but {}", which(index)))
                );
            }
            Self::Text(expected) => ("text".into(), json!(expected), json!(text()?)),
            Self::Contains(part) | Self::Excludes(part) => {
                let text = text()?;
                let is_wanted = matches!(self, Self::Contains(_));
                let with = if is_wanted { "with" } else { "without" };
                let difference =
                    || format!("expected a text {with} {}, found {}", json!(part), json!(text));
                return Ok((text.contains(part) != is_wanted).then(difference));
            }
            Self::Class(class) if dom[node()].has_class(class) => return Ok(None),
            Self::Class(class) => {
                ("the class".into(), json!(class), json!(Vec::from_iter(dom[node()].classes())))
            }
            Self::Disabled(is) => (
                "disabled".into(),
                json!(is),
                json!(dom.is_disabled(node()) || dom[node()].has("disabled")),
            ),
            Self::Checked(is) => (
                "checked".into(),
                json!(is),
                json!(dom[node()].is("input").then(|| dom.is_checked(node()))),
            ),
            Self::Value(value) => ("value".into(), json!(value), json!(dom.value(node()))),
            Self::Attribute { name, value } => {
                (format!("`{name}`"), json!(value), json!(dom[node()].get(name)))
            }
        };
        let shown = if found.is_null() {
            format!("a `<{}>` that has none", dom[node()].name)
        } else {
            found.to_string()
        };
        Ok((expected != found).then(|| format!("expected {what} {expected}, found {shown}")))
    }
}
