//! `<amp-image-lightbox>`, which shows the picture that was tapped and its caption.

use super::{Behaviour, ComponentResult, Handled, PICTURES, overlay};
use crate::runtime::dom::{LiveDom, NodeId};
use crate::runtime::event::{Invocation, Signal};
use crate::runtime::simulator::Simulator;

const CAPTION_CLASS: &str = "amp-image-lightbox-caption";

pub struct AmpImageLightbox;

impl Behaviour for AmpImageLightbox {
    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        let picture = &sim.world.dom[call.caller];
        if !picture.is_any(PICTURES) && !picture.is("img") {
            return Err(format!(
                "only a picture can open an image lightbox, and this is a `<{}>`",
                picture.name
            ));
        }
        if overlay::set_open(sim, node, true) {
            let dom = &mut sim.world.dom;
            let text = caption_of(dom, call.caller).map(|caption| dom.text_content(caption));
            let caption = caption_in(dom, node);
            dom.toggle_class(caption, "i-amphtml-empty", text.is_none());
            dom.set_text(caption, text.unwrap_or_default().into());
            dom[node].toggle("hidden", false);
        }
        Ok(())
    }

    fn hear(&self, sim: &mut Simulator, node: NodeId, _: NodeId, signal: Signal) -> Handled {
        if signal == Signal::Click {
            close(sim, node);
        }
        Handled::default()
    }
}

pub fn close(sim: &mut Simulator, node: NodeId) {
    if overlay::set_open(sim, node, false) {
        let dom = &mut sim.world.dom;
        let caption = caption_in(dom, node);
        dom.set_text(caption, "".into());
        dom[node].toggle("hidden", true);
    }
}

fn caption_of(dom: &LiveDom, picture: NodeId) -> Option<NodeId> {
    let figure = dom.closest(picture, |outer| outer.is("figure"));
    let in_figure =
        figure.and_then(|figure| dom.subtree(figure).find(|&id| dom[id].is("figcaption")));
    in_figure.or_else(|| dom.by_id(dom[picture].get("aria-describedby")?))
}

/// The element for the caption, which the lightbox makes as it first opens, with a button that closes it.
fn caption_in(dom: &mut LiveDom, node: NodeId) -> NodeId {
    dom.find(node, |inner| inner.has_class(CAPTION_CLASS)).pop().unwrap_or_else(|| {
        let container = dom.create(Some(node), "div", &[]);
        overlay::add_close_button(dom, node, "Close the lightbox");
        let id = format!("{}-caption", dom[node].get("id").unwrap_or_default());
        let classes = format!("{CAPTION_CLASS} i-amphtml-image-lightbox-caption");
        dom.create(Some(container), "div", &[("id", &id), ("class", &classes)])
    })
}
