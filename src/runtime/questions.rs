//! What a test can ask of a session. A question fails if something that is not modelled may decide the answer.

use super::components::unknown_sender;
use super::dom::{DOCUMENT, LiveDom, NodeId, Selector};
use super::error::{NamedCause, SessionError, SessionResult, check_modelled};
use super::network::Request;
use super::session::Session;
use super::style::{Cause, Outcome};
use crate::expr::eval::Value;
use crate::text::wording::did_you_mean;
use std::rc::Rc;

impl Session {
    /// The first element that matches.
    pub fn query(&self, selector: &Selector) -> SessionResult<Option<NodeId>> {
        let first = self.matches(selector)?.first().copied();
        first.map(|node| self.check_certain(node).map(|()| node)).transpose()
    }

    /// The elements that match, in document order. None may only if its ids are no typos.
    pub fn query_all(&self, selector: &Selector) -> SessionResult<Vec<NodeId>> {
        let matches = self.matches(selector)?;
        matches.iter().try_for_each(|&node| self.check_certain(node))?;
        match selector.ids().find(|id| matches.is_empty() && !self.knows_id(id)) {
            Some(id) => {
                let id = format!("#{id}");
                Err(SessionError::UnknownId { suggestion: self.name_like(&id), id })
            }
            None => Ok(matches),
        }
    }

    /// Fails unless the element shows. `target` is how the caller names it.
    pub fn check_shows(&self, node: NodeId, target: &Selector) -> SessionResult {
        match self.sight().styles.shows(node) {
            Outcome::On => Ok(()),
            Outcome::Off(cause) => Err(SessionError::Hidden {
                target: target.text.clone(),
                cause: self.name_cause(node, cause),
            }),
            Outcome::Unknown(cause) => Err(SessionError::Unjudged(cause.rule)),
        }
    }

    /// The place among `nodes` of one that shows.
    pub fn one_that_shows(&self, nodes: &[NodeId]) -> SessionResult<Option<usize>> {
        let (sight, mut doubt) = (self.sight(), None);
        for (index, &node) in nodes.iter().enumerate() {
            match sight.styles.shows(node) {
                Outcome::On => return Ok(Some(index)),
                Outcome::Unknown(cause) => doubt = doubt.or(Some(cause.rule)),
                Outcome::Off(_) => {}
            }
        }
        doubt.map_or(Ok(None), |rule| Err(SessionError::Unjudged(rule)))
    }

    /// The text that shows in an element, with white space trimmed and collapsed.
    pub fn shown_text(&self, node: NodeId) -> SessionResult<String> {
        let (dom, sight) = (self.dom(), self.sight());
        // A gap can change what shows only within an element that is displayed, or by showing the element.
        let gap_of = |id: NodeId| {
            let gap = dom[id].gap.as_ref().filter(|_| !is_bare_picture(dom, id))?;
            let within = if gap.is_whole { dom.ancestors(id).nth(1).unwrap_or(id) } else { id };
            (!sight.styles.displays(within).is_off()).then_some(gap)
        };
        check_modelled(dom.subtree(node).find_map(gap_of))?;
        Ok(collapsed(&sight.shown_text(node).map_err(|cause| SessionError::Unjudged(cause.rule))?))
    }

    /// All the text in an element, shown or not, with white space trimmed and collapsed.
    pub fn whole_text(&self, node: NodeId) -> SessionResult<String> {
        let dom = self.dom();
        check_modelled(dom.subtree(node).find_map(|id| dom[id].gap.as_ref()))?;
        Ok(collapsed(&dom.text_content(node)))
    }

    /// The value of an expression, with the page's state and macros.
    pub fn state(&mut self, expression: &str) -> SessionResult<Value> {
        self.check_on_page()?;
        let compiled = self.sim.code.expression(expression);
        if let Some(setter) = self.sim.unknown_input(&compiled) {
            return Err(SessionError::Unmodelled { what: format!("state that {setter} sets") });
        }
        let failure = |error| SessionError::Evaluation { expression: expression.into(), error };
        self.sim.query(&compiled).map_err(failure)
    }

