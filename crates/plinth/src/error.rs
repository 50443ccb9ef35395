//! The crate's one error type.

use plinth_ze::abi::ZE_RESULT_ERROR_DEVICE_LOST;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed. Its text says all that its fields hold.
///
/// ```
/// # let device = plinth::Device::open()?;
/// let (a, b) = (device.ones::<f32>([2, 3])?, device.ones([4])?);
/// let error = (a + b).eval().unwrap_err();
/// assert_eq!(error.to_string(), "cannot broadcast shapes [2, 3] and [4]");
/// # Ok::<(), plinth::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no device to open.
    #[error("no Level Zero device: {0}")]
    NoDevice(String),

    /// Two shapes do not fit together.
    #[error("cannot {operation} shapes {left:?} and {right:?}")]
    #[non_exhaustive]
    Shape {
        /// What was asked for, as a verb.
        operation: &'static str,
        /// The first operand's shape.
        left: Vec<usize>,
        /// The second operand's shape, or the one that was asked for.
        right: Vec<usize>,
    },

    /// A list of axes names one that does not exist, names one twice, or lacks one that it needs.
    #[error("axes {axes:?} do not suit an array of shape {shape:?}")]
    #[non_exhaustive]
    Axes {
        /// The list.
        axes: Vec<usize>,
        /// The array's shape.
        shape: Vec<usize>,
    },

    /// An index, or an end of a slice, lies outside its axis.
    #[error("index {index} is outside axis {axis}, of length {len}")]
    #[non_exhaustive]
    Index {
        /// The index as it was given.
        index: i128,
        /// The axis.
        axis: usize,
        /// The length of that axis.
        len: usize,
    },

    /// A slice has a step of zero, or the wrong number of axes.
    #[error("bad slice: {0}")]
    Slice(String),

    /// The least or the greatest of no elements was asked for.
    #[error("an empty selection has no least or greatest element")]
    Empty,

    /// A shape has more than 16 axes, or more than 2^56 elements.
    #[error("shape {0:?} has more than 16 axes or 2^56 elements")]
    TooLarge(Vec<usize>),

    /// An allocation of this many bytes failed.
    #[error("out of memory for {0} bytes")]
    OutOfMemory(usize),

    /// Operands belong to different [`Device`](crate::Device)s.
    #[error("the operands belong to different devices; `Array::to` copies between them")]
    DifferentDevices,

    /// An array cannot be borrowed as a host slice, for the reason given.
    #[error("cannot borrow the array as a slice: {0}")]
    NotASlice(&'static str),

    /// A call of a [`Kernel`](crate::Kernel) does not match its signature.
    #[error("kernel {kernel:?}: {problem}")]
    #[non_exhaustive]
    Signature {
        /// The kernel's name.
        kernel: String,
        /// Which argument is wrong, and how.
        problem: String,
    },

    /// Earlier work failed on the device. Every later read or wait on that
    /// [`Device`](crate::Device) fails too. On the CPU a newly opened one works; on an NVIDIA GPU
    /// the fault ends all of the process's work there.
    #[error("the device faulted: {0}")]
    Fault(String),

    /// The driver refused a call. The text has the call, the result code and the driver's reason.
    #[error("{0}")]
    Driver(String),
}

impl Error {
    pub(crate) fn shape(operation: &'static str, left: &[usize], right: &[usize]) -> Self {
        Self::Shape { operation, left: left.to_vec(), right: right.to_vec() }
    }

    /// Not a `From`, which would put an internal type in the public interface.
    pub(crate) fn driver(error: plinth_ze::Error) -> Self {
        match error.code() {
            ZE_RESULT_ERROR_DEVICE_LOST => Self::Fault(error.to_string()),
            _ => Self::Driver(error.to_string()),
        }
    }
}
