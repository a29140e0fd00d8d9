//! What goes wrong while a page runs.

use super::code::Compiled;
use crate::expr::eval::EvalError;
use crate::markup::html::ElementId;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    // AMP logs an error for each of these.
    /// Code that AMP does not accept.
    Syntax,
    Throws,
    InvalidClass,
    InvalidResult,
    MissingTarget,
    Action,
    Component,
    /// A component lacks a size.
    Size,
    /// A response with an error's status, or without JSON.
    Request,

    // With these, the simulator cannot tell what AMP would do.
    Unmodelled,
    Unanswered,
    Refused(EvalError),
    /// Handlers set each other off without end.
    Restless,
}

impl Fault {
    pub fn is_amp_error(&self) -> bool {
        !matches!(self, Self::Unmodelled | Self::Unanswered | Self::Refused(_) | Self::Restless)
    }
}

#[derive(Clone)]
pub struct Entry {
    pub fault: Fault,
    pub message: String,
    /// The element of the page's source that it is about.
    pub origin: Option<ElementId>,
    /// Whether that element is in a template.
    pub is_rendered: bool,
    /// What a binding sets, or `on`.
    pub attribute: Option<Rc<str>>,
    pub expression: Option<Rc<Compiled>>,
}
