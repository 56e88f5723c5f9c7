//! Every small maze of an awkward format, in every accepted form, is read as itself or refused.

use itertools::{Itertools, iproduct};
use wayout_engine::format::GridFormat;
use wayout_input::{Cases, Framing, Input};

#[derive(Clone, Copy, PartialEq)]
enum Header {
    Sizes,
    None,
    Fixed,
}

struct Awkward {
    header: Header,
    format: &'static GridFormat,
    cells: &'static str,
    framing: Framing,
}

/// The texts of the mazes that are read, or `None` for a refusal.
fn read(awkward: &Awkward, text: &str) -> Option<Vec<String>> {
    let input = Input::new("test", text.as_bytes()).framed(awkward.framing);
    let mazes = Cases::new(input, awkward.format.reader()).map_ok(|maze| maze.to_string());
    mazes.try_collect().ok()
}

/// Each maze of up to 3×3 with an `S` somewhere, in the judge's text.
fn mazes(awkward: &Awkward) -> Vec<String> {
    let mut texts = Vec::new();
    let format = awkward.format;
    for (rows, columns) in
        iproduct!(format.smallest().rows..=format.largest().rows, format.smallest().columns..=3)
    {
        let others = (1..rows * columns).map(|_| awkward.cells.chars()).multi_cartesian_product();
        for (mut cells, start) in iproduct!(others, [0, rows * columns / 2, rows * columns - 1]) {
            cells.insert(start, 'S');
            let grid = cells.chunks(columns).map(String::from_iter).join("\n");
            texts.push(if has_header(awkward) {
                format!("{rows} {columns}\n{grid}\n")
            } else {
                format!("{grid}\n")
            });
        }
    }
    texts
}

fn has_header(awkward: &Awkward) -> bool {
    awkward.header == Header::Sizes
}

fn each_line(text: &str, retype: fn(&str) -> String) -> String {
    text.lines().map(|line| retype(line) + "\n").join("")
}

fn holds(awkward: &Awkward) {
    let (opening, ending) = match awkward.framing {
        Framing::CountFirst => ("2\n", String::new()),
        Framing::Until(terminator) => ("", format!("{terminator}\n")),
        _ => ("", String::new()),
    };
    let gap = if has_header(awkward) { "" } else { "\n" };
    for maze in mazes(awkward) {
        let clean = format!("{opening}{maze}{gap}{maze}{ending}");
        let due = Some(vec![maze.clone(); 2]);
        let has_terminator =
            maze.lines().any(|row| !ending.is_empty() && row.trim() == ending.trim());
        assert!(has_terminator || read(awkward, &clean) == due, "{clean:?}");

        // These forms have one reading, whatever the format.
        for form in
            [clean.replace('\n', "\r\n"), format!("```\n{clean}```\n"), format!("\n{clean}\n\n")]
        {
            let found = read(awkward, &form);
            assert!(
                found == due || (has_terminator && found.is_none()),
                "{form:?} is read as {found:?}"
            );
        }

        if awkward.header == Header::Sizes && !has_terminator {
            assert_eq!(read(awkward, &clean.to_lowercase().replace("end", "END")), due);
        }

        let mut forms = vec![clean.to_lowercase(), format!("{opening}{maze}\n{maze}{ending}")];
        forms.extend(
            ["Title", "abc", "ab c", "----"]
                .iter()
                .filter(|_| !awkward.cells.contains('a'))
                .map(|title| format!("{title}\n{clean}")),
        );
        forms.extend(["Ab", "Abb", "a bb"].map(|title| format!("{title}\n{clean}")));
        // With no size, nothing can show that a maze has lost spaces, or that a blank line is inside one.
        if awkward.header != Header::None {
            forms.push(each_line(&clean, |line| line.trim_end().into()));
            forms.push(each_line(&clean, |line| format!("{line}\n")));
            forms.push(each_line(&clean, |line| format!("{line}\t")));
            forms.push(format!("######\n{clean}"));
        }
        for form in forms {
            let found = read(awkward, &form);
            assert!(found.is_none() || found == due, "{form:?} is read as {found:?}");
        }
    }
}

const SIZED: GridFormat = GridFormat::rows_then_columns(1..=3, 1..=3).exactly_one("S");
const BARE: GridFormat = GridFormat::no_header(1..=3, 1..=3).exactly_one("S");
const FIXED: GridFormat = GridFormat::fixed(3, 3).exactly_one("S");

/// The cells with a header, with none, and at a fixed size, under each framing.
macro_rules! cells {
    ($name:ident, $floor:literal, $walls:literal, $terminator:literal) => {
        #[test]
        fn $name() {
            const FORMATS: [GridFormat; 3] = [
                SIZED.floor($floor).walls($walls),
                BARE.floor($floor).walls($walls),
                FIXED.floor($floor).walls($walls),
            ];
            let framings = [Framing::UntilEnd, Framing::CountFirst, Framing::Until($terminator)];
            let formats = FORMATS.iter().zip([Header::Sizes, Header::None, Header::Fixed]);
            for ((format, header), framing) in iproduct!(formats, framings) {
                holds(&Awkward { header, format, cells: concat!($floor, $walls), framing });
            }
        }
    };
}

cells!(signs, ".", "#", "##");
cells!(spaces, " ", "#", "#");
cells!(letters, "a", "b", "END");
cells!(digits, "0", "1", "0");
