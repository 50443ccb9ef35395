//! Copies of vectors and matrices to and from the device.

use super::Own;
use crate::api::library::library;
use crate::error::{Result, ensure};
use crate::handle::Handle;
use crate::stream::{NULL, Stream};
use crate::strided::Triple;
use crate::transfer::{CopyParameters, Side, Transfer, direction};

/// Each side is an address and a leading dimension. Without a stream, it waits.
fn copy(
    [rows, columns, element]: [i32; 3],
    sides: [(usize, i32); 2],
    stream: Option<Handle>,
) -> Result {
    let is_valid = rows >= 0 && columns >= 0 && element > 0 && sides.iter().all(|side| side.1 > 0);
    ensure!(is_valid, "a size is negative, or a distance or an element's size is not positive");
    let (bytes, columns) = (|count: i32| count as usize * element as usize, columns as usize);
    let [from, to] =
        sides.map(|(address, leading)| Side::pitched(address, bytes(leading), columns));
    let extent = Triple::new(bytes(rows), columns, 1);
    let transfer =
        Transfer::new(CopyParameters { from, to, extent, direction: direction::DEFAULT })?;
    transfer.submit(&*Stream::get(stream.unwrap_or(NULL))?, stream.is_none())
}

macro_rules! copies {
    ($($vector:ident $matrix:ident $($stream:ident)?;)+) => {$(library! {
        fn $vector(n: i32, element: i32, x: usize, incx: i32, y: usize, incy: i32 $(, $stream: Handle)?) {
            copy([1, n, element], [(x, incx), (y, incy)], None$(.or(Some($stream)))?)
        }

        fn $matrix(m: i32, n: i32, element: i32, a: usize, lda: i32, b: usize, ldb: i32 $(, $stream: Handle)?) {
            copy([m, n, element], [(a, lda), (b, ldb)], None$(.or(Some($stream)))?)
        }
    })+};
}

copies! {
    hipblasSetVector hipblasSetMatrix;
    hipblasGetVector hipblasGetMatrix;
    hipblasSetVectorAsync hipblasSetMatrixAsync stream;
    hipblasGetVectorAsync hipblasGetMatrixAsync stream;
}
