//! The time and memory that a program uses.
//!
//! Neither of the two times that count grows while a program waits for a core, so a busy machine changes no verdict.
//! The two are the program's processor time, and the time for which it was asleep. Linux tells of both, and of the memory, while
//! the program runs. Elsewhere there are only the totals at its end.

use std::{
    fs,
    time::{Duration, Instant},
};

use wait4::ResourceUsage;

/// The unit of the processor times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);
/// A longer gap between two samples means that we were held up ourselves, and says nothing of the program.
const LONGEST_GAP: Duration = Duration::from_millis(20);
/// Time that may not be the program's fault is divided by this, and then counts as sleep. Such time must count for
/// something, or a program that is stuck would never be ended.
const BENEFIT_OF_THE_DOUBT: u32 = 5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The processor time of all the program's threads and processes together.
    pub processor: Duration,
    /// About how long none of the program's threads had anything to do.
    pub asleep: Duration,
    pub peak: Peak,
}

impl Usage {
    /// The time that counts against a limit.
    pub fn time(&self) -> Duration {
        self.processor.max(self.asleep)
    }

    /// The processor time, for a message.
    pub fn in_words(&self) -> String {
        format!("{:.3} s of processor time", self.processor.as_secs_f64())
    }
}

/// Bounds on the most bytes that a program held. Only `least` is ever held against it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Peak {
    pub least: u64,
    pub most: u64,
}

impl Peak {
    pub fn greater(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.max(other.most) }
    }
}

/// What a thread is doing. A program's activity is the greatest of its threads' activities.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Activity {
    Asleep,
    /// The thread waits for the disk, or the system does not tell.
    Unknown,
    /// The thread runs, or waits for a core.
    Runnable,
}

/// Watches one running program, and the processes under it.
pub struct Meter {
    pid: u32,
    started: Instant,
    last_sample: Instant,
    usage: Usage,
}

impl Meter {
    pub fn start(pid: u32) -> Self {
        let now = Instant::now();
        Self { pid, started: now, last_sample: now, usage: Usage::default() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Looks at the program, and returns what it has been seen to use so far.
    pub fn sample(&mut self) -> Usage {
        let (mut processes, mut ticks, mut activity) = (vec![self.pid.to_string()], 0, None);
        while let Some(pid) = processes.pop() {
            let peak = peak_of(&pid).unwrap_or(0);
            self.usage.peak = self.usage.peak.greater(Peak { least: peak, most: peak });
            ticks += Stat::of(&pid).map_or(0, |stat| stat.ticks);
            for thread in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten()
            {
                let thread = format!("{pid}/task/{}", thread.file_name().display());
                if activity < Some(Activity::Runnable) {
                    activity = activity.max(Stat::of(&thread).map(|stat| stat.activity));
                }
                let children =
                    fs::read_to_string(format!("/proc/{thread}/children")).unwrap_or_default();
                processes.extend(children.split_whitespace().map(str::to_owned));
            }
        }
        self.usage.processor = self.usage.processor.max(CLOCK_TICK * ticks);
        let gap =
            std::mem::replace(&mut self.last_sample, Instant::now()).elapsed().min(LONGEST_GAP);
        match activity.unwrap_or(Activity::Unknown) {
            Activity::Asleep => self.usage.asleep += gap,
            Activity::Unknown => self.usage.asleep += gap / BENEFIT_OF_THE_DOUBT,
            Activity::Runnable => {}
        }
        self.usage
    }

    /// The usage of the whole run, given the system's own total.
    pub fn finish(self, total: ResourceUsage) -> Usage {
        // Linux starts a new process's peak at its parent's, so a peak below ours tells nothing. Linux's counts are
        // also a few pages out.
        let inherited = peak_of("self").map_or(0, |ours| ours + ours / 16);
        let seen = self.usage.peak.least;
        let most = total.maxrss.max(seen);
        Usage {
            // The total leaves out the processes that the program did not wait for.
            processor: self.usage.processor.max(total.utime + total.stime),
            asleep: self.usage.asleep,
            peak: Peak { least: if total.maxrss > inherited { most } else { seen }, most },
        }
    }
}

/// What Linux says of a process or a thread in its file `stat`.
pub struct Stat {
    activity: Activity,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub parent: u32,
    /// The processor time of the process, and of the children that it has waited for.
    ticks: u32,
}

impl Stat {
    /// Reads `/proc/ENTRY/stat`.
    pub fn of(entry: &str) -> Option<Self> {
        // The line is `pid (name) state parent ...`, and the name may hold anything.
        let line = fs::read(format!("/proc/{entry}/stat")).ok()?;
        let line = String::from_utf8_lossy(&line);
        let fields: Vec<_> = line.rsplit_once(") ")?.1.split(' ').collect();
        let activity = match fields[0] {
            "R" => Activity::Runnable,
            "D" => Activity::Unknown,
            _ => Activity::Asleep,
        };
        let times = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u32>().ok());
        Some(Self { activity, parent: fields[1].parse().ok()?, ticks: times.sum() })
    }
}

fn peak_of(pid: &str) -> Option<u64> {
    let kibibytes = status_field(pid, "VmHWM:")?;
    Some(1024 * kibibytes.strip_suffix(" kB")?.parse::<u64>().ok()?)
}

/// One line of what Linux says of a process.
pub fn status_field(pid: &str, name: &str) -> Option<String> {
    let status = fs::read(format!("/proc/{pid}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    Some(status.lines().find_map(|line| line.strip_prefix(name))?.trim().to_owned())
}
