//! Types and their layout in memory, which is OpenCL C's on a 64-bit device and LLVM's on x86-64.
//!
//! A type may only hold types defined before it, so a type can be cyclic only through a pointer.

use super::{Definition, Id, Instruction, Module};
use crate::spirv::{AccessQualifier, Dim, Op, StorageClass};
use crate::{Error, invalid, limits, unsupported};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Bool,
    Int(u32),
    Float(u32),
    Vector {
        element: Id,
        count: u32,
    },
    Array {
        element: Id,
        count: u64,
    },
    Struct {
        members: Vec<Id>,
        offsets: Vec<u64>,
        packed: bool,
    },
    /// An untyped pointer has the pointee 0.
    Pointer {
        storage: StorageClass,
        pointee: Id,
    },
    Image(ImageType),
    Sampler,
    SampledImage(ImageType),
    Event,
    /// A function or an opaque structure, which can only be pointed at.
    Opaque,
    /// Defining it is harmless; using it gives the error.
    Refused(Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageType {
    pub dim: Dim,
    pub depth: bool,
    pub arrayed: bool,
    pub access: Option<AccessQualifier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// With trailing padding: the stride in an array.
    pub size: u64,
    pub alignment: u64,
    /// The scalars and vectors in it, counting an empty aggregate as one; saturates.
    pub scalars: u64,
    nesting: u64,
    pub(super) holds_pointer: bool,
}

impl Layout {
    fn scalar(bytes: u64) -> Self {
        let size = bytes.next_power_of_two();
        Self { size, alignment: size, scalars: 1, nesting: 0, holds_pointer: false }
    }
}

impl Module {
    pub fn ty(&self, id: Id) -> Result<&Type, Error> {
        match self.definition(id) {
            Some(Definition::Type(Type::Refused(error), _)) => Err(error.clone()),
            Some(Definition::Type(ty, _)) => Ok(ty),
            _ => Err(invalid!("%{id} is not a type")),
        }
    }

    pub fn layout(&self, id: Id) -> Result<Layout, Error> {
        match self.definition(id) {
            Some(Definition::Type(_, Some(layout))) => Ok(*layout),
            _ => self.ty(id).and(Err(invalid!("the type %{id} has no size"))),
        }
    }

    /// The storage class and pointee of a pointer type.
    pub fn pointer(&self, id: Id) -> Result<(StorageClass, Id), Error> {
        match *self.ty(id)? {
            Type::Pointer { storage, pointee } => Ok((storage, pointee)),
            _ => Err(invalid!("%{id} is not a pointer type")),
        }
    }

    /// The type and byte offset of a composite's part. Only a structure's index is checked.
    pub fn part(&self, composite: Id, index: i64) -> Result<(Id, i64), Error> {
        match self.ty(composite)? {
            Type::Vector { element, .. } | Type::Array { element, .. } => {
                Ok((*element, index.wrapping_mul(self.layout(*element)?.size as i64)))
            }
            Type::Struct { members, offsets, .. } => match members.get(index as usize) {
                Some(&member) => Ok((member, offsets[index as usize] as i64)),
                None => Err(invalid!("the structure %{composite} has no member {index}")),
            },
            _ => Err(invalid!("%{composite} is not a composite type")),
        }
    }

    /// How many parts a composite type has.
    pub fn part_count(&self, composite: Id) -> Result<u64, Error> {
        match self.ty(composite)? {
            Type::Vector { count, .. } => Ok(u64::from(*count)),
            Type::Array { count, .. } => Ok(*count),
            Type::Struct { members, .. } => Ok(members.len() as u64),
            _ => Err(invalid!("%{composite} is not a composite type")),
        }
    }

    pub(super) fn decode_type(&self, instruction: &Instruction) -> Definition {
        let decoded = self.try_decode_type(instruction).and_then(|(ty, layout)| {
            self.check_explicit_layout(instruction.result, &ty).map(|()| (ty, layout))
        });
        match decoded {
            Ok((ty, layout)) => Definition::Type(ty, layout),
            Err(error @ Error::In { .. }) => Definition::Type(Type::Refused(error), None),
            Err(error) => Definition::Type(Type::Refused(error.within(instruction)), None),
        }
    }

    /// Kernels always use OpenCL's layout, so an `Offset` or `ArrayStride` must agree with it.
    fn check_explicit_layout(&self, id: Id, ty: &Type) -> Result<(), Error> {
        let decorations = self.decorations(id);
        let agrees = match *ty {
            Type::Struct { ref offsets, .. } => {
                decorations.members.iter().all(|(&index, member)| {
                    member.offset.is_none_or(|it| offsets.get(index as usize) == Some(&it.into()))
                })
            }
            Type::Array { element, .. } | Type::Pointer { pointee: element, .. } => {
                let stride = decorations.array_stride.zip(self.layout(element).ok());
                stride.is_none_or(|(stride, layout)| u64::from(stride) == layout.size)
            }
            _ => true,
        };
        match agrees {
            true => Ok(()),
            false => Err(unsupported!("an Offset or ArrayStride that is not OpenCL's layout")),
        }
    }

    fn try_decode_type(&self, instruction: &Instruction) -> Result<(Type, Option<Layout>), Error> {
        let sized = |ty, bytes| Ok((ty, Some(Layout::scalar(bytes))));
        let pointer = |storage, pointee| match StorageClass::from_u32(storage) {
            Some(storage) => {
                let layout = Layout { holds_pointer: true, ..Layout::scalar(8) };
                Ok((Type::Pointer { storage, pointee }, Some(layout)))
            }
            None => Err(unsupported!("the storage class {storage}")),
        };
        let operand = |index| instruction.word(index);
        match instruction.op() {
            Some(Op::TypeVoid) => Ok((Type::Void, None)),
            Some(Op::TypeOpaque | Op::TypeFunction) => Ok((Type::Opaque, None)),
            Some(Op::TypeBool) => sized(Type::Bool, 1),
            Some(Op::TypeInt) => match operand(0)? {
                0 => Err(invalid!("an integer has no bits")),
                bits => {
                    limits::INTEGER_BITS.check(bits.into())?;
                    sized(Type::Int(bits), bits.div_ceil(8).into())
                }
            },
            Some(Op::TypeFloat) => match instruction.operands {
                &[bits @ (16 | 32 | 64)] => sized(Type::Float(bits), u64::from(bits / 8)),
                _ => Err(unsupported!("floating-point formats other than half, float and double")),
            },
            Some(Op::TypeVector) => self.vector(operand(0)?, operand(1)?),
            Some(Op::TypeArray) => self.array(operand(0)?, self.integer(operand(1)?)?),
            Some(Op::TypeRuntimeArray) => self.array(operand(0)?, 0),
            Some(Op::TypeStruct) => {
                self.structure(instruction.operands, self.decorations(instruction.result).packed)
            }
            Some(Op::TypePointer) => pointer(operand(0)?, operand(1)?),
            Some(Op::TypeForwardPointer) => pointer(operand(1)?, 0),
            Some(Op::TypeUntypedPointerKHR) => pointer(operand(0)?, 0),
            Some(Op::TypeEvent) => sized(Type::Event, 8),
            Some(Op::TypeSampler) => sized(Type::Sampler, 8),
            Some(Op::TypeImage) => sized(Type::Image(image(instruction)?), 8),
            Some(Op::TypeSampledImage) => match *self.ty(operand(0)?)? {
                Type::Image(image) => {
                    let layout = Layout { size: 16, ..Layout::scalar(8) };
                    Ok((Type::SampledImage(image), Some(layout)))
                }
                _ => Err(invalid!("a sampled image holds no image")),
            },
            _ => Err(unsupported!("the type Op{}", instruction.name())),
        }
    }

    fn vector(&self, element: Id, count: u32) -> Result<(Type, Option<Layout>), Error> {
        limits::VECTOR_COMPONENTS.check(count.into())?;
        let bits = match *self.ty(element)? {
            Type::Bool if count > 0 => 1,
            Type::Int(bits) | Type::Float(bits) if count > 0 => bits,
            Type::Pointer { .. } if count > 0 => 64,
            _ => return Err(invalid!("a vector must hold at least one number, bool or pointer")),
        };
        let holds_pointer = self.layout(element)?.holds_pointer;
        let layout = Layout { holds_pointer, ..Layout::scalar((bits * count).div_ceil(8).into()) };
        Ok((Type::Vector { element, count }, Some(layout)))
    }

    fn array(&self, element: Id, count: u64) -> Result<(Type, Option<Layout>), Error> {
        let each = self.layout(element)?;
        let layout = Layout {
            size: each.size.saturating_mul(count),
            alignment: each.alignment,
            scalars: each.scalars.saturating_mul(count).max(1),
            nesting: each.nesting + 1,
            holds_pointer: each.holds_pointer,
        };
        Ok((Type::Array { element, count }, Some(checked(layout)?)))
    }

    fn structure(&self, members: &[Id], packed: bool) -> Result<(Type, Option<Layout>), Error> {
        let mut layout =
            Layout { size: 0, alignment: 1, scalars: 0, nesting: 1, holds_pointer: false };
        let mut offsets = Vec::with_capacity(members.len());
        for &member in members {
            let member = self.layout(member)?;
            let alignment = if packed { 1 } else { member.alignment };
            let offset = layout.size.next_multiple_of(alignment);
            offsets.push(offset);
            layout = checked(Layout {
                size: offset + member.size,
                alignment: layout.alignment.max(alignment),
                scalars: layout.scalars.saturating_add(member.scalars),
                nesting: layout.nesting.max(member.nesting + 1),
                holds_pointer: layout.holds_pointer || member.holds_pointer,
            })?;
        }
        layout.size = layout.size.next_multiple_of(layout.alignment);
        layout.scalars = layout.scalars.max(1);
        Ok((Type::Struct { members: members.to_vec(), offsets, packed }, Some(layout)))
    }
}

fn checked(layout: Layout) -> Result<Layout, Error> {
    limits::TYPE_BYTES.check(layout.size)?;
    limits::NESTING.check(layout.nesting)?;
    Ok(layout)
}

fn image(instruction: &Instruction) -> Result<ImageType, Error> {
    let [_, dim, depth, arrayed, multisampled] = instruction.words()?;
    let (depth, arrayed) = (depth == 1, arrayed != 0);
    match (Dim::from_u32(dim), arrayed, multisampled) {
        (Some(dim @ (Dim::Dim1D | Dim::Dim2D)), _, 0)
        | (Some(dim @ (Dim::Dim3D | Dim::DimBuffer)), false, 0) => {
            let access = instruction.word(7).ok().and_then(AccessQualifier::from_u32);
            Ok(ImageType { dim, depth, arrayed, access })
        }
        _ => Err(unsupported!("multisampled images, cube maps and arrays of 3D images")),
    }
}
