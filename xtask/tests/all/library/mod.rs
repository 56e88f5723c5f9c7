//! Declared formats and the search, called as functions.

mod declared;
mod hashes;
mod read_back;
mod timing;
