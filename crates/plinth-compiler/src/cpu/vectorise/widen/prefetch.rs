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

    /// Prefetches what a long-stride access will use `iterations` later. Nothing has asked for the
    /// first so many, so those also prefetch for a later vector.
    pub(super) fn prefetch_long_stride(&self, access: Value<'m>, iterations: i64) {
        let Some(affine) = access.address().map(|address| self.affine(address)) else { return };
        let (b, long, stride) = (&self.b, self.module.int(64), affine.stride.as_i64().unwrap_or(0));
        self.prefetch(self.ahead(affine.base, iterations), stride, 0);

        let done = b.variable(long).named("iterations");
        self.module.builder().after(done).store(long.zero(), done);
        let count = b.load(long, done);
        b.store(b.add(count, long.int(1)), done);
        let is_early = b.icmp(IntPredicate::Slt, count, long.int(iterations));
        let distance = b.select(is_early, long.int(DISTANCE * stride.signum()), long.zero());
        self.prefetch(b.offset(affine.base, distance), stride, 0);
    }

    /// Where an address will be `iterations` later, if it keeps its last step.
    fn ahead(&self, address: Value<'m>, iterations: i64) -> Value<'m> {
        let (b, long) = (&self.b, self.module.int(64));
        let (now, previous) =
            (b.cast(Opcode::PtrToInt, address, long), b.variable(long).named("previous"));
        let step = b.sub(now, b.freeze(b.load(long, previous)));
        b.store(now, previous);
        b.offset(address, b.mul(step, long.int(iterations)))
    }

    /// Prefetches what an access in a loop around barriers will use next time. The whole group's work
    /// lies between the two.
    pub(super) fn prefetch_next_tile(&mut self, access: Value<'m>) {
        if let Some((start, stride)) = self.claim_prefetch(access, TILES_PER_BUFFER) {
            // A short row need not start a line, and no later vector asks for its end.
            self.prefetch(self.ahead(start, 1), stride, LINE.into());
        }
    }

    /// The start and the stride of an access that is worth a prefetch, unless its buffer has had the `most` already.
    fn claim_prefetch(&mut self, access: Value<'m>, most: usize) -> Option<(Value<'m>, i64)> {
        let address = access.address().filter(|&address| !is_owned(address))?;
        let stride = self.analysis.shape(address).affine()?.stride?;
        let asked = self.prefetched.entry(root_of(address)).or_default();
        let has_room = asked.contains(&access) || asked.len() < most;
        if !has_room || !(1..=WIDEST_STRIDE).contains(&stride.abs()) {
            return None;
        }
        asked.insert(access);
        Some((self.affine(address).base, stride))
    }

    /// Prefetches what the same load will use further along x.
    pub(super) fn prefetch_row(&mut self, load: Value<'m>) {
        let Some((start, stride)) = self.claim_prefetch(load, PER_BUFFER) else { return };
        let distance = match self.layout.extents().filter(|_| !self.layout.interleaves_groups()) {
            // Prefetch the same position in a later group, near enough that the data is not evicted
            // before use.
            Some([items, ..]) => (stride.abs() * items as i64).max(LEAST_GROUP_DISTANCE),
            None => DISTANCE,
        };

        self.prefetch(self.b.offset(start, self.module.i64(distance * stride.signum())), stride, 0);
    }
}
