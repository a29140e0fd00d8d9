use super::{Basis, Check, Context, ERROR, Findings, Message, Remedy, Rule};
use crate::expr::shrink::{Goal, LARGEST_SHRINKABLE, lower_bound, shrink};
use crate::expr::{Expr, Kind, Piece, Visible, reprint};
use crate::lint::findings::Change;
use crate::markup::html::{Escaper, Unescaped};
use crate::page::{Expression, ExpressionKind, action};
use crate::spec::limits::MAX_OPERANDS;
use crate::text::Edit;
use crate::text::wording::{abridged, grouped};

pub static RULE: Rule = Rule {
    name: "operand-limit",
    summary: "An expression is larger than the limit",
    explanation: "\
AMP refuses an expression whole when its syntax tree has too many nodes, which it calls operands.
`--max-operands` or `max_operands` sets the limit. `ampgen count --tree` shows where the size
goes, and `ampgen lint --fix` rewrites an expression that can be made to fit.",
    invalid: r#"<p [text]="n.grid[0][1] * n.grid[0][1] + n.grid[0][1] * n.grid[0][1] + n.grid[0][1] + 1"></p>"#,
    valid: r#"<p [text]="[n.grid[0][1]].map(c => c * c + c * c + c + 1)[0]"></p>"#,
    check: Check::Page(check),
    finds_refused_code: true,
    basis: Basis::WholeCode,
    reports_code_once: true,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    let limit = context.max_operands;
    for expression in &context.page.expressions {
        if let Some(error) = expression.error().filter(|error| error.is_too_long()) {
            findings.report(expression.element(), || {
                expression.place(error.message(expression.text()))
            });
        } else if let Some(size) = expression.size().filter(|&size| size > limit) {
            let oversized = || Oversized {
                expression,
                tree: expression.tree().expect("it has a size"),
                macros: context.page.macros_for(expression),
                size,
                limit,
            };
            findings.report_with_remedy(
                expression,
                || oversized().message(),
                || oversized().remedy(),
            );
        }
    }
}

struct Oversized<'a> {
    expression: &'a Expression<'a>,
    tree: std::rc::Rc<Expr>,
    macros: Visible<'a>,
    size: usize,
    limit: usize,
}

