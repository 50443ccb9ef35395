//! A source's device code: from clang's unoptimised IR to the bundle that the host pass embeds.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;

use plinth_spirv::bundle::{self, Bundle};
use plinth_spirv::{Program, Source};

use super::build::{self, Build};
use super::error::Error;
use super::invocation::{Goal, Invocation, Language, PTX};
use super::linking;
use super::tolerance::Tolerance;

pub struct DeviceCode {
    pub bundle: Bundle,
    pub program: Program,
    /// The options that made clang accept the source, which the host pass needs too.
    pub tolerance: Vec<OsString>,
}

/// Clang refuses the host's `long double` in device code. After this error the type becomes
/// `double`, as with nvcc.
const LONG_DOUBLE_REFUSED: &str = "requires 128 bit size";

struct Ir {
    bitcode: Vec<u8>,
    tolerance: Vec<OsString>,
    narrow_long_double: bool,
    /// See [`Tolerance::dynamic_initialiser`].
    dynamic_initialiser: Option<String>,
}

fn bundled(
    invocation: &Invocation,
    source: &Path,
    words: Result<Vec<u32>, plinth_source::Error>,
) -> Result<(Bundle, Program), Error> {
    let refused = |place: String, cause: String| Error::DeviceCode { place, cause };
    let file = || source.display().to_string();
    let words = words.map_err(|error| {
        refused(error.position().map_or_else(file, ToString::to_string), error.to_string())
    })?;
    let bundle = Bundle {
        spirv: words.into_iter().flat_map(u32::to_le_bytes).collect(),
        relocatable: invocation.relocatable,
        fast_maths: invocation.fast_maths,
        finite_maths: invocation.finite_maths,
        architecture: None,
    };
    // This finds now what would otherwise fail only when a kernel is launched.
    let program = Program::build(&[Source::new(&bundle.spirv[..])]);
    let program = program.map_err(|error| refused(file(), error.to_string()))?;
    if let Some(cause) = linking::undefined(&program).filter(|_| !invocation.relocatable) {
        let advice = "If another file does, compile both with -rdc=true or -fgpu-rdc";
        return Err(refused(file(), format!("{cause}, which this file does not define. {advice}")));
    }
    Ok((bundle, program))
}

/// Writes a file of device code alone.
pub fn write(invocation: &Invocation, code: &Bundle, output: &Path) -> Result<(), Error> {
    match invocation.device_code_extension {
        PTX => build::write(output, bundle::to_text(&code.to_bytes())),
        _ => build::write(output, code.to_bytes()),
    }
}

pub fn from_ptx(invocation: &Invocation, source: &Path) -> Result<(), Error> {
    if invocation.goal != Goal::DeviceCode || invocation.device_code_extension == PTX {
        let reason = "a file of PTX can only be made into one to load, with -cubin or -fatbin";
        return Err(Error::Refused { option: source.display().to_string(), reason });
    }
    let name = Path::new(source.file_name().unwrap_or_default());
    let output = invocation.output_or(name.with_extension(invocation.device_code_extension));
    let bytes = std::fs::read(source).map_err(Error::at(source))?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
    if let Some(Ok(bundle)) = bundle::from_text(text) {
        return build::write(&output, bundle);
    }
    let mut unit = DefaultHasher::new();
    text.hash(&mut unit);
    let (relocatable, unit) = (invocation.relocatable, unit.finish());
    let options = plinth_source::Options { relocatable, unit, nvidia: true, ..Default::default() };
    let words = plinth_source::translate_ptx(text, &source.display().to_string(), &options);
    write(invocation, &bundled(invocation, source, words)?.0, &output)
}

impl Build<'_> {
    pub fn device_code(&self, source: &Path, language: Language) -> Result<DeviceCode, Error> {
        let Ir { bitcode, tolerance, narrow_long_double, dynamic_initialiser } =
            self.device_ir(source, language)?;
        let (invocation, maths) = (self.invocation, self.invocation.maths);
        let options = plinth_source::Options {
            language: plinth_source::Language::Hip,
            relocatable: invocation.relocatable,
            unit: self.clang.unit_id(source),
            nvidia: language == Language::Cuda,
            flush_denormals: maths.flush_denormals,
            approximate_division: maths.approximate_division,
            approximate_sqrt: maths.approximate_sqrt,
            narrow_long_double,
            describes_variables: invocation.describes_variables,
        };
        let architecture = (language == Language::Cuda).then_some(invocation.cuda_architecture);
        let words = plinth_source::translate(&bitcode, &options);
        if let (Err(plinth_source::Error::Llvm(_)), Some(place)) = (&words, dynamic_initialiser) {
            let cause = "device code cannot use a variable that is initialised at run time".into();
            return Err(Error::DeviceCode { place, cause });
        }
        let (bundle, program) = bundled(invocation, source, words)?;
        let bundle = Bundle { architecture, ..bundle };
        Ok(DeviceCode { bundle, program, tolerance })
    }

    fn device_ir(&self, source: &Path, language: Language) -> Result<Ir, Error> {
        let bitcode = self.scratch.join("device.bc");
        let mut tolerance = Tolerance::new(language, self.invocation.relocatable);
        let mut narrow_long_double = false;
        loop {
            let options = tolerance.options(self.scratch)?;
            let mut command = self.clang.device(source, language, &bitcode);
            command.args((!narrow_long_double).then_some("-Xclang=-mlong-double-128"));
            let tool = Path::new(command.get_program()).to_owned();
            let finished = command.args(&options).output().map_err(Error::at(&tool))?;
            let status = finished.status;
            let stderr = String::from_utf8_lossy(&finished.stderr);
            if !narrow_long_double && stderr.contains(LONG_DOUBLE_REFUSED) {
                narrow_long_double = true;
                continue;
            }
            if !status.success() && tolerance.learn(&stderr) {
                continue;
            }
            let _ = std::io::stderr().write_all(&finished.stderr);
            if !status.success() {
                return Err(Error::Tool { tool, status });
            }
            let bitcode = std::fs::read(&bitcode).map_err(Error::at(&bitcode))?;
            let dynamic_initialiser = tolerance.dynamic_initialiser();
            return Ok(Ir { bitcode, tolerance: options, narrow_long_double, dynamic_initialiser });
        }
    }
}
