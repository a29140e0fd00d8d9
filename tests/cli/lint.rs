use crate::support::{Folder, ampgen, page, project, public_pages};
use serde_json::{Value, json};
use std::io::Read;
use std::path::Path;

const FAULTY: &str = "<p [text]=\"n === 1\"></p>\n<a on=\"click:AMP.setState({n: 5 % 2})\">";

fn rows(path: &Path) -> Vec<Value> {
    std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn lint_at_250(path: &Path) -> (i32, Value) {
    let run =
        ampgen(&["lint", "--max-operands", "250", "--format", "json", path.to_str().unwrap()]);
    (run.status, run.json()["files"][0].take())
}

#[test]
fn every_labelled_case_gets_its_rule() {
    let cases = rows(&project("tests/cases/lint/expected.jsonl"));
    assert_eq!(cases.len(), 73);
    // A label names one rule. The snapshot holds every finding, so that an extra one fails too.
    let mut findings = String::new();
    for case in cases {
        let name = case["file"].as_str().unwrap();
        let (status, file) = lint_at_250(&project("tests/cases/lint").join(name));
        let diagnostics = file["diagnostics"].as_array().unwrap();
        for severity in
            ["error", "warning"].into_iter().filter(|severity| case.get(severity).is_some())
        {
            let matches =
                |found: &Value| found["rule"] == case[severity] && found["severity"] == severity;
            assert!(diagnostics.iter().any(matches), "{case}: {file}");
        }
        assert_eq!(status, i32::from(case.get("error").is_some()), "{case}: {file}");
        findings.extend(diagnostics.iter().map(|found| {
            format!(
                "{name}:{}:{} {}\n",
                found["line"],
                found["column"],
                found["rule"].as_str().unwrap()
            )
        }));
    }
    insta::assert_snapshot!("labelled_cases", findings);
}

#[test]
fn public_pages_give_their_measured_sizes_and_only_true_faults() {
    let Some(folder) = public_pages() else { return };
    let mut faults = Vec::new();
    for case in rows(&folder.join("expected.jsonl")) {
        let (_, file) = lint_at_250(&folder.join(case["file"].as_str().unwrap()));
        let html = std::fs::read_to_string(folder.join(case["file"].as_str().unwrap())).unwrap();
        let [found, measured] = [&file, &case].map(|of| of["expressions"].as_array().unwrap());
        let essence = |row: &Value| {
            let templated = row["templated"] == true;
            json!([
                row["kind"],
                row["attribute"],
                templated,
                if templated { &Value::Null } else { &row["operands"] }
            ])
        };
        assert_eq!(
            found.iter().map(essence).collect::<Vec<_>>(),
            measured.iter().map(essence).collect::<Vec<_>>(),
            "{}",
            case["file"]
        );
        for (found, measured) in found.iter().zip(measured) {
            let number = |key: &str| found[key].as_u64().unwrap() as usize - 1;
            let there: String =
                html.lines().nth(number("line")).unwrap().chars().skip(number("column")).collect();
            assert!(
                there.to_lowercase().starts_with(found["attribute"].as_str().unwrap()),
                "{found}"
            );
            // The recorded lines run ahead of the file after a line that ends in `&`.
            assert!(found["line"] == measured["line"] || html.contains("&\n"), "{found}");
        }
        let describe = |found: &Value| {
            format!(
                "{}:{} {}",
                case["file"].as_str().unwrap(),
                found["line"],
                found["rule"].as_str().unwrap()
            )
        };
        faults.extend(file["diagnostics"].as_array().unwrap().iter().map(describe));
    }
    faults.sort();
    insta::assert_snapshot!("public_page_faults", faults.join("\n"));
}

#[test]
fn the_human_format_underlines_the_source() {
    let run = Folder::with("a.html", page(FAULTY)).run("lint a.html").exits(1);
    assert_eq!(run.stderr, "");
    insta::assert_snapshot!("human", run.stdout);
}

#[test]
fn a_cut_line_keeps_its_true_column() {
    let run = Folder::with("a.html", page(&("<br>".repeat(5000) + FAULTY)))
        .run("lint a.html")
        .prints("a.html:2:20014\n");
    assert!(run.stdout.len() < 800);
}

#[test]
fn machine_formats_keep_stdout_to_themselves() {
    let folder = Folder::with("a,%.html", page(FAULTY));
    let output = |format: &str| {
        folder
            .run(&format!("lint . --format {format}"))
            .exits(1)
            .says("1 file with AMP, 1 handler, 2 expressions, largest 7: 1 error, 1 warning\n")
    };
    insta::assert_snapshot!("short", output("short").stdout);
    insta::assert_snapshot!("github", output("github").stdout);
    insta::assert_snapshot!("json", output("json").stdout);
    let sarif = output("sarif").json();
    let result = &sarif["runs"][0]["results"][1];
    assert_eq!((&sarif["version"], &result["level"]), (&json!("2.1.0"), &json!("warning")));
    assert_eq!(
        sarif["runs"][0]["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]
            ["id"],
        "unknown-event"
    );
    let region = json!({"startLine": 3, "startColumn": 8, "endLine": 3, "endColumn": 13});
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "a%2C%25.html"}, "region": region})
    );
}

