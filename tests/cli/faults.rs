//! No fault is passed over in silence, and no sound file draws a finding.

use crate::support::{Folder, Run, ampgen, project};
use serde_json::Value;
use std::collections::BTreeMap;

const FAULT: &str = r#"<p [text]="planted ?? 1"></p>"#;

/// The findings of each file, by the end of its path.
fn findings(run: &Run) -> BTreeMap<String, Vec<Value>> {
    let report = run.json();
    let entry = |file: &Value| {
        let name = file["path"].as_str().unwrap().rsplit("lint-faults/").next().unwrap();
        (name.into(), file["diagnostics"].as_array().unwrap().clone())
    };
    report["files"].as_array().unwrap().iter().map(entry).collect()
}

fn has_planted(findings: Option<&Vec<Value>>) -> bool {
    findings.into_iter().flatten().any(|it| it["message"].as_str().unwrap().contains("`??`"))
}

#[test]
fn each_case_has_its_verdict() {
    let folder = project("tests/cases/lint-faults");
    let lint = |flag: &str| {
        ampgen(&["lint", "--max-operands=250", "--format=json", flag, folder.to_str().unwrap()])
    };
    let (plain, verbose) = (lint("--allow-empty"), lint("--verbose"));
    let (by_default, with_all) = (findings(&plain), findings(&lint("--warn=all")));
    let rows = std::fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    let holds = |row: &Value| {
        let (file, expected) = (row["file"].as_str().unwrap(), row["expect"].as_str().unwrap());
        let run =
            if row["warn_all"] == true || expected == "opt-in" { &with_all } else { &by_default };
        let all = run.get(file).cloned().unwrap_or_default();
        let mut meant = all.iter().filter(|found| {
            (row["line"].is_null() || found["line"] == row["line"])
                && found["message"]
                    .as_str()
                    .unwrap()
                    .contains(row["mentions"].as_str().unwrap_or(""))
        });
        match expected {
            "error" => meant.any(|found| found["severity"] == "error"),
            "warning" => meant.next().is_some(),
            "opt-in" => meant.next().is_some() && by_default[file].is_empty(),
            "counted" => meant.next().is_some() || verbose.stderr.contains(file),
            "clean" => all.is_empty() && !plain.stderr.contains(file),
            _ => all.iter().all(|found| found["severity"] == "warning"),
        }
    };
    let rows: Vec<Value> = rows.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let wrong: Vec<_> = rows.iter().filter(|row| !holds(row)).map(|row| &row["file"]).collect();
    assert_eq!((rows.len(), wrong), (91, Vec::new()));
}

#[test]
fn a_file_past_a_limit_is_named_with_that_limit() {
    let folder = Folder::with("a.php", format!("{FAULT}<?php {}", " ".repeat(4 << 20)));
    folder.write("b.liquid", format!("{FAULT}{}", " ".repeat(16 << 20)));
    let run = folder.run("lint --verbose .").prints("2 not checked");
    run.says("a.php: not checked: it is past the limit of 4 MiB")
        .says("b.liquid: not checked")
        .says("16 MiB");
}

/// Whole constructs of each language, chosen for the quotes, brackets and delimiters in them.
const CONSTRUCTS: &[(&str, &[&str])] = &[
    (
        "liquid",
        &[
            "{% # it's %}",
            "{%- # 5\" nails -%}",
            "{% liquid\n # 'tis\n assign a = 1 %}",
            "{% comment %}it's {% comment %}{{{% endcomment %}{% endcomment %}",
            "{% raw %}{{ ' {% endraw %}",
            "{{ 'a' | translate }}",
            "{{ '{' | append: a }}",
            "{% if a == \"it's\" %}{% endif %}",
        ],
    ),
    (
        "j2",
        &[
            "{# it's #}",
            "{#- {% if -#}",
            "{%+ if a +%}{% endif %}",
            "{{ '}}' }}",
            "{% set a = {'b': {'c': 1}} %}",
            "{%- raw -%}{# {%- endraw -%}",
            "{% call a() %}'{% endcall %}",
        ],
    ),
    (
        "hbs",
        &[
            "{{!-- it's }} --~}}",
            "{{~! it's }}",
            "{{~!-- a --}}",
            "{{{a}}}",
            "\\{{a}}",
            "{{t \"it's }}\"}}",
        ],
    ),
    ("gohtml", &["{{/* it's }} */}}", "{{- /* ` */ -}}", "{{`{{`}}", "{{define \"a\"}}'{{end}}"]),
    (
        "tpl",
        &["{* it's *}{if $a}{/if}", "{literal}{*{/literal}{if $a}{/if}", "{ldelim}{if $a}{/if}"],
    ),
    ("ftl", &["<#-- it's -->", "${'}'}", "<#if (a > b)></#if>", "[#-- ' --]", "<@a b='>'/>"]),
    (
        "erb",
        &["<%# it's %>", "<% # it's %>", "<%% ' %>", "<%= a '/*' -%>", "<%\n=begin %>'<%\n=end %>"],
    ),
    (
        "ejs",
        &["<%# it's %>", "<% // it's %>", "<% /* %>'<% */ %>", "<%= '/*' %>", "<% a('*/') _%>"],
    ),
    (
        "cshtml",
        &[
            "@* it's *@",
            "@{ var a = \"}\"; }",
            "@{ // it's\n}",
            "@if (a) { <b>it's }</b> }",
            "@if (a) {\n@:it's\n}",
            "@if (a) { <br> <text>{</text> }",
            "a@b.example ",
            "@a!.b(\")\") ",
        ],
    ),
    (
        "blade.php",
        &["{{-- it's --}}", "@{{ '", " @php $a = \"'\"; @endphp ", " @if(a(')')) @endif "],
    ),
    ("php", &["<?php // it's ?>", "<?php /* ?> */ ?>", "<?= '?>' ?>", "<?php $a = <<<A\n'\nA; ?>"]),
    ("html", &["*|IF:A=O'Hare|**|END:IF|*", "*|IF:B='|**|END:IF|*", "it's ", "*|A|*"]),
];

