//! Why a session cannot do, or cannot tell, what it is asked.

use super::dom::Gap;
use super::style::RuleText;
use crate::expr::eval::EvalError;
use crate::text::wording::quoted;
use std::fmt;
use std::rc::Rc;

pub type SessionResult<T = ()> = Result<T, SessionError>;

/// The declaration that hides an element, or that keeps taps from it.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedCause {
    /// A selector of the element that the declaration is on, if that is one around it.
    pub outer: Option<String>,
    pub rule: Rc<RuleText>,
}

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
    /// A selector that matches nothing has an id that the page never had.
    UnknownId {
        id: String,
        suggestion: Option<String>,
    },
    /// The answer depends on a style rule that cannot be judged.
    Unjudged(Rc<RuleText>),
    Hidden {
        target: String,
        cause: NamedCause,
    },
    TakesNoTaps {
        target: String,
        cause: NamedCause,
    },
    /// The element `by`, which is it or is around it, is `inert`.
    Inert {
        target: String,
        by: String,
    },
    NotFocusable {
        tag: String,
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
            Self::NoMatch { suggestion, .. } | Self::UnknownId { suggestion, .. } => {
                suggestion.clone()
            }
            Self::Unmodelled { .. } | Self::Unjudged(_) => {
                Some("test this part in a browser, or take it out of the test".into())
            }
            _ => None,
        }
    }

    /// Where in the page's source the style rule is that the message ends with.
    pub fn offset(&self) -> Option<usize> {
        match self {
            Self::Hidden { cause, .. } | Self::TakesNoTaps { cause, .. } => cause.rule.offset,
            Self::Unjudged(rule) => rule.offset,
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
            Self::UnknownId { id, .. } => write!(out, "{} is nowhere in the page", quoted(id)),
            Self::Unjudged(rule) => {
                write!(out, "this depends on a style that ampgen cannot judge: {}", rule.text)
            }
            Self::Hidden { target, cause } => {
                let since =
                    cause.outer.as_deref().map(|outer| format!(", since {} is,", quoted(outer)));
                write!(
                    out,
                    "{} is hidden{} by {}",
                    quoted(target),
                    since.unwrap_or_default(),
                    cause.rule.text
                )
            }
            Self::TakesNoTaps { target, cause } => {
                let since = cause
                    .outer
                    .as_deref()
                    .map(|outer| format!(", since {} takes none,", quoted(outer)));
                write!(
                    out,
                    "{} takes no taps{} by {}",
                    quoted(target),
                    since.unwrap_or_default(),
                    cause.rule.text
                )
            }
            Self::Inert { target, by } => {
                write!(out, "{} cannot be used, since {} is `inert`", quoted(target), quoted(by))
            }
            Self::NotFocusable { tag } => {
                write!(out, "this `<{tag}>` cannot have the focus, so no key reaches it")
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

pub fn check_modelled(gap: Option<&Gap>) -> SessionResult {
    gap.map_or(Ok(()), |gap| Err(SessionError::Unmodelled { what: gap.what.to_string() }))
}
