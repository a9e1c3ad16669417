//! An ISBN whose check digit is right.

use std::fmt;
use std::str::FromStr;

use super::bad_value::BadValue;

/// An ISBN of 13 digits or of 10. It keeps the publisher's hyphens, whose places vary by country.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Isbn(String);

impl fmt::Display for Isbn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ISBN {}", self.0)
    }
}

impl FromStr for Isbn {
    type Err = BadValue;

    /// `9780306406157`, `ISBN-13: 978-0-306-40615-7`, `0 8044 2957 x`.
    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.trim().to_uppercase();
        let number = ["ISBN-13", "ISBN-10", "ISBN"].iter().find_map(|word| text.strip_prefix(word));
        let is_separator = |found: char| found.is_whitespace() || "-:‐‑‒–—".contains(found);
        let groups = number.unwrap_or(&text).split(is_separator).filter(|group| !group.is_empty());
        let number = groups.collect::<Vec<_>>().join("-");
        let mut symbols: Vec<char> = number.chars().filter(|&symbol| symbol != '-').collect();
        let given = symbols.pop();
        let digits: Option<Vec<u32>> = symbols.iter().map(|symbol| symbol.to_digit(10)).collect();
        let check = match digits.as_deref() {
            Some(digits @ [9, 7, 8 | 9, ..]) if digits.len() == 12 => {
                let sum: u32 = digits.iter().zip([1, 3].repeat(6)).map(|(d, w)| d * w).sum();
                (10 - sum % 10) % 10
            }
            Some(digits) if digits.len() == 9 => {
                digits.iter().zip(1..).map(|(digit, weight)| digit * weight).sum::<u32>() % 11
            }
            _ => {
                return Err(BadValue::IsbnLength);
            }
        };
        let check = char::from_digit(check, 10).unwrap_or('X');
        if given != Some(check) {
            return Err(BadValue::CheckDigit { check });
        }
        Ok(Self(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_isbn_is_read_as_it_is_pasted() {
        for (text, printed) in [
            ("9780306406157", "ISBN 9780306406157"),
            ("ISBN-13: 978‑0‑306‑40615‑7 ", "ISBN 978-0-306-40615-7"),
            ("isbn 0 8044 2957 x", "ISBN 0-8044-2957-X"),
        ] {
            assert_eq!(text.parse::<Isbn>().unwrap().to_string(), printed);
        }
        for text in ["", "978030640615", "1230306406157", "97803064061X7", "4006381333931"] {
            assert!(
                text.parse::<Isbn>().unwrap_err().to_string().starts_with("give the 13"),
                "{text}"
            );
        }
    }

    #[test]
    fn every_single_wrong_digit_is_caught() {
        for right in ["9780306406157", "0306406152"] {
            for (index, digit) in (0..right.len()).flat_map(|i| ('0'..='9').map(move |d| (i, d))) {
                let typed = format!("{}{digit}{}", &right[..index], &right[index + 1..]);
                assert_eq!(typed.parse::<Isbn>().is_ok(), typed == right, "{typed}");
            }
        }
    }
}
