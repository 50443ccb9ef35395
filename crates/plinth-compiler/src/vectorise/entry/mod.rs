//! Builds the function that runs whole groups: each region of the vector function, in a loop over
//! the group's vectors. A kernel without barriers is the case of one region.

mod local;
mod region;

use std::mem::offset_of;

use plinth_llvm::{Block, Builder, IntPredicate, Module, Opcode, Site, Type, Value};
use rustc_hash::FxHashMap;

use super::Error;
use super::barriers::Plan;
use super::layout::{Layout, Mapping};
use super::place::{Place, vector_number};
use super::widen::VECTOR;
use crate::cpu::abi::{ENTRY, Launch, STACK_BYTES};
use crate::intrinsic::{Index, Intrinsic, space};

/// Leaves room on the stack for spills and for the host's functions.
const STACK_LIMIT: u64 = STACK_BYTES as u64 / 2;

/// Arguments are read at constant offsets that are in bounds, so any bound lets LLVM hoist them.
const ARGUMENT_BYTES: i64 = 1 << 16;

/// A loop that runs at least once, unless it was left out because it would run exactly once.
struct Loop<'m> {
    counter: Value<'m>,
    end: Value<'m>,
    step: i64,
}

struct Entry<'a, 'm> {
    module: &'m Module,
    b: Builder<'m>,
    layout: &'a Layout,
    plan: &'a Plan<'m>,
    launch: Value<'m>,
    dynamic_local: Value<'m>,
    /// The ids of the first group, and the x id past the last.
    first_group: [Value<'m>; 3],
    end_group: Value<'m>,
    extents: [Value<'m>; 3],
    /// The running group's x id and the running vector's place.
    group: Value<'m>,
    offsets: [Value<'m>; 3],
    /// The vector function's argument and stack variables, which all regions share.
    common: FxHashMap<Value<'m>, Value<'m>>,
    slots: FxHashMap<usize, Value<'m>>,
}

/// Replaces [`VECTOR`] with [`ENTRY`], and returns the number of regions.
pub fn run(module: &Module, layout: &Layout) -> Result<usize, Error> {
    let vector = module.function(VECTOR).ok_or(Error::NoKernel)?.make_internal();
    let plan = Plan::new(module, vector, layout)?;
    let (pointer, int, long) = (module.pointer(space::GENERIC), module.int(32), module.int(64));
    let function =
        module.add_function(ENTRY, module.void().function(&[pointer, pointer, int, int, int, int]));
    function.add_attribute(Site::Function, "nounwind", 0);
    function.add_attribute(Site::Parameter(0), "dereferenceable", size_of::<Launch>() as u64);
    function.add_attribute(Site::Parameter(0), "align", align_of::<Launch>() as u64);
    let names = ["launch", "local", "x_begin", "x_end", "y", "z"];
    let parameters: Vec<_> =
        function.parameters().into_iter().zip(names).map(|(p, name)| p.named(name)).collect();

    let b = module.builder();
    b.at_end(function.append_block("start"));
    let [x_begin, end_group, y, z] =
        [2, 3, 4, 5].map(|index| b.resize(parameters[index], long, false));
    let mut entry = Entry {
        module,
        b,
        layout,
        plan: &plan,
        launch: parameters[0],
        dynamic_local: parameters[1],
        first_group: [x_begin, y, z],
        end_group,
        extents: [long.zero(); 3],
        group: x_begin,
        offsets: [long.zero(); 3],
        common: FxHashMap::default(),
        slots: FxHashMap::default(),
    };
    entry.prologue(vector);
    entry.groups();
    local::move_to_stack(module, function);
    Ok(plan.regions.len())
}

/// The size of the entry's variables.
pub fn stack_bytes(module: &Module) -> Result<u64, Error> {
    let first = module.function(ENTRY).ok_or(Error::NoKernel)?.entry().instructions();
    let variables = first.into_iter().filter(|instruction| instruction.is(Opcode::Alloca));
    match variables.map(|variable| module.size_of(variable.allocated_type())).sum() {
        bytes if bytes > STACK_LIMIT => Err(Error::StackTooLarge { bytes, limit: STACK_LIMIT }),
        bytes => Ok(bytes),
    }
}

impl<'m> Entry<'_, 'm> {
    fn field(&self, offset: usize, ty: Type<'m>) -> Value<'m> {
        let address = self.b.offset(self.launch, self.module.i64(offset as i64));
        self.b.load(ty, address).set_metadata("invariant.load", None, &[])
    }

    fn dimension(&self, field: usize, axis: usize) -> Value<'m> {
        self.b.resize(self.field(field + 4 * axis, self.module.int(32)), self.module.int(64), false)
    }

    fn prologue(&mut self, vector: Value<'m>) {
        let (b, module) = (&self.b, self.module);
        let arguments =
            self.field(offset_of!(Launch, args), module.pointer(space::GENERIC)).named("arguments");
        arguments.set_metadata("dereferenceable", None, &[module.i64(ARGUMENT_BYTES)]);
        arguments.set_metadata("align", None, &[module.i64(8)]).set_metadata("noundef", None, &[]);
        self.common.insert(vector.parameters()[0], arguments);
        for variable in vector.instructions().into_iter().filter(|i| i.is(Opcode::Alloca)) {
            self.common.insert(variable, b.copy(variable).named(&variable.name()));
        }
        self.extents = match self.layout.extents() {
            Some(extents) => extents.map(|extent| module.i64(extent as i64)),
            None => {
                let [x, y, z] =
                    [0, 1, 2].map(|axis| self.dimension(offset_of!(Launch, group_size), axis));
                [b.mul(x, b.sub(self.end_group, self.group)), y, z]
            }
        };
    }

    /// What a call that asks about the launch or the vector's place gives here.
    fn answer(
        &self,
        call: Value<'m>,
        operand: impl Fn(Value<'m>) -> Value<'m>,
    ) -> Option<Value<'m>> {
        let (b, module, callee) = (&self.b, self.module, call.callee()?);
        match Place::declared_by(callee) {
            Some(Place::Offset(axis)) => return Some(self.offsets[axis]),
            Some(Place::RowLength) => return Some(self.extents[0]),
            _ => {}
        }
        Some(match Intrinsic::declared_by(callee)? {
            Intrinsic::Index(Index::GroupId, 0) => self.group,
            Intrinsic::Index(Index::GroupId, axis) => self.first_group[axis],
            Intrinsic::Index(Index::GroupCount, axis) => {
                self.dimension(offset_of!(Launch, group_count), axis)
            }
            Intrinsic::Index(Index::GroupSize, axis) => {
                self.dimension(offset_of!(Launch, group_size), axis)
            }
            Intrinsic::Index(Index::GlobalOffset, axis) => {
                self.field(offset_of!(Launch, global_offset) + 8 * axis, call.ty())
            }
            Intrinsic::Host => self.field(offset_of!(Launch, host), call.ty()),
            Intrinsic::LocalBase => b.cast(Opcode::AddrSpaceCast, self.dynamic_local, call.ty()),
            Intrinsic::Variable => {
                let table =
                    self.field(offset_of!(Launch, variables), module.pointer(space::GENERIC));
                let address = b.gep(call.ty(), table, &[operand(call.operand(0))], true);
                b.load(call.ty(), address).set_metadata("invariant.load", None, &[])
            }
            _ => return None,
        })
    }

    fn open(&self, name: &str, start: Value<'m>, end: Value<'m>, step: i64) -> Loop<'m> {
        if start.is_zero() && end.as_i64().is_some_and(|end| end <= step) {
            return Loop { counter: start, end, step };
        }
        let (before, head) = (self.b.block(), self.b.new_block(&format!("for.{name}")));
        self.b.br(head);
        let counter = self.b.at_end(head).phi(start.ty()).named(name);
        counter.add_incoming(start, before);
        Loop { counter, end, step }
    }

    fn close(&self, Loop { counter, end, step }: Loop<'m>) {
        let (b, Some(head)) = (&self.b, counter.parent()) else { return };
        let (next, done) =
            (b.add(counter, counter.ty().int(step)).set_no_wrap(true, true), b.new_block("done"));
        counter.add_incoming(next, b.block());
        b.cond_br(b.icmp(IntPredicate::Ult, next, end), head, done);
        b.at_end(done);
    }

    fn open_groups(&mut self) -> Loop<'m> {
        let groups = self.open("group", self.first_group[0], self.end_group, 1);
        self.group = groups.counter;
        groups
    }

