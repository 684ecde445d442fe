#include "core/rows/comparison_plan.h"

#include <array>
#include <map>

namespace asmheat {

namespace {

constexpr RowRef blankRow{.kind = RowKind::Blank};

/// The rows that go above a side's instructions.
class Headings
{
public:
    explicit Headings(const Side& side)
        : m_side(side)
    {
        for (const int compilation : indicesOf(side.compilations)) {
            const FingerprintedCode& fingerprinted = *side.compilations[compilation];
            const auto& loops = fingerprinted.code->forest.loops;
            const std::vector<double> ownHeat = fingerprinted.code->ownHeatOfLoops();
            for (const int loop : indicesOf(loops)) {
                if (ownHeat[loop] * fingerprinted.percentPerUnit >= hotLoopPercent)
                    m_hotLoops[{compilation, fingerprinted.code->topOf(loops[loop])}] = loop;
            }
        }
    }

    RowRef above(std::optional<Position> position, RowKind kind) const
    {
        if (!position)
            return blankRow;
        const RowRef row{kind, position->compilation, {position->instruction, position->instruction + 1}};
        if (const auto loop = valueAt(m_hotLoops, *position); kind == RowKind::LoopTitle)
            return loop ? RowRef{kind, row.listing, row.instructions, *loop} : blankRow;
        const Compilation& compilation = m_side.compilations[position->compilation]->code->compilation;
        const bool isDue =
            kind == RowKind::Title ? position->instruction == 0 : compilation.gapBefore[position->instruction];
        return isDue ? row : blankRow;
    }

private:
    const Side& m_side;
    std::map<Position, int> m_hotLoops;
};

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

IndexRange noteLinesAt(const TablePlan& plan, std::optional<Position> position)
{
    return position
               ? plan.annotations[position->compilation].linesAt({position->instruction, position->instruction + 1})
               : IndexRange();
}

class ComparisonPlanner
{
public:
    ComparisonPlanner(const Comparison& comparison, const RowOptions& options)
        : m_comparison(comparison)
        , m_pairs(comparison.pairs)
        , m_options(options)
        , m_left(comparison.left)
        , m_right(comparison.right)
        , m_plan{emptyPlanOf(comparison.left, options), emptyPlanOf(comparison.right, options)}
    {
    }

    ComparisonPlan run() &&
    {
        const std::vector<bool> canFold = foldablePairs();
        const IndexRange shown = m_options.only.value_or(IndexRange{0, countOf(m_pairs)});
        for (int pair = shown.begin; pair < shown.end;) {
            addHeadings(pair);
            IndexRange fold{pair, pair};
            while (fold.end < shown.end && canFold[fold.end] && (fold.isEmpty() || continuesFold(fold)))
                ++fold.end;
            const IndexRange next{pair, std::max(fold.end, pair + 1)};
            const bool isFolded = m_options.keepsFolded(fold);
            if (isFolded)
                add(foldOf(fold, &AlignedPair::left), foldOf(fold, &AlignedPair::right), fold);
            if (!isFolded || m_options.listsFoldedRows)
                addPairs(next);
            pair = next.end;
        }
        return std::move(m_plan);
    }

private:
    static constexpr std::array headingKinds{RowKind::Title, RowKind::Gap, RowKind::LoopTitle};

    static RowRef instructionAt(std::optional<Position> position)
    {
        return position ? RowRef{RowKind::Instruction,
                                 position->compilation,
                                 {position->instruction, position->instruction + 1}}
                        : blankRow;
    }

    void add(const RowRef& left, const RowRef& right, IndexRange pairs)
    {
        m_plan.left.rows.push_back(left);
        m_plan.right.rows.push_back(right);
        m_plan.pairs.push_back(pairs);
    }

    void addPairs(IndexRange pairs)
    {
        const auto noteRow = [](std::optional<Position> position, IndexRange lines, int line) {
            const RowRef row = instructionAt(position);
            return line < lines.size() ? RowRef{RowKind::Note, row.listing, row.instructions, lines.begin + line}
                                       : blankRow;
        };
        for (const int index : pairs.indices()) {
            const AlignedPair& pair = m_pairs[index];
            const IndexRange left = noteLinesAt(m_plan.left, pair.left);
            const IndexRange right = noteLinesAt(m_plan.right, pair.right);
            for (int line = 0; line < std::max(left.size(), right.size()); ++line)
                add(noteRow(pair.left, left, line), noteRow(pair.right, right, line), {index, index});
            add(instructionAt(pair.left), instructionAt(pair.right), {index, index + 1});
        }
    }

