//! Every parameter that the scene's kind uses, in groups and with a search.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Button, CollapsingHeader, TextEdit, Ui};
use glam::{Vec2, Vec3Swizzles};
use tidewater::{
    parameters::{Description, List, Parameters, Slot},
    scene::Scene,
};

use super::{colour, compass::Convention, controls, style::caption};

/// The order of the tables. One that is not named here goes at the end of the last group.
const GROUPS: [(&str, &[&str]); 3] = [
    (
        "Water",
        &[
            "sea",
            "classic_sea",
            "wave_line",
            "water",
            "foam_texture",
            "surf",
            "ripples",
            "rain",
            "lakes",
            "rivers",
            "shallow_water",
            "zones",
            "foam_texture",
            "splash",
            "shimmer",
            "shimmer_noise",
            "wobble",
            "sea_textures",
            "depth_map",
        ],
    ),
    (
        "Surroundings",
        &[
            "exhibit",
            "school",
            "sky",
            "height_fog",
            "lights",
            "spray_emitters",
            "spot_light",
            "terrain",
            "meshes",
            "model",
            "buoy",
            "crates",
            "quays",
            "sprite",
        ],
    ),
    ("Picture", &["camera", "keyframes", "renderer", "display", "kind"]),
];

/// What a search may say for a word of the keys.
const SPELLINGS: [(&str, &str); 3] = [("color", "colour"), ("center", "centre"), ("draft", "draught")];

#[derive(Default)]
pub struct Settings {
    search: String,
}

impl Settings {
    pub fn search_bar(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.search).hint_text("Search, as in wind, foam or colour");
        ui.add(field.desired_width(f32::INFINITY));
    }

    fn words(&self) -> String {
        SPELLINGS.iter().fold(self.search.trim().to_lowercase(), |search, (other, ours)| search.replace(other, ours))
    }

    pub fn show(&self, ui: &mut Ui, scene: &mut Scene) {
        let (kind, search) = (scene.kind, self.words());
        let view = (scene.camera.target - scene.camera.position).xz().as_vec2();
        let (keyed, mut tables) = (keyed(scene), Vec::new());
        scene.visit(&mut |description, mut slot| {
            if kind.uses(description.name) && holds(description.name, description, &mut slot, &search) {
                tables.push(description.name);
            }
        });
        tables.sort_by_key(|name| place_of(name));
        if tables.is_empty() {
            ui.weak("This scene has no setting of that name.");
        }
        let first = tables.first().copied();
        for group in tables.chunk_by(|one, next| place_of(one).0 == place_of(next).0) {
            caption(ui, GROUPS[place_of(group[0]).0].0);
            for &name in group {
                scene.visit(&mut |description, slot| {
                    if description.name == name {
                        parameter(
                            ui,
                            &Place { key: name.into(), search: &search, view, keyed: &keyed },
                            description,
                            slot,
                            first == Some(name),
                        );
                    }
                });
            }
        }
    }
}

/// The keys that keyframes set.
fn keyed(scene: &mut Scene) -> BTreeMap<String, Description> {
    let keys: BTreeSet<_> = scene.keyframes.iter().flat_map(|keyframe| keyframe.values.keys()).cloned().collect();
    let mut keyed = BTreeMap::new();
    if !keys.is_empty() {
        each_value(scene, "", &mut |key, description, _| {
            keyed.extend(keys.get(key).map(|key| (key.clone(), description.clone())));
        });
    }
    keyed
}

/// Shows each plain value, after its key.
fn each_value(table: &mut dyn Parameters, prefix: &str, show: &mut dyn FnMut(&str, &Description, Slot<'_>)) {
    table.visit(&mut |description, slot| {
        let key = format!("{prefix}{}", description.name);
        match slot {
            Slot::Table(inner) => each_value(inner, &format!("{key}."), show),
            Slot::List(list) => {
                for index in 0..list.count() {
                    list.item(index).into_iter().for_each(|item| each_value(item, &format!("{key}.{index}."), show));
                }
            }
            plain => show(&key, description, plain),
        }
    });
}

fn place_of(table: &str) -> (usize, usize) {
    let within =
        |(group, (_, tables)): (usize, &(_, &[&str]))| Some((group, tables.iter().position(|&it| it == table)?));
    GROUPS.iter().enumerate().find_map(within).unwrap_or((GROUPS.len() - 1, usize::MAX))
}

/// Whether a parameter, or any inside it, has each word of the search in its key, or is the sort of thing that the word
/// names.
fn holds(key: &str, description: &Description, slot: &mut Slot<'_>, search: &str) -> bool {
    let inside = |table: &mut dyn Parameters| {
        let mut found = false;
        table.visit(&mut |inner, mut slot| found |= holds(&format!("{key}.{}", inner.name), inner, &mut slot, search));
        found
    };
    let sort = match Convention::of(description) {
        Some(_) => "bearing",
        None if colour::is_colour(description) => "colour",
        None => "",
    };
    search.split_whitespace().all(|word| key.contains(word) || sort.starts_with(word))
        || match slot {
            Slot::Table(table) => inside(*table),
            Slot::List(list) => (0..list.count()).any(|index| list.item(index).is_some_and(inside)),
            _ => false,
        }
}

struct Place<'a> {
    /// As `--set` takes it.
    key: String,
    search: &'a str,
    /// The x and z of the way that the camera looks.
    view: Vec2,
    keyed: &'a BTreeMap<String, Description>,
}

impl Place<'_> {
    fn within(&self, name: impl std::fmt::Display) -> Self {
        Self { key: format!("{}.{name}", self.key), ..*self }
    }

    /// A search opens all that it finds, and leaves the folds as they were when it ends.
    fn fold(&self, title: String, is_open: bool) -> CollapsingHeader<'static> {
        let is_searched = !self.search.is_empty();
        CollapsingHeader::new(title).id_salt((&self.key, is_searched)).default_open(is_open || is_searched)
    }
}

