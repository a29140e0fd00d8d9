use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::markup::html::Element;
use crate::page::Binding;
use crate::spec::documents::STATE_SCHEME;

pub static RULE: Rule = Rule {
    name: "dead-binding",
    summary: "A binding or a list can never get its data",
    explanation: "\
AMP never evaluates a binding in a list's placeholder or fallback, or in the rows of a list with
`binding=\"no\"`. A list whose `src` is a state's bare id fetches that word as an address.",
    invalid: r#"<amp-list src="/a.json" binding="no"><template><p [text]="n"></p></template></amp-list>"#,
    valid: r#"<amp-list src="/a.json" binding="always"><template><p [text]="n"></p></template></amp-list>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let name_of = |binding: &Binding| page.expressions[binding.expression].code.attribute.name_span;
    let bindings_in = |element: Element| {
        let span = element.start_tag().to(element.content());
        let rest = &page.bindings
            [page.bindings.partition_point(|found| name_of(found).start() < span.start())..];
        rest.first().filter(|first| name_of(first).start() < span.end())
    };
    for element in page.document.elements() {
        let is_in_list = element.parent().is_some_and(|parent| parent.is("amp-list"));
        if is_in_list
            && let Some(role) =
                ["placeholder", "fallback"].into_iter().find(|role| element.has(role))
            && let Some(binding) = bindings_in(element)
        {
            findings.report(page.expressions[binding.expression].element(), || {
                Message::new(
                    name_of(binding),
                    format!("AMP never evaluates a binding in a list's {role}"),
                )
                .help("move it out of the list")
            });
        }
        if !element.is("amp-list") {
            continue;
        }
        let by_id = |name: &str| {
            context.ids().get(&element.value(name)?).first().map(|&id| page.document.element(id))
        };
        if let Some(mode) = element.attribute("binding").filter(|mode| mode.written_value() == "no")
            && let Some(template) = by_id("template")
                .or_else(|| element.descendants().find(|inner| inner.is("template")))
            && let Some(binding) = bindings_in(template)
        {
            findings.report(element.id, || {
                Message::new(
                    mode.value_span,
                    "with this, the bindings in the list's rows never run",
                )
                .label(name_of(binding), "the first one")
                .help("write `binding=\"refresh\"` or `binding=\"always\"`")
            });
        }
        if let Some(src) = element
            .attribute("src")
            .filter(|_| by_id("src").is_some_and(|found| found.is("amp-state")))
        {
            findings.report(element.id, || {
                Message::new(
                    src.value_span,
                    "AMP fetches this id as an address, so the list stays empty",
                )
                .help(format!("put `{STATE_SCHEME}` before it"))
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<amp-list binding=no [hidden]=n><template><p></p></template></amp-list><p [text]=n>"#])
        .invalid([r#"<amp-list><p fallback><b «[text]»=n></b></p></amp-list>"#, r#"<amp-list binding=«no» template=t></amp-list><template id=t><p [text]=n></template>"#, r#"<amp-state id=s><script type=application/json>{}</script></amp-state><amp-list src=«s»></amp-list>"#])
        .snapshot();
}
