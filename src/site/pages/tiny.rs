//! The tiny editions, in which every byte counts. No config reaches them.

use super::pack::pack;
use super::squeeze;

pub fn tron() -> String {
    squeeze::markup(include_str!("../../../templates/tiny/tron.html"))
}

pub fn memory() -> String {
    let script = pack(&squeeze::script(include_str!("../../../templates/tiny/memory.js")));
    squeeze::markup(include_str!("../../../templates/tiny/memory.html"))
        .replace("{{ script }}", &script)
}
