//! A shore on the GPU: a pool of tiles and their page table, in the one image that `shaders/include/shore.glsl` describes.

use std::{f64::consts::TAU, sync::Arc};

use ash::vk;
use glam::{DVec2, IVec2, UVec2, UVec3, Vec2, Vec3, Vec4};
use half::f16;

use crate::{
    Error, Result,
    glsl::glsl_constants,
    gpu::{Access, Buffer, Image, ImageDesc, ImageKind, Recorder},
    sea::{
        Sea, Shore, ShoreTile,
        shore::{
            FAST_BEAT_SHIFT, Resident, SLOW_BEAT_SHIFT, TrainMoment, WAVES_IN_A_SET,
            tile::{LAYERS, SLOT_SIDE},
        },
    },
    shader_struct,
};

glsl_constants! { "include/shore.glsl":
    PAGES: usize = TW_SHORE_PAGES;
    PAGE_STEP: usize = TW_SHORE_PAGE_STEP;
    SLOTS_A_ROW: u32 = TW_SHORE_SLOTS_A_ROW;
}

glsl_constants! { "include/breaker.glsl":
    BILLOWS_REPEAT: f64 = TW_BILLOWS_REPEAT;
}

const MOST_TILES: usize = Sea::MOST_DRAWN_SHORE_TILES;
/// A half float holds the whole numbers up to this, which bounds the tiles that a page table spans.
const WIDEST_SPAN: i32 = 2048;
/// The tiles that one recording uploads through the frame's own memory.
const TILES_A_FRAME: usize = 4;
/// A tile that is fading in may wait its turn until it has this much presence.
const UNSEEN: f32 = 0.02;
const READY: Access = Access::COMPUTE_READ;

shader_struct! {
    /// `TwSurfTrain` in `shaders/include/shore.glsl`.
    struct TrainData {
        clocks: Vec3,
        phase: f32,
        wave_vector: Vec2,
        corner: Vec2,
        layer: f32,
        delay_scale: f32,
        _padding: UVec2,
    }
}

shader_struct! {
    /// `TwShore` in the same file.
    pub(crate) struct ShoreData {
        mapping: Vec4,
        depth_limits: Vec4,
        first: TrainData,
        second: TrainData,
        tile: Vec2,
        place: Vec2,
        texel: Vec2,
        heading: Vec2,
        tiles_a_metre: f32,
        second_share: f32,
        tide: f32,
        height: f32,
        run_up: f32,
        irregularity: f32,
        handover_depth: f32,
        period: f32,
        deep_wavenumber: f32,
        open_speed: f32,
        meander: f32,
        _gap: u32,
        billows_origin: Vec2,
        _padding: UVec2,
    }
}

pub(super) struct ShorePool {
    maps: Image,
    /// What each slot after the first holds. The tile keeps its texels' address from being used again.
    slots: Vec<Option<ShoreTile>>,
    /// For each of the shore's residents, its place in `slots`.
    placed: Vec<Option<usize>>,
    /// The page table, with the presences beside it.
    table: Vec<[f16; 4]>,
    /// The tile that the page table counts from.
    first_tile: IVec2,
    revision: (Arc<()>, u64),
    /// Whether the table shows every tile, at a presence of 1.
    is_settled: bool,
    /// Whether the frames' memory has been grown to hold their tiles.
    has_room_to_upload: bool,
}

impl ShorePool {
    /// The pool, or a new one if it is another shore's or is too small, brought to a time.
    pub(super) fn following(
        pool: Option<Self>,
        recorder: &mut Recorder<'_>,
        shore: &Shore,
        time: f64,
        queue_families: Option<[u32; 2]>,
    ) -> Result<Self> {
        let count = shore.residents.iter().filter(|resident| !resident.has_left(time)).count();
        if count > MOST_TILES {
            return Err(Error::misuse("shore", format!("it has {count} tiles, but at most {MOST_TILES} can be drawn")));
        }
        let fits = |pool: &Self| Arc::ptr_eq(&pool.revision.0, &shore.revision.0) && count <= pool.slots.len();
        let (mut pool, was) = match pool.filter(fits) {
            Some(pool) => (pool, READY),
            None => (Self::new(recorder, shore, count, queue_families)?, Access::NONE),
        };
        if !pool.has_room_to_upload && recorder.frame() != u64::MAX {
            recorder.storage(&vec![0_u64; (TILES_A_FRAME + 1) * LAYERS * SLOT_SIDE * SLOT_SIDE])?;
            pool.has_room_to_upload = true;
        }
        let is_settled = shore.residents.iter().all(|it| it.presence(time) == 1.0 || it.has_left(time));
        let is_unchanged = pool.place(shore, time);
        if !(is_unchanged && is_settled && pool.is_settled) {
            recorder.barrier([pool.maps.transition(was, Access::TRANSFER_WRITE)]);
            let written =
                pool.upload_tiles(recorder, shore, time).and_then(|()| pool.upload_table(recorder, shore, time));
            recorder.barrier([pool.maps.transition(Access::TRANSFER_WRITE, READY)]);
            written?;
        }
        (pool.is_settled, pool.revision.1) = (is_settled, shore.revision.1);
        Ok(pool)
    }

