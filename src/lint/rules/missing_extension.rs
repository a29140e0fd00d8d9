use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::spec::components::ComponentSpec;
use crate::wiring::Definition;
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    name: "missing-extension",
    summary: "The page wires up a component without loading it",
    explanation: "\
A component does nothing without its script. This is reported once for each script, for a component
that has a handler or a binding or is an action's target. AMP's validator finds the others.",
    invalid: r#"<amp-accordion id="faq"></amp-accordion><button on="tap:faq.expand">Open</button>"#,
    valid: r#"<script async custom-element="amp-accordion" src="https://cdn.ampproject.org/v0/amp-accordion-0.1.js"></script>
<amp-accordion id="faq"></amp-accordion><button on="tap:faq.expand">Open</button>"#,
    check: Check::Page(check),
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let with_code = page
        .handlers
        .iter()
        .map(|found| &found.code)
        .chain(page.expressions.iter().map(|found| &found.code));
    let targets = context.calls().iter().filter_map(|call| Some(call.target?.id));
    let mut wired: Vec<_> = with_code.map(|code| code.element).chain(targets).collect();
    wired.sort_unstable();
    wired.dedup();
    let mut seen = FxHashSet::default();
    for element in wired.into_iter().map(|id| page.document.element(id)) {
        let tag = element.name();
        let Some(extension) = ComponentSpec::of(&tag).and_then(|found| found.extension(&tag))
        else {
            continue;
        };
        if !seen.contains(extension)
            && seen.insert(extension.to_owned())
            && !page.scripts.loads(extension)
            && !context.may_define(Definition::Extension, extension)
        {
            findings.report(element.id, || {
                Message::new(element.name_span(), format!("this needs {extension}, which the page does not load"))
                    .help(format!("add `<script async custom-element=\"{extension}\" src=\"https://cdn.ampproject.org/v0/{extension}-0.1.js\"></script>` to the head"))
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<amp-img [alt]=n></amp-img><amp-video></amp-video>"#])
        .invalid([r#"<«amp-video» [title]=n></amp-video><amp-video [title]=n></amp-video>"#])
        .snapshot();
}
