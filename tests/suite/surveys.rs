//! Heightmaps at true scale.

use std::{fs::File, path::Path};

use glam::{DVec2, UVec2};
use tidewater::{
    assets::load_survey,
    sample::content::{Ground, Set},
    scene::{Result, file},
};
use tiff::{
    encoder::{TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

const SIZE: UVec2 = UVec2::new(40, 20);
const PROJECTED: [u16; 2] = [1024, 1];
const GEOGRAPHIC: [u16; 2] = [1024, 2];

/// What a GeoTIFF says of itself.
#[derive(Default)]
struct Tags<'a> {
    cell: [f64; 2],
    /// Of its middle.
    north: f64,
    keys: &'a [[u16; 2]],
    metadata: &'a str,
}

impl Tags<'_> {
    fn write(&self, path: &Path, height: impl Fn(f32, f32) -> f32) {
        let mut encoder = TiffEncoder::new(File::create(path).unwrap()).unwrap();
        let mut image = encoder.new_image::<Gray32Float>(SIZE.x, SIZE.y).unwrap();
        let keys = self.keys.iter().flat_map(|&[id, value]| [id, 0, 1, value]);
        let directory: Vec<_> = [1, 1, 0, self.keys.len() as u16].into_iter().chain(keys).collect();
        let tags = image.encoder();
        if self.cell != [0.0; 2] {
            tags.write_tag(Tag::ModelPixelScaleTag, &[self.cell[0], self.cell[1], 0.0][..]).unwrap();
        }
        let tie = [0.0, 0.0, 0.0, 7.0, self.north + 10.0 * self.cell[1], 0.0];
        tags.write_tag(Tag::ModelTiepointTag, &tie[..]).unwrap();
        tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..]).unwrap();
        tags.write_tag(Tag::Unknown(42112), self.metadata).unwrap();
        let heights = (0..SIZE.element_product()).map(|at| height((at % SIZE.x) as f32, (at / SIZE.x) as f32));
        image.write_data(&Vec::from_iter(heights)).unwrap();
    }

    fn ground(&self, more: &str, height: impl Fn(f32, f32) -> f32) -> Result<Ground> {
        let folder = tempfile::tempdir().unwrap();
        self.write(&folder.path().join("a.tif"), height);
        let text = format!("[terrain]\nheightmap = 'a.tif'\ntrue_scale = true\nresolution = 128\nscatter = 0\n{more}");
        Ok(Set::of_scene(&file::parse(&text, &folder.path().join("a.toml"))?)?.ground)
    }
}

#[test]
fn cells_and_heights_come_to_metres() {
    let scaled = r#"<Item name="OFFSET" sample="0" role="offset">-3</Item><Item name="SCALE" role="scale">0.1</Item>"#;
    let feet = r#"<Item name="UNITTYPE" sample="0" role="unittype">ft</Item>"#;
    // A degree at 60° is 55,800 m of longitude and 111,412 m of latitude, and on the equator 111,320 and 110,574.
    for (cell, north, keys, metadata, expected) in [
        ([2.0, 3.0], 4e6, &[PROJECTED][..], "", [2.0, 3.0, 100.0]),
        ([2.0, 3.0], 0.0, &[], "", [2.0, 3.0, 100.0]),
        ([1e-3, 1e-3], 60.0, &[GEOGRAPHIC], "", [55.8, 111.412, 100.0]),
        ([1e-3, 1e-3], -60.0, &[], "", [55.8, 111.412, 100.0]),
        ([3.6, 7.2], 0.0, &[GEOGRAPHIC, [2054, 9104]], "", [111.32, 221.148, 100.0]),
        // At 60°, where a degree of longitude is drawn 111,319.5 m wide.
        ([111.3195, 222.639], 8_399_738.0, &[PROJECTED, [3072, 3857]], "", [55.8, 111.412, 100.0]),
        ([10.0, 10.0], 0.0, &[PROJECTED, [3076, 9002]], "", [3.048, 3.048, 30.48]),
        ([10.0, 10.0], 0.0, &[PROJECTED, [3076, 9003], [4099, 9001]], "", [3.048, 3.048, 100.0]),
        ([1.0, 1.0], 0.0, &[PROJECTED], feet, [1.0, 1.0, 30.48]),
        ([1.0, 1.0], 0.0, &[PROJECTED], scaled, [1.0, 1.0, 7.0]),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        Tags { cell, north, keys, metadata }.write(file.path(), |_, _| 100.0);
        let survey = load_survey(file.path()).unwrap();
        let found = survey.cell.unwrap().extend(survey.heights.heights[0].into());
        assert!(found.abs_diff_eq(expected.into(), 2e-3), "{keys:?}: {found}");
    }
}

#[test]
fn the_ground_has_the_survey_s_own_heights_and_extent() {
    // It rises to the east, and to the south, which is +Z.
    let slope = |column: f32, row: f32| 0.5 * (column - 19.5) + 0.25 * (row - 9.5) + 0.01;
    for (cell, more, metres) in [
        ([2.0, 5.0], "", [2.0, 5.0]),
        ([5000.0, 3000.0], "", [5000.0, 3000.0]),
        ([0.0, 0.0], "extent = 400", [10.0, 10.0]),
        ([2.0, 5.0], "[model]\nenabled = true\nposition = [0, 0]", [2.0, 5.0]),
    ] {
        let ground = Tags { cell, ..Tags::default() }.ground(more, slope).unwrap();
        for [column, row] in [[1.0, 1.0], [19.5, 9.5], [38.0, 3.0], [7.25, 17.5]] {
            let place = (DVec2::new(column, row) - DVec2::new(19.5, 9.5)) * DVec2::from(metres);
            let (found, expected) = (ground.height(place, 0.0).unwrap(), slope(column as f32, row as f32));
            assert!((found - f64::from(expected)).abs() < 0.01, "{cell:?} at {place}: {found}");
        }
    }
}

#[test]
fn a_survey_of_the_land_alone_gets_a_seabed() {
    let tags = Tags { cell: [30.0, 30.0], ..Tags::default() };
    for sea in [0.0, f32::NAN, -32_768.0] {
        let ground = tags.ground("", |column, _| if column < 20.0 { sea } else { column - 19.0 }).unwrap();
        let [far, near, land] = [-515.0, -65.0, 45.0].map(|x| ground.height(DVec2::new(x, 0.0), 0.0).unwrap());
        // 0.15 d^(2/3), 500 and 50 m from the last cell of the sea.
        assert!((far + 9.45).abs() < 0.3 && (near + 2.04).abs() < 0.3 && (land - 2.0).abs() < 0.01, "{far} {near}");
    }
    // Beside a seabed, or far inland, no-data is only a gap.
    for height in [-20.0, 900.0] {
        let ground = tags.ground("", |column, _| if column < 20.0 { f32::NAN } else { height }).unwrap();
        assert!((ground.height(DVec2::new(-300.0, 0.0), 0.0).unwrap() - f64::from(height)).abs() < 0.01);
    }
}

#[test]
fn what_has_no_true_scale_is_refused_with_the_cause() {
    for (tags, cause) in [
        (Tags { cell: [5100.0, 1.0], ..Tags::default() }, "it is 204 km across"),
        (Tags::default(), "are not metres"),
        (Tags { cell: [1.0, 1.0], keys: &[PROJECTED, [3076, 9030]], ..Tags::default() }, "EPSG 9030"),
        (Tags { cell: [f64::NAN, 1.0], ..Tags::default() }, "its cells are NaN"),
    ] {
        let message = tags.ground("", |column, _| column / 40.0).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
