//! Colours, with the contrast that WCAG defines.

use crate::config::{ConfigResult, Value};
use crate::text::wording::quoted;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|channel| {
            let level = f64::from(channel) / 255.0;
            if level <= 0.04045 { level / 12.92 } else { libm::pow((level + 0.055) / 1.055, 2.4) }
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    pub fn contrast(self, other: Self) -> f64 {
        let [a, b] = [self, other].map(|colour| colour.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    pub fn is_dark(self) -> bool {
        self.contrast(Self::WHITE) > self.contrast(Self::BLACK)
    }

    /// Black or white, whichever stands out more against it.
    pub fn opposite(self) -> Self {
        if self.is_dark() { Self::WHITE } else { Self::BLACK }
    }

    /// This colour, moved `percent` of the way to `other`.
    pub fn toward(self, other: Self, percent: u16) -> Self {
        Self([0, 1, 2].map(|channel| {
            ((u16::from(self.0[channel]) * (100 - percent)
                + u16::from(other.0[channel]) * percent
                + 50)
                / 100) as u8
        }))
    }

    pub fn read(value: Value) -> ConfigResult<Self> {
        let text = value.string()?;
        let digits: Option<Vec<u8>> = text
            .strip_prefix('#')
            .and_then(|hex| hex.chars().map(|c| Some(c.to_digit(16)? as u8)).collect());
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|digit| digit * 17))),
            Some(six @ [_, _, _, _, _, _]) => {
                Ok(Self([0, 2, 4].map(|at| six[at] * 16 + six[at + 1])))
            }
            _ => Err(value
                .error(format!("{} is not a hex colour", quoted(text)))
                .help("write one such as \"#0b6e4f\" or \"#c33\"")),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}
