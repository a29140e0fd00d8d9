//! What each element can do and can fire.
//!
//! Source: every registered action and triggered event in `src/` and `extensions/`, 2023. Where
//! versions of a component differ, a row has what any of them accepts.

use super::actions::STATE_ACTIONS;

/// An action, such as `goToSlide(index)`.
pub struct ActionSpec {
    pub name: &'static str,
    /// The names of its arguments, parted by spaces. `?` ends an optional name, and `*` stands for any.
    arguments: &'static str,
    pub runs_at_low_trust: bool,
    pub runs_in_email: bool,
}

pub struct EventSpec {
    pub name: &'static str,
    /// The members of `event`, parted by spaces.
    pub fields: &'static str,
    /// No gesture is behind it, so it can run only harmless actions.
    pub has_low_trust: bool,
}

pub struct ComponentSpec {
    /// The tags that this row is for, parted by spaces.
    tags: &'static str,
    pub actions: &'static [ActionSpec],
    pub events: &'static [EventSpec],
    /// What a bare id runs.
    pub default_action: Option<&'static str>,
    /// The script that defines it, where that is not named after the tag. Empty for none.
    extension: Option<&'static str>,
}

impl ActionSpec {
    pub fn arguments(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.arguments.split_ascii_whitespace().map(|name| name.trim_end_matches('?'))
    }

    pub fn required_arguments(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.arguments.split_ascii_whitespace().filter(|name| !name.ends_with(['?', '*']))
    }

    /// The action as it is called, such as `scrollTo(duration?, position?)`.
    pub fn signature(&self) -> String {
        let arguments = if STATE_ACTIONS.contains(&self.name) { "{…}" } else { self.arguments };
        format!("{}({})", self.name, arguments.replace(' ', ", ").replace('*', "…"))
    }

    pub fn takes(&self, argument: &str) -> bool {
        self.arguments().any(|name| name == argument || name == "*")
    }

    const fn low(self) -> Self {
        Self { runs_at_low_trust: true, ..self }
    }

    const fn email(self) -> Self {
        Self { runs_in_email: true, ..self }
    }
}

const fn action(name: &'static str, arguments: &'static str) -> ActionSpec {
    ActionSpec { name, arguments, runs_at_low_trust: false, runs_in_email: false }
}

const fn event(name: &'static str, fields: &'static str) -> EventSpec {
    EventSpec { name, fields, has_low_trust: false }
}

const fn low_event(name: &'static str, fields: &'static str) -> EventSpec {
    EventSpec { name, fields, has_low_trust: true }
}

const fn row(
    tags: &'static str,
    actions: &'static [ActionSpec],
    events: &'static [EventSpec],
) -> ComponentSpec {
    ComponentSpec { tags, actions, events, default_action: None, extension: None }
}

impl ComponentSpec {
    const fn by_default(self, action: &'static str) -> Self {
        Self { default_action: Some(action), ..self }
    }

    const fn defined_by(self, extension: &'static str) -> Self {
        Self { extension: Some(extension), ..self }
    }

    /// The row for a tag. None for an `amp-` tag that is not known; any other tag is at least a plain element.
    pub fn of(tag: &str) -> Option<&'static Self> {
        static BY_TAG: std::sync::LazyLock<rustc_hash::FxHashMap<&str, &ComponentSpec>> =
            std::sync::LazyLock::new(|| {
                let tags = |row: &'static ComponentSpec| {
                    row.tags.split_ascii_whitespace().map(move |tag| (tag, row))
                };
                COMPONENTS.iter().flat_map(tags).collect()
            });
        BY_TAG.get(tag).copied().or((!tag.starts_with("amp-")).then_some(&PLAIN))
    }

    /// The script that `tag` needs, if any.
    pub fn extension<'t>(&self, tag: &'t str) -> Option<&'t str> {
        Some(self.extension.unwrap_or(tag)).filter(|name| name.starts_with("amp-"))
    }

    /// The component's actions, after those of every element, which come first in AMP too.
    pub fn all_actions(&self) -> impl Iterator<Item = &'static ActionSpec> + use<> {
        COMMON_ACTIONS.iter().chain(self.actions)
    }
}

/// Every event that anything fires.
pub fn events() -> impl Iterator<Item = &'static EventSpec> {
    COMMON_EVENTS.iter().chain(COMPONENTS.iter().flat_map(|component| component.events))
}

/// Every action that an element can have.
pub fn actions() -> impl Iterator<Item = &'static ActionSpec> {
    COMMON_ACTIONS.iter().chain(COMPONENTS.iter().flat_map(|component| component.actions))
}

