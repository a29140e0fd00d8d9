//! What `test` and `explore` make of style sheets. `tests/cases/traces/` has the answers of a real browser.

use crate::scenarios::play;
use crate::support::{Folder, ampgen, project, running_page};

#[test]
fn a_rule_that_cannot_be_judged_is_named_only_where_it_could_change_the_answer() {
    for (css, rule) in [
        (
            "@container (width > 1px) { p { display: none } }",
            "`p { display: none }` in `@container (width > 1px)` (a.html:2:",
        ),
        ("p { display: var(--shown) }", "`p { display: var(…) }`"),
        ("p:lang(fr) { visibility: hidden }", "`p:lang(fr) {"),
        (".amp-geo-group-eu:not(.amp-iso-country-de) p { display: none }", "`.amp-geo-group-eu"),
        (
            "p { animation: go 1s forwards } @keyframes go { to { visibility: hidden } }",
            "`p { animation: go",
        ),
    ] {
        let body = |more: &str| {
            format!("<style amp-custom>{css} {more}</style><div><p>a</p></div><b>b</b>")
        };
        for step in [
            "expect = 'p', visible = true",
            "expect = 'p', visible = false",
            "expect = 'div', text = 'a'",
        ] {
            play(&body(""), &[step]).exits(1).prints("cannot judge").prints(rule);
        }
        play(
            &body("div { display: none }"),
            &["expect = 'p', visible = false", "expect = 'b', text = 'b'"],
        )
        .exits(0);
    }
    let same_either_way =
        "<style amp-custom>@supports (mask: none) { p { display: grid } }</style><p>a</p>";
    play(same_either_way, &["expect = 'p', text = 'a'"]).exits(0);
}

fn explore(body: &str, flags: &str) -> serde_json::Value {
    Folder::with("a.html", running_page(body))
        .run(format!("explore a.html --format json {flags}").trim())
        .json()
}

#[test]
fn explore_takes_no_step_that_a_class_hides() {
    let page = project("tests/cases/scenarios/explore/class-step.html");
    let found = ampgen(&["explore", "--format=json", page.to_str().unwrap()]).exits(1).json();
    assert_eq!(
        found["problems"][0]["steps"],
        serde_json::json!([{"tap": "#large"}, {"tap": "#order"}])
    );
}

#[test]
fn explore_tells_states_apart_by_the_classes_and_boxes_that_styles_use() {
    let hidden = "<p><button on='tap:AMP.setState({n: 1})'></button></p>";
    for (css, control, states) in [
        (
            "p { display: none } .on p { display: block }",
            "<a on=tap:all.toggleClass(class=on)></a>",
            4,
        ),
        ("p { display: none } :checked ~ p { display: block }", "<input type=checkbox>", 4),
        (
            ".on p { color: red }",
            "<a on=tap:all.toggleClass(class=on)></a><input type=checkbox>",
            2,
        ),
    ] {
        let found = explore(
            &format!("<style amp-custom>{css}</style><div id=all>{control}{hidden}</div>"),
            "",
        );
        assert_eq!((&found["states"], &found["complete"]), (&states.into(), &true.into()), "{css}");
    }
}

#[test]
fn explore_calls_no_control_unusable_that_another_window_or_the_mouse_would_show() {
    let control = "<nav><p><button on='tap:AMP.setState({n: 1})'></button></p></nav>";
    let with = |css: &str, flags: &str| {
        explore(&format!("<style amp-custom>p {{ display: none }} {css}</style>{control}"), flags)
    };
    let on_phones = "@media (max-width: 500px) { p { display: block } }";
    for css in [on_phones, "nav:hover p { display: block }", "@layer { nav p { display: block } }"]
    {
        let found = with(css, "");
        assert_eq!(
            (&found["problems"], &found["complete"]),
            (&serde_json::json!([]), &false.into()),
            "{css}"
        );
        assert_eq!(found["not_modelled"].as_array().unwrap().len(), 1, "{css}");
    }
    assert_eq!(with(on_phones, "--width 400")["complete"], true);
    assert_eq!(with("", "")["problems"][0]["rule"], "unusable-control");
}

#[test]
fn explore_tries_every_option_of_a_long_list_and_ends_on_a_pattern_that_backtracks() {
    let options: String = (0..200).map(|index| format!("<option>{index}")).collect();
    let found = explore(
        &format!(
            "<select on='change:AMP.setState({{c: event.value}})'>{options}</select><p [text]=c>"
        ),
        "",
    );
    assert_eq!((&found["states"], &found["complete"]), (&201.into(), &true.into()));
    let page = project("tests/cases/scenarios/explore/pattern.html");
    ampgen(&["explore", page.to_str().unwrap()]).exits(0).prints("which no move submitted");
}

#[test]
fn a_component_that_only_a_style_sheet_reveals_may_never_start() {
    let page = |rule: &str| {
        format!(
            "<style amp-custom>#w {{ display: none }} {rule} {{ display: block }}</style><input type=checkbox id=box>\
             <button id=own on=\"tap:w.toggleClass(class='on')\"></button><button id=other on=\"tap:box.toggleClass(class='on')\"></button>\
             <button id=bound on=tap:AMP.setState({{a:'on'}})></button>\
             <div id=w [class]=a><amp-carousel type=slides width=9 height=9><p>a</p></amp-carousel></div>"
        )
    };
    for (rule, control, starts) in [
        (":checked ~ #w", "box", false),
        (".on ~ #w", "other", false),
        ("#w.on", "own", true),
        ("#w.on", "bound", true),
    ] {
        let run = play(&page(rule), &[&format!("tap = '#{control}'"), "expect = 'p', text = 'a'"]);
        match starts {
            true => run.exits(0),
            false => run.exits(1).prints("only a style sheet has revealed"),
        };
    }
}

#[test]
fn a_list_loads_if_it_has_a_box_though_it_cannot_be_seen() {
    let body = "<amp-list style=visibility:hidden src=/rows height=9><template type=amp-mustache></template></amp-list>";
    play(body, &["expect = 'amp-list', visible = false"]).exits(1).prints("/rows");
}

#[test]
fn a_layout_that_has_a_size_wraps_its_content() {
    for (size, shows) in [("layout=responsive width=3 height=1", false), ("", true)] {
        let body = format!(
            "<style amp-custom>p {{ display: none }} amp-layout > p {{ display: block }}</style><amp-layout {size}><p>a</p></amp-layout>"
        );
        play(&body, &[&format!("expect = 'p', visible = {shows}")]).exits(0);
    }
}
