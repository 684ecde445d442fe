#include "core/rows/comparison_sheet.h"

#include "core/compare/block_change.h"
#include "core/rows/comparison_plan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

std::unique_ptr<const RowTable> sideTableOf(const ComparisonPtr& comparison, LeftOrRight which, ComparisonPlan& plan,
                                            const RowOptions& options)
{
    const Side& side = comparison->side(which);
    const Side& other = comparison->side(opposite(which));
    TablePlan& rows = plan.tables[which];
    rows.differingParts = [comparison, which, &side, &other, pairs = plan.pairs,
                           seesRegisters = !options.ignoresRegisters](int row) {
        const Change change = comparison->pairs[pairs[row].begin].change;
        auto [own, theirs] = comparison->positionsAt(pairs[row].begin);
        if (which == LeftOrRight::Right)
            std::swap(own, theirs);
        const bool isMarked =
            change == Change::Operands || change == Change::Inverted || (change == Change::Registers && seesRegisters);
        if (!own || !theirs || !isMarked)
            return std::vector<std::string_view>();
        return asmheat::differingParts(*side.compilations[own->compilation]->code, own->instruction,
                                       *other.compilations[theirs->compilation]->code, theirs->instruction,
                                       seesRegisters);
    };
    return std::make_unique<const RowTable>(
        std::move(rows), HeatFormat(side.fork, options.unit).sharedWith(HeatFormat(other.fork, options.unit)), options);
}

} // namespace

QString RowMark::word() const
{
    if (change == Change::Same || change == Change::Padding)
        return startsMove ? u"moved"_s : QString();
    return change == Change::Unseen ? u"not in log"_s : nameOf(change).toString();
}

ComparisonSheet::ComparisonSheet(ComparisonPtr comparison, const RowOptions& options)
    : m_comparison(std::move(comparison))
{
    ComparisonPlan plan = planComparison(*m_comparison, options);
    m_left = sideTableOf(m_comparison, LeftOrRight::Left, plan, options);
    m_right = sideTableOf(m_comparison, LeftOrRight::Right, plan, options);
    m_rowOfPair.resize(options.only.value_or(IndexRange()).begin, -1);
    m_rowOfPair.resize(m_comparison->pairs.size(), countOf(plan.pairs));
    for (const IndexRange pairs : plan.pairs) {
        for (const int pair : pairs.indices())
            m_rowOfPair[pair] = countOf(m_marks);
        const Change change = pairs.size() == 1 ? m_comparison->pairs[pairs.begin].change : Change::Same;
        m_marks.push_back({pairs, change == Change::Registers && options.ignoresRegisters ? Change::Same : change});
    }
    markMoves();
    markDeltas();
}

std::vector<int> ComparisonSheet::differences() const
{
    return indicesWhere(m_marks, [this](int row) {
        return m_marks[row].isDifference() && (row == 0 || !m_marks[row - 1].isDifference());
    });
}

int ComparisonSheet::openingRow() const
{
    constexpr int screenful = 16;
    const auto weightOf = [this](int row) {
        return row < rowCount() && m_marks[row].isDifference() && m_comparison->pairs[m_marks[row].pairs.begin].isHot
                   ? 0.01 + left().intensityAt(row).value_or(0) + right().intensityAt(row).value_or(0)
                   : 0;
    };
    std::optional<int> best;
    double most = 0;
    for (const int row : indicesOf(m_marks)) {
        const double weight = sumOf(std::views::iota(row, row + screenful), weightOf);
        // Of two that are nearly as hot, the earlier is the better place to start reading.
        if (weightOf(row) > 0 && weight > 1.25 * most) {
            most = weight;
            best = row;
        }
    }
    if (best)
        return *best;
    return m_marks.empty() ? 0 : std::ranges::max(indicesOf(m_marks), {}, [this](int row) {
        return std::max(left().intensityAt(row), right().intensityAt(row));
    });
}

void ComparisonSheet::markMoves()
{
    const auto rowsOf = [this](IndexRange pairs) {
        return IndexRange{rowOfPair(pairs.begin), rowOfPair(pairs.last()) + 1};
    };
    for (const Move& move : m_comparison->moves) {
        for (const IndexRange pairs : {move.left, move.right}) {
            for (const int pair : pairs.indices()) {
                if (m_comparison->pairs[pair].movedTo && IndexRange{0, rowCount()}.contains(rowOfPair(pair)))
                    m_marks[rowOfPair(pair)].move = countOf(m_moves);
            }
            if (IndexRange{0, rowCount()}.contains(rowOfPair(pairs.begin)))
                m_marks[rowOfPair(pairs.begin)].startsMove = true;
        }
        m_moves.push_back({rowsOf(move.left), rowsOf(move.right)});
    }
}

void ComparisonSheet::markDeltas()
{
    const auto [measure, changes] = blockChangesOf(*m_comparison);
    if (measure == BlockChanges::Measure::Nothing)
        return;
    const bool isTime = measure == BlockChanges::Measure::Nanoseconds;
    const TimeUnit unit(
        std::max(left().format().scale().nanosecondsPerOperation(), right().format().scale().nanosecondsPerOperation())
            .value_or(1),
        right().format().scale().isOfProgram());
    m_deltaTitle = isTime ? u"Δ "_s + unit.name : u"Δ % points"_s;

    // A fold shows the sum of the blocks that begin in it.
    for (RowMark& mark : m_marks) {
        const auto first = std::ranges::lower_bound(changes, mark.pairs.begin, {}, &BlockChange::firstPair);
        const std::span inOneRow(first, std::ranges::lower_bound(changes, mark.pairs.end, {}, &BlockChange::firstPair));
        if (inOneRow.empty())
            continue;
        const double amount = sumOf(inOneRow, &BlockChange::amount);

        mark.delta = isTime ? signedFixed(amount / unit.nanosecondsPerUnit, unit.decimals) : signedFixed(amount, 2);
        mark.isSlower = amount > 0;
        mark.exceedsNoise = !mark.delta.front().isDigit() && std::ranges::any_of(inOneRow, &BlockChange::exceedsNoise);
        mark.isStressed = mark.exceedsNoise && std::ranges::none_of(inOneRow, &BlockChange::isOffset);
    }
}

} // namespace asmheat
