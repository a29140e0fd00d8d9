//! Templates and programs, one file at a time. `tests/browser/engines.test.js` has real engines.

use crate::support::{Folder, Run, page, project};

fn lint(name: &str, source: &str) -> Run {
    Folder::with(name, source).run(&format!("lint --format json --max-operands 250 {name}"))
}

/// Each case is a file's name and its source, in which `«rule→text»` marks every finding.
#[track_caller]
fn expect(cases: &[(&str, &str)]) {
    for (name, marked) in cases {
        let mut pieces = marked.split('«');
        let mut source = pieces.next().unwrap().to_owned();
        let mut wanted = Vec::new();
        for piece in pieces {
            let (inside, after) = piece.split_once('»').unwrap();
            let (rule, text) = inside.split_once('→').unwrap_or(("expression-syntax", inside));
            let column = source.rsplit('\n').next().unwrap().chars().count() + 1;
            wanted.push(format!("{rule} {}:{column}", source.split('\n').count()));
            source.extend([text, after]);
        }
        for source in [source.clone(), format!("\u{feff}{}", source.replace('\n', "\r\n"))] {
            let report = lint(name, &source).json();
            let found = report["files"][0]["diagnostics"].as_array().into_iter().flatten();
            let place = |at: &serde_json::Value| {
                format!("{} {}:{}", at["rule"].as_str().unwrap(), at["line"], at["column"])
            };
            assert_eq!(found.map(place).collect::<Vec<_>>(), wanted, "{marked}\n{report}");
        }
    }
}

#[test]
fn every_template_case_has_exactly_its_errors() {
    let folder = project("tests/cases/template");
    let rows = std::fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    for row in rows.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let name = row["file"].as_str().unwrap();
        let run = lint(name, &std::fs::read_to_string(folder.join(name)).unwrap());
        let wanted = row["errors"].as_array().unwrap().iter();
        let wanted: Vec<(String, u64)> = wanted
            .map(|at| (at["rule"].as_str().unwrap().into(), at["line"].as_u64().unwrap()))
            .collect();
        // The emails among them have no boilerplate.
        let errors = run.errors().into_iter().filter(|(rule, _)| rule != "email-markup");
        assert_eq!(Vec::from_iter(errors), wanted, "{name}");
        let unwanted = if name.starts_with("not-amp") { "expression" } else { "not checked" };
        assert!(!run.stderr.contains(unwanted), "{name}: {}", run.stderr);
    }
    assert_eq!(rows.lines().count(), 79);
}

