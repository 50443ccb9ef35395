//! The `plinth.*` intrinsics: the operations that portable IR leaves to the back end.
//!
//! Portable IR describes one work-item of one kernel. Anything that depends on how a device runs
//! work-items is a call to one of these functions, which each back end lowers in its own way. An
//! overloaded function takes only scalars, and has its result type at the end of its name, as in
//! `plinth.sub_group.shuffle.f32`.

use plinth_llvm::{Builder, Module, Opcode, Site, Type, Value};

/// The function that runs one work-item: `void (ptr %arguments)`.
pub const KERNEL: &str = "plinth.kernel";

/// No other memory lies within this many bytes of [`Intrinsic::LocalBase`].
pub const DYNAMIC_LOCAL_REACH: u64 = 256 << 10;

/// Metadata on an atomic access that is never part of a wait for another work-item.
pub const LOCK_FREE: &str = "plinth.lock_free";

/// Attributes of the functions that a heap passes each block through: after it is allocated, with its
/// size, and before it is freed. They return it.
pub const HEAP_ALLOCATED: &str = "plinth.heap_allocated";
pub const HEAP_FREEING: &str = "plinth.heap_freeing";

/// The attribute of a function that does what PTX's `mma` does. Its value is the instruction's shape,
/// layouts and types.
pub const MATRIX_PRODUCT: &str = "plinth.mma";

/// The attribute of a function that does what one of PTX's plain instructions does. Its value names
/// the instruction.
pub const INSTRUCTION: &str = "plinth.ptx";

/// The attribute of a function that stands for a read of a bindless image, on a device with texture
/// units. Its value is the kind of read.
pub const TEXTURE: &str = "plinth.texture";

/// The attribute of a function that returns its argument, a pointer through which memory is only
/// read. With the value `constant`, nothing writes that memory during the launch. With `hint`, a
/// device may cache it as if that were so.
pub const READ_ONLY: &str = "plinth.read_only";

/// The attribute of a function with `restrict` parameters that cannot be `noalias`. Its value lists
/// their indices, with commas.
pub const RESTRICT: &str = "plinth.restrict";

/// `void (ptr)`: a debugger will look at this memory. The call does nothing else.
pub const SHOWN: &str = "plinth.shown";

/// `void (i1)`, only for the checker: whether the atomic access before it has the system's scope, where that
/// is computed.
pub const COMPUTED_SCOPE: &str = "plinth.computed_scope";

/// Metadata, only for the checker, on a store that passes a value to [`Intrinsic::Printf`].
pub const PRINTED: &str = "plinth.printed";

/// Address spaces, numbered as NVPTX numbers them.
pub mod space {
    /// Private memory, and generic pointers.
    pub const GENERIC: u32 = 0;
    /// Global and constant memory.
    pub const GLOBAL: u32 = 1;
    pub const LOCAL: u32 = 3;
}

/// The `syncscope` names of atomic instructions and fences, as NVPTX spells them.
pub mod scope {
    pub const WORK_ITEM: &str = "singlethread";
    /// A work-group, or a sub-group.
    pub const GROUP: &str = "block";
    pub const DEVICE: &str = "device";
    pub const SYSTEM: &str = "";
}

/// What LLVM may assume of a call.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effects {
    /// A function of its arguments and the work-item.
    Pure,
    /// Depends on which work-items run it together, so it can be neither moved nor merged.
    Collective,
    /// Orders or accesses any memory, and is collective.
    Synchronises,
    /// Accesses any memory.
    Opaque,
}

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$item:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[$item])* $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }

            fn parse(text: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|item| item.name() == text)
            }
        }
    };
}

named! {
    /// A work-item's position in the launch: `i64 ()`, for one dimension.
    Index {
        /// Includes the global offset.
        GlobalId = "global_id",
        LocalId = "local_id",
        GroupId = "group_id",
        GlobalSize = "global_size",
        GroupSize = "group_size",
        GroupCount = "group_count",
        GlobalOffset = "global_offset",
    }
}

