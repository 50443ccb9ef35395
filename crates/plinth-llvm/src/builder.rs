//! The instruction builder. An operation on constants is folded, and returns a constant.

use llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};

use crate::{
    AtomicOp, Block, FloatPredicate, IntPredicate, Module, Opcode, Ordering, Type, TypeKind,
    UNNAMED, Value, llvm,
};

pub struct Builder<'m> {
    pub(crate) raw: LLVMBuilderRef,
    pub module: &'m Module,
}

fn raw_values(values: &[Value<'_>]) -> Vec<LLVMValueRef> {
    values.iter().map(|value| value.raw).collect()
}

macro_rules! shorthands {
    ($($name:ident = $opcode:ident),* $(,)?) => {$(
        pub fn $name(&self, a: Value<'m>, b: Value<'m>) -> Value<'m> {
            self.binary(Opcode::$opcode, a, b)
        }
    )*};
}

impl<'m> Builder<'m> {
    pub(crate) fn new(module: &'m Module) -> Self {
        Self { raw: llvm!(LLVMCreateBuilderInContext(module.context)), module }
    }

    pub fn at_end(&self, block: Block<'m>) -> &Self {
        llvm!(LLVMPositionBuilderAtEnd(self.raw, block.raw));
        self
    }

    pub fn before(&self, instruction: Value<'m>) -> &Self {
        assert!(instruction.parent().is_some());
        llvm!(LLVMPositionBuilderBefore(self.raw, instruction.raw));
        self
    }

    /// Positions the builder after the phis of `block`.
    pub fn at_start(&self, block: Block<'m>) -> &Self {
        let first = std::iter::successors(block.first(), |i| i.next()).find(|i| !i.is(Opcode::Phi));
        match first {
            Some(first) => self.before(first),
            None => self.at_end(block),
        }
    }

    /// Positions the builder at the first point where `instruction`'s value can be used.
    pub fn after(&self, instruction: Value<'m>) -> &Self {
        let block = instruction.parent().expect("the instruction is in no block");
        match instruction.next() {
            _ if instruction.is(Opcode::Phi) => self.at_start(block),
            Some(next) => self.before(next),
            None => self.at_end(block),
        }
    }

