//! The walker, the trail, and the walls as they slide.

use wayout_core::{Direction, Flood, Grid, Route};
use wayout_harness::{Floor, Picture, Piece, Spot};

use crate::{Maze, walk::Walk};

pub fn draw(maze: &Maze, path: Option<&Route>) -> Picture {
    let size = maze.size();
    // With no path to play, mark where the walker gets by walking alone.
    let reach = Flood::new(
        size,
        Direction::ALL,
        path.is_none().then_some(maze.start),
        |cell, direction| size.step(cell, direction).filter(|_| !maze.walls(cell).has(direction)),
    );
    let mut picture = Picture::new(Grid::from_fn(size, |cell| {
        reach.distance(cell).map_or(Floor::Open, |_| Floor::Sealed)
    }));
    picture.add_walls(&maze.walls);
    let walker = picture.add(Piece::Walker, Spot::cell(maze.start));
    let Some(path) = path else { return picture };

    let mut walk = Walk::new(maze);
    let mut spot = Spot::cell(maze.start);
    for &direction in path.iter() {
        if picture.is_too_long() {
            return picture;
        }
        picture.step(direction);
        let Some(from) = walk.position else {
            picture.remark("already out");
            picture.mark_fault(spot);
            return picture;
        };
        let Ok(push) = walk.step(direction) else {
            picture.remark("blocked");
            picture.mark_fault(Spot::edge(from, direction));
            return picture;
        };
        spot = Spot::beyond(from, direction);
        picture.shift(walker, spot);
        match (walk.position, push) {
            (None, _) => picture.remark("out"),
            (Some(entered), Some(_)) => {
                picture.remark("push");
                picture.slide_wall(Spot::edge(from, direction), Spot::edge(entered, direction));
            }
            (Some(_), None) => {}
        }
    }
    if walk.position.is_some() {
        picture.remark("still inside");
        picture.mark_fault(spot);
    }
    picture
}