named! {
    /// How a collective combines values. `Add` and `Mul` serve integers and floats; `FMin` and
    /// `FMax` ignore NaNs.
    Combine {
        Add = "add", Mul = "mul", SMin = "smin", SMax = "smax", UMin = "umin", UMax = "umax",
        FMin = "fmin", FMax = "fmax", And = "and", Or = "or", Xor = "xor",
    }
}

named! {
    /// Which of the active work-items' values a collective combines.
    Span {
        Reduce = "reduce",
        Inclusive = "scan_inclusive",
        Exclusive = "scan_exclusive",
    }
}

named! {
    /// The maths that a library supplies, on `float` or `double`, with OpenCL's meaning and error
    /// bound. With the `afn` flag on the call it may be as coarse as OpenCL's `native_` forms.
    Math {
        Acos = "acos", Acosh = "acosh", Asin = "asin", Asinh = "asinh", Atan = "atan",
        Atan2 = "atan2", Atanh = "atanh", Cbrt = "cbrt", Cos = "cos", Cosh = "cosh",
        Cospi = "cospi", Erf = "erf", Erfc = "erfc", Exp = "exp", Exp2 = "exp2", Exp10 = "exp10",
        Expm1 = "expm1", Fmod = "fmod", Hypot = "hypot", Lgamma = "lgamma", Log = "log",
        Log2 = "log2", Log10 = "log10", Log1p = "log1p", Pow = "pow", Remainder = "remainder",
        Sin = "sin", Sinh = "sinh", Sinpi = "sinpi", Tan = "tan", Tanh = "tanh", Tgamma = "tgamma",
    }
}

/// An operation among the work-items of a sub-group that a mask names. It waits until each of them
/// has returned, or has come to the same operation with the same mask, at any place in the kernel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Masked {
    /// Orders their memory accesses, and gives nothing of use.
    Barrier,
    /// The value of the given lane.
    Shuffle,
    /// A bit for each whose value is not zero.
    Ballot,
    /// A bit for each whose value equals the caller's.
    Match,
    Reduce(Combine),
}

impl Masked {
    /// Every operation, with its name.
    pub const ALL: &[(Self, &str)] = &[
        (Self::Barrier, "barrier"),
        (Self::Shuffle, "shuffle"),
        (Self::Ballot, "ballot"),
        (Self::Match, "match"),
        (Self::Reduce(Combine::Add), "add"),
        (Self::Reduce(Combine::SMin), "smin"),
        (Self::Reduce(Combine::SMax), "smax"),
        (Self::Reduce(Combine::UMin), "umin"),
        (Self::Reduce(Combine::UMax), "umax"),
        (Self::Reduce(Combine::And), "and"),
        (Self::Reduce(Combine::Or), "or"),
        (Self::Reduce(Combine::Xor), "xor"),
    ];

    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|it| it.1 == name).map(|it| it.0)
    }

    /// The operand that gives all lanes the same result if it is the same in all.
    pub fn shared_operand(self) -> Option<usize> {
        match self {
            Self::Shuffle => Some(2),
            Self::Match => None,
            Self::Barrier | Self::Ballot | Self::Reduce(_) => Some(0),
        }
    }

    /// Its place in [`Self::ALL`].
    pub fn number(self) -> usize {
        Self::ALL.iter().position(|it| it.0 == self).expect("only these reductions are masked")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// `i64 ()`, for the dimension 0, 1 or 2.
    Index(Index, usize),
    /// `ptr addrspace(3) ()`: the memory that local pointer arguments are offsets into.
    LocalBase,
    /// `ptr addrspace(1) (i32 index)`: a program-scope variable.
    Variable,
    /// `ptr ()`: the launch's own state, for calls to the host.
    Host,
    /// `void ()`: waits for the group's work-items that have not returned, and orders their memory
    /// accesses within the group.
    Barrier,
    /// `void ()`: the same for a sub-group.
    SubGroupBarrier,
    /// `void ()`: one work-item of each group calls it, between two barriers of its group. It waits
    /// until every group of the launch has, and orders their memory accesses.
    GridBarrier,
    /// `i32 ()`: the size of a full sub-group. Sub-groups are runs of linear local ids, so their
    /// number, ids and sizes follow from this and the local id.
    SubGroupSize,
    /// `i32 ()`: the linear local id divided by the sub-group size.
    SubGroupId,
    /// `i32 ()`: the linear local id modulo the sub-group size.
    SubGroupLane,
    /// `i64 (i1)`: a bit for each active work-item of the sub-group that passes true.
    Ballot,
    /// `T (T value, i32 lane)`: another work-item's value. The lane is taken modulo the sub-group
    /// size; an inactive lane gives an unspecified value.
    Shuffle,
    /// `T (T)`, over the sub-group's active work-items.
    Collective(Span, Combine),
    /// `i32 (i32 mask, i32 value, i32 lane)`, in sub-groups of at most 32.
    Masked(Masked),
    /// `i32 ()`: a bit for each work-item that is here with the caller. Unlike a ballot, it never
    /// waits for those that have fallen behind.
    ActiveLanes,
    /// `void ()`: keeps the memory accesses of the work-items that are here together in order.
    LockStep,
    /// `T (T)` or `T (T, T)`.
    Math(Math),
    /// `i32 (ptr addrspace(1) format, ptr arguments, i32 bytes)`.
    Printf,
    /// `void (ptr expression, ptr file, i32 line, ptr function)`: reports a failed assertion and
    /// ends the launch. The strings may be null.
    AssertFail,
    /// `void ()`: ends the launch with an error.
    Trap,
    /// `i64 ()`: a counter of core cycles.
    Clock,
    /// `i64 ()`: the clock of the device's timestamps.
    Timer,
    /// `i32 (ptr)`: the [`space`] that a generic pointer points into.
    AddressSpace,
}

