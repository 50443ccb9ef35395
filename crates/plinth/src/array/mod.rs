//! [`Array`]: elements in memory, and views of them.

mod host;
mod write;

use std::ops::Deref;

use ndarray::SliceInfoElem;

use crate::graph::Graph;
use crate::layout::{Layout, check_axes};
use crate::storage::View;
use crate::{Device, Element, Error, Expr, Result};

/// An N-dimensional array on a [`Device`], which makes them.
///
/// It dereferences to an [`Expr`], where the maths, reductions and sorting are.
///
/// An array is a value: writing to one never changes another. Clones and views cost nothing, and
/// share memory until one of them is written.
///
/// ```
/// use plinth::s;
///
/// # let device = plinth::Device::open()?;
/// let mut a = device.array(&[1, 2, 3, 4])?;
/// let odd = a.slice(s![..;2])?;
/// a.fill(0)?;
/// assert_eq!(odd.to_vec()?, [1, 3]);
/// # Ok::<(), plinth::Error>(())
/// ```
#[derive(Clone)]
pub struct Array<T>(Expr<T>);

impl<T> Deref for Array<T> {
    type Target = Expr<T>;

    fn deref(&self) -> &Expr<T> {
        &self.0
    }
}

impl<T: Element> From<Array<T>> for Expr<T> {
    fn from(array: Array<T>) -> Self {
        array.0
    }
}

impl<T: Element> Array<T> {
    /// `view` holds elements of type `T`, all written or about to be.
    pub(crate) fn new(view: View) -> Self {
        debug_assert_eq!(view.kind, T::KIND);
        Self(Expr::new(Ok(Graph::load(view))))
    }

    pub(crate) fn view(&self) -> &View {
        &self.0.graph.as_ref().expect("an array's graph is one load").arrays[0]
    }

    fn with_layout(&self, layout: Layout) -> Self {
        Self::new(self.view().with_layout(layout))
    }

    /// The length of each axis.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// let a = device.zeros::<u8>([2, 3])?;
    /// assert_eq!((a.shape(), a.ndim(), a.len(), a.is_empty()), (&[2, 3][..], 2, 6, false));
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn shape(&self) -> &[usize] {
        self.view().shape()
    }

    /// The number of axes.
    pub fn ndim(&self) -> usize {
        self.shape().len()
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.view().layout.len()
    }

    /// Whether some axis has length zero.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The array's device, whose [`memory`](Device::memory) is the kind that holds the array.
    pub fn device(&self) -> &Device {
        self.view().device()
    }

    /// The same elements in row-major order, in another shape. It is a view of a contiguous array,
    /// and a copy of any other.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// let a = device.arange::<i32>(6)?.reshape([3, 2])?;
    /// assert_eq!(a.get([2, 0])?, 4);
    /// assert!(a.reshape([4]).is_err());
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn reshape(&self, shape: impl AsRef<[usize]>) -> Result<Self> {
        if Layout::dense(shape.as_ref())?.len() != self.len() {
            return Err(Error::shape("reshape between", self.shape(), shape.as_ref()));
        }
        self.graph()?.materialise()?.reshape(shape.as_ref()).map(Self::new)
    }

    /// A view with the axes in reverse order.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// let a = device.arange::<i32>(6)?.reshape([2, 3])?;
    /// assert_eq!(a.transpose().to_vec()?, [0, 3, 1, 4, 2, 5]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn transpose(&self) -> Self {
        let axes: Vec<usize> = (0..self.ndim()).rev().collect();
        self.with_layout(self.view().layout.permute(&axes))
    }

    /// A view whose axis `i` is this array's axis `axes[i]`.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// assert_eq!(device.zeros::<u8>([2, 3, 4])?.permute([2, 0, 1])?.shape(), [4, 2, 3]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn permute(&self, axes: impl AsRef<[usize]>) -> Result<Self> {
        let axes = axes.as_ref();
        check_axes(self.shape(), axes)?;
        if axes.len() != self.ndim() {
            return Err(Error::Axes { axes: axes.to_vec(), shape: self.shape().to_vec() });
        }
        Ok(self.with_layout(self.view().layout.permute(axes)))
    }

    /// A view of a part, written with ndarray's [`s!`](crate::s): for each axis a range with an
    /// optional step, or an index, which removes the axis. Negative numbers count from the end.
    ///
    /// ```
    /// use plinth::s;
    ///
    /// # let device = plinth::Device::open()?;
    /// let a = device.arange::<i32>(12)?.reshape([3, 4])?;
    /// assert_eq!(a.slice(s![1.., ..;2])?.to_vec()?, [4, 6, 8, 10]);
    /// assert_eq!(a.slice(s![..;-1, -1])?.to_vec()?, [11, 7, 3]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn slice(&self, part: impl AsRef<[SliceInfoElem]>) -> Result<Self> {
        Ok(self.with_layout(self.view().layout.slice(part.as_ref())?))
    }

    /// A view that repeats the array to fill `shape`, by NumPy's rule.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// assert_eq!(device.array(&[1, 2])?.broadcast([2, 2])?.to_vec()?, [1, 2, 1, 2]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn broadcast(&self, shape: impl AsRef<[usize]>) -> Result<Self> {
        Ok(self.with_layout(self.view().layout.broadcast(shape.as_ref())?))
    }

    /// A contiguous copy on `device`, in its kind of memory. Between devices it goes by the host.
    ///
    /// ```
    /// # use plinth::Memory;
    /// # let device = plinth::Device::open()?;
    /// let shared = device.arange::<u8>(3)?.to(&device.with_memory(Memory::Shared))?;
    /// assert_eq!(shared.as_slice()?, [0, 1, 2]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn to(&self, device: &Device) -> Result<Self> {
        match self.device().require_same(device) {
            Ok(()) => self.graph()?.evaluate_on(device).map(Self::new),
            Err(_) => device.array(&self.to_vec()?)?.reshape(self.shape()),
        }
    }
}
