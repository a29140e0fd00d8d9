//! Names and short strings repeat from one expression to the next. Sharing them saves
//! allocations.

use super::JsString;
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

const SLOTS: usize = 1024;
const LONGEST_SHARED: usize = 48;

/// A text as it is written, and its value.
#[derive(Debug)]
pub struct Symbol {
    pub text: Box<str>,
    /// For a name, that is its key into state.
    pub key: JsString,
}

pub fn name(text: &str) -> Rc<Symbol> {
    shared(text, false)
}

/// `quoted` includes its quotes.
pub fn literal(quoted: &str) -> Rc<Symbol> {
    shared(quoted, true)
}

fn shared(text: &str, is_literal: bool) -> Rc<Symbol> {
    thread_local! {
        /// Names are in the even slots and literals in the odd ones. A newer one takes the slot.
        static RECENT: RefCell<[Option<Rc<Symbol>>; SLOTS]> =
            const { RefCell::new([const { None }; SLOTS]) };
    }
    if text.len() > LONGEST_SHARED {
        return new(text, is_literal);
    }
    let index = (FxBuildHasher.hash_one(text) as usize) << 1 | usize::from(is_literal);
    RECENT.with_borrow_mut(|recent| match &mut recent[index % SLOTS] {
        Some(known) if *known.text == *text => known.clone(),
        slot => slot.insert(new(text, is_literal)).clone(),
    })
}

#[inline(never)]
fn new(text: &str, is_literal: bool) -> Rc<Symbol> {
    let key =
        if is_literal { JsString::from_literal(&text[1..text.len() - 1]) } else { text.into() };
    Rc::new(Symbol { text: text.into(), key })
}
