//! The tags that an email may have.

use super::Presence::{Implied, Required, Selects, SelectsByValue};
use super::Value::{Matches, OneOf, OneOfAnyCase, TemplateId, Url};
use super::attributes::{ASYNC, CROSS_ORIGIN, ID, JAVASCRIPT, NAME};
use super::{
    ANY_CHILDREN, AttributeSpec, Children, Mustache, Refuses, TAG, TagSpec, Text, UrlSpec, Value,
    any, flag, with,
};

pub const DOCTYPE: &str = "<!doctype html>";
pub const RUNTIME: &str = "https://cdn.ampproject.org/v0.js";
pub const BOILERPLATE: &str = "body{visibility:hidden}";
pub const BOILERPLATE_PATTERN: &str = r"\s*body\s*\{\s*visibility:\s*hidden;?\s*\}\s*";

const HTTPS: Value =
    Url(&UrlSpec { schemes: "https", may_be_relative: false, may_be_empty: false });
const LINK: Value =
    Url(&UrlSpec { schemes: "https http mailto tel", may_be_relative: false, may_be_empty: false });
const QUOTED: Value =
    Url(&UrlSpec { schemes: "https http", may_be_relative: true, may_be_empty: true });
const NUMBER: Value = Matches("[0-9]+", "a whole number");
const NUMBER_OR_EMPTY: Value = Matches("[0-9]*", "a whole number");
const TIME: Value = Matches(
    r"\d{4}-[01]\d-[0-3]\dT[0-2]\d:[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-][01]\d:[0-5]\d)",
    "a time with its zone, such as `2026-03-01T09:30Z`",
);

const CITE: AttributeSpec =
    with("cite", QUOTED).refusing(Refuses::SourceOrigin(Mustache::Anywhere));
const PICTURE: AttributeSpec =
    with("src", HTTPS).is(Required).refusing(Refuses::SourceOrigin(Mustache::Whole));
const DATA: AttributeSpec =
    with("src", HTTPS).is(Required).refusing(Refuses::SourceOrigin(Mustache::Never));
const ACTION: AttributeSpec =
    with("action-xhr", HTTPS).refusing(Refuses::SourceOrigin(Mustache::Never));
const FORM: AttributeSpec =
    any("accept accept-charset autocomplete enctype novalidate xssi-prefix");
const REPORTING: AttributeSpec = with(
    "custom-validation-reporting",
    OneOf("as-you-go interact-and-submit show-all-on-submit show-first-on-submit"),
);
const CSS_TYPE: AttributeSpec = with("type", OneOfAnyCase("text/css"));
const FOCUSABLE: AttributeSpec = any("role tabindex").is(Implied);

const SIZED: &str = "fixed responsive intrinsic fixed-height fill flex-item nodisplay";

/// Where a template may not be.
const NO_TEMPLATE: &[&str] =
    &["template", "div submit-success template", "div submit-error template", "div submitting"];
const NO_DATA: &[&str] = &["amp-list", "amp-state", "template"];

const IN_HEAD: TagSpec = TagSpec { parent: Some("head"), is_unique: true, ..TAG };

const fn tag(names: &'static str, attributes: &'static [AttributeSpec]) -> TagSpec {
    TagSpec { names, attributes, ..TAG }
}

/// A component whose extension has its name.
const fn component(
    name: &'static str,
    layouts: &'static str,
    attributes: &'static [AttributeSpec],
) -> TagSpec {
    TagSpec { extension: Some(name), layouts, ..tag(name, attributes) }
}

const fn in_form(attributes: &'static [AttributeSpec]) -> TagSpec {
    TagSpec { inside: Some("form"), ..tag("div", attributes) }
}

