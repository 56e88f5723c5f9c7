//! The SVG shapes that the still picture and the page share. A cell is [`CELL`] units wide.

use itertools::Itertools;
use svg::node::element::{Circle, Group, Path, Polyline, Rectangle, Text};
use wayout_core::Cell;

use crate::{
    Floor, Picture, Piece, Spot,
    legend::Symbol,
    marks::{Look, Shape, Stay},
    palette::{self, Colour},
};

pub const CELL: isize = 20;
/// Distances are written into the cells of heat maps with sides up to this.
const MAX_NUMBERED_SIDE: usize = 20;

impl Spot {
    pub(crate) fn point(self) -> [isize; 2] {
        [self.x * CELL / 2, self.y * CELL / 2]
    }
}

impl Picture {
    /// The room around the floor, for a walker who has stepped out.
    pub(crate) fn margin(&self) -> isize {
        let size = self.floor.size();
        let is_outside =
            |spot: Spot| !size.contains(Cell::new(spot.y as usize / 2, spot.x as usize / 2));
        let mut reached =
            self.frames.iter().flat_map(|frame| &frame.shifts).filter_map(|shift| shift.1);
        if !self.gaps.is_empty() || reached.any(is_outside) { CELL } else { CELL / 5 }
    }

    /// The width and height of the floor with its margin.
    pub(crate) fn extent(&self) -> [isize; 2] {
        let size = self.floor.size();
        [size.columns, size.rows].map(|cells| cells as isize * CELL + 2 * self.margin())
    }

    /// All that never changes: the cells and the gaps.
    pub(crate) fn ground(&self) -> Group {
        let range = self.heat_range();
        let colour = |cell: Cell| floor_colour(self.floor[cell], range.unwrap_or_default());
        let cells = self.floor.size().cells().sorted_by_key(|&cell| colour(cell).0);
        let mut ground = Group::new();
        for (fill, cells) in &cells.chunk_by(|&cell| colour(cell)) {
            let square = |cell| {
                let [x, y] = Spot::cell(cell).point().map(|middle| middle - CELL / 2);
                format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")
            };
            let edge =
                if range.is_some() || fill == palette::BLOCKED { fill } else { palette::RULE };
            let squares = Path::new().set("d", cells.map(square).join("")).set("fill", fill);
            ground = ground.add(squares.set("stroke", edge).set("stroke-width", 0.6));
        }
        ground.add(gaps(self.gaps.iter().copied(), self.emphasis()))
    }

    /// The distances of a small heat map, to lie above the trail.
    pub(crate) fn numbers(&self) -> Group {
        let size = self.floor.size();
        let mut numbers = Group::new().set("font-size", 5).set("fill", palette::INK);
        for cell in size.cells().filter(|_| size.columns.max(size.rows) <= MAX_NUMBERED_SIDE) {
            if let Floor::Distance(steps) = self.floor[cell] {
                let [x, y] = Spot::cell(cell).point();
                numbers = numbers.add(Text::new(steps.to_string()).set("x", x - 8).set("y", y - 4));
            }
        }
        numbers
    }

    /// How much to enlarge the few marks that must be found on a large floor.
    pub(crate) fn emphasis(&self) -> f64 {
        let size = self.floor.size();
        (size.columns.max(size.rows) / 10).clamp(2, 7) as f64 / 2.0
    }

    /// The width of the trail.
    pub(crate) fn trail_width(&self) -> f64 {
        let size = self.floor.size();
        let on_a_large_floor = (size.columns.max(size.rows) / 13).min(16) as f64;
        (2.0 * self.emphasis()).max(on_a_large_floor)
    }
}

pub fn floor_colour(floor: Floor, range: (usize, usize)) -> Colour {
    match floor {
        Floor::Open => palette::OPEN,
        Floor::Blocked => palette::BLOCKED,
        Floor::Exit => palette::EXIT,
        Floor::Sealed => palette::SEALED,
        Floor::Distance(steps) => palette::heat(Picture::heat(steps, range)),
    }
}

