//! A heat map of distances, with the worst cell's way out.

use wayout_core::Grid;
use wayout_harness::{Floor, Picture, Piece, Spot};

use crate::{Maze, Sealed, distances, route_out, solve};

pub fn draw(maze: &Maze, has_route: bool) -> Picture {
    let steps_out = distances(maze);
    let mut picture = Picture::new(Grid::from_fn(maze.size(), |cell| match steps_out[cell] {
        Some(0) => Floor::Exit,
        Some(steps) => Floor::Distance(steps),
        None => Floor::Sealed,
    }));
    picture.add_walls(&maze.to_walls());
    let worst = solve(maze.clone(), Sealed::Ignore).ok().map(|worst| worst.cell);
    let Some(mut cell) = worst.filter(|_| has_route) else {
        return picture;
    };
    let Some(route) = route_out(maze, cell) else {
        return picture;
    };

    let walker = picture.add(Piece::Walker, Spot::cell(cell));
    picture.name_start("worst cell");
    for &direction in route.iter() {
        picture.step(direction);
        picture.shift(walker, Spot::beyond(cell, direction));
        cell = maze.step(cell, direction).unwrap_or(cell);
    }
    picture.remark("out");
    picture
}
