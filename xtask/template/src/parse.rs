//! Reading a maze. Encodings, line ends, titles and error positions are the harness's work.

use wayout_harness::{Input, InputError, Problem};

use crate::{
    Maze, Puzzle,
    maze::{BLOCKED, FREE},
};

pub fn read_maze(input: &mut Input<'_>) -> Result<Option<Maze>, InputError> {
    Ok(input.grid(Puzzle::MAX_SIZE, &[FREE, BLOCKED])?.map(|cells| Maze { cells }))
}