pub static GLOBAL_ACTIONS: &[ActionSpec] = &[
    action("setState", "*").email(),
    action("pushState", "*"),
    action("navigateTo", "url target? opener?"),
    action("closeOrNavigateTo", "url target? opener?"),
    action("scrollTo", "id duration? position?"),
    action("goBack", "navigate?"),
    action("print", ""),
    action("copy", "text"),
    action("optoutOfCid", ""),
    action("toggleTheme", ""),
];

pub static COMMON_ACTIONS: &[ActionSpec] = &[
    action("show", "").email(),
    action("hide", "").email(),
    action("toggleVisibility", "").email(),
    action("focus", "").email(),
    action("toggleClass", "class force?").email(),
    action("toggleChecked", "force?").email(),
    action("scrollTo", "duration? position?"),
    action("copy", ""),
];

pub static COMMON_EVENTS: &[EventSpec] =
    &[event("tap", ""), event("copy-success", "data"), event("copy-error", "data")];

/// Components whose content, and so whose events and ids, come from somewhere else.
pub const OPEN_COMPONENTS: &[&str] =
    &["amp-script", "amp-live-list", "amp-next-page", "amp-gwd-animation"];

const INPUT_FIELDS: &str = "value valueAsNumber checked min max files";
const DOCKING: [EventSpec; 2] = [low_event("dock", ""), low_event("undock", "")];

static PLAIN: ComponentSpec = row("", &[], &[]);

