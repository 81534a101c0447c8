//! The question that is open, over all else.

use egui::{Button, Context, Frame, Id, Label, Modal, RichText, TextEdit, Ui, text::CCursor, text::CCursorRange, vec2};

use super::{Command, State, style};
use crate::view::questions::Question;

const WIDTH: f32 = 380.0;

pub fn show(context: &Context, state: &mut State<'_>, commands: &mut Vec<Command>) {
    let Some(question) = state.questions.front_mut() else { return };
    let (heading, sentence) = question.words(&state.editor.document.name);
    let frame = Frame::popup(&context.global_style()).corner_radius(8).inner_margin(style::PADDING + 4.0);
    let id = Id::unique("question");
    let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false)).frame(frame);
    modal.show(context, |ui| {
        ui.set_width(WIDTH.min(context.content_rect().width() - 4.0 * style::PADDING).max(60.0));
        ui.add(Label::new(RichText::new(heading).heading().strong()).wrap());
        ui.add(Label::new(sentence).wrap());
        ui.add_space(6.0);
        if let Question::Name { typed, problem, .. } = question {
            name(ui, typed);
            if let Some(problem) = problem {
                ui.add(Label::new(RichText::new(&*problem).color(ui.visuals().error_fg_color)).wrap());
            }
        } else {
            // The keys are the question's.
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        ui.horizontal_wrapped(|ui| {
            for (index, answer) in question.answers().iter().enumerate() {
                let label =
                    answer.key.map_or(answer.label.into(), |key| format!("{} ({})", answer.label, key.to_uppercase()));
                let button = Button::new(label).selected(index == 0).min_size(vec2(80.0, 26.0));
                commands.extend(ui.add(button).clicked().then_some(Command::Answer(index)));
            }
        });
    });
}

/// It holds the keyboard, and starts with all of its text chosen, so that typing replaces that.
fn name(ui: &mut Ui, typed: &mut String) {
    let id = Id::unique("name of the new file");
    if !ui.memory(|memory| memory.has_focus(id)) {
        let mut field = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        field.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(typed.chars().count()))));
        field.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    ui.add(TextEdit::singleline(typed).id(id).desired_width(f32::INFINITY));
}
