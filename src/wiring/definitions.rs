//! What all the files of a site define, for `--whole-site`.

use super::ids::{IdPatterns, first_tag};
use crate::amp::scripts::Scripts;
use crate::page::{ExpressionKind, Page};
use crate::spec::documents::{GEO_COMPONENT, GEO_VARIABLE, SCRIPT_COMPONENT};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Included, Unbounded};

/// A script's tag is searched for its attributes over this many bytes.
const LONGEST_TAG: usize = 1000;

/// A kind of thing that one file can define for another.
#[derive(Clone, Copy, PartialEq)]
pub enum Definition {
    /// The id of an element, a macro or a template.
    Id,
    Variable,
    /// Anything that files are not searched for, such as a class or a key inside a variable.
    Other,
    Extension,
}

#[derive(Default)]
pub struct Definitions {
    ids: FxHashSet<String>,
    id_patterns: IdPatterns,
    variables: BTreeSet<String>,
    has_any_variable: bool,
    extensions: FxHashSet<String>,
    loads_runtime: bool,
    /// A WordPress plugin adds the scripts that a page needs.
    has_plugin_hook: bool,
}

impl Definitions {
    /// Adds the ids and scripts in a file's raw text.
    /// One that has only those shows no sign of AMP, and is never parsed.
    pub fn add_text(&mut self, text: &str) {
        for id in values(text, "id") {
            match first_tag(id) {
                Some(length) => self.id_patterns.add(&id[..length]),
                None => _ = self.ids.insert(id.into()),
            }
        }
        let mut scripts = Scripts::default();
        for script in text.split("<script").skip(1) {
            let tag = script.split("</script").next().unwrap_or(script);
            let value = |name| {
                values(&tag[..tag.floor_char_boundary(LONGEST_TAG)], name).into_iter().next()
            };
            let address =
                value("src").filter(|src| src.contains(".js") && first_tag(src).is_none());
            scripts.add(address, value("custom-element").or_else(|| value("custom-template")));
        }
        self.extensions.extend(scripts.names().map(Into::into));
        self.loads_runtime |= text.contains("/v0.js");
        self.has_plugin_hook |=
            text.contains("wp_head(") || text.contains("amp_post_template_head");
        self.has_any_variable |= text.contains(&format!("<{SCRIPT_COMPONENT}"));
        self.variables.extend(text.contains(GEO_COMPONENT).then(|| GEO_VARIABLE.into()));
    }

    pub fn add_page(&mut self, page: &Page) {
        for state in &page.states {
            self.has_any_variable |= state.has_unknown_id;
            self.variables.extend(state.id.as_deref().map(Into::into));
        }
        let actions = page.expressions.iter().filter(|found| found.kind == ExpressionKind::Action);
        for action in actions.filter(|action| action.may_set_state()) {
            match action.keys() {
                Some(keys) => self.variables.extend(keys.iter().map(ToString::to_string)),
                None => self.has_any_variable = true,
            }
        }
    }

    pub fn merged(mut self, mut other: Self) -> Self {
        if self.ids.len() + self.variables.len() < other.ids.len() + other.variables.len() {
            std::mem::swap(&mut self, &mut other);
        }
        self.ids.extend(other.ids);
        self.id_patterns.extend(&other.id_patterns);
        self.variables.extend(other.variables);
        self.has_any_variable |= other.has_any_variable;
        self.extensions.extend(other.extensions);
        self.loads_runtime |= other.loads_runtime;
        self.has_plugin_hook |= other.has_plugin_hook;
        self
    }

    pub fn may_define(&self, kind: Definition, name: &str) -> bool {
        match kind {
            Definition::Id => self.ids.contains(name) || self.id_patterns.matches(name),
            Definition::Variable => self.has_any_variable || self.variables.contains(name),
            Definition::Other => true,
            // Where no file loads AMP itself, something else adds the scripts.
            Definition::Extension => {
                let is_it = |found: &String| {
                    found == name || first_tag(found).is_some() || found.is_empty()
                };
                !self.loads_runtime || self.has_plugin_hook || self.extensions.iter().any(is_it)
            }
        }
    }

    /// The variables that are nearest to `name` in the alphabet, since a site may have very many.
    pub fn variables_near(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        const EACH_WAY: usize = 120;
        let before =
            self.variables.range::<str, _>((Unbounded, Excluded(name))).rev().take(EACH_WAY);
        let after = self.variables.range::<str, _>((Included(name), Unbounded)).take(EACH_WAY);
        before.chain(after).map(String::as_str)
    }
}

/// The value of each attribute called `name` in a text that may be markup, or a program that prints some.
fn values<'t>(text: &'t str, name: &str) -> Vec<&'t str> {
    let value_at = |(at, _): (usize, &str)| {
        let is_whole_name =
            text[..at].ends_with(|c: char| c.is_whitespace() || "\"'}>".contains(c));
        let value =
            text[at + name.len()..].trim_start().strip_prefix('=').filter(|_| is_whole_name)?;
        let value = value.trim_start().trim_start_matches(['\\', '"', '\'']);
        value.split(|c: char| c.is_whitespace() || "\\\"'>".contains(c)).next()
    };
    text.to_ascii_lowercase().match_indices(name).filter_map(value_at).collect()
}
