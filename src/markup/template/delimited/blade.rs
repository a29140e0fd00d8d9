//! Blade's directives, which begin with `@` and have no closer.

use super::Parser;
use super::closers::{follows_word, name_end};
use crate::markup::template::dialect::{Role, Trim};
use crate::markup::template::tree::Node;
use crate::text::Span;

impl Parser<'_> {
    /// Reads `@word`, and an argument in parentheses if one follows.
    pub(super) fn directive(&mut self, start: usize) -> Option<()> {
        let source = self.source;
        let word_end = name_end(source, start + 1);
        let word = &source[start + 1..word_end];
        if word.is_empty() || (start > self.text_start && follows_word(source, start)) {
            return None;
        }
        let role = self.exact_role(word);
        let takes_argument = role != Some(Role::End) && word != "else";
        let argument_start = self.end_with(Trim::Blanks, word_end);
        let argument_end = self.closers.bracket_end(argument_start, '(').filter(|_| takes_argument);
        let mut tag = Span::new(start, argument_end.unwrap_or(word_end));
        if role == Some(Role::Comment) && argument_end.is_none() {
            tag = Span::new(start, self.closers.first(word_end, "@endphp")? + "@endphp".len());
        }
        // A directive becomes a PHP tag, which takes the next line break along.
        self.take(Span::new(start, self.end_with(Trim::LineBreak, tag.end())));
        match role {
            Some(Role::Comment) if !tag.of(source).contains("echo") => {}
            Some(Role::Comment) | None => self.print(tag, Span::new(word_end, tag.end())),
            Some(role) => self.blocks.apply(role, &source[word_end..tag.end()], tag, source),
        }
        // A block of the project's own may do anything with its content.
        if role.is_none() && word.starts_with("end") {
            self.blocks.push(Node::Doubt);
        }
        Some(())
    }
}
