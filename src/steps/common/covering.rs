//! Steps that read the same in more than one puzzle. Each names the puzzles that it suits.

use cucumber::gherkin::Step;
use cucumber::{then, when};

use super::judge::inline;
use super::parameters::{Covers, OneBoard};
use super::world::Puzzle;
use super::{
    Amount, Checked, Figure, Finding, GridWorld, Number, Round, Scene, covers, lattice, lights,
    overlays, require, template,
};
use crate::grid::{Board, Picture, Theme};
use crate::lattice::Position;
use crate::words::counted;

const COVERED: &str = "a lattice or a template";

/// It plays on from the position, keeping what is there.
#[when("I play a best answer")]
async fn play_best(world: &mut GridWorld) -> Checked {
    match world.puzzle {
        Puzzle::Lights(_) => world.play(lights::play_best).await,
        Puzzle::Lattice(_) => world.play(lattice::play_best).await,
        Puzzle::Template(_) => world.play(overlays::play_best).await,
        _ => Err(world.puzzle.misfit("a Lights Out board, a lattice or a template")),
    }
}

#[then(expr = "the board is:{board}")]
async fn board_is(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    let claimed = board.read(step)?;
    match world.puzzle {
        Puzzle::Lights(_) => {
            world.for_each_grid(move |it| is_board(it, Theme::Lamps, it.lit(), &claimed)).await
        }
        Puzzle::Lattice(_) => {
            world
                .for_each_lattice(move |it| is_board(it, Theme::Stones, it.stones(), &claimed))
                .await
        }
        _ => Err(world.puzzle.misfit("a Lights Out board or a lattice")),
    }
}

#[then("it is covered")]
async fn is_covered(world: &mut GridWorld) -> Checked {
    for_each_cover(world, |it| require(it.is_covered(), || "it is not covered".into())).await
}

#[then("it is not covered")]
async fn is_not_covered(world: &mut GridWorld) -> Checked {
    for_each_cover(world, |it| require(!it.is_covered(), || "it is covered".into())).await
}

#[then("it is optimal")]
async fn is_optimal(world: &mut GridWorld) -> Checked {
    for_each_cover(world, |it| {
        require(it.is_covered(), || "it is not covered".into())?;
        let fewest = it.fewest()?;
        require(it.used() == fewest, || {
            format!("it uses {}, and {fewest} will do", counted(it.used(), it.piece()))
        })
    })
    .await
}

#[then("it is not optimal")]
async fn is_not_optimal(world: &mut GridWorld) -> Checked {
    for_each_cover(world, |it| {
        require(!it.is_covered() || it.used() > it.fewest()?, || "it is optimal".into())
    })
    .await
}

#[then(expr = "it has {amount} minimum cover(s)( in turn)")]
async fn minimum_covers(world: &mut GridWorld, claimed: Amount) -> Checked {
    for_each_cover(world, move |it| claimed.count(it.minimum_covers()?, "minimum cover")).await
}

#[then(expr = "its minimum covers are exactly:{covers}")]
async fn covers_are(world: &mut GridWorld, covers: Covers, step: &Step) -> Checked {
    let bands = covers.read(step)?;
    for_each_cover(world, move |it| it.covers_are_exactly(&bands)).await
}

#[then(expr = "{number} comes to {amount}")]
async fn comes_to(world: &mut GridWorld, number: Number, claimed: Amount) -> Checked {
    fn check<S>(it: &Scene<'_, S>, number: &Number, claimed: &Amount) -> Checked<Finding> {
        let value = number.0.value(it.size())?;
        require(claimed.judge(&value, &value, it.turn)? == Some(true), || {
            format!("it comes to {value}")
        })
    }
    match world.puzzle {
        Puzzle::Lights(_) => world.for_each_grid(move |it| check(it, &number, &claimed)).await,
        Puzzle::Lattice(_) => world.for_each_lattice(move |it| check(it, &number, &claimed)).await,
        Puzzle::Template(_) => {
            world.for_each_template(move |it| check(it, &number, &claimed)).await
        }
        Puzzle::Census(_) => world.for_each_census(move |it| check(it, &number, &claimed)).await,
        _ => Err(world.puzzle.misfit("boards of known sizes")),
    }
}

fn is_board<S>(
    it: &Scene<'_, S>,
    theme: Theme,
    actual: Board,
    claimed: &Board,
) -> Checked<Finding> {
    require(actual == *it.fitting(claimed)?, || {
        let pictures = [claimed, &actual].map(|board| Picture::new(theme, board.clone()));
        it.show(|| Figure::Boards("Claimed, and computed".into(), pictures.into()));
        format!("it is {}", inline(&actual))
    })
}

/// A puzzle in which something is covered with as few pieces as possible.
trait Covering {
    fn piece(&self) -> &'static str;
    fn is_covered(&self) -> bool;
    fn used(&self) -> usize;
    fn fewest(&self) -> Checked<usize>;
    fn minimum_covers(&self) -> Checked<crate::BigUint>;
    fn covers_are_exactly(&self, bands: &[Vec<Board>]) -> Checked<Finding>;
}

async fn for_each_cover(
    world: &mut GridWorld,
    check: impl Fn(&dyn Covering) -> Checked<Finding> + Send + 'static,
) -> Checked {
    match world.puzzle {
        Puzzle::Lattice(_) => world.for_each_lattice(move |it| check(it)).await,
        Puzzle::Template(_) => world.for_each_template(move |it| check(it)).await,
        _ => Err(world.puzzle.misfit(COVERED)),
    }
}

impl Covering for Scene<'_, Position> {
    fn piece(&self) -> &'static str {
        "stone"
    }

    fn is_covered(&self) -> bool {
        lattice::uncovered(self) == 0
    }

    fn used(&self) -> usize {
        self.stones().count()
    }

    fn fewest(&self) -> Checked<usize> {
        Ok(self.minimum()?.stones.count())
    }

    fn minimum_covers(&self) -> Checked<crate::BigUint> {
        Ok(covers::minimum_covers(self)?.covers.clone())
    }

    fn covers_are_exactly(&self, bands: &[Vec<Board>]) -> Checked<Finding> {
        covers::are_exactly(self, &bands.concat())
    }
}

impl Covering for Scene<'_, Round> {
    fn piece(&self) -> &'static str {
        "overlay"
    }

    fn is_covered(&self) -> bool {
        overlays::is_covered(self)
    }

    fn used(&self) -> usize {
        self.laid.len()
    }

    fn fewest(&self) -> Checked<usize> {
        Ok(template::minimum(self)?.overlays)
    }

    fn minimum_covers(&self) -> Checked<crate::BigUint> {
        Ok(template::count(self)?.covers.clone())
    }

    fn covers_are_exactly(&self, bands: &[Vec<Board>]) -> Checked<Finding> {
        template::covers_are_exactly(self, bands)
    }
}
