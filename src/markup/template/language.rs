//! Chooses the dialect of a file, by its name or its content.

use super::dialect::{Dialect, Syntax};
use super::dialects::{DIALECTS, NONE};
use super::openers::Openers;
use super::tree::{Node, Template};
use super::{code, delimited};
use crate::text::Span;
use crate::text::search::has;
use crate::text::wording::{UnknownName, did_you_mean};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;
use std::sync::LazyLock;

/// What is known about a file's language before it is read.
#[derive(Clone, Copy, Default)]
pub struct LanguageHints<'a> {
    /// The file's name, in lower case.
    pub file_name: &'a str,
    pub dialect: Option<&'static Dialect>,
    /// The delimiters of a value tag, in place of the dialect's own.
    pub delimiters: Option<[&'a str; 2]>,
}

/// What a file holds, as far as templates go.
pub enum Guess<'s> {
    Html {
        openers: Openers,
        /// Besides values it has sections, which can all be amp-mustache's own.
        has_sections: bool,
    },
    Template(Template<'s>),
}

impl Dialect {
    pub fn named(name: &str) -> Result<&'static Self, UnknownName> {
        let names = || DIALECTS.iter().flat_map(|dialect| dialect.names).copied();
        DIALECTS.iter().copied().find(|dialect| dialect.names.contains(&name)).ok_or_else(|| {
            let all = || format!("choose from {}", names().collect::<Vec<_>>().join(", "));
            UnknownName::new("dialect", name, did_you_mean(name, names()).unwrap_or_else(all))
        })
    }

    /// The dialects that a file of this name can be in, the likeliest first.
    pub fn for_file(name: &str) -> impl Iterator<Item = &'static Self> {
        fn last_part(name: &str) -> &str {
            name.bytes().rposition(|byte| byte == b'.').map_or(name, |dot| &name[dot + 1..])
        }
        static BY_LAST_PART: LazyLock<FxHashMap<&str, Vec<(&str, &Dialect)>>> =
            LazyLock::new(|| {
                let mut table = FxHashMap::<_, Vec<_>>::default();
                for &dialect in DIALECTS {
                    for &extension in dialect.extensions {
                        table.entry(last_part(extension)).or_default().push((extension, dialect));
                    }
                }
                table
            });
        let candidates = BY_LAST_PART.get(last_part(name)).into_iter().flatten();
        candidates.filter_map(move |&(extension, dialect)| {
            name.strip_suffix(extension)?.ends_with('.').then_some(dialect)
        })
    }

    fn shown_in(source: &str) -> Vec<&'static Self> {
        DIALECTS.iter().copied().filter(|dialect| dialect.shows_in(source)).collect()
    }

    fn shows_in(&self, source: &str) -> bool {
        self.signs.iter().any(|sign| source.contains(sign))
    }

    fn parse<'s>(&'static self, source: &'s str, delimiters: Option<[&'s str; 2]>) -> Template<'s> {
        self.read(source, delimiters, false)
    }

    fn read<'s>(
        &'static self,
        source: &'s str,
        delimiters: Option<[&'s str; 2]>,
        is_guessed: bool,
    ) -> Template<'s> {
        let mut template = Template {
            source,
            dialect: self,
            delimiters,
            parts: Vec::new(),
            unread: Vec::new(),
            unprinted: Vec::new(),
            is_guessed,
            words: OnceCell::new(),
            flags: FxHashSet::default(),
            is_only_mustache: OnceCell::new(),
            has_includes: OnceCell::new(),
        };
        match self.syntax {
            Syntax::Delimited { words, .. } => delimited::parse(&mut template, words),
            Syntax::Code(host) => code::parse(&mut template, Span::whole(source), host),
        }
        template
    }
}

impl<'a> LanguageHints<'a> {
    /// Whether the user has said that the file is no template.
    pub fn is_plain_html(&self) -> bool {
        self.dialect.is_some_and(|dialect| dialect.names == NONE.names) && self.delimiters.is_none()
    }

    /// Whether only the content can say what the language is.
    pub fn is_unknown(&self) -> bool {
        !self.is_given() && Dialect::for_file(self.file_name).next().is_none()
    }

    /// Whether the user has said what the language is.
    pub fn is_given(&self) -> bool {
        self.dialect.is_some() || self.delimiters.is_some()
    }

    /// Parses the file if it is a template, but puts off the work for a page that has only mustache's sections.
    pub fn guess(&self, source: &'a str) -> Guess<'a> {
        let html = |openers, has_sections| Guess::Html { openers, has_sections };
        if !self.is_unknown() {
            return self
                .parse(source)
                .map_or_else(|| html(Openers::of(source), false), Guess::Template);
        }
        let openers = Openers::of(source);
        let samples = openers.samples(source);
        match &Dialect::shown_in(&samples)[..] {
            [only] if only.has_only_mustache_tags(&samples) => html(openers, true),
            shown => match self.first_with_block(shown, source) {
                Some(template) if !template.is_only_mustache() => Guess::Template(template),
                template => html(openers, template.is_some()),
            },
        }
    }

    /// Parses the file as a template. None if it is HTML with no more than values in it.
    pub fn parse(&self, source: &'a str) -> Option<Template<'a>> {
        let by_name = || {
            let candidates = || Dialect::for_file(self.file_name);
            // `.tpl` is several languages' extension, whereas `.blade.php` outranks `.php`.
            let is_shown = |dialect: &&Dialect| !dialect.is_code() && dialect.shows_in(source);
            candidates().find(is_shown).or_else(|| candidates().next())
        };
        let has_php = self.file_name.ends_with(".tpl") && has(source, "<?php");
        match self.dialect.or_else(|| by_name().filter(|_| !has_php)) {
            _ if self.is_plain_html() => None,
            Some(dialect) if dialect.hosts_others => {
                self.by_content(source).or_else(|| Some(dialect.parse(source, None)))
            }
            Some(dialect) => Some(dialect.parse(source, self.delimiters)),
            None => self.by_content(source),
        }
    }

    fn by_content(&self, source: &'a str) -> Option<Template<'a>> {
        self.first_with_block(&Dialect::shown_in(&Openers::of(source).samples(source)), source)
    }

    /// The file in the first of these dialects that finds a whole block in it. A single tag may be mere text.
    fn first_with_block(
        &self,
        shown: &[&'static Dialect],
        source: &'a str,
    ) -> Option<Template<'a>> {
        let mut parsed = shown.iter().map(|dialect| dialect.read(source, self.delimiters, true));
        let has_block = |template: &Template| {
            let is_block = |node: &Node| {
                matches!(node, Node::Choice(_) | Node::Loop(_) | Node::Escape(..) | Node::Doubt)
            };
            template.dialect.is_code()
                || template.parts.len() > 1
                || template.parts.iter().flatten().any(is_block)
        };
        parsed.find(has_block).or_else(|| Some(NONE.parse(source, Some(self.delimiters?))))
    }
}
