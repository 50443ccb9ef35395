//! The languages that programs are written in, and each one's words for what findings speak of.

use serde::{Deserialize, Serialize};

use crate::Kind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "Level Zero")]
    LevelZero,
    #[serde(rename = "OpenCL")]
    OpenCl,
    #[serde(rename = "SYCL")]
    Sycl,
    #[serde(rename = "OpenMP")]
    OpenMp,
    #[serde(rename = "CUDA")]
    Cuda,
    #[serde(rename = "HIP")]
    Hip,
}

/// A language's nouns, and one verb.
pub struct Words {
    pub work_item: &'static str,
    pub group: &'static str,
    /// Adjectives for the memory that a group shares, and for a work-item's own.
    pub local: &'static str,
    pub private: &'static str,
    /// What a call has done with a command.
    pub submitted: &'static str,
}

/// Where an allocation lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    Device,
    Shared,
    Host,
}

impl Language {
    /// The language that an API or a runtime calls itself.
    pub fn named(name: &str) -> Self {
        match name {
            "OpenCL" => Self::OpenCl,
            "SYCL" => Self::Sycl,
            "CUDA" => Self::Cuda,
            "HIP" => Self::Hip,
            _ => Self::LevelZero,
        }
    }

    /// Whether kernels have threads, warps and blocks.
    pub fn has_threads(self) -> bool {
        matches!(self, Self::Cuda | Self::Hip)
    }

    pub fn words(self) -> Words {
        let (work_item, group, local, private) = match self.has_threads() {
            true => ("thread", "block", "shared", "local"),
            false => ("work-item", "group", "local", "private"),
        };
        let submitted = match self {
            Self::LevelZero => "appended",
            Self::OpenCl => "enqueued",
            Self::Sycl | Self::OpenMp => "submitted",
            Self::Cuda | Self::Hip => "issued",
        };
        Words { work_item, group, local, private, submitted }
    }

    /// Whether memory that `function` made is behind an object, and the program has no pointer to it.
    pub fn is_buffer(self, function: &str) -> bool {
        matches!(self, Self::OpenCl | Self::Sycl) && !function.to_lowercase().contains("alloc")
    }

    /// What to call memory that `function` made.
    pub fn allocation(self, placement: Placement, function: &str) -> &'static str {
        match (self, placement) {
            (Self::OpenCl, _) if self.is_buffer(function) => "cl_mem",
            (Self::Sycl, _) if self.is_buffer(function) => "buffer",
            (Self::OpenMp, _) if !function.starts_with("omp") => "mapped data",
            (_, Placement::Device) => "device allocation",
            (Self::Cuda | Self::Hip, Placement::Shared) => "managed allocation",
            (Self::Cuda | Self::Hip, Placement::Host) => "pinned allocation",
            (_, Placement::Shared) => "shared allocation",
            (_, Placement::Host) => "host allocation",
        }
    }

    /// What to do about a finding.
    pub fn help(self, kind: Kind) -> String {
        match self {
            Self::LevelZero => None,
            Self::OpenCl => opencl_help(kind).map(String::from),
            Self::Sycl => sycl_help(kind).map(String::from),
            Self::OpenMp => openmp_help(kind).map(String::from),
            Self::Cuda => cuda_help(kind).map(String::from),
            Self::Hip => cuda_help(kind).map(|text| text.replace("cuda", "hip")),
        }
        .unwrap_or_else(|| kind.help().into())
    }
}

fn cuda_help(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::InFlight => "free it in the stream that uses it, or first wait for that stream",
        Kind::HostRace => {
            "first wait for the work, with cudaDeviceSynchronize, cudaStreamSynchronize or \
             cudaEventSynchronize"
        }
        Kind::HostAccess => "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged",
        Kind::HostPointer => {
            "copy the data to memory from cudaMalloc, or allocate it with cudaMallocManaged"
        }
        Kind::PeerAccess => {
            "copy the data with cudaMemcpyPeer, or before the launch call cudaDeviceEnablePeerAccess \
             on the kernel's device; a pool needs cudaMemPoolSetAccess instead"
        }
        Kind::CommandRace => {
            "put both in one stream, or order them with cudaEventRecord and cudaStreamWaitEvent"
        }
        Kind::OutOfBounds => {
            "check the index against the object's length; a grid that is rounded up to whole \
             blocks has spare threads"
        }
        Kind::Misaligned => "keep a pointer to a multiple of its type's alignment, or use memcpy",
        Kind::DataRace => {
            "put __syncthreads between the accesses if they are in one block, or __syncwarp if in \
             one warp; else use atomics, or give each thread its own element"
        }
        Kind::BarrierDivergence => {
            "let every thread reach __syncthreads: guard the work with the condition, not the barrier"
        }
        Kind::AbsentLane => {
            "let every lane of the warp make the call, with a neutral value if it has no data"
        }
        _ => return None,
    })
}

fn sycl_help(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::InFlight | Kind::HostRace => "first call wait() on the command's event or its queue",
        Kind::HostAccess => "copy the data with queue::memcpy, or allocate it with malloc_shared",
        Kind::HostPointer => {
            "allocate the memory with malloc_shared or malloc_host, or use a buffer"
        }
        Kind::PeerAccess => {
            "ask device::ext_oneapi_can_access_peer first, and if it says no, copy the data to the \
             queue's device"
        }
        Kind::CommandRace => {
            "give the first one's event to depends_on, use an in_order queue, or use buffers"
        }
        Kind::DataRace => {
            "put group_barrier between the accesses if they are in one group; else use atomic_ref \
             or a reduction, or give each work-item its own element"
        }
        Kind::Misaligned => "keep a pointer to a multiple of its type's alignment, or use memcpy",
        _ => return None,
    })
}

fn openmp_help(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::OutOfBounds => "check the index against the array section in the map clause",
        Kind::UnwrittenRead => {
            "map(alloc:) and map(from:) copy nothing in, nor does any map of data that is already \
             present: use map(to:) where it is first mapped, or `target update to`"
        }
        Kind::HostPointer => "map what the pointer points to as well, as in map(s, s.p[:n])",
        Kind::HostAccess => {
            "use the pointer only in a target region, or copy with omp_target_memcpy"
        }
        Kind::DataRace => "use a reduction or `omp atomic`, or make the variable private",
        Kind::CommandRace => "order the two with depend clauses or `omp taskwait`",
        _ => return None,
    })
}

fn opencl_help(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::UseAfterDestroy => "retain an object for as long as its handle is used",
        Kind::InFlight | Kind::HostRace => {
            "first wait for the command, with clFinish or clWaitForEvents"
        }
        Kind::Deadlock => "call clSetUserEventStatus before waiting for what depends on the event",
        Kind::HostAccess => "use clEnqueueReadBuffer, clEnqueueWriteBuffer or clEnqueueMapBuffer",
        Kind::HostPointer => "put the data in a cl_mem, or allocate it with clSVMAlloc",
        Kind::UnsetArgument => {
            "set every argument with clSetKernelArg before the kernel is enqueued"
        }
        Kind::PeerAccess => "put the data in a cl_mem, or copy it to the queue's device",
        Kind::NotResident => "name the memory with clSetKernelExecInfo",
        Kind::CommandRace => {
            "put the first one's event in the second one's wait list, or use one in-order queue"
        }
        Kind::Leak => "release it before the program ends",
        _ => return None,
    })
}
