//! HIP's error codes, their causes, and the calling thread's last error.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ffi::{CStr, CString};

use parking_lot::Mutex;
use plinth_ze::abi::*;

use crate::language;

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// `hipError_t`, as C passes it.
pub type Status = i32;

pub const SUCCESS: Status = 0;

macro_rules! codes {
    ($($name:ident = $value:literal, $text:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($name = $value,)*
        }

        /// Each code with its name and its text, both terminated.
        const CODES: &[(Code, &str, &str)] =
            &[$((Code::$name, concat!("hipError", stringify!($name), "\0"), concat!($text, "\0")),)*];
    };
}

codes! {
    InvalidValue = 1, "invalid argument";
    OutOfMemory = 2, "out of memory";
    NotInitialized = 3, "not initialised";
    Deinitialized = 4, "the runtime is shutting down";
    ProfilerDisabled = 5, "the profiler is disabled";
    ProfilerNotInitialized = 6, "the profiler is not initialised";
    ProfilerAlreadyStarted = 7, "the profiler is running already";
    ProfilerAlreadyStopped = 8, "the profiler has stopped already";
    InvalidConfiguration = 9, "invalid launch configuration";
    InvalidPitchValue = 12, "invalid pitch";
    InvalidSymbol = 13, "invalid device symbol";
    InvalidDevicePointer = 17, "invalid device pointer";
    InvalidMemcpyDirection = 21, "invalid direction for a copy";
    InsufficientDriver = 35, "the driver is too old";
    MissingConfiguration = 52, "the launch has no configuration";
    PriorLaunchFailure = 53, "an earlier launch failed";
    InvalidDeviceFunction = 98, "invalid kernel";
    NoDevice = 100, "no device was found";
    InvalidDevice = 101, "no such device";
    InvalidImage = 200, "invalid device code";
    InvalidContext = 201, "invalid context";
    ContextAlreadyCurrent = 202, "the context is current already";
    MapFailed = 205, "mapping failed";
    UnmapFailed = 206, "unmapping failed";
    ArrayIsMapped = 207, "the array is mapped";
    AlreadyMapped = 208, "mapped already";
    NoBinaryForGpu = 209, "no code for this device";
    AlreadyAcquired = 210, "acquired already";
    NotMapped = 211, "not mapped";
    NotMappedAsArray = 212, "not mapped as an array";
    NotMappedAsPointer = 213, "not mapped as a pointer";
    ECCNotCorrectable = 214, "a memory error could not be corrected";
    UnsupportedLimit = 215, "no such limit";
    ContextAlreadyInUse = 216, "another thread is using the context";
    PeerAccessUnsupported = 217, "these devices cannot reach each other";
    InvalidKernelFile = 218, "invalid kernel file";
    InvalidGraphicsContext = 219, "invalid graphics context";
    InvalidSource = 300, "invalid source";
    FileNotFound = 301, "no such file";
    SharedObjectSymbolNotFound = 302, "no such symbol in the shared object";
    SharedObjectInitFailed = 303, "the shared object did not start";
    OperatingSystem = 304, "a system call failed";
    InvalidHandle = 400, "invalid handle";
    IllegalState = 401, "not possible in this state";
    NotFound = 500, "not found";
    NotReady = 600, "the work has not finished";
    IllegalAddress = 700, "a kernel used an illegal address";
    LaunchOutOfResources = 701, "the launch needs more than the device has";
    LaunchTimeOut = 702, "the kernel ran out of time";
    PeerAccessAlreadyEnabled = 704, "peer access is on already";
    PeerAccessNotEnabled = 705, "peer access is off";
    SetOnActiveProcess = 708, "too late to set this";
    ContextIsDestroyed = 709, "the object was destroyed";
    Assert = 710, "an assertion failed on the device";
    HostMemoryAlreadyRegistered = 712, "the memory is registered already";
    HostMemoryNotRegistered = 713, "the memory is not registered";
    LaunchFailure = 719, "a kernel failed";
    CooperativeLaunchTooLarge = 720, "the cooperative launch is too large";
    NotSupported = 801, "not supported";
    StreamCaptureUnsupported = 900, "not allowed during stream capture";
    StreamCaptureInvalidated = 901, "an earlier error invalidated the capture";
    StreamCaptureMerge = 902, "two captures would be merged";
    StreamCaptureUnmatched = 903, "the capture began in another stream";
    StreamCaptureUnjoined = 904, "a stream has not rejoined the capture";
    StreamCaptureIsolation = 905, "a dependency would leave the capture";
    StreamCaptureImplicit = 906, "the null stream would wait for a capturing stream";
    CapturedEvent = 907, "the event was recorded in a capture";
    StreamCaptureWrongThread = 908, "the capture began on another thread";
    GraphExecUpdateFailure = 910, "the executable graph cannot be updated so";
    InvalidChannelDescriptor = 911, "invalid channel format";
    InvalidTexture = 912, "invalid texture";
    Unknown = 999, "unknown error";
    RuntimeMemory = 1052, "the runtime failed on memory";
    RuntimeOther = 1053, "the runtime failed";
    Tbd = 1054, "unknown error";
}

