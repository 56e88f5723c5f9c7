//! The still picture: a card of key scenes with a legend. The card has a background of its own, so
//! it is legible on light and dark pages alike.

use itertools::Itertools;
use svg::{
    Document,
    node::element::{Definitions, Group, Rectangle, Text, Title, Use},
};

use crate::{
    Picture, Piece, Spot, board,
    legend::Symbol,
    palette::{self, Colour},
    scene::{Scene, Standing},
};

// Lengths are in pixels.
const PADDING: usize = 24;
const GUTTER: usize = 16;
const LINE: usize = 26;
const MIN_WIDTH: usize = 520;
const MAX_WIDTH: usize = 1000;
const MAX_PANEL_HEIGHT: usize = 1100;
const MAX_CELL: f64 = 56.0;
/// A generous width of one character, for wrapping text without measuring it.
const CHARACTER: usize = 9;

impl Picture {
    /// An SVG document of the key frames.
    pub fn to_svg(&self) -> String {
        let (most, across) = match self.floor.size().area() {
            0..=150 => (8, 4),
            151..=1100 => (6, 3),
            _ => (2, 2),
        };
        let scenes = self.key_scenes(most);
        let down = scenes.len().div_ceil(across);
        let across = scenes.len().div_ceil(down);
        let [units_wide, units_high] = self.extent().map(|units| units as f64);
        let room = (MAX_WIDTH - 2 * PADDING - (across - 1) * GUTTER) / across;
        let fitting = (room as f64 / units_wide).min(MAX_PANEL_HEIGHT as f64 / units_high);
        let scale = (fitting.min(MAX_CELL / board::CELL as f64) * 1000.0).floor() / 1000.0;
        let (panel_width, panel_height) =
            ((units_wide * scale) as usize, (units_high * scale) as usize);
        let pitch = GUTTER
            + if across > 1 {
                panel_width.max(16 * CHARACTER)
            } else {
                panel_width
            };
        let width = (2 * PADDING + across * pitch - GUTTER).max(MIN_WIDTH);
        let left = (width + GUTTER - across * pitch) / 2;

        let mut card = Group::new();
        let mut y = PADDING - 8;
        for line in wrap(&self.heading, (width - 2 * PADDING) / (CHARACTER + 1)) {
            y += LINE;
            card = card.add(
                label(&line, PADDING, y, palette::INK)
                    .set("font-size", 17)
                    .set("font-weight", 600),
            );
        }
        y += 8;
        for row in scenes.chunks(across) {
            y += if scenes.len() > 1 { LINE } else { 0 };
            for (scene, x) in row.iter().zip((left..).step_by(pitch)) {
                let margin = self.margin();
                if scenes.len() > 1 {
                    let indent = (margin as f64 * scale) as usize;
                    card = card.add(label(&scene.caption, x + indent, y - 4, palette::FAINT_INK));
                }
                let place =
                    format!("translate({x} {y}) scale({scale}) translate({margin} {margin})");
                card = card.add(self.panel(scene).set("transform", place));
            }
            y += panel_height + 6;
        }
        let (legend, legend_height) = self.svg_legend(width - 2 * PADDING);
        card = card.add(legend.set("transform", format!("translate({PADDING} {})", y + 6)));
        let height = y + legend_height + PADDING;

        let paper = Rectangle::new()
            .set("x", 0.5)
            .set("y", 0.5)
            .set("width", width - 1)
            .set("height", height - 1);
        let document = document(width, height)
            .set("width", width)
            .set("height", height)
            .add(Title::new(&self.heading))
            .add(Definitions::new().add(self.ground().set("id", "ground")))
            .add(
                paper
                    .set("rx", 10)
                    .set("fill", palette::PAPER)
                    .set("stroke", palette::RULE),
            )
            .add(card);
        format!("{document}\n")
    }

