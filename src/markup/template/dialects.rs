//! The template languages. A file whose name says nothing is tried against them in this order.

use super::dialect::Body::{
    self, BareKeyword, Directive, Escape, Keyword, Lines, Razor, Reserved, Script, Value,
};
use super::dialect::Role::*;
use super::dialect::{Delimiter, Dialect, HostLanguage, Spacing, Syntax, Trim, Words};

pub static DIALECTS: &[&Dialect] = &[
    &BLADE,
    &PHP,
    &AMPSCRIPT,
    &MAILCHIMP,
    &LIQUID,
    &TWIG,
    &DJANGO,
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

const fn delimited(delimiters: &'static [Delimiter<'static>], words: &'static [Words]) -> Syntax {
    Syntax::Delimited { delimiters, words }
}

const fn marked(marks: &'static [(char, Trim)], statements: Trim) -> Spacing {
    Spacing { before: marks, after: marks, statements }
}

const PLAIN: Dialect = Dialect {
    names: &["none"],
    extensions: &[],
    signs: &[],
    syntax: delimited(&[], &[]),
    spacing: marked(&[], Trim::Nothing),
    inner_comments: &[],
    has_one_line_tags: false,
    has_components: false,
    extends_mustache: false,
    hosts_others: false,
    is_prose: false,
    host: HostLanguage::TypeScript,
};

pub static NONE: Dialect = PLAIN;

/// The keywords that Liquid and the Jinja family share. A file that is taken for one may be in another.
const PERCENT_WORDS: Words = &[
    (If, "if ifequal ifnotequal ifchanged ifasync"),
    (Unless, "unless"),
    (ElseIf, "elsif elif elseif"),
    (Else, "else empty default"),
    (Switch, "case switch"),
    (Case, "when"),
    (Loop, "for tablerow asynceach asyncall"),
    (Capture, "capture macro"),
    (Assign, "set assign"),
    (Comment, "comment"),
    (Raw, "raw verbatim"),
    (Unfollowed, "break continue filter apply spaceless endspaceless"),
    (
        End,
        "endif endifequal endifnotequal endifchanged endunless endcase endswitch endfor \
         endtablerow endeach endall endcapture endmacro endset",
    ),
    (Silent, "do load import from with endwith autoescape endautoescape endblock"),
];

static LIQUID: Dialect = Dialect {
    names: &["liquid", "braze"],
    extensions: &["liquid"],
    signs: &[
        "elsif",
        "endunless",
        "endcase",
        "endcapture",
        "endhighlight",
        "{% assign",
        "{% liquid",
        "{%- liquid",
        "{{${",
    ],
    syntax: delimited(
        &[Delimiter("{{", "}}", Value), Delimiter("{%", "%}", BareKeyword)],
        &[&[(Comment, "doc schema javascript stylesheet highlight")], PERCENT_WORDS],
    ),
    spacing: marked(&[('-', Trim::All)], Trim::Nothing),
    inner_comments: &[("#", "")],
    ..PLAIN
};

const JINJA_FAMILY: Dialect = Dialect {
    syntax: delimited(
        &[
            Delimiter("{{", "}}", Value),
            Delimiter("{%", "%}", Keyword),
            Delimiter("{#", "#}", Body::Comment),
        ],
        &[&[(Case, "case")], PERCENT_WORDS],
    ),
    inner_comments: &[("#", "")],
    ..PLAIN
};

static JINJA: Dialect = Dialect {
    names: &["jinja", "nunjucks"],
    extensions: &["j2", "jinja", "jinja2", "njk", "nunjucks", "nunj", "swig", "tera"],
    signs: &["endif", "endfor", "endfilter"],
    spacing: marked(&[('-', Trim::All), ('+', Trim::Nothing), ('~', Trim::Blanks)], Trim::Nothing),
    ..JINJA_FAMILY
};

static TWIG: Dialect = Dialect {
    names: &["twig"],
    extensions: &["twig", "peb"],
    signs: &["endapply", "endembed", "{% elseif"],
    spacing: marked(&[('-', Trim::All), ('~', Trim::Blanks)], Trim::LineBreak),
    ..JINJA_FAMILY
};

static DJANGO: Dialect = Dialect {
    names: &["django"],
    signs: &["{% load ", "{% csrf_token", "{% url ", "endspaceless", "templatetag"],
    has_one_line_tags: true,
    ..JINJA_FAMILY
};

