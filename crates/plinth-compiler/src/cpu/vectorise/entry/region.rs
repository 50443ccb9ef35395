//! Clones a region into the entry, and saves and restores the values that are live across its
//! boundaries.
//!
//! A value that each vector keeps is loaded where it is used, and stored where it is made if nothing else
//! still needs its slot. Any other that crosses a barrier is held in a variable within the region. It may
//! be restored on one path and defined again on another.

use plinth_llvm::{Block, IntPredicate, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use super::super::Isa;
use super::super::barriers::Crossing;
use super::Entry;

type Values<'m> = FxHashMap<Value<'m>, Value<'m>>;

impl<'m> Entry<'_, 'm> {
    /// The type in which a value is stored. Without mask registers a mask is stored wide, since
    /// packing it into bits costs more than the memory saves.
    fn kept_type(&self, ty: Type<'m>) -> Type<'m> {
        let is_mask = ty.is_vector() && ty.bits() == 1 && self.layout.isa < Isa::Avx512;
        if is_mask { self.module.int(32).shaped_like(ty) } else { ty }
    }

    /// The address where a value is stored, or `None` if it is recomputed.
    fn slot(&mut self, value: Value<'m>) -> Option<Value<'m>> {
        let ty = self.kept_type(value.ty());
        let (slot, whole) = match self.plan.crossings[&value] {
            Crossing::Recomputed => return None,
            Crossing::Shared(slot) => (slot, ty),
            Crossing::PerVector(slot) => (slot, ty.array(self.layout.live_vectors())),
        };
        let name = value.name() + ".kept";
        let memory = *self.slots.entry(slot).or_insert_with(|| self.b.variable(whole).named(&name));
        Some(if whole == ty { memory } else { self.for_this_vector(memory) })
    }

    fn save(&mut self, value: Value<'m>, now: Value<'m>) {
        if let Some(slot) = self.slot(value) {
            self.b.store(self.b.cast(Opcode::SExt, now, self.kept_type(value.ty())), slot);
        }
    }

    fn restore(&mut self, value: Value<'m>, recomputed: &mut Values<'m>) -> Value<'m> {
        let Some(slot) = self.slot(value) else { return self.recompute(value, recomputed) };
        let kept = self.b.load(self.kept_type(value.ty()), slot);
        if kept.ty() == value.ty() {
            kept
        } else {
            self.b.icmp(IntPredicate::Slt, kept, kept.ty().zero())
        }
    }

    fn recompute(&self, value: Value<'m>, done: &mut Values<'m>) -> Value<'m> {
        if let Some(&known) = done.get(&value).or(self.common.get(&value)) {
            return known;
        }
        if !value.is_instruction() {
            return value;
        }
        let operands: Values<'m> =
            value.operands().map(|operand| (operand, self.recompute(operand, done))).collect();
        let new = self
            .lower_query(value, |operand| operands[&operand])
            .unwrap_or_else(|| self.b.copy_with(value, value.operands().map(|old| operands[&old])));
        *done.entry(value).or_insert(new)
    }

    /// Loads the values that all vectors share, before any vector can overwrite them.
    pub(super) fn load_shared(&mut self, region: usize) -> Values<'m> {
        let plan = self.plan;
        let (region, is_shared) =
            (&plan.regions[region], |v: &_| matches!(plan.crossings[v], Crossing::Shared(_)));
        let named = plan.named_in(&region.nodes);
        let shared = region.live.iter().filter(|v| is_shared(v) && named.contains(v));
        shared.map(|&value| (value, self.restore(value, &mut Values::default()))).collect()
    }

    /// Emits the regions in `starts` for the current vector. Each begins in its given block, and
    /// nodes that they share are cloned once. At each region exit, `stop` is called with the number
    /// of the next region, and must terminate the block.
    pub(super) fn regions(
        &mut self,
        starts: &[(usize, Block<'m>)],
        shared: &Values<'m>,
        stop: &dyn Fn(&Self, usize),
    ) {
        let (plan, cfg) = (self.plan, &self.plan.cfg);
        let mut blocks = FxHashMap::default();
        let mut nodes = Vec::new();
        self.b.at_end(starts[starts.len() - 1].1);
        for &node in starts.iter().flat_map(|start| &plan.regions[start.0].nodes) {
            blocks.entry(cfg.blocks[node]).or_insert_with(|| {
                nodes.push(node);
                self.b.at_end(self.b.new_block(&cfg.blocks[node].name())).block()
            });
        }
        let (last, nodes) = (self.b.block(), &nodes);

        // Live values that these nodes do not mention stay in their slots.
        let named = plan.named_in(nodes);
        let regions = Vec::from_iter(starts.iter().map(|start| start.0));
        let in_slots = plan.kept_in_slots(&regions, nodes);
        let mut variables = Values::default();
        for &(region, start) in starts {
            let (region, mut recomputed) = (&plan.regions[region], Values::default());
            self.b.at_end(start);
            for &value in
                region.live.iter().filter(|it| named.contains(it) && !in_slots.contains(it))
            {
                let restored = shared
                    .get(&value)
                    .copied()
                    .unwrap_or_else(|| self.restore(value, &mut recomputed));
                let variable = || self.b.variable(value.ty()).named(&value.name());
                self.b.store(restored, *variables.entry(value).or_insert_with(variable));
            }
            self.b.br(blocks[&cfg.blocks[region.nodes[0]]]);
        }

        // Operands are filled in afterwards, when every definition has its copy.
        let mut copies = Values::default();
        let mut unfinished = Vec::new();
        let (mut stops, mut made) = (Vec::new(), Vec::new());
        for &node in nodes {
            let block = blocks[&cfg.blocks[node]];
            let mut defined = Vec::new();
            self.b.at_end(block);
            for old in cfg.blocks[node].instructions().into_iter().filter(|i| !i.is(Opcode::Alloca))
            {
                let ends = old.opcode().is_some_and(Opcode::is_terminator);
                if let Some(following) = plan.after(node).filter(|_| ends) {
                    stops.push((block, following));
                    continue;
                }
                let new = self.lower_query(old, |operand| operand).unwrap_or_else(|| {
                    let new =
                        if old.is(Opcode::Phi) { self.b.phi(old.ty()) } else { self.b.copy(old) };
                    unfinished.push((old, new));
                    new.named(&old.name())
                });
                copies.insert(old, new);
                if in_slots.contains(&old) {
                    made.push((old, new));
                } else if plan.crossings.contains_key(&old) {
                    let variable =
                        *variables.entry(old).or_insert_with(|| self.b.variable(old.ty()));
                    if old.is(Opcode::Phi) {
                        defined.push((new, variable))
                    } else {
                        _ = self.b.store(new, variable)
                    }
                }
            }
            self.b.at_start(block);
            for (phi, variable) in defined {
                self.b.store(phi, variable);
            }
        }

        for &(block, following) in &stops {
            self.b.at_end(block);
            let live = plan.regions.get(following).map_or(&[][..], |region| &region.live);
            for &value in live.iter().filter(|it| copies.contains_key(it) && !in_slots.contains(it))
            {
                self.save(value, self.b.load(value.ty(), variables[&value]));
            }
            stop(self, following);
        }
        for (old, new) in made {
            self.b.after(new);
            self.save(old, new);
        }
        for (old, new) in unfinished {
            let mut current = |value: Value<'m>, before: Value<'m>| match variables.get(&value) {
                None if in_slots.contains(&value) && !copies.contains_key(&value) => {
                    self.b.before(before);
                    self.restore(value, &mut Values::default())
                }
                Some(&variable) => self.b.before(before).load(value.ty(), variable),
                None => match value.as_block() {
                    Some(block) => blocks[&block].as_value(),
                    None => {
                        copies.get(&value).or(self.common.get(&value)).copied().unwrap_or(value)
                    }
                },
            };
            if !old.is(Opcode::Phi) {
                old.operands()
                    .enumerate()
                    .for_each(|(index, operand)| new.set_operand(index, current(operand, new)));
                continue;
            }
            for (value, from) in old.incoming() {
                if let Some(&from) = blocks.get(&from) {
                    new.add_incoming(
                        current(value, from.terminator().expect("every block is ended")),
                        from,
                    );
                }
            }
        }
        self.b.at_end(last);
    }
}
