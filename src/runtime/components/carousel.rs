//! `<amp-carousel>`, in versions 0.1 and 0.2. No time passes, so it never advances by itself.

use super::{Behaviour, ComponentResult, Handled};
use crate::expr::eval::Value;
use crate::runtime::bindings::as_text;
use crate::runtime::dom::{Gap, LiveDom, LiveNode, NodeId};
use crate::runtime::event::{Event, Invocation, Key, Signal, Trust};
use crate::runtime::simulator::{Simulator, Wait};
use crate::text::wording::quoted;

pub const BUTTON_CLASS: &str = "amp-carousel-button";
const SLIDE_CLASS: &str = "amp-carousel-slide";

/// One of the two buttons that move a carousel.
#[derive(Clone, Copy)]
struct Arrow {
    class: &'static str,
    is_next: bool,
}

const ARROWS: [Arrow; 2] = [
    Arrow { class: "amp-carousel-button-prev", is_next: false },
    Arrow { class: "amp-carousel-button-next", is_next: true },
];

pub struct AmpCarousel;

fn is_second_version(sim: &Simulator) -> bool {
    sim.script_version("amp-carousel") != Some("0.1")
}

/// Whether a carousel shows one slide at a time. Otherwise it shows a strip, and has no events.
fn has_slides(node: &LiveNode) -> bool {
    node.get("type") == Some("slides")
}

impl Behaviour for AmpCarousel {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        let is_second = is_second_version(sim);
        let dom = &mut sim.world.dom;
        let slides = dom.take_children(node, super::is_content);
        let outer = if is_second { dom.create(Some(node), "div", &[]) } else { node };
        let strip = dom.create(Some(outer), "div", &[]);
        for &slide in &slides {
            let wrapper =
                if has_slides(&dom[node]) { dom.create(Some(strip), "div", &[]) } else { strip };
            dom.toggle_class(slide, SLIDE_CLASS, true);
            dom.toggle_class(slide, "amp-scrollable-carousel-slide", wrapper == strip);
            dom.append(wrapper, slide);
        }
        let class = [("class", "i-amphtml-carousel-arrows")];
        let arrows = if is_second { dom.create(Some(outer), "div", &class) } else { node };
        for Arrow { class, .. } in ARROWS {
            dom.create(
                Some(arrows),
                "div",
                &[("class", &format!("{BUTTON_CLASS} {class}")), ("tabindex", "0")],
            );
        }
        let first =
            dom[node].number("slide").filter(|_| is_second).map_or(0, |slide| slide as usize);
        dom[node].component.carousel.slides = slides;
        show(dom, node, first);
        sim.world.awaiting_layout.push(node);
        Ok(())
    }

    /// The first version goes back to its first slide. One that started elsewhere may end up anywhere.
    fn put_away(&self, sim: &mut Simulator, node: NodeId) {
        if !is_second_version(sim) {
            let dom = &mut sim.world.dom;
            show(dom, node, 0);
            let what = "the slide at which a carousel reopens".into();
            dom[node].gap =
                dom[node].component.carousel.is_preset.then_some(Gap { what, is_whole: false });
        }
    }

    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        let trust = if call.event.trust == Trust::Low && is_second_version(sim) {
            Trust::Low
        } else {
            Trust::High
        };
        match call.argument("index").filter(|_| call.method == "goToSlide") {
            Some(index) => go_to(sim, node, index, trust),
            None => Ok(()),
        }
    }

    fn attribute_changed(
        &self,
        sim: &mut Simulator,
        node: NodeId,
        name: &str,
        value: &Value,
    ) -> ComponentResult {
        let trust = if is_second_version(sim) { Trust::Low } else { Trust::High };
        if name == "slide" { go_to(sim, node, value, trust) } else { Ok(()) }
    }

    fn hear(&self, sim: &mut Simulator, node: NodeId, target: NodeId, signal: Signal) -> Handled {
        let dom = &sim.world.dom;
        let is_own = dom.closest(target, |outer| outer.is("amp-carousel")) == Some(node);
        let is_enter = signal == Signal::Key(Key::Enter) && !is_second_version(sim);
        let is_press = is_own && (signal == Signal::Click || is_enter);
        let arrow = ARROWS.iter().find(|arrow| is_press && dom[target].has_class(arrow.class));
        if let Some(index) = arrow.and_then(|arrow| neighbour(&dom[node], arrow.is_next)) {
            go_to(sim, node, &index.into(), Trust::High).ok();
        }
        Handled::default()
    }
}

fn neighbour(carousel: &LiveNode, is_next: bool) -> Option<usize> {
    let count = carousel.component.carousel.slides.len();
    let index = carousel.component.carousel.current
        + if is_next { count + 1 } else { count.checked_sub(1)? };
    let loops = count > 1 && (carousel.has("loop") || carousel.has("autoplay"));
    (loops || (count..2 * count).contains(&index)).then(|| index % count)
}

fn show(dom: &mut LiveDom, carousel: NodeId, index: usize) {
    dom[carousel].component.carousel.current = index;
    if !has_slides(&dom[carousel]) {
        return;
    }
    for (own, slide) in dom[carousel].component.carousel.slides.clone().into_iter().enumerate() {
        dom[slide].set("aria-hidden", &(own != index).to_string());
    }
    for Arrow { class, is_next } in ARROWS {
        let is_at_end = neighbour(&dom[carousel], is_next).is_none();
        if let Some(button) = dom.find(carousel, |node| node.has_class(class)).pop() {
            dom.toggle_class(button, "amp-disabled", is_at_end);
        }
    }
}

fn go_to(sim: &mut Simulator, node: NodeId, wanted: &Value, trust: Trust) -> ComponentResult {
    let is_second = is_second_version(sim);
    sim.world.dom[node].gap.take_if(|gap| !gap.is_whole);
    let carousel = &sim.world.dom[node];
    // The first version reads the index as text, so null and true are no numbers to it.
    let number =
        if is_second { wanted.to_number().ok() } else { as_text(wanted).trim().parse().ok() };
    let count = carousel.component.carousel.slides.len() as f64;
    let index = match number.map(f64::trunc).filter(|index| (0.0..count).contains(index)) {
        _ if !has_slides(carousel) => return Ok(()),
        Some(index) if index as usize != carousel.component.carousel.current => index as usize,
        None if !is_second => {
            return Err(format!("the carousel has no slide {}", quoted(&as_text(wanted))));
        }
        _ => return Ok(()),
    };
    let is_laid_out = carousel.component.is_laid_out;
    let arrive = move |sim: &mut Simulator| {
        if sim.world.dom[node].component.carousel.current != index {
            show(&mut sim.world.dom, node, index);
            if is_laid_out {
                sim.trigger(node, Event::new("slideChange", trust).with([("index", index.into())]));
            } else {
                sim.world.dom[node].component.carousel.is_preset = true;
            }
        }
    };
    // The second version scrolls there.
    if is_second {
        sim.later(Wait::Timer, arrive);
    } else {
        arrive(sim);
    }
    Ok(())
}
