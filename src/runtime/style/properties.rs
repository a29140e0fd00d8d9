//! The three properties that decide whether an element shows and takes a tap.

use crate::markup::css::Declaration;
use crate::text::search::has_word;

const DISPLAY_WORDS: &str = "block inline inline-block flex inline-flex grid inline-grid flow flow-root contents \
    list-item table inline-table table-row table-cell table-row-group table-header-group table-footer-group \
    table-column table-column-group table-caption ruby ruby-text math -webkit-box -webkit-inline-box \
    -webkit-flex -webkit-inline-flex";
const POINTER_WORDS: &str =
    "auto all visible visiblefill visiblepainted visiblestroke painted fill stroke bounding-box";

#[derive(Clone, Copy, PartialEq)]
pub enum Property {
    Display,
    Visibility,
    PointerEvents,
}

/// What a declaration does to an element.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// It shows, or takes taps.
    On,
    Off,
    Inherit,
    Unknown,
}

impl Property {
    pub const ALL: [Self; 3] = [Self::Display, Self::Visibility, Self::PointerEvents];

    pub fn name(self) -> &'static str {
        match self {
            Self::Display => "display",
            Self::Visibility => "visibility",
            Self::PointerEvents => "pointer-events",
        }
    }

    /// None if the declaration is about something else, or a browser drops it.
    pub fn effect(self, declaration: &Declaration) -> Option<Effect> {
        let Declaration { property, value, .. } = declaration;
        let is_own = property == self.name();
        Some(match (self, &**value) {
            (Self::Visibility, "hidden") if property == "content-visibility" => Effect::Unknown,
            _ if !is_own && property != "all" => return None,
            (_, value) if value.contains("var(") => Effect::Unknown,
            // A parent that is not displayed hides the element anyway.
            (_, "initial") | (Self::Display, "inherit" | "unset" | "revert" | "revert-layer") => {
                Effect::On
            }
            (_, "inherit" | "unset" | "revert" | "revert-layer") => Effect::Inherit,
            _ if !is_own => return None,
            (Self::Display | Self::PointerEvents, "none")
            | (Self::Visibility, "hidden" | "collapse") => Effect::Off,
            (Self::Display, words) if is_display(words) => Effect::On,
            (Self::Visibility, "visible") => Effect::On,
            (Self::PointerEvents, word) if has_word(POINTER_WORDS, word) => Effect::On,
            _ => return None,
        })
    }

    /// The declaration that wins within one block, and its effect.
    pub fn winner(self, block: &[Declaration]) -> Option<(&Declaration, Effect)> {
        let valid =
            block.iter().filter_map(|declaration| Some((declaration, self.effect(declaration)?)));
        valid.max_by_key(|(declaration, _)| declaration.is_important)
    }
}

/// Whether it is a value of `display` that Chromium takes, other than `none`.
pub fn is_display(value: &str) -> bool {
    !value.is_empty() && value.split(' ').all(|word| has_word(DISPLAY_WORDS, word))
}