fn parameter(ui: &mut Ui, place: &Place<'_>, description: &Description, slot: Slot<'_>, is_open: bool) {
    let (title, values) = (controls::title(description.name), description.values(&slot));
    let response = match slot {
        Slot::Table(inner) => {
            let contents = |ui: &mut Ui| {
                table(ui, place, inner);
                // Only a table that may be repeated has a range, which is that of its count.
                if *description.range.end() < f64::MAX && ui.button("Add another").clicked() {
                    inner.repeated().into_iter().for_each(|list| list.resize(list.count() + 1));
                }
            };
            place.fold(title, is_open).show(ui, contents).header_response
        }
        Slot::List(inner) => {
            let fold = place.fold(format!("{title} ({})", inner.count()), false);
            fold.show(ui, |ui| list(ui, place, description, inner)).header_response
        }
        plain => {
            // The camera can be taken from its keyframes.
            let is_free = !place.keyed.contains_key(&place.key) || place.key.starts_with("camera.");
            let row = |ui: &mut Ui| controls::row(ui, (&place.key, &title), description, plain, place.view);
            return drop(ui.add_enabled_ui(is_free, row).response.on_disabled_hover_text("Keyframes set this."));
        }
    };
    controls::explain(response, &place.key, description, &values);
}

fn table(ui: &mut Ui, place: &Place<'_>, table: &mut dyn Parameters) {
    // Plain values first, and then what unfolds.
    for folds in [false, true] {
        table.visit(&mut |description, mut slot| {
            let place = place.within(description.name);
            if folds == matches!(slot, Slot::Table(_) | Slot::List(_))
                && holds(&place.key, description, &mut slot, place.search)
            {
                parameter(ui, &place, description, slot, false);
            }
        });
    }
    for (key, numbers) in table.keyed_numbers().into_iter().flatten() {
        let Some(description) = place.keyed.get(key) else { continue };
        let title = controls::title(description.name);
        controls::row(ui, (&place.within(key).key, &title), description, Slot::Doubles(numbers), place.view);
    }
}

fn list(ui: &mut Ui, place: &Place<'_>, description: &Description, list: &mut dyn List) {
    let (count, mut removed) = (list.count(), None);
    let may_have = |count: usize| description.check(count as f64).is_ok();
    for index in 0..count {
        let (place, Some(item)) = (place.within(index), list.item(index)) else { continue };
        place.fold(format!("Number {index}"), count <= 2).show(ui, |ui| {
            table(ui, &place, item);
            if ui.add_enabled(may_have(count - 1), Button::new("Remove")).clicked() {
                removed = Some(index);
            }
        });
    }
    if ui.add_enabled(may_have(count + 1), Button::new("Add one")).clicked() {
        list.resize(count + 1);
    }
    removed.inspect(|&index| list.remove(index));
}

#[cfg(test)]
mod tests {
    use tidewater::scene::file::BuiltIn;

    use super::*;

    /// With an item in every list.
    fn whole_scene() -> Scene {
        fn fill(table: &mut dyn Parameters) {
            table.visit(&mut |_, slot| match slot {
                Slot::Table(inner) => fill(inner),
                Slot::List(list) => {
                    list.resize(1);
                    fill(list.item(0).unwrap());
                }
                _ => {}
            });
        }
        let mut scene = Scene::default();
        fill(&mut scene);
        scene
    }

    #[test]
    fn a_search_finds_colours_by_either_spelling_and_whatever_their_names() {
        let found = |search: &str| {
            let (words, mut keys) = (Settings { search: search.into() }.words(), Vec::new());
            each_value(&mut whole_scene(), "", &mut |key, description, mut slot| {
                keys.extend(holds(key, description, &mut slot, &words).then(|| key.to_owned()));
            });
            keys
        };
        assert_eq!(found("Color"), found("colour"));
        assert!(found("color").contains(&"water.hidden_bed".into()) && !found("color").contains(&"sea.fetch".into()));
        assert_eq!(found("classic color foam"), ["classic_sea.foam_colour"]);
        assert_eq!(found("sea wind speed"), ["sea.wind_speed"]);
    }

    /// A new key that lacked its unit would get plain numbers in place of a swatch or a compass.
    #[test]
    fn colours_and_bearings_are_declared_as_such() {
        each_value(&mut whole_scene(), "", &mut |key, description, slot| {
            let is_named = |words: &[&str]| words.iter().any(|word| description.name.ends_with(word));
            match slot {
                Slot::Floats([_, _, _, ..]) if is_named(&["colour", "intensity", "emission", "tint", "albedo"]) => {
                    assert!(colour::is_colour(description), "{key}");
                }
                Slot::Floats([_]) | Slot::Doubles([_]) if is_named(&["heading", "direction", "azimuth"]) => {
                    assert!(Convention::of(description).is_some(), "{key}");
                }
                _ => {}
            }
        });
    }

    /// A slider that rounded or clamped what it shows would change a scene that was only looked at.
    #[test]
    fn showing_every_control_changes_nothing() {
        for built_in in BuiltIn::ALL {
            let (context, mut scene) = (egui::Context::default(), built_in.scene().unwrap());
            // Every key of a table has a dot, so this opens them all.
            let settings = Settings { search: ".".into() };
            let mut height = 0.0;
            let mut output = context.run_ui(Default::default(), |ui| {
                height = ui.scope(|ui| settings.show(ui, &mut scene)).response.rect.height();
            });
            output.textures_delta.clear();
            assert!(height > 500.0 && scene == built_in.scene().unwrap(), "{}: {height}", built_in.name);
        }
    }
}