    fn new(recorder: &Recorder<'_>, shore: &Shore, count: usize, shared_between: Option<[u32; 2]>) -> Result<Self> {
        let is_streamed = shore.bounds.is_none();
        let stated = shore.surf.tiles as usize;
        // One that has been outgrown is made with room to spare, so that it is not made again for the next tile.
        let wanted = if !is_streamed {
            count
        } else if count <= stated {
            stated
        } else {
            (2 * count).min(MOST_TILES)
        };
        // Drivers round an image's rows up much further than its columns.
        let columns = (wanted + 1).div_ceil((MOST_TILES + 1).isqrt());
        let slots = UVec2::new(columns as u32, (wanted + 1).div_ceil(columns) as u32);
        let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
        let desc = ImageDesc::new("shore", slots * SLOT_SIDE as u32, vk::Format::R16G16B16A16_SFLOAT, usage);
        let room = slots.element_product() as usize - 1;
        Ok(Self {
            maps: Image::new(
                recorder.gpu(),
                ImageDesc { kind: ImageKind::Array(LAYERS as u32), shared_between, ..desc },
            )?,
            slots: vec![None; room],
            placed: Vec::with_capacity(2 * room),
            table: vec![Default::default(); 2 * PAGES * PAGES],
            first_tile: IVec2::ZERO,
            revision: shore.revision.clone(),
            is_settled: false,
            has_room_to_upload: !is_streamed,
        })
    }

    pub(super) fn maps(&self) -> &Image {
        &self.maps
    }

    pub(super) fn holds(&self, shore: &Shore) -> bool {
        Arc::ptr_eq(&self.revision.0, &shore.revision.0) && self.revision.1 == shore.revision.1
    }

    /// Finds each resident's slot, and frees the others. Returns whether the slots hold just the residents.
    fn place(&mut self, shore: &Shore, time: f64) -> bool {
        self.placed.clear();
        self.placed.resize(shore.residents.len(), None);
        let mut is_unchanged = true;
        for (number, slot) in self.slots.iter_mut().enumerate() {
            let Some(tile) = slot else { continue };
            let is_there =
                |resident: &Resident| Arc::ptr_eq(&resident.tile.texels, &tile.texels) && !resident.has_left(time);
            match shore.position(tile.index).ok().filter(|&position| is_there(&shore.residents[position])) {
                Some(position) => self.placed[position] = Some(number),
                None => (*slot, is_unchanged) = (None, false),
            }
        }
        is_unchanged && shore.residents.iter().zip(&self.placed).all(|(it, slot)| slot.is_some() || it.has_left(time))
    }

    /// The column and row of a place in `slots`.
    fn slot(&self, number: usize) -> UVec2 {
        let (index, columns) = (number as u32 + 1, self.maps.size().x / SLOT_SIDE as u32);
        UVec2::new(index % columns, index / columns)
    }

    /// Uploads every tile that shows, and a few that are about to.
    fn upload_tiles(&mut self, recorder: &mut Recorder<'_>, shore: &Shore, time: f64) -> Result<()> {
        let mut turns = if shore.bounds.is_none() { TILES_A_FRAME } else { 0 };
        for is_due in [true, false] {
            for (position, resident) in shore.residents.iter().enumerate() {
                let is_wanted = if is_due { resident.presence(time) > UNSEEN } else { turns > 0 };
                if self.placed[position].is_some() || resident.has_left(time) || !is_wanted {
                    continue;
                }
                let (texels, staging);
                if turns > 0 {
                    (texels, turns) = (recorder.storage(&resident.tile.texels)?, turns - 1);
                } else {
                    staging = Buffer::staging(recorder.gpu(), &resident.tile.texels)?;
                    texels = staging.storage();
                }
                let number = self.slots.iter().position(Option::is_none).expect("the pool has room for every tile");
                let size = UVec2::splat(SLOT_SIDE as u32).extend(LAYERS as u32);
                recorder.copy_to_region(texels, &self.maps, self.slot(number) * SLOT_SIDE as u32, size);
                (self.slots[number], self.placed[position]) = (Some(resident.tile.clone()), Some(number));
            }
        }
        Ok(())
    }

