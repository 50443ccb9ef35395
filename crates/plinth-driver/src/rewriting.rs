//! Rewrites kernels for the HIP runtime, when that runs on another vendor's Level Zero driver.

use std::panic::catch_unwind;
use std::slice;
use std::sync::{Arc, Mutex};

use plinth_compiler::cache::Cache;
use plinth_compiler::{Error, vendor};
use plinth_spirv::bundle::{self, Bundle};
use plinth_spirv::vendor::{Outcome, Request, Rewrite};
use plinth_spirv::{Program, Source, invalid};

const _: Rewrite = plinthInternalRewrite;

#[unsafe(no_mangle)]
unsafe extern "C" fn plinthInternalRewrite(request: &Request) -> Outcome {
    crate::guest::silence_panics();
    // SAFETY: the runtime passes a whole bundle.
    let bundle = unsafe { slice::from_raw_parts(request.bundle, request.bundle_size) };
    let Request { digest, kernel, target, variant, .. } = *request;
    let rewrite = || {
        let program = read(bundle, digest)?;
        vendor::compile(&program, &program.kernels()[kernel], variant, &target, Cache::in_use())
    };
    let (outcome, reply) = match catch_unwind(rewrite) {
        Ok(Ok(rewritten)) => (Outcome::Rewritten, rewritten.to_bytes()),
        Ok(Err(Error::Unsupported(cause))) => (Outcome::Unsupported, cause.into()),
        Ok(Err(error)) => (Outcome::Failed, error.to_string().into()),
        Err(panic) => (Outcome::Failed, plinth_core::Error::from_panic(&*panic).to_string().into()),
    };
    // SAFETY: the function and its receiver are the runtime's own.
    unsafe { (request.reply)(request.receiver, reply.as_ptr(), reply.len()) };
    outcome
}

/// A module's kernels mostly come one after another, so the latest program is kept.
fn read(bytes: &[u8], digest: [u8; 32]) -> Result<Arc<Program>, Error> {
    static LATEST: Mutex<Option<([u8; 32], Arc<Program>)>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    if let Some((_, program)) = latest.as_ref().filter(|it| it.0 == digest) {
        return Ok(Arc::clone(program));
    }
    let images = Bundle::all_from_bytes(bytes).map_err(|error| invalid!("{error}"))?;
    let flags = bundle::common_flags(&images);
    let source = |image: Bundle| Source { flags: flags.clone(), ..Source::new(image.spirv) };
    let program = Arc::new(Program::build(&Vec::from_iter(images.into_iter().map(source)))?);
    *latest = Some((digest, Arc::clone(&program)));
    Ok(program)
}
