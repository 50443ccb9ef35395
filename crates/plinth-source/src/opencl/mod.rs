//! Compiles OpenCL C to SPIR-V: clang's front end in a process of its own, then the writer.
//!
//! This runs inside other people's programs, on any number of threads. It prints nothing, leaves
//! nothing open, and keeps its results in the kernel cache.

mod cached;
mod clang;
mod extensions;
mod home;
mod message;
mod options;
mod words;

use std::time::SystemTime;

use plinth_cache::{Cache, Key};
use plinth_llvm::isolated;

use crate::{Error, Language, Options};
pub use extensions::EXTENSIONS;
pub use options::BuildOptions;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Request<'a> {
    pub source: &'a [u8],
    /// As given to `clBuildProgram` or `clCompileProgram`.
    pub options: &'a str,
    /// `clCompileProgram`'s named headers. Of two with one name, the first counts.
    pub headers: &'a [(String, Vec<u8>)],
    /// The device's `cl_*` extensions and `__opencl_c_*` features. Exactly these are enabled.
    pub extensions: &'a [&'a str],
    /// Whether the result will be linked. Undefined symbols are then imports and not errors, and
    /// functions and variables are exported.
    pub is_object: bool,
}

impl Request<'_> {
    /// Programs often count a string's terminator in its length.
    fn text(&self) -> &[u8] {
        &self.source[..self.source.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub spirv: Vec<u8>,
    /// The build flags that go with the module, such as those for fast maths.
    pub flags: String,
    /// Clang's warnings.
    pub log: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// What is wrong with the options.
    #[error("{0}")]
    Options(String),
    /// The build log, with clang's diagnostics.
    #[error("{0}")]
    Build(String),
    /// Why the compiler could not be started.
    #[error("{0}")]
    Unavailable(String),
}

/// Compiles a source, or finds the result in the user's cache.
pub fn compile(request: &Request) -> Result<Output, Failure> {
    compile_with(request, Cache::in_use())
}

/// The same with another cache, or with none.
pub fn compile_with(request: &Request, cache: Option<&Cache>) -> Result<Output, Failure> {
    let options = BuildOptions::parse(request.options).map_err(Failure::Options)?;
    isolated(|| find_or_build(request, &options, cache)).map_err(|error| match error {
        plinth_llvm::Error::Exhausted(_) => Failure::Unavailable(error.to_string()),
        _ => Failure::Build(format!("error: {error}\n")),
    })?
}

fn find_or_build(
    request: &Request,
    options: &BuildOptions,
    cache: Option<&Cache>,
) -> Result<Output, Failure> {
    let describes_variables = plinth_settings::get().debug.is_some();
    let file = home::file_of(request.text());
    let key = Key::of((env!("BUILD_IDENTITY"), request, &file, describes_variables));
    if let Some(output) = cache.and_then(|cache| cached::read(&cache.get(&key)?)) {
        return Ok(output);
    }
    let start = SystemTime::now();
    let reply = clang::run(request, options, file.as_deref())?;
    if reply.bitcode.is_empty() {
        return Err(Failure::Build(reply.log));
    }
    let settings = Options {
        language: Language::OpenCl { version: options.version },
        relocatable: request.is_object,
        unit: key.short(),
        describes_variables,
        ..Options::default()
    };
    let words = crate::translate_on_this_thread(&reply.bitcode, &settings)
        .map_err(|error| Failure::Build(reply.log.clone() + &diagnostic(&error)))?;
    let spirv = words.into_iter().flat_map(u32::to_le_bytes).collect();
    let output = Output { spirv, flags: options.flags.join(" "), log: reply.log };
    if let Some(cache) = cache
        && let Some(entry) = cached::entry(request, &output, &reply.paths, start)
    {
        cache.put(&key, &entry);
    }
    Ok(output)
}

/// An error of the writer's, in the form of clang's.
fn diagnostic(error: &Error) -> String {
    match error.position() {
        Some(position) => format!("{position}: error: {error}\n"),
        None => format!("error: {error}\n"),
    }
}
