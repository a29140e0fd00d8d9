//! Derives both colour schemes from the owner's colours, with WCAG AA contrast throughout.

use crate::site::config::{Colour, ColourScheme, Site};

const ACCENT: Colour = Colour([0x4f, 0x46, 0xe5]);
const LIGHT: Colour = Colour([0xf7, 0xf6, 0xf2]);
const DARK: Colour = Colour([0x12, 0x13, 0x1a]);

const EMOJI_YELLOW: Colour = Colour([0xff, 0xb3, 0x00]);

const TEXT_CONTRAST: f64 = 4.5;
const EDGE_CONTRAST: f64 = 3.0;

struct Palette {
    page: Colour,
    card: Colour,
    /// The owner's colour for text on the accent, which is used as it is.
    accent_text: Option<Colour>,
}

impl Palette {
    fn new(page: Colour, accent_text: Option<Colour>) -> Self {
        let lifted = page.toward(Colour::WHITE, if page.is_dark() { 6 } else { 80 });
        let is_readable = lifted.contrast(page.opposite()) >= TEXT_CONTRAST;
        Self {
            page,
            accent_text,
            card: if is_readable { lifted } else { page.toward(Colour::BLACK, 15) },
        }
    }

    /// `colour`, darkened or lightened only as far as it takes to stand out from page and card.
    fn readable(&self, colour: Colour, contrast: f64) -> Colour {
        let ink = self.page.opposite();
        let mut steps = (0..100).map(|percent| colour.toward(ink, percent));
        steps
            .find(|step| step.contrast(self.page).min(step.contrast(self.card)) >= contrast)
            .unwrap_or(ink)
    }

    fn variables(&self, accent: Colour) -> [(&'static str, Colour); 10] {
        let shade = |percent| self.page.toward(self.page.opposite(), percent);
        // Thin light text on dark needs more than the minimum to look as clear.
        let link = self.readable(accent, if self.page.is_dark() { 6.5 } else { TEXT_CONTRAST });
        let is_lost = self.page.is_dark() && accent.contrast(self.page) < EDGE_CONTRAST;
        let fill = if is_lost && self.accent_text.is_none() { link } else { accent };
        [
            ("page", self.page),
            ("card", self.card),
            ("text", self.readable(shade(90), 7.0)),
            ("muted", self.readable(shade(64), TEXT_CONTRAST)),
            ("edge", self.readable(shade(30), EDGE_CONTRAST)),
            ("line", shade(14)),
            ("link", link),
            ("accent", fill),
            ("on-accent", self.accent_text.unwrap_or(fill.opposite())),
            ("win", behind_emoji(accent)),
        ]
    }

    fn css(&self, accent: Colour) -> String {
        let variables: String = self
            .variables(accent)
            .iter()
            .map(|(name, colour)| format!(";--{name}:{colour}"))
            .collect();
        format!(
            ":root{{color-scheme:{}{variables}}}",
            if self.page.is_dark() { "dark" } else { "light" }
        )
    }
}

/// The accent, dark enough for a yellow emoji and for white text to stand out on it.
fn behind_emoji(accent: Colour) -> Colour {
    let mut steps = (0..100).map(|percent| accent.toward(Colour::BLACK, percent));
    steps.find(|step| step.contrast(EMOJI_YELLOW) >= TEXT_CONTRAST).unwrap_or(Colour::BLACK)
}

/// `css` with the light scheme's colours in the place of their variables, which mail clients lack.
pub fn inlined(css: &str, site: &Site) -> String {
    let variables = Palette::new(site.background.unwrap_or(LIGHT), site.accent_text)
        .variables(site.accent.unwrap_or(ACCENT));
    variables.iter().fold(css.into(), |css, (name, colour)| {
        css.replace(&format!("var(--{name})"), &colour.to_string())
    })
}

pub fn css(site: &Site) -> String {
    let accent = site.accent.unwrap_or(ACCENT);
    let dark =
        site.dark_background.or(site.background.filter(|colour| colour.is_dark())).unwrap_or(DARK);
    let [light, dark] = [site.background.unwrap_or(LIGHT), dark]
        .map(|page| Palette::new(page, site.accent_text).css(accent));
    match site.color_scheme {
        ColourScheme::Auto => format!("{light}@media(prefers-color-scheme:dark){{{dark}}}"),
        ColourScheme::Light => light,
        ColourScheme::Dark => dark,
    }
}

/// The owner's accent for a game in their own page, if they gave one.
pub fn accent_variables(site: &Site) -> String {
    let variables = |accent| format!(":host{{--accent:{accent};--win:{}}}", behind_emoji(accent));
    site.accent.map(variables).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn any_colours_give_readable_text(page: [u8; 3], accent: [u8; 3]) {
            let [(_, page), (_, card), (_, text), (_, muted), (_, edge), _, (_, link), (_, fill), (_, on_fill), (_, win)] = Palette::new(Colour(page), None).variables(Colour(accent));
            for ground in [page, card] {
                prop_assert!([text, muted, link].iter().all(|ink| ink.contrast(ground) >= 4.5));
                prop_assert!(edge.contrast(ground) >= 3.0);
            }
            prop_assert!(on_fill.contrast(fill) >= 4.5 && win.contrast(EMOJI_YELLOW) >= 4.5);
        }
    }
}
