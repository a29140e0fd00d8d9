//! What AMP's validator takes in an email. Whatever is not listed is refused. A list of names is
//! in lower case, and parted by single spaces.
//!
//! Source: the rules for AMP4EMAIL in the validator's engine, revision 1188, from
//! `validator/validator-main.protoascii`, `validator-css.protoascii` and each extension's own.

pub mod attributes;
pub mod css;
pub mod extensions;
pub mod tags;

/// One use of a tag. A tag with several is judged by the last that selects it, or else by the first
/// that needs no selecting.
pub struct TagSpec {
    pub names: &'static str,
    /// The parent that it needs. A later use of a tag without a selecting attribute is selected by this.
    pub parent: Option<&'static str>,
    /// An ancestor that it needs.
    pub inside: Option<&'static str>,
    /// Ancestors that it may not have: each a tag, and any attributes that make it so.
    pub not_inside: &'static [&'static str],
    pub is_unique: bool,
    /// If every email's head needs one, how it is written.
    pub required: Option<&'static str>,
    pub extension: Option<&'static str>,
    /// Empty unless it is a component that has a size.
    pub layouts: &'static str,
    /// These win over the attributes of components and the global ones.
    pub attributes: &'static [AttributeSpec],
    pub children: Children,
    pub text: Text,
}

/// What an element's child elements must be. An empty list allows any tag.
pub struct Children {
    pub count: Option<usize>,
    pub first: &'static str,
    pub all: &'static str,
}

/// What the text of a `<script>` or a `<style>` must be. Empty text always passes.
#[derive(Clone, Copy, PartialEq)]
pub enum Text {
    Any,
    Nothing,
    /// Only line breaks.
    NoCode,
    /// Anything but `<!--`.
    NoComment,
    /// A state's JSON, which has no `<!--` either, and has a limit.
    State,
    Boilerplate,
    StyleSheet,
}

pub struct AttributeSpec {
    pub names: &'static str,
    pub presence: Presence,
    pub value: Value,
    /// This applies to a value with amp-mustache's tags too.
    pub refuses: Refuses,
    /// Other attributes that must then be there.
    pub needs: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Optional,
    Required,
    /// It counts as there for an attribute that needs it.
    Implied,
    /// Its name selects this use of the tag.
    Selects,
    /// Its name and its value do.
    SelectsByValue,
}

#[derive(Clone, Copy)]
pub enum Value {
    Any,
    /// Empty, or the attribute's own name.
    Flag,
    OneOf(&'static str),
    OneOfAnyCase(&'static str),
    /// A pattern for the whole value, and what it means.
    Matches(&'static str, &'static str),
    Url(&'static UrlSpec),
    Css,
    TemplateId,
}

pub struct UrlSpec {
    pub schemes: &'static str,
    pub may_be_relative: bool,
    pub may_be_empty: bool,
}

#[derive(Clone, Copy)]
pub enum Refuses {
    Nothing,
    /// Any word of these lists among the value's words, in any case. A last `*` stands for any ending.
    Words(&'static [&'static str]),
    /// A word that only AMP may give a class, in lower case.
    InternalClass,
    /// The query parameter that AMP adds, and mustache's tags as far as the variant says.
    SourceOrigin(Mustache),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mustache {
    Anywhere,
    /// One tag may be the whole value.
    Whole,
    Never,
}

const TAG: TagSpec = TagSpec {
    names: "",
    parent: None,
    inside: None,
    not_inside: &[],
    is_unique: false,
    required: None,
    extension: None,
    layouts: "",
    attributes: &[],
    children: ANY_CHILDREN,
    text: Text::Any,
};

const ANY_CHILDREN: Children = Children { count: None, first: "", all: "" };

const fn any(names: &'static str) -> AttributeSpec {
    with(names, Value::Any)
}

const fn flag(names: &'static str) -> AttributeSpec {
    with(names, Value::Flag)
}

const fn with(names: &'static str, value: Value) -> AttributeSpec {
    AttributeSpec {
        names,
        presence: Presence::Optional,
        value,
        refuses: Refuses::Nothing,
        needs: "",
    }
}

impl AttributeSpec {
    const fn is(self, presence: Presence) -> Self {
        Self { presence, ..self }
    }

    const fn refusing(self, refuses: Refuses) -> Self {
        Self { refuses, ..self }
    }

    const fn needing(self, needs: &'static str) -> Self {
        Self { needs, ..self }
    }
}
