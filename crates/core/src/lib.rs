//! What every maze problem is made of: directions, cells, grids, distances, seeded randomness and
//! the limits of a search. Nothing here reads or prints.
//!
//! ```
//! use wayout_core::{Cell, Direction, Flood, Size};
//!
//! let size = Size { columns: 3, rows: 2 };
//! let flood = Flood::new(size, Direction::ALL, [Cell::new(0, 0)], |cell, to| size.step(cell, to));
//! assert_eq!(flood.route_to(Cell::new(1, 2)).unwrap().to_string(), "EES");
//! ```

mod carve;
mod cell;
mod direction;
mod flood;
mod grid;
mod invalid;
mod limits;
mod offset;
mod outcome;
mod random;
mod route;
mod steps;
mod walls;

pub use carve::carve;
pub use cell::{Cell, ParseSizeError, Size};
pub use direction::Direction;
pub use flood::Flood;
pub use grid::{Cut, Grid};
pub use invalid::InvalidMaze;
pub use limits::{Limits, Progress, Reservation, ThreadShare};
pub use offset::Offset;
pub use outcome::{NoWayOut, Outcome};
pub use random::Random;
pub use route::{ParseRouteError, Route};
pub use steps::Steps;
pub use walls::{OneSidedWall, Walls};
