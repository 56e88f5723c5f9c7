//! Deadlines and schedules, against a simulation that goes minute by minute and shares no code with the search.

use std::marker::PhantomData;

use itertools::Itertools;
use wayout_core::{Cell, Random};
use wayout_harness::{GridFormat, GridMaze, Judge, Moves, Rules, Schedule, WholeNumber};

const STOPS: usize = 7;
const GOAL: usize = STOPS - 1;
/// Schedules and deadlines lie within this many minutes of the start.
const SPAN: usize = 16;
/// No stop is first reached later than this many minutes after the start.
const HORIZON: u128 = 100;

struct Line {
    from: usize,
    to: usize,
    minutes: u128,
    timetable: Option<Timetable>,
}

struct Timetable {
    first: u128,
    period: Option<u128>,
    last: Option<u128>,
}

/// A random network of stops. A line's letter tells its place in the list.
struct Network {
    start_time: u128,
    starts: [usize; 2],
    deadlines: Vec<Option<u128>>,
    lines: Vec<Line>,
}

fn letter(place: usize) -> char {
    char::from(b'a' + place as u8)
}

impl Network {
    /// Every other network begins just before `greatest`, the last time that the cost's type holds.
    fn new(seed: u32, greatest: u128) -> Self {
        let random = &mut Random::new(seed.into(), 0);
        let start_time =
            if seed.is_multiple_of(2) { 0 } else { greatest - random.below(SPAN) as u128 };
        let time = |random: &mut Random| greatest.min(start_time + random.below(SPAN) as u128);
        let deadlines = (0..STOPS).map(|_| random.chance(30).then(|| time(random))).collect();
        // Equal costs and few timetables keep the search breadth-first for a while.
        let (has_equal_costs, scheduled_percent) = (random.chance(30), random.pick(&[0, 15, 60]));
        let mut lines = Vec::new();
        for _ in 0..16 {
            let timetable = random.chance(scheduled_percent).then(|| Timetable {
                first: if random.chance(20) { 0 } else { time(random) },
                period: random.chance(50).then(|| 1 + random.below(6) as u128),
                last: random.chance(40).then(|| time(random)),
            });
            let minutes = if has_equal_costs { 2 } else { random.below(4) as u128 };
            lines.push(Line {
                from: random.below(GOAL),
                to: random.below(STOPS),
                minutes,
                timetable,
            });
        }
        Self { start_time, starts: [0, random.below(2)], deadlines, lines }
    }

    fn is_open(&self, stop: usize, now: u128) -> bool {
        self.deadlines[stop].is_none_or(|deadline| now < deadline)
    }

    /// The minute at which each stop is first reached.
    fn simulate(&self) -> [Option<u128>; STOPS] {
        let mut first_visits = [None; STOPS];
        // Where some walker is, and when. Walkers may stay where they are for as long as the stop is open.
        let mut visits = self.starts.map(|stop| (stop, self.start_time)).to_vec();
        for now in self.start_time..self.start_time + HORIZON {
            let mut is_occupied = [false; STOPS];
            while let Some(place) = visits.iter().position(|&(_, time)| time == now) {
                let (stop, _) = visits.swap_remove(place);
                if !self.is_open(stop, now) || std::mem::replace(&mut is_occupied[stop], true) {
                    continue;
                }
                first_visits[stop].get_or_insert(now);
                visits.push((stop, now + 1));
                for line in
                    self.lines.iter().filter(|line| line.from == stop && line.leaves_at(now))
                {
                    visits.push((line.to, now + line.minutes));
                }
            }
        }
        first_visits
    }

    /// The minute at which `letters` end at the goal, if they can be ridden from `stop`.
    fn ride(&self, mut stop: usize, letters: &str) -> Option<u128> {
        let mut now = self.start_time;
        for line in letters.bytes().map(|letter| &self.lines[usize::from(letter - b'a')]) {
            now = (now..now + HORIZON).find(|&time| line.leaves_at(time))?;
            if line.from != stop || !self.is_open(stop, now) {
                return None;
            }
            (stop, now) = (line.to, now + line.minutes);
        }
        (stop == GOAL && self.is_open(stop, now)).then_some(now)
    }
}

