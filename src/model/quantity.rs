//! Exact Kubernetes resource quantities.
//!
//! Upstream: `staging/src/k8s.io/apimachinery/pkg/api/resource/quantity.go`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const NANO: i128 = 1_000_000_000;
const NANOS_PER_MILLI: i128 = 1_000_000;
/// The API server caps a quantity at the largest `i64`.
const MAX_NANOS: i128 = i64::MAX as i128 * NANO;
const BINARY_SUFFIXES: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const DECIMAL_SUFFIXES: [(&str, i32); 10] = [
    ("n", -9),
    ("u", -6),
    ("m", -3),
    ("", 0),
    ("k", 3),
    ("M", 6),
    ("G", 9),
    ("T", 12),
    ("P", 15),
    ("E", 18),
];

/// An amount such as `250m` or `1.5Gi`, held exactly in billionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Quantity(i128);

/// Text that is not a quantity.
#[derive(Debug, thiserror::Error)]
#[error("invalid quantity {text:?}: {}", advice(text))]
pub struct InvalidQuantity {
    text: String,
}

impl Quantity {
    /// A whole number of units.
    pub const fn from_units(units: i64) -> Self {
        Self(units as i128 * NANO)
    }

    /// A whole number of thousandths.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis as i128 * NANOS_PER_MILLI)
    }

    /// Whole units, rounded up.
    pub fn units(self) -> i64 {
        divide_up(self.0, NANO)
    }

    /// Thousandths, rounded up.
    pub fn millis(self) -> i64 {
        divide_up(self.0, NANOS_PER_MILLI)
    }

    pub(crate) fn approximate(self) -> f64 {
        self.0 as f64 / NANO as f64
    }

    pub(crate) fn is_negative(self) -> bool {
        self.0 < 0
    }

    /// Rounded up to a thousandth, as the API server stores a pod's resources.
    pub(crate) fn rounded_to_millis(self) -> Self {
        Self((self.0 + NANOS_PER_MILLI - 1).div_euclid(NANOS_PER_MILLI) * NANOS_PER_MILLI)
    }
}

fn divide_up(nanos: i128, by: i128) -> i64 {
    (nanos + by - 1)
        .div_euclid(by)
        .clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

impl std::ops::Add for Quantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0).clamp(-MAX_NANOS, MAX_NANOS))
    }
}

impl std::ops::Sub for Quantity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self((self.0 - other.0).clamp(-MAX_NANOS, MAX_NANOS))
    }
}

/// Splits unsigned text into its number and its suffix.
fn split_number(text: &str) -> (&str, &str) {
    let suffix_start = text.find(|c: char| !c.is_ascii_digit() && c != '.');
    text.split_at(suffix_start.unwrap_or(text.len()))
}

/// What a suffix multiplies by: `factor` times ten to the power of `exponent`.
struct Scale {
    factor: i128,
    exponent: i32,
}

impl Scale {
    fn of_suffix(suffix: &str) -> Option<Self> {
        if let Some(index) = BINARY_SUFFIXES.iter().position(|&binary| binary == suffix) {
            return Some(Self {
                factor: 1 << (10 * (index + 1)),
                exponent: 0,
            });
        }
        for (decimal, exponent) in DECIMAL_SUFFIXES {
            if decimal == suffix {
                return Some(Self {
                    factor: 1,
                    exponent,
                });
            }
        }
        let exponent: i16 = suffix.strip_prefix(['e', 'E'])?.parse().ok()?;
        Some(Self {
            factor: 1,
            exponent: exponent.into(),
        })
    }
}

fn parse_nanos(text: &str) -> Option<i128> {
    let (number, suffix) = split_number(text.strip_prefix(['+', '-']).unwrap_or(text));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if fraction.contains('.') || (whole.is_empty() && fraction.is_empty()) {
        return None;
    }
    let scale = Scale::of_suffix(suffix)?;
    // Digits past the eighteenth decimal are far below a billionth of any suffix in use.
    let fraction = fraction.trim_end_matches('0');
    let fraction = &fraction[..fraction.len().min(18)];
    let mut mantissa = 0i128;
    for digit in whole.bytes().chain(fraction.bytes()) {
        mantissa = mantissa
            .saturating_mul(10)
            .saturating_add((digit - b'0').into());
    }
    let value = mantissa.saturating_mul(scale.factor).unsigned_abs();
    // The power of ten that turns `value` into billionths.
    let exponent = scale.exponent + 9 - fraction.len() as i32;
    let power = 10u128.saturating_pow(exponent.unsigned_abs());
    let nanos = if exponent >= 0 {
        value.saturating_mul(power)
    } else {
        value.div_ceil(power)
    };
    let nanos = nanos.min(MAX_NANOS.unsigned_abs()) as i128;
    Some(if text.starts_with('-') { -nanos } else { nanos })
}

