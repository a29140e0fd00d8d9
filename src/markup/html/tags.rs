//! What HTML's parser does differently for certain tags.

use super::Namespace;
use super::name_key::NameKey;
use super::tokenizer::Name;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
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

#[derive(Clone, Copy, Default)]
pub(super) struct TagRules {
    pub content: ContentModel,
    /// The namespace that the element is in when it stands in HTML.
    pub namespace: Namespace,
    /// A bit of its own, if another start tag can end it.
    pub bit: u16,
    /// The bits of the open elements that this start tag ends.
    pub ends: u16,
    /// This start tag ends any SVG or MathML that is still open.
    pub leaves_foreign_content: bool,
    /// Even in SVG or MathML, its children are HTML.
    pub holds_html: bool,
    pub holds_template: bool,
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

/// The rules for each tag that has any, by its name's key. Long names can share a key.
#[derive(Default)]
pub(super) struct TagTable(FxHashMap<NameKey, SmallVec<[(&'static str, TagRules); 1]>>);

pub(super) static TABLE: LazyLock<TagTable> = LazyLock::new(|| {
    let mut table = TagTable::default();
    table.set(VOID, |rules| rules.content = ContentModel::Void);
    table.set(RAW_TEXT, |rules| rules.content = ContentModel::RawText);
    table.set(NEVER_FOREIGN, |rules| rules.leaves_foreign_content = true);
    table.set(INTEGRATION_POINTS, |rules| rules.holds_html = true);
    table.set("template script", |rules| rules.holds_template = true);
    table.set("svg", |rules| rules.namespace = Namespace::Svg);
    table.set("math", |rules| rules.namespace = Namespace::MathMl);
    let mut bits = (0..u16::BITS).map(|shift| 1 << shift);
    for (starts, ended) in IMPLIED_END_TAGS {
        let mut ends = 0;
        table.set(ended, |rules| {
            if rules.bit == 0 {
                rules.bit = bits.next().expect("few end tags are implied");
            }
            ends |= rules.bit;
        });
        table.set(starts, |rules| rules.ends = ends);
    }
    table
});

impl TagTable {
    fn set(&mut self, names: &'static str, mut change: impl FnMut(&mut TagRules)) {
        for name in names.split_ascii_whitespace() {
            let rows = self.0.entry(NameKey::of(name.as_bytes())).or_default();
            let index = rows.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                rows.push((name, TagRules::default()));
                rows.len() - 1
            });
            change(&mut rows[index].1);
        }
    }

    #[inline]
    pub fn rules(&self, text: &[u8], name: Name) -> TagRules {
        let mut rows = self.0.get(&name.key).into_iter().flatten();
        let row = rows.find(|(known, _)| name.is(text, name.key, || known.as_bytes()));
        row.map_or(TagRules::default(), |(_, rules)| *rules)
    }
}

pub fn content(name: &str) -> ContentModel {
    TABLE.rules(name.as_bytes(), Name::of(name)).content
}
