//! Reading arrays on the host.

use std::fmt;

use ndarray::{ArrayD, SliceInfoElem};

use crate::{Array, Element, Error, Expr, Memory, Result};

/// # Reading on the host
impl<T: Element> Expr<T> {
    /// The elements, in row-major order.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// assert_eq!((device.array(&[1, 2])? * 2).to_vec()?, [2, 4]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let view = self.graph()?.materialise()?;
        let (len, mut elements) = (view.layout.len(), Vec::<T>::new());
        let bytes = len * size_of::<T>();
        elements.try_reserve_exact(len).map_err(|_| Error::OutOfMemory(bytes))?;
        // SAFETY: the view is contiguous, and the copy writes all `len` elements.
        unsafe {
            view.device().queue.copy(elements.as_mut_ptr().cast(), view.address(), bytes)?;
            elements.set_len(len);
        }
        Ok(elements)
    }

    /// The elements, as an ndarray array.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// let identity = device.eye::<i32>(2)?.to_ndarray()?;
    /// assert_eq!(identity, plinth::ndarray::array![[1, 0], [0, 1]].into_dyn());
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn to_ndarray(&self) -> Result<ArrayD<T>> {
        let shape = self.graph()?.shape.as_slice();
        Ok(ArrayD::from_shape_vec(shape, self.to_vec()?).expect("the shape was checked"))
    }
}

/// # Reading on the host
impl<T: Element> Array<T> {
    /// One element. Each call waits for the device, so use [`to_vec`](Expr::to_vec) for many.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// assert_eq!(device.eye::<f32>(3)?.get([1, 1])?, 1.0);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn get(&self, index: impl AsRef<[usize]>) -> Result<T> {
        let to_slice = |&i: &usize| SliceInfoElem::Index(i.try_into().unwrap_or(isize::MAX));
        let slices: Vec<_> = index.as_ref().iter().map(to_slice).collect();
        Ok(self.slice(slices)?.to_vec()?[0])
    }

    /// Borrows the elements of a contiguous array in host or shared memory, once the work that
    /// writes them is done.
    ///
    /// ```
    /// # use plinth::Memory;
    /// # let device = plinth::Device::open()?;
    /// let a = device.with_memory(Memory::Host).full([2], 42)?;
    /// assert_eq!(a.as_slice()?, [42, 42]);
    /// assert!(device.full([2], 42)?.as_slice().is_err());
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn as_slice(&self) -> Result<&[T]> {
        self.require_on_host()?;
        if !self.view().layout.is_contiguous() {
            return Err(Error::NotASlice("it is a strided view; `eval` makes it contiguous"));
        }
        // SAFETY: the elements are written, and storage is written only through an array that is
        // both its sole owner and borrowed mutably.
        Ok(unsafe { &*self.settled()? })
    }

    /// Borrows the elements of an array in host or shared memory for writing, once all work on
    /// them is done. An array that is strided, or shares its memory, is first copied.
    ///
    /// ```
    /// # use plinth::Memory;
    /// # let device = plinth::Device::open()?;
    /// let mut a = device.with_memory(Memory::Shared).zeros([3])?;
    /// a.as_mut_slice()?[1] = 5;
    /// assert_eq!(a.sum()?, 5);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn as_mut_slice(&mut self) -> Result<&mut [T]> {
        self.require_on_host()?;
        self.make_private()?;
        // SAFETY: the array is the storage's sole owner, and stays borrowed.
        Ok(unsafe { &mut *self.settled()? })
    }

    fn require_on_host(&self) -> Result<()> {
        match self.device().memory() {
            Memory::Device => Err(Error::NotASlice("it is in device memory")),
            Memory::Shared | Memory::Host => Ok(()),
        }
    }

    /// The elements of a contiguous array, when no earlier work uses them any more.
    fn settled(&self) -> Result<*mut [T]> {
        self.device().synchronize()?;
        let first =
            if self.is_empty() { std::ptr::dangling_mut() } else { self.view().address().cast() };
        Ok(std::ptr::slice_from_raw_parts_mut(first, self.len()))
    }
}

/// Prints as ndarray does, passing on the precision and eliding the middle of a large array. If
/// the elements cannot be read, it prints the error in their place.
impl<T: Element> fmt::Display for Array<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_ndarray() {
            Ok(elements) => fmt::Display::fmt(&elements, f),
            Err(error) => write!(f, "<{error}>"),
        }
    }
}

/// Shows the type, the shape and the kind of memory, and does not wait for the device.
impl<T: Element> fmt::Debug for Array<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(&format!("Array<{}>", T::KIND.name()))
            .field("shape", &self.shape())
            .field("memory", &self.device().memory())
            .finish()
    }
}
