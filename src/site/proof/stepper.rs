//! Runs a game on the simulator. Most taps of a proof need only the state that they leave, so the
//! bindings are applied on demand.

use crate::expr::JsString;
use crate::expr::eval::Value;
use crate::expr::eval::store::Store;
use crate::page::{Expression, Page, Provenance};
use crate::runtime::{
    CannedNetwork, CompiledExpression, DEFAULT_WIDTH, LiveDom, NodeId, OwnedPage, Session, Sight,
    Snapshot,
};
use std::rc::Rc;

pub struct Stepper {
    session: Session,
    /// The variables that taps set.
    written: Vec<JsString>,
}

/// A button whose tap sets state.
#[derive(Clone)]
pub struct Control {
    pub node: NodeId,
    change: Rc<CompiledExpression>,
}

/// A game's state, and the page as it last showed.
#[derive(Clone)]
pub struct GameState {
    store: Store,
    /// The page as it was when the bindings were last applied.
    shown: Rc<Snapshot>,
    needs_render: bool,
}

impl GameState {
    pub fn dom(&self) -> &LiveDom {
        self.shown.dom()
    }

    pub fn sight(&self) -> Sight<'_> {
        self.shown.sight()
    }

    /// This state with its bindings due, as after `AMP.setState({})`.
    pub fn touched(&self) -> Self {
        Self { needs_render: true, ..self.clone() }
    }
}

fn changes<'p>(page: &'p Page) -> impl Iterator<Item = &'p Expression<'p>> {
    page.expressions.iter().filter(|found| found.may_set_state())
}

impl Stepper {
    pub fn new(page: &Page) -> Self {
        let own_page = OwnedPage::read(page.document.source, Provenance::Finished);
        let session = Session::open(own_page, CannedNetwork::default(), DEFAULT_WIDTH);
        let computed = || vec!["[a computed key]".into()];
        let mut written: Vec<JsString> =
            changes(page).flat_map(|change| change.keys().unwrap_or_else(computed)).collect();
        written.sort();
        written.dedup();
        Self { session, written }
    }

    pub fn start(&self) -> GameState {
        let shown = Rc::new(self.session.snapshot());
        GameState { store: self.session.store().clone(), shown, needs_render: false }
    }

    /// Makes every later call of `random()` give `draw`.
    pub fn fix_random(&mut self, draw: f64) {
        self.session.fix_random(draw);
    }

    /// How often the page has called `random()`.
    pub fn draws(&self) -> usize {
        self.session.draws()
    }

    /// The element as a control, if its tap does no more than set state and a class. No other can
    /// be judged by the state that it leaves.
    pub fn control(&self, node: NodeId) -> Option<Control> {
        let actions = self.session.handler(node, "tap").ok()??.actions;
        let mut others = actions.iter().filter(|action| &*action.method != "toggleClass");
        let change = others
            .next()
            .filter(|action| &*action.method == "setState" && others.next().is_none())?;
        Some(Control { node, change: change.object.clone()? })
    }

    /// The state after a tap. The error is what AMP logs.
    pub fn tap(&mut self, before: &GameState, control: &Control) -> Result<GameState, String> {
        let store = self.session.state_after_tap(&before.store, control.node, &control.change);
        self.logged()?;
        Ok(GameState { store, shown: before.shown.clone(), needs_render: true })
    }

    pub fn render(&mut self, state: &mut GameState) -> Result<(), String> {
        if std::mem::take(&mut state.needs_render) {
            self.session.restore(&state.shown);
            self.session.show_state(&state.store);
            state.shown = Rc::new(self.session.snapshot());
        }
        self.logged()
    }

    fn logged(&mut self) -> Result<(), String> {
        self.session.take_log().into_iter().next().map_or(Ok(()), |entry| Err(entry.message))
    }

    /// A key that is equal for equal states, from which everything else follows.
    pub fn key(&self, state: &GameState) -> Vec<u8> {
        state.store.key(Some(&self.written), false)
    }

    /// A variable that one tap sets, and that another leaves as it finds it.
    pub fn unwritten_variable(&self) -> Option<&JsString> {
        let keys: Vec<Vec<JsString>> = changes(self.session.page().get())
            .map(|change| change.keys().unwrap_or_default())
            .collect();
        self.written.iter().find(|name| keys.iter().any(|keys| !keys.contains(name)))
    }

    /// A variable that taps set and that holds an object, which AMP would merge and not replace.
    pub fn merged_variable(&self, state: &GameState) -> Option<&JsString> {
        self.written.iter().find(|name| matches!(state.store.state.get(name), Value::Object(_)))
    }
}
