//! The kinds of finding, and the sets of them that users ask for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! kinds {
    ($($variant:ident $name:literal $summary:literal $help:literal;)+) => {
        /// A kind of mistake.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Kind {
            $(#[doc = $summary] #[serde(rename = $name)] $variant,)+
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// As users spell it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)+ }
            }

            /// What to do about it.
            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => $help,)+ }
            }
        }
    };
}

kinds! {
    UseAfterDestroy "use-after-destroy"
        "An object is used after it, or what it belongs to, was destroyed."
        "destroy an object after its last use, and before the object that it was made from";
    InvalidHandle "invalid-handle"
        "A handle is null, of the wrong type, or no handle at all."
        "pass the handle that the matching create or get call gave";
    WrongContext "wrong-context"
        "Objects or memory of two contexts are mixed."
        "create everything that one call or command uses in the same context";
    InFlight "in-flight"
        "Something is destroyed, reset or freed while a command may still use it."
        "first wait for the command: synchronise its queue, immediate list, fence or event";
    EventInFlight "event-in-flight"
        "An event is reset or signalled again while a command may still use it."
        "wait for the commands that signal and wait for an event before reusing it, or use another";
    StaleWait "stale-wait"
        "A wait orders nothing, because its event is still signalled from before."
        "reset the event before it is signalled again, with zeEventHostReset or \
         zeCommandListAppendEventReset";
    Deadlock "deadlock"
        "A wait can never end, on the host or in a kernel."
        "submit whatever signals an event or sets a flag before waiting for it, and not behind a command that \
         waits for it";
    RefusedCall "refused-call"
        "A call of HIP, CUDA or OpenCL fails because of its arguments or its order."
        "correct what the message names, and check the result of every call";
    InvalidFree "invalid-free"
        "Memory is freed twice, or the pointer is not the start of an allocation."
        "free the pointer that the allocation call gave, once";
    CopyOutOfRange "copy-out-of-range"
        "A copy or a fill runs outside its allocation."
        "sizes and offsets are in bytes: check them against the size of the allocation";
    HostAccess "host-access"
        "The host reads or writes device memory."
        "copy the data with zeCommandListAppendMemoryCopy, or use shared or host memory";
    HostRace "host-race"
        "The host touches bytes that a command may still use, and one of the two writes."
        "first wait for the command: synchronise its queue, immediate list, fence or event";
    UnsetArgument "unset-argument"
        "A kernel is launched with an argument that was never set."
        "set every argument with zeKernelSetArgumentValue before the launch is appended";
    ArgumentSize "argument-size"
        "An argument does not fit its parameter."
        "pass a variable of the parameter's own type, and its size";
    NotResident "not-resident"
        "A kernel reaches memory indirectly that is neither resident nor declared."
        "call zeKernelSetIndirectAccess for this kind of memory, or zeContextMakeMemoryResident";
    CommandRace "command-race"
        "Two commands touch the same bytes, one writing, and nothing orders them."
        "order them with an event or a barrier, or put both in one in-order list";
    OutOfBounds "out-of-bounds"
        "A kernel accesses memory outside the object that its pointer came from."
        "check the index against the object's length; a launch that is rounded up to whole groups \
         has spare work-items";
    UseAfterFree "use-after-free"
        "A kernel, a copy or the host uses memory that was freed."
        "free memory only after the last command that uses it has been waited for";
    Misaligned "misaligned"
        "A kernel's access is not aligned as its type requires."
        "keep a pointer to a multiple of its type's alignment, or use vload, vstore or memcpy";
    NullPointer "null-pointer"
        "A kernel follows a null pointer."
        "check that the allocation succeeded, and that the pointer reaches the kernel";
    HostPointer "host-pointer"
        "A kernel follows a plain host pointer, which most GPUs cannot."
        "allocate the memory with zeMemAllocHost or zeMemAllocShared, or copy it to the device";
    PeerAccess "peer-access"
        "A kernel accesses another device's memory without peer access."
        "ask zeDeviceCanAccessPeer first, and if it says no, copy the data to the kernel's device";
    UnwrittenRead "unwritten-read"
        "A value that was never written decides a branch, an address or a result, or reaches the host."
        "write the memory or the variable first: neither starts as zero";
    DataRace "data-race"
        "Two work-items touch the same bytes, one writing, and nothing orders them."
        "put a barrier between the accesses if they are in one group; else use atomics, or give \
         each work-item its own element";
    BarrierDivergence "barrier-divergence"
        "Only part of a work-group reaches a barrier."
        "let every work-item reach it: guard the work with the condition, not the barrier";
    AbsentLane "absent-lane"
        "A value that a shuffle took from a lane which did not take part is used."
        "let every work-item of the sub-group make the call, or discard what the others give";
    WrongMask "wrong-mask"
        "The mask of a warp's operation leaves the caller out, or names a lane that goes elsewhere."
        "name exactly the lanes that make the call, as __ballot_sync gives them before the branch";
    PrivateParameter "private-parameter"
        "A kernel's pointer parameter is in the private storage class."
        "declare the parameter as a pointer to global memory (CrossWorkgroup, `addrspace(1)`)";
    UnderAligned "under-aligned"
        "Memory was allocated with less alignment than a kernel relies on."
        "ask for the type's alignment, or pass 0 for the default";
    Leak "leak"
        "An object or an allocation still exists at exit."
        "destroy or free it before the program ends";
}