static HANDLEBARS: Dialect = Dialect {
    names: &["handlebars", "mustache"],
    extensions: &["hbs", "handlebars", "mustache", "hjs"],
    extends_mustache: true,
    signs: &["{{/", "{{~/"],
    syntax: delimited(
        &[
            Delimiter("{{", "}}", Keyword),
            Delimiter("{{{{raw}}}}", "{{{{/raw}}}}", Body::Raw),
            Delimiter("\\{{", "", Escape("{{")),
        ],
        &[&[
            // Only its data says whether a section repeats, so it is taken for a condition.
            (If, "#if #with #"),
            (Unless, "#unless ^"),
            (Else, "else"),
            (Loop, "#each #foreach"),
            (Block, "$ <"),
            (End, "/"),
        ]],
    ),
    spacing: marked(&[('~', Trim::All)], Trim::OwnLine),
    inner_comments: &[("!--", "--"), ("!", "")],
    ..PLAIN
};

static GO: Dialect = Dialect {
    names: &["go", "hugo"],
    extensions: &["gohtml", "gotmpl", "tmpl", "tpl"],
    signs: &["{{ end ", "{{- end ", "{{end}}", "{{ end}}", "{{end "],
    syntax: delimited(
        &[Delimiter("{{", "}}", Keyword)],
        &[&[
            (If, "if with"),
            (Else, "else"),
            (Loop, "range"),
            (Block, "block"),
            (Capture, "define"),
            (Unfollowed, "break continue"),
            (End, "end"),
        ]],
    ),
    spacing: marked(&[('-', Trim::All)], Trim::Nothing),
    inner_comments: &[("/*", "*/")],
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
            Delimiter("{php}", "{/php}", Script),
        ],
        &[&[
            (If, "if"),
            (ElseIf, "elseif"),
            (Else, "else foreachelse sectionelse forelse"),
            (Loop, "foreach for section while"),
            (Capture, "capture function"),
            (Unfollowed, "break continue /"),
            (End, "/if /foreach /for /section /while /capture /function"),
            (Silent, "assign append config_load strip /strip nocache /nocache /block"),
        ]],
    ),
    spacing: marked(&[], Trim::LineBreak),
    ..PLAIN
};

static FREEMARKER: Dialect = Dialect {
    names: &["freemarker"],
    extensions: &["ftl", "ftlh"],
    signs: &["</#if>", "</#list>"],
    syntax: delimited(
        &[
            Delimiter("${", "}", Value),
            Delimiter("#{", "}", Value),
            Delimiter("<#", ">", Keyword),
            Delimiter("</#", ">", Keyword),
            Delimiter("<@", ">", Value),
            Delimiter("</@", ">", Keyword),
            Delimiter("<#--", "-->", Body::Comment),
            Delimiter("<#noparse>", "</#noparse>", Body::Raw),
            Delimiter("<#noParse>", "</#noParse>", Body::Raw),
            Delimiter("[=", "]", Value),
            Delimiter("[#", "]", Keyword),
            Delimiter("[/#", "]", Keyword),
            Delimiter("[@", "]", Value),
            Delimiter("[/@", "]", Keyword),
            Delimiter("[#--", "--]", Body::Comment),
            Delimiter("[#noparse]", "[/#noparse]", Body::Raw),
        ],
        &[&[
            (If, "if"),
            (ElseIf, "elseif"),
            (Else, "else default"),
            (Switch, "switch"),
            (Case, "case on"),
            (Loop, "list"),
            (Separator, "sep"),
            (Block, "attempt"),
            (Catch, "recover"),
            (Capture, "macro function"),
            (Assign, "assign local global"),
            (Break, "break"),
            (Unfollowed, "items continue return stop compress /"),
            (
                End,
                "/if /switch /list /sep /attempt /recover /macro /function /assign /local /global",
            ),
            (
                Silent,
                "ftl import setting flush t lt rt nt escape /escape noescape \
                 /noescape autoesc /autoesc noautoesc /noautoesc outputformat /outputformat",
            ),
        ]],
    ),
    spacing: marked(&[], Trim::OwnLine),
    ..PLAIN
};

