//! Form controls: their live values, and which form they belong to.

use super::tree::{DOCUMENT, LiveDom, LiveNode, NodeId};

const INPUT_TYPES: &[&str] = &[
    "text",
    "search",
    "tel",
    "url",
    "email",
    "password",
    "number",
    "range",
    "color",
    "date",
    "month",
    "week",
    "time",
    "datetime-local",
    "checkbox",
    "radio",
    "file",
    "hidden",
    "submit",
    "reset",
    "button",
    "image",
];

impl LiveNode {
    /// The `type` of an input or a button, as the browser understands it. Empty for other elements.
    pub fn kind(&self) -> &'static str {
        let (known, default) = match &*self.name {
            "input" => (INPUT_TYPES, "text"),
            "button" => (&["button", "reset"][..], "submit"),
            _ => return "",
        };
        let written = self.get("type").unwrap_or_default();
        known.iter().copied().find(|kind| kind.eq_ignore_ascii_case(written)).unwrap_or(default)
    }

    pub fn is_field(&self) -> bool {
        self.is_any(&["input", "select", "textarea"])
    }

    pub fn is_control(&self) -> bool {
        self.is_field() || self.is("button")
    }

    pub fn is_checkable(&self) -> bool {
        matches!(self.kind(), "checkbox" | "radio")
    }

    pub fn is_button(&self) -> bool {
        matches!(self.kind(), "submit" | "reset" | "button" | "image")
    }

    /// Whether this is a field whose value a visitor types or drags.
    pub fn is_fillable(&self) -> bool {
        self.is("textarea")
            || (self.is("input")
                && !self.is_checkable()
                && !self.is_button()
                && !matches!(self.kind(), "hidden" | "file"))
    }

    /// Whether this is a field that takes any text.
    pub fn is_textual(&self) -> bool {
        self.is("textarea") || INPUT_TYPES[..6].contains(&self.kind())
    }

    pub fn number(&self, attribute: &str) -> Option<f64> {
        parse_number(self.get(attribute)?)
    }

    /// The value that the field makes of `text`.
    pub fn sanitized(&self, text: &str) -> String {
        let has_shape = |shapes: &[&str]| {
            let shape: String =
                text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
            shapes.contains(&&*shape)
        };
        let kept_if = |is_sound: bool| if is_sound { text } else { "" }.to_owned();
        match self.kind() {
            "" => text.replace("\r\n", "\n"),
            "email" | "url" => text.replace(['\r', '\n'], "").trim().into(),
            "number" => kept_if(parse_number(text).is_some()),
            "range" => self.on_slider(parse_number(text)),
            "color" if text.len() == 7 && text.starts_with('#') => text.to_ascii_lowercase(),
            "color" => "#000000".into(),
            "date" => kept_if(has_shape(&["0000-00-00"])),
            "month" => kept_if(has_shape(&["0000-00"])),
            "week" => kept_if(has_shape(&["0000-W00"])),
            "time" => kept_if(has_shape(&["00:00", "00:00:00"])),
            "datetime-local" => kept_if(has_shape(&["0000-00-00T00:00", "0000-00-00T00:00:00"])),
            _ => text.replace(['\r', '\n'], ""),
        }
    }

    /// The distance between allowed numbers, and a number that is allowed.
    pub fn step(&self) -> Option<(f64, f64)> {
        let step = self.number("step").filter(|step| *step > 0.0).unwrap_or(1.0);
        let base = self.number("min").or(self.number("value")).unwrap_or(0.0);
        (self.get("step") != Some("any")).then_some((step, base))
    }

    fn on_slider(&self, wanted: Option<f64>) -> String {
        let least = self.number("min").unwrap_or(0.0);
        let most = self.number("max").unwrap_or(100.0).max(least);
        let mut number = wanted.unwrap_or((least + most) / 2.0).clamp(least, most);
        if let Some((step, base)) = self.step() {
            let nearest = base + ((number - base) / step + 0.5).floor() * step;
            number = if nearest > most + step / 1e9 { nearest - step } else { nearest };
        }
        // Browsers count in decimal, so 0.1 + 0.2 is 0.3.
        ryu_js::Buffer::new().format((number * 1e12).round() / 1e12).into()
    }
}

/// A number as HTML writes one.
pub fn parse_number(text: &str) -> Option<f64> {
    let is_plain = !text.starts_with('+') && !text.ends_with('.');
    text.parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}

impl LiveDom {
    /// The `value` property, for the elements that have one.
    pub fn value(&self, id: NodeId) -> Option<String> {
        let node = &self[id];
        let written = node.get("value");
        Some(match &*node.name {
            "select" => self
                .selected_options(id)
                .first()
                .and_then(|&option| self.value(option))
                .unwrap_or_default(),
            "option" => written.map_or_else(
                || self.text_content(id).split_whitespace().collect::<Vec<_>>().join(" "),
                Into::into,
            ),
            "textarea" => {
                node.field.value.as_deref().map_or_else(|| self.text_content(id), Into::into)
            }
            _ if node.is_checkable() => written.unwrap_or("on").into(),
            _ if node.is_fillable() => {
                node.sanitized(node.field.value.as_deref().or(written).unwrap_or_default())
            }
            "input" | "button" => written.unwrap_or_default().into(),
            _ => return None,
        })
    }

