//! One visit to a page: the simulator's only face.

use super::actions::{BrokenHandler, LiveHandler};
use super::code::CompiledExpression;
use super::dom::{DOCUMENT, Gap, LiveDom, LiveNode, NodeId, Selector, parse_number};
use super::error::SessionError;
use super::gestures::{Gesture, Key};
use super::log::LogEntry;
use super::network::{Network, Request};
use super::owned_page::OwnedPage;
use super::simulator::Simulator;
use super::visibility::Obstacle;
use super::world::{LiveBinding, World};
use crate::expr::JsString;
use crate::expr::eval::Value;
use crate::expr::eval::store::Store;
use crate::markup::html::ElementId;
use crate::text::wording::did_you_mean;
use std::rc::Rc;

type SessionResult<T = ()> = Result<T, SessionError>;

/// A page that runs on a simulation of AMP.
///
/// A gesture that a visitor could not make fails and changes nothing. Any other returns when the
/// page has come to rest, and what went wrong on the way is in [`Self::take_log`].
pub struct Session {
    sim: Simulator,
}

/// A session's page at one moment. It shares what has not changed, so a search can keep many.
#[derive(Clone)]
pub struct Snapshot(World);

impl Snapshot {
    pub fn dom(&self) -> &LiveDom {
        &self.0.dom
    }

    /// Whether the element shows, is enabled, and has no lightbox or sidebar over it.
    pub fn can_tap(&self, node: NodeId) -> bool {
        self.0.obstacle(node).is_none()
    }
}

/// Roughly the memory that a snapshot would add to that of the one last restored.
pub struct Footprint {
    /// The bytes that go when the snapshot is dropped.
    pub own_bytes: usize,
    /// The bytes of values and rendered nodes, which live on in later snapshots.
    pub lasting_bytes: usize,
}

/// Loading, and what a visitor does. A selector stands for its first match.
impl Session {
    /// Loads a page, whose requests go to `network`.
    pub fn open(page: OwnedPage, network: impl Network + 'static) -> Self {
        let mut sim = Simulator::new(page, Box::new(network));
        sim.load();
        Self { sim }
    }

    /// Loads the page again, without parsing it again.
    pub fn reload(&mut self, network: impl Network + 'static) {
        self.sim.network = Box::new(network);
        self.sim.load();
    }

    pub fn tap(&mut self, target: &Selector) -> SessionResult {
        let node = self.target(target)?;
        self.attempt(&Gesture::Tap(node), Some(target))
    }

    /// Replaces the text of a field, and leaves the field.
    pub fn fill(&mut self, target: &Selector, text: &str) -> SessionResult {
        let field = self.target(target)?;
        self.attempt(&Gesture::Fill { field, text: text.into() }, Some(target))
    }

    /// Picks the first option of a `<select>` that has this value.
    pub fn select(&mut self, target: &Selector, value: &str) -> SessionResult {
        let select = self.target(target)?;
        self.check_reach(select, Device::Keyboard, Some(target))?;
        let option = option_with_value(self.dom(), select, value)?;
        self.attempt(&Gesture::Select { select, option }, Some(target))
    }

    pub fn press(&mut self, key: Key) -> SessionResult {
        self.perform(&Gesture::Press(key))
    }

    /// Makes a gesture at an element of [`Self::dom`], even at one that is only partly modelled.
    pub fn perform(&mut self, gesture: &Gesture) -> SessionResult {
        self.attempt(gesture, None)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.sim.world.clone())
    }

    /// Goes back to a snapshot of this session. The log, the counts and the network stay as they are.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.sim.world = World { added_bytes: 0, ..snapshot.0.clone() };
    }

    /// The element that a gesture at `selector` is for.
    fn target(&self, selector: &Selector) -> SessionResult<NodeId> {
        let node = self.query(selector)?.ok_or_else(|| self.no_match(selector))?;
        check_modelled(self.dom()[node].gap.as_ref())?;
        Ok(node)
    }

    /// Makes a gesture if a visitor could. An error names the element by `selector`, if there is one.
    fn attempt(&mut self, gesture: &Gesture, selector: Option<&Selector>) -> SessionResult {
        self.check_on_page()?;
        let dom = self.dom();
        match *gesture {
            Gesture::Tap(node) => self.check_reach(node, Device::Pointer, selector)?,
            Gesture::Fill { field, ref text } => {
                self.check_reach(field, Device::Keyboard, selector)?;
                check_text(&dom[field], text)?;
            }
            Gesture::Select { select, option } => {
                self.check_reach(select, Device::Keyboard, selector)?;
                if dom.is_disabled(option) {
                    let value = dom.value(option).unwrap_or_default();
                    return Err(SessionError::DisabledOption { value });
                }
            }
            Gesture::Press(_) => {}
        }
        self.sim.perform(gesture);
        Ok(())
    }

    fn check_on_page(&self) -> SessionResult {
        match &self.sim.world.destination {
            Some(url) => Err(SessionError::LeftPage { destination: url.to_string() }),
            None => Ok(()),
        }
    }

    fn check_reach(
        &self,
        node: NodeId,
        device: Device,
        selector: Option<&Selector>,
    ) -> SessionResult {
        let dom = self.dom();
        let target = || selector.map_or_else(|| dom.selector_of(node), |given| given.text.clone());
        Err(match self.sim.world.obstacle(node) {
            None => return Ok(()),
            Some(Obstacle::Covered(_)) if device == Device::Keyboard => return Ok(()),
            Some(Obstacle::Covered(overlay)) => {
                SessionError::Covered { target: target(), by: dom.selector_of(overlay) }
            }
            Some(Obstacle::Disabled) => SessionError::Disabled { target: target() },
            Some(Obstacle::Hidden) => {
                let outer = dom.ancestors(node).find(|&id| dom.hides(id)).filter(|&id| id != node);
                SessionError::Hidden { target: target(), by: outer.map(|id| dom.selector_of(id)) }
            }
        })
    }
}

