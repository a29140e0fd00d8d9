//! The browser's, AMP's and the page's rules for the three properties, ordered and indexed for the cascade.

use super::conditions::{holds, media_holds};
use super::properties::{Effect, Property};
use crate::markup::css::{self, Declaration, StyleRule, declarations};
use crate::markup::html::{Document, Element};
use crate::runtime::dom::{
    COMPONENT_CLASS, ComplexSelector, LiveNode, Truth, may_be_implied, parse_selectors,
};
use crate::text::wording::abridged;
use rustc_hash::FxHashMap;
use selectors::parser::{Combinator, Component};
use smallvec::SmallVec;
use std::rc::Rc;

/// AMP removes these sheets or their effect as it starts, or they are a copy of its own.
const AMP_SHEETS: &[&str] = &[
    "amp-boilerplate",
    "amp4email-boilerplate",
    "amp4ads-boilerplate",
    "amp-runtime",
    "amp-extension",
];
/// Each `&` in a nested rule repeats all the selectors around it.
const LONGEST_SELECTOR: usize = 1 << 16;

/// Where a declaration stands in the cascade, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Browser,
    Sheet,
    Inline,
    Animation,
    ImportantSheet,
    ImportantInline,
    ImportantBrowser,
}

/// A declaration as a failure names it.
#[derive(Debug, PartialEq)]
pub struct RuleText {
    /// Such as "AMP's rule `[hidden] { display: none }`".
    pub text: String,
    /// Where it is in the page's source, if it is there.
    pub offset: Option<usize>,
}

/// One selector of a rule, with what the rule does to one property.
pub struct Entry {
    pub selector: ComplexSelector,
    pub property: Property,
    pub effect: Effect,
    pub level: Level,
    /// Whether the conditions around the rule hold.
    pub applies: Truth,
    /// Whether another window could change that.
    pub has_media_query: bool,
    pub rule: Rc<RuleText>,
}

#[derive(Default)]
pub struct StyleSheet {
    /// The width of the window that its media queries were judged for.
    pub width: u32,
    /// The classes that the page's own rules for these properties name, each with whether it can act on
    /// elements outside the one that has it.
    pub classes: FxHashMap<String, bool>,
    /// The weakest first.
    entries: Vec<Entry>,
    /// The entries by something that their last compound selector needs, for each kind of [`Need`].
    index: [FxHashMap<String, Vec<usize>>; 5],
    unindexed: Vec<usize>,
    /// The animations that change one of the properties.
    animations: Vec<(String, Property)>,
}

/// What a selector can need of an element, the rarest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Id,
    Class,
    Attribute,
    Tag,
    ParentTag,
}

/// Whose rules a document holds.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Browser,
    Amp,
    Page,
}

impl StyleSheet {
    pub fn new(page: &Document, width: u32) -> Self {
        let mut sheet = Self { width, ..Self::default() };
        let browser = concat!("<style>", include_str!("browser.css"));
        sheet.add(&Document::parse(browser), Owner::Browser);
        sheet.add(&Document::parse(concat!("<style>", include_str!("amp.css"))), Owner::Amp);
        sheet.add(page, Owner::Page);
        sheet.entries.sort_by_key(|entry| (entry.level, entry.selector.specificity()));
        for (place, entry) in sheet.entries.iter().enumerate() {
            match rarest_need(&entry.selector) {
                Some((need, name)) => {
                    sheet.index[need as usize].entry(name.into()).or_default().push(place)
                }
                None => sheet.unindexed.push(place),
            }
        }
        sheet
    }

    /// The entries that may match an element, the strongest first.
    pub fn candidates(
        &self,
        node: &LiveNode,
        parent: &str,
    ) -> impl Iterator<Item = &Entry> + Clone {
        let classes = node.classes().chain(node.is_amp().then_some(COMPONENT_CLASS));
        let names = (node.attributes.iter().map(|(name, _)| (Need::Attribute, &**name)))
            .chain(classes.map(|class| (Need::Class, class)))
            .chain(node.get("id").map(|id| (Need::Id, id)))
            .chain([(Need::Tag, &*node.name), (Need::ParentTag, parent)]);
        let indexed =
            names.filter_map(|(need, name)| self.index[need as usize].get(name)).flatten();
        let mut places: SmallVec<[usize; 16]> = indexed.chain(&self.unindexed).copied().collect();
        places.sort_unstable();
        places.into_iter().rev().map(|place| &self.entries[place])
    }

    fn add(&mut self, document: &Document, owner: Owner) {
        let is_live = |style: Element| {
            !AMP_SHEETS.iter().any(|name| style.has(name))
                && !style.ancestors().any(|outer| outer.is_any(&["noscript", "template"]))
        };
        let mut rules = css::rules(document);
        rules.retain(|rule| is_live(document.element(rule.sheet)));
        for rule in &rules {
            let keyframes = rule.outer.last().and_then(|outer| outer.split_once("keyframes"));
            if let Some((_, name)) = keyframes.filter(|(start, _)| start.starts_with('@')) {
                let block = declarations(rule.block);
                let changed = Property::ALL.into_iter().filter(|it| it.winner(&block).is_some());
                self.animations.extend(changed.map(|it| (name.trim().to_ascii_lowercase(), it)));
            }
        }
        rules.iter().for_each(|rule| self.add_rule(rule, document, owner));
    }

