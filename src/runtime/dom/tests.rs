//! Misnested markup. Each tree that `check` expects is the one that Chromium 156 builds.

use super::{DOCUMENT, LiveDom, NodeId};
use crate::page::{Page, Provenance};

/// A node's children, with text in quotes and each element as `name[attribute=value](children)`.
fn outline(dom: &LiveDom, id: NodeId) -> String {
    let child = |&child: &NodeId| {
        let node = &dom[child];
        if !node.is_element() {
            return format!("'{}'", node.text);
        }
        let attributes = node.attributes.iter().map(|(name, value)| format!("[{name}={value}]"));
        format!("{}{}({})", node.name, attributes.collect::<String>(), outline(dom, child))
    };
    dom[id].children.iter().map(child).collect::<Vec<_>>().join(" ")
}

/// The tree of a page with this body, and its `<body>`.
fn parse(body: &str, provenance: Provenance) -> (LiveDom, NodeId) {
    let html = format!("<!doctype html><body>{body}");
    let dom = LiveDom::of_page(&Page::read(&html, provenance, 0));
    let body = dom.find(DOCUMENT, |node| node.is("body"))[0];
    (dom, body)
}

#[track_caller]
fn check(body: &str, expected: &str) {
    let (dom, body) = parse(body, Provenance::Finished);
    assert_eq!(outline(&dom, body), expected);
}

#[test]
fn what_a_table_cannot_hold_goes_before_it() {
    check("<table><div>a</div><tr><td>b</table>", "div('a') table(tbody(tr(td('b'))))");
    check("<table>a<tr>b<td>c</td>d</table>", "'abd' table(tbody(tr(td('c'))))");
    check(
        "<table><b>a<tr><td>b</td></tr>c</table>d",
        "b('a') b('c') table(tbody(tr(td('b')))) b('d')",
    );
    check(
        "<table><input type=hidden><input><tr><td>a</table>",
        "input() table(input[type=hidden]() tbody(tr(td('a'))))",
    );
    check(
        "<table><tr><td>a</td></tr><table><tr><td>b</table>",
        "table(tbody(tr(td('a')))) table(tbody(tr(td('b'))))",
    );
}

#[test]
fn the_parts_of_a_table_are_implied() {
    check(
        "<table><tr><td>a<td>b<tr><th>c</table>",
        "table(tbody(tr(td('a') td('b')) tr(th('c'))))",
    );
    check("<table><td>a</table>", "table(tbody(tr(td('a'))))");
    check(
        "<table><col><thead><tr><td>a</thead><tr><td>b</table>",
        "table(colgroup(col()) thead(tr(td('a'))) tbody(tr(td('b'))))",
    );
    check("<tr><td>a</td></tr>", "'a'");
}

#[test]
fn misnested_formatting_is_closed_and_opened_again() {
    check("<b>a<i>b</b>c</i>d", "b('a' i('b')) i('c') 'd'");
    check("<b>a<p>b</b>c</p>", "b('a') p(b('b') 'c')");
    check("<p><b class=x>a<p>b", "p(b[class=x]('a')) p(b[class=x]('b'))");
    check("<p><b><b><b><b>a<p>b", "p(b(b(b(b('a'))))) p(b(b(b('b'))))");
    check("<a href=x>a<div>b</a>c</div>", "a[href=x]('a') div(a[href=x]('b') 'c')");
}

#[test]
fn a_block_ends_a_paragraph() {
    check("<p hidden>a<div>b</div>c</p>", "p[hidden=]('a') div('b') 'c' p()");
    check("<p><span>a<ul><li>b<li>c</ul></span></p>", "p(span('a')) ul(li('b') li('c')) p()");
    check("<p>a<table><tr><td>b</table>", "p('a') table(tbody(tr(td('b'))))");
    check("<p>a<amp-list>b</amp-list></p>", "p('a' amp-list('b'))");
}

#[test]
fn forms_links_and_buttons_do_not_nest() {
    check("<form id=a><form id=b><input></form><input></form>", "form[id=a](input()) input()");
    check("<a href=x>a<a href=y>b</a>c</a>", "a[href=x]('a') a[href=y]('b') 'c'");
    check("<button>a<button>b</button>c</button>", "button('a') button('b') 'c'");
    check(
        "<table><form><tr><td><input></td></tr></form></table>",
        "table(form() tbody(tr(td(input()))))",
    );
}

#[test]
fn stray_end_tags_are_ignored_or_make_elements() {
    check("a</div>b</span>c", "'abc'");
    check("a</p>b</br>c", "'a' p() 'b' br() 'c'");
    check("<span><div>a</span>b</div>c", "span(div('ab') 'c')");
    check("<div><table><tr><td>a</div>b</table>c</div>", "div(table(tbody(tr(td('ab')))) 'c')");
    check("<h1>a</h2>b", "h1('a') 'b'");
    check("a</body></html><p>b", "'a' p('b')");
}

#[test]
fn only_foreign_elements_close_themselves() {
    check("<div/>a", "div('a')");
    check("<svg><path/><a xlink:href=x>a</a><p>b", "svg(path() a[xlink:href=x]('a')) p('b')");
    check("<svg><foreignObject><p>a</p></foreignObject></svg>", "svg(foreignobject(p('a')))");
    check(
        "<select><option>a<optgroup><option>b</select>c",
        "select(option('a') optgroup(option('b'))) 'c'",
    );
    check(
        "<textarea><b>a</b></textarea><noscript><i>b</i></noscript>",
        "textarea('<b>a</b>') noscript('<i>b</i>')",
    );
}

#[test]
fn a_moved_or_copied_element_keeps_its_origin_and_an_implied_one_has_none() {
    let (dom, body) = parse("<table><b id=x>a<tr><td>b</table><b id=y>c", Provenance::Finished);
    let origin = |id| (&*dom[id].name, dom[id].origin.map(|origin| origin.index()));
    let expected = [
        ("body", Some(0)),
        ("b", Some(2)),
        ("table", Some(1)),
        ("tbody", None),
        ("tr", Some(3)),
        ("td", Some(4)),
        ("b", Some(2)),
        ("b", Some(5)),
    ];
    assert_eq!(dom.subtree(body).map(origin).collect::<Vec<_>>(), expected);
}

#[test]
fn a_servers_tags_end_no_attribute_and_its_comments_hold_no_elements() {
    let body = "\n{# <div id=old></div> #}<a title=\"<?= t(\"a b\") ?>\" {% if a > b %}hidden{% endif %}>c</a>";
    let (dom, body) = parse(body, Provenance::File);
    assert_eq!(outline(&dom, body), "'\n' a[title=<?= t(\"a b\") ?>][hidden=]('c')");
}

#[test]
fn markup_that_nests_or_multiplies_without_end_is_bounded() {
    let (dom, body) = parse(&"<div>".repeat(2000), Provenance::Finished);
    assert_eq!(dom.find(body, |node| node.is("div")).len(), 2000);
    assert_eq!(dom.subtree(body).map(|id| dom.ancestors(id).count()).max(), Some(513));

    let open: String = (0..400).map(|id| format!("<b id={id}>")).collect();
    let (dom, body) = parse(&format!("<p>{open}{}", "<p>a".repeat(2000)), Provenance::Finished);
    assert!(dom.len() < 100_000);
    assert!(dom.closest(body, |node| node.gap.is_some()).is_some());
}