/// Questions about the page, which fail if something that is not modelled may decide the answer.
impl Session {
    /// The first element that matches.
    pub fn query(&self, selector: &Selector) -> SessionResult<Option<NodeId>> {
        let first = self.matches(selector)?.first().copied();
        first.map(|node| self.check_certain(node).map(|()| node)).transpose()
    }

    /// The elements that match, in document order.
    pub fn query_all(&self, selector: &Selector) -> SessionResult<Vec<NodeId>> {
        let matches = self.matches(selector)?;
        matches.iter().try_for_each(|&node| self.check_certain(node))?;
        Ok(matches)
    }

    /// An element's text, with white space trimmed and collapsed.
    pub fn text(&self, node: NodeId) -> SessionResult<String> {
        let dom = self.dom();
        check_modelled(dom.subtree(node).find_map(|id| dom[id].gap.as_ref()))?;
        Ok(dom.text_content(node).split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// The value of an expression, with the page's state and macros.
    pub fn state(&mut self, expression: &str) -> SessionResult<Value> {
        self.check_on_page()?;
        let compiled = self.sim.code.expression(expression);
        if let Some(setter) = self.sim.unknown_input(&compiled) {
            return Err(SessionError::Unmodelled { what: format!("state that {setter} sets") });
        }
        let failure = |error| SessionError::Evaluation { expression: expression.into(), error };
        self.sim.query(&compiled).map_err(failure)
    }

    /// The requests that the page has sent since it began to load, answered or not.
    #[cfg_attr(not(test), expect(dead_code, reason = "no command reports requests"))]
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.sim.world.requests.iter().map(Rc::as_ref)
    }

    /// The error for a selector that had to match something.
    pub fn no_match(&self, selector: &Selector) -> SessionError {
        let dom = self.dom();
        let names = dom.subtree(DOCUMENT).flat_map(|id| {
            let classes = dom[id].classes().map(|class| format!(".{class}"));
            classes.chain(dom[id].get("id").map(|name| format!("#{name}")))
        });
        let names: Vec<String> = names.collect();
        let suggestion = did_you_mean(&selector.text, names.iter().map(String::as_str));
        SessionError::NoMatch { target: selector.text.clone(), suggestion }
    }

    fn matches(&self, selector: &Selector) -> SessionResult<Vec<NodeId>> {
        self.check_on_page()?;
        let dom = self.dom();
        let matches = selector.all(dom);
        if matches.is_empty() {
            check_modelled(dom.children(DOCUMENT).find_map(|html| dom[html].gap.as_ref()))?;
            // A component may make elements of its own, which a selector can name only by way of it.
            let ends = selector.text.match_indices([' ', '>']);
            for outer in ends.filter_map(|(end, _)| Selector::parse(&selector.text[..end])) {
                check_modelled(outer.all(dom).into_iter().find_map(|id| dom[id].gap.as_ref()))?;
            }
        }
        Ok(matches)
    }

    /// Fails if an element may be different, or not there, in a browser.
    fn check_certain(&self, node: NodeId) -> SessionResult {
        let dom = self.dom();
        let gap_of = |id| dom[id].gap.as_ref().filter(|gap| id != node || gap.is_whole);
        check_modelled(dom.ancestors(node).find_map(gap_of))
    }
}

/// Views of the page and of the visit so far, for tools that judge the gaps themselves.
impl Session {
    pub fn page(&self) -> &OwnedPage {
        &self.sim.page
    }

    pub fn dom(&self) -> &LiveDom {
        &self.sim.world.dom
    }

    /// The whole of amp-bind's state.
    pub fn store(&self) -> &Store {
        &self.sim.world.store
    }