fn edges(spots: impl Iterator<Item = Spot>, colour: Colour, width: f64) -> Path {
    let line = |spot: Spot| match (spot.point(), spot.is_upright()) {
        ([x, y], true) => format!("M{x} {}v{CELL}", y - CELL / 2),
        ([x, y], false) => format!("M{} {y}h{CELL}", x - CELL / 2),
    };
    Path::new().set("d", spots.map(line).join("")).set("stroke", colour).set("stroke-width", width)
}

pub fn walls(spots: impl Iterator<Item = Spot>) -> Path {
    edges(spots, palette::INK, 2.0).set("stroke-linecap", "round")
}

pub fn pushed_walls(spots: impl Iterator<Item = Spot>) -> Path {
    edges(spots, palette::PUSHED, 3.2).set("stroke-linecap", "round")
}

/// Bolder than an earlier push, and with a dark rim.
pub fn latest_push(spot: Spot) -> Group {
    let stroke = |colour, width| edges([spot].into_iter(), colour, width);
    Group::new()
        .set("stroke-linecap", "round")
        .add(stroke(palette::INK, 6.0))
        .add(stroke(palette::PUSHED, 3.8))
}

/// Dashed, or on a floor too large for dashes to show, a bold bar across the border.
pub fn gaps(spots: impl Iterator<Item = Spot>, emphasis: f64) -> Path {
    if emphasis > 2.0 {
        return edges(spots, palette::GAP, 2.0 * CELL as f64);
    }
    edges(spots, palette::GAP, 3.0 * emphasis)
        .set("stroke-dasharray", "2.5 2.5")
        .set("stroke-dashoffset", -1.25)
}

fn dot(spot: Spot, radius: f64) -> Circle {
    let [x, y] = spot.point();
    Circle::new().set("cx", x).set("cy", y).set("r", radius)
}

/// A walker or a ghost.
pub fn figure(piece: Piece, spot: Spot, emphasis: f64) -> Circle {
    if piece != Piece::Walker {
        return dot(spot, 5.5).set("fill", palette::WALKER);
    }
    // The rim sets the walker off from its own trail.
    dot(spot, 5.0 * emphasis)
        .set("fill", palette::WALKER)
        .set("stroke", palette::PAPER)
        .set("stroke-width", 1.2 * emphasis)
}

/// A ring that is wide enough to show round the walker.
pub fn start(spot: Spot, emphasis: f64) -> Circle {
    dot(spot, 7.0 * emphasis.min(2.5))
        .set("fill", "none")
        .set("stroke", palette::WALKER)
        .set("stroke-width", 1.4 * emphasis)
}

pub fn trail(spots: &[Spot], width: f64) -> Polyline {
    Polyline::new()
        .set("points", spots.iter().map(|spot| spot.point().iter().join(",")).join(" "))
        .set("fill", "none")
        .set("stroke", palette::WALKER)
        .set("stroke-width", width)
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
}

/// Crosses, each with a rim so that it shows on anything.
pub fn faults(spots: &[Spot], emphasis: f64) -> Group {
    let (arm, width) = (5.0 * emphasis, 10.0 * emphasis);
    let cross = |spot: &Spot| {
        let [x, y] = spot.point();
        format!("M{x} {y}m-{arm} -{arm}l{width} {width}m0 -{width}l-{width} {width}")
    };
    let stroke = |colour, width: f64| {
        Path::new()
            .set("d", spots.iter().map(cross).join(""))
            .set("stroke", colour)
            .set("stroke-width", width * emphasis)
    };
    Group::new()
        .set("stroke-linecap", "round")
        .add(stroke(palette::PAPER, 5.5))
        .add(stroke(palette::FAULT, 3.0))
}

