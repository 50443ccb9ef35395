//! What all values share, and global variables.

use std::marker::PhantomData;
use std::{fmt, iter, slice};

use llvm_sys::LLVMLinkage;
use llvm_sys::prelude::LLVMValueRef;

use crate::{Module, Opcode, Type, llvm, take_message};

/// A constant, argument, instruction, function or global variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value<'m> {
    pub(crate) raw: LLVMValueRef,
    module: PhantomData<&'m Module>,
}

impl<'m> Value<'m> {
    pub(crate) fn new(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self { raw, module: PhantomData })
    }

    pub(crate) fn of(raw: LLVMValueRef) -> Self {
        Self::new(raw).expect("LLVM gave no value")
    }

    pub fn ty(self) -> Type<'m> {
        Type::of(llvm!(LLVMTypeOf(self.raw)))
    }

    pub fn name(self) -> String {
        let mut length = 0;
        let start = llvm!(LLVMGetValueName2(self.raw, &mut length));
        if length == 0 {
            return String::new();
        }
        // SAFETY: LLVM gave the bounds of the name, which nothing changes before it is copied.
        String::from_utf8_lossy(unsafe { slice::from_raw_parts(start.cast(), length) }).into_owned()
    }

    /// Names the value, if it is of a kind that has a name.
    pub fn named(self, name: &str) -> Self {
        if !self.ty().is_void() && (!self.is_constant() || self.is_global()) {
            let name = crate::c_string(name);
            llvm!(LLVMSetValueName2(self.raw, name.as_ptr(), name.count_bytes()));
        }
        self
    }

    pub fn is_instruction(self) -> bool {
        !llvm!(LLVMIsAInstruction(self.raw)).is_null()
    }

    pub fn is_argument(self) -> bool {
        !llvm!(LLVMIsAArgument(self.raw)).is_null()
    }

    pub fn is_function(self) -> bool {
        !llvm!(LLVMIsAFunction(self.raw)).is_null()
    }

    pub fn is_global_variable(self) -> bool {
        !llvm!(LLVMIsAGlobalVariable(self.raw)).is_null()
    }

    fn is_global(self) -> bool {
        self.is_function() || self.is_global_variable()
    }

    pub(crate) fn expression_opcode(self) -> Option<Opcode> {
        let is_expression = !llvm!(LLVMIsAConstantExpr(self.raw)).is_null();
        is_expression.then(|| Opcode::from_raw(llvm!(LLVMGetConstOpcode(self.raw))))?
    }

    pub fn operand_count(self) -> usize {
        let is_user = !llvm!(LLVMIsAUser(self.raw)).is_null();
        if is_user { llvm!(LLVMGetNumOperands(self.raw)) as usize } else { 0 }
    }

    pub fn operand(self, index: usize) -> Self {
        assert!(index < self.operand_count(), "no operand {index}");
        Self::of(llvm!(LLVMGetOperand(self.raw, index as u32)))
    }

    /// All operands, with a branch's blocks and a call's callee.
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn set_operand(self, index: usize, value: Self) {
        assert!(self.is_instruction() && index < self.operand_count(), "no operand {index}");
        llvm!(LLVMSetOperand(self.raw, index as u32, value.raw));
    }

    pub fn is_used(self) -> bool {
        self.keeps_uses() && !llvm!(LLVMGetFirstUse(self.raw)).is_null()
    }

    /// LLVM does not record who uses plain constant data.
    fn keeps_uses(self) -> bool {
        !self.is_constant() || self.is_global() || self.operand_count() > 0
    }

    /// The users, once for each use.
    pub fn users(self) -> Vec<Self> {
        let first = self.is_used().then(|| llvm!(LLVMGetFirstUse(self.raw)));
        iter::successors(first, |&at| {
            Some(llvm!(LLVMGetNextUse(at))).filter(|next| !next.is_null())
        })
        .map(|at| Self::of(llvm!(LLVMGetUser(at))))
        .collect()
    }

    /// Makes every user use `other` instead.
    pub fn replace_with(self, other: Self) {
        assert!(self.keeps_uses() && self.ty() == other.ty(), "{other} cannot replace {self}");
        let suits_constants = other.is_constant() || !self.is_constant();
        assert!(suits_constants || self.users().iter().all(|user| user.is_instruction()));
        if self != other {
            llvm!(LLVMReplaceAllUsesWith(self.raw, other.raw));
        }
    }

    /// The type of a function, or of what a global variable holds.
    pub fn value_type(self) -> Type<'m> {
        assert!(self.is_global());
        Type::of(llvm!(LLVMGlobalGetValueType(self.raw)))
    }

    pub fn is_declaration(self) -> bool {
        self.is_global() && llvm!(LLVMIsDeclaration(self.raw)) != 0
    }

    /// Makes a function or variable private to the module, and so removable when unused.
    pub fn make_internal(self) -> Self {
        assert!(self.is_global());
        llvm!(LLVMSetLinkage(self.raw, LLVMLinkage::LLVMInternalLinkage));
        self
    }

    pub fn initialiser(self) -> Option<Self> {
        self.is_global_variable().then(|| Self::new(llvm!(LLVMGetInitializer(self.raw))))?
    }

    pub fn set_initialiser(self, value: Self) -> Self {
        assert!(
            self.is_global_variable() && value.is_constant() && value.ty() == self.value_type()
        );
        llvm!(LLVMSetInitializer(self.raw, value.raw));
        self
    }

    pub fn make_read_only(self) -> Self {
        assert!(self.is_global_variable());
        llvm!(LLVMSetGlobalConstant(self.raw, 1));
        self
    }

    fn has_alignment(self) -> bool {
        use Opcode::*;
        self.is_global()
            || matches!(self.opcode(), Some(Alloca | Load | Store | AtomicRmw | CmpXchg))
    }

    /// The alignment of a variable, an `alloca` or a memory access; 0 if a variable states none.
    pub fn alignment(self) -> u32 {
        assert!(self.has_alignment());
        llvm!(LLVMGetAlignment(self.raw))
    }

    pub fn aligned(self, bytes: u32) -> Self {
        assert!(self.has_alignment() && bytes.is_power_of_two());
        llvm!(LLVMSetAlignment(self.raw, bytes));
        self
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = llvm!(LLVMPrintValueToString(self.raw));
        // SAFETY: the text is ours.
        f.write_str(unsafe { take_message(text) }.trim_start())
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
