#pragma once

namespace asmheat {

struct GraphLayout;

// Graphviz adds a hidden node for each row that an edge crosses, and needs minutes for tens of thousands of them. So
// the longest edges of a dense graph are kept from it, and drawn beside the graph.

/// Marks those edges as `isAside`.
void setLongEdgesAside(GraphLayout& layout);
/// Gives them their curves once the nodes are placed, and widens the layout.
void routeEdgesAside(GraphLayout& layout);

} // namespace asmheat
