//! Whether a function could tell how wide its pointers are.
//!
//! Every device has pointers of 64 bits. A function of a 32-bit module means the same with those, as
//! long as it only follows and offsets them, and keeps them in plain variables.

use std::collections::HashSet;

use super::{Definition, Function, Id, Module};
use crate::spirv::Op;

impl Module {
    pub(super) fn sees_pointer_width(&self, function: &Function) -> bool {
        let mut pointers = HashSet::new();
        for &(id, ty) in &function.parameters {
            if self.lays_out_pointer(ty) {
                return true;
            }
            pointers.extend(self.pointer(ty).is_ok().then_some(id));
        }
        let results = self.body(function).filter(|it| self.pointer(it.result_type).is_ok());
        pointers.extend(results.map(|it| it.result));

        // The variables that hold one pointer, as unoptimised code has for each parameter.
        let mut variables = HashSet::new();
        self.body(function).any(|instruction| {
            let (ty, ids) = (instruction.result_type, instruction.leading_ids());
            let is_pointer = |id: &Id| pointers.contains(id) || self.is_constant_pointer(*id);
            let is_variable = |id: &Id| variables.contains(id);
            let is_seen = match (instruction.op(), ids) {
                (Some(Op::Variable), _) if self.points_to_pointer(ty) => {
                    variables.insert(instruction.result);
                    return false;
                }
                (Some(Op::LifetimeStart | Op::LifetimeStop), _) => false,
                (Some(Op::ConvertPtrToU | Op::ConvertUToPtr | Op::SizeOf), _) => true,
                (Some(Op::Bitcast), [value]) => {
                    is_variable(value) || is_pointer(value) != self.pointer(ty).is_ok()
                }
                (Some(Op::Load), [place]) => self.pointer(ty).is_ok() && !is_variable(place),
                (Some(Op::Store), [place, value]) => {
                    is_variable(value) || is_pointer(value) && !is_variable(place)
                }
                _ => ids.iter().any(is_variable),
            };
            is_seen || self.lays_out_pointer(ty) || ids.iter().any(|&it| self.shows_address(it))
        })
    }

    fn points_to_pointer(&self, ty: Id) -> bool {
        self.pointer(ty).is_ok_and(|(_, pointee)| self.pointer(pointee).is_ok())
    }

    /// Whether `ty` is a composite that holds a pointer, or points to memory that holds one.
    fn lays_out_pointer(&self, ty: Id) -> bool {
        let held = self.pointer(ty).map_or(ty, |(_, pointee)| pointee);
        self.layout(held).is_ok_and(|layout| layout.holds_pointer)
    }

    fn is_constant_pointer(&self, id: Id) -> bool {
        match self.definition(id) {
            Some(Definition::Constant(constant)) => self.pointer(constant.ty).is_ok(),
            other => matches!(other, Some(Definition::Global(_))),
        }
    }

    /// Whether `id` is a variable or a constant with a pointer in it, or an address as a number.
    fn shows_address(&self, id: Id) -> bool {
        use super::ConstantValue::{Address, Operation};
        match self.definition(id) {
            Some(Definition::Global(global)) => self.lays_out_pointer(global.pointer_type),
            Some(Definition::Constant(constant)) => {
                let may_be_address = matches!(constant.value, Address { .. } | Operation(_));
                self.lays_out_pointer(constant.ty)
                    || may_be_address && self.pointer(constant.ty).is_err()
            }
            _ => false,
        }
    }
}
