//! Follows one expression through the graph of places.

use super::{Inference, MAX_DEPTH, MAX_WORK};
use crate::expr::{BinaryOp, Call, Expr, JsString, Kind, UnaryOp};
use crate::page::ExpressionKind;
use crate::spec::documents::GLOBAL_VARIABLE;
use crate::text::{InExpression, Span};
use crate::wiring::shape::graph::{PlaceId, Places, Scalar, only};
use crate::wiring::shape::{Detail, Note, ShapeFault};

/// A missing key is compared with this many of its owner's.
const MAX_COMPARED_KEYS: usize = 300;

impl Inference<'_> {
    /// Merges the value of `node` into `place`, as `AMP.setState` does.
    pub(super) fn write(&mut self, place: PlaceId, node: &Expr) {
        match &node.kind {
            Kind::Object(entries) => {
                self.graph.make_object(place);
                let mut before = node.span.start();
                for [key, value] in entries {
                    let is_templated = self.is_templated_at(Span::new(before, value.span.start()));
                    before = value.span.end();
                    let name = self.key(key).filter(|_| !is_templated);
                    let child = self.graph.child(place, name.as_ref());
                    if let Some(expression) = self.expression().filter(|_| name.is_some()) {
                        self.graph.define(child, || expression.in_document(key.span));
                    }
                    if let Some(name) =
                        name.filter(|_| self.depth == 0 && self.detail == Detail::All)
                    {
                        let fault = ShapeFault::Unread { key: name.to_string() };
                        let note = Note { expression: self.current, span: key.span, fault };
                        self.written.entry(child).or_insert((place, note));
                    }
                    self.write(child, value);
                }
                if self.is_templated_at(Span::new(before, node.span.end())) {
                    let unknown = self.graph.scalar(Scalar::Unknown);
                    self.graph.copy(place, unknown);
                }
            }
            Kind::Array(items) => {
                let child = self.graph.items(place);
                items.iter().for_each(|item| self.write(child, item));
            }
            // Following each branch into the place itself spares a place for each literal.
            Kind::Conditional(parts) if self.depth < MAX_DEPTH => {
                self.depth += 1;
                self.inspect(&parts[0], true);
                parts[1..].iter().for_each(|branch| self.write(place, branch));
                self.depth -= 1;
            }
            _ => {
                let value = self.evaluate(node, false);
                self.graph.copy(place, value);
            }
        }
    }

    /// The text of a key. None if it is computed.
    pub(super) fn key(&mut self, key: &Expr) -> Option<JsString> {
        match &key.kind {
            _ if self.is_templated_at(key.span) => None,
            Kind::String(text) => Some(text.value.clone()),
            Kind::Number(number) => Some(ryu_js::Buffer::new().format(*number).into()),
            _ => {
                self.consume(key);
                None
            }
        }
    }

    pub(super) fn consume(&mut self, node: &Expr) {
        if self.detail == Detail::All {
            let value = self.evaluate(node, false);
            self.graph.read_whole(&value);
        } else {
            self.inspect(node, false);
        }
    }

    pub(super) fn note_rows(&mut self, source: &Expr) {
        let value = self.evaluate(source, false);
        let scalars = self.graph.scalars(&value);
        if scalars
            .iter()
            .all(|scalar| matches!(scalar, Scalar::Unknown | Scalar::Null | Scalar::Boolean))
        {
            let is_certain = !scalars.contains(&Scalar::Unknown);
            self.note(source.span, Some(ShapeFault::NoAddress { is_certain }));
        }
    }

    /// Looks for faults in a part whose value is not needed. A leaf has no fault of its own.
    fn inspect(&mut self, node: &Expr, is_tested: bool) {
        let is_in_vain = node.is_leaf() || (self.can_repeat && self.graph.is_stale);
        if self.detail == Detail::All || !is_in_vain {
            self.evaluate(node, is_tested);
        }
    }

    fn note(&mut self, span: Span<InExpression>, fault: Option<ShapeFault>) {
        let is_fine = fault.is_none();
        // Only a macro's body is followed more than once.
        if !is_fine || self.expression().is_some_and(|it| it.kind == ExpressionKind::Macro) {
            self.notes.entry((self.current, span)).or_insert(fault).take_if(|_| is_fine);
        }
    }

    /// The places that a node's value can come from.
    /// `is_tested` says that the author allows for a null here, as in `a.b || 0`.
    pub(super) fn evaluate(&mut self, node: &Expr, is_tested: bool) -> Places {
        self.graph.work += if self.depth > MAX_DEPTH { MAX_WORK } else { 1 };
        let is_leaf = node.is_leaf();
        if self.graph.work > MAX_WORK || (is_leaf && self.is_templated_at(node.span)) {
            return self.graph.scalar(Scalar::Unknown);
        }
        self.depth += 1;
        let value = self.value_of(node, is_tested);
        self.depth -= 1;
        value
    }

    fn value_of(&mut self, node: &Expr, is_tested: bool) -> Places {
        let scalar = match &node.kind {
            Kind::Null => Scalar::Null,
            Kind::Bool(_) => Scalar::Boolean,
            Kind::Number(_) => Scalar::Number,
            Kind::String(text) => self.graph.text(|| text.value.clone()),
            Kind::Variable(name) => return self.variable(&name.key),
            Kind::Member(owner, name) => {
                let is_known = !self.is_templated_at(name.span);
                return self.member(owner, is_known.then_some(&name.key), name.span, is_tested);
            }
            Kind::Index(pair) => {
                let key = self.key(&pair[1]);
                return self.member(&pair[0], key.as_ref(), pair[1].span, is_tested);
            }
            Kind::Unary(operator, operand) => {
                self.inspect(operand, *operator == UnaryOp::Not);
                if *operator == UnaryOp::Not { Scalar::Boolean } else { Scalar::Number }
            }
            Kind::Binary(operator, pair) => {
                return self.binary(*operator, pair, node.span, is_tested);
            }
            Kind::Conditional(parts) => {
                self.inspect(&parts[0], true);
                let mut either = self.evaluate(&parts[1], is_tested);
                either.extend_from_slice(&self.evaluate(&parts[2], is_tested));
                return either;
            }
            Kind::Array(_) | Kind::Object(_) => {
                let place = self.graph.add();
                self.write(place, node);
                return only(place);
            }
            Kind::Call(call) => return self.call(call),
            Kind::Arrow(..) => Scalar::Unknown,
        };
        self.graph.scalar(scalar)
    }

    fn variable(&mut self, name: &JsString) -> Places {
        let root = only(self.root);
        match self.scope.iter().rfind(|(parameter, _)| parameter == name) {
            Some((_, value)) => value.clone(),
            None if name.is(GLOBAL_VARIABLE) => root,
            // What nothing here sets may be set elsewhere, and has a rule of its own.
            None => match self.graph.member(&root, Some(name)) {
                found if found.is_empty() => self.graph.scalar(Scalar::Unknown),
                found => found,
            },
        }
    }

    fn member(
        &mut self,
        owner: &Expr,
        key: Option<&JsString>,
        span: Span<InExpression>,
        is_tested: bool,
    ) -> Places {
        let owners = self.evaluate(owner, is_tested);
        let found = self.graph.member(&owners, key);
        if found.is_empty() && owner.is_variable("event") {
            return self.graph.scalar(Scalar::Unknown);
        }
        let missing =
            key.filter(|key| found.is_empty() && key.as_index().is_none()).and_then(|key| {
                Some(ShapeFault::MissingKey {
                    key: key.to_string(),
                    known: self.graph.keys(&owners, MAX_COMPARED_KEYS)?,
                    is_tested,
                })
            });
        self.note(span, missing);
        found
    }

    fn binary(
        &mut self,
        operator: BinaryOp,
        pair: &[Expr; 2],
        span: Span<InExpression>,
        is_tested: bool,
    ) -> Places {
        if operator.is_logical() {
            let mut either = self.evaluate(&pair[0], true);
            either.extend_from_slice(&self.evaluate(&pair[1], is_tested));
            return either;
        }
        let is_null = |side: &Expr| side.kind == Kind::Null || side.is_variable("undefined");
        let has_null = pair.iter().any(is_null);
        let has_text =
            self.detail == Detail::All && pair.iter().any(|side| side.as_string().is_some());
        if operator != BinaryOp::Add && !(operator.is_comparison() && has_text) {
            pair.iter().for_each(|side| self.inspect(side, has_null));
            return self.graph.scalar(if operator.is_comparison() {
                Scalar::Boolean
            } else {
                Scalar::Number
            });
        }
        let values = [self.evaluate(&pair[0], has_null), self.evaluate(&pair[1], has_null)];
        let [left, right] = [self.graph.scalars(&values[0]), self.graph.scalars(&values[1])];
        let scalar = match operator {
            BinaryOp::Add => {
                values.iter().for_each(|value| self.graph.read_whole(value));
                let is_odd =
                    is_digits(&left) && is_number(&right) || is_number(&left) && is_digits(&right);
                self.note(span, is_odd.then_some(ShapeFault::TextPlusNumber));
                let are_numbers = left.iter().chain(&right).all(|scalar| *scalar == Scalar::Number);
                if are_numbers { Scalar::Number } else { Scalar::Text }
            }
            BinaryOp::Equal | BinaryOp::NotEqual => {
                for (side, own, other) in [(&pair[0], &left, &right), (&pair[1], &right, &left)] {
                    if let (Kind::String(_), [Scalar::Literal(text)]) = (&side.kind, &own[..]) {
                        self.note(side.span, never_equal(text, other));
                    }
                }
                Scalar::Boolean
            }
            _ => Scalar::Boolean,
        };
        self.graph.scalar(scalar)
    }

    fn call(&mut self, call: &Call) -> Places {
        let name = &*call.name.text;
        let visible =
            self.expression().map_or(self.page.macros.all(), |it| self.page.macros_for(it));
        if let Some(((called, _), &id)) = visible.resolve(call).zip(self.macros.get(name)) {
            let values: Vec<Places> =
                call.arguments.iter().map(|given| self.evaluate(given, false)).collect();
            let caller = std::mem::replace(&mut self.current, id);
            // With two macros of one name, the notes would go to the wrong one.
            let is_it = self.page.expressions[id].tree().is_some_and(|body| body == called.body);
            let value = is_it.then(|| self.apply(called.parameters.iter(), values, &called.body));
            self.current = caller;
            return value.unwrap_or_else(|| self.graph.scalar(Scalar::Unknown));
        }
        let receiver = call
            .receiver
            .as_ref()
            .map(|receiver| self.evaluate(receiver, false))
            .unwrap_or_default();
        let mut result = self.graph.scalar(Scalar::Unknown);
        for argument in &call.arguments {
            let Kind::Arrow(parameters, body) = &argument.kind else {
                self.consume(argument);
                continue;
            };
            let values = self.callback_arguments(name, &receiver);
            result = self.apply(parameters.iter().map(|name| &name.key), values, body);
        }
        match name {
            "filter" | "slice" | "sort" if call.receiver.is_some() => receiver,
            "find" => self.graph.member(&receiver, None),
            "map" => {
                let array = self.graph.add();
                let items = self.graph.items(array);
                self.graph.copy(items, result);
                only(array)
            }
            _ => {
                self.graph.read_whole(&receiver);
                self.graph.scalar(result_of(name))
            }
        }
    }

    /// What a method of `receiver` passes to its arrow function.
    pub(super) fn callback_arguments(&mut self, method: &str, receiver: &Places) -> Vec<Places> {
        let item = self.graph.member(receiver, None);
        if method == "reduce" { vec![self.graph.scalar(Scalar::Unknown), item] } else { vec![item] }
    }

    /// Follows a macro's or an arrow function's body. Parameters without a value are unknown.
    fn apply<'n>(
        &mut self,
        parameters: impl Iterator<Item = &'n JsString>,
        values: Vec<Places>,
        body: &Expr,
    ) -> Places {
        let outer = self.scope.len();
        let values =
            values.into_iter().chain(std::iter::repeat(self.graph.scalar(Scalar::Unknown)));
        self.scope.extend(parameters.cloned().zip(values));
        let value = self.evaluate(body, false);
        self.scope.truncate(outer);
        value
    }
}

