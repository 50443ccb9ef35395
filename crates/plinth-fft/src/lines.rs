//! One pass over an array: each line along an axis is copied out, transformed and stored.

use std::marker::PhantomData;
use std::slice;

use crate::{Array, Result};

/// Lines whose elements are apart are moved this many at a time, so that cache lines are used whole.
const STRIDED_LINES: usize = 16;

/// Other lines are taken in groups of about this many elements.
const GROUP_ELEMENTS: usize = 2048;

/// Elements between lines in a buffer, which keep them out of each other's cache sets.
const PADDING: usize = 8;

/// A thread is worth starting for this many elements.
const THREAD_ELEMENTS: usize = 1 << 15;

pub fn zeros<T: Copy + Default>(length: usize) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(length)?;
    all.resize(length, T::default());
    Ok(all)
}

#[derive(Clone, Copy)]
pub struct View<'a, T> {
    array: Array<'a>,
    shape: &'a [usize],
    element: PhantomData<T>,
}

impl<'a, T> View<'a, T> {
    pub fn new(array: Array<'a>, shape: &'a [usize]) -> Self {
        Self { array, shape, element: PhantomData }
    }

    fn at(&self, offset: usize) -> *mut T {
        (self.array.address as *mut T).wrapping_add(offset)
    }

    fn stride_bytes(&self, axis: usize) -> usize {
        self.array.strides[axis] * size_of::<T>()
    }

    /// The elements from its first to its last.
    fn span(&self) -> usize {
        let each = self.shape.iter().zip(self.array.strides);
        each.map(|(count, stride)| (count - 1) * stride).sum::<usize>() + 1
    }

    fn end(&self) -> usize {
        self.at(self.span()) as usize
    }
}

pub struct Pass<'a, From, To> {
    pub from: View<'a, From>,
    pub to: View<'a, To>,
    pub axis: usize,
    /// The elements of scratch space that a line needs.
    pub scratch: usize,
    pub threads: usize,
}

impl<From: Copy + Default + Sync, To: Copy + Default + Sync> Pass<'_, From, To> {
    fn other_axes(&self) -> impl Iterator<Item = usize> {
        (0..self.to.shape.len()).filter(|&axis| axis != self.axis)
    }

    /// Whether storing one line could change another that has not been read.
    fn may_overwrite(&self) -> bool {
        let Self { from, to, axis, .. } = self;
        let is_alike = |axis| from.stride_bytes(axis) == to.stride_bytes(axis);
        let is_contiguous = from.array.strides[*axis] == 1 && to.array.strides[*axis] == 1;
        let lines_coincide = from.array.address == to.array.address
            && self.other_axes().all(|axis| to.shape[axis] == 1 || is_alike(axis))
            && (is_contiguous || is_alike(*axis) && size_of::<From>() == size_of::<To>());
        from.array.address < to.end() && to.array.address < from.end() && !lines_coincide
    }

    /// # Safety
    /// Both views are valid, and nothing else uses them meanwhile.
    pub unsafe fn run<Scratch: Copy + Default>(
        mut self,
        transform: impl Fn(&mut [From], &mut [To], &mut [Scratch]) + Sync,
    ) -> Result {
        let mut copy = Vec::<From>::new();
        if self.may_overwrite() {
            copy.try_reserve_exact(self.from.span())?;
            // SAFETY: the view's gaps lie within its allocation.
            unsafe {
                copy.as_mut_ptr().copy_from_nonoverlapping(self.from.at(0), self.from.span())
            };
            self.from.array.address = copy.as_ptr() as usize;
        }
        let Self { from, to, axis, .. } = self;
        let mut others: Vec<_> = self.other_axes().collect();
        others.sort_by_key(|&axis| (to.shape[axis] == 1, to.array.strides[axis]));
        let (across, outer) = (others[0], &others[1..]);
        let [from_length, to_length] = [from.shape[axis], to.shape[axis]];
        let [from_step, to_step] = [from.array.strides[axis], to.array.strides[axis]];
        let [from_next, to_next] = [from.array.strides[across], to.array.strides[across]];
        let [from_pitch, to_pitch] = [from_length + PADDING, to_length + PADDING];
        let is_contiguous = from_step == 1 && to_step == 1;
        let width = if is_contiguous { GROUP_ELEMENTS.div_ceil(to_length) } else { STRIDED_LINES };
        let width = width.min(to.shape[across]);
        let groups_across = to.shape[across].div_ceil(width);
        let groups = outer.iter().fold(groups_across, |count, &axis| count * to.shape[axis]);
        let threads = self.threads.min(to.shape.iter().product::<usize>() / THREAD_ELEMENTS);

        plinth_os::thread::share(threads, groups, |taken| {
            let mut inputs = zeros(if is_contiguous { from_length } else { width * from_pitch })?;
            let mut outputs = zeros(if is_contiguous { 0 } else { width * to_pitch })?;
            let mut scratch = zeros(self.scratch)?;
            for group in taken {
                let (first, mut rest) = (group % groups_across * width, group / groups_across);
                let lines = width.min(to.shape[across] - first);
                let (mut source, mut target) = (first * from_next, first * to_next);
                for &axis in outer {
                    source += rest % to.shape[axis] * from.array.strides[axis];
                    target += rest % to.shape[axis] * to.array.strides[axis];
                    rest /= to.shape[axis];
                }
                let (source, target) = (from.at(source), to.at(target));
                // SAFETY: these lines lie within the views, and no other thread has them.
                unsafe {
                    if is_contiguous {
                        for line in 0..lines {
                            let input = source.add(line * from_next);
                            inputs.copy_from_slice(slice::from_raw_parts(input, from_length));
                            let output = target.add(line * to_next);
                            let output = slice::from_raw_parts_mut(output, to_length);
                            transform(&mut inputs, output, &mut scratch);
                        }
                        continue;
                    }
                    let buffer = (inputs.as_mut_ptr(), 1, from_pitch);
                    copy_lines(buffer, (source, from_step, from_next), from_length, lines);
                    let pairs = inputs.chunks_mut(from_pitch).zip(outputs.chunks_mut(to_pitch));
                    for (input, output) in pairs.take(lines) {
                        transform(
                            &mut input[..from_length],
                            &mut output[..to_length],
                            &mut scratch,
                        );
                    }
                    let buffer = (outputs.as_mut_ptr(), 1, to_pitch);
                    copy_lines((target, to_step, to_next), buffer, to_length, lines);
                }
            }
            Ok(())
        })
    }
}

/// The first element, the distance to the next one in its line, and the distance to the next line.
type Lines<T> = (*mut T, usize, usize);

/// # Safety
/// Both sides hold that many lines of that length.
unsafe fn copy_lines<T: Copy>(to: Lines<T>, from: Lines<T>, length: usize, lines: usize) {
    for index in 0..length {
        for line in 0..lines {
            let at = |(first, step, next): Lines<T>| first.wrapping_add(index * step + line * next);
            // SAFETY: guaranteed by the caller.
            unsafe { *at(to) = *at(from) };
        }
    }
}
