//! What PTX gives each thread, and SPIR-V does not: a carry flag, a way to end from within any
//! function, and addresses of 32 bits for shared memory.
//!
//! Instructions ask for these through calls of functions that nothing defines. [`provide`] then gives
//! each kernel a private record, and passes its address to every function that needs it. The driver
//! inlines those, so the record ends up in registers.
//!
//! A shared address is an offset in a *window*. Each of a kernel's shared variables starts in the
//! middle of a window of its own, wherever the device has put it.

use plinth_llvm::expression::Expr;
use plinth_llvm::{Builder, Module, Opcode, Site, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::numbered_barriers;
use crate::error::{Result, unsupported};
use crate::writer::symbols::{Symbols, is_kernel, is_shared};

const CARRY: &str = "ptx.carry";
const EXIT: &str = "ptx.exit";
const TO_SHARED: &str = "ptx.to_shared";
const FROM_SHARED: &str = "ptx.from_shared";

pub const SHARED: u32 = 3;
const WINDOW_BITS: i64 = 20;
const MIDDLE: i64 = 1 << (WINDOW_BITS - 1);

/// The record's offsets. Each shared variable's address follows.
const CARRY_FLAG: i64 = 0;
const HAS_EXITED: i64 = 4;
const BASES: i64 = 8;

fn ask<'m>(b: &Builder<'m>, name: &str, result: Type<'m>, arguments: &[Value<'m>]) -> Value<'m> {
    let types: Vec<_> = arguments.iter().map(|it| it.ty()).collect();
    b.call(b.module.declare(name, result.function(&types)), arguments)
}

/// The address of the carry flag, which is a word.
pub fn carry<'m>(b: &Builder<'m>) -> Value<'m> {
    ask(b, CARRY, b.module.pointer(0), &[])
}

pub fn exit(b: &Builder<'_>) {
    ask(b, EXIT, b.module.void(), &[]);
}

pub fn to_shared<'m>(b: &'m Builder<'m>, pointer: Value<'m>) -> Expr<'m> {
    let generic = b.cast(Opcode::AddrSpaceCast, pointer, b.module.pointer(0));
    Expr::new(b, ask(b, TO_SHARED, b.module.int(32), &[generic]))
}

pub fn from_shared(address: Expr<'_>) -> Value<'_> {
    let b = address.builder();
    ask(b, FROM_SHARED, b.module.pointer(SHARED), &[address.value])
}

fn calls<'m>(module: &'m Module, name: &str) -> Vec<Value<'m>> {
    module.function(name).map(Value::users).unwrap_or_default()
}

fn function_of(instruction: Value<'_>) -> Value<'_> {
    instruction.parent().expect("it is in a block").function()
}

/// The functions that make any of the calls named, directly or not, in the module's order.
fn callers<'m>(module: &'m Module, symbols: &Symbols<'m>, names: &[&str]) -> Vec<Value<'m>> {
    let mut work: Vec<_> = names.iter().filter_map(|it| module.function(it)).collect();
    let mut found = FxHashSet::default();
    while let Some(callee) = work.pop() {
        let direct =
            callee.users().into_iter().filter(|it| it.callee() == Some(callee)).map(function_of);
        work.extend(direct.filter(|&it| symbols.reaches(it) && found.insert(it)));
    }
    module.functions().filter(|it| found.contains(it)).collect()
}

/// The shared variables that a kernel can reach.
fn shared_variables<'m>(symbols: &Symbols<'m>, kernel: Value<'m>) -> Vec<Value<'m>> {
    let mut all = symbols.reached_from(&[kernel]);
    all.retain(|&it| it.is_global_variable() && is_shared(it));
    all
}

pub fn provide<'m>(module: &'m Module, symbols: &Symbols<'m>) -> Result {
    let builder = module.builder();
    let is_entered_freely = |it: Value<'m>| {
        symbols.export(it).is_some()
            || symbols.indirect_targets.contains(&it)
            || it.value_type().is_variadic()
    };
    let (exiting, addressing) =
        (callers(module, symbols, &[EXIT]), callers(module, symbols, &[TO_SHARED, FROM_SHARED]));
    let barriers = module.global(numbered_barriers::WORDS);
    let has_barriers = |it: &Value<'m>| {
        barriers.is_some_and(|words| symbols.reached_from(&[*it]).contains(&words))
    };
    let (with_barriers, exports): (Vec<_>, Vec<_>) =
        symbols.roots.iter().copied().filter(has_barriers).partition(|&it| is_kernel(it));
    let unplaced = exiting.iter().chain(&addressing).copied().find(|&it| is_entered_freely(it));
    if let Some(function) = unplaced.or(exports.first().copied()) {
        let construct = "PTX's `exit`, shared addresses or numbered barriers";
        return Err(unsupported!(
            "{construct} in a function that is exported or called indirectly"
        )
        .at(function));
    }

    let kernels = addressing.iter().filter(|&&it| is_kernel(it));
    let variables: FxHashMap<_, _> =
        kernels.map(|&it| (it, shared_variables(symbols, it))).collect();
    let windows = variables.values().map(Vec::len).max().unwrap_or(0).max(1);
    let mut state = State { b: &builder, windows, records: FxHashMap::default() };
    let mut replaced = Vec::new();
    for function in callers(module, symbols, &[CARRY, EXIT, TO_SHARED, FROM_SHARED]) {
        if is_kernel(function) || is_entered_freely(function) {
            state.start(function, variables.get(&function).map_or(&[], |it| &it[..]));
        } else {
            let new = module.with_parameter(function, module.pointer(0)).make_internal();
            state.records.insert(new, *new.parameters().last().expect("it was just added"));
            replaced.push((function, new));
        }
    }
    for (old, new) in replaced {
        for call in old.users().into_iter().filter(|it| it.callee() == Some(old)) {
            state.pass_to(call, new, exiting.contains(&old));
        }
    }
    state.answer();
    for kernel in with_barriers {
        numbered_barriers::clear(&builder, kernel);
    }
    Ok(())
}

