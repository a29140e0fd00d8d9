//! One way that a template can print, with the way back to its source.

use super::condition::Condition;
use super::tree::Template;
use crate::diagnostic::Message;
use crate::text::{Edit, Span};
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};

/// Room for the start of a tag, for a part that begins within one. `x-any` stands for any element.
const LEAD: &str = "<x-any on=\"tap:";
/// Ends whatever value and tag the part has left open.
const TAIL: &str = "\"'>\"'>";
/// A placeholder needs room for its longest filling, and no more than a message would quote.
const PLACEHOLDER_BYTES: std::ops::Range<usize> = 6..64;
/// Lengthens a short placeholder, and is taken out of messages again.
const PADDING: char = '\u{2060}';

/// Where in a page a part's text begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Content,
    Attributes,
    Handlers,
    Actions,
}

pub struct Rendering<'t> {
    pub template: &'t Template<'t>,
    /// What is printed, with each unknown value as its author wrote it.
    pub text: String,
    /// The printed text for the HTML tokenizer: nothing in an unknown value can end a tag or an attribute.
    pub view: String,
    placeholders: Vec<Span>,
    pieces: Vec<Piece>,
    /// Where an arm or a loop begins, and the condition that it depends on.
    decisions: Vec<(usize, Option<&'t Condition>)>,
    doubts: Vec<usize>,
    /// The program replaces some of this text before it is printed.
    pub(super) is_rewritten: bool,
    is_in_quotes: bool,
    /// The stretches of the source that were printed, in its order.
    printed: OnceCell<Vec<Span>>,
    /// The answers of `omits_word`, each of which visits every place of its word.
    omitted: RefCell<FxHashMap<String, bool>>,
}

/// A stretch of the text that comes from one stretch of the source.
struct Piece {
    start: usize,
    source: Span,
    is_verbatim: bool,
}

impl<'t> Rendering<'t> {
    pub(super) fn new(template: &'t Template<'t>) -> Self {
        Self {
            template,
            text: " ".repeat(LEAD.len()),
            view: " ".repeat(LEAD.len()),
            placeholders: Vec::new(),
            pieces: Vec::new(),
            decisions: Vec::new(),
            doubts: Vec::new(),
            is_rewritten: false,
            is_in_quotes: false,
            printed: OnceCell::new(),
            omitted: RefCell::default(),
        }
    }

    pub(super) fn push_text(&mut self, span: Span) {
        let text = span.of(self.template.source);
        // In `<p {{more}}[text]="…">`, the value brings its own space.
        let follows_value =
            self.placeholders.last().is_some_and(|last| last.end() == self.view.len());
        if follows_value && (text.starts_with('[') || text.starts_with("on=")) {
            let last = self.text.floor_char_boundary(self.text.len() - 1);
            self.view.replace_range(last.., &" ".repeat(self.text.len() - last));
        }
        self.push(span, text, true);
    }

    pub(super) fn push_escape(&mut self, span: Span, text: &str) {
        self.push(span, text, false);
    }

    pub(super) fn push_value(&mut self, span: Span) {
        let start = self.text.len();
        let written = span.of(self.template.source);
        self.pieces.push(Piece { start, source: span, is_verbatim: false });
        self.text += &written[..written.floor_char_boundary(PLACEHOLDER_BYTES.end)];
        while self.text.len() - start < PLACEHOLDER_BYTES.start {
            self.text.push(PADDING);
        }
        self.view += &"x".repeat(self.text.len() - start);
        self.placeholders.push(Span::new(start, self.text.len()));
    }

    pub(super) fn push_quote(&mut self) {
        let was_in_quotes = std::mem::take(&mut self.is_in_quotes);
        let here = self.pieces.last().map_or(0, |last| last.source.end());
        self.push(Span::sized(here, 0), "\"", false);
        self.is_in_quotes = !was_in_quotes;
    }

    pub(super) fn push_decision(&mut self, condition: Option<&'t Condition>) {
        self.decisions.push((self.text.len(), condition));
    }

    pub(super) fn push_doubt(&mut self) {
        self.doubts.push(self.text.len());
    }

    fn push(&mut self, source: Span, text: &str, is_verbatim: bool) {
        if !text.is_empty() {
            self.pieces.push(Piece { start: self.text.len(), source, is_verbatim });
            self.text += text;
            self.view += &if self.is_in_quotes { text.replace('"', "x") } else { text.into() };
        }
    }

    /// Makes a document of a part that may begin and end within a tag. Code that reaches its end
    /// may go on elsewhere, and so is doubtful.
    pub fn close(&mut self, opening: Opening) {
        let lead = match opening {
            Opening::Content => "",
            Opening::Attributes => LEAD.trim_end_matches("on=\"tap:"),
            Opening::Handlers => LEAD.trim_end_matches("tap:"),
            Opening::Actions => LEAD,
        };
        if lead.contains('"') {
            self.view = self.view.replace('"', "x");
        }
        self.push_doubt();
        for text in [&mut self.text, &mut self.view] {
            text.replace_range(..lead.len(), lead);
            *text += TAIL;
        }
    }

    /// Where the printed text ends, once it is closed.
    pub fn end(&self) -> usize {
        self.text.len() - TAIL.len()
    }

