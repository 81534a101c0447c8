//! Every parameter that the scene's kind uses, in groups and with a search.

use egui::{Align, Button, CollapsingHeader, Layout, TextEdit, Ui};
use tidewater::{
    parameters::{Description, List, Parameters, Slot},
    scene::Scene,
};

use super::{Command, controls, style::caption};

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
        &["exhibit", "school", "sky", "spot_light", "terrain", "meshes", "model", "buoy", "crates", "quays", "sprite"],
    ),
    ("Picture", &["camera", "renderer", "display", "kind"]),
];

#[derive(Default)]
pub struct Settings {
    search: String,
}

impl Settings {
    pub fn search_bar(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let reset = ui.button("Reset").on_hover_text("Put all but the camera back as the scene's file has it");
                commands.extend(reset.clicked().then_some(Command::ResetSettings));
                let field = TextEdit::singleline(&mut self.search).hint_text("Search, as in wind or foam");
                ui.add(field.desired_width(f32::INFINITY));
            });
        });
    }

    pub fn show(&self, ui: &mut Ui, scene: &mut Scene) {
        let (kind, search) = (scene.kind, self.search.trim().to_lowercase().replace(' ', "_"));
        let mut tables = Vec::new();
        scene.visit(&mut |description, mut slot| {
            if kind.uses(description.name) && holds(description.name, &mut slot, &search) {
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
                            &Place { key: name.into(), search: &search },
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

fn place_of(table: &str) -> (usize, usize) {
    let within =
        |(group, (_, tables)): (usize, &(_, &[&str]))| Some((group, tables.iter().position(|&it| it == table)?));
    GROUPS.iter().enumerate().find_map(within).unwrap_or((GROUPS.len() - 1, usize::MAX))
}

/// Whether a parameter's key, or that of any inside it, has the search in it.
fn holds(key: &str, slot: &mut Slot<'_>, search: &str) -> bool {
    let inside = |table: &mut dyn Parameters| {
        let mut found = false;
        table.visit(&mut |inner, mut slot| found |= holds(&format!("{key}.{}", inner.name), &mut slot, search));
        found
    };
    key.contains(search)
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
}

impl Place<'_> {
    fn within(&self, name: impl std::fmt::Display) -> Self {
        Self { key: format!("{}.{name}", self.key), search: self.search }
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
        Slot::Table(inner) => place.fold(title, is_open).show(ui, |ui| table(ui, place, inner)).header_response,
        Slot::List(inner) => {
            let fold = place.fold(format!("{title} ({})", inner.count()), false);
            fold.show(ui, |ui| list(ui, place, description, inner)).header_response
        }
        plain => return controls::row(ui, &place.key, description, plain),
    };
    controls::explain(response, &place.key, description, &values);
}

fn table(ui: &mut Ui, place: &Place<'_>, table: &mut dyn Parameters) {
    // Plain values first, and then what unfolds.
    for folds in [false, true] {
        table.visit(&mut |description, mut slot| {
            let place = place.within(description.name);
            if folds == matches!(slot, Slot::Table(_) | Slot::List(_)) && holds(&place.key, &mut slot, place.search) {
                parameter(ui, &place, description, slot, false);
            }
        });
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
