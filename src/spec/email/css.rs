//! What an email's styles may have.

use super::{UrlSpec, Value};

/// The attribute of `<html>` that turns on the strict rules, whatever its value.
pub const STRICT_MARK: &str = "data-css-strict";

/// With the strict rules, the limit on one `style` attribute.
pub const MAX_INLINE_BYTES: usize = 1000;

pub const URL: UrlSpec = UrlSpec { schemes: "https", may_be_relative: true, may_be_empty: false };

/// The prefixes that an at-rule or a media feature may have.
pub const VENDOR_PREFIXES: &[&str] = &["-webkit-", "-moz-", "-ms-", "-o-"];

pub const MEDIA_TYPES: &str = "all screen";

/// Each may also have `min-` or `max-` before it.
pub const MEDIA_FEATURES: &str = "width device-width resolution orientation hover pointer";

// The rest holds only with the strict rules, which take no pseudo-element and no `@page`.

pub const ATTRIBUTE_SELECTORS: &str = "active alt autocomplete autoexpand checked class controls dir disabled expanded fallback \
    fetch-error height hidden id items layout name noloading novalidate open option overflow \
    placeholder readonly required role scrollable selected side sizes submit-error \
    submit-success submitting title type value width";

pub const PSEUDO_CLASSES: &str = "active checked default disabled empty enabled first-child first-of-type focus \
    focus-within hover in-range indeterminate invalid last-child last-of-type not nth-child \
    nth-last-child nth-last-of-type nth-of-type only-child only-of-type optional \
    out-of-range read-only read-write required valid";

/// What some properties' first token must be. One that is no name and no bare number is empty.
pub const FIRST_TOKENS: &[(&str, Value)] = &[
    ("cursor", Value::OneOfAnyCase("pointer initial")),
    ("filter", Value::Matches("", "a function, such as `blur(2px)`")),
    (
        "transition transition-property",
        Value::OneOfAnyCase("opacity transform visibility offset-distance none initial unset"),
    ),
    ("visibility", Value::OneOfAnyCase("visible hidden initial")),
    ("z-index", Value::Matches("[-+]?(0|100|[1-9][0-9]?)", "a whole number from -100 to 100")),
];

pub const PROPERTIES: &str = "-moz-appearance -webkit-appearance -webkit-tap-highlight-color align-content align-items \
    align-self appearance aspect-ratio azimuth background background-attachment \
    background-blend-mode background-clip background-color background-image \
    background-origin background-position background-repeat background-size border \
    border-bottom border-bottom-color border-bottom-left-radius border-bottom-right-radius \
    border-bottom-style border-bottom-width border-collapse border-color border-left \
    border-left-color border-left-style border-left-width border-radius border-right \
    border-right-color border-right-style border-right-width border-spacing border-style \
    border-top border-top-color border-top-left-radius border-top-right-radius \
    border-top-style border-top-width border-width bottom box-shadow box-sizing break-after \
    break-before break-inside caption-side caret-color clear color color-adjust column-count \
    column-fill column-gap column-rule column-rule-color column-rule-style column-rule-width \
    column-span column-width columns counter-increment counter-reset cursor direction \
    display elevation empty-cells filter flex flex-basis flex-direction flex-flow flex-grow \
    flex-shrink flex-wrap float font font-family font-feature-settings font-kerning \
    font-size font-size-adjust font-stretch font-style font-synthesis font-variant \
    font-variant-alternates font-variant-caps font-variant-east-asian font-variant-ligatures \
    font-variant-numeric font-variation-settings font-weight gap grid grid-area \
    grid-auto-columns grid-auto-flow grid-auto-rows grid-column grid-column-end \
    grid-column-start grid-row grid-row-end grid-row-start grid-template grid-template-areas \
    grid-template-columns grid-template-rows height hyphens image-orientation \
    image-resolution inline-size isolation justify-content justify-items justify-self left \
    letter-spacing line-break line-height list-style list-style-position list-style-type \
    margin margin-bottom margin-left margin-right margin-top max-height max-width min-height \
    min-width mix-blend-mode object-fit object-position offset-distance opacity order \
    outline outline-color outline-offset outline-style outline-width overflow overflow-wrap \
    overflow-x overflow-y padding padding-bottom padding-left padding-right padding-top \
    pause pause-after pause-before perspective perspective-origin pitch pitch-range \
    place-items position quotes resize richness right row-gap speak speak-header \
    speak-numeral speak-punctuation speech-rate stress table-layout text-align \
    text-align-last text-combine-upright text-decoration text-decoration-color \
    text-decoration-line text-decoration-skip text-decoration-style text-emphasis \
    text-emphasis-color text-emphasis-position text-emphasis-style text-indent text-justify \
    text-orientation text-overflow text-shadow text-transform text-underline-position top \
    transform transform-box transform-origin transform-style transition transition-delay \
    transition-duration transition-property transition-timing-function unicode-bidi \
    vertical-align visibility voice-family white-space width word-break word-spacing \
    word-wrap writing-mode z-index";
