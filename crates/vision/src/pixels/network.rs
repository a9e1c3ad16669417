//! A small convolutional network that classes a patch. `training/train.py` writes its weights.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch, f32x16, prelude::*};

use super::patch::{Patch, SIDE};

/// The channels that are summed at once.
const LANES: usize = 16;

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    // A bfloat16 is the upper half of an `f32`.
    let halves = include_bytes!("weights.bin").as_chunks().0.iter();
    let mut numbers = halves.map(|&half| f32::from_bits(u32::from(u16::from_le_bytes(half)) << 16));
    let mut layers = Vec::new();
    while numbers.len() > 0 {
        let [kernel, stride, padding, inputs, outputs] =
            [(); 5].map(|()| numbers.next().unwrap_or_default() as usize);
        let biases = numbers.by_ref().take(outputs).collect();
        let by_input = Vec::from_iter(numbers.by_ref().take(kernel * kernel * inputs * outputs));
        let of_lanes =
            |first| by_input.chunks(outputs).flat_map(move |row| &row[first..first + LANES]);
        let weights = (0..outputs).step_by(LANES).flat_map(of_lanes).copied().collect();
        layers.push(Layer { kernel, stride, padding, inputs, biases, weights });
    }
    layers
});

struct Layer {
    kernel: usize,
    stride: usize,
    padding: usize,
    inputs: usize,
    biases: Vec<f32>,
    /// By group of [`LANES`] outputs, then by row, column and channel of the input.
    weights: Vec<f32>,
}

/// A square of pixels, each with its channels side by side.
struct Plane {
    side: usize,
    values: Vec<f32>,
}

/// The outputs for a patch in a grid of this `contrast`, as `classes` lists them, and then the
/// height of its symbol.
pub(super) fn outputs(patch: &Patch, contrast: f32) -> Vec<f32> {
    dispatch!(Level::new(), simd => through(first_plane(patch, contrast), #[inline(always)] |layer, plane| layer.apply(simd, plane)))
}

fn first_plane(patch: &Patch, contrast: f32) -> Plane {
    let [own, relative] = patch.strength(contrast);
    let pixels = patch
        .ink
        .as_flattened()
        .iter()
        .map(|&ink| [ink, own, relative].map(|value| f32::from(value) / 64.0));
    Plane { side: SIDE, values: Vec::from_iter(pixels).into_flattened() }
}

#[inline(always)]
fn through(mut plane: Plane, apply: impl Fn(&Layer, &Plane) -> Plane) -> Vec<f32> {
    for (index, layer) in LAYERS.iter().enumerate() {
        if index > 0 {
            plane.values.iter_mut().for_each(|value| *value = value.max(0.0));
        }
        plane = apply(layer, &plane.padded(layer));
    }
    plane.values
}

impl Plane {
    fn padded(&self, &Layer { padding, inputs, .. }: &Layer) -> Self {
        let side = self.side + 2 * padding;
        let mut values = vec![0.0; side * side * inputs];
        for (y, row) in self.values.chunks(self.side * inputs).enumerate() {
            values[((y + padding) * side + padding) * inputs..][..row.len()].copy_from_slice(row);
        }
        Self { side, values }
    }
}

impl Layer {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, input: &Plane) -> Plane {
        let side = (input.side - self.kernel) / self.stride + 1;
        let mut output = Plane { side, values: vec![0.0; side * side * self.biases.len()] };
        // The sums of eight pixels fit only the registers of AVX-512.
        match (side * side).is_multiple_of(8) {
            true if S::f32s::LEN == LANES => self.convolve::<S, 8>(simd, input, &mut output),
            true => self.convolve::<S, 4>(simd, input, &mut output),
            false => self.convolve::<S, 1>(simd, input, &mut output),
        }
        output
    }

    /// Works out `N` pixels at a time, which share each load of weights.
    #[inline(always)]
    fn convolve<S: Simd, const N: usize>(&self, simd: S, input: &Plane, output: &mut Plane) {
        let (run, outputs) = (self.kernel * self.inputs, self.biases.len());
        let corner = |pixel: usize| {
            (pixel / output.side * input.side + pixel % output.side) * self.stride * self.inputs
        };
        let corners = Vec::from_iter((0..output.side * output.side).map(corner));
        let groups = self.weights.as_chunks::<LANES>().0.chunks(self.kernel * run);
        for (first, weights) in (0..outputs).step_by(LANES).zip(groups) {
            for pixel in (0..output.side * output.side).step_by(N) {
                let mut sums = [f32x16::from_slice(simd, &self.biases[first..][..LANES]); N];
                for (row, weights) in weights.chunks(run).enumerate() {
                    let start = |at: usize| corners[pixel + at] + row * input.side * self.inputs;
                    let mut runs = [&input.values[..0]; N];
                    for (at, values) in runs.iter_mut().enumerate() {
                        *values = &input.values[start(at)..][..weights.len()];
                    }
                    for (index, weights) in weights.iter().enumerate() {
                        let weights = f32x16::from_slice(simd, weights);
                        for (sum, values) in sums.iter_mut().zip(runs) {
                            *sum = weights.mul_add(values[index], *sum);
                        }
                    }
                }
                for (at, sum) in sums.iter().enumerate() {
                    sum.store_slice(&mut output.values[(pixel + at) * outputs + first..][..LANES]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    fn plainly(layer: &Layer, input: &Plane) -> Plane {
        let (side, outputs) = ((input.side - layer.kernel) / layer.stride + 1, layer.biases.len());
        let (run, count) = (layer.kernel * layer.inputs, layer.kernel.pow(2) * layer.inputs);
        let value = |index: usize| {
            let (y, x, channel) = (index / outputs / side, index / outputs % side, index % outputs);
            let term = |at: usize| {
                let pixel = (y * layer.stride + at / run) * input.side + x * layer.stride;
                layer.weights[(channel / LANES * count + at) * LANES + channel % LANES]
                    * input.values[pixel * layer.inputs + at % run]
            };
            layer.biases[channel] + (0..count).map(term).sum::<f32>()
        };
        Plane { side, values: (0..side * side * outputs).map(value).collect() }
    }

    #[test]
    fn vectors_give_the_plain_sums() {
        let mut rng = givens_core::testing::rng(1);
        for _ in 0..4 {
            let patch = Patch::of_tones(
                &[[0.0; SIDE]; SIDE].map(|row| row.map(|_| rng.random_range(0.0..255.0))),
            );
            let (fast, plain) =
                (outputs(&patch, 200.0), through(first_plane(&patch, 200.0), plainly));
            assert!(
                fast.len() == 64 && fast.iter().zip(&plain).all(|(a, b)| (a - b).abs() < 1e-2),
                "{fast:?} {plain:?}"
            );
        }
    }
}