    pub fn set_value(&mut self, id: NodeId, value: &str, is_typed: bool) {
        let field = &mut self[id].field;
        field.value = Some(value.into());
        field.is_typed = is_typed;
    }

    pub fn options(&self, select: NodeId) -> Vec<NodeId> {
        self.find(select, |node| node.is("option"))
    }

    /// The selected options of a `<select>`. With none, a drop-down shows its first enabled one.
    pub fn selected_options(&self, select: NodeId) -> Vec<NodeId> {
        let options = self.options(select);
        let selected: Vec<NodeId> =
            options.iter().copied().filter(|&option| self[option].field.is_checked).collect();
        let is_list = self[select].has("multiple")
            || self[select].number("size").is_some_and(|size| size > 1.0);
        if selected.is_empty() && !is_list {
            return options
                .into_iter()
                .find(|&option| !self.is_disabled(option))
                .into_iter()
                .collect();
        }
        selected
    }

    /// Whether a box is ticked or an option selected.
    pub fn is_checked(&self, id: NodeId) -> bool {
        match self.closest(id, |node| node.is("select")).filter(|_| self[id].is("option")) {
            Some(select) => self.selected_options(select).contains(&id),
            None => self[id].field.is_checked,
        }
    }

    /// The radio buttons or options of which only one can be chosen.
    pub fn group(&self, id: NodeId) -> Vec<NodeId> {
        let name =
            self[id].get("name").filter(|name| !name.is_empty() && self[id].kind() == "radio");
        let select = self.closest(id, |node| node.is("select") && !node.has("multiple"));
        if name.is_some() {
            let form = self.form_of(id);
            let top = self.ancestors(id).last().unwrap_or(id);
            let mut radios = self.find(form.unwrap_or(top), |node| {
                node.kind() == "radio" && node.get("name") == name
            });
            radios.retain(|&radio| self.form_of(radio) == form);
            radios
        } else {
            select.map_or(vec![id], |select| self.options(select))
        }
    }

    pub fn set_checked(&mut self, id: NodeId, is_on: bool) {
        if is_on {
            for other in self.group(id) {
                if self[other].field.is_checked {
                    self[other].field.is_checked = false;
                }
            }
        }
        self[id].field.is_checked = is_on;
    }

    /// Ticks a box or selects an option as a visitor does, after which its attribute no longer counts.
    pub fn choose(&mut self, id: NodeId, is_on: bool) {
        self.set_checked(id, is_on);
        self[id].field.is_dirty = true;
    }

    /// Lets a box or an option follow its attribute, unless it has been chosen since.
    pub fn follow_default(&mut self, id: NodeId) {
        let node = &self[id];
        let is_on = node.has(if node.is("option") { "selected" } else { "checked" });
        if node.is_any(&["input", "option"])
            && !node.field.is_dirty
            && node.field.is_checked != is_on
        {
            self.set_checked(id, is_on);
        }
    }

    pub fn reset(&mut self, form: NodeId) {
        for control in self.controls(form) {
            for id in self.subtree(control).collect::<Vec<_>>() {
                let field = &mut self[id].field;
                (field.value, field.is_typed, field.is_dirty) = (None, false, false);
                self.follow_default(id);
            }
        }
    }

    /// Whether an element matches CSS's `:disabled`.
    pub fn is_disabled(&self, id: NodeId) -> bool {
        let node = &self[id];
        if node.is_any(&["option", "optgroup"]) {
            return self
                .ancestors(id)
                .take(2)
                .any(|id| !self[id].is("select") && self[id].has("disabled"));
        }
        let is_first_legend = |id: NodeId, fieldset: NodeId| {
            self.children(fieldset).find(|&child| self[child].is("legend")) == Some(id)
        };
        let by_fieldset = |(inner, outer): (NodeId, NodeId)| {
            self[outer].is("fieldset")
                && self[outer].has("disabled")
                && !is_first_legend(inner, outer)
        };
        (node.is_control() || node.is("fieldset"))
            && (node.has("disabled")
                || self.ancestors(id).zip(self.ancestors(id).skip(1)).any(by_fieldset))
    }

    pub fn form_of(&self, id: NodeId) -> Option<NodeId> {
        match self[id].get("form") {
            Some(name) => self.by_id(name).filter(|&form| self[form].is("form")),
            None => self
                .distant_forms
                .get(&id)
                .copied()
                .or_else(|| self.closest(id, |node| node.is("form"))),
        }
    }

    /// The fields and buttons of a form.
    pub fn controls(&self, form: NodeId) -> Vec<NodeId> {
        let may_reach_out = self[form].has("id") || !self.distant_forms.is_empty();
        let mut controls =
            self.find(if may_reach_out { DOCUMENT } else { form }, LiveNode::is_control);
        controls.retain(|&control| self.form_of(control) == Some(form));
        controls
    }

    /// The control that a `<label>` stands for.
    pub fn labelled(&self, label: NodeId) -> Option<NodeId> {
        let is_labelable = |id: &NodeId| self[*id].is_control() && self[*id].kind() != "hidden";
        match self[label].get("for") {
            Some(name) => self.by_id(name).filter(is_labelable),
            None => self.subtree(label).find(is_labelable),
        }
    }
}