#[derive(Clone, Debug)]
pub struct Error {
    pub code: Code,
    /// What a user needs to act. It may be empty.
    pub cause: String,
    pub mistake: Mistake,
}

/// What an error says of the program, for the checker.
#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    /// Whatever its code does.
    ByCode,
    /// Nothing: it is the answer to a question.
    None,
    InvalidFree(usize),
    /// Of a copy or a fill that starts at this address.
    OutOfRange(usize),
    InvalidHandle(usize),
}

impl Code {
    /// Whether no correct program gets it, whatever the machine.
    pub fn shows_mistake(self) -> bool {
        use Code::*;
        let is_of_capture = (StreamCaptureUnsupported as i32..=StreamCaptureWrongThread as i32)
            .contains(&(self as i32));
        is_of_capture
            || matches!(
                self,
                InvalidValue
                    | InvalidConfiguration
                    | InvalidPitchValue
                    | InvalidSymbol
                    | InvalidDevicePointer
                    | InvalidMemcpyDirection
                    | MissingConfiguration
                    | InvalidDeviceFunction
                    | InvalidHandle
                    | IllegalState
                    | LaunchOutOfResources
                    | ContextIsDestroyed
                    | HostMemoryNotRegistered
                    | CooperativeLaunchTooLarge
                    | InvalidChannelDescriptor
                    | InvalidTexture
            )
    }
}

/// Returns an error with a code and a formatted cause.
macro_rules! fail {
    ($code:ident, $($cause:tt)+) => {
        return Err($crate::error::error!($code, $($cause)+))
    };
}

macro_rules! error {
    ($code:ident, $($cause:tt)+) => {
        $crate::error::Error::new($crate::error::Code::$code, format!($($cause)+))
    };
}

/// Fails unless a condition holds, by default with `InvalidValue`.
macro_rules! ensure {
    ($condition:expr, $code:ident, $($cause:tt)+) => {
        if !$condition {
            $crate::error::fail!($code, $($cause)+);
        }
    };
    ($condition:expr, $($cause:tt)+) => {
        $crate::error::ensure!($condition, InvalidValue, $($cause)+)
    };
}

pub(crate) use {ensure, error, fail};

impl Error {
    pub fn new(code: Code, cause: String) -> Self {
        Self { code, cause, mistake: Mistake::ByCode }
    }

    /// The same error as a particular mistake, if it is one at all.
    pub fn showing(mistake: Mistake) -> impl Fn(Self) -> Self {
        move |error| if error.code.shows_mistake() { Self { mistake, ..error } } else { error }
    }

    /// The same cause under the code that a particular call has for it.
    pub fn recoded(code: Code) -> impl Fn(Self) -> Self {
        move |error| Self { code, ..error }
    }
}

impl From<Code> for Error {
    fn from(code: Code) -> Self {
        Self::new(code, String::new())
    }
}

impl From<plinth_ze::Error> for Error {
    fn from(error: plinth_ze::Error) -> Self {
        let cause = error.to_string();
        let code = match error.code() {
            ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY
            | ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY
            | ZE_RESULT_ERROR_UNSUPPORTED_SIZE => Code::OutOfMemory,
            ZE_RESULT_ERROR_UNINITIALIZED => Code::NoDevice,
            ZE_RESULT_ERROR_UNSUPPORTED_FEATURE => Code::NotSupported,
            ZE_RESULT_ERROR_MODULE_BUILD_FAILURE
            | ZE_RESULT_ERROR_MODULE_LINK_FAILURE
            | ZE_RESULT_ERROR_INVALID_MODULE_UNLINKED => Code::InvalidImage,
            ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION => Code::LaunchOutOfResources,
            ZE_RESULT_ERROR_DEVICE_LOST => fault_code(&cause),
            ZE_RESULT_ERROR_UNKNOWN => Code::Unknown,
            _ => Code::InvalidValue,
        };
        Self::new(code, cause)
    }
}

/// Level Zero has a single code for all kernel faults, so the kind is read from the description.
pub fn fault_code(cause: &str) -> Code {
    // Text between backticks comes from the program, and is skipped: a kernel may be called
    // `assert_address`.
    let words = cause.split('`').step_by(2).collect::<String>().to_lowercase();
    if words.contains("assert") {
        Code::Assert
    } else if words.contains("address") || words.contains("illegal memory access") {
        Code::IllegalAddress
    } else {
        Code::LaunchFailure
    }
}