/// A symbol in a square of one cell.
pub fn swatch(symbol: Symbol<'_>) -> Group {
    let middle = Spot { x: 1, y: 1 };
    let swatch = Group::new();
    match symbol {
        Symbol::Walker | Symbol::Ghost => swatch.add(figure(Piece::Ghost, middle, 1.0)),
        Symbol::Start => swatch.add(start(middle, 1.0)),
        Symbol::PushedWall => swatch.add(pushed_walls([middle].into_iter())),
        Symbol::LatestPush => swatch.add(latest_push(middle)),
        Symbol::Gap => swatch.add(gaps([middle].into_iter(), 1.0)),
        Symbol::Fault => swatch.add(faults(&[middle], 1.0)),
        Symbol::Mark(look, text) => swatch.add(marks_of(look, &[(middle, text)])),
        Symbol::Floor(floor) => {
            let patch = Rectangle::new().set("x", 2).set("y", 2).set("width", 16).set("height", 16);
            swatch.add(patch.set("fill", floor_colour(floor, (0, 0))))
        }
    }
}

/// Marks that have been sorted by their look.
pub fn marks(stays: &[&Stay]) -> Group {
    let mut group = Group::new();
    for alike in stays.chunk_by(|a, b| a.look == b.look) {
        let texts = alike.iter().map(|stay| (Spot::cell(stay.mark.cell), &*stay.mark.text));
        group = group.add(marks_of(alike[0].look, &texts.collect_vec()));
    }
    group
}

/// Marks of one look, each with its text.
pub fn marks_of(look: Look, texts: &[(Spot, &str)]) -> Group {
    const WHOLE_CELL: &str = "m-10 -10h20v20h-20z";
    const SQUARE: &str = "m-7 -7h14v14h-14z";
    const DISC: &str = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0";
    const DIAMOND: &str = "m-8 0l8 -8l8 8l-8 8z";
    const CRATE: &str = "m-7 -7h14v14h-14zl14 14m0 -14l-14 14";
    const HEXAGON: &str = "m-8 0l4 -7h8l4 7l-4 7h-8z";
    const HOUSE: &str = "m-7 7v-10l7 -5l7 5v10z";
    const SHIELD: &str = "m-7 -7v10l7 5l7 -5v-10z";
    let (outline, edge) = match (look.shape, look.variant) {
        (_, None) => ("", palette::INK),
        (Shape::Goal, _) => (WHOLE_CELL, palette::GAP),
        (Shape::Shade | Shape::Tint, _) => (WHOLE_CELL, palette::of_mark(look)),
        (Shape::Faded, _) => (SQUARE, palette::FAINT_INK),
        (Shape::Label, Some(variant)) => {
            ([DIAMOND, HEXAGON, HOUSE, SHIELD, SQUARE, DISC][variant], palette::INK)
        }
        (Shape::Token, Some(variant)) => {
            ([DIAMOND, DISC, HEXAGON, HOUSE, SHIELD, CRATE][variant], palette::INK)
        }
    };
    let fill = if look.shape == Shape::Goal { palette::EXIT } else { palette::of_mark(look) };
    let outlines = texts
        .iter()
        .map(|(spot, _)| format!("M{}{outline}", spot.point().iter().join(" ")))
        .join("");
    let mut group = Group::new().set("text-anchor", "middle").set("fill", palette::INK);
    if !outline.is_empty() {
        let mut shapes = Path::new().set("d", outlines).set("fill", fill);
        if look.shape == Shape::Faded {
            shapes = shapes.set("fill-opacity", 0.4).set("stroke-dasharray", "2 2");
        }
        group = group.add(shapes.set("stroke", edge).set("stroke-width", 0.8));
    }
    for (spot, text) in
        texts.iter().filter(|(_, text)| !text.is_empty() && look.shape != Shape::Shade)
    {
        let ([x, y], size) = (spot.point(), 11.min(24 / text.chars().count()).max(3));
        let text = Text::new(*text).set("x", x).set("y", y).set("dy", "0.35em");
        group = group.add(text.set("font-size", size));
    }
    group
}
