//! A stable sort that survives any comparator.
//!
//! Pages often compare with `a > b`, which is no total order, so the result depends on which
//! pairs are compared. Below 64 items this compares the same pairs as V8 does.

use super::{EvalResult, Value};
use crate::expr::JsString;

const SHORT: usize = 64;

pub fn as_text(items: &[Value]) -> EvalResult {
    with_undefined_last(items, |defined| {
        if defined.len() < 2 {
            return Ok(defined);
        }
        let mut keyed: Vec<(JsString, Value)> = defined
            .into_iter()
            .map(|item| Ok((item.to_text()?, item)))
            .collect::<EvalResult<_>>()?;
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(keyed.into_iter().map(|(_, item)| item).collect())
    })
}

pub fn by(
    items: &[Value],
    mut is_before: impl FnMut(&Value, &Value) -> EvalResult<bool>,
) -> EvalResult {
    with_undefined_last(items, |defined| merge_sort(defined, &mut is_before))
}

fn with_undefined_last(
    items: &[Value],
    sort: impl FnOnce(Vec<Value>) -> EvalResult<Vec<Value>>,
) -> EvalResult {
    let mut sorted =
        sort(items.iter().filter(|item| !matches!(item, Value::Undefined)).cloned().collect())?;
    sorted.resize(items.len(), Value::Undefined);
    Value::array(sorted)
}

type IsBefore<'a> = dyn FnMut(&Value, &Value) -> EvalResult<bool> + 'a;

fn merge_sort(mut items: Vec<Value>, is_before: &mut IsBefore) -> EvalResult<Vec<Value>> {
    if items.len() < SHORT {
        insertion_sort(&mut items, is_before)?;
        return Ok(items);
    }
    let second_half = items.split_off(items.len() / 2);
    let mut left = merge_sort(items, is_before)?.into_iter().peekable();
    let mut right = merge_sort(second_half, is_before)?.into_iter().peekable();
    let mut merged = Vec::with_capacity(left.len() + right.len());
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        merged.extend(if is_before(b, a)? { right.next() } else { left.next() });
    }
    merged.extend(left.chain(right));
    Ok(merged)
}

/// Keeps the opening run, reversed if it falls, and inserts the rest by binary search.
fn insertion_sort(items: &mut [Value], is_before: &mut IsBefore) -> EvalResult<()> {
    let [first, second, ..] = &*items else { return Ok(()) };
    let falling = is_before(second, first)?;
    let mut run = 2;
    while run < items.len() && is_before(&items[run], &items[run - 1])? == falling {
        run += 1;
    }
    if falling {
        items[..run].reverse();
    }
    for next in run..items.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = usize::midpoint(low, high);
            if is_before(&items[next], &items[middle])? { high = middle } else { low = middle + 1 }
        }
        items[low..=next].rotate_right(1);
    }
    Ok(())
}
