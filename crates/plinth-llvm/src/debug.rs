//! Source locations, which unlike other metadata survive inlining and optimisation.

use std::marker::PhantomData;
use std::{iter, ptr, slice};

use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMDIBuilderRef, LLVMMetadataRef};

use crate::{Builder, Module, Value, llvm};

/// A place in the source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    pub function: String,
    /// Empty if unknown.
    pub file: String,
    /// 0 if unknown.
    pub line: u32,
    pub column: u32,
}

/// A function of the source.
#[derive(Clone, Copy)]
pub struct Subprogram<'m>(LLVMMetadataRef, PhantomData<&'m Module>);

/// What [`Builder::locate`] takes.
#[derive(Clone, Copy)]
pub struct Place<'m>(LLVMMetadataRef, PhantomData<&'m Module>);

/// Makes a module's line tables. They are complete when this is dropped.
pub struct LineTables<'m> {
    raw: LLVMDIBuilderRef,
    module: &'m Module,
    unknown_file: LLVMMetadataRef,
}

impl<'m> LineTables<'m> {
    pub fn new(module: &'m Module) -> Self {
        let (key, nothing) = ("Debug Info Version", c"".as_ptr());
        // SAFETY: the module is alive, and each string comes with its length.
        unsafe {
            let version = llvm_sys::core::LLVMValueAsMetadata(
                module.i32(LLVMDebugMetadataVersion().into()).raw,
            );
            let behaviour = llvm_sys::LLVMModuleFlagBehavior::LLVMModuleFlagBehaviorWarning;
            llvm_sys::core::LLVMAddModuleFlag(
                module.raw,
                behaviour,
                key.as_ptr().cast(),
                key.len(),
                version,
            );
            let raw = LLVMCreateDIBuilder(module.raw);
            let unit_file = LLVMDIBuilderCreateFile(raw, c"kernel".as_ptr(), 6, nothing, 0);
            let language = LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageOpenCL;
            let kind = LLVMDWARFEmissionKind::LLVMDWARFEmissionKindLineTablesOnly;
            LLVMDIBuilderCreateCompileUnit(
                raw, language, unit_file, nothing, 0, 0, nothing, 0, 0, nothing, 0, kind, 0, 0, 0,
                nothing, 0, nothing, 0,
            );
            Self { raw, module, unknown_file: LLVMDIBuilderCreateFile(raw, nothing, 0, nothing, 0) }
        }
    }

    pub fn subprogram(&self, name: &str) -> Subprogram<'m> {
        let (raw, file, start) = (self.raw, self.unknown_file, name.as_ptr().cast());
        // SAFETY: the builder and its file are alive, and the name comes with its length.
        let subprogram = unsafe {
            let ty = LLVMDIBuilderCreateSubroutineType(raw, file, ptr::null_mut(), 0, 0);
            LLVMDIBuilderCreateFunction(
                raw,
                file,
                start,
                name.len(),
                start,
                0,
                file,
                0,
                ty,
                1,
                1,
                0,
                0,
                0,
            )
        };
        Subprogram(subprogram, PhantomData)
    }

    /// A line and a column of `file` within `function`, which was inlined at `caller` if given.
    pub fn place(
        &self,
        function: Subprogram<'m>,
        file: &str,
        [line, column]: [u32; 2],
        caller: Option<Place<'m>>,
    ) -> Place<'m> {
        let caller = caller.map_or(ptr::null_mut(), |place| place.0);
        // SAFETY: all handles are of this module, and the file's name comes with its length.
        let location = unsafe {
            let file = LLVMDIBuilderCreateFile(
                self.raw,
                file.as_ptr().cast(),
                file.len(),
                c"".as_ptr(),
                0,
            );
            let scope = LLVMDIBuilderCreateLexicalBlockFile(self.raw, function.0, file, 0);
            LLVMDIBuilderCreateDebugLocation(self.module.context, line, column, scope, caller)
        };
        Place(location, PhantomData)
    }
}

impl Drop for LineTables<'_> {
    fn drop(&mut self) {
        // SAFETY: the builder is ours, and its module is alive.
        unsafe {
            LLVMDIBuilderFinalize(self.raw);
            LLVMDisposeDIBuilder(self.raw);
        }
    }
}

impl<'m> Builder<'m> {
    /// Gives the instructions that are built from now on this place.
    pub fn locate(&self, place: Place<'m>) {
        llvm!(LLVMSetCurrentDebugLocation2(self.raw, place.0));
    }
}

impl<'m> Value<'m> {
    pub fn set_subprogram(self, subprogram: Subprogram<'m>) {
        assert!(self.is_function());
        // SAFETY: both are alive, and this is a function.
        unsafe { LLVMSetSubprogram(self.raw, subprogram.0) }
    }

    /// Where an instruction comes from, then each call that it was inlined at. Empty if unknown.
    pub fn locations(self) -> Vec<Location> {
        let present = |node: LLVMMetadataRef| (!node.is_null()).then_some(node);
        // SAFETY: this is an instruction, and each node is a location.
        unsafe {
            let first = self
                .is_instruction()
                .then(|| LLVMInstructionGetDebugLoc(self.raw))
                .and_then(present);
            let chain =
                iter::successors(first, |&inner| present(LLVMDILocationGetInlinedAt(inner)));
            chain
                .map(|location| {
                    let scope = LLVMDILocationGetScope(location);
                    Location {
                        function: self.function_name(scope),
                        file: self.text(self.node_operand(self.node_operand(scope, 0), 0)),
                        line: LLVMDILocationGetLine(location),
                        column: LLVMDILocationGetColumn(location),
                    }
                })
                .collect()
        }
    }

    /// A scope's operands start with its file and its parent; a subprogram's name follows.
    fn function_name(self, mut scope: LLVMMetadataRef) -> String {
        let is_function = |node| {
            // SAFETY: the node is alive.
            let kind = unsafe { LLVMGetMetadataKind(node) };
            matches!(kind, LLVMMetadataKind::LLVMDISubprogramMetadataKind)
        };
        while !scope.is_null() && !is_function(scope) {
            scope = self.node_operand(scope, 1);
        }
        self.text(self.node_operand(scope, 2))
    }

    /// Null if there is none.
    fn node_operand(self, node: LLVMMetadataRef, index: usize) -> LLVMMetadataRef {
        if node.is_null() {
            return node;
        }
        let node = llvm!(LLVMMetadataAsValue(self.context(), node));
        let mut operands = vec![ptr::null_mut(); llvm!(LLVMGetMDNodeNumOperands(node)) as usize];
        llvm!(LLVMGetMDNodeOperands(node, operands.as_mut_ptr()));
        let operand = operands.get(index).filter(|operand| !operand.is_null());
        operand.map_or(ptr::null_mut(), |&operand| llvm!(LLVMValueAsMetadata(operand)))
    }

    fn text(self, string: LLVMMetadataRef) -> String {
        let mut length = 0;
        let value = (!string.is_null()).then(|| llvm!(LLVMMetadataAsValue(self.context(), string)));
        match value.map(|value| llvm!(LLVMGetMDString(value, &mut length))) {
            Some(start) if length > 0 => {
                // SAFETY: LLVM gave the bounds of a string that lives as long as the context.
                String::from_utf8_lossy(unsafe {
                    slice::from_raw_parts(start.cast(), length as usize)
                })
                .into_owned()
            }
            _ => String::new(),
        }
    }
}

impl Module {
    pub fn strip_debug_info(&mut self) {
        self.free_erased();
        // SAFETY: no handle outlives `&mut self`.
        unsafe { LLVMStripModuleDebugInfo(self.raw) };
    }
}
