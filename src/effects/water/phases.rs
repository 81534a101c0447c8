//! The barriers of one call. Every dispatch is prepared before the first of them, so a failure leaves the host's images
//! alone.

use std::ffi::CStr;

use super::loans::Loans;
use crate::{
    Result,
    gpu::{Access, Dispatch, Image, Recorder, Transition},
};

/// A dispatch, with the barriers on what it writes.
#[derive(Default)]
pub(super) struct Step {
    pub before: Option<Transition>,
    pub dispatch: Option<Dispatch>,
    pub after: Option<Transition>,
}

impl Step {
    /// For a dispatch that writes only the host's images.
    pub fn of(dispatch: Dispatch) -> Self {
        Self { dispatch: Some(dispatch), ..Self::default() }
    }

    /// For one that fills an image anew, which compute shaders then sample.
    pub fn filling(image: &Image, dispatch: Dispatch) -> Self {
        Self { dispatch: Some(dispatch), ..Self::refilled(image) }
    }

    /// The barriers alone, for a further image that such a dispatch fills.
    pub fn refilled(image: &Image) -> Self {
        Self::default().between(
            image.transition(Access::COMPUTE_READ.discarded(), Access::COMPUTE_WRITE),
            image.transition(Access::COMPUTE_WRITE, Access::COMPUTE_READ),
        )
    }

    pub fn between(self, before: Transition, after: Transition) -> Self {
        Self { before: Some(before), after: Some(after), ..self }
    }
}

/// Steps that run together, under a name for profilers.
pub(super) type Phase<'a> = (&'static CStr, &'a mut [Step]);

/// Records phases with one batched barrier before each, and one after the last. One between others that has nothing to
/// dispatch is left out.
pub(super) fn record(recorder: &mut Recorder<'_>, loans: &Loans, phases: &mut [Phase<'_>]) -> Result<()> {
    recorder.pass(c"water", |recorder| {
        let (mut done, mut rest): (&[Step], _) = (&[], phases);
        while let Some(((name, steps), later)) = std::mem::take(&mut rest).split_first_mut() {
            if !later.is_empty() && !done.is_empty() && steps.iter().all(|step| step.dispatch.is_none()) {
                rest = later;
                continue;
            }
            recorder.pass(name, |recorder| {
                let acquired = loans.iter().filter(|_| done.is_empty()).map(|loan| loan.image.acquire(loan.access()));
                let befores = steps.iter().filter_map(|step| step.before);
                recorder.barrier(acquired.chain(done.iter().filter_map(|step| step.after)).chain(befores));
                steps.iter_mut().filter_map(|step| step.dispatch.take()).for_each(|dispatch| dispatch.record(recorder));
                if later.is_empty() {
                    let released = loans.iter().map(|loan| loan.image.release(loan.access()));
                    recorder.barrier(released.chain(steps.iter().filter_map(|step| step.after)));
                }
                Ok(())
            })?;
            (done, rest) = (steps, later);
        }
        Ok(())
    })
}
