//! Frames messages on standard input and output.
//!
//! lsp-server's own reader loses its place after a bad header, and allocates whatever length it is told.

use crate::cli::Error;
use crate::cli::output::print;
use crate::files::system;
use crate::project::MAX_BYTES;
use lsp_server::{ErrorCode, Message};
use regex_lite::{Captures, Regex};
use serde_json::{Value, json};

/// Room for the largest file that is checked, with each of its characters escaped.
const MAX_MESSAGE_BYTES: u64 = 8 * MAX_BYTES;
/// Only this much of the end of a line is kept.
const MAX_HEADER_BYTES: usize = 1024;
const LENGTH_HEADER: &str = "content-length:";

/// A message that cannot be read, with its id if it has one.
pub struct Malformed {
    pub id: Value,
    pub code: ErrorCode,
    pub text: String,
}

/// The next message. None at the end of the input.
pub fn receive() -> Option<Result<Message, Malformed>> {
    let unreadable =
        |text: String| Malformed { id: Value::Null, code: ErrorCode::ParseError, text };
    let mut length = None;
    loop {
        let line = read_line()?;
        // After a message of the wrong length, the rest of it stands before the next header.
        match line.rsplit_once(LENGTH_HEADER) {
            Some((_, value)) => {
                length = value.trim().parse().ok().filter(|it| *it <= MAX_MESSAGE_BYTES)
            }
            None if line.trim().is_empty() => break,
            None => {}
        }
    }
    let Some(length) = length else {
        let limit = MAX_MESSAGE_BYTES >> 20;
        return Some(Err(unreadable(format!(
            "a message needs a `Content-Length` of at most {limit} MiB"
        ))));
    };
    let body = system::read(None, length).ok().filter(|body| body.len() as u64 == length)?;
    Some(
        serde_json::from_slice(&body)
            .or_else(|_| serde_json::from_str(&without_lone_surrogates(&body)))
            .map_err(|error| unreadable(format!("this is not JSON: {error}")))
            .and_then(typed),
    )
}

/// An editor's text may hold half of an emoji, which no Rust string can. U+FFFD is as long in UTF-16.
fn without_lone_surrogates(json: &[u8]) -> String {
    let escape =
        Regex::new(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.").expect("it is valid");
    let mended = |found: &Captures| found.get(1).map_or(found[0].to_owned(), |_| "\u{fffd}".into());
    escape.replace_all(&String::from_utf8_lossy(json), mended).into()
}

fn typed(value: Value) -> Result<Message, Malformed> {
    let id = value.get("id").cloned().unwrap_or_default();
    match serde_json::from_value(value) {
        // A request whose id is no whole number and no string would pass for a notification.
        Ok(Message::Notification(_)) if !id.is_null() => None,
        message => message.ok(),
    }
    .ok_or_else(|| Malformed {
        id,
        code: ErrorCode::InvalidRequest,
        text: "this is no request, response or notification".into(),
    })
}

/// The next line, in lower case.
fn read_line() -> Option<String> {
    let mut line = Vec::new();
    while line.last() != Some(&b'\n') {
        if line.len() == 2 * MAX_HEADER_BYTES {
            line.drain(..MAX_HEADER_BYTES);
        }
        line.push(*system::read(None, 1).ok()?.first()?);
    }
    Some(String::from_utf8_lossy(&line).to_ascii_lowercase())
}

pub fn response(id: Value, result: Result<Value, (ErrorCode, String)>) -> Value {
    match result {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err((code, text)) => {
            json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": text}})
        }
    }
}

pub fn notification(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "method": method, "params": params})
}

pub fn send(message: &Value) -> Result<(), Error> {
    let body = message.to_string();
    print(format!("Content-Length: {}\r\n\r\n{body}", body.len()))
}
