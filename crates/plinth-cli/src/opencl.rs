//! Lists Plinth with an OpenCL loader, beside the platforms that the loader would list anyway.
//!
//! Khronos's loader takes further drivers from `OCL_ICD_FILENAMES`. ocl-icd reads only one folder of
//! `.icd` files, so it is given one that names Plinth and the others too.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use object::read::elf::{Dyn, ElfFile64};
use object::{Endianness, elf};
pub use plinth_settings::opencl::VENDORS;
use plinth_settings::opencl::{FOLDER, libraries_in, named, usual_folders};

use crate::loader;

pub const LOADER: &str = "libOpenCL.so.1";

/// The loader on the library path that this process started with.
pub fn installed_loader() -> Option<PathBuf> {
    let library = loader::open(LOADER.as_ref()).ok()?;
    // SAFETY: the symbol is only taken as an address.
    let function = *unsafe { library.get::<*const ()>(b"clGetPlatformIDs") }.ok()?;
    Some(plinth_os::library::locate(function.addr())?.file)
}

/// The value of `OCL_ICD_VENDORS` that lists `driver` and all that the loader of `program` lists.
pub fn vendors(driver: &Path, program: Option<&OsStr>) -> io::Result<OsString> {
    let mut libraries = BTreeSet::from([driver.as_os_str().to_owned()]);
    let given = named(VENDORS);
    let is_ours =
        |value: &PathBuf| value == driver || lists_folder().is_some_and(|it| value.starts_with(it));
    libraries.extend(given.iter().flat_map(|it| libraries_in(it)));
    if given.as_ref().is_none_or(is_ours) {
        let folders =
            named("OPENCL_VENDOR_PATH").map_or_else(|| default_folders(program), |it| vec![it]);
        libraries.extend(folders.iter().filter(|it| it.is_dir()).flat_map(|it| libraries_in(it)));
    }
    match libraries.len() {
        1 => Ok(driver.into()),
        _ => write_list(&libraries).map(Into::into),
    }
}

/// The folders of the system, and of each prefix that the program's loader may come from.
fn default_folders(program: Option<&OsStr>) -> Vec<PathBuf> {
    let program = program.and_then(locate);
    let mut libraries = program.as_deref().and_then(library_path_of).unwrap_or_default();
    libraries.extend(
        program.into_iter().chain(installed_loader()).filter_map(|it| Some(it.parent()?.into())),
    );
    let prefixes =
        libraries.iter().filter_map(|folder| Some(folder.canonicalize().ok()?.parent()?.into()));
    prefixes.map(|prefix: PathBuf| prefix.join(FOLDER)).chain(usual_folders()).collect()
}

/// The file that a command's name stands for.
fn locate(program: &OsStr) -> Option<PathBuf> {
    let folders = match program.as_bytes().contains(&b'/') {
        true => vec![PathBuf::new()],
        false => env::split_paths(&env::var_os("PATH")?).collect(),
    };
    folders.iter().map(|folder| folder.join(program)).find(|it| it.is_file())?.canonicalize().ok()
}

/// The folders in which a program asks for its libraries to be looked for.
fn library_path_of(program: &Path) -> Option<Vec<PathBuf>> {
    let data = object::ReadCache::new(fs::File::open(program).ok()?);
    let file = ElfFile64::<Endianness, _>::parse(&data).ok()?;
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let (entries, strings) = sections.dynamic(endian, &data).ok()??;
    let strings = sections.strings(endian, &data, strings).ok()?;
    let is_path = |tag| [elf::DT_RPATH, elf::DT_RUNPATH].contains(&tag);
    let paths = entries.iter().filter(|entry| entry.tag32(endian).is_some_and(is_path));
    let origin = program.parent()?;
    let folders = paths
        .filter_map(|entry| strings.get(entry.val32(endian)?).ok())
        .flat_map(|it| it.split(|&byte| byte == b':'));
    let resolve = |folder: &[u8]| {
        let folder = Path::new(OsStr::from_bytes(folder));
        folder.strip_prefix("$ORIGIN").map_or_else(|_| folder.into(), |rest| origin.join(rest))
    };
    Some(folders.map(resolve).collect())
}

fn lists_folder() -> Option<PathBuf> {
    Some(plinth_settings::cache_home()?.join("plinth-opencl-vendors"))
}

/// A folder with an `.icd` file for each library. It appears whole, since ranks start together.
fn write_list(libraries: &BTreeSet<OsString>) -> io::Result<PathBuf> {
    let lists =
        lists_folder().ok_or_else(|| io::Error::other("neither XDG_CACHE_HOME nor HOME is set"))?;
    let mut hasher = DefaultHasher::new();
    libraries.hash(&mut hasher);
    let folder = lists.join(format!("{:016x}", hasher.finish()));
    if !folder.is_dir() {
        fs::create_dir_all(&lists)?;
        let draft = tempfile::tempdir_in(&lists)?;
        for (index, library) in libraries.iter().enumerate() {
            fs::write(
                draft.path().join(format!("{index}.icd")),
                [library.as_bytes(), b"\n"].concat(),
            )?;
        }
        fs::rename(&draft, &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?;
    }
    Ok(folder)
}
