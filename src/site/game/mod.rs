//! Tic-tac-toe itself: boards, a referee and a solver. It knows nothing of AMP or HTML.

mod board;
mod position;
mod solver;

pub use board::Board;
pub use position::{Player, Position, Status};
pub use solver::{Level, Solver};
