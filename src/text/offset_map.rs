//! The way back from a derived text, such as a decoded one, to the text that it was made from.

/// Maps offsets between a derived text and its original. Between two anchors, both texts advance byte for byte.
#[derive(Clone, Default)]
pub struct OffsetMap {
    anchors: Vec<Anchor>,
}

#[derive(Clone, Copy, Default)]
struct Anchor {
    derived: u32,
    original: u32,
}

impl OffsetMap {
    /// Records that two offsets stand for the same place. Both must rise from call to call.
    pub fn anchor(&mut self, derived: usize, original: usize) {
        let last = self.anchors.last().copied().unwrap_or_default();
        if derived - last.derived as usize != original - last.original as usize {
            self.anchors.push(Anchor { derived: derived as u32, original: original as u32 });
        }
    }

    pub fn derived(&self, original: usize) -> usize {
        let passed = self.anchors.partition_point(|anchor| anchor.original as usize <= original);
        let last = self.anchors[..passed].last().copied().unwrap_or_default();
        let offset = last.derived as usize + original - last.original as usize;
        self.anchors.get(passed).map_or(offset, |next| offset.min(next.derived as usize))
    }

    pub fn original(&self, derived: usize) -> usize {
        let passed = self.anchors.partition_point(|anchor| anchor.derived as usize <= derived);
        let last = self.anchors[..passed].last().copied().unwrap_or_default();
        let offset = last.original as usize + derived - last.derived as usize;
        self.anchors.get(passed).map_or(offset, |next| offset.min(next.original as usize))
    }
}