    fn panel(&self, scene: &Scene<'_>) -> Group {
        let (walls, figures): (Vec<Standing>, Vec<_>) =
            scene.pieces.iter().partition(|it| it.piece == Piece::Wall);
        let spots = |moved| {
            walls
                .iter()
                .filter(move |wall| wall.has_moved == moved)
                .map(|wall| wall.spot)
        };
        let mut panel = Group::new().add(Use::new().set("href", "#ground"));
        if !walls.is_empty() {
            panel = panel
                .add(board::walls(spots(false)))
                .add(board::pushed_walls(spots(true)));
        }
        let (under, over) = scene
            .marks
            .split_at(scene.marks.partition_point(|it| it.look.is_flat()));
        if !under.is_empty() {
            panel = panel.add(board::marks(under));
        }
        if let Some(&start) = scene.trail.first() {
            panel = panel
                .add(board::trail(&scene.trail, self.trail_width()))
                .add(board::start(start, self.emphasis()));
        }
        if !over.is_empty() {
            panel = panel.add(board::marks(over));
        }
        for figure in figures.iter().unique_by(|figure| figure.spot) {
            panel = panel.add(board::figure(
                figure.piece,
                figure.spot,
                self.emphasis().min(2.0),
            ));
        }
        if self.heat_range().is_some() {
            panel = panel.add(self.numbers());
        }
        if scene.faults.is_empty() {
            panel
        } else {
            panel.add(board::faults(scene.faults, self.emphasis()))
        }
    }

    /// The legend, wrapped to `width`, and its height.
    pub(crate) fn svg_legend(&self, width: usize) -> (Group, usize) {
        let (mut legend, mut x, mut y) = (Group::new(), 0, 0);
        for (symbol, meaning) in self.legend() {
            let length = 26 + meaning.len() * (CHARACTER - 1) + GUTTER;
            if x + length > width + GUTTER {
                (x, y) = (0, y + LINE);
            }
            legend = legend.add(swatch(symbol).set("transform", format!("translate({x} {y})")));
            legend = legend.add(label(meaning, x + 26, y + 15, palette::FAINT_INK));
            x += length;
        }
        if let Some((least, most)) = self.heat_range() {
            y += LINE;
            legend = legend.add(label("steps out", 0, y + 15, palette::FAINT_INK));
            legend = legend
                .add(label(&least.to_string(), 94, y + 15, palette::INK).set("text-anchor", "end"));
            for band in 0..20 {
                let patch = Rectangle::new()
                    .set("x", 100 + 8 * band)
                    .set("y", y + 3)
                    .set("width", 9)
                    .set("height", 14);
                legend = legend.add(patch.set("fill", palette::heat(f64::from(band) / 19.0)));
            }
            legend = legend.add(label(&most.to_string(), 268, y + 15, palette::INK));
        }
        (legend, y + 20)
    }
}

pub fn document(width: usize, height: usize) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("role", "img")
        .set(
            "font-family",
            "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif",
        )
        .set("font-size", 14)
}

fn label(text: &str, x: usize, y: usize, colour: Colour) -> Text {
    Text::new(text).set("x", x).set("y", y).set("fill", colour)
}

/// A symbol in a square of one cell.
fn swatch(symbol: Symbol<'_>) -> Group {
    let middle = Spot { x: 1, y: 1 };
    let swatch = Group::new();
    match symbol {
        Symbol::Walker | Symbol::Ghost => swatch.add(board::figure(Piece::Ghost, middle, 1.0)),
        Symbol::Start => swatch.add(board::start(middle, 1.2)),
        Symbol::PushedWall => swatch.add(board::pushed_walls([middle].into_iter())),
        Symbol::Gap => swatch.add(board::gaps([middle].into_iter(), 1.0)),
        Symbol::Fault => swatch.add(board::faults(&[middle], 1.0)),
        Symbol::Mark(look, text) => swatch.add(board::marks_of(look, &[(middle, text)])),
        Symbol::Floor(floor) => {
            let patch = Rectangle::new()
                .set("x", 2)
                .set("y", 2)
                .set("width", 16)
                .set("height", 16);
            swatch.add(patch.set("fill", board::floor_colour(floor, (0, 0))))
        }
    }
}

/// Breaks text at spaces into lines of about `columns` characters.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let join = |line: String, word: String| {
        if line.chars().count() + word.chars().count() < columns {
            Ok(format!("{line} {word}"))
        } else {
            Err((line, word))
        }
    };
    text.split(' ').map(str::to_owned).coalesce(join).collect()
}
