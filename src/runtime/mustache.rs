//! Mustache as amp-mustache has it: JavaScript's truthiness, and no partials or other delimiters.

use crate::expr::eval::{EvalError, EvalResult, Value};
use crate::text::wording::quoted;

/// The characters that one rendering may write and the tags that it may pass, together.
const MAX_WORK: usize = 4_000_000;
const MAX_DEPTH: usize = 100;

pub struct MustacheTemplate<'s>(Vec<Part<'s>>);

enum Part<'s> {
    Text(&'s str),
    Escaped(&'s str),
    Markup(&'s str),
    Section { name: &'s str, is_inverted: bool, content: Vec<Part<'s>> },
}

impl<'s> MustacheTemplate<'s> {
    /// Parses a template, or says why amp-mustache cannot.
    pub fn parse(mut source: &'s str) -> Result<Self, String> {
        let mut parts = Vec::new();
        let mut open: Vec<(&str, bool, Vec<Part>)> = Vec::new();
        while let Some((text, rest)) = source.split_once("{{") {
            parts.push(Part::Text(text));
            let rest = rest.trim_start();
            let closer = if rest.starts_with('{') { "}}}" } else { "}}" };
            let (tag, after) = rest.split_once(closer).ok_or("a tag is never closed")?;
            source = after;
            let name = tag.get(1..).unwrap_or_default().trim();
            match tag.chars().next() {
                Some('#' | '^') if open.len() == MAX_DEPTH => {
                    return Err("sections nest too deep".into());
                }
                Some(sign @ ('#' | '^')) => {
                    open.push((name, sign == '^', std::mem::take(&mut parts)))
                }
                Some('/') => {
                    let section = open.pop().filter(|(opened, ..)| *opened == name);
                    let (name, is_inverted, outer) = section
                        .ok_or_else(|| format!("the section {} is not open", quoted(name)))?;
                    let content = std::mem::replace(&mut parts, outer);
                    parts.push(Part::Section { name, is_inverted, content });
                }
                Some('{' | '&') => parts.push(Part::Markup(name)),
                Some('!' | '>' | '=') => {}
                _ => parts.push(Part::Escaped(tag.trim())),
            }
        }
        parts.push(Part::Text(source));
        match open.pop() {
            Some((name, ..)) => Err(format!("the section {} is never closed", quoted(name))),
            None => Ok(Self(parts)),
        }
    }

    /// Fills the template with `data`. `sanitize` is given the markup that triple braces put in.
    pub fn render(&self, data: &Value, sanitize: fn(&str) -> String) -> EvalResult<String> {
        let mut writer =
            Writer { html: String::new(), scopes: vec![data.clone()], tags: 0, sanitize };
        writer.write(&self.0)?;
        Ok(writer.html)
    }
}

struct Writer {
    html: String,
    scopes: Vec<Value>,
    tags: usize,
    sanitize: fn(&str) -> String,
}

impl Writer {
    fn look_up(&self, name: &str) -> Value {
        let mut scopes = self.scopes.iter().rev();
        let found = if name == "." {
            scopes.next().cloned()
        } else {
            scopes.find_map(|scope| scope.at_path(name))
        };
        found.unwrap_or(Value::Null)
    }

    fn text(&self, name: &str) -> EvalResult<String> {
        match self.look_up(name) {
            Value::Null | Value::Undefined => Ok(String::new()),
            Value::Object(_) => Ok("[object Object]".into()),
            // AMP spreads the data of a rendering into a new object.
            Value::Array(_) if name == "." && self.scopes.len() == 1 => {
                Ok("[object Object]".into())
            }
            value => Ok(value.to_text()?.to_string()),
        }
    }

    fn write(&mut self, parts: &[Part]) -> EvalResult<()> {
        for part in parts {
            self.tags += 1;
            if self.html.len() + self.tags > MAX_WORK {
                return Err(EvalError::TooLarge);
            }
            match part {
                Part::Text(text) => self.html += text,
                Part::Markup(name) => self.html += &(self.sanitize)(&self.text(name)?),
                Part::Escaped(name) => self.text(name)?.chars().for_each(|c| match c {
                    '&' | '<' | '>' | '"' | '\'' | '/' | '`' | '=' => {
                        self.html += &format!("&#{};", u32::from(c))
                    }
                    _ => self.html.push(c),
                }),
                Part::Section { name, is_inverted, content } => {
                    self.section(name, *is_inverted, content)?
                }
            }
        }
        Ok(())
    }

    fn section(&mut self, name: &str, is_inverted: bool, content: &[Part]) -> EvalResult<()> {
        let current = self.look_up(".");
        let scopes = match self.look_up(name) {
            Value::Array(array) => array.items.clone(),
            Value::Bool(true) => vec![current],
            value => Vec::from_iter(value.is_truthy().then_some(value)),
        };
        if is_inverted {
            return if scopes.is_empty() { self.write(content) } else { Ok(()) };
        }
        scopes.into_iter().try_for_each(|scope| {
            self.scopes.push(scope);
            self.write(content)?;
            self.scopes.pop();
            Ok(())
        })
    }
}
