//! A heat map of distances, with the worst cell's way out.

use std::cmp::Ordering;

use wayout_core::Grid;
use wayout_harness::{Floor, Picture, Piece, Spot};

use crate::{Maze, Sealed, Steps, distances, route_out, solve};

/// The worst cell's walker gets as many steps as were `claimed`.
pub fn draw(maze: &Maze, claimed: Option<Steps>) -> Picture {
    let steps_out = distances(maze);
    let mut picture = Picture::new(Grid::from_fn(maze.size(), |cell| match steps_out[cell] {
        Some(0) => Floor::Exit,
        Some(steps) => Floor::Distance(steps),
        None => Floor::Sealed,
    }));
    picture.add_walls(&maze.to_walls());
    let worst = solve(maze.clone(), Sealed::Ignore).ok().map(|worst| worst.cell);
    let (Some(Steps(claimed)), Some(mut cell)) = (claimed, worst) else {
        return picture;
    };
    let Some(route) = route_out(maze, cell) else {
        return picture;
    };

    let mut spot = Spot::cell(cell);
    let walker = picture.add(Piece::Walker, spot);
    picture.name_start("worst cell");
    for &direction in route.iter().take(claimed) {
        spot = Spot::beyond(cell, direction);
        cell = maze.step(cell, direction).unwrap_or(cell);
        picture.step(direction);
        picture.shift(walker, spot);
    }
    picture.remark(match claimed.cmp(&route.len()) {
        Ordering::Less => "still inside",
        Ordering::Equal => "out",
        Ordering::Greater => "out already",
    });
    if claimed != route.len() {
        picture.mark_fault(spot);
    }
    picture
}
