//! A colour's swatch, which opens a picker.

use egui::{Response, Ui};
use tidewater::parameters::Description;

/// Points across it.
pub const SWATCH: f32 = 32.0;

pub fn is_colour(description: &Description) -> bool {
    description.unit.starts_with("linear RGB")
}

/// Picks a linear colour, and keeps any brightness beyond white and any alpha. A negative one is not set, and is struck
/// through.
pub fn swatch(ui: &mut Ui, description: &Description, values: &mut [f64]) -> Response {
    let scale = values[..3].iter().copied().fold(1.0, f64::max);
    // The scale is held through a drag, or each frame of one towards a darker shade would darken the last.
    let id = ui.make_persistent_id("brightness");
    let held = ui.data(|data| data.get_temp(id)).filter(|&held| held >= scale && ui.ctx().egui_is_using_pointer());
    let scale = held.unwrap_or(scale);
    ui.data_mut(|data| data.insert_temp(id, scale));

    let mut colour = std::array::from_fn(|channel| (values[channel].max(0.0) / scale) as f32);
    let picker = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.x = SWATCH;
        ui.color_edit_button_rgb(&mut colour)
    };
    let response = ui.scope(picker).inner;
    if values.iter().any(|&value| value < 0.0) {
        let ends = [response.rect.left_bottom(), response.rect.right_top()];
        ui.painter().line_segment(ends, (1.0, ui.visuals().text_color()));
    }
    if response.changed() {
        let (least, most) = description.range.clone().into_inner();
        for (value, picked) in values.iter_mut().zip(colour) {
            *value = (scale * f64::from(picked)).clamp(least, most);
        }
    }
    response
}
