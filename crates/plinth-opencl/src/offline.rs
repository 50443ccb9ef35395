//! The commands of Intel's offline compiler, `ocloc`, through which SYCL's kernel compiler turns
//! OpenCL C into SPIR-V and asks what the language has. The device that they name makes no difference.

use plinth_source::opencl::{self, Failure, Request};

use crate::extensions;

const BUILD_FAILURE: i32 = -11;
pub const INVALID_COMMAND_LINE: i32 = -5150;
const INVALID_FILE: i32 = -5151;

/// A name and its contents.
pub type File = (String, Vec<u8>);

/// Runs a command line that starts with the program's name. Gives its status and the files it makes.
pub fn invoke(arguments: &[String], sources: &[File], headers: &[File]) -> (i32, Vec<File>) {
    let (status, log, module) = match run(arguments, sources, headers) {
        Ok((log, module)) => (0, log, module),
        Err((status, log)) => (status, log, None),
    };
    (status, module.into_iter().chain([("stdout.log".into(), log.into_bytes())]).collect())
}

fn run(
    arguments: &[String],
    sources: &[File],
    headers: &[File],
) -> Result<(String, Option<File>), (i32, String)> {
    let refuse = |what: &str| {
        (
            INVALID_COMMAND_LINE,
            format!("Plinth's ocloc answers queries and makes SPIR-V, and {what}"),
        )
    };
    let (mut is_query, mut is_spirv_only, mut file, mut options) = (false, false, "", "");
    let mut words = arguments.iter().skip(1).map(String::as_str);
    while let Some(word) = words.next() {
        let mut value = || words.next().ok_or_else(|| refuse(&format!("{word} needs a value")));
        match word {
            "compile" | "-q" => {}
            "query" => is_query = true,
            "-spv_only" => is_spirv_only = true,
            "-file" => file = value()?,
            "-options" => options = value()?,
            // SYCL enables the devices' extensions through the second, and they all are anyway.
            "-device" | "-internal_options" => drop(value()?),
            _ => {
                let answer = query(word).filter(|_| is_query);
                return Ok((answer.ok_or_else(|| refuse(&format!("does not know {word}")))?, None));
            }
        }
    }
    if !is_spirv_only {
        return Err(refuse("needs -spv_only"));
    }
    let (_, source) = (sources.iter().find(|(name, _)| name == file))
        .ok_or_else(|| (INVALID_FILE, format!("no source called `{file}` was given")))?;
    let extensions = Vec::from_iter(extensions::all(Default::default()));
    let request = Request { source, options, headers, extensions: &extensions, is_object: false };
    match opencl::compile(&request) {
        Ok(output) => {
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            Ok((output.log, Some((format!("{stem}.spv"), output.spirv))))
        }
        Err(Failure::Options(log)) => Err((INVALID_COMMAND_LINE, log)),
        Err(Failure::Build(log) | Failure::Unavailable(log)) => Err((BUILD_FAILURE, log)),
    }
}

fn query(name: &str) -> Option<String> {
    Some(match name {
        "CL_DEVICE_EXTENSIONS" => extensions::text(Default::default()),
        "CL_DEVICE_EXTENSIONS_WITH_VERSION" => {
            listing(extensions::with_versions(Default::default()))
        }
        "CL_DEVICE_OPENCL_C_ALL_VERSIONS" => listing(extensions::language_versions()),
        "CL_DEVICE_OPENCL_C_FEATURES" => listing(extensions::features(Default::default())),
        "CL_DEVICE_PROFILE" => "FULL_PROFILE".into(),
        _ => return None,
    })
}

/// Each entry is `NAME:MAJOR.MINOR.PATCH` and a space.
fn listing(entries: impl IntoIterator<Item = (&'static str, u32)>) -> String {
    let entry = |(name, version): (&str, u32)| {
        let quote = if name.contains(' ') { "\"" } else { "" };
        let (major, minor, patch) = (version >> 22, version >> 12 & 0x3ff, version & 0xfff);
        format!("{quote}{name}{quote}:{major}.{minor}.{patch} ")
    };
    entries.into_iter().map(entry).collect()
}