    fn upload_table(&mut self, recorder: &mut Recorder<'_>, shore: &Shore, time: f64) -> Result<()> {
        let halves = |values: Vec4| values.to_array().map(f16::from_f32);
        self.first_tile = self.slots.iter().flatten().map(|tile| tile.index).reduce(IVec2::min).unwrap_or_default();
        self.table.fill(Default::default());
        for (resident, number) in shore.residents.iter().zip(&self.placed) {
            let Some(slot) = number.map(|number| self.slot(number)) else { continue };
            let tile = resident.tile.index - self.first_tile;
            if tile.max_element() > WIDEST_SPAN {
                let problem = format!("the tiles that are drawn at once must lie within {WIDEST_SPAN} of each other");
                return Err(Error::misuse("shore", problem));
            }
            let mut least = 1.0_f32;
            for quarter in [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE] {
                let (presences, texel) =
                    (shore.presences(resident, 2 * quarter.as_ivec2() - 1, time), 2 * slot + quarter);
                self.table[2 * PAGES * texel.y as usize + PAGES + texel.x as usize] = halves(presences);
                least = least.min(presences.w);
            }
            let home = tile.x as usize + PAGES * tile.y as usize;
            let pages = (0..).map(|probe| (home + probe * PAGE_STEP) % (PAGES * PAGES));
            let free = pages
                .map(|page| page / PAGES * 2 * PAGES + page % PAGES)
                .find(|&texel| self.table[texel][0] == f16::ZERO);
            let entry = Vec4::new((slot.x + SLOTS_A_ROW * slot.y) as f32, tile.x as f32, tile.y as f32, least);
            self.table[free.expect("there are more pages than slots")] = halves(entry);
        }
        let table = recorder.storage(&self.table)?;
        recorder.copy_to_region(table, &self.maps, UVec2::ZERO, UVec3::new(2 * PAGES as u32, PAGES as u32, 1));
        Ok(())
    }

    pub(super) fn data(&self, sea: &Sea, shore: &Shore, origin: DVec2, time: f64) -> ShoreData {
        let (moment, from_lattice) = (shore.moment(sea, time), origin - shore.lattice.origin);
        let phase = |rate: DVec2| from_lattice.dot(rate).rem_euclid(TAU) as f32;
        let [first, second] =
            moment.trains.map(|TrainMoment { wave_vector, clocks, delay_scale, layer, corner }| TrainData {
                clocks: clocks - Vec3::Y * phase(SLOW_BEAT_SHIFT),
                phase: phase(wave_vector / WAVES_IN_A_SET),
                wave_vector: wave_vector.as_vec2(),
                corner: corner.as_vec2(),
                layer: layer as f32,
                delay_scale,
                _padding: UVec2::ZERO,
            });
        let mapping =
            |[min, max]: [DVec2; 2]| (((origin - min) / (max - min)).as_vec2(), (max - min).recip().as_vec2());
        let tiles = from_lattice / shore.lattice.tile_size();
        ShoreData {
            // A streamed shore has no bounds, so every point is in their middle.
            mapping: shore.bounds.map_or((Vec2::splat(0.5), Vec2::ZERO), mapping).into(),
            depth_limits: moment.depth_limits,
            first,
            second,
            tile: (tiles.floor() - self.first_tile.as_dvec2()).as_vec2(),
            place: (tiles - tiles.floor()).as_vec2(),
            texel: self.maps.size().as_vec2().recip(),
            heading: moment.heading,
            tiles_a_metre: shore.lattice.tile_size().recip() as f32,
            second_share: moment.second_share,
            tide: moment.tide,
            height: moment.height,
            run_up: moment.run_up,
            irregularity: shore.surf.irregularity,
            handover_depth: moment.handover_depth,
            period: std::f32::consts::TAU / moment.frequency,
            deep_wavenumber: moment.deep_wavenumber,
            open_speed: moment.open_speed,
            meander: phase(FAST_BEAT_SHIFT),
            _gap: 0,
            billows_origin: from_lattice.rem_euclid(DVec2::splat(BILLOWS_REPEAT)).as_vec2(),
            _padding: UVec2::ZERO,
        }
    }
}
