#pragma once

#include "core/pages/fact_page.h"
#include "core/pages/flames.h"
#include "core/pages/graph_layout.h"
#include "core/rows/comparison_sheet.h"

#include <QSize>
#include <QStringList>

namespace asmheat {

/// A comparison's rows, with a title above each side.
struct FacingRows
{
    std::shared_ptr<const ComparisonSheet> sheet;
    QString leftTitle;
    QString rightTitle;
};

using ListedRows = std::shared_ptr<const RowTable>;

using Diagram = std::variant<GraphLayout, Flames>;

struct Chapter
{
    /// What links to it may name. The first is its own.
    QStringList anchors;
    /// How far it is indented in an index.
    int depth = 0;
    FactPage lead;
    std::variant<std::monostate, ListedRows, FacingRows, Diagram> body;
    std::vector<Section> closing;
};

/// All that an export holds, ready for any format.
struct ExportContent
{
    QString title;
    std::vector<Chapter> chapters;
    bool hasIndex = false;
    /// A picture of it is no wider than this, and leaves out the closing sections if they would make it taller.
    std::optional<QSize> largestPicture;
    /// Its Markdown is cut to what a comment on a pull request may hold.
    bool fitsComment = false;
};

} // namespace asmheat
