//! Writing to arrays. Storage is written in place only when nothing else could see the change.

use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};

use ndarray::SliceInfoElem;

use crate::graph::Graph;
use crate::layout::Layout;
use crate::{Array, Element, Operand, Result, kernels};

/// # Writing
impl<T: Element> Array<T> {
    /// Sets every element to `value`.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// let mut a = device.zeros([2])?;
    /// a.fill(1.5)?;
    /// assert_eq!(a.to_vec()?, [1.5, 1.5]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn fill(&mut self, value: T) -> Result<()> {
        self.assign(value)
    }

    /// Evaluates `source`, broadcast to this array's shape, into it. The source may read the array.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// let (x, mut y) = (device.array(&[1, 2])?, device.array(&[10, 20])?);
    /// y.assign(3 * &x + &y)?;
    /// assert_eq!(y.to_vec()?, [13, 26]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn assign(&mut self, source: impl Operand<T>) -> Result<()> {
        let layout = self.view().layout.clone();
        let source = self.fit(source, &layout)?;
        if !self.can_write(&layout, Some(&source)) {
            *self = Self::new(source.evaluate_on(self.device())?);
            return Ok(());
        }
        // SAFETY: as `fit` and `can_write` have found.
        unsafe { kernels::store(&source, self.view()) }
    }

    /// Like [`assign`](Self::assign), for the `part` that [`slice`](Self::slice) would give. The
    /// source is read as it was before the call, even where it overlaps the part.
    ///
    /// ```
    /// use plinth::s;
    ///
    /// # let device = plinth::Device::open()?;
    /// let mut a = device.array(&[1, 2, 3, 4])?;
    /// a.assign_slice(s![1..], a.slice(s![..3])?)?;
    /// a.assign_slice(s![0], 0)?;
    /// assert_eq!(a.to_vec()?, [0, 1, 2, 3]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn assign_slice(
        &mut self,
        part: impl AsRef<[SliceInfoElem]>,
        source: impl Operand<T>,
    ) -> Result<()> {
        let mut layout = self.view().layout.slice(part.as_ref())?;
        let mut source = self.fit(source, &layout)?;
        let overlaps = source.arrays.iter().any(|array| array.shares_storage(self.view()));
        if overlaps && !self.can_write(&layout, Some(&source)) {
            // The part may be far smaller than the whole, so try setting it aside first.
            source = Graph::load(source.evaluate()?);
        }
        if !self.can_write(&layout, Some(&source)) {
            *self = Self::new(self.graph()?.evaluate()?);
            layout = self.view().layout.slice(part.as_ref())?;
        }
        // SAFETY: as `fit` and `can_write` have found, or else the storage is new.
        unsafe { kernels::store(&source, &self.view().with_layout(layout)) }
    }

    /// `source` on this array's device, in the shape of `layout`.
    fn fit(&self, source: impl Operand<T>, layout: &Layout) -> Result<Graph> {
        let source = source.into_graph(self.device())?;
        self.device().require_same(&source.device)?;
        source.broadcast(&layout.shape)
    }

    /// Whether `part` of the storage can be written while `source` is read: the only other owners
    /// are operands of the source that read each element just where it is written.
    fn can_write(&self, part: &Layout, source: Option<&Graph>) -> bool {
        let own = self.view();
        let operands = source.into_iter().flat_map(|source| &source.arrays);
        let harmless = operands.filter(|a| a.shares_storage(own) && a.layout == *part).count();
        let alone = Arc::strong_count(&own.storage) == 1 + harmless;
        // Orders the write after whatever other threads did before they dropped their shares.
        fence(Ordering::Acquire);
        alone && !own.layout.repeats()
    }

    /// Makes the array contiguous, and the sole owner of its storage.
    pub(crate) fn make_private(&mut self) -> Result<()> {
        let layout = &self.view().layout;
        if !(layout.is_contiguous() && self.can_write(layout, None)) {
            *self = Self::new(self.graph()?.evaluate()?);
        }
        Ok(())
    }
}
