//! One launch of one kernel: its shape, its arguments and the right answer.

use std::fmt::Debug;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use bytemuck::Pod;

/// An array that a kernel's argument and its reference function share.
pub type Data<T> = Arc<Vec<T>>;

/// A number in a kernel's output. `f64` holds each exactly.
pub trait Element: Pod + Into<f64> + Debug + Send + Sync {}
impl<T: Pod + Into<f64> + Debug + Send + Sync> Element for T {}

/// A `half`, as its bits.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Half(u16);

// SAFETY: it is a `u16`.
unsafe impl bytemuck::Zeroable for Half {}
// SAFETY: as above.
unsafe impl Pod for Half {}

impl From<half::f16> for Half {
    fn from(number: half::f16) -> Self {
        Self(number.to_bits())
    }
}

impl From<Half> for f64 {
    fn from(number: Half) -> Self {
        half::f16::from_bits(number.0).to_f64()
    }
}

/// An array of any element type.
pub trait Bytes {
    fn bytes(&self) -> &[u8];
}

impl<T: Pod> Bytes for Vec<T> {
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }
}

pub enum Argument {
    Value(Vec<u8>),
    /// Local memory of so many bytes.
    Local(usize),
    Input(Arc<dyn Bytes>),
    /// The buffer that is checked, of so many bytes. It starts as all ones: NaN, or -1.
    Output(usize),
    /// The buffer that is checked, set to these contents before every launch.
    Updated(Arc<dyn Bytes>),
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub groups: [u32; 3],
    pub group_size: [u32; 3],
}

/// Says what is wrong with an output, if anything.
pub type Verifier = Box<dyn Fn(&[u8]) -> Result<()>>;

pub struct Case {
    pub shape: Shape,
    pub arguments: Vec<Argument>,
    /// Works out the right answer, which takes far longer than the kernel does.
    pub reference: Box<dyn FnOnce() -> Verifier>,
}

/// A [`Case`] that still lacks its right answer.
pub struct Launch {
    shape: Shape,
    arguments: Vec<Argument>,
    output_bytes: usize,
}

/// The tolerance of results that every runtime must get to the bit.
pub const EXACT: f64 = 0.0;

impl Launch {
    /// Enough whole groups to cover `items`.
    pub fn over<const N: usize>(items: [usize; N], group_size: [usize; N]) -> Self {
        let mut shape = Shape { groups: [1; 3], group_size: [1; 3] };
        for axis in 0..N {
            shape.groups[axis] = items[axis].div_ceil(group_size[axis]) as u32;
            shape.group_size[axis] = group_size[axis] as u32;
        }
        Self { shape, arguments: Vec::new(), output_bytes: 0 }
    }

    fn with(mut self, argument: Argument) -> Self {
        self.arguments.push(argument);
        self
    }

    pub fn value(self, value: impl Pod) -> Self {
        self.with(Argument::Value(bytemuck::bytes_of(&value).to_vec()))
    }

    /// An `int` or `uint` argument for each value.
    pub fn ints<const N: usize>(self, values: [usize; N]) -> Self {
        values.into_iter().fold(self, |launch, value| launch.value(value as u32))
    }

    pub fn local<T>(self, count: usize) -> Self {
        self.with(Argument::Local(count * size_of::<T>()))
    }

    pub fn input<T: Pod>(self, data: &Data<T>) -> Self {
        self.with(Argument::Input(data.clone()))
    }

    pub fn output<T>(self, count: usize) -> Self {
        let output_bytes = count * size_of::<T>();
        Self { output_bytes, ..self }.with(Argument::Output(output_bytes))
    }

    pub fn updated<T: Pod>(self, data: &Data<T>) -> Self {
        Self { output_bytes: data.bytes().len(), ..self }.with(Argument::Updated(data.clone()))
    }

    /// Expects `at(i)` at each index. The tolerance is relative above 1, and absolute below.
    pub fn expect<T: Element>(
        self,
        tolerance: f64,
        at: impl Fn(usize) -> T + Sync + 'static,
    ) -> Case {
        self.expect_rows(tolerance, 1, move |i, row| row[0] = at(i))
    }