const PLAIN: &[(Intrinsic, &str)] = &[
    (Intrinsic::LocalBase, "local_base"),
    (Intrinsic::Variable, "variable"),
    (Intrinsic::Host, "host"),
    (Intrinsic::Barrier, "barrier"),
    (Intrinsic::SubGroupBarrier, "sub_group.barrier"),
    (Intrinsic::GridBarrier, "grid_barrier"),
    (Intrinsic::SubGroupSize, "sub_group.size"),
    (Intrinsic::SubGroupId, "sub_group.id"),
    (Intrinsic::SubGroupLane, "sub_group.lane"),
    (Intrinsic::Ballot, "sub_group.ballot"),
    (Intrinsic::ActiveLanes, "sub_group.active"),
    (Intrinsic::LockStep, "lock_step"),
    (Intrinsic::Printf, "printf"),
    (Intrinsic::AssertFail, "assert_fail"),
    (Intrinsic::Trap, "trap"),
    (Intrinsic::Clock, "clock"),
    (Intrinsic::Timer, "timer"),
    (Intrinsic::AddressSpace, "address_space"),
];

const AXES: [&str; 3] = ["x", "y", "z"];

/// The value of the `memory` attribute for `inaccessiblememonly`.
const INACCESSIBLE_MEMORY: u64 = 0b11 << 2;

impl Intrinsic {
    /// The intrinsic that `function` declares.
    pub fn declared_by(function: Value<'_>) -> Option<Self> {
        let name = function.name();
        let name = name.strip_prefix("plinth.")?;
        if let Some(&(plain, _)) = PLAIN.iter().find(|(_, text)| *text == name) {
            return Some(plain);
        }
        match name.split('.').collect::<Vec<_>>()[..] {
            ["math", function, _] => Math::parse(function).map(Self::Math),
            ["masked", operation] => Masked::parse(operation).map(Self::Masked),
            ["sub_group", "shuffle", _] => Some(Self::Shuffle),
            ["sub_group", span, op, _] => {
                Some(Self::Collective(Span::parse(span)?, Combine::parse(op)?))
            }
            [index, axis] => {
                Some(Self::Index(Index::parse(index)?, AXES.iter().position(|&a| a == axis)?))
            }
            _ => None,
        }
    }

