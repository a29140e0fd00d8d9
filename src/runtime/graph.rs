//! The dependency graph of a page: what can change, and what each change depends on.

use crate::expr::JsString;
use crate::markup::html::{Element, ElementId};
use crate::page::{ExpressionId, ExpressionKind, Handlers, Page};
use crate::spec::documents::GLOBAL_VARIABLE;
use crate::spec::limits::MAX_BINDINGS;
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

index_vec::define_index_type! { pub struct SharedBindingId = u32; }
index_vec::define_index_type! { pub struct ControlId = u32; }
index_vec::define_index_type! { pub struct BlockerId = u32; }

/// Something about an element that can keep it, and what is in it, from being tapped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Blocker {
    pub kind: BlockerKind,
    pub element: ElementId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum BlockerKind {
    Hidden,
    Disabled,
    /// `[text]` has replaced its children.
    Emptied,
}

/// The bindings that have one expression text, which AMP evaluates once for all of them.
pub struct SharedBinding {
    pub expression: ExpressionId,
    /// The expression and the property of each binding.
    pub bindings: Vec<(ExpressionId, String)>,
    pub blockers: Vec<BlockerId>,
    /// It reads `global` or `random()`, so any change may alter it.
    pub is_volatile: bool,
}

/// An element with a `tap` handler.
pub struct Control {
    pub element: ElementId,
    pub steps: Vec<Step>,
    pub is_random: bool,
    pub blockers: Vec<BlockerId>,
}

#[derive(Clone, Copy)]
pub enum Step {
    SetState(ExpressionId),
    SetVisibility(BlockerId, Visibility),
}

#[derive(Clone, Copy)]
pub enum Visibility {
    Show,
    Hide,
    Toggle,
}

