//! How the panel looks.

use egui::{Align2, Area, Color32, Context, CornerRadius, FontId, Frame, Id, Rect, Stroke, TextStyle, Theme, Ui, vec2};

/// Points between cards, and from a card's edge to its contents.
pub const GAP: f32 = 10.0;
pub const PADDING: f32 = 12.0;
pub const ACCENT: Color32 = Color32::from_rgb(94, 206, 218);
const FILL: Color32 = Color32::from_rgb(15, 23, 31);

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.global_style_mut(|style| {
        let sizes =
            [(TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Small, 11.5), (TextStyle::Heading, 19.0)];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 5.0), vec2(7.0, 2.0));
        (spacing.interact_size.y, spacing.indent, spacing.slider_rail_height, spacing.tooltip_width) =
            (20.0, 14.0, 4.0, 320.0);

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.extreme_bg_color) = (FILL, Color32::from_rgb(8, 13, 18));
        visuals.selection.bg_fill = Color32::from_rgb(24, 112, 128);
        visuals.selection.stroke.color = Color32::WHITE;
        (visuals.slider_trailing_fill, visuals.indent_has_left_vline) = (true, false);
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.55 };
        // Blinking would keep a still window drawing.
        visuals.text_cursor.blink = false;
        visuals.weak_text_alpha = 0.7;
        visuals.error_fg_color = Color32::from_rgb(255, 140, 125);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(44, 58, 70);
        for (widget, [red, green, blue], text) in [
            (&mut widgets.noninteractive, [15, 23, 31], 205),
            (&mut widgets.inactive, [39, 53, 66], 225),
            (&mut widgets.hovered, [55, 75, 92], 250),
            (&mut widgets.active, [66, 92, 112], 255),
            (&mut widgets.open, [39, 53, 66], 240),
        ] {
            let fill = Color32::from_rgb(red, green, blue);
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, Color32::from_gray(text));
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}

/// A card at one corner or edge of `within`. Returns where it lies.
pub fn card(context: &Context, name: &str, place: Align2, within: Rect, contents: impl FnOnce(&mut Ui)) -> Rect {
    let frame = Frame::new().fill(FILL.gamma_multiply(0.94)).corner_radius(8).inner_margin(PADDING - 1.0);
    let frame = frame.stroke(Stroke::new(1.0, Color32::from_white_alpha(22)));
    let area = Area::new(Id::unique(name)).pivot(place).fixed_pos(place.pos_in_rect(&within)).constrain(false);
    area.fade_in(false).show(context, |ui| frame.show(ui, contents)).response.rect
}

/// A small heading over a group.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(egui::RichText::new(text.to_uppercase()).small().extra_letter_spacing(1.2).color(ACCENT));
}

/// Text in which what stands between backticks is code, as in the parameters' help.
pub fn prose(ui: &mut Ui, text: &str) {
    let mut job = egui::text::LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        let part = if index % 2 == 0 { egui::RichText::new(part) } else { egui::RichText::new(part).color(ACCENT) };
        part.append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::BOTTOM);
    }
    ui.label(job);
}
