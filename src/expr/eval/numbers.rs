//! The methods of numbers.

use super::{Arguments, EvalError, EvalResult, Value};
use crate::spec::builtins::{self, Receiver};
use std::ops::RangeInclusive;

pub(super) fn call(name: &str, number: f64, arguments: Arguments) -> EvalResult {
    if builtins::find(Receiver::Number, name).is_none() {
        return Err(EvalError::unsupported(name, &number.into()));
    }
    let argument = arguments.given(0).map(Value::to_integer).transpose()?;
    let within = |range: RangeInclusive<u8>, default: u8| match argument {
        None => Ok(default),
        Some(value) if value == f64::from(value as u8) && range.contains(&(value as u8)) => {
            Ok(value as u8)
        }
        Some(_) => Err(EvalError::thrown(format!(
            "the argument of `{name}` must be from {} to {}",
            range.start(),
            range.end()
        ))),
    };
    let finite = number.is_finite();
    let magnitude = number.abs();
    let text = match name {
        "toFixed" => Some(within(0..=100, 0)?)
            .filter(|_| magnitude < 1e21)
            .map(|places| fixed(magnitude, places.into())),
        "toString" => Some(within(2..=36, 10)?)
            .filter(|&radix| finite && radix != 10)
            .map(|radix| in_radix(magnitude, radix.into())),
        "toExponential" if finite && argument.is_none() => {
            Some(Decimal::parse(&format!("{magnitude:e}")).exponential())
        }
        "toExponential" if finite => Some(
            Decimal::exact(magnitude).rounded(usize::from(within(0..=100, 0)?) + 1).exponential(),
        ),
        "toPrecision" if finite && argument.is_some() => {
            Some(precise(magnitude, within(1..=100, 1)?.into()))
        }
        _ => None,
    };
    match text {
        Some(text) => Ok(format!("{}{text}", if number < 0.0 { "-" } else { "" }).as_str().into()),
        None => Value::from(number).to_text().map(Value::String),
    }
}

/// Digits, the first of which stands for 10^exponent.
struct Decimal {
    digits: Vec<u8>,
    exponent: isize,
}

impl Decimal {
    /// Every digit of the number. Rust rounds a tie to even and JavaScript up, so we round it here.
    fn exact(magnitude: f64) -> Self {
        const MAX_DIGITS: usize = 767;
        Self::parse(&format!("{magnitude:.MAX_DIGITS$e}"))
    }

    fn parse(scientific: &str) -> Self {
        let (mantissa, exponent) = scientific.split_once('e').expect("formatted with an exponent");
        Self {
            digits: mantissa.bytes().filter(u8::is_ascii_digit).collect(),
            exponent: exponent.parse().expect("an integer"),
        }
    }

    fn rounded(mut self, length: usize) -> Self {
        let rounds_up = self.digits[length] >= b'5';
        self.digits.truncate(length);
        if rounds_up {
            let last = self.digits.iter().rposition(|&digit| digit != b'9');
            self.digits[last.map_or(0, |at| at + 1)..].fill(b'0');
            match last {
                Some(at) => self.digits[at] += 1,
                None => {
                    self.digits.insert(0, b'1');
                    self.digits.truncate(length.max(1));
                    self.exponent += 1;
                }
            }
        }
        self
    }

    fn positional(&self, places: isize) -> String {
        let digit = |power: isize| {
            usize::try_from(self.exponent - power)
                .ok()
                .and_then(|at| self.digits.get(at))
                .map_or('0', |&digit| digit.into())
        };
        let whole: String = (0..=self.exponent.max(0)).rev().map(digit).collect();
        let fraction: String = (-places..0).rev().map(digit).collect();
        if places == 0 { whole } else { format!("{whole}.{fraction}") }
    }

    fn exponential(self) -> String {
        let (exponent, places) = (self.exponent, self.digits.len() as isize - 1);
        format!("{}e{exponent:+}", Self { exponent: 0, ..self }.positional(places))
    }
}

fn fixed(magnitude: f64, places: isize) -> String {
    let exact = Decimal::exact(magnitude);
    match usize::try_from(exact.exponent + 1 + places) {
        Ok(length) => exact.rounded(length).positional(places),
        Err(_) => exact.positional(places),
    }
}

fn precise(magnitude: f64, precision: isize) -> String {
    let rounded = Decimal::exact(magnitude).rounded(precision as usize);
    if (-6..precision).contains(&rounded.exponent) {
        rounded.positional(precision - 1 - rounded.exponent)
    } else {
        rounded.exponential()
    }
}

/// A number's digits in another base. The standard leaves them to the engine, and V8 stops once they identify it.
fn in_radix(magnitude: f64, radix: u32) -> String {
    let base = f64::from(radix);
    let (mut whole, mut rest) = (magnitude.trunc(), magnitude.fract());
    let mut slack = ((magnitude.next_up() - magnitude) / 2.0).max(0f64.next_up());
    let mut fraction: Vec<u32> = Vec::new();
    while rest >= slack {
        (rest, slack) = (rest * base, slack * base);
        let digit = rest as u32;
        fraction.push(digit);
        rest = rest.fract();
        if (rest > 0.5 || (rest == 0.5 && digit % 2 == 1)) && rest + slack > 1.0 {
            while fraction.pop_if(|digit| *digit + 1 == radix).is_some() {}
            match fraction.last_mut() {
                Some(digit) => *digit += 1,
                None => whole += 1.0,
            }
            break;
        }
    }
    let mut integer: Vec<u32> = Vec::new();
    while whole / base >= 2f64.powi(53) {
        whole /= base;
        integer.push(0);
    }
    while whole > 0.0 || integer.is_empty() {
        let digit = whole % base;
        integer.push(digit as u32);
        whole = (whole - digit) / base;
    }
    let symbol = |digit: &u32| char::from_digit(*digit, radix);
    let point = (!fraction.is_empty()).then_some('.');
    integer
        .iter()
        .rev()
        .filter_map(symbol)
        .chain(point)
        .chain(fraction.iter().filter_map(symbol))
        .collect()
}
