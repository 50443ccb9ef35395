//! The steps of a build: objects, and the link.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::clang::{Clang, run};
use super::error::Error;
use super::invocation::{Goal, Input, Invocation, Language};
use super::linking;

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    std::fs::write(path, contents).map_err(Error::at(path))
}

pub struct Build<'a> {
    pub invocation: &'a Invocation,
    pub clang: &'a Clang<'a>,
    pub scratch: &'a Path,
}

impl Build<'_> {
    pub fn output(&self, default: impl AsRef<Path>) -> PathBuf {
        self.invocation.output_or(default)
    }

    /// Makes one output from each source, by default named after it.
    pub fn each_source(
        &self,
        extension: &str,
        make: impl Fn(&Path, Language, &Path) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let sources: Vec<_> = self.invocation.sources().collect();
        if sources.is_empty() {
            return Err(Error::NoInput);
        }
        if sources.len() > 1 && self.invocation.output.is_some() {
            return Err(Error::OneOutput);
        }
        sources.into_iter().try_for_each(|(source, language)| {
            let name = Path::new(source.file_name().unwrap_or_default());
            make(source, language, &self.output(name.with_extension(extension)))
        })
    }

    /// The linker's arguments in their order, with each source replaced by its object.
    pub fn link_inputs(&self) -> Result<Vec<OsString>, Error> {
        let inputs = self.invocation.inputs.iter().enumerate();
        inputs
            .map(|(index, input)| match input {
                Input::Linker(argument) => Ok(argument.clone()),
                Input::Source(source, language) => {
                    let mut name = OsString::from(format!("{index}-"));
                    name.push(source.file_name().unwrap_or_default());
                    let object = self.scratch.join(name).with_extension("o");
                    self.object(source, *language, &object).map(|()| object.into())
                }
            })
            .collect()
    }

    pub fn object(&self, source: &Path, language: Language, output: &Path) -> Result<(), Error> {
        let mut command = self.clang.host(source, language);
        if language.has_device_code() {
            let (code, bundle) =
                (self.device_code(source, language)?, self.scratch.join("device.hipfb"));
            write(&bundle, code.bundle.to_bytes())?;
            command.args(["-Xclang", "-fcuda-include-gpubinary", "-Xclang"]).arg(bundle);
            command.args(&code.tolerance);
            if self.invocation.relocatable {
                // In a file, since it may be longer than an argument can be.
                let options = self.scratch.join("symbols.options");
                let text = format!(
                    "-D__PLINTH_SYMBOLS=R\"plinth({})plinth\"",
                    linking::host_symbols(&code.program)
                );
                write(&options, format!("'{text}'"))?;
                command.arg(OsString::from_iter(["@".as_ref(), options.as_os_str()]));
            }
        }
        let stage = if self.invocation.goal == Goal::Assembly { "-S" } else { "-c" };
        command.args([stage, "-o"]).arg(output);
        run(command)
    }

    pub fn link(&self, output: &Path) -> Result<(), Error> {
        let mut inputs = self.link_inputs()?;
        // The vendors' device links search an archive wherever it stands, so here it also comes last.
        let is_archive = |it: &&OsString| {
            Path::new(it).extension().is_some_and(|it| it == "a") && Path::new(it).is_file()
        };
        let archives = inputs.iter().filter(is_archive).filter(|_| self.invocation.relocatable);
        inputs.extend(archives.cloned().collect::<Vec<_>>());
        run(self.clang.link(&inputs, output))?;
        linking::check(output).inspect_err(|_| drop(std::fs::remove_file(output)))
    }

    /// The runtime does the linking, so the output is empty. A trial link shows which of the
    /// archives' members the program will have; if that fails, the real one will say why.
    pub fn device_link(&self, output: &Path) -> Result<(), Error> {
        let trial = self.scratch.join("trial");
        let mut command = self.clang.link(&self.link_inputs()?, &trial);
        command.args(["-no-pie", "-Wl,--unresolved-symbols=ignore-all,--strip-all"]);
        if command.output().is_ok_and(|finished| finished.status.success()) {
            linking::check(&trial)?;
        }
        self.object(Path::new("/dev/null"), Language::C, output)
    }
}
