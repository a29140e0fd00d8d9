//! Prints a template again and again, until each branch has been printed once.
//!
//! One printing takes a new arm of every choice at once, so the work grows with the longest chain
//! of arms and not with their combinations.

use super::condition::{Condition, Pass};
use super::rendering::Rendering;
use super::tree::{Arm, Choice, Loop, Node, Template};
use rustc_hash::FxHashMap;

const MAX_PRINTINGS: usize = 1000;
/// No further printing of a file is begun after this much output.
const MAX_BYTES: usize = 32 << 20;
/// Each loop that makes two passes doubles those within it.
const MAX_DOUBLINGS: usize = 3;

impl<'s> Template<'s> {
    /// Gives the number of branches that the limits left unprinted.
    pub fn render(&self, mut use_rendering: impl FnMut(Rendering<'_>)) -> usize {
        let mut bytes = 0;
        let mut unprinted = 0;
        for part in &self.parts {
            let mut is_stuck = false;
            for printing in 0..MAX_PRINTINGS {
                if printing > 0 && (bytes > MAX_BYTES || !has_work(part)) {
                    break;
                }
                let mut printer = Printer::new(self, is_stuck);
                // The arms that are still wanted get to answer the conditions first.
                printer.nodes(part);
                printer.output = Some(Rendering::new(self));
                printer.nodes(part);
                is_stuck |= !printer.made_progress;
                for rendering in printer.finished.into_iter().chain(printer.output) {
                    bytes += rendering.text.len();
                    use_rendering(rendering);
                }
            }
            unprinted += count_unprinted(part);
        }
        unprinted
    }
}

struct Printer<'t> {
    template: &'t Template<'t>,
    /// None while it only plans.
    output: Option<Rendering<'t>>,
    finished: Vec<Rendering<'t>>,
    answers: FxHashMap<&'t str, bool>,
    /// The arms that are left contradict the conditions around them, as when a variable changes.
    ignores_answers: bool,
    made_progress: bool,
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
            guards: Vec::new(),
            passes: Vec::new(),
        }
    }

    fn print(&mut self, print: impl FnOnce(&mut Rendering<'t>)) {
        self.output.as_mut().map(print);
    }

    fn nodes(&mut self, nodes: &'t [Node]) {
        for node in nodes {
            match node {
                _ if self.output.is_none() && !has_work(std::slice::from_ref(node)) => {}
                Node::Text(span) => self.print(|output| output.push_text(*span)),
                Node::Escape(span, text) => self.print(|output| output.push_escape(*span, text)),
                Node::Value(span) => self.print(|output| output.push_value(*span)),
                Node::Doubt => self.print(Rendering::push_doubt),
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
        let (chosen, is_possible) = self.choose(choice);
        for (index, arm) in choice.arms[..=chosen].iter().enumerate() {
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
        self.guards.extend(choice.arms[chosen].condition.as_ref().or(first));
        self.arm(&choice.arms[chosen]);
        self.guards.truncate(depth);
    }

    /// The arm to print, and whether it agrees with the answers so far. Long arms go first, so that
    /// one printing has the largest expression.
    fn choose(&self, choice: &Choice) -> (usize, bool) {
        let mut is_reached = true;
        let last = choice.arms.len() - 1;
        let ranked = choice.arms.iter().enumerate().map(|(index, arm)| {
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

fn has_work(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match node {
        Node::Quoted(inside) => has_work(inside),
        Node::Choice(choice) => choice.arms.iter().any(arm_has_work),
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

fn count_unprinted(nodes: &[Node]) -> usize {
    let in_arm = |arm: &Arm| match arm.was_printed.get() {
        true => count_unprinted(&arm.body),
        false => usize::from(!arm.body.is_empty()),
    };
    let count = |node: &Node| match node {
        Node::Quoted(inside) => count_unprinted(inside),
        Node::Choice(choice) => choice.arms.iter().map(in_arm).sum(),
        Node::Loop(repeated) => in_arm(&repeated.body) + in_arm(&repeated.otherwise),
        _ => 0,
    };
    nodes.iter().map(count).sum()
}

/// Roughly how much these nodes print.
fn length(nodes: &[Node]) -> usize {
    let of_node = |node: &Node| match node {
        Node::Text(span) | Node::Choice(Choice { span, .. }) => span.len(),
        _ => 1,
    };
    nodes.iter().map(of_node).sum()
}
