//! Loads and stores whose lanes are far apart. They become gathers, scatters or one scalar access
//! for each lane.

use std::cmp::Reverse;

use plinth_llvm::{Opcode, Site, Value};

use super::super::Isa;
use super::super::layout::Gathers;
use super::transfer::Transfer;
use super::{Leaves, Widener, is_true};
use crate::analysis::{Shape, gep_terms, is_owned};

/// The budget of scalar accesses that a kernel's gathers and scatters may be unrolled into.
const SCALAR_ACCESSES: usize = 1024;

/// Addresses as `base + index * scale`, the form that x86 can use directly.
#[derive(Clone, Copy)]
pub(super) struct Indexed<'m> {
    pub base: Value<'m>,
    pub index: Value<'m>,
    pub scale: u64,
}

/// Whether an index plainly stays in the range of 32 bits, as a signed or an unsigned number.
fn fits_a_word(index: Value<'_>, signed: bool, depth: u32) -> bool {
    if let Some(constant) = index.as_i64() {
        return if signed {
            i32::try_from(constant).is_ok()
        } else {
            u32::try_from(constant).is_ok()
        };
    }
    let source_bits = || index.operand(0).ty().bits();
    match index.opcode() {
        _ if index.ty().bits() <= 32 => signed,
        Some(Opcode::SExt) => signed && source_bits() <= 32,
        Some(Opcode::ZExt) => source_bits() + u32::from(signed && !index.is_non_negative()) <= 32,
        Some(Opcode::Select) if depth < 4 => {
            (1..3).all(|arm| fits_a_word(index.operand(arm), signed, depth + 1))
        }
        _ => false,
    }
}

/// Whether it loads two words, which a gather can take as one element.
fn is_pair(transfer: Transfer<'_>) -> bool {
    transfer.stored.is_none() && transfer.ty.count() == 2 && transfer.ty.bits() == 32
}

