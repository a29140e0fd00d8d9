//! The template languages. A file whose name says nothing is tried against them in this order.

use super::dialect::Body::{
    self, Directive, Escape, Keyword, Lines, Razor, Reserved, Script, Value,
};
use super::dialect::Role::*;
use super::dialect::{Delimiter, Dialect, HostLanguage, Syntax, Words};

pub static DIALECTS: &[&Dialect] = &[
    &BLADE,
    &PHP,
    &AMPSCRIPT,
    &MAILCHIMP,
    &LIQUID,
    &JINJA,
    &SMARTY,
    &FREEMARKER,
    &ERB,
    &EJS,
    &ASPX,
    &RAZOR,
    &GO,
    &HANDLEBARS,
    &MJML,
    &VUE,
    &JAVASCRIPT,
    &TYPESCRIPT,
    &MARKDOWN,
    &NONE,
];

const fn delimited(delimiters: &'static [Delimiter<'static>], words: Words) -> Syntax {
    Syntax::Delimited { delimiters, words }
}

const PLAIN: Dialect = Dialect {
    names: &["none"],
    extensions: &[],
    signs: &[],
    syntax: delimited(&[], &[]),
    has_components: false,
    extends_mustache: false,
    hosts_others: false,
    is_prose: false,
    host: HostLanguage::TypeScript,
};

pub static NONE: Dialect = PLAIN;

/// Liquid and the Jinja family share most of their words, and none means two things.
const PERCENT_WORDS: Words = &[
    (If, "if ifequal ifnotequal ifchanged"),
    (Unless, "unless"),
    (ElseIf, "elsif elif elseif"),
    (Else, "else empty"),
    (Switch, "case"),
    (Case, "when"),
    (Loop, "for tablerow"),
    (Capture, "capture macro"),
    (Assign, "set assign"),
    (Comment, "comment doc schema javascript stylesheet highlight"),
    (Raw, "raw verbatim"),
    (Jump, "break continue switch filter apply"),
    (
        End,
        "endif endifequal endifnotequal endifchanged endunless endcase endfor endtablerow \
         endcapture endmacro endset",
    ),
    (
        Silent,
        "do load import from with endwith autoescape endautoescape spaceless endspaceless \
         endblock #",
    ),
];

static LIQUID: Dialect = Dialect {
    names: &["liquid", "braze"],
    extensions: &["liquid"],
    signs: &["elsif", "endunless", "endcase", "endcapture", "{% assign", "{{${"],
    syntax: delimited(
        &[Delimiter("{{", "}}", Value), Delimiter("{%", "%}", Keyword)],
        PERCENT_WORDS,
    ),
    ..PLAIN
};

static JINJA: Dialect = Dialect {
    names: &["jinja", "twig", "nunjucks", "django"],
    extensions: &[
        "j2", "jinja", "jinja2", "twig", "njk", "nunjucks", "nunj", "swig", "tera", "peb",
    ],
    signs: &["endif", "endfor"],
    syntax: delimited(
        &[
            Delimiter("{{", "}}", Value),
            Delimiter("{%", "%}", Keyword),
            Delimiter("{#", "#}", Body::Comment),
        ],
        PERCENT_WORDS,
    ),
    ..PLAIN
};

static HANDLEBARS: Dialect = Dialect {
    names: &["handlebars", "mustache"],
    extensions: &["hbs", "handlebars", "mustache", "hjs"],
    extends_mustache: true,
    signs: &["{{/", "{{~/"],
    syntax: delimited(
        &[
            Delimiter("{{", "}}", Keyword),
            Delimiter("{{!--", "--}}", Body::Comment),
            Delimiter("{{!", "}}", Body::Comment),
            Delimiter("{{{{raw}}}}", "{{{{/raw}}}}", Body::Raw),
            Delimiter("\\{{", "", Escape("{{")),
        ],
        &[
            // Only its data says whether a section repeats, so it is taken for a condition.
            (If, "#if #with #"),
            (Unless, "#unless ^"),
            (Else, "else"),
            (Loop, "#each #foreach"),
            (Block, "$ <"),
            (End, "/"),
        ],
    ),
    ..PLAIN
};

static GO: Dialect = Dialect {
    names: &["go", "hugo"],
    extensions: &["gohtml", "gotmpl", "tmpl", "tpl"],
    signs: &["{{ end ", "{{- end ", "{{end}}", "{{ end}}", "{{end "],
    syntax: delimited(
        &[
            Delimiter("{{", "}}", Keyword),
            Delimiter("{{/*", "*/", Body::Comment),
            Delimiter("{{- /*", "*/", Body::Comment),
        ],
        &[
            (If, "if with"),
            (Else, "else"),
            (Loop, "range"),
            (Block, "block define"),
            (Jump, "break continue"),
            (End, "end"),
        ],
    ),
    ..PLAIN
};

