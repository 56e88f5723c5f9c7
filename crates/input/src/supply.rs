//! Where more text comes from: a read on this thread, or a thread that reads ahead.

use std::{
    io::{self, Read},
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use crate::{
    buffer::Buffer,
    text::{Decoder, Flow},
};

/// The other thread stays at most this many chunks ahead.
const CHUNKS_AHEAD: usize = 4;

pub enum Supply<'a> {
    Direct(Decoder<'a>),
    Ahead { filled: Receiver<Chunk>, used: Sender<Buffer> },
}

pub struct Chunk {
    buffer: Buffer,
    flow: io::Result<Flow>,
}

impl<'a> Supply<'a> {
    pub fn direct(source: impl Read + Send + 'a) -> Self {
        Self::Direct(Decoder::new(Box::new(source)))
    }

    /// The thread is left to itself, as it may be waiting for input that never comes.
    pub fn ahead(source: impl Read + Send + 'static) -> io::Result<Self> {
        let mut decoder = Decoder::new(Box::new(source));
        let (fill, filled) = mpsc::channel();
        let (used, reuse) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let new = std::iter::repeat_with(Buffer::default).take(CHUNKS_AHEAD);
            for mut buffer in new.chain(reuse) {
                buffer.restart();
                let flow = decoder.read_into(&mut buffer);
                let goes_on = matches!(flow, Ok(Flow::More));
                if fill.send(Chunk { buffer, flow }).is_err() || !goes_on {
                    break;
                }
            }
        })?;
        Ok(Self::Ahead { filled, used })
    }

    /// Adds what one read brings to `text`.
    pub fn add_to(&mut self, text: &mut Buffer) -> io::Result<Flow> {
        match self {
            Self::Direct(decoder) => {
                text.compact();
                decoder.read_into(text)
            }
            Self::Ahead { filled, used } => {
                let Chunk { mut buffer, flow } = filled.recv().map_err(io::Error::other)?;
                text.join(&mut buffer);
                // After the last chunk nobody wants it back.
                let _ = used.send(buffer);
                flow
            }
        }
    }
}
