//! Which components a page has the scripts for.

use crate::runtime::dom::{Gap, NodeId};
use crate::runtime::simulator::Simulator;

impl Simulator {
    /// A part of a page has none.
    pub(super) fn has_runtime(&self) -> bool {
        self.page.get().scripts.has_runtime()
    }

    /// A part of a page is taken to have every script, in its first version.
    pub(super) fn script_version(&self, name: &str) -> Option<&str> {
        let version = if self.has_runtime() { self.page.get().scripts.version(name)? } else { "" };
        Some(if version.is_empty() { "0.1" } else { version })
    }

    pub(in crate::runtime) fn has_script(&self, name: &str) -> bool {
        self.script_version(name).is_some()
    }

    /// Whether a component has its script, in a version that is modelled. If not, it gets a gap.
    pub(super) fn can_start(&mut self, node: NodeId) -> bool {
        let tag = self.world.dom[node].name.clone();
        let script = match &*tag {
            // It is part of the runtime.
            "amp-layout" => return true,
            "form" => "amp-form",
            "amp-state" => "amp-bind",
            tag => tag,
        };
        let what = match self.script_version(script) {
            // A form without its script is still the browser's.
            None if &*tag == "form" => return false,
            None => format!("`<{tag}>` without its script"),
            Some("1.0") => format!("version 1.0 of `<{tag}>`"),
            Some(_) => return true,
        };
        self.world.dom[node].gap = Some(Gap { what: what.into(), is_whole: false });
        false
    }
}
