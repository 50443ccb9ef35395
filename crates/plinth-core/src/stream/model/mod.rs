//! The real streams, signals and waits, run under many schedules by shuttle, on the host and on a
//! card. A schedule in which no thread can go on fails, as does an assertion, and is printed.
//!
//! Every atomic access is sequentially consistent here, so weaker orderings are not put to the test.

mod device;

use std::sync::Arc;

use shuttle::scheduler::{PctScheduler, RandomScheduler};
use shuttle::{Config, MaxSteps, Runner, thread};

use self::device::{FAULT, Log, Logger};
use crate::*;

const SCHEDULES: usize = 1000;
const CALL: Call = Call::UNOBSERVED;
const NOW: Timeout = Timeout::Nanoseconds(0);

#[derive(Clone)]
struct Machine {
    platform: Arc<Platform>,
    context: Arc<Context>,
    device: DeviceId,
    log: Log,
}

impl Machine {
    fn new(is_host: bool) -> Self {
        let log = Log::default();
        let platform =
            Platform::new(vec![crate::LogicalDevice::whole(Logger::new(is_host, log.clone()))]);
        let device = platform.devices().next().unwrap();
        Self { context: Context::new(CALL, &platform, &[]), platform, device, log }
    }

    fn list(&self, synchronous: bool) -> Arc<List> {
        Arc::new(
            List::immediate(
                CALL,
                &self.context,
                self.device,
                Immediate { in_order: true, synchronous },
            )
            .unwrap(),
        )
    }

    fn log(&self) -> Vec<u8> {
        self.log.lock().clone()
    }
}

fn explore(scenario: fn(Machine)) {
    let mut config = Config::new();
    // An unfair schedule may let a poller run for ever, which proves nothing.
    config.max_steps = MaxSteps::ContinueAfter(20_000);
    config.stack_size = 1 << 18;
    config.silence_warnings = true;
    for is_host in [true, false] {
        let run = move || scenario(Machine::new(is_host));
        let mut fair = config.clone();
        fair.max_steps = MaxSteps::FailAfter(200_000);
        Runner::new(RandomScheduler::new_from_seed(1, SCHEDULES), fair).run(run);
        Runner::new(PctScheduler::new_from_seed(1, 3, SCHEDULES), config.clone()).run(run);
    }
}

fn event(machine: &Machine, counter_based: bool) -> Arc<Event> {
    Event::new(CALL, &machine.context, EventKind { timed: false, counter_based })
}

fn fill(list: &List, byte: u8, wait: Option<&Arc<Event>>, signal: Option<&Arc<Event>>) {
    let events =
        Dependencies { waits: wait.into_iter().cloned().collect(), signal: signal.cloned() };
    list.append(CALL, list.fill(CALL, 1, 1, &[byte]).unwrap().with(events)).unwrap();
}

