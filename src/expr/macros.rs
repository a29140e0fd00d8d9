//! The macros of a page, and which of them each expression can see.

use super::{Call, Expr, JsString};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub struct Macro {
    pub parameters: Vec<JsString>,
    pub body: Rc<Expr>,
    pub size: usize,
    is_random: bool,
    /// How many macros were defined before it. It sees only those.
    earlier: usize,
}

#[derive(Default)]
pub struct Macros {
    by_name: FxHashMap<Box<str>, Vec<Macro>>,
    count: usize,
}

/// The macros visible from one place.
#[derive(Clone, Copy)]
pub struct Visible<'a> {
    macros: &'a Macros,
    count: usize,
}

impl Macros {
    /// Defines a macro, unless it is over `limit`: AMP drops those.
    pub fn define(&mut self, name: &str, parameters: &[String], body: Rc<Expr>, limit: usize) {
        let size = body.size(self.all());
        if size <= limit {
            let parameters = parameters.iter().map(|name| name.as_str().into()).collect();
            let is_random = body.calls().any(|call| self.all().is_random(call));
            let definition = Macro { parameters, body, size, is_random, earlier: self.count };
            self.by_name.entry(name.into()).or_default().push(definition);
            self.count += 1;
        }
    }

    pub fn all(&self) -> Visible<'_> {
        self.first(self.count)
    }

    pub fn first(&self, count: usize) -> Visible<'_> {
        Visible { macros: self, count }
    }
}

impl<'a> Visible<'a> {
    pub fn count(self) -> usize {
        self.count
    }

    /// The macro that `call` invokes, and what its body can see.
    pub fn resolve(self, call: &Call) -> Option<(&'a Macro, Self)> {
        if self.count == 0 || call.receiver.is_some() {
            return None;
        }
        let definitions = self.macros.by_name.get(&*call.name.text)?;
        let found = definitions[..definitions.partition_point(|other| other.earlier < self.count)]
            .last()?;
        Some((found, self.macros.first(found.earlier)))
    }

    /// Whether `call` is `random()`, or a macro that can call it.
    pub fn is_random(self, call: &Call) -> bool {
        match self.resolve(call) {
            Some((called, _)) => called.is_random,
            None => call.receiver.is_none() && &*call.name.text == "random",
        }
    }

    /// `expr`, then the body of every macro that it can end up in.
    pub fn reachable(self, expr: &'a Expr) -> Vec<&'a Expr> {
        self.bodies(expr).into_iter().map(|(body, _)| body).collect()
    }

    /// Every variable that `expr` or its macros might read from the state, sorted.
    pub fn reads(self, expr: &'a Expr) -> Vec<JsString> {
        let bodies = self.reachable(expr).into_iter();
        let mut names: Vec<JsString> =
            bodies.flat_map(Expr::free_variables).map(|name| name.key.clone()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Whether evaluating `expr` can call the built-in function `name`.
    pub fn can_call(self, expr: &'a Expr, name: &str) -> bool {
        self.bodies(expr).into_iter().any(|(body, visible)| {
            body.calls().any(|call| {
                call.receiver.is_none()
                    && &*call.name.text == name
                    && visible.resolve(call).is_none()
            })
        })
    }

    /// `expr` and the body of every macro that it can end up in, each with the macros that it sees.
    fn bodies(self, expr: &'a Expr) -> Vec<(&'a Expr, Self)> {
        let mut bodies = vec![(expr, self)];
        let mut seen = FxHashSet::default();
        let mut next = usize::from(self.count == 0);
        while let Some(&(body, visible)) = bodies.get(next) {
            let called = body.calls().filter_map(|call| visible.resolve(call));
            let unseen = called.filter(|(found, _)| seen.insert(found.earlier));
            bodies.extend(unseen.map(|(found, inner)| (&*found.body, inner)));
            next += 1;
        }
        bodies
    }
}
