//! BLAS, on BLIS.
//!
//! cuBLAS's routines have the arguments of Fortran's, in the same order. So a [`Routine`] collects
//! them, learns the shapes of its operands, and passes them on: by reference to BLIS, or as they came
//! to NVIDIA's library.

pub mod blis;
pub mod extensions;
pub mod mixed;
pub mod parameter;
pub mod shape;

use std::sync::Arc;

use parking_lot::Mutex;

use self::blis::Blis;
use super::foreign::MAX_PARAMETERS;
use super::layout::Layout;
use super::vendor::{self, Vendor};
use super::{Access, Batching, Call, Operand, Work};
use crate::device::Device;
use crate::error::{Code, Result, ensure};
use crate::graph::capture;
use crate::handle::{Handle, Table};
use crate::operation::Operation;
use crate::runtime;
use crate::stream::Stream;

pub static CONTEXTS: Table<Context> =
    Table::new("handle", Code::InvalidHandle, Code::InvalidHandle);

/// What a `cublasHandle_t` names.
pub struct Context {
    pub device: &'static Device,
    pub settings: Mutex<Settings>,
    /// Its handle there is locked while a call runs.
    vendor: Option<(Vendor, Mutex<usize>)>,
}

#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub stream: Handle,
    pub scalars_on_device: bool,
    /// These two allow less exact results. Only NVIDIA's library makes use of that.
    pub math_mode: u32,
    pub atomics_mode: u32,
}

impl Context {
    pub fn new() -> Result<Self> {
        let device = runtime::current()?;
        let vendor = Vendor::find(device, &vendor::BLAS).and_then(|vendor| {
            let mut handle = 0;
            // SAFETY: the result has room.
            unsafe {
                vendor.call("cublasCreate_v2", &[&raw mut handle as usize]).ok()?;
                vendor.call("cublasSetStream_v2", &[handle, vendor::STREAM]).ok()?;
            }
            Some((vendor, Mutex::new(handle)))
        });
        Blis::get()?;
        Ok(Self { device, settings: Mutex::default(), vendor })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if let Some((vendor, handle)) = self.vendor.take() {
            // SAFETY: no call has the handle any more.
            let _ = unsafe { vendor.call("cublasDestroy_v2", &[handle.into_inner()]) };
        }
    }
}

/// Room for the largest, `rotm`'s five doubles, with the alignment of a complex double.
type ScalarBytes = [u128; 3];

enum Argument {
    Integer(i32),
    /// cuBLAS's value, and Fortran's.
    Choice(i32, u8),
    /// It was on the host, and has been read.
    Scalar(ScalarBytes),
    Operand(usize),
    /// One that Fortran's routine lacks.
    Extra(i64),
}

/// The position of an argument.
#[derive(Clone, Copy)]
pub struct Slot(usize);

/// For one problem, the address of each argument.
pub struct Addresses<'a> {
    all: [usize; MAX_PARAMETERS],
    arguments: &'a [Argument],
}

impl std::ops::Index<Slot> for Addresses<'_> {
    type Output = usize;

    fn index(&self, slot: Slot) -> &usize {
        &self.all[slot.0]
    }
}

impl Addresses<'_> {
    /// What Fortran's routine takes.
    fn standard(&self) -> Vec<usize> {
        let pairs = self.arguments.iter().zip(self.all);
        pairs
            .filter(|(it, _)| !matches!(it, Argument::Extra(_)))
            .map(|(_, address)| address)
            .collect()
    }
}

/// How the host solves one problem.
pub type Method = Box<dyn Fn(&Addresses) -> Result + Send + Sync>;

/// A call whose arguments are being collected.
pub struct Routine {
    name: &'static str,
    /// The part of its name that says the types, as `S` or `Dz` does.
    prefix: &'static str,
    context: Arc<Context>,
    settings: Settings,
    arguments: Vec<Argument>,
    operands: Vec<Operand>,
    count: usize,
    /// Whether it stores a result on the host, and so is waited for.
    is_blocking: bool,
}

impl Routine {
    pub fn new(name: &'static str, prefix: &'static str, handle: Handle) -> Result<Self> {
        let context = CONTEXTS.get(handle)?;
        let (settings, (arguments, operands)) = (*context.settings.lock(), Default::default());
        Ok(Self {
            name,
            prefix,
            context,
            settings,
            arguments,
            operands,
            count: 1,
            is_blocking: false,
        })
    }

    fn push(&mut self, argument: Argument) -> Slot {
        self.arguments.push(argument);
        Slot(self.arguments.len() - 1)
    }

    fn push_operand(&mut self, operand: Operand) -> Slot {
        self.operands.push(operand);
        self.push(Argument::Operand(self.operands.len() - 1))
    }

    fn operand(&mut self, slot: Slot) -> &mut Operand {
        let Argument::Operand(index) = self.arguments[slot.0] else {
            unreachable!("it is an operand")
        };
        &mut self.operands[index]
    }

    /// Says that an operand is one scalar, which is read now if it is on the host.
    fn scalar(&mut self, slot: Slot, bytes: usize) -> Result {
        let is_on_device = self.settings.scalars_on_device;
        let operand = self.operand(slot);
        let (name, address) = (operand.name, operand.address);
        ensure!(address != 0, "{name} is null");
        if is_on_device {
            operand.layout = Layout::vector(1, 1).of(bytes);
            return Ok(());
        }
        let kind = crate::memory::block_at(address).map(|block| block.kind);
        ensure!(
            kind != Some(crate::memory::Kind::Device),
            "{name} is in device memory, and the handle's pointer mode says the host's"
        );
        let mut value = ScalarBytes::default();
        // SAFETY: the C caller guarantees that the pointer is valid.
        unsafe { value.as_mut_ptr().cast::<u8>().copy_from(address as _, bytes) };
        self.arguments[slot.0] = Argument::Scalar(value);
        Ok(())
    }