fn result_of(function: &str) -> Scalar {
    match function {
        "abs" | "ceil" | "floor" | "round" | "sign" | "max" | "min" | "pow" | "sqrt" | "log"
        | "random" | "indexOf" | "lastIndexOf" | "findIndex" | "charCodeAt" => Scalar::Number,
        "join" | "toFixed" | "toString" | "toPrecision" | "toExponential" | "toLowerCase"
        | "toUpperCase" | "charAt" | "substr" | "substring" | "replace" | "encodeURI"
        | "encodeURIComponent" => Scalar::Text,
        _ => Scalar::Unknown,
    }
}

/// Whether it can be a control's text that its author takes for a number.
fn is_digits(scalars: &[Scalar]) -> bool {
    scalars.contains(&Scalar::Input { is_numeric: true })
        || (scalars.contains(&Scalar::Input { is_numeric: false })
            && scalars.contains(&Scalar::Number))
}

fn is_number(scalars: &[Scalar]) -> bool {
    let is_numeric =
        |scalar: &Scalar| matches!(scalar, Scalar::Number | Scalar::Input { is_numeric: true });
    !scalars.is_empty() && scalars.iter().all(is_numeric)
}

fn never_equal(text: &JsString, others: &[Scalar]) -> Option<ShapeFault> {
    let mut known = Vec::new();
    for other in others {
        match other {
            Scalar::Literal(other) if other != text => known.push(other.to_string()),
            Scalar::Null | Scalar::Boolean if !text.is_empty() => {}
            _ => return None,
        }
    }
    (!known.is_empty()).then(|| ShapeFault::NeverEqual { text: text.to_string(), known })
}
