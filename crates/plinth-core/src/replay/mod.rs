//! Replaying a closed list as graphs, on a device that has them.
//!
//! A list is cut into [runs](run) of commands that the device can do with no help from the host. Each
//! run becomes one command that starts a graph, followed by commands that signal and reset its
//! events. No program can tell that from running the commands themselves.

mod build;
mod run;

use std::sync::Arc;

use self::run::Run;
use crate::Result;
use crate::command::Command;
use crate::context::Context;
use crate::device::{DeviceId, Engine, Graph, Graphs};
use crate::platform::Conditions;
use crate::stream::start_on;

pub(crate) type Commands = Arc<[Arc<Command>]>;

/// A graph, and the commands that it was made of, which own what it uses.
pub(crate) struct Bundle {
    graph: Arc<dyn Graph>,
    pub commands: Vec<Arc<Command>>,
    context: Arc<Context>,
    /// Those that its kernels were compiled for.
    conditions: Conditions,
}

impl Bundle {
    pub fn start(&self, engine: &mut dyn Engine) -> Result<()> {
        if self.conditions != self.context.platform.conditions() {
            return self.commands.iter().try_for_each(|it| start_on(engine, &it.action));
        }
        // SAFETY: the commands hold what the graph's operations name.
        unsafe { engine.start_graph(&*self.graph) }
    }
}

/// A closed list's commands, and what is submitted in their place.
pub(crate) struct Replay {
    commands: Commands,
    state: State,
}

enum State {
    /// Most lists run only once, and a graph costs more to make than its commands do to run.
    NeverRun,
    Wanted,
    Made(Commands, Conditions),
}

impl Replay {
    pub fn new(commands: Commands) -> Self {
        Self { commands, state: State::NeverRun }
    }

    pub fn commands(&self) -> &Commands {
        &self.commands
    }

    /// The commands, for a change that the graphs would not have.
    pub fn commands_mut(&mut self) -> &mut [Arc<Command>] {
        self.state = State::NeverRun;
        Arc::make_mut(&mut self.commands)
    }

    /// Has the next call of [`next`](Self::next) make the graphs, even if it is the first.
    pub fn expect_many_runs(&mut self) {
        if matches!(self.state, State::NeverRun) {
            self.state = State::Wanted;
        }
    }

    /// The commands for the list's next run. If it `is_relaxed`, only the declared order is kept.
    pub fn next(&mut self, context: &Arc<Context>, device: DeviceId, is_relaxed: bool) -> Commands {
        let conditions = context.platform.conditions();
        match (&self.state, context.platform.device(device).graphs()) {
            (State::Made(made, old), _) if *old == conditions => made.clone(),
            (State::NeverRun, _) | (_, None) => {
                self.state = State::Wanted;
                self.commands.clone()
            }
            (_, Some(graphs)) => {
                let made = Maker { graphs, context, conditions, is_relaxed }.make(&self.commands);
                self.state = State::Made(made.clone(), conditions);
                made
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Maker<'a> {
    graphs: &'a dyn Graphs,
    context: &'a Arc<Context>,
    conditions: Conditions,
    is_relaxed: bool,
}

impl Maker<'_> {
    fn make(self, commands: &[Arc<Command>]) -> Commands {
        let (mut made, mut run) = (Vec::new(), Run::new(self));
        for command in commands {
            if !run.add(command) {
                std::mem::replace(&mut run, Run::new(self)).finish(&mut made);
                if !run.add(command) {
                    made.push(command.clone());
                }
            }
        }
        run.finish(&mut made);
        made.into()
    }
}
