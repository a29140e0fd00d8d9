//! What may stay in the markup that amp-mustache renders. Each list is parted by spaces.
//!
//! Source: `src/purifier/`, 2021, and the DOMPurify 2.3 that it configures.

pub const TAGS: &str = "a abbr acronym address area article aside b bdi bdo big blockquote br button canvas \
    caption center cite code col colgroup data datalist dd del details dfn dialog dir div dl dt em fieldset \
    figcaption figure font footer form h1 h2 h3 h4 h5 h6 header hgroup hr i input ins kbd label legend li main \
    map mark marquee menu meter nav nobr ol optgroup option output p picture pre progress q rp rt ruby s samp \
    section select small source span strike strong sub summary sup svg table tbody td template textarea tfoot \
    th thead time tr track tt u ul var wbr";

/// Any other tag that is removed leaves its content behind.
pub const REMOVED_WITH_CONTENT: &str =
    "audio iframe math noembed noframes noscript script style title video xmp";

/// The only components that a template in an email may render.
pub const EMAIL_COMPONENTS: &str = "amp-accordion amp-anim amp-bind-macro amp-carousel amp-fit-text amp-img \
    amp-layout amp-selector amp-sidebar amp-timeago";

/// The only tags that triple braces may put in.
pub const TRIPLE_BRACE_TAGS: &str = "a amp-img article aside b blockquote br caption code col colgroup dd del \
    details div dl dt em figcaption figure footer h1 h2 h3 header hr i ins li main mark nav ol p pre q s section \
    small span strong sub summary sup table tbody td tfoot th thead time tr u ul";

/// Besides these, `data-*`, `aria-*`, and anything on a component or in SVG.
pub const ATTRIBUTES: &str = "accept action align alt autocapitalize autocomplete background bgcolor border \
    capture cellpadding cellspacing checked cite class clear color cols colspan coords datetime default dir \
    disabled download draggable enctype enterkeyhint face for headers height hidden high href hreflang id \
    inputmode kind label lang list low max maxlength media method min minlength multiple name novalidate \
    nowrap open optimum pattern placeholder readonly rel required rev reversed role rows rowspan scope selected \
    shape size sizes slot span spellcheck src srclang srcset start step style summary tabindex title translate \
    type valign value width";

/// AMP's own additions to those.
pub const AMP_ATTRIBUTES: &str = "action-xhr amp-fx autoexpand custom-validation-reporting fallback heights \
    itemprop layout on option submit-error submit-success submitting target template text validation-for \
    verify-error verify-xhr visible-when-invalid";

/// An `id` or a `name` is removed if it is also that of a member of `document` or of a form. These are
/// the ones that a page is likely to use.
pub const CLOBBERING_NAMES: &str = "action after all anchors append autocomplete before blur body children \
    clear click close cookie dataset dir domain elements encoding focus fonts forms head hidden id images lang \
    length links location method name open part prefix referrer rel remove reset role scripts scroll slot style \
    submit target timeline title translate write";

pub fn lists(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == name)
}
