//! Keeps a sub-group's accesses to memory in order where its work-items exchange values through it.
//!
//! LLVM sees one work-item. It would move `s[i + 1]` past `s[i]`, or keep it in a register, although
//! the next lane writes it in between. So before LLVM has looked at memory, this pass finds the pairs
//! of accesses with no barrier between them through which one lane can affect another. Where a
//! compiler could reorder such a pair, an [`Intrinsic::LockStep`] goes between the two.

use std::collections::BTreeSet;

use plinth_llvm::{Block, Module, Opcode, Ordering, Site, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Footprint, Objects, Offsets, Overlap, SharedAccess, root_of};
use crate::intrinsic::Intrinsic;

/// The passes that bring addresses into sight, and move no access past another. Each function
/// is tidied before it is inlined, since it may be copied many times.
pub const PREPARE: &str =
    "function(sroa,early-cse),always-inline,globaldce,function(sroa,early-cse,simplifycfg)";

const GUARD: &str = "plinth.guard";
/// The value of LLVM's `memory` attribute for a function that touches nothing in the module.
const INACCESSIBLE_MEMORY: u64 = 0b11 << 2;

/// How many pairs of accesses are compared in one function. Past that, all count as exchanges.
const PAIR_LIMIT: usize = 1 << 18;

/// How many instructions are searched for the load that a store depends on.
const SEARCH_LIMIT: usize = 64;

/// What two accesses ask for, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Nothing,
    /// The lanes must run side by side. No compiler can tell the two apart, so none reorders them.
    LockStep,
    Fence,
}

/// What is known of the launches that the code is for.
#[derive(Clone, Copy)]
pub struct Launch {
    pub group_size: Option<[u32; 3]>,
    pub sub_group_size: u32,
    /// If not, the kernel cannot know which work-items share a sub-group, and only plain exchanges
    /// are looked for.
    pub sees_sub_groups: bool,
    /// Two of the kernel's pointers may lead into the same allocation.
    pub aliased_pointers: bool,
    /// Lanes may drift apart even in straight code, as a GPU's do once some have waited for others.
    pub drifts: bool,
}

impl Launch {
    fn may_alias<'m>(self, a: &Objects<'m>, b: &Objects<'m>) -> bool {
        if self.sees_sub_groups { a.may_alias(b, self.aliased_pointers) } else { a.may_overlap(b) }
    }
}

/// A function that does nothing. LLVM copies no call of it to both sides of a branch, as it would the
/// code between two tests of `lane == 0`. The lanes on one side would then run that before the others.
fn guard(module: &Module) -> Value<'_> {
    let guard = module.declare(GUARD, module.void().function(&[]));
    guard.add_attribute(Site::Function, "memory", INACCESSIBLE_MEMORY);
    for attribute in ["convergent", "nounwind", "willreturn"] {
        guard.add_attribute(Site::Function, attribute, 0);
    }
    guard
}

/// Keeps [`PREPARE`] from passing a stored value on to a load, which would hide that another lane's
/// store may have won. [`run`] undoes it.
pub fn guard_stores(module: &Module) {
    let (builder, guard) = (module.builder(), guard(module));
    let stores = module.functions().flat_map(Value::instructions).filter(|it| it.is(Opcode::Store));
    for store in stores.filter(|it| !root_of(it.operand(1)).is(Opcode::Alloca)) {
        builder.after(store).call(guard, &[]);
    }
}

pub fn remove_guards(module: &Module) {
    for call in module.function(GUARD).map(Value::users).unwrap_or_default() {
        module.erase(call);
    }
}

/// Returns whether the kernel may tell if the work-items of a sub-group run in lock-step. It may leave
/// guards, which [`remove_guards`] must take out once LLVM has simplified the control flow.
pub fn run(module: &Module, launch: Launch) -> bool {
    remove_guards(module);
    let mut exchanges = false;
    for function in module.functions().filter(|function| !function.is_declaration()) {
        exchanges |= Pairs::new(module, function, launch).separate(module);
        // One lane may publish what all have written.
        let publishes =
            |it: &Value<'_>| !matches!(it.ordering(), Ordering::NotAtomic | Ordering::Relaxed);
        exchanges |= function.instructions().iter().any(publishes);
    }
    exchanges
}

