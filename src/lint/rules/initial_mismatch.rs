use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::expr::eval::store::Store;
use crate::expr::eval::{Evaluator, Value};
use crate::markup::html::{Element, Unescaped};
use crate::page::Page;
use crate::text::wording::quoted;
use std::collections::BTreeSet;

pub static RULE: Rule = Rule {
    name: "initial-mismatch",
    summary: "A binding's first value differs from the markup",
    explanation: "\
AMP evaluates nothing as a page loads. So if the markup differs from what the initial state gives,
the element changes at the first change of any state. This covers `text`, `class`, `hidden`,
`disabled` and `src`, which is then fetched again.",
    invalid: r#"<p [hidden]="true">Step 2</p>"#,
    valid: r#"<p hidden [hidden]="true">Step 2</p>"#,
    check: Check::Page(check),
    is_opt_in: true,
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let source = page.document.source;
    let known = || page.states.iter().filter(|state| !state.is_fetched && !state.is_templated);
    let mut states =
        known().filter_map(|state| Some((state.id.as_deref()?, state.json?.of(source))));
    let mut store = Store::default();
    let loaded = states.try_for_each(|(id, json)| store.set(id, Value::from_json(json)?).map(drop));
    if loaded.is_err() || !page.is_self_contained() {
        return;
    }
    let state = store.state;
    let unknown = page.states.iter().filter(|state| state.is_fetched || state.is_templated);
    let unknown: BTreeSet<&str> = unknown.filter_map(|state| state.id.as_deref()).collect();
    for binding in page.scanned_bindings() {
        let expression = &page.expressions[binding.expression];
        let element = page.element_of(expression);
        let Some(tree) = expression
            .tree()
            .filter(|_| expression.can_run() && page.is_fixed(element.start_tag()))
        else {
            continue;
        };
        if page.reads(expression).iter().any(|name| unknown.contains(&*name.to_string()))
            || page.can_call(expression, "random")
        {
            continue;
        }
        let Ok(value) = Evaluator::run(&tree, &state, page.macros_for(expression)) else {
            continue;
        };
        if let Some(change) = change(&page.property(binding), &value, element, page) {
            findings.report(element.id, || {
                let text = format!("at the first change of any state, this element {change}");
                Message::new(expression.code.attribute.name_span, text)
                    .help("make the markup and the initial state agree")
            });
        }
    }
}

fn change(property: &str, value: &Value, element: Element, page: &Page) -> Option<String> {
    let text = || Some(value.to_text().ok()?.to_string());
    match (property, value) {
        ("hidden" | "disabled", Value::Bool(is_set)) if *is_set != element.has(property) => {
            Some(format!("{} {property}", if *is_set { "becomes" } else { "stops being" }))
        }
        ("class", Value::String(_)) => {
            let (bound, own) = (text()?, element.value("class").unwrap_or_default());
            let [before, after] =
                [&*own, &bound].map(|classes| classes.split_whitespace().collect::<BTreeSet<_>>());
            (before != after).then(|| format!("gets the classes {}", quoted(&bound)))
        }
        ("class", Value::Null) if !element.value("class")?.trim().is_empty() => {
            Some("loses its classes, since the binding gives null".into())
        }
        ("src", Value::String(_)) => {
            let (bound, own) = (text()?, element.value("src")?);
            (bound != own).then(|| format!("loads again, from {}", quoted(&bound)))
        }
        ("text", _)
            if element.descendants().next().is_none() && page.is_fixed(element.content()) =>
        {
            let written = element.content().of(page.document.source);
            let own = Unescaped::new(written).map_or(written.into(), |unescaped| unescaped.text);
            let bound = text()?;
            (!own.split_whitespace().eq(bound.split_whitespace()))
                .then(|| format!("changes its text to {}", quoted(&bound)))
        }
        _ => None,
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<amp-state id=s><script type=application/json>{"a": "x & y"}</script></amp-state><p [text]=s.a> x &amp; y </p><amp-state id=t src=/t></amp-state><p [text]=t.a></p>"#])
        .invalid([r#"<amp-state id=s><script type=application/json>{"a": 1}</script></amp-state><button «[disabled]»="s.a == 1" class=b «[class]»="'c'" «[text]»=s.a>2</button>"#])
        .valid([r#"<p [class]=n></p><amp-list src="/a?b&amp;c" [src]="'/a?b&c'"></amp-list><amp-list [src]="'/a'"></amp-list>"#])
        .invalid([r#"<p class=a «[class]»=n></p><amp-list src=/a «[src]»="'/a?page=' + (n || 1)"></amp-list>"#])
        .snapshot();
}
