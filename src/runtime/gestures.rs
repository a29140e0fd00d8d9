//! What a visitor does, as the events that a browser fires for it.

use super::components::{self, form, form_validation};
use super::dom::{DOCUMENT, LiveNode, NodeId, fits_pattern};
use super::event::{Event, Key, Signal, Trust, tap};
use super::log::RunFault;
use super::simulator::{Simulator, Wait};
use crate::amp::Profile;
use crate::expr::eval::Value;

/// One thing that a visitor does.
#[derive(Clone, PartialEq)]
pub enum Gesture {
    Tap(NodeId),
    /// Replaces the text of a field, and leaves the field.
    Fill {
        field: NodeId,
        text: String,
    },
    /// Picks one option of a `<select>`.
    Select {
        select: NodeId,
        option: NodeId,
    },
    /// Presses a key, after giving an element the focus if one is named.
    Press {
        key: Key,
        focus: Option<NodeId>,
    },
}

impl Simulator {
    /// Fires a gesture's events, and returns when the page has come to rest.
    pub fn perform(&mut self, gesture: &Gesture) {
        match *gesture {
            Gesture::Tap(node) => {
                self.focus_near(node);
                self.click(node);
            }
            Gesture::Fill { field, ref text } => self.fill(field, text),
            Gesture::Select { select, option } => {
                for other in self.world.dom.find(select, |node| node.field.is_checked) {
                    self.world.dom.set_checked(other, false);
                }
                self.world.dom.choose(option, true);
                self.input(select);
                self.change(select);
            }
            Gesture::Press { key, focus } => {
                if let Some(node) = focus {
                    self.focus(node);
                    self.settle();
                }
                self.press(key);
            }
        }
        self.settle();
        if self.world.dom.focus.is_some_and(|focus| !self.world.may_show(focus)) {
            self.blur();
            self.settle();
        }
    }

    /// A press moves the focus to the nearest element that can have it.
    fn focus_near(&mut self, node: NodeId) {
        match self.world.dom.closest(node, is_focusable) {
            Some(focusable) => self.focus(focusable),
            None => self.blur(),
        }
    }

    pub(super) fn focus(&mut self, node: NodeId) {
        let dom = &self.world.dom;
        if dom.focus != Some(node) && is_focusable(&dom[node]) && self.world.may_show(node) {
            self.blur();
            self.world.dom.focus = Some(node);
            components::signal(self, node, Signal::Focus);
            // A lightbox closes when the focus leaves it.
            for overlay in self.world.overlays.clone() {
                if self.world.dom[overlay].is("amp-lightbox")
                    && !self.world.dom.contains(overlay, node)
                {
                    components::dismiss(self, overlay);
                }
            }
        }
    }

    /// Gives the focus to the first element with `autofocus` in `root`.
    pub(super) fn autofocus(&mut self, root: NodeId) {
        let dom = &self.world.dom;
        let first = dom.subtree(root).find(|&id| dom[id].has("autofocus"));
        if let Some(node) = first {
            self.focus(node);
        }
    }

    fn blur(&mut self) {
        if let Some(node) =
            self.world.dom.focus.take().filter(|&node| self.world.dom.is_attached(node))
        {
            if self.world.dom[node].field.is_uncommitted {
                self.change(node);
            }
            components::signal(self, node, Signal::Blur);
            form_validation::interact(self, node);
        }
    }

    pub(super) fn click(&mut self, target: NodeId) {
        let dom = &mut self.world.dom;
        let acts = |node: &LiveNode| {
            node.is_control()
                || node.is_any(&["label", "summary"])
                || (node.is("a") && node.has("href"))
        };
        let actor = dom.closest(target, acts);
        let checkable = actor.filter(|&actor| dom[actor].is_checkable());
        let before =
            checkable.map(|checkable| (checkable, dom[checkable].field.is_checked, dom.clone()));
        // A box is ticked before anything hears of the click.
        if let Some(id) = checkable {
            dom.choose(id, dom[id].kind() == "radio" || !dom[id].field.is_checked);
        }
        if components::signal(self, target, Signal::Click).is_prevented {
            if let Some((_, _, unticked)) = before {
                self.world.dom = unticked;
            }
            return;
        }
        self.trigger(target, tap());
        match (actor, before) {
            (_, Some((id, was_on, _))) if self.world.dom[id].field.is_checked != was_on => {
                self.input(id);
                self.change(id);
            }
            (Some(actor), None) => self.activate(actor),
            _ => {}
        }
    }

