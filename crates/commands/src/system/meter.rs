//! The time and memory that a program uses.
//!
//! Linux tells of a program's memory while it runs. Elsewhere there is only the total at its end.

use std::{
    fs,
    time::{Duration, Instant},
};

use wait4::ResourceUsage;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub wall: Duration,
    pub processor: Duration,
    pub peak: Peak,
}

impl Usage {
    /// The time that counts against a limit: neither waiting for a core nor a second thread adds to it.
    pub fn time(&self) -> Duration {
        self.wall.min(self.processor)
    }

    pub fn times(&self) -> String {
        format!(
            "{:.3} s ({:.3} s of processor time)",
            self.wall.as_secs_f64(),
            self.processor.as_secs_f64()
        )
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

/// Watches one running program.
pub struct Meter {
    pid: u32,
    started: Instant,
    peak: u64,
}

impl Meter {
    pub fn start(pid: u32) -> Self {
        Self { pid, started: Instant::now(), peak: 0 }
    }

    pub fn wall(&self) -> Duration {
        self.started.elapsed()
    }

    /// The most bytes that it, or any process under it, was seen to hold.
    pub fn sample_peak(&mut self) -> u64 {
        let mut processes = vec![self.pid.to_string()];
        while let Some(pid) = processes.pop() {
            self.peak = self.peak.max(peak_of(&pid).unwrap_or(0));
            for thread in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten()
            {
                let children =
                    fs::read_to_string(thread.path().join("children")).unwrap_or_default();
                processes.extend(children.split_whitespace().map(str::to_owned));
            }
        }
        self.peak
    }

    /// The usage of the whole run, given the system's own total.
    pub fn finish(self, total: ResourceUsage) -> Usage {
        // Linux starts a new process's peak at its parent's, so a lower one tells nothing. Its
        // counts are also a few pages out.
        let inherited = peak_of("self").map_or(0, |ours| ours + ours / 16);
        let most = total.maxrss.max(self.peak);
        let least = if total.maxrss > inherited { most } else { self.peak };
        Usage {
            wall: self.wall(),
            processor: total.utime + total.stime,
            peak: Peak { least, most },
        }
    }
}

fn peak_of(pid: &str) -> Option<u64> {
    let kibibytes = status_field(pid, "VmHWM:")?;
    Some(1024 * kibibytes.strip_suffix(" kB")?.parse::<u64>().ok()?)
}

/// One line of what Linux says of a process.
pub fn status_field(pid: &str, name: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix(name))?.trim().to_owned())
}
