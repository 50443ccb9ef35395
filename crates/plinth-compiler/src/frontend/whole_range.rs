//! The built-in variables of a launch that is one part of a range.
//!
//! Every function of such a kernel has a last parameter that points to the [`WholeRange`] in the
//! argument block. Back ends see an ordinary launch, whose global offset gives it the right ids.

use std::mem::offset_of;

use plinth_spirv::WholeRange;
use plinth_spirv::spirv::BuiltIn;

use super::access::Access;
use super::built_ins::linear;
use super::unit::Unit;
use crate::intrinsic::Index;
use plinth_llvm::expression::Expr;

impl<'m> Unit<'m> {
    /// The value of a built-in, if this is a part and the whole range's value differs from its own.
    pub(super) fn built_in_of_whole(&self, built_in: BuiltIn) -> Option<Expr<'m>> {
        let (range, module) = (self.whole_range.get()?, self.module);
        let word = |offset: usize| {
            let address =
                self.builder.gep(module.int(8), range, &[module.i64(offset as i64)], true);
            let access = Access { alignment: Some(8), invariant: true, ..Access::default() };
            self.expr(access.load(self.builder, module.int(64), address))
        };
        macro_rules! field {
            ($name:ident) => {
                [0, 1, 2].map(|axis| word(offset_of!(WholeRange, $name) + 8 * axis))
            };
        }
        Some(match built_in {
            BuiltIn::GlobalOffset => Expr::vector(&field!(offset)),
            BuiltIn::GlobalSize => Expr::vector(&field!(size)),
            BuiltIn::EnqueuedWorkgroupSize => Expr::vector(&field!(group_size)),
            BuiltIn::NumWorkgroups => Expr::vector(&field!(group_count)),
            BuiltIn::WorkDim => word(offset_of!(WholeRange, dimensions)),
            BuiltIn::WorkgroupId => {
                let (id, first) = (self.indices(Index::GroupId), field!(first_group));
                Expr::vector(&[0, 1, 2].map(|axis| id[axis] + first[axis]))
            }
            BuiltIn::GlobalLinearId => {
                let (id, offset) = (self.indices(Index::GlobalId), field!(offset));
                linear([0, 1, 2].map(|axis| id[axis] - offset[axis]), field!(size))
            }
            BuiltIn::NumEnqueuedSubgroups => {
                let [x, y, z] = field!(group_size);
                self.sub_groups_for(x * y * z)
            }
            _ => return None,
        })
    }
}
