#pragma once

#include "core/model/place.h"
#include "core/wording/short_names.h"
#include "widgets/common/job.h"

namespace asmheat {

/// A row of the region tree. What is below a fork is made when that is opened, so a tree of any size is quick to build.
struct TreeNode
{
    enum class Kind : std::uint8_t { File, Benchmark, Fork, Method, Loop, Region, Group };

    /// What a row shows.
    struct Face
    {
        QString title;
        /// For where the title has no room: a method says more than the start of its class. Empty for none.
        QString shortTitle;
        /// Muted, after the title.
        QString detail;
        /// A score, on the right.
        QString value;
        QString badge;
        /// Percent of the fork's first event.
        std::optional<double> share;
        std::optional<int> shape;
        bool isDimmed = false;
        QString toolTip;
    };

    using Children = std::vector<std::unique_ptr<TreeNode>>;

    Face face() const;
    /// Those of a fork are made when first asked for: they are nine tenths of a large tree.
    Children& children();
    /// A child comes with its face if it is below a fork.
    TreeNode& insert(int at, Kind childKind, Place childPlace, std::optional<Face> childFace = {});
    TreeNode& add(Kind childKind, Place childPlace, std::optional<Face> childFace = {});
    void insertLog(int at, const LogPtr& log);
    void remove(int at);

    Kind kind = Kind::File;
    Place place;
    TreeNode* parent = nullptr;
    int row = 0;
    std::optional<Children> madeChildren;
    /// For a method: those of its report.
    std::vector<int> regions;
    /// For all that is below a fork.
    std::unique_ptr<const Face> fixedFace;
    /// For a fork, once its benchmark has been opened.
    std::optional<int> shape;
    /// For a file: those of its benchmarks.
    std::vector<ShortName> names;
    /// Null until the row is opened.
    std::unique_ptr<Job> detailsJob;
    QString filterText;
};

/// A loop worth a row of its own, as found off the GUI thread.
struct LoopEntry
{
    Place place;
    /// An earlier entry of the same method.
    std::optional<int> parent;
    TreeNode::Face face;
};

std::vector<LoopEntry> loopEntriesOf(const ForkRef& fork);

} // namespace asmheat
