//! Source locations, which unlike other metadata survive inlining and optimisation.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::{iter, ptr};

use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMDIBuilderRef, LLVMMetadataRef};

use crate::{Builder, Module, Value, llvm, text};

/// A source location.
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
pub struct Subprogram<'m>(pub(crate) LLVMMetadataRef, PhantomData<&'m Module>);

/// What [`Builder::locate`] takes.
#[derive(Clone, Copy)]
pub struct Place<'m>(pub(crate) LLVMMetadataRef, PhantomData<&'m Module>);

/// Makes a module's line tables. They are complete when this is dropped.
pub struct LineTables<'m> {
    pub(crate) raw: LLVMDIBuilderRef,
    module: &'m Module,
    pub(crate) unknown_file: LLVMMetadataRef,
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
            let language = LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC_plus_plus_14;
            let kind = LLVMDWARFEmissionKind::LLVMDWARFEmissionKindFull;
            LLVMDIBuilderCreateCompileUnit(
                raw, language, unit_file, nothing, 0, 0, nothing, 0, 0, nothing, 0, kind, 0, 0, 0,
                nothing, 0, nothing, 0,
            );
            Self { raw, module, unknown_file: LLVMDIBuilderCreateFile(raw, nothing, 0, nothing, 0) }
        }
    }

    /// A function that starts at `line` of `file`.
    pub fn subprogram(&self, name: &str, file: &str, line: u32) -> Subprogram<'m> {
        let (raw, start) = (self.raw, name.as_ptr().cast());
        // SAFETY: the builder is alive, and each name comes with its length.
        let subprogram = unsafe {
            let file =
                LLVMDIBuilderCreateFile(raw, file.as_ptr().cast(), file.len(), c"".as_ptr(), 0);
            let ty = LLVMDIBuilderCreateSubroutineType(raw, file, ptr::null_mut(), 0, 0);
            LLVMDIBuilderCreateFunction(
                raw,
                file,
                start,
                name.len(),
                start,
                0,
                file,
                line,
                ty,
                1,
                1,
                line,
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
    /// Sets the source location of the instructions that are built from now on.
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

    /// Runs `change`, and then gives this instruction back the location that it had, if any.
    pub(crate) fn keeping_location(self, change: impl FnOnce()) {
        assert!(self.is_instruction());
        // SAFETY: this is an instruction, and a location lives as long as its context.
        unsafe {
            let location = LLVMInstructionGetDebugLoc(self.raw);
            change();
            if !location.is_null() {
                LLVMInstructionSetDebugLoc(self.raw, location);
            }
        }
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
    fn function_name(self, scope: LLVMMetadataRef) -> String {
        self.text(self.node_operand(self.subprogram_of(scope), 2))
    }

    fn subprogram_of(self, mut scope: LLVMMetadataRef) -> LLVMMetadataRef {
        let is_function = |node| {
            // SAFETY: the node is alive.
            let kind = unsafe { LLVMGetMetadataKind(node) };
            matches!(kind, LLVMMetadataKind::LLVMDISubprogramMetadataKind)
        };
        while !scope.is_null() && !is_function(scope) {
            scope = self.node_operand(scope, 1);
        }
        scope
    }

    /// Null if there is none.
    pub(crate) fn node_operand(self, node: LLVMMetadataRef, index: usize) -> LLVMMetadataRef {
        let operand = self.node(node).and_then(|node| *node.node_operands().get(index)?);
        operand.map_or(ptr::null_mut(), |operand| llvm!(LLVMValueAsMetadata(operand.raw)))
    }

    pub(crate) fn text(self, string: LLVMMetadataRef) -> String {
        self.node(string).and_then(Self::node_text).unwrap_or_default()
    }

    /// Metadata of this value's context, as a value.
    pub(crate) fn node(self, node: LLVMMetadataRef) -> Option<Self> {
        (!node.is_null()).then(|| Self::of(llvm!(LLVMMetadataAsValue(self.context(), node))))
    }

    /// Empty for what is not a metadata node.
    pub(crate) fn node_operands(self) -> Vec<Option<Self>> {
        if llvm!(LLVMIsAMDNode(self.raw)).is_null() {
            return Vec::new();
        }
        let mut operands =
            vec![ptr::null_mut(); llvm!(LLVMGetMDNodeNumOperands(self.raw)) as usize];
        llvm!(LLVMGetMDNodeOperands(self.raw, operands.as_mut_ptr()));
        operands.into_iter().map(Self::new).collect()
    }

    /// The text of a metadata string, unless it is empty.
    pub fn node_text(self) -> Option<String> {
        let mut length = 0;
        let start = llvm!(LLVMGetMDString(self.raw, &mut length));
        // SAFETY: LLVM gave the bounds of a string that lives as long as the context.
        (length > 0).then(|| unsafe { text(start, length) }.into_owned())
    }

    /// The file, the line and the column of an instruction, a function or a variable. Only an
    /// instruction has a column.
    pub fn source_position(self) -> Option<(Cow<'m, str>, u32, u32)> {
        let has_one = self.is_instruction() || self.is_function() || self.is_global_variable();
        let line = has_one.then(|| llvm!(LLVMGetDebugLocLine(self.raw))).filter(|&it| it > 0)?;
        let mut length = 0;
        let start = llvm!(LLVMGetDebugLocFilename(self.raw, &mut length));
        // SAFETY: LLVM gave the bounds of a string that lives as long as the context.
        let file = (length > 0).then(|| unsafe { text(start, length) })?;
        Some((file, line, llvm!(LLVMGetDebugLocColumn(self.raw))))
    }

    /// The folder that the file of [`Self::source_position`] is relative to, if it is.
    pub fn source_folder(self) -> Option<Cow<'m, str>> {
        self.source_position()?;
        let mut length = 0;
        let start = llvm!(LLVMGetDebugLocDirectory(self.raw, &mut length));
        // SAFETY: LLVM gave the bounds of a string that lives as long as the context.
        (length > 0).then(|| unsafe { text(start, length) })
    }

    /// The kind and the node of each piece of metadata on a function or a global variable.
    fn attachments(self) -> Vec<(u32, LLVMMetadataRef)> {
        assert!(self.is_function() || self.is_global_variable());
        let mut count = 0;
        let entries = llvm!(LLVMGlobalCopyAllMetadata(self.raw, &mut count));
        let entry = |at| {
            let kind = llvm!(LLVMValueMetadataEntriesGetKind(entries, at));
            (kind, llvm!(LLVMValueMetadataEntriesGetMetadata(entries, at)))
        };
        let all = (0..count as u32).map(entry).collect();
        llvm!(LLVMDisposeValueMetadataEntries(entries));
        all
    }

    /// The operands of a function's metadata of this kind, such as `reqd_work_group_size`.
    pub fn attachment(self, kind: &str) -> Vec<Self> {
        let (start, length) = (kind.as_ptr().cast(), kind.len() as u32);
        let kind = llvm!(LLVMGetMDKindIDInContext(self.context(), start, length));
        let node = self.attachments().into_iter().find(|it| it.0 == kind);
        let node = node.and_then(|(_, node)| self.node(node));
        node.into_iter().flat_map(Self::node_operands).flatten().collect()
    }

    /// The node that describes a global variable.
    pub(crate) fn variable_node(self) -> Option<LLVMMetadataRef> {
        assert!(self.is_global_variable());
        // SAFETY: the nodes are alive, and each one's kind is checked before it is read.
        self.attachments().into_iter().find_map(|(_, node)| unsafe {
            let kind = LLVMGetMetadataKind(node);
            matches!(kind, LLVMMetadataKind::LLVMDIGlobalVariableExpressionMetadataKind)
                .then(|| LLVMDIGlobalVariableExpressionGetVariable(node))
        })
    }

    /// What the source calls a global variable, and the function that declares it. Each is empty
    /// if there is none.
    pub fn source_names(self) -> [String; 2] {
        let variable = self.variable_node().unwrap_or(ptr::null_mut());
        let [scope, name] = [0, 1].map(|index| self.node_operand(variable, index));
        [self.text(name), self.function_name(scope)]
    }

    /// Gives line 0 to each instruction of this function that has no location, or one in another function.
    /// Passes that know nothing of lines leave such.
    pub fn repair_locations(self) {
        assert!(self.is_function());
        // SAFETY: this is a function, and each node is a location or a scope.
        unsafe {
            let own = LLVMGetSubprogram(self.raw);
            let is_own = |mut location: LLVMMetadataRef| {
                while !LLVMDILocationGetInlinedAt(location).is_null() {
                    location = LLVMDILocationGetInlinedAt(location);
                }
                self.subprogram_of(LLVMDILocationGetScope(location)) == own
            };
            let nowhere = match own.is_null() {
                true => own,
                false => {
                    LLVMDIBuilderCreateDebugLocation(self.context(), 0, 0, own, ptr::null_mut())
                }
            };
            for instruction in self.instructions() {
                let location = LLVMInstructionGetDebugLoc(instruction.raw);
                if location.is_null() || !is_own(location) {
                    LLVMInstructionSetDebugLoc(instruction.raw, nowhere);
                }
            }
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
