//! Calls that users ask to fail, to test their error paths.

use std::num::NonZeroU64;
use std::str::FromStr;

use crate::{ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, cl, result_name, ze_result_t};

/// `FUNCTION:N` or `FUNCTION:N:RESULT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    pub function: &'static str,
    /// Which call of it fails, counted from 1.
    pub call: NonZeroU64,
    /// In the numbering of the function's API.
    pub result: u32,
}

/// Text that is no [`Failure`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadFailure {
    #[error("{0:?} is not FUNCTION:N or FUNCTION:N:RESULT, where N counts calls from 1")]
    Form(String),
    #[error(
        "{0:?} is not a function of CUDA, HIP or OpenCL, or one of Level Zero that returns a result"
    )]
    Function(String),
    #[error("{0:?} is not an error of Level Zero, such as DEVICE_LOST or OUT_OF_DEVICE_MEMORY")]
    Result(String),
    #[error("{0:?} is not an error of OpenCL, such as OUT_OF_RESOURCES")]
    OpenClError(String),
}

/// The first code of each block of errors. No block has more than 256.
const ERROR_CODES: [ze_result_t; 5] =
    [0x7000_0000, 0x7001_0000, 0x7002_0000, 0x7800_0000, 0x7fff_ff00];

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

fn is_the_runtimes(item: &str) -> bool {
    ["hip", "cuda"].iter().any(|prefix| item.to_lowercase().starts_with(prefix))
}

/// The items of a list that name functions of HIP or CUDA, which that runtime makes fail by itself.
pub fn runtime_items(list: &str) -> impl Iterator<Item = &str> {
    items(list).filter(|item| is_the_runtimes(item))
}

impl Failure {
    /// Reads a list between commas, without the items that are [the runtime's](runtime_items).
    pub fn list(text: &str) -> Result<Vec<Self>, BadFailure> {
        items(text).filter(|item| !is_the_runtimes(item)).map(str::parse).collect()
    }
}

impl FromStr for Failure {
    type Err = BadFailure;

    fn from_str(text: &str) -> Result<Self, BadFailure> {
        let form = || BadFailure::Form(text.into());
        let (name, call, result) = match text.split(':').map(str::trim).collect::<Vec<_>>()[..] {
            [name, call] => (name, call, None),
            [name, call, result] => (name, call, Some(result)),
            _ => return Err(form()),
        };
        if let Some(function) = cl::FUNCTIONS.iter().find(|it| it.name.eq_ignore_ascii_case(name)) {
            let code = result.map_or(Ok(cl::CL_OUT_OF_HOST_MEMORY), opencl_error)?;
            let call = call.parse().map_err(|_| form())?;
            return Ok(Self { function: function.name, call, result: code.cast_unsigned() });
        }
        macro_rules! names {
            ($($name:ident;)+) => { [$(stringify!($name)),+] };
        }
        let function =
            crate::for_each_function!(names).into_iter().find(|it| it.eq_ignore_ascii_case(name));
        let error = |word: &str| {
            let name = word.to_uppercase();
            let name = format!("ZE_RESULT_ERROR_{}", name.trim_start_matches("ZE_RESULT_ERROR_"));
            let mut codes = ERROR_CODES.into_iter().flat_map(|first| first..first + 0x100);
            codes
                .find(|&code| result_name(code) == Some(&name))
                .ok_or(BadFailure::Result(word.into()))
        };
        Ok(Self {
            function: function.ok_or_else(|| BadFailure::Function(name.into()))?,
            call: call.parse().map_err(|_| form())?,
            // The one error that the specification allows every function.
            result: result.map_or(Ok(ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY), error)?,
        })
    }
}

fn opencl_error(word: &str) -> Result<i32, BadFailure> {
    let name = format!("CL_{}", word.to_uppercase().trim_start_matches("CL_"));
    let found = cl::ERRORS.iter().find(|error| error.1 == name);
    found.map(|error| error.0).ok_or_else(|| BadFailure::OpenClError(word.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ZE_RESULT_ERROR_DEVICE_LOST, ZE_RESULT_ERROR_UNKNOWN};

    #[test]
    fn names_and_results_may_be_spelt_loosely() {
        let list = "zeimagecreate : 2 : device_lost, zeInit:1:ZE_RESULT_ERROR_UNKNOWN";
        let [first, second] = Failure::list(list).unwrap()[..] else { panic!() };
        assert_eq!((first.function, first.call.get()), ("zeImageCreate", 2));
        assert_eq!(
            [first.result, second.result],
            [ZE_RESULT_ERROR_DEVICE_LOST, ZE_RESULT_ERROR_UNKNOWN]
        );
    }

    #[test]
    fn a_function_of_opencl_fails_with_one_of_its_codes() {
        let code = |text: &str| text.parse::<Failure>().map(|it| it.result.cast_signed());
        assert_eq!(code("clCreateBuffer:2"), Ok(cl::CL_OUT_OF_HOST_MEMORY));
        assert_eq!(code("clfinish:1:out_of_resources"), Ok(cl::CL_OUT_OF_RESOURCES));
        assert_eq!(
            code("clFinish:1:DEVICE_LOST"),
            Err(BadFailure::OpenClError("DEVICE_LOST".into()))
        );
    }

    #[test]
    fn each_mistake_is_named() {
        let error = |text: &str| text.parse::<Failure>().unwrap_err();
        assert_eq!(error("zeInit"), BadFailure::Form("zeInit".into()));
        assert_eq!(error("zeInit:0"), BadFailure::Form("zeInit:0".into()));
        assert_eq!(error("zeImageMake:1"), BadFailure::Function("zeImageMake".into()));
        assert_eq!(error("zeInit:1:SUCCESS"), BadFailure::Result("SUCCESS".into()));
    }
}
