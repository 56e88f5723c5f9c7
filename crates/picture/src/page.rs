//! The page that plays a picture: one file, with the shapes as SVG and the frames as JSON.

use itertools::Itertools;
use serde_json::json;
use svg::node::element::Group;

use crate::{Picture, Piece, PieceId, board, marks::Stay, still};

const TEMPLATE: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("player.js");
const LEGEND_WIDTH: usize = 640;

impl Picture {
    /// One HTML file that plays every frame.
    pub fn to_page(&self) -> String {
        let movers = self
            .frames
            .iter()
            .flat_map(|frame| &frame.shifts)
            .map(|(PieceId(id), _)| *id);
        let movers = movers.sorted().dedup().collect_vec();
        let (legend, legend_height) = self.svg_legend(LEGEND_WIDTH);
        let legend = still::document(LEGEND_WIDTH, legend_height)
            .set("id", "legend")
            .add(legend);
        // Users' text is only in the data, which goes in last and cannot close its element.
        TEMPLATE
            .replace("{{board}}", &self.stage(&movers))
            .replace("{{legend}}", &legend.to_string())
            .replace("{{script}}", SCRIPT)
            .replace("{{data}}", &self.data(&movers).replace('<', "\\u003c"))
    }

    /// The first frame, with an element of class `mover` for each of `movers`, in that order.
    fn stage(&self, movers: &[usize]) -> String {
        let (emphasis, margin, [width, height]) = (self.emphasis(), self.margin(), self.extent());
        let fixed = self
            .pieces
            .iter()
            .enumerate()
            .filter(|(id, _)| movers.binary_search(id).is_err());
        let (walls, figures): (Vec<_>, Vec<_>) =
            fixed.map(|(_, &it)| it).partition(|it| it.0 == Piece::Wall);
        let mut stage = still::document(0, 0)
            .set("id", "board")
            .set("viewBox", (-margin, -margin, width, height))
            .set("style", format!("max-width: {}px", 3 * width))
            .add(self.ground())
            .add(board::walls(walls.iter().map(|&(_, spot)| spot)))
            .add(self.timed_marks(true))
            .add(board::trail(&[], self.trail_width()).set("id", "trail"));
        if let Some(start) = self.walker_start() {
            stage = stage.add(board::start(start, emphasis));
        }
        stage = stage.add(self.timed_marks(false));
        for (piece, spot) in figures {
            stage = stage.add(board::figure(piece, spot, emphasis.min(2.0)));
        }
        for (piece, spot) in movers.iter().map(|&id| self.pieces[id]) {
            let mover = Group::new().set("class", "mover");
            stage = stage.add(if piece == Piece::Wall {
                mover
                    .add(board::walls([spot].into_iter()))
                    .add(board::pushed_walls([spot].into_iter()).set("class", "pushed"))
            } else {
                mover.add(board::figure(piece, spot, emphasis.min(2.0)))
            });
        }
        stage
            .add(self.numbers())
            .add(board::faults(&self.faults, emphasis).set("id", "faults"))
            .to_string()
    }

    /// The flat marks or the others, in groups that say at which steps they are seen.
    fn timed_marks(&self, are_flat: bool) -> Group {
        let key = |stay: &Stay| {
            (
                stay.look,
                stay.steps.start,
                stay.steps.end.min(self.frames.len()),
            )
        };
        let stays = self
            .marks
            .stays
            .iter()
            .filter(|stay| stay.look.is_flat() == are_flat);
        let mut all = Group::new();
        for alike in stays
            .sorted_by_key(|stay| key(stay))
            .collect_vec()
            .chunk_by(|a, b| key(a) == key(b))
        {
            let (_, from, until) = key(alike[0]);
            all = all.add(
                board::marks(alike)
                    .set("data-from", from)
                    .set("data-until", until),
            );
        }
        all
    }

    fn data(&self, movers: &[usize]) -> String {
        let frames = self.frames.iter().enumerate().map(|(step, frame)| {
            let shifts = frame.shifts.iter().map(|(PieceId(id), to)| {
                json!([
                    movers.partition_point(|mover| mover < id),
                    to.map(crate::Spot::point)
                ])
            });
            json!({
                "caption": self.caption(step),
                "letter": frame.letter,
                "shifts": shifts.collect_vec(),
            })
        });
        json!({
            "heading": self.heading,
            "homes": movers.iter().map(|&id| self.pieces[id].1.point()).collect_vec(),
            "walker": movers.iter().position(|&id| self.pieces[id].0 == Piece::Walker),
            "frames": frames.collect_vec(),
        })
        .to_string()
    }
}
