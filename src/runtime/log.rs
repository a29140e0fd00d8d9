//! What goes wrong while a page runs.

use super::code::CompiledExpression;
use super::network::Request;
use crate::expr::eval::EvalError;
use crate::markup::html::ElementId;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum RunFault {
    // AMP logs an error for each of these.
    /// Code that AMP does not accept.
    Syntax,
    /// An expression throws.
    Throws,
    /// `[class]` gets neither a string, an array nor null.
    InvalidClass,
    /// AMP refuses a binding's result.
    InvalidResult,
    /// No element has the id that an action names.
    MissingTarget,
    /// An action cannot run.
    Action,
    /// A component logs an error.
    Component,
    /// A component lacks a size.
    Size,
    /// A response with an error's status, or without JSON.
    Request,

    // With these, the simulator cannot tell what AMP would do.
    /// The page uses something that is not modelled.
    Unmodelled,
    /// The network has no answer to this request.
    Unanswered(Rc<Request>),
    /// An evaluation or a rendering is past one of ampgen's limits.
    Refused(EvalError),
    /// Handlers set each other off without end.
    EventLoop,
}

impl RunFault {
    pub fn is_amp_error(&self) -> bool {
        !matches!(self, Self::Unmodelled | Self::Unanswered(_) | Self::Refused(_) | Self::EventLoop)
    }
}

#[derive(Clone)]
pub struct LogEntry {
    pub fault: RunFault,
    pub message: String,
    /// The element of the page's source that the entry is about.
    pub origin: Option<ElementId>,
    /// Whether `origin` is in a template.
    pub is_rendered: bool,
    /// The attribute at fault: the property that a binding sets, or `on` or `execute`.
    pub attribute: Option<Rc<str>>,
    pub expression: Option<Rc<CompiledExpression>>,
}
