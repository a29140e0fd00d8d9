//! Which attributes AMP lets each tag bind.
//!
//! Source: `extensions/amp-bind/0.1/bind-validator.js`, 2021.

use crate::text::search::has_word;

/// Bindings that an email may not have, on any tag.
pub const URL_PROPERTIES: &[&str] = &["src", "srcset", "href", "xlink:href"];

/// What may follow `aria-` in a binding, by AMP's validator. Its runtime takes any name.
pub const ARIA_NAMES: &str = "activedescendant atomic autocomplete busy checked controls describedby \
    disabled dropeffect expanded flowto grabbed haspopup hidden invalid label labelledby level \
    live multiline multiselectable orientation owns posinset pressed readonly relevant required \
    selected setsize sort valuemax valuemin valuenow valuetext";

const SIZES: &str = "width height";
const COMMON_PROPERTIES: [&str; 3] = ["text", "class", "hidden"];

/// What `tag` can bind besides `aria-*`. Names are in lower case.
pub fn properties(tag: &str) -> impl Iterator<Item = &'static str> + use<> {
    let sizes = if tag.starts_with("amp-") { SIZES } else { "" };
    let others = [sizes, own_properties(tag)].into_iter().flat_map(str::split_ascii_whitespace);
    COMMON_PROPERTIES.into_iter().chain(others)
}

pub fn can_bind(tag: &str, property: &str) -> bool {
    COMMON_PROPERTIES.contains(&property)
        || property.starts_with("aria-")
        || (tag.starts_with("amp-") && has_word(SIZES, property))
        || has_word(own_properties(tag), property)
}

/// Whether it is a property that pages often bind, on whatever tag.
pub fn is_bindable_anywhere(property: &str) -> bool {
    let tags =
        ["a", "input", "option", "details", "section", "amp-img", "amp-carousel", "amp-list"];
    tags.iter().any(|tag| can_bind(tag, property))
}

fn own_properties(tag: &str) -> &'static str {
    match tag {
        "amp-audio" => "album artist artwork loop src title",
        "amp-autocomplete" => "src",
        "amp-base-carousel" => {
            "advance-count auto-advance-count auto-advance-interval \
             auto-advance-loops auto-advance horizontal initial-index loop \
             mixed-length side-slide-count slide snap-align snap-by snap \
             visible-count"
        }
        "amp-brightcove" => {
            "data-account data-embed data-player data-player-id data-playlist-id \
             data-video-id"
        }
        "amp-carousel" => "slide",
        "amp-date-picker" => "max min src",
        "amp-google-document-embed" => "src title",
        "amp-iframe" => "src title",
        "amp-img" => "alt attribution src srcset",
        "amp-lightbox" => "open",
        "amp-list" => "src state is-layout-container",
        "amp-render" => "src",
        "amp-selector" => "disabled selected",
        "amp-state" => "src",
        "amp-timeago" => "datetime title",
        "amp-twitter" => "data-tweetid",
        "amp-video" => {
            "album alt artist artwork attribution controls controlslist loop poster \
             preload src title"
        }
        "amp-youtube" => "data-videoid",
        "a" => "href",
        "button" => "disabled type value",
        "details" => "open",
        "fieldset" => "disabled",
        "image" => "xlink:href",
        "input" => {
            "accept accesskey autocomplete checked disabled height inputmode max \
             maxlength min minlength multiple pattern placeholder readonly required \
             selectiondirection size spellcheck step type value width"
        }
        "option" => "disabled label selected value",
        "optgroup" => "disabled label",
        "section" => "data-expand expanded",
        "select" => "autofocus disabled multiple required size",
        "source" => "src type",
        "track" => "label src srclang",
        "textarea" => {
            "autocomplete autofocus cols disabled maxlength minlength pattern \
             placeholder readonly required rows selectiondirection selectionend \
             selectionstart spellcheck wrap defaulttext"
        }
        _ => "",
    }
}

/// The URL schemes that a binding's result may have. None if any will do.
pub fn schemes(tag: &str, property: &str) -> Option<&'static str> {
    Some(match (tag, property) {
        ("a", "href") => {
            "ftp geo http https mailto maps bip bbmi chrome itms-services facetime fb-me \
             fb-messenger intent line microsoft-edge skype sms snapchat tel tg threema twitter viber \
             webcal web+mastodon wh whatsapp"
        }
        ("amp-img", "src" | "srcset") => "data http https",
        ("amp-iframe" | "amp-google-document-embed", _) => return None,
        (_, "src") => "https",
        _ => return None,
    })
}

/// The prefix of AMP's own classes, which no bound class may have.
pub const RESERVED_CLASS_PREFIX: &str = "i-amphtml-";

/// What an `<input>` cannot be turned into.
pub const FORBIDDEN_INPUT_TYPES: &[&str] = &["button", "image"];

/// No bound address may have this parameter, which AMP adds to its own requests.
pub const RESERVED_PARAMETER: &str = "__amp_source_origin";
