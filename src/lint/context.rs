//! What a rule can read, and where it reports.

use super::{MAX_DIAGNOSTICS, Options, Rule, Severity};
use crate::page::Page;
use crate::text::Span;
use crate::text::wording::Advice;
use rustc_hash::FxHashSet;
use std::cell::OnceCell;

const DIRECTIVE: &str = "ampgen-allow";

pub struct Context<'a> {
    pub page: &'a Page<'a>,
    pub options: &'a Options,
    /// Each rule named in a comment, and the element that follows the comment.
    pub directives: Vec<(Span, usize)>,
    allowed_here: FxHashSet<(&'a str, usize)>,
    is_self_contained: OnceCell<bool>,
}

impl<'a> Context<'a> {
    pub fn new(page: &'a Page<'a>, options: &'a Options) -> Self {
        let source = page.document.source;
        let mut directives = Vec::new();
        for comment in &page.document.comments {
            let Some(rest) = comment.text.of(source).trim_start().strip_prefix(DIRECTIVE) else {
                continue;
            };
            let mut at = comment.text.end - rest.len();
            let names = rest.split_once("--").map_or(rest, |(names, _reason)| names);
            for name in names.split(|c: char| c.is_ascii_whitespace() || c == ',' || c == ':') {
                if !name.is_empty() {
                    directives.push((Span::new(at, at + name.len()), comment.next_element));
                }
                at += name.len() + 1;
            }
        }
        let allowed_here =
            directives.iter().map(|(name, element)| (name.of(source), *element)).collect();
        Self { page, options, directives, allowed_here, is_self_contained: OnceCell::new() }
    }

    /// Whether the rules that need the whole page apply. It reads the whole source, so ask last.
    pub fn is_self_contained(&self) -> bool {
        *self.is_self_contained.get_or_init(|| self.page.is_self_contained())
    }

    pub fn applies(&self, rule: &Rule, element: usize) -> bool {
        !self.options.allowed.iter().any(|allowed| allowed.name == rule.name)
            && !self.allowed_here.contains(&(rule.name, element))
    }
}

pub struct Findings<'a> {
    context: &'a Context<'a>,
    rule: Option<&'static Rule>,
    pub listed: Vec<(&'static Rule, Advice)>,
    pub errors: usize,
    pub warnings: usize,
}

impl<'a> Findings<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, rule: None, listed: Vec::new(), errors: 0, warnings: 0 }
    }

    pub fn run(&mut self, rule: &'static Rule) {
        self.rule = Some(rule);
        (rule.check)(self.context, self);
    }

    /// Counts a finding on `element`, and words it only if it will be shown.
    pub fn report(&mut self, element: usize, advice: impl FnOnce() -> Advice) {
        let Some(rule) = self.rule.filter(|rule| self.context.applies(rule, element)) else {
            return;
        };
        match rule.severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
        if self.listed.len() < MAX_DIAGNOSTICS {
            self.listed.push((rule, advice()));
        }
    }
}
