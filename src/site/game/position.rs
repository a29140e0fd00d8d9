//! The referee. It finds wins by walking from each move, not from the table of lines that pages
//! are generated from, so that the two can check each other.

use super::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    First,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Turn(Player),
    Won(Player),
    Drawn,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    pub marks: Vec<Option<Player>>,
    pub status: Status,
    /// The squares of every line that the last move completed, in order.
    pub winning: Vec<usize>,
}

impl Player {
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl Position {
    pub fn start(board: Board) -> Self {
        Self {
            board,
            marks: vec![None; board.squares()],
            status: Status::Turn(Player::First),
            winning: Vec::new(),
        }
    }

    pub fn is_legal(&self, square: usize) -> bool {
        matches!(self.status, Status::Turn(_)) && self.marks[square].is_none()
    }

    pub fn moves(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(|&square| self.is_legal(square))
    }

    /// The position after a legal move.
    pub fn play(&self, square: usize) -> Self {
        let (Status::Turn(player), None) = (self.status, self.marks[square]) else {
            panic!("square {square} cannot be played")
        };
        let mut next = self.clone();
        next.marks[square] = Some(player);
        for (right, down) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let run = || {
                self.run(square, player, right, down)
                    .chain(self.run(square, player, -right, -down))
                    .chain([square])
            };
            if run().count() >= self.board.in_a_row {
                next.winning.extend(run());
            }
        }
        next.winning.sort_unstable();
        next.winning.dedup();
        next.status = match (next.winning.is_empty(), next.marks.contains(&None)) {
            (false, _) => Status::Won(player),
            (true, true) => Status::Turn(player.other()),
            (true, false) => Status::Drawn,
        };
        next
    }

    /// The same board with the other player to move.
    pub fn after_pass(&self) -> Self {
        let Status::Turn(player) = self.status else { return self.clone() };
        Self { status: Status::Turn(player.other()), ..self.clone() }
    }

    /// The squares that `player` holds in an unbroken run from beside `square`.
    fn run(
        &self,
        square: usize,
        player: Player,
        right: isize,
        down: isize,
    ) -> impl Iterator<Item = usize> {
        let Board { width, height, .. } = self.board;
        (1..).map_while(move |steps| {
            let column = (square % width)
                .checked_add_signed(right * steps)
                .filter(|&column| column < width)?;
            let row =
                (square / width).checked_add_signed(down * steps).filter(|&row| row < height)?;
            Some(row * width + column).filter(|&next| self.marks[next] == Some(player))
        })
    }
}
