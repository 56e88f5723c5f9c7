//! A maze's grid format, declared once. The declaration gives the reader, the printer, random
//! mazes, and simpler versions of a maze.
//!
//! ```
//! use wayout_core::Cell;
//! use wayout_format::GridFormat;
//! use wayout_input::{Cases, Input};
//!
//! const GRID: GridFormat =
//!     GridFormat::rows_then_columns(1..=20, 1..=20).floor(".").walls("#").exactly_one("S");
//!
//! let input = Input::new("typed.in", "Sample\r\n1 3\r\n. # S".as_bytes());
//! let maze = Cases::new(input, GRID.reader()).next().unwrap()?;
//! assert_eq!(maze.find('S'), Cell::new(0, 2));
//! assert_eq!(maze.to_string(), "1 3\n.#S\n");
//! # Ok::<(), wayout_input::InputError>(())
//! ```

mod change;
mod format;
mod generate;
mod kinds;
mod maze;
mod misread;
mod print;
mod promises;
mod read;
mod shrink;
mod unusual;

pub use format::GridFormat;
pub use generate::Terrain;
pub use maze::GridMaze;
#[doc(hidden)]
pub use {misread::Misreading, promises::Repair};
