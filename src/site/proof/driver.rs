//! A page as a player meets it: squares to tap, and what they and the status show.

use super::stepper::{Control, GameState, Stepper};
use crate::amp::bindings::bound_property;
use crate::diagnostic::Message;
use crate::markup::html::Element;
use crate::page::Page;
use crate::runtime::{DOCUMENT, LiveDom, NodeId};
use crate::site::game::{Board, Level, Player, Position, Status};
use crate::text::Span;
use crate::text::wording::quoted;

pub type ProofResult<T = ()> = Result<T, Message>;

pub struct Driver {
    stepper: Stepper,
    pub board: Board,
    squares: Vec<Control>,
    status: NodeId,
    /// Where a failure is reported.
    board_span: Span,
    restart: Control,
    levels: Vec<(Level, Control)>,
    marks: [String; 2],
    statuses: Vec<(Status, String)>,
    /// The squares tapped so far, for the report.
    pub moves: Vec<usize>,
}

impl Driver {
    pub fn new(
        page: &Page,
        board: Board,
        marks: &[String; 2],
        status_text: impl Fn(Status) -> String,
    ) -> ProofResult<Self> {
        let stepper = Stepper::new(page);
        let start = stepper.start();
        let dom = start.dom();
        let first_square = page.document.elements().find(|element| element.has("data-cell"));
        let board_span =
            first_square.and_then(Element::parent).map(Element::name_span).unwrap_or_default();
        let missing = |text: &str| Message::new(board_span, text);
        let controls = |name: &str, value: &str| -> Vec<Control> {
            let nodes = dom.find(DOCUMENT, |node| node.get(name) == Some(value));
            nodes.into_iter().filter_map(|node| stepper.control(node)).collect()
        };
        let squares = controls("data-cell", "");
        if squares.len() != board.squares() {
            return Err(missing(&format!(
                "{} squares set state, not {}",
                squares.len(),
                board.squares()
            )));
        }
        let restart = controls("data-restart", "")
            .pop()
            .ok_or_else(|| missing("there is no restart button"))?;
        let level =
            |(name, level): (&str, Level)| Some((level, controls("data-level", name).pop()?));
        let levels = Level::NAMES.into_iter().filter_map(level).collect();
        let status = dom.find(DOCUMENT, |node| node.get("role") == Some("status")).pop();
        let all = [Player::First, Player::Second]
            .into_iter()
            .flat_map(|player| [Status::Turn(player), Status::Won(player)])
            .chain([Status::Drawn]);
        Ok(Self {
            stepper,
            board,
            squares,
            status: status.ok_or_else(|| missing("there is no status"))?,
            board_span,
            restart,
            levels,
            marks: marks.clone(),
            statuses: all.map(|status| (status, status_text(status))).collect(),
            moves: Vec::new(),
        })
    }

    pub fn fail<T>(&self, reason: impl Into<String>) -> ProofResult<T> {
        let squares: Vec<String> =
            self.moves.iter().map(|square| (square + 1).to_string()).collect();
        let moves = (!squares.is_empty()).then(|| {
            format!(
                "it happens after tapping squares {} (numbered in reading order)",
                squares.join(", ")
            )
        });
        Err(Message::new(self.board_span, reason).maybe_help(moves))
    }

    /// The page as loaded, which must look as its bindings would make it.
    pub fn start(&mut self) -> ProofResult<GameState> {
        let start = self.stepper.start();
        let mut rendered = start.touched();
        self.render(&mut rendered)?;
        if let Some((name, text)) = changed_binding(start.dom(), rendered.dom()) {
            return self.fail(format!(
                "the static HTML is not what `{name}` gives for the first state: {}",
                quoted(text)
            ));
        }
        self.check(&rendered, &Position::start(self.board))?;
        if let Some(name) = self.stepper.unwritten_variable() {
            return self.fail(format!(
                "a tap does not set `{name}`, so two that overlap can corrupt the game"
            ));
        }
        Ok(start)
    }

    /// Taps a control, and checks that it sets no object.
    ///
    /// Together with the check in [`Self::start`], this shows that the state after a tap does not
    /// depend on the one that its result is merged into. So however taps overlap, the page is left
    /// in a state that one tap gives from an earlier state, and the search has visited all of those.
    fn press(&mut self, state: &GameState, control: Control) -> ProofResult<GameState> {
        let after = self.stepper.tap(state, &control).or_else(|error| self.fail(error))?;
        match self.stepper.merged_variable(&after) {
            Some(name) => self.fail(format!(
                "`{name}` is an object, so two taps that overlap can be merged in it"
            )),
            None => Ok(after),
        }
    }

