//! x
#![allow(dead_code, unused_imports)]
mod amp;
mod expr;
mod html;
mod lint;
mod source;
mod wording;
