//! Which tools are on.

use std::sync::LazyLock;

use plinth_compiler::instrument::Checks;
use plinth_finding::{Kind, Kinds};

#[derive(Default)]
pub struct Options {
    pub kinds: Kinds,
    pub trace: bool,
    pub coverage: bool,
}

impl Options {
    pub fn read() -> &'static Result<Self, String> {
        static READ: LazyLock<Result<Options, String>> = LazyLock::new(|| {
            let settings = plinth_settings::get();
            let kinds = settings.check.as_deref().unwrap_or_default();
            if settings.trace && settings.journal.is_none() {
                return Err("PLINTH_TRACE needs PLINTH_JOURNAL; `plinth trace` sets both".into());
            }
            if settings.coverage && (settings.journal.is_none() || !kinds.is_empty()) {
                return Err(
                    "PLINTH_COVERAGE needs PLINTH_JOURNAL, and does not go with PLINTH_CHECK"
                        .into(),
                );
            }
            Ok(Options {
                kinds: kinds.parse().map_err(|error| format!("PLINTH_CHECK: {error}"))?,
                trace: settings.trace,
                coverage: settings.coverage,
            })
        });
        &READ
    }

    /// With a mistyped setting all tools are off, and the driver does not start.
    pub fn get() -> &'static Self {
        static OFF: LazyLock<Options> = LazyLock::new(Options::default);
        Self::read().as_ref().unwrap_or_else(|_| &OFF)
    }

    pub fn checks(&self) -> bool {
        !self.kinds.is_empty()
    }

    pub fn kernel_checks(&self) -> Option<Checks> {
        self.checks().then(|| Checks {
            races: looks_for(Kind::DataRace) || follows_commands(),
            uninitialised: looks_for(Kind::UnwrittenRead) || looks_for(Kind::AbsentLane),
            barriers: looks_for(Kind::BarrierDivergence) || looks_for(Kind::WrongMask),
        })
    }
}

/// Whether the bytes that each command touches are needed.
pub fn follows_commands() -> bool {
    looks_for(Kind::CommandRace) || looks_for(Kind::HostRace)
}

pub fn looks_for(kind: Kind) -> bool {
    Options::get().kinds.contains(kind)
}
