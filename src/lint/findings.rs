//! Where a rule reports. Messages and fixes are closures, which run only if they are wanted.

use super::allow::{Allowed, comment_offset};
use crate::diagnostic::{Message, Severity};
use crate::markup::html::ElementId;
use crate::page::{Expression, Page};
use crate::text::Edit;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::OnceCell;

/// How many diagnostics one file lists. The rest are only counted.
pub const MAX_LISTED: usize = 1000;

/// Where a fix would be written. Each method gives the help that says why one cannot be.
pub trait FixTarget {
    fn refuses_page(&self, page: &Page) -> Option<&'static str>;

    fn refuses_edits(&self, _edits: &[Edit]) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Messages,
    MessagesAndFixes(&'a dyn FixTarget),
    /// Every finding's fix, however many there are, and no messages.
    Fixes(&'a dyn FixTarget),
}

/// What a rule found when it looked for a fix.
pub enum Remedy {
    /// `promise` says what the fix achieves, to follow "`ampgen lint --fix`".
    Fix {
        change: Change,
        promise: String,
    },
    /// There is no safe fix, but the search has led to this advice.
    Help(String),
    None,
}

/// Edits that remove a finding, in order.
pub struct Change {
    pub title: String,
    pub edits: Vec<Edit>,
}

pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    pub element: Option<ElementId>,
    pub message: Message,
    pub change: Option<Change>,
    /// Where in the source a comment would allow it.
    pub comment_offset: Option<usize>,
}

pub struct Findings<'a> {
    wanted: Wanted<'a>,
    page: Option<&'a Page<'a>>,
    /// What the target of the fixes says of the page, once a finding has a fix.
    refusal: OnceCell<Option<&'static str>>,
    pub allowed: Allowed<'a>,
    /// The name and severity of each rule that has run. The last is running.
    rules: Vec<(&'static str, Severity)>,
    /// The rules that have found an error on each element, whether it is allowed or not.
    with_error: FxHashMap<ElementId, SmallVec<[&'static str; 1]>>,
    pub listed: Vec<Finding>,
    pub errors: usize,
    pub warnings: usize,
    /// With [`Wanted::Fixes`]: the element and the edits of each finding that has a fix.
    pub fixes: Vec<(ElementId, Vec<Edit>)>,
}

impl Remedy {
    pub fn fix(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self::Fix { change: Change { title: title.into(), edits }, promise: "can fix it".into() }
    }
}

impl<'a> Findings<'a> {
    pub fn new(wanted: Wanted<'a>, page: Option<&'a Page>) -> Self {
        Self {
            wanted,
            page,
            refusal: OnceCell::new(),
            allowed: page.map(|page| Allowed::of(&page.document)).unwrap_or_default(),
            rules: Vec::with_capacity(64),
            with_error: FxHashMap::default(),
            listed: Vec::new(),
            errors: 0,
            warnings: 0,
            fixes: Vec::new(),
        }
    }

    pub fn for_rule(&mut self, name: &'static str, severity: Severity) -> &mut Self {
        self.rules.push((name, severity));
        self
    }

    pub fn has_run(&self, rule: &str) -> bool {
        self.rules.iter().any(|(name, _)| *name == rule)
    }

    /// Whether an earlier rule has found an error on this element.
    pub fn has_error_on(&self, element: ElementId) -> bool {
        self.with_error.contains_key(&element)
    }

    pub fn has_reported(&self, rule: &str, element: ElementId) -> bool {
        self.with_error.get(&element).is_some_and(|rules| rules.contains(&rule))
    }

    pub fn has_reported_any(&self, rule: &str) -> bool {
        self.with_error.values().any(|rules| rules.contains(&rule))
    }

    pub fn report(&mut self, element: ElementId, message: impl FnOnce() -> Message) {
        self.report_at(Some(element), message, || Remedy::None);
    }

    /// Reports a finding that is not in a document's markup.
    pub fn report_file(&mut self, message: impl FnOnce() -> Message) {
        self.report_at(None, message, || Remedy::None);
    }

    pub fn report_with_remedy(
        &mut self,
        expression: &Expression,
        message: impl FnOnce() -> Message,
        remedy: impl FnOnce() -> Remedy,
    ) {
        self.report_at(Some(expression.element()), message, remedy);
    }

    /// Records a finding. Only this part is generic, so that each rule's closures cost little code.
    pub fn report_at(
        &mut self,
        element: Option<ElementId>,
        message: impl FnOnce() -> Message,
        remedy: impl FnOnce() -> Remedy,
    ) {
        match self.count(element) {
            None => {}
            Some(Wanted::Messages) => self.list(element, message(), None),
            Some(Wanted::MessagesAndFixes(target)) => {
                let (change, help) = self.resolve(remedy(), target);
                self.list(element, message().maybe_help(help), change);
            }
            Some(Wanted::Fixes(target)) => {
                let (change, _) = self.resolve(remedy(), target);
                self.fixes.extend(element.zip(change.map(|change| change.edits)));
            }
        }
    }

    /// Counts a finding unless it is allowed, and says what more is wanted of it.
    fn count(&mut self, element: Option<ElementId>) -> Option<Wanted<'a>> {
        let (rule, severity) = *self.rules.last().expect("a rule is running");
        if let Some(element) = element.filter(|_| severity == Severity::Error)
            && !self.has_reported(rule, element)
        {
            self.with_error.entry(element).or_default().push(rule);
        }
        if element.is_some_and(|element| self.allowed.silences(rule, element)) {
            return None;
        }
        match severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
        (self.listed.len() < MAX_LISTED).then_some(self.wanted)
    }

    fn list(&mut self, element: Option<ElementId>, message: Message, change: Option<Change>) {
        let (rule, severity) = *self.rules.last().expect("a rule is running");
        let comment_offset = self.page.zip(element).and_then(|(page, id)| comment_offset(page, id));
        self.listed.push(Finding { rule, severity, element, message, change, comment_offset });
    }

    /// The change that `--fix` would make, and the help that says so or says why not.
    fn resolve(&self, remedy: Remedy, target: &dyn FixTarget) -> (Option<Change>, Option<String>) {
        let (mut change, promise, page) = match (remedy, self.page) {
            (Remedy::Fix { change, promise }, Some(page)) => (change, promise, page),
            (Remedy::Help(help), _) => return (None, Some(help)),
            _ => return (None, None),
        };
        if let Some(rendering) = page.rendering {
            match change.edits.iter().map(|edit| rendering.edit_in_source(edit)).collect() {
                Some(edits) => change.edits = edits,
                None => {
                    return (
                        None,
                        Some("ampgen could rewrite it, but not safely in this language".into()),
                    );
                }
            }
        }
        let refusal = self.refusal.get_or_init(|| target.refuses_page(page)).map(Into::into);
        match refusal.or_else(|| target.refuses_edits(&change.edits)) {
            Some(refusal) => (None, Some(refusal)),
            None => (Some(change), Some(format!("`ampgen lint --fix` {promise}"))),
        }
    }
}
