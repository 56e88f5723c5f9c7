//! Declared formats, called as functions.

mod declared;
mod read_back;