    /// Whether a scalar is known now to be zero.
    fn is_zero(&self, scalar: Slot) -> bool {
        matches!(self.arguments[scalar.0], Argument::Scalar(value) if value == ScalarBytes::default())
    }

    fn describe(&mut self, slot: Slot, layout: Layout, access: Access) {
        let operand = self.operand(slot);
        (operand.layout, operand.access) = (layout.of(operand.layout.element), access);
    }

    /// The layout of a routine's only vector, whose length is its first argument. Unless the step is
    /// positive, that is taken for 0.
    pub fn sole_vector(&mut self, length: usize, step: isize) -> Layout {
        let length = if step > 0 { length } else { 0 };
        self.arguments[0] = Argument::Integer(length as i32);
        Layout::vector(length, step)
    }

    pub fn reads(&mut self, slot: Slot, layout: Layout) {
        self.describe(slot, layout, Access::Read);
    }

    /// Unless `factor` is zero, in which case the pointer need not be valid.
    pub fn reads_for(&mut self, factor: Slot, slot: Slot, layout: Layout) {
        self.reads(slot, if self.is_zero(factor) { Layout::vector(0, 1) } else { layout });
    }

    pub fn writes(&mut self, slot: Slot, layout: Layout) {
        self.describe(slot, layout, Access::Write);
    }

    pub fn updates(&mut self, slot: Slot, layout: Layout) {
        self.describe(slot, layout, Access::Update);
    }

    /// It adds its result to the operand times `factor`, and does not read it if that is zero.
    pub fn adds_to(&mut self, factor: Slot, slot: Slot, layout: Layout) {
        let access = match self.arguments[factor.0] {
            Argument::Operand(index) => Access::UpdateUnlessZero(index),
            _ if self.is_zero(factor) => Access::Write,
            _ => Access::Update,
        };
        self.describe(slot, layout, access);
    }

    /// Fortran's routine of this name, for the same types.
    pub fn standard(&self, name: &str) -> Result<Method> {
        let function = Blis::get()?.fortran(self.prefix, name)?;
        Ok(Box::new(move |addresses| {
            // SAFETY: the arguments have been checked, and are in the routine's order.
            unsafe { function.call(&addresses.standard()) };
            Ok(())
        }))
    }

    pub fn submit(self, method: Method) -> Result {
        let Self { name, context, settings, arguments, operands, count, .. } = self;
        let stream = Stream::get(settings.stream)?;
        let ordinal = context.device.ordinal;
        ensure!(
            stream.device == context.device,
            "the handle is device {ordinal}'s, and the stream is not"
        );
        if self.is_blocking {
            capture::forbid_if_capturing(&stream)?;
        }
        let work = match context.vendor {
            Some(_) => {
                let addresses = Vec::from_iter(operands.iter().map(|operand| operand.address));
                Work::Vendor(Box::new(move || {
                    context.run_vendors(name, settings, &arguments, &addresses)
                }))
            }
            None => Work::Host(Box::new(move |operands, threads| {
                let mut all = [0; _];
                for (address, argument) in all.iter_mut().zip(&arguments) {
                    *address = match argument {
                        Argument::Integer(value) => value as *const _ as usize,
                        Argument::Choice(_, letter) => letter as *const _ as usize,
                        Argument::Scalar(value) => value.as_ptr() as usize,
                        &Argument::Operand(index) => operands[index],
                        Argument::Extra(_) => 0,
                    };
                }
                Blis::get()?.use_threads(threads);
                method(&Addresses { all, arguments: &arguments })
            })),
        };
        stream.submit(Operation::Library(Call::new(
            stream.device,
            name,
            operands,
            count,
            work,
        )?))?;
        if self.is_blocking { stream.drain() } else { Ok(()) }
    }

    fn set_stride(&mut self, stride: i64) {
        if let Some(operand) = self.operands.last_mut() {
            operand.batching = Batching::Stride(stride);
        }
    }
}

impl Context {
    fn run_vendors(
        &self,
        name: &str,
        settings: Settings,
        arguments: &[Argument],
        operands: &[usize],
    ) -> Result {
        let Some((vendor, handle)) = &self.vendor else { unreachable!("the call is the vendor's") };
        let handle = handle.lock();
        let words = arguments.iter().map(|argument| match argument {
            &Argument::Integer(value) | &Argument::Choice(value, _) => value as usize,
            Argument::Scalar(value) => value.as_ptr() as usize,
            &Argument::Operand(index) => operands[index],
            &Argument::Extra(value) => value as usize,
        });
        // Where both names exist, the plain one is the legacy interface's.
        let plain = crate::language::cuda_function(name);
        let current = format!("{plain}_v2");
        let name = if vendor.library.function(&current).is_ok() { current } else { plain };
        let modes = [
            ("cublasSetPointerMode_v2", u32::from(settings.scalars_on_device)),
            ("cublasSetMathMode", settings.math_mode),
            ("cublasSetAtomicsMode", settings.atomics_mode),
        ];
        // SAFETY: the handle is live, and the arguments have been checked.
        unsafe {
            for (setter, mode) in modes {
                vendor.library.function(setter)?.call(&[*handle, mode as usize]);
            }
            vendor.call(&name, &Vec::from_iter([*handle].into_iter().chain(words)))
        }
    }
}