    /// Each binding with its last result, which is undefined if it has had none.
    pub fn bindings(&self) -> impl Iterator<Item = (&LiveBinding, &Value)> {
        let bindings = &self.sim.world.bindings;
        bindings.all.iter().zip(bindings.results.iter())
    }

    /// The handler that would take an event at `source`.
    pub fn handler(
        &self,
        source: NodeId,
        event: &str,
    ) -> Result<Option<LiveHandler>, BrokenHandler> {
        self.sim.find_handler(source, event)
    }

    /// Whether the element shows, is enabled, and has no lightbox or sidebar over it.
    pub fn can_tap(&self, node: NodeId) -> bool {
        self.sim.world.obstacle(node).is_none()
    }

    /// Whether a lightbox or a sidebar is open.
    pub fn has_overlay(&self) -> bool {
        !self.sim.world.overlays.is_empty()
    }

    pub fn has_left_page(&self) -> bool {
        self.sim.world.destination.is_some()
    }

    /// Takes what has gone wrong since the page loaded, or since the last call.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
        std::mem::take(&mut self.sim.log)
    }

    /// Whether an element's handler for `event` has ever run. A macro's event is empty.
    pub fn has_run(&self, element: ElementId, event: &str) -> bool {
        self.sim.reached.contains(&(element, event.into()))
    }

    /// Whether a form has ever passed its validation and been submitted.
    pub fn has_submitted(&self, form: ElementId) -> bool {
        self.sim.submitted.contains(&form)
    }

    /// The variables whose values the simulator cannot know, each with what sets it.
    pub fn unknown_variables(&self) -> &[(JsString, &'static str)] {
        &self.sim.unknown
    }

    /// How often the page has called `random()`.
    pub fn draws(&self) -> usize {
        self.sim.draws
    }

    /// The work done so far, in evaluation steps and bytes handled.
    pub fn work(&self) -> usize {
        self.sim.work
    }

    /// The memory that the next snapshot would take. Once that is taken, all of it is shared.
    pub fn footprint(&self) -> Footprint {
        let world = &self.sim.world;
        Footprint { own_bytes: world.own_bytes(), lasting_bytes: world.added_bytes }
    }
}

/// A tap in two halves, for proofs that need the state after most taps and the page after few.
impl Session {
    /// The state that a tap on `caller` gives from `before`, if `change` is the object of its
    /// `AMP.setState`. The page stays as it is.
    pub fn state_after_tap(
        &mut self,
        before: &Store,
        caller: NodeId,
        change: &Rc<CompiledExpression>,
    ) -> Store {
        let own = std::mem::replace(&mut self.sim.world.store, before.clone());
        self.sim.set_state_alone(change, caller);
        std::mem::replace(&mut self.sim.world.store, own)
    }

    /// Replaces the state, and applies the bindings.
    pub fn show_state(&mut self, store: &Store) {
        self.sim.world.store = store.clone();
        self.sim.refresh();
    }

    /// Makes every later call of `random()` give `draw`.
    pub fn fix_random(&mut self, draw: f64) {
        self.sim.fixed_draw = Some(draw);
    }
}

/// What a visitor makes a gesture with.
#[derive(Clone, Copy, PartialEq)]
enum Device {
    Pointer,
    /// The keyboard, which also reaches a field that a lightbox or a sidebar covers.
    Keyboard,
}

fn check_modelled(gap: Option<&Gap>) -> SessionResult {
    gap.map_or(Ok(()), |gap| Err(SessionError::Unmodelled { what: gap.what.to_string() }))
}

/// Fails unless a visitor could put `text` in this element.
fn check_text(field: &LiveNode, text: &str) -> SessionResult {
    if !field.is_fillable() {
        return Err(SessionError::NotFillable { tag: field.name.to_string() });
    } else if field.has("readonly") {
        return Err(SessionError::ReadOnly);
    }
    let is_taken = match field.kind() {
        "range" => parse_number(text).is_some(),
        _ => field.is_textual() || text.is_empty() || !field.sanitized(text).is_empty(),
    };
    if is_taken {
        Ok(())
    } else {
        Err(SessionError::RefusedText { kind: field.kind(), text: text.into() })
    }
}

fn option_with_value(dom: &LiveDom, select: NodeId, value: &str) -> SessionResult<NodeId> {
    let element = &dom[select];
    if !element.is("select") {
        let tag = element.name.to_string();
        return Err(SessionError::NotSelect { tag, is_fillable: element.is_fillable() });
    }
    let options = dom.options(select);
    let values: Vec<String> = options.iter().filter_map(|&option| dom.value(option)).collect();
    match values.iter().position(|own| own == value) {
        Some(index) => Ok(options[index]),
        None => Err(SessionError::NoOption { value: value.into(), values }),
    }
}