fn advice(text: &str) -> String {
    let (number, suffix) = split_number(text.trim());
    let suffix = suffix.trim().to_ascii_uppercase();
    match suffix.trim_end_matches('B').trim_end_matches('I') {
        "K" if !number.is_empty() => format!("write {number}k or {number}Ki"),
        unit @ ("M" | "G" | "T" | "P" | "E") if !number.is_empty() => {
            format!("write {number}{unit} or {number}{unit}i")
        }
        _ => "write a number with an optional suffix, such as 2, 500m, 3G or 3Gi".into(),
    }
}

impl FromStr for Quantity {
    type Err = InvalidQuantity;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_nanos(text.trim())
            .map(Self)
            .ok_or_else(|| InvalidQuantity { text: text.into() })
    }
}

/// The shortest exact spelling.
impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 {
            return f.write_str("0");
        }
        let binary = (1..)
            .zip(BINARY_SUFFIXES)
            .map(|(power, suffix)| (NANO << (10 * power), suffix));
        let decimal = DECIMAL_SUFFIXES
            .map(|(suffix, exponent)| (10i128.pow((exponent + 9).unsigned_abs()), suffix));
        let exact = binary.chain(decimal).filter(|(unit, _)| self.0 % unit == 0);
        // The largest unit that divides the amount gives the shortest text.
        let (unit, suffix) = exact.max().unwrap_or((1, "n"));
        write!(f, "{}{suffix}", self.0 / unit)
    }
}

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(QuantityVisitor)
    }
}

struct QuantityVisitor;

impl de::Visitor<'_> for QuantityVisitor {
    type Value = Quantity;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a quantity, such as 500m or 3Gi")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Quantity, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, units: i64) -> Result<Quantity, E> {
        Ok(Quantity::from_units(units))
    }

    fn visit_u64<E: de::Error>(self, units: u64) -> Result<Quantity, E> {
        Ok(Quantity::from_units(units.try_into().unwrap_or(i64::MAX)))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Quantity, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_unit<E: de::Error>(self) -> Result<Quantity, E> {
        Ok(Quantity::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Quantity {
        text.parse().unwrap()
    }

    #[test]
    fn reads_every_notation_and_rounds_up() {
        assert_eq!(parse("0.25").millis(), 250);
        assert_eq!(parse("100u").millis(), 1);
        assert_eq!(parse("15.5Gi").units(), 16_642_998_272);
        assert_eq!(parse("1e9").units(), 1_000_000_000);
        assert_eq!(parse("1E").units(), 1_000_000_000_000_000_000);
        assert_eq!(parse("1500m").units(), 2);
        assert_eq!(parse("1e999").units(), i64::MAX);
        assert_eq!(parse("1e-999"), parse("1n"));
    }

    #[test]
    fn a_wrong_unit_gets_a_suggestion() {
        let message = "3GB".parse::<Quantity>().unwrap_err().to_string();
        assert_eq!(message, "invalid quantity \"3GB\": write 3G or 3Gi");
        for text in ["", "Gi", "1.2.3", "1 Gi", "1K", "1e", "--1"] {
            assert!(text.parse::<Quantity>().is_err(), "{text}");
        }
    }

    #[test]
    fn printing_loses_nothing() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let suffix = ["n", "m", "", "k", "M", "Ki", "Gi", "Ei", "e3"][dice.usize(..9)];
            let quantity = parse(&format!(
                "{}.{}{suffix}",
                dice.i32(-9999..9999),
                dice.u8(..)
            ));
            assert_eq!(parse(&quantity.to_string()), quantity);
        }
    }
}
