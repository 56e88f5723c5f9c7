//! The picture of why a maze has no answer.
//!
//! If a goal can be reached while the clock stands still, that walk is the one that the rules cut off: a
//! deadline passes, the turns run out, or the fire arrives. If it cannot, the cells within reach show why.

use wayout_core::Limits;
use wayout_engine::{format::GridMaze, problem::WrongClock};
use wayout_picture::{Floor, Picture};

use super::{StateGraph, draw::Stage, trace::Trace};

pub fn draw(
    maze: &GridMaze,
    graph: &mut dyn StateGraph,
    units: &[&str],
    limits: &Limits,
) -> Option<Picture> {
    let timeless = graph.explore(true, limits);
    if let Some(choices) = timeless.as_ref().and_then(|it| it.choices.as_ref()) {
        return refused_walk(maze, graph, units, choices);
    }
    let real = graph.explore(false, limits)?;
    let start = Trace::follow(graph, &[]);
    let mut picture = Stage::playing(maze, graph, units, &start).picture;
    for cell in maze.size().cells().filter(|&cell| !maze.is_wall(cell)) {
        if real.is_reached[cell] {
            picture.set_floor(cell, Floor::Reached);
        } else if timeless.as_ref().is_some_and(|it| it.is_reached[cell]) {
            picture.set_floor(cell, Floor::ReachedTooLate);
        }
    }
    Some(picture)
}

fn refused_walk(
    maze: &GridMaze,
    graph: &mut dyn StateGraph,
    units: &[&str],
    choices: &[u32],
) -> Option<Picture> {
    graph.set_clock(Some(WrongClock::Stopped));
    let wished = Trace::follow(graph, choices);
    graph.set_clock(None);
    let allowed = wished.allowed_part(graph);
    let step = allowed.steps() + 1;
    let (refused, letter) = (wished.positions.get(step)?, wished.letters.chars().nth(step - 1)?);

    let mut stage = Stage::playing(maze, graph, units, &allowed);
    // All is drawn as it would be by then, but the walker has not moved.
    let mut then = allowed.end();
    then.spent = then.spent.max(refused.spent);
    stage.show_refusal(letter, graph.draw(then), graph.walker(refused.state));
    stage.picture.add_paragraph(format!(
        "A path of {} leads to the goal, but the rules refuse its step {step}, after {}.",
        wished.end().spent.describe(units),
        allowed.end().spent.describe(units)
    ));
    Some(stage.picture)
}
