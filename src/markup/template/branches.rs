//! Prints a template again and again, until each branch has been printed once.
//!
//! One printing takes a new arm of every choice at once, so the work grows with the longest chain
//! of arms and not with their combinations.

use super::condition::{Condition, Pass};
use super::rendering::Rendering;
use super::tree::{Arm, Choice, Loop, Node, Template};
use crate::text::Span;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A file is printed whole until its output is this many times its size, and a mebibyte more. Each node
/// counts as a byte too.
const MAX_GROWTH: usize = 100;
const MAX_BYTES: usize = 32 << 20;
/// Of a longer chain, only this many arms are weighed at a time, or the work would be quadratic.
const MAX_ARMS: usize = 16;
/// Each loop that makes two passes doubles those within it.
const MAX_DOUBLINGS: usize = 3;

impl<'s> Template<'s> {
    /// Gives the branches that were printed only on their own, without the page around them.
    pub fn render(&self, mut use_rendering: impl FnMut(Rendering<'_>)) -> Vec<Span> {
        let mut bytes = 0;
        let budget = MAX_BYTES.min(self.source.len().saturating_mul(MAX_GROWTH) + (1 << 20));
        let mut apart = Vec::new();
        let mut parts: VecDeque<&[Node]> = self.parts.iter().map(Vec::as_slice).collect();
        while let Some(part) = parts.pop_front() {
            // The first printing that reaches nothing new makes the next ones ignore conditions.
            let mut failures = 0;
            loop {
                let mut printer = Printer::new(self, failures > 0);
                // The arms that are still wanted get to answer the conditions first.
                printer.nodes(part);
                printer.output = Some(Rendering::new(self));
                printer.nodes(part);
                failures += usize::from(!printer.made_progress);
                bytes += printer.visits;
                for rendering in printer.finished.into_iter().chain(printer.output) {
                    bytes += rendering.text.len();
                    use_rendering(rendering);
                }
                if bytes > budget || failures > 2 || !has_work(part) {
                    break;
                }
            }
            let mut unprinted = Vec::new();
            add_unprinted(part, &mut unprinted);
            apart.extend(unprinted.iter().filter_map(|body| extent(body)));
            parts.extend(unprinted);
        }
        apart
    }
}

struct Printer<'t> {
    template: &'t Template<'t>,
    /// The rendering being printed. None while the printer only plans.
    output: Option<Rendering<'t>>,
    finished: Vec<Rendering<'t>>,
    answers: FxHashMap<&'t str, bool>,
    /// Set when the arms that are left contradict the conditions around them, as when a variable changes.
    ignores_answers: bool,
    made_progress: bool,
    /// How many nodes it has passed.
    visits: usize,
    /// The conditions of the arms that are being printed.
    guards: Vec<&'t Condition>,
    /// For each loop that is being printed: this pass, from 0, and the number of passes.
    passes: Vec<(usize, usize)>,
}

impl<'t> Printer<'t> {
    fn new(template: &'t Template<'t>, ignores_answers: bool) -> Self {
        Self {
            template,
            output: None,
            finished: Vec::new(),
            answers: FxHashMap::default(),
            ignores_answers,
            made_progress: false,
            visits: 0,
            guards: Vec::new(),
            passes: Vec::new(),
        }
    }

