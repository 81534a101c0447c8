//! A tiny host that uses every effect. Each step makes what it lacks, so a dropped effect comes back.

use ash::vk;
use glam::{DVec3, UVec2, Vec3, Vec4};
use half::f16;
use tidewater::{
    Result,
    effects::view::View,
    gpu::{Access, Attachment, HostImage, Image, ImageDesc, Pass, Recorder},
};

use super::{
    device::Watched,
    flat::{self, Flat},
    flood,
    ground::{self, Ground},
    ocean::{self, Ocean},
};
use crate::{harness::colours, water::rig::Shot};

pub type Step = fn(&mut Game, &mut Recorder<'_>) -> Result<()>;

/// Each scene's steps, the last of which draws its picture.
pub const SCENES: [(&str, &[Step]); 11] = [
    ("ocean", &[resize, ocean::sky, ground::baked, ocean::waves, ocean::ripples, ocean::water, ocean::composite]),
    (
        "deferred ocean",
        &[resize, ocean::sky, ground::baked, ocean::waves, ocean::ripples, ocean::surface_and_light, ocean::composite],
    ),
    // A host would draw the mesh. The picture is that of the compute path after it.
    (
        "ocean's mesh",
        &[resize, ocean::sky, ground::baked, ocean::waves, ocean::ripples, ocean::mesh, ocean::water, ocean::composite],
    ),
    ("classic sea", &[resize, ground::baked, ground::classic_sea]),
    ("changing ground", &[resize, ground::baked, ground::from_meshes, ground::from_depth, ground::classic_sea]),
    (
        "flood",
        &[
            resize,
            ocean::sky,
            ground::baked,
            ocean::waves,
            ocean::ripples,
            flood::flow,
            ocean::flooded_water,
            ocean::composite,
        ],
    ),
    ("shimmer", &[resize, flat::shimmer]),
    ("shimmer in place", &[resize, flat::shimmer_in_place]),
    ("wobble", &[resize, flat::wobble]),
    ("wave line", &[resize, flat::atlas, flat::wave_line]),
    ("sprites", &[resize, flat::atlas, flat::kept_sprites, flat::sprites]),
];

/// No effect uses an image in either of these ways, so validation sees one that is left in any other state.
const RESTING: Access = Access::TRANSFER_READ;
const RETURNED: Access = Access::TRANSFER_WRITE;

pub struct Game {
    pub size: UVec2,
    pub view: View,
    pub time: f64,
    /// The colour and depth of each pixel of the opaque scene, by its index.
    pub scenery: Box<dyn Fn(u32) -> (Vec4, f32)>,
    pub screen: Option<Screen>,
    pub ocean: Ocean,
    pub ground: Ground,
    pub flat: Flat,
}

pub struct Screen {
    pub colour: Image,
    pub depth: Image,
    pub output: Image,
    /// For the water's normals, motion and reactive mask.
    pub guides: [Image; 3],
}

impl Game {
    pub fn new(size: UVec2) -> Self {
        Self {
            size,
            view: camera(size, 0.0),
            time: 1.0,
            scenery: Box::new(|pixel| (Vec4::new(0.6, 0.1 * (pixel % 7) as f32, 0.3, 1.0), 0.002 * (pixel % 5) as f32)),
            screen: None,
            ocean: Ocean::new(),
            ground: Ground::default(),
            flat: Flat::default(),
        }
    }

    pub fn draw(&mut self, device: &mut Watched<'_>, steps: &[Step]) -> Result<()> {
        device.frame(|recorder| steps.iter().try_for_each(|step| step(self, recorder)))
    }

    /// The picture, and then perhaps each guide.
    pub fn pictures(&self, device: &mut Watched<'_>, with_guides: bool) -> Vec<Vec<Vec4>> {
        let Screen { output, guides, .. } = made(&self.screen);
        let guides = guides.iter().filter(|_| with_guides);
        [output].into_iter().chain(guides).map(|image| colours(device.host, image, RESTING)).collect()
    }
}

/// Looks down on the water, `along` metres from the origin.
pub fn camera(size: UVec2, along: f64) -> View {
    Shot::perspective(size.into(), DVec3::new(along, 4.0, 12.0), Vec3::new(0.0, -0.4, -1.0), 60.0).view
}

/// What `slot` holds, made now if it is empty.
pub fn ensure<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T>) -> Result<&mut T> {
    let value = slot.take().map_or_else(make, Ok)?;
    Ok(slot.insert(value))
}

pub fn made<T>(slot: &Option<T>) -> &T {
    slot.as_ref().expect("an earlier step makes it")
}

/// An image of the host's, at rest.
pub fn host_image<T: bytemuck::Pod>(recorder: &mut Recorder<'_>, desc: ImageDesc, texels: &[T]) -> Result<Image> {
    Image::with_data(recorder, desc, texels, RESTING)
}

fn resize(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    game.screen.take_if(|screen| screen.output.size() != game.size);
    let make = || {
        let pixel = |index| {
            let (colour, depth) = (game.scenery)(index);
            (colour.to_array().map(f16::from_f32), depth)
        };
        let (colours, depths): (Vec<_>, Vec<_>) = (0..game.size.element_product()).map(pixel).unzip();
        let desc = ImageDesc::computed("screen", game.size);
        let depth = host_image(recorder, ImageDesc { format: vk::Format::R32_SFLOAT, ..desc }, &depths)?;
        let desc = ImageDesc { usage: desc.usage | vk::ImageUsageFlags::COLOR_ATTACHMENT, ..desc };
        let colour = host_image(recorder, desc, &colours)?;
        let mut blank = || host_image(recorder, desc, &vec![0_u64; colours.len()]);
        Ok(Screen { colour, depth, output: blank()?, guides: [blank()?, blank()?, blank()?] })
    };
    ensure(&mut game.screen, make).map(drop)
}

/// Lends images to one call. If that fails, they must still be as they entered.
pub fn lend<const N: usize, T>(
    recorder: &mut Recorder<'_>,
    images: [&Image; N],
    call: impl FnOnce(&mut Recorder<'_>, [HostImage; N]) -> Result<T>,
) -> Result<T> {
    let value = call(recorder, images.map(|image| image.as_host(RESTING, RETURNED)))?;
    recorder.barrier(images.map(|image| image.transition(RETURNED, RESTING)));
    Ok(value)
}

pub fn pass() -> Pass {
    Pass::dynamic(vk::Format::R16G16B16A16_SFLOAT, vk::Format::UNDEFINED)
}

impl Screen {
    /// Runs `draws` in a [`pass`] that clears the output.
    pub fn render(
        &self,
        recorder: &mut Recorder<'_>,
        draws: impl FnOnce(&mut Recorder<'_>) -> Result<()>,
    ) -> Result<()> {
        let attachment = Attachment { view: self.output.view(), clear: Some([0.0; 4]) };
        recorder.barrier([self.output.transition(RESTING, Access::COLOUR_ATTACHMENT)]);
        let drawn = recorder.render(self.output.size(), Some(attachment), None, draws);
        recorder.barrier([self.output.transition(Access::COLOUR_ATTACHMENT, RESTING)]);
        drawn
    }
}