    /// The intrinsic that `instruction` calls.
    pub fn called_by(instruction: Value<'_>) -> Option<Self> {
        instruction.callee().and_then(Self::declared_by)
    }

    /// Whether `instruction` is a barrier for the whole group.
    pub fn is_barrier(instruction: Value<'_>) -> bool {
        Self::called_by(instruction) == Some(Self::Barrier)
    }

    /// Whether `instruction` is a masked operation.
    pub fn is_masked(instruction: Value<'_>) -> bool {
        matches!(Self::called_by(instruction), Some(Self::Masked(_)))
    }

    /// Every call to an intrinsic in `module`.
    pub fn calls(module: &Module) -> Vec<(Self, Value<'_>)> {
        let declared = module.functions().filter_map(|f| Some((Self::declared_by(f)?, f.users())));
        declared
            .flat_map(|(which, users)| users.into_iter().map(move |call| (which, call)))
            .collect()
    }

    /// Whether the intrinsic's meaning depends on how work-items are grouped into sub-groups.
    pub fn involves_sub_groups(self) -> bool {
        use Intrinsic::*;
        matches!(self, SubGroupBarrier | SubGroupSize | SubGroupId | SubGroupLane | Masked(_))
            || self.effects() == Effects::Collective
    }

    /// Whether it works on all the work-items that come this way, and so waits for any that have
    /// fallen behind.
    pub fn joins_lanes(self) -> bool {
        use Intrinsic::*;
        matches!(self, SubGroupBarrier | Ballot | Shuffle | Collective(..))
    }

    /// Whether no memory access moves past it.
    pub fn orders_memory(self) -> bool {
        self.effects() == Effects::Synchronises
    }

    /// Whether a call has no side effects, and its result depends only on its arguments and the
    /// work-item's position.
    pub fn is_pure(self) -> bool {
        self.effects() == Effects::Pure
    }

    fn effects(self) -> Effects {
        use Intrinsic::*;
        match self {
            Index(..) | LocalBase | Variable | Host | AddressSpace | Math(_) => Effects::Pure,
            SubGroupSize | SubGroupId | SubGroupLane => Effects::Pure,
            Barrier | SubGroupBarrier | LockStep | Masked(self::Masked::Barrier) => {
                Effects::Synchronises
            }
            Ballot | Shuffle | Collective(..) | Masked(_) | ActiveLanes => Effects::Collective,
            GridBarrier | Printf | AssertFail | Trap | Clock | Timer => Effects::Opaque,
        }
    }

    fn name(self, result: Type<'_>) -> String {
        let ty = result.mangled();
        match self {
            Self::Index(index, axis) => format!("plinth.{}.{}", index.name(), AXES[axis]),
            Self::Math(function) => format!("plinth.math.{}.{ty}", function.name()),
            Self::Masked(operation) => {
                format!("plinth.masked.{}", Masked::ALL[operation.number()].1)
            }
            Self::Shuffle => format!("plinth.sub_group.shuffle.{ty}"),
            Self::Collective(span, op) => {
                format!("plinth.sub_group.{}.{}.{ty}", span.name(), op.name())
            }
            _ => {
                let plain = PLAIN.iter().find(|(plain, _)| *plain == self);
                format!("plinth.{}", plain.expect("every other intrinsic is in PLAIN").1)
            }
        }
    }