impl<'m> Widener<'_, 'm> {
    /// Chooses the accesses that are not unrolled lane by lane, once the kernel exceeds its budget.
    /// Code generation takes more than linear time in the kernel's length. The deepest loops get
    /// the budget first.
    pub(super) fn choose_compact_accesses(&mut self) {
        let cfg = &self.analysis.cfg;
        let is_far = |transfer: &Transfer<'m>| match self.analysis.shape(transfer.address) {
            Shape::Uniform { .. } => false,
            Shape::Affine(affine) => {
                affine.stride.is_none_or(|it| it != 0 && !self.can_pack(*transfer, it))
            }
            Shape::Varying => true,
        };
        let mut far = Vec::new();
        for (node, block) in cfg.blocks.iter().enumerate() {
            let transfers = block.instructions().into_iter().filter_map(Transfer::of);
            far.extend(transfers.filter(is_far).map(|it| (Reverse(cfg.depth(node)), it.old)));
        }
        far.sort_by_key(|&(depth, _)| depth);
        self.compact =
            far.into_iter().skip(SCALAR_ACCESSES / self.width()).map(|it| it.1).collect();
    }

    /// The slow path, for an access whose address failed its affine check. It is compiled for size.
    pub(super) fn gather_fallback(&mut self, transfer: Transfer<'m>) -> Leaves<'m> {
        if self.has_instruction(transfer) {
            self.by_instruction(transfer)
        } else {
            self.copy_for_each_lane(transfer.old)
        }
    }

    /// Emits an access with a uniform stride, by stepping a scalar address from lane to lane.
    pub(super) fn strided(&mut self, transfer: Transfer<'m>) -> Leaves<'m> {
        let form = self.affine(transfer.address);
        let is_affine = self.both(self.both(form.holds, form.unwrapped), self.mask.all);
        if is_affine.is_zero() || self.compact.contains(&transfer.old) {
            return self.scattered(transfer);
        }
        let unrolled = |this: &mut Self| {
            let next = |&address: &Value<'m>| Some(this.b.offset(address, form.stride));
            let addresses =
                std::iter::successors(Some(form.base), next).take(this.width()).collect();
            this.one_by_one(transfer, addresses)
        };
        self.choose(is_affine, unrolled, |this| this.gather_fallback(transfer))
    }

    pub(super) fn scattered(&mut self, transfer: Transfer<'m>) -> Leaves<'m> {
        let is_faster = match self.layout.gathers {
            Gathers::Slow => false,
            Gathers::FastUnderMask => !is_true(self.mask.all) && transfer.stored.is_none(),
            Gathers::Fast => true,
        };
        if self.has_instruction(transfer) && is_faster {
            return self.by_instruction(transfer);
        }
        if self.compact.contains(&transfer.old) {
            return self.gather_fallback(transfer);
        }
        let lanes = 0..self.width();
        let whole = is_true(self.mask.all);
        let indexed =
            (whole || transfer.stored.is_none()).then(|| self.indexed(transfer.address)).flatten();
        let addresses: Vec<_> = if let Some(Indexed { base, index, scale }) = indexed {
            // Inactive lanes read from an active lane's address, which is known to be valid.
            let safe = (!whole)
                .then(|| self.splat(self.b.extract_element(index, self.active_lane(false))));
            let index = safe.map_or(index, |safe| self.blend(index, safe));
            let element = self.module.int(8).array(scale);
            lanes
                .map(|lane| self.b.gep(element, base, &[self.b.extract(index, lane)], false))
                .collect()
        } else {
            // Inactive lanes use a spare slot, which is cheaper than a branch for each.
            let spare =
                self.b.variable(transfer.ty).aligned(transfer.old.alignment()).named("spare");
            let spare = self.b.cast(Opcode::AddrSpaceCast, spare, transfer.address.ty());
            let pointers = self.pointers(transfer.address);
            let pointers = self.blend(pointers, self.splat(spare));
            lanes.map(|lane| self.b.extract(pointers, lane)).collect()
        };
        self.one_by_one(transfer, addresses)
    }

    fn has_instruction(&self, transfer: Transfer<'m>) -> bool {
        let needed = if transfer.stored.is_some() { Isa::Avx512 } else { Isa::Avx2 };
        self.layout.isa >= needed
            && self.width() >= 4
            && Self::is_natural(transfer.ty.scalar())
            && transfer.ty.bits() >= 32
            && (transfer.ty.is_scalar() || is_pair(transfer))
    }

    fn by_instruction(&mut self, transfer: Transfer<'m>) -> Leaves<'m> {
        let stored = transfer.stored.map(|value| self.vector(value));
        let pointers = self.pointers(transfer.address);
        let element = if is_pair(transfer) { self.module.float(64) } else { transfer.ty };
        let (b, mask, ty) = (&self.b, self.mask.lanes, self.wide(element));
        let overloads = [ty, pointers.ty()];
        let new = match stored {
            Some(value) => b.intrinsic("llvm.masked.scatter", &overloads, &[value, pointers, mask]),
            None => b.intrinsic("llvm.masked.gather", &overloads, &[pointers, mask, ty.zero()]),
        };
        new.add_attribute(
            Site::Parameter(stored.is_some().into()),
            "align",
            transfer.old.alignment().into(),
        );
        if is_pair(transfer) {
            return self.columns(
                b.bitcast(new, transfer.ty.scalar().vector(2 * self.width())),
                2,
                |lane| 2 * lane,
            );
        }
        stored.is_none().then_some(new).into_iter().collect()
    }

    /// A scalar access for each lane.
    fn one_by_one(&mut self, transfer: Transfer<'m>, addresses: Vec<Value<'m>>) -> Leaves<'m> {
        let (alignment, ty) = (transfer.old.alignment(), transfer.ty);
        if let Some(value) = transfer.stored {
            for (lane, address) in (0..).zip(addresses) {
                let value = self.lane_of(value, self.module.i64(lane));
                self.b.store(value, address).aligned(alignment);
            }
            return Leaves::new();
        }
        let b = &self.b;
        let loaded: Vec<_> = addresses
            .into_iter()
            .map(|address| {
                b.load(ty, address).aligned(alignment).set_volatile(transfer.synchronises())
            })
            .collect();
        if ty.is_vector() && Self::is_natural(ty.scalar()) && ty.count().is_power_of_two() {
            return self.columns(self.concatenate(&loaded), ty.count(), |lane| lane * ty.count());
        }
        let mut leaves: Leaves<'m> =
            self.leaf_types(ty).into_iter().map(|ty| ty.poison()).collect();
        for (lane, value) in loaded.into_iter().enumerate() {
            for (leaf, part) in leaves.iter_mut().zip(self.parts(value)) {
                *leaf = b.insert(*leaf, part, lane);
            }
        }
        leaves
    }

    /// The vector of addresses. It is recomputed next to its use, so that instruction selection can
    /// fold it into the access.
    pub(super) fn pointers(&mut self, address: Value<'m>) -> Value<'m> {
        let Some(Indexed { base, index, scale }) = self.indexed(address) else {
            return self.vector(address);
        };
        self.b.gep(self.module.int(8).array(scale), base, &[index], false)
    }

    /// Splits an address into a uniform base and a vector index. The index is 32 bits wide where
    /// that is known to be enough.
    pub(super) fn indexed(&mut self, address: Value<'m>) -> Option<Indexed<'m>> {
        let (module, int, long) = (self.module, self.module.int(32), self.module.int(64));
        let (mut root, mut constant, mut terms, mut in_bounds) = (address, 0i64, Vec::new(), true);
        while !self.is_uniform(root) && root.is(Opcode::Gep) {
            let (offset, indices) = gep_terms(module, root);
            constant = constant.wrapping_add(offset);
            terms.extend(indices);
            in_bounds &= root.is_in_bounds();
            root = root.operand(0);
        }
        if !self.is_uniform(root) || terms.iter().all(|&(index, _)| self.is_uniform(index)) {
            return None;
        }

        let (uniform, varying): (Vec<_>, Vec<_>) =
            terms.into_iter().partition(|&(index, _)| self.is_uniform(index));
        let base = uniform.into_iter().fold(
            self.b.offset(self.scalar(root), module.i64(constant)),
            |base, (index, scale)| {
                self.b.gep(module.int(8).array(scale as u64), base, &[self.scalar(index)], false)
            },
        );
        let scale = varying.iter().map(|&(_, scale)| scale.trailing_zeros()).fold(3, u32::min);
        if let [(index, 1 | 2 | 4 | 8)] = varying[..] {
            // Local memory must not be indexed from the middle: `find_wrap` counts back from a lane.
            let is_bounded =
                is_owned(address) || in_bounds && !self.layout.lanes().huge_allocations;
            let is_signed = fits_a_word(index, true, 0);
            if is_signed || !is_bounded && fits_a_word(index, false, 0) {
                let index = self.vector(index);
                let index = self.b.resize(index, self.wide(int), true);
                if is_signed {
                    return Some(Indexed { base, index, scale: 1 << scale });
                }
                // x86 takes an index as signed, so an unsigned one counts from the middle of its range.
                let base = self.b.offset(base, module.i64(1 << (31 + scale)));
                let index = self.b.xor(index, index.ty().int(i32::MIN.into()));
                return Some(Indexed { base, index, scale: 1 << scale });
            }
        }
        // Offsets that stay within an allocation under 2 GiB add up to less than 2^31.
        let ty =
            self.wide(if in_bounds && !self.layout.lanes().huge_allocations { int } else { long });
        let scaled = varying.into_iter().map(|(index, factor)| {
            let index = self.vector(index);
            self.b.mul(self.b.resize(index, ty, true), ty.int(factor >> scale))
        });
        let scaled: Vec<_> = scaled.collect();
        let index = scaled.into_iter().reduce(|a, z| self.b.add(a, z))?;
        Some(Indexed { base, index, scale: 1 << scale })
    }
}
