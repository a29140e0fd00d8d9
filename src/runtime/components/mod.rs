//! AMP's components, one to a file, and how the simulator calls them.

mod accordion;
mod action_macro;
mod autocomplete;
mod carousel;
mod extensions;
mod fit_text;
pub mod form;
pub mod form_validation;
mod image_lightbox;
mod layout;
mod lightbox;
mod list;
mod overlay;
mod resources;
mod selector;
mod sidebar;
mod size;
mod state;
mod suggestions;
mod unknown_requests;
mod unmodelled;

pub use unknown_requests::unknown_sender;
pub use unmodelled::unknown_variables;

use super::dom::{DOCUMENT, Gap, LiveDom, LiveNode, NodeId, Truth};
use super::event::{Invocation, Signal, Trust};
use super::log::RunFault;
use super::simulator::Simulator;
use super::style::media_holds;
use crate::expr::eval::Value;

const PICTURES: &[&str] = &["amp-img", "amp-anim"];

/// How a component's method went. The error is a message that AMP logs.
type ComponentResult = Result<(), String>;

/// What components made of one of the browser's events.
#[derive(Default)]
pub struct Handled {
    /// Whether one has kept the event from handlers and from the browser.
    pub is_prevented: bool,
}

/// What one kind of component does.
trait Behaviour {
    /// Starts the component, as its element enters the page.
    fn build(&self, _sim: &mut Simulator, _node: NodeId) -> ComponentResult {
        Ok(())
    }

    /// Runs as the component first shows, if `build` has put it among those that await layout.
    fn lay_out(&self, _sim: &mut Simulator, _node: NodeId) {}

    /// Runs as a lightbox or a sidebar around the component closes.
    fn put_away(&self, _sim: &mut Simulator, _node: NodeId) {}

    /// Runs an action. The caller has checked that the component has it, and that the event may run it.
    fn act(&self, _sim: &mut Simulator, _node: NodeId, _call: &Invocation) -> ComponentResult {
        Ok(())
    }

    /// A binding has changed one of the component's attributes.
    fn attribute_changed(
        &self,
        _sim: &mut Simulator,
        _node: NodeId,
        _name: &str,
        _value: &Value,
    ) -> ComponentResult {
        Ok(())
    }

    /// The browser has fired an event at `target`, which is inside the component.
    fn hear(&self, _sim: &mut Simulator, _node: NodeId, _target: NodeId, _: Signal) -> Handled {
        Handled::default()
    }

    /// A template has rendered something inside the component.
    fn content_changed(&self, _sim: &mut Simulator, _node: NodeId) {}
}

/// The component for a tag, if it is modelled.
fn named(tag: &str) -> Option<&'static dyn Behaviour> {
    Some(match tag {
        "amp-accordion" => &accordion::AmpAccordion,
        "amp-action-macro" => &action_macro::AmpActionMacro,
        "amp-autocomplete" => &autocomplete::AmpAutocomplete,
        "amp-fit-text" => &fit_text::AmpFitText,
        "amp-image-lightbox" => &image_lightbox::AmpImageLightbox,
        "amp-carousel" => &carousel::AmpCarousel,
        "amp-layout" => &layout::AmpLayout,
        "amp-lightbox" => &lightbox::AmpLightbox,
        "amp-list" => &list::AmpList,
        "amp-selector" => &selector::AmpSelector,
        "amp-sidebar" => &sidebar::AmpSidebar,
        "amp-state" => &state::AmpState,
        "form" => &form::AmpForm,
        _ => return None,
    })
}

/// The behaviour of an element that has started. One without its script or its size has not.
fn running(node: &LiveNode) -> Option<&'static dyn Behaviour> {
    named(&node.name).filter(|_| node.component.is_built)
}

impl Simulator {
    /// Starts the fields and components in a part of the page that is new.
    pub(super) fn upgrade(&mut self, root: NodeId) {
        let nodes: Vec<NodeId> = self.world.dom.subtree(root).collect();
        nodes.iter().for_each(|&node| self.world.dom.follow_default(node));
        for node in nodes {
            self.follow_window(node);
            let element = &self.world.dom[node];
            self.rendered_ids
                .extend(element.get("id").filter(|_| root != DOCUMENT).map(Into::into));
            let component = named(&element.name);
            if element.is_amp() && element.get("layout") == Some("nodisplay") {
                self.world.dom[node].toggle("hidden", true);
            }
            if let Err(why) = self.check_size(node) {
                self.report(RunFault::Size, node, why);
            } else if let Some(component) = component.filter(|_| self.can_start(node)) {
                let outcome = component.build(self, node);
                self.world.dom[node].component.is_built = outcome.is_ok();
                self.log_failure(node, outcome);
            }
            unmodelled::mark(self, node);
        }
    }

