//! What a host's own shaders need to call the GLSL includes.

use std::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
};

use ash::vk::{self, DescriptorImageInfo as VkDescriptorImageInfo};
use bytemuck::bytes_of;

use super::{
    TwCanvas, TwDepthBake, TwGpu, TwImage, TwLocalCubemap, TwResult, TwRipples, TwSea, TwSettings, TwShallowWater,
    TwView, TwWaves, TwZones,
    arguments::{given, not_among, output, put, put_bytes, text, versioned},
    handle::{OnGpu, create},
    images::lend,
    settings::read,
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
        surface::{SURFACE_MAPS, Surface},
        water::Medium,
    },
    gpu::{self, Access},
    settings::Settings,
};

/// What a struct of the GLSL includes is made from. Each reads only the fields that name it.
#[repr(C)]
pub struct TwShaderInputs<'a> {
    /// sizeof(TwShaderInputs).
    pub struct_size: usize,
    /// Of the like-named kind, for TwMetal, TwMedium, TwShoreFoam, TwRain, TwClassicSea, TwShimmer, TwSpotLight,
    /// TwWobble and TwWaveLine. For TwSurface, "rain" settings, and for TwDye, "medium".
    pub settings: Option<&'a TwSettings>,
    /// For those of them that move.
    pub time: f64,
    /// With Y up, where the shader measures its points from: for TwSea, TwSurface, TwRipples, TwRain, TwDepthMap and
    /// TwClassicSea.
    pub origin: [f64; 3],
    /// With Y up, towards the sun: for TwClassicSea, and for TwMedium, where zero means the sky alone.
    pub to_light: [f32; 3],
    /// For TwSea and TwSurface.
    pub sea: Option<&'a TwSea>,
    /// For TwSea and TwSurface, once recorded.
    pub waves: Option<&'a TwWaves>,
    /// For TwRipples, and optional for TwSurface, once recorded.
    pub ripples: Option<&'a TwRipples>,
    /// For TwDepthMap.
    pub depth_bake: Option<&'a TwDepthBake>,
    /// For TwView.
    pub view: Option<&'a TwView>,
    /// For TwCanvas.
    pub canvas: TwCanvas,
    /// Optional for TwSurface.
    pub zones: Option<&'a TwZones>,
    /// Optional for TwSurface, once recorded.
    pub shallow_water: Option<&'a TwShallowWater>,
    /// For TwLocalCubemap.
    pub local_cubemap: Option<&'a TwLocalCubemap>,
}

impl<'a> TwShaderInputs<'a> {
    fn settings<T: Settings + 'static>(&self) -> Result<std::borrow::Cow<'_, T>> {
        read(self.settings)
    }

    fn origin(&self) -> Result<glam::DVec3> {
        check_place("origin", self.origin.into()).map(|()| self.origin.into())
    }

    fn surface(&self) -> Result<Surface<'a>> {
        let (sea, waves) = (&given("sea", self.sea)?.0, &given("waves", self.waves)?.0);
        let ripples = self.ripples.map(|ripples| &ripples.ripples);
        if ripples.is_some_and(|ripples| !ripples.gpu.is(&waves.gpu)) {
            return Err(Error::misuse("ripples", "they belong to another Gpu than the waves"));
        }
        let mut surface = Surface::new(sea, &waves.effect);
        (surface.ripples, surface.rain) = (ripples.map(|ripples| &ripples.effect), *self.settings()?);
        if self.shallow_water.is_some_and(|water| !water.water.gpu.is(&waves.gpu)) {
            return Err(Error::misuse("shallow_water", "it belongs to another Gpu than the waves"));
        }
        surface.shallow_water = self.shallow_water.map(|water| &water.water.effect);
        Ok(Surface { zones: self.zones.map(|zones| &zones.zones), ..surface })
    }

    fn make(&self, name: &str, take: impl FnOnce(&[u8]) -> Result<()>) -> Result<()> {
        let (time, origin, to_light) = (self.time, self.origin()?, glam::Vec3::from(self.to_light));
        check_time(time)?;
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
            "TwSurface" => self.surface()?.data(origin)?,
            "TwRipples" => given("ripples", self.ripples)?.ripples.effect.data(origin)?,
            "TwDepthMap" => given("depth_bake", self.depth_bake)?.bake.effect.data(origin),
            "TwView" => given("view", self.view)?.view().resolve()?.data,
            "TwCanvas" => self.canvas.canvas().data()?,
            "TwMetal" => self.settings::<Metal>()?.data()?,
            "TwLocalCubemap" => given("local_cubemap", self.local_cubemap)?.cubemap().data(1.0)?,
            "TwMedium" => self.settings::<Medium>()?.data(to_light.normalize_or_zero().y.max(0.0)),
            "TwDye" => self.settings::<Medium>()?.dye(1.0),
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
        versioned("inputs", inputs)?.make(text("name", name)?, |bytes| put_bytes("data", bytes, data.cast(), size))
    })
}

/// Lays out TwSurface as it was in the frame before `frame`, which is the present one's index, for tw_surface_motion.
/// `seconds` gets how long ago that was. The waves must have been made with `motion`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_surface_earlier(
    inputs: *const TwShaderInputs<'_>,
    frame: u64,
    data: *mut c_void,
    size: Option<&mut MaybeUninit<usize>>,
    seconds: Option<&mut MaybeUninit<f32>>,
) -> TwResult {
    guard(|| {
        put(seconds, || {
            let inputs = versioned("inputs", inputs)?;
            let (earlier, seconds) = inputs.surface()?.earlier(inputs.origin()?, frame)?;
            put_bytes("data", bytes_of(&earlier), data.cast(), given("size", size)?).map(|()| seconds)
        })
    })
}

/// Lays out the storage buffer that TW_ZONE_WORD reads, for the TwSurface with these inputs. `data` and `size` are as for
/// tw_shader_data. This allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_surface_zone_words(
    inputs: *const TwShaderInputs<'_>,
    data: *mut c_void,
    size: Option<&mut MaybeUninit<usize>>,
) -> TwResult {
    guard(|| {
        let (inputs, mut words) = (versioned("inputs", inputs)?, Vec::new());
        inputs.surface()?.zone_words(inputs.origin()?, &mut words);
        put_bytes("data", bytemuck::cast_slice(&words), data.cast(), given("size", size)?)
    })
}

/// The length of the array of maps in surface.glsl.
pub const TW_SURFACE_MAPS: usize = 4;
const _: () = assert!(TW_SURFACE_MAPS == SURFACE_MAPS);

/// Gives the maps of the TwSurface with these inputs, for one binding of TW_SURFACE_MAPS combined image samplers, which
/// is what `count` must be. They rest as the waves' maps do; ask again after each recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_surface_maps(
    inputs: *const TwShaderInputs<'_>,
    maps: *mut VkDescriptorImageInfo,
    count: usize,
) -> TwResult {
    guard(|| {
        if count != SURFACE_MAPS {
            return Err(Error::misuse("maps", format!("there are {SURFACE_MAPS}, not {count}")));
        }
        let surface = versioned("inputs", inputs)?.surface()?;
        let gpu = surface.waves.maps().gpu();
        output("maps", maps, count)?.copy_from_slice(&surface.maps().map(|map| map.descriptor_info(gpu)));
        Ok(())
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
