//! What `lint` says of whole emails, their templates and the game's own.

use crate::support::{Folder, project};
use serde_json::Value;

fn case(path: &str) -> String {
    std::fs::read_to_string(project("tests/cases/email").join(path)).unwrap()
}

fn rows(path: &str) -> Vec<Value> {
    case(path).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn errors(name: &str, source: &str, flags: &str) -> Vec<String> {
    let line = format!("lint . --format json --max-operands 250 {flags}");
    Folder::with(name, source).run(line.trim()).errors().into_iter().map(|(rule, _)| rule).collect()
}

/// `newsletter.html` with more at the end of its head and of its body.
fn newsletter(head: &str, body: &str) -> String {
    let email = case("cases/newsletter.html");
    email
        .replace("</head>", &format!("{head}</head>"))
        .replace("</body>", &format!("{body}</body>"))
}

const TIME_SCRIPT: &str = r#"<script async custom-element="amp-timeago" src="https://cdn.ampproject.org/v0/amp-timeago-0.1.js"></script>"#;
const TIME: &str = r#"<amp-timeago height="1" datetime="2026-03-01T09:30Z"></amp-timeago>"#;

#[test]
fn each_everyday_mistake_is_one_error() {
    for row in rows("cases/expected.jsonl") {
        let [old, new] = [0, 1].map(|index| row["replace"][index].as_str().unwrap());
        let email = case(&format!("cases/{}", row["page"].as_str().unwrap())).replace(old, new);
        let count = usize::from(row["valid"] == false);
        assert_eq!(errors("a.html", &email, "--dialect none").len(), count, "{row}");
        let may_be_merge_tag = row["name"] == "mustache-outside-template";
        assert_eq!(
            errors("a.html", &email, "").len(),
            if may_be_merge_tag { 0 } else { count },
            "{row}"
        );
    }
}

#[test]
fn each_message_and_source_gets_its_verdict() {
    for row in rows("messages/expected.jsonl") {
        let name = row["file"].as_str().unwrap();
        let folder = Folder::with(name, case(&format!("messages/{name}")));
        let json = folder.run("lint . --format json --max-operands 250").json();
        let found =
            json["files"][0]["diagnostics"].as_array().unwrap().iter().map(|it| &it["severity"]);
        let wanted = Some(&row["expect"]).filter(|it| *it != "clean");
        assert_eq!(Vec::from_iter(found), Vec::from_iter(wanted), "{row}");
    }
}

#[test]
fn what_a_template_may_put_right_is_no_error() {
    let whole = newsletter("", "");
    for (name, source) in [
        (
            "a.liquid",
            newsletter(
                "",
                "<a href='http{{ s }}://a'><a href='{{ a }}/b' {{ more }}><h{{ level }}>",
            ),
        ),
        ("a.liquid", newsletter("{% include 'scripts' %}", TIME)),
        ("a.liquid", newsletter(TIME_SCRIPT, "{% include 'rows' %}")),
        ("a.js", format!("send(`{}`.replace(/<img/g, '<amp-img'));", newsletter("", "<img>"))),
        (
            "a.liquid",
            newsletter(
                &format!("{{% if a %}}{TIME_SCRIPT}{{% endif %}}"),
                &format!("{{% if b %}}{TIME}{{% endif %}}"),
            ),
        ),
        ("a.njk", newsletter(TIME_SCRIPT, "{% block content %}{% endblock %}")),
        ("a.njk", newsletter("{% block head %}{% endblock %}", TIME)),
        (
            "a.liquid",
            newsletter(
                "",
                "<amp-accordion><section><h2></h2>{{ answer }}</section></amp-accordion>",
            ),
        ),
        (
            "a.liquid",
            whole.replace(
                "body { margin: 0;",
                "{{ reset }} @media all { a { {{ b }}: 0; {{ c }} } } body {",
            ),
        ),
        (
            "a.liquid",
            newsletter("", "{% if amp %}{% else %}<img>{% endif %}")
                .replace("⚡4email", "{% if amp %}⚡4email{% endif %}"),
        ),
        ("a.erb", newsletter("", "<%= form_tag %><div submit-success></div>")),
        ("a.erb", newsletter(TIME_SCRIPT, "<%= yield %>")),
        ("a.blade.php", newsletter(TIME_SCRIPT, "@yield('content')")),
        ("a.hbs", newsletter(TIME_SCRIPT, "<p>Sent {{> time}}</p>")),
        ("a.njk", newsletter(TIME_SCRIPT, "<a>Sent {% include 'time.html' %}</a>")),
        ("a.cshtml", format!("@model List<Order>\n@using Shop.Mail\n{whole}")),
        (
            "a.twig",
            newsletter("", "{% if not amp %}<img>{% endif %}")
                .replace("⚡4email", "{{ amp ? 'amp4email' }}"),
        ),
        (
            "a.html",
            newsletter("", "<a alias=a ses:no-track href='-url-'><custom name=opencounter>"),
        ),
        (
            "a.php",
            format!(
                "<?php $a = 1; ?>\n{}",
                newsletter(TIME_SCRIPT, "<a href=\"<?= $b ?>\"></a><?php rows(); ?>")
            ),
        ),
        ("a.js", format!("export default (url) => `{}`;", newsletter("", "<a href='${url}'>"))),
        ("a.js", format!("ask(`Write an email like this: {}`);", newsletter("", "<img>"))),
        (
            "a.html",
            newsletter(
                "",
                "<a href='*|UNSUB|*'><a href='%url%'><a href='[link]'><a href='https://{host}/'><a href='LINK_URL'>",
            ),
        ),
        (
            "a.html",
            newsletter(
                "",
                "<amp-accordion><section><h2></h2>{{#a}}<p></p>{{/a}}{{^a}}<p></p>{{/a}}</section></amp-accordion>",
            ),
        ),
        ("head.html", newsletter(TIME_SCRIPT, "").split("<table").next().unwrap().into()),
    ] {
        assert_eq!(errors(name, &source, ""), [""; 0], "{source}");
    }
}

#[test]
fn what_any_branch_prints_is_an_error() {
    for (name, source) in [
        ("a.liquid", newsletter("", "{% for a in b %}<a href='/c/{{ a }}'>{% endfor %}")),
        ("a.liquid", newsletter("", "<p style='color: {{ a }} !important'>")),
        ("a.liquid", newsletter(TIME_SCRIPT, &format!("{{% if a %}}{TIME}{{% endif %}}"))),
        ("a.liquid", newsletter(&format!("{{% if a %}}{TIME_SCRIPT}{{% endif %}}"), TIME)),
        ("a.liquid", newsletter(TIME_SCRIPT, "<h1>{{ title }}</h1>")),
        ("a.html", newsletter("", "<a href='[object Object]'>")),
        ("a.html", newsletter("", "<a href='%C3%A9t%C3%A9.html'>")),
        (
            "a.html",
            newsletter(
                &TIME_SCRIPT
                    .replace("timeago-0.1", "mustache-0.2")
                    .replace("element=\"amp-timeago", "template=\"amp-mustache"),
                "<template type=amp-mustache id=t><p style='{{a}}'></p></template>",
            ),
        ),
        ("a.cshtml", format!("@model List<Order>\n{}", newsletter("", "<img>"))),
        ("a.erb", newsletter("", "<img>").replace("⚡4email", "<%= 'amp4email' if amp %>")),
        (
            "a.liquid",
            newsletter("", "<amp-img src='{{ a }}' width=100% height='{{ b }}'></amp-img>"),
        ),
        ("a.hbs", newsletter("", "<amp-img src='http://{{host}}' height=1></amp-img>")),
        ("a.js", format!("send(`{}`);", newsletter("", "${a ? `<img src='${a}'>` : ''}"))),
    ] {
        assert_eq!(errors(name, &source, "").len(), 1, "{source}");
    }
}

#[test]
fn a_source_that_a_build_step_will_change_is_said_to_be_partly_checked() {
    let faulty = newsletter("", "<img src=a.png>");
    for (name, source) in [
        ("a.html", format!("---\ntitle: a\n---\n{faulty}")),
        ("a.html", faulty.replace("<h1>", "<x-logo /><h1>")),
        ("a.html", faulty.replace("margin: 0;", "@apply m-0;")),
        ("a.html", faulty.replace("<h1>", "<h1 th:text=\"${title}\">")),
        ("a.jsx", "export default () => <html amp4email=\"\"><body><img className=\"a\" /></body></html>;".into()),
    ] {
        Folder::with(name, source).run("lint . --verbose").exits(0).says("partly checked: a build step");
    }
}

#[test]
fn a_partial_is_checked_for_what_no_other_file_can_cure() {
    let folder =
        Folder::with("row.html", "<tr><td background=a.png><div submit-error></div></td></tr>");
    folder.write("ampgen.toml", "[[lint.files]]\nglob = \"*.html\"\nemail = true\n");
    folder
        .run("lint . --verbose")
        .exits(1)
        .prints("`background`")
        .prints("1 error")
        .says("part of an email");
}

#[test]
fn an_email_in_a_language_that_cannot_be_read_is_counted() {
    Folder::with("send.py", format!("BODY = '''{}'''", newsletter("", "")))
        .run("lint .")
        .exits(2)
        .says("send.py seems to hold AMP");
}

#[test]
fn an_email_in_any_other_kind_of_file_is_counted() {
    let folder = Folder::with("a.html", newsletter("", ""));
    folder.write("b.txt", newsletter("", ""));
    folder.write(
        "c.emlx",
        "99\nContent-Type: text/x-amp-html\nContent-Transfer-Encoding: base64\n\nPHA+",
    );
    folder.write("d.pug", "doctype html\nhtml(amp4email)\n  body");
    folder.write("notes.txt", "Write <html amp4email> first.");
    folder.run("lint .").exits(0).prints("1 checked, 3 not checked");
    folder.run("lint a.html c.emlx").exits(0).prints("1 checked, 1 not checked");
}

#[test]
fn a_mistake_of_pasting_is_one_error_that_names_its_cause() {
    for (body, cause) in [
        ("<p\u{a0}class=a>", "a no-break space"),
        ("<a href=“https://a.example”>", "curly quotes"),
        (r#"<p style="font-family:"Segoe UI",Arial">"#, "this quote ends the value of `style`"),
    ] {
        Folder::with("a.html", newsletter("", body))
            .run("lint .")
            .exits(1)
            .prints(cause)
            .prints("1 error");
    }
}

#[test]
fn the_games_email_has_no_line_that_a_relay_may_break() {
    let [long, longer] = [100, 300].map(|count| "長".repeat(count));
    let texts =
        format!("[text]\nsolo_description = '{longer}'\nsolo_win = '{long}'\nsolo_lose = '{long}'");
    for config in ["", &texts] {
        let folder = Folder::with("ampgen.toml", config);
        folder.run("build --only email").exits(0);
        assert!(folder.read("out/email.html").lines().all(|line| line.len() <= 998));
        folder.run("lint out").exits(0).prints("0 errors, 0 warnings");
    }
}