    /// Groups that share nothing between their work-items run row by row through all of them, which
    /// is the order that memory is in.
    fn interleaves_groups(&self) -> bool {
        self.layout.mapping == Mapping::Rows
            && !self.layout.has_barriers
            && !self.layout.has_local_memory
    }

    /// Emits `body` in the loops over a group's vectors. It must end by going to the block given.
    fn for_each_vector(&mut self, body: impl FnOnce(&mut Self, Block<'m>)) {
        let zero = self.module.i64(0);
        let mut loops = Vec::new();
        for (axis, name) in [(2, "z"), (1, "y"), (0, "x")] {
            if axis == 0 && self.interleaves_groups() {
                loops.push(self.open_groups());
            }
            let step = if axis == 0 { self.layout.width as i64 } else { 1 };
            let inner = self.open(name, zero, self.extents[axis], step);
            self.offsets[axis] = inner.counter;
            loops.push(inner);
        }
        let next = self.b.new_block("next");
        body(self, next);
        next.move_after(self.b.block());
        self.b.at_end(next);
        loops.into_iter().rev().for_each(|open| self.close(open));
    }

    /// The running vector's element of an array that has one for each.
    fn own(&self, array: Value<'m>) -> Value<'m> {
        let number = vector_number(&self.b, self.layout, |axis| self.offsets[axis]);
        self.b.gep(array.allocated_type().element(0), array, &[number], true)
    }

    fn groups(&mut self) {
        let separately = self.layout.mapping != Mapping::Fused && !self.interleaves_groups();
        let groups = separately.then(|| self.open_groups());
        if self.plan.in_step {
            self.regions_in_step()
        } else {
            self.regions_apart()
        }
        groups.into_iter().for_each(|open| self.close(open));
        let mut instructions = self.plan.cfg.blocks.iter().flat_map(|block| block.instructions());
        if instructions.any(|instruction| instruction.has_metadata("nontemporal")) {
            self.b.intrinsic("llvm.x86.sse.sfence", &[], &[]);
        }
        self.b.ret(None);
    }

    /// The number that stands for the end of the kernel where a region's is expected.
    fn finished(&self) -> usize {
        self.plan.regions.len()
    }

    /// All vectors end a region at the same barrier, so each region has a loop of its own.
    fn regions_in_step(&mut self) {
        let (int, function) = (self.module.int(32), self.b.block().function());
        let starts: Vec<_> =
            (0..=self.finished()).map(|_| function.append_block("region")).collect();
        let next = self.b.variable(int).named("next");
        self.b.br(starts[0]);
        for (region, &start) in starts[..self.finished()].iter().enumerate() {
            start.move_after(self.b.block());
            self.b.at_end(start);
            let shared = self.load_shared(region);
            let mut targets = Vec::new();
            self.for_each_vector(|this, done| targets = this.region(region, shared, next, done));
            let last = targets.pop().unwrap_or(self.finished());
            let choice = self.b.switch(self.b.load(int, next), starts[last]);
            targets
                .into_iter()
                .for_each(|target| choice.add_case(int.int(target as i64), starts[target]));
        }
        starts[self.finished()].move_after(self.b.block());
        self.b.at_end(starts[self.finished()]);
    }

    /// Each vector remembers which region is its next, and rounds go on until all have finished.
    fn regions_apart(&mut self) {
        let (module, int, vectors) = (self.module, self.module.int(32), self.layout.live_vectors());
        let finished = int.int(self.finished() as i64);
        let (places, waiting) =
            (self.b.variable(int.array(vectors)).named("places"), self.b.variable(module.int(1)));
        self.b.memset(places, module.int(8).zero(), module.i64(4 * vectors as i64), 4);
        let round = self.b.new_block("round");
        self.b.br(round);
        self.b.at_end(round).store(module.bool(false), waiting);
        self.for_each_vector(|this, done| {
            let (place, stopped) = (this.own(places), this.b.new_block("stopped"));
            let choice = this.b.switch(this.b.load(int, place), done);
            for region in 0..this.finished() {
                let start = this.b.new_block("region");
                choice.add_case(int.int(region as i64), start);
                this.b.at_end(start);
                this.region(region, FxHashMap::default(), place, stopped);
            }
            stopped.move_after(this.b.block());
            let b = this.b.at_end(stopped);
            let waits = b.icmp(IntPredicate::Ne, b.load(int, place), finished);
            b.store(b.or(b.load(waits.ty(), waiting), waits), waiting);
            b.br(done);
        });
        let done = self.b.new_block("finished");
        self.b.cond_br(self.b.load(module.int(1), waiting), round, done);
        self.b.at_end(done);
    }
}