    fn print(&mut self, print: impl FnOnce(&mut Rendering<'t>)) {
        self.output.as_mut().map(print);
    }

    fn nodes(&mut self, nodes: &'t [Node]) {
        self.visits += nodes.len();
        for node in nodes {
            match node {
                _ if self.output.is_none() && !has_work(std::slice::from_ref(node)) => {}
                Node::Text(span) => self.print(|output| output.push_text(*span)),
                Node::Escape(span, text) => self.print(|output| output.push_escape(*span, text)),
                Node::Value(span) => self.print(|output| output.push_value(*span)),
                Node::Doubt => self.print(Rendering::push_doubt),
                Node::Rewritten => self.print(|output| output.is_rewritten = true),
                Node::Restart => {
                    self.finished.extend(self.output.replace(Rendering::new(self.template)))
                }
                Node::Quoted(inside) => {
                    self.print(Rendering::push_quote);
                    self.nodes(inside);
                    self.print(Rendering::push_quote);
                }
                Node::Choice(choice) => self.choice(choice),
                Node::Loop(repeated) => self.repeat(repeated),
            }
        }
    }

    fn arm(&mut self, arm: &'t Arm) {
        self.made_progress |= self.output.is_some() && !arm.was_printed.replace(true);
        self.nodes(&arm.body);
    }

    fn choice(&mut self, choice: &'t Choice) {
        let conditions = || choice.arms.iter().filter_map(|arm| arm.condition.as_ref());
        let is_nested = !self.passes.is_empty() || !self.guards.is_empty();
        let by_pass = conditions().all(|condition| self.answer_by_pass(condition).is_some());
        // Whether a comma is due depends on counters and flags that we cannot follow.
        if is_nested && !by_pass && self.is_separator(choice) {
            choice.arms.iter().for_each(|arm| arm.was_printed.set(true));
            return self.print(|output| output.push_value(choice.span));
        }
        let arms = open_arms(choice);
        let (chosen, is_possible) = self.choose(arms);
        for (index, arm) in arms[..=chosen].iter().enumerate() {
            let Some(condition) = &arm.condition else { continue };
            if self.answer_by_pass(condition).is_none() {
                let answer = (index == chosen) != condition.is_negated;
                self.answers.entry(&condition.question).or_insert(answer);
                if !self.passes.is_empty() && condition.may_count_passes() {
                    self.print(Rendering::push_doubt);
                }
            }
        }
        if !is_possible {
            self.print(Rendering::push_doubt);
        }
        let first = conditions().next();
        self.print(|output| output.push_decision(first.filter(|_| !by_pass)));
        let depth = self.guards.len();
        self.guards.extend(arms[chosen].condition.as_ref().or(first));
        self.arm(&arms[chosen]);
        self.guards.truncate(depth);
    }

    /// The arm to print, and whether it agrees with the answers so far. Long arms go first, so that
    /// one printing has the largest expression.
    fn choose(&self, arms: &[Arm]) -> (usize, bool) {
        let mut is_reached = true;
        let last = arms.len() - 1;
        let ranked = arms.iter().enumerate().map(|(index, arm)| {
            let answer = arm.condition.as_ref().and_then(|condition| self.answer(condition));
            let is_possible = is_reached && (answer != Some(false) || index == last);
            is_reached &= answer != Some(true);
            let is_wanted = arm_has_work(arm);
            let is_allowed = is_possible || (self.ignores_answers && is_wanted);
            ((is_allowed, is_wanted, length(&arm.body), last - index), (index, is_possible))
        });
        ranked.max().expect("a choice has an arm").1
    }

    fn answer(&self, condition: &Condition) -> Option<bool> {
        let given = || Some(*self.answers.get(&*condition.question)? != condition.is_negated);
        self.answer_by_pass(condition).or_else(given)
    }

    fn answer_by_pass(&self, condition: &Condition) -> Option<bool> {
        let &(pass, passes) = self.passes.last()?;
        let wanted = if condition.pass()? == Pass::First { 0 } else { passes - 1 };
        Some((pass == wanted) != condition.is_negated)
    }

    fn is_separator(&self, choice: &Choice) -> bool {
        let is_punctuation = |node: &Node| {
            let is_mark = |c: char| c.is_whitespace() || ",;+|&".contains(c);
            matches!(node, Node::Text(span) if span.of(self.template.source).chars().all(is_mark))
        };
        choice.arms.iter().flat_map(|arm| &arm.body).all(is_punctuation)
    }

    fn repeat(&mut self, repeated: &'t Loop) {
        let Loop { collection, body, otherwise, printed_passes } = repeated;
        let has_items = self.answers.get(&*collection.question).copied();
        let cannot_be_empty = collection.is_constant()
            || self.guards.iter().any(|guard| guard.is_related(collection));
        let doublings = self.passes.iter().filter(|(_, passes)| *passes == 2).count();
        if cannot_be_empty && otherwise.body.is_empty() {
            printed_passes[0].set(true);
            otherwise.was_printed.set(true);
        }
        if doublings >= MAX_DOUBLINGS {
            printed_passes[2].set(true);
        }
        let is_possible = |passes: usize| has_items.is_none_or(|known| known == (passes > 0));
        let rank = |&passes: &usize| {
            let is_wanted = !printed_passes[passes].get()
                || arm_has_work(if passes == 0 { otherwise } else { body });
            let is_allowed = is_possible(passes) || (self.ignores_answers && is_wanted);
            (is_allowed, is_wanted, !printed_passes[passes].get(), passes)
        };
        let most = if doublings < MAX_DOUBLINGS { 2 } else { 1 };
        let passes = (0..=most).max_by_key(rank).expect("the range is not empty");
        if !is_possible(passes) || (passes == 0 && cannot_be_empty) {
            self.print(Rendering::push_doubt);
        }
        self.answers.entry(&collection.question).or_insert(passes > 0);
        self.made_progress |= self.output.is_some() && !printed_passes[passes].replace(true);
        self.print(|output| output.push_decision(Some(collection)));
        if passes == 0 {
            self.arm(otherwise);
        }
        for pass in 0..passes {
            self.passes.push((pass, passes));
            self.arm(body);
            self.passes.pop();
        }
    }
}

/// The arms to choose from next: all of them, or in a long chain those from the first with work left.
fn open_arms(choice: &Choice) -> &[Arm] {
    let finished =
        choice.arms[choice.first_unfinished.get()..].iter().take_while(|it| !arm_has_work(it));
    choice.first_unfinished.set(choice.first_unfinished.get() + finished.count());
    let count = choice.arms.len().min(MAX_ARMS);
    &choice.arms[choice.first_unfinished.get().min(choice.arms.len() - count)..][..count]
}

fn has_work(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match node {
        Node::Quoted(inside) => has_work(inside),
        Node::Choice(choice) => open_arms(choice).iter().any(arm_has_work),
        Node::Loop(repeated) => {
            repeated.printed_passes.iter().any(|printed| !printed.get())
                || [&repeated.body, &repeated.otherwise].into_iter().any(arm_has_work)
        }
        _ => false,
    })
}

