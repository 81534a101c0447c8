//! The bar along the bottom: the clock, the camera's mode and the debug views.

use egui::{Align, Button, DragValue, Label, Layout, RichText, Slider, SliderClamping, Ui, vec2};
use tidewater::{parameters::Choice, scene::Show};

use super::{Command, State, Timings, controls::title, style::ACCENT};

/// The least points that the bar fits in.
pub const NARROWEST: f32 = 450.0;
/// Seconds that the slider spans.
const PAGE: f64 = 60.0;
/// Points.
const HALF_HANDLE: f32 = 4.4;

/// Returns whether the clock is being dragged.
pub fn show(ui: &mut Ui, state: &mut State<'_>, timings: &Timings, commands: &mut Vec<Command>) -> bool {
    let is_scrubbing = ui.horizontal(|ui| clock(ui, state, commands)).inner;
    ui.horizontal(|ui| {
        let kind = state.live.scene().kind;
        ui.add_enabled_ui(!kind.is_flat(), |ui| {
            ui.selectable_value(&mut state.flies, false, "Orbit").on_hover_text("A drag goes round the target (F)");
            ui.selectable_value(&mut state.flies, true, "Fly")
                .on_hover_text("A drag looks round; W A S D Q E move (F)");
        });
        ui.separator();
        ui.add_enabled_ui(kind.has_debug_views(), |ui| {
            for (index, name) in state.frame.show.names().iter().enumerate() {
                let mut show = Show::Final;
                show.choose(name);
                ui.selectable_value(&mut state.frame.show, show, title(name))
                    .on_hover_text(format!("Key {}", index + 1));
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(timings.summary()).weak()).truncate())
        });
    });
    is_scrubbing
}

fn clock(ui: &mut Ui, state: &mut State<'_>, commands: &mut Vec<Command>) -> bool {
    for (label, width, help, command) in [
        (if state.is_paused { "Play" } else { "Pause" }, 56.0, "Pause or play (Space)", Command::Pause),
        ("‹", 24.0, "Step back (,)", Command::Step(-1)),
        ("›", 24.0, "Step on (.)", Command::Step(1)),
    ] {
        commands.extend(
            ui.add_sized(vec2(width, 20.0), Button::new(label)).on_hover_text(help).clicked().then_some(command),
        );
    }
    let keep = ui.add_enabled(state.live.scene().kind.uses("camera"), Button::new("Keyframe"));
    commands.extend(keep.on_hover_text("Keep the camera as a keyframe (K)").clicked().then_some(Command::Keyframe));
    const NUMBER: f32 = 76.0;
    let time = &mut state.frame.time;
    let start = (*time / PAGE).floor() * PAGE;
    ui.spacing_mut().slider_width = ui.available_width() - NUMBER - ui.spacing().item_spacing.x;
    // It ends short of the next minute, or a drag to its end would run away.
    let slider = Slider::new(time, start..=start + PAGE - 0.01).show_value(false).clamping(SliderClamping::Edits);
    let slider = ui.add(slider.smart_aim(false)).on_hover_text("The present minute");
    // The handle's middle stops short of each end.
    let rail = slider.rect.x_range().shrink(HALF_HANDLE);
    for keyframe in state.live.scene().keyframes.iter().filter(|it| (start..start + PAGE).contains(&it.time)) {
        let x = egui::lerp(rail, ((keyframe.time - start) / PAGE) as f32);
        ui.painter().circle_filled(egui::pos2(x, slider.rect.bottom()), 2.0, ACCENT);
    }
    let number = DragValue::new(time).range(-1e10..=1e10).speed(0.02).fixed_decimals(2).suffix(" s");
    let number =
        ui.add_sized(vec2(NUMBER, 20.0), number.update_while_editing(false)).on_hover_text("The scene's clock");
    slider.is_pointer_button_down_on() || number.dragged() || number.has_focus()
}