    pub fn block(&self) -> Block<'m> {
        Block::of(llvm!(LLVMGetInsertBlock(self.raw)))
    }

    /// A new empty block that follows the current one in the function's listing.
    pub fn new_block(&self, name: &str) -> Block<'m> {
        let block = self.block().function().append_block(name);
        block.move_after(self.block());
        block
    }

    /// The builder, which must have a position.
    fn placed(&self) -> LLVMBuilderRef {
        self.block();
        self.raw
    }

    /// Inserts a copy of `instruction`, with the same operands.
    pub fn copy(&self, instruction: Value<'m>) -> Value<'m> {
        assert!(instruction.parent().is_some());
        let copy = llvm!(LLVMInstructionClone(instruction.raw));
        llvm!(LLVMInsertIntoBuilderWithName(self.placed(), copy, UNNAMED));
        Value::of(copy)
    }

    /// Inserts a copy of `instruction` whose first operands are these.
    pub fn copy_with(
        &self,
        instruction: Value<'m>,
        operands: impl IntoIterator<Item = Value<'m>>,
    ) -> Value<'m> {
        let copy = self.copy(instruction);
        operands.into_iter().enumerate().for_each(|(index, it)| copy.set_operand(index, it));
        copy
    }

    /// Rebuilds a constant expression or aggregate as instructions, with other operands.
    pub fn rebuild(&self, constant: Value<'m>, operands: &[Value<'m>]) -> Value<'m> {
        let ty = constant.ty();
        match constant.expression_opcode() {
            Some(Opcode::Gep) => {
                self.gep(constant.indexed_type(), operands[0], &operands[1..], false)
            }
            Some(Opcode::ExtractElement) => self.extract_element(operands[0], operands[1]),
            Some(Opcode::InsertElement) => {
                self.insert_element(operands[0], operands[1], operands[2])
            }
            Some(opcode) if opcode.is_cast() => self.cast(opcode, operands[0], ty),
            Some(opcode) => self.binary(opcode, operands[0], operands[1]),
            None => (operands.iter().enumerate())
                .fold(ty.poison(), |whole, (index, &part)| self.insert(whole, part, index)),
        }
    }

    /// Moves `instruction` to the builder's position, which must not be directly before it. It keeps its
    /// source location.
    pub fn take(&self, instruction: Value<'m>) {
        assert!(instruction.parent().is_some());
        let name = crate::c_string(&instruction.name());
        instruction.keeping_location(|| {
            llvm!(LLVMInstructionRemoveFromParent(instruction.raw));
            llvm!(LLVMInsertIntoBuilderWithName(self.placed(), instruction.raw, name.as_ptr()));
        });
    }

    /// Moves `instruction` and all that follows it to a new block, which it returns. The builder is
    /// left at the end of the old block, which needs a new terminator.
    pub fn split_before(&self, instruction: Value<'m>) -> Block<'m> {
        assert!(!instruction.is(Opcode::Phi));
        let head = self.before(instruction).block();
        let tail = self.new_block(&head.name());
        // Replacing all uses of a block is the only way to update phis in place, and callers may
        // hold handles to those phis. It also redirects the edges into the block, so those are
        // restored afterwards. If the block branches to itself, its own phis are found only through
        // the redirected edge, so they are moved to the new block temporarily.
        let phis = head.phis();
        let first_other = phis.last().and_then(|phi| phi.next()).unwrap_or(instruction);
        self.at_end(tail);
        phis.iter().for_each(|&phi| self.take(phi));
        llvm!(LLVMReplaceAllUsesWith(head.as_value().raw, tail.as_value().raw));
        self.before(first_other);
        for phi in phis {
            self.take(phi);
        }
        for branch in tail.as_value().users() {
            let targets = branch.parent().map(Block::successors).unwrap_or_default();
            let bent = targets.into_iter().enumerate().filter(|(_, target)| *target == tail);
            bent.for_each(|(index, _)| branch.set_successor(index, head));
        }
        self.at_end(tail);
        let moved: Vec<_> = std::iter::successors(Some(instruction), |i| i.next()).collect();
        for instruction in moved {
            self.take(instruction);
        }
        self.at_end(head);
        tail
    }

    /// Puts a new block on an edge from `branch` to `to`, and gives that block's branch.
    pub fn split_edge(&self, branch: Value<'m>, to: Block<'m>) -> Value<'m> {
        let from = branch.parent().expect("the branch is in no block");
        let side = from.successors().iter().position(|&it| it == to).expect("it leads elsewhere");
        let between = self.at_end(from).new_block("again");
        branch.set_successor(side, between);
        self.redirect_phis(to, from, between);
        self.at_end(between).br(to)
    }

    /// Changes the incoming block of `block`'s phis from `old` to `new`. This moves the builder.
    pub fn redirect_phis(&self, block: Block<'m>, old: Block<'m>, new: Block<'m>) {
        // The C interface cannot change a phi's blocks, so each phi is rebuilt.
        for phi in block.phis() {
            let fresh = self.before(phi).phi(phi.ty()).with_fast_math(phi.fast_math());
            for (value, from) in phi.incoming() {
                fresh.add_incoming(value, if from == old { new } else { from });
            }
            let name = phi.name();
            self.module.replace(phi, fresh);
            fresh.named(&name);
        }
        self.at_end(new);
    }

    pub fn binary(&self, opcode: Opcode, a: Value<'m>, b: Value<'m>) -> Value<'m> {
        let scalar = a.ty().scalar();
        let suits =
            if scalar.is_int() { opcode.is_integer_binary() } else { opcode.is_float_binary() };
        assert!(
            suits && a.ty() == b.ty() && (scalar.is_int() || scalar.is_float()),
            "{opcode:?} {a}, {b}"
        );
        Value::of(llvm!(LLVMBuildBinOp(self.placed(), opcode.raw(), a.raw, b.raw, UNNAMED)))
    }

    shorthands! {
        add = Add, sub = Sub, mul = Mul, udiv = UDiv, sdiv = SDiv, urem = URem, srem = SRem,
        shl = Shl, lshr = LShr, ashr = AShr, and = And, or = Or, xor = Xor,
        fadd = FAdd, fsub = FSub, fmul = FMul, fdiv = FDiv,
    }

    pub fn not(&self, a: Value<'m>) -> Value<'m> {
        self.xor(a, a.ty().int(-1))
    }

    pub fn fneg(&self, a: Value<'m>) -> Value<'m> {
        assert!(a.ty().scalar().is_float(), "fneg {a}");
        Value::of(llvm!(LLVMBuildFNeg(self.placed(), a.raw, UNNAMED)))
    }

    pub fn freeze(&self, a: Value<'m>) -> Value<'m> {
        Value::of(llvm!(LLVMBuildFreeze(self.placed(), a.raw, UNNAMED)))
    }

    pub fn icmp(&self, predicate: IntPredicate, a: Value<'m>, b: Value<'m>) -> Value<'m> {
        let scalar = a.ty().scalar();
        assert!(a.ty() == b.ty() && (scalar.is_int() || scalar.is_pointer()), "icmp {a}, {b}");
        Value::of(llvm!(LLVMBuildICmp(self.placed(), predicate.raw(), a.raw, b.raw, UNNAMED)))
    }

    pub fn fcmp(&self, predicate: FloatPredicate, a: Value<'m>, b: Value<'m>) -> Value<'m> {
        assert!(a.ty() == b.ty() && a.ty().scalar().is_float(), "fcmp {a}, {b}");
        Value::of(llvm!(LLVMBuildFCmp(self.placed(), predicate.raw(), a.raw, b.raw, UNNAMED)))
    }

    pub fn select(&self, condition: Value<'m>, a: Value<'m>, b: Value<'m>) -> Value<'m> {
        let (flag, test) = (self.module.int(1), condition.ty());
        let suits = test == flag || test == flag.shaped_like(a.ty());
        assert!(suits && a.ty() == b.ty(), "select {condition}, {a}, {b}");
        Value::of(llvm!(LLVMBuildSelect(self.placed(), condition.raw, a.raw, b.raw, UNNAMED)))
    }

    /// Whether `opcode` can turn a `from` into a `to`.
    pub fn can_cast(opcode: Opcode, from: Type<'m>, to: Type<'m>) -> bool {
        use TypeKind::{Float, Int, Pointer};
        let same_shape = from.is_vector() == to.is_vector() && from.count() == to.count();
        let size = |ty: Type<'_>| ty.bits() as usize * ty.count();
        match (opcode, from.scalar().kind(), to.scalar().kind()) {
            (Opcode::BitCast, Int(_) | Float(_), Int(_) | Float(_)) => size(from) == size(to),
            (Opcode::Trunc, Int(a), Int(b)) | (Opcode::FpTrunc, Float(a), Float(b)) => {
                same_shape && a > b
            }
            (Opcode::ZExt | Opcode::SExt, Int(a), Int(b)) | (Opcode::FpExt, Float(a), Float(b)) => {
                same_shape && a < b
            }
            (Opcode::FpToUi | Opcode::FpToSi, Float(_), Int(_))
            | (Opcode::UiToFp | Opcode::SiToFp, Int(_), Float(_))
            | (Opcode::PtrToInt | Opcode::PtrToAddr, Pointer(_), Int(_))
            | (Opcode::IntToPtr, Int(_), Pointer(_))
            | (Opcode::AddrSpaceCast, Pointer(_), Pointer(_)) => same_shape,
            _ => false,
        }
    }

    /// A value that already has the type `to` is returned unchanged.
    pub fn cast(&self, opcode: Opcode, a: Value<'m>, to: Type<'m>) -> Value<'m> {
        if a.ty() == to {
            return a;
        }
        assert!(Self::can_cast(opcode, a.ty(), to), "{opcode:?} {a} to {to}");
        Value::of(llvm!(LLVMBuildCast(self.placed(), opcode.raw(), a.raw, to.raw, UNNAMED)))
    }

    pub fn bitcast(&self, a: Value<'m>, to: Type<'m>) -> Value<'m> {
        self.cast(Opcode::BitCast, a, to)
    }

    /// Truncates or extends an integer.
    pub fn resize(&self, a: Value<'m>, to: Type<'m>, signed: bool) -> Value<'m> {
        let extend = if signed { Opcode::SExt } else { Opcode::ZExt };
        self.cast(if to.bits() < a.ty().bits() { Opcode::Trunc } else { extend }, a, to)
    }

    pub fn alloca(&self, ty: Type<'m>) -> Value<'m> {
        assert!(ty.is_sized(), "alloca {ty}");
        Value::of(llvm!(LLVMBuildAlloca(self.placed(), ty.raw, UNNAMED)))
    }

    /// An `alloca` in the current function's entry block, so that it runs only once.
    pub fn variable(&self, ty: Type<'m>) -> Value<'m> {
        self.module.builder().at_start(self.block().function().entry()).alloca(ty)
    }

    pub fn load(&self, ty: Type<'m>, address: Value<'m>) -> Value<'m> {
        assert!(ty.is_sized() && address.ty().is_pointer(), "load {ty}, {address}");
        Value::of(llvm!(LLVMBuildLoad2(self.placed(), ty.raw, address.raw, UNNAMED)))
    }

    pub fn store(&self, value: Value<'m>, address: Value<'m>) -> Value<'m> {
        assert!(value.ty().is_sized() && address.ty().is_pointer(), "store {value}, {address}");
        Value::of(llvm!(LLVMBuildStore(self.placed(), value.raw, address.raw)))
    }

    pub fn gep(
        &self,
        ty: Type<'m>,
        base: Value<'m>,
        indices: &[Value<'m>],
        inbounds: bool,
    ) -> Value<'m> {
        let integers = indices.iter().all(|index| index.ty().scalar().is_int());
        assert!(ty.is_sized() && base.ty().scalar().is_pointer() && integers, "gep {ty}, {base}");
        indices.iter().skip(1).fold(ty, |outer, index| match outer.kind() {
            TypeKind::Struct => outer.element(index.as_u64().map_or(usize::MAX, |i| i as usize)),
            _ => outer.element(0),
        });
        let mut raw = raw_values(indices);
        let (start, count) = (raw.as_mut_ptr(), raw.len() as u32);
        let flags =
            if inbounds { llvm_sys::LLVMGEPFlagInBounds | llvm_sys::LLVMGEPFlagNUSW } else { 0 };
        let at = self.placed();
        Value::of(llvm!(LLVMBuildGEPWithNoWrapFlags(
            at, ty.raw, base.raw, start, count, UNNAMED, flags
        )))
    }

    /// `base` plus a number of bytes.
    pub fn offset(&self, base: Value<'m>, bytes: Value<'m>) -> Value<'m> {
        if bytes.is_zero() && !bytes.ty().is_vector() {
            return base;
        }
        self.gep(self.module.int(8), base, &[bytes], false)
    }

    pub fn atomic_rmw(
        &self,
        op: AtomicOp,
        address: Value<'m>,
        value: Value<'m>,
        ordering: Ordering,
    ) -> Value<'m> {
        assert!(
            address.ty().is_pointer()
                && value.ty().scalar().is_scalar()
                && value.ty().bits().is_power_of_two()
        );
        let at = self.placed();
        Value::of(llvm!(LLVMBuildAtomicRMW(
            at,
            op.raw(),
            address.raw,
            value.raw,
            ordering.raw(),
            0
        )))
    }

    /// Gives the old value and whether it was `expected`. The orderings are for success and failure.
    pub fn cmpxchg(
        &self,
        address: Value<'m>,
        expected: Value<'m>,
        new: Value<'m>,
        orderings: [Ordering; 2],
    ) -> Value<'m> {
        assert!(
            address.ty().is_pointer()
                && expected.ty() == new.ty()
                && new.ty().bits().is_power_of_two()
        );
        let ([success, failure], at) = (orderings.map(Ordering::raw), self.placed());
        Value::of(llvm!(LLVMBuildAtomicCmpXchg(
            at,
            address.raw,
            expected.raw,
            new.raw,
            success,
            failure,
            0
        )))
    }

    pub fn fence(&self, ordering: Ordering) -> Value<'m> {
        Value::of(llvm!(LLVMBuildFence(self.placed(), ordering.raw(), 0, UNNAMED)))
    }

    pub fn memcpy(
        &self,
        to: Value<'m>,
        from: Value<'m>,
        bytes: Value<'m>,
        align: u32,
    ) -> Value<'m> {
        assert!(
            to.ty().is_pointer()
                && from.ty().is_pointer()
                && bytes.ty().is_int()
                && align.is_power_of_two()
        );
        Value::of(llvm!(LLVMBuildMemCpy(self.placed(), to.raw, align, from.raw, align, bytes.raw)))
    }

    pub fn memset(
        &self,
        to: Value<'m>,
        byte: Value<'m>,
        bytes: Value<'m>,
        align: u32,
    ) -> Value<'m> {
        assert!(to.ty().is_pointer() && bytes.ty().is_int() && align.is_power_of_two());
        Value::of(llvm!(LLVMBuildMemSet(self.placed(), to.raw, byte.raw, bytes.raw, align)))
    }

    pub fn extract_element(&self, vector: Value<'m>, index: Value<'m>) -> Value<'m> {
        assert!(vector.ty().is_vector() && index.ty().is_int(), "extractelement {vector}, {index}");
        Value::of(llvm!(LLVMBuildExtractElement(self.placed(), vector.raw, index.raw, UNNAMED)))
    }

    pub fn insert_element(
        &self,
        vector: Value<'m>,
        element: Value<'m>,
        index: Value<'m>,
    ) -> Value<'m> {
        let suits = vector.ty().is_vector() && vector.ty().scalar() == element.ty();
        assert!(suits && index.ty().is_int(), "insertelement {vector}, {element}, {index}");
        Value::of(llvm!(LLVMBuildInsertElement(
            self.placed(),
            vector.raw,
            element.raw,
            index.raw,
            UNNAMED
        )))
    }

    /// Takes an element of a vector, an array or a struct.
    pub fn extract(&self, composite: Value<'m>, index: usize) -> Value<'m> {
        let ty = composite.ty();
        assert!(!ty.is_scalar() && index < ty.count(), "{ty} has no element {index}");
        if ty.is_vector() {
            return self.extract_element(composite, self.module.i32(index as i64));
        }
        Value::of(llvm!(LLVMBuildExtractValue(self.placed(), composite.raw, index as u32, UNNAMED)))
    }

    /// Replaces an element of a vector, an array or a struct.
    pub fn insert(&self, composite: Value<'m>, element: Value<'m>, index: usize) -> Value<'m> {
        let ty = composite.ty();
        assert!(
            index < ty.count() && ty.element(index) == element.ty(),
            "{element} at {index} of {ty}"
        );
        if ty.is_vector() {
            return self.insert_element(composite, element, self.module.i32(index as i64));
        }
        let at = self.placed();
        Value::of(llvm!(LLVMBuildInsertValue(
            at,
            composite.raw,
            element.raw,
            index as u32,
            UNNAMED
        )))
    }

    /// Picks elements of `a` followed by `b`. An index past both gives a poison element.
    pub fn shuffle(
        &self,
        a: Value<'m>,
        b: Value<'m>,
        picks: impl IntoIterator<Item = usize>,
    ) -> Value<'m> {
        assert!(a.ty().is_vector() && a.ty() == b.ty(), "shufflevector {a}, {b}");
        let (int, end) = (self.module.int(32), 2 * a.ty().count());
        let pick = |index| if index < end { int.int(index as i64) } else { int.poison() };
        let picks: Vec<_> = picks.into_iter().map(pick).collect();
        let mask = int.vector(picks.len()).constant(&picks);
        Value::of(llvm!(LLVMBuildShuffleVector(self.placed(), a.raw, b.raw, mask.raw, UNNAMED)))
    }

    /// A vector of `count` copies of a scalar.
    pub fn splat(&self, scalar: Value<'m>, count: usize) -> Value<'m> {
        let empty = scalar.ty().vector(count).poison();
        self.shuffle(self.insert(empty, scalar, 0), empty, vec![0; count])
    }

    pub fn call(&self, function: Value<'m>, arguments: &[Value<'m>]) -> Value<'m> {
        self.call_pointer(function.value_type(), function, arguments)
    }

    /// Calls through a pointer to a function of type `ty`.
    pub fn call_pointer(
        &self,
        ty: Type<'m>,
        callee: Value<'m>,
        arguments: &[Value<'m>],
    ) -> Value<'m> {
        let suits = arguments.iter().map(|argument| argument.ty()).eq(ty.parameters());
        assert!(suits, "{} of type {ty} called with {arguments:?}", callee.name());
        let mut raw = raw_values(arguments);
        let (start, count) = (raw.as_mut_ptr(), raw.len() as u32);
        Value::of(llvm!(LLVMBuildCall2(self.placed(), ty.raw, callee.raw, start, count, UNNAMED)))
    }

    /// Calls the LLVM intrinsic `name`, such as `llvm.fma`, for its overloaded types.
    pub fn intrinsic(
        &self,
        name: &str,
        overloads: &[Type<'m>],
        arguments: &[Value<'m>],
    ) -> Value<'m> {
        let function = self.module.intrinsic(name, overloads);
        self.call(function.unwrap_or_else(|| panic!("no {name} for {overloads:?}")), arguments)
    }

    pub fn phi(&self, ty: Type<'m>) -> Value<'m> {
        Value::of(llvm!(LLVMBuildPhi(self.placed(), ty.raw, UNNAMED)))
    }

    pub fn br(&self, to: Block<'m>) -> Value<'m> {
        Value::of(llvm!(LLVMBuildBr(self.placed(), to.raw)))
    }

    pub fn cond_br(&self, condition: Value<'m>, yes: Block<'m>, no: Block<'m>) -> Value<'m> {
        Value::of(llvm!(LLVMBuildCondBr(self.placed(), condition.raw, yes.raw, no.raw)))
    }

    /// Cases are added with [`Value::add_case`].
    pub fn switch(&self, value: Value<'m>, default: Block<'m>) -> Value<'m> {
        Value::of(llvm!(LLVMBuildSwitch(self.placed(), value.raw, default.raw, 4)))
    }

    pub fn ret(&self, value: Option<Value<'m>>) -> Value<'m> {
        Value::of(match value {
            Some(value) => llvm!(LLVMBuildRet(self.placed(), value.raw)),
            None => llvm!(LLVMBuildRetVoid(self.placed())),
        })
    }

    pub fn unreachable(&self) -> Value<'m> {
        Value::of(llvm!(LLVMBuildUnreachable(self.placed())))
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        llvm!(LLVMDisposeBuilder(self.raw));
    }
}
