//! What all the files of a site define, for `--whole-site`.

use super::ids::{IdPatterns, first_tag};
use crate::page::{ExpressionKind, Page};
use crate::spec::documents::{GEO_COMPONENT, GEO_VARIABLE, SCRIPT_COMPONENT};
use rustc_hash::FxHashSet;

/// A kind of thing that one file can define for another.
#[derive(Clone, Copy, PartialEq)]
pub enum Definition {
    /// That of an element, a macro or a template.
    Id,
    Variable,
    /// A key below the top level of the state.
    Key,
    Extension,
}

#[derive(Default)]
pub struct Site {
    ids: FxHashSet<String>,
    id_patterns: IdPatterns,
    variables: FxHashSet<String>,
    has_any_variable: bool,
    extensions: FxHashSet<String>,
    loads_runtime: bool,
    /// A WordPress plugin adds the scripts that a page needs.
    has_plugin_hook: bool,
}

impl Site {
    /// Ids and scripts are taken from the raw text, since a file that has only those shows no sign
    /// of AMP, and is never parsed.
    pub fn add_text(&mut self, text: &str) {
        let lowercase = &text.to_ascii_lowercase();
        let values = |name: &'static str| {
            lowercase.match_indices(name).filter_map(move |(at, _)| {
                let is_whole_name =
                    text[..at].ends_with(|c: char| c.is_whitespace() || "\"'}>".contains(c));
                let value = text[at + name.len()..]
                    .trim_start()
                    .strip_prefix('=')
                    .filter(|_| is_whole_name)?;
                let value = value.trim_start().trim_start_matches(['\\', '"', '\'']);
                value.split(|c: char| c.is_whitespace() || "\\\"'>".contains(c)).next()
            })
        };
        for id in values("id") {
            match first_tag(id) {
                Some(length) => self.id_patterns.add(&id[..length]),
                None => _ = self.ids.insert(id.into()),
            }
        }
        self.extensions
            .extend(values("custom-element").chain(values("custom-template")).map(Into::into));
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

    pub fn merged(mut self, other: Self) -> Self {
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
            Definition::Key => true,
            // Where no file loads AMP itself, something else adds the scripts.
            Definition::Extension => {
                let is_it = |found: &String| {
                    found == name || first_tag(found).is_some() || found.is_empty()
                };
                !self.loads_runtime || self.has_plugin_hook || self.extensions.iter().any(is_it)
            }
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(String::as_str)
    }
}
