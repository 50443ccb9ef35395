//! Adds arrays held in every pair of memory kinds, then shows some of what else arrays can do.
//!
//! `cargo run -p plinth --example arrays`

use plinth::{Device, Memory, Random, Result, s};

fn main() -> Result<()> {
    let device = Device::open()?;
    println!("on {}", device.name());

    let kinds = [Memory::Host, Memory::Device, Memory::Shared];
    for left in kinds {
        for right in kinds {
            let a = device.with_memory(left).array(&[1])?;
            let b = device.with_memory(right).array(&[1])?;
            let sum = (a + b).eval()?;
            println!("{left:?} [1] + {right:?} [1] = {sum}");
            assert_eq!(sum.to_vec()?, [2]);
        }
    }

    // A softmax of each row. The reductions broadcast back against their source.
    let mut random = Random::new(&device, 7);
    let scores = random.normal::<f32>([1000, 4]).eval()?;
    let weights = (&scores - scores.along([1]).keep_dims().max()?).exp();
    let softmax = (&weights / weights.along([1]).keep_dims().sum()?).eval()?;
    println!("softmax:\n{:.3}", softmax.slice(s![..3, ..])?);
    println!("covariance:\n{:.2}", (scores.transpose().matmul(&scores)? / 1000.0).eval()?);

    // One kernel draws, tests and counts these points, and stores none of them.
    let points = 1 << 20;
    let (x, y) = (random.uniform::<f32>([points]), random.uniform([points]));
    let inside = (&x * &x + &y * &y).lt(1.0).count()?;
    println!("pi is about {:.2}", 4.0 * inside as f64 / points as f64);
    Ok(())
}
