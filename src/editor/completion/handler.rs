//! Reads the start of an `on` attribute, to tell what comes next.

use crate::spec::documents::EVENT_VARIABLE;

#[derive(Clone, Copy)]
pub enum Slot<'t> {
    Event,
    Target,
    Method {
        target: &'t str,
    },
    Argument {
        target: &'t str,
        method: &'t str,
    },
    Value {
        argument: &'t str,
    },
    /// After `event.` in an argument's value.
    Field,
    /// Only punctuation can follow these two.
    ArgumentEnd,
    ActionEnd,
    /// With the object's text so far.
    Object {
        text: &'t str,
    },
}

/// The event of the last handler in `text`, the slot at its end, and what is typed of that. An
/// action macro's actions have no event before them.
pub fn slot_after(text: &str, has_events: bool) -> (&str, Slot<'_>, &str) {
    let mut slot = if has_events { Slot::Event } else { Slot::Target };
    let (mut event, mut target, mut method) = ("", "", "");
    let (mut word_start, mut quote, mut depth) = (0, None, 0usize);
    for (at, c) in text.char_indices() {
        let word = || text[word_start..at].trim().trim_matches(['"', '\'']);
        slot = match (c, slot) {
            _ if quote.is_some() || matches!(c, '"' | '\'') => {
                quote = if quote == Some(c) { None } else { quote.or(Some(c)) };
                continue;
            }
            ('{' | '}', _) | (_, Slot::Object { .. }) => {
                depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
                match slot {
                    _ if depth == 0 => Slot::ArgumentEnd,
                    Slot::Object { .. } => slot,
                    _ => Slot::Object { text: &text[at..] },
                }
            }
            (';', _) => Slot::Event,
            (':', Slot::Event) => {
                event = word();
                Slot::Target
            }
            ('.', Slot::Target) => {
                target = word();
                Slot::Method { target }
            }
            ('(', Slot::Method { .. }) => {
                method = word();
                Slot::Argument { target, method }
            }
            ('=', Slot::Argument { .. }) => Slot::Value { argument: word() },
            ('.', Slot::Value { .. }) if word() == EVENT_VARIABLE => Slot::Field,
            ('.', Slot::Field) => Slot::ArgumentEnd,
            (',', Slot::Target | Slot::Method { .. } | Slot::ActionEnd) => Slot::Target,
            (',', Slot::Argument { .. } | Slot::Value { .. } | Slot::Field | Slot::ArgumentEnd) => {
                Slot::Argument { target, method }
            }
            (')', _) => Slot::ActionEnd,
            _ => continue,
        };
        word_start = at + c.len_utf8();
    }
    let typed = text[word_start..].trim_start();
    (event, slot, quote.and_then(|it| typed.strip_prefix(it)).unwrap_or(typed))
}