#[test]
fn every_arm_and_every_number_of_passes_is_checked() {
    expect(&[
        ("a.html", r#"<p [text]="{% if a %}n «===» 1{% else %}n{% endif %}">"#),
        (
            "a.twig",
            r#"<p [text]="{% if a %}{% if b %}n{% else %}n «===» 1{% endif %}{% else %}n «??» 2{% endif %}">"#,
        ),
        ("a.njk", r#"<p [text]="[{% for x in xs %}«n»{{ x }}.a {% endfor %}]">"#),
        ("a.njk", r#"<p [text]="1 + {% for x in xs %}1{% endfor %} «)»">"#),
        (
            "a.liquid",
            r#"<p [text]="({% for x in xs %}1{% unless forloop.last %}+{% endunless %}{% endfor %}«)»">"#,
        ),
        (
            "a.liquid",
            r#"{% if a %}{% assign a = false %}{% unless a %}<p [text]="n «===» 1">{% endunless %}{% endif %}"#,
        ),
        ("a.liquid", r#"{% capture more %} [text]="n «===» 1"{% endcapture %}<p {{ more }}>"#),
        ("a.hbs", r#"<p {{more}}[text]="{{#if a}}1{{else if b}}n «===» 1{{^}}2{{/if}}">"#),
        ("a.php", r#"<?php echo "<p $a" . '[text]="n «===» 1">';"#),
        ("a.erb", "<p [text]=\"<% case k %><% when 1 %>a<% when 2 %>a «===» 1<% end %>\">"),
        (
            "a.ejs",
            "<p [text]=\"<% switch (k) { case 1: %>a<% break; default: %>a «===» 1<% } %>\">",
        ),
        ("a.aspx", r#"<p [text]="<% If A Then %>a<% Else %>a «===» 1<% End If %>">"#),
        ("a.cshtml", "@foreach (var x in xs) {\nif (x.A) {\n<p [text]=\"a «===» @x.B\"></p>\n}\n}"),
        (
            "a.php",
            r#"<p [text]="<?php switch ($k): case 1: ?>a<?php break; default: ?>a «===» 1<?php endswitch ?>">"#,
        ),
        ("a.mjml", r#"<mj-raw><p [text]="{{#if a}}n{{else}}n «===» 1{{/if}}"></mj-raw>"#),
    ]);
}

#[test]
fn what_no_data_can_print_is_no_error() {
    expect(&[
        ("a.twig", r#"<p [text]="{% if a %}max({% endif %}n{% if a %}, 1){% endif %}">"#),
        ("a.twig", r#"<p [text]="{% if a %}1{% endif %} {% if not a %}2{% endif %}">"#),
        ("a.twig", r#"<p [text]="{% if k == 'a' %}x{% endif %} {% if k == 'b' %}y{% endif %}">"#),
        ("a.twig", r#"<p [text]="{% if k == 'a' %}x{% elseif k == 'b' %}y{% endif %}">"#),
        ("a.twig", r#"{% if xs %}<p [text]="{% for x in xs %}{{ x }}{% endfor %}">{% endif %}"#),
        ("a.twig", r#"<p [text]="{% for i in 1..3 %}{% if i > 1 %}+{% endif %}a{% endfor %}">"#),
        (
            "a.twig",
            r#"<p [text]="{% for x in xs %}{% if loop.first %}[{% endif %}1,{% if loop.last %}2]{% endif %}{% else %}0{% endfor %}">"#,
        ),
        ("a.twig", r#"<p [text]="{% feature x %}a{% else %}b{% endfeature %}">"#),
        ("a.twig", r#"<amp-state {{ id }}></amp-state><{{ tag }} [src]="a" [{{ name }}]="b">"#),
        (
            "a.liquid",
            r#"{% if a %}{% assign b = false %}{% endif %}<p [text]="{% if a %}1{% endif %} {% if b %}2{% endif %}">"#,
        ),
        (
            "a.aspx",
            r#"<amp-state id=a><script type=application/json><asp:Literal runat="server" /></script></amp-state>"#,
        ),
        ("a.vue", r#"<toggle on="Yes" />"#),
        ("a.mustache", r#"<p [text]="f({{#xs}}1{{^last}},{{/last}}{{/xs}})">"#),
        (
            "a.vue",
            r#"<amp-state id="a" src="/a" /><amp-state :id="b"></amp-state><my-switch on="Yes" />"#,
        ),
        ("a.php", r#"<?php $a = '<p [text]="f(a,'; return g($a); $b = 'Use <amp-state> here';"#),
        (
            "a.php",
            r#"<?php preg_match('#<a on="tap:(.*)">#', $s); echo strtr('<p [text]="row{id} + %name%">', $t);"#,
        ),
    ]);
}

#[test]
fn a_branch_may_use_what_another_defines() {
    let head = r#"{% if a %}<script custom-element="amp-bind"></script><amp-state id=s></amp-state>{% endif %}"#;
    let body =
        r#"{% if b %}<p [text]="s + «undefined-variable→t»">{% else %}<p [text]="s">{% endif %}"#;
    expect(&[
        ("a.twig", &format!("<html amp>{head}{body}")),
        ("a.twig", r#"<html amp>{% if b %}<p «missing-amp-bind→[text]»="1">{% endif %}"#),
        ("a.html", r#"<html>{% include "head" %}<p [text]="n «===» 1">"#),
        ("a.html", r#"<html {{ attributes }}><p [text]="n «===» 1">"#),
    ]);
}

#[test]
fn strings_are_read_and_code_is_not() {
    expect(&[
        (
            "a.js",
            "const q = /['\"`]/; // <p [text]=\"a === 1\">\nx = '<p [text]=\\\"a \\u0026& b «===» 1\\\">'",
        ),
        ("a.js", r#"el.setAttribute('on', `tap:AMP.setState({a: a «===» ${b}})`)"#),
        (
            "a.tsx",
            r#"const amp_tag = <T>(x: T) => <p title="it's" {...{'[text]': 'a «===» 1'}}>{'<b [text]="a === 1">'}</p>"#,
        ),
        (
            "a.jsx",
            r#"<amp-state id="a"><script dangerouslySetInnerHTML={{__html: `{"a": ${a}«invalid-state→,»}`}} /></amp-state>"#,
        ),
        (
            "a.php",
            r#"<?php $amp_tags = ['[class]' => true, 'on' => 'Status: on', '[text]' => "a «===» $b"];"#,
        ),
        ("a.php", "<?php\n// ?><p [text]=\"a «===» 1\">"),
        (
            "a.php",
            r#"<?php $h = '<p [text]="'; if ($a) $h .= 'a'; else $h .= 'a «===» 1'; $h .= '">';"#,
        ),
        ("a.php", "<?php $merge = ['[text]' => 'Your text here'];"),
        (
            "a.php",
            r#"<?php __('Add on="tap:..." here'); preg_replace($a, '<a on="tap:AMP.setState({a: $1})"');"#,
        ),
        (
            "a.blade.php",
            r#"@php echo '<p [text]="a «===» 1">'; @endphp {!! '<p [text]="a «===» 1">' !!}"#,
        ),
        ("a.erb", r##"<%= button_tag "x", on: "tap:AMP.setState({a: #{b} «===» 1})" %>"##),
        (
            "a.md",
            "Text `<p [text]=\"a === 1\">`\n\n    <p [text]=\"a === 1\">\n\n<p [text]=\"a «===» 1\">",
        ),
    ]);
}

#[test]
fn the_size_is_that_of_the_largest_branches_and_messages_quote_the_source() {
    let arms = "{% if a %}1{% else %}1 + 2{% endif %} + {% if b %}3 + 4 + 5{% else %}6{% endif %}";
    let run = lint("a.twig", &format!("<p [text]=\"{arms}\">")).says("1 expression, largest 9");
    assert_eq!(run.json()["files"][0]["expressions"][0]["operands"], 9);
    lint("a.twig", r#"<p [text]="a '{{ b }}'">"#).prints("found `'{{ b }}'`");
    let folder = Folder::with("a.php", r#"<?php printf('<p [text]="a[%d].b + 1">');"#);
    folder.run("lint --max-operands 3 a.php").exits(1).prints("`a[%d].b` (");
}

#[test]
fn work_grows_with_the_branches_and_what_is_past_the_limit_is_counted() {
    let choices: String =
        (0..60).map(|n| format!("{{% if c{n} %}}1{{% else %}}2{{% endif %}}+")).collect();
    lint("a.twig", &format!("<p [text]=\"{choices}===\">")).exits(1).says("1 error");
    let cases = "{% when 1 %}<p [text]=n>".repeat(1005);
    lint("a.liquid", &format!("{{% case k %}}{cases}{{% endcase %}}"))
        .exits(0)
        .says("1,005 expressions");
    for (name, opener) in
        [("a.twig", "{% if a %}"), ("a.js", "("), ("a.jsx", "<a>"), ("a.php", "<?php if (a) ?>")]
    {
        let run = lint(name, &format!("{}'<p [text]=n>'", opener.repeat(100_000))).exits(0);
        assert!(
            run.stderr.contains("1 not checked") || run.stderr.contains("1 expression"),
            "{run:?}"
        );
    }
}

#[test]
fn a_fix_is_written_only_where_it_prints_the_same() {
    for (name, before, after) in [
        (
            "a.twig",
            r#"{% if a %}<p [text]="Math.abs(.5)">{% endif %}"#,
            r#"{% if a %}<p [text]="abs(0.5)">{% endif %}"#,
        ),
        (
            "a.php",
            r#"<?php echo '<p [text]="\'x\' + .5">';"#,
            r#"<?php echo '<p [text]="\'x\' + 0.5">';"#,
        ),
        ("a.php", r#"<?php echo '<p [text]="Math' . '.abs(n)">';"#, ""),
        ("a.twig", r#"<p [text]="Math.abs({% if a %}1{% else %}2{% endif %})">"#, ""),
        ("a.js", r#"x = `<p [text]="${n} + .5">`"#, ""),
    ] {
        let folder = Folder::with(name, before);
        let offered = folder.run(&format!("lint {name}")).exits(1).stdout.contains("--fix` can");
        folder.run(&format!("lint --fix {name}")).exits(i32::from(after.is_empty()));
        assert_eq!(folder.read(name), if after.is_empty() { before } else { after });
        assert_eq!(offered, !after.is_empty(), "{before}");
    }
}

#[test]
fn the_flag_and_the_config_choose_a_language() {
    let smarty = r#"<p [text]="{$a|escape}">"#;
    let folder = Folder::with("a.html", smarty);
    folder.run("lint a.html").exits(1);
    folder.run("lint --dialect smarty a.html").exits(0);
    folder.run("lint --dialect smart a.html").exits(2).says("did you mean `smarty`");
    folder
        .pipe(&["lint", "--stdin-filename", "x/a.tpl", "--format", "json", "-"], smarty)
        .exits(0)
        .prints("x/a.tpl");
    folder.write("b.twig", page(r#"<p [text]="1 + {{ 2 }}">"#));
    folder.run("lint b.twig").exits(0);
    folder.run("lint --dialect none b.twig").exits(1);

    folder.write(
        "mail/c.html",
        r#"<a [text]="[% if .A %]1[% else %][% .B %] + 1[% end %]" [href]="u">"#,
    );
    let config =
        "[[lint.files]]\nglob = 'mail'\ndialect = 'go'\ndelimiters = ['[%', '%]']\nemail = true";
    folder.write("ampgen.toml", config);
    assert_eq!(folder.run("lint --format json mail").errors(), [("email-restriction".into(), 1)]);
    folder.run("lint --allow email-restriction mail/../mail").exits(0);
    folder.write("ampgen.toml", config.replace(", '%]'", ""));
    folder.run("lint mail").exits(2).says("an opener and a closer");
}

#[test]
fn each_language_s_rarer_constructs_are_followed() {
    let state = |json: &str| {
        format!("<amp-state id=s><script type=application/json>{json}</script></amp-state>")
    };
    expect(&[
        (
            "a.njk",
            r#"<p [text]="{% switch k %}{% case 1 %}(a{% case 2 %}(b{% default %}(c «===» 1{% endswitch %})">"#,
        ),
        ("a.liquid", r#"{% if false %}<p [text]="a === 1">{% endif %}<p [text]="{{ '(' }}a)«)»">"#),
        (
            "a.hbs",
            r#"{{#*inline "a"}}<p id=x>{{/inline}}<p id=x [text]="{{#if a}}1{{else unless b}}2{{else}}«?»{{/if}}">"#,
        ),
        ("a.eex", r#"<p [text]="<%= case k do %><% 1 -> %>(a<% _ -> %>(b<% end %>)">"#),
        ("a.erb", r#"<p [text]="<% begin %>(a<% rescue %>(b<% ensure %>)<% end %>«)»">"#),
        (
            "a.ejs",
            r#"<% function f() { %><p id=x><% } %><p id=x [text]="<% try { %>(a<% } finally { %>)<% } %>">"#,
        ),
        ("a.aspx", r#"<p [text]="<% Try %>(a<% Catch %>(b<% End Try %>)«)»">"#),
        (
            "a.php",
            r#"<p [text]="f(<?php foreach ($a as $b) { ?>1<?php if ($c) break ?>,<?php } ?>)">"#,
        ),
        ("a.php", "<?php echo '<p [text]=\"' . <<<A\n'a\nA . \"\\x27 «===» 1\\\">\";"),
        ("a.cshtml", "@{ var a = new B { C = 1 };\n<p [text]=\"a > b «===» 1\"></p> }"),
        (
            "a.cshtml",
            r#"<p [text]="@switch (k) { case 1: <text>(a</text> break; default: <text>(b</text> break; })«)»">"#,
        ),
        ("a.cshtml", "@if (a) { <div><div>{</div> b; <p [text]=\"a «===» 1\"></div> var c = 1; }"),
        (
            "a.njk",
            &state("[{% switch k %}{% case 1 %}\n{% case 2 %}1{% default %}2{% endswitch %}, 3]"),
        ),
        ("a.html", &state("\"{% spaceless %}\n<b>a</b>\n{% endspaceless %}\"")),
        ("a.html", &state("\"{% filter escapejs %}\n\"{% endfilter %}\"")),
        ("a.ftl", &state("\"<#compress>\na</#compress>\"")),
        ("a.php", &state("<?php ob_start() ?>a \"b\"<?= json_encode(ob_get_clean()) ?>")),
        ("a.blade.php", &state("[1 @push('a') a b @endpush ]")),
        ("a.erb", &state("[1<% content_for :a do %>a b<% end %>]")),
        ("a.php", r#"<?php echo strtr('<p [text]=":n + 1"><p [text]="a «===» 1">', $values);"#),
        ("a.smarty", &state("{strip}\n{ \"a\": \"one\n\ttwo\" }\n{/strip}")),
        ("a.ftl", &state("{\"a\": \"one<#rt>\n\ttwo<#t>\n\"}")),
    ]);
    let folder = Folder::with("a.html", "{# a\n<p [text]=\"a === 1\"> #}");
    folder.run("lint --dialect django a.html").prints("1 not checked");
    folder.run("lint --dialect jinja a.html").prints("0 files with AMP");
}
