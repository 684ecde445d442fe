#include "core/rows/comparison_plan.h"

#include <array>
#include <map>

namespace asmheat {

namespace {

constexpr RowRef blankRow{.kind = RowKind::Blank};

RowRef rowAtPosition(RowKind kind, std::optional<Position> at, int detail = 0)
{
    return at ? RowRef{kind, at->compilation, {at->instruction, at->instruction + 1}, detail} : blankRow;
}

std::map<Position, int> hotLoopsByTop(const Side& side)
{
    std::map<Position, int> hotLoops;
    for (const int compilation : indicesOf(side.compilations)) {
        const MachineCode& code = *side.compilations[compilation]->code;
        const std::vector<double> ownHeat = code.ownHeatOfLoops();
        for (const int loop : indicesOf(code.forest.loops)) {
            if (ownHeat[loop] * side.compilations[compilation]->percentPerUnit >= hotLoopPercent)
                hotLoops[{compilation, code.topOf(code.forest.loops[loop])}] = loop;
        }
    }
    return hotLoops;
}

TablePlan emptyPlanOf(const Side& side, const RowOptions& options)
{
    // What fits a side of a window that is 1280 pixels wide.
    constexpr int noteWidth = 40;
    TablePlan plan{.isSide = true};
    for (const auto& compilation : side.compilations) {
        plan.listings.push_back(std::make_shared<const Listing>(side.fork, *compilation->code));
        plan.annotations.emplace_back(notesOf(options.notes, side.fork.log), *plan.listings.back(), noteWidth);
    }
    return plan;
}

struct ComparisonPlanner
{
    const Comparison& comparison;
    const RowOptions& options;
    const std::vector<AlignedPair>& pairs = comparison.pairs;
    Sides<std::map<Position, int>> hotLoops{hotLoopsByTop(comparison.left), hotLoopsByTop(comparison.right)};
    ComparisonPlan plan{{emptyPlanOf(comparison.left, options), emptyPlanOf(comparison.right, options)}};

    ComparisonPlan run() &&
    {
        const std::vector<bool> canFold = foldablePairs();
        const IndexRange shown = options.only.value_or(IndexRange{0, countOf(pairs)});
        for (int pair = shown.begin; pair < shown.end;) {
            for (const RowKind kind : headingKinds) {
                if (hasHeading(pair, kind))
                    add({pair, pair}, [&](LeftOrRight which) { return headingOf(which, pair, kind); });
            }
            IndexRange fold{pair, pair};
            while (fold.end < shown.end && canFold[fold.end] && (fold.isEmpty() || continuesFold(fold)))
                ++fold.end;
            const IndexRange next{pair, std::max(fold.end, pair + 1)};
            const bool isFolded = options.keepsFolded(fold);
            if (isFolded)
                add(fold, [&](LeftOrRight which) { return foldOf(which, fold); });
            if (!isFolded || options.listsFoldedRows)
                addPairs(next);
            pair = next.end;
        }
        return std::move(plan);
    }

private:
    static constexpr std::array headingKinds{RowKind::Title, RowKind::Gap, RowKind::LoopTitle};

    void add(IndexRange stretch, std::invocable<LeftOrRight> auto rowOn)
    {
        for (const LeftOrRight which : leftAndRight)
            plan.tables[which].rows.push_back(rowOn(which));
        plan.pairs.push_back(stretch);
    }

    IndexRange noteLinesOf(LeftOrRight which, int pair) const
    {
        const auto at = pairs[pair].on(which);
        return at ? plan.tables[which].annotations[at->compilation].linesAt({at->instruction, at->instruction + 1})
                  : IndexRange();
    }

    int noteRowsOf(int pair) const
    {
        return std::max(noteLinesOf(LeftOrRight::Left, pair).size(), noteLinesOf(LeftOrRight::Right, pair).size());
    }

    void addPairs(IndexRange stretch)
    {
        for (const int index : stretch.indices()) {
            const AlignedPair& pair = pairs[index];
            for (int line = 0; line < noteRowsOf(index); ++line) {
                add({index, index}, [&](LeftOrRight which) {
                    const IndexRange lines = noteLinesOf(which, index);
                    return line < lines.size() ? rowAtPosition(RowKind::Note, pair.on(which), lines.begin + line)
                                               : blankRow;
                });
            }
            add({index, index + 1},
                [&](LeftOrRight which) { return rowAtPosition(RowKind::Instruction, pair.on(which)); });
        }
    }

