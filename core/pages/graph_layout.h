#pragma once

#include "core/pages/fact_page.h"
#include "core/profile/listing.h"
#include "core/support/error.h"

#include <QRectF>

namespace asmheat {

/// A compilation's blocks as a drawing. Lengths are in characters across, and in rows down.
struct GraphLayout
{
    struct Node
    {
        int block = 0;
        QRectF area;
        QString title;
        /// Empty for a block without samples.
        QString heat;
        double intensity = 0;
        /// The instructions that it shows, with -1 where it leaves some out. A cold block shows none.
        std::vector<int> instructions;
    };

    struct Edge
    {
        enum class Kind : std::uint8_t { FallThrough, Taken, Back };

        int from = 0;
        int to = 0;
        Kind kind = Kind::FallThrough;
        /// It is drawn beside the graph, and not routed between the blocks.
        bool isAside = false;
        /// A start, and then three points for each cubic curve.
        std::vector<QPointF> curve;
    };

    struct LoopBox
    {
        QRectF area;
        QString title;
    };

    ListingPtr listing;
    QSizeF size;
    /// By address.
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    /// Outer ones first.
    std::vector<LoopBox> loops;
};

/// Graphviz does the work, for one thread at a time.
Result<GraphLayout> layOutGraph(const ListingPtr& listing);

QString graphKey();
/// A very large compilation leaves out its coldest blocks. Empty for any other.
QString graphCaveat(const GraphLayout& layout);
FactTable tableOf(const GraphLayout& layout);

/// Gives the nodes their places, and the layout its curves, loop boxes and size.
Result<void> placeWithGraphviz(GraphLayout& layout);

} // namespace asmheat
