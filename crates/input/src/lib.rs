//! The forgiving reader: bytes as people save them become lines, words and cases, with errors that
//! point at the place. Nothing here prints. The crate is internal: what `wayout-harness` and the
//! problems re-export of it is the API.
//!
//! A reader says how to read one case from an [`Input`], and [`Cases`] takes it through a file:
//!
//! ```
//! use wayout_input::{Cases, Input, each_case};
//!
//! let widths = each_case(|_| false, |input| input.size("the width", 1..=9));
//! let text = "Sample Input\r\n3\r\n12\r\n";
//! let mut cases = Cases::new(Input::new("widths.in", text.as_bytes()), widths);
//!
//! assert_eq!(cases.next().unwrap()?, 3);
//! assert_eq!(cases.take_notes()[0].message, "skipped `Sample Input` as a title");
//! assert_eq!(cases.next().unwrap().unwrap_err().position(), Some((3, 1)));
//! # Ok::<(), wayout_input::InputError>(())
//! ```

mod buffer;
mod cases;
mod error;
mod framing;
mod lines;
mod note;
mod text;
mod titles;
mod words;

pub use cases::{CaseWithFaults, Cases, Reader, each_case};
pub use error::{ErrorKind, InputError, Span, printable};
pub use lines::Input;
pub use note::{Framing, Note};
pub use titles::{is_code_fence, is_rule, is_title};
