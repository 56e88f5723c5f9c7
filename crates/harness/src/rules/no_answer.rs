//! The picture of why a maze has no answer.
//!
//! If a goal can be reached when deadlines and schedules are ignored, that walk is the one that the rules cut off:
//! the time is up, the turns run out, or the fire arrives. If it cannot, the cells within reach show why.

use wayout_core::Limits;
use wayout_engine::format::GridMaze;
use wayout_picture::{Floor, Picture};

use super::{
    draw::Stage,
    state_graph::{BestWalk, StateGraph},
    trace::Trace,
};

pub fn draw(maze: &GridMaze, graph: &mut dyn StateGraph, limits: &Limits) -> Option<Picture> {
    let timeless = graph.explore(true, limits);
    if let Some(walk) = timeless.as_ref().and_then(|it| it.best.as_ref()) {
        return refused_walk(maze, graph, walk);
    }
    let real = graph.explore(false, limits)?;
    let start = Trace::follow(graph, &[], None);
    let mut picture = Stage::playing(maze, graph, &start).picture;
    for cell in maze.size().cells().filter(|&cell| !maze.is_wall(cell)) {
        if real.is_reached[cell] {
            picture.set_floor(cell, Floor::Reached);
        } else if timeless.as_ref().is_some_and(|it| it.is_reached[cell]) {
            picture.set_floor(cell, Floor::ReachedTooLate);
        }
    }
    Some(picture)
}

/// Plays `walk` up to the step that the rules refuse, and names the rule.
fn refused_walk(maze: &GridMaze, graph: &mut dyn StateGraph, walk: &BestWalk) -> Option<Picture> {
    let (allowed, refused) = Trace::follow_while_allowed(graph, &walk.choices, None);
    let (refused, units) = (refused?, graph.constants().units);
    let mut stage = Stage::playing(maze, graph, &allowed);
    stage.show_refusal(graph, allowed.end(), &refused);
    let what = match refused.step {
        Some(_) => format!(
            "its step {}, after {}",
            allowed.steps() + 1,
            allowed.end().spent.describe(units)
        ),
        None => "its start".to_owned(),
    };
    stage.picture.add_paragraph(format!(
        "A path of {} leads to the goal, but the rules refuse {what}: {}.",
        walk.cost.describe(units),
        graph.explain(allowed.end(), refused.refusal)
    ));
    Some(stage.picture)
}