fn finish(list: &List) {
    assert_eq!(list.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
}

#[test]
fn a_chain_of_events_orders_lists_whoever_submits_first() {
    explore(|machine| {
        let (first, second) = (machine.list(false), machine.list(false));
        let (gate, between) = (event(&machine, false), event(&machine, false));
        let (its_gate, its_between) = (gate.clone(), between.clone());
        thread::spawn(move || fill(&first, 1, Some(&its_gate), Some(&its_between)));
        thread::spawn(move || gate.signal(CALL).unwrap());
        fill(&second, 2, Some(&between), None);
        fill(&second, 3, None, None);
        finish(&second);
        assert_eq!(machine.log(), [1, 2, 3]);
    });
}

#[test]
fn every_waiter_wakes_and_finds_its_own_work_done() {
    explore(with::<false>);
    explore(with::<true>);
    fn with<const SYNCHRONOUS: bool>(machine: Machine) {
        let list = machine.list(SYNCHRONOUS);
        for byte in 1..=3 {
            let (list, machine) = (list.clone(), machine.clone());
            thread::spawn(move || {
                fill(&list, byte, None, None);
                if !SYNCHRONOUS {
                    finish(&list);
                }
                assert_eq!(machine.log().iter().filter(|&&it| it == byte).count(), 1);
            });
        }
    }
}

#[test]
fn a_list_and_its_event_agree_whichever_is_waited_for() {
    explore(|machine| {
        let (list, done) = (machine.list(false), event(&machine, false));
        fill(&list, 1, None, Some(&done));
        let (its_list, its_event) = (list.clone(), done.clone());
        thread::spawn(move || {
            finish(&its_list);
            assert_eq!(its_event.wait(CALL, NOW).unwrap(), Status::Done);
        });
        assert_eq!(done.wait(CALL, Timeout::Never).unwrap(), Status::Done);
        assert_eq!(list.synchronize(CALL, NOW).unwrap(), Status::Done);
    });
}

#[test]
fn a_reset_after_the_work_is_known_to_be_over_lasts() {
    explore(|machine| {
        let (first, second, between) =
            (machine.list(false), machine.list(false), event(&machine, false));
        fill(&first, 1, None, Some(&between));
        fill(&second, 2, Some(&between), None);
        finish(&second);
        between.reset(CALL).unwrap();
        finish(&first);
        assert_eq!(between.wait(CALL, NOW).unwrap(), Status::NotReady);
    });
}

#[test]
fn a_wait_for_a_counter_is_for_the_signal_that_was_the_latest() {
    explore(|machine| {
        let (first, second) = (machine.list(false), machine.list(false));
        let (counter, gate) = (event(&machine, true), event(&machine, false));
        fill(&first, 1, None, Some(&counter));
        fill(&second, 2, Some(&counter), None);
        fill(&first, 3, Some(&gate), Some(&counter));
        finish(&second);
        gate.signal(CALL).unwrap();
        assert_eq!(counter.wait(CALL, Timeout::Never).unwrap(), Status::Done);
        assert_eq!(machine.log(), [1, 2, 3]);
    });
}

#[test]
fn a_fault_ends_every_wait_behind_it_and_is_reported_by_each() {
    explore(|machine| {
        let (first, second, between) =
            (machine.list(false), machine.list(false), event(&machine, false));
        let (its_list, its_event) = (first.clone(), between.clone());
        thread::spawn(move || {
            fill(&its_list, FAULT, None, None);
            fill(&its_list, 1, None, Some(&its_event));
        });
        fill(&second, 2, Some(&between), None);
        assert!(second.synchronize(CALL, Timeout::Never).is_err());
        assert!(between.wait(CALL, Timeout::Never).is_err());
        assert!(machine.platform.status(machine.device).is_err());
        assert_eq!(machine.log(), []);
        drop(first);
    });
}

#[test]
fn a_wait_for_the_device_misses_no_list_while_another_thread_prunes_the_idle() {
    explore(|machine| {
        let list = machine.list(false);
        fill(&list, 1, None, None);
        finish(&list);
        let platform = machine.platform.clone();
        thread::spawn(move || drop(platform.streams.busy()));
        fill(&list, 2, None, None);
        machine.platform.synchronize(CALL, machine.device).unwrap();
        assert_eq!(list.synchronize(CALL, NOW).unwrap(), Status::Done);
    });
}

#[test]
fn freed_memory_goes_after_the_work_that_may_reach_it_and_no_later() {
    struct Memory(Log);
    impl Drop for Memory {
        fn drop(&mut self) {
            self.0.lock().push(0);
        }
    }
    explore(|machine| {
        let (list, never, id) = (machine.list(false), event(&machine, false), object::next_id());
        fill(&list, 1, None, None);
        fill(&list, 2, None, None);
        let waits = [never.clone()].into_iter().collect();
        list.append(CALL, Command::barrier().with(Dependencies { waits, signal: None })).unwrap();
        machine.platform.release_after_work(Memory(machine.log.clone()), id);
        machine.platform.settle(|_| false);
        assert_eq!(machine.log(), [1, 2, 0]);
        never.signal(CALL).unwrap();
    });
}
