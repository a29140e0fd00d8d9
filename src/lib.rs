//! x
#![allow(dead_code, unused_imports)]
mod amp;
pub mod cli;
mod config;
mod expr;
mod game;
mod html;
mod input;
mod lint;
mod output;
mod report;
mod source;
mod wording;
