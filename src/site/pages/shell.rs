//! What `layout.html` needs to know about a page.

use super::prose::Prose;
use super::{Widget, palette, render, squeeze};
use crate::markup::html::to_ascii;
use crate::site::config::{ColourScheme, Config, Site};
use askama::Template;

pub struct Shell<'a> {
    pub site: &'a Site,
    pub prose: Prose,
    /// Whether its game needs AMP's runtime.
    pub loads_amp: bool,
    /// Whether the page loads AMP and has nothing that AMP forbids.
    pub is_amp: bool,
    pub canonical: String,
    /// The logo's address, and then that of its dark variant if the visitor's system chooses between them.
    pub logos: Vec<&'a str>,
    pub style: String,
    pub scripts: Vec<String>,
}

impl<'a> Shell<'a> {
    /// The shell of the page at `path`. `script` is one beside the game's own.
    pub fn new(
        path: &str,
        config: &'a Config,
        styles: &[&str],
        game: Option<&Widget>,
        script: Option<String>,
    ) -> Self {
        let site = &config.site;
        let loads_amp = game.is_some_and(|game| game.script.is_none());
        let [base, amp, logo, right_to_left] = templates![
            "styles/base.css",
            "styles/amp.css",
            "styles/logo.css",
            "styles/right-to-left.css"
        ];
        let (light, dark) = (site.logo.as_deref(), site.dark_logo.as_deref());
        let logos = Vec::from_iter(
            match site.color_scheme {
                ColourScheme::Auto => [light, dark],
                ColourScheme::Light => [light.or(dark), None],
                ColourScheme::Dark => [dark.or(light), None],
            }
            .into_iter()
            .flatten(),
        );
        let mut sheets = vec![base];
        sheets.extend(game.map(|game| &*game.style));
        sheets.extend(styles);
        sheets.extend(loads_amp.then_some(amp));
        sheets.extend((!logos.is_empty()).then_some(logo));
        sheets.extend(site.is_right_to_left.then_some(right_to_left));
        Self {
            site,
            prose: Prose::of(config),
            loads_amp,
            is_amp: loads_amp && script.is_none() && site.stylesheet.is_none(),
            canonical: site.base_path.url_of(path),
            logos,
            style: palette::css(site) + &squeeze::css(&sheets.concat()),
            scripts: game.and_then(|game| game.script.clone()).into_iter().chain(script).collect(),
        }
    }
}

/// Renders a page in ASCII, which survives whatever charset a host declares.
/// Styles, scripts and JSON are ASCII already.
pub fn finish(template: &impl Template) -> String {
    to_ascii(render(template).trim_end()) + "\n"
}
