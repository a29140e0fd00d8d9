//! Renders what goes into an owner's page: markup and styles for an AMP page, and a script for any other.

use super::prose::Prose;
use super::tictactoe::Json;
use super::{Setting, Widget, directions, palette, render, scope, squeeze};
use crate::markup::html::to_ascii;
use crate::site::config::Config;
use crate::site::config::placeholders::speaks_of_visit;
use askama::Template;
use askama::filters::Safe;
use serde_json::json;

/// The attribute of the one element that is put into a page: a script, or in AMP a `<div>`.
pub const MARK: &str = "data-ampgen-embed";
/// Its value on a script that only defines `<ampgen-404>`, in a page that is no 404 page.
pub const ELEMENT_ONLY: &str = "element";
/// The id of the element around an AMP game.
const CONTAINER: &str = "ampgen_game";
/// How each selector of an AMP game begins. The id is doubled to outweigh the page's own rules.
pub const SCOPE: &str = "#ampgen_game#ampgen_game";
/// How the name of each of its animations begins.
pub const KEYFRAMES_PREFIX: &str = "ampgen-";
/// How a script that ampgen wrote begins.
pub const SCRIPT_MARK: &str = "/*ampgen*/";

#[derive(Template)]
#[template(path = "embed/amp.html")]
struct AmpBlock<'a> {
    message: Option<Safe<String>>,
    links: String,
    invitation: Safe<String>,
    game: Option<&'a str>,
}

/// What goes into an AMP page.
pub struct AmpParts {
    pub block: String,
    /// The rules for `<style amp-custom>`.
    pub style: String,
}

/// The config's message, if it has one. The owner's page already says that something is missing.
fn own_message(config: &Config) -> Option<&str> {
    config.text.is_own("message").then(|| config.text.message())
}

fn style(config: &Config, sheets: &[&str]) -> String {
    let right_to_left = templates!["styles/right-to-left.css"][0];
    let direction = if config.site.is_right_to_left { right_to_left } else { "" };
    scope::with_fixed_units(&squeeze::css(&(sheets.concat() + direction)))
}

pub fn amp_parts(config: &Config) -> AmpParts {
    let prose = Prose::of(config);
    let game = config.not_found.game.map(|game| Widget::new(game, config, Setting::InAmpPage));
    let block = AmpBlock {
        message: own_message(config).filter(|it| !speaks_of_visit(it)).map(|it| prose.html(it)),
        links: directions::links(config, false, false),
        invitation: prose.html(config.text.invitation()),
        game: game.as_ref().map(|it| &*it.html),
    };
    // In `:where`, the reset weighs less than any of the game's own rules.
    let reset = ":where(.game,.game *),:where(.game,.game *)::before,:where(.game,.game *)::after{all:revert}";
    let [embedded, in_amp] = templates!["styles/embedded.css", "styles/in-amp.css"];
    let sheet = style(config, &[game.as_ref().map_or("", |it| &it.style), embedded, in_amp])
        + &palette::accent_variables(&config.site);
    AmpParts {
        block: to_ascii(render(&block).trim_end()),
        style: scope::within(SCOPE, &[reset, &sheet].concat()),
    }
}

/// The script for a page that is not AMP. `list` is the address of the site's list of pages, and a
/// page `is_shell` if only its own scripts give it content.
pub fn script(config: &Config, list: Option<&str>, is_shell: bool) -> String {
    let prose = Prose::of(config);
    let game = config.not_found.game.map(|game| Widget::new(game, config, Setting::Mounted));
    let paragraph = |html: Safe<String>| format!("<p>{}</p>", html.0);
    let message = own_message(config).map(|it| paragraph(prose.with_visit(it))).unwrap_or_default();
    let directions =
        message + &directions::html(config, list) + &directions::links(config, true, false);
    let invitation = paragraph(prose.html(config.text.invitation()));
    let [controls, embedded, mounted, for_directions] = templates![
        "styles/game.css",
        "styles/embedded.css",
        "styles/mounted.css",
        "styles/directions.css"
    ];
    let of_game = game.as_ref().map_or(controls, |it| &it.style);
    let given = Json(json!({
        "styles": style(config, &[of_game, embedded, mounted, for_directions]),
        "directions": directions,
        "game": game.as_ref().map(|it| invitation + &it.html).unwrap_or_default(),
        "accent": config.site.accent.map(|it| it.to_string()).unwrap_or_default(),
        "notFound": config.text.not_found(),
        "isShell": is_shell,
    }));
    let own = templates![
        "scripts/embed/message.js",
        "scripts/embed/mount.js",
        "scripts/embed/layout.js",
        "scripts/embed/theme.js",
        "scripts/embed/part.js",
        "scripts/embed/view.js",
        "scripts/embed/main.js"
    ];
    let main = squeeze::modules(&[&directions::MODULES[..], &own].concat());
    let start_game = game.and_then(|it| it.script).unwrap_or_default();
    format!("{SCRIPT_MARK}((given,startGame)=>{{{main}}})({given},shadow=>{{{start_game}}})\n")
}
