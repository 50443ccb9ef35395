//! `libplinth_hip.so`: the HIP runtime, on standard Level Zero.
//!
//! [`api`] holds the C entry points, which the headers in `include/` declare. They turn their
//! arguments into an [`operation::Operation`] or a call on one of the objects below.
//!
//! - A [`stream::Stream`] is an in-order immediate command list.
//! - Streams wait for each other through [`marker::Marker`]s, Level Zero events that are used once.
//! - [`submit`] issues an operation to a stream, or records it in the graph that is being captured.
//! - A graph launch issues its operations to one stream for each branch that needs one.
//! - A call of BLAS or an FFT is a [`library::Call`], a host function with operands.
//! - Arrays are pitched device memory, and a texture is a descriptor that device code samples.
//!
//! Nothing is torn down at exit, and no thread-local that a call needs has a destructor, so static
//! destructors and `atexit` handlers can call anything.
//!
//! Lock order: an executable graph, the graphs, a stream, a graph's side stream, the modules of a device, a kernel, and
//! then any table.

mod api;
mod architecture;
mod array;
mod bundle;
mod child_launches;
mod contexts;
mod device;
mod error;
mod event;
mod failures;
mod fault;
mod fill;
mod foreign;
mod graph;
mod handle;
mod installation;
mod kernel;
mod language;
mod library;
mod loader;
mod marker;
mod memory;
mod module;
mod operation;
mod peers;
mod properties;
mod registry;
mod reset;
mod rtc;
mod runtime;
mod stream;
mod strided;
mod submit;
mod texture;
mod tools;
mod transfer;
mod visibility;
