//! Times arrays of 2^24 elements against the device's own copy and against dpnp, in one run.
//!
//! `cargo bench -p plinth [-- --alone] [WORKLOAD…]`; `--alone` leaves dpnp out. Each figure is the
//! best of several rounds, which alternate between the two. Every result is checked.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use plinth::{Array, Device, Random, Result};

const LEN: usize = 1 << 24;
const SIDE: usize = 1 << 12;
const PRODUCT_SIDE: usize = 1 << 10;
const ROUNDS: usize = 7;
/// No further round of a workload starts after this long.
const WORKLOAD_SECONDS: u64 = 20;
/// A round repeats a quick workload for this long before it waits, to spread the cost of the wait.
const ROUND_SECONDS: f64 = 0.02;

struct Workload {
    /// `peer.py` has one of the same name.
    name: &'static str,
    /// How many arrays' worth of memory it must read or write, if that is what limits it.
    traffic: Option<usize>,
    run: fn(&[Array<f32>; 3]) -> Result<Array<f32>>,
    /// The right result, from the same inputs.
    expected: fn(&[Vec<f32>; 3]) -> Vec<f32>,
}

fn total(terms: impl Iterator<Item = f32>) -> f32 {
    terms.map(f64::from).sum::<f64>() as f32
}

const WORKLOADS: &[Workload] = &[
    Workload {
        name: "expression",
        traffic: Some(4),
        run: |[a, b, c]| ((a * b + c) * 0.5 - a * c).eval(),
        expected: |[a, b, c]| (0..LEN).map(|i| (a[i] * b[i] + c[i]) * 0.5 - a[i] * c[i]).collect(),
    },
    Workload {
        name: "sum",
        traffic: Some(1),
        run: |[a, ..]| a.along([0]).sum(),
        expected: |[a, ..]| vec![total(a.iter().copied())],
    },
    Workload {
        name: "row-sums",
        traffic: Some(1),
        run: |[a, ..]| a.reshape([SIDE, SIDE])?.along([1]).sum(),
        expected: |[a, ..]| a.chunks(SIDE).map(|row| total(row.iter().copied())).collect(),
    },
    Workload {
        name: "column-sums",
        traffic: Some(1),
        run: |[a, ..]| a.reshape([SIDE, SIDE])?.along([0]).sum(),
        expected: |[a, ..]| {
            (0..SIDE).map(|j| total(a[j..].iter().step_by(SIDE).copied())).collect()
        },
    },
    Workload {
        name: "scan",
        traffic: Some(2),
        run: |[a, ..]| a.cumsum(0),
        expected: |[a, ..]| {
            let add = |sum: &mut f64, &x| {
                *sum += f64::from(x);
                Some(*sum as f32)
            };
            a.iter().scan(0.0, add).collect()
        },
    },
    Workload {
        name: "sort",
        traffic: None,
        run: |[a, ..]| a.sort(0),
        expected: |[a, ..]| {
            let mut sorted = a.clone();
            sorted.sort_unstable_by(f32::total_cmp);
            sorted
        },
    },
    Workload {
        name: "matmul",
        traffic: None,
        run: |[a, b, _]| {
            let square = |x: &Array<f32>| {
                x.slice(plinth::s![..PRODUCT_SIDE.pow(2)])?.reshape([PRODUCT_SIDE; 2])
            };
            square(a)?.matmul(square(b)?)
        },
        expected: |[a, b, _]| {
            let [a, b] = [a, b]
                .map(|x| plinth::ndarray::ArrayView2::from_shape([PRODUCT_SIDE; 2], x).unwrap());
            a.dot(&b).into_iter().collect()
        },
    },
];

/// The seconds that each of `repeats` runs takes, with one wait at the end.
fn time(repeats: usize, run: impl Fn(), wait: impl Fn()) -> f64 {
    let start = Instant::now();
    (0..repeats).for_each(|_| run());
    wait();
    start.elapsed().as_secs_f64() / repeats as f64
}

