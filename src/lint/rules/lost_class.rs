use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::text::wording::quoted;
use crate::wiring::possible_texts;

pub static RULE: Rule = Rule {
    name: "lost-class",
    summary: "A bound class drops the element's own classes",
    explanation: "\
`[class]` replaces the whole attribute, so a class that no result repeats is gone after the first
change of state. It is reported only if no result repeats any, for a class that the page styles, and
not for one named like `hidden`, `active` or `loading`, which is meant to go.",
    invalid: r#"<style amp-custom>.tab { padding: 4px }</style>
<p class="tab" [class]="n ? 'here' : ''">One</p>"#,
    valid: r#"<style amp-custom>.tab { padding: 4px }</style>
<p class="tab" [class]="n ? 'tab here' : 'tab'">One</p>"#,
    check: Check::Page(check),
    ..WARNING
};

/// Classes with these words describe a state, which a binding is there to change.
const STATE_WORDS: &str = "hid show visib open clos activ select current collaps expand load none disab init skeleton placeholder pending";

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for binding in page.bindings.iter().filter(|binding| page.property(binding) == "class") {
        let expression = &page.expressions[binding.expression];
        let element = page.element_of(expression);
        let Some((own, tree)) = element.attribute("class").zip(expression.tree()) else { continue };
        if own.value_span.is_empty() {
            continue;
        }
        let results = possible_texts(expression, &tree);
        if results.len() < 2
            || !results.iter().all(|result| result.is_whole)
            || !page.is_fixed(element.start_tag())
        {
            continue;
        }
        // An author who repeats one of them knows that the others go.
        let is_kept = |class: &str| {
            results.iter().any(|result| result.start.split_whitespace().any(|kept| kept == class))
        };
        let classes = || own.written_value().split_whitespace().take(64);
        if classes().any(is_kept) {
            continue;
        }
        let is_lost = |class: &&str| {
            let class_words = class.to_ascii_lowercase();
            !STATE_WORDS.split_ascii_whitespace().any(|word| class_words.contains(word))
                && context.styled_classes().contains(*class)
        };
        if let Some(lost) = classes().find(is_lost) {
            findings.report(element.id, || {
                let text = format!(
                    "no result has the class {}, so the first change of state removes it",
                    quoted(lost)
                );
                Message::new(expression.code.attribute.name_span, text)
                    .label(own.value_span, "the element's own classes")
                    .help("repeat it in each result")
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<style>.a, .hidden {}</style><p class="hidden b" [class]="n ? 'a' : ''"><p class="a b" [class]="n ? 'b' : ''"><p class=a [class]="n">"#])
        .invalid([r#"<style>.a {}</style><p class=a «[class]»="'b ' + (n ? 'c' : '')">"#])
        .snapshot();
}
