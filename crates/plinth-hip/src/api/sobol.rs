//! The direction vectors of Sobol's sequence, from Joe and Kuo's parameters. See `random/sobol.h`.

use std::sync::LazyLock;

use sobol::Sobol;
use sobol::params::JoeKuoD6;

const DIMENSIONS: usize = 20_000;

/// The vectors of 32 or of 64 bits, with that many for each dimension.
#[unsafe(no_mangle)]
extern "C" fn __plinth_sobol_directions(bits: u32) -> *const std::ffi::c_void {
    static NARROW: LazyLock<Vec<u32>> = LazyLock::new(|| {
        Sobol::<u32>::init_direction_vals(DIMENSIONS, 32, &JoeKuoD6::extended()).concat()
    });
    static WIDE: LazyLock<Vec<u64>> = LazyLock::new(|| {
        Sobol::<u64>::init_direction_vals(DIMENSIONS, 64, &JoeKuoD6::extended()).concat()
    });
    if bits == u32::BITS { NARROW.as_ptr().cast() } else { WIDE.as_ptr().cast() }
}
