//! A session's gestures, each of which is made only if a visitor could make it.

use super::dom::{LiveDom, LiveNode, NodeId, Selector, parse_number};
use super::error::{SessionError, SessionResult, check_modelled};
use super::event::Key;
use super::gestures::{Gesture, is_focusable};
use super::session::Session;
use super::visibility::{Device, Obstacle};

/// A selector stands for its first match.
impl Session {
    pub fn tap(&mut self, target: &Selector) -> SessionResult {
        let node = self.target(target)?;
        self.attempt(&Gesture::Tap(node), Some(target))
    }

    /// Replaces the text of a field, and leaves the field.
    pub fn fill(&mut self, target: &Selector, text: &str) -> SessionResult {
        let field = self.target(target)?;
        self.attempt(&Gesture::Fill { field, text: text.into() }, Some(target))
    }

    /// Picks the first option of a `<select>` that has this value.
    pub fn select(&mut self, target: &Selector, value: &str) -> SessionResult {
        let select = self.target(target)?;
        self.check_reach(select, Device::Keyboard, Some(target))?;
        let option = option_with_value(self.dom(), select, value)?;
        self.attempt(&Gesture::Select { select, option }, Some(target))
    }

    /// Presses a key in an element, or else wherever the focus is.
    pub fn press(&mut self, key: Key, target: Option<&Selector>) -> SessionResult {
        let focus = target.map(|target| self.target(target)).transpose()?;
        self.attempt(&Gesture::Press { key, focus }, target)
    }

    /// Makes a gesture at an element of [`Self::dom`], even at one that is only partly modelled.
    pub fn perform(&mut self, gesture: &Gesture) -> SessionResult {
        self.attempt(gesture, None)
    }

    /// The element that a gesture at `selector` is for.
    fn target(&self, selector: &Selector) -> SessionResult<NodeId> {
        let node = self.query(selector)?.ok_or_else(|| self.no_match(selector))?;
        check_modelled(self.dom()[node].gap.as_ref())?;
        Ok(node)
    }

    /// Makes a gesture if a visitor could. An error names the element by `selector`, if there is one.
    fn attempt(&mut self, gesture: &Gesture, selector: Option<&Selector>) -> SessionResult {
        self.check_on_page()?;
        let dom = self.dom();
        match *gesture {
            Gesture::Tap(node) => self.check_reach(node, Device::Pointer, selector)?,
            Gesture::Fill { field, ref text } => {
                self.check_reach(field, Device::Keyboard, selector)?;
                check_text(&dom[field], text)?;
            }
            Gesture::Select { select, option } => {
                self.check_reach(select, Device::Keyboard, selector)?;
                if dom.is_disabled(option) {
                    let value = dom.value(option).unwrap_or_default();
                    return Err(SessionError::DisabledOption { value });
                }
            }
            Gesture::Press { focus: Some(node), .. } => {
                self.check_reach(node, Device::Keyboard, selector)?;
                if !is_focusable(&dom[node]) {
                    return Err(SessionError::NotFocusable { tag: dom[node].name.to_string() });
                }
            }
            Gesture::Press { focus: None, .. } => {}
        }
        self.sim.perform(gesture);
        Ok(())
    }

    fn check_reach(
        &self,
        node: NodeId,
        device: Device,
        selector: Option<&Selector>,
    ) -> SessionResult {
        let Some(obstacle) = self.sight().obstacle(node, device) else { return Ok(()) };
        let dom = self.dom();
        let target = selector.map_or_else(|| dom.selector_of(node), |given| given.text.clone());
        Err(match obstacle {
            Obstacle::Hidden(cause) => {
                SessionError::Hidden { target, cause: self.name_cause(node, cause) }
            }
            Obstacle::TakesNoTaps(cause) => {
                SessionError::TakesNoTaps { target, cause: self.name_cause(node, cause) }
            }
            Obstacle::Unknown(cause) => SessionError::Unjudged(cause.rule),
            Obstacle::Disabled => SessionError::Disabled { target },
            Obstacle::Inert(by) => SessionError::Inert { target, by: dom.selector_of(by) },
            Obstacle::Covered(by) => SessionError::Covered { target, by: dom.selector_of(by) },
        })
    }
}

/// Fails unless a visitor could put `text` in this element.
fn check_text(field: &LiveNode, text: &str) -> SessionResult {
    if !field.is_fillable() {
        return Err(SessionError::NotFillable { tag: field.name.to_string() });
    } else if field.has("readonly") {
        return Err(SessionError::ReadOnly);
    }
    let is_taken = match field.kind() {
        "range" => parse_number(text).is_some(),
        _ => field.is_textual() || text.is_empty() || !field.sanitized(text).is_empty(),
    };
    if is_taken {
        Ok(())
    } else {
        Err(SessionError::RefusedText { kind: field.kind(), text: text.into() })
    }
}

fn option_with_value(dom: &LiveDom, select: NodeId, value: &str) -> SessionResult<NodeId> {
    let element = &dom[select];
    if !element.is("select") {
        let tag = element.name.to_string();
        return Err(SessionError::NotSelect { tag, is_fillable: element.is_fillable() });
    }
    let options = dom.options(select);
    let values: Vec<String> = options.iter().filter_map(|&option| dom.value(option)).collect();
    match values.iter().position(|own| own == value) {
        Some(index) => Ok(options[index]),
        None => Err(SessionError::NoOption { value: value.into(), values }),
    }
}
