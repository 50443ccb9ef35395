//! The built-in variables, computed from the few index intrinsics that back ends implement.

use plinth_llvm::{Type, Value};
use plinth_spirv::spirv::BuiltIn;
use plinth_spirv::{invalid, unsupported};

use super::Result;
use super::types::{Class, describe};
use super::unit::Unit;
use crate::intrinsic::{Index, Intrinsic};
use plinth_llvm::expression::Expr;

impl<'m> Unit<'m> {
    /// A built-in with integers as wide as those of `ty`.
    pub(super) fn built_in_as(&self, built_in: BuiltIn, ty: Type<'m>) -> Result<Value<'m>> {
        let value = self.built_in(built_in)?.resize(Class::Int.check(ty)?.bits(), false);
        match value.ty() == ty {
            true => Ok(value.value),
            false => Err(invalid!("the built-in {built_in:?} cannot be {}", describe(ty))),
        }
    }

    pub(super) fn built_in(&self, built_in: BuiltIn) -> Result<Expr<'m>> {
        use BuiltIn::*;
        if let Some(value) = self.built_in_of_whole(built_in) {
            return Ok(value);
        }
        let vector = |index| Expr::vector(&self.indices(index));
        let own_bit = || self.expr(self.module.i64(1)) << self.lane().resize(64, false);
        let mask = |bits: Expr<'m>| self.ballot_vector(bits & self.whole_sub_group());
        Ok(match built_in {
            GlobalInvocationId => vector(Index::GlobalId),
            LocalInvocationId => vector(Index::LocalId),
            WorkgroupId => vector(Index::GroupId),
            GlobalSize => vector(Index::GlobalSize),
            WorkgroupSize | EnqueuedWorkgroupSize => vector(Index::GroupSize),
            NumWorkgroups => vector(Index::GroupCount),
            GlobalOffset => vector(Index::GlobalOffset),
            LocalInvocationIndex => self.local_index(),
            GlobalLinearId => {
                let (id, offset) =
                    (self.indices(Index::GlobalId), self.indices(Index::GlobalOffset));
                linear(
                    [0, 1, 2].map(|axis| id[axis] - offset[axis]),
                    self.indices(Index::GlobalSize),
                )
            }
            // A Level Zero launch always has three dimensions, so count those that are in use.
            WorkDim => {
                let [x, y, z] = self.indices(Index::GlobalSize);
                x.like(1).except(y.ugt(1), 2).except(z.ugt(1), 3)
            }
            SubgroupMaxSize => self.full_sub_group_size(),
            SubgroupSize => {
                let full = self.full_sub_group_size();
                (self.group_items().resize(32, false) - self.sub_group_id() * full).umin(full)
            }
            NumSubgroups | NumEnqueuedSubgroups => self.sub_group_count(),
            SubgroupId => self.sub_group_id(),
            SubgroupLocalInvocationId => self.lane(),
            SubgroupEqMask => mask(own_bit()),
            SubgroupLtMask => mask(own_bit() - 1),
            SubgroupLeMask => mask((own_bit() << 1) - 1),
            SubgroupGeMask => mask(-own_bit()),
            SubgroupGtMask => mask(-own_bit() << 1),
            _ => return Err(unsupported!("the built-in variable {built_in:?}")),
        })
    }

    pub(super) fn indices(&self, index: Index) -> [Expr<'m>; 3] {
        [0, 1, 2].map(|axis| self.intrinsic(Intrinsic::Index(index, axis), &[]))
    }

    /// The linear local id, as an `i64`.
    pub(super) fn local_index(&self) -> Expr<'m> {
        linear(self.indices(Index::LocalId), self.indices(Index::GroupSize))
    }

    /// The number of work-items in a group, as an `i64`.
    pub(super) fn group_items(&self) -> Expr<'m> {
        let [x, y, z] = self.indices(Index::GroupSize);
        x * y * z
    }

    pub(super) fn lane(&self) -> Expr<'m> {
        self.intrinsic(Intrinsic::SubGroupLane, &[])
    }

    pub(super) fn sub_group_id(&self) -> Expr<'m> {
        self.intrinsic(Intrinsic::SubGroupId, &[])
    }

    pub(super) fn full_sub_group_size(&self) -> Expr<'m> {
        self.intrinsic(Intrinsic::SubGroupSize, &[])
    }

    pub(super) fn sub_group_count(&self) -> Expr<'m> {
        self.sub_groups_for(self.group_items())
    }

    pub(super) fn sub_groups_for(&self, items: Expr<'m>) -> Expr<'m> {
        let full = self.full_sub_group_size();
        (items.resize(32, false) + full - 1) / full
    }

    /// A bit for each lane of a full sub-group, as an `i64`.
    pub(super) fn whole_sub_group(&self) -> Expr<'m> {
        let size = self.full_sub_group_size().resize(64, false);
        size.like(-1) >> (size.like(64) - size)
    }

    /// The 64 bits of a ballot as SPIR-V's four words.
    pub(super) fn ballot_vector(&self, bits: Expr<'m>) -> Expr<'m> {
        let [low, high] = [bits, bits >> 32].map(|half| half.resize(32, false));
        Expr::vector(&[low, high, low.like(0), low.like(0)])
    }
}

pub(super) fn linear<'m>([x, y, z]: [Expr<'m>; 3], [width, height, _]: [Expr<'m>; 3]) -> Expr<'m> {
    (z * height + y) * width + x
}
