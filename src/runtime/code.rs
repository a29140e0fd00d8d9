//! Expressions and handlers, parsed from the text that the tree holds. A template can write any.

use super::dom::Text;
use super::owned_page::OwnedPage;
use crate::expr::eval::Value;
use crate::expr::{self, Expr, JsString};
use crate::page::action;
use crate::spec::documents::GLOBAL_VARIABLE;
use crate::spec::limits::MAX_OPERANDS;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// Templates can make new texts without end, so the caches start again after this much.
const MAX_CACHED_BYTES: usize = 512 << 10;

pub struct CompiledExpression {
    pub text: Text,
    /// The syntax tree, or why AMP refuses the expression.
    pub tree: Result<Expr, String>,
    /// The variables that the expression or its macros read.
    pub reads: Vec<JsString>,
    pub is_random: bool,
    pub reads_global: bool,
}

impl CompiledExpression {
    /// The variables that the expression sets by name, if it is the object of a state action.
    pub fn keys(&self) -> impl Iterator<Item = &JsString> {
        self.tree.iter().flat_map(|object| object.children().step_by(2)).filter_map(Expr::as_string)
    }
}

pub struct CompiledAction {
    pub target: Text,
    pub method: Text,
    pub object: Option<Rc<CompiledExpression>>,
    pub arguments: Vec<(Text, CompiledArgument)>,
}

pub enum CompiledArgument {
    Literal(Value),
    /// A path into the event, such as `event.value`.
    Path(Text),
}

/// The actions for each event, or why the attribute does not parse. A macro's event is empty.
pub type CompiledHandlers = Result<Vec<(Text, Rc<[CompiledAction]>)>, String>;

/// Parses each text once. A template can write texts that the page's source does not have.
pub struct CodeCache {
    page: OwnedPage,
    known: RefCell<KnownCode>,
}

#[derive(Default)]
struct KnownCode {
    expressions: FxHashMap<Text, Rc<CompiledExpression>>,
    on_attributes: FxHashMap<Text, Rc<CompiledHandlers>>,
    execute_attributes: FxHashMap<Text, Rc<CompiledHandlers>>,
    bytes: usize,
}

impl KnownCode {
    fn make_room(&mut self, text: &str) {
        if self.bytes > MAX_CACHED_BYTES {
            *self = Self::default();
        }
        self.bytes += text.len();
    }

    fn handlers(&mut self, is_macro: bool) -> &mut FxHashMap<Text, Rc<CompiledHandlers>> {
        if is_macro { &mut self.execute_attributes } else { &mut self.on_attributes }
    }
}

impl CodeCache {
    pub fn new(page: OwnedPage) -> Self {
        Self { page, known: RefCell::default() }
    }

    pub fn expression(&self, text: &str) -> Rc<CompiledExpression> {
        let mut known = self.known.borrow_mut();
        if let Some(found) = known.expressions.get(text) {
            return found.clone();
        }
        known.make_room(text);
        let macros = self.page.get().macros.all();
        let tree =
            expr::parse(text).map_err(|error| error.message(text).text).and_then(|tree| match tree
                .size(macros)
            {
                ..=MAX_OPERANDS => Ok(tree),
                size => Err(format!("it has {size} operands, and the limit is {MAX_OPERANDS}")),
            });
        let reads = tree.as_ref().map(|tree| macros.reads(tree)).unwrap_or_default();
        let compiled = Rc::new(CompiledExpression {
            text: text.into(),
            is_random: tree.as_ref().is_ok_and(|tree| macros.can_call(tree, "random")),
            reads_global: reads.iter().any(|name| name.is(GLOBAL_VARIABLE)),
            reads,
            tree,
        });
        known.expressions.insert(compiled.text.clone(), compiled.clone());
        compiled
    }

    pub fn handlers(&self, text: &str, is_macro: bool) -> Rc<CompiledHandlers> {
        if let Some(found) = self.known.borrow_mut().handlers(is_macro).get(text) {
            return found.clone();
        }
        self.known.borrow_mut().make_room(text);
        let parsed = if is_macro { action::parse_without_event(text) } else { action::parse(text) };
        let handlers = parsed.map_err(|error| error.message(text).text).map(|handlers| {
            let handler = |handler: &action::Handler| {
                let actions = handler.actions.iter().map(|action| self.action(action, text));
                (handler.event.of(text).into(), actions.collect())
            };
            // Of two handlers for one event, the later counts.
            handlers.iter().rev().map(handler).collect()
        });
        let handlers = Rc::new(handlers);
        self.known.borrow_mut().handlers(is_macro).insert(text.into(), handlers.clone());
        handlers
    }

    fn action(&self, action: &action::Action, text: &str) -> CompiledAction {
        let argument = |argument: &action::Argument| {
            let written = argument.value.of(text);
            let is_quoted = text[..argument.value.start()].ends_with(['\'', '"']);
            let number = written.parse::<f64>().ok().filter(|_| {
                !written.starts_with(|c: char| c.is_alphabetic() || c == '-' || c == '+')
            });
            let value = match (written, number) {
                _ if argument.is_path => {
                    CompiledArgument::Path(written.replace(char::is_whitespace, "").into())
                }
                _ if is_quoted => CompiledArgument::Literal(written.into()),
                ("true" | "false", _) => CompiledArgument::Literal((written == "true").into()),
                (_, Some(number)) => CompiledArgument::Literal(number.into()),
                _ => CompiledArgument::Literal(written.into()),
            };
            (argument.name.of(text).into(), value)
        };
        CompiledAction {
            target: action.target.of(text).into(),
            method: action.method(text).into(),
            object: action.object.map(|object| self.expression(object.of(text))),
            arguments: action.arguments.iter().map(argument).collect(),
        }
    }
}
