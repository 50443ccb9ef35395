//! The types of the routines' parameters. Each checks its value and adds it to a [`Routine`].

use std::marker::PhantomData;

use super::{Argument, Routine, Slot};
use crate::error::{Result, ensure, error};
use crate::library::layout::Layout;
use crate::library::{Access, Batching, Operand};

pub trait Parameter {
    /// What the routine's body sees.
    type Value;

    fn enter(self, routine: &mut Routine, name: &'static str) -> Result<Self::Value>;

    /// Its type in the header.
    #[cfg(test)]
    fn declaration() -> String;
}

pub trait Element {
    /// The type of its real part.
    type Real: Element;
    const IS_COMPLEX: bool = size_of::<Self::Real>() != Self::BYTES;
    const BYTES: usize;
    #[cfg(test)]
    const NAME: &str;
}

/// The type of a routine's real numbers.
pub trait Real: Copy + Default + Into<f64> {
    fn rounded(value: f64) -> Self;
}

impl Real for f32 {
    fn rounded(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    fn rounded(value: f64) -> Self {
        value
    }
}

pub type C32 = (f32, f32);
pub type C64 = (f64, f64);

macro_rules! elements {
    ($($type:ty, $real:ty, $name:literal;)+) => {$(
        impl Element for $type {
            type Real = $real;
            const BYTES: usize = size_of::<Self>();
            #[cfg(test)]
            const NAME: &str = $name;
        }
    )+};
}

elements! {
    f32, f32, "float";
    f64, f64, "double";
    C32, f32, "hipComplex";
    C64, f64, "hipDoubleComplex";
    i32, i32, "int";
    u16, u16, "hipblasHalf";
    (), (), "void";
}

/// The description of a modified Givens rotation.
impl<T: Element> Element for [T; 5] {
    type Real = Self;
    const BYTES: usize = size_of::<Self>();
    #[cfg(test)]
    const NAME: &str = T::NAME;
}

macro_rules! integers {
    ($($(#[$doc:meta])* $name:ident($raw:ty, $c:literal) -> $value:ty = |$it:ident, $routine:ident, $label:tt| $body:expr;)+) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        pub struct $name($raw);

        impl Parameter for $name {
            type Value = $value;

            fn enter(self, $routine: &mut Routine, $label: &'static str) -> Result<$value> {
                let $it = self.0;
                $body
            }

            #[cfg(test)]
            fn declaration() -> String {
                concat!($c, " ").into()
            }
        }
    )+};
}

fn natural(value: i32, name: &str) -> Result<usize> {
    usize::try_from(value).map_err(|_| error!(InvalidValue, "{name} is {value}"))
}

impl Routine {
    fn integer<T>(&mut self, value: i32, result: T) -> Result<T> {
        self.push(Argument::Integer(value));
        Ok(result)
    }

    fn extra<T>(&mut self, value: impl Into<i64>, result: T) -> Result<T> {
        self.push(Argument::Extra(value.into()));
        Ok(result)
    }

    /// cuBLAS's values count from 0, and Fortran has a letter for each.
    fn choice(&mut self, value: i32, letters: &[u8], name: &str) -> Result<u8> {
        let letter = letters.get(value as usize);
        let &letter = letter.ok_or_else(|| error!(InvalidValue, "{name} cannot be {value}"))?;
        self.push(Argument::Choice(value, letter));
        Ok(letter)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transpose {
    No,
    Yes,
    Conjugate,
}

integers! {
    Size(i32, "int") -> usize = |it, routine, name| routine.integer(it, natural(it, name)?);
    /// Of a vector at level 1, where a negative one means none.
    Length(i32, "int") -> usize = |it, routine, _| routine.integer(it.max(0), it.max(0) as usize);
    /// Between a vector's elements at level 1, where it may be 0.
    Step(i32, "int") -> isize = |it, routine, _| routine.integer(it, it as isize);
    Increment(i32, "int") -> isize = |it, routine, name| {
        ensure!(it != 0, "{name} is 0");
        routine.integer(it, it as isize)
    };
    Operation(i32, "hipblasOperation_t") -> Transpose = |it, routine, name| {
        routine.choice(it, b"NTC", name)?;
        Ok([Transpose::No, Transpose::Yes, Transpose::Conjugate][it as usize])
    };
    /// Whether the upper triangle is the one stored.
    Fill(i32, "hipblasFillMode_t") -> bool = |it, routine, name| Ok(routine.choice(it, b"LU", name)? == b'U');
    /// Whether it is all ones, and so is not read.
    Diagonal(i32, "hipblasDiagType_t") -> bool = |it, routine, name| Ok(routine.choice(it, b"NU", name)? == b'U');
    /// Whether it is the left.
    Side(i32, "hipblasSideMode_t") -> bool = |it, routine, name| Ok(routine.choice(it, b"LR", name)? == b'L');
    /// Between the problems of a batch, for the operand before it.
    Stride(i64, "long long") -> () = |it, routine, _| {
        routine.set_stride(it);
        routine.extra(it, ())
    };
    /// The problems of a batch.
    Count(i32, "int") -> () = |it, routine, name| {
        routine.count = natural(it, name)?;
        routine.extra(it, ())
    };
    DataType(i32, "hipDataType") -> i32 = |it, routine, _| routine.extra(it, it);
    /// An `int`, since older programs give a data type here.
    ComputeType(i32, "int") -> i32 = |it, routine, _| {
        let current = super::mixed::compute_type(it);
        routine.extra(current, current)
    };
    Algorithm(i32, "hipblasGemmAlgo_t") -> () = |it, routine, _| routine.extra(it, ());
}

macro_rules! pointers {
    ($($(#[$doc:meta])* $name:ident($c:literal) = |$routine:tt, $slot:tt| $body:expr;)+) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        pub struct $name<T>(usize, PhantomData<T>);

        impl<T: Element> Parameter for $name<T> {
            type Value = Slot;

            fn enter(self, routine: &mut Routine, name: &'static str) -> Result<Slot> {
                let layout = Layout::vector(0, 1).of(T::BYTES);
                let slot = routine.push_operand(Operand::new(name, self.0, layout, Access::Read));
                let ($routine, $slot) = (routine, slot);
                $body.map(|()| slot)
            }

            #[cfg(test)]
            fn declaration() -> String {
                format!($c, T::NAME)
            }
        }
    )+};
}

impl Routine {
    fn list(&mut self, slot: Slot) -> Result {
        self.operand(slot).batching = Batching::List;
        Ok(())
    }

    fn result(&mut self, slot: Slot, access: Access) -> Result {
        self.is_blocking = !self.settings.scalars_on_device;
        self.describe(slot, Layout::vector(1, 1), access);
        Ok(())
    }
}

pointers! {
    Input("const {} *") = |_, _| Ok(());
    Output("{} *") = |_, _| Ok(());
    /// One for each problem of a batch.
    Inputs("const {} *const *") = |routine, slot| routine.list(slot);
    Outputs("{} *const *") = |routine, slot| routine.list(slot);
    /// This and the next two are where the handle's pointer mode says.
    Scalar("const {} *") = |routine, slot| routine.scalar(slot, T::BYTES);
    Answer("{} *") = |routine, slot| routine.result(slot, Access::Write);
    Variable("{} *") = |routine, slot| routine.result(slot, Access::Update);
}
