//! A finding without a fix of its own can go when a macro is fixed, or another finding on its
//! element. The only sure way to know is to fix the file and look.

use super::findings::{Finding, Wanted};
use super::fix::{is_macro, settle};
use super::reading::Reading;
use super::{Options, run_rules};
use crate::markup::charset::Decoded;
use crate::markup::html::ElementId;
use crate::markup::template::Language;
use crate::page::Page;
use rustc_hash::{FxHashMap, FxHashSet};

pub fn add(
    findings: &mut [Finding],
    page: &Page,
    file: &Decoded,
    language: Language,
    options: &Options,
) {
    let fixed: FxHashSet<ElementId> = findings
        .iter()
        .filter(|found| !found.edits.is_empty())
        .filter_map(|found| found.element)
        .collect();
    let has_fixed_macro = fixed.iter().any(|&element| is_macro(page, element));
    let may_go = |found: &Finding| {
        found.edits.is_empty()
            && found.element.is_some_and(|element| has_fixed_macro || fixed.contains(&element))
    };
    if !findings.iter().any(may_go) {
        return;
    }
    let revision = settle(file, language, options);
    let Reading::Page(after) = Reading::of(&revision.text, language, options.max_operands) else {
        return;
    };
    let remaining: FxHashSet<_> = run_rules(&after, options, Wanted::Messages)
        .listed
        .iter()
        .map(|found| identity(found, &after))
        .collect();
    let edits = revision.edits();
    let macros = page
        .definitions
        .iter()
        .map(|found| (&*found.name, page.expressions[found.expression].element()))
        .collect();
    for found in findings
        .iter_mut()
        .filter(|found| may_go(found) && !remaining.contains(&identity(found, page)))
    {
        for element in
            found.element.into_iter().flat_map(|element| with_macros_named(element, page, &macros))
        {
            let tag = page.document.element(element).start_tag();
            let first = edits.partition_point(|edit| edit.span.start() < tag.start());
            found
                .edits
                .extend(edits[first..].iter().take_while(|edit| tag.contains(edit.span)).cloned());
        }
        if !found.edits.is_empty() {
            found.edits.sort_by_key(|edit| edit.span);
            // The last help says what to do by hand, which is now needless.
            found.message.help.pop();
            found
                .message
                .help
                .push("`ampgen lint --fix` can fix it, along with another finding".into());
        }
    }
}

/// What stays the same about a finding while others are fixed. No fix adds or removes an element
/// or an attribute, but one can change a size that a message gives.
fn identity(
    found: &Finding,
    page: &Page,
) -> (&'static str, Option<ElementId>, Option<usize>, String) {
    let element = found
        .element
        .filter(|id| id.index() < page.document.elements().len())
        .map(|id| page.document.element(id));
    let attribute = element.and_then(|element| {
        element
            .attributes()
            .position(|attribute| found.message.span.start() <= attribute.value_span.end())
    });
    (
        found.rule.name,
        found.element,
        attribute,
        found.message.text.replace(|c: char| c.is_ascii_digit() || c == ',', ""),
    )
}

/// An element, and every macro that it names, directly or through others. It goes by words, since
/// the code may not parse yet.
fn with_macros_named(
    start: ElementId,
    page: &Page,
    macros: &FxHashMap<&str, ElementId>,
) -> Vec<ElementId> {
    let mut elements = indexmap::IndexSet::from([start]);
    let mut next = 0;
    while let Some(&element) = elements.get_index(next) {
        let tag = page.document.element(element).start_tag().of(page.document.source);
        let words = tag.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        elements.extend(words.filter_map(|word| macros.get(word)));
        next += 1;
    }
    elements.into_iter().collect()
}