impl Oversized<'_> {
    fn message(&self) -> Message {
        let Self { expression, size, limit, .. } = *self;
        let at_least = if expression.is_templated() { "at least " } else { "" };
        let text = format!(
            "expression has {at_least}{} operands, {} over the limit of {limit}",
            grouped(size),
            grouped(size - limit)
        );
        let verdict = match (size > MAX_OPERANDS, expression.is_templated()) {
            (true, _) => "refuses it",
            (false, true) => "may still take it",
            (false, false) => "would still take it",
        };
        let message = Message::new(self.tree.span, text).maybe_help(self.costliest_parts());
        expression
            .place(message.help(format!("today's AMP runtime (limit {MAX_OPERANDS}) {verdict}")))
    }

    fn costliest_parts(&self) -> Option<String> {
        let cost = self.tree.cost(self.macros);
        let parts = cost.costliest(3).into_iter().map(|part| {
            format!("`{}` ({})", abridged(self.expression.written(part.span), 36), part.size)
        });
        let parts: Vec<String> = parts.collect();
        (!parts.is_empty()).then(|| format!("costliest parts: {}", parts.join(", ")))
    }

    fn remedy(&self) -> Remedy {
        let by_hand = self.how_to_restructure();
        if self.expression.code.may_hold_tags || self.size > LARGEST_SHRINKABLE {
            return Remedy::Help(by_hand.into());
        }
        // Nearer the limit, it is worth a search to say how close a rewrite comes.
        let bound = (self.size > 2 * self.limit).then(|| lower_bound(&self.tree, self.macros));
        if let Some(bound) = bound.filter(|&bound| bound > self.limit) {
            return Remedy::Help(format!("no safe rewrite goes below {bound}: {by_hand}"));
        }
        let goal =
            Goal { limit: self.limit, keep_root: self.expression.kind == ExpressionKind::Action };
        let smaller = shrink(&self.tree, self.macros, goal);
        match smaller.size(self.macros) {
            reached if reached <= self.limit => match self.edit(&smaller) {
                Some(edit) => {
                    let change = Change {
                        title: format!("Shrink it to {reached} operands"),
                        edits: vec![edit],
                    };
                    Remedy::Fix { change, promise: format!("can bring it to {reached}") }
                }
                None => Remedy::Help(by_hand.into()),
            },
            reached if reached < self.size => {
                Remedy::Help(format!("safe rewrites only reach {reached}: {by_hand}"))
            }
            _ => Remedy::Help(format!("no safe rewrite goes below {}: {by_hand}", self.size)),
        }
    }

    /// The edit that writes `smaller`. Text that it keeps is copied from the file, with its references and line ends.
    fn edit(&self, smaller: &Expr) -> Option<Edit> {
        let Self { expression, tree, .. } = self;
        let escaper = Escaper::like(expression.code.attribute);
        let mut decoded = String::new();
        let mut written = String::new();
        for piece in reprint(smaller, tree, expression.text()) {
            match piece {
                Piece::Kept(span) => {
                    decoded += span.of(expression.text());
                    written += expression.in_document(span).of(expression.code.attribute.source);
                }
                Piece::New(text) => {
                    written += &escaper.escape(&text);
                    decoded += &text;
                }
            }
        }
        // Moving or dropping a string can unbalance the braces that `on` counts.
        let is_balanced = expression.kind != ExpressionKind::Action
            || action::object_length(&decoded) == Some(decoded.len());
        // In `a&&lt`, a kept `&&` and a new name would make a character reference.
        let reads_back =
            Unescaped::new(&written).as_ref().map_or(&written, |unescaped| &unescaped.text)
                == &decoded;
        (is_balanced && reads_back).then(|| Edit::new(expression.in_document(tree.span), written))
    }

    fn how_to_restructure(&self) -> &'static str {
        let is_container = |node: &Expr| matches!(node.kind, Kind::Array(_) | Kind::Object(_));
        let is_table = |node: &Expr| {
            is_container(node)
                && node.children().count() >= 4
                && node.nodes().all(|part| part.is_literal() || is_container(part))
        };
        let called = self.tree.calls().filter_map(|call| self.macros.resolve(call));
        let in_macros = called.fold(0, |sum: usize, (called, _)| sum.saturating_add(called.size));
        if self.tree.nodes().skip(1).any(is_table) {
            "move its constant table into `<amp-state>`"
        } else if in_macros > self.size / 2 {
            "most of it is in macros, which count in full at each call; make those smaller"
        } else if self.expression.kind == ExpressionKind::Action {
            "store less here and derive the rest in bindings, or move constants into `<amp-state>`"
        } else {
            "keep the items in an `<amp-state>` array and `reduce` it, or store a part when the state changes"
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, define, on, text};
    let sum = |term: &str, count: usize| vec![term; count].join(" + ");
    let repeats = sum("n.a.b.c.d.e.f", 4);
    Tester::new(&RULE)
        .valid([text(&format!("-{}", sum("n", 25)))])
        .invalid(
            [
                repeats.clone(),
                sum("n", 126),
                format!("[{}][n]", ["1"; 50].join(",")),
                sum("{{x}}", 26),
                format!("'@Model.Tier' == 'gold' ? {repeats} : 0"),
                format!("n &amp;&amp; n > 1\n    ? {repeats}\n    : &quot;none&quot;"),
            ]
            .map(|expression| text(&format!("«{expression}»"))),
        )
        .invalid([
            on(&format!("tap:AMP.setState(«{{\n  v: {repeats},\n  w: 1\n}}»)")),
            on(&format!("tap:AMP.setState(«{{a: true ? '{{' : '}}' + {}}}»)", sum("n", 30))),
            // The caller has no rewrite of its own, and fits once the macro is smaller.
            define("f", &format!("«{repeats}»")) + &text("«f() + n»"),
        ])
        .snapshot();
}
