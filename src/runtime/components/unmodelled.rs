//! Marks what the simulator does not model, so that a test that depends on it fails.

use super::{PICTURES, named};
use crate::amp::bindings::bound_property;
use crate::expr::JsString;
use crate::page::{ExpressionKind, Page};
use crate::runtime::dom::{Gap, LiveDom, LiveNode, NodeId, Selector};
use crate::runtime::event::Signal;
use crate::runtime::log::RunFault;
use crate::runtime::simulator::Simulator;
use crate::spec::documents::{
    EVENT_VARIABLE, GEO_COMPONENT, GEO_VARIABLE, GLOBAL_VARIABLE, SCRIPT_COMPONENT,
};

/// Components that only show a picture, or nothing at all.
const INERT: &[&str] = &["amp-img", "amp-anim", "amp-bind-macro", "amp-analytics", "amp-pixel"];

/// Attributes by which a service shows or hides an element, or keeps it from loading.
const SWITCHES: &[&str] =
    &["amp-access", "subscriptions-section", "subscriptions-display", "data-block-on-consent"];

pub fn mark(sim: &mut Simulator, id: NodeId) {
    let dom = &sim.world.dom;
    let node = &dom[id];
    let parent = node.parent.map(|parent| &dom[parent]).filter(|parent| parent.is_amp());
    let is_stand_in =
        ["placeholder", "fallback"].iter().any(|name| node.has(name)) && !node.is_field();
    let (what, is_whole) = if let Some(switch) = SWITCHES.iter().find(|name| node.has(name)) {
        (format!("`{switch}`"), true)
    } else if parent.is_some() && node.has("overflow") {
        ("the size of an element".into(), true)
    } else if let Some(parent) =
        parent.filter(|parent| is_stand_in && !parent.is("amp-list") && !parent.is_any(PICTURES))
    {
        (format!("the loading of `<{}>`", parent.name), true)
    } else if parent.is_some_and(|parent| parent.is("amp-anim")) && node.has("placeholder") {
        // It comes back whenever the animation is out of the window.
        ("how far the page is scrolled".into(), true)
    } else if node.is("amp-timeago") {
        ("the present time".into(), false)
    } else if node.has("mask") {
        ("input masks".into(), false)
    } else if node.is("nav") && node.has("toolbar") {
        // AMP copies the toolbar into its target.
        if let Some(target) = node.get("toolbar-target").and_then(|id| dom.by_id(id)) {
            let gap = Gap { what: "a sidebar's toolbar".into(), is_whole: true };
            sim.world.dom[target].gap = Some(gap);
        }
        ("a sidebar's toolbar".into(), true)
    } else if node.is_amp() && named(&node.name).is_none() && !node.is_any(INERT) {
        (format!("`<{}>`", node.name), decides_if_it_shows(node))
    } else {
        return;
    };
    let dom = &sim.world.dom;
    // Such a component may render its template, so a selector has to find what is in that.
    if let Some(template) =
        sim.template_of(id).filter(|_| dom[id].is_amp() && named(&dom[id].name).is_none())
    {
        let dom = &mut sim.world.dom;
        let sample = sim.renderings.parse(&dom[template].template.clone().unwrap_or_default(), dom);
        for inner in dom.subtree(sample).collect::<Vec<_>>() {
            dom[inner].attributes.retain(|(name, _)| bound_property(name).is_none());
        }
        dom[sample].toggle("hidden", true);
        dom.append(id, sample);
    }
    let dom = &mut sim.world.dom;
    let gap = Gap { what: what.into(), is_whole };
    for target in animated(dom, id) {
        dom[target].gap = Some(gap.clone());
    }
    dom[id].gap = Some(gap);
}

/// A consent prompt shows itself when it sees fit, and an advert with nothing to show collapses.
fn decides_if_it_shows(node: &LiveNode) -> bool {
    node.get("layout") == Some("nodisplay")
        || node.is_any(&["amp-ad", "amp-embed", "amp-fx-flying-carpet"])
        || (node.is("amp-social-share") && matches!(node.get("type"), Some("system" | "gplus")))
}

/// The elements that an `<amp-animation>` may show or hide.
fn animated(dom: &LiveDom, id: NodeId) -> Vec<NodeId> {
    let json = if dom[id].is("amp-animation") { dom.text_content(id) } else { String::new() };
    let strings = Vec::from_iter(json.split('"').skip(1).step_by(2));
    let targets = strings.windows(2).filter_map(|pair| match *pair {
        ["selector", selector] => Selector::parse(selector)?.all(dom),
        ["target", name] => Some(vec![dom.by_id(name)?]),
        _ => None,
    });
    if strings.contains(&"visibility") { targets.flatten().collect() } else { Vec::new() }
}

/// Notes a tap that opens `<amp-lightbox-gallery>`, which needs no element of its own.
pub fn hear(sim: &mut Simulator, target: NodeId, signal: Signal) {
    let dom = &sim.world.dom;
    let opens = |picture: NodeId| dom.closest(picture, |node| node.has("lightbox")).is_some();
    if signal == Signal::Click
        && dom.closest(target, |node| node.is("amp-img") && !node.has("on")).is_some_and(opens)
        && sim.has_script("amp-lightbox-gallery")
    {
        sim.report(RunFault::Unmodelled, target, "`<amp-lightbox-gallery>`");
    }
}

/// The variables that something other than the page's own markup sets, each with its setter.
pub fn unknown_variables(page: &Page) -> Vec<(JsString, &'static str)> {
    let has = |name: &str| page.document.first(name).is_some();
    let mut unknown =
        Vec::from_iter(has(GEO_COMPONENT).then(|| (GEO_VARIABLE.into(), "`<amp-geo>`")));
    let templated = page.states.iter().filter(|state| state.is_templated && state.json.is_none());
    unknown.extend(
        templated.filter_map(|state| Some((state.id.as_deref()?.into(), "a server's template"))),
    );
    if has(SCRIPT_COMPONENT) {
        // A script can set any variable. Those that nothing else sets are taken to be its own.
        let actions = page.expressions.iter().filter(|found| found.kind == ExpressionKind::Action);
        let mut known: Vec<JsString> =
            actions.filter_map(|action| action.keys()).flatten().collect();
        known
            .extend(page.states.iter().filter_map(|state| state.id.as_deref().map(JsString::from)));
        known.extend([EVENT_VARIABLE.into(), GLOBAL_VARIABLE.into()]);
        known.extend(
            page.definitions
                .iter()
                .flat_map(|found| &found.parameters)
                .map(|name| JsString::from(&**name)),
        );
        let read = page.expressions.iter().flat_map(|expression| page.reads(expression));
        unknown
            .extend(read.filter(|name| !known.contains(name)).map(|name| (name, "`<amp-script>`")));
    }
    unknown
}
