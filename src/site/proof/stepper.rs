//! Runs a game on the simulator. Most taps of a proof need only the state that they leave, so the
//! bindings are applied on demand.

use crate::expr::JsString;
use crate::expr::eval::Value;
use crate::expr::eval::store::Store;
use crate::page::{Expression, Page};
use crate::runtime::code::Compiled;
use crate::runtime::dom::{Dom, NodeId};
use crate::runtime::{Simulator, World};
use std::rc::Rc;

pub struct Stepper<'p> {
    pub sim: Simulator<'p>,
    /// The variables that taps set.
    written: Vec<JsString>,
}

/// A button whose tap sets state.
#[derive(Clone)]
pub struct Control {
    pub node: NodeId,
    change: Rc<Compiled>,
}

#[derive(Clone)]
pub struct Snapshot {
    store: Store,
    /// The page as it was when the bindings were last applied.
    shown: Rc<World>,
    needs_render: bool,
}

impl Snapshot {
    pub fn dom(&self) -> &Dom {
        &self.shown.dom
    }

    pub fn can_tap(&self, control: &Control) -> bool {
        self.shown.obstacle(control.node).is_none()
    }

    /// As after `AMP.setState({})`.
    pub fn touched(&self) -> Self {
        Self { needs_render: true, ..self.clone() }
    }
}

fn changes<'p>(page: &'p Page) -> impl Iterator<Item = &'p Expression<'p>> {
    page.expressions.iter().filter(|found| found.may_set_state())
}

impl<'p> Stepper<'p> {
    pub fn new(page: &'p Page<'p>) -> Self {
        let mut sim = Simulator::new(page);
        sim.load();
        let computed = || vec!["[a computed key]".into()];
        let mut written: Vec<JsString> =
            changes(page).flat_map(|change| change.keys().unwrap_or_else(computed)).collect();
        written.sort();
        written.dedup();
        Self { sim, written }
    }

    pub fn start(&self) -> Snapshot {
        let world = self.sim.world.clone();
        Snapshot { store: world.store.clone(), shown: Rc::new(world), needs_render: false }
    }

    /// Only a control that does no more than set state and a class can be judged by the state it leaves.
    pub fn control(&mut self, node: NodeId) -> Option<Control> {
        let (_, actions) = self.sim.handler(node, "tap").ok()??;
        let mut others = actions.iter().filter(|action| &*action.method != "toggleClass");
        let change = others
            .next()
            .filter(|action| &*action.method == "setState" && others.next().is_none())?;
        Some(Control { node, change: change.object.clone()? })
    }

    /// Fails with what AMP logs.
    pub fn tap(&mut self, before: &Snapshot, control: &Control) -> Result<Snapshot, String> {
        self.sim.world.store = before.store.clone();
        self.sim.set_state_alone(&control.change, control.node);
        self.logged()?;
        Ok(Snapshot { store: self.sim.world.store.clone(), ..before.touched() })
    }

    pub fn render(&mut self, snapshot: &mut Snapshot) -> Result<(), String> {
        if std::mem::take(&mut snapshot.needs_render) {
            self.sim.world = (*snapshot.shown).clone();
            self.sim.world.store = snapshot.store.clone();
            self.sim.refresh();
            snapshot.shown = Rc::new(self.sim.world.clone());
        }
        self.logged()
    }

    fn logged(&mut self) -> Result<(), String> {
        self.sim.log.drain(..).next().map_or(Ok(()), |entry| Err(entry.message))
    }

    /// Equal for equal states, from which everything else follows.
    pub fn key(&self, snapshot: &Snapshot) -> Vec<u8> {
        snapshot.store.key(Some(&self.written), false)
    }

    /// A variable that one tap sets, and that another leaves as it finds it.
    pub fn unwritten_variable(&self) -> Option<&JsString> {
        let keys: Vec<Vec<JsString>> =
            changes(self.sim.page).map(|change| change.keys().unwrap_or_default()).collect();
        self.written.iter().find(|name| keys.iter().any(|keys| !keys.contains(name)))
    }

    /// A variable that taps set and that holds an object, which AMP would merge and not replace.
    pub fn merged_variable(&self, snapshot: &Snapshot) -> Option<&JsString> {
        self.written.iter().find(|name| matches!(snapshot.store.state.get(name), Value::Object(_)))
    }
}
