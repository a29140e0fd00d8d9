//! Tags that begin with one of a dialect's words, as `{% if a %}` does.

use super::blocks::split_word;
use super::{Parser, Tag};
use crate::markup::template::dialect::{Body, Delimiter, Role};
use crate::markup::template::tree::Node;
use crate::text::Span;

impl<'s> Parser<'s> {
    pub(super) fn keyword(&mut self, tag: Tag<'s>) {
        let source = self.source;
        let code = self.without_marks(tag.body);
        let body = code.of(source);
        let (word, argument) = split_word(body);
        let word = if tag.delimiter.0.contains('/') { format!("/{word}") } else { word.to_owned() };
        match self.role(&word) {
            None if self.dialect.extends_mustache && body.starts_with('=') => {
                self.take_statement(tag);
                self.change_delimiters(body.trim_matches('='));
            }
            None if tag.delimiter.0 == "{%" => {
                self.take_statement(tag);
                self.print(tag.span, code);
                // A block of the project's own may do anything with its content.
                if word.starts_with("end") {
                    self.blocks.push(Node::Doubt);
                }
            }
            None => self.value(tag),
            Some(role @ (Role::Comment | Role::Raw)) => self.literal_block(tag, role, &word),
            // Handlebars goes on with any helper, as in `{{else each rows}}`.
            Some(Role::Else) if self.dialect.extends_mustache => {
                let (helper, rest) = split_word(argument.trim_start());
                let chained =
                    self.role(&format!("#{helper}")).filter(|_| !["", "if"].contains(&helper));
                match chained {
                    Some(role) => self.take_statement(tag).chain(role, rest, tag.span, source),
                    None => self.take_statement(tag).apply(Role::Else, argument, tag.span, source),
                }
            }
            Some(role) => {
                let argument =
                    if self.knows(&word) { argument } else { &body[1.min(body.len())..] };
                let argument = argument.trim_start_matches([':', ' ']);
                self.take_statement(tag).apply(role, argument, tag.span, source);
            }
        }
    }

    /// A keyword's role. A word such as `#items` that has none of its own has that of its first character.
    fn role(&self, word: &str) -> Option<Role> {
        let sigil = word.get(..1).filter(|it| !it.starts_with(char::is_alphanumeric));
        self.exact_role(word).or_else(|| self.exact_role(sigil?))
    }

    /// Mustache's `{{=[[ ]]=}}`.
    fn change_delimiters(&mut self, pair: &'s str) {
        if let [open, close] = pair.split_whitespace().collect::<Vec<_>>()[..] {
            self.delimiters = vec![Delimiter(open, close, Body::Keyword)];
        }
    }

    /// A comment or a raw block, with its closing tag.
    fn literal_block(&mut self, opening: Tag<'s>, role: Role, word: &str) {
        // Only Liquid's comments nest, and in another language the count comes out uneven.
        let nested =
            (role == Role::Comment).then(|| self.closing_tag(opening, word, true)).flatten();
        let Some(closing) = nested.or_else(|| self.closing_tag(opening, word, false)) else {
            self.take_statement(opening);
            return;
        };
        let inside = Span::new(opening.span.end(), closing.span.start());
        self.take(self.with_trimmed_space(opening, false));
        // Liquid trims nothing inside a raw block.
        if role == Role::Comment || opening.delimiter.2 == Body::BareKeyword {
            self.text_start = inside.end();
            match role {
                Role::Comment => self.comments.push(inside),
                _ => self.blocks.push(Node::Text(inside)),
            }
        }
        self.take(self.with_trimmed_space(closing, role == Role::Comment));
    }

    fn closing_tag(&mut self, opening: Tag<'s>, word: &str, nests: bool) -> Option<Tag<'s>> {
        let Delimiter(open, close, _) = opening.delimiter;
        let closing_word = format!("end{word}");
        let (mut at, mut depth) = (opening.span.end(), 1);
        // The entry stays if the search fails, which keeps later ones from being made.
        let search = (word.to_owned(), nests);
        self.failed_searches.insert(search.clone()).then_some(())?;
        loop {
            let start = self.closers.first(at, open)?;
            at = start + open.len();
            let body = Span::new(at, self.closers.first(at, close)?);
            let found = split_word(self.without_marks(body).of(self.source)).0;
            depth += i32::from(nests && found == word) - i32::from(found == closing_word);
            if depth == 0 {
                self.failed_searches.remove(&search);
                return Some(Tag {
                    span: Span::new(start, body.end() + close.len()),
                    body,
                    ..opening
                });
            }
        }
    }
}
