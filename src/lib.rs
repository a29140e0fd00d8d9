//! Counts, lints and evaluates [amp-bind] expressions exactly as AMP's runtime does, and renders
//! a small site of games that fit its limits.
//!
//! [`count`] and [`evaluate`] take one expression, [`lint`](fn@lint) takes a document, and
//! [`render_site`] takes a config. None of them touches the disk or the network.
//!
//! [amp-bind]: https://amp.dev/documentation/components/amp-bind

mod amp;
mod api;
mod cli;
mod config;
mod expr;
mod game;
mod html;
mod input;
mod lint;
mod output;
mod pages;
mod proof;
mod report;
mod site;
mod source;
mod wording;

pub use amp::ExpressionKind;
pub use api::{Error, ErrorKind, LintOptions, Page, count, evaluate, lint, render_site};
pub use lint::{Diagnostic, ExpressionInfo, Report, Severity};

/// The entry point of the `ampgen` binary, and no part of the API.
#[doc(hidden)]
pub use cli::main as run_command_line;
