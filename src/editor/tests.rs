//! In each case, `‸` marks the cursor, and `«…»` the span that is expected.

use super::*;
use crate::lint::Options;
use crate::markup::template::Dialect;
use crate::project::{Disk, Origin, Project};
use crate::text::{Edit, Span, apply_edits};

const STATE: &str = r#"
<amp-state id="shop"><script type="application/json">
  {"open": false, "user": {"name": "Ann", "first-name": ""}, "items": [{"price": 2, "tags": ["a"]}]}
</script></amp-state>
<amp-bind-macro id="twice" arguments="n" expression="n * 2"></amp-bind-macro>
<amp-carousel id="slides" on="slideChange:AMP.setState({page: event.index, chosen: shop.items[0]})"></amp-carousel>"#;

struct NoDisk;

impl Disk for NoDisk {}

/// Asks something of a file, at its cursor.
fn ask<T>(name: &str, marked: &str, question: impl FnOnce(&OpenFile, usize) -> T) -> T {
    let plain = marked.replace(['«', '»'], "");
    let project = Project::new(Options::new(50, &[], &[]), None::<&Dialect>);
    let text = &plain.replace('‸', "");
    let file = OpenFile {
        project: &project,
        path: name.as_ref(),
        text,
        origin: Origin::Opened,
        disk: &NoDisk,
    };
    question(&file, plain.find('‸').unwrap_or(0))
}

fn offered(name: &str, marked: &str) -> String {
    let choices = ask(name, marked, complete).map(|(_, choices)| choices).unwrap_or_default();
    Vec::from_iter(choices.into_iter().map(|it| it.text)).join(" ")
}

/// Each case gives the whole list, or its start if that ends in `…`.
fn assert_offers(name: &str, around: [&str; 2], cases: &[(&str, &str)]) {
    for (marked, expected) in cases {
        let all = offered(name, &[around[0], marked, around[1]].concat());
        match expected.strip_suffix('…') {
            Some(start) => assert!(all.starts_with(start), "{marked}: {all}"),
            None => assert_eq!(all, *expected, "{marked}"),
        }
    }
}