    /// The titles of two compilations that face each other share a row, whichever prints more at its start.
    std::optional<Position> titledAt(LeftOrRight which, int pair) const
    {
        int first = pair;
        if (pairs[pair].startsGroup) {
            while (!pairs[first].on(which) && first + 1 < countOf(pairs) && !pairs[first + 1].startsGroup)
                ++first;
        } else if (const auto position = pairs[pair].on(which); position && position->instruction == 0) {
            do
                --first;
            while (!pairs[first].on(which) && !pairs[first].startsGroup);
            return pairs[first].on(which) ? position : std::nullopt;
        }
        return pairs[first].on(which);
    }

    RowRef headingOf(LeftOrRight which, int pair, RowKind kind) const
    {
        const auto at = kind == RowKind::Title ? titledAt(which, pair) : pairs[pair].on(which);
        if (!at)
            return blankRow;
        if (kind == RowKind::LoopTitle) {
            const auto loop = valueAt(hotLoops[which], *at);
            return loop ? rowAtPosition(kind, at, *loop) : blankRow;
        }
        const Compilation& compilation = comparison.side(which).compilations[at->compilation]->code->compilation;
        const bool isDue = kind == RowKind::Title ? at->instruction == 0 : compilation.gapBefore[at->instruction];
        return isDue ? rowAtPosition(kind, at) : blankRow;
    }

    bool hasHeading(int pair, RowKind kind) const
    {
        return std::ranges::any_of(leftAndRight,
                                   [&](LeftOrRight which) { return headingOf(which, pair, kind).kind == kind; });
    }

    bool continuesFold(IndexRange fold) const
    {
        const AlignedPair& pair = pairs[fold.end];
        return std::ranges::none_of(headingKinds, [&](RowKind kind) { return hasHeading(fold.end, kind); }) &&
               (pair.change == Change::Padding ||
                (pair.change == Change::Unseen) == (pairs[fold.begin].change == Change::Unseen));
    }

    std::vector<bool> foldablePairs() const
    {
        constexpr int context = 3;
        const auto differs = [this](const AlignedPair& pair) {
            return pair.movedTo || isDifference(pair.change) ||
                   (pair.change == Change::Registers && !options.ignoresRegisters);
        };
        // Where nothing hot differs, the hot code itself is what there is to see.
        const bool keepsHotCode =
            std::ranges::none_of(pairs, [&](const AlignedPair& pair) { return pair.isHot && differs(pair); });
        std::vector<bool> canFold(pairs.size(), options.folds);
        for (const int index : indicesOf(pairs)) {
            const AlignedPair& pair = pairs[index];
            if (pair.isHot && (keepsHotCode || (pair.change == Change::Unseen && !comparison.sameShape())))
                canFold[index] = false;
            if (noteRowsOf(index) > 0)
                canFold[index] = false;
            for (int near = std::max(0, index - context);
                 differs(pair) && near <= index + context && near < countOf(pairs); ++near)
                canFold[near] = canFold[near] && pairs[near].change == Change::Unseen;
        }
        return canFold;
    }

    RowRef foldOf(LeftOrRight which, IndexRange fold) const
    {
        const auto reason = pairs[fold.begin].change == Change::Unseen ? FoldReason::Unseen : FoldReason::Identical;
        RowRef row = blankRow;
        for (const int pair : fold.indices()) {
            const auto position = pairs[pair].on(which);
            if (position && row.kind == RowKind::Blank)
                row = rowAtPosition(RowKind::Fold, position, std::to_underlying(reason));
            if (position)
                row.instructions.end = position->instruction + 1;
        }
        row.listedRows = options.listsFoldedRows ? fold.size() : 0;
        return row;
    }
};

} // namespace

ComparisonPlan planComparison(const Comparison& comparison, const RowOptions& options)
{
    return ComparisonPlanner{comparison, options}.run();
}

} // namespace asmheat