#[test]
fn a_fault_between_any_two_constructs_is_found() {
    let folder = Folder::new();
    let mut sources = BTreeMap::new();
    for (extension, constructs) in CONSTRUCTS {
        for before in *constructs {
            for after in *constructs {
                let name = format!("{}.{extension}", sources.len());
                let source = format!("{before}{FAULT}{after}\n{before}");
                folder.write(&name, &source);
                sources.insert(name, source);
            }
        }
    }
    let found = findings(&folder.run("lint --format json ."));
    sources.retain(|name, _| !has_planted(found.get(name)));
    assert!(sources.is_empty(), "{sources:#?}");
}

/// Whether markup after this text is surely not run. It errs towards no, so that little is excused.
fn is_inert(before: &str) -> bool {
    let pairs = "<!-- --> {# #} {{! }} {{!-- --}} {{~!-- --~}} {{-- --}} /* */ {* *} <#-- --> @* *@ <% %> \
        <%-- --%> <%!-- --%> <script </script <style </style <title </title <textarea </textarea";
    let pairs: Vec<&str> = pairs.split_whitespace().collect();
    let line = before.rsplit('\n').next().unwrap();
    pairs.chunks(2).any(|pair| before.rfind(pair[0]) > before.rfind(pair[1]))
        || before.matches("comment").count() > 2 * before.matches("endcomment").count()
        || line.contains("// ")
        || line.contains("# ")
}

#[test]
fn a_fault_planted_in_any_case_file_is_found_or_counted() {
    let mut random = fastrand::Rng::with_seed(50);
    let folder = Folder::new();
    let mut sources = BTreeMap::new();
    for cases in ["template", "lint-faults/silent", "lint-faults/false"] {
        let files = std::fs::read_dir(project("tests/cases").join(cases)).unwrap();
        let mut paths: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        for path in paths
            .iter()
            .filter(|path| !path.ends_with("expected.jsonl") && !path.ends_with("not-amp-guide.md"))
        {
            let source = std::fs::read_to_string(path).unwrap();
            let ends = source.match_indices(['>', '}', '\n']).map(|(at, _)| at + 1);
            let places = ends.filter(|&at| !is_inert(&source[..at]));
            for at in random.choose_multiple(places, 30) {
                let name = format!("{}-{}", sources.len(), path.file_name().unwrap().display());
                let planted = format!("{}{FAULT}{}", &source[..at], &source[at..]);
                folder.write(&name, &planted);
                sources.insert(name, planted);
            }
        }
    }
    assert!(sources.len() > 1000);
    let run = folder.run("lint --format json --verbose .");
    let found = findings(&run);
    // Inside a tag, the planted text is a fault of another kind.
    let has_finding = |name: &String| found.get(name).is_some_and(|all| !all.is_empty());
    sources.retain(|name, _| !has_finding(name) && !run.stderr.contains(&format!("{name}: ")));
    assert!(sources.is_empty(), "{sources:#?}");
}

#[test]
fn code_that_cannot_be_followed_into_a_tag_is_counted() {
    for (name, source) in [
        ("a.php", r#"<?php echo "<div>" . $open . " [text]=\"a === 1\">";"#),
        ("a.j2", r#"<div>{% include "open.j2" %} [text]="a === 1">x</p></div>"#),
        ("a.php", r#"<script <?= $attributes ?>><p [text]="a === 1"></p></script>"#),
        ("a.html", "{% load a %}{% if a %}{% endif %}{# a\n<p [text]='a === 1'></p>\n#}"),
        ("a.js", r#"element.setAttribute("[class]", "a === 1")"#),
        ("a.php", r#"<?php $attributes["[class]"] = "a === 1";"#),
    ] {
        Folder::with(name, source).run("lint --verbose .").says(&format!("{name}: not checked"));
    }
    Folder::with("a.njk", format!("{{% highlight %}}{FAULT}{{% endhighlight %}}"))
        .run("lint .")
        .exits(1);
    Folder::with("a.pug", "a(on='tap:b.show')")
        .run("lint .")
        .exits(2)
        .says("no file with AMP could be checked");
}

#[test]
fn arms_past_the_limit_are_checked_on_their_own() {
    let (page, arms) = (
        "<p [text]=1></p>".repeat(1000),
        "{% when 1 %}<b>A longer arm, which goes first</b>".repeat(2000),
    );
    let source = format!("{page}{{% case k %}}{arms}{{% else %}}{FAULT}{{% endcase %}}");
    Folder::with("a.liquid", source).run("lint --verbose .").exits(1).says("checked on their own");
}