impl Visibility {
    pub fn of_action(method: &str) -> Option<Self> {
        match method {
            "show" => Some(Self::Show),
            "hide" => Some(Self::Hide),
            "toggleVisibility" => Some(Self::Toggle),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Graph {
    pub shared: IndexVec<SharedBindingId, SharedBinding>,
    pub shared_by_property: FxHashMap<(ElementId, String), SharedBindingId>,
    pub readers: FxHashMap<JsString, Vec<SharedBindingId>>,
    pub controls: IndexVec<ControlId, Control>,
    pub blockers: IndexVec<BlockerId, Blocker>,
    pub blocker_ids: FxHashMap<Blocker, BlockerId>,
    /// The variables that taps can set. None if a key is computed.
    pub written: Option<Vec<JsString>>,
    /// Whether an expression can tell a missing variable from null, or see the order of keys.
    pub inspects_keys: bool,
    pub ids: FxHashMap<String, ElementId>,
    /// The elements that some action is aimed at.
    targets: FxHashSet<ElementId>,
}

impl Graph {
    pub fn new(page: &Page) -> Self {
        let mut graph = Self { written: Some(Vec::new()), ..Self::default() };
        for element in page.document.elements().filter(|element| !element.is_in_template()) {
            if let Some(id) = element.value("id") {
                graph.ids.entry(id.into()).or_insert(element.id);
            }
        }
        let aimed_at = page.handlers.iter().flat_map(|handlers| {
            handlers.actions().map(|action| action.target.of(handlers.text()))
        });
        graph.targets = aimed_at.filter_map(|id| graph.ids.get(id).copied()).collect();
        let mut evaluated = page
            .expressions
            .iter()
            .filter(|found| found.kind != ExpressionKind::Macro && found.can_run());
        graph.inspects_keys = evaluated.any(|expression| {
            reads_global(&page.reads(expression))
                || page.can_call(expression, "keys")
                || page.can_call(expression, "values")
        });
        graph.add_bindings(page);
        page.handlers.iter().for_each(|handlers| graph.add_control(page, handlers));
        for id in graph.controls.indices() {
            graph.controls[id].blockers =
                graph.blockers_around(page.document.element(graph.controls[id].element));
        }
        if let Some(written) = &mut graph.written {
            written.sort();
            written.dedup();
        }
        graph
    }

    fn add_bindings(&mut self, page: &Page) {
        let mut by_text: FxHashMap<&str, SharedBindingId> = FxHashMap::default();
        for binding in page.scanned_bindings().take(MAX_BINDINGS) {
            let expression = &page.expressions[binding.expression];
            if !expression.can_run() {
                continue;
            }
            let id = *by_text.entry(expression.text()).or_insert_with(|| {
                let reads = page.reads(expression);
                let id = self.shared.push(SharedBinding {
                    expression: binding.expression,
                    bindings: Vec::new(),
                    blockers: Vec::new(),
                    is_volatile: reads_global(&reads) || page.can_call(expression, "random"),
                });
                reads.into_iter().for_each(|name| self.readers.entry(name).or_default().push(id));
                id
            });
            let element = page.element_of(expression);
            let property = page.property(binding).into_owned();
            let kind = match &*property {
                "hidden" => Some(BlockerKind::Hidden),
                "disabled" => Some(BlockerKind::Disabled),
                "text" if element.descendants().any(|inner| inner.has("on")) => {
                    Some(BlockerKind::Emptied)
                }
                _ => None,
            };
            let blocker = kind.map(|kind| self.blocker(kind, element.id));
            self.shared[id].blockers.extend(blocker);
            self.shared[id].bindings.push((binding.expression, property.clone()));
            self.shared_by_property.insert((element.id, property), id);
        }
    }

    fn add_control(&mut self, page: &Page, handlers: &Handlers) {
        let element = page.document.element(handlers.code.element);
        let text = handlers.text();
        let tap = handlers.in_force().find(|handler| handler.event.of(text) == "tap");
        let Some(tap) = tap.filter(|_| !element.is_in_template()) else { return };
        let mut control = Control {
            element: element.id,
            steps: Vec::new(),
            is_random: false,
            blockers: Vec::new(),
        };
        // Only the first state action of an event runs.
        let mut has_set_state = false;
        for action in &tap.actions {
            if action.sets_state(text) {
                let is_first = !std::mem::replace(&mut has_set_state, true);
                let Some(id) =
                    action.expression.filter(|&id| is_first && page.expressions[id].can_run())
                else {
                    continue;
                };
                control.is_random = page.can_call(&page.expressions[id], "random");
                control.steps.push(Step::SetState(id));
                match (&mut self.written, page.expressions[id].keys()) {
                    (Some(written), Some(keys)) => written.extend(keys),
                    _ => self.written = None,
                }
            } else if let Some(visibility) = Visibility::of_action(action.method(text))
                && let Some(&target) = self.ids.get(action.target.of(text))
            {
                control.steps.push(Step::SetVisibility(
                    self.blocker(BlockerKind::Hidden, target),
                    visibility,
                ));
            }
        }
        self.controls.push(control);
    }

    /// The blockers that stand before a control or that an action sets. The rest only follow the state.
    pub fn lasting_blockers(&self) -> Vec<BlockerId> {
        let set_by = |step: &Step| match *step {
            Step::SetVisibility(blocker, _) => Some(blocker),
            Step::SetState(_) => None,
        };
        let all = self.controls.iter().flat_map(|control| {
            control.steps.iter().filter_map(set_by).chain(control.blockers.iter().copied())
        });
        all.collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn blocker(&mut self, kind: BlockerKind, element: ElementId) -> BlockerId {
        let blocker = Blocker { kind, element };
        *self.blocker_ids.entry(blocker).or_insert_with(|| self.blockers.push(blocker))
    }

    /// A lightbox or sidebar has `layout="nodisplay"`, and is taken to be open if anything can open it.
    pub fn starts_blocked(&self, kind: BlockerKind, element: Element) -> bool {
        let can_open = || {
            self.targets.contains(&element.id)
                || element.has("[open]")
                || element.has("data-amp-bind-open")
        };
        match kind {
            BlockerKind::Hidden => {
                element.has("hidden")
                    || (element.value("layout").is_some_and(|layout| layout == "nodisplay")
                        && !can_open())
            }
            BlockerKind::Disabled => element.has("disabled"),
            BlockerKind::Emptied => false,
        }
    }

    fn blockers_around(&mut self, control: Element) -> Vec<BlockerId> {
        let mut blockers = Vec::new();
        let mut child: Option<Element> = None;
        let mut in_form_control = false;
        for element in control.lineage() {
            // A fieldset disables only form controls, and not those in its legend.
            let is_form_control =
                element.is_any(&["button", "input", "select", "textarea", "option", "optgroup"]);
            let by_fieldset = element.is("fieldset")
                && child.is_none_or(|child| in_form_control && !child.is("legend"));
            in_form_control |= is_form_control;
            for (kind, applies) in [
                (BlockerKind::Hidden, true),
                (BlockerKind::Disabled, is_form_control || by_fieldset),
                (BlockerKind::Emptied, child.is_some()),
            ] {
                if applies
                    && (self.blocker_ids.contains_key(&Blocker { kind, element: element.id })
                        || self.starts_blocked(kind, element))
                {
                    blockers.push(self.blocker(kind, element.id));
                }
            }
            child = Some(element);
        }
        blockers
    }
}

pub fn reads_global(reads: &[JsString]) -> bool {
    reads.iter().any(|name| name.is(GLOBAL_VARIABLE))
}
