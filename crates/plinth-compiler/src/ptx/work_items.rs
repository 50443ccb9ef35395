//! Lowers a work-item's ids, and the other intrinsics that map to one register or instruction.

use std::mem::offset_of;

use plinth_llvm::{Builder, Module, Opcode, Value};
use plinth_spirv::Kernel;

use super::abi::{Grid, address, grid_bytes};
use super::address_table::addresses;
use super::variant::{Groups, Variant};
use super::{grid_barrier, nvvm, register};
use crate::intrinsic::{Index, Intrinsic, KERNEL, space};
use plinth_llvm::expression::Expr;

const AXES: [&str; 3] = ["x", "y", "z"];

/// Runs after the passes that build these intrinsics, and after inlining.
pub(super) fn lower(module: &Module, kernel: &Kernel, variant: Variant, variables: usize) {
    let builder = &module.builder();
    let launch = Launch::new(builder, kernel, variant);
    let table = module.pointer(space::GLOBAL).array((address::VARIABLES + variables) as u64);
    for (intrinsic, call) in Intrinsic::calls(module) {
        builder.before(call);
        let argument = || Expr::new(builder, call.operand(0));
        let result = match intrinsic {
            Intrinsic::Index(index, axis) => launch.index(index, axis),
            Intrinsic::Variable => {
                let index = argument() + address::VARIABLES as i64;
                let slot = builder.gep(call.ty(), addresses(module, table), &[index.value], true);
                index.with(builder.load(call.ty(), slot).set_metadata("invariant.load", None, &[]))
            }
            Intrinsic::Barrier => nvvm(builder, "barrier.cta.sync.aligned.all", &[module.i32(0)]),
            Intrinsic::GridBarrier => launch.grid_barrier(),
            Intrinsic::Trap => Expr::new(builder, builder.intrinsic("llvm.trap", &[], &[])),
            Intrinsic::Clock => register(builder, "clock64"),
            Intrinsic::Timer => register(builder, "globaltimer"),
            Intrinsic::AddressSpace => {
                let is =
                    |space: &str| nvvm(builder, &format!("isspacep.{space}"), &[call.operand(0)]);
                Expr::new(builder, module.i32(space::GENERIC.into()))
                    .except(is("global"), i64::from(space::GLOBAL))
                    .except(is("shared"), i64::from(space::LOCAL))
            }
            _ => continue,
        };
        module.replace(call, result.value);
    }
}

struct Launch<'m> {
    builder: &'m Builder<'m>,
    groups: Groups,
    /// The launch's [`Grid`], if it has one.
    grid: Option<Value<'m>>,
}

impl<'m> Launch<'m> {
    fn new(builder: &'m Builder<'m>, kernel: &Kernel, variant: Variant) -> Self {
        let module = builder.module;
        let grid = variant.takes_grid.then(|| {
            let entry = module.function(KERNEL).expect("portable IR has an entry");
            builder.at_start(entry.entry());
            let offset = module.i64(kernel.argument_bytes.into());
            let grid = builder.offset(entry.parameters()[0], offset);
            if !kernel.uses.recursion {
                return grid;
            }
            // Only the entry can read the parameters, so it copies the grid to local memory for its
            // callees. Every thread stores the same bytes.
            let ty = module.int(8).array(grid_bytes(kernel.uses));
            let copy = module.add_global("plinth_grid", ty, space::LOCAL);
            copy.set_initialiser(ty.undef()).make_internal().aligned(8);
            builder.memcpy(copy, grid, module.i64(grid_bytes(kernel.uses) as i64), 8);
            copy
        });
        Self { builder, groups: variant.groups, grid }
    }

    fn grid_barrier(&self) -> Expr<'m> {
        let (builder, module) = (self.builder, self.builder.module);
        let grid = self.grid.expect("a kernel with grid barriers takes a grid");
        let after = builder.offset(grid, module.i64(size_of::<Grid>() as i64));
        let word = builder.load(module.pointer(space::GLOBAL), after);
        let [counts, ids] = [Index::GroupCount, Index::GroupId]
            .map(|index| [0, 1, 2].map(|axis| self.index(index, axis).resize(32, false)));
        let is_first = (ids[0] | ids[1] | ids[2]).equals(0);
        grid_barrier::call(word, counts[0] * counts[1] * counts[2], is_first)
    }

    /// A special register, known to be below `limit`.
    fn bounded(&self, name: &str, axis: usize, limit: u32) -> Expr<'m> {
        let value = register(self.builder, &format!("{name}.{}", AXES[axis]));
        let range = [0, limit.into()].map(|bound| self.builder.module.i32(bound));
        value.with(value.value.set_metadata("range", None, &range))
    }

    fn constant(&self, value: u32) -> Expr<'m> {
        Expr::new(self.builder, self.builder.module.i32(value.into()))
    }

    fn local_id(&self, axis: usize) -> Expr<'m> {
        match self.groups {
            Groups::Exactly(size) if size[axis] == 1 => self.constant(0),
            Groups::Exactly(size) => self.bounded("tid", axis, size[axis]),
            Groups::AtMost(items) => self.bounded("tid", axis, items),
        }
    }

    fn group_size(&self, axis: usize) -> Expr<'m> {
        match self.groups {
            Groups::Exactly(size) => self.constant(size[axis]),
            Groups::AtMost(items) => self.bounded("ntid", axis, items + 1),
        }
    }

    fn index(&self, index: Index, axis: usize) -> Expr<'m> {
        let (builder, module) = (self.builder, self.builder.module);
        let wide = |value: Expr<'m>| value.resize(64, false);
        let blocks = |name: &str| register(builder, &format!("{name}.{}", AXES[axis]));
        let field = |grid, offset: usize, bits: u32| {
            let offset = module.i64((offset + axis * bits as usize / 8) as i64);
            wide(Expr::new(builder, builder.load(module.int(bits), builder.offset(grid, offset))))
        };
        // Without a grid the arithmetic stays in 31 bits, which a GPU does in one instruction.
        let exact = |opcode, a: Expr<'m>, b: Expr<'m>| {
            a.with(a.binary(opcode, b).value.set_no_wrap(true, true))
        };
        let of = |index| self.index(index, axis);
        match (index, self.grid) {
            (Index::LocalId, _) => wide(self.local_id(axis)),
            (Index::GroupSize, _) => wide(self.group_size(axis)),
            (Index::GroupId, None) => wide(blocks("ctaid")),
            (Index::GroupCount, None) => wide(blocks("nctaid")),
            (Index::GlobalOffset, None) => wide(self.constant(0)),
            (Index::GlobalSize, None) => {
                wide(exact(Opcode::Mul, blocks("nctaid"), self.group_size(axis)))
            }
            (Index::GlobalId, None) => {
                let first = exact(Opcode::Mul, blocks("ctaid"), self.group_size(axis));
                wide(exact(Opcode::Add, first, self.local_id(axis)))
            }
            (Index::GroupId, Some(grid)) => {
                wide(blocks("ctaid")) + field(grid, offset_of!(Grid, first_group), 32)
            }
            (Index::GroupCount, Some(grid)) => field(grid, offset_of!(Grid, group_count), 32),
            (Index::GlobalOffset, Some(grid)) => field(grid, offset_of!(Grid, global_offset), 64),
            (Index::GlobalSize, Some(_)) => of(Index::GroupCount) * of(Index::GroupSize),
            (Index::GlobalId, Some(_)) => {
                of(Index::GroupId) * of(Index::GroupSize)
                    + of(Index::LocalId)
                    + of(Index::GlobalOffset)
            }
        }
    }
}