static SMARTY: Dialect = Dialect {
    names: &["smarty"],
    extensions: &["tpl", "smarty"],
    signs: &["{/if}", "{/foreach}", "{/literal}"],
    syntax: delimited(
        &[
            Delimiter("{", "}", Keyword),
            Delimiter("{*", "*}", Body::Comment),
            Delimiter("{literal}", "{/literal}", Body::Raw),
            Delimiter("{ldelim}", "", Escape("{")),
            Delimiter("{rdelim}", "", Escape("}")),
        ],
        &[
            (If, "if"),
            (ElseIf, "elseif"),
            (Else, "else foreachelse sectionelse forelse"),
            (Loop, "foreach for section while"),
            (Capture, "capture function"),
            (Jump, "break continue"),
            (End, "/if /foreach /for /section /while /capture /function"),
            (Silent, "assign strip /"),
        ],
    ),
    ..PLAIN
};

static FREEMARKER: Dialect = Dialect {
    names: &["freemarker"],
    extensions: &["ftl", "ftlh"],
    signs: &["</#if>", "</#list>"],
    syntax: delimited(
        &[
            Delimiter("${", "}", Value),
            Delimiter("<#", ">", Keyword),
            Delimiter("</#", ">", Keyword),
            Delimiter("<@", ">", Value),
            Delimiter("</@", ">", Body::Comment),
            Delimiter("<#--", "-->", Body::Comment),
            Delimiter("<#noparse>", "</#noparse>", Body::Raw),
        ],
        &[
            (If, "if"),
            (ElseIf, "elseif"),
            (Else, "else default"),
            (Switch, "switch"),
            (Case, "case on"),
            (Loop, "list"),
            (Separator, "sep"),
            (Capture, "macro function"),
            (Assign, "assign local global"),
            (Jump, "items continue"),
            (End, "/if /switch /list /sep /macro /function /assign /local /global"),
            (Silent, "break import setting compress /"),
        ],
    ),
    ..PLAIN
};

static ERB: Dialect = Dialect {
    names: &["erb"],
    extensions: &["erb", "rhtml", "eex"],
    signs: &["<% end", "<%- end"],
    syntax: delimited(
        &[
            Delimiter("<%", "%>", Lines),
            Delimiter("<%#", "%>", Body::Comment),
            Delimiter("<%%", "", Escape("<%")),
        ],
        &[
            (If, "if"),
            (Unless, "unless"),
            (ElseIf, "elsif"),
            (Else, "else"),
            (Switch, "case"),
            (Case, "when"),
            (Loop, "for while until"),
            (Block, "begin def"),
            (Jump, "next break"),
            (End, "end"),
        ],
    ),
    ..PLAIN
};

/// JavaScript, C# and Visual Basic.
const SCRIPT_WORDS: Words = &[
    (If, "if"),
    (ElseIf, "elseif"),
    (Else, "else default"),
    (Switch, "switch select"),
    (Case, "case"),
    (Loop, "for foreach while"),
    (Block, "using section try lock helper"),
    (Jump, "continue return"),
    (End, "end next"),
];

static EJS: Dialect = Dialect {
    names: &["ejs"],
    extensions: &["ejs", "eta", "tpl"],
    signs: &["<% }", "<%}", "<%_ }"],
    syntax: delimited(
        &[
            Delimiter("<%", "%>", Script),
            Delimiter("<%#", "%>", Body::Comment),
            Delimiter("<%%", "", Escape("<%")),
        ],
        SCRIPT_WORDS,
    ),
    ..PLAIN
};

static ASPX: Dialect = Dialect {
    names: &["aspx"],
    extensions: &["aspx", "ascx", "master", "asp"],
    syntax: delimited(
        &[Delimiter("<%", "%>", Script), Delimiter("<%--", "--%>", Body::Comment)],
        SCRIPT_WORDS,
    ),
    has_components: true,
    ..PLAIN
};

static RAZOR: Dialect = Dialect {
    names: &["razor"],
    extensions: &["cshtml", "razor"],
    syntax: delimited(
        &[
            Delimiter("@", "", Razor),
            Delimiter("{", "", Razor),
            Delimiter("}", "", Razor),
            Delimiter("@*", "*@", Body::Comment),
            Delimiter("@@", "", Escape("@")),
            Delimiter("@:", "", Escape("")),
            Delimiter("<text>", "", Escape("")),
            Delimiter("</text>", "", Escape("")),
        ],
        SCRIPT_WORDS,
    ),
    has_components: true,
    ..PLAIN
};

