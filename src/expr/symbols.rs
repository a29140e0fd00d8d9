//! Names and short strings repeat from one expression to the next. Sharing their text saves two
//! allocations each time.

use super::JsString;
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

const SLOTS: usize = 1024;
const LONGEST_SHARED: usize = 48;

/// A text as it is written, and its value.
type Symbol = (Rc<str>, JsString);

pub fn name(text: &str) -> Symbol {
    shared(text, false)
}

/// `quoted` includes its quotes.
pub fn literal(quoted: &str) -> Symbol {
    shared(quoted, true)
}

fn shared(text: &str, is_literal: bool) -> Symbol {
    thread_local! {
        /// Names are in the even slots and literals in the odd ones. A newer one takes the slot.
        static RECENT: RefCell<Vec<Option<Symbol>>> = RefCell::new(vec![None; SLOTS]);
    }
    let new = || {
        let value =
            if is_literal { JsString::from_literal(&text[1..text.len() - 1]) } else { text.into() };
        (text.into(), value)
    };
    if text.len() > LONGEST_SHARED {
        return new();
    }
    let index = (FxBuildHasher.hash_one(text) as usize) << 1 | usize::from(is_literal);
    RECENT.with_borrow_mut(|recent| match &mut recent[index % SLOTS] {
        Some(known) if *known.0 == *text => known.clone(),
        slot => slot.insert(new()).clone(),
    })
}