fn orders(instruction: Value<'_>) -> bool {
    Intrinsic::called_by(instruction).is_some_and(Intrinsic::orders_memory)
}

/// An access, or `None` for a barrier.
type Event = Option<usize>;

struct Pairs<'m> {
    blocks: Vec<(Block<'m>, Vec<Event>)>,
    accesses: Vec<SharedAccess<'m>>,
    footprints: Vec<Option<Footprint<'m>>>,
    offsets: Offsets<'m>,
    launch: Launch,
    /// The addresses that are written with a value computed from their old one.
    updated: FxHashSet<Value<'m>>,
    /// For a block and a pointer, the greatest alignment of an access there at a constant offset from
    /// it, and that offset.
    units: FxHashMap<(Block<'m>, Value<'m>), (u32, i64)>,
    compared: usize,
}

impl<'m> Pairs<'m> {
    fn new(module: &'m Module, function: Value<'m>, launch: Launch) -> Self {
        let (mut accesses, mut blocks) = (Vec::new(), Vec::new());
        for block in function.reverse_postorder() {
            let mut events = Vec::new();
            for instruction in block.instructions() {
                events.extend(orders(instruction).then_some(None));
                for access in SharedAccess::of(module, instruction) {
                    events.push(Some(accesses.len()));
                    accesses.push(access);
                }
            }
            blocks.push((block, events));
        }
        // What nothing writes takes part in no exchange.
        let written: FxHashSet<_> =
            accesses.iter().filter(|it| it.writes).map(|it| &it.objects).collect();
        let matters = |access: &SharedAccess<'m>| {
            access.instruction.is_volatile()
                || written.iter().any(|it| launch.may_alias(it, &access.objects))
        };
        for (_, events) in &mut blocks {
            events.retain(|event| event.is_none_or(|index| matters(&accesses[index])));
        }
        let is_update = |read: &&SharedAccess<'m>| {
            let writes_back =
                |it: &Value<'m>| it.is(Opcode::Store) && depends_on(*it, read.instruction);
            read.reads
                && read.address.is_instruction()
                && read.address.users().iter().any(writes_back)
        };
        let updated = accesses.iter().filter(is_update).map(|it| it.address).collect();
        let offsets = Offsets::new(module, launch.group_size, launch.sub_group_size);
        let mut units = FxHashMap::default();
        for access in accesses
            .iter()
            .filter(|it| it.instruction.is(Opcode::Load) || it.instruction.is(Opcode::Store))
        {
            let (base, offset) = split_offset(access.address);
            let block = access.instruction.parent().expect("an access is in a block");
            let unit = units.entry((block, base)).or_insert((1, 0));
            *unit = (*unit).max((access.instruction.alignment(), offset));
        }
        Self {
            units,
            launch,
            updated,
            blocks,
            footprints: vec![None; accesses.len()],
            accesses,
            offsets,
            compared: 0,
        }
    }

    /// For each block, the accesses that can come before it with no barrier in between.
    fn open_accesses(&self) -> FxHashMap<Block<'m>, BTreeSet<usize>> {
        let mut open = FxHashMap::<_, BTreeSet<usize>>::default();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (block, events) in &self.blocks {
                let mut after = open.get(block).cloned().unwrap_or_default();
                for event in events {
                    match event {
                        Some(access) => _ = after.insert(*access),
                        None => after.clear(),
                    }
                }
                for next in block.successors() {
                    let set = open.entry(next).or_default();
                    changed |= !after.is_subset(set);
                    set.extend(&after);
                }
            }
        }
        open
    }

    /// The blocks in which paths meet, access memory and part again.
    fn joins_with_accesses(&self) -> Vec<Block<'m>> {
        let mut earlier = FxHashSet::default();
        let is_join = |(block, events): &&(Block<'m>, Vec<Event>)| {
            let sources = block.predecessors();
            let is_header = !sources.iter().all(|it| earlier.contains(it));
            earlier.insert(*block);
            sources.len() > 1 && !is_header && block.successors().len() > 1 && !events.is_empty()
        };
        self.blocks.iter().filter(is_join).map(|it| it.0).collect()
    }

    fn separate(mut self, module: &'m Module) -> bool {
        let builder = module.builder();
        let mut exchanges = self.accesses.iter().any(|it| it.instruction.is_volatile());
        let count: usize = self.blocks.iter().map(|(_, events)| events.len()).sum();
        let is_long = count * self.blocks.len() > 16 * PAIR_LIMIT;
        let mut open = if is_long { FxHashMap::default() } else { self.open_accesses() };
        exchanges |= is_long;
        let joins = self.joins_with_accesses();
        for (block, events) in std::mem::take(&mut self.blocks) {
            let (mut before, mut within) = (open.remove(&block).unwrap_or_default(), Vec::new());
            for event in events {
                let Some(later) = event else {
                    (before, within) = Default::default();
                    continue;
                };
                let mut need = |earlier: &mut dyn Iterator<Item = &usize>| {
                    let mut most = Need::Nothing;
                    while most < Need::Fence && self.compared < PAIR_LIMIT {
                        let Some(&earlier) = earlier.next() else { break };
                        most = most.max(self.need(earlier, later, exchanges));
                        exchanges |= most > Need::Nothing;
                    }
                    most
                };
                let (near, far) = (need(&mut within.iter().rev()), need(&mut before.iter()));
                let access = &self.accesses[later];
                let is_unchecked = is_long || self.compared >= PAIR_LIMIT;
                exchanges |= is_unchecked;
                if near == Need::Fence || is_unchecked && access.objects.has_local() {
                    Intrinsic::LockStep.call(builder.before(access.instruction), &[]);
                    (before, within) = Default::default();
                } else if far == Need::Fence {
                    // Before the branch, the lanes that do not take it can be waited for too. All
                    // take it in the end if it leaves a loop of one block.
                    match &block.predecessors()[..] {
                        [only] if !only.successors().contains(only) => {
                            builder.before(only.terminator().expect("it leads here"))
                        }
                        _ => builder.at_start(block),
                    };
                    Intrinsic::LockStep.call(&builder, &[]);
                    before.clear();
                }
                within.push(later);
            }
        }
        for block in joins.into_iter().filter(|_| exchanges) {
            builder.at_start(block).call(guard(module), &[]);
        }
        exchanges
    }

    /// Whether two accesses are to different parts of one aligned unit, such as a `float4`. Then they
    /// are apart whichever units two lanes have.
    fn are_different_fields(&self, first: &SharedAccess<'m>, second: &SharedAccess<'m>) -> bool {
        let [(base, a), (other_base, b)] = [first, second].map(|it| split_offset(it.address));
        let block =
            first.instruction.parent().filter(|&it| second.instruction.parent() == Some(it));
        let unit = block.filter(|_| base == other_base).and_then(|it| self.units.get(&(it, base)));
        let Some(&(alignment, start)) = unit else { return false };
        let place = |offset: i64, access: &SharedAccess| {
            let start = offset.wrapping_sub(start).rem_euclid(alignment.into()) as u64;
            Some(start..start.checked_add(access.bytes?).filter(|&end| end <= alignment.into())?)
        };
        place(a, first)
            .zip(place(b, second))
            .is_some_and(|(a, b)| a.end <= b.start || b.end <= a.start)
    }

    /// With `only_fences`, anything less may be given as nothing.
    fn need(&mut self, earlier: usize, later: usize, only_fences: bool) -> Need {
        let [first, second] = [earlier, later].map(|index| &self.accesses[index]);
        if earlier == later
            || !(first.writes || second.writes)
            || !self.launch.may_alias(&first.objects, &second.objects)
        {
            return Need::Nothing;
        }
        self.compared += 1;
        if self.are_different_fields(first, second) {
            return Need::Nothing;
        }
        let (is_exact, is_forward) = (self.launch.sees_sub_groups, earlier < later);
        // A compiler takes the lanes that skip a write to be unaffected by it, and a GPU lets them
        // run ahead.
        let may_be_skipped = is_exact
            && is_forward
            && first.writes
            && first.instruction.parent() != second.instruction.parent();
        let is_ordered = !first.objects.shares_with(&second.objects) && !may_be_skipped
            || first.is_atomic() && second.is_atomic()
            || first.instruction == second.instruction
            || !first.writes && is_forward && depends_on(second.instruction, first.instruction);
        let drifts = self.launch.drifts && !(first.is_atomic() && second.is_atomic());
        if is_ordered && only_fences && !drifts {
            return Need::Nothing;
        }
        let is_volatile = first.instruction.is_volatile() && second.instruction.is_volatile();
        let is_local = first.objects.has_local();
        let hands_over = first.writes && second.reads;
        for index in [earlier, later] {
            let SharedAccess { instruction, address, bytes, .. } = self.accesses[index];
            let block = instruction.parent().expect("an access is in a block");
            self.footprints[index]
                .get_or_insert_with(|| self.offsets.footprint(address, bytes, block));
        }
        let [Some(a), Some(b)] = [earlier, later].map(|index| self.footprints[index].as_ref())
        else {
            unreachable!("both were just made")
        };
        let coincides = a.coincides_with(b);
        let is_exposed = coincides.is_some_and(|coincides| hands_over || !coincides);
        // Lanes that update one word in overlapping rows are in a data race.
        let is_update = coincides == Some(true)
            && (!hands_over || self.updated.contains(&self.accesses[later].address));
        match self.offsets.overlap(a, b, (!is_exact || is_update) && !is_local && !is_volatile) {
            Overlap::Never => Need::Nothing,
            _ if drifts => Need::Fence,
            _ if is_ordered => Need::LockStep,
            Overlap::Certainly => Need::Fence,
            Overlap::InSomeIteration if hands_over => Need::Fence,
            _ if is_volatile || is_local && hands_over => Need::Fence,
            _ if may_be_skipped || is_exact && is_forward && is_exposed => Need::Fence,
            _ => Need::LockStep,
        }
    }
}

