//! Capturing a stream's work as a graph.

use super::{In, Out, check_flags, hip};
use crate::error::{Result, ensure};
use crate::graph::capture::{self, Mode};
use crate::handle::Handle;
use crate::stream::Stream;

/// Gives `hipStreamCaptureStatus`, and the rest if the stream is capturing.
fn capture_status(stream: Handle, out: Out<u32>) -> Result<Option<capture::Status>> {
    out.check()?;
    let status = capture::status(&*Stream::get(stream)?)?;
    out.set(status.as_ref().map_or(0, |status| 1 + u32::from(status.is_invalid)))?;
    Ok(status)
}

hip! {
    fn hipStreamBeginCapture(stream: Handle, mode: u32) in stream {
        capture::begin(&*Stream::get(stream)?, Mode::new(mode)?, None)
    }

    fn hipStreamBeginCaptureToGraph(
        stream: Handle,
        graph: Handle,
        after: In<Handle>,
        edges: In<u8>,
        count: usize,
        mode: u32,
    ) in stream {
        ensure!(edges.is_null(), NotSupported, "edges carry no data");
        capture::begin(&*Stream::get(stream)?, Mode::new(mode)?, Some((graph, after.list(count)?)))
    }

    fn hipStreamEndCapture(stream: Handle, out: Out<Handle>) in stream {
        out.set_if_given(0);
        let stream = Stream::get(stream)?;
        if !capture::is_into_existing_graph(&stream) {
            out.check()?;
        }
        capture::end(&stream).map(|graph| out.set_if_given(graph))
    }

    fn hipStreamIsCapturing(stream: Handle, status: Out<u32>) in stream {
        capture_status(stream, status).map(drop)
    }

    fn hipStreamGetCaptureInfo(stream: Handle, status: Out<u32>, id: Out<Handle>) in stream {
        if let Some(status) = capture_status(stream, status)? { id.set_if_given(status.graph); }
        Ok(())
    }

    fn hipStreamGetCaptureInfo_v2(
        stream: Handle,
        status: Out<u32>,
        id: Out<Handle>,
        graph: Out<Handle>,
        nodes: Out<usize>,
        count: Out<usize>,
    ) in stream {
        if let Some(status) = capture_status(stream, status)? {
            id.set_if_given(status.graph);
            graph.set_if_given(status.graph);
            nodes.set_if_given(if status.frontier.1 == 0 { 0 } else { status.frontier.0 });
            count.set_if_given(status.frontier.1);
        }
        Ok(())
    }

    fn hipStreamUpdateCaptureDependencies(
        stream: Handle,
        nodes: In<Handle>,
        count: usize,
        flags: u32,
    ) in stream {
        const REPLACE: u32 = 1;
        check_flags(flags, REPLACE)?;
        capture::set_frontier(&*Stream::get(stream)?, nodes.list(count)?, flags == REPLACE)
    }

    fn hipThreadExchangeStreamCaptureMode(mode: Out<u32>) {
        mode.set(Mode::new(mode.get()?)?.exchange() as u32)
    }
}
