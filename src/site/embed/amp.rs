//! Puts tic-tac-toe directly into an AMP page, which has to stay valid.

use super::Refusal;
use super::earlier::custom_style;
use crate::amp::Profile;
use crate::amp::bindings::bound_property;
use crate::amp::scripts::Script;
use crate::diagnostic::Severity;
use crate::lint::{self, Options, Report};
use crate::markup::html::{Document, Element};
use crate::page::{Page, Provenance};
use crate::site::config::Config;
use crate::site::pages::directions;
use crate::site::pages::embedded::{AmpParts, amp_parts};
use crate::spec::documents::OPTIMIZER_MARK;
use crate::spec::limits::{MAX_BINDINGS, MAX_OPERANDS, MAX_STYLE_BYTES};
use crate::text::{Edit, Source, Span, apply_edits};

pub fn is_amp(document: &Document) -> Result<bool, Refusal> {
    let html = document.first("html");
    let profile = html.and_then(|html| Profile::declared(|mark| html.has(mark)));
    if profile == Some(Profile::Email) {
        Err(Refusal::OtherAmp("an AMP email"))
    } else if html.is_some_and(|html| html.attributes().any(|mark| mark.name().contains("4ads"))) {
        Err(Refusal::OtherAmp("an AMP ad"))
    } else if document.first("amp-story").is_some() {
        Err(Refusal::OtherAmp("an AMP story"))
    } else {
        Ok(profile.is_some())
    }
}

/// The edits that put a game into an AMP page.
/// `style_place` is where the game's styles stood in the page's sheet, if it had them before.
pub fn insertions(
    document: &Document,
    place: Span,
    style_place: Option<usize>,
    config: &Config,
    notes: &mut Vec<String>,
) -> Result<Vec<Edit>, Refusal> {
    let game = config.not_found.game;
    if let Some(canvas) = game.filter(|it| !it.is_amp()) {
        return Err(Refusal::CanvasInAmp(canvas));
    }
    let AmpParts { block, style } = amp_parts(config);
    let runtimes: Vec<Element> =
        document.elements().filter(|element| is_runtime(*element)).collect();
    let last = runtimes.last().ok_or(Refusal::NoRuntime)?;
    let head = document.first("head").map(|head| head.content().end());
    let mut in_head = String::new();
    if game.is_some()
        && !Page::read(document.source, Provenance::Finished, MAX_OPERANDS)
            .scripts
            .loads("amp-bind")
    {
        in_head.extend(runtimes.iter().map(|runtime| bind_script(*runtime)));
    }
    let mut edits = Vec::new();
    let mut insert = |at: usize, text: &str| edits.push(Edit::new(Span::sized(at, 0), text));
    match custom_style(document) {
        Some(sheet) => insert(style_place.unwrap_or(sheet.content().end()), &style),
        None => in_head += &format!("<style amp-custom>{style}</style>"),
    }
    insert(head.unwrap_or(last.content().end() + "</script>".len()), &in_head);
    let is_optimized = document.first("html").is_some_and(|html| html.has(OPTIMIZER_MARK));
    edits.push(Edit::new(place, if is_optimized { with_optimizer_marks(&block) } else { block }));
    edits.sort_by_key(|edit| edit.span.start());

    let after = apply_edits(document.source, &edits);
    check_limits(&after)?;
    let report = check_game(document.source, &after, config)?;
    let mut left_out = vec!["suggestions"];
    left_out.extend(directions::needs_script(config).iter().filter(|name| **name != "`sitemap`"));
    notes.push(format!(
        "AMP forbids the script for these, so they are left out: {}",
        left_out.join(", ")
    ));
    if let Some(found) = report.diagnostics.iter().find(|found| found.rule == "initial-mismatch") {
        notes.push(format!("a move runs all of the page's bindings, and {}", found.message));
    }
    Ok(edits)
}

fn is_runtime(element: Element) -> bool {
    element.is("script")
        && element.value("src").is_some_and(|src| Script::at(&src) == Script::Runtime)
}

/// The script tag for amp-bind, made from the runtime's: all of a page's must be of one release, in the same forms.
fn bind_script(runtime: Element) -> String {
    let tag = runtime.start_tag().of(runtime.attribute("src").expect("it has a source").source);
    let rest = tag["<script".len()..].replacen("/v0.", "/v0/amp-bind-0.1.", 1);
    format!(r#"<script custom-element="amp-bind"{rest}</script>"#)
}

/// `block` with a mark on each element that has bindings, without which AMP ignores them on an optimized page.
fn with_optimizer_marks(block: &str) -> String {
    let document = Document::parse(block);
    let is_bound = |element: &Element| {
        element.attributes().any(|it| bound_property(it.written_name()).is_some())
    };
    let marks = document.elements().filter(is_bound).map(|element| {
        Edit::new(Span::sized(element.name_span().end(), 0), format!(" {OPTIMIZER_MARK}"))
    });
    apply_edits(block, &marks.collect::<Vec<Edit>>())
}

fn check_limits(html: &str) -> Result<(), Refusal> {
    let document = Document::parse(html);
    let style_bytes = document.elements().map(|element| {
        let own = element.attribute("style").map_or(0, |style| style.value_span.len());
        own + if element.has("amp-custom") { element.content().len() } else { 0 }
    });
    let style_bytes: usize = style_bytes.sum();
    let bindings = Page::read(html, Provenance::Finished, MAX_OPERANDS).scanned_bindings().count();
    if style_bytes > MAX_STYLE_BYTES {
        Err(Refusal::TooMuchStyle(style_bytes))
    } else if bindings > MAX_BINDINGS {
        Err(Refusal::TooManyBindings(bindings))
    } else {
        Ok(())
    }
}

/// Fails if the game adds an error to the page. Gives the report on the page without it.
fn check_game(before: &str, after: &str, config: &Config) -> Result<Report, Refusal> {
    let mismatch = lint::find_warnings("initial-mismatch").expect("there is such a rule");
    let options = Options::new(config.lint.max_operands, &[], &mismatch);
    let [before, after] = [before, after].map(|html| {
        let page = Page::read(html, Provenance::Finished, options.max_operands);
        lint::check_page(&page, &Source::new(html), &options)
    });
    let errors_of = |report: &Report, rule: &str| {
        report
            .diagnostics
            .iter()
            .filter(|it| it.rule == rule && it.severity == Severity::Error)
            .count()
    };
    // The game comes late in the page, so of a rule that has more errors now, the last is the new one.
    match after
        .diagnostics
        .iter()
        .rfind(|it| errors_of(&after, it.rule) > errors_of(&before, it.rule))
    {
        Some(found) => Err(Refusal::Faulty(found.full_message())),
        None => Ok(before),
    }
}