    /// The browser's own answer to a click.
    fn activate(&mut self, node: NodeId) {
        let dom = &mut self.world.dom;
        let element = dom[node].clone();
        match (&*element.name, element.kind(), dom.form_of(node)) {
            ("a", ..) => {
                self.navigate(element.get("href").unwrap_or_default(), element.get("target"))
            }
            ("label", ..) => {
                if let Some(control) =
                    dom.labelled(node).filter(|&control| !dom.is_disabled(control))
                {
                    self.focus(control);
                    self.click(control);
                }
            }
            ("summary", ..) => {
                if let Some(details) = element.parent.filter(|&parent| dom[parent].is("details")) {
                    let is_open = dom[details].has("open");
                    // Of those that share a name, only one is open.
                    if let Some(name) = dom[details].get("name").filter(|name| !name.is_empty()) {
                        let is_of_group = |other: &LiveNode| {
                            other.is("details") && other.get("name") == Some(name)
                        };
                        for other in dom.find(DOCUMENT, is_of_group) {
                            dom[other].toggle("open", false);
                        }
                    }
                    dom[details].toggle("open", !is_open);
                }
            }
            (_, "submit" | "image", Some(owner)) => form::submit_by_button(self, owner),
            (_, "reset", Some(owner)) => dom.reset(owner),
            (_, "file", _) => self.report(RunFault::Unmodelled, node, "choosing a file"),
            _ => {}
        }
    }

    /// Notes that the visitor leaves for `url`, unless it opens elsewhere, as every link in an email does.
    pub(super) fn navigate(&mut self, url: &str, target: Option<&str>) {
        if let Some(id) = url.strip_prefix('#') {
            self.world.dom.target = self.world.dom.by_id(id);
        }
        let opens_an_app = ["mailto:", "tel:", "sms:"].iter().any(|scheme| url.starts_with(scheme));
        if !(url.starts_with('#')
            || opens_an_app
            || target == Some("_blank")
            || self.profile() == Profile::Email)
        {
            self.world.destination = Some(url.into());
        }
    }

    fn fill(&mut self, field: NodeId, text: &str) {
        let element = &self.world.dom[field];
        let is_typed = element.is_textual() || element.kind() == "number";
        let most = element
            .number("maxlength")
            .filter(|_| element.is_textual())
            .map_or(usize::MAX, |most| most as usize);
        let mut length = 0;
        let fits = |c: &char| {
            length += c.len_utf16();
            length <= most
        };
        let text: String = text.chars().take_while(fits).collect();
        if !text.is_empty() && fits_pattern(element, &text).is_none() {
            self.report(
                RunFault::Unmodelled,
                field,
                "a `pattern` that may take too long on this text",
            );
        }
        self.focus(field);
        self.settle();
        let before = self.world.dom.value(field);
        // Emptying an empty field is no input.
        if !(is_typed && text.is_empty() && before.as_deref() == Some("")) {
            self.world.dom.set_value(field, &text, true);
            let typed = self.world.dom.value(field);
            self.input(field);
            self.settle();
            // If a binding has written the value since, the browser forgets the edit.
            let is_edited = typed != before && self.world.dom.value(field) != before;
            if !is_typed || (is_edited && self.world.dom.is_attached(field)) {
                self.change(field);
            }
        }
        self.blur();
    }

    pub(super) fn input(&mut self, field: NodeId) {
        components::signal(self, field, Signal::Input);
        form_validation::interact(self, field);
        let event = self.field_event("input-throttled", field);
        let debounced = Event { name: "input-debounced", ..event.clone() };
        self.trigger(field, event);
        self.later(Wait::Timer, move |sim| sim.trigger(field, debounced));
    }

    pub(super) fn change(&mut self, field: NodeId) {
        self.world.dom[field].field.is_uncommitted = false;
        form_validation::commit(self, field);
        self.trigger(field, self.field_event("change", field));
    }

    fn field_event(&self, name: &'static str, field: NodeId) -> Event {
        let element = &self.world.dom[field];
        let value = Value::from(&*self.world.dom.value(field).unwrap_or_default());
        let mut fields = vec![("value", value.clone())];
        if element.is("input") {
            let bound = |name| (name, element.get(name).unwrap_or_default().into());
            let number = value.to_number().unwrap_or(f64::NAN);
            fields.extend([
                ("valueAsNumber", number.into()),
                ("checked", element.field.is_checked.into()),
                bound("min"),
                bound("max"),
            ]);
        }
        Event::new(name, Trust::High).with(fields)
    }
}

pub fn is_focusable(node: &LiveNode) -> bool {
    node.is_control()
        || node.is("summary")
        || node.has("tabindex")
        || (node.is("a") && node.has("href"))
}
