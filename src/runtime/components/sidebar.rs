//! `<amp-sidebar>`.

use super::overlay::{self, SCREEN_READER_CLASS};
use super::{Behaviour, ComponentResult, Handled};
use crate::runtime::dom::NodeId;
use crate::runtime::event::{Event, Invocation, Signal, Trust};
use crate::runtime::simulator::{Simulator, Wait};

const CLOSE_LABEL: &str = "Close the sidebar";

pub struct AmpSidebar;

impl Behaviour for AmpSidebar {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        sim.world.dom[node].set_default("role", "menu");
        sim.world.dom[node].set("tabindex", "-1");
        overlay::close_button(sim, node, CLOSE_LABEL);
        overlay::add_close_button(&mut sim.world.dom, node, CLOSE_LABEL);
        Ok(())
    }

    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        let state = &mut sim.world.dom[node].component.overlay;
        let is_open = if call.method == "toggle" { !state.is_open } else { call.method == "open" };
        if !state.is_open {
            state.opener = Some(call.caller);
        }
        set_open(sim, node, is_open, call.event.trust);
        Ok(())
    }

    fn hear(&self, sim: &mut Simulator, node: NodeId, target: NodeId, signal: Signal) -> Handled {
        let dom = &sim.world.dom;
        let link =
            dom.closest(target, |inner| inner.is("a")).and_then(|link| dom[link].get("href"));
        let closes = link.is_some_and(|href| href.starts_with('#') && href.len() > 1)
            || dom[target].has_class(SCREEN_READER_CLASS);
        if signal == Signal::Click && closes {
            set_open(sim, node, false, Trust::High);
        }
        Handled::default()
    }
}

/// Opens or closes a sidebar. Its event comes after the slide, unless it is turned back by then.
pub fn set_open(sim: &mut Simulator, node: NodeId, is_open: bool, trust: Trust) {
    if !overlay::set_open(sim, node, is_open) {
        return;
    }
    if !is_open && overlay::has_focus(&sim.world.dom, node) {
        overlay::focus_opener(sim, node);
    }
    let set_hidden = move |sim: &mut Simulator| sim.world.dom[node].toggle("hidden", !is_open);
    sim.later(Wait::Frame, move |sim| {
        sim.world.dom[node].toggle("open", is_open);
        if is_open {
            set_hidden(sim);
        }
    });
    sim.later(Wait::Timer, move |sim| {
        if sim.world.dom[node].component.overlay.is_open == is_open {
            set_hidden(sim);
            if is_open {
                let button = overlay::close_button(sim, node, CLOSE_LABEL);
                sim.focus(button);
            } else {
                sim.put_away(node);
            }
            sim.trigger(
                node,
                Event::new(if is_open { "sidebarOpen" } else { "sidebarClose" }, trust),
            );
        }
    });
}
