//! Finds the markup that a PHP, JavaScript or TypeScript program prints or builds in its strings.

mod expressions;
mod jsx;
mod lexer;
mod statements;
mod strings;

use super::dialect::HostLanguage;
use super::tree::{Node, TOO_DEEP, Template};
use crate::text::Span;

/// The largest program that is read. A larger one is generated or bundled, and its tokens would take too much memory.
const MAX_BYTES: usize = 4 << 20;

struct Reader<'s> {
    source: &'s str,
    host: HostLanguage,
    parts: Vec<Vec<Node>>,
    /// How many statements and expressions are being read, one within another.
    depth: usize,
    /// Whether the loop being read has a `break` or a `continue`. None outside a loop, and in a switch.
    loop_jumps: Option<bool>,
    /// What nests too deeply to be read.
    unread: Vec<Span>,
    /// Comments, and strings that are searched for.
    unprinted: Vec<Span>,
    /// Whether the program mentions AMP. If not, a key such as `[name]` is more likely a mail merge's than a binding.
    mentions_amp: bool,
}

/// Adds what the code in `span` prints to the template. Only a whole PHP file begins in markup.
pub fn parse(template: &mut Template, span: Span, host: HostLanguage) {
    let source = &template.source[..span.end()];
    if span.len() > MAX_BYTES {
        return template.unread.push((span, "it is past the limit of 4 MiB for a program"));
    }
    let Some((tokens, comments)) = lexer::tokenize(source, span.start(), host) else {
        return template.unread.push((span, TOO_DEEP));
    };
    let mentions_amp =
        ["AMP", "amp-", "amp_", "tap:"].iter().any(|word| span.of(source).contains(word));
    let mut reader = Reader {
        source,
        host,
        parts: Vec::new(),
        depth: 0,
        loop_jumps: None,
        unread: Vec::new(),
        unprinted: comments,
        mentions_amp,
    };
    reader.scope(&tokens);
    template.parts.append(&mut reader.parts);
    template.unread.extend(reader.unread.into_iter().map(|span| (span, TOO_DEEP)));
    template.unprinted.append(&mut reader.unprinted);
}