/// A pointer, and the constant number of bytes that `address` lies after it.
fn split_offset(address: Value<'_>) -> (Value<'_>, i64) {
    let is_by_bytes = address.is(Opcode::Gep)
        && address.operand_count() == 2
        && address.indexed_type().is_int()
        && address.indexed_type().bits() == 8;
    match is_by_bytes.then(|| address.operand(1).as_i64()).flatten() {
        Some(bytes) => (address.operand(0), bytes),
        None => (address, 0),
    }
}

/// Whether an instruction plainly needs the result of another, in the same iteration.
fn depends_on<'m>(user: Value<'m>, source: Value<'m>) -> bool {
    let (mut work, mut seen) = (vec![user], FxHashSet::default());
    while let Some(value) = work.pop().filter(|_| seen.len() < SEARCH_LIMIT) {
        if value.operands().any(|operand| operand == source) {
            return true;
        }
        let is_computed = |it: &Value<'m>| it.is_instruction() && !it.is(Opcode::Phi);
        work.extend(value.operands().filter(|it| is_computed(it) && seen.insert(*it)));
    }
    false
}

#[cfg(test)]
mod tests {
    use crate::filetest::{function_text, run};
    use crate::intrinsic::KERNEL;

    #[test]
    fn exchanges_are_found_and_fenced() {
        run("passes/lock_step", |input| {
            let module = input.module();
            let sizes = input.option("group").unwrap_or("64 1 1").split(' ');
            let size: Vec<u32> = sizes.map(|size| size.parse().unwrap()).collect();
            let launch = super::Launch {
                group_size: size.try_into().ok(),
                sub_group_size: 32,
                sees_sub_groups: true,
                drifts: false,
                aliased_pointers: input.option("aliased").is_some(),
            };
            let exchanges = super::run(&module, launch);
            super::remove_guards(&module);
            format!("; exchanges: {exchanges}\n{}", function_text(&module, KERNEL))
        });
    }
}