    /// The unknown values that touch `span`.
    pub fn placeholders_in(&self, span: Span) -> &[Span] {
        let first = self.placeholders.partition_point(|found| found.end() <= span.start());
        let rest = &self.placeholders[first..];
        &rest[..rest.partition_point(|found| found.start() < span.end())]
    }

    /// Whether an element's name is not the author's, or is not known.
    pub fn stands_for_any_element(&self, name: Span) -> bool {
        name.start() < LEAD.len() || !self.placeholders_in(name).is_empty()
    }

    fn decisions_in(&self, span: Span) -> &[(usize, Option<&'t Condition>)] {
        let rest = &self.decisions[self.decisions.partition_point(|(at, _)| *at < span.start())..];
        &rest[..rest.partition_point(|(at, _)| *at <= span.end())]
    }

    fn has_doubt_in(&self, span: Span) -> bool {
        let next = self.doubts.get(self.doubts.partition_point(|&at| at < span.start()));
        next.is_some_and(|&at| at <= span.end())
    }

    /// Whether another rendering can have other text here.
    pub fn varies(&self, span: Span) -> bool {
        !self.decisions_in(span).is_empty() || self.has_doubt_in(span)
    }

    /// Whether the template prints just this here, whatever its data.
    pub fn is_constant(&self, span: Span) -> bool {
        !self.varies(span) && self.placeholders_in(span).is_empty()
    }

    /// Whether this stretch may be one that no data can make the template print.
    pub fn is_doubtful(&self, span: Span) -> bool {
        const MAX_COMPARED: usize = 64;
        let mut asked: Vec<_> =
            self.decisions_in(span).iter().filter_map(|found| found.1).collect();
        asked.sort_by_key(|condition| &condition.question);
        asked.dedup_by_key(|condition| &condition.question);
        let has_relative = |at: usize| asked[..at].iter().any(|other| other.is_related(asked[at]));
        let is_flag = |name: &str| self.template.flags.contains(name);
        let has_flag = asked.len() > 1 && asked.iter().any(|found| found.names().any(is_flag));
        self.has_doubt_in(span)
            || self.is_rewritten
            || has_flag
            || asked.len() > MAX_COMPARED
            || (0..asked.len()).any(has_relative)
    }

    /// Whether the source has this word in a branch or a tag that was not printed.
    pub fn omits_word(&self, word: &str) -> bool {
        let source = self.template.source;
        let words = self.template.words.get_or_init(|| {
            let mut words = FxHashMap::<String, Vec<usize>>::default();
            for word in source.split(|c: char| !c.is_alphanumeric() && c != '_') {
                words
                    .entry(word.into())
                    .or_default()
                    .push(word.as_ptr().addr() - source.as_ptr().addr());
            }
            words
        });
        let printed = self.printed.get_or_init(|| {
            let mut printed: Vec<Span> = self.pieces.iter().map(|piece| piece.source).collect();
            printed.sort();
            printed
        });
        let is_printed = |&at: &usize| {
            printed[..printed.partition_point(|span| span.start() <= at)]
                .last()
                .is_some_and(|it| at < it.end())
        };
        words.get(word).is_some_and(|places| {
            *self
                .omitted
                .borrow_mut()
                .entry(word.into())
                .or_insert_with(|| !places.iter().all(is_printed))
        })
    }

    fn piece_at(&self, offset: usize) -> Option<&Piece> {
        self.pieces
            .get(self.pieces.partition_point(|piece| piece.start <= offset).saturating_sub(1))
    }

    pub fn in_source(&self, span: Span) -> Span {
        let last = span.end().saturating_sub(1).max(span.start());
        let (Some(first), Some(last)) = (self.piece_at(span.start()), self.piece_at(last)) else {
            return Span::default();
        };
        let within = |piece: &Piece, offset: usize| {
            (piece.source.start() + offset.saturating_sub(piece.start)).min(piece.source.end())
        };
        let start =
            if first.is_verbatim { within(first, span.start()) } else { first.source.start() };
        let end = if last.is_verbatim { within(last, span.end()) } else { last.source.end() };
        // A loop's second pass goes back in the source.
        Span::new(start, if end < start { first.source.end() } else { end })
    }

    /// All the source between the bytes on either side of `span`, with any tags that print nothing.
    pub fn around_in_source(&self, span: Span) -> Span {
        let start = self.in_source(Span::sized(span.start() - 1, 1)).end();
        Span::new(start, self.in_source(Span::sized(span.end(), 1)).start().max(start))
    }

    /// Moves a message to its place in the source.
    pub fn place(&self, mut message: Message) -> Message {
        for text in message.help.iter_mut().chain([&mut message.text]) {
            text.retain(|c| c != PADDING);
        }
        message.map_spans(|span| self.in_source(span))
    }

    /// An edit of the rendering as an edit of the source. None unless it surely prints the same there.
    pub fn edit_in_source(&self, edit: &Edit) -> Option<Edit> {
        let piece = self.piece_at(edit.span.start()).filter(|piece| piece.is_verbatim)?;
        let is_within = Span::sized(piece.start, piece.source.len()).contains(edit.span);
        (is_within && self.template.prints_as_written(&edit.text))
            .then(|| Edit::new(self.in_source(edit.span), &edit.text))
    }
}
