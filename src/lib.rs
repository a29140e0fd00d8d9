//! Counts, lints and evaluates [amp-bind] expressions exactly as AMP's runtime does, and renders
//! a small site of games that fit its limits.
//!
//! [`count`] and [`evaluate`] take one expression, [`lint`](fn@lint) and [`fix`] take a document,
//! [`lint_email`] takes a saved message, and [`render_site`] takes a config. None of them touches
//! the disk or the network, or starts a thread. With `default-features = false`, the command line
//! and its dependencies are left out.
//!
//! [amp-bind]: https://amp.dev/documentation/components/amp-bind

// The core also has what only the commands call, such as the report formats.
#![cfg_attr(not(feature = "commands"), allow(dead_code, unused_imports))]

mod amp;
mod api;
mod config;
mod diagnostic;
mod editor;
mod email;
mod explore;
mod expr;
mod lint;
mod markup;
mod page;
mod project;
mod report;
mod runtime;
mod scenario;
mod site;
mod spec;
mod text;
mod wiring;

#[cfg(feature = "commands")]
mod cli;
#[cfg(feature = "commands")]
mod files;
#[cfg(test)]
mod testing;
#[cfg(all(feature = "commands", not(feature = "cli")))]
#[doc(hidden)]
pub mod wasm;

pub use api::{
    Error, ErrorKind, LintOptions, OpenOptions, OpenPage, Page, Response, SentRequest, count,
    evaluate, fix, lint, lint_email, open, render_site,
};
pub use diagnostic::{Diagnostic, Fix, Label, Region, Severity, TextEdit};
pub use lint::{ExpressionInfo, Report};
pub use page::ExpressionKind;

/// The entry point of the `ampgen` binary, and no part of the API.
#[cfg(feature = "commands")]
#[doc(hidden)]
pub use cli::main as run_command_line;