impl Kind {
    /// Whether it fails the run. The others are warnings.
    pub fn is_error(self) -> bool {
        !matches!(self, Self::UnderAligned | Self::Leak)
    }

    /// `error` or `warning`.
    pub fn severity(self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }
}

/// A name that is no [`Kind`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{:?} is not a kind of finding: use all, {}", .0, Kinds::ALL.to_string().replace(',', ", "))]
pub struct UnknownKind(String);

impl FromStr for Kind {
    type Err = UnknownKind;

    fn from_str(text: &str) -> Result<Self, UnknownKind> {
        let name = text.trim().to_lowercase().replace('_', "-");
        let known = Self::ALL.iter().find(|kind| kind.name() == name);
        known.copied().ok_or_else(|| UnknownKind(text.trim().into()))
    }
}

/// A set of kinds. As text, it is a list in which `-` takes a kind out; one that starts by taking
/// out starts from `all`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u32);

impl Kinds {
    pub const ALL: Self = Self((1 << Kind::ALL.len()) - 1);

    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u32 & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl FromStr for Kinds {
    type Err = UnknownKind;

    fn from_str(text: &str) -> Result<Self, UnknownKind> {
        let mut bits = if text.trim_start().starts_with('-') { Self::ALL.0 } else { 0 };
        for word in text.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            let name = word.strip_prefix('-').unwrap_or(word);
            let named = match name.eq_ignore_ascii_case("all") {
                true => Self::ALL.0,
                false => 1 << name.parse::<Kind>()? as u32,
            };
            bits = if name == word { bits | named } else { bits & !named };
        }
        Ok(Self(bits))
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = Kind::ALL.iter().filter(|&&kind| self.contains(kind));
        f.write_str(&kinds.map(|kind| kind.name()).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_adds_and_takes_out_in_order() {
        let text = |list: &str| list.parse::<Kinds>().unwrap().to_string();
        assert_eq!(text(" Leak , DATA_RACE,"), "data-race,leak");
        assert_eq!(text("all,-all,leak"), "leak");
        assert_eq!(text("-leak"), text("all,-leak"));
        assert_eq!(text(&Kinds::ALL.to_string()), Kinds::ALL.to_string());
    }

    #[test]
    fn a_mistyped_kind_is_named_with_the_valid_ones() {
        let error = "all,-leek".parse::<Kinds>().unwrap_err().to_string();
        assert!(
            error.starts_with("\"leek\" is not a kind") && error.ends_with(", leak"),
            "{error}"
        );
    }
}
