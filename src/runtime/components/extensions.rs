//! Which components a page has the scripts for.

use crate::runtime::dom::{DOCUMENT, Gap, LiveDom, NodeId};
use crate::runtime::simulator::Simulator;
use rustc_hash::FxHashMap;

pub struct Extensions {
    /// The version of each script, by its name. A part of a page has no runtime, and is taken to have them all.
    versions: Option<FxHashMap<String, String>>,
}

impl Extensions {
    pub fn of(dom: &LiveDom) -> Self {
        let scripts = dom.find(DOCUMENT, |node| node.is("script"));
        let files =
            scripts.into_iter().filter_map(|script| dom[script].get("src")?.rsplit('/').next());
        let stems: Vec<&str> = files
            .map(|file| {
                file.trim_end_matches(".js").trim_end_matches(".mjs").trim_end_matches(".max")
            })
            .collect();
        let versions = stems.iter().filter_map(|stem| stem.rsplit_once('-'));
        let versions = versions.map(|(name, version)| (name.into(), version.into()));
        Self { versions: stems.contains(&"v0").then(|| versions.collect()) }
    }

    pub fn has_runtime(&self) -> bool {
        self.versions.is_some()
    }

    pub fn version(&self, name: &str) -> Option<&str> {
        self.versions
            .as_ref()
            .map_or(Some("0.1"), |versions| versions.get(name).map(String::as_str))
    }
}

impl Simulator {
    pub(in crate::runtime) fn has_script(&self, name: &str) -> bool {
        self.extensions.version(name).is_some()
    }

    /// Whether a component has its script, in a version that is modelled. If not, it gets a gap.
    pub(super) fn can_start(&mut self, node: NodeId) -> bool {
        let tag = self.world.dom[node].name.clone();
        let script = match &*tag {
            "form" => "amp-form",
            "amp-state" => "amp-bind",
            tag => tag,
        };
        let what = match self.extensions.version(script) {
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
