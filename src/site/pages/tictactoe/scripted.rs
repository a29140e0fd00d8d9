//! Turns the AMP game into plain markup and a script. amp-bind's expressions are JavaScript too, so
//! the script has the very ones that were proved.

use crate::expr::{Kind, Layout};
use crate::markup::html::{Attribute, Element};
use crate::page::{ExpressionKind, Page, Provenance};
use crate::site::pages::{Widget, squeeze};
use crate::spec::limits::MAX_OPERANDS;
use crate::text::{Edit, Span, apply_edits};

/// The game for a tree named `shadow`. `amp` must have its states and macros before its one root element.
pub fn without_amp(amp: Widget) -> Widget {
    let page = Page::read(&amp.html, Provenance::Finished, MAX_OPERANDS);
    let root = page.document.first("div").expect("the game has a root");
    let script = [
        "const{floor,random}=Math;".into(),
        definitions(&page),
        // The binder's names stay apart from the game's.
        format!("(wires=>{{{}}})([{}]);", binder(), wires(&page, root).join(",")),
    ];
    Widget {
        html: markup(&amp.html, root),
        style: amp.style.clone(),
        script: Some(script.concat()),
    }
}

fn binder() -> String {
    squeeze::modules(&[templates!["scripts/binder.js"][0], "bind(shadow,wires);"])
}

/// Each state as a variable, and each macro as a function.
fn definitions(page: &Page) -> String {
    let states = page.states.iter().map(|state| {
        let element = page.document.element(state.element);
        let json = state.json.expect("its states are inline").of(page.document.source);
        format!("let {}={};", element.value("id").unwrap_or_default(), packed(json))
    });
    let macros = page.definitions.iter().map(|definition| {
        let body = page.expressions[definition.expression].tree().expect("the game was linted");
        let parameters = definition.parameters.join(",");
        format!("const {}=({parameters})=>{};", definition.name, body.print(Layout::Compact))
    });
    states.chain(macros).collect()
}

/// An expression for the JSON. A long table without digits is shorter as letters and their counts, even gzipped.
fn packed(json: &str) -> String {
    const LONG: usize = 10_000;
    if json.len() < LONG || json.contains(|c: char| c.is_ascii_digit() || c == '\'' || c == '\\') {
        return json.into();
    }
    let runs = json.as_bytes().chunk_by(|one, other| one == other).map(|run| match run.len() {
        1 => char::from(run[0]).to_string(),
        count => format!("{}{count}", char::from(run[0])),
    });
    format!(
        r"JSON.parse('{}'.replace(/(\D)(\d+)/g,(_,letter,count)=>letter.repeat(count)))",
        String::from_iter(runs)
    )
}

/// Each binding and tap, as `scripts/binder.js` takes it.
fn wires(page: &Page, root: Element) -> Vec<String> {
    let code = page.expressions.iter().filter(|it| it.kind != ExpressionKind::Macro);
    let wires = code.map(|expression| {
        let tree = expression.tree().expect("the game was linted");
        let value = match &tree.kind {
            // A tap's object has whole states, which take the place of the old ones.
            Kind::Object(entries) => {
                let names =
                    entries.iter().filter_map(|[key, _]| Some(key.as_string()?.to_string()));
                format!("({{{}}}={})", Vec::from_iter(names).join(","), tree.print(Layout::Compact))
            }
            _ => tree.print(Layout::Compact),
        };
        let index = expression.element().index() - root.id.index();
        let property = expression.code.attribute.written_name().trim_matches(['[', ']']);
        format!("[{index},'{property}',()=>{value}]")
    });
    wires.collect()
}

/// The root's markup without AMP's attributes, and without the labels that the script sets.
fn markup(html: &str, root: Element) -> String {
    let of_amp = [root].into_iter().chain(root.descendants()).flat_map(|element| {
        let is_set = move |it: &Attribute| {
            it.starts_with("aria-") && element.has(&format!("[{}]", it.name()))
        };
        element.attributes().filter(move |it| it.is("on") || it.starts_with("[") || is_set(it))
    });
    let spans = of_amp.map(|it| Span::new(it.name_span.start() - 1, it.extent().end()));
    let definitions: Span = Span::new(0, root.start_tag().start());
    let removed = [definitions].into_iter().chain(spans);
    apply_edits(html, &Vec::from_iter(removed.map(|span| Edit::new(span, ""))))
}
