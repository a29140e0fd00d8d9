//! A page as a player meets it: squares to tap, and what they and the status show.

use crate::diagnostic::Message;
use crate::expr::JsString;
use crate::markup::html::Element;
use crate::page::Page;
use crate::runtime::ControlId;
use crate::runtime::machine::{Machine, Probe, Snapshot, Thrown};
use crate::site::config::Config;
use crate::site::game::{Board, Player, Position, Status};
use crate::text::Span;
use crate::text::wording::quoted;

pub type Checked<T = ()> = Result<T, Message>;

pub struct Driver<'p> {
    machine: Machine<'p>,
    pub board: Board,
    squares: Vec<Square>,
    status: Probe,
    /// Where a failure is reported.
    board_span: Span,
    restart: ControlId,
    marks: [JsString; 2],
    statuses: Vec<(Status, JsString)>,
    /// The squares tapped so far, for the report.
    pub moves: Vec<usize>,
}

struct Square {
    control: ControlId,
    text: Probe,
    class: Probe,
}

impl<'p> Driver<'p> {
    pub fn new(page: &'p Page<'p>, board: Board, config: &Config) -> Checked<Self> {
        let machine = Machine::new(page);
        let first_square = page.document.elements().find(|element| element.has("data-cell"));
        let board_span =
            first_square.and_then(Element::parent).map(Element::name_span).unwrap_or_default();
        let missing = |text: &str| Message::new(board_span, text);
        let square = |element: Element| {
            Some(Square {
                control: control(&machine, element)?,
                text: machine.probe(element, "text"),
                class: machine.probe(element, "class"),
            })
        };
        let squares: Vec<Square> = page
            .document
            .elements()
            .filter(|element| element.has("data-cell"))
            .filter_map(square)
            .collect();
        if squares.len() != board.squares() {
            return Err(missing(&format!(
                "{} squares set state, not {}",
                squares.len(),
                board.squares()
            )));
        }
        let status = page
            .document
            .elements()
            .find(|element| element.value("role").is_some_and(|role| role == "status"));
        let status = machine.probe(status.ok_or_else(|| missing("there is no status"))?, "text");
        let restart = page
            .document
            .elements()
            .find(|element| element.has("data-restart"))
            .and_then(|element| control(&machine, element));
        let restart = restart.ok_or_else(|| missing("there is no restart button"))?;
        let all = [Player::First, Player::Second]
            .into_iter()
            .flat_map(|player| [Status::Turn(player), Status::Won(player)])
            .chain([Status::Drawn]);
        let statuses =
            all.map(|status| (status, config.status_text(status).as_str().into())).collect();
        let marks = config.tictactoe.marks.each_ref().map(|mark| JsString::from(&**mark));
        Ok(Self {
            machine,
            board,
            squares,
            status,
            board_span,
            restart,
            marks,
            statuses,
            moves: Vec::new(),
        })
    }

