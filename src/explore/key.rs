//! Tells two moments of a page apart, by what can happen next.

use crate::expr::JsString;
use crate::markup::html::{Element, ElementId};
use crate::page::{ExpressionKind, Page};
use crate::runtime::{DOCUMENT, LiveDom, LiveNode, NodeId, Session};
use crate::spec::documents::GLOBAL_VARIABLE;
use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The elements that a visitor can work, or that keep a state of their own.
const ACTIVE_TAGS: &[&str] = &[
    "input",
    "select",
    "option",
    "textarea",
    "button",
    "label",
    "summary",
    "amp-list",
    "amp-carousel",
    "amp-lightbox",
    "amp-sidebar",
];
/// How many templates deep repairs of the markup are looked for. Each level is parsed once more.
const MAX_NESTING: usize = 8;
const SWITCHES: [&str; 5] = ["hidden", "disabled", "open", "expanded", "selected"];

pub struct KeyMaker {
    /// The variables that can change, unless a key is computed or an expression can see all keys.
    variables: Option<Vec<JsString>>,
    inspects_keys: bool,
    /// Whether an element is active, is shown or hidden by an action, or holds one that is.
    matters: IndexVec<ElementId, bool>,
    work: usize,
}

pub struct StateKey {
    /// A hash of all that can affect what happens next.
    pub whole: u64,
    /// A hash of what shows and is enabled, without the state and what has been typed.
    pub layout: u64,
}

impl KeyMaker {
    pub fn new(page: &Page, dom: &LiveDom) -> Self {
        let mut evaluated =
            page.expressions.iter().filter(|found| found.kind != ExpressionKind::Macro);
        let inspects_keys = evaluated.any(|expression| {
            page.reads(expression).iter().any(|name| name.is(GLOBAL_VARIABLE))
                || ["keys", "values"].iter().any(|function| page.can_call(expression, function))
        });
        let actions = page.expressions.iter().filter(|found| found.may_set_state());
        let fetched = page.states.iter().filter(|state| {
            state.is_fetched || page.document.element(state.element).is_in_template()
        });
        let fetched = fetched
            .map(|state| Some(vec![state.id.as_deref().filter(|_| !state.has_unknown_id)?.into()]));
        let written: Option<Vec<Vec<JsString>>> =
            actions.map(|action| action.keys()).chain(fetched).collect();
        let mut variables = written.filter(|_| !inspects_keys).map(|lists| lists.concat());
        if let Some(names) = &mut variables {
            names.sort();
            names.dedup();
        }
        Self { variables, inspects_keys, matters: elements_that_matter(page, dom), work: 0 }
    }

    /// The work of making keys so far, in the units of [`Session::work`].
    pub fn work(&self) -> usize {
        self.work
    }

    /// Whether an element, or anything in it, can affect what happens next.
    pub fn matters(&self, node: &LiveNode) -> bool {
        node.rendering.is_some()
            || node.origin.is_none_or(|origin| self.matters.get(origin) != Some(&false))
    }

    pub fn of(&mut self, session: &Session) -> StateKey {
        let state = session.store().key(self.variables.as_deref(), self.inspects_keys);
        let [mut values, mut layout] = [DefaultHasher::new(), DefaultHasher::new()];
        state.hash(&mut values);
        let dom = session.dom();
        let mut pending = vec![DOCUMENT];
        while let Some(id) = pending.pop() {
            pending.extend(dom.children(id).filter(|&child| self.matters(&dom[child])));
            hash_element(dom, id, &mut layout, &mut values);
            self.work += 1;
        }
        self.work += state.len() / 4;
        let layout = layout.finish();
        layout.hash(&mut values);
        StateKey { whole: values.finish(), layout }
    }
}

fn hash_element(dom: &LiveDom, id: NodeId, layout: &mut DefaultHasher, values: &mut DefaultHasher) {
    let node = &dom[id];
    // What a component adds of its own follows from the rest.
    let Some(origin) = node.origin.map(ElementId::raw).or(node.rendering.map(|_| u32::MAX)) else {
        return;
    };
    let [hidden, disabled, open, expanded, selected] =
        SWITCHES.map(|name| u64::from(node.has(name)));
    layout.write_u64(
        u64::from(origin) << 32
            | (node.component.carousel.current as u64 + node.component.form.phase as u64) << 4
            | hidden << 3
            | disabled << 2
            | open << 1
            | expanded,
    );
    if node.is_amp()
        || node.is_field()
        || node.is_any(&["option", "form"])
        || node.has("option")
        || node.rendering.is_some()
    {
        let is_on = if node.is("option") { dom.is_checked(id) } else { node.field.is_checked };
        let component = &node.component;
        (component.overlay.is_open, component.is_laid_out, node.field.message.is_some())
            .hash(values);
        let order: Vec<_> = node
            .component
            .selector
            .chosen
            .iter()
            .map(|&chosen| dom[chosen].get("option"))
            .collect();
        let value = node.is_fillable().then(|| dom.value(id));
        (origin, selected, is_on, node.component.form.verdict, node.rendering, value, order)
            .hash(values);
    }
}

fn elements_that_matter(page: &Page, dom: &LiveDom) -> IndexVec<ElementId, bool> {
    let toggles = page.handlers.iter().flat_map(|handlers| {
        let text = handlers.text();
        let is_toggle = |method: &str| matches!(method, "show" | "hide" | "toggleVisibility");
        handlers
            .actions()
            .filter(move |action| is_toggle(action.method(text)))
            .map(move |action| action.target.of(text))
    });
    let targets: FxHashSet<&str> = toggles.collect();
    let is_active = |element: Element| {
        element.is_any(ACTIVE_TAGS)
            || element.has("on")
            || element.has("option")
            || element.is("template")
            || element.has("template")
            || element
                .parent()
                .and_then(Element::parent)
                .is_some_and(|outer| outer.is("amp-accordion"))
            || element.value("id").is_some_and(|id| targets.contains(&*id) || id.contains("{{"))
    };
    let mut matters = index_vec![false; page.document.elements().len()];
    for element in page.document.elements().filter(|element| is_active(*element)) {
        for outer in element.ancestors() {
            if std::mem::replace(&mut matters[outer.id], true) {
                break;
            }
        }
    }
    mark_live_ancestors(dom, DOCUMENT, 0, &mut matters);
    matters
}

/// Marks the elements that a browser's repairs of the markup have put around one that matters.
fn mark_live_ancestors(
    dom: &LiveDom,
    root: NodeId,
    nesting: usize,
    matters: &mut IndexVec<ElementId, bool>,
) {
    let mut holders = FxHashSet::default();
    for id in dom.subtree(root) {
        if let Some(template) = &dom[id].template
            && nesting < MAX_NESTING
        {
            let mut sample = LiveDom::default();
            let root = sample.parse_body(template);
            mark_live_ancestors(&sample, root, nesting + 1, matters);
        }
        if dom[id].origin.is_some_and(|origin| matters.get(origin) == Some(&true)) {
            for outer in dom.ancestors(id).take_while(|&outer| holders.insert(outer)) {
                if let Some(flag) = dom[outer].origin.and_then(|origin| matters.get_mut(origin)) {
                    *flag = true;
                }
            }
        }
    }
}