static COMPONENTS: &[ComponentSpec] = &[
    row(
        "input",
        &[],
        &[
            event("change", INPUT_FIELDS),
            event("input-debounced", INPUT_FIELDS),
            event("input-throttled", INPUT_FIELDS),
        ],
    ),
    row(
        "select textarea",
        &[],
        &[
            event("change", "value"),
            event("input-debounced", "value"),
            event("input-throttled", "value"),
        ],
    ),
    row(
        "form",
        &[action("submit", "").email(), action("clear", "").email()],
        &[
            event("submit", ""),
            event("submit-success", "response"),
            event("submit-error", "response"),
            event("valid", ""),
            event("invalid", ""),
            event("verify", "response"),
            event("verify-error", "response"),
        ],
    )
    .defined_by("amp-form"),
    row("amp-3d-gltf", &[action("setModelRotation", "*").low()], &[]),
    row(
        "amp-3q-player amp-brid-player amp-brightcove amp-dailymotion amp-delight-player amp-gfycat \
         amp-google-read-aloud-player amp-ima-video amp-jwplayer amp-minute-media-player \
         amp-mowplayer amp-nexxtv-player amp-ooyala-player amp-powr-player amp-slikeplayer \
         amp-video amp-video-iframe amp-vimeo amp-viqeo-player amp-wistia-player amp-youtube",
        &[
            action("play", "").low(),
            action("pause", "").low(),
            action("mute", "").low(),
            action("unmute", "").low(),
            action("fullscreenenter", "").low(),
            action("fullscreen", "").low(),
            action("requestFullscreen", ""),
        ],
        &[
            low_event("firstPlay", ""),
            low_event("timeUpdate", "time percent"),
            low_event("dock", ""),
            low_event("undock", ""),
        ],
    ),
    row(
        "amp-accordion",
        &[
            action("toggle", "section?").email(),
            action("expand", "section?").email(),
            action("collapse", "section?").email(),
        ],
        &[event("expand", ""), event("collapse", "")],
    ),
    row("amp-action-macro", &[action("execute", "*")], &[]),
    row("amp-ad-exit", &[action("exit", "*"), action("setVariable", "name target").low()], &[]),
    row(
        "amp-animation",
        &[
            action("start", "*").low(),
            action("restart", "*").low(),
            action("pause", "").low(),
            action("resume", "").low(),
            action("togglePause", "").low(),
            action("reverse", "").low(),
            action("finish", "").low(),
            action("cancel", "").low(),
            action("seekTo", "time? percent?").low(),
        ],
        &[],
    )
    .by_default("start"),
    row("amp-audio", &[action("play", ""), action("pause", ""), action("isPlaying", "")], &[]),
    row("amp-autocomplete", &[], &[event("select", "value valueAsObject")]),
    row(
        "amp-base-carousel amp-stream-gallery",
        &[action("prev", "").low(), action("next", "").low(), action("goToSlide", "index").low()],
        &[event("slideChange", "index")],
    ),
    row(
        "amp-bodymovin-animation",
        &[
            action("play", "").low(),
            action("pause", "").low(),
            action("stop", "").low(),
            action("seekTo", "time? percent?").low(),
        ],
        &[],
    ),
    row(
        "amp-carousel",
        &[action("goToSlide", "index").low().email(), action("toggleAutoplay", "toggleOn?").low()],
        &[event("slideChange", "index")],
    ),
    row(
        "amp-consent",
        &[
            action("accept", "purposeConsentDefault?"),
            action("reject", "purposeConsentDefault?"),
            action("dismiss", ""),
            action("prompt", "*"),
            action("setPurpose", "*"),
        ],
        &[],
    ),
    row("amp-date-countdown", &[], &[low_event("timeout", "")]),
    row(
        "amp-date-picker",
        &[
            action("setDate", "date"),
            action("setDates", "*"),
            action("clear", ""),
            action("today", "offset?"),
            action("startToday", "offset?"),
            action("endToday", "offset?"),
        ],
        &[
            event("activate", ""),
            event("deactivate", ""),
            event("select", "date id dates start end"),
        ],
    ),
    row("amp-iframe", &[action("postMessage", "*")], &[event("message", "data")]),
    row("amp-image-lightbox", &[action("open", "").email()], &[]).by_default("open"),
    row("amp-image-slider", &[action("seekTo", "percent").low()], &[]),
    row("amp-layout", &[], &DOCKING).defined_by(""),
    row(
        "amp-lightbox",
        &[action("open", "").email(), action("close", "").email()],
        &[
            event("lightboxOpen", ""),
            event("lightboxClose", ""),
            event("open", ""),
            event("close", ""),
        ],
    )
    .by_default("open"),
    row("amp-lightbox-gallery", &[action("open", "id? expandDescription?")], &[])
        .by_default("open"),
    row(
        "amp-list",
        &[action("refresh", "").email(), action("changeToLayoutContainer", "").email()],
        &[low_event("fetch-error", "response")],
    ),
    row("amp-live-list", &[action("update", "")], &[]).by_default("update"),
    row("amp-nested-menu", &[action("reset", "")], &[]).defined_by("amp-sidebar"),
    row(
        "amp-orientation-observer",
        &[],
        &[
            low_event("alpha", "angle percent"),
            low_event("beta", "angle percent"),
            low_event("gamma", "angle percent"),
        ],
    ),
    row(
        "amp-pan-zoom",
        &[action("transform", "scale? x? y?")],
        &[event("transformEnd", "scale x y")],
    ),
    row(
        "amp-position-observer",
        &[],
        &[
            low_event("enter", ""),
            low_event("exit", ""),
            low_event("scroll", "percent positionObserverData"),
        ],
    ),
    row("amp-render", &[action("refresh", ""), action("resizeToContents", "")], &[]),
    row(
        "amp-selector",
        &[
            action("clear", "").email(),
            action("selectUp", "delta?").low().email(),
            action("selectDown", "delta?").low().email(),
            action("toggle", "index value?").low().email(),
        ],
        &[event("select", "targetOption selectedOptions")],
    ),
    row(
        "amp-sidebar",
        &[action("open", "").email(), action("close", "").email(), action("toggle", "").email()],
        &[event("sidebarOpen", ""), event("sidebarClose", "")],
    )
    .by_default("open"),
    // The rule `missing-amp-bind` looks for their script.
    row("amp-state", &[action("refresh", "")], &[low_event("fetch-error", "response")])
        .defined_by(""),
    row("amp-bind-macro amp-img amp-pixel", &[], &[]).defined_by(""),
    row("amp-story", &[action("goToPage", "id")], &[]),
    row("amp-story-page", &[], &[event("active", "")]).defined_by("amp-story"),
    row("amp-truncate-text", &[action("expand", ""), action("collapse", "")], &[]),
    row("amp-user-notification", &[action("dismiss", ""), action("optoutOfCid", "")], &[])
        .by_default("dismiss"),
    row("amp-web-push", &[action("subscribe", ""), action("unsubscribe", "")], &[]),
    row("amp-list-load-more", &[], &[]).defined_by("amp-list"),
    row(
        "amp-ad amp-analytics amp-anim amp-app-banner amp-date-display amp-facebook amp-fit-text amp-font \
         amp-fx-flying-carpet amp-geo amp-gist amp-google-document-embed amp-inline-gallery \
         amp-instagram amp-mathml amp-mega-menu amp-pinterest amp-reddit amp-script \
         amp-social-share amp-soundcloud amp-sticky-ad amp-tiktok amp-timeago amp-twitter",
        &[],
        &[],
    ),
];
