//! What a state, a list and a form need of their markup.

/// Whether `<amp-state>` reads its JSON from a child with this tag and `type`.
pub fn holds_state(tag: &str, kind: Option<&str>) -> bool {
    tag == "script" && kind.is_some_and(|kind| kind.eq_ignore_ascii_case("application/json"))
}

/// The keys that lead from a list's data to its rows, given its `items` attribute.
pub fn path_to_items(items: Option<&str>) -> impl Iterator<Item = &str> {
    let path = items.filter(|path| !path.is_empty()).unwrap_or("items");
    path.split('.').filter(move |_| path != ".")
}

/// What AMP logs as a form is submitted.
#[derive(Clone, Copy, PartialEq)]
pub enum FormFault {
    PostWithoutXhr,
    NoAddress,
    PostWithAction,
    OtherTarget,
}

impl FormFault {
    /// The fault of a form, if it has one. `attribute` gives the value of one of the form's attributes.
    pub fn of<'v>(attribute: impl Fn(&str) -> Option<&'v str>) -> Option<Self> {
        let is_post = attribute("method").is_some_and(|method| method.eq_ignore_ascii_case("post"));
        match (is_post, attribute("action").is_some(), attribute("action-xhr").is_some()) {
            (true, _, false) => Some(Self::PostWithoutXhr),
            (false, false, false) => Some(Self::NoAddress),
            (true, true, true) => Some(Self::PostWithAction),
            _ => attribute("target")
                .filter(|target| !matches!(*target, "" | "_top" | "_blank"))
                .map(|_| Self::OtherTarget),
        }
    }

    pub fn stops_submission(self) -> bool {
        matches!(self, Self::PostWithoutXhr | Self::NoAddress)
    }

    pub fn complaint(self) -> &'static str {
        match self {
            Self::PostWithoutXhr => "a form that posts needs `action-xhr`",
            Self::NoAddress => "a form needs `action` or `action-xhr`",
            Self::PostWithAction => "a form that posts may not have `action`",
            Self::OtherTarget => "a form's `target` can only be `_top` or `_blank`",
        }
    }
}
