//! Runs `plinth-clang`. Its source, `clang/main.cpp`, describes the messages.

use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use super::message::{read_list, write_list};
use super::{BuildOptions, Failure, Request};

/// The folder, in clang's memory, of the source and of its named headers.
const FOLDER: &str = "/<program>";

/// The source's name in diagnostics and in line information.
const SOURCE: &str = "<source>";

const PRELUDE: &str = "/<plinth>/prelude.h";

const ARGUMENTS: &[&str] = &[
    "-triple=spir64",
    "-xcl",
    // Built-in functions are declared as they are used. Reading all of them would take a second.
    "-fdeclare-opencl-builtins",
    "-include",
    PRELUDE,
    "-nostdsysteminc",
    "-nobuiltininc",
    "-D__OPENCL_VERSION__=300",
    // No optimiser runs. Without a level, clang would leave out the bodies of `inline` functions.
    "-O2",
    "-disable-lifetime-markers",
    "-relaxed-aliasing",
    "-cl-kernel-arg-info",
    "-debug-info-kind=limited",
    "-ferror-limit",
    "20",
    "-Wno-unknown-warning-option",
];

/// Errors that were warnings in the releases of clang which other OpenCL compilers are made from.
const TOLERATED: [&str; 3] = ["incompatible-pointer-types", "int-conversion", "implicit-int"];

pub struct Reply {
    pub log: String,
    /// Empty if there were errors.
    pub bitcode: Vec<u8>,
    /// Each path on disk that clang looked at, and whether something was there.
    pub paths: Vec<(PathBuf, bool)>,
}

/// `file` is what line information calls the source, if not [`SOURCE`].
pub fn run(
    request: &Request,
    options: &BuildOptions,
    file: Option<&str>,
) -> Result<Reply, Failure> {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(program);
    let (mut socket, mut child) = start(&PROGRAM).map_err(|error| {
        let program = PROGRAM.display();
        Failure::Unavailable(format!("cannot start the OpenCL C compiler {program}: {error}"))
    })?;
    let sent = socket.write_all(&message(request, options, file));
    let reply = sent.ok().and_then(|()| read_reply(socket));
    // The application may ignore `SIGCHLD` or reap children itself. There is then no status, so the
    // reply alone says whether clang succeeded.
    let status = child.wait().map_or(String::new(), |status| format!(" ({status})"));
    reply.ok_or_else(|| Failure::Build(format!("error: clang ended without a result{status}\n")))
}

/// In an installation, the driver is in `lib` and the command in `bin`. Anything else is cargo's
/// output, which uses the program that `scripts/setup` built.
fn program() -> PathBuf {
    let own = plinth_os::library::locate(program as *const () as usize);
    let own = own.and_then(|it| it.file.canonicalize().ok()).unwrap_or_default();
    let installed = own.ancestors().nth(2).unwrap_or(Path::new("/")).join("lib/plinth");
    let folder = match plinth_settings::cache_home() {
        Some(cache) if !installed.is_dir() => cache.join("plinth-build/opencl-clang"),
        _ => installed,
    };
    folder.join("plinth-clang")
}

fn start(program: &Path) -> io::Result<(UnixStream, Child)> {
    let (ours, theirs) = UnixStream::pair()?;
    let theirs = OwnedFd::from(theirs);
    let mut command = Command::new(program);
    // The libraries that the application preloads are not meant for clang.
    // Huge pages for its heap save it most of its page faults.
    command.env_clear().env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
    command.stdin(theirs.try_clone()?).stdout(theirs).stderr(Stdio::null());
    Ok((ours, command.spawn()?))
}

fn message(request: &Request, options: &BuildOptions, file: Option<&str>) -> Vec<u8> {
    let place = |name: &str| Path::new(FOLDER).join(name).into_os_string().into_vec();
    let names: Vec<_> = request.headers.iter().map(|(name, _)| place(name)).collect();
    let (source, text) = (place(SOURCE), without_byte_order_marks(request.text()));
    let mut files = vec![PRELUDE.as_bytes(), include_bytes!("prelude.h"), &source, &text];
    for (name, (_, text)) in names.iter().zip(request.headers) {
        files.extend([&name[..], text]);
    }
    let mut message = Vec::new();
    write_list(&mut message, &arguments(request, options, file));
    write_list(&mut message, &files);
    message
}

/// Programs join files, or put definitions before one, and clang allows a mark only at the start.
/// One that begins a string is meant.
fn without_byte_order_marks(text: &[u8]) -> Vec<u8> {
    const MARK: &str = "\u{feff}";
    let (mut kept, mut start) = (Vec::with_capacity(text.len()), 0);
    for at in memchr::memmem::find_iter(text, MARK).filter(|&at| !text[..at].ends_with(b"\"")) {
        kept.extend(&text[start..at]);
        start = at + MARK.len();
    }
    kept.extend(&text[start..]);
    kept
}

fn arguments(request: &Request, options: &BuildOptions, file: Option<&str>) -> Vec<String> {
    let mut arguments: Vec<String> = ARGUMENTS.iter().map(|&it| it.into()).collect();
    let enabled: String = request.extensions.iter().map(|name| format!(",+{name}")).collect();
    arguments.extend([
        format!("-cl-std=CL{}.{}", options.version.0, options.version.1),
        format!("-cl-ext=-all{enabled}"),
        format!("-fdebug-compilation-dir={FOLDER}"),
        format!("-fmacro-prefix-map={FOLDER}/="),
        format!("-I{FOLDER}"),
    ]);
    arguments.extend(file.map(|file| format!("-fdebug-prefix-map={FOLDER}/{SOURCE}={file}")));
    // Clang has macros only for the extensions that it knows, and only in some versions.
    let extensions = request.extensions.iter().filter(|name| name.starts_with("cl_"));
    arguments.extend(extensions.map(|name| format!("-D{name}=1")));
    if !options.clang.iter().any(|it| it == "-Werror") {
        arguments.extend(TOLERATED.map(|name| format!("-Wno-error={name}")));
    }
    arguments.extend(options.clang.iter().cloned());
    arguments.extend(["-I.".into(), format!("{FOLDER}/{SOURCE}")]);
    arguments
}

fn read_reply(socket: UnixStream) -> Option<Reply> {
    let mut reply = BufReader::new(socket);
    let [log, bitcode] = read_list(&mut reply)?.try_into().ok()?;
    let mut paths = Vec::new();
    for is_found in [true, false] {
        let list = read_list(&mut reply)?.into_iter();
        paths.extend(list.map(|path| (OsString::from_vec(path).into(), is_found)));
    }
    let log = String::from_utf8_lossy(&log).replace(&format!("{FOLDER}/"), "");
    Some(Reply { log, bitcode, paths })
}
