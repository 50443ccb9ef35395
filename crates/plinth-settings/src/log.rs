//! Writes `tracing` events to standard error, a line each.
//!
//! `tracing-subscriber` formats into a thread-local buffer and panics once that is destroyed, but
//! programs call the driver from `atexit` handlers and thread destructors. This subscriber keeps no
//! state, and a closed standard error does not upset it.

use std::fmt::{Debug, Write as _};
use std::io::Write as _;
use std::time::Instant;

use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Metadata, Subscriber, span};

use crate::LogLevel;

/// Starts logging at the level that `PLINTH_LOG` asks for. Later calls do nothing.
pub fn start_logging() {
    let level = match crate::get().log {
        LogLevel::Off => return,
        LogLevel::Error => LevelFilter::ERROR,
        LogLevel::Warn => LevelFilter::WARN,
        LogLevel::Info => LevelFilter::INFO,
        LogLevel::Debug => LevelFilter::DEBUG,
        LogLevel::Trace => LevelFilter::TRACE,
    };
    // A Rust program that embeds the driver may have a subscriber already, which then gets the events.
    let _ = tracing::subscriber::set_global_default(Lines { level, start: Instant::now() });
}

struct Lines {
    level: LevelFilter,
    start: Instant,
}

impl Subscriber for Lines {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event() && *metadata.level() <= self.level
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(self.level)
    }

    fn event(&self, event: &Event<'_>) {
        let (level, target) = (event.metadata().level(), event.metadata().target());
        let seconds = self.start.elapsed().as_secs_f64();
        let mut line = format!("plinth {seconds:10.6} {level:5} {target}:");
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _ = match field.name() {
                "message" => write!(line, " {value:?}"),
                name => write!(line, " {name}={value:?}"),
            };
        });
        line.push('\n');
        let _ = std::io::stderr().write_all(line.as_bytes());
    }

    // Spans are never enabled, so there is nothing to keep for them.
    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}
