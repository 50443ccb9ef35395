//! Reads the device code that programs hand over: offload bundles, their text form, and PTX.

use std::process::Command;

use plinth_spirv::bundle::{self, Bundle};

use crate::error::{Error, Result, ensure, error};
use crate::installation;

/// Whether PTX is to be linked with other code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Linking {
    Alone,
    WithOthers,
}

pub fn from_file(bytes: &[u8], linking: Linking) -> Result<Vec<Bundle>> {
    if bytes.starts_with(bundle::MAGIC) {
        return Bundle::all_from_bytes(bytes).map_err(refusal);
    }
    let text = String::from_utf8_lossy(bytes);
    let text = text.split('\0').next().unwrap_or_default();
    let bytes = match bundle::from_text(text) {
        Some(bytes) => bytes.map_err(refusal)?,
        // Every module of PTX has this directive.
        None if text.contains(".version") => compile(text, linking)?,
        None => return Err(refusal(bundle::Error::NotABundle)),
    };
    Bundle::all_from_bytes(&bytes).map_err(refusal)
}

/// HIP gives no size with an image in memory.
///
/// # Safety
/// `start` points to a whole bundle, or to text that is followed by a control character.
pub unsafe fn from_memory(start: *const u8) -> Result<Vec<Bundle>> {
    let bytes = |offset, size| {
        let end = start.addr().checked_add(offset)?.checked_add(size)?;
        // SAFETY: guaranteed by the caller.
        let slice = || unsafe { std::slice::from_raw_parts(start.add(offset), size) };
        isize::try_from(end).is_ok().then(slice)
    };
    match Bundle::read(bytes) {
        Err(bundle::Error::NotABundle) => {
            let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
            let text = (0..).map_while(|offset| Some(bytes(offset, 1)?[0])).take_while(is_text);
            from_file(&Vec::from_iter(text), Linking::Alone)
        }
        outcome => outcome.map_err(refusal),
    }
}

/// This library has no compiler in it, so it runs the installation's.
fn compile(ptx: &str, linking: Linking) -> Result<Vec<u8>> {
    let failed = |cause| error!(OperatingSystem, "`plinth cc` cannot be run: {cause}");
    let scratch = tempfile::tempdir().map_err(failed)?;
    std::fs::write(scratch.path().join("module.ptx"), ptx).map_err(failed)?;
    let mut command = Command::new(installation::library_folder().join("../bin/plinth"));
    command.args(["cc", "--genco", "module.ptx", "-o", "module"]).current_dir(&scratch);
    let finished = command.args((linking == Linking::WithOthers).then_some("-fgpu-rdc")).output();
    let message = String::from_utf8_lossy(&finished.map_err(failed)?.stderr).into_owned();
    let output = scratch.path().join("module");
    ensure!(output.exists(), InvalidKernelFile, "{}", message.trim_end());
    std::fs::read(output).map_err(failed)
}

fn refusal(cause: bundle::Error) -> Error {
    match cause {
        bundle::Error::OtherHardware => error!(NoBinaryForGpu, "{cause}"),
        _ => error!(InvalidImage, "{cause}"),
    }
}
