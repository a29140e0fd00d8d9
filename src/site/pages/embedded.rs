//! Renders what goes into an owner's page, and the files beside it.

use super::documents::GameCard;
use super::prose::Prose;
use super::shell::{Shell, finish};
use super::{Setting, Widget, directions, palette, render, scope, squeeze};
use crate::markup::html::to_ascii;
use crate::site::config::placeholders::speaks_of_visit;
use crate::site::config::{Colour, Config, Site, Texts};
use askama::Template;
use askama::filters::Safe;

/// The attribute of the one element that holds all that is put into the body.
pub const MARK: &str = "data-ampgen-embed";
/// The id of the element around an AMP game.
const CONTAINER: &str = "ampgen_game";
/// How each selector of an AMP game begins. The id is doubled to outweigh the page's own rules.
pub const SCOPE: &str = "#ampgen_game#ampgen_game";
/// How the name of each of its animations begins.
pub const KEYFRAMES_PREFIX: &str = "ampgen-";
/// How a script that ampgen wrote begins.
pub const SCRIPT_MARK: &str = "/*ampgen*/";

#[derive(Template)]
#[template(path = "embed/block.html")]
struct BlockPart<'a> {
    is_amp: bool,
    accent: Option<Colour>,
    message: Option<Safe<String>>,
    directions: String,
    links: String,
    invitation: Safe<String>,
    game: GamePart<'a>,
    script: Option<&'a str>,
}

enum GamePart<'a> {
    Direct(&'a str),
    Canvas(&'a str),
    Framed { url: &'a str, title: &'a str },
}

#[derive(Template)]
#[template(path = "embed/frame.html")]
struct FramePage<'a> {
    shell: Shell<'a>,
    text: &'a Texts,
    title: &'a str,
    game: &'a str,
}

/// The addresses of the files beside a page.
pub struct Addresses {
    pub script: String,
    pub list: Option<String>,
    pub frame: String,
}

pub struct Embedded<'a> {
    config: &'a Config,
    widget: Widget,
}

impl<'a> Embedded<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self { config, widget: Widget::new(config.not_found.game, config, Setting::Embedded) }
    }

    fn title(&self) -> &str {
        GameCard::new(self.config.not_found.game, self.config).title
    }

    /// The element that is put into the owner's body.
    /// `addresses` is none for an AMP page, which has no files beside it.
    pub fn block(&self, addresses: Option<&Addresses>) -> String {
        let Self { config, widget } = self;
        let prose = Prose::of(config);
        let has_script = addresses.is_some();
        // The owner's page already says that something is missing.
        let message = Some(config.text.message()).filter(|message| {
            config.text.is_own("message") && (has_script || !speaks_of_visit(message))
        });
        let block = BlockPart {
            is_amp: !has_script,
            accent: config.site.accent.filter(|_| has_script),
            message: message.map(|message| prose.with_visit(message)),
            directions: addresses
                .map(|addresses| directions::html(config, addresses.list.as_deref()))
                .unwrap_or_default(),
            links: directions::links(config, has_script, false),
            invitation: prose.html(config.text.invitation()),
            game: match addresses {
                None => GamePart::Direct(&widget.html),
                Some(_) if widget.script.is_some() => GamePart::Canvas(&widget.html),
                Some(addresses) => GamePart::Framed { url: &addresses.frame, title: self.title() },
            },
            script: addresses.map(|addresses| &*addresses.script),
        };
        to_ascii(render(&block).trim_end())
    }

    fn style(&self, of_game: &str) -> String {
        let [own, right_to_left] = templates!["styles/embedded.css", "styles/right-to-left.css"];
        let direction = if self.config.site.is_right_to_left { right_to_left } else { "" };
        scope::with_fixed_units(&squeeze::css(&[of_game, own, direction].concat()))
    }

    /// The game's rules for `<style amp-custom>`.
    pub fn amp_style(&self) -> String {
        // In `:where`, the reset weighs less than any of the game's own rules.
        let reset = ":where(.game,.game *),:where(.game,.game *)::before,:where(.game,.game *)::after{all:revert}";
        let sheet = self.style(&self.widget.style) + &palette::accent_variables(&self.config.site);
        scope::within(SCOPE, &[reset, &sheet].concat())
    }

    pub fn script(&self) -> String {
        let of_game = if self.widget.script.is_some() { &*self.widget.style } else { "" };
        let sheet = serde_json::Value::from(self.style(of_game)).to_string();
        let setup = squeeze::modules(&templates![
            "scripts/embed/theme.js",
            "scripts/embed/frame.js",
            "scripts/embed/layout.js",
            "scripts/embed/main.js"
        ]);
        let game = self.widget.script.as_deref().unwrap_or_default();
        [SCRIPT_MARK, &directions::script(), &setup.replace("'STYLES'", &sheet), game, "\n"]
            .concat()
    }

    /// The AMP game as a page of its own, at `path` in the site.
    pub fn frame(&self, path: &str) -> Option<String> {
        let Self { config, widget } = self;
        let site = Site { stylesheet: None, icon: None, ..config.site.clone() };
        let [amp, frame] = templates!["styles/amp.css", "styles/frame.css"];
        let shell = Shell {
            site: &site,
            is_amp: true,
            style: squeeze::css(&[amp, frame].concat()) + &self.amp_style(),
            ..Shell::new(path, config, &[], Some(widget), None)
        };
        let frame =
            FramePage { shell, text: &config.text, title: self.title(), game: &widget.html };
        widget.script.is_none().then(|| finish(&frame))
    }
}