struct State<'m> {
    b: &'m Builder<'m>,
    /// As many as the kernel with the most shared variables needs.
    windows: usize,
    records: FxHashMap<Value<'m>, Value<'m>>,
}

impl<'m> State<'m> {
    /// Gives a function a record of its own.
    fn start(&mut self, function: Value<'m>, variables: &[Value<'m>]) {
        let (b, module) = (before_body(self.b, function), self.b.module);
        let record = b.variable(module.int(64).array(self.windows as u64 + 1)).named("ptx.thread");
        self.records.insert(function, record);
        b.store(module.i64(0), record);
        for window in 0..self.windows {
            let variable = variables.get(window).or(variables.first());
            let base = variable.map_or(module.pointer(SHARED).zero(), |&it| {
                b.cast(Opcode::AddrSpaceCast, it, module.pointer(SHARED))
            });
            b.store(base, self.field(BASES + 8 * window as i64));
        }
    }

    /// A field of the record of the function that is being built.
    fn field(&self, offset: i64) -> Value<'m> {
        self.b.offset(self.records[&self.b.block().function()], self.b.module.i64(offset))
    }

    fn base(&self, window: usize) -> Expr<'m> {
        let address = self.field(BASES + 8 * window as i64);
        Expr::new(self.b, self.b.load(self.b.module.pointer(SHARED), address))
    }

    /// Has a call pass the record to `callee`.
    fn pass_to(&self, call: Value<'m>, callee: Value<'m>, may_exit: bool) {
        let (b, mut arguments) = (self.b, call.arguments());
        // No kernel reaches a caller that has no record.
        let Some(&record) = self.records.get(&function_of(call)) else { return };
        arguments.push(record);
        let new = b.before(call).call(callee, &arguments);
        for index in 0..arguments.len() - 1 {
            if let Some((ty, alignment)) = call.by_value(index) {
                new.add_type_attribute(Site::Parameter(index), "byval", ty);
                new.add_attribute(Site::Parameter(index), "align", alignment);
            }
        }
        if may_exit {
            let has_exited = Expr::new(b, b.load(b.module.int(32), self.field(HAS_EXITED)));
            self.return_if(has_exited.differs(0), call);
        }
        b.module.replace(call, new);
    }

    fn return_if(&self, condition: Expr<'m>, before: Value<'m>) {
        let (b, result) = (self.b, function_of(before).value_type().result());
        let (rest, leave) = (b.split_before(before), b.new_block("exit"));
        b.cond_br(condition.value, leave, rest);
        b.at_end(leave).ret((!result.is_void()).then(|| result.zero()));
    }

    /// Replaces the calls with which instructions have asked.
    fn answer(&self) {
        let (b, module) = (self.b, self.b.module);
        for call in calls(module, CARRY) {
            b.before(call);
            module.replace(call, self.field(CARRY_FLAG));
        }
        for call in calls(module, EXIT) {
            b.before(call).store(module.i32(1), self.field(HAS_EXITED));
            self.return_if(Expr::new(b, module.bool(true)), call);
            module.erase(call);
        }
        for call in calls(module, TO_SHARED) {
            let pointer =
                b.before(call).cast(Opcode::AddrSpaceCast, call.operand(0), module.pointer(SHARED));
            // It is in the variable that starts nearest below it.
            let place = |window: usize| {
                let distance = Expr::new(b, pointer).bits() - self.base(window).bits();
                (distance, distance.resize(32, false) + (((window as i64) << WINDOW_BITS) + MIDDLE))
            };
            let (_, address) = (1..self.windows).map(place).fold(place(0), |best, other| {
                let is_nearer = other.0.ult(best.0);
                (best.0.except(is_nearer, other.0), best.1.except(is_nearer, other.1))
            });
            module.replace(call, address.value);
        }
        for call in calls(module, FROM_SHARED) {
            let address = Expr::new(b.before(call), call.operand(0));
            let base = (1..self.windows).fold(self.base(0), |base, window| {
                base.except((address >> WINDOW_BITS).equals(window as i64), self.base(window))
            });
            let offset = (address & (2 * MIDDLE - 1)) - MIDDLE;
            module.replace(call, b.offset(base.value, offset.resize(64, true).value));
        }
    }
}

/// Positions the builder after a function's variables.
fn before_body<'m>(b: &'m Builder<'m>, function: Value<'m>) -> &'m Builder<'m> {
    b.before(first_statement(function))
}

pub fn first_statement(function: Value<'_>) -> Value<'_> {
    let mut instructions = function.entry().instructions().into_iter();
    instructions.find(|it| !it.is(Opcode::Alloca)).expect("a block has a terminator")
}