/// The bytes read and written in a second by the driver's copy between two device allocations.
fn copy_bandwidth() -> plinth_ze::Result<f64> {
    use plinth_ze::*;
    let devices = Loader::system().and_then(Loader::devices);
    #[cfg(feature = "embedded")]
    // SAFETY: those are the driver's own entry points, by their names.
    let devices =
        devices.or_else(|_| unsafe { Loader::from_lookup(ze_plinth::entry_point) }.devices());
    let (device, bytes) = (devices?[0], LEN * size_of::<f32>());
    let context = Context::new(device.driver())?;
    let allocate = || Allocation::new(&context, &device, MemoryKind::Device, bytes);
    let (from, to) = (allocate()?, allocate()?);
    let list = CommandList::immediate(&context, &device, QueueOptions::default())?;
    // SAFETY: both allocations have that size, and are dropped after the list.
    let copy = || unsafe { list.copy(to.as_ptr(), from.as_ptr(), bytes, Order::NONE) }.unwrap();
    // SAFETY: as above.
    unsafe { list.fill(from.as_ptr(), &[1], bytes, Order::NONE) }?;
    let rounds = (0..ROUNDS).map(|_| time(20, copy, || list.synchronise().unwrap()));
    Ok(2.0 * bytes as f64 / rounds.fold(f64::INFINITY, f64::min))
}

/// dpnp on Intel's OpenCL CPU runtime, in a process that times one round for each request.
struct Peer(Child);

impl Peer {
    fn start(inputs: &[Vec<f32>; 3]) -> Self {
        let prefix = plinth_testkit::package("dpnp");
        let mut child = Command::new(prefix.join("bin/python"))
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peer.py"))
            .env("OCL_ICD_FILENAMES", prefix.join("lib/libintelocl.so"))
            .env("LD_LIBRARY_PATH", prefix.join("lib"))
            .env("ONEAPI_DEVICE_SELECTOR", "opencl:cpu")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("Python starts");
        let bytes: Vec<u8> = inputs.iter().flatten().flat_map(|x| x.to_le_bytes()).collect();
        child.stdin.as_mut().unwrap().write_all(&bytes).expect("dpnp reads its inputs");
        Self(child)
    }

    fn time(&mut self, workload: &str) -> f64 {
        writeln!(self.0.stdin.as_mut().unwrap(), "{workload}").unwrap();
        let mut answer = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        answer.trim().parse().expect("dpnp gives a time")
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.0.wait();
    }
}

fn main() -> Result<()> {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|a| a.starts_with("--"));
    let device = Device::open()?;
    let mut random = Random::new(&device, 1);
    let mut draw = || random.uniform::<f32>([LEN]).eval();
    let inputs = [draw()?, draw()?, draw()?];
    let on_host = [inputs[0].to_vec()?, inputs[1].to_vec()?, inputs[2].to_vec()?];
    let mut peer = (!flags.iter().any(|flag| flag == "--alone")).then(|| Peer::start(&on_host));

    let copy = copy_bandwidth().expect("the device copies");
    println!("{}, copying at {:.1} GB/s", device.name(), copy / 1e9);
    println!("{:12} {:>10} {:>8} {:>10} {:>9}", "", "plinth ms", "of copy", "dpnp ms", "speed-up");
    for workload in
        WORKLOADS.iter().filter(|w| names.is_empty() || names.iter().any(|n| n == w.name))
    {
        let (actual, expected) =
            ((workload.run)(&inputs)?.to_vec()?, (workload.expected)(&on_host));
        let close = |(a, e): (&f32, &f32)| (a - e).abs() <= 1e-5 * e.abs();
        assert!(actual.len() == expected.len() && actual.iter().zip(&expected).all(close));

        let run = || drop((workload.run)(&inputs).unwrap());
        let (mut ours, mut theirs) = (ROUND_SECONDS, None::<f64>);
        let start = Instant::now();
        for round in (0..ROUNDS).take_while(|_| start.elapsed().as_secs() < WORKLOAD_SECONDS) {
            let seconds =
                time((ROUND_SECONDS / ours).ceil() as usize, run, || device.synchronize().unwrap());
            ours = if round == 0 { seconds } else { ours.min(seconds) };
            theirs = peer.as_mut().map(|p| p.time(workload.name).min(theirs.unwrap_or(f64::MAX)));
        }
        let share =
            workload.traffic.map(|arrays| (arrays * LEN * size_of::<f32>()) as f64 / ours / copy);
        println!(
            "{:12} {:10.3} {:>8} {:>10} {:>9}",
            workload.name,
            ours * 1e3,
            share.map_or("-".into(), |share| format!("{:.0}%", share * 100.0)),
            theirs.map_or("-".into(), |theirs| format!("{:.3}", theirs * 1e3)),
            theirs.map_or("-".into(), |theirs| format!("{:.2}", theirs / ours)),
        );
    }
    Ok(())
}
