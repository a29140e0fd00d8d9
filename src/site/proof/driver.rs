//! A page as a player meets it: squares to tap, and what they and the status show.

use crate::diagnostic::Message;
use crate::expr::JsString;
use crate::markup::html::Element;
use crate::page::{Expression, Page};
use crate::runtime::ControlId;
use crate::runtime::machine::{Machine, Probe, Snapshot, Thrown};
use crate::site::game::{Board, Level, Player, Position, Status};
use crate::text::Span;
use crate::text::wording::quoted;

pub type ProofResult<T = ()> = Result<T, Message>;

pub struct Driver<'p> {
    machine: Machine<'p>,
    pub board: Board,
    squares: Vec<Square>,
    status: Probe,
    /// Where a failure is reported.
    board_span: Span,
    restart: ControlId,
    levels: Vec<(Level, ControlId)>,
    marks: [JsString; 2],
    statuses: Vec<(Status, JsString)>,
    /// The squares tapped so far, for the report.
    pub moves: Vec<usize>,
}

struct Square {
    control: ControlId,
    text: Probe,
    class: Probe,
    is_closed: Probe,
}

impl<'p> Driver<'p> {
    pub fn new(
        page: &'p Page<'p>,
        board: Board,
        marks: &[String; 2],
        status_text: impl Fn(Status) -> String,
    ) -> ProofResult<Self> {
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
                is_closed: machine.probe(element, "aria-disabled"),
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
        let level = |(name, level): (&str, Level)| {
            let button = page
                .document
                .elements()
                .find(|element| element.value("data-level").is_some_and(|id| id == name))?;
            Some((level, control(&machine, button)?))
        };
        let levels = Level::NAMES.into_iter().filter_map(level).collect();
        let all = [Player::First, Player::Second]
            .into_iter()
            .flat_map(|player| [Status::Turn(player), Status::Won(player)])
            .chain([Status::Drawn]);
        let statuses = all.map(|status| (status, status_text(status).as_str().into())).collect();
        let marks = marks.each_ref().map(|mark| JsString::from(&**mark));
        Ok(Self {
            machine,
            board,
            squares,
            status,
            board_span,
            restart,
            levels,
            marks,
            statuses,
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
    pub fn start(&mut self) -> ProofResult<Snapshot> {
        let start = self
            .machine
            .start()
            .map_err(|error| Message::new(self.board_span, error.to_string()))?;
        let rendered = self.run(|machine, thrown| machine.refreshed(&start, thrown))?;
        let page = self.machine.page;
        let mut mismatches =
            self.machine.static_mismatches(&rendered).into_iter().map(|id| &page.expressions[id]);
        // The notice is meant to change as soon as any binding runs.
        if let Some(Expression { code, .. }) =
            mismatches.find(|found| !page.element_of(found).has("data-unavailable"))
        {
            return self.fail(format!(
                "the static HTML is not what `{}` gives for the first state: {}",
                code.attribute.name(),
                quoted(code.value())
            ));
        }
        self.check(&rendered, &Position::start(self.board))?;
        if let Some(name) =
            self.machine.controls().find_map(|control| self.machine.unwritten_variable(control))
        {
            return self.fail(format!(
                "a tap does not set `{name}`, so two that overlap can corrupt the game"
            ));
        }
        Ok(start)
    }

    /// Together with the check in [`Self::start`], this shows that the state after a tap does not
    /// depend on the one that its result is merged into. So however taps overlap, the page is left
    /// in a state that one tap gives from an earlier state, and the search has visited all of those.
    fn press(&mut self, snapshot: &Snapshot, control: ControlId) -> ProofResult<Snapshot> {
        let after = self.run(|machine, thrown| machine.tap(snapshot, control, thrown))?;
        match self.machine.merged_variable(&after) {
            Some(name) => self.fail(format!(
                "`{name}` is an object, so two taps that overlap can be merged in it"
            )),
            None => Ok(after),
        }
    }

    fn run<T>(&mut self, act: impl FnOnce(&mut Machine, &mut Vec<Thrown>) -> T) -> ProofResult<T> {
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

    /// Taps a square, open or not. Bindings are not applied.
    pub fn tap(&mut self, snapshot: &Snapshot, square: usize) -> ProofResult<Snapshot> {
        self.moves.push(square);
        self.press(snapshot, self.squares[square].control)
    }

    /// Each state that one tap can give, as `random()` takes these values.
    pub fn tap_with_each_draw(
        &mut self,
        snapshot: &Snapshot,
        square: usize,
        draws: &[f64],
    ) -> ProofResult<Vec<Snapshot>> {
        self.moves.push(square);
        let mut outcomes: Vec<(Vec<u8>, Snapshot)> = Vec::new();
        for &draw in draws {
            self.machine.fixed_draw = Some(draw);
            let next = self.press(snapshot, self.squares[square].control)?;
            let key = self.key(&next);
            if outcomes.iter().all(|(known, _)| *known != key) {
                outcomes.push((key, next));
            }
        }
        Ok(outcomes.into_iter().map(|(_, next)| next).collect())
    }

    pub fn render(&mut self, snapshot: &mut Snapshot) -> ProofResult {
        self.run(|machine, thrown| machine.render(snapshot, thrown))
    }

    /// Equal for equal states, from which everything else follows.
    pub fn key(&mut self, snapshot: &Snapshot) -> Vec<u8> {
        self.machine.state_key(snapshot)
    }

    pub fn choose_level(&mut self, snapshot: &Snapshot, level: Level) -> ProofResult<Snapshot> {
        match self.levels.iter().find(|(known, _)| *known == level) {
            Some(&(_, control)) => self.press(snapshot, control),
            None => self.fail(format!("there is no {} level", level.name())),
        }
    }

    pub fn shows_mark(&self, snapshot: &Snapshot, square: usize, player: Player) -> bool {
        self.squares[square].text.read(snapshot) == self.marks[player as usize]
    }

    /// Checks all that a player sees.
    pub fn check(&self, snapshot: &Snapshot, position: &Position) -> ProofResult {
        for (index, square) in self.squares.iter().enumerate() {
            let wrong = |what: String| self.fail(format!("square {} {what}", index + 1));
            let shown = square.text.read(snapshot);
            let mark = position.marks[index].map_or(&[][..], |player| &self.marks[player as usize]);
            let is_marked = square
                .class
                .read(snapshot)
                .split(|&unit| unit == 0x20)
                .any(|class| class.iter().copied().eq("win".encode_utf16()));
            if *shown != *mark {
                return wrong(format!("shows \"{shown}\", not \"{}\"", JsString::from(mark)));
            } else if square.is_closed.read(snapshot).is("true") == position.is_legal(index) {
                return wrong(format!(
                    "should be {}",
                    if position.is_legal(index) { "open" } else { "marked `aria-disabled`" }
                ));
            } else if !self.machine.can_tap(snapshot, square.control) {
                return wrong("is hidden or `disabled`, and so cannot keep the focus".into());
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

    /// Checks that tapping each of `closed` changes nothing, and that restart leads to `start`.
    pub fn check_other_taps(
        &mut self,
        snapshot: &Snapshot,
        closed: impl Iterator<Item = usize>,
        start: &[u8],
    ) -> ProofResult {
        let key = self.key(snapshot);
        let restart = self.restart;
        for square in closed {
            let after = self.tap(snapshot, square)?;
            if self.key(&after) != key {
                return self.fail("a tap on a closed square changes the state");
            }
            self.moves.pop();
        }
        let restarted = self.press(snapshot, restart)?;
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