#[test]
fn sarif_describes_its_rules_doubles_braces_and_has_second_places() {
    let folder = Folder::with("a.html", "<a on='tap:a.hide; tap:AMP.setState()'>");
    let sarif = folder.run("lint . --format sarif").json();
    let run = &sarif["runs"][0];
    assert!(
        run["tool"]["driver"]["rules"]
            .as_array()
            .unwrap()
            .iter()
            .all(|rule| rule["fullDescription"]["text"].is_string())
    );
    assert_eq!(
        run["results"][0]["relatedLocations"][0]["physicalLocation"]["region"]["startColumn"],
        8
    );
    assert!(
        run["results"][1]["message"]["text"]
            .as_str()
            .unwrap()
            .ends_with("`AMP.setState({{name: value}})`")
    );
    let label =
        &folder.run("lint . --format json").json()["files"][0]["diagnostics"][0]["labels"][0];
    assert_eq!(
        label,
        &json!({"line": 1, "column": 8, "end_line": 1, "end_column": 11, "message": "the earlier one"})
    );
}

#[test]
fn a_mistake_in_the_generators_settings_is_only_a_warning() {
    let folder = Folder::with("a.html", page(FAULTY));
    for mistake in
        ["accent = 'red'", "title = My site", "max_operands = 250", "links = [\n{text = 'a'},"]
    {
        folder.write(
            "ampgen.toml",
            format!("[site]\n{mistake}\n[lint]\nallow = ['expression-syntax']"),
        );
        folder.run("lint a.html").exits(0).says("warning[invalid-config]");
        folder.run("build").exits(2);
    }
    for mistake in
        ["[lint]\nalow = []", "[lnit]", "max_operands = ", "[site]\nx\n[lint]\nallow = ['nope']"]
    {
        folder.write("ampgen.toml", mistake);
        folder.run("lint a.html").exits(2).says("error[invalid-config]");
    }
}

#[test]
fn many_files_come_out_in_name_order_as_one_document() {
    let folder = Folder::new();
    let names: Vec<String> =
        (0..600).map(|number| format!("d{}/{number:03}.html", number / 100)).collect();
    names.iter().enumerate().for_each(|(number, name)| {
        folder.write(name, page(if number % 2 == 0 { "" } else { FAULTY }))
    });
    let listed = folder.run("lint . d1 --format json").json();
    assert_eq!(
        listed["files"]
            .as_array()
            .unwrap()
            .iter()
            .map(|file| file["path"].as_str().unwrap())
            .collect::<Vec<_>>(),
        names
    );
    assert_eq!(
        folder.run("lint . --format sarif").json()["runs"][0]["results"].as_array().unwrap().len(),
        600
    );
}

