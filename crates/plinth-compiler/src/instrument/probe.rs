//! What all of one function's checks share: the table, the work-item, and the call to the handler.

use std::cell::RefCell;
use std::mem::offset_of;

use plinth_llvm::{Block, Builder, Module, Opcode, Type, Value};
use plinth_spirv::Kernel;
use rustc_hash::FxHashMap;

use super::abi::{Event, ITEM_BITS, Region, Table};
use super::{Action, Site, heap};
use crate::intrinsic::{Index, Intrinsic, space};
use plinth_llvm::expression::Expr;

pub struct Probe<'m> {
    pub module: &'m Module,
    pub function: Value<'m>,
    pub builder: &'m Builder<'m>,
    /// A builder that stays at the end of the entry block.
    pub top: &'m Builder<'m>,
    /// The first block of the function's own code.
    pub body: Block<'m>,
    sites: &'m RefCell<Vec<Site>>,
    table: Value<'m>,
    /// The table's words that have been read, by their offset.
    words: RefCell<FxHashMap<usize, Value<'m>>>,
    /// Linear ids, and the number of work-items in a group.
    pub group: Expr<'m>,
    pub local: Expr<'m>,
    pub group_items: Expr<'m>,
}

fn region_offset(object: usize) -> usize {
    size_of::<Table>() + object * size_of::<Region>()
}

impl<'m> Probe<'m> {
    /// `function` must have been through [`prepare`](super::prepare).
    pub fn new(
        builder: &'m Builder<'m>,
        top: &'m Builder<'m>,
        function: Value<'m>,
        kernel: &Kernel,
        sites: &'m RefCell<Vec<Site>>,
    ) -> Self {
        let module = builder.module;
        top.before(function.entry().terminator().expect("a block has a terminator"));
        let arguments = Intrinsic::Host.call(top, &[]);
        let table = top.offset(arguments, module.i64(kernel.argument_bytes.into()));
        let axes = |index| [0, 1, 2].map(|axis| Intrinsic::Index(index, axis).call(top, &[]));
        let linear = |ids, sizes| {
            let [[x, y, z], [width, height, _]] =
                [ids, sizes].map(|index| axes(index).map(|value| Expr::new(top, value)));
            Expr::new(builder, (x + width * (y + height * z)).value)
        };
        let [width, height, depth] = axes(Index::GroupSize);
        let first_group = read_word(top, table, offset_of!(Table, first_group));
        Self {
            module,
            function,
            builder,
            top,
            body: function.entry().successors()[0].successors()[0],
            sites,
            table,
            words: RefCell::default(),
            group: Expr::new(
                builder,
                top.add(linear(Index::GroupId, Index::GroupCount).value, first_group),
            ),
            local: linear(Index::LocalId, Index::GroupSize),
            group_items: Expr::new(builder, top.mul(top.mul(width, height), depth)),
        }
    }

    pub fn expr(&self, value: Value<'m>) -> Expr<'m> {
        Expr::new(self.builder, value)
    }

    pub fn long(&self, value: u64) -> Expr<'m> {
        self.expr(self.module.i64(value as i64))
    }

    /// Records a site at `instruction`'s source location, and returns its number.
    pub fn site(&self, instruction: Value<'m>, action: Action) -> u64 {
        let mut sites = self.sites.borrow_mut();
        sites.push(Site { action, locations: instruction.locations() });
        sites.len() as u64 - 1
    }

