//! The plans of cuFFT and hipFFT.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use plinth_fft::{Array, Kind, Transform, dense, halved};

use super::layout::{Axis, Layout};
use super::vendor::{self, Vendor};
use super::{Access, Call, Operand, Work};
use crate::error::{Code, Result, ensure, error, fail};
use crate::handle::{Handle, Table};
use crate::operation::Operation;
use crate::runtime;
use crate::stream::Stream;

pub static PLANS: Table<Plan> = Table::new("plan", Code::InvalidHandle, Code::InvalidHandle);

/// The longest line. Its tables take a few times its own size.
const MAX_LENGTH: usize = 1 << 28;

/// `cufftType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    R2C = 0x2a,
    C2R = 0x2c,
    C2C = 0x29,
    D2Z = 0x6a,
    Z2D = 0x6c,
    Z2Z = 0x69,
}

impl Type {
    pub fn new(value: i32) -> Result<Self> {
        let all = [Self::R2C, Self::C2R, Self::C2C, Self::D2Z, Self::Z2D, Self::Z2Z];
        let known = all.into_iter().find(|&it| it as i32 == value);
        known.ok_or_else(|| error!(InvalidValue, "{value:#x} is no type of transform"))
    }

    fn is_double(self) -> bool {
        matches!(self, Self::D2Z | Self::Z2D | Self::Z2Z)
    }

    /// Of the input and the output.
    fn is_real(self) -> [bool; 2] {
        [matches!(self, Self::R2C | Self::D2Z), matches!(self, Self::C2R | Self::Z2D)]
    }
}

/// One side of an "advanced" layout.
pub struct Embedding {
    pub sizes: Vec<i64>,
    pub stride: i64,
    pub distance: i64,
}

/// What a program asks for.
pub struct Request {
    pub kind: Type,
    pub lengths: Vec<i64>,
    pub batch: i64,
    /// Of the input and the output.
    pub embeddings: Option<[Embedding; 2]>,
}

impl Request {
    /// The size of the batch, and then the lengths.
    pub fn shape(&self) -> Result<Vec<usize>> {
        let all = [self.batch].into_iter().chain(self.lengths.iter().copied());
        let shape: Vec<_> = all.map(|size| size.max(0) as usize).collect();
        let lengths = &self.lengths;
        let bytes = shape.iter().try_fold(32isize, |bytes, &size| bytes.checked_mul(size as isize));
        ensure!(
            bytes.is_some_and(|bytes| bytes > 0) && shape[1..].iter().all(|&it| it <= MAX_LENGTH),
            InvalidConfiguration,
            "there cannot be {} transforms of the size {lengths:?}",
            self.batch
        );
        for Embedding { sizes, stride, distance } in self.embeddings.iter().flatten() {
            let is_valid = *stride > 0 && *distance >= 0 && sizes[1..].iter().all(|&it| it > 0);
            ensure!(
                is_valid,
                "an array cannot have the sizes {sizes:?}, stride {stride} and distance {distance}"
            );
        }
        Ok(shape)
    }
}

/// A plan once it has been made.
struct Made {
    request: Request,
    shape: Vec<usize>,
    /// Its handle there is locked while it runs.
    vendor: Option<(Vendor, Mutex<usize>)>,
    /// Forward and inverse.
    transforms: [OnceLock<Box<dyn Transform>>; 2],
}

#[derive(Default)]
pub struct Plan {
    pub stream: AtomicUsize,
    made: OnceLock<Arc<Made>>,
}

impl Plan {
    /// Its handle fits cuFFT's, which is an `int`.
    pub fn create() -> Result<Handle> {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        runtime::current()?;
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        ensure!(i32::try_from(handle).is_ok(), OutOfMemory, "all handles have been used");
        PLANS.insert(handle, Self::default());
        Ok(handle)
    }

    pub fn make(&self, request: Request) -> Result {
        let shape = request.shape()?;
        let vendor = Vendor::find(runtime::current()?, &vendor::FFT);
        let mut made = Made { request, shape, vendor: None, transforms: Default::default() };
        if vendor.is_some_and(|vendor| made.plan_with(vendor).is_err()) {
            made.destroy_vendors();
        }
        self.made
            .set(Arc::new(made))
            .map_err(|_| error!(InvalidHandle, "the plan has been made already"))
    }