    /// Taps a square, open or not. Bindings are not applied.
    pub fn tap(&mut self, state: &GameState, square: usize) -> ProofResult<GameState> {
        self.moves.push(square);
        self.press(state, self.squares[square].clone())
    }

    /// Each state that one tap can give, as `random()` takes these values.
    pub fn tap_with_each_draw(
        &mut self,
        state: &GameState,
        square: usize,
        draws: &[f64],
    ) -> ProofResult<Vec<GameState>> {
        self.moves.push(square);
        let mut outcomes: Vec<(Vec<u8>, GameState)> = Vec::new();
        for &draw in draws {
            self.stepper.fix_random(draw);
            let draws_before = self.stepper.draws();
            let next = self.press(state, self.squares[square].clone())?;
            let key = self.key(&next);
            if outcomes.iter().all(|(known, _)| *known != key) {
                outcomes.push((key, next));
            }
            if self.stepper.draws() == draws_before {
                break;
            }
        }
        Ok(outcomes.into_iter().map(|(_, next)| next).collect())
    }

    pub fn render(&mut self, state: &mut GameState) -> ProofResult {
        self.stepper.render(state).or_else(|error| self.fail(error))
    }

    /// A key that is equal for equal states, from which everything else follows.
    pub fn key(&self, state: &GameState) -> Vec<u8> {
        self.stepper.key(state)
    }

    pub fn choose_level(&mut self, state: &GameState, level: Level) -> ProofResult<GameState> {
        match self.levels.iter().find(|(known, _)| *known == level) {
            Some((_, control)) => self.press(state, control.clone()),
            None => self.fail(format!("there is no {} level", level.name())),
        }
    }

    pub fn shows_mark(&self, state: &GameState, square: usize, player: Player) -> bool {
        state.dom().text_content(self.squares[square].node) == self.marks[player as usize]
    }

    /// Checks all that a player sees.
    pub fn check(&self, state: &GameState, position: &Position) -> ProofResult {
        let sight = state.sight();
        for (index, square) in self.squares.iter().enumerate() {
            let wrong = |what: String| self.fail(format!("square {} {what}", index + 1));
            let element = &state.dom()[square.node];
            let shown = state.dom().text_content(square.node);
            let mark = position.marks[index].map_or("", |player| &self.marks[player as usize]);
            if shown != mark {
                return wrong(format!("shows \"{shown}\", not \"{mark}\""));
            } else if (element.get("aria-disabled") == Some("true")) == position.is_legal(index) {
                return wrong(format!(
                    "should be {}",
                    if position.is_legal(index) { "open" } else { "marked `aria-disabled`" }
                ));
            } else if !sight.can_tap(square.node) {
                return wrong("is hidden or `disabled`, and so cannot keep the focus".into());
            } else if element.has_class("win") != position.winning.contains(&index) {
                return wrong(format!(
                    "should {}be highlighted",
                    if element.has_class("win") { "not " } else { "" }
                ));
            }
        }
        let (_, expected) = self
            .statuses
            .iter()
            .find(|(status, _)| *status == position.status)
            .expect("every status is listed");
        match state.dom().text_content(self.status) {
            shown if shown == *expected => Ok(()),
            shown => self.fail(format!("the status says \"{shown}\", not \"{expected}\"")),
        }
    }

    /// Checks that tapping each of `closed` changes nothing, and that restart leads to `start`.
    pub fn check_other_taps(
        &mut self,
        state: &GameState,
        closed: impl Iterator<Item = usize>,
        start: &[u8],
    ) -> ProofResult {
        let key = self.key(state);
        for square in closed {
            let after = self.tap(state, square)?;
            if self.key(&after) != key {
                return self.fail("a tap on a closed square changes the state");
            }
            self.moves.pop();
        }
        let restarted = self.press(state, self.restart.clone())?;
        if !state.sight().can_tap(self.restart.node) || self.key(&restarted) != start {
            return self.fail("restart does not return to the start");
        }
        Ok(())
    }
}

/// The name and text of a binding whose element differs between the two.
fn changed_binding<'d>(before: &'d LiveDom, after: &LiveDom) -> Option<(&'d str, &'d str)> {
    let shown = |dom: &LiveDom, id: NodeId, property: &str| match property {
        "text" => dom.text_content(id),
        _ => dom[id].get(property).unwrap_or_default().into(),
    };
    // The notice is meant to change as soon as any binding runs.
    let elements = before.subtree(DOCUMENT).filter(|&id| !before[id].has("data-unavailable"));
    let mut attributes = elements
        .flat_map(|id| before[id].attributes.iter().map(move |(name, text)| (id, name, text)));
    let (_, name, text) = attributes.find(|(id, name, _)| {
        bound_property(name)
            .is_some_and(|property| shown(before, *id, property) != shown(after, *id, property))
    })?;
    Some((name, text))
}