    /// The word of the [`Table`] at `offset`.
    pub fn word(&self, offset: usize) -> Expr<'m> {
        let read = || read_word(self.top, self.table, offset);
        self.expr(*self.words.borrow_mut().entry(offset).or_insert_with(read))
    }

    /// The address of an object's [`Region`].
    pub fn region(&self, object: usize) -> Value<'m> {
        self.top.offset(self.table, self.module.i64(region_offset(object) as i64))
    }

    /// The field at `offset` of an object's [`Region`].
    pub fn field(&self, object: usize, offset: usize) -> Expr<'m> {
        self.word(region_offset(object) + offset)
    }

    /// The field at `offset` of a [`Region`] that is chosen as the kernel runs.
    pub fn field_of(&self, region: Value<'m>, offset: usize) -> Expr<'m> {
        let word = read_word(self.builder, region, offset);
        let may_change = offset == offset_of!(Region, size) && heap::is_used(self.module);
        self.expr(if may_change { word.remove_metadata("invariant.load") } else { word })
    }

    pub fn local_words(&self, name: &str, count: u64) -> Value<'m> {
        local_words(self.module, name, count)
    }

    pub fn pointer(&self, address: Expr<'m>, ty: Type<'m>) -> Value<'m> {
        self.builder.cast(Opcode::IntToPtr, address.value, ty)
    }

    pub fn load(&self, ty: Type<'m>, base: Value<'m>, offset: Expr<'m>) -> Expr<'m> {
        self.expr(self.builder.load(ty, self.builder.offset(base, offset.value)).aligned(1))
    }

    pub fn store(&self, value: Expr<'m>, base: Value<'m>, offset: Expr<'m>) {
        self.builder.store(value.value, self.builder.offset(base, offset.value)).aligned(1);
    }

    /// Marks the current block as cold. A `cold` attribute on the handler call is not enough: the
    /// vectoriser moves the call into a lane loop, where LLVM misses it and spills the kernel's
    /// values for the call.
    pub fn mark_rare(&self) {
        let marker = self.builder.intrinsic("llvm.sideeffect", &[], &[]);
        marker.add_attribute(plinth_llvm::Site::Function, "cold", 0);
    }

    /// Calls the handler.
    pub fn call_handler(
        &self,
        event: Event,
        site: u64,
        place: Option<(Value<'m>, Expr<'m>)>,
        detail: Expr<'m>,
    ) -> Expr<'m> {
        let pointer = self.module.pointer(space::GENERIC);
        let (region, offset) = place.unwrap_or((pointer.zero(), self.long(0)));
        let (code, item) = (
            self.long(site << 8 | event as u64),
            (self.group << i64::from(ITEM_BITS)) + self.local,
        );
        let arguments = [self.table, code.value, item.value, region, offset.value, detail.value];
        let ty = code.ty().function(&arguments.map(Value::ty));
        let handler = self.pointer(self.word(offset_of!(Table, handler)), pointer);
        if !matches!(
            event,
            Event::Find | Event::Declare | Event::Cells | Event::Allocated | Event::Freeing
        ) {
            self.mark_rare();
        }
        let call = self.builder.call_pointer(ty, handler, &arguments);
        for attribute in ["nounwind", "nomerge"] {
            call.add_attribute(plinth_llvm::Site::Function, attribute, 0);
        }
        self.expr(call)
    }

    /// Inserts the code that `build` emits just before `block`, which must have one predecessor and
    /// no phis. The new code may have several blocks.
    pub fn ahead_of<T>(&self, block: Block<'m>, build: impl FnOnce() -> T) -> T {
        let previous = block.predecessors()[0];
        self.module.erase(previous.terminator().expect("a block has a terminator"));
        self.builder.at_end(previous);
        let result = build();
        self.builder.br(block);
        result
    }

    /// Like [`Self::ahead_of`], for an instruction that starts its block.
    pub fn before<T>(&self, instruction: Value<'m>, build: impl FnOnce() -> T) -> T {
        self.ahead_of(instruction.parent().expect("the instruction is in a block"), build)
    }
}

/// A new array in local memory, with any contents.
pub fn local_words<'m>(module: &'m Module, name: &str, count: u64) -> Value<'m> {
    let ty = module.int(64).array(count);
    module
        .add_global(name, ty, space::LOCAL)
        .set_initialiser(ty.undef())
        .make_internal()
        .aligned(64)
}

fn read_word<'m>(builder: &Builder<'m>, base: Value<'m>, offset: usize) -> Value<'m> {
    let module = builder.module;
    let word = builder.load(module.int(64), builder.offset(base, module.i64(offset as i64)));
    word.set_metadata("invariant.load", None, &[])
}
