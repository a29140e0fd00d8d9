//! An email's extensions: each one's script, and whether they are those that it needs.

use super::draft::Draft;
use super::edits;
use super::fault::{Fault, Faults, Subject};
use super::tree::Tree;
use super::values::choices;
use crate::amp::scripts::Script;
use crate::markup::html::Element;
use crate::spec::email::TagSpec;
use crate::spec::email::extensions::{
    EXTENSIONS, ExtensionSpec, FOLDER, NEEDED_BY_ATTRIBUTE, SCRIPT,
};
use crate::text::search::has_word;
use crate::text::wording::{did_you_mean, nearest, quoted};
use crate::text::{Edit, Span};

const NAMING: [&str; 2] = ["custom-element", "custom-template"];

/// The name that a script gives its extension: in an attribute, or else in its address.
fn written_name(script: Element) -> String {
    let in_address = || match Script::at(&script.value("src")?) {
        Script::Extension { name, .. } => Some(name.to_owned()),
        _ => None,
    };
    NAMING
        .iter()
        .find_map(|it| script.value(it))
        .map(Into::into)
        .or_else(in_address)
        .unwrap_or_default()
}

/// The extension that a script is meant to load, even if its name is misspelt.
fn meant(script: Element) -> Option<&'static ExtensionSpec> {
    let name = written_name(script).to_ascii_lowercase();
    let src = script.value("src").unwrap_or_default();
    let is_in_address = |it: &&ExtensionSpec| src.contains(&format!("/{}-", it.name));
    EXTENSIONS.iter().find(|it| it.name == name).or_else(|| EXTENSIONS.iter().find(is_in_address))
}

fn is_unknown(script: Element, draft: &Draft) -> bool {
    let mut names = NAMING.iter().filter_map(|it| script.attribute(it));
    draft.has_unknown_attributes(script) || names.any(|it| draft.has_value(it.value_span))
}

fn address(extension: &ExtensionSpec, version: &str) -> String {
    format!("{FOLDER}{}-{version}.js", extension.name)
}

/// What is wrong with the name, the address or the text of an extension's script.
pub fn extension_fault(script: Element, draft: &Draft) -> Option<Fault> {
    if is_unknown(script, draft) {
        return None;
    }
    let Some(extension) = meant(script) else {
        let name = written_name(script);
        let help = did_you_mean(&name, EXTENSIONS.iter().map(|it| it.name));
        let text = format!("an email cannot load {}", quoted(&name));
        let span = NAMING.iter().find_map(|it| script.attribute(it)).map(|it| it.value_span);
        let fault = Fault::new(
            script,
            span.filter(|it| !it.is_empty()).unwrap_or(script.name_span()),
            text,
        );
        return Some(
            fault.help(help.unwrap_or_else(|| "remove the script, and what uses it".into())),
        );
    };
    let code = script.content();
    let has_code = !code.of(&draft.text).trim_ascii().is_empty() && !draft.has_value(code);
    let fault = naming_fault(script, extension)
        .or_else(|| address_fault(script, extension, draft))
        .or_else(|| {
            has_code.then(|| {
                Fault::on_tag(script, "an extension's script must be empty")
                    .help("remove what is in it")
            })
        });
    Some(fault?.about(Subject::Extension(extension.name)))
}

fn naming_fault(script: Element, extension: &ExtensionSpec) -> Option<Fault> {
    let ExtensionSpec { name, attribute: wanted, .. } = *extension;
    let right = format!("{wanted}=\"{name}\"");
    let wrong = NAMING.iter().filter(|it| **it != wanted).find_map(|it| script.attribute(it));
    let (span, edit) = match (script.attribute(wanted), wrong) {
        (Some(own), None) if own.value() == name => return None,
        (Some(own), None) => (own.name_span.to(own.value_span), edits::set_value(own, name)),
        (Some(_), Some(wrong)) => (wrong.name_span, edits::remove_attribute(wrong)),
        (None, Some(wrong)) => (wrong.name_span, Edit::new(wrong.name_span, wanted)),
        (None, None) => {
            (script.name_span(), Edit::new(edits::after_name(script), format!(" {right}")))
        }
    };
    let fault =
        Fault::new(script, span, format!("the script of {name} must name it in `{wanted}`"));
    Some(fault.help(format!("write `{right}`")).fix(format!("Write `{right}`"), [edit]))
}

fn address_fault(script: Element, extension: &ExtensionSpec, draft: &Draft) -> Option<Fault> {
    let src = script.attribute("src").filter(|it| !draft.has_value(it.value_span))?;
    let (value, name) = (src.value(), extension.name);
    let version =
        value.rsplit('-').next().and_then(|it| it.strip_suffix(".js").or(it.strip_suffix(".mjs")));
    let version = version
        .filter(|it| has_word(extension.versions, it) || has_word(extension.other_versions, it));
    if version.is_some_and(|it| !it.is_empty() && value == address(extension, it)) {
        return None;
    }
    let only =
        version.or(Some(extension.versions)).filter(|it| !it.is_empty() && !it.contains(' '));
    let right = only.map(|it| address(extension, it));
    let before = format!("`{FOLDER}{name}-");
    let fault =
        Fault::on_value(script, src, format!("an email cannot load {name} from this address"));
    Some(
        fault
            .help(format!("write {}", choices(only.unwrap_or(extension.versions), &before, ".js`")))
            .fix("Write its address", right.map(|it| edits::set_value(src, &it))),
    )
}

