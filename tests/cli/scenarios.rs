use crate::support::{Folder, Run, ampgen, page, project, running_page};
use serde_json::json;

const COUNTER: &str =
    r#"<button id=add on="tap:AMP.setState({n: n + 1})">Add</button><p id=count [text]=n>0</p>"#;

pub fn scenario(body: &str, test: &str) -> Folder {
    let folder = Folder::with("a.html", running_page(body));
    folder.write("a.amptest.toml", format!("page = 'a.html'\n[[test]]\nname = 'it'\n{test}"));
    folder
}

/// Each step is on a line of its own, from line 5.
pub fn play(body: &str, steps: &[&str]) -> Run {
    let steps: String = steps.iter().map(|step| format!("{{ {step} }},\n")).collect();
    scenario(body, &format!("steps = [\n{steps}]")).run("test")
}

#[test]
fn every_scenario_that_passes_on_the_real_runtime_passes() {
    let folder = project("tests/cases/scenarios");
    ampgen(&["test", folder.to_str().unwrap()]).exits(0).prints("77 tests in 18 files: 77 passed");
}

#[test]
fn every_walk_that_was_recorded_on_the_real_runtime_passes() {
    let folder = project("tests/cases/traces");
    ampgen(&["test", folder.to_str().unwrap()]).exits(0).prints("56 tests in 25 files: 56 passed");
}

#[test]
fn those_that_allow_errors_do_have_one_and_none_passes_without_its_gestures() {
    let folder = Folder::new();
    let files: Vec<_> = std::fs::read_dir(project("tests/cases/scenarios"))
        .unwrap()
        .flatten()
        .filter(|it| it.path().is_file())
        .collect();
    let failures = |edit: &dyn Fn(&str) -> bool| {
        for file in &files {
            let text = std::fs::read_to_string(file.path()).unwrap();
            let kept: String = text.split_inclusive('\n').filter(|line| !edit(line)).collect();
            folder.write(file.file_name().to_str().unwrap(), kept);
        }
        let report = folder.run("test --format json").exits(1).json();
        report["tests"].as_array().unwrap().iter().filter(|test| test["passed"] == false).count()
    };
    let allowing = files.iter().map(|file| {
        std::fs::read_to_string(file.path()).unwrap().matches("allow_errors = true").count()
    });
    assert_eq!(failures(&|line| line.starts_with("allow_errors")), allowing.sum::<usize>());
    assert!(failures(&|line| line.starts_with("  { tap")) > 35);
}

#[test]
fn a_failure_has_its_step_what_was_there_and_the_state_in_each_format() {
    let folder =
        scenario(COUNTER, "steps = [\n{ tap = '#add' },\n{ expect = '#count', text = '<2>' },\n]");
    for format in ["human", "junit", "github"] {
        insta::assert_snapshot!(
            format,
            folder.run(&format!("test --format {format}")).exits(1).stdout
        );
    }
    let message = "`#count`: expected text \"<2>\", found \"1\"; the state is {\"n\":1}";
    let failure = json!({"line": 6, "column": 1, "message": message});
    assert_eq!(
        folder.run("test --format json").exits(1).json(),
        json!({"version": 1, "tests": [{"file": "a.amptest.toml", "name": "it", "passed": false, "failure": failure}]})
    );
}

