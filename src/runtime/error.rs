//! Why a session cannot do, or cannot tell, what it is asked.

use crate::expr::eval::EvalError;
use crate::text::wording::quoted;
use std::fmt;

/// The failure of a gesture or a question. A `target` is a selector of the element.
#[derive(Clone, Debug, PartialEq)]
pub enum SessionError {
    /// The visitor has followed a link, or sent a form, to another page.
    LeftPage {
        destination: String,
    },
    /// No element matches. `suggestion` offers an id or a class that is spelt alike.
    NoMatch {
        target: String,
        suggestion: Option<String>,
    },
    /// The answer depends on something that the simulator does not model.
    Unmodelled {
        what: String,
    },
    /// The element does not show. `by` is the element around it that is hidden, if one is.
    Hidden {
        target: String,
        by: Option<String>,
    },
    Disabled {
        target: String,
    },
    /// The lightbox or sidebar `by` is over the element.
    Covered {
        target: String,
        by: String,
    },
    NotFillable {
        tag: String,
    },
    ReadOnly,
    /// A field of the type `kind`, such as `number`, does not take the text.
    RefusedText {
        kind: &'static str,
        text: String,
    },
    NotSelect {
        tag: String,
        is_fillable: bool,
    },
    NoOption {
        value: String,
        values: Vec<String>,
    },
    DisabledOption {
        value: String,
    },
    /// An expression does not compile, throws, or is past a limit.
    Evaluation {
        expression: String,
        error: EvalError,
    },
}

impl SessionError {
    /// Advice to show after the message.
    pub fn help(&self) -> Option<String> {
        match self {
            Self::NoMatch { suggestion, .. } => suggestion.clone(),
            Self::Unmodelled { .. } => {
                Some("test this part in a browser, or take it out of the test".into())
            }
            _ => None,
        }
    }
}

impl fmt::Display for SessionError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LeftPage { destination } => {
                write!(out, "the visitor has left the page, for {}", quoted(destination))
            }
            Self::NoMatch { target, .. } => write!(out, "{} matches nothing", quoted(target)),
            Self::Unmodelled { what } => {
                write!(out, "this depends on {what}, which ampgen does not model")
            }
            Self::Hidden { target, by: None } => write!(out, "{} is hidden", quoted(target)),
            Self::Hidden { target, by: Some(outer) } => {
                write!(out, "{} is hidden, since {} is", quoted(target), quoted(outer))
            }
            Self::Disabled { target } => write!(out, "{} is disabled", quoted(target)),
            Self::Covered { target, by } => {
                write!(out, "{} is covered by {}", quoted(target), quoted(by))
            }
            Self::NotFillable { tag } => {
                write!(out, "this `<{tag}>` is not a field that takes text")
            }
            Self::ReadOnly => out.write_str("the field is read-only"),
            Self::RefusedText { kind, text } => {
                write!(out, "a field of type `{kind}` does not take {}", quoted(text))
            }
            Self::NotSelect { tag, is_fillable } => {
                let step = if *is_fillable { "fill" } else { "tap" };
                write!(out, "this `<{tag}>` is not a `<select>`; use `{step}`")
            }
            Self::NoOption { value, values } => {
                let values = serde_json::json!(values);
                write!(out, "no option has the value {}: there are {values}", quoted(value))
            }
            Self::DisabledOption { value } => {
                write!(out, "the option {} is disabled", quoted(value))
            }
            Self::Evaluation { expression, error } => {
                write!(out, "{} fails: {error}", quoted(expression))
            }
        }
    }
}

impl std::error::Error for SessionError {}
