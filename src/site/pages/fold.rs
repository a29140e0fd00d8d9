//! Breaks the long lines of the game's email, at places where that changes nothing.

use crate::markup::html::Document;
use crate::spec::limits::MAX_LINE_BYTES;
use crate::text::{Edit, Span, apply_edits};

const IN_TEXT: &str = "<!--\n-->";

/// `html` must be ASCII. An attribute or a JSON string that is too long by itself stays so.
pub fn fold(html: &str) -> String {
    let (mut edits, mut line_start) = (Vec::<Edit>::new(), 0);
    let breaks = breaks(html);
    for (index, edit) in breaks.iter().enumerate() {
        let at = edit.span.start();
        let earlier = index.checked_sub(1).map_or(0, |it| breaks[it].span.start());
        line_start = html[earlier..at].rfind('\n').map_or(line_start, |it| earlier + it + 1);
        let next = breaks.get(index + 1).map_or(html.len(), |it| it.span.start());
        let reach = html[at..next].find('\n').map_or(next, |it| at + it);
        if reach - line_start > MAX_LINE_BYTES - IN_TEXT.len() {
            edits.push(edit.clone());
            line_start = at;
        }
    }
    apply_edits(html, &edits)
}

/// Each edit that would break a line, in order.
fn breaks(html: &str) -> Vec<Edit> {
    let after = |at: usize, text: &str| Edit::new(Span::sized(at + 1, 0), text);
    let mut breaks = Vec::new();
    for element in Document::parse(html).elements() {
        let spaces = element.attributes().map(|it| Span::sized(it.name_span.start() - 1, 1));
        breaks.extend(spaces.map(|space| Edit::new(space, "\n")));
        let is_code = element.is_any(&["script", "style"]);
        let (mut is_in_string, mut is_escaped, mut is_in_reference) = (false, false, false);
        let own_text =
            element.inner_html().bytes().take_while(|it| is_code || !b"<\n".contains(it));
        for (at, byte) in (element.content().start()..).zip(own_text) {
            is_in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_in_reference = byte == b'&' || (is_in_reference && byte != b';');
            if is_code && !is_in_string && b",}".contains(&byte) {
                breaks.push(after(at, "\n"));
            } else if !is_code && !is_in_reference {
                breaks.push(after(at, IN_TEXT));
            }
        }
    }
    breaks
}
