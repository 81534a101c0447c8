//! The cards that float over the picture.

mod colour;
mod compass;
mod controls;
mod messages;
mod question;
mod settings;
mod style;
mod timings;
mod transport;

use egui::{Align, Align2, Button, Context, Layout, Order, RichText, ScrollArea, Ui, vec2};
use glam::Vec2;
use settings::Settings;
use style::{GAP, card};
use tidewater::{sample::device::Host, scene::file::BuiltIn};
use timings::Timings;

use super::{
    commands::{Command, Departure},
    state::State,
};

/// Points across the side card's contents.
const WIDTH: f32 = 340.0;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Scenes,
    Settings,
    Timing,
}

pub struct Panel {
    pub timings: Timings,
    /// Whether the clock's slider is held.
    pub is_scrubbing: bool,
    context: Context,
    tab: Tab,
    settings: Settings,
}

impl Panel {
    pub fn new(host: &mut Host) -> Self {
        let context = Context::default();
        style::apply(&context);
        // A drag is no click, so the search box would otherwise keep Ctrl+Z to itself after one.
        context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
        let (timings, settings) = (Timings::new(host), Settings::default());
        Self { timings, is_scrubbing: false, context, tab: Tab::Settings, settings }
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Whether keys are for a field or a menu, and not for the viewer.
    pub fn has_keyboard(&self) -> bool {
        self.context.egui_wants_keyboard_input() || egui::Popup::is_any_open(&self.context)
    }

    /// Whether keys are for a field of text or a number.
    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused()
    }

    /// Whether the mouse is the panel's at a pixel. A click beside an open menu only closes it.
    pub fn takes_pointer_at(&self, pixel: Vec2) -> bool {
        let point = egui::pos2(pixel.x, pixel.y) / self.context.pixels_per_point();
        let is_over = self.context.layer_id_at(point).is_some_and(|layer| layer.order != Order::Background);
        is_over || egui::Popup::is_any_open(&self.context)
    }

    /// Lays out one frame. Settings are edited in place, and all else is returned as commands.
    pub fn run(&mut self, input: egui::RawInput, state: &mut State<'_>) -> (egui::FullOutput, Vec<Command>) {
        let mut commands = Vec::new();
        let output = self.context.clone().run_ui(input, |root| {
            let (context, window) = (root.ctx(), root.max_rect());
            let mut rest = window.shrink(GAP);
            self.timings.shows_passes = state.shows_panel && self.tab == Tab::Timing;
            self.is_scrubbing = false;
            if state.shows_panel {
                let beside = rest.with_min_x(rest.left() + WIDTH + 2.0 * style::PADDING + GAP);
                // The bar lies beside the side card, or else under it.
                let room = [beside, rest].into_iter().find(|room| room.width() >= transport::NARROWEST);
                let bar = room.map(|room| {
                    card(context, "transport", Align2::CENTER_BOTTOM, room, |ui| {
                        ui.set_width((room.width() - 2.0 * style::PADDING).min(760.0));
                        self.is_scrubbing = transport::show(ui, state, &self.timings, &mut commands);
                    })
                });
                let bottom = bar.filter(|_| room != Some(beside)).map_or(rest.bottom(), |bar| bar.top() - GAP);
                card(context, "side", Align2::LEFT_TOP, rest, |ui| {
                    ui.set_width(WIDTH);
                    self.side(ui, bottom - rest.top() - 2.0 * style::PADDING, state, &mut commands);
                });
                rest = beside;
            }
            messages::show(context, rest, state, &mut commands);
            question::show(context, state, &mut commands);
        });
        (output, commands)
    }

