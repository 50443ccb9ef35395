//! Software prefetching.
//!
//! The hardware prefetcher needs a long, steady stream. Groups read in short bursts with other work
//! in between, and grid-stride loops jump from page to page.

use plinth_llvm::{IntPredicate, Opcode, Value};

use super::Widener;
use super::streaming::LINE;
use crate::analysis::{is_owned, root_of};

/// The prefetch distance along a row, in bytes.
const DISTANCE: i64 = 1024;

/// The least prefetch distance for a row of a narrow tile, in bytes.
const LEAST_GROUP_DISTANCE: i64 = 256;

/// An access whose lanes are further apart than this is not prefetched.
const WIDEST_STRIDE: i64 = 64;

/// The most accesses to one buffer that are prefetched. Any others mostly hit the same cache lines.
const PER_BUFFER: usize = 4;
const TILES_PER_BUFFER: usize = 12;

impl<'m> Widener<'_, 'm> {
    /// Prefetches the cache lines that the lanes would use if the first lane were at `start`, and those of
    /// `extra` bytes more.
    fn prefetch(&self, start: Value<'m>, stride: i64, extra: i64) {
        let module = self.module;
        for offset in (0..stride.abs() * self.width() as i64 + extra).step_by(LINE as usize) {
            let address = self.b.offset(start, module.i64(offset * stride.signum()));
            let [for_reading, all_levels, data] = [0, 3, 1].map(|flag| module.i32(flag));
            self.b.intrinsic(
                "llvm.prefetch",
                &[address.ty()],
                &[address, for_reading, all_levels, data],
            );
        }
    }

    /// Prefetches what a long-stride access will use `iterations` later, assuming that it keeps its
    /// last stride.
    pub(super) fn prefetch_long_stride(&self, access: Value<'m>, iterations: i64) {
        self.prefetch_ahead(access, iterations, 0);
    }

    fn prefetch_ahead(&self, access: Value<'m>, iterations: i64, extra: i64) {
        let (b, long) = (&self.b, self.module.int(64));
        let Some(affine) = access.address().map(|address| self.affine(address)) else { return };
        let now = b.cast(Opcode::PtrToInt, affine.base, long);
        let (previous, stride) =
            (b.variable(long).named("previous"), affine.stride.as_i64().unwrap_or(0));
        self.module.builder().after(previous).store(long.zero(), previous);
        let last = b.load(long, previous);
        b.store(now, previous);
        // The loop may well run only once, so its first access looks along the row.
        let is_first = b.icmp(IntPredicate::Eq, last, long.zero());
        let onward = b.mul(b.sub(now, last), long.int(iterations));
        self.prefetch(
            b.offset(affine.base, b.select(is_first, long.int(DISTANCE * stride.signum()), onward)),
            stride,
            extra,
        );
    }

    /// Prefetches what an access in a loop around barriers will use next time. The whole group's work
    /// lies between the two.
    pub(super) fn prefetch_next_tile(&mut self, access: Value<'m>) {
        if self.claim_prefetch(access, TILES_PER_BUFFER).is_some() {
            // A short row need not start a line, and no later vector asks for its end.
            self.prefetch_ahead(access, 1, LINE.into());
        }
    }

    /// The stride of an access that is worth a prefetch, unless its buffer has had the `most` already.
    fn claim_prefetch(&mut self, access: Value<'m>, most: usize) -> Option<i64> {
        let address = access.address().filter(|&address| !is_owned(address))?;
        let stride = self.analysis.shape(address).affine()?.stride?;
        let asked = self.prefetched.entry(root_of(address)).or_default();
        let has_room = asked.contains(&access) || asked.len() < most;
        (has_room && (1..=WIDEST_STRIDE).contains(&stride.abs())).then(|| {
            asked.insert(access);
            stride
        })
    }

    /// Prefetches what the same load will use further along x.
    pub(super) fn prefetch_row(&mut self, load: Value<'m>) {
        let Some(stride) = self.claim_prefetch(load, PER_BUFFER) else { return };
        let distance = match self.layout.extents().filter(|_| !self.layout.interleaves_groups()) {
            // Prefetch the same position in a later group, near enough that the data is not evicted
            // before use.
            Some([items, ..]) => (stride.abs() * items as i64).max(LEAST_GROUP_DISTANCE),
            None => DISTANCE,
        };

        self.prefetch(
            self.b.offset(
                self.affine(load.operand(0)).base,
                self.module.i64(distance * stride.signum()),
            ),
            stride,
            0,
        );
    }
}
