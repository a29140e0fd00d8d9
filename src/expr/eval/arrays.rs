//! The methods of arrays.

use super::value::{Array, check_length};
use super::{Arguments, EvalError, EvalResult, Evaluator, Value, coerce, sort};
use crate::expr::{Call, Expr, Kind, Name};
use std::rc::Rc;

#[derive(Clone, Copy)]
struct Callback<'a> {
    parameters: &'a [Name],
    body: &'a Expr,
}

impl<'a> Callback<'a> {
    fn of(call: &'a Call) -> EvalResult<Self> {
        match call.arguments.first().map(|first| &first.kind) {
            Some(Kind::Arrow(parameters, body)) => Ok(Self { parameters, body }),
            _ => Err(EvalError::thrown(format!("`{}` needs an arrow function", call.name.text))),
        }
    }
}

impl<'a> Evaluator<'a> {
    fn call_back(&mut self, callback: Callback<'a>, values: &[Value]) -> EvalResult {
        self.with_locals(
            callback.parameters.iter().map(|name| &name.key),
            Arguments(values),
            callback.body,
        )
    }

    pub(super) fn array_method(
        &mut self,
        call: &'a Call,
        array: &Rc<Array>,
        arguments: Arguments,
    ) -> EvalResult {
        let items = array.items.as_slice();
        match &*call.name.text {
            name @ ("map" | "filter" | "some") => self.visit(name, Callback::of(call)?, array),
            "reduce" => self.reduce(Callback::of(call)?, array, arguments.0.get(1)),
            "sort" if arguments.given(0).is_some() => {
                let callback = Callback::of(call)?;
                sort::by(items, |a, b| {
                    Ok(self.call_back(callback, &[a.clone(), b.clone()])?.to_number()? < 0.0)
                })
            }
            "sort" => sort::as_text(items),
            "splice" => splice(items, arguments),
            "slice" => Value::array(arguments.slice(items)?.to_vec()),
            "concat" => concat(items, arguments),
            "join" => {
                let separator = arguments.given(0).map_or(Ok(",".into()), Value::to_text)?;
                coerce::join(items, &separator).map(Value::String)
            }
            "includes" => Ok(find(items, arguments, true)?.is_some().into()),
            "indexOf" => Ok(find(items, arguments, false)?.into()),
            "lastIndexOf" => Ok(find_last(items, arguments)?.into()),
            name => Err(EvalError::unsupported(name, &Value::Array(array.clone()))),
        }
    }

    fn visit(&mut self, method: &str, callback: Callback<'a>, array: &Rc<Array>) -> EvalResult {
        let mut kept = Vec::with_capacity(if method == "map" { array.items.len() } else { 0 });
        let mut weight = 0;
        for (index, item) in array.items.iter().enumerate() {
            let result = self
                .call_back(callback, &[item.clone(), index.into(), Value::Array(array.clone())])?;
            match method {
                "map" => {
                    weight += result.weight();
                    check_length(weight)?;
                    kept.push(result);
                }
                "filter" if result.is_truthy() => kept.push(item.clone()),
                "some" if result.is_truthy() => return Ok(true.into()),
                _ => {}
            }
        }
        if method == "some" { Ok(false.into()) } else { Value::array(kept) }
    }

    fn reduce(
        &mut self,
        callback: Callback<'a>,
        array: &Rc<Array>,
        initial: Option<&Value>,
    ) -> EvalResult {
        let mut items = array.items.iter().enumerate();
        let Some(first) = initial.or_else(|| Some(items.next()?.1)) else {
            return Err(EvalError::thrown("`reduce` of an empty array needs an initial value"));
        };
        items.try_fold(first.clone(), |total, (index, item)| {
            self.call_back(
                callback,
                &[total, item.clone(), index.into(), Value::Array(array.clone())],
            )
        })
    }
}

fn concat(items: &[Value], arguments: Arguments) -> EvalResult {
    let mut joined = items.to_vec();
    for argument in arguments.0 {
        match argument {
            Value::Array(array) => joined.extend_from_slice(&array.items),
            other => joined.push(other.clone()),
        }
        check_length(joined.len())?;
    }
    Value::array(joined)
}

/// The array after the change, not the items removed as in JavaScript.
pub(super) fn splice(items: &[Value], arguments: Arguments) -> EvalResult {
    let start = arguments.relative(0, items.len(), 0)?;
    let removed = match arguments.0 {
        [] => 0,
        [_] => usize::MAX,
        [_, count, ..] => count.to_integer()? as usize,
    };
    let inserted = arguments.0.get(2..).unwrap_or_default();
    Value::array(
        [&items[..start], inserted, &items[start.saturating_add(removed).min(items.len())..]]
            .concat(),
    )
}

fn find(items: &[Value], arguments: Arguments, nan_matches: bool) -> EvalResult<Option<usize>> {
    if items.is_empty() {
        return Ok(None);
    }
    let is_nan = |value: &Value| matches!(value, Value::Number(number) if number.is_nan());
    let (wanted, from) = (arguments.get(0), arguments.relative(1, items.len(), 0)?);
    let wants_nan = nan_matches && is_nan(wanted);
    Ok((from..items.len())
        .find(|&index| items[index].is(wanted) || (wants_nan && is_nan(&items[index]))))
}

fn find_last(items: &[Value], arguments: Arguments) -> EvalResult<Option<usize>> {
    if items.is_empty() {
        return Ok(None);
    }
    let from = arguments.0.get(1).map_or(Ok(f64::INFINITY), Value::to_integer)?;
    let end = if from < 0.0 { from + items.len() as f64 } else { from } + 1.0;
    Ok(items[..(end as usize).min(items.len())].iter().rposition(|item| item.is(arguments.get(0))))
}
