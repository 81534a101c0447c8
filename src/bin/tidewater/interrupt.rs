//! Holds Ctrl+C and its like back while a temporary file exists, so that none is left behind, and while there are
//! results to keep.

use std::{
    cell::Cell,
    error,
    ffi::c_int,
    fmt, io,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use signal_hook::{consts, flag, low_level::emulate_default_handler};

const ENDING_SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
    #[cfg(unix)]
    consts::SIGQUIT,
];

/// The handlers note a signal first, and then end the program if that is allowed.
#[derive(Clone)]
struct Handlers {
    received: Arc<AtomicUsize>,
    may_end: Arc<AtomicBool>,
}

static HANDLERS: Mutex<Option<Handlers>> = Mutex::new(None);

/// Turns the first signal into a request, for work that can stop early and keep what it has.
pub struct Stop {
    handlers: Handlers,
    signal: Cell<Option<c_int>>,
}

/// The error that ends the work when the user has had enough.
#[derive(Debug)]
pub struct Stopped;

impl error::Error for Stopped {}

impl fmt::Display for Stopped {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("stopped before there was anything to keep")
    }
}

impl Stop {
    pub fn listen() -> io::Result<Self> {
        let mut installed = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
        let handlers = installed.take().map_or_else(Handlers::install, Ok)?;
        installed.insert(handlers.clone()).allow_ending(false)?;
        Ok(Self { handlers, signal: Cell::new(None) })
    }

    /// Once this has been true, another signal ends the program at once.
    pub fn is_asked(&self) -> bool {
        if let signal @ 1.. = self.handlers.received.swap(0, SeqCst) {
            self.signal.set(Some(signal as c_int));
            self.handlers.may_end.store(true, SeqCst);
        }
        self.signal.get().is_some()
    }

    /// Ends the program as the signal would have, if one came.
    pub fn obey(self) -> io::Result<()> {
        self.handlers.allow_ending(true)?;
        self.signal.get().map_or(Ok(()), emulate_default_handler)
    }
}

/// Runs `work`, and only then obeys a signal that came meanwhile.
pub fn held_back<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let mut installed = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
    let handlers = installed.take().map_or_else(Handlers::install, Ok)?;
    let handlers = installed.insert(handlers);
    // Another thread's handler may have seen that the program can end, and not have ended it yet.
    handlers.allow_ending(false)?;
    let result = work();
    handlers.allow_ending(true)?;
    result
}

impl Handlers {
    fn install() -> io::Result<Self> {
        let handlers = Self { received: Arc::default(), may_end: Arc::new(true.into()) };
        for &signal in ENDING_SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
            flag::register_usize(signal, handlers.received.clone(), signal as usize)?;
            flag::register_conditional_default(signal, handlers.may_end.clone())?;
        }
        // With a handler, a file that outgrows `ulimit -f` is an error of the write, as on a full disk.
        #[cfg(unix)]
        flag::register(consts::SIGXFSZ, Arc::default())?;
        Ok(handlers)
    }

    /// Either way, a signal that has already come ends the program here.
    fn allow_ending(&self, allowed: bool) -> io::Result<()> {
        self.may_end.store(allowed, SeqCst);
        match self.received.load(SeqCst) {
            0 => Ok(()),
            signal => emulate_default_handler(signal as c_int),
        }
    }
}

/// As it is under `nohup`, which a handler would undo.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only reads the present one.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
