use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::diagnostic::Help;
use crate::text::Span;
use crate::text::wording::quoted;
use crate::wiring::Definition;
use crate::wiring::possible_texts;

pub static RULE: Rule = Rule {
    name: "unstyled-class",
    summary: "A binding or an action sets a class that the style sheet lacks",
    explanation: "\
Such a class changes nothing that a visitor can see.",
    invalid: r#"<style amp-custom>.active { color: green }</style>
<p [class]="n ? 'actve' : ''">One</p>"#,
    valid: r#"<style amp-custom>.active { color: green }</style>
<p [class]="n ? 'active' : ''">One</p>"#,
    check: Check::Page(check),
    is_opt_in: true,
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let mut require = |element, class: &str, span: Span| {
        let styled = context.styled_classes();
        if !styled.contains(class) && !context.may_define(Definition::Other, class) {
            findings.report(element, || {
                Message::new(span, format!("no style has the class {}", quoted(class)))
                    .maybe_help(Help::did_you_mean(class, styled.iter().map(String::as_str)))
            });
        }
    };
    for binding in page.bindings.iter().filter(|binding| page.property(binding) == "class") {
        let expression = &page.expressions[binding.expression];
        let Some(tree) = expression.tree() else { continue };
        let own = page.element_of(expression).value("class").unwrap_or_default();
        let mut seen: Vec<String> = own.split_whitespace().map(Into::into).collect();
        for result in possible_texts(expression, &tree).into_iter().filter(|result| result.is_whole)
        {
            for class in result.start.split_whitespace().take(64) {
                if !seen.iter().any(|earlier| earlier == class) {
                    require(expression.element(), class, expression.in_document(result.span));
                    seen.push(class.into());
                }
            }
        }
    }
    for call in context.calls().iter().filter(|call| call.method() == "toggleClass") {
        if let Some(class) = call.argument("class").filter(|class| call.literal(class).is_some()) {
            require(
                call.handlers.code.element,
                call.text(class.value),
                call.handlers.code.in_document(class.value),
            );
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<style>p.a:hover{}</style><p class=b [class]="n ? 'a b' : 'c' + n">"#])
        .invalid([r#"<style>.large{}</style><a on="tap:a.toggleClass(class='«larger»')">"#])
        .snapshot();
}
