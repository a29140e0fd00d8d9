use super::*;
use proptest::prelude::*;
use std::cell::RefCell;

fn outline(source: &str) -> String {
    let describe = |element: Element| {
        let mut path: Vec<_> =
            element.ancestors().map(|element| element.name().into_owned()).collect();
        path.reverse();
        path.join(">") + if element.is_svg() { "*" } else { "" }
    };
    Document::parse(source).elements().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn omitted_end_tags_are_implied() {
    assert_eq!(
        outline("<ul><li><b></b><li><p>a<p>b<div></div></ul><br><i>"),
        "ul ul>li ul>li>b ul>li ul>li>p ul>li>p ul>li>div br i"
    );
    assert_eq!(
        outline("<table><tr><td>a<td>b<tr><td></table>"),
        "table table>tr table>tr>td table>tr>td table>tr table>tr>td"
    );
    assert_eq!(
        outline("<div><template></div><a></template><b>"),
        "div div>template div>template>a div>b"
    );
}

#[test]
fn names_that_begin_alike_are_told_apart() {
    assert_eq!(
        outline("<amp-list-a><amp-list-b></amp-list-c><i></AMP-LIST-A><textareb><b>"),
        "amp-list-a amp-list-a>amp-list-b amp-list-a>amp-list-b>i textareb textareb>b"
    );
}

#[test]
fn raw_text_hides_tags_but_svg_and_script_templates_do_not() {
    assert_eq!(
        outline("<title><a></title><!-- <b> --><svg><title/><g></g></svg>"),
        "title svg* svg>title* svg>g*"
    );
    assert_eq!(
        outline("<script type=text/plain template=amp-mustache><p></script><b>"),
        "script script>p b"
    );
}

#[test]
fn foreign_content_ends_where_a_browser_ends_it() {
    assert_eq!(outline("<svg/><a></a><math/><textarea><b></textarea>"), "svg* a math textarea");
    assert_eq!(outline("<svg><svg/><a/><g><p><a>"), "svg* svg>svg* svg>a* svg>g* p p>a");
    assert_eq!(outline("<span><svg></span><a>"), "span span>svg* a");
    assert_eq!(
        outline("<svg><![CDATA[ > <p>]]><foreignObject><a>"),
        "svg* svg>foreignobject* svg>foreignobject>a"
    );
}

/// Each start tag's range, with its attributes.
type Tags = Vec<(std::ops::Range<usize>, Vec<(String, String)>)>;

fn by_lol_html(source: &str) -> Tags {
    let tags = RefCell::new(Tags::new());
    let handler = lol_html::element!("*", |element| {
        let mut attributes: Vec<(String, String)> = Vec::new();
        for attribute in element.attributes() {
            if attributes.iter().all(|(name, _)| *name != attribute.name()) {
                attributes.push((attribute.name(), attribute.value()));
            }
        }
        tags.borrow_mut().push((element.source_location().bytes(), attributes));
        Ok(())
    });
    let settings =
        lol_html::Settings::new().with_strict(false).append_element_content_handler(handler);
    let mut rewriter = lol_html::HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(source.as_bytes()).unwrap();
    rewriter.end().unwrap();
    tags.take()
}

proptest! {
    #![proptest_config(crate::testing::seeded(20_000))]

    #[test]
    fn finds_the_tags_and_attributes_that_lol_html_finds(pieces in prop::collection::vec(prop::sample::select(vec![
        "<a", "<P ", "</a", "<", ">", ">", ">", "/", "=", "\"", "'", " ", "\n", "b", "B=", "[c]=\"", "é", "<!--", "-->", "--!>", "-", "<!", "<?",
        "<!DOCTYPE", "<![CDATA[", "]]>", "<script>", "<script", "</script>", "</SCRIPT", "<style>", "</style>", "<title>", "</title ", "<noscript>", "</noscript>",
        "<noscripts>", "</NoScript>", "\t", "\x0c", "\x01", " data-amp-bind-text", " data-amp-bind-TEXT", " data-amp-bind-next", " custom-element=", " id=\"", "\n                   ",
    ]), 0..20)) {
        // Near the end of a text, the tokenizer takes no short cuts.
        let source = pieces.concat() + &".".repeat(pieces.len() % 2 * 64);
        let describe = |element: Element| {
            let attributes = element.attributes().map(|attribute| (attribute.name().into(), attribute.written_value().into()));
            (element.start_tag().range(), attributes.collect())
        };
        prop_assert_eq!(Document::parse(&source).elements().map(describe).collect::<Tags>(), by_lol_html(&source));
    }
}
