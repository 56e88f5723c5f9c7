//! Colours. The accents are from Okabe and Ito's set for colour-blind readers, and each also has a
//! shape of its own. The heat map runs from light to dark, so it reads in grey as well.

use std::fmt;

use crate::marks::{Look, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

pub const PAPER: Colour = Colour(0xff_ff_ff);
pub const INK: Colour = Colour(0x1f_29_37);
pub const FAINT_INK: Colour = Colour(0x55_60_70);
pub const RULE: Colour = Colour(0xd8_dd_e4);
pub const OPEN: Colour = Colour(0xf6_f7_f9);
pub const BLOCKED: Colour = Colour(0x98_a2_b0);
pub const EXIT: Colour = Colour(0xb8_e6_d6);
pub const SEALED: Colour = Colour(0xe8_b9_d3);
pub const GAP: Colour = Colour(0x00_9e_73);
pub const WALKER: Colour = Colour(0x00_72_b2);
pub const PUSHED: Colour = Colour(0xe6_9f_00);
pub const FAULT: Colour = Colour(0xd5_5e_00);

/// The colour of a heat map at `heat`, from 0 to 1.
pub fn heat(heat: f64) -> Colour {
    const STOPS: [Colour; 4] =
        [Colour(0xff_fb_e0), Colour(0xfe_dc_8b), Colour(0xf7_a3_5c), Colour(0xcf_5f_63)];
    let position = heat * (STOPS.len() - 1) as f64;
    let index = (position as usize).min(STOPS.len() - 2);
    let (from, to) = (STOPS[index].channels(), STOPS[index + 1].channels());
    let mix = |i: usize| {
        f64::from(from[i]) + (f64::from(to[i]) - f64::from(from[i])) * (position - index as f64)
    };
    Colour((0..3).fold(0, |colour, i| colour << 8 | mix(i).round() as u32))
}

impl Colour {
    fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// The nearest colour in the 6×6×6 cube that nearly every terminal has.
    pub fn for_terminal(self) -> anstyle::Color {
        let level = |channel: u8| channel.saturating_sub(35) / 40;
        anstyle::Ansi256Color(16 + self.channels().iter().fold(0, |code, &c| code * 6 + level(c)))
            .into()
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl From<Colour> for svg::node::Value {
    fn from(colour: Colour) -> Self {
        colour.to_string().into()
    }
}

/// The colour of a mark. Each shape has a few, for its kinds in turn.
pub fn of_mark(look: Look) -> Colour {
    let choice: &[Colour] = match look.shape {
        Shape::Goal => &[GAP],
        Shape::Tint => &[Colour(0xf5_9a_5e), Colour(0x9f_d3_f2), Colour(0xe8_b9_d3)],
        Shape::Label => &[Colour(0xf0_e4_42), Colour(0xe3_b3_cd), Colour(0x9f_d3_f2)],
        Shape::Token => &[PUSHED, Colour(0xcc_79_a7), Colour(0x56_b4_e9)],
    };
    look.variant.map_or(FAINT_INK, |variant| choice[variant % choice.len()])
}
