//! Lists of the functions that an API implements.

use std::ffi::c_void;

/// An API function that Plinth answers.
pub struct EntryPoint {
    pub name: &'static str,
    pub address: fn() -> *const c_void,
}

/// Lists `cFunction => rust_function` pairs as a module's `ENTRY_POINTS`.
///
/// The calling crate's `boundary::declarations` has its `Api`, the modules `function` and
/// `signature` with an item for each C function, and a macro `reply!` for a function's
/// [`Reply`](crate::Reply).
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "each API has its own declarations")]
macro_rules! entry_points {
    ($($name:ident => $body:expr,)+) => {
        pub const ENTRY_POINTS: &[$crate::EntryPoint] = &[$({
            use crate::boundary::declarations as api;
            struct Name;
            impl $crate::Named for Name {
                type Api = api::Api;
                type Reply = api::reply!($name);
                const NAME: &str = api::function::$name.name;
                const PARAMETERS: &[&str] = api::function::$name.parameters;
            }
            $crate::EntryPoint {
                name: api::function::$name.name,
                address: || {
                    <api::signature::$name as $crate::Signature<Name, _, _>>::of($body)
                        as *const std::ffi::c_void
                },
            }
        }),+];
    };
}
