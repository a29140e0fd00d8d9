//! Fills an amp-mustache template, with JavaScript's truthiness.

use crate::amp::mustache::Part;
use crate::expr::eval::{EvalError, EvalResult, Value};

/// The characters that one rendering may write and the tags that it may pass, together.
const MAX_WORK: usize = 4_000_000;

/// `sanitize` is given the markup that triple braces put in.
pub fn render(template: &[Part], data: &Value, sanitize: fn(&str) -> String) -> EvalResult<String> {
    let mut writer = Writer { html: String::new(), scopes: vec![data.clone()], tags: 0, sanitize };
    writer.write(template)?;
    Ok(writer.html)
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