    fn add_rule(&mut self, rule: &StyleRule, document: &Document, owner: Owner) {
        let block = declarations(rule.block);
        let declared = Vec::from_iter(self.effects(&block, Level::Sheet, Level::ImportantSheet));
        let parsed =
            (!declared.is_empty()).then(|| parse_selectors(&whole_selector(rule)?)).flatten();
        let Some(parsed) = parsed else { return };
        let media = document.element(rule.sheet).value("media");
        let conditions = rule.outer.iter().map(|outer| holds(outer, self.width));
        let applies = (conditions
            .chain(media.iter().map(|queries| media_holds(queries, self.width))))
        .fold(if parsed.may_be_invalid { Truth::Maybe } else { Truth::Yes }, Truth::min);
        let has_media_query =
            media.is_some() || rule.outer.iter().any(|it| it.starts_with("@media"));
        let all = rule.outer.iter().copied().chain(split_list(rule.selectors));
        let is_judged = declared.iter().any(|(_, _, effect, _)| *effect != Effect::Unknown);
        for selectors in all.filter(|_| owner == Owner::Page && is_judged) {
            let reaches_out = selectors.contains(['+', '~', '&']) || selectors.contains(":has(");
            for class in (StyleRule { selectors, outer: Vec::new(), ..*rule }).classes() {
                *self.classes.entry(class).or_default() |= reaches_out;
            }
        }
        for (property, declaration, effect, level) in declared {
            let level = match (owner, declaration.is_important) {
                (Owner::Browser, false) => Level::Browser,
                (Owner::Browser, true) => Level::ImportantBrowser,
                _ => level,
            };
            // A comma in a string or a comment may upset the pairing, which only messages depend on.
            let written = split_list(rule.selectors).chain(std::iter::repeat(rule.selectors));
            for (selector, written) in
                parsed.list.slice().iter().zip(written).filter(|(it, _)| !it.has_pseudo_element())
            {
                let (selector, rule) = (
                    selector.clone(),
                    describe(rule, written, declaration, document, owner).into(),
                );
                self.entries.push(Entry {
                    selector,
                    property,
                    effect,
                    level,
                    applies,
                    has_media_query,
                    rule,
                });
            }
        }
    }

    /// What a block does to each property, given the levels of its plain and its important declarations.
    pub fn effects<'b>(
        &self,
        block: &'b [Declaration],
        plain: Level,
        important: Level,
    ) -> impl Iterator<Item = (Property, &'b Declaration, Effect, Level)> {
        let direct = Property::ALL.into_iter().filter_map(move |property| {
            let (declaration, effect) = property.winner(block)?;
            Some((
                property,
                declaration,
                effect,
                if declaration.is_important { important } else { plain },
            ))
        });
        let starters =
            block.iter().filter(|it| it.property.trim_end_matches("-name").ends_with("animation"));
        let animated = starters.flat_map(|declaration| {
            let is_named = |name: &str| declaration.value.split(' ').any(|word| word == name);
            let started = self.animations.iter().filter(move |(name, _)| is_named(name));
            started.map(move |&(_, property)| {
                (property, declaration, Effect::Unknown, Level::Animation)
            })
        });
        direct.chain(animated)
    }
}

/// A nested rule's selectors, with those of the rules around it put in.
fn whole_selector(rule: &StyleRule) -> Option<String> {
    let mut all = rule
        .outer
        .iter()
        .chain([&rule.selectors])
        .filter(|it| !it.starts_with('@') && !it.is_empty());
    let outermost = all.next()?.to_string();
    all.try_fold(outermost, |outer, inner| {
        let outer = format!(":is({outer})");
        ((inner.matches(['&', ',']).count() + 1) * outer.len() < LONGEST_SELECTOR).then_some(())?;
        let whole = |part: &str| {
            if part.contains('&') { part.replace('&', &outer) } else { format!("{outer} {part}") }
        };
        Some(split_list(inner).map(whole).collect::<Vec<_>>().join(","))
    })
}

/// The selectors of a list.
fn split_list(selectors: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let parts = selectors.split(move |c: char| {
        depth += i32::from(c == '(' || c == '[') - i32::from(c == ')' || c == ']');
        c == ',' && depth == 0
    });
    parts.map(str::trim)
}

fn describe(
    rule: &StyleRule,
    written: &str,
    declaration: &Declaration,
    document: &Document,
    owner: Owner,
) -> RuleText {
    let selectors = abridged(written, 100);
    let conditions: String =
        rule.outer.iter().map(|outer| format!(" in `{}`", abridged(outer, 60))).collect();
    let whose = match owner {
        Owner::Browser => "the browser's rule ",
        Owner::Amp => "AMP's rule ",
        Owner::Page => "",
    };
    let written = if written.is_empty() { rule.block } else { written };
    RuleText {
        text: format!(
            "{whose}`{selectors} {{ {}: {} }}`{conditions}",
            declaration.property, declaration.value
        ),
        offset: (owner == Owner::Page)
            .then(|| written.as_ptr().addr() - document.source.as_ptr().addr()),
    }
}

fn rarest_need(selector: &ComplexSelector) -> Option<(Need, &str)> {
    let mut components = selector.iter();
    let needs = components.by_ref().filter_map(|component| match component {
        Component::ID(name) => Some((Need::Id, &*name.0)),
        Component::Class(name) => Some((Need::Class, &*name.0)),
        Component::LocalName(name) => Some((Need::Tag, &*name.lower_name.0)),
        Component::AttributeInNoNamespaceExists { local_name_lower: name, .. }
        | Component::AttributeInNoNamespace { local_name: name, .. } => {
            Some((Need::Attribute, &*name.0))
        }
        _ => None,
    });
    needs.filter(|(_, name)| !may_be_implied(name)).min().or_else(|| {
        (components.next_sequence()? == Combinator::Child).then_some(())?;
        components.find_map(|component| match component {
            Component::LocalName(name) => Some((Need::ParentTag, &*name.lower_name.0)),
            _ => None,
        })
    })
}