    pub fn fail<T>(&self, reason: impl Into<String>) -> Checked<T> {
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
    pub fn start(&mut self) -> Checked<Snapshot> {
        let start = self
            .machine
            .start()
            .map_err(|error| Message::new(self.board_span, error.to_string()))?;
        let rendered = self.run(|machine, thrown| machine.refreshed(&start, thrown))?;
        if let Some(expression) = self.machine.static_mismatch(&rendered) {
            let code = &self.machine.page.expressions[expression].code;
            return self.fail(format!(
                "the static HTML is not what `{}` gives for the first state: {}",
                code.attribute.name(),
                quoted(code.value())
            ));
        }
        self.check(&rendered, &Position::start(self.board))?;
        Ok(start)
    }

    fn run<T>(&mut self, act: impl FnOnce(&mut Machine, &mut Vec<Thrown>) -> T) -> Checked<T> {
        let mut thrown = Vec::new();
        let result = act(&mut self.machine, &mut thrown);
        match thrown.first() {
            Some(Thrown { expression, error }) => self.fail(format!(
                "{} throws: {error}",
                quoted(self.machine.page.expressions[*expression].text())
            )),
            None => Ok(result),
        }
    }

    /// Taps a square even if it is disabled, as a quick second tap does. Bindings are not applied.
    pub fn tap(&mut self, snapshot: &Snapshot, square: usize) -> Checked<Snapshot> {
        let control = self.squares[square].control;
        self.moves.push(square);
        self.run(|machine, thrown| machine.tap(snapshot, control, thrown))
    }

    pub fn render(&mut self, snapshot: &mut Snapshot) -> Checked {
        self.run(|machine, thrown| machine.render(snapshot, thrown))
    }

    /// Equal for equal states, from which everything else follows.
    pub fn key(&mut self, snapshot: &Snapshot) -> Vec<u8> {
        self.machine.state_key(snapshot)
    }

    pub fn choose_level(&mut self, snapshot: &Snapshot, level: &str) -> Checked<Snapshot> {
        let button = self
            .machine
            .page
            .document
            .elements()
            .find(|element| element.value("data-level").is_some_and(|id| id == level));
        let Some(control) = button.and_then(|element| control(&self.machine, element)) else {
            return self.fail(format!("there is no {level} level"));
        };
        let mut chosen = self.run(|machine, thrown| machine.tap(snapshot, control, thrown))?;
        self.render(&mut chosen)?;
        Ok(chosen)
    }

    pub fn shows_mark(&self, snapshot: &Snapshot, square: usize, player: Player) -> bool {
        self.squares[square].text.read(snapshot) == self.marks[player as usize]
    }

    /// Checks all that a player sees.
    pub fn check(&self, snapshot: &Snapshot, position: &Position) -> Checked {
        for (index, square) in self.squares.iter().enumerate() {
            let wrong = |what: String| self.fail(format!("square {} {what}", index + 1));
            let (shown, mark) = (
                square.text.read(snapshot),
                position.marks[index].map_or(&[][..], |player| &self.marks[player as usize]),
            );
            let is_marked = square
                .class
                .read(snapshot)
                .split(|&unit| unit == 0x20)
                .any(|class| class.iter().copied().eq("win".encode_utf16()));
            if *shown != *mark {
                return wrong(format!("shows \"{shown}\", not \"{}\"", JsString::from(mark)));
            } else if self.machine.can_tap(snapshot, square.control) != position.is_legal(index) {
                return wrong(format!(
                    "should be {}",
                    if position.is_legal(index) { "enabled" } else { "disabled" }
                ));
            } else if is_marked != position.winning.contains(&index) {
                return wrong(format!(
                    "should {}be highlighted",
                    if is_marked { "not " } else { "" }
                ));
            }
        }
        let (_, expected) = self
            .statuses
            .iter()
            .find(|(status, _)| *status == position.status)
            .expect("every status is listed");
        match self.status.read(snapshot) {
            shown if shown == *expected => Ok(()),
            shown => self.fail(format!("the status says \"{shown}\", not \"{expected}\"")),
        }
    }

    /// Checks that tapping each of `taken` changes nothing, and that restart leads to `start`.
    pub fn check_other_taps(
        &mut self,
        snapshot: &Snapshot,
        taken: impl Iterator<Item = usize>,
        start: &[u8],
    ) -> Checked {
        let (key, restart) = (self.key(snapshot), self.restart);
        for square in taken {
            let after = self.tap(snapshot, square)?;
            if self.key(&after) != key {
                return self.fail("a tap on a taken square changes the state");
            }
            self.moves.pop();
        }
        let restarted = self.run(|machine, thrown| machine.tap(snapshot, restart, thrown))?;
        if !self.machine.can_tap(snapshot, restart) || self.key(&restarted) != start {
            return self.fail("restart does not return to the start");
        }
        Ok(())
    }
}

/// Only a control that does nothing but set state can be judged by the state it leaves.
fn control(machine: &Machine, element: Element) -> Option<ControlId> {
    machine.control_at(element.id).filter(|&control| machine.only_sets_state(control))
}
