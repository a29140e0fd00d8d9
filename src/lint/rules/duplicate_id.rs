use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::page::Certainty;
use crate::text::wording::quoted;
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    name: "duplicate-id",
    summary: "An action is aimed at an id that two elements have",
    explanation: "\
AMP acts on the first of them only. An id that no action names is not reported.",
    invalid: r#"<button on="tap:tip.show">Tip</button><p id="tip"></p><p id="tip" hidden>Try this.</p>"#,
    valid: r#"<button on="tap:tip.show">Tip</button><p id="tip" hidden>Try this.</p>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let mut seen = FxHashSet::default();
    let targets = context.calls().iter().filter_map(|call| call.target_id());
    for id in targets.filter(|id| context.ids().get(id).len() > 1 && seen.insert(*id)) {
        let elements = context.ids().get(id).iter().map(|&id| page.document.element(id));
        let mut loaded = elements.filter(|element| !element.is_in_template());
        let Some((first, second)) = loaded.next().zip(loaded.next()) else { continue };
        let [earlier, later] = [first, second]
            .map(|element| element.attribute("id").expect("it was found by that").value_span);
        if page.certainty(earlier.to(later)) != Certainty::HasBranches {
            findings.report(second.id, || {
                let text = format!(
                    "an earlier element has the id {} too, so no action reaches this one",
                    quoted(id)
                );
                Message::new(later, text).label(earlier, "the earlier one")
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([
            r#"<p id=x><p id=x>"#,
            r#"<a on=tap:x.hide><template><p id=x></template><template><p id=x></template>"#,
        ])
        .invalid([r#"<a on=tap:x.hide,x.focus><p id=x><p id=«x»>"#])
        .snapshot();
}
