//! Types, and the module's methods that make them.

use std::fmt;
use std::marker::PhantomData;

use llvm_sys::LLVMTypeKind;
use llvm_sys::prelude::LLVMTypeRef;

use crate::{Module, llvm, take_message};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type<'m> {
    pub(crate) raw: LLVMTypeRef,
    module: PhantomData<&'m Module>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TypeKind {
    Void,
    /// With its width in bits.
    Int(u32),
    /// With its width in bits: 16, 32 or 64.
    Float(u32),
    /// With its address space.
    Pointer(u32),
    Vector,
    Array,
    Struct,
    Function,
    Other,
}

impl Module {
    pub fn void(&self) -> Type<'_> {
        Type::of(llvm!(LLVMVoidTypeInContext(self.context)))
    }

    pub fn int(&self, bits: u32) -> Type<'_> {
        assert!((1..1 << 23).contains(&bits), "no integer has {bits} bits");
        Type::of(llvm!(LLVMIntTypeInContext(self.context, bits)))
    }

    /// `half`, `float` or `double`.
    pub fn float(&self, bits: u32) -> Type<'_> {
        Type::of(match bits {
            16 => llvm!(LLVMHalfTypeInContext(self.context)),
            32 => llvm!(LLVMFloatTypeInContext(self.context)),
            64 => llvm!(LLVMDoubleTypeInContext(self.context)),
            _ => panic!("no float has {bits} bits"),
        })
    }

    pub fn pointer(&self, address_space: u32) -> Type<'_> {
        Type::of(llvm!(LLVMPointerTypeInContext(self.context, address_space)))
    }

    pub fn structure<'m>(&'m self, fields: &[Type<'m>], packed: bool) -> Type<'m> {
        let mut raw: Vec<_> = fields.iter().map(|ty| ty.raw).collect();
        let count = raw.len() as u32;
        Type::of(llvm!(LLVMStructTypeInContext(
            self.context,
            raw.as_mut_ptr(),
            count,
            packed.into()
        )))
    }
}

impl<'m> Type<'m> {
    pub(crate) fn of(raw: LLVMTypeRef) -> Self {
        assert!(!raw.is_null());
        Self { raw, module: PhantomData }
    }

    pub fn kind(self) -> TypeKind {
        match llvm!(LLVMGetTypeKind(self.raw)) {
            LLVMTypeKind::LLVMVoidTypeKind => TypeKind::Void,
            LLVMTypeKind::LLVMIntegerTypeKind => {
                TypeKind::Int(llvm!(LLVMGetIntTypeWidth(self.raw)))
            }
            LLVMTypeKind::LLVMHalfTypeKind => TypeKind::Float(16),
            LLVMTypeKind::LLVMFloatTypeKind => TypeKind::Float(32),
            LLVMTypeKind::LLVMDoubleTypeKind => TypeKind::Float(64),
            LLVMTypeKind::LLVMPointerTypeKind => {
                TypeKind::Pointer(llvm!(LLVMGetPointerAddressSpace(self.raw)))
            }
            LLVMTypeKind::LLVMVectorTypeKind => TypeKind::Vector,
            LLVMTypeKind::LLVMArrayTypeKind => TypeKind::Array,
            LLVMTypeKind::LLVMStructTypeKind => TypeKind::Struct,
            LLVMTypeKind::LLVMFunctionTypeKind => TypeKind::Function,
            _ => TypeKind::Other,
        }
    }

    pub fn is_void(self) -> bool {
        self.kind() == TypeKind::Void
    }

    pub fn is_int(self) -> bool {
        matches!(self.kind(), TypeKind::Int(_))
    }

    pub fn is_float(self) -> bool {
        matches!(self.kind(), TypeKind::Float(_))
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.kind(), TypeKind::Pointer(_))
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::Vector
    }

    /// An integer, a float or a pointer.
    pub fn is_scalar(self) -> bool {
        matches!(self.kind(), TypeKind::Int(_) | TypeKind::Float(_) | TypeKind::Pointer(_))
    }

    pub fn is_sized(self) -> bool {
        llvm!(LLVMTypeIsSized(self.raw)) != 0
    }

    /// The width of a scalar, or of a vector's elements; 0 for other types.
    pub fn bits(self) -> u32 {
        match self.scalar().kind() {
            TypeKind::Int(bits) | TypeKind::Float(bits) => bits,
            TypeKind::Pointer(_) => 64,
            _ => 0,
        }
    }

    /// A vector's element type; any other type as it is.
    pub fn scalar(self) -> Self {
        if self.is_vector() { self.element(0) } else { self }
    }

    /// The number of elements or fields; 1 for a type that has none.
    pub fn count(self) -> usize {
        match self.kind() {
            TypeKind::Vector => llvm!(LLVMGetVectorSize(self.raw)) as usize,
            TypeKind::Array => llvm!(LLVMGetArrayLength2(self.raw)) as usize,
            TypeKind::Struct => llvm!(LLVMCountStructElementTypes(self.raw)) as usize,
            _ => 1,
        }
    }

    /// The type of an element of a vector or an array, or of a struct's field.
    pub fn element(self, index: usize) -> Self {
        Self::of(match self.kind() {
            TypeKind::Vector | TypeKind::Array => llvm!(LLVMGetElementType(self.raw)),
            TypeKind::Struct if index < self.count() => {
                llvm!(LLVMStructGetTypeAtIndex(self.raw, index as u32))
            }
            _ => panic!("{self} has no element {index}"),
        })
    }

    pub fn vector(self, count: usize) -> Self {
        assert!(self.is_scalar() && count > 0, "no vector has {count} elements of {self}");
        Self::of(llvm!(LLVMVectorType(self.raw, count as u32)))
    }

    /// This scalar type, as a vector if `other` is one, and then of the same length.
    pub fn shaped_like(self, other: Self) -> Self {
        if other.is_vector() { self.vector(other.count()) } else { self }
    }

    pub fn array(self, count: u64) -> Self {
        assert!(self.is_sized(), "no array has elements of {self}");
        Self::of(llvm!(LLVMArrayType2(self.raw, count)))
    }

    /// The type of functions that return this type.
    pub fn function(self, parameters: &[Self]) -> Self {
        let mut raw: Vec<_> = parameters.iter().map(|ty| ty.raw).collect();
        Self::of(llvm!(LLVMFunctionType(self.raw, raw.as_mut_ptr(), raw.len() as u32, 0)))
    }

    /// What a function type returns.
    pub fn result(self) -> Self {
        assert_eq!(self.kind(), TypeKind::Function);
        Self::of(llvm!(LLVMGetReturnType(self.raw)))
    }

    /// What a function type takes.
    pub fn parameters(self) -> Vec<Self> {
        assert_eq!(self.kind(), TypeKind::Function);
        let mut raw = vec![std::ptr::null_mut(); llvm!(LLVMCountParamTypes(self.raw)) as usize];
        llvm!(LLVMGetParamTypes(self.raw, raw.as_mut_ptr()));
        raw.into_iter().map(Self::of).collect()
    }

    /// The type as it is spelt in the name of an overloaded function: `i32`, `v8f32`, `p1`.
    pub fn mangled(self) -> String {
        match self.kind() {
            TypeKind::Int(bits) => format!("i{bits}"),
            TypeKind::Float(bits) => format!("f{bits}"),
            TypeKind::Pointer(space) => format!("p{space}"),
            TypeKind::Vector => format!("v{}{}", self.count(), self.scalar().mangled()),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = llvm!(LLVMPrintTypeToString(self.raw));
        // SAFETY: the text is ours.
        f.write_str(&unsafe { take_message(text) })
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