fn arm_has_work(arm: &Arm) -> bool {
    arm.is_finished.set(arm.is_finished.get() || (arm.was_printed.get() && !has_work(&arm.body)));
    !arm.is_finished.get()
}

fn add_unprinted<'n>(nodes: &'n [Node], unprinted: &mut Vec<&'n [Node]>) {
    for node in nodes {
        let arms: Vec<&Arm> = match node {
            Node::Choice(choice) => choice.arms.iter().collect(),
            Node::Loop(repeated) => vec![&repeated.body, &repeated.otherwise],
            Node::Quoted(inside) => {
                add_unprinted(inside, unprinted);
                continue;
            }
            _ => continue,
        };
        for arm in arms {
            if arm.was_printed.get() {
                add_unprinted(&arm.body, unprinted);
            } else {
                unprinted.push(&arm.body);
            }
        }
    }
}

/// The stretch of the source from the first of these nodes that has a place there to the last.
fn extent(nodes: &[Node]) -> Option<Span> {
    let mut spans = nodes.iter().filter_map(|node| match node {
        Node::Text(span)
        | Node::Value(span)
        | Node::Escape(span, _)
        | Node::Choice(Choice { span, .. }) => Some(*span),
        Node::Quoted(inside) => extent(inside),
        Node::Loop(repeated) => extent(&repeated.body.body),
        Node::Restart | Node::Doubt | Node::Rewritten => None,
    });
    let first = spans.next()?;
    Some(Span::new(first.start(), spans.map(Span::end).fold(first.end(), usize::max)))
}

/// Roughly how much these nodes print.
fn length(nodes: &[Node]) -> usize {
    let of_node = |node: &Node| match node {
        Node::Text(span) | Node::Choice(Choice { span, .. }) => span.len(),
        _ => 1,
    };
    nodes.iter().map(of_node).sum()
}
