//! Loads and stores whose lanes are close together.
//!
//! The lanes share one vector access, with shuffles if their parts interleave.

use plinth_llvm::{Site, Type, Value};

use super::super::Isa;
use super::streaming::LINE;
use super::transfer::Transfer;
use super::{Leaves, Mask, Widener, is_true};

/// The furthest apart, in elements, that lanes may be and share a vector access.
const INTERLEAVE_LIMIT: i64 = 4;

/// A stride below this keeps a vector's lanes within 1 GiB: see `Affine::extended`.
pub const NEAR: u64 = 1 << 24;

/// Marks a variable in which each vector has a row of its own, with an element for each lane.
pub const ROWS: &str = "plinth.rows";

impl<'m> Widener<'_, 'm> {
    pub(super) fn can_pack(&self, transfer: Transfer<'m>, stride: i64) -> bool {
        let (element, parts) = (transfer.ty.scalar(), transfer.ty.count() as i64);
        let size = i64::from(element.bits() / 8);
        if !Self::is_natural(element) || stride % size != 0 || stride.unsigned_abs() >= NEAR {
            return false;
        }
        let pitch = stride.abs() / size;
        // A store may not change the gaps, and only AVX-512 masks one cheaply.
        let gaps_allowed = transfer.stored.is_none()
            || self.layout.isa == Isa::Avx512
            || self.blends(transfer, self.span(stride));
        pitch == parts
            || gaps_allowed && pitch > parts && pitch <= INTERLEAVE_LIMIT * parts && pitch <= 16
    }

    /// The bytes that a vector's lanes cover.
    fn span(&self, stride: i64) -> u64 {
        stride.unsigned_abs() * self.width() as u64
    }

    pub(super) fn has_masked_access(&self, element: Type<'m>) -> bool {
        self.layout.isa == Isa::Avx512 || self.layout.isa == Isa::Avx2 && element.bits() >= 32
    }

    /// A packed access where `is_affine` holds and the mask allows it, else `otherwise`.
    pub(super) fn packed_or(
        &mut self,
        is_affine: Value<'m>,
        transfer: Transfer<'m>,
        stride: i64,
        otherwise: impl FnOnce(&mut Self) -> Leaves<'m>,
    ) -> Leaves<'m> {
        if self.blends(transfer, self.span(stride)) {
            let is_dense = stride.unsigned_abs() == self.module.store_size_of(transfer.ty);
            let is_safe = if is_dense && is_true(self.mask.all) {
                is_affine
            } else {
                let lowest = self.module.i64(if stride < 0 { self.width() as i64 - 1 } else { 0 });
                let start = self.value_in_lane(transfer.address, lowest);
                self.both(
                    is_affine,
                    self.is_mapped(transfer.address, start, self.span(stride) as i64),
                )
            };
            return self.choose(is_safe, |this| this.packed(transfer, stride), otherwise);
        }
        let whole = |this: &mut Self| this.with_full_mask().packed(transfer, stride);
        if !self.has_masked_access(transfer.ty.scalar()) {
            return self.choose(self.both(is_affine, self.mask.all), whole, otherwise);
        }
        let masked = |this: &mut Self| {
            // AVX2's masked loads cost little more than plain ones. Its masked stores can cost ten times.
            let plain_is_better = this.layout.isa < Isa::Avx512 && transfer.stored.is_some();
            let all = if plain_is_better { this.mask.all } else { this.module.bool(false) };
            this.choose(all, whole, |this| {
                if plain_is_better {
                    this.mask.all = this.module.bool(false);
                }
                this.packed(transfer, stride)
            })
        };
        self.choose(is_affine, masked, otherwise)
    }

    /// An access to one of [`ROWS`]. All of the row is there, so it needs no branch on the mask.
    pub(super) fn in_row(&mut self, transfer: Transfer<'m>) -> Leaves<'m> {
        let start = self.value_in_lane(transfer.address, self.module.i64(0));
        let ty = transfer.ty.vector(self.width());
        let row = self.b.freeze(self.b.load(ty, start).aligned(transfer.old.alignment()));
        let Some(value) = transfer.stored else {
            return Leaves::from_elem(self.b.select(self.mask.lanes, row, ty.zero()), 1);
        };
        let value = self.vector(value);
        let blended = self.b.select(self.mask.lanes, value, row);
        self.b.store(blended, start).aligned(transfer.old.alignment());
        Leaves::new()
    }

    /// One vector access from the lowest lane's first part to the highest lane's last.
    pub(super) fn packed(&mut self, transfer: Transfer<'m>, stride: i64) -> Leaves<'m> {
        let (width, element, parts) = (self.width(), transfer.ty.scalar(), transfer.ty.count());
        let pitch = stride.unsigned_abs() as usize / (element.bits() / 8) as usize;
        // A blended access may take in the last gap too, which fills its registers.
        let is_blended = self.blends(transfer, self.span(stride));
        let length = if is_blended { width * pitch } else { (width - 1) * pitch + parts };
        let slot = move |lane: usize| if stride < 0 { width - 1 - lane } else { lane };
        let start = self.value_in_lane(transfer.address, self.module.i64(slot(0) as i64));
        // Maps an element of the vector access to its lane and part, or to `None` for a gap.
        let owner = move |at: usize| (at % pitch < parts).then(|| (slot(at / pitch), at % pitch));
        let in_place = length == width && stride > 0;

        let Mask { lanes, all } = self.mask;
        let needs_mask =
            !is_true(all) || (transfer.stored.is_some() || is_blended) && pitch > parts;
        let mask = needs_mask.then(|| match in_place {
            true => lanes,
            false => self.b.shuffle(
                lanes,
                lanes.ty().zero(),
                (0..length).map(|at| owner(at).map_or(width, |o| o.0)),
            ),
        });
        let Some(value) = transfer.stored else {
            let ty = element.vector(length);
            let loaded = match mask {
                Some(mask) => self.masked(transfer, ty, start, None, mask),
                None => self.vector_access(transfer, ty, start, None, None),
            };
            return if in_place {
                Leaves::from_elem(loaded, 1)
            } else {
                self.columns(loaded, parts, |lane| slot(lane) * pitch)
            };
        };
        let leaves = self.leaves(value);
        let (mut vector, place) = self.records(&leaves);
        if !in_place {
            let picks = (0..length)
                .map(|at| owner(at).map_or(usize::MAX, |(lane, part)| place(lane, part)));
            vector = self.b.shuffle(vector, vector.ty().poison(), picks);
        }
        let streams = if pitch == parts {
            self.should_stream(transfer, start)
        } else {
            self.module.bool(false)
        };
        let stream = |this: &mut Self| {
            let store = this.b.store(vector, start).aligned(LINE);
            store.set_metadata("nontemporal", None, &[this.module.i32(1)]);
            Leaves::new()
        };
        self.choose_evenly(streams, stream, |this| {
            match mask {
                Some(mask) => this.masked(transfer, vector.ty(), start, Some(vector), mask),
                None => this.vector_access(transfer, vector.ty(), start, Some(vector), None),
            };
            Leaves::new()
        })
    }

    /// Concatenates vectors of equal length. Their number is padded to a power of two with poison.
    pub(super) fn concatenate(&self, vectors: &[Value<'m>]) -> Value<'m> {
        let mut level = vectors.to_vec();
        while level.len() > 1 {
            let join = |pair: &[Value<'m>]| {
                let second = pair.get(1).copied().unwrap_or(pair[0].ty().poison());
                self.b.shuffle(pair[0], second, 0..2 * second.ty().count())
            };
            level = level.chunks(2).map(join).collect();
        }
        level[0]
    }

    pub(super) fn vector_access(
        &self,
        transfer: Transfer<'m>,
        ty: Type<'m>,
        address: Value<'m>,
        stored: Option<Value<'m>>,
        mask: Option<Value<'m>>,
    ) -> Value<'m> {
        let (b, overloads) = (&self.b, [ty, address.ty()]);
        let alignment = transfer.old.alignment().min(ty.bits() / 8);
        let aligned = |call: Value<'m>, at| {
            call.add_attribute(Site::Parameter(at), "align", alignment.into())
        };
        let new = match (stored, mask) {
            (None, None) => {
                b.load(ty, address).aligned(alignment).set_volatile(transfer.synchronises())
            }
            (Some(value), None) => b.store(value, address).aligned(alignment),
            (None, Some(mask)) => {
                aligned(b.intrinsic("llvm.masked.load", &overloads, &[address, mask, ty.zero()]), 0)
            }
            (Some(value), Some(mask)) => {
                aligned(b.intrinsic("llvm.masked.store", &overloads, &[value, address, mask]), 1)
            }
        };
        new.copy_metadata(transfer.old, "alias.scope").copy_metadata(transfer.old, "noalias")
    }
}
