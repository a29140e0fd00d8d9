//! What a template language is made of.

pub struct Dialect {
    /// What `--dialect` takes.
    pub names: &'static [&'static str],
    /// Endings of file names, without the first dot.
    pub extensions: &'static [&'static str],
    /// Text that gives it away in a file whose name says nothing.
    pub(super) signs: &'static [&'static str],
    pub(super) syntax: Syntax,
    pub(super) spacing: Spacing,
    /// How a comment begins and ends inside one of its tags, as `/*` and `*/` do in Go's.
    pub(super) inner_comments: &'static [(&'static str, &'static str)],
    /// Whether a tag must fit on one line, and is text if it does not.
    pub(super) has_one_line_tags: bool,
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

#[derive(Clone, Copy, PartialEq)]
pub enum HostLanguage {
    Php,
    /// JavaScript or TypeScript, with elements.
    Jsx,
    TypeScript,
}

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    /// Markup with tags in it. Of two delimiters that match, the longer opener wins. The first one
    /// is that of a value, which custom delimiters replace.
    Delimited { delimiters: &'static [Delimiter<'static>], words: &'static [Words] },
    /// A program with markup in its strings.
    Code(HostLanguage),
}

/// The first words of tags, in lower case and parted by spaces, by what they do.
pub(super) type Words = &'static [(Role, &'static str)];

/// The white space that a tag takes along.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// What is trimmed before a tag, by the mark after its opener, as in `{%-`.
    pub before: &'static [(char, Trim)],
    /// What is trimmed after a tag, by the mark before its closer.
    pub after: &'static [(char, Trim)],
    /// What a statement or a comment takes if it has no mark.
    pub statements: Trim,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trim {
    Nothing,
    /// Spaces and tabs.
    Blanks,
    /// Spaces and tabs that follow a line break or another tag.
    Indent,
    LineBreak,
    BlanksAndLineBreak,
    /// The tag's whole line, if nothing else is on it.
    OwnLine,
    All,
}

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
    /// A keyword whose tag ends at the first closer, even inside quotes or brackets.
    BareKeyword,
    /// Statements whose blocks are in braces.
    Script,
    /// Statements, one a line, whose blocks end with a word.
    Lines,
    /// Statements with no marks between them, whose words are reserved.
    Reserved,
    /// Blade's `@word(argument)`.
    Directive,
    /// Razor's `@`.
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
    /// It begins what a block prints in place of its content, if that fails.
    Catch,
    /// It begins what a block prints in either case.
    Finally,
    /// Its content is printed elsewhere.
    Capture,
    /// With `=` it prints nothing, and without it is a capture.
    Assign,
    /// Its content prints nothing, up to `end` and the same word.
    Comment,
    /// Its content is text, up to `end` and the same word.
    Raw,
    End,
    Silent,
    /// It ends a case of a switch, or else jumps.
    Break,
    /// It changes the flow, or what a block has printed, in a way that is not followed.
    Unfollowed,
}

impl Dialect {
    pub fn is_code(&self) -> bool {
        matches!(self.syntax, Syntax::Code(_))
    }

    pub(super) fn has_only_mustache_tags(&self, source: &str) -> bool {
        let helpers = ["{{else", "{{~", "{{#if ", "{{#each ", "{{#>", "{{="];
        let bytes = source.as_bytes();
        let is_helper = |at: usize| {
            bytes[..at].ends_with(b"\\")
                || helpers.iter().any(|sign| source[at..].starts_with(sign))
        };
        let mut braces = memchr::memchr_iter(b'{', bytes);
        self.extends_mustache && !braces.any(|at| bytes[at..].starts_with(b"{{") && is_helper(at))
    }
}