pub static TAGS: &[TagSpec] = &[
    // The document
    tag("html", &[any("amp4email ⚡4email ⚡\u{fe0f}4email")]),
    tag("head body", &[]),
    tag("title", &[any("[text]")]),
    tag(
        "meta",
        &[
            any("media scheme"),
            any("name").refusing(Refuses::Words(&[
                "viewport amp-* amp4ads-* apple-itunes-app content-disposition revisit-after",
            ])),
        ],
    ),
    TagSpec {
        names: "meta",
        required: Some(r#"<meta charset="utf-8">"#),
        attributes: &[with("charset", OneOfAnyCase("utf-8")).is(Selects)],
        ..IN_HEAD
    },
    TagSpec {
        names: "script",
        required: Some(r#"<script async src="https://cdn.ampproject.org/v0.js"></script>"#),
        attributes: &[
            with("src", OneOf(RUNTIME)).is(SelectsByValue),
            ASYNC,
            CROSS_ORIGIN,
            JAVASCRIPT,
        ],
        text: Text::NoCode,
        ..IN_HEAD
    },
    TagSpec {
        text: Text::NoComment,
        ..tag("script", &[with("type", OneOfAnyCase("application/ld+json")).is(SelectsByValue)])
    },
    TagSpec {
        names: "style",
        attributes: &[flag("amp-custom").is(Required), CSS_TYPE],
        text: Text::StyleSheet,
        ..IN_HEAD
    },
    TagSpec {
        names: "style",
        attributes: &[flag("amp-custom-length-check").is(Selects), CSS_TYPE],
        text: Text::Nothing,
        ..IN_HEAD
    },
    TagSpec {
        names: "style",
        required: Some("<style amp4email-boilerplate>body{visibility:hidden}</style>"),
        attributes: &[flag("amp4email-boilerplate").is(Selects)],
        text: Text::Boilerplate,
        ..IN_HEAD
    },
    // Text
    tag(
        "abbr address article aside b bdo br cite code data dd dfn dl dt em figcaption figure \
         footer header hr i kbd main mark nav pre rb rp rt ruby s samp small span strong sub sup \
         u ul var wbr",
        &[],
    ),
    tag("div p h1 h2 h3 h4 h5 h6", &[any("align")]),
    TagSpec { not_inside: &["amp-accordion"], ..tag("section", &[]) },
    tag(
        "a",
        &[
            with("href", LINK).refusing(Refuses::SourceOrigin(Mustache::Whole)),
            with("target", OneOf("_blank")),
            with("type", OneOfAnyCase("text/html")),
            any("border hreflang media"),
            FOCUSABLE,
        ],
    ),
    tag("blockquote", &[any("align"), CITE]),
    tag("q", &[CITE]),
    tag("ins del", &[any("datetime"), CITE]),
    tag("time", &[any("datetime"), flag("pubdate")]),
    tag(
        "ol",
        &[flag("reversed"), with("start", NUMBER_OR_EMPTY), with("type", OneOf("1 A a I i"))],
    ),
    tag("li", &[with("value", NUMBER_OR_EMPTY)]),
    tag("details", &[flag("open"), any("[open]")]),
    TagSpec { parent: Some("details"), ..tag("summary", &[]) },
    // Tables
    tag(
        "table",
        &[any("align bgcolor cellpadding cellspacing width"), with("border", OneOf("0 1"))],
    ),
    tag("caption tbody tfoot thead", &[]),
    tag("col colgroup", &[any("span")]),
    tag("tr", &[any("align bgcolor height valign")]),
    tag("td", &[any("align bgcolor colspan headers height rowspan valign width")]),
    tag("th", &[any("abbr align bgcolor colspan headers height rowspan scope valign width")]),
    // Forms
    TagSpec {
        extension: Some("amp-form"),
        ..tag("form", &[with("method", OneOfAnyCase("get post")), ACTION, FORM, REPORTING])
    },
    TagSpec {
        extension: Some("amp-form"),
        ..tag(
            "form",
            &[
                with("method", OneOfAnyCase("post")).is(SelectsByValue),
                ACTION.is(Required),
                FORM,
                REPORTING,
            ],
        )
    },
    in_form(&[any("submitting").is(Selects), any("align")]),
    in_form(&[any("submit-success").is(Selects), any("align template")]),
    in_form(&[any("submit-error").is(Selects), any("align template")]),
    tag("label", &[any("for")]),
    tag(
        "input",
        &[
            NAME,
            // The two spaces hold an empty word.
            any("type").refusing(Refuses::Words(&["file image  password"])),
            any(
                "accept autocomplete checked disabled height max maxlength min minlength multiple \
                 pattern placeholder readonly required size spellcheck step value width",
            ),
            any(
                "[autocomplete] [checked] [disabled] [height] [max] [maxlength] [min] [minlength] \
                 [multiple] [pattern] [placeholder] [readonly] [required] [size] [spellcheck] \
                 [step] [value] [width]",
            ),
        ],
    ),
    tag("button", &[NAME, flag("disabled"), any("type value [disabled] [value]"), FOCUSABLE]),
    tag(
        "select",
        &[NAME, any("disabled multiple required size [disabled] [multiple] [required] [size]")],
    ),
    TagSpec {
        parent: Some("select"),
        ..tag("optgroup", &[any("disabled label [disabled] [label]")])
    },
    tag("option", &[any("disabled label selected value [disabled] [label] [selected] [value]")]),
    tag(
        "textarea",
        &[
            NAME,
            any("autocomplete autoexpand cols disabled maxlength minlength pattern placeholder \
                 readonly required rows spellcheck wrap"),
            any(
                "[autocomplete] [cols] [defaulttext] [disabled] [maxlength] [minlength] [pattern] \
                 [placeholder] [readonly] [required] [rows] [spellcheck] [wrap]",
            ),
        ],
    ),
    tag("output", &[NAME, any("for form")]),
    tag("progress", &[any("max value")]),
    tag("meter", &[any("high low max min optimum value")]),
    tag("fieldset", &[NAME, any("disabled [disabled]")]),
    tag("datalist legend", &[]),
    // Pictures and layout
    TagSpec {
        layouts: SIZED,
        ..tag("amp-img", &[PICTURE, any("alt attribution placeholder [alt] [attribution]")])
    },
    component(
        "amp-anim",
        "fixed responsive fixed-height fill flex-item nodisplay",
        &[PICTURE, any("alt attribution")],
    ),
    TagSpec {
        layouts: "fixed responsive intrinsic fixed-height fill flex-item container nodisplay",
        ..tag("amp-layout", &[])
    },
    TagSpec {
        children: Children { all: "section", ..ANY_CHILDREN },
        ..component("amp-accordion", "container", &[flag("animate expand-single-section")])
    },
    TagSpec {
        parent: Some("amp-accordion"),
        children: Children { count: Some(2), first: "h1 h2 h3 h4 h5 h6 header", all: "" },
        ..tag("section", &[flag("expanded"), any("[data-expand]")])
    },
    component(
        "amp-carousel",
        SIZED,
        &[
            with("type", OneOf("carousel slides")),
            with("autoplay", NUMBER_OR_EMPTY),
            with("delay slide", NUMBER),
            flag("loop"),
            any("controls [slide]"),
        ],
    ),
    component("amp-fit-text", SIZED, &[any("max-font-size min-font-size")]),
    component("amp-image-lightbox", "nodisplay", &[any("controls")]),
    component(
        "amp-lightbox",
        "nodisplay",
        &[
            with("animate-in", OneOfAnyCase("fade-in fly-in-bottom fly-in-top")),
            any("controls from [open]"),
        ],
    ),
    component("amp-sidebar", "nodisplay", &[with("side", OneOf("left right"))]),
    TagSpec {
        parent: Some("amp-sidebar"),
        children: Children { count: Some(1), first: "", all: "ul ol" },
        ..tag("nav", &[any("toolbar").is(Selects), any("toolbar-target").is(Required)])
    },
    component(
        "amp-timeago",
        "fixed responsive fixed-height",
        &[
            with("datetime", TIME).is(Required),
            with("cutoff", NUMBER),
            any("locale [datetime] [title]"),
        ],
    ),
    // State and data
    TagSpec {
        not_inside: NO_DATA,
        extension: Some("amp-bind"),
        children: Children { first: "script", ..ANY_CHILDREN },
        ..tag("amp-state", &[ID.is(Required)])
    },
    TagSpec {
        parent: Some("amp-state"),
        text: Text::State,
        ..tag("script", &[with("type", OneOfAnyCase("application/json")).is(SelectsByValue)])
    },
    TagSpec {
        extension: Some("amp-bind"),
        ..tag(
            "amp-bind-macro",
            &[ID.is(Required), any("expression").is(Required), any("arguments")],
        )
    },
    TagSpec {
        not_inside: &["amp-selector"],
        ..component(
            "amp-selector",
            "container fixed responsive fixed-height fill nodisplay",
            &[
                NAME,
                flag("disabled multiple"),
                with("keyboard-select-mode", OneOfAnyCase("focus none select")),
                any("form [disabled] [selected]"),
            ],
        )
    },
    TagSpec {
        not_inside: NO_DATA,
        ..component(
            "amp-list",
            "fixed-height fixed responsive fill flex-item container nodisplay",
            &[
                DATA,
                with("template", TemplateId),
                with("binding", OneOf("always no refresh refresh-evaluate")),
                flag("diffable"),
                any("items max-items single-item xssi-prefix [is-layout-container]"),
            ],
        )
    },
    TagSpec {
        inside: Some("amp-list"),
        ..tag("div", &[any("fetch-error").is(Selects), any("align")])
    },
    TagSpec {
        not_inside: &["amp-autocomplete", "amp-state", "template"],
        ..component(
            "amp-autocomplete",
            "container",
            &[
                DATA,
                with("template", TemplateId),
                any("highlight-user-entry inline items max-items min-characters prefetch query \
                     submit-on-enter suggest-first"),
            ],
        )
    },
    TagSpec {
        inside: Some("body"),
        not_inside: NO_TEMPLATE,
        extension: Some("amp-mustache"),
        ..tag("template", &[with("type", OneOf("amp-mustache")).is(Required)])
    },
    TagSpec {
        not_inside: NO_TEMPLATE,
        extension: Some("amp-mustache"),
        text: Text::NoComment,
        ..tag(
            "script",
            &[
                with("template", OneOf("amp-mustache")).is(SelectsByValue),
                with("type", OneOfAnyCase("text/plain")).is(Required),
            ],
        )
    },
];
