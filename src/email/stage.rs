//! How far a file is from the email that is sent.

use crate::markup::html::{Element, is_doctype};
use crate::markup::template::has_front_matter;
use crate::page::Page;
use crate::text::search::{has, has_word};

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// A build step will still change it, and may cure any fault.
    Unbuilt,
    /// Other files hold the rest of it.
    Partial,
    /// It lacks at most a template's values.
    Source,
    /// It is sent just as it is.
    Final,
}

/// Tags of Maizzle, PostHTML and Foundation's Inky.
const BUILD_TAGS: &str = "block component content each else elseif extends fetch if include markdown \
    module not-outlook outlook push raw scope slot stack switch yield callout columns container row spacer wrapper";
/// How the tags of MJML, of Maizzle's and Blade's components, and of JSP begin.
const BUILD_TAG_PREFIXES: &[&str] =
    &["mj-", "mjml", "x-", "fill:", "slot:", "env:", "c:", "jsp:", "th:"];
/// How the attributes of Thymeleaf, Vue, ASP.NET and Mailchimp begin.
const BUILD_ATTRIBUTE_PREFIXES: &[&str] = &["th:", "v-", "asp-", "mc:", "runat"];
/// What tells an inliner how to treat a style sheet.
const INLINER_ATTRIBUTES: &[&str] = &["inline", "embed", "expand", "postcss", "tailwindcss"];
/// Template tags that inline a style sheet.
const INLINING_TAGS: &[&str] = &["apply inline_css", "{% inlinecss", "{% premailer"];
/// At-rules of Tailwind and Sass.
const BUILD_AT_RULES: &[&str] = &[
    "@tailwind ",
    "@apply ",
    "@screen ",
    "@config ",
    "\"tailwindcss",
    "'tailwindcss",
    "@mixin ",
    "@include ",
    "@use ",
    "@extend ",
];

impl Stage {
    pub fn of(page: &Page) -> Self {
        let document = &page.document;
        let before_tags =
            &document.source[..document.elements().next().map_or(0, |it| it.start_tag().start())];
        let has_doctype =
            before_tags.match_indices('<').any(|(at, _)| is_doctype(&before_tags[at..]));
        // JSX cannot have a doctype, and a script's other strings may be anything.
        let is_script = page.rendering.is_some_and(|it| it.template.dialect.is_code());
        let is_component = page.templating().has_components()
            && if is_script { !is_doctype(before_tags.trim_start()) } else { !has_doctype };
        let is_whole = has_doctype || document.first("html").is_some();
        if page.is_saved_message() || (page.is_finished() && is_whole) {
            Self::Final
        } else if page.is_finished() {
            Self::Partial
        } else if has_front_matter(page.rendering.map_or(document.source, |it| it.template.source))
            || is_component
            || INLINING_TAGS.iter().any(|it| {
                page.rendering.is_some_and(|rendering| has(rendering.template.source, it))
            })
            || document.elements().any(|it| is_for_build_step(it, page))
        {
            Self::Unbuilt
        } else if !is_whole {
            Self::Partial
        } else {
            Self::Source
        }
    }
}

fn is_for_build_step(element: Element, page: &Page) -> bool {
    let name = element.name();
    let is_component =
        || page.is_stand_in(element) && !name.contains(':') && page.is_fixed(element.name_span());
    let has_build_styles = || {
        INLINER_ATTRIBUTES.iter().any(|it| element.has(it))
            || BUILD_AT_RULES.iter().any(|it| has(element.inner_html(), it))
    };
    let is_common = element.is_any(&["td", "tr", "table", "div", "p", "span", "a"]);
    (!is_common
        && (has_word(BUILD_TAGS, &name)
            || BUILD_TAG_PREFIXES.iter().any(|it| name.starts_with(it))
            || (element.is_any(&["style", "link"]) && has_build_styles())
            || is_component()))
        || element
            .attributes()
            .any(|it| BUILD_ATTRIBUTE_PREFIXES.iter().any(|prefix| it.starts_with(prefix)))
}
