//! How a GeoTIFF's cells lie on the earth, and what its heights are measured in (OGC GeoTIFF 1.1).

use std::{
    f64::consts::PI,
    io::{Read, Seek},
};

use glam::{DAffine2, DMat2, DVec2, UVec2};
use tiff::{TiffResult, decoder::Decoder, tags::Tag};

use crate::assets::error::{Attempt, refuse};

const MODEL_TYPE: u16 = 1024;
const ANGULAR_UNITS: u16 = 2054;
const PROJECTION: u16 = 3072;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_UNITS: u16 = 4099;
const GEOGRAPHIC: u16 = 2;
const WEB_MERCATOR: u16 = 3857;
/// GDAL's own tag, whose XML may give the heights a unit, a scale and an offset.
const GDAL_METADATA: Tag = Tag::Unknown(42112);

const FOOT: f64 = 0.3048;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;
/// WGS 84's, in metres, and the square of its eccentricity.
const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;
/// With no keys to say what they are, cells smaller than this are degrees: no survey has cells of a centimetre.
const LARGEST_UNNAMED_DEGREES: f64 = 0.01;

pub(super) struct Georeference {
    /// From a column and a row to the file's own coordinates, east and north.
    map_from_cell: DAffine2,
    /// Four numbers for each key, after a header of four.
    directory: Vec<u16>,
    metadata: String,
}

impl Georeference {
    pub fn of(tiff: &mut Decoder<impl Read + Seek>) -> TiffResult<Option<Self>> {
        let mut numbers = |tag| Ok(tiff.find_tag(tag)?.map(|it| it.into_f64_vec()).transpose()?.unwrap_or_default());
        let tags = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag];
        let [scale, tie, matrix]: [TiffResult<Vec<f64>>; 3] = tags.map(&mut numbers);
        let map_from_cell = match (&scale?[..], &matrix?[..]) {
            (&[east, south, ..], _) => {
                let [column, row, _, x, y] = tie.unwrap_or_default().first_chunk().copied().unwrap_or_default();
                let steps = DMat2::from_diagonal(DVec2::new(east, -south));
                DAffine2::from_mat2_translation(steps, DVec2::new(x, y) - steps * DVec2::new(column, row))
            }
            (_, &[a, b, _, x, c, d, _, y, ..]) => DAffine2::from_cols_array(&[a, c, b, d, x, y]),
            _ => return Ok(None),
        };
        let directory = tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag).ok().flatten().unwrap_or_default();
        let metadata = tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
        Ok(Some(Self { map_from_cell, directory, metadata }))
    }

    pub fn rows_run_north(&self) -> bool {
        self.map_from_cell.matrix2.y_axis.y > 0.0
    }

    /// One whose value is in the directory itself.
    fn key(&self, id: u16) -> Option<u16> {
        let mut keys = self.directory.as_chunks::<4>().0.iter().skip(1);
        keys.find(|&&[its, place, ..]| its == id && place == 0).map(|key| key[3])
    }

    /// The metres in the unit of length that a key names.
    fn length_unit(&self, id: u16) -> Attempt<Option<f64>> {
        Ok(match self.key(id) {
            None | Some(0) => None,
            Some(9001) => Some(1.0),
            Some(9002) => Some(FOOT),
            Some(9003) => Some(SURVEY_FOOT),
            Some(other) => refuse!("its unit of length, EPSG {other}, is neither metres nor feet; convert it"),
        })
    }

    /// The metres from column to column and from row to row, in the middle of a map of this size.
    pub fn cell(&self, size: UVec2) -> Attempt<DVec2> {
        let steps = self.map_from_cell.matrix2;
        let middle = self.map_from_cell.transform_point2(0.5 * size.as_dvec2());
        let looks_angular = || steps.x_axis.length() < LARGEST_UNNAMED_DEGREES && middle.y.abs() < 90.0;
        let metres = if self.key(MODEL_TYPE).map_or_else(looks_angular, |model| model == GEOGRAPHIC) {
            let radians = match self.key(ANGULAR_UNITS) {
                Some(9101) => 1.0,
                None | Some(9102 | 9122) => PI / 180.0,
                Some(9104) => PI / (180.0 * 3600.0),
                Some(9105) => PI / 200.0,
                Some(other) => refuse!("its unit of angle, EPSG {other}, is not known; convert it to degrees"),
            };
            radians * radii(middle.y * radians)
        } else if self.key(PROJECTION) == Some(WEB_MERCATOR) {
            // Its metres are true only on the equator.
            let latitude = (middle.y / EQUATORIAL_RADIUS).sinh().atan();
            radii(latitude) * DVec2::new(1.0, latitude.cos()) / EQUATORIAL_RADIUS
        } else {
            DVec2::splat(self.length_unit(LINEAR_UNITS)?.unwrap_or(1.0))
        };
        let cell = DVec2::new((steps.x_axis * metres).length(), (steps.y_axis * metres).length());
        if !(cell.is_finite() && cell.min_element() > 0.0) {
            refuse!("its cells are {} by {} m", cell.x, cell.y);
        }
        Ok(cell)
    }

    /// What a value is multiplied by, and what is then added, to give metres.
    pub fn to_metres(&self) -> Attempt<[f64; 2]> {
        let item = |role: &str| {
            let (_, rest) = self.metadata.split_once(&format!("role=\"{role}\""))?;
            rest.split(['>', '<']).nth(1).map(str::trim)
        };
        let named = match item("unittype").map(str::to_lowercase).as_deref() {
            Some("ft" | "foot" | "feet") => Some(FOOT),
            Some("us survey foot" | "us-ft" | "ftus") => Some(SURVEY_FOOT),
            Some("m" | "metre" | "meter" | "metres" | "meters") => Some(1.0),
            Some("cm") => Some(0.01),
            _ => None,
        };
        // A survey that is laid out in feet has its heights in them too.
        let unit = self.length_unit(VERTICAL_UNITS)?.or(named).or(self.length_unit(LINEAR_UNITS)?).unwrap_or(1.0);
        let number = |role, usual: f64| item(role).and_then(|text| text.parse().ok()).unwrap_or(usual);
        Ok([unit * number("scale", 1.0), unit * number("offset", 0.0)])
    }
}

/// The metres in a radian of longitude, and in one of latitude.
fn radii(latitude: f64) -> DVec2 {
    let squash = 1.0 - ECCENTRICITY_SQUARED * latitude.sin().powi(2);
    EQUATORIAL_RADIUS / squash.sqrt() * DVec2::new(latitude.cos(), (1.0 - ECCENTRICITY_SQUARED) / squash)
}
