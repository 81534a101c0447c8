//! What shows even while the panel is hidden: errors, news, work under way, and the keys.

use std::time::Duration;

use egui::{Align2, Context, Grid, Label, Rect, RichText, ScrollArea, Ui};
use tidewater::scene::Work;

use super::{
    Command, State,
    style::{GAP, PADDING, caption, card},
};
use crate::view::commands::HELP;

const NOTICE_LIFE: Duration = Duration::from_secs(4);

/// Stacks the messages down from the top of `room`.
pub fn show(context: &Context, mut room: Rect, state: &mut State<'_>, commands: &mut Vec<Command>) {
    let width = (room.width() - 2.0 * PADDING).clamp(60.0, 620.0);
    let mut add = |name, contents: &mut dyn FnMut(&mut Ui)| {
        let bounded = |ui: &mut Ui| {
            ui.set_max_width(width);
            contents(ui);
        };
        room.min.y = card(context, name, Align2::CENTER_TOP, room, bounded).bottom() + GAP;
    };
    if let Some(problem) = state.problem.clone() {
        add("file problem", &mut |ui| {
            if complain(ui, &problem, "Dismiss") {
                state.problem = None;
            }
        });
    }
    if let Some(problem) = state.live.problem() {
        let problem = problem.to_string();
        add("scene problem", &mut |ui| commands.extend(complain(ui, &problem, "Go back").then_some(Command::GoBack)));
    }
    if let Some(doing) = doing(state) {
        add("work", &mut |ui| drop(ui.add(Label::new(&doing).extend())));
    }
    if let Some((notice, since)) = &state.notice
        && let Some(left) = NOTICE_LIFE.checked_sub(since.elapsed())
    {
        context.request_repaint_after(left);
        add("notice", &mut |ui| drop(ui.add(Label::new(notice).extend())));
    }
    if context.input(|input| !input.raw.hovered_files.is_empty()) {
        add("drop", &mut |ui| drop(ui.add(Label::new("Drop it to load it").extend())));
    }
    if state.shows_keys {
        let height = context.content_rect().height() - 140.0;
        add("keys", &mut |ui| state.shows_keys = !keys(ui, height));
    }
}

fn doing(state: &State<'_>) -> Option<String> {
    let part = match state.live.work()? {
        _ if state.live.is_opening() => return Some(format!("Loading {}…", state.name().display())),
        Work::Sky => "sky",
        // It is over before it could be read.
        Work::Shore => return None,
        Work::Water => "water",
        Work::Scenery => "scenery",
        Work::Everything => "scene",
    };
    Some(format!("Making the {part}…"))
}

/// Returns whether the button was clicked.
fn complain(ui: &mut Ui, problem: &str, button: &str) -> bool {
    // A compiler's complaints can fill many screens, and the first matter most.
    let start: Vec<_> = problem.lines().take(8).collect();
    ui.add(Label::new(RichText::new(start.join("\n")).color(ui.visuals().error_fg_color)).wrap());
    let row = ui.horizontal_wrapped(|ui| {
        let is_clicked = ui.button(button).clicked();
        ui.weak("The last good version is still running.");
        is_clicked
    });
    row.inner
}

/// Returns whether it was closed.
fn keys(ui: &mut Ui, height: f32) -> bool {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for (subject, lines) in HELP {
            caption(ui, subject);
            Grid::new(subject).min_col_width(140.0).min_row_height(16.0).spacing([12.0, 2.0]).show(ui, |ui| {
                for (input, effect) in lines {
                    ui.strong(*input);
                    ui.label(*effect);
                    ui.end_row();
                }
            });
        }
    });
    ui.button("Close").clicked()
}