    /// Like [`Self::expect`], where `fill(r, row)` gives a row of `length` values, from zeros.
    pub fn expect_rows<T: Element>(
        self,
        tolerance: f64,
        length: usize,
        fill: impl Fn(usize, &mut [T]) + Sync + 'static,
    ) -> Case {
        let count = self.output_bytes / size_of::<T>();
        let reference = move || -> Verifier {
            let expected = tabulate(count, length, &fill);
            Box::new(move |output| compare(output, &expected, tolerance))
        };
        Case { shape: self.shape, arguments: self.arguments, reference: Box::new(reference) }
    }
}

/// Fills the rows on all cores.
fn tabulate<T: Element>(
    count: usize,
    length: usize,
    fill: &(impl Fn(usize, &mut [T]) + Sync),
) -> Vec<T> {
    let mut values = bytemuck::zeroed_vec(count);
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let rows_each = (count / length).div_ceil(threads);
    std::thread::scope(|scope| {
        for (thread, share) in values.chunks_mut(rows_each * length).enumerate() {
            scope.spawn(move || {
                for (r, row) in share.chunks_mut(length).enumerate() {
                    fill(thread * rows_each + r, row);
                }
            });
        }
    });
    values
}

fn compare<T: Element>(output: &[u8], expected: &[T], tolerance: f64) -> Result<()> {
    ensure!(output.len() == size_of_val(expected), "the output has {} bytes", output.len());
    let close = |got: f64, want: f64| (got - want).abs() <= tolerance * want.abs().max(1.0);
    let values = output.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>);
    let pairs = values.zip(expected).enumerate();
    let mut wrong = pairs.filter(|&(_, (got, &want))| !close(got.into(), want.into()));
    if let Some((i, (got, want))) = wrong.next() {
        let (count, total) = (wrong.count() + 1, expected.len());
        bail!("{count} of {total} values are wrong: [{i}] is {got:?}, not {want:?}");
    }
    Ok(())
}

/// Random inputs, the same in every process.
pub struct Inputs {
    random: fastrand::Rng,
    for_gpu: bool,
}

impl Default for Inputs {
    fn default() -> Self {
        Self { random: fastrand::Rng::with_seed(1), for_gpu: false }
    }
}

impl Inputs {
    pub fn for_gpu() -> Self {
        Self { for_gpu: true, ..Self::default() }
    }

    /// For a size that would leave most of a large GPU idle.
    pub fn size(&self, cpu: usize, gpu: usize) -> usize {
        if self.for_gpu { gpu } else { cpu }
    }

    /// `count` values, each made from its index and a random word.
    pub fn with<T>(&mut self, count: usize, mut make: impl FnMut(usize, u32) -> T) -> Data<T> {
        Arc::new((0..count).map(|i| make(i, self.random.u32(..))).collect())
    }

    pub fn words(&mut self, count: usize) -> Data<u32> {
        self.with(count, |_, word| word)
    }

    pub fn bytes(&mut self, count: usize) -> Data<u8> {
        self.with(count, |_, word| word as u8)
    }

    pub fn floats(&mut self, count: usize, low: f32, high: f32) -> Data<f32> {
        self.with(count, |_, word| low + (high - low) * ((word >> 8) as f32 / (1 << 24) as f32))
    }

    pub fn doubles(&mut self, count: usize, low: f64, high: f64) -> Data<f64> {
        self.with(count, |_, word| low + (high - low) * (f64::from(word) / (1u64 << 32) as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_or_unwritten_value_fails_the_check() {
        let case = Launch::over([5], [4]).output::<f32>(5).expect(1e-3, |i| 100.0 * i as f32);
        let verify = (case.reference)();
        let verdict = |last: f32| verify(vec![0.0, 100.0, 200.0, 300.0, last].bytes());
        assert!(verdict(400.3).is_ok());
        let message = verdict(400.5).unwrap_err().to_string();
        assert_eq!(message, "1 of 5 values are wrong: [4] is 400.5, not 400.0");
        assert!(verdict(f32::from_bits(!0)).is_err());
        assert!(verify(&[0; 4]).is_err());
    }
}
