//! Counts, lints and evaluates [amp-bind] expressions exactly as AMP's runtime does, and renders
//! a small site of games that fit its limits.
//!
//! [`count`] and [`evaluate`] take one expression, [`lint`](fn@lint) takes a document, and
//! [`render_site`] takes a config. None of them touches the disk or the network.
//!
//! [amp-bind]: https://amp.dev/documentation/components/amp-bind

mod api;
mod cli;
mod expr;
mod files;
mod lint;
mod markup;
mod page;
mod report;
mod runtime;
mod site;
mod spec;
mod text;

pub use api::{Error, ErrorKind, LintOptions, Page, count, evaluate, lint, render_site};
pub use lint::{Diagnostic, ExpressionInfo, Report, Severity};
pub use page::ExpressionKind;

/// The entry point of the `ampgen` binary, and no part of the API.
#[doc(hidden)]
pub use cli::main as run_command_line;