static ERB: Dialect = Dialect {
    names: &["erb"],
    extensions: &["erb", "rhtml", "eex"],
    signs: &["<% end", "<%- end"],
    syntax: delimited(
        &[Delimiter("<%", "%>", Lines), Delimiter("<%%", "", Escape("<%"))],
        &[&[
            (If, "if"),
            (Unless, "unless"),
            (ElseIf, "elsif"),
            (Else, "else"),
            (Switch, "case cond"),
            (Case, "when in"),
            (Loop, "for while until"),
            (Block, "begin"),
            (Catch, "rescue"),
            (Finally, "ensure"),
            (Capture, "def"),
            (Unfollowed, "next break redo retry return"),
            (End, "end"),
        ]],
    ),
    spacing: Spacing {
        before: &[('-', Trim::Indent)],
        after: &[('-', Trim::LineBreak)],
        statements: Trim::Nothing,
    },
    inner_comments: &[("!--", "--"), ("#", "")],
    ..PLAIN
};

/// The keywords of JavaScript, C#, PHP and Visual Basic.
const SCRIPT_WORDS: Words = &[
    (If, "if"),
    (ElseIf, "elseif"),
    (Else, "else default"),
    (Switch, "switch select"),
    (Case, "case"),
    (Loop, "for foreach while do"),
    (Block, "using section try lock with"),
    (Catch, "catch"),
    (Finally, "finally"),
    (Capture, "function helper sub"),
    (Break, "break"),
    (Unfollowed, "continue return throw exit"),
    (End, "end next loop wend"),
];

static EJS: Dialect = Dialect {
    names: &["ejs"],
    extensions: &["ejs", "eta", "tpl"],
    signs: &["<% }", "<%}", "<%_ }"],
    syntax: delimited(
        &[Delimiter("<%", "%>", Script), Delimiter("<%%", "", Escape("<%"))],
        &[SCRIPT_WORDS],
    ),
    spacing: Spacing {
        before: &[('_', Trim::Blanks)],
        after: &[('-', Trim::LineBreak), ('_', Trim::BlanksAndLineBreak)],
        statements: Trim::Nothing,
    },
    inner_comments: &[("#", "")],
    ..PLAIN
};

static ASPX: Dialect = Dialect {
    names: &["aspx"],
    extensions: &["aspx", "ascx", "master", "asp"],
    syntax: delimited(&[Delimiter("<%", "%>", Script)], &[SCRIPT_WORDS]),
    inner_comments: &[("--", "--")],
    has_components: true,
    ..PLAIN
};

static RAZOR: Dialect = Dialect {
    names: &["razor"],
    extensions: &["cshtml", "razor"],
    syntax: delimited(&[Delimiter("@", "", Razor)], &[SCRIPT_WORDS]),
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
        &[&[
            (
                If,
                "if isset auth guest can cannot canany env production error session hassection \
                 sectionmissing once",
            ),
            (Unless, "unless"),
            (ElseIf, "elseif elsecan elsecannot elsecanany elseauth elseguest"),
            (Else, "else empty default"),
            (Switch, "switch"),
            (Case, "case"),
            (Loop, "foreach forelse for while"),
            (Comment, "php"),
            (Capture, "push prepend pushonce"),
            (Break, "break"),
            (Unfollowed, "continue"),
            (
                End,
                "endif endisset endauth endguest endcan endcannot endcanany endenv endproduction \
                 enderror endsession endonce endunless endempty endswitch endforeach endforelse \
                 endfor endwhile endpush endprepend endpushonce",
            ),
            (Silent, "endsection stop"),
        ]],
    ),
    has_components: true,
    ..PLAIN
};

static MAILCHIMP: Dialect = Dialect {
    names: &["mailchimp"],
    signs: &["*|END:"],
    syntax: delimited(
        &[Delimiter("*|", "|*", BareKeyword)],
        &[&[
            (If, "if interested"),
            (Unless, "ifnot"),
            (ElseIf, "elseif"),
            (Else, "else"),
            (Loop, "rssitems feeditems"),
            (Block, "feedblock"),
            (End, "end"),
        ]],
    ),
    ..PLAIN
};

static AMPSCRIPT: Dialect = Dialect {
    names: &["ampscript"],
    extensions: &["ampscript"],
    signs: &["%%["],
    syntax: delimited(
        &[Delimiter("%%", "%%", Value), Delimiter("%%[", "]%%", Reserved)],
        &[&[(If, "if"), (ElseIf, "elseif"), (Else, "else"), (Loop, "for"), (End, "endif next")]],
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
        &[&[(Comment, "highlight")], PERCENT_WORDS],
    ),
    spacing: marked(&[('-', Trim::All)], Trim::Nothing),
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