    /// The titles of two compilations that face each other share a row, whichever prints more at its start.
    std::optional<Position> headedAt(int pair, std::optional<Position> AlignedPair::* side, RowKind kind) const
    {
        if (kind != RowKind::Title)
            return m_pairs[pair].*side;
        int first = pair;
        if (m_pairs[pair].startsGroup) {
            while (!(m_pairs[first].*side) && first + 1 < countOf(m_pairs) && !m_pairs[first + 1].startsGroup)
                ++first;
        } else if (const auto position = m_pairs[pair].*side; position && position->instruction == 0) {
            do
                --first;
            while (!(m_pairs[first].*side) && !m_pairs[first].startsGroup);
            return m_pairs[first].*side ? position : std::nullopt;
        }
        return m_pairs[first].*side;
    }

    void addHeadings(int pair)
    {
        for (const RowKind kind : headingKinds) {
            const RowRef left = m_left.above(headedAt(pair, &AlignedPair::left, kind), kind);
            const RowRef right = m_right.above(headedAt(pair, &AlignedPair::right, kind), kind);
            if (left.kind == kind || right.kind == kind)
                add(left, right, {pair, pair});
        }
    }

    bool continuesFold(IndexRange fold) const
    {
        const AlignedPair& pair = m_pairs[fold.end];
        const bool hasHeading = std::ranges::any_of(headingKinds, [&](RowKind kind) {
            return m_left.above(headedAt(fold.end, &AlignedPair::left, kind), kind).kind == kind ||
                   m_right.above(headedAt(fold.end, &AlignedPair::right, kind), kind).kind == kind;
        });
        return !hasHeading && (pair.change == Change::Padding ||
                               (pair.change == Change::Unseen) == (m_pairs[fold.begin].change == Change::Unseen));
    }

    std::vector<bool> foldablePairs() const
    {
        constexpr int context = 3;
        const auto differs = [this](const AlignedPair& pair) {
            return pair.movedTo || isDifference(pair.change) ||
                   (pair.change == Change::Registers && !m_options.ignoresRegisters);
        };
        // Where nothing hot differs, the hot code itself is what there is to see.
        const bool keepsHotCode =
            std::ranges::none_of(m_pairs, [&](const AlignedPair& pair) { return pair.isHot && differs(pair); });
        std::vector<bool> canFold(m_pairs.size(), m_options.folds);
        for (const int index : indicesOf(m_pairs)) {
            const AlignedPair& pair = m_pairs[index];
            if (pair.isHot && (keepsHotCode || (pair.change == Change::Unseen && !m_comparison.sameShape())))
                canFold[index] = false;
            if (!noteLinesAt(m_plan.left, pair.left).isEmpty() || !noteLinesAt(m_plan.right, pair.right).isEmpty())
                canFold[index] = false;
            for (int near = std::max(0, index - context);
                 differs(pair) && near <= index + context && near < countOf(m_pairs); ++near)
                canFold[near] = canFold[near] && m_pairs[near].change == Change::Unseen;
        }
        return canFold;
    }

    RowRef foldOf(IndexRange fold, std::optional<Position> AlignedPair::* side) const
    {
        const bool isUnseen = m_pairs[fold.begin].change == Change::Unseen;
        RowRef row = blankRow;
        for (const int pair : fold.indices()) {
            const auto position = m_pairs[pair].*side;
            if (position && row.kind == RowKind::Blank)
                row = {RowKind::Fold,
                       position->compilation,
                       {position->instruction},
                       std::to_underlying(isUnseen ? FoldReason::Unseen : FoldReason::Identical)};
            if (position)
                row.instructions.end = position->instruction + 1;
        }
        row.listedRows = m_options.listsFoldedRows ? fold.size() : 0;
        return row;
    }

    const Comparison& m_comparison;
    const std::vector<AlignedPair>& m_pairs;
    const RowOptions& m_options;
    Headings m_left;
    Headings m_right;
    ComparisonPlan m_plan;
};

} // namespace

ComparisonPlan planComparison(const Comparison& comparison, const RowOptions& options)
{
    return ComparisonPlanner(comparison, options).run();
}

} // namespace asmheat