    /// The requests that the page has sent since it began to load, answered or not.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.sim.world.requests.iter().map(Rc::as_ref)
    }

    /// Fails if something that is not modelled may send requests to this address.
    pub fn check_senders(&self, address: &str) -> SessionResult {
        let sender = unknown_sender(self.dom(), address);
        sender.map_or(Ok(()), |name| {
            Err(SessionError::Unmodelled { what: format!("the requests of `{name}`") })
        })
    }

    /// The error for a selector that had to match something.
    pub fn no_match(&self, selector: &Selector) -> SessionError {
        SessionError::NoMatch {
            target: selector.text.clone(),
            suggestion: self.name_like(&selector.text),
        }
    }

    /// Offers an id or a class of the page that is spelt like this one.
    fn name_like(&self, name: &str) -> Option<String> {
        let dom = self.dom();
        let names = dom.subtree(DOCUMENT).flat_map(|id| {
            let classes = dom[id].classes().map(|class| format!(".{class}"));
            classes.chain(dom[id].get("id").map(|name| format!("#{name}")))
        });
        did_you_mean(name, Vec::from_iter(names).iter().map(String::as_str))
    }

    /// Whether it is a word of the page's source, or an element has had it as its id.
    fn knows_id(&self, id: &str) -> bool {
        let source = self.page().get().document.source;
        self.sim.rendered_ids.contains(id)
            || self.dom().by_id(id).is_some()
            || source
                .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
                .any(|word| word == id)
    }

    pub(super) fn name_cause(
        &self,
        node: NodeId,
        Cause { node: decided, rule }: Cause,
    ) -> NamedCause {
        NamedCause { outer: (decided != node).then(|| self.dom().selector_of(decided)), rule }
    }

    pub(super) fn check_on_page(&self) -> SessionResult {
        match &self.sim.world.destination {
            Some(url) => Err(SessionError::LeftPage { destination: url.to_string() }),
            None => Ok(()),
        }
    }

    fn matches(&self, selector: &Selector) -> SessionResult<Vec<NodeId>> {
        self.check_on_page()?;
        let dom = self.dom();
        let unmodelled = |what: &str| SessionError::Unmodelled { what: what.into() };
        let matches = selector
            .all(dom)
            .ok_or_else(|| unmodelled("a class or a state that AMP or the browser sets"))?;
        let names_image = selector
            .text
            .split(|c: char| c.is_whitespace() || ">+~,(.[:".contains(c))
            .any(|it| it == "img");
        if names_image && dom.subtree(DOCUMENT).any(|id| dom[id].is_any(&["amp-img", "amp-anim"])) {
            return Err(unmodelled("the `<img>` that AMP puts in a picture"));
        }
        if matches.is_empty() {
            check_modelled(dom.children(DOCUMENT).find_map(|html| dom[html].gap.as_ref()))?;
            // A component may make elements of its own, which a selector can name only by way of it.
            let ends = selector.text.match_indices([' ', '>']);
            for outer in
                ends.filter_map(|(end, _)| Selector::parse(&selector.text[..end])?.all(dom))
            {
                let mut around = outer.into_iter().flat_map(|id| dom.ancestors(id));
                check_modelled(around.find_map(|id| dom[id].gap.as_ref()))?;
            }
        }
        Ok(matches)
    }

    /// Fails if an element may be different, or not there, in a browser.
    fn check_certain(&self, node: NodeId) -> SessionResult {
        let dom = self.dom();
        let gap_of = |id| dom[id].gap.as_ref().filter(|gap| id != node || gap.is_whole);
        check_modelled(dom.ancestors(node).find_map(gap_of))
    }
}

/// Whatever else is unknown of it, it has no text.
fn is_bare_picture(dom: &LiveDom, id: NodeId) -> bool {
    dom[id].is("amp-img") && dom.text_content(id).trim().is_empty()
}

fn collapsed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
