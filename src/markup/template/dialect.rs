//! What a template language is made of, and how one is chosen for a file.

use super::code::{self, HostLanguage};
use super::delimited;
use super::dialects::{DIALECTS, NONE};
use super::openers::Openers;
use super::tree::{Node, Template};
use crate::text::Span;
use crate::text::search::{self, has};
use crate::text::wording::{UnknownName, did_you_mean};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;
use std::sync::LazyLock;

pub struct Dialect {
    /// What `--dialect` takes.
    pub names: &'static [&'static str],
    /// Endings of file names, without the first dot.
    pub extensions: &'static [&'static str],
    /// Text that gives it away in a file whose name says nothing.
    pub(super) signs: &'static [&'static str],
    pub(super) syntax: Syntax,
    /// Elements such as `<my-switch>` are turned into others, and their attributes may mean anything.
    pub has_components: bool,
    /// amp-mustache's own tags are among its tags.
    pub(super) extends_mustache: bool,
    /// Its files often have another dialect's tags, which then decide.
    pub(super) hosts_others: bool,
    /// Its files far more often show AMP than use it, so a walk passes over them.
    pub is_prose: bool,
    /// The language of the code in its tags.
    pub(super) host: HostLanguage,
}

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    /// Markup with tags in it. Of two delimiters that match, the longer opener wins. The first one
    /// is that of a value, which custom delimiters replace.
    Delimited { delimiters: &'static [Delimiter<'static>], words: Words },
    /// A program with markup in its strings.
    Code(HostLanguage),
}

/// The first words of tags, in lower case and parted by spaces, by what they do.
pub(super) type Words = &'static [(Role, &'static str)];

/// An opener, a closer, and what stands between them.
#[derive(Clone, Copy)]
pub(super) struct Delimiter<'a>(pub &'a str, pub &'a str, pub Body);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Body {
    Value,
    Comment,
    /// Text in which tags mean nothing.
    Raw,
    /// The opener alone prints this.
    Escape(&'static str),
    /// One of the dialect's words and its argument, or else a value.
    Keyword,
    /// Statements whose blocks are in braces.
    Script,
    /// Statements, one a line, whose blocks end with a word.
    Lines,
    /// Statements with no marks between them, whose words are reserved.
    Reserved,
    /// Blade's `@word(argument)`.
    Directive,
    /// Razor's `@`, and the braces of its blocks.
    Razor,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    If,
    Unless,
    ElseIf,
    Else,
    Switch,
    Case,
    Loop,
    /// What follows, to the end of the loop's body, is left out of the last pass.
    Separator,
    /// Its content is printed once.
    Block,
    /// Its content is printed elsewhere.
    Capture,
    /// With `=` it prints nothing, and without it is a capture.
    Assign,
    /// These two last until `end` and the same word.
    Comment,
    Raw,
    End,
    Silent,
    /// It changes the flow in a way that is not followed.
    Jump,
}