const CAUSE_BYTES: usize = 1024;

thread_local! {
    /// Stays until `hipGetLastError` takes it.
    static PENDING: Cell<Status> = const { Cell::new(SUCCESS) };
    /// The latest error and its terminated cause, in a form that needs no destructor.
    static LATEST: Cell<(Status, [u8; CAUSE_BYTES])> = const { Cell::new((SUCCESS, [0; _])) };
}

/// Makes `error` the thread's last one.
pub fn record(call: &str, error: &Error) -> Status {
    let status = error.code as Status;
    if error.code != Code::NotReady {
        PENDING.set(status);
        keep_cause(status, call, error);
    }
    status
}

/// Keeps the cause of the thread's latest error for [`with_cause`], under a status.
pub fn keep_cause(status: Status, call: &str, error: &Error) {
    let mut text = [0; CAUSE_BYTES];
    if !error.cause.is_empty() {
        let cause = format!("{}: {}", language::function(call), error.cause);
        let length = (0..CAUSE_BYTES).rfind(|&end| cause.is_char_boundary(end)).unwrap_or(0);
        text[..length].copy_from_slice(&cause.as_bytes()[..length]);
    }
    LATEST.set((status, text));
}

pub fn peek() -> Status {
    PENDING.get()
}

pub fn take() -> Status {
    PENDING.replace(SUCCESS)
}

pub fn codes() -> impl Iterator<Item = Code> {
    CODES.iter().map(|row| row.0)
}

/// The errors whose CUDA name is not HIP's with another prefix.
const RENAMED: [(Code, &str); 13] = [
    (Code::OutOfMemory, "MemoryAllocation"),
    (Code::NotInitialized, "InitializationError"),
    (Code::Deinitialized, "CudartUnloading"),
    (Code::InvalidImage, "InvalidKernelImage"),
    (Code::InvalidContext, "DeviceUninitialized"),
    (Code::MapFailed, "MapBufferObjectFailed"),
    (Code::UnmapFailed, "UnmapBufferObjectFailed"),
    (Code::NoBinaryForGpu, "NoKernelImageForDevice"),
    (Code::ECCNotCorrectable, "ECCUncorrectable"),
    (Code::InvalidKernelFile, "InvalidPtx"),
    (Code::InvalidHandle, "InvalidResourceHandle"),
    (Code::NotFound, "SymbolNotFound"),
    (Code::LaunchTimeOut, "LaunchTimeout"),
];

pub fn cuda_name(code: Code) -> String {
    match RENAMED.iter().find(|row| row.0 == code) {
        Some((_, name)) => format!("cudaError{name}"),
        None => format!("cudaError{code:?}"),
    }
}

/// The name of an error, or of success, in the program's language.
pub fn name(code: Option<Code>) -> String {
    match code {
        Some(code) if language::is_cuda() => cuda_name(code),
        Some(code) => format!("hipError{code:?}"),
        None => language::function("hipSuccess"),
    }
}

/// The name and the fixed text of a status.
pub fn describe(status: Status) -> Option<[&'static CStr; 2]> {
    if status == SUCCESS {
        return Some([c"hipSuccess", c"no error"]);
    }
    let &(_, name, text) = CODES.iter().find(|row| row.0 as Status == status)?;
    Some([name, text].map(|it| CStr::from_bytes_until_nul(it.as_bytes()).unwrap_or_default()))
}

/// The text of a status, with its cause if it is this thread's latest.
pub fn explain(status: Status) -> &'static CStr {
    with_cause(status, describe(status).map_or(c"unknown error", |[_, text]| text))
}

/// Programs may keep the pointer for ever, so each different text is kept too, up to a limit.
pub fn with_cause(status: Status, text: &'static CStr) -> &'static CStr {
    const MAX_TEXTS: usize = 1024;
    static TEXTS: Mutex<BTreeSet<&CStr>> = Mutex::new(BTreeSet::new());

    let (latest, cause) = LATEST.get();
    let cause = CStr::from_bytes_until_nul(&cause).unwrap_or_default();
    if latest != status || cause.is_empty() {
        return text;
    }
    let whole = [text.to_bytes(), b" (", cause.to_bytes(), b")"].concat();
    let whole = CString::new(whole).unwrap_or_default();
    let mut texts = TEXTS.lock();
    match texts.get(whole.as_c_str()) {
        Some(known) => known,
        None if texts.len() == MAX_TEXTS => text,
        None => {
            let kept: &CStr = Box::leak(whole.into_boxed_c_str());
            texts.insert(kept);
            kept
        }
    }
}
