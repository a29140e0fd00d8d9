use crate::support::{Folder, Run, ampgen, page, project, running_page};
use serde_json::json;

fn explore(body: &str, flags: &str) -> Run {
    Folder::with("a.html", page(body)).run(format!("explore a.html {flags}").trim())
}

fn state(id: &str, json: &str) -> String {
    format!("<amp-state id={id}><script type=application/json>{json}</script></amp-state>")
}

fn button(change: &str, attributes: &str) -> String {
    format!("<button on=\"tap:AMP.setState({change})\" {attributes}>Go</button>\n")
}

#[track_caller]
fn states(body: &str) -> u64 {
    let found = explore(body, "--format json").json();
    assert_eq!(found["complete"], true);
    found["states"].as_u64().unwrap()
}

#[test]
fn the_two_player_page_has_one_state_for_each_position() {
    let found =
        ampgen(&["explore", project("out/tictactoe.html").to_str().unwrap(), "--format", "json"])
            .exits(0)
            .json();
    // The one more is the page as it opens, before a binding has hidden the notice that AMP did not load.
    assert_eq!(
        (&found["version"], &found["states"], &found["complete"], &found["problems"]),
        (&json!(1), &json!(5478 + 1), &json!(true), &json!([]))
    );
}

#[test]
fn a_throw_is_reported_once_with_the_shortest_taps() {
    let body = button("{n: min(n + 1, 9)}", "")
        + &button("{n: min(n + 2, 9)}", "")
        + "<p [text]=\"n > 3 ? n.join() : ''\"></p>";
    let found = explore(&body, "--format json").exits(1).json();
    assert_eq!(
        (found["problems"].as_array().unwrap().len(), &found["problems"][0]["line"]),
        (1, &json!(4))
    );
    assert_eq!(
        found["problems"][0]["taps"],
        json!([{"line": 3, "column": 1}, {"line": 3, "column": 1}])
    );
    insta::assert_snapshot!("human", explore(&body, "").stdout);
}

#[test]
fn suspect_text_is_a_warning_only_where_it_shows() {
    let with = |element: &str| explore(&(button("{a: 1}", "") + element), "").exits(0);
    with("<p [text]=\"'Hi ' + name\">").prints("shows the text `Hi null`");
    with("<p [text]=\"a * 'x'\">").prints("`NaN`");
    with("<p [text]=\"width + 'px'\">").prints("`nullpx`");
    with("<p [text]=\"'annulled' + a\">").prints("0 warnings");
    with("<div [hidden]=!name><p [text]=name></div>").prints("0 warnings");
    with("<p [text]=\"'null and void' + a\">").prints("0 warnings");
    with("<amp-state id=user src=/></amp-state><p [text]=user.name>")
        .prints("0 warnings")
        .prints("not modelled: fetched state: `user`");
    explore(&(button("{a: 1}", "") + "<p [class]=\"a > 1 && 'big'\">"), "")
        .exits(1)
        .prints("gives a boolean");
}

#[test]
fn hidden_and_disabled_controls_are_not_tapped() {
    let counter = |attributes: &str| button("{n: n + 1}", attributes);
    assert_eq!(states(&counter("[disabled]='n > 2'")), 4);
    assert_eq!(states(&format!("<div [hidden]='n > 2'><p>{}</div>", counter(""))), 4);
    assert_eq!(
        states(&format!(
            "<fieldset [disabled]='n > 2'><fieldset>{}</fieldset></fieldset>",
            counter("")
        )),
        4
    );
    assert_eq!(
        states(&format!(
            "<fieldset disabled><legend>{}</legend></fieldset>",
            counter("[disabled]='n > 1'")
        )),
        3
    );
    assert_eq!(states(&format!("<div [text]=n>{}</div>", counter(""))), 2);
    // Only `false` removes an attribute, so 0 disables.
    assert_eq!(states(&counter("[disabled]='n - 1'")), 2);
    assert_eq!(
        states(&format!(
            "<a on=tap:menu.toggleVisibility></a><div id=menu hidden>{}</div>",
            button("{a: 1}", "")
        )),
        4
    );
}

