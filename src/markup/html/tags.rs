//! What HTML's parser does differently for certain tags.

use crate::text::Span;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// How the content of an element is read.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ContentModel {
    #[default]
    Markup,
    /// It has no content and no end tag.
    Void,
    /// Tags in it are text. That goes for `<noscript>` too, since AMP needs scripts.
    RawText,
}

#[derive(Default)]
pub struct Rules {
    pub content: ContentModel,
    /// The open elements that this start tag ends.
    pub ends: Vec<TagName>,
    /// This start tag ends any SVG or MathML that is still open.
    pub leaves_foreign_content: bool,
    /// Even in SVG or MathML, its children are HTML.
    pub holds_html: bool,
}

const VOID: &str =
    "area base basefont bgsound br col embed hr img input keygen link meta param source track wbr";
const RAW_TEXT: &str = "script style textarea title xmp iframe noembed noframes noscript";
const NEVER_FOREIGN: &str = "b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 \
    head hr i img li listing menu meta nobr ol p pre ruby s small span strike strong sub sup \
    table tt u ul var";
const INTEGRATION_POINTS: &str = "foreignobject desc title mi mo mn ms mtext";

/// Start tags, and the elements that they end.
const IMPLIED_END_TAGS: &[(&str, &str)] = &[
    ("body", "head"),
    ("li", "li p"),
    ("dt dd", "dt dd p"),
    ("option", "option"),
    ("optgroup", "option optgroup"),
    ("td th", "td th p"),
    ("tr", "tr td th p"),
    ("tbody tfoot", "thead tbody tr td th p"),
    (
        "address article aside blockquote details div dl fieldset figure footer form h1 h2 h3 h4 h5 h6 \
         header hr main menu nav ol p pre section table ul",
        "p",
    ),
];

/// The start of a name as one number, whatever its case. Every name above fits whole.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TagName(u128);

impl TagName {
    pub const LENGTH: usize = 16;

    pub const fn of(name: &str) -> Self {
        Self::of_bytes(name.as_bytes())
    }

    const fn of_bytes(name: &[u8]) -> Self {
        let mut bytes = [0; Self::LENGTH];
        let length = if name.len() < Self::LENGTH { name.len() } else { Self::LENGTH };
        bytes.split_at_mut(length).0.copy_from_slice(name.split_at(length).0);
        Self::folded(bytes, length)
    }

    #[inline(always)]
    pub fn at(text: &[u8], name: Span) -> Self {
        match text[name.start()..].first_chunk() {
            Some(&bytes) => Self::folded(bytes, name.len()),
            None => Self::of_bytes(&text[name.range()]),
        }
    }

    const fn folded(mut bytes: [u8; Self::LENGTH], length: usize) -> Self {
        bytes.make_ascii_lowercase();
        let mask = if length < Self::LENGTH { (1 << (8 * length)) - 1 } else { u128::MAX };
        Self(u128::from_le_bytes(bytes) & mask)
    }

    pub fn digest(self) -> u8 {
        ((self.0 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8
    }
}

#[inline]
pub fn rules(name: TagName) -> &'static Rules {
    static TABLE: LazyLock<(FxHashMap<TagName, Rules>, Rules)> = LazyLock::new(|| {
        let names = |list: &'static str| list.split_ascii_whitespace().map(TagName::of);
        let mut table = FxHashMap::<TagName, Rules>::default();
        let mut set = |list, change: &dyn Fn(&mut Rules)| {
            names(list).for_each(|name| change(table.entry(name).or_default()))
        };
        set(VOID, &|rules| rules.content = ContentModel::Void);
        set(RAW_TEXT, &|rules| rules.content = ContentModel::RawText);
        set(NEVER_FOREIGN, &|rules| rules.leaves_foreign_content = true);
        set(INTEGRATION_POINTS, &|rules| rules.holds_html = true);
        for (starts, ended) in IMPLIED_END_TAGS {
            set(starts, &|rules| rules.ends = names(ended).collect());
        }
        (table, Rules::default())
    });
    let (special, ordinary) = &*TABLE;
    special.get(&name).unwrap_or(ordinary)
}

pub fn content(name: &[u8]) -> ContentModel {
    rules(TagName::of_bytes(name)).content
}