impl Line {
    fn leaves_at(&self, now: u128) -> bool {
        self.timetable.as_ref().is_none_or(|table| {
            now >= table.first
                && (now - table.first).is_multiple_of(table.period.unwrap_or(1))
                && table.last.is_none_or(|last| now <= last)
        })
    }
}

trait Time: WholeNumber<FirstPart = Self> + TryFrom<u128> {
    const LAST: u128;
    const ANSWER: &str;

    fn of(time: u128) -> Self {
        time.try_into().ok().unwrap()
    }
}

impl Time for u32 {
    const LAST: u128 = u32::MAX as u128;
    const ANSWER: &str = "{cost} {moves}";
}

impl Time for u64 {
    const LAST: u128 = u64::MAX as u128;
    const ANSWER: &str = "{cost}";
}

/// The rules of the network whose seed is in the header.
struct Travel<T>(Network, PhantomData<T>);

impl<T: Time> Rules for Travel<T> {
    const NAME: &str = "travel";
    const ABOUT: &str = "";
    const GRID: GridFormat =
        GridFormat::square(1..=1).then_number("the seed", 0..=99_999).floor(".");
    const JUDGE: Judge = Judge::of(&Self::GRID).with_answers(T::ANSWER).with_no_way_out("never");
    type State = usize;
    type Cost = T;

    fn new(maze: GridMaze) -> Self {
        Self(Network::new(maze.given("the seed"), T::LAST), PhantomData)
    }

    fn start(&self) -> usize {
        self.0.starts[0]
    }

    fn other_starts(&self) -> Vec<usize> {
        self.0.starts.into()
    }

    fn start_cost(&self) -> T {
        T::of(self.0.start_time)
    }

    fn moves(&self, &from: &usize, moves: &mut Moves<Self>) {
        for (place, line) in self.0.lines.iter().enumerate().filter(|(_, line)| line.from == from) {
            let Some(table) = &line.timetable else {
                moves.add(letter(place), line.to, T::of(line.minutes));
                continue;
            };
            let mut schedule = Schedule::starting(T::of(table.first));
            if let Some(period) = table.period {
                schedule = schedule.every(T::of(period));
            }
            if let Some(last) = table.last {
                schedule = schedule.until(T::of(last));
            }
            moves.add_scheduled(letter(place), line.to, T::of(line.minutes), schedule);
        }
    }

    fn deadline(&self, &at: &usize) -> Option<T> {
        self.0.deadlines[at].map(T::of)
    }

    fn is_goal(&self, &at: &usize) -> bool {
        at == GOAL
    }

    fn walker(&self, _: &usize) -> Option<Cell> {
        None
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Ending {
    Arrives,
    ArrivesAtTheLastTime,
    Never,
    Overflows,
}

fn compare<T: Time>(seed: u32) -> Ending {
    let network = Network::new(seed, T::LAST);
    let (first_visits, answer) =
        (network.simulate(), Travel::<T>::answer(format!("1 {seed}\n.\n")));
    if let Some(time) = first_visits[GOAL].filter(|&time| time <= T::LAST) {
        let answer = answer.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let mut words = answer.split_whitespace();
        assert_eq!(words.next(), Some(&*time.to_string()), "seed {seed}");
        if let Some(letters) = words.next() {
            let rides = network.starts.map(|start| network.ride(start, letters));
            assert!(rides.contains(&Some(time)), "seed {seed}: {letters}");
        }
        if time == T::LAST { Ending::ArrivesAtTheLastTime } else { Ending::Arrives }
    } else if first_visits.iter().flatten().any(|&time| time > T::LAST) {
        assert!(answer.is_err(), "seed {seed}: {answer:?}");
        Ending::Overflows
    } else {
        assert_eq!(answer.ok().as_deref(), Some("never\n"), "seed {seed}");
        Ending::Never
    }
}

#[test]
fn the_search_agrees_with_a_simulation() {
    for compare in [compare::<u32>, compare::<u64>] {
        let endings = (0..5000).map(compare).counts();
        assert!(endings.len() == 4 && endings.values().all(|&count| count > 50), "{endings:?}");
    }
}
