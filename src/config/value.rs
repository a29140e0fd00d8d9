//! Typed access to a parsed TOML document.

use crate::diagnostic::Message;
use crate::text::Span;
use crate::text::wording::{UnknownName, did_you_mean, quoted};
use std::ops::RangeInclusive;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub type ConfigResult<T> = Result<T, Message>;

/// A table's name, empty for the top of the file, and its keys.
pub type Section = (&'static str, &'static [&'static str]);

#[derive(Clone, Copy)]
struct File<'a> {
    toml: &'a str,
    sections: &'a [Section],
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// The table's entries. None for a table that the file leaves out, which reads as an empty one.
    entries: Option<&'a DeTable<'a>>,
    file: File<'a>,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    value: &'a Spanned<DeValue<'a>>,
    file: File<'a>,
}

impl<'a> Table<'a> {
    pub(super) fn new(entries: &'a DeTable<'a>, toml: &'a str, sections: &'a [Section]) -> Self {
        Self { entries: Some(entries), file: File { toml, sections } }
    }

    /// Checks that the table has no keys but these, and fails at the first other.
    pub fn allowing(self, keys: &[&str]) -> ConfigResult<Self> {
        let unknown = self
            .entries
            .into_iter()
            .flat_map(DeTable::keys)
            .filter(|key| !keys.contains(&&**key.get_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(self) };
        let name = &**key.get_ref();
        let home = self.file.sections.iter().find(|(_, keys)| keys.contains(&name));
        let help = match home {
            Some(("", _)) => "it belongs at the top of the file, above every `[table]`".into(),
            Some((table, _)) => format!("it belongs under `[{table}]`"),
            None => suggestion(name, keys),
        };
        Err(Message::new(key.span().into(), format!("unknown key {}", quoted(name))).help(help))
    }

    pub fn value(self, key: &str) -> Option<Value<'a>> {
        Some(Value { value: self.entries?.get(key)?, file: self.file })
    }

    /// Each key with its value, in the order of the file.
    pub fn entries(self) -> Vec<(&'a str, Value<'a>)> {
        let mut entries: Vec<_> = self.entries.into_iter().flatten().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        entries
            .into_iter()
            .map(|(key, value)| (&**key.get_ref(), Value { value, file: self.file }))
            .collect()
    }

    pub fn get<T>(
        self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> ConfigResult<T>,
    ) -> ConfigResult<Option<T>> {
        self.value(key).map(read).transpose()
    }

    pub fn section(self, (name, keys): Section) -> ConfigResult<Self> {
        self.get(name, Value::table)?.unwrap_or(Self { entries: None, ..self }).allowing(keys)
    }
}

impl<'a> Value<'a> {
    pub fn span(self) -> Span {
        self.value.span().into()
    }

    /// A message about this value.
    pub fn error(self, text: impl Into<String>) -> Message {
        Message::new(self.span(), text)
    }

    pub fn string(self) -> ConfigResult<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| {
            let is_plain = !matches!(self.value.get_ref(), DeValue::Array(_) | DeValue::Table(_));
            self.wrong_type("a string")
                .maybe_help(is_plain.then(|| format!("put it in quotes: `\"{}\"`", self.written())))
        })
    }

    pub fn boolean(self) -> ConfigResult<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| {
            self.wrong_type("a boolean").help("write `true` or `false`, without quotes")
        })
    }

    pub fn number(self, range: RangeInclusive<u32>) -> ConfigResult<usize> {
        let wanted = match range.clone().into_inner() {
            (least, u32::MAX) => format!("a whole number of at least {least}"),
            (least, most) => format!("a whole number from {least} to {most}"),
        };
        let Some(integer) = self.value.get_ref().as_integer() else {
            let digits = self.value.get_ref().as_str().filter(|text| text.parse::<u32>().is_ok());
            return Err(self
                .wrong_type(&wanted)
                .maybe_help(digits.map(|digits| format!("drop the quotes: `{digits}`"))));
        };
        let number = u32::from_str_radix(integer.as_str(), integer.radix())
            .ok()
            .filter(|number| range.contains(number));
        let out_of_range = || {
            self.error(format!("{} is out of range", self.written()))
                .help(format!("write {wanted}"))
        };
        number.map(|number| number as usize).ok_or_else(out_of_range)
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> ConfigResult<T> {
        let name = self.string()?;
        let found = choices.iter().find(|(known, _)| *known == name);
        found.map(|(_, choice)| *choice).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            self.error(format!("unknown value {}", quoted(name))).help(suggestion(name, &names))
        })
    }

    /// What `find` gives for this name.
    pub fn look_up<T>(self, find: impl FnOnce(&str) -> Result<T, UnknownName>) -> ConfigResult<T> {
        find(self.string()?).map_err(|unknown| self.error(unknown.complaint()).help(unknown.help))
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> ConfigResult<T>) -> ConfigResult<Vec<T>> {
        let Some(items) = self.value.get_ref().as_array() else {
            let is_inline = !self.written().starts_with('[');
            return Err(self.wrong_type("a list").maybe_help(
                is_inline.then(|| format!("put it in brackets: `[{}]`", self.written())),
            ));
        };
        items.iter().map(|value| Self { value, ..self }).map(read).collect()
    }

    pub fn table(self) -> ConfigResult<Table<'a>> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.wrong_type("a table"))?;
        Ok(Table { entries: Some(entries), file: self.file })
    }

    /// This value as JSON. A date becomes the string that it is written as.
    pub fn to_json(self) -> serde_json::Value {
        match self.value.get_ref() {
            DeValue::String(text) => (**text).into(),
            DeValue::Boolean(value) => (*value).into(),
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
                .map_or_else(|_| integer.as_str().parse::<f64>().ok().into(), Into::into),
            DeValue::Float(float) => float.as_str().parse::<f64>().ok().into(),
            DeValue::Datetime(_) => self.written().into(),
            DeValue::Array(items) => {
                items.iter().map(|value| Self { value, ..self }.to_json()).collect()
            }
            DeValue::Table(entries) => {
                let entries = Table { entries: Some(entries), file: self.file }.entries();
                entries.into_iter().map(|(key, value)| (key, value.to_json())).collect()
            }
        }
    }

    fn written(self) -> &'a str {
        self.span().of(self.file.toml)
    }

    fn wrong_type(self, wanted: &str) -> Message {
        let found = match self.value.get_ref() {
            DeValue::String(_) => "a string",
            DeValue::Integer(_) => "a whole number",
            DeValue::Float(_) => "a number with a point",
            DeValue::Boolean(_) => "a boolean",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.error(format!("wrong type: found {found}, expected {wanted}"))
    }
}

fn suggestion(name: &str, choices: &[&str]) -> String {
    let longer_form = || {
        let stem = choices
            .iter()
            .copied()
            .filter(|choice| name.starts_with(choice))
            .max_by_key(|choice| choice.len());
        let synonym = stem.or(name.contains("colo").then_some("accent"))?;
        choices.contains(&synonym).then(|| format!("did you mean `{synonym}`?"))
    };
    did_you_mean(name, choices.iter().copied())
        .or_else(longer_form)
        .unwrap_or_else(|| format!("choose from {}", choices.join(", ")))
}