#[test]
fn names_are_completed_in_text_that_does_not_parse() {
    let cases = [
        (r#"<p [text]="‸">"#, "shop page chosen twice abs …"),
        (r#"<p [text]="shop.‸">"#, "open user items"),
        (r#"<p [text]="shop.user.na‸"#, "name"),
        (r#"<p [text]='a ? max(1, shop.user.‸"#, "name"),
        (r#"<p [text]="a === shop.items[0].‸">"#, "price tags"),
        (r#"<p [text]="shop.items.map(it => it.tags.‸">"#, "length concat filter …"),
        (r#"<p [text]="shop.items.reduce((sum, it) => ‸">"#, "it sum shop …"),
        (
            r#"<p [text]="1 &amp;&amp; chosen.price.‸">"#,
            "toExponential toFixed toPrecision toString",
        ),
        (r#"<p [text]="'shop.‸'">"#, ""),
        (r#"<amp-bind-macro id="m" arguments="x" expression="‸">"#, "x shop …"),
        (r#"<p on="tap:AMP.setState({shop: {user: {‸">"#, "name"),
        (r#"<p on="tap:AMP.setState({a: '}', b: shop.‸})">"#, "open user items"),
        (r#"<select on="change:AMP.setState({a: event.‸"#, "value"),
        (r#"<p title="shop.‸">"#, ""),
        ("shop.‸", ""),
    ];
    assert_offers("a.html", ["", STATE], &cases);
    assert_offers("a.html", [STATE, ""], &cases);
}

#[test]
fn each_part_of_a_handler_is_completed() {
    assert_offers(
        "a.html",
        ["", STATE],
        &[
            (
                r#"<input on="‸">"#,
                "tap copy-success copy-error change input-debounced input-throttled",
            ),
            (r#"<form on="submit:a.hide; sub‸"></form>"#, "tap copy-success copy-error submit …"),
            (r#"<p on="tap:AMP.setState({a: 1}), ‸">"#, "AMP shop slides"),
            (r#"<p on="tap:slides.‸">"#, "goToSlide toggleAutoplay show …"),
            (r#"<p on="tap:slides.toggleClass(class='a,b', ‸"#, "class force"),
            (r#"<p on="tap:AMP.scrollTo(id=‸)">"#, "shop slides"),
            (
                r#"<amp-selector on="select:slides.goToSlide(index=event.‸">"#,
                "targetOption selectedOptions",
            ),
            (r#"<amp-video on="timeUpdate:slides.‸">"#, "goToSlide toggleAutoplay"),
            (r#"<p on="tap:slides.hide()‸">"#, ""),
        ],
    );
}

#[test]
fn keys_that_are_only_read_are_offered_where_nothing_else_is_known() {
    let page = r#"<amp-state id="r" src="/r"></amp-state><p [text]="open ? r.items.map(it => it.a) : menu.size">"#;
    assert_offers(
        "a.html",
        [page, ""],
        &[
            (r#"<p [text]="r.‸">"#, "items length …"),
            (r#"<p on="tap:AMP.setState({‸})">"#, "r open menu"),
            (r#"<p on="tap:AMP.setState({menu: {‸})">"#, "size"),
            (r#"<amp-list src="amp-state:‸">"#, "r"),
            (r#"<amp-list template="‸"></amp-list><template id="row">"#, "row"),
            (r#"<p on="tap:AMP.scrollTo(id='‸')">"#, "r"),
            (r#"<p class="a"‸>"#, ""),
        ],
    );
    let tags = r#"f(<a on="tap:menu.close"><amp-sidebar id="menu" /><p on="tap:menu.‸" /></a>)"#;
    assert!(offered("a.jsx", tags).starts_with("open close toggle"));
    assert_eq!(
        ask("a.html", "<html amp><a [aria-l‸abel]=a>", complete).unwrap().0,
        Span::new(13, 25)
    );
}

#[test]
fn an_email_is_offered_only_what_it_allows() {
    assert_offers(
        "a.html",
        ["<html amp4email>", STATE],
        &[
            (r#"<p on="tap:AMP.‸">"#, "setState"),
            (r#"<p on="‸"></p>"#, "tap"),
            (r#"<a [text]="a" [‸]>"#, "[class] [hidden] [aria-activedescendant] …"),
        ],
    );
    assert_offers("a.html", ["<html amp>", ""], &[("<a data-amp-bind-‸", "data-amp-bind-text …")]);
    assert!(offered("a.html", "<html amp><a [h‸").contains("[href]"));
    assert_eq!(ask("a.html", "<html amp><a [h‸]>", complete).unwrap().0, Span::new(13, 16));
}

#[test]
fn a_template_or_a_program_is_completed_from_all_that_it_prints() {
    let state = r#"<amp-state id="a"><script type="application/json">{"n": {{ n }}, "b": {"c": 1}}</script></amp-state>"#;
    let template =
        format!(r#"{{% if x %}}{state}{{% else %}}<p [text]="{{{{ y }}}} + a.‸">{{% endif %}}"#);
    assert_eq!(offered("a.njk", &template), "n b");
    let program = format!("const a = `{STATE}`, b = `<p [text]=\"shop.‸\">${{c}}</p>`;");
    assert_eq!(offered("a.js", &program), "open user items");
}

#[test]
fn a_file_that_is_not_amp_draws_nothing() {
    for (name, marked) in [
        ("a.html", "<!doctype html><html><p [‸"),
        ("a.html", "<p [‸]>"),
        ("a.component.html", r#"<p [hidden]="a.‸">"#),
        ("a.rs", r#"let a = "<p [text]='‸'>";"#),
    ] {
        assert_eq!(
            (offered(name, marked), ask(name, marked, |file, _| sizes(file).len())),
            (String::new(), 0)
        );
    }
}

#[test]
fn a_size_follows_each_expression() {
    for (name, expected) in [
        (
            "a.html",
            r#"<p [text]="a + 1"⟨3/50⟩ [class]="a +" on="tap:AMP.setState({a: 1}⟨5/50⟩),b.hide">é"#,
        ),
        ("a.njk", r#"<p [text]="a{% if b %} + 1{% endif %}"⟨3/50⟩ [class]="{{ c }}"⟨≥1/50⟩>"#),
        ("a.js", r#"f("<p [text]=\"a + 1\"⟨3/50⟩>")"#),
    ] {
        let plain: String = expected.split(['⟨', '⟩']).step_by(2).collect();
        let labels = ask(name, &plain, |file, _| sizes(file)).into_iter();
        let edits: Vec<Edit> =
            Vec::from_iter(labels.map(|(at, it)| Edit::new(Span::sized(at, 0), format!("⟨{it}⟩"))));
        assert_eq!(apply_edits(&plain, &edits), expected);
    }
}

#[test]
fn hover_gives_a_size_a_shape_or_arguments() {
    for (marked, code, text) in [
        (
            r#"<p [text]="1 + «a ‸* 2»">"#,
            "",
            "This part has 3 operands. The expression has 5, and the limit is 50.",
        ),
        (r#"<p [te‸xt]="«a»">"#, "", "This expression has 1 operand. The limit is 50."),
        (
            r#"<p [text]="«shop.it‸ems»">"#,
            "items: {\n  price: number\n  tags: string[]\n}[]",
            "This expression has 3 ",
        ),
        (r#"<p [text]="«tw‸ice(2)»">"#, "twice(n) => n * 2", "This expression has 3 "),
        (r#"<p on="tap:slides.«go‸ToSlide»(index=1)">"#, "slides.goToSlide(index)", ""),
        (r#"<p on="tap:«sli‸des».hide">"#, "<amp-carousel>", ""),
        (r#"<select on="«cha‸nge»:slides.hide">"#, "event.value", "An action"),
    ] {
        let (found, marked_text) = ask("a.html", &[marked, STATE].concat(), |file, at| {
            let found = hover(file, at).unwrap();
            let text = found.span.of(file.text).to_owned();
            (found, text)
        });
        assert_eq!(marked_text, marked.split(['«', '»']).nth(1).unwrap().replace('‸', ""));
        assert_eq!(found.code.unwrap_or_default(), code);
        assert!(found.text.starts_with(text), "{marked}: {}", found.text);
    }
}

#[test]
fn an_id_a_macro_and_a_key_lead_to_their_definitions() {
    for (name, marked) in [
        ("a.html", r#"<p on="tap:me‸nu.hide"><p id="«menu»">"#),
        ("a.html", r#"<amp-list template="ro‸w"></amp-list><template id="«row»"></template>"#),
        (
            "a.html",
            r#"<amp-bind-macro id="«one»" expression="1"></amp-bind-macro><p [text]="on‸e()">"#,
        ),
        ("a.html", r#"<amp-state id="«a»" src="/a"></amp-state><p [text]="‸a.b">"#),
        ("a.html", r#"<p on="tap:AMP.setState({a: {«b»: 1}})" [text]="1 &lt; a.b‸">"#),
        (
            "a.njk",
            r#"{# é #}<amp-state id="a"><script type="application/json">[{"«b»": {{ b }} }]</script></amp-state>
            <p [text]="a.map(it => it.‸b)">"#,
        ),
    ] {
        let plain = marked.replace('‸', "");
        let expected =
            Span::new(plain.find('«').unwrap(), plain.find('»').unwrap() - '«'.len_utf8());
        assert_eq!(Vec::from_iter(ask(name, marked, definitions)), [expected], "{marked}");
    }
}

#[test]
fn a_finding_is_offered_its_fix_a_guess_and_a_comment() {
    let results = |name: &str, marked: &str| {
        ask(name, marked, |file, at| {
            Vec::from_iter(
                quick_fixes(file, Span::sized(at, 0))
                    .iter()
                    .map(|it| apply_edits(file.text, &it.edits)),
            )
        })
    };
    assert_eq!(
        results("a.html", "<div>\r\n  <p [tetx‸]=\"a\">"),
        [
            "<div>\r\n  <p [text]=\"a\">",
            "<div>\r\n  <!-- ampgen-allow not-bindable -->\r\n  <p [tetx]=\"a\">",
        ]
    );
    assert_eq!(
        results("a.njk", r#"{{ a }}<p on="tap:b.hide" [text]="a =‸== 1">"#),
        [
            r#"{{ a }}<p on="tap:b.hide" [text]="a == 1">"#,
            r#"{{ a }}<!-- ampgen-allow expression-syntax --><p on="tap:b.hide" [text]="a === 1">"#,
        ]
    );
    assert_eq!(
        results("a.jsx", r#"f(<p on="tap:AMP.setSt‸at({a: 1})" />)"#),
        [r#"f(<p on="tap:AMP.setState({a: 1})" />)"#]
    );
    assert_eq!(
        results("a.html", r#"<p [text]="a =‸== 1 || b === 2">"#)[0],
        r#"<p [text]="a == 1 || b === 2">"#
    );
    assert_eq!(
        results("a.html", r#"<html amp><p id="menu.1" on="tap:me‸nu1.hide">"#)
            .iter()
            .filter(|it| it.contains("tap:menu.1"))
            .count(),
        0
    );
    // The key that was meant cannot follow a dot.
    let dashed =
        results("a.html", &format!(r#"<html amp>{STATE}<p [text]="shop.user.firstna‸me">"#));
    assert!(dashed.len() == 1 && dashed[0].contains("ampgen-allow undefined-key"), "{dashed:?}");
    let fixed = ask("a.html", r#"é<p [text]="a + .5 || b + .25">"#, |file, _| {
        apply_edits(file.text, &fix_all(file))
    });
    assert_eq!(fixed, r#"é<p [text]="a + 0.5 || b + 0.25">"#);
}

#[test]
fn every_offset_of_every_case_file_gets_an_answer_within_the_text() {
    let mut random = fastrand::Rng::with_seed(1);
    let folders = ["lint", "template", "email/messages"]
        .map(|it| format!("{}/tests/cases/{it}", env!("CARGO_MANIFEST_DIR")));
    let paths =
        folders.iter().flat_map(std::fs::read_dir).flatten().map(|entry| entry.unwrap().path());
    let mut answers = 0;
    for (path, text) in std::collections::BTreeSet::from_iter(paths)
        .into_iter()
        .filter_map(|it| Some((it.clone(), std::fs::read_to_string(it).ok()?)))
    {
        let code = text.match_indices(['[', '.', '(', '"']).map(|(at, _)| at + 1);
        for at in random.choose_multiple(code, 12) {
            // Half of the files end at the cursor, as one does that is being typed.
            let marked = [&text[..at], "é‸", if at % 2 == 0 { &text[at..] } else { "" }].concat();
            for marked in [marked.replace("é‸", "‸"), marked] {
                ask(path.to_str().unwrap(), &marked, |file, at| {
                    let fixes =
                        quick_fixes(file, Span::sized(at, 0)).into_iter().flat_map(|it| it.edits);
                    let spans = (complete(file, at).map(|it| it.0).into_iter())
                        .chain(hover(file, at).map(|it| it.span))
                        .chain(definitions(file, at))
                        .chain(fixes.map(|it| it.span))
                        .chain(sizes(file).into_keys().map(|at| Span::sized(at, 0)));
                    for span in spans {
                        assert!(file.text.get(span.range()).is_some(), "{path:?} at {at}");
                        answers += 1;
                    }
                });
            }
        }
    }
    assert!(answers > 1000, "{answers}");
}