#[test]
fn flags_and_config_switch_rules_and_limits() {
    let folder = Folder::with("out/a.html", page(FAULTY));
    folder.run("lint --allow expression-syntax").exits(0).prints("0 errors, 1 warning");
    folder.run("lint --allow expression-syntax --deny-warnings").exits(1);
    folder.run("lint --allow expresion-syntax").exits(2).says("did you mean `expression-syntax`?");
    folder.run("lint --max-operands 0").exits(2).says("at least 1");
    folder.write(
        "ampgen.toml",
        "max_operands = 6\n[lint]\nallow = ['expression-syntax']\ndeny_warnings = true",
    );
    folder.run("lint").exits(1).prints("1 over the limit of 6");
    folder.run("lint --max-operands 7").exits(1).prints("0 errors, 1 warning");
    folder.run("lint --max-operands 7 --allow unknown-event").exits(0);
}

#[test]
fn explain_lists_and_describes_rules() {
    ampgen(&["explain"]).exits(0).prints("undefined-variable      warning");
    ampgen(&["explain", "not-bindable"]).exits(0).prints("[style]");
    ampgen(&["explain", "nonsense"]).exits(2).says("there is no rule `nonsense`");
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let folder = Folder::with("a.html", page(FAULTY));
    let is_coloured = |variables: &[&str]| {
        let mut command = folder.command(&["lint", "a.html"]);
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!(
        [
            is_coloured(&[]),
            is_coloured(&["CLICOLOR_FORCE"]),
            is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"])
        ],
        [false, true, false]
    );
}

#[test]
fn a_closed_pipe_is_no_panic_and_keeps_the_status() {
    let folder = Folder::with("a.html", page(&FAULTY.repeat(5000)));
    let mut child = folder.command(&["lint", "a.html", "--format", "json"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(!String::from_utf8_lossy(&output.stderr).contains("panic"));
}

#[test]
fn hostile_input_gets_a_clear_refusal_and_bounded_output() {
    let text = |expression: String| format!("<p [text]=\"{expression}\"></p>");
    let doubling = (1..200).map(|n| {
        format!("<amp-bind-macro id=m{n} expression='m{0}()+m{0}()'></amp-bind-macro>", n - 1)
    });
    for (body, expected) in [
        (text("(".repeat(500_000)), "nested more than 256 deep"),
        (text("!".repeat(500_000)), "nested more than 256 deep"),
        (text("a+".repeat(250_000) + "a"), "more than 2,000 operands"),
        (text("a".to_owned() + &".b".repeat(250_000)), "more than 2,000 operands"),
        (
            "<amp-bind-macro id=m0 expression=1></amp-bind-macro>".to_owned()
                + &doubling.collect::<String>(),
            "dropped for its size",
        ),
        (text(format!("[{}]", "a,".repeat(1_000_001))), "more than 1,000,000 operands"),
        (text("a===b".into()).repeat(40_000), "and 39,901 more"),
    ] {
        let folder = Folder::with("a.html", page(&body));
        assert!(folder.run("lint a.html").exits(1).prints(expected).stdout.len() < 100_000);
        assert!(
            folder
                .run("lint a.html --format short --max-operands 4000000000")
                .exits(1)
                .stdout
                .len()
                < 400_000
        );
    }
    Folder::with("a.html", vec![b' '; (16 << 20) + 1])
        .run("lint a.html")
        .exits(2)
        .says("the limit is 16 MiB");
}

#[test]
fn a_hopeless_expression_gets_a_lower_bound_and_short_looks_for_no_fix() {
    let terms: Vec<String> = (0..40).map(|n| format!("a.b.c[{n}]")).collect();
    let folder = Folder::with("a.html", format!("<p [text]='{}'><p [text]=.5>", terms.join(" + ")));
    folder.run("lint a.html").exits(1).prints("no safe rewrite goes below 203").prints("--fix");
    let short = folder.run("lint --format short a.html").exits(1).stdout;
    assert!(short.lines().count() == 2 && !short.contains("--fix"), "{short}");
}