#[test]
fn a_step_that_a_visitor_could_not_take_fails() {
    let overlay = "<b id=open on=tap:box></b><amp-lightbox id=box layout=nodisplay></amp-lightbox>";
    for (body, step, expected) in [
        (COUNTER, "tap = '#ad'", "did you mean `#add`?"),
        (COUNTER, "expect = '#gone', disabled = false", "matches nothing"),
        (COUNTER, "fill = '#add', value = 'x'", "not a field"),
        (COUNTER, "expect = '#add', checked = false", "has none"),
        ("<div id=a hidden><b></b></div>", "tap = 'b'", "hidden, since `#a` is"),
        ("<fieldset disabled><button><b></b></button></fieldset>", "tap = 'b'", "is disabled"),
        ("<input type=number>", "fill = 'input', value = 'ten'", "does not take `ten`"),
        ("<select><option>a</select>", "select = 'select', value = 'b'", "there are [\"a\"]"),
        (overlay, "tap = '#open' }, { tap = '#open'", "covered by `#box`"),
        ("<a href=/next></a>", "tap = 'a'", "has left the page"),
        (
            "<b on='tap:gone.show'></b>",
            "tap = 'b'",
            "AMP logs an error (a.html:2:1): no element has the id `gone`",
        ),
        (
            "<amp-list height=9 src=/rows?a=1></amp-list>",
            "state = '1', equals = 1",
            "no response for GET /rows?a=1",
        ),
    ] {
        play(body, &[step, "state = '1', equals = 1"]).exits(1).prints(expected);
    }
    play(overlay, &["tap = '#open'", "press = 'Escape'", "expect = '#box', visible = false"])
        .exits(0);
}

#[test]
fn a_test_that_depends_on_what_is_not_modelled_fails_and_another_passes() {
    let body = "<amp-date-picker id=day></amp-date-picker><b on=tap:day.clear></b><amp-geo></amp-geo><i [text]=ampGeo.a></i>
        <amp-render src=/a><template type=amp-mustache><p class=row></p></template></amp-render>"
        .to_owned()
        + COUNTER;
    for step in [
        "tap = 'b'",
        "expect = '#day td', count = 0",
        "expect = '#day', text = ''",
        "expect = '.row', visible = false",
        "tap = '#add' }, { expect = 'i', text = ''",
        "state = 'ampGeo == null', equals = true",
    ] {
        play(&body, &[step, "state = '1', equals = 1"]).exits(1).prints("does not model");
    }
    play(
        &body,
        &["tap = '#add'", "expect = '#count', text = '1'", "expect = '#day', visible = true"],
    )
    .exits(0);
}

#[test]
fn what_a_component_that_is_not_modelled_does_to_the_rest_is_named() {
    let animation = r##"<amp-animation layout=nodisplay><script type=application/json>
        {"selector": "#top", "keyframes": {"visibility": "visible"}}</script></amp-animation><b id=top></b>"##;
    let gallery = "<script custom-element=amp-lightbox-gallery src=https://cdn.ampproject.org/v0/amp-lightbox-gallery-0.1.js>\
        </script><amp-img lightbox width=9 height=9></amp-img>";
    let access =
        r#"<script id=amp-access type=application/json>{"authorization": "/who"}</script>"#;
    let notice = "<amp-user-notification layout=nodisplay><amp-list height=9 src=/a></amp-list>";
    let anim = "<amp-anim width=9 height=9><amp-img placeholder layout=fill></amp-img></amp-anim>";
    let blocked = "<amp-img data-block-on-consent width=9 height=9></amp-img>";
    for (body, step, what) in [
        (animation, "expect = '#top', visible = true", "`<amp-animation>`"),
        (gallery, "tap = 'amp-img'", "`<amp-lightbox-gallery>`"),
        (access, "request = '/who', count = 0", "the requests of `amp-access`"),
        (notice, "expect = '.amp-active', count = 0", "a class or a state that AMP"),
        (notice, "expect = 'amp-list p', count = 0", "`<amp-user-notification>`"),
        (anim, "expect = '[placeholder]', visible = false", "how far the page is scrolled"),
        (blocked, "expect = 'amp-img', visible = true", "`data-block-on-consent`"),
        ("<amp-ad></amp-ad>", "expect = 'amp-ad', visible = true", "`<amp-ad>`"),
        ("<amp-social-share type=system>", "expect = '[type]', visible = true", "`<amp-social"),
    ] {
        let run = play(body, &[step, "state = '1', equals = 1"]);
        run.exits(1).prints(&format!("this depends on {what}"));
    }
    play(&format!("<p>Hello {anim}</p>"), &["expect = 'p', text = 'Hello'"]).exits(0);
}

