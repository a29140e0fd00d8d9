//! When AMP lays a component out. It measures one again only after it has itself changed an element around it.

use super::running;
use crate::runtime::dom::{Gap, NodeId};
use crate::runtime::log::RunFault;
use crate::runtime::simulator::Simulator;
use crate::runtime::style::Outcome;

impl Simulator {
    /// Lays out the components that have come into view, and says whether there were any.
    pub(in crate::runtime) fn lay_out(&mut self) -> bool {
        let mut waiting = std::mem::take(&mut self.world.awaiting_layout);
        waiting.retain(|&node| self.world.dom.is_attached(node));
        let sight = self.world.sight();
        let outcomes = Vec::from_iter(waiting.iter().map(|&node| sight.styles.displays(node)));
        let mut shown = Vec::new();
        for (node, outcome) in waiting.into_iter().zip(outcomes) {
            match outcome {
                Outcome::Off(cause) => {
                    self.set_hidden_by_sheet(node, cause.rule.offset.is_some());
                    self.world.awaiting_layout.push(node);
                    continue;
                }
                Outcome::Unknown(cause) if self.world.dom[node].is("amp-list") => {
                    let what = format!("whether {} keeps a list from loading", cause.rule.text);
                    self.report(RunFault::Unmodelled, cause.node, what);
                }
                _ => {}
            }
            shown.push(node);
        }
        for &node in &shown {
            let element = &mut self.world.dom[node];
            element.component.is_laid_out = true;
            if element.component.is_hidden_by_sheet {
                let what = format!(
                    "whether AMP ever starts an `<{}>` that only a style sheet has revealed",
                    element.name
                );
                element.gap = Some(Gap { what: what.into(), is_whole: false });
            }
            if let Some(component) = running(element) {
                component.lay_out(self, node);
            }
        }
        !shown.is_empty()
    }

    /// AMP has changed this element, and so measures the components in it again.
    pub(in crate::runtime) fn remeasure(&mut self, changed: NodeId) {
        let dom = &self.world.dom;
        let is_due =
            |&node: &NodeId| dom[node].component.is_hidden_by_sheet && dom.contains(changed, node);
        for node in Vec::from_iter(self.world.awaiting_layout.iter().copied().filter(is_due)) {
            self.set_hidden_by_sheet(node, false);
        }
    }

    /// A component that is at work has its content measured again. A form only sets classes.
    pub(super) fn remeasure_component(&mut self, component: NodeId) {
        if self.world.dom[component].is_amp() {
            self.remeasure(component);
        }
    }

    fn set_hidden_by_sheet(&mut self, node: NodeId, is_hidden: bool) {
        // Writing to a node copies it.
        if self.world.dom[node].component.is_hidden_by_sheet != is_hidden {
            self.world.dom[node].component.is_hidden_by_sheet = is_hidden;
        }
    }
}
