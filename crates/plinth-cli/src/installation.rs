//! The tree that this command is a part of, found from the command's own place so that it can move.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

pub struct Installation {
    pub root: PathBuf,
}

impl Installation {
    pub fn find() -> Result<Self> {
        let command = std::env::current_exe().context("cannot tell where this command is")?;
        let root = command.ancestors().nth(2).unwrap_or("/".as_ref()).to_owned();
        let installation = Self { root };
        let driver = installation.driver();
        ensure!(
            driver.is_file(),
            "the driver {} is missing: `plinth` runs from the bin folder of an installation, \
             such as `make dist` builds, or through a symbolic link to it",
            driver.display()
        );
        Ok(installation)
    }

    pub fn driver(&self) -> PathBuf {
        self.root.join("lib/libze_plinth.so.1")
    }

    pub fn runtime(&self) -> PathBuf {
        self.root.join("lib/libplinth_hip.so")
    }

    pub fn preloaded_library(&self) -> PathBuf {
        self.root.join("lib/plinth/libplinth_preload.so")
    }

    /// The folder of the stock OpenCL loader that ships with Plinth.
    pub fn opencl_loader(&self) -> PathBuf {
        self.root.join("lib/plinth/opencl-loader")
    }

    /// The folder of a `libze_loader.so` that stands for whichever `libze_loader.so.1` a program finds.
    pub fn loader_alias(&self) -> PathBuf {
        self.root.join("lib/plinth/loader-alias")
    }

    /// The folder where the driver has the name of Intel's offline compiler.
    pub fn ocloc(&self) -> PathBuf {
        self.root.join("lib/plinth/ocloc")
    }

    /// The folder of the stock Level Zero loader that ships with Plinth.
    pub fn fallback_loader(&self) -> PathBuf {
        self.root.join("lib/plinth/loader")
    }
}