    fn result<'m>(self, module: &'m Module, arguments: &[Value<'m>]) -> Type<'m> {
        use Intrinsic::*;
        match self {
            Index(..) | Ballot | Clock | Timer => module.int(64),
            SubGroupSize | SubGroupId | SubGroupLane | Printf | AddressSpace => module.int(32),
            Masked(_) | ActiveLanes => module.int(32),
            LocalBase => module.pointer(space::LOCAL),
            Variable => module.pointer(space::GLOBAL),
            Host => module.pointer(space::GENERIC),
            Barrier | SubGroupBarrier | LockStep | GridBarrier | AssertFail | Trap => module.void(),
            Shuffle | Collective(..) | Math(_) => arguments[0].ty(),
        }
    }

    /// Builds a call, declaring the function on first use.
    pub fn call<'m>(self, builder: &Builder<'m>, arguments: &[Value<'m>]) -> Value<'m> {
        let module = builder.module;
        let result = self.result(module, arguments);
        let name = self.name(result);
        let function = module.function(&name).unwrap_or_else(|| {
            let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
            let function = module.add_function(&name, result.function(&parameters));
            let attributes: &[_] = match self.effects() {
                // LLVM takes any speculatable call to be cheap, and would remove a branch around it.
                Effects::Pure if matches!(self, Self::Math(_)) => {
                    &[("memory", 0), ("willreturn", 0)]
                }
                Effects::Pure => &[("memory", 0), ("willreturn", 0), ("speculatable", 0)],
                Effects::Collective => &[
                    ("memory", INACCESSIBLE_MEMORY),
                    ("willreturn", 0),
                    ("convergent", 0),
                    ("nomerge", 0),
                ],
                Effects::Synchronises => &[("willreturn", 0), ("convergent", 0), ("nomerge", 0)],
                Effects::Opaque => &[],
            };
            for &(attribute, value) in attributes.iter().chain(&[("nounwind", 0)]) {
                function.add_attribute(Site::Function, attribute, value);
            }
            function
        });
        builder.call(function, arguments)
    }
}

impl Combine {
    /// The identity of the operation, in each element of `ty`.
    pub fn identity(self, ty: Type<'_>) -> Value<'_> {
        let (float, top) = (ty.scalar().is_float(), 1u64 << (ty.bits() - 1).min(63));
        match self {
            Self::Add if float => ty.real(-0.0),
            Self::Mul if float => ty.real(1.0),
            Self::FMin => ty.real(f64::INFINITY),
            Self::FMax => ty.real(f64::NEG_INFINITY),
            Self::Add | Self::Or | Self::Xor | Self::UMax => ty.zero(),
            Self::Mul => ty.int(1),
            Self::And | Self::UMin => ty.int(-1),
            Self::SMin => ty.with_bits(top - 1),
            Self::SMax => ty.with_bits(top),
        }
    }

    /// Combines two scalars, or two vectors element by element.
    pub fn apply<'m>(self, builder: &Builder<'m>, a: Value<'m>, b: Value<'m>) -> Value<'m> {
        let float = a.ty().scalar().is_float();
        let call = |name| builder.intrinsic(name, &[a.ty()], &[a, b]);
        match self {
            Self::Add => builder.binary(if float { Opcode::FAdd } else { Opcode::Add }, a, b),
            Self::Mul => builder.binary(if float { Opcode::FMul } else { Opcode::Mul }, a, b),
            Self::And => builder.and(a, b),
            Self::Or => builder.or(a, b),
            Self::Xor => builder.xor(a, b),
            Self::SMin => call("llvm.smin"),
            Self::SMax => call("llvm.smax"),
            Self::UMin => call("llvm.umin"),
            Self::UMax => call("llvm.umax"),
            Self::FMin => call("llvm.minnum"),
            Self::FMax => call("llvm.maxnum"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_intrinsic_is_recognised_from_its_call() {
        let module = Module::new("");
        let builder = module.builder();
        builder.at_end(module.add_function(KERNEL, module.void().function(&[])).append_block(""));
        let all = (PLAIN.iter().map(|&(plain, _)| plain))
            .chain(Index::ALL.iter().map(|&index| Intrinsic::Index(index, 2)))
            .chain(Math::ALL.iter().map(|&function| Intrinsic::Math(function)))
            .chain(Combine::ALL.iter().map(|&op| Intrinsic::Collective(Span::Exclusive, op)))
            .chain(Masked::ALL.iter().map(|&(operation, _)| Intrinsic::Masked(operation)))
            .chain([Intrinsic::Shuffle]);
        for intrinsic in all {
            let call = intrinsic.call(&builder, &[module.float(32).zero()]);
            assert_eq!(Intrinsic::called_by(call), Some(intrinsic));
        }
        builder.ret(None);
        module.verify().unwrap();
        assert!(module.to_string().contains("memory(inaccessiblemem: readwrite)"));
    }
}
