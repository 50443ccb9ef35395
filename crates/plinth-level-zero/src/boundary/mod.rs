//! The shared C boundary in Level Zero's terms: its result codes, its handles, and the kinds of
//! parameter that only it has.

mod chain;
mod listing;
mod results;

use plinth_abi::*;
pub use plinth_boundary::{
    Address, Arguments, EntryPoint, Invocation, Parameter, Resource, Text, array, c_string, choice,
    entry_points, flags, give, give_if_wanted, last_error, optional_array, output, required_text,
    text,
};
use plinth_boundary::{Api, Slots, conversions};
pub use plinth_core::Call;
use plinth_core::{Error, IpcHandle, Result, Timeout};

pub use self::chain::{Chain, Desc, Query};
pub use self::listing::Listing;

pub struct LevelZero;

pub type Handle<T> = plinth_boundary::Handle<LevelZero, T>;
pub type NewHandle<T> = plinth_boundary::NewHandle<LevelZero, T>;
pub type Closing<T> = plinth_boundary::Closing<LevelZero, T>;
pub type Foreign<T> = plinth_boundary::Foreign<LevelZero, T>;

impl Api for LevelZero {
    type Error = Error;
    const NAME: &str = "Level Zero";

    fn result_name(code: ze_result_t) -> Option<&'static str> {
        result_name(code)
    }

    fn code(error: &Error) -> ze_result_t {
        results::code(error.kind())
    }

    #[inline]
    fn slots() -> &'static Slots {
        static SLOTS: Slots = Slots::new(|| *crate::tables::HANDLE_HEADER);
        &SLOTS
    }
}

/// What [`entry_points!`] needs.
pub(crate) mod declarations {
    pub use plinth_abi::{function, signature};

    pub use super::LevelZero as Api;

    /// A function only returns its code.
    macro_rules! reply {
        ($function:ident) => {
            ()
        };
    }
    pub(crate) use reply;
}

/// Lists `opaque C type => Rust type, "its name"`, then how to get its core object if it has one.
macro_rules! resources {
    ($($opaque:ty => $resource:ty, $name:literal $(, |$it:ident| $object:expr)?;)+) => {$(
        impl Resource<LevelZero> for $resource {
            type Opaque = $opaque;
            const NAME: &'static &'static str = &$name;
            $(#[inline]
            fn object(&self) -> Option<&std::sync::Arc<plinth_core::Object>> {
                let $it = self;
                Some($object)
            })?
        }
    )+};
}
pub(crate) use resources;

resources! {
    _ze_context_handle_t => plinth_core::Context, "a context", |it| &it.object;
    _ze_fence_handle_t => plinth_core::Fence, "a fence", |it| it.object();
    _ze_image_handle_t => plinth_core::Image, "an image", |it| &it.object;
    _ze_sampler_handle_t => plinth_core::Sampler, "a sampler", |it| &it.object;
    _ze_physical_mem_handle_t => plinth_core::PhysicalMemory, "physical memory", |it| &it.object;
}

conversions! {
    <> LevelZero: u64 => Timeout = |it| if it == u64::MAX { Timeout::Never } else { Timeout::Nanoseconds(it) };
    <> LevelZero: ze_group_count_t => [u32; 3] = |it| [it.groupCountX, it.groupCountY, it.groupCountZ];
    <> LevelZero: ze_group_size_t => [u32; 3] = |it| [it.groupSizeX, it.groupSizeY, it.groupSizeZ];
    <> LevelZero: zes_uuid_t => [u8; 16] = |it| it.id;
    <> LevelZero: ze_ipc_mem_handle_t => IpcHandle = |it| IpcHandle(it.data.map(|byte| byte as u8));
    <> LevelZero: ze_ipc_event_pool_handle_t => IpcHandle = |it| IpcHandle(it.data.map(|byte| byte as u8));
    <> LevelZero: ze_host_function_callback_t => ze_host_function_callback_t = |it| it;
}

/// An x, a y and a z.
impl<Rest> Parameter<LevelZero, (u32, (u32, (u32, Rest)))> for [u32; 3] {
    type Rest = Rest;
    unsafe fn take(
        (x, (y, (z, rest))): (u32, (u32, (u32, Rest))),
        _: Invocation,
    ) -> Result<(Self, Rest)> {
        Ok(([x, y, z], rest))
    }
}