    pub fn execute(
        &self,
        name: &'static str,
        kind: Type,
        addresses: [usize; 2],
        direction: i32,
    ) -> Result {
        let Some(made) = self.made.get().cloned() else {
            fail!(InvalidHandle, "the plan has not been made")
        };
        ensure!(kind == made.request.kind, "the plan is for {:?}", made.request.kind);
        ensure!(direction.abs() == 1, "{direction} is not a direction");
        let sides = [0, 1].map(|side| made.side(side, addresses[0] == addresses[1]));
        let operand = |side: usize, name, access| {
            let (element, shape, strides) = &sides[side];
            let address = addresses[side];
            ensure!(
                address.is_multiple_of(if kind.is_double() { 8 } else { 4 }),
                "the {name} is misaligned"
            );
            let axes = shape.iter().zip(strides).map(|(&count, &stride)| Axis { count, stride });
            Ok(Operand::new(
                name,
                address,
                axes.fold(Layout::default().of(*element), Layout::with),
                access,
            ))
        };
        let operands: Result<_> =
            [operand(0, "input", Access::Read), operand(1, "output", Access::Write)]
                .into_iter()
                .collect();
        let work = match made.vendor {
            Some(_) => Work::Vendor(Box::new(move || made.run_vendors(addresses, direction))),
            None => Work::Host(Box::new(move |addresses, threads| {
                let [from, to] =
                    [0, 1].map(|it| Array { address: addresses[it], strides: &sides[it].2 });
                // SAFETY: the call has checked both operands.
                let outcome = unsafe { made.transform(direction).run(from, to, threads) };
                outcome.map_err(|cause| error!(OutOfMemory, "{cause}"))
            })),
        };
        let stream = Stream::get(self.stream.load(Ordering::Relaxed))?;
        stream.submit(Operation::Library(Call::new(stream.device, name, operands?, 1, work)?))
    }
}

impl Made {
    /// The bytes of an element, the shape and the strides of the input or the output.
    fn side(&self, side: usize, in_place: bool) -> (usize, Vec<usize>, Vec<usize>) {
        let (kind, is_real) = (self.request.kind, self.request.kind.is_real());
        let element = 8 << u32::from(kind.is_double()) >> u32::from(is_real[side]);
        let shape = if is_real[1 - side] { halved(&self.shape) } else { self.shape.clone() };
        let strides = match &self.request.embeddings {
            Some(both) => {
                let Embedding { sizes, stride, distance } = &both[side];
                let after =
                    |axis| sizes[axis..].iter().fold(*stride, |all, &it| all.saturating_mul(it));
                [*distance]
                    .into_iter()
                    .chain((1..=sizes.len()).map(after))
                    .map(|it| it as usize)
                    .collect()
            }
            // A real line is padded to the size of the complex one that takes its place.
            None if in_place && is_real[side] => {
                let mut padded = halved(&shape);
                padded[shape.len() - 1] *= 2;
                dense(&padded)
            }
            None => dense(&shape),
        };
        (element, shape, strides)
    }

    fn transform(&self, direction: i32) -> &dyn Transform {
        let kind = match self.request.kind.is_real() {
            [true, _] => Kind::FromReal,
            [_, true] => Kind::ToReal,
            _ if direction < 0 => Kind::Forward,
            _ => Kind::Inverse,
        };
        let plan = || plinth_fft::plan(kind, &self.shape, self.request.kind.is_double());
        &**self.transforms[usize::from(direction > 0)].get_or_init(plan)
    }

    fn plan_with(&mut self, vendor: Vendor) -> Result {
        let Request { kind, lengths, batch, embeddings } = &self.request;
        let (mut handle, mut work_bytes) = (0usize, 0usize);
        let layouts = embeddings.as_ref().map_or([[0, 1, 0]; 2], |both| {
            both.each_ref()
                .map(|it| [it.sizes.as_ptr() as usize, it.stride as usize, it.distance as usize])
        });
        // SAFETY: the lists have an item for each axis, and the results have room.
        unsafe {
            vendor.call("cufftCreate", &[&raw mut handle as usize])?;
            self.vendor = Some((vendor, Mutex::new(handle)));
            let start = [handle, lengths.len(), lengths.as_ptr() as usize];
            let end = [*kind as usize, *batch as usize, &raw mut work_bytes as usize];
            vendor.call("cufftMakePlanMany64", &[start, layouts[0], layouts[1], end].concat())?;
            vendor.call("cufftSetStream", &[handle, vendor::STREAM])
        }
    }

    fn run_vendors(&self, [from, to]: [usize; 2], direction: i32) -> Result {
        let Some((vendor, handle)) = &self.vendor else { fail!(Unknown, "the plan is the host's") };
        let name = format!("cufftExec{:?}", self.request.kind);
        // SAFETY: the call has checked both operands.
        unsafe { vendor.call(&name, &[*handle.lock(), from, to, direction as usize]) }
    }

    fn destroy_vendors(&mut self) {
        if let Some((vendor, handle)) = self.vendor.take() {
            // SAFETY: no call has the plan any more.
            let _ = unsafe { vendor.call("cufftDestroy", &[handle.into_inner()]) };
        }
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        self.destroy_vendors();
    }
}
