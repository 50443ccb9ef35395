//! Ordering on a device with queues of its own, without needing one.

mod card;
mod replay;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use card::{Card, Request};
use plinth_core::device::{Access, MemoryKind};
use plinth_core::*;

const CALL: Call = Call::UNOBSERVED;
const NOW: Timeout = Timeout::Nanoseconds(0);
const A_WHILE: Timeout = Timeout::Nanoseconds(5_000_000);
/// Time for another thread to do what it should not.
const LONG: Duration = Duration::from_millis(100);

/// A card, the host's processor, and some of the card's memory.
struct Machine {
    card: Arc<Card>,
    host: Arc<Card>,
    ids: Vec<DeviceId>,
    context: Arc<Context>,
    memory: usize,
}

impl Machine {
    fn new() -> Self {
        let (card, host) = (Card::new(false), Card::new(true));
        let platform = Platform::new(
            [&card, &host].map(|it| plinth_core::LogicalDevice::whole(it.clone())).into(),
        );
        let (ids, context): (Vec<_>, _) =
            (platform.devices().collect(), Context::new(CALL, &platform, &[]));
        let memory = context.allocate(CALL, MemoryKind::Device, Some(ids[0]), 1, 0).unwrap();
        Self { card, host, ids, context, memory }
    }

    fn list_on(&self, device: usize) -> List {
        List::immediate(CALL, &self.context, self.ids[device], Immediate::default()).unwrap()
    }

    fn fill(&self, list: &List, byte: u8, wait: Option<&Arc<Event>>, signal: Option<&Arc<Event>>) {
        let events =
            Dependencies { waits: wait.into_iter().cloned().collect(), signal: signal.cloned() };
        list.append(CALL, list.fill(CALL, self.memory, 1, &[byte]).unwrap().with(events)).unwrap();
    }

    /// The card's requests but for the marks, which the watcher may add at any time.
    fn work(&self) -> Vec<Request> {
        self.card.requests().into_iter().filter(|&request| request != Request::Mark).collect()
    }
}

fn event(machine: &Machine) -> Arc<Event> {
    Event::new(CALL, &machine.context, EventKind::default())
}

fn after(event: &Arc<Event>) -> Dependencies {
    Dependencies { waits: [event.clone()].into_iter().collect(), signal: None }
}

/// Returns once a worker has begun a long command in `list`.
fn keep_busy(list: &List, signal: Option<&Arc<Event>>) {
    let (sender, begun) = mpsc::channel();
    let command = Command::call(move || {
        sender.send(()).unwrap();
        thread::sleep(LONG);
    });
    let events = Dependencies { signal: signal.cloned(), ..Dependencies::default() };
    list.append(CALL, command.with(events)).unwrap();
    begun.recv().unwrap();
}

