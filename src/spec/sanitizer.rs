//! What may stay in the markup that amp-mustache renders. Each list is parted by spaces.
//!
//! Source: `src/purifier/`, 2021, and the DOMPurify 2.3 that it configures.

pub const TAGS: &str = "a abbr acronym address area article aside b bdi bdo big blockquote br button canvas \
    caption center cite code col colgroup data datalist dd del details dfn dialog dir div dl dt em fieldset \
    figcaption figure font footer form h1 h2 h3 h4 h5 h6 header hgroup hr i input ins kbd label legend li main \
    map mark marquee menu meter nav nobr ol optgroup option output p picture pre progress q rp rt ruby s samp \
    section select small source span strike strong sub summary sup svg table tbody td template textarea tfoot \
    th thead time tr track tt u ul var wbr";

/// The tags that are removed with their content. Any other that is removed leaves its content behind.
pub const REMOVED_WITH_CONTENT: &str =
    "audio iframe math noembed noframes noscript script style title video xmp";

/// The only components that a template in an email may render.
pub const EMAIL_COMPONENTS: &str = "amp-accordion amp-anim amp-bind-macro amp-carousel amp-fit-text amp-img \
    amp-layout amp-selector amp-sidebar amp-timeago";

/// The only tags that triple braces may put in.
pub const TRIPLE_BRACE_TAGS: &str = "a amp-img article aside b blockquote br caption code col colgroup dd del \
    details div dl dt em figcaption figure footer h1 h2 h3 header hr i ins li main mark nav ol p pre q s section \
    small span strong sub summary sup table tbody td tfoot th thead time tr u ul";

/// The attributes that stay, besides `data-*`, `aria-*`, and anything on a component or in SVG.
pub const ATTRIBUTES: &str = "accept action align alt autocapitalize autocomplete background bgcolor border \
    capture cellpadding cellspacing checked cite class clear color cols colspan coords datetime default dir \
    disabled download draggable enctype enterkeyhint face for headers height hidden high href hreflang id \
    inputmode kind label lang list low max maxlength media method min minlength multiple name novalidate \
    nowrap open optimum pattern placeholder readonly rel required rev reversed role rows rowspan scope selected \
    shape size sizes slot span spellcheck src srclang srcset start step style summary tabindex title translate \
    type valign value width";

/// The attributes that AMP allows beyond [`ATTRIBUTES`].
pub const AMP_ATTRIBUTES: &str = "action-xhr amp-fx autoexpand custom-validation-reporting fallback heights \
    itemprop layout on option submit-error submit-success submitting target template text validation-for \
    verify-error verify-xhr visible-when-invalid";

/// A `style` with one of these is refused.
pub const REFUSED_STYLES: &[&str] = &["!important", "position:fixed", "position:sticky"];

/// The attributes that are refused on an `<input>`, a `<select>` and a `<textarea>`.
pub const REFUSED_ON_FIELDS: &str =
    "form formaction formenctype formmethod formnovalidate formtarget";

/// An `id` or a `name` is removed if it is also that of a member of `document` or of a form. These are
/// Chromium's, without event handlers, and without the rarer names of several words.
pub const SHADOWING_NAMES: &str = "URL acceptCharset accessKey action activeElement after all anchors \
    animate append applets attributes autocapitalize autocomplete autocorrect autofocus baseURI before bgColor \
    blur body characterSet charset childNodes children classList className clear click close closest constructor \
    contains contentType cookie dataset dir doctype domain draggable elements embeds encoding enctype evaluate \
    firstChild focus fonts forms fullscreen head hidden id images implementation inert innerHTML innerText lang \
    lastChild lastModified length linkColor links localName location matches method name nodeName nodeType \
    nodeValue nonce normalize open parentElement parentNode part plugins popover prefix prepend prerendering \
    readyState referrer rel remove reset role scripts scroll slot spellcheck style submit tabIndex tagName \
    target textContent timeline title translate when write writeln";
