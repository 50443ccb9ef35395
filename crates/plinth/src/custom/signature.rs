//! Reads a kernel's parameters from its SPIR-V, since Level Zero tells only their number.
//!
//! It looks at the few instructions that it needs and skips the rest, so a module may use
//! extensions that no parser here knows.

use std::collections::{HashMap, HashSet};
use std::fmt;

use rspirv::spirv::{Decoration, FunctionParameterAttribute, MAGIC_NUMBER, Op, StorageClass};

use crate::element::Kind;

/// What a parameter is, or points to. SPIR-V's integers have no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Data {
    Integer {
        bits: u32,
    },
    Float {
        bits: u32,
    },
    /// A structure, an image and the like.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Scalar(Data),
    /// For a pointer to vectors or arrays, the data are their elements.
    Global(Data),
    Local(Data),
    /// Something that a `Call` cannot pass.
    Other,
}

pub(super) struct Parameter {
    pub ty: Type,
    pub name: Option<String>,
}

impl From<Kind> for Data {
    fn from(kind: Kind) -> Self {
        let bits = kind.bits();
        if kind.is_float() { Self::Float { bits } } else { Self::Integer { bits } }
    }
}

impl Type {
    /// Compilers write a `void *`, and a pointer that is never followed, as a pointer to bytes.
    pub fn accepts(self, argument: Self) -> bool {
        match (self, argument) {
            (Self::Global(wanted), Self::Global(given))
            | (Self::Local(wanted), Self::Local(given)) => {
                wanted == given || matches!(wanted, Data::Integer { bits: 8 } | Data::Other)
            }
            _ => self == argument,
        }
    }
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer { bits } => write!(f, "i{bits} or u{bits}"),
            Self::Float { bits } => write!(f, "f{bits}"),
            Self::Other => f.write_str("structures"),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(data) => write!(f, "a scalar {data}"),
            Self::Global(data) => write!(f, "an array of {data}"),
            Self::Local(data) => write!(f, "local memory of {data}"),
            Self::Other => {
                f.write_str("a vector, structure, image or sampler, which cannot be passed")
            }
        }
    }
}

fn string(words: &[u32]) -> String {
    let bytes: Vec<u8> =
        words.iter().flat_map(|w| w.to_le_bytes()).take_while(|&b| b != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The parameters of the entry point `kernel`, if the module is well enough formed to have it.
pub(super) fn parameters(spirv: &[u8], kernel: &str) -> Option<Vec<Parameter>> {
    let words: Vec<u32> = spirv.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let [MAGIC_NUMBER, _, _, _, _, ref body @ ..] = words[..] else { return None };

    let (mut entry, mut found, mut rest) = (None, None::<Vec<Parameter>>, body);
    let (mut names, mut by_value) = (HashMap::new(), HashSet::new());
    // For each type: what it is as a parameter, and what it is made of.
    let mut types = HashMap::<u32, (Type, Data)>::new();
    while let Some(first) = rest.first() {
        let (instruction, later) = rest.split_at_checked((first >> 16) as usize)?;
        rest = later;
        let data = |id| types.get(&id).map_or(Data::Other, |known| known.1);
        let scalar = |data| (Type::Scalar(data), data);
        match (Op::from_u32(first & 0xffff), instruction.get(1..)?) {
            (Some(Op::EntryPoint), &[_, id, ref name @ ..]) if string(name) == kernel => {
                entry = Some(id)
            }
            (Some(Op::Name), &[id, ref name @ ..]) => _ = names.insert(id, string(name)),
            (Some(Op::Decorate), &[id, decoration, attribute])
                if decoration == Decoration::FuncParamAttr as u32
                    && attribute == FunctionParameterAttribute::ByVal as u32 =>
            {
                _ = by_value.insert(id)
            }
            (Some(Op::TypeBool), &[id]) => _ = types.insert(id, scalar(Kind::Bool.into())),
            (Some(Op::TypeInt), &[id, bits, _]) => {
                _ = types.insert(id, scalar(Data::Integer { bits }))
            }
            (Some(Op::TypeFloat), &[id, bits]) => {
                _ = types.insert(id, scalar(Data::Float { bits }))
            }
            (Some(Op::TypeVector | Op::TypeArray), &[id, element, _]) => {
                types.insert(id, (Type::Other, data(element)));
            }
            (Some(Op::TypePointer), &[id, class, pointee]) => {
                let local = class == StorageClass::Workgroup as u32;
                let ty =
                    if local { Type::Local(data(pointee)) } else { Type::Global(data(pointee)) };
                types.insert(id, (ty, Data::Other));
            }
            (Some(Op::Function), &[_, id, ..]) if entry == Some(id) => found = Some(Vec::new()),
            (Some(Op::FunctionParameter), &[ty, id]) => {
                let ty =
                    types.get(&ty).filter(|_| !by_value.contains(&id)).map_or(Type::Other, |t| t.0);
                if let Some(found) = &mut found {
                    found.push(Parameter { ty, name: names.remove(&id) });
                }
            }
            (Some(Op::Label), _) if found.is_some() => break,
            _ => {}
        }
    }
    found
}
