//! One row of the settings: a control that suits a parameter's type and range.

use std::path::PathBuf;

use egui::{Align, ComboBox, DragValue, Label, Layout, Response, RichText, Slider, SliderClamping, TextEdit, Ui, vec2};
use glam::Vec2;
use tidewater::parameters::{Choice, Description, Slot};

use super::{
    colour,
    compass::{self, Convention},
    style::prose,
};

/// Points across a row's control, and across the number beside a slider.
const CONTROL: f32 = 196.0;
const NUMBER: f32 = 82.0;

/// `wind_speed` as `Wind speed`.
pub fn title(name: &str) -> String {
    let (first, rest) = name.split_at(1);
    first.to_uppercase() + &rest.replace('_', " ")
}

/// Gives a control its help, its range and its key.
pub fn explain(response: Response, key: &str, description: &Description, values: &str) {
    response.on_hover_ui(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        prose(ui, &description.prose());
        ui.label(RichText::new(format!("{key}: {values}")).small().weak());
    });
}

/// `view` is the x and z of the way that the camera looks, for a compass.
pub fn row(ui: &mut Ui, (key, title): (&str, &str), description: &Description, slot: Slot<'_>, view: Vec2) {
    let values = description.values(&slot);
    let lay_out = |ui: &mut Ui| {
        let height = if Convention::of(description).is_some() { 2.0 * compass::RADIUS } else { 20.0 };
        let size = vec2((ui.available_width() - CONTROL - ui.spacing().item_spacing.x).max(20.0), height);
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(title).truncate().show_tooltip_when_elided(false))
        });
        explain(label.inner, key, description, &values);
        for response in control(ui, description, slot, view) {
            explain(response, key, description, &values);
        }
    };
    ui.push_id(key, |ui| ui.horizontal(lay_out));
}

fn control(ui: &mut Ui, description: &Description, slot: Slot<'_>, view: Vec2) -> Vec<Response> {
    match slot {
        Slot::Floats(floats) => {
            let mut doubles: Vec<_> = floats.iter().map(|&float| f64::from(float)).collect();
            let responses = numbers(ui, description, &mut doubles, false, view);
            floats.iter_mut().zip(doubles).for_each(|(float, double)| *float = double as f32);
            responses
        }
        Slot::Doubles(doubles) => numbers(ui, description, doubles, false, view),
        Slot::Count(count) => {
            let mut double = [f64::from(*count)];
            let responses = numbers(ui, description, &mut double, true, view);
            *count = double[0].round() as u32;
            responses
        }
        Slot::Flag(flag) => vec![ui.checkbox(flag, "")],
        Slot::Path(path) => vec![file(ui, path)],
        Slot::Choice(choice) => vec![menu(ui, choice)],
        Slot::Table(_) | Slot::List(_) => Vec::new(),
    }
}

fn numbers(ui: &mut Ui, description: &Description, values: &mut [f64], is_whole: bool, view: Vec2) -> Vec<Response> {
    let unit = match description.unit {
        "" => String::new(),
        "degrees" => "°".into(),
        unit => format!(" {}", unit.replace("degrees", "°").replace("radians", "rad").replace("canvas units", "units")),
    };
    let mut responses = Vec::new();
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 2.0;
    ui.spacing_mut().interact_size.x = 24.0;
    if let ([bearing], Some(convention)) = (&mut *values, Convention::of(description)) {
        responses.push(convention.compass(ui, bearing, view, CONTROL - NUMBER - 4.0));
        responses.push(field(ui, description, bearing, (NUMBER, "°"), is_whole));
        return responses;
    }
    if let [value] = values {
        ui.spacing_mut().slider_width = CONTROL - NUMBER - 4.0;
        responses
            .extend(slider(description, value).map(|slider| ui.add(if is_whole { slider.integer() } else { slider })));
        let width = if responses.is_empty() { CONTROL } else { NUMBER };
        responses.push(field(ui, description, value, (width, &unit), is_whole));
        return responses;
    }
    let is_colour = colour::is_colour(description);
    let reserved = if is_colour {
        colour::SWATCH + 4.0
    } else if unit.is_empty() {
        0.0
    } else {
        34.0
    };
    let width = (CONTROL - reserved + 4.0) / values.len() as f32 - 4.0;
    responses.extend(values.iter_mut().map(|value| field(ui, description, value, (width, ""), is_whole)));
    if is_colour {
        responses.push(colour::swatch(ui, description, values));
    } else if !unit.is_empty() {
        ui.add(Label::new(RichText::new(unit.trim()).small().weak()).truncate());
    }
    responses
}

/// None where the range only guards against nonsense, as a position's or a seed's does.
fn slider<'a>(description: &Description, value: &'a mut f64) -> Option<Slider<'a>> {
    let (least, most) = description.range.clone().into_inner();
    let is_wide = if least > 0.0 { most / least >= 60.0 } else { most > 90.0 };
    if most > 1e7 || (least < 0.0 && most > 20.0 && !description.unit.starts_with("degrees")) {
        return None;
    }
    let slider = Slider::new(value, least..=most).show_value(false).clamping(SliderClamping::Edits);
    Some(slider.logarithmic(least >= 0.0 && is_wide).smallest_positive(if least > 0.0 { least } else { 1e-4 * most }))
}

/// A number to drag, or to click and type.
fn field(
    ui: &mut Ui,
    description: &Description,
    value: &mut f64,
    (width, unit): (f32, &str),
    is_whole: bool,
) -> Response {
    let span = description.range.end() - description.range.start();
    let least_speed = if is_whole || (description.unit == "m" && span > 1e3) { 0.1 } else { (0.002 * span).min(0.01) };
    let speed = (0.005 * value.abs()).max(least_speed).min(0.005 * span);
    let digits = if width < 60.0 { 3 } else { 4 };
    let drag = DragValue::new(value).range(description.range.clone()).clamp_existing_to_range(false).speed(speed);
    let drag = drag.suffix(unit).update_while_editing(false).custom_formatter(move |value, _| short(value, digits));
    ui.add_sized(vec2(width, 20.0), drag.clip_text(true))
}

/// To so many significant digits, but with all that stand before the point.
fn short(value: f64, digits: i32) -> String {
    if value != 0.0 && value.abs() < 1e-3 {
        return format!("{value:.1e}");
    }
    let decimals = if value == 0.0 { 0 } else { (digits - 1 - value.abs().log10().floor() as i32).clamp(0, 8) };
    let text = format!("{value:.*}", decimals as usize);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

fn menu(ui: &mut Ui, choice: &mut dyn Choice) -> Response {
    let chosen = choice.name();
    let options = |ui: &mut Ui| {
        for name in choice.names() {
            if ui.selectable_label(chosen == *name, *name).clicked() {
                choice.choose(name);
            }
        }
    };
    ComboBox::from_id_salt("menu").width(CONTROL).selected_text(chosen).show_ui(ui, options).response
}

/// The name is taken when the field is left, not letter by letter.
fn file(ui: &mut Ui, path: &mut Option<PathBuf>) -> Response {
    let id = ui.make_persistent_id("typed");
    let shown = path.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| shown.clone());
    let response = ui.add_sized(vec2(CONTROL, 20.0), TextEdit::singleline(&mut text).hint_text("none"));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    } else if response.lost_focus() && text != shown && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        *path = (!text.is_empty()).then(|| text.into());
    }
    response
}