#[test]
fn dependent_work_is_enqueued_at_once_and_waits_on_the_card() {
    let machine = Machine::new();
    let (first, second, between) = (machine.list_on(0), machine.list_on(0), event(&machine));
    machine.card.pause();
    machine.fill(&first, 1, None, Some(&between));
    machine.fill(&second, 2, Some(&between), None);
    assert_eq!(machine.work(), [Request::Fill(1), Request::Follow, Request::Fill(2)]);
    assert_eq!(between.wait(CALL, NOW).unwrap(), Status::NotReady);
    assert_eq!(second.synchronize(CALL, A_WHILE).unwrap(), Status::NotReady);
    machine.card.resume();
    assert_eq!(second.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
    assert_eq!(between.wait(CALL, NOW).unwrap(), Status::Done);
}

#[test]
fn the_card_never_gets_work_that_waits_for_the_host() {
    let machine = Machine::new();
    let (list, gate) = (machine.list_on(0), event(&machine));
    machine.fill(&list, 1, Some(&gate), None);
    machine.fill(&list, 2, None, None);
    assert_eq!(list.synchronize(CALL, A_WHILE).unwrap(), Status::NotReady);
    assert_eq!(machine.work(), []);
    gate.signal(CALL).unwrap();
    assert_eq!(list.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
    assert_eq!(machine.work(), [Request::Fill(1), Request::Fill(2)]);
}

#[test]
fn a_reset_is_not_undone_by_a_late_look_at_the_card() {
    let machine = Machine::new();
    let (first, second, between) = (machine.list_on(0), machine.list_on(0), event(&machine));
    for _ in 0..100 {
        machine.fill(&first, 1, None, Some(&between));
        machine.fill(&second, 2, Some(&between), None);
        assert_eq!(second.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
        between.reset(CALL).unwrap();
        assert_eq!(first.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
        assert_eq!(between.wait(CALL, NOW).unwrap(), Status::NotReady);
    }
}

#[test]
fn two_lists_can_pass_the_same_events_back_and_forth() {
    let machine = Machine::new();
    let (lists, events) =
        ([machine.list_on(0), machine.list_on(0)], [event(&machine), event(&machine)]);
    for (list, [own, other]) in lists.iter().zip([[0, 1], [1, 0]]) {
        for _ in 0..200 {
            machine.fill(list, 1, Some(&events[own]), None);
            list.append(CALL, Command::reset(events[own].clone()).unwrap()).unwrap();
            machine.fill(list, 2, None, Some(&events[other]));
        }
    }
    events[0].signal(CALL).unwrap();
    for list in &lists {
        assert_eq!(
            list.synchronize(CALL, Timeout::Nanoseconds(60_000_000_000)).unwrap(),
            Status::Done
        );
    }
    assert_eq!(
        events.map(|event| event.wait(CALL, NOW).unwrap()),
        [Status::Done, Status::NotReady]
    );
}

#[test]
fn the_hosts_lists_go_on_when_the_card_is_done_though_nobody_waits() {
    let machine = Machine::new();
    let (on_card, on_host, between) = (machine.list_on(0), machine.list_on(1), event(&machine));
    let (sender, receiver) = mpsc::channel();
    machine.card.pause();
    machine.fill(&on_card, 1, None, Some(&between));
    on_host
        .append(CALL, Command::call(move || sender.send(()).unwrap()).with(after(&between)))
        .unwrap();
    assert_eq!(on_host.synchronize(CALL, A_WHILE).unwrap(), Status::NotReady);
    assert!(receiver.try_recv().is_err());
    machine.card.resume();
    receiver.recv().unwrap();
}

#[test]
fn a_host_function_waits_for_the_card_without_blocking_the_submitter() {
    let machine = Machine::new();
    let (list, called) = (machine.list_on(0), Arc::new(AtomicBool::new(false)));
    let flag = called.clone();
    machine.card.pause();
    machine.fill(&list, 1, None, None);
    list.append(CALL, Command::call(move || flag.store(true, SeqCst))).unwrap();
    machine.fill(&list, 2, None, None);
    assert_eq!(list.synchronize(CALL, A_WHILE).unwrap(), Status::NotReady);
    assert_eq!((called.load(SeqCst), machine.work()), (false, vec![Request::Fill(1)]));
    machine.card.resume();
    assert_eq!(list.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
    assert!(called.load(SeqCst));
}

#[test]
fn a_host_function_waits_for_an_event_that_is_still_on_the_card() {
    let machine = Machine::new();
    let (first, second, between) = (machine.list_on(0), machine.list_on(0), event(&machine));
    let (sender, receiver) = mpsc::channel();
    machine.card.pause();
    machine.fill(&first, 1, None, Some(&between));
    second
        .append(CALL, Command::call(move || sender.send(()).unwrap()).with(after(&between)))
        .unwrap();
    assert!(receiver.recv_timeout(LONG).is_err());
    machine.card.resume();
    receiver.recv().unwrap();
}

#[test]
fn a_timed_event_spans_its_own_command() {
    let machine = Machine::new();
    let (list, timed) = (
        machine.list_on(0),
        Event::new(CALL, &machine.context, EventKind { timed: true, counter_based: false }),
    );
    machine.fill(&list, 1, None, None);
    machine.fill(&list, 2, None, Some(&timed));
    machine.fill(&list, 3, None, None);
    assert_eq!(timed.timestamps(CALL).unwrap(), Some(Timestamps { start: 1, end: 2 }));
}

#[test]
fn a_failure_on_the_card_ends_every_wait() {
    let machine = Machine::new();
    let (list, done) = (machine.list_on(0), event(&machine));
    machine.card.pause();
    machine.fill(&list, 1, None, Some(&done));
    machine.fill(&list, 2, None, None);
    machine.card.break_down();
    assert_eq!(list.synchronize(CALL, Timeout::Never).unwrap_err().kind(), ErrorKind::DeviceLost);
    assert_eq!(done.wait(CALL, Timeout::Never).unwrap_err().to_string(), "the card broke");
}

#[test]
fn the_host_leaves_a_cards_memory_to_the_card() {
    let machine = Machine::new();
    let on_host = machine.list_on(1);
    machine.fill(&on_host, 7, None, None);
    assert_eq!(on_host.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
    assert_eq!((machine.work(), machine.host.requests()), (vec![Request::Fill(7)], vec![]));
}

#[test]
fn an_export_waits_for_work_that_running_work_sets_going() {
    let machine = Machine::new();
    let (second, first, between) = (machine.list_on(1), machine.list_on(1), event(&machine));
    let write = Command::call(|| thread::sleep(LONG));
    second.append(CALL, write.with(after(&between))).unwrap();
    keep_busy(&first, Some(&between));
    machine.context.export(machine.memory).unwrap();
    assert_eq!(second.synchronize(CALL, NOW).unwrap(), Status::Done);
}

#[test]
fn memory_that_was_freed_under_running_work_can_be_allocated_again() {
    for device in 0..2 {
        let machine = Machine::new();
        let (list, most) = (machine.list_on(device), card::MEMORY as usize - 1);
        let allocate =
            || machine.context.allocate(CALL, MemoryKind::Device, None, most, 0).unwrap();
        let first = allocate();
        keep_busy(&list, None);
        machine.context.free(CALL, first, Release::Deferred).unwrap();
        assert!(machine.context.lookup(allocate()).is_some());
    }
}

#[test]
fn a_list_that_waits_holds_only_the_memory_that_its_work_may_reach() {
    for device in 0..2 {
        let machine = Machine::new();
        let (context, list, gate) = (&machine.context, machine.list_on(device), event(&machine));
        let most = card::MEMORY as usize - 1;
        let allocate = || context.allocate(CALL, MemoryKind::Device, None, most, 0);
        let free =
            |address: Result<_>| context.free(CALL, address.unwrap(), Release::Deferred).unwrap();
        let earlier = allocate();
        machine.fill(&list, 1, Some(&gate), None);
        free(earlier);
        list.append(CALL, Command::call(|| {})).unwrap();
        free(allocate());

        let reached = allocate();
        list.append(CALL, Command::call(|| {})).unwrap();
        list.append(CALL, Command::barrier().with(after(&event(&machine)))).unwrap();
        free(reached);
        assert_eq!(allocate().unwrap_err().kind(), ErrorKind::OutOfDeviceMemory);
        gate.signal(CALL).unwrap();
        free(allocate());
    }
}

#[test]
fn the_host_leaves_a_cards_mapped_pages_to_the_card() {
    let machine = Machine::new();
    let (context, on_host) = (&machine.context, machine.list_on(1));
    let size = context.page_size();
    let pages = PhysicalMemory::new(CALL, context, Some(machine.ids[0]), size).unwrap();
    let address = context.reserve(CALL, 0, size).unwrap();
    context.map(address, size, &pages, 0, Access::ReadWrite).unwrap();
    on_host.append(CALL, on_host.fill(CALL, address, 1, &[7]).unwrap()).unwrap();
    assert_eq!(on_host.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
    assert_eq!((machine.work(), machine.host.requests()), (vec![Request::Fill(7)], vec![]));
}

#[test]
fn a_burst_keeps_its_order_and_does_not_hold_up_the_thread_that_it_waits_for() {
    let machine = Machine::new();
    let (list, gate) = (machine.list_on(0), event(&machine));
    let bytes = || (0..10_000).map(|it| (it % 251) as u8);
    for (index, byte) in bytes().enumerate() {
        machine.fill(&list, byte, (index == 5000).then_some(&gate), None);
    }
    gate.signal(CALL).unwrap();
    assert_eq!(list.synchronize(CALL, Timeout::Never).unwrap(), Status::Done);
    assert!(machine.work().into_iter().eq(bytes().map(Request::Fill)));
}
