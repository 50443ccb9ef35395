//! hipRTC's compiler, which is this installation's `plinth cc`.

use std::ffi::{CString, OsString};
use std::fmt::Write as _;
use std::io;
use std::path::Path;
use std::process::Command;

use regex_lite::Regex;

use crate::installation;

/// Each name expression initialises a generated pointer variable, whose name has this prefix.
const NAME_VARIABLE: &str = "__hiprtc_name_";

#[derive(Clone, Copy)]
pub enum Dialect {
    Hip,
    Cuda,
}

impl Dialect {
    fn options(self) -> &'static str {
        match self {
            Self::Hip => "-D__HIPCC_RTC__ -include hip/hip_runtime.h -include hip/hip_fp16.h -I",
            // The toolkit's own headers must get the real `stdint.h`, and not a program's stand-in.
            Self::Cuda => "-xcu -D__CUDACC_RTC__ -idirafter",
        }
    }
}

#[derive(Default)]
pub struct Program {
    pub name: String,
    pub source: String,
    /// Each with its name.
    pub headers: Vec<(String, String)>,
    pub expressions: Vec<String>,
    pub log: Vec<u8>,
    pub compiled: Option<Compiled>,
}

pub struct Compiled {
    pub code: Vec<u8>,
    /// The symbol of each name expression.
    pub names: Vec<CString>,
}

impl Program {
    /// Fills `log`, and `compiled` if all goes well.
    pub fn compile(&mut self, dialect: Dialect, options: &[OsString]) {
        self.log.clear();
        self.compiled = self.try_compile(dialect, options).unwrap_or_else(|error| {
            self.log.extend(format!("hipRTC cannot run `plinth cc`: {error}\n").bytes());
            None
        });
    }

    fn try_compile(
        &mut self,
        dialect: Dialect,
        options: &[OsString],
    ) -> io::Result<Option<Compiled>> {
        let scratch = tempfile::tempdir()?;
        // The folder is deep enough to hold a header whose name climbs out of it.
        let depth = self.headers.iter().map(|it| it.0.matches("..").count()).max().unwrap_or(0);
        let headers = scratch.path().join("include/".repeat(depth + 1));
        for (name, text) in &self.headers {
            if Path::new(name).is_absolute() {
                return Err(io::Error::other(format!("the header name {name:?} is absolute")));
            }
            let path = headers.join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(&headers))?;
            std::fs::write(path, text)?;
        }
        // Naming a template's kernel on the host is also what instantiates it for the device.
        let mut text = format!("#line 1 {:?}\n{}\n", self.name, self.source);
        let (defaults, options): (Vec<_>, Vec<_>) =
            options.iter().partition(|it| is_default_device(it));
        if !defaults.is_empty() {
            const PRAGMA: &str = "#pragma clang force_cuda_host_device";
            text = format!("{PRAGMA} begin\n{text}\n{PRAGMA} end\n");
        }
        if matches!(dialect, Dialect::Cuda) {
            text.insert_str(0, &own_names(&self.source));
        }
        for (index, expression) in self.expressions.iter().enumerate() {
            let _ = writeln!(
                text,
                "extern \"C\" {{ void *{NAME_VARIABLE}{index} = (void *)({expression}); }}"
            );
        }
        let (source, output) = (scratch.path().join("program.hip"), scratch.path().join("output"));
        std::fs::write(&source, text)?;

        let mut run = |stage: &str| -> io::Result<Option<Vec<u8>>> {
            let mut command = Command::new(installation::library_folder().join("../bin/plinth"));
            command.args(["cc", stage]).args(dialect.options().split(' ')).arg(&headers);
            command.arg("-iquote").arg(&headers).args(&options);
            let finished = command.arg(&source).arg("-o").arg(&output).output()?;
            self.log.extend(finished.stderr);
            finished.status.success().then(|| std::fs::read(&output)).transpose()
        };
        let Some(code) = run("--genco")? else { return Ok(None) };
        if self.expressions.is_empty() {
            return Ok(Some(Compiled { code, names: Vec::new() }));
        }
        let Some(assembly) = run("-S")? else { return Ok(None) };
        let assembly = String::from_utf8_lossy(&assembly);
        let names = (0..self.expressions.len()).map(|index| lowered_name(&assembly, index));
        Ok(names.collect::<Option<_>>().map(|names| Compiled { code, names }))
    }
}

/// NVRTC has no standard headers, so a source may define their names in its own way. This gives macros
/// that keep those apart from the real ones, which the toolkit's headers have brought.
fn own_names(source: &str) -> String {
    let definition = Regex::new(
        r"\btypedef[\w\s]+\b(u?int\w+_t)\s*;|\busing\s+(u?int\w+_t)\s*=|\bnamespace\s+(std)\s*\{",
    );
    let definition = definition.expect("it is valid");
    let names = definition.captures_iter(source).map(|it| it.extract::<1>().1[0]);
    // A source that includes others may be adding to the real namespace.
    let names = names.filter(|&name| name != "std" || !source.contains("#include"));
    names.map(|name| format!("#define {name} __nvrtc_{name}\n")).collect()
}

/// Whether an option is NVRTC's for functions that need no `__device__`.
fn is_default_device(option: &OsString) -> bool {
    let name = option.to_str().map(|it| it.trim_start_matches('-'));
    matches!(name, Some("default-device" | "device-as-default-execution-space"))
}

/// Reads the mangled name from the host's assembly, where kernels and variables have the same
/// symbols as on the device.
fn lowered_name(assembly: &str, index: usize) -> Option<CString> {
    let (_, after) = assembly.split_once(&format!("\n{NAME_VARIABLE}{index}:"))?;
    CString::new(after.split_once(".quad")?.1.split_whitespace().next()?).ok()
}