#[test]
fn a_carousel_that_opened_at_a_later_slide_reopens_at_a_known_one_only_if_sent_there() {
    let body = "<b on='tap:box, rooms.goToSlide(index=1)'></b><i on=tap:box></i><amp-lightbox id=box layout=nodisplay>
        <amp-carousel id=rooms type=slides width=9 height=9><p>Hall</p><p>Loft</p></amp-carousel></amp-lightbox>";
    let reopen =
        |by| play(body, &["tap = 'b'", "press = 'Escape'", by, "expect = '#rooms', text = 'Loft'"]);
    reopen("tap = 'b'").exits(0);
    reopen("tap = 'i'").exits(1).prints("the slide at which a carousel reopens");
}

#[test]
fn a_request_that_amp_adds_to_can_be_counted_but_its_fields_are_not_known() {
    let form =
        |inner: &str| format!("<form method=post action-xhr=/a>{inner}<button></button></form>");
    let linker =
        r#"<amp-analytics><script type=application/json>{"linkers": {}}</script></amp-analytics>"#;
    for (body, what) in [
        (
            form("<input name=id value=CLIENT_ID(a) data-amp-replace=CLIENT_ID>"),
            "`data-amp-replace`",
        ),
        (form(linker), "the linkers of"),
        (
            "<amp-state id=s src=/a?id=RANDOM></amp-state><button></button>".into(),
            "a variable that",
        ),
    ] {
        let run = |keys: &str| {
            let steps = format!("steps = [{{ tap = 'button' }}, {{ request = '/a', {keys} }}]");
            scenario(&body, &format!("{steps}\n[[response]]\nurl = '/a'\njson = '{{}}'"))
                .run("test")
        };
        run("count = 1").exits(0);
        run("fields = {}").exits(1).prints(&format!("this depends on {what}"));
    }
}

#[test]
fn a_component_without_its_script_does_nothing() {
    let body = "<script src=https://cdn.ampproject.org/v0.js></script><b on=tap:box></b><amp-lightbox id=box layout=nodisplay>";
    let folder = scenario("", "steps = [{ tap = 'b' }, { expect = '#box', visible = true }]");
    folder.write("a.html", page(body));
    folder.run("test").exits(1).prints("without its script");
}

