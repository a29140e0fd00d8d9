//! What a browser and AMP's components keep about an element, beside its attributes.

use crate::expr::eval::Value;
use std::rc::Rc;

index_vec::define_index_type! {
    /// A node's place in the live tree. It stays valid after the node is removed.
    pub struct NodeId = u32;
}

/// What the browser keeps about a form field or an option.
#[derive(Clone, Default)]
pub struct FieldState {
    /// The value that was typed or bound. With one, a field no longer follows its markup.
    pub value: Option<Rc<str>>,
    /// Whether a visitor typed the value, so that `minlength` applies.
    pub is_typed: bool,
    /// Whether a key has edited the value since the field got the focus, so that leaving it fires `change`.
    pub is_uncommitted: bool,
    /// Whether a box is ticked or an option selected.
    pub is_checked: bool,
    /// Whether a box or an option has stopped following its attribute.
    pub is_dirty: bool,
    /// The validation message that the field shows.
    pub message: Option<NodeId>,
}

/// What AMP keeps about a component. Each component changes only the field that is named for it.
#[derive(Clone, Default)]
pub struct ComponentState {
    pub is_built: bool,
    pub is_laid_out: bool,
    /// When AMP last measured the component, the page's style sheet hid it.
    pub is_hidden_by_sheet: bool,
    pub accordion: AccordionState,
    pub autocomplete: Option<Rc<AutocompleteState>>,
    pub carousel: CarouselState,
    pub form: FormState,
    pub list: ListState,
    pub overlay: OverlayState,
    pub selector: SelectorState,
}

#[derive(Clone, Default)]
pub struct AccordionState {
    pub sections: Vec<NodeId>,
}

#[derive(Clone)]
pub struct AutocompleteState {
    pub field: NodeId,
    /// The element that holds the suggestions.
    pub results: NodeId,
    /// Its `src`, before the `query` is added.
    pub source: Rc<str>,
    /// All that it may suggest.
    pub items: Rc<[Value]>,
    /// The text for which it last made suggestions.
    pub typed: Rc<str>,
    pub has_fetched: bool,
}

#[derive(Clone, Default)]
pub struct CarouselState {
    pub slides: Vec<NodeId>,
    /// The index of the slide that shows.
    pub current: usize,
    /// Whether it was sent to a slide before it first showed.
    pub is_preset: bool,
}

#[derive(Clone, Default)]
pub struct FormState {
    pub phase: Phase,
    /// Whether the form was valid when it last fired `valid` or `invalid`.
    pub verdict: Option<bool>,
}

#[derive(Clone, Default)]
pub struct ListState {
    /// The element that holds the rows, once the list is built.
    pub container: Option<NodeId>,
}

/// The state of a lightbox or a sidebar.
#[derive(Clone, Default)]
pub struct OverlayState {
    pub is_open: bool,
    /// Whether a lightbox has moved its content into a `<div>`, as it does when it first opens.
    pub is_wrapped: bool,
    /// The element that gets the focus as it opens.
    pub close_button: Option<NodeId>,
    /// The element that gets the focus as it closes.
    pub opener: Option<NodeId>,
}

#[derive(Clone, Default)]
pub struct SelectorState {
    pub options: Vec<NodeId>,
    /// The selected options, in the order in which they were chosen.
    pub chosen: Vec<NodeId>,
}

/// How far a form's submission has come.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub enum Phase {
    #[default]
    Initial,
    Submitting,
    Success,
    Error,
}

impl Phase {
    /// The end of the form's class `amp-form-…`, and the attribute of the block that shows.
    pub fn name(self) -> &'static str {
        match self {
            Self::Initial => "initial",
            Self::Submitting => "submitting",
            Self::Success => "submit-success",
            Self::Error => "submit-error",
        }
    }
}
