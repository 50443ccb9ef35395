//! hipFFT, which is also cuFFT. A plan's handle is a pointer in one and an `int` in the other, so only
//! its low half is read.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::library::{self, Statuses, library};
use super::{In, Out};
use crate::error::{Code, Result, Status, ensure};
use crate::handle::Handle;
use crate::library::fft::{Embedding, PLANS, Plan, Request, Type};
use crate::stream::Stream;
use crate::tools::{self, Resource};

struct Own;

impl Statuses for Own {
    fn of(code: Option<Code>) -> (Status, &'static str) {
        match code {
            None => (0, "HIPFFT_SUCCESS"),
            Some(Code::InvalidHandle) => (1, "HIPFFT_INVALID_PLAN"),
            Some(Code::OutOfMemory) => (2, "HIPFFT_ALLOC_FAILED"),
            Some(Code::InvalidValue) => (4, "HIPFFT_INVALID_VALUE"),
            Some(Code::NoDevice) => (7, "HIPFFT_SETUP_FAILED"),
            Some(Code::InvalidConfiguration) => (8, "HIPFFT_INVALID_SIZE"),
            Some(_) => (6, "HIPFFT_EXEC_FAILED"),
        }
    }
}

fn plan(handle: u32) -> Result<Arc<Plan>> {
    PLANS.get(handle as Handle)
}

/// The sizes, the stride and the distance of the input or the output.
type Side<T> = (In<T>, T, T);

fn request<T: Copy + Into<i64>>(
    rank: i32,
    lengths: In<T>,
    sides: [Side<T>; 2],
    kind: i32,
    batch: T,
) -> Result<Request> {
    ensure!((1..=3).contains(&rank), InvalidConfiguration, "the rank is {rank}");
    let list = |list: &In<T>| {
        list.list(rank as usize).map(|all| all.iter().map(|&it| it.into()).collect())
    };
    let embedding = |(sizes, stride, distance): &Side<T>| {
        list(sizes).map(|sizes| Embedding {
            sizes,
            stride: (*stride).into(),
            distance: (*distance).into(),
        })
    };
    let embeddings = match sides.iter().any(|side| side.0.is_null()) {
        true => None,
        false => Some([embedding(&sides[0])?, embedding(&sides[1])?]),
    };
    Ok(Request {
        kind: Type::new(kind)?,
        lengths: list(&lengths)?,
        batch: batch.into(),
        embeddings,
    })
}

/// A plan has its own work space, so the program need give none. Some divide by its size, or take a
/// null allocation for a failure.
const WORK_BYTES: usize = 256;

macro_rules! planning {
    ($($make:ident $measure:ident $integer:ty;)+) => {$(library! {
        fn $make(
            handle: u32, rank: i32, lengths: In<$integer>,
            from: In<$integer>, from_stride: $integer, from_distance: $integer,
            to: In<$integer>, to_stride: $integer, to_distance: $integer,
            kind: i32, batch: $integer, bytes: Out<usize>,
        ) {
            let sides = [(from, from_stride, from_distance), (to, to_stride, to_distance)];
            plan(handle)?.make(request(rank, lengths, sides, kind, batch)?)?;
            bytes.set_if_given(WORK_BYTES);
            Ok(())
        }

        fn $measure(
            _handle: u32, rank: i32, lengths: In<$integer>,
            from: In<$integer>, from_stride: $integer, from_distance: $integer,
            to: In<$integer>, to_stride: $integer, to_distance: $integer,
            kind: i32, batch: $integer, bytes: Out<usize>,
        ) {
            let sides = [(from, from_stride, from_distance), (to, to_stride, to_distance)];
            request(rank, lengths, sides, kind, batch)?.shape()?;
            bytes.set(WORK_BYTES)
        }
    })+};
}

planning! {
    hipfftMakePlanMany hipfftGetSizeMany i32;
    hipfftMakePlanMany64 hipfftGetSizeMany64 i64;
}

macro_rules! executing {
    ($($name:ident $kind:ident ($($given:ident)?) $($fixed:literal)?;)+) => {$(library! {
        fn $name(handle: u32, from: usize, to: usize $(, $given: i32)?) {
            plan(handle)?.execute(stringify!($name), Type::$kind, [from, to], $($given)? $($fixed)?)
        }
    })+};
}

executing! {
    hipfftExecC2C C2C (direction);
    hipfftExecZ2Z Z2Z (direction);
    hipfftExecR2C R2C () -1;
    hipfftExecD2Z D2Z () -1;
    hipfftExecC2R C2R () 1;
    hipfftExecZ2D Z2D () 1;
}

/// Each header's `Create` converts the handle.
#[unsafe(no_mangle)]
unsafe extern "C" fn __plinth_create_fft(out: Out<Handle>) -> Status {
    static PLAN: Resource = Resource::new("FFT plan");
    library::guard::<Own>("hipfftCreate", || out.create(|| Ok(PLAN.created(Plan::create()?, None))))
}

library! {
    fn hipfftDestroy(handle: u32) {
        PLANS.remove(handle as Handle)?;
        tools::destroyed(handle as Handle);
        Ok(())
    }

    fn hipfftSetStream(handle: u32, stream: Handle) {
        Stream::get(stream)?;
        plan(handle)?.stream.store(stream, Ordering::Relaxed);
        Ok(())
    }

    fn hipfftGetSize(handle: u32, bytes: Out<usize>) {
        plan(handle).and_then(|_| bytes.set(WORK_BYTES))
    }

    fn hipfftSetAutoAllocation(handle: u32, _is_on: i32) {
        plan(handle).map(drop)
    }

    fn hipfftSetWorkArea(handle: u32, _area: usize) {
        plan(handle).map(drop)
    }

    fn hipfftGetVersion(out: Out<i32>) {
        library::version([1000, 100, 1], out)
    }

    fn hipfftGetProperty(part: u32, out: Out<i32>) {
        library::version_part(part as usize, out)
    }
}
