//! Loads and stores whose lanes fall in a few short runs, each of which is one vector access.

use std::collections::BTreeMap;

use plinth_llvm::{Opcode, Value};

use super::scattered::Indexed;
use super::transfer::Transfer;
use super::{Leaves, Widener, is_true};
use crate::analysis::{Shape, gep_terms, root_of};

/// Each run must serve this many lanes on average, to beat a scalar access for each.
const LANES_PER_RUN: usize = 4;

/// The largest gap, in bytes, that a run may have between two elements.
const WIDEST_GAP: i64 = 64;

/// How many bytes a load under a mask may span.
const WIDEST_SPAN: i64 = 1024;

/// How many instructions are repeated to get one lane's address.
const MOST_STEPS: u32 = 24;

/// A contiguous range of elements, accessed as one vector.
pub(super) struct Run {
    /// Each lane in the run, with the index of its first part. The run starts at the first member's
    /// address.
    members: Vec<(usize, usize)>,
    length: usize,
    /// How many bytes past lane 0's address it starts, if that holds for inactive lanes too.
    offset: Option<i64>,
}

impl Run {
    /// The lane and part that own each element, or `None` if the run has a gap. If two lanes
    /// overlap, the later one wins.
    fn owners(&self, parts: usize) -> Option<Vec<(usize, usize)>> {
        let owner = |at: usize| {
            let covering = self.members.iter().filter(|it| (it.1..it.1 + parts).contains(&at));
            covering.max().map(|&(lane, start)| (lane, at - start))
        };
        (0..self.length).map(owner).collect()
    }
}

