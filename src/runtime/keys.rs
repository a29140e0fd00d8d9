//! What Escape and Enter do.

use super::components::{self, form};
use super::dom::NodeId;
use super::event::{Event, Key, Signal, Trust};
use super::log::RunFault;
use super::simulator::Simulator;
use crate::text::search::has_word;

/// The roles for which AMP takes Enter for a tap.
const TAPPABLE_ROLES: &str = "button checkbox link listbox menuitem menuitemcheckbox menuitemradio option radio \
    scrollbar slider spinbutton switch tab treeitem";

impl Simulator {
    /// Presses a key in the element that has the focus.
    pub(super) fn press(&mut self, key: Key) {
        let focus = self.world.dom.focus;
        let is_taken =
            focus.is_some_and(|it| components::signal(self, it, Signal::Key(key)).is_prevented);
        match (key, focus) {
            (Key::Escape, _) => {
                for overlay in self.world.overlays.clone() {
                    components::dismiss(self, overlay);
                }
            }
            (Key::Enter, Some(node)) if !is_taken => self.enter(node),
            (Key::Enter, _) => {}
        }
    }

    fn enter(&mut self, node: NodeId) {
        let element = self.world.dom[node].clone();
        let role = element.get("role").unwrap_or_default().to_ascii_lowercase();
        if has_word(TAPPABLE_ROLES, &role) && matches!(self.handler(node, "tap"), Ok(Some(_))) {
            self.trigger(node, Event::new("tap", Trust::High));
        } else if element.is_button()
            || element.is("summary")
            || (element.is("a") && element.has("href"))
        {
            self.click(node);
        } else if element.is("input") && !matches!(element.kind(), "file" | "color") {
            self.submit_implicitly(node);
        } else if element.is("textarea") {
            self.break_line(node);
        } else if element.is_field() {
            self.report(RunFault::Unmodelled, node, format!("Enter in this `<{}>`", element.name));
        }
    }

    /// The caret is after what was typed, or else at the start.
    fn break_line(&mut self, field: NodeId) {
        let dom = &mut self.world.dom;
        let text = dom.value(field).unwrap_or_default();
        let is_full = dom[field]
            .number("maxlength")
            .is_some_and(|most| text.encode_utf16().count() as f64 >= most);
        if !is_full && !dom[field].has("readonly") {
            dom.set_value(
                field,
                &if dom[field].field.is_typed { text + "\n" } else { format!("\n{text}") },
                true,
            );
            dom[field].field.is_uncommitted = true;
            self.input(field);
        }
    }

    /// Enter in a field clicks its form's first submit button. A form without one is sent if that is
    /// its only field for text.
    fn submit_implicitly(&mut self, field: NodeId) {
        let dom = &self.world.dom;
        let Some(owner) = dom.form_of(field) else { return };
        let controls = dom.controls(owner);
        let is_for_text = |id: &&NodeId| {
            dom[**id].is("input") && (dom[**id].is_textual() || dom[**id].kind() == "number")
        };
        match controls.iter().copied().find(|&id| matches!(dom[id].kind(), "submit" | "image")) {
            Some(button) if !dom.is_disabled(button) => self.click(button),
            None if controls.iter().filter(is_for_text).eq([&field]) => {
                form::submit_by_button(self, owner)
            }
            _ => {}
        }
    }
}
