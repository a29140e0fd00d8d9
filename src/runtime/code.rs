//! Expressions and handlers, parsed from the text that the tree holds. A template can write any.

use super::dom::Text;
use crate::expr::eval::Value;
use crate::expr::{self, Expr, JsString, Visible};
use crate::page::action;
use crate::spec::documents::GLOBAL_VARIABLE;
use crate::spec::limits::MAX_OPERANDS;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Templates can make new texts without end, so the caches start again after this much.
const MAX_CACHED_BYTES: usize = 512 << 10;

pub struct Compiled {
    pub text: Text,
    /// Or why AMP refuses it.
    pub tree: Result<Expr, String>,
    /// The variables that it or its macros read.
    pub reads: Vec<JsString>,
    pub is_random: bool,
    pub reads_global: bool,
}

impl Compiled {
    /// The variables that it sets by name, if it is the object of a state action.
    pub fn keys(&self) -> impl Iterator<Item = &JsString> {
        self.tree.iter().flat_map(|object| object.children().step_by(2)).filter_map(Expr::as_string)
    }
}

pub struct Action {
    pub target: Text,
    pub method: Text,
    pub object: Option<Rc<Compiled>>,
    pub arguments: Vec<(Text, Argument)>,
}

pub enum Argument {
    Literal(Value),
    /// Such as `event.value`.
    Path(Text),
}

/// The actions for each event, or why the attribute does not parse. A macro's event is empty.
pub type Handlers = Result<Vec<(Text, Rc<[Action]>)>, String>;

pub struct Code<'p> {
    pub macros: Visible<'p>,
    expressions: FxHashMap<Text, Rc<Compiled>>,
    handlers: [FxHashMap<Text, Rc<Handlers>>; 2],
    bytes: usize,
}

impl<'p> Code<'p> {
    pub fn new(macros: Visible<'p>) -> Self {
        Self { macros, expressions: FxHashMap::default(), handlers: Default::default(), bytes: 0 }
    }

    fn make_room(&mut self, text: &str) {
        if self.bytes > MAX_CACHED_BYTES {
            *self = Self::new(self.macros);
        }
        self.bytes += text.len();
    }

    pub fn expression(&mut self, text: &str) -> Rc<Compiled> {
        if let Some(known) = self.expressions.get(text) {
            return known.clone();
        }
        self.make_room(text);
        let tree =
            expr::parse(text).map_err(|error| error.message(text).text).and_then(|tree| match tree
                .size(self.macros)
            {
                ..=MAX_OPERANDS => Ok(tree),
                size => Err(format!("it has {size} operands, and the limit is {MAX_OPERANDS}")),
            });
        let reads = tree.as_ref().map(|tree| self.macros.reads(tree)).unwrap_or_default();
        let compiled = Rc::new(Compiled {
            text: text.into(),
            is_random: tree.as_ref().is_ok_and(|tree| self.macros.can_call(tree, "random")),
            reads_global: reads.iter().any(|name| name.is(GLOBAL_VARIABLE)),
            reads,
            tree,
        });
        self.expressions.insert(compiled.text.clone(), compiled.clone());
        compiled
    }

    pub fn handlers(&mut self, text: &str, is_macro: bool) -> Rc<Handlers> {
        if let Some(known) = self.handlers[usize::from(is_macro)].get(text) {
            return known.clone();
        }
        self.make_room(text);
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
        self.handlers[usize::from(is_macro)].insert(text.into(), handlers.clone());
        handlers
    }

    fn action(&mut self, action: &action::Action, text: &str) -> Action {
        let argument = |argument: &action::Argument| {
            let written = argument.value.of(text);
            let is_quoted = text[..argument.value.start()].ends_with(['\'', '"']);
            let number = written.parse::<f64>().ok().filter(|_| {
                !written.starts_with(|c: char| c.is_alphabetic() || c == '-' || c == '+')
            });
            let value = match (written, number) {
                _ if argument.is_path => {
                    Argument::Path(written.replace(char::is_whitespace, "").into())
                }
                _ if is_quoted => Argument::Literal(written.into()),
                ("true" | "false", _) => Argument::Literal((written == "true").into()),
                (_, Some(number)) => Argument::Literal(number.into()),
                _ => Argument::Literal(written.into()),
            };
            (argument.name.of(text).into(), value)
        };
        Action {
            target: action.target.of(text).into(),
            method: action.method(text).into(),
            object: action.object.map(|object| self.expression(object.of(text))),
            arguments: action.arguments.iter().map(argument).collect(),
        }
    }
}