/// What is known about a file's language before it is read.
#[derive(Clone, Copy, Default)]
pub struct Language<'a> {
    /// In lower case.
    pub file_name: &'a str,
    pub dialect: Option<&'static Dialect>,
    /// Those of a value tag, in place of the dialect's own.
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

    pub fn is_code(&self) -> bool {
        matches!(self.syntax, Syntax::Code(_))
    }

    fn shown_in(source: &str) -> Vec<&'static Self> {
        if source.is_empty() {
            return Vec::new();
        }
        // A sign cannot be there unless each pair of its bytes is, and that rules out most.
        let slot =
            |&[first, second]: &[u8; 2]| (usize::from(first) * 37 + usize::from(second)) % 2048;
        let mut is_present = [false; 2048];
        source.as_bytes().array_windows().for_each(|pair| is_present[slot(pair)] = true);
        let has_pairs =
            |sign: &str| sign.as_bytes().array_windows().all(|pair| is_present[slot(pair)]);
        let is_shown = |dialect: &&Self| {
            dialect.signs.iter().any(|sign| has_pairs(sign) && search::find(source, sign).is_some())
        };
        DIALECTS.iter().copied().filter(is_shown).collect()
    }

    fn has_only_mustache_tags(&self, source: &str) -> bool {
        let helpers = ["{{else", "{{~", "{{#if ", "{{#each ", "{{#>"];
        let bytes = source.as_bytes();
        let is_helper = |at: usize| {
            bytes[..at].ends_with(b"\\")
                || helpers.iter().any(|sign| source[at..].starts_with(sign))
        };
        let mut braces = memchr::memchr_iter(b'{', bytes);
        self.extends_mustache && !braces.any(|at| bytes[at..].starts_with(b"{{") && is_helper(at))
    }

    fn shows_in(&self, source: &str) -> bool {
        self.signs.iter().any(|sign| has(source, sign))
    }

    fn parse<'s>(&'static self, source: &'s str, delimiters: Option<[&'s str; 2]>) -> Template<'s> {
        let mut template = Template {
            source,
            dialect: self,
            delimiters,
            parts: Vec::new(),
            unread: Vec::new(),
            unprinted: Vec::new(),
            is_guessed: false,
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

impl<'a> Language<'a> {
    /// Whether the user has said that the file is no template.
    pub fn is_finished(&self) -> bool {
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

    /// As `parse`, but it puts off the work for a page that has only mustache's sections.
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

    /// None if the file is HTML with no more than values in it.
    pub fn parse(&self, source: &'a str) -> Option<Template<'a>> {
        let by_name = || {
            let candidates = || Dialect::for_file(self.file_name);
            // `.tpl` is several languages' extension, whereas `.blade.php` outranks `.php`.
            let is_shown = |dialect: &&Dialect| !dialect.is_code() && dialect.shows_in(source);
            candidates().find(is_shown).or_else(|| candidates().next())
        };
        let has_php = self.file_name.ends_with(".tpl") && has(source, "<?php");
        match self.dialect.or_else(|| by_name().filter(|_| !has_php)) {
            _ if self.is_finished() => None,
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

    /// A page may mention a tag in its text, so only a whole block shows that it is a template.
    fn first_with_block(
        &self,
        shown: &[&'static Dialect],
        source: &'a str,
    ) -> Option<Template<'a>> {
        let mut parsed = shown
            .iter()
            .map(|dialect| Template { is_guessed: true, ..dialect.parse(source, self.delimiters) });
        let has_block = |template: &Template| {
            let is_block = |node: &Node| matches!(node, Node::Choice(_) | Node::Loop(_));
            template.dialect.is_code() || template.parts.iter().flatten().any(is_block)
        };
        parsed.find(has_block).or_else(|| Some(NONE.parse(source, Some(self.delimiters?))))
    }
}

impl<'s> Template<'s> {
    pub(super) fn all_delimiters(&self) -> Vec<Delimiter<'s>> {
        let Syntax::Delimited { delimiters, .. } = self.dialect.syntax else { return Vec::new() };
        let mut all: Vec<Delimiter> = delimiters.into();
        match (self.delimiters, all.first_mut()) {
            (None, _) => {}
            (Some([open, close]), Some(first)) => *first = Delimiter(open, close, first.2),
            (Some([open, close]), None) => all.push(Delimiter(open, close, Body::Value)),
        }
        all.sort_by_key(|delimiter| std::cmp::Reverse(delimiter.0.len()));
        all
    }

    /// Whether this text, put in the source, needs no escapes there.
    pub(super) fn prints_as_written(&self, text: &str) -> bool {
        let needs_escape =
            self.dialect.is_code() && text.contains(['\'', '"', '`', '\\', '$', '%', '\n', '\r']);
        !needs_escape && !self.all_delimiters().iter().any(|delimiter| text.contains(delimiter.0))
    }

    /// Whether its tags can all be amp-mustache's own.
    pub fn is_only_mustache(&self) -> bool {
        *self.is_only_mustache.get_or_init(|| self.dialect.has_only_mustache_tags(self.source))
    }

    /// Whether other files may supply parts of the page.
    pub fn has_includes(&self) -> bool {
        let is_plain = |delimiter: &Delimiter| {
            ["{{", "{%", "*|", "%%", "<%"].contains(&delimiter.0) && delimiter.2 != Body::Value
        };
        self.dialect.has_components
            || !self.all_delimiters().iter().any(is_plain)
            || *self
                .has_includes
                .get_or_init(|| super::has_includes(self.source, &Openers::of(self.source)))
    }
}
