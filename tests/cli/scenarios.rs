use crate::support::{Folder, Run, ampgen, page, project};
use serde_json::json;

const COUNTER: &str =
    r#"<button id=add on="tap:AMP.setState({n: n + 1})">Add</button><p id=count [text]=n>0</p>"#;

fn scenario(body: &str, test: &str) -> Folder {
    let folder = Folder::with("a.html", page(body));
    folder.write("a.amptest.toml", format!("page = 'a.html'\n[[test]]\nname = 'it'\n{test}"));
    folder
}

/// Each step is on a line of its own, from line 5.
fn play(body: &str, steps: &[&str]) -> Run {
    let steps: String = steps.iter().map(|step| format!("{{ {step} }},\n")).collect();
    scenario(body, &format!("steps = [\n{steps}]")).run("test")
}

#[test]
fn every_scenario_that_passes_on_the_real_runtime_passes() {
    let folder = project("tests/cases/scenarios");
    ampgen(&["test", folder.to_str().unwrap()]).exits(0).prints("49 tests in 12 files: 49 passed");
}

#[test]
fn those_that_allow_errors_do_have_one_and_none_passes_without_its_gestures() {
    let folder = Folder::new();
    let files: Vec<_> =
        std::fs::read_dir(project("tests/cases/scenarios")).unwrap().flatten().collect();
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
            "<amp-list src=/rows?a=1></amp-list>",
            "state = '1', equals = 1",
            "no response for /rows?a=1",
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
fn a_component_without_its_script_does_nothing() {
    let runtime = "<script async src=https://cdn.ampproject.org/v0.js></script><b on=tap:box></b><amp-lightbox id=box layout=nodisplay></amp-lightbox>";
    play(runtime, &["tap = 'b'", "expect = '#box', visible = true"])
        .exits(1)
        .prints("without its script");
}

#[test]
fn handlers_without_end_and_huge_renderings_are_refused() {
    let looping = "<amp-selector id=s on=select:s.toggle(index=0)><b option=a></b></amp-selector>";
    play(looping, &["tap = 'b'", "state = '1', equals = 1"]).exits(1).prints("without end");
    let recursive = looping.replace("toggle(index=0)", "selectDown");
    play(&recursive, &["tap = 'b'", "state = '1', equals = 1"]).exits(1).prints("without end");
    let squared = format!(
        "<amp-state id=a><script type=application/json>{{\"items\": [{{\"n\": [{}0]}}]}}</script></amp-state>
         <amp-list src=amp-state:a><template>{{{{#n}}}}{{{{#n}}}}{{{{#n}}}}x{{{{/n}}}}{{{{/n}}}}{{{{/n}}}}</template></amp-list>",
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
    let scripts: String = ["v0", "v0/amp-bind-0.1", "v0/amp-list-0.1", "v0/amp-mustache-0.2"]
        .map(|name| format!("<script async src=https://cdn.ampproject.org/{name}.js></script>"))
        .concat();
    let responses = "\n[[response]]\nurl = '/rows'\njson = '{\"items\": [{\"w\": 9}]}'\n[[response]]\nurl = '/rows?q=all'\njson = '{\"items\": [{}, {}]}'";
    let list = |attributes: &str, row: &str| {
        let body = format!(
            "{scripts}<amp-list {attributes}><template type=amp-mustache><p>{row}</p></template></amp-list>"
        );
        scenario(&body, &format!("steps = [{{ expect = 'amp-list p', count = 2 }}]{responses}"))
    };
    list("height=9 src='/rows?q=QUERY_PARAM(q,all)'", "").run("test").exits(0);
    list("height=9 src='/rows?q=RANDOM'", "").run("test").exits(1).prints("the value of `RANDOM`");
    list("src='/rows?q=all'", "").run("test").exits(1).prints("a list that has no size");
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
fn a_page_a_template_and_a_hiding_class_each_get_the_way_out() {
    scenario(COUNTER, "").run("test a.html").exits(2).says("a.html is a page, not a test");
    let hidden = "expect = 'p', visible = false";
    play("<p class=hide>a</p>", &[hidden]).exits(1).prints("no style sheet is read");
    assert!(!play("<p>a</p>", &[hidden]).exits(1).stdout.contains("style sheet"));

    let folder = Folder::with("a.liquid", page("<p>{{ name }}</p>"));
    let test = "[[test]]\nname = 'it'\nsteps = [{ expect = 'p', text = 'Ann' }]";
    folder.write("a.amptest.toml", format!("page = 'a.liquid'\n{test}"));
    folder.run("test").exits(1).prints("render it first");
}
