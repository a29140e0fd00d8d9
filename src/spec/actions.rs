//! The events and actions of the `on` attribute.

/// The actions of the target `AMP`. Source: `src/service/standard-actions-impl.js`, 2023.
pub const GLOBAL_ACTIONS: &[&str] = &[
    "setState",
    "pushState",
    "navigateTo",
    "closeOrNavigateTo",
    "scrollTo",
    "goBack",
    "print",
    "copy",
    "optoutOfCid",
    "toggleTheme",
];

/// Those that take an expression and merge its value into the state.
pub const STATE_ACTIONS: &[&str] = GLOBAL_ACTIONS.split_at(2).0;

/// The only action of `AMP` in an email. Source: `src/service/action-impl.js`, 2023.
pub const EMAIL_ACTION: &str = GLOBAL_ACTIONS[0];

/// The method of an action that names none. Source: `src/service/action-impl.js`, 2023.
pub const DEFAULT_ACTION: &str = "activate";

/// The events of every element and component, since an event also reaches a component's ancestors.
/// Source: `docs/spec/amp-actions-and-events.md`.
pub fn events() -> impl Iterator<Item = &'static str> {
    "tap change input-debounced input-throttled submit submit-success submit-error valid invalid \
     verify verify-error copy-success copy-error slideChange select activate deactivate expand \
     collapse lightboxOpen lightboxClose sidebarOpen sidebarClose open close fetch-error message \
     enter exit scroll active timeout transformEnd firstPlay timeUpdate play pause load-more"
        .split(' ')
}
