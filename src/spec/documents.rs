//! How documents and elements declare themselves to AMP.

/// Attributes of `<html>` that mark a page or an ad. Many editors add U+FE0F to the lightning sign.
/// Source: `validator/validator-main.protoascii`, 2023.
pub const PAGE_MARKS: &[&str] = &["amp", "⚡", "⚡\u{fe0f}", "amp4ads", "⚡4ads", "⚡\u{fe0f}4ads"];

/// Attributes of `<html>` that mark an email. Source: `validator/validator-main.protoascii`, 2023.
pub const EMAIL_MARKS: &[&str] = &["amp4email", "⚡4email", "⚡\u{fe0f}4email"];

/// What each of those ends with, even if its sign was lost to a wrong charset.
pub const EMAIL_MARK_END: &str = "4email";

/// The attributes of the `<style>` that hides an email, and a page, until AMP has loaded.
pub const EMAIL_BOILERPLATE: &str = "amp4email-boilerplate";
pub const PAGE_BOILERPLATE: &str = "amp-boilerplate";

/// The subtype of `text/` for an email's AMP part. Source: `docs/spec/email/amp-email-structure.md`.
pub const EMAIL_SUBTYPE: &str = "x-amp-html";

/// Where AMP's scripts are served from. Source: `validator/validator-main.protoascii`, 2023.
pub const CDN_HOST: &str = "cdn.ampproject.org";

// The rest is from `extensions/amp-bind/0.1/bind-impl.js` and `amp-state.js`, 2021.

/// Where `<html>` has this attribute, AMP scans only the elements that have it too.
pub const OPTIMIZER_MARK: &str = "i-amphtml-binding";

/// The other spelling of `[name]`.
pub const BINDING_PREFIX: &str = "data-amp-bind-";

/// Components that replace their content. AMP does not scan it when the page loads.
pub const RENDERING_COMPONENTS: &[&str] = &["amp-list", "amp-render"];

/// The attributes that make an `<amp-state>` fetch its value.
pub const STATE_SOURCES: &[&str] = &["src", "[src]", "data-amp-bind-src"];

/// The variable that holds the whole state.
pub const GLOBAL_VARIABLE: &str = "global";

/// The variable that tells a handler about its event.
pub const EVENT_VARIABLE: &str = "event";

/// A component that can set any state. Source: `extensions/amp-script/0.1/amp-script.js`, 2023.
pub const SCRIPT_COMPONENT: &str = "amp-script";

/// A component, and the variable that it sets. Source: `extensions/amp-geo/0.1/amp-geo.js`, 2023.
pub const GEO_COMPONENT: &str = "amp-geo";
pub const GEO_VARIABLE: &str = "ampGeo";

/// How a list names a state as its source. Source: `extensions/amp-list/0.1/amp-list.js`, 2023.
pub const STATE_SCHEME: &str = "amp-state:";

/// The components whose `template` attribute is an id. Source: each one's validator rules, 2023.
pub const TEMPLATE_USERS: &[&str] =
    &["amp-list", "amp-render", "amp-autocomplete", "amp-date-display", "amp-date-countdown"];