#[test]
fn a_control_that_can_never_be_used_is_a_warning_unless_an_input_could_free_it() {
    let stuck = button("{a: 1}", "") + &button("{b: 1}", "disabled [disabled]='a < 2'");
    explore(&stuck, "").exits(0).prints("can never be used").prints("a.html:3:2");
    explore(&(stuck + "<input on='change:AMP.setState({a: event.value})'>"), "")
        .prints("0 warnings")
        .prints("input events");
}

#[test]
fn a_lightbox_counts_only_if_something_can_open_it() {
    let lightbox = |attributes: &str| {
        format!(
            "<amp-lightbox id=box layout=nodisplay {attributes}>{}</amp-lightbox>",
            button("{a: 1}", "")
        )
    };
    let opener = "<button on=tap:box.open></button>";
    assert_eq!([states(&lightbox("")), states(&(lightbox("") + opener))], [1, 4]);
    explore(&(lightbox("hidden") + opener), "").prints("0 warnings").prints("reached 2 of 2");
}

#[test]
fn state_merges_as_in_amp() {
    let shows = |change: &str, expression: &str| {
        let body = state("s", r#"{"a": {"b": 1, "c": [1, 2]}}"#)
            + &button(change, "")
            + &format!("<p [text]=\"missing + ' ' + ({expression})\">");
        explore(&body, "").stdout
    };
    assert!(shows("{s: {a: {c: [3]}}}", "s.a.b + '/' + s.a.c").contains("`null 1/3`"));
    assert!(shows("{s: {a: null}}", "s.a.b").contains("`null null`"));
    assert!(
        shows("{t: {}, u: s.a.c}", "t + ' ' + (u == s.a.c)")
            .contains("`null [object Object] false`")
    );
    assert_eq!(states("<a on='tap:AMP.setState({a: 1}),AMP.setState({n: n + 1})'>"), 2);
}

#[test]
fn an_endless_page_ends_and_says_so() {
    explore(&button("{n: n + 1}", ""), "").exits(0).prints("50,000 states, incomplete");
    assert_eq!(
        explore(&button("{n: n + 1}", ""), "--max-states 7 --format json").json()["states"],
        7
    );
    explore(&(state("list", "[]") + &button("{list: list.concat(1)}", "")), "--max-states 9000")
        .exits(0)
        .prints("may grow without end");
    explore(&(state("s", "\"x\"") + &button("{s: s + s}", "")), "").exits(0).prints("incomplete");
    explore(&button("{a: [a]}", ""), "").exits(0).prints("nested too deep");
}

#[test]
fn pages_that_would_fill_the_memory_stop_early() {
    let numbers = state("a", &format!("[{}0]", "0,".repeat(10_000)));
    let squared =
        numbers + &button("{n: 1}", "") + "<p [text]='a.map(x => a.map(y => ({}))).length'>";
    explore(&squared, "").exits(0).prints("incomplete (evaluation takes too long");
    let toggles = (0..1000)
        .map(|n| button(&format!("{{t{n}: !t{n}}}"), &format!("[class]=\"t{n} ? 'a' : 'b'\"")));
    explore(&toggles.collect::<String>(), "")
        .exits(0)
        .prints("incomplete (stopped when its states took 192 MiB");
}

#[test]
fn random_is_sampled_the_same_way_each_time() {
    let dice = button("{n: floor(random() * 6)}", "");
    let first = explore(&dice, "").exits(0).prints("7 states, incomplete").prints("fixed seed");
    assert_eq!(explore(&dice, "").stdout, first.stdout);
}

#[test]
fn what_amp_would_refuse_is_an_error_and_other_pages_are_turned_away() {
    explore("<p [text]='a === b'>", "")
        .exits(1)
        .prints("error[expression-syntax]")
        .prints("write `==`");
    explore("<!-- ampgen-allow expression-syntax --><p [text]='a === b'>", "").exits(0);
    Folder::with("a.html", "<html>").run("explore a.html").exits(2).says("not an AMP page");
    ampgen(&["explore", "gone.html"]).exits(2).says("cannot read gone.html");
}

const SURVEY: &str = r#"<form method=post action-xhr=/vote on="submit-success:AMP.setState({reply: event.response})">
<select on="change:AMP.setState({pet: event.value})"><option>none<option>cat</select>
<div hidden [hidden]="pet != 'cat'"><input on="change:AMP.setState({code: event.value})">
<div hidden [hidden]="code != 'MIAOW'"><input type=checkbox required><input type=email required><button>Send</button></div></div>
</form><p [text]="reply ? reply.votes.toFixed(0) : ''"></p>"#;

#[test]
fn it_picks_types_ticks_and_submits_and_prints_the_way_as_a_failing_test() {
    let folder = Folder::with("a.html", running_page(SURVEY));
    let blind = folder.run("explore a.html --format json").exits(0).json();
    assert_eq!(blind["complete"], false);
    assert_eq!(
        blind["handlers"]["unreached"],
        json!([{"line": 2, "column": 1, "element": "form", "event": "submit-success"}])
    );

    let responses = "page = 'a.html'\n[[response]]\nurl = '/vote'\njson = '{\"votes\": \"3\"}'";
    folder.write("responses.toml", responses);
    let explore = |format: &str| {
        folder.run(&format!("explore a.html --scenario responses.toml --format {format}")).exits(1)
    };
    let found = explore("json").json();
    assert_eq!(
        (&found["complete"], found["problems"][0]["steps"].as_array().unwrap().len()),
        (&json!(true), 5)
    );
    folder.write("a.amptest.toml", explore("scenario").stdout);
    folder.run("test").exits(1).prints("`toFixed` is not a supported function of a string");
    folder.write("a.html", running_page(&SURVEY.replace("reply.votes.", "(+reply.votes).")));
    folder.run("test").exits(0);
}

#[test]
fn a_page_that_it_hardly_touched_is_not_complete() {
    explore("<amp-date-picker on='select:AMP.setState({day: event.date})'></amp-date-picker>", "")
        .exits(0)
        .prints("not modelled: `<amp-date-picker>`")
        .prints("not reached: `select` on <amp-date-picker> at a.html:2:1")
        .prints("1 state, incomplete");
}

#[test]
fn many_ways_to_fill_one_step_do_not_hide_the_next() {
    let boxes: String = (0..20).map(|n| button(&format!("{{b{n}: !b{n}}}"), "")).collect();
    let steps: String = (1..=12)
        .map(|n| {
            button(
                &format!("{{step: {n}}}"),
                &format!(
                    "{} [hidden]='(step || 0) != {}'",
                    if n > 1 { "hidden" } else { "" },
                    n - 1
                ),
            )
        })
        .collect();
    explore(&(boxes + &steps), "--max-states 5000").prints("reached 32 of 32");
}

#[test]
fn a_refused_result_and_a_failed_action_are_errors() {
    explore(&(button("{url: 'ssh://a'}", "") + "<a [href]=url></a>"), "")
        .exits(1)
        .prints("error[invalid-result]");
    explore("<p id=p on=tap:p.open></p>", "").exits(1).prints("error[failed-action]");
}

#[test]
fn a_control_is_found_where_a_browser_puts_it() {
    let go = button("{n: 1}", "");
    assert_eq!(states(&format!("<span><div></span>{go}")), 2);
    assert_eq!(states(&format!("<table hidden>{go}</table>")), 2);
}

#[test]
fn a_form_that_a_browser_drops_is_not_waited_for() {
    assert_eq!(states("<form action=#a><form method=post action-xhr=/b></form></form>"), 1);
}
