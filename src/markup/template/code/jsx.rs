//! JSX elements. Each start tag becomes a part of its own, since React escapes the text between.

use super::Reader;
use super::lexer::{Kind, Lexer, Token, is_word_byte};
use crate::markup::template::tree::Node;
use crate::text::Span;

const MAX_FAILED_ELEMENTS: usize = 32;

pub struct Element {
    name: Span,
    /// Each attribute's name and value. A spread has an empty name.
    attributes: Vec<(Span, Value)>,
    /// The elements and the code in braces.
    children: Vec<Token>,
}

enum Value {
    None,
    /// A string, with its quotes.
    Text(Span),
    Code(Vec<Token>),
}

impl Lexer<'_> {
    /// Reads a `<` as an element, or else as an operator. In TypeScript, `<T>(x) => …` begins like an element.
    pub fn element_or_operator(&mut self) -> Kind {
        let start = self.at;
        if self.failed_elements < MAX_FAILED_ELEMENTS
            && let Some(element) = self.element()
        {
            return element;
        }
        self.failed_elements += usize::from(self.at - start > 1000);
        self.at = if self.is_too_deep { self.source.len() } else { start + 1 };
        Kind::Operator
    }

    fn name(&mut self) -> Span {
        self.skip_while(|byte| is_word_byte(byte) || b"-.:".contains(&byte))
    }

    fn element(&mut self) -> Option<Kind> {
        self.at += 1;
        let mut element =
            Element { name: self.name(), attributes: Vec::new(), children: Vec::new() };
        loop {
            self.skip_space();
            match self.rest() {
                [b'/', b'>', ..] => break self.at += 2,
                [b'>', ..] => {
                    let children = self.descend().then(|| self.children()).flatten();
                    self.depth -= 1;
                    break element.children = children?;
                }
                _ => element.attributes.push(self.attribute()?),
            }
        }
        Some(Kind::Element(Box::new(element)))
    }

    fn attribute(&mut self) -> Option<(Span, Value)> {
        let name = self.name();
        self.skip_space();
        if !name.is_empty() {
            if !self.rest().starts_with(b"=") {
                return Some((name, Value::None));
            }
            self.at += 1;
            self.skip_space();
        }
        let start = self.at;
        let value = match self.rest() {
            [b'{', ..] => {
                self.at += 1;
                Value::Code(self.group())
            }
            [quote @ (b'"' | b'\''), rest @ ..] if !name.is_empty() => {
                self.at += memchr::memchr(*quote, rest)? + 2;
                Value::Text(Span::new(start, self.at))
            }
            _ => return None,
        };
        Some((name, value))
    }

    fn children(&mut self) -> Option<Vec<Token>> {
        let mut children = Vec::new();
        self.at += 1;
        loop {
            // JSX allows no `>` in text, so `<T>(x) => …` fails here.
            self.skip_while(|byte| !b"<{>".contains(&byte));
            let start = self.at;
            let kind = match self.rest() {
                [b'<', b'/', ..] => {
                    self.skip_past(">");
                    return Some(children);
                }
                [b'<', ..] => self.element()?,
                [b'{', ..] => {
                    self.at += 1;
                    Kind::Group(b'{', self.group())
                }
                [b'>', ..] if !self.source[..start].ends_with('=') => {
                    self.at += 1;
                    continue;
                }
                _ => return None,
            };
            children.push(Token { kind, span: Span::new(start, self.at), starts_line: false });
        }
    }
}

impl Reader<'_> {
    pub(super) fn element(&mut self, element: &Element) {
        let nodes = self.start_tag(element);
        self.parts.push(nodes);
        let is_state = element.name.of(self.source) == "amp-state";
        for child in &element.children {
            match &child.kind {
                Kind::Element(script) if is_state => self.state(element, script),
                Kind::Element(inner) => self.element(inner),
                // Its own strings are text, so they are dropped.
                Kind::Group(_, code) => drop(self.expression(code)),
                _ => {}
            }
        }
    }

    fn start_tag(&mut self, element: &Element) -> Vec<Node> {
        let at =
            |offset: usize, text: &'static str| Node::Escape(Span::sized(offset, 0), text.into());
        let mut nodes = vec![at(element.name.start(), "<"), Node::Text(element.name)];
        for (name, value) in &element.attributes {
            nodes.extend([at(name.start(), " "), Node::Text(*name)]);
            let value = match value {
                Value::None => continue,
                Value::Text(span) => Node::Text(*span),
                Value::Code(code) if name.is_empty() => {
                    nodes.extend(self.expression(code));
                    continue;
                }
                Value::Code(code) => Node::Quoted(self.expression(code)),
            };
            nodes.extend([at(name.end(), "="), value]);
        }
        nodes.push(at(element.name.end(), " />"));
        nodes
    }

    /// Makes a part of an `<amp-state>`, whose script gets its JSON as `dangerouslySetInnerHTML={{__html: …}}`.
    fn state(&mut self, state: &Element, script: &Element) {
        let json = script.attributes.iter().find_map(|(_, value)| {
            let Value::Code(code) = value else { return None };
            let [Token { kind: Kind::Group(b'{', object), .. }] = &code[..] else { return None };
            let is_html = self.text(object.first()?) == "__html";
            let json = object.get(2..).filter(|_| is_html)?;
            json.split(|token| self.text(token) == ",").next()
        });
        if let Some(json) = json {
            let markup = |text: &'static str| Node::Escape(state.name, text.into());
            let mut nodes = vec![markup("<amp-state id=x><script type=application/json>")];
            nodes.extend(self.expression(json));
            nodes.push(markup("</script></amp-state>"));
            self.parts.push(nodes);
        }
    }
}