impl<'m> Widener<'_, 'm> {
    /// Splits a non-affine access into runs, if they are few and short.
    pub(super) fn runs(&mut self, transfer: Transfer<'m>) -> Option<Vec<Run>> {
        let (width, element, parts) = (self.width(), transfer.ty.scalar(), transfer.ty.count());
        let shape = self.analysis.shape(transfer.address);
        let is_not_affine = shape.affine().is_none_or(|affine| affine.speculative);
        if !is_not_affine || transfer.synchronises() || !Self::is_natural(element) {
            return None;
        }
        let classes = self.lane_classes.of_address(
            self.module,
            self.analysis,
            self.layout.lanes(),
            transfer.address,
        );
        if shape != Shape::Varying && !classes.refutes_speculation {
            return None;
        }
        let mut by_class = BTreeMap::<_, Vec<_>>::new();
        for lane in 0..width {
            let distance = i64::from(i32::try_from(classes.distance(lane)).ok()?);
            by_class.entry(classes.leaders[lane]).or_default().push((distance, lane));
        }
        let (size, mut runs) = (i64::from(element.bits() / 8), Vec::new());
        let gap = if transfer.stored.is_some() { 0 } else { WIDEST_GAP };
        for members in by_class.values_mut() {
            members.sort_unstable();
            let is_near = |a: &(i64, _), b: &(i64, _)| {
                b.0 - a.0 <= size * parts as i64 + gap && (b.0 - a.0) % size == 0
            };
            runs.extend(members.chunk_by(is_near).map(|run| {
                let place = |distance| ((distance - run[0].0) / size) as usize;
                let members = run.iter().map(|&(distance, lane)| (lane, place(distance))).collect();
                let offset = classes.is_rigid().then_some(run[0].0);
                Run { members, length: place(run[run.len() - 1].0) + parts, offset }
            }));
        }
        let padded = runs.len() * runs.iter().map(|run| run.length).max()?;
        (runs.len() * LANES_PER_RUN <= width && padded <= 4 * width * parts).then_some(runs)
    }

    /// Emits an access as one vector access for each run, where the mask allows that.
    pub(super) fn in_runs(&mut self, transfer: Transfer<'m>, runs: &[Run]) -> Leaves<'m> {
        let Some((starts, is_safe)) = self.read_past_mask(transfer, runs) else {
            let whole = |this: &mut Self| {
                let firsts = runs.iter().map(|run| run.members[0].0);
                let starts = this.with_full_mask().addresses_of(transfer.address, firsts);
                this.access_runs(transfer, runs, starts)
            };
            return self.choose(self.mask.all, whole, |this| this.scattered(transfer));
        };
        let whole = |this: &mut Self| this.access_runs(transfer, runs, starts);
        self.choose(is_safe, whole, |this| this.gather_fallback(transfer))
    }

    /// A load may also read for the inactive lanes, if that stays in the page of the active ones. Gives
    /// where its runs start, and whether it does.
    fn read_past_mask(
        &mut self,
        transfer: Transfer<'m>,
        runs: &[Run],
    ) -> Option<(Vec<Value<'m>>, Value<'m>)> {
        let module = self.module;
        let first = runs[0].offset.filter(|_| transfer.stored.is_none())?;
        let size = i64::from(transfer.ty.scalar().bits() / 8);
        let ends = runs.iter().filter_map(|run| Some(run.offset? + run.length as i64 * size));
        let span = ends.max()? - first;
        // LLVM takes an access that is larger than a variable to be of some other one.
        let root = root_of(transfer.address);
        let is_larger = |ty| module.size_of(ty) as i64 > span;
        let is_large = match root.opcode() {
            Some(Opcode::Alloca) => is_larger(root.allocated_type()),
            Some(Opcode::Load | Opcode::Call) => true,
            _ => root.is_global_variable() && is_larger(root.value_type()),
        };
        if span > WIDEST_SPAN || !is_large {
            return None;
        }
        let origin = self.in_first_lane(transfer.address, &mut { MOST_STEPS })?;
        let at = |offset| self.b.offset(origin, module.i64(offset));
        let is_in_page = self.is_mapped(transfer.address, at(first), span);
        let is_safe = match is_true(self.mask.all) || is_true(is_in_page) {
            true => module.bool(true),
            false => self.b.or(self.mask.all, is_in_page),
        };
        Some((runs.iter().filter_map(|run| run.offset).map(at).collect(), is_safe))
    }

    /// Computes a value for lane 0, with none of the flags that could make it poison if that lane is
    /// inactive. It must follow by arithmetic from uniform and affine values.
    fn in_first_lane(&mut self, value: Value<'m>, steps: &mut u32) -> Option<Value<'m>> {
        use Opcode::*;
        let shape = self.analysis.shape(value);
        if shape.is_uniform() || shape.affine().is_some_and(|it| it.is_exact()) {
            return Some(self.value_in_lane(value, self.module.i64(0)));
        }
        *steps = steps.checked_sub(1)?;
        let opcode = value.opcode()?;
        let by_constant = || value.operand(1).as_i64().is_some_and(|it| it > 0);
        match opcode {
            Gep => {
                let (offset, terms) = gep_terms(self.module, value);
                let base = self.in_first_lane(value.operand(0), steps)?;
                let base = self.b.offset(base, self.module.i64(offset));
                terms.into_iter().try_fold(base, |sum, (index, scale)| {
                    let index = self.in_first_lane(index, steps)?;
                    Some(self.b.gep(self.module.int(8).array(scale as u64), sum, &[index], false))
                })
            }
            Trunc | ZExt | SExt | AddrSpaceCast => {
                let operand = self.in_first_lane(value.operand(0), steps)?;
                Some(self.b.cast(opcode, operand, value.ty()))
            }
            UDiv | SDiv | URem | SRem if !by_constant() => None,
            _ if opcode.is_integer_binary() => {
                let a = self.in_first_lane(value.operand(0), steps)?;
                let b = self.in_first_lane(value.operand(1), steps)?;
                Some(self.b.binary(
                    if opcode == Or && value.is_disjoint() { Add } else { opcode },
                    a,
                    b,
                ))
            }
            _ => None,
        }
    }

    fn access_runs(
        &mut self,
        transfer: Transfer<'m>,
        runs: &[Run],
        starts: Vec<Value<'m>>,
    ) -> Leaves<'m> {
        let (width, element, parts) = (self.width(), transfer.ty.scalar(), transfer.ty.count());
        if let Some(value) = transfer.stored {
            let leaves = self.leaves(value);
            let (all, place) = self.records(&leaves);
            for (run, start) in runs.iter().zip(starts) {
                let owners = run.owners(parts).expect("a store's runs have no gaps");
                let picks = owners.into_iter().map(|(lane, part)| place(lane, part));
                let vector = self.b.shuffle(all, all.ty().poison(), picks);
                self.vector_access(transfer, vector.ty(), start, Some(vector), None);
            }
            return Leaves::new();
        }
        let longest = runs.iter().map(|run| run.length).max().unwrap_or(1).next_power_of_two();
        let mut places = vec![0; width];
        let mut loaded = Vec::new();
        for (run, start) in runs.iter().zip(starts) {
            run.members.iter().for_each(|&(lane, at)| places[lane] = loaded.len() * longest + at);
            let vector =
                self.vector_access(transfer, element.vector(run.length), start, None, None);
            loaded.push(self.b.shuffle(vector, vector.ty().poison(), 0..longest));
        }
        let all = self.concatenate(&loaded);
        self.columns(all, parts, |lane| places[lane])
    }

    fn addresses_of(
        &mut self,
        address: Value<'m>,
        lanes: impl Iterator<Item = usize>,
    ) -> Vec<Value<'m>> {
        let Some(Indexed { base, index, scale }) = self.indexed(address) else {
            let pointers = self.vector(address);
            return lanes.map(|lane| self.b.extract(pointers, lane)).collect();
        };
        let step = self.module.int(8).array(scale);
        lanes.map(|lane| self.b.gep(step, base, &[self.b.extract(index, lane)], false)).collect()
    }
}
