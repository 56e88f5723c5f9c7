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

/// Collects the adopted processes that have died. No program may be running, or it is collected too.
pub fn reap_the_dead() {
    #[cfg(target_os = "linux")]
    while let Ok(Some(_)) = process::wait(process::WaitOptions::NOHANG) {}
}

/// On Linux, adopts the processes that lose their parent, and kills them when dropped.
pub struct Reaper;

impl Reaper {
    /// Begins to adopt processes. It also sets `interrupted` on Ctrl-\ and when the terminal closes, which would
    /// otherwise end this process and leave the programs running.
    #[cfg_attr(not(unix), expect(unused_variables))]
    pub fn new(interrupted: &Arc<AtomicBool>) -> Self {
        #[cfg(unix)]
        {
            use signal_hook::{
                consts::{SIGHUP, SIGQUIT},
                flag::register,
            };
            let _ = register(SIGQUIT, Arc::clone(interrupted));
            if !ignores_hang_ups() {
                let _ = register(SIGHUP, Arc::clone(interrupted));
            }
        }
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self
    }
}

/// Whether we run under `nohup`. Linux says which signals are ignored; elsewhere the sign is that
/// standard error has been taken off the terminal.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    use std::io::{IsTerminal, stderr};

    let ignored = super::meter::status_field("self", "SigIgn:");
    match ignored.and_then(|mask| u128::from_str_radix(&mask, 16).ok()) {
        Some(mask) => mask & 1 << (signal_hook::consts::SIGHUP - 1) != 0,
        None => !stderr().is_terminal(),
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        // Killing an orphan hands its own children to us, so look again until none is left.
        while children().filter(|&child| kill_and_wait(child)).count() > 0 {}
    }
}

#[cfg(target_os = "linux")]
fn kill_and_wait(child: Pid) -> bool {
    process::kill_process(child, Signal::KILL).is_ok()
        && process::waitpid(Some(child), process::WaitOptions::empty()).is_ok()
}

#[cfg(target_os = "linux")]
fn children() -> impl Iterator<Item = Pid> {
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let pid = Pid::from_raw(name.parse().ok()?)?;
        (super::meter::Stat::of(&name)?.parent == std::process::id()).then_some(pid)
    })
}
