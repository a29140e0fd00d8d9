//! The shape of a board. Squares are numbered in reading order.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub width: usize,
    pub height: usize,
    pub in_a_row: usize,
}

impl Board {
    pub const CLASSIC: Self = Self { width: 3, height: 3, in_a_row: 3 };

    pub fn squares(self) -> usize {
        self.width * self.height
    }

    /// Every row, then every column, then every diagonal of either slope, however short.
    pub fn tracks(self) -> Vec<Vec<usize>> {
        let (width, height) = (self.width, self.height);
        let families: [&dyn Fn(usize, usize) -> usize; 4] = [
            &|_, row| row,
            &|column, _| column,
            &|column, row| column + height - row,
            &|column, row| column + row,
        ];
        let tracks = families.iter().flat_map(|family| {
            (0..width + height).map(move |id| {
                (0..self.squares())
                    .filter(|square| family(square % width, square / width) == id)
                    .collect::<Vec<_>>()
            })
        });
        tracks.filter(|track| !track.is_empty()).collect()
    }

    /// Every set of squares that wins.
    pub fn lines(self) -> Vec<Vec<usize>> {
        self.tracks().iter().flat_map(|track| track.windows(self.in_a_row)).map(Vec::from).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_the_winning_lines() {
        let count = |width, height, in_a_row| Board { width, height, in_a_row }.lines().len();
        assert_eq!(
            [count(3, 3, 3), count(7, 6, 4), count(10, 10, 5), count(5, 3, 5)],
            [8, 69, 192, 3]
        );
    }
}
