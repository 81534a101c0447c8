//! What a host's own shaders need to call the GLSL includes.

use std::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
};

use ash::vk;
use bytemuck::bytes_of;

use super::{
    TwCanvas, TwDepthBake, TwGpu, TwImage, TwResult, TwRipples, TwSea, TwSettings, TwView, TwWaves,
    arguments::{given, not_among, output, put, text, versioned},
    handle::{OnGpu, create},
    images::lend,
    settings::{Kind, read},
    status::guard,
};
use crate::{
    Error, Result,
    effects::{
        check_place, check_time,
        classic_sea::ClassicSeaSettings,
        flat::{PICTURE_READ, Shimmer, SpotLight, WaveLine, Wobble, shimmer_noise},
        foam::{FoamPattern, ShoreFoam},
        metal::Metal,
        ripples::Rain,
        water::Medium,
    },
    gpu::{self, Access},
};

/// What a struct of the GLSL includes is made from. Each reads only the fields that name it.
#[repr(C)]
pub struct TwShaderInputs<'a> {
    /// sizeof(TwShaderInputs).
    pub struct_size: usize,
    /// Of the like-named kind, for TwMetal, TwMedium, TwShoreFoam, TwRain, TwClassicSea, TwShimmer, TwSpotLight,
    /// TwWobble and TwWaveLine.
    pub settings: Option<&'a TwSettings>,
    /// For those of them that move.
    pub time: f64,
    /// With Y up, where the shader measures its points from: for TwSea, TwRipples, TwRain, TwDepthMap and TwClassicSea.
    pub origin: [f64; 3],
    /// With Y up, towards the sun: for TwClassicSea, and for TwMedium, where zero means the sky alone.
    pub to_light: [f32; 3],
    /// For TwSea.
    pub sea: Option<&'a TwSea>,
    /// For TwSea, once recorded.
    pub waves: Option<&'a TwWaves>,
    /// For TwRipples, once recorded.
    pub ripples: Option<&'a TwRipples>,
    /// For TwDepthMap.
    pub depth_bake: Option<&'a TwDepthBake>,
    /// For TwView.
    pub view: Option<&'a TwView>,
    /// For TwCanvas.
    pub canvas: TwCanvas,
}

impl TwShaderInputs<'_> {
    fn settings<T: Kind>(&self) -> Result<std::borrow::Cow<'_, T>> {
        read(self.settings)
    }

    fn make(&self, name: &str, take: impl FnOnce(&[u8]) -> Result<()>) -> Result<()> {
        let (time, origin, to_light) = (self.time, self.origin.into(), glam::Vec3::from(self.to_light));
        check_time(time).and_then(|()| check_place("origin", origin))?;
        macro_rules! structs {
            ($($glsl:literal => $data:expr,)*) => {
                match name {
                    $($glsl => take(bytes_of(&$data)),)*
                    _ => Err(not_among("name", name, &[$($glsl),*])),
                }
            };
        }
        structs! {
            "TwSea" => given("waves", self.waves)?.0.effect.data(&given("sea", self.sea)?.0, origin)?,
            "TwRipples" => given("ripples", self.ripples)?.ripples.effect.data(origin)?,
            "TwDepthMap" => given("depth_bake", self.depth_bake)?.bake.effect.data(origin),
            "TwView" => given("view", self.view)?.view().resolve()?.data,
            "TwCanvas" => self.canvas.canvas().data()?,
            "TwMetal" => self.settings::<Metal>()?.data()?,
            "TwMedium" => self.settings::<Medium>()?.data(to_light.normalize_or_zero().y.max(0.0)),
            "TwShoreFoam" => self.settings::<ShoreFoam>()?.data(time),
            "TwRain" => self.settings::<Rain>()?.data(origin, time),
            "TwClassicSea" => self.settings::<ClassicSeaSettings>()?.data(origin, to_light, time)?,
            "TwShimmer" => self.settings::<Shimmer>()?.data(time)?,
            "TwSpotLight" => self.settings::<SpotLight>()?.data()?,
            "TwWobble" => self.settings::<Wobble>()?.data(time)?,
            "TwWaveLine" => self.settings::<WaveLine>()?.data(time)?,
        }
    }
}

/// Lays out the GLSL struct of this name, such as "TwMetal", for a uniform block. `size` holds the room at `data`, and
/// gets the struct's size in bytes. With NULL data, that is all that happens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_shader_data(
    name: *const c_char,
    inputs: *const TwShaderInputs<'_>,
    data: *mut c_void,
    size: Option<&mut MaybeUninit<usize>>,
) -> TwResult {
    guard(|| {
        let size = given("size", size)?;
        versioned("inputs", inputs)?.make(text("name", name)?, |bytes| {
            let room = (!data.is_null()).then(|| size.assume_init());
            let needed = *size.write(bytes.len());
            match room {
                Some(room) if room < needed => {
                    Err(Error::misuse("data", format!("it needs {needed} bytes, not {room}")))
                }
                Some(_) => output("data", data.cast(), needed).map(|data| data.copy_from_slice(bytes)),
                None => Ok(()),
            }
        })
    })
}

/// A tiling picture with mips that the library generates.
pub struct TwTexture(OnGpu<(gpu::Image, Access)>);

/// Records the upload of "foam", whose green is noise for foam.glsl, or of "shimmer", for TwFlatFrame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_texture_create(
    gpu: Option<&TwGpu>,
    commands: vk::CommandBuffer,
    name: *const c_char,
    texture: Option<&mut MaybeUninit<*mut TwTexture>>,
) -> TwResult {
    create(texture, || {
        OnGpu::recorded(gpu, commands, |recorder| match text("name", name)? {
            "foam" => Ok((FoamPattern::generate().upload(recorder)?, Access::COMPUTE_READ)),
            "shimmer" => Ok((shimmer_noise(recorder)?, PICTURE_READ)),
            other => Err(not_among("name", other, &["foam", "shimmer"])),
        })
        .map(TwTexture)
    })
}

/// Gives its image, which lasts as long as it does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_texture_image(
    texture: Option<&TwTexture>,
    image: Option<&mut MaybeUninit<TwImage>>,
) -> TwResult {
    guard(|| {
        let (own, ready) = &given("texture", texture)?.0.effect;
        put(image, || Ok(lend(own, *ready)))
    })
}
