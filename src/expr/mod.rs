//! The amp-bind expression language, as AMP's runtime implements it.

pub mod build;
pub mod eval;
mod js_string;
mod lexer;
mod macros;
mod parser;
mod print;
mod reprint;
pub mod shrink;
mod size;
mod syntax_error;
mod syntax_fix;
mod tree;
mod unfinished;

#[cfg(test)]
pub mod tests;

pub use js_string::JsString;
pub use lexer::{is_name, strings};
pub use macros::{Macros, Visible};
pub use parser::parse;
pub use print::Layout;
pub use reprint::{Piece, reprint};
pub use size::Cost;
pub use syntax_error::SyntaxError;
pub use syntax_fix::fix_syntax;
pub use tree::{BinaryOp, Call, Expr, Kind, Name, UnaryOp};
pub use unfinished::parse_unfinished;

/// A place within one expression.
pub type Span = crate::text::Span<crate::text::InExpression>;
type Message = crate::diagnostic::Message<crate::text::InExpression>;
