//! Reaching the processes that the program under test starts, as far as each system allows.

use std::{
    process::{Child, Command},
    sync::{Arc, atomic::AtomicBool},
};

#[cfg(unix)]
use rustix::process::{self, Pid, Signal};

/// Makes the command the leader of a process group, which its children then share.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

/// Kills every process in the group that `leader` leads.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn kill_group(leader: &Child) {
    #[cfg(unix)]
    let _ = process::kill_process_group(Pid::from_child(leader), Signal::KILL);
}

/// On Linux, adopts the processes that leave their group, and kills them when dropped.
pub struct Reaper;

impl Reaper {
    /// Also sets `interrupted` when the terminal closes, which the groups would not notice.
    #[cfg_attr(not(unix), expect(unused_variables))]
    pub fn new(interrupted: &Arc<AtomicBool>) -> Self {
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(interrupted));
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self
    }
}

#[cfg(target_os = "linux")]
impl Drop for Reaper {
    fn drop(&mut self) {
        // Killing an orphan hands its own children to us, so look again until none is left.
        loop {
            let killed =
                children().filter(|&child| process::kill_process(child, Signal::KILL).is_ok());
            if killed
                .filter(|&child| {
                    process::waitpid(Some(child), process::WaitOptions::empty()).is_ok()
                })
                .count()
                == 0
            {
                return;
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn children() -> impl Iterator<Item = Pid> {
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // The line is `pid (name) state parent ...`, and the name may hold anything.
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let parent = stat.rsplit_once(") ")?.1.split(' ').nth(1)?;
        (parent.parse() == Ok(std::process::id())).then_some(pid)
    })
}
