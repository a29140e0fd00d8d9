use super::{Basis, Check, Context, ERROR, Findings, Remedy, Rule, missing_extension};
use crate::email::{Fault, Subject};

pub static RULE: Rule = Rule {
    name: "email-markup",
    summary: "An AMP email has markup that AMP's validator refuses",
    explanation: "\
A mail client then shows the HTML part. The rule covers tags, attributes, addresses, layouts, where
an element may stand, scripts, the doctype and the boilerplate. A fault that another rule reports is
left to that rule. [Checking emails](email-checks.md) says how templates are read.",
    invalid: r#"<html amp4email>
<img src="https://example.com/logo.png" width="120" height="40">"#,
    valid: r#"<html amp4email>
<amp-img src="https://example.com/logo.png" width="120" height="40"></amp-img>"#,
    check: Check::Page(check),
    basis: Basis::WholeCode,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    for fault in context.email().into_iter().flat_map(|review| &review.markup) {
        if !is_reported(fault, context, findings) {
            report(fault, findings);
        }
    }
}

pub(super) fn report(fault: &Fault, findings: &mut Findings) {
    let remedy =
        || fault.fix.clone().map_or(Remedy::None, |(title, edits)| Remedy::fix(title, edits));
    findings.report_at(fault.element, || fault.message.clone(), remedy);
}

/// Whether a rule that pages have too has reported the same mistake. Those run before this one.
fn is_reported(fault: &Fault, context: &Context, findings: &Findings) -> bool {
    let by_any = |rules: &[&'static str], element| {
        rules.iter().any(|rule| findings.has_reported(rule, element))
    };
    match (fault.subject, fault.element) {
        (Subject::Binding, Some(element)) => {
            by_any(&["not-bindable", "email-restriction", "invalid-component"], element)
        }
        (Subject::State(state), _) => by_any(&["invalid-state", "email-restriction"], state),
        (Subject::FormAction, Some(form)) => by_any(&["invalid-component"], form),
        (Subject::TemplateId, Some(element)) => by_any(&["unknown-target"], element),
        (Subject::Extension("amp-bind"), _) => findings.has_reported_any("missing-amp-bind"),
        (Subject::Extension(name), _) => {
            findings.has_reported_any(missing_extension::RULE.name)
                && missing_extension::missing(context).iter().any(|it| it.extension == name)
        }
        _ => false,
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, email, extension, message};
    let body = |body: &str| email("", body);
    let head = |head: &str| email(head, "");
    let changed = |old: &str, new: &str| body("").replace(old, new);
    let with =
        |files: &str, body: &str| email(&String::from_iter(files.split(' ').map(extension)), body);
    let in_template = |markup: &str| {
        with("mustache-0.2", &format!("<template type=amp-mustache>{markup}</template>"))
    };
    let picture = |sizes: &str| body(&format!("<amp-img src=https://a.example {sizes}></amp-img>"));
    Tester::new(&RULE)
        .valid([
            body("<a href='mailto:a@b.example' data-a:b=1 on=tap:a.hide id=a hidden=hidden>"),
            // A browser drops these.
            body("<td background=a><select><img></select>"),
            with("selector-0.1", "<amp-selector><div><b option=a selected></b></div></amp-selector>"),
            in_template("<amp-img src={{a}} width={{b}} class='{{#c}}d{{/c}}'></amp-img>"),
            picture("height=1"),
        ])
        .invalid([
            body("<«img» src=https://a.example width=1 height=1 /><«img» src=a.png><«svg»><path/></svg>"),
            body("<«center»><«o:p»><«amp-imgg»><«script»>a()</script>"),
            message(&[("text/x-amp-html", &body("<«img»><a href=«/a»>")), ("text/html", "a")]),
            body("<table><td «background»=a «algin»=left id=«tagName» class=«i-amphtml-a» hidden=«true»></table>"),
            body("<a href=«#»><a «href»><a href=«sms:1» target=«_self»><a href='«https://a b»'><a href=«https://a:b»>"),
            body("<input type=«password»><p «on»=tap:a.hide id=a><p role=link «on»=tap:a.hide>"),
            in_template("<a href=«https://a.example/{{b}}» title=«{{{c}}}»><b «{{#d}}»hidden{{/d}}>"),
        ])
        .invalid([
            picture("width=«100%» height=1"),
            picture("layout=«responsiv» width=1 height=1"),
            picture("layout=fixed-height width=«1» height=1"),
            picture("layout=responsive width=1 height=«1em»"),
            picture("width=1 «heigth»=1"),
            body("<«amp-img» src=https://a.example width=1></amp-img><amp-img «scr»=a height=1>"),
            with("lightbox-0.1", "<«amp-lightbox»></amp-lightbox>"),
        ])
        .invalid([
            body("<«summary»></summary><«div» submit-error></div><p «option»=a><«style» amp-custom></style>"),
            with("accordion-0.1", "<amp-accordion><«section»><h2></h2></section><section><«p»></p><p></p></section></amp-accordion>"),
            with("form-0.1 mustache-0.2", "<form><div submitting><«template» type=amp-mustache></template></div></form>"),
            head("<meta name=«viewport»><meta «http-equiv»=a><style amp-custom></style><«style»></style>"),
            head("<«style»></style>"),
            head("«Hello»"),
            head("<«img»><meta name=a>"),
            changed("<!doctype html>", "«<!DOCTYPE html PUBLIC 'a'>»"),
            changed("amp4email ", "«4email» «xmlns»=a "),
            changed("<html amp4email", "<«html»"),
            changed("<head><meta charset=\"utf-8\">", "<«head»>"),
            changed("amp4email-boilerplate", "«amp-boilerplate»"),
            changed("body{visibility:hidden}", "«body{opacity:0}»"),
            changed("body{visibility:hidden}", "«BODY{visibility:hidden!important}»"),
            head("<«script» async src=https://cdn.ampproject.org/v0.js />"),
            message(&[("text/x-amp-html", "<«p»>Hello"), ("text/html", "a")]),
            message(&[("text/x-amp-html", "<html lang«=3D\"»en\">"), ("text/html", "a")]),
        ])
        .invalid([
            head(&extension("list-0.1").replace("<script", "<«script»")),
            body("<«form»></form>"),
            head(&extension("bind-latest").replace("src=", "src=«").replace(".js", ".js»")),
            head(&extension("video-0.1").replace("=amp-video", "=«amp-video»")),
            head(&(extension("bind-0.1") + &extension("bind-0.1").replace("<script", "<«script»"))),
            // Each of the others is left to the rule that pages have too.
            with("bind-0.1", "<a «not-bindable→[style]»=1 «email-restriction→[href]»=1 «name»=a>"),
            with("form-0.1", "<form method=«invalid-component→post» action=/a «target»=_top></form>"),
            body("<«missing-extension→amp-sidebar» id=a layout=nodisplay side=«top»></amp-sidebar><button on=tap:a.open>"),
        ])
        .snapshot();
}
