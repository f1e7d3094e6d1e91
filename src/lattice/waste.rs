//! Where a placement wastes its stones' arms.

use super::Position;
use crate::grid::{Board, Mark, Picture, Theme};

impl Position {
    /// The waste at each `(row, column)` that has any: the covers of a point beyond its first, and
    /// a stone's arms that fall off the board or into a hole.
    pub fn waste(&self) -> Vec<((usize, usize), usize)> {
        let (size, stones) = (self.size(), self.stones());
        let waste_at = |(row, column): (usize, usize)| {
            let points_beside =
                || size.neighbours(row, column).filter(|&(r, c)| !self.has_hole(r, c));
            let stones_beside = points_beside().filter(|&(r, c)| stones.get(r, c)).count();
            match (stones.get(row, column), self.has_hole(row, column)) {
                (true, _) => stones_beside + 4 - points_beside().count(),
                (false, false) => stones_beside.saturating_sub(1),
                (false, true) => 0,
            }
        };
        size.positions().map(|point| (point, waste_at(point))).filter(|at| at.1 > 0).collect()
    }

    /// The stones and holes. A cover has each unit of waste marked, and anything less has its
    /// uncovered points marked.
    pub fn picture(&self) -> Picture {
        let holes = self.holes().into_iter().flat_map(Board::cells);
        let picture = Picture::new(Theme::Stones, self.stones()).marked(Mark::Hole, holes);
        let uncovered = self.uncovered();
        if !uncovered.is_empty() {
            return picture.marked(Mark::Cross, uncovered.cells());
        }
        picture
            .with_marks(self.waste().into_iter().map(|(at, units)| (at, Mark::Waste(units as u8))))
    }
}

/// Stones on a whole lattice, drawn as by [`Position::picture`].
pub fn picture(stones: &Board) -> Picture {
    let position = Position::new(stones.size()).with_stones(stones);
    position.expect("the sizes agree, and there is no hole").picture()
}
