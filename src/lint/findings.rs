//! Where a rule reports. Messages and fixes are closures, which run only if they are wanted.

use super::Rule;
use super::context::suppressions;
use super::fix::Target;
use crate::diagnostic::{Message, Severity};
use crate::markup::html::ElementId;
use crate::markup::template::Rendering;
use crate::page::{Expression, Page};
use crate::text::Edit;
use rustc_hash::FxHashMap;

/// How many diagnostics one file lists. The rest are only counted.
pub const MAX_LISTED: usize = 1000;

#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Messages,
    MessagesAndFixes(Target<'a>),
    /// Every finding's fix, however many there are, and no messages.
    Fixes(Target<'a>),
}

/// What a rule found when it looked for a fix.
pub enum Remedy {
    /// Edits in order, and what they achieve, to follow "`ampgen lint --fix`".
    Fix {
        edits: Vec<Edit>,
        outcome: String,
    },
    /// There is no safe fix, but the search has led to this advice.
    Help(String),
    None,
}

pub struct Finding {
    pub rule: &'static Rule,
    pub element: Option<ElementId>,
    pub message: Message,
    pub edits: Vec<Edit>,
}

pub struct Findings<'a> {
    wanted: Wanted<'a>,
    rendering: Option<&'a Rendering<'a>>,
    /// The rules that a comment allows for an element, and whether that has silenced a finding.
    suppressed: FxHashMap<(&'a str, ElementId), bool>,
    /// The rules that have run. The last is running.
    rules: Vec<&'static Rule>,
    pub listed: Vec<Finding>,
    pub errors: usize,
    pub warnings: usize,
    /// With [`Wanted::Fixes`]: the element and the edits of each finding that has a fix.
    pub fixes: Vec<(ElementId, Vec<Edit>)>,
}

impl Remedy {
    pub fn fix(edits: Vec<Edit>) -> Self {
        Self::Fix { edits, outcome: "can fix it".into() }
    }
}

impl<'a> Findings<'a> {
    pub fn new(wanted: Wanted<'a>, page: Option<&'a Page>) -> Self {
        let suppressed = page.into_iter().flat_map(|Page { document, .. }| {
            suppressions(document)
                .into_iter()
                .map(|found| ((found.name.of(document.source), found.element), false))
        });
        Self {
            wanted,
            rendering: page.and_then(|page| page.rendering),
            suppressed: suppressed.collect(),
            rules: Vec::with_capacity(super::RULES.len()),
            listed: Vec::new(),
            errors: 0,
            warnings: 0,
            fixes: Vec::new(),
        }
    }

    pub fn for_rule(&mut self, rule: &'static Rule) -> &mut Self {
        self.rules.push(rule);
        self
    }

    pub fn has_run(&self, rule: &str) -> bool {
        self.rules.iter().any(|found| found.name == rule)
    }

    pub fn was_silenced(&self, rule: &str, element: ElementId) -> bool {
        self.suppressed.get(&(rule, element)) == Some(&true)
    }

    pub fn report(&mut self, element: ElementId, message: impl FnOnce() -> Message) {
        self.add(Some(element), message, || Remedy::None);
    }

    /// For a finding that is not in a document's markup.
    pub fn report_file(&mut self, message: impl FnOnce() -> Message) {
        self.add(None, message, || Remedy::None);
    }

    pub fn report_with_remedy(
        &mut self,
        expression: &Expression,
        message: impl FnOnce() -> Message,
        remedy: impl FnOnce() -> Remedy,
    ) {
        self.add(Some(expression.element()), message, remedy);
    }

    /// Most checks find nothing, so the code of their messages is kept out of their way.
    #[cold]
    #[inline(never)]
    fn add(
        &mut self,
        element: Option<ElementId>,
        message: impl FnOnce() -> Message,
        remedy: impl FnOnce() -> Remedy,
    ) {
        let rule = *self.rules.last().expect("a rule is running");
        if let Some(is_used) =
            element.and_then(|element| self.suppressed.get_mut(&(rule.name, element)))
        {
            *is_used = true;
            return;
        }
        match rule.severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
        match self.wanted {
            Wanted::Fixes(target) => {
                let (edits, _) = resolve(remedy(), target, self.rendering);
                self.fixes.extend(element.zip(Some(edits).filter(|edits| !edits.is_empty())));
            }
            _ if self.listed.len() == MAX_LISTED => {}
            Wanted::Messages => {
                self.listed.push(Finding { rule, element, message: message(), edits: Vec::new() })
            }
            Wanted::MessagesAndFixes(target) => {
                let (edits, help) = resolve(remedy(), target, self.rendering);
                self.listed.push(Finding {
                    rule,
                    element,
                    message: message().maybe_help(help),
                    edits,
                });
            }
        }
    }
}

/// The edits that `--fix` would make, and the help that says so or says why not.
fn resolve(
    remedy: Remedy,
    target: Target,
    rendering: Option<&Rendering>,
) -> (Vec<Edit>, Option<String>) {
    match remedy {
        Remedy::None => (Vec::new(), None),
        Remedy::Help(help) => (Vec::new(), Some(help)),
        Remedy::Fix { edits, outcome } => {
            let edits = match rendering {
                Some(rendering) => {
                    edits.iter().map(|edit| rendering.edit_in_source(edit)).collect()
                }
                None => Some(edits),
            };
            let Some(edits) = edits else {
                return (
                    Vec::new(),
                    Some("ampgen could rewrite it, but not safely in this language".into()),
                );
            };
            match target.refusal(&edits) {
                Some(refusal) => (Vec::new(), Some(refusal)),
                None => (edits, Some(format!("`ampgen lint --fix` {outcome}"))),
            }
        }
    }
}
