//! Tells two moments of a page apart, by what can happen next.

use crate::expr::JsString;
use crate::markup::html::{Element, ElementId};
use crate::page::action::Action;
use crate::page::{ExpressionKind, Page};
use crate::runtime::{DOCUMENT, LiveDom, LiveNode, NodeId, Session};
use crate::spec::documents::GLOBAL_VARIABLE;
use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::Wrapping;

/// The elements that a visitor can work, or that keep a state of their own.
const ACTIVE_TAGS: &[&str] = &[
    "input",
    "select",
    "option",
    "textarea",
    "button",
    "label",
    "summary",
    "amp-autocomplete",
    "amp-image-lightbox",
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
    /// The state that moves are being tried from.
    start: TreeHash,
    work: usize,
}

/// The hash of a tree. It is a sum over elements, so that a small change takes little work.
#[derive(Default)]
struct TreeHash {
    dom: LiveDom,
    /// For each element that matters, its place in the order of hashing and what it adds.
    terms: FxHashMap<NodeId, (usize, Term)>,
    sum: Term,
}

/// A hash of what shows and is enabled, and one of what has been typed and chosen.
type Term = [Wrapping<u64>; 2];

pub struct StateKey {
    /// A hash of all that can affect what happens next.
    pub whole: u64,
    /// A hash of what shows and is enabled, without the state and what has been typed.
    pub layout: u64,
}

impl KeyMaker {
    pub fn new(page: &Page, session: &Session) -> Self {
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
        Self {
            variables,
            inspects_keys,
            matters: elements_that_matter(page, session),
            start: TreeHash::default(),
            work: 0,
        }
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

    /// Says that the next keys are of states that one move makes of this one.
    pub fn start_from(&mut self, session: &Session) {
        self.start = self.hash_tree(session);
    }

    pub fn of(&mut self, session: &Session) -> StateKey {
        let state = session.store().key(self.variables.as_deref(), self.inspects_keys);
        self.work += state.len() / 4;
        let [layout, values] =
            self.sum_by_changes(session).unwrap_or_else(|| self.hash_tree(session).sum);
        let mut whole = DefaultHasher::new();
        (state, layout, values, session.turns()).hash(&mut whole);
        StateKey { whole: whole.finish(), layout: layout.0 }
    }

    fn children(&self, dom: &LiveDom, id: NodeId) -> impl Iterator<Item = NodeId> {
        dom.children(id).filter(|&child| self.matters(&dom[child]))
    }

    fn hash_tree(&self, session: &Session) -> TreeHash {
        let dom = session.dom();
        let mut tree =
            TreeHash { dom: dom.clone(), terms: FxHashMap::default(), sum: Term::default() };
        let (mut pending, mut place) = (vec![DOCUMENT], 0);
        while let Some(id) = pending.pop() {
            pending.extend(self.children(dom, id));
            let term = hash_element(session, id, place);
            tree.terms.insert(id, (place, term.unwrap_or_default()));
            tree.sum = [0, 1].map(|half| tree.sum[half] + term.unwrap_or_default()[half]);
            place += usize::from(term.is_some());
        }
        tree
    }

    /// The sum for the session's tree, unless elements that matter have come or gone since the start.
    fn sum_by_changes(&self, session: &Session) -> Option<Term> {
        let (dom, start) = (session.dom(), &self.start);
        let mut sum = Some(start.sum).filter(|_| !start.terms.is_empty())?;
        for id in dom.changed_since(&start.dom) {
            let Some(&(place, old)) = start.terms.get(&id) else { continue };
            let keeps_children = dom[id].children == start.dom[id].children
                || self.children(dom, id).eq(self.children(&start.dom, id));
            let new = keeps_children.then(|| hash_element(session, id, place))?.unwrap_or_default();
            sum = [0, 1].map(|half| sum[half] + new[half] - old[half]);
        }
        Some(sum)
    }
}

/// What an element adds to the hash. None for one that a component has made, which follows from the rest.
fn hash_element(session: &Session, id: NodeId, place: usize) -> Option<Term> {
    let dom = session.dom();
    let (node, component) = (&dom[id], &dom[id].component);
    let origin = node.origin.map(ElementId::raw).or(node.rendering.map(|_| u32::MAX))?;
    let [hidden, disabled, open, expanded, selected] = SWITCHES.map(|name| node.has(name));
    let mut hasher = DefaultHasher::new();
    (place, origin, component.carousel.current, component.form.phase).hash(&mut hasher);
    [hidden, disabled, open, expanded].hash(&mut hasher);
    let mut classes = Vec::from_iter(node.classes().filter(|class| session.is_styled(class)));
    classes.sort_unstable();
    (classes, node.get("aria-expanded").filter(|_| node.is_field())).hash(&mut hasher);
    let layout = hasher.finish();
    // A drop-down shows its first option whether or not that has been chosen.
    let is_default = |select: NodeId| {
        !dom[select].has("multiple")
            && dom.options(select).into_iter().find(|&it| !dom.is_disabled(it)) == Some(id)
    };
    let is_on = node.field.is_checked
        && !dom.closest(id, |outer| outer.is("select")).is_some_and(is_default);
    let chosen =
        Vec::from_iter(component.selector.chosen.iter().map(|&option| dom[option].get("option")));
    let value = node.is_fillable().then(|| dom.value(id));
    (component.overlay.is_open, component.is_laid_out, node.field.message.is_some())
        .hash(&mut hasher);
    (selected, is_on, component.form.verdict, node.rendering, value, chosen).hash(&mut hasher);
    Some([Wrapping(layout), Wrapping(hasher.finish())])
}

fn elements_that_matter(page: &Page, session: &Session) -> IndexVec<ElementId, bool> {
    let toggles = page.handlers.iter().flat_map(|handlers| {
        let text = handlers.text();
        let is_toggle = move |action: &&Action| match action.method(text) {
            "toggleClass" => action
                .arguments
                .iter()
                .any(|it| it.is_path || session.styles_others(it.value.of(text))),
            method => matches!(method, "show" | "hide" | "toggleVisibility"),
        };
        handlers.actions().filter(is_toggle).map(move |action| action.target.of(text))
    });
    let targets: FxHashSet<&str> = toggles.collect();
    let actions =
        page.handlers.iter().flat_map(|it| it.actions().map(|action| (action, it.text())));
    let class_toggles = actions.filter(|(action, text)| action.method(text) == "toggleClass");
    let restyled: FxHashSet<&str> =
        class_toggles.map(|(action, text)| action.target.of(text)).collect();
    let is_restyled =
        |element: Element| element.value("id").is_some_and(|id| restyled.contains(&*id));
    let is_active = |element: Element| {
        element.is_any(ACTIVE_TAGS)
            || element.has("on")
            || element.has("option")
            // A class may show or hide a text that a later move makes suspect.
            || (element.has("[text]") && element.ancestors().any(is_restyled))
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
    mark_live_ancestors(session.dom(), DOCUMENT, 0, &mut matters);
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
