//! The computer that a benchmark ran on. Nothing in it names its owner.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

#[derive(Clone, Deserialize, Serialize)]
pub struct Machine {
    pub cpu: String,
    /// Those that the program may use.
    pub threads: usize,
    pub memory_bytes: u64,
    pub system: String,
}

impl Machine {
    pub fn this() -> Option<Self> {
        let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let facts = System::new_with_specifics(wanted.with_memory(MemoryRefreshKind::nothing().with_ram())).ok()?;
        let names = System::long_os_version().into_iter().chain(System::kernel_long_version());
        Some(Self {
            cpu: facts.cpus().first()?.brand().trim().into(),
            threads: std::thread::available_parallelism().ok()?.get(),
            memory_bytes: facts.total_memory(),
            system: names.chain([System::cpu_arch()]).collect::<Vec<_>>().join(", "),
        })
    }
}
