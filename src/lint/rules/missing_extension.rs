use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::amp::mustache::is_mustache;
use crate::markup::html::{Element, ElementId};
use crate::spec::components::ComponentSpec;
use crate::wiring::Definition;
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    name: "missing-extension",
    summary: "The page wires up a component without loading it",
    explanation: "\
A component does nothing without its script. This is reported once for each script, for a component
that has a handler or a binding or is an action's target, and for a template in a page that loads
AMP. AMP's validator finds the others, and in an email so does `email-markup`.",
    invalid: r#"<amp-accordion id="faq"></amp-accordion><button on="tap:faq.expand">Open</button>"#,
    valid: r#"<script async custom-element="amp-accordion" src="https://cdn.ampproject.org/v0/amp-accordion-0.1.js"></script>
<amp-accordion id="faq"></amp-accordion><button on="tap:faq.expand">Open</button>"#,
    check: Check::Page(check),
    ..ERROR
};

/// An extension that is not loaded, and the first element that needs it.
pub(super) struct Missing {
    pub extension: String,
    element: ElementId,
}

fn check(context: &Context, findings: &mut Findings) {
    for Missing { extension, element } in missing(context) {
        let (kind, version) =
            if extension == "amp-mustache" { ("template", "0.2") } else { ("element", "0.1") };
        findings.report(element, || {
            let span = context.page.document.element(element).name_span();
            Message::new(span, format!("this needs {extension}, which the page does not load"))
                .help(format!("add `<script async custom-{kind}=\"{extension}\" src=\"https://cdn.ampproject.org/v0/{extension}-{version}.js\"></script>` to the head"))
        });
    }
}

pub(super) fn missing(context: &Context) -> Vec<Missing> {
    let page = context.page;
    let with_code = page
        .handlers
        .iter()
        .map(|found| &found.code)
        .chain(page.expressions.iter().map(|found| &found.code));
    let targets = context.calls().iter().filter_map(|call| Some(call.target?.id));
    let rendering = |it: &Element| {
        is_mustache(*it) && (it.has("id") || it.parent().is_some_and(Element::is_amp))
    };
    let template =
        page.scripts.has_runtime().then(|| page.document.elements().find(rendering)).flatten();
    let mut wired: Vec<_> =
        with_code.map(|code| code.element).chain(targets).chain(template.map(|it| it.id)).collect();
    wired.sort_unstable();
    wired.dedup();
    let (mut seen, mut missing) = (FxHashSet::default(), Vec::new());
    for element in wired.into_iter().map(|id| page.document.element(id)) {
        let tag = element.name();
        let extension = match ComponentSpec::of(&tag).and_then(|it| it.extension(&tag)) {
            Some(extension) => extension,
            None if is_mustache(element) => "amp-mustache",
            None => continue,
        };
        if !seen.contains(extension)
            && seen.insert(extension.to_owned())
            && !page.scripts.loads(extension)
            && !context.may_define(Definition::Extension, extension)
        {
            missing.push(Missing { extension: extension.into(), element: element.id });
        }
    }
    missing
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<amp-img [alt]=n></amp-img><amp-video></amp-video>"#])
        .invalid([r#"<«amp-video» [title]=n></amp-video><amp-video [title]=n></amp-video>"#])
        .invalid([r#"<script src=/v0.js></script><amp-list><«template» type=amp-mustache></template></amp-list>"#])
        .snapshot();
}
