//! The tags of Blade and Razor, which begin with `@` and have no closer.

use super::{Parser, split_word};
use crate::markup::template::dialect::Role;
use crate::markup::template::tree::Node;
use crate::text::Span;

impl Parser<'_> {
    /// Blade: `@word`, and an argument in parentheses if one follows.
    pub(super) fn directive(&mut self, start: usize) -> Option<usize> {
        let source = self.source;
        let word_end = self.name_end(start + 1);
        let word = &source[start + 1..word_end];
        if word.is_empty() || (start > self.text_start && self.follows_word(start)) {
            return None;
        }
        let role = self.exact_role(word);
        let takes_argument = role != Some(Role::End) && word != "else";
        let gap = source[word_end..].len() - source[word_end..].trim_start_matches(' ').len();
        let argument_end = self.bracket_end(word_end + gap, "(").filter(|_| takes_argument);
        let mut tag = Span::new(start, argument_end.unwrap_or(word_end));
        if role == Some(Role::Comment) && argument_end.is_none() {
            tag = Span::new(start, self.find(word_end, "@endphp")? + "@endphp".len());
        }
        match role {
            Some(Role::Comment) if !tag.of(source).contains("echo") => _ = self.take(tag),
            Some(Role::Comment) | None => {
                self.printing_code.push(Span::new(word_end, tag.end()));
                self.take(tag).push(Node::Value(tag))
            }
            Some(role) => self.take(tag).apply(role, &source[word_end..tag.end()], tag, source),
        }
        Some(tag.end())
    }

    pub(super) fn razor(&mut self, start: usize) -> Option<usize> {
        match self.source.as_bytes()[start] {
            b'@' => self.transition(start),
            _ if self.open_braces.is_empty() => None,
            b'{' => self.inner_block(start),
            _ if self.open_braces.pop()? => {
                let rest = self.source[start + 1..].trim_start();
                let next = self.source.len() - rest.len();
                let chained = rest.starts_with("else").then(|| self.header(start, next)).flatten();
                chained.or_else(|| {
                    let (tag, source) = (Span::sized(start, 1), self.source);
                    self.take(tag).apply(Role::End, "", tag, source);
                    Some(tag.end())
                })
            }
            _ => None,
        }
    }

    /// What follows Razor's `@`: a block, a stretch of code or a value.
    fn transition(&mut self, start: usize) -> Option<usize> {
        let rest = &self.source[start + 1..];
        if self.follows_word(start) && !rest.starts_with('(') {
            return None;
        }
        if let Some(end) = self.header(start, start + 1) {
            return Some(end);
        }
        let code = rest.trim_start_matches("functions ").trim_start_matches("code ");
        if code.starts_with('{') {
            let tag = Span::new(start, self.code_end(self.source.len() - code.len()));
            self.take(tag);
            return Some(tag.end());
        }
        let mut end = self.name_end(start + 1 + if rest.starts_with("await ") { 6 } else { 0 });
        while let Some(further) = self.member_end(end) {
            end = further;
            if rest.starts_with('(') {
                break;
            }
        }
        let tag = Span::new(start, end);
        (tag.len() > 1).then(|| self.take(tag).push(Node::Value(tag)))?;
        Some(end)
    }

    /// Within a block, another one needs no `@`.
    fn inner_block(&mut self, brace: usize) -> Option<usize> {
        let before = self.source[self.text_start..brace].trim_end();
        let near = &before[before.floor_char_boundary(before.len().saturating_sub(200))..];
        let line = near.rsplit('\n').next().unwrap_or_default().trim_start();
        let start = self.text_start + before.len() - line.len();
        self.header(start, start).or_else(|| {
            self.open_braces.push(false);
            None
        })
    }

    /// Reads `if (…) {` or the like at `at`, as a tag that begins at `start`.
    fn header(&mut self, start: usize, at: usize) -> Option<usize> {
        let source = self.source;
        let (word, rest) = split_word(&source[at..]);
        let role = self.exact_role(word).filter(|_| !word.starts_with(char::is_uppercase))?;
        let after_space = |offset: usize| source.len() - source[offset..].trim_start().len();
        let argument_start = source.len() - rest.len();
        let after_name = after_space(self.name_end(after_space(argument_start)));
        let brace = after_space(self.bracket_end(after_name, "(").unwrap_or(after_name));
        source[brace..].starts_with('{').then_some(())?;
        let tag = Span::new(start, brace + 1);
        self.take(tag).apply(role, &source[argument_start..brace], tag, source);
        // A switch's cases are C# with no mark, so they are printed one after another.
        if role == Role::Switch {
            self.blocks.push(Node::Doubt);
        }
        self.open_braces.push(true);
        Some(tag.end())
    }

    /// Only braces are counted, since a block of code can have markup with stray quotes in it.
    fn code_end(&self, brace: usize) -> usize {
        let mut depth = 0;
        let closer = self.source.as_bytes()[brace..].iter().position(|byte| {
            depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
            depth == 0
        });
        closer.map_or(self.source.len(), |length| brace + length + 1)
    }

    /// The end of the `.name`, `(…)` or `[…]` at `at`.
    fn member_end(&mut self, at: usize) -> Option<usize> {
        let rest = &self.source[at..];
        match rest.strip_prefix('.').or(rest.strip_prefix("?.")) {
            Some(name) => name
                .starts_with(char::is_alphabetic)
                .then(|| self.name_end(self.source.len() - name.len())),
            None => self.bracket_end(at, "(").or_else(|| self.bracket_end(at, "[")),
        }
    }

    fn bracket_end(&mut self, at: usize, opener: &str) -> Option<usize> {
        self.source[at..].starts_with(opener).then_some(())?;
        Some(self.paired_end(at + 1, if opener == "(" { ")" } else { "]" })? + 1)
    }

    fn name_end(&self, start: usize) -> usize {
        let rest = &self.source[start..];
        start + rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())
    }

    /// In `help@example.com`, the `@` is text.
    fn follows_word(&self, at: usize) -> bool {
        self.source[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
    }
}
