//! The walker and its trail.

use wayout_core::{Grid, Route};
use wayout_harness::{Floor, Picture, Spot};

use crate::{
    Maze,
    maze::{BLOCKED, START},
};

pub fn draw(maze: &Maze, route: Option<&Route>) -> Picture {
    let mut picture = Picture::new(Grid::from_fn(maze.cells.size(), |cell| match maze.cells[cell] {
        BLOCKED => Floor::Blocked,
        _ if cell == maze.goal() => Floor::Exit,
        _ => Floor::Open,
    }));
    let moves = route.map_or(&[][..], |route| route);
    let end = picture.walk(START, moves, |cell, direction| maze.step(cell, direction));
    if let Some(end) = end.filter(|&end| end != maze.goal()) {
        picture.mark_fault(Spot::cell(end));
    }
    picture
}