    fn side(&mut self, ui: &mut Ui, height: f32, state: &mut State<'_>, commands: &mut Vec<Command>) {
        let bottom = ui.cursor().top() + height;
        ui.horizontal(|ui| {
            let name = state.name().file_name().unwrap_or_default().to_string_lossy();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (label, help, command) in [
                    ("Keys", "List the keys (F1)", Command::Keys),
                    ("Screenshot", "Save the picture as a new PNG in the current folder (P)", Command::Screenshot),
                ] {
                    commands.extend(ui.button(label).on_hover_text(help).clicked().then_some(command));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(RichText::new(name).heading().strong()).truncate());
                });
            });
        });
        edits(ui, state, commands);
        ui.add_space(2.0);
        ui.columns(3, |columns| {
            let tabs = [(Tab::Scenes, "Scenes"), (Tab::Settings, "Settings"), (Tab::Timing, "Timing")];
            for (ui, (tab, label)) in columns.iter_mut().zip(tabs) {
                if ui.add_sized(vec2(ui.available_width(), 24.0), Button::selectable(self.tab == tab, label)).clicked()
                {
                    self.tab = tab;
                }
            }
        });
        ui.separator();
        if self.tab == Tab::Settings {
            self.settings.search_bar(ui);
        }
        let room = (bottom - ui.cursor().top()).max(0.0);
        let area = ScrollArea::vertical().id_salt(self.tab as u8).max_height(room).min_scrolled_height(room);
        area.auto_shrink([false, true]).show(ui, |ui| {
            // The scroll bar floats in this margin.
            ui.set_width(WIDTH - 10.0);
            match self.tab {
                Tab::Scenes => scenes(ui, state, commands),
                Tab::Settings => self.settings.show(ui, state.live.scene()),
                Tab::Timing => self.timings.show(ui, state),
            }
        });
    }
}

fn edits(ui: &mut Ui, state: &State<'_>, commands: &mut Vec<Command>) {
    let (history, has_edits) = (&state.editor.history, state.editor.has_edits());
    let buttons = [
        ("Undo", "Take back the last edit (Ctrl+Z)", history.before().is_some(), Command::Undo),
        ("Redo", "Make it again (Ctrl+Shift+Z)", history.after().is_some(), Command::Redo),
        ("Reset", "Put the settings back as the scene's file has them", has_edits, Command::AskToReset),
        (if has_edits { "Save •" } else { "Save" }, "Update the scene's file (Ctrl+S)", true, Command::Save(None)),
        ("Save as", "Make a new scene file (Ctrl+Shift+S)", true, Command::AskForName),
    ];
    ui.columns(buttons.len(), |columns| {
        for (ui, (label, help, is_possible, command)) in columns.iter_mut().zip(buttons) {
            let size = vec2(ui.available_width(), 20.0);
            let button = ui.add_enabled_ui(is_possible, |ui| ui.add_sized(size, Button::new(label))).inner;
            commands.extend(button.on_hover_text(help).clicked().then_some(command));
        }
    });
}

fn scenes(ui: &mut Ui, state: &State<'_>, commands: &mut Vec<Command>) {
    let built_in = BuiltIn::ALL.iter().map(|scene| (scene.name.as_ref(), scene.summary().to_owned()));
    let files = state.files.iter().map(|file| (file.as_path(), file.display().to_string()));
    ui.weak("Or drop a scene, a mesh or a sky on the window.");
    ui.spacing_mut().item_spacing.y = 3.0;
    for (name, summary) in files.chain(built_in) {
        let mut text = egui::text::LayoutJob::default();
        let title = RichText::new(format!("{}\n", name.file_name().unwrap_or_default().to_string_lossy()));
        let title = if name == state.name() { title.strong() } else { title.color(style::ACCENT) };
        for line in [title, RichText::new(summary).small()] {
            line.append_to(&mut text, ui.style(), egui::FontSelection::Default, Align::Min);
        }
        let button = Button::selectable(name == state.name(), text).wrap().min_size(vec2(ui.available_width(), 0.0));
        if ui.with_layout(Layout::top_down_justified(Align::Min), |ui| ui.add(button)).inner.clicked() {
            commands.push(Command::AskToLeave(Departure::Open(name.to_owned())));
        }
    }
}