static BLADE: Dialect = Dialect {
    names: &["blade"],
    extensions: &["blade.php"],
    host: HostLanguage::Php,
    signs: &["@endif", "@endforeach"],
    syntax: delimited(
        &[
            Delimiter("{{", "}}", Value),
            Delimiter("{!!", "!!}", Value),
            Delimiter("{{--", "--}}", Body::Comment),
            Delimiter("@", "", Directive),
            Delimiter("@@", "", Escape("@")),
            Delimiter("@{{", "", Escape("{{")),
            Delimiter("@verbatim", "@endverbatim", Body::Raw),
            Delimiter("<?", "?>", Script),
        ],
        &[
            (If, "if isset auth guest can cannot canany env production error hassection once"),
            (Unless, "unless"),
            (ElseIf, "elseif elsecan elseauth elseguest"),
            (Else, "else empty default"),
            (Switch, "switch"),
            (Case, "case"),
            (Loop, "foreach forelse for while"),
            (Comment, "php"),
            (Jump, "continue"),
            (
                End,
                "endif endisset endauth endguest endcan endcannot endcanany endenv endproduction \
                 enderror endonce endunless endempty endswitch endforeach endforelse endfor endwhile",
            ),
            (Silent, "break endsection endpush stop"),
        ],
    ),
    has_components: true,
    ..PLAIN
};

static MAILCHIMP: Dialect = Dialect {
    names: &["mailchimp"],
    signs: &["*|END:"],
    syntax: delimited(
        &[Delimiter("*|", "|*", Keyword)],
        &[
            (If, "if interested"),
            (Unless, "ifnot"),
            (ElseIf, "elseif"),
            (Else, "else"),
            (Loop, "rssitems feeditems"),
            (Block, "feedblock"),
            (End, "end"),
        ],
    ),
    ..PLAIN
};

static AMPSCRIPT: Dialect = Dialect {
    names: &["ampscript"],
    extensions: &["ampscript"],
    signs: &["%%["],
    syntax: delimited(
        &[Delimiter("%%", "%%", Value), Delimiter("%%[", "]%%", Reserved)],
        &[(If, "if"), (ElseIf, "elseif"), (Else, "else"), (Loop, "for"), (End, "endif next")],
    ),
    ..PLAIN
};

/// MJML has no tags of its own, but is often written in one of the other languages.
static MJML: Dialect = Dialect {
    names: &["mjml"],
    extensions: &["mjml"],
    hosts_others: true,
    has_components: true,
    ..PLAIN
};

static VUE: Dialect = Dialect {
    names: &["vue"],
    extensions: &["vue"],
    syntax: delimited(&[Delimiter("{{", "}}", Value)], &[]),
    has_components: true,
    ..PLAIN
};

/// Code in Markdown is shown and not run.
static MARKDOWN: Dialect = Dialect {
    names: &["markdown"],
    extensions: &["md", "markdown", "mdx"],
    is_prose: true,
    syntax: delimited(
        &[
            Delimiter("{{", "}}", Value),
            Delimiter("{%", "%}", Keyword),
            Delimiter("````", "````", Body::Comment),
            Delimiter("```", "```", Body::Comment),
            Delimiter("~~~", "~~~", Body::Comment),
            Delimiter("``", "``", Body::Comment),
            Delimiter("`", "`", Body::Comment),
            Delimiter("\n\n    ", "\n\n", Body::Comment),
            Delimiter("\n\r\n    ", "\n\r\n", Body::Comment),
        ],
        PERCENT_WORDS,
    ),
    ..PLAIN
};

static PHP: Dialect = Dialect {
    names: &["php"],
    extensions: &["php", "phtml", "ctp"],
    signs: &["<?php"],
    syntax: Syntax::Code(HostLanguage::Php),
    ..PLAIN
};

static JAVASCRIPT: Dialect = Dialect {
    names: &["javascript", "jsx", "tsx"],
    extensions: &["js", "mjs", "cjs", "jsx", "tsx"],
    syntax: Syntax::Code(HostLanguage::Jsx),
    has_components: true,
    ..PLAIN
};

/// In a `.ts` file, `<T>x` is a cast and not an element.
static TYPESCRIPT: Dialect = Dialect {
    names: &["typescript"],
    extensions: &["ts", "mts", "cts"],
    syntax: Syntax::Code(HostLanguage::TypeScript),
    has_components: true,
    ..PLAIN
};
