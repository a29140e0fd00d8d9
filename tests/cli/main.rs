//! Drives the real binary, and checks its status and both streams.

mod agreement;
mod build;
mod config;
mod diff;
mod docs;
mod email;
mod email_checks;
mod embed;
mod explore;
mod expressions;
mod faults;
mod fix;
mod inputs;
mod lint;
mod listing;
mod scenarios;
mod serve;
mod styles;
mod support;
mod templates;
mod walk;
mod wiring;
mod writing;
