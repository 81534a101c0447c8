//! The host's images that one call borrows.

use ash::vk::{ImageLayout, SampleCountFlags};

use crate::{
    Error, Result,
    effects::view::ResolvedView,
    gpu::{Access, Gpu, HostImage},
};

/// What a call does with one of the host's images.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// Reads the viewport's pixels, which may be multisampled.
    Scene,
    /// Reads the viewport's pixels.
    Read,
    /// Writes them.
    Written,
    /// Reads texels of an image of any size.
    Map,
    /// The same, between texels too.
    Filtered,
}

/// One of the host's images, for the length of a call.
#[derive(Clone, Copy)]
pub(super) struct Loan {
    pub name: &'static str,
    pub image: HostImage,
    pub used: Use,
}

impl Loan {
    pub fn of(name: &'static str, image: Option<HostImage>, used: Use) -> Option<Self> {
        image.map(|image| Self { name, image, used })
    }

    pub fn planar(image: Option<HostImage>) -> Option<Self> {
        Self::of("planar_reflection", image, Use::Filtered)
    }

    pub fn access(&self) -> Access {
        if self.used == Use::Written { Access::COMPUTE_WRITE } else { Access::COMPUTE_READ }
    }

    /// For an image that the host's own pass goes on to read through the library's descriptors.
    pub fn require_sampled_on_exit(&self) -> Result<()> {
        if self.image.exit.layout == ImageLayout::SHADER_READ_ONLY_OPTIMAL {
            return Ok(());
        }
        Err(Error::misuse(self.name, "the mesh's shader samples it, so it must exit in SHADER_READ_ONLY_OPTIMAL"))
    }
}

/// All of a call's. They are gone through many times, so they are gathered once.
pub(super) struct Loans([Option<Loan>; Self::MOST]);

impl Loans {
    /// Only a light with too many shadow maps or cubemaps brings more, and that is refused.
    const MOST: usize = 24;

    pub fn new(loans: impl Iterator<Item = Loan>) -> Self {
        let mut all = [None; Self::MOST];
        loans.take(Self::MOST).enumerate().for_each(|(index, loan)| all[index] = Some(loan));
        Self(all)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Loan> + Clone {
        self.0.iter().map_while(Option::as_ref)
    }

    /// Refuses images that a view's passes cannot use.
    pub fn check(&self, gpu: &Gpu, view: &ResolvedView) -> Result<()> {
        let mut scene = self.iter().filter(|loan| loan.used == Use::Scene);
        if let Some(&Loan { name, image, .. }) = scene.next()
            && (!matches!(image.samples.as_raw(), 1 | 2 | 4 | 8)
                || scene.any(|other| other.image.samples != image.samples))
        {
            return Err(Error::misuse(name, "it needs the same samples as scene_depth: 1, 2, 4 or 8"));
        }
        let single = self.iter().map(|loan| {
            let samples = if loan.used == Use::Scene { SampleCountFlags::TYPE_1 } else { loan.image.samples };
            (loan.name, HostImage { samples, ..loan.image }, loan.access())
        });
        HostImage::require_for_compute(gpu, single)?;
        self.iter().try_for_each(|&Loan { name, image, used }| match used {
            Use::Scene | Use::Read | Use::Written => view.require_inside(name, image.size),
            Use::Filtered => image.require_filtered(gpu, name),
            Use::Map => Ok(()),
        })
    }
}