    /// Hides a component whose `media` does not hold, and a picture's placeholder, since every picture loads.
    fn follow_window(&mut self, node: NodeId) {
        let dom = &mut self.world.dom;
        let media = dom[node].get("media").filter(|_| dom[node].is_amp());
        match media.map_or(Truth::Yes, |queries| media_holds(queries, self.world.sheet.width)) {
            Truth::No => dom.toggle_class(node, "i-amphtml-hidden-by-media-query", true),
            Truth::Maybe => {
                dom[node].gap = Some(Gap { what: "this `media` query".into(), is_whole: true })
            }
            Truth::Yes => {}
        }
        if dom[node].has("placeholder")
            && dom[node].parent.is_some_and(|parent| dom[parent].is_any(PICTURES))
        {
            dom.toggle_class(node, "amp-hidden", true);
        }
    }

    /// Checks a component's size, except in a part of a page and where an optimizer has set it.
    fn check_size(&self, node: NodeId) -> ComponentResult {
        let element = &self.world.dom[node];
        let is_checked =
            element.is_any(size::SIZED) && self.has_runtime() && !element.has("i-amphtml-layout");
        if is_checked { size::layout(element, self.profile()).map(drop) } else { Ok(()) }
    }

    /// Tells the components around `node` that a template has rendered into it.
    fn announce_rendering(&mut self, node: NodeId) {
        for outer in self.world.dom.ancestors(node).collect::<Vec<_>>() {
            if let Some(component) = running(&self.world.dom[outer]) {
                component.content_changed(self, outer);
            }
        }
    }

    /// Tells the components in an overlay that it has closed.
    fn put_away(&mut self, overlay: NodeId) {
        for node in self.world.dom.find(overlay, |inner| inner.component.is_laid_out) {
            if let Some(component) = running(&self.world.dom[node]) {
                component.put_away(self, node);
            }
        }
    }

    fn log_failure(&mut self, node: NodeId, outcome: ComponentResult) {
        if let Err(why) = outcome {
            self.report(RunFault::Component, node, why);
        }
    }
}

pub fn act(sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
    let element = &sim.world.dom[node];
    match (running(element), &element.gap) {
        (Some(component), _) => {
            sim.remeasure_component(node);
            component.act(sim, node, call)
        }
        // It has failed to start, and has said why.
        (None, None) if named(&element.name).is_some() => Ok(()),
        (None, gap) => {
            let what = gap
                .as_ref()
                .map_or(format!("the action `{}`", call.method), |gap| gap.what.to_string());
            sim.report(RunFault::Unmodelled, node, what);
            Ok(())
        }
    }
}

pub fn attribute_changed(sim: &mut Simulator, node: NodeId, name: &str, value: &Value) {
    if name == "data-expand" {
        accordion::follow_binding(sim, node);
    } else if let Some(component) = running(&sim.world.dom[node]) {
        let outcome = component.attribute_changed(sim, node, name, value);
        sim.log_failure(node, outcome);
    }
}

/// Tells the components around `target` of one of the browser's events.
pub fn signal(sim: &mut Simulator, target: NodeId, signal: Signal) -> Handled {
    unmodelled::hear(sim, target, signal);
    let mut is_prevented = false;
    for node in sim.world.dom.ancestors(target).collect::<Vec<_>>() {
        if let Some(component) = running(&sim.world.dom[node]) {
            sim.remeasure_component(node);
            is_prevented |= component.hear(sim, node, target, signal).is_prevented;
        }
    }
    Handled { is_prevented }
}

/// Closes a lightbox or a sidebar, as the Escape key does.
pub fn dismiss(sim: &mut Simulator, overlay: NodeId) {
    match &*sim.world.dom[overlay].name {
        "amp-sidebar" => sidebar::set_open(sim, overlay, false, Trust::High),
        "amp-lightbox" => lightbox::set_open(sim, overlay, false, Trust::High),
        _ => image_lightbox::close(sim, overlay),
    }
}

/// Whether a tap on this element can work a component, though it has no handler.
pub fn is_tappable(dom: &LiveDom, id: NodeId) -> bool {
    let node = &dom[id];
    node.has("option")
        || node.has_class(accordion::HEADER_CLASS)
        || node.has_class(carousel::BUTTON_CLASS)
        || node.has_class(autocomplete::ITEM_CLASS)
        || (node.is_fillable() && suggests(dom, id))
}

/// Whether typing in this field brings suggestions.
pub fn suggests(dom: &LiveDom, field: NodeId) -> bool {
    dom.closest(field, |node| node.is("amp-autocomplete")).is_some()
}

/// Moves a component's content into a new `<div>`, and gives that.
fn wrap_content(dom: &mut LiveDom, node: NodeId, attributes: &[(&str, &str)]) -> NodeId {
    let content = dom.take_children(node, |child| !child.is_element() || is_content(child));
    let wrapper = dom.create(Some(node), "div", attributes);
    content.into_iter().for_each(|child| dom.append(wrapper, child));
    wrapper
}

/// Whether a child is content, and not something that AMP shows in its place.
fn is_content(node: &LiveNode) -> bool {
    node.is_element()
        && !node.is("i-amphtml-sizer")
        && !["placeholder", "fallback", "overflow"].iter().any(|name| node.has(name))
}
