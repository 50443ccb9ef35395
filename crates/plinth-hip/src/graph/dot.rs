//! A graph in Graphviz's language.

use std::fmt::Write;

use super::{Graphs, Work};
use crate::error::Result;
use crate::handle::Handle;
use crate::operation::Operation;

pub fn describe(graphs: &mut Graphs, graph: Handle) -> Result<String> {
    let mut text = String::from("digraph hip {\n");
    cluster(graphs, graph, &mut text)?;
    Ok(text + "}\n")
}

/// Writing to a string cannot fail.
fn cluster(graphs: &mut Graphs, graph: Handle, text: &mut String) -> Result {
    let _ = writeln!(text, "subgraph cluster_{graph} {{");
    for (handle, node) in graphs.graph(graph)?.nodes.clone() {
        let detail = match &node.work {
            Work::Operation(Operation::Launch(launch)) => {
                let (name, shape) = (&launch.function.description().name, launch.shape);
                format!("\n{name}\n{:?} blocks of {:?}", shape.grid.0, shape.block.0)
            }
            Work::Operation(Operation::Copy(copy)) => format!("\n{:?}", copy.parameters.extent),
            Work::Operation(Operation::Fill(fill)) => format!("\n{:?}", fill.extent),
            _ => String::new(),
        };
        node.work.graphs().iter().try_for_each(|&owned| cluster(graphs, owned, text))?;
        let label = format!("{:?}{detail}", node.work.node_type());
        let _ = writeln!(text, "  node_{handle} [label={label:?}];");
        for dependency in node.dependencies() {
            let _ = writeln!(text, "  node_{dependency} -> node_{handle};");
        }
    }
    *text += "}\n";
    Ok(())
}
