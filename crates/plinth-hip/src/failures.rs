//! The calls of HIP or CUDA that `PLINTH_FAIL` makes fail, as in `cudaMalloc:1`.

use std::ffi::CString;
use std::num::NonZeroU64;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use plinth_os::library::{self, Library};
use plinth_ze::abi::failure::{BadFailure, runtime_items};

use crate::error::{self, Code, Error, Mistake, Result, ensure, error};
use crate::language;

pub struct Failure {
    /// As the user wrote it.
    function: String,
    call: NonZeroU64,
    code: Code,
    calls_so_far: AtomicU64,
}

impl Failure {
    fn parse(text: &str) -> Result<Self> {
        let form = || error!(InvalidValue, "{}", BadFailure::Form(text.into()));
        let (function, call, code) = match text.split(':').map(str::trim).collect::<Vec<_>>()[..] {
            [function, call] => (function, call, Code::OutOfMemory),
            [function, call, result] => (function, call, code_named(result)?),
            _ => return Err(form()),
        };
        ensure!(exists(function), "{function:?} is not a function of HIP or CUDA");
        let call = call.parse().map_err(|_| form())?;
        Ok(Self { function: function.into(), call, code, calls_so_far: AtomicU64::new(0) })
    }
}

fn exists(function: &str) -> bool {
    let own = library::locate(exists as *const () as usize).map(|it| it.file.into_os_string());
    let own =
        own.and_then(|path| Library::open(&CString::new(path.into_encoded_bytes()).ok()?).ok());
    let has = |name: &str| {
        own.zip(CString::new(name).ok()).is_some_and(|(own, name)| own.symbol(&name).is_some())
    };
    has(function) || has(&function.replacen("cuda", "hip", 1))
}

/// The prefix, letter case and underscores make no difference.
fn code_named(word: &str) -> Result<Code> {
    let plain = |name: &str| {
        let name = name.to_lowercase().replace('_', "");
        name.trim_start_matches("hiperror").trim_start_matches("cudaerror").to_owned()
    };
    let names = |code: Code| [format!("{code:?}"), error::cuda_name(code)];
    let found =
        error::codes().find(|&code| names(code).iter().any(|name| plain(name) == plain(word)));
    found.ok_or_else(|| {
        error!(
            InvalidValue,
            "{word:?} is not an error of HIP or CUDA, such as cudaErrorInvalidValue"
        )
    })
}

pub fn parse(list: &str) -> Result<Vec<Failure>> {
    runtime_items(list).map(Failure::parse).collect()
}

/// Counts a call of one of HIP's functions, and fails if the user has asked for that.
pub fn count(function: &str) -> Result {
    static ASKED: LazyLock<Result<Vec<Failure>>> =
        LazyLock::new(|| parse(plinth_settings::get().fail.as_deref().unwrap_or_default()));
    let failed = |code, cause| Error { code, cause, mistake: Mistake::None };
    let asked =
        ASKED.as_ref().map_err(|it| failed(it.code, format!("PLINTH_FAIL: {}", it.cause)))?;
    let is_named =
        |it: &&Failure| it.function == function || it.function == language::cuda_function(function);
    let mut outcome = Ok(());
    for failure in asked.iter().filter(is_named) {
        let call = failure.calls_so_far.fetch_add(1, Ordering::Relaxed) + 1;
        if call == failure.call.get() && outcome.is_ok() {
            outcome =
                Err(failed(failure.code, format!("call {call} was made to fail by PLINTH_FAIL")));
        }
    }
    outcome
}
