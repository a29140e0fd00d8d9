use super::{Basis, Check, Context, ERROR, Findings, Rule, email_markup};

pub static RULE: Rule = Rule {
    name: "email-css",
    summary: "An AMP email has styles that AMP's validator refuses",
    explanation: "\
No email may have `!important`, an at-rule but `@media` and `@page`, a query for `print` or
`prefers-color-scheme`, an `http:` address, or a sheet over 75,000 bytes. With `data-css-strict` on
`<html>`, only some properties and selectors pass, `@page` does not, a `style` attribute has at most
1,000 bytes, and all of those count towards the 75,000.",
    invalid: r#"<html amp4email>
<p style="padding: 24px !important">Hello</p>"#,
    valid: r#"<html amp4email>
<p style="padding: 24px">Hello</p>"#,
    check: Check::Page(check),
    basis: Basis::WholeCode,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    for fault in context.email().into_iter().flat_map(|review| &review.css) {
        email_markup::report(fault, findings);
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, email};
    let sheet = |css: &str| email(&format!("<style amp-custom>{css}</style>"), "");
    let lax = |css: &str| sheet(css).replace(" data-css-strict", "");
    let inline = |css: &str| email("", &format!("<p style=\"{css}\">"));
    let comment = |bytes: usize| format!("/*\n{}*/", "a".repeat(bytes - 5));
    Tester::new(&RULE)
        .valid([
            sheet("@media only screen and (min-width:1px),all{a:not([b])>*{COLOR:red;transition:opacity 1s,top 1s}}"),
            sheet(&comment(75_000)),
            inline(&comment(1000)),
            lax("@page{margin:0}a::before,{mso-a:b;--c:url(d.png)"),
        ])
        .invalid([
            lax("a{top:0 «! IMPORTANT»;«*zoom:1»;top:«url(http://a.example)»}«@font-face»{}«}»"),
            lax("@media «print»,(«prefers-color-scheme»:dark),«(width<1px)»{}"),
            lax("a{«b{top:0}»}.«i-amphtml-»a{}"),
            lax("a{}«/*»"),
            sheet("a«::before»,«[data-a]»,«:root»{«mso-a»:b;«colour»:red;«-webkit-transform»:none}«a>>b»{}"),
            inline("font-family:&quot;a&quot; «!important»;transition:«all» 1s;z-index:«999»;«top»"),
            inline(&comment(1001)).replace("<p style", "<p «style»"),
            sheet(&comment(75_000)).replace("<style amp-custom", "<«style» amp-custom").replace("<body>", "<body style=top:0>"),
        ])
        .snapshot();
}