#[test]
fn handlers_without_end_and_huge_renderings_are_refused() {
    let looping = "<amp-selector id=s on=select:s.toggle(index=0)><b option=a></b></amp-selector>";
    play(looping, &["tap = 'b'", "state = '1', equals = 1"]).exits(1).prints("without end");
    let recursive = looping.replace("toggle(index=0)", "selectDown");
    play(&recursive, &["tap = 'b'", "state = '1', equals = 1"]).exits(1).prints("without end");
    let squared = format!(
        "<amp-state id=a><script type=application/json>{{\"items\": [{{\"n\": [{}0]}}]}}</script></amp-state>
         <amp-list height=9 src=amp-state:a><template>{{{{#n}}}}{{{{#n}}}}{{{{#n}}}}x{{{{/n}}}}{{{{/n}}}}{{{{/n}}}}</template></amp-list>",
        "0,".repeat(2000)
    );
    play(&squared, &["state = '1', equals = 1"]).exits(1).prints("too large");
}

#[test]
fn a_mistake_in_the_file_is_status_2_with_its_line() {
    for (step, expected) in [
        ("expect = 'p', txt = '1'", "did you mean `text`?"),
        ("tpa = 'p'", "did you mean `tap`?"),
        ("tap = '#add'", "this test expects nothing"),
        ("expect = 'p'", "this step expects nothing"),
        ("expect = 'p', attribute = 'id'", "needs `value`"),
        ("expect = '[option=2]', count = 1", "[option='2']"),
        ("state = 'n'", "needs `equals`"),
        ("press = 'Enter'", "needs `in`"),
        ("request = '/a', method = 'PUT'", "only GET and POST"),
        ("request = '/a', fields = { n = 2 }", "a string"),
        ("request = '/a', count = 0, fields = {}", "no request has"),
    ] {
        play(COUNTER, &[step]).exits(2).prints(expected).prints("a.amptest.toml:");
    }
    let folder = scenario(COUNTER, "steps = [{ state = '1', equals = 1 }]");
    folder.write("b.amptest.toml", "page = 'gone.html'\n[[test]]");
    folder.run("test").exits(2).prints("cannot read gone.html").prints("1 passed, 1 failed");
    folder.run("test a.amptest.toml .").exits(2).prints("2 tests in 2 files");
    folder.run("test gone").exits(2).says("cannot read gone");
    Folder::new().run("test").exits(2).says("found no test");
}

#[test]
fn eval_takes_state_and_macros_from_a_page() {
    let page = project("tests/cases/scenarios/coffee-order.html");
    let eval = |state: &str| {
        ampgen(&[
            "eval",
            "bill(prices.peru, cart.bags, cart.gift)",
            "--page",
            page.to_str().unwrap(),
            "--state",
            state,
        ])
    };
    assert_eq!(
        [eval("{}").stdout, eval(r#"{"cart": {"bags": 2}}"#).stdout],
        ["\"$11.00\"\n", "\"$22.00\"\n"]
    );
}

#[test]
fn a_form_is_sent_only_with_values_that_a_browser_accepts() {
    for (field, value, is_sent) in [
        ("type=time step=900", "12:07", false),
        ("type=time step=900", "12:15", true),
        ("type=time min=22:00 max=02:00", "23:00", true),
        ("type=time min=22:00 max=02:00", "12:00", false),
        ("type=url", "https://a.example:abc", false),
        ("type=url", "https://a.example:8080/b:c", true),
    ] {
        let form = format!(
            "<form action=#a on='submit:AMP.setState({{sent: true}})'><input {field}><button></button></form>"
        );
        let [fill, check] = [
            format!("fill = 'input', value = '{value}'"),
            format!("state = '!!sent', equals = {is_sent}"),
        ];
        play(&form, &[&fill, "tap = 'button'", &check]).exits(0);
    }
}

#[test]
fn a_list_is_rendered_as_amp_would_or_the_test_fails() {
    let responses = "\n[[response]]\nurl = '/rows'\njson = '{\"items\": [{\"w\": 9}]}'\n[[response]]\nurl = '/rows?q=all'\njson = '{\"items\": [{}, {}]}'";
    let list = |attributes: &str, row: &str| {
        let body = format!(
            "<amp-list {attributes}><template type=amp-mustache><p>{row}</p></template></amp-list>"
        );
        scenario(&body, &format!("steps = [{{ expect = 'amp-list p', count = 2 }}]{responses}"))
    };
    list("height=9 src='/rows?q=QUERY_PARAM(q,all)'", "").run("test").exits(0);
    list("height=9 src='/rows?q=RANDOM'", "").run("test").exits(1).prints("the value of `RANDOM`");
    list("src='/rows?q=all'", "").run("test").exits(1).prints("gives it no size");
    let flexible = list("layout=flex-item src='/rows?q=all'", "");
    flexible.run("test").exits(1).prints("a list that has no size");
    for (folder, expected) in [
        (
            list("height=9 src=/rows", "<amp-img width={{w}} height='{{h}}'></amp-img>"),
            "needs a `height`",
        ),
        (list("height=9 src=/rows items=products", ""), "has no `products`"),
    ] {
        folder.run("test").exits(1).prints(expected);
        folder.run("explore a.html --scenario a.amptest.toml").exits(1).prints(expected);
    }
}

#[test]
fn a_form_that_explore_cannot_fill_in_leaves_it_incomplete() {
    let form = "<form method=post action-xhr=/a><input required pattern='[A-Z]{2}[0-9]{4}'><button></button></form>";
    let folder = Folder::with("a.html", page(form));
    assert_eq!(folder.run("explore a.html --format json").json()["complete"], false);
    folder.run("explore a.html").prints("the form on line 2, which no move submitted");
}

#[test]
fn a_page_and_a_template_each_get_the_way_out() {
    scenario(COUNTER, "").run("test a.html").exits(2).says("a.html is a page, not a test");
    let folder = Folder::with("a.liquid", running_page("<p>{{ name }}</p>"));
    let test = "[[test]]\nname = 'it'\nsteps = [{ expect = 'p', text = 'Ann' }]";
    folder.write("a.amptest.toml", format!("page = 'a.liquid'\n{test}"));
    folder.run("test").exits(1).prints("render it first");
}

#[test]
fn each_test_that_fails_on_the_real_runtime_fails_for_its_reason() {
    for (name, reasons) in [
        ("old-newsletter", &["takes no taps, since", "is `inert`", "expected \"intro\""][..]),
        (
            "shoe-sale",
            &[
                "`#code` is hidden by `.off { display: none }` (../shoe-sale.html:9:9)",
                "`#save` is hidden, since `#trainers` is, by `.panel { display: none }`",
                "match 2 of 2 shows",
                "`#baskit` is nowhere in the page; did you mean `#basket`?",
                "in `@media screen and (min-width: 481px) and (max-width: 700px)`",
            ],
        ),
        (
            "table-booking",
            &["AMP's rule `form [submit-error] { display: none }`", "found none at all"],
        ),
        ("wish-list", &["the field `id` was not sent"]),
    ] {
        let file = project(&format!("tests/cases/scenarios/must-fail/{name}.fails.toml"));
        let report = ampgen(&["test", "--format=json", file.to_str().unwrap()]).exits(1).json();
        let tests = report["tests"].as_array().unwrap();
        assert_eq!(tests.len(), reasons.len());
        for (test, reason) in tests.iter().zip(reasons) {
            assert!(test["failure"]["message"].as_str().unwrap().contains(reason), "{test}");
        }
    }
}

#[test]
fn a_page_without_the_runtime_and_two_tests_of_one_name_are_mistakes() {
    let test = "steps = [{ state = '1', equals = 1 }]";
    for html in [page(COUNTER), COUNTER.into()] {
        let folder = scenario("", test);
        folder.write("a.html", html);
        folder.run("test").exits(2).prints("does not load AMP's runtime");
    }
    let twice = scenario("", &format!("{test}\n[[test]]\nname = 'it'\n{test}"));
    twice.run("test").exits(2).prints("an earlier test has the name `it` too");
}

#[test]
fn a_filter_chooses_tests_by_name_and_must_choose_one() {
    let tests = "steps = [{ state = '1', equals = 2 }]\n[[test]]\nname = 'another'\nsteps = [{ state = '1', equals = 1 }]";
    let folder = scenario("", tests);
    folder.run("test --filter other").exits(0).prints("1 test in 1 file: 1 passed");
    folder.run("test --filter none").exits(2).says("no test has `none` in its name");
}

#[test]
fn a_request_is_checked_by_its_count_method_and_every_field() {
    let form = "<form method=post action-xhr=/a?b=1><input name=n value=1><textarea name=t>x\ny</textarea><button></button></form>";
    for (keys, status, said) in [
        (r#"method = 'POST', count = 1, fields = { n = '1', t = "x\r\ny" }"#, 0, "1 passed"),
        ("count = 0", 1, "expected 0 requests for `/a`, found 1"),
        ("method = 'GET'", 1, "expected a GET, found a POST"),
        ("fields = { n = '1' }", 1, "`t` was sent too"),
        ("fields = { n = '2' }", 1, r#"`n` is "1", and not "2""#),
    ] {
        let test = format!(
            "steps = [{{ tap = 'button' }}, {{ request = '/a', {keys} }}]\n[[response]]\nurl = '/a'\npending = true"
        );
        scenario(form, &test).run("test").exits(status).prints(said);
    }
}

#[test]
fn a_pattern_that_backtracks_is_matched_at_once_or_named() {
    let fill = |pattern: &str, text: &str| {
        let fill = format!("fill = 'input', value = '{text}'");
        play(&format!("<input pattern='{pattern}'>"), &[&fill, "expect = ':invalid', count = 1"])
    };
    let long = "a".repeat(60);
    fill("([a-z]+ ?)+!", &long).exits(0);
    fill("([a-z]+ ?)+!", &format!("{long}!")).exits(1).prints("found 0");
    fill("(?=a)([a-z]+ ?)+!", &long).exits(1).prints("a `pattern` that may take too long");
}
