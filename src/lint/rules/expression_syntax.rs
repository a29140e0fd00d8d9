use super::{Basis, Check, Context, ERROR, Findings, Remedy, Rule};
use crate::expr::fix_syntax;
use crate::page::{ExpressionKind, Page};
use std::cell::LazyCell;

pub static RULE: Rule = Rule {
    name: "expression-syntax",
    summary: "An expression does not parse",
    explanation: "\
amp-bind looks like JavaScript but is a much smaller language. It has no `===`, `??`, `?.`,
bitwise operators, template strings, regular expressions or comments, and a single arrow
parameter takes no parentheses. AMP drops an expression that it cannot parse.",
    invalid: r#"<p [text]="n === 1 ? 'one' : 'many'"></p>"#,
    valid: r#"<p [text]="n == 1 ? 'one' : 'many'"></p>"#,
    check: Check::Page(check),
    finds_refused_code: true,
    basis: Basis::Syntax,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    let has_placeholders = LazyCell::new(|| may_have_placeholders(context.page));
    for expression in &context.page.expressions {
        let Some(error) = expression.error().filter(|error| !error.is_too_long()) else { continue };
        findings.report_with_remedy(
            expression,
            || expression.describe(error),
            || {
                let edits = fix_syntax(expression.text())
                    .and_then(|edits| expression.edits_in_document(&edits));
                // Only as the whole object of a state action is `{price}` surely shorthand.
                let is_shorthand = |at: usize| {
                    at == 0 && expression.kind == ExpressionKind::Action && !*has_placeholders
                };
                let may_be_placeholder = !braced_names(expression.text()).all(is_shorthand);
                edits
                    .filter(|_| !may_be_placeholder)
                    .map_or(Remedy::None, |edits| Remedy::fix("Write it as amp-bind does", edits))
            },
        );
    }
}

/// Where a text has something like `{price}`. That may be shorthand for `{price: price}`, or a
/// placeholder that a program will fill in.
fn braced_names(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('{').map(|(at, _)| at).filter(|&at| {
        let inside = text[at + 1..].trim_start();
        let rest = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        rest.len() < inside.len()
            && rest.trim_start().starts_with('}')
            && !text[..at].ends_with('{')
    })
}

/// Whether anything suggests that a program fills in `{name}` in this page.
fn may_have_placeholders(page: &Page) -> bool {
    let source = page.document.source;
    page.rendering.is_some_and(|rendering| rendering.template.dialect.is_code())
        || braced_names(source).any(|at| !source[..at].trim_end().ends_with("State("))
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, on, text};
    Tester::new(&RULE)
        .valid(
            ["", "n.map(x => ({a: x,}))", "n &amp;&amp; n &lt; 1", r"'it\'s'", "n {{op}} 1"]
                .map(text),
        )
        .invalid(
            [
                "n «===» 1",
                "n«!==»1",
                "n«++»",
                "n «**» 2",
                "n«?.»a",
                "n «??» 1",
                "n «>>» 1",
                "[«...»n]",
                "n «=» 1",
                "n.map(x => {return «x»})",
                "'it«'»s'",
                "«‘»a’",
                "n «&amp;amp;»&amp;amp; n",
                "n «&amp;lt;» 1",
                "«typeof» n",
                "n.«0»",
                "«1e3»",
                "n«\u{200b}»",
                "(«n»",
                "n + «&&» n",
                "{{a}} + {{b}} «===» 1",
                // These have one possible meaning, and so a fix.
                "n.map(«( x ) =>» x * .5)",
                "n ? «.5» : 1",
                // A fix is offered only if the expression then parses, and holds no template tag.
                "«.5» === n",
                "«.5» * {{n}}",
            ]
            .map(text),
        )
        .invalid([on("tap:AMP.setState({«n»})"), "<p [text]=n.map(«(x)=&gt;»x)>".into()])
        .snapshot();
}
