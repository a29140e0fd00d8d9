//! Whether a value is one that a table allows, and how to say which those are.

use crate::diagnostic::Help;
use crate::spec::email::Value;
use regex_lite::Regex;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Addresses, styles and ids have checks of their own, and pass here.
pub fn allows(spec: Value, value: &str) -> bool {
    match spec {
        Value::Flag => value.is_empty(),
        Value::OneOf(list) => list.split(' ').any(|it| it == value),
        Value::OneOfAnyCase(list) => list.split(' ').any(|it| it.eq_ignore_ascii_case(value)),
        Value::Matches(pattern, _) => matches(pattern, value),
        Value::Any | Value::Url(_) | Value::Css | Value::TemplateId => true,
    }
}

pub fn matches(pattern: &'static str, text: &str) -> bool {
    thread_local!(static COMPILED: RefCell<FxHashMap<&'static str, Regex>> = RefCell::default());
    let compile = || Regex::new(&format!("^(?:{pattern})$")).expect("a table's pattern is valid");
    COMPILED.with_borrow_mut(|all| all.entry(pattern).or_insert_with(compile).is_match(text))
}

/// What to write in place of a value that is refused.
pub fn help(spec: Value, value: &str) -> Help {
    match spec {
        Value::OneOf(list) | Value::OneOfAnyCase(list) => {
            Help::did_you_mean(value, list.split(' '))
                .unwrap_or_else(|| format!("write {}", choices(list, "`", "`")).into())
        }
        Value::Matches(_, meaning) => format!("write {meaning}").into(),
        _ => "write it without a value".into(),
    }
}

/// A list of names in a sentence, as in "`a`, `b` or `c`".
pub fn choices(list: &str, before: &str, after: &str) -> String {
    let names = Vec::from_iter(list.split(' ').map(|name| format!("{before}{name}{after}")));
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
