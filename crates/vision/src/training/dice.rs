//! Random draws.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// Short names for the draws that every design is made of.
pub(super) trait Dice {
    fn between(&mut self, low: f64, high: f64) -> f64;
    fn chance(&mut self, of: f64) -> bool;
    fn pick<T: Copy>(&mut self, among: &[T]) -> T;

    /// At most `reach` either way, and more often little.
    fn near(&mut self, reach: f64) -> f64 {
        self.between(0.0, reach) - self.between(0.0, reach)
    }

    /// As often from 10 to 20 as from 20 to 40.
    fn scale(&mut self, low: f64, high: f64) -> f64 {
        self.between(low.ln(), high.ln()).exp()
    }

    fn letter(&mut self, among: &str) -> char {
        self.pick(among.as_bytes()).into()
    }
}

impl Dice for ChaCha8Rng {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.random::<f64>()
    }

    fn chance(&mut self, of: f64) -> bool {
        self.random_bool(of)
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.random_range(0..among.len())]
    }
}