/// Reports each extension that is needed and not loaded, loaded and not needed, or loaded twice.
pub fn check_needs(tree: &Tree, faults: &mut Faults) {
    let draft = tree.draft;
    let source = draft.page.document.source;
    let is_script = |spec: &TagSpec| std::ptr::eq(spec, &SCRIPT);
    let scripts = tree.written().filter(|(node, _)| node.spec().is_some_and(is_script));
    let scripts = Vec::from_iter(scripts.map(|(_, script)| (meant(script), script)));
    let first_users = first_users(tree);
    let body = draft.page.document.first("body").map(|it| it.start_tag().start());
    let may_load_any = scripts.iter().any(|(_, script)| is_unknown(*script, draft))
        || (body.is_none() && !draft.is_closed)
        || draft.has_slot(Span::new(0, body.unwrap_or(source.len())));
    let may_use_any =
        !draft.is_closed || draft.has_slot(Span::new(body.unwrap_or(0), source.len()));
    for extension in EXTENSIONS {
        let name = extension.name;
        // Another branch names it, and a condition that chooses a script may well be the one that chooses its component.
        let is_sure =
            |element: &Element| draft.prints_always(element.start_tag()) || !draft.page.omits(name);
        let mut own =
            scripts.iter().filter(|(it, _)| it.is_some_and(|it| it.name == name)).map(|it| it.1);
        let user = first_users.iter().find(|(it, _)| *it == name).map(|it| it.1);
        match (own.next(), user) {
            (None, Some(user)) if !may_load_any && is_sure(&user) => {
                faults.add(missing(extension, user, tree))
            }
            (Some(script), None)
                if !extension.may_be_unused
                    && !may_use_any
                    && is_sure(&script)
                    && !is_misspelt(name, tree)
                    && !faults.has_one_on(script) =>
            {
                faults.add(
                    Fault::on_tag(
                        script,
                        format!("nothing uses {name}, so an email cannot load it"),
                    )
                    .help("remove the script")
                    .fix(
                        "Remove the script",
                        edits::remove_element(script, source).filter(|_| !draft.page.omits(name)),
                    ),
                )
            }
            (Some(first), _) if !extension.may_repeat => {
                let is_new = |it: &Element| {
                    !faults.has_one_on(*it) && !draft.is_doubtful(first.start_tag(), it.start_tag())
                };
                let repeated = Vec::from_iter(own.filter(is_new));
                faults.extend(repeated.into_iter().map(|script| {
                    let is_copy = script.value("src") == first.value("src")
                        && draft.prints_always(first.start_tag());
                    Fault::on_tag(script, format!("an email loads {name} only once"))
                        .label(first.name_span(), "the first script")
                        .help("remove one")
                        .fix(
                            "Remove the script",
                            edits::remove_element(script, source).filter(|_| is_copy),
                        )
                }));
            }
            _ => {}
        }
    }
}

/// Each extension that the email needs, with the first element that does.
fn first_users<'d>(tree: &Tree<'d>) -> Vec<(&'static str, Element<'d, 'd>)> {
    let (tag, attribute, by_attribute) = NEEDED_BY_ATTRIBUTE;
    let mut users: Vec<(&str, Element)> = Vec::new();
    for (node, element) in tree.written() {
        let needed = node.spec().and_then(|it| it.extension);
        let needed =
            needed.or_else(|| (element.is(tag) && element.has(attribute)).then_some(by_attribute));
        if let Some(name) = needed.filter(|name| users.iter().all(|(it, _)| it != name)) {
            users.push((name, element));
        }
    }
    users
}

/// Whether a refused tag is meant to be this component, whose script is then not at fault.
fn is_misspelt(name: &str, tree: &Tree) -> bool {
    tree.nodes().any(|node| node.spec().is_none() && nearest(node.name(), [name]).is_some())
}

fn missing(extension: &'static ExtensionSpec, user: Element, tree: &Tree) -> Fault {
    let ExtensionSpec { name, attribute, versions, .. } = *extension;
    let src = address(extension, versions.rsplit(' ').next().unwrap_or(versions));
    let script = format!("<script async {attribute}=\"{name}\" src=\"{src}\"></script>");
    let only = super::head::addition(tree, &script)
        .filter(|_| !versions.contains(' ') && !tree.draft.page.omits(name));
    Fault::on_tag(user, format!("this needs {name}, which the email does not load"))
        .help(format!("add `{script}` to the head"))
        .fix("Add the script", only)
        .about(Subject::Extension(name))
}
