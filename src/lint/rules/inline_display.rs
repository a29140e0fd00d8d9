use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::markup::css::{Declaration, StyleRule, declarations};
use crate::markup::html::Element;
use crate::spec::documents::SCRIPT_COMPONENT;
use crate::wiring::possible_texts;
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

pub static RULE: Rule = Rule {
    name: "inline-display",
    summary: "An inline `display:none` keeps a binding from showing an element",
    explanation: "\
The `style` attribute beats the style sheet, so no `[class]` or `[hidden]` can show the element. A CSS
inliner does this to an email. It is not reported if the class may act through `!important`, or on a sibling.",
    invalid: r#"<p style="display:none" [class]="n ? 'shown' : 'gone'">Step 2</p>"#,
    valid: r#"<p class="gone" [class]="n ? 'shown' : 'gone'">Step 2</p>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    // A rule that names no class is under the empty name.
    let classes_in = |is_wanted: fn(&StyleRule) -> bool| -> FxHashSet<String> {
        let named = context.style_rules().iter().filter(|it| is_wanted(it)).map(StyleRule::classes);
        named
            .flat_map(|classes| if classes.is_empty() { vec![String::new()] } else { classes })
            .collect()
    };
    let beating = LazyCell::new(|| classes_in(beats_inline_style));
    // Such a rule may match whatever classes the element has.
    let beats_from_outside = LazyCell::new(|| {
        let ends_without_class = |selector: &str| {
            !selector.trim().rsplit([' ', '>', '+', '~']).next().is_some_and(|it| it.contains('.'))
        };
        context
            .style_rules()
            .iter()
            .any(|it| beats_inline_style(it) && it.selectors.split(',').any(ends_without_class))
    });
    let acting_on_others = LazyCell::new(|| classes_in(acts_on_others));
    let displaying = LazyCell::new(|| classes_in(|rule| display(rule.block).is_some()));
    for binding in page.bindings.iter().filter(|binding| binding.fault.is_none()) {
        let expression = &page.expressions[binding.expression];
        let element = page.element_of(expression);
        let Some(style) = element.attribute("style") else { continue };
        let property = page.property(binding);
        if !matches!(&*property, "class" | "hidden")
            || !display(&style.value()).is_some_and(|it| is_none(&it))
            || !page.is_fixed(style.value_span)
            || element.ancestors().any(|it: Element| it.is(SCRIPT_COMPONENT))
        {
            continue;
        }
        let tree = expression.tree().filter(|_| property == "class");
        let results = tree.map(|tree| possible_texts(expression, &tree)).unwrap_or_default();
        let own = element.value("class").unwrap_or_default();
        let is_in = |set: &FxHashSet<String>| {
            let texts = results.iter().map(|result| &*result.start).chain([&*own]);
            texts.flat_map(str::split_whitespace).any(|class| set.contains(class))
        };
        let is_open = results.iter().any(|result| !result.is_whole);
        let may_be_in = |set: &FxHashSet<String>| {
            is_in(set) || (is_open && set.iter().any(|it| !it.is_empty()))
        };
        let may_act = may_be_in(&beating) || may_be_in(&acting_on_others) || *beats_from_outside;
        // The style sheet of a partial is elsewhere, unless a part of it is here.
        if !may_act && (page.is_self_contained() || is_in(&displaying)) {
            findings.report(element.id, || {
                let text = format!("this `display:none` beats `[{property}]`, so the element never shows");
                Message::new(style.value_span, text)
                    .label(expression.code.attribute.name_span, "the binding")
                    .help("hide it with a class or with `hidden`, and keep a CSS inliner away from that rule")
            });
        }
    }
}

fn display(block: &str) -> Option<Declaration> {
    declarations(block).into_iter().rfind(|it| it.property == "display")
}

fn is_none(display: &Declaration) -> bool {
    display.value == "none"
}

fn beats_inline_style(rule: &StyleRule) -> bool {
    display(rule.block).is_some_and(|it| it.is_important && !is_none(&it))
}

fn acts_on_others(rule: &StyleRule) -> bool {
    rule.selectors.contains(['+', '~']) || rule.selectors.contains(":has(")
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([
            r#"<style>.on p { display: block !important }</style><p style=display:none [class]="n ? 'a' : ''">"#,
            r#"<style>.on { display: block !important }</style><p style=display:none [class]="n ? 'on' : ''">"#,
            r#"<style>.on ~ p { color: red }</style><i style=display:none [class]=n></i>"#,
            r#"<p style="display:none;display:flex" [class]=n><p style="display:none" [text]=n>"#,
            r#"<p style="{% if a %}display:none{% endif %}" [class]=n>"#,
        ])
        .invalid([
            r#"<style>.on { display: block }</style><p style="«top: 0; DISPLAY: none;»" [class]="n ? 'on' : ''">"#,
            r#"<p style=«display:none» [hidden]=!n>"#,
        ])
        .snapshot();
}
