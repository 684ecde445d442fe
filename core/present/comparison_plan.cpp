#include "core/present/comparison_plan.h"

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
            const Comparable& comparable = *side.compilations[compilation];
            const auto& loops = comparable.code->forest.loops;
            const std::vector<double> ownHeat = comparable.code->ownHeatOfLoops();
            for (const int loop : indicesOf(loops)) {
                if (ownHeat[loop] * comparable.percentPerUnit >= hotLoopPercent)
                    m_hotLoops[{compilation, comparable.code->topOf(loops[loop])}] = loop;
            }
        }
    }

    RowRef above(std::optional<Position> position, RowKind kind) const
    {
        if (!position)
            return blankRow;
        const RowRef row{kind, position->compilation, {position->instruction, position->instruction + 1}};
        if (kind == RowKind::LoopTitle) {
            const auto loop = m_hotLoops.find(*position);
            return loop == m_hotLoops.end() ? blankRow : RowRef{kind, row.listing, row.instructions, loop->second};
        }
        const Compilation& compilation = m_side.compilations[position->compilation]->code->compilation;
        const bool isDue =
            kind == RowKind::Title ? position->instruction == 0 : compilation.gapBefore[position->instruction];
        return isDue ? row : blankRow;
    }

private:
    const Side& m_side;
    std::map<Position, int> m_hotLoops;
};

class ComparisonPlanner
{
public:
    ComparisonPlanner(const Comparison& comparison, const ComparisonOptions& options)
        : m_comparison(comparison)
        , m_slots(comparison.slots)
        , m_options(options)
        , m_left(comparison.left)
        , m_right(comparison.right)
    {
    }

    ComparisonPlan run() &&
    {
        const std::vector<bool> canFold = foldableSlots();
        for (int slot = 0; slot < countOf(m_slots);) {
            addHeadings(slot);
            IndexRange fold{slot, slot};
            while (fold.end < countOf(m_slots) && canFold[fold.end] && (fold.isEmpty() || continuesFold(fold)))
                ++fold.end;
            const auto opened = m_options.unfolded.lower_bound(fold.begin);
            constexpr int shortestFold = 3;
            if (fold.size() >= shortestFold && (opened == m_options.unfolded.end() || !fold.contains(*opened))) {
                add(foldOf(fold, &Slot::left), foldOf(fold, &Slot::right), fold);
                slot = fold.end;
                continue;
            }
            for (const int end = std::max(fold.end, slot + 1); slot < end; ++slot)
                add(instructionAt(m_slots[slot].left), instructionAt(m_slots[slot].right), {slot, slot + 1});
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

    void add(const RowRef& left, const RowRef& right, IndexRange slots)
    {
        m_plan.left.push_back(left);
        m_plan.right.push_back(right);
        m_plan.slots.push_back(slots);
    }

    /// The titles of two compilations that face each other share a row, whichever prints more at its start.
    std::optional<Position> headedAt(int slot, std::optional<Position> Slot::* side, RowKind kind) const
    {
        if (kind != RowKind::Title)
            return m_slots[slot].*side;
        int first = slot;
        if (m_slots[slot].startsGroup) {
            while (!(m_slots[first].*side) && first + 1 < countOf(m_slots) && !m_slots[first + 1].startsGroup)
                ++first;
        } else if (const auto position = m_slots[slot].*side; position && position->instruction == 0) {
            do
                --first;
            while (!(m_slots[first].*side) && !m_slots[first].startsGroup);
            return m_slots[first].*side ? position : std::nullopt;
        }
        return m_slots[first].*side;
    }

    void addHeadings(int slot)
    {
        for (const RowKind kind : headingKinds) {
            const RowRef left = m_left.above(headedAt(slot, &Slot::left, kind), kind);
            const RowRef right = m_right.above(headedAt(slot, &Slot::right, kind), kind);
            if (left.kind == kind || right.kind == kind)
                add(left, right, {slot, slot});
        }
    }

    bool continuesFold(IndexRange fold) const
    {
        const Slot& slot = m_slots[fold.end];
        const bool hasHeading = std::ranges::any_of(headingKinds, [&](RowKind kind) {
            return m_left.above(headedAt(fold.end, &Slot::left, kind), kind).kind == kind ||
                   m_right.above(headedAt(fold.end, &Slot::right, kind), kind).kind == kind;
        });
        return !hasHeading && (slot.change == Change::Padding ||
                               (slot.change == Change::Unseen) == (m_slots[fold.begin].change == Change::Unseen));
    }

    std::vector<bool> foldableSlots() const
    {
        constexpr int context = 3;
        const auto differs = [this](const Slot& slot) {
            return slot.movedTo || isDifference(slot.change) ||
                   (slot.change == Change::Registers && !m_options.ignoresRegisters);
        };
        // Where nothing hot differs, the hot code itself is what there is to see.
        const bool keepsHotCode =
            std::ranges::none_of(m_slots, [&](const Slot& slot) { return slot.isHot && differs(slot); });
        std::vector<bool> canFold(m_slots.size(), m_options.foldsIdenticalCode);
        for (const int index : indicesOf(m_slots)) {
            const Slot& slot = m_slots[index];
            if (slot.isHot && (keepsHotCode || (slot.change == Change::Unseen && !m_comparison.sameShape())))
                canFold[index] = false;
            for (int near = std::max(0, index - context);
                 differs(slot) && near <= index + context && near < countOf(m_slots); ++near)
                canFold[near] = canFold[near] && m_slots[near].change == Change::Unseen;
        }
        return canFold;
    }

    RowRef foldOf(IndexRange fold, std::optional<Position> Slot::* side) const
    {
        const bool isUnseen = m_slots[fold.begin].change == Change::Unseen;
        RowRef row = blankRow;
        for (const int slot : fold.indices()) {
            const auto position = m_slots[slot].*side;
            if (position && row.kind == RowKind::Blank)
                row = {RowKind::Fold,
                       position->compilation,
                       {position->instruction},
                       std::to_underlying(isUnseen ? FoldReason::Unseen : FoldReason::Identical)};
            if (position)
                row.instructions.end = position->instruction + 1;
        }
        return row;
    }

    const Comparison& m_comparison;
    const std::vector<Slot>& m_slots;
    const ComparisonOptions& m_options;
    Headings m_left;
    Headings m_right;
    ComparisonPlan m_plan;
};

} // namespace

ComparisonPlan planComparison(const Comparison& comparison, const ComparisonOptions& options)
{
    return ComparisonPlanner(comparison, options).run();
}

} // namespace asmheat
