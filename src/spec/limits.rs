//! AMP's numeric limits.

/// Operands in one expression, since November 2021.
/// Source: `extensions/amp-bind/0.1/bind-expression.js`, 2021.
pub const MAX_OPERANDS: usize = 250;

/// Operands in one expression when amp-bind was launched.
/// Source: `extensions/amp-bind/0.1/bind-expression.js`, March 2017.
pub const FIRST_MAX_OPERANDS: usize = 50;

/// Bindings past this many are ignored. Source: `extensions/amp-bind/0.1/bind-impl.js`, 2021.
pub const MAX_BINDINGS: usize = 1000;

/// Below this depth `AMP.setState` replaces objects, and does not merge them.
/// Source: `extensions/amp-bind/0.1/bind-impl.js`, 2021.
pub const MERGE_DEPTH: usize = 10;

/// The JSON in one `<amp-state>`. Source: `extensions/amp-bind/validator-amp-bind.protoascii`, 2023.
pub const MAX_STATE_BYTES: usize = 100_000;

/// An email's AMP part. Source: `validator/validator-main.protoascii`, 2023.
pub const MAX_EMAIL_BYTES: usize = 200_000;

/// A page's `<style amp-custom>` and `style` attributes together. Source: `validator/validator-css.protoascii`, 2023.
pub const MAX_STYLE_BYTES: usize = 75_000;

/// One line of a message, before its line break. Source: RFC 5322, section 2.1.1.
pub const MAX_LINE_BYTES: usize = 998;
