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

/// Whether amp-form refuses to send a form with this `method`.
pub fn form_sends_nothing(method: Option<&str>, has_action_xhr: bool) -> bool {
    !has_action_xhr && method.is_some_and(|method| method.eq_ignore_ascii_case("post"))
}
