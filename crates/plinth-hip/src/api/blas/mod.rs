//! hipBLAS, which is also cuBLAS: its handles, and the macro that defines its routines.

#[cfg(test)]
mod header;
mod level1;
mod level2;
mod level3;
mod transfer;

use std::ffi::{CStr, c_char};

use super::Out;
use super::library::{self, Statuses, library};
use crate::error::{Code, Result, Status, ensure};
use crate::handle::Handle;
use crate::language;
use crate::library::blas::{CONTEXTS, Context, Method, Routine, Settings};
use crate::stream::Stream;
use crate::tools::{self, Resource};

/// Defines each routine for several types. In its parameters and its body, `T` is the type of an
/// element and `R` that of its real part. The body sees the parameters' checked values, describes the
/// operands to the [`Routine`](crate::library::blas::Routine), and gives the host's method.
macro_rules! routines {
    ($($(#[$doc:meta])* fn $name:ident $parameters:tt for $types:tt |$routine:ident| $body:block)+) => {
        $($crate::api::blas::for_types!($types define $name $parameters $routine $body);)+

        #[cfg(test)]
        pub fn declarations() -> Vec<$crate::api::blas::header::Declaration> {
            let mut all = Vec::new();
            $($crate::api::blas::for_types!($types declare $name $parameters all {});)+
            all
        }
    };
}
use routines;

macro_rules! for_types {
    (all $($rest:tt)+) => { $crate::api::blas::for_types!(["S" f32, "D" f64, "C" C32, "Z" C64] $($rest)+); };
    (real $($rest:tt)+) => { $crate::api::blas::for_types!(["S" f32, "D" f64] $($rest)+); };
    (complex $($rest:tt)+) => { $crate::api::blas::for_types!(["C" C32, "Z" C64] $($rest)+); };
    ([$($prefix:literal $type:ty),+] $task:ident $name:ident $parameters:tt $routine:ident $body:block) => {
        $($crate::api::blas::for_types!(@$task $prefix $type, $name $parameters $routine $body);)+
    };
    (@define $prefix:literal $type:ty, $name:ident ($($parameter:ident: $kind:ty),+ $(,)?) $routine:ident $body:block) => {
        #[allow(dead_code, unused_variables, clippy::let_unit_value)]
        const _: () = {
            type T = $type;
            type R = <T as Element>::Real;

            #[unsafe(export_name = concat!("hipblas", $prefix, stringify!($name)))]
            unsafe extern "C" fn entry(handle: usize, $($parameter: $kind),+) -> $crate::error::Status {
                const NAME: &str = concat!("hipblas", $prefix, stringify!($name));
                $crate::api::blas::run(NAME, $prefix, handle, &mut {
                    let mut given = Some(($($parameter,)+));
                    move |$routine| {
                        let ($($parameter,)+) = given.take().expect("it is called once");
                        $(let $parameter = $parameter.enter($routine, stringify!($parameter))?;)+
                        $body
                    }
                })
            }
        };
    };
    (@declare $prefix:literal $type:ty, $name:ident ($($parameter:ident: $kind:ty),+ $(,)?) $all:ident $body:block) => {
        #[allow(dead_code)]
        {
            type T = $type;
            type R = <T as Element>::Real;
            let parameters = vec![$((<$kind>::declaration(), stringify!($parameter))),+];
            $all.push((concat!($prefix, stringify!($name)), parameters));
        }
    };
}
use for_types;

fn run(
    name: &'static str,
    prefix: &'static str,
    handle: Handle,
    describe: &mut dyn FnMut(&mut Routine) -> Result<Method>,
) -> Status {
    library::guard::<Own>(name, || {
        let mut routine = Routine::new(name, prefix, handle)?;
        let method = describe(&mut routine)?;
        routine.submit(method)
    })
}

macro_rules! statuses {
    ($($code:pat => $value:literal, $name:literal, $text:literal;)+) => {
        impl Statuses for Own {
            fn of(code: Option<Code>) -> (Status, &'static str) {
                match code {
                    $($code => ($value, concat!("HIPBLAS_STATUS_", $name)),)+
                }
            }
        }

        /// A status's names in HIP and CUDA, and its text. Each is terminated.
        fn texts(status: Status) -> [&'static str; 3] {
            match status {
                $($value => [
                    concat!("HIPBLAS_STATUS_", $name, "\0"),
                    concat!("CUBLAS_STATUS_", $name, "\0"),
                    concat!($text, "\0"),
                ],)+
                _ => ["unknown status\0"; 3],
            }
        }
    };
}

struct Own;

statuses! {
    None => 0, "SUCCESS", "success";
    Some(Code::InvalidHandle | Code::NoDevice) => 1, "NOT_INITIALIZED", "not initialised";
    Some(Code::OutOfMemory) => 3, "ALLOC_FAILED", "out of memory";
    Some(Code::InvalidValue | Code::InvalidPitchValue) => 7, "INVALID_VALUE", "invalid argument";
    Some(Code::NotSupported) => 15, "NOT_SUPPORTED", "not supported";
    Some(_) => 13, "EXECUTION_FAILED", "the work failed";
}

#[unsafe(no_mangle)]
extern "C" fn hipblasStatusToString(status: Status) -> *const c_char {
    texts(status)[usize::from(language::is_cuda())].as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn hipblasGetStatusString(status: Status) -> *const c_char {
    let text = CStr::from_bytes_until_nul(texts(status)[2].as_bytes()).unwrap_or_default();
    library::explain(status, text).as_ptr()
}

fn settings<T>(handle: Handle, user: impl FnOnce(&mut Settings) -> T) -> Result<T> {
    Ok(user(&mut CONTEXTS.get(handle)?.settings.lock()))
}

library! {
    fn hipblasCreate(out: Out<Handle>) {
        static HANDLE: Resource = Resource::new("BLAS handle");
        out.create(|| Ok(HANDLE.created(CONTEXTS.add(Context::new()?), None)))
    }

    /// It waits for the device, as cuBLAS's does.
    fn hipblasDestroy(handle: Handle) {
        let context = CONTEXTS.remove(handle)?;
        tools::destroyed(handle);
        let _ = context.device.synchronise();
        Ok(())
    }

    fn hipblasSetStream(handle: Handle, stream: Handle) {
        Stream::get(stream)?;
        settings(handle, |it| it.stream = stream)
    }

    fn hipblasGetStream(handle: Handle, out: Out<Handle>) {
        out.set(settings(handle, |it| it.stream)?)
    }

    fn hipblasSetPointerMode(handle: Handle, mode: u32) {
        ensure!(mode <= 1, "{mode} is no pointer mode");
        settings(handle, |it| it.scalars_on_device = mode == 1)
    }

    fn hipblasGetPointerMode(handle: Handle, out: Out<u32>) {
        out.set(settings(handle, |it| it.scalars_on_device.into())?)
    }

    fn hipblasSetMathMode(handle: Handle, mode: u32) {
        ensure!(mode & !16 <= 3, "{mode} is no maths mode");
        settings(handle, |it| it.math_mode = mode)
    }

    fn hipblasGetMathMode(handle: Handle, out: Out<u32>) {
        out.set(settings(handle, |it| it.math_mode)?)
    }

    fn hipblasSetAtomicsMode(handle: Handle, mode: u32) {
        ensure!(mode <= 1, "{mode} is no atomics mode");
        settings(handle, |it| it.atomics_mode = mode)
    }

    fn hipblasGetAtomicsMode(handle: Handle, out: Out<u32>) {
        out.set(settings(handle, |it| it.atomics_mode)?)
    }

    /// A handle has its own.
    fn hipblasSetWorkspace(handle: Handle, _address: usize, _bytes: usize) {
        CONTEXTS.get(handle).map(drop)
    }

    fn hipblasGetVersion(_handle: Handle, out: Out<i32>) {
        library::version([10000, 100, 1], out)
    }

    fn hipblasGetProperty(part: u32, out: Out<i32>) {
        library::version_part(part as usize, out)
    }
}
