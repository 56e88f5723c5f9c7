//! The picture in the terminal: scenes side by side, in box drawing. Colour only adds to what the
//! characters already say.

use itertools::Itertools;

use crate::{
    Picture, Piece, Spot,
    canvas::{Canvas, Layout, SHADES, glyph},
    legend::Symbol,
    palette,
    scene::Scene,
};

/// Scenes are thinned out once together they would have more cells than this.
const CELL_BUDGET: usize = 8000;
const GUTTER: usize = 2;

impl Picture {
    /// The frames side by side, for a terminal of `width` columns.
    pub fn to_text(&self, width: usize, in_colour: bool) -> String {
        let layout = self.layout(width);
        let scenes = self.key_scenes(CELL_BUDGET / self.floor.size().area());
        let canvases = scenes
            .iter()
            .map(|scene| (&scene.caption, self.paint(scene, layout)))
            .collect_vec();
        let captions = scenes.iter().map(|scene| scene.caption.chars().count());
        let pitch = GUTTER + captions.fold(canvases[0].1.glyphs.size().columns, usize::max);

        let mut lines = vec![self.heading.clone()];
        for row in canvases.chunks(((width + GUTTER) / pitch).max(1)) {
            lines.push(String::new());
            if scenes.len() > 1 {
                lines.push(
                    row.iter()
                        .map(|(caption, _)| format!("{caption:pitch$}"))
                        .join(""),
                );
            }
            for y in 0..row[0].1.glyphs.size().rows {
                lines.push(
                    row.iter()
                        .map(|(_, canvas)| canvas.line(y, pitch, in_colour))
                        .join(""),
                );
            }
        }
        lines.extend([String::new(), self.text_legend(layout)]);
        if (2..=self.steps()).contains(&scenes.len()) {
            lines.push(format!(
                "{} of {} frames are shown; -o FILE.html plays them all.",
                scenes.len(),
                self.steps() + 1
            ));
        }
        lines.iter().map(|line| line.trim_end()).join("\n") + "\n"
    }

    fn layout(&self, width: usize) -> Layout {
        let digits = self
            .heat_range()
            .map_or(0, |(_, most)| most.to_string().len());
        let labels = self
            .marks
            .stays
            .iter()
            .map(|stay| stay.mark.text.chars().count());
        let digits = labels.fold(digits, usize::max);
        let roomy = digits.max(3);
        match self.has(Piece::Wall) || !self.gaps.is_empty() {
            false => Layout {
                cell: digits.max(1) + 1,
                edge: 0,
            },
            true if self.floor.size().columns * (roomy + 1) < width => Layout {
                cell: roomy,
                edge: 1,
            },
            true => Layout { cell: 1, edge: 1 },
        }
    }

    fn paint(&self, scene: &Scene<'_>, layout: Layout) -> Canvas {
        let size = self.floor.size();
        let mut canvas = Canvas::new(size, layout);
        let range = self.heat_range().unwrap_or_default();
        for cell in size.cells() {
            canvas.paint_floor(Spot::cell(cell), self.floor[cell], range);
        }
        let walls = scene.pieces.iter().filter(|it| it.piece == Piece::Wall);
        for wall in walls.sorted_by_key(|wall| wall.has_moved) {
            canvas.paint_wall(wall.spot, wall.has_moved);
        }
        canvas.paint_posts();
        for (&from, &to) in scene.trail.iter().tuple_windows() {
            canvas.paint_arrows(from, to);
        }
        if let Some(&start) = scene.trail.first() {
            canvas.put(start, glyph(Symbol::Start), palette::WALKER);
        }
        for stay in &scene.marks {
            canvas.paint_mark(stay);
        }
        let figures = scene
            .pieces
            .iter()
            .filter(|it| it.piece != Piece::Wall)
            .map(|it| (it.spot, Symbol::Walker));
        let faults = scene.faults.iter().map(|&spot| (spot, Symbol::Fault));
        for (spot, symbol) in figures.chain(faults) {
            let colour = if symbol == Symbol::Fault {
                palette::FAULT
            } else {
                palette::WALKER
            };
            canvas.put(canvas.nearest(spot), glyph(symbol), colour);
        }
        canvas
    }

    fn text_legend(&self, layout: Layout) -> String {
        let entries = self
            .legend()
            .into_iter()
            .filter(|(symbol, _)| *symbol != Symbol::Gap);
        let mut entries = entries
            .map(|(symbol, meaning)| format!("{} {meaning}", glyph(symbol)))
            .collect_vec();
        entries.extend(self.heat_range().map(|(least, most)| match layout.cell {
            1 => format!("steps out: {least} [{}] {most}", SHADES.iter().join("")),
            _ => format!("numbers: steps out, {least} to {most}"),
        }));
        entries.join("   ")
    }
}
