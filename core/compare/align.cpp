// Gotoh's alignment within a band around the diagonal. Neighbouring pairs earn a bonus, which keeps the body of a loop
// together where it could be spread over the copies of an unrolled one.

#include "core/compare/align.h"

#include <utility>

namespace asmheat {

namespace {

constexpr int neighbourBonus = 5;
constexpr int impossible = std::numeric_limits<int>::min() / 2;

int likeness(const Item& left, const Item& right)
{
    const Fingerprint& one = left.print;
    const Fingerprint& other = right.print;
    // A loop's body is also found, cold, in the iterations that were peeled off before it.
    if (left.isHot != right.isHot)
        return one.loose == other.loose ? 3 : 0;
    const int sameOrigin = one.origin != 0 && one.origin == other.origin ? 3 : 0;
    if (one.loose == other.loose)
        return 8 + sameOrigin + (one.exact == other.exact ? 1 : 0);
    return (one.family == other.family ? 3 : 0) + sameOrigin;
}

class BandedAlignment
{
public:
    BandedAlignment(const Sequence& left, std::span<const int> leftItems, const Sequence& right,
                    std::span<const int> rightItems)
        : m_rows(countOf(leftItems))
        , m_columns(countOf(rightItems))
        , m_reach(std::clamp(mostCells / (2 * m_rows), 8, 200))
    {
        // `ending` is the best score with the cell's two items paired, and `best` the best of all.
        std::vector<int> ending(m_columns + 1, impossible);
        std::vector<int> best(m_columns + 1, 0);
        for (int row = 1; row <= m_rows; ++row) {
            const IndexRange band = bandOf(row);
            m_rowStarts.push_back(m_steps.size());
            int diagonalBest = best[band.begin - 1];
            int diagonalEnding = std::exchange(ending[band.begin - 1], impossible);
            for (const int column : band.indices()) {
                const int like = likeness(left[leftItems[row - 1]], right[rightItems[column - 1]]);
                const bool extends = diagonalEnding + neighbourBonus >= diagonalBest;
                const int paired =
                    like > 0 ? like + (extends ? diagonalEnding + neighbourBonus : diagonalBest) : impossible;
                diagonalBest = best[column];
                diagonalEnding = std::exchange(ending[column], paired);
                const int skipped = std::max(best[column], best[column - 1]);
                const Move skip = best[column] >= best[column - 1] ? Move::SkipLeft : Move::SkipRight;
                m_steps.push_back({paired > skipped ? Move::Match : skip, extends});
                best[column] = std::max(paired, skipped);
            }
        }
    }

    /// Positions within the two lists of items, last first.
    std::vector<ItemPair> traceBack() const
    {
        std::vector<ItemPair> pairs;
        bool mustMatch = false;
        for (int row = m_rows, column = m_columns; row > 0 && column > 0;) {
            const IndexRange band = bandOf(row);
            Step step{column < band.begin ? Move::SkipLeft : Move::SkipRight, false};
            if (band.contains(column))
                step = m_steps[m_rowStarts[row - 1] + (column - band.begin)];
            if (step.move == Move::Match || (mustMatch && band.contains(column))) {
                pairs.push_back({--row, --column});
                mustMatch = step.extends;
            } else {
                --(step.move == Move::SkipLeft ? row : column);
                mustMatch = false;
            }
        }
        return pairs;
    }

private:
    static constexpr int mostCells = 40'000'000;

    enum class Move : std::uint8_t { Match, SkipLeft, SkipRight };
    struct Step
    {
        Move move;
        /// A match here is best continued from a match in the cell before.
        bool extends;
    };

    IndexRange bandOf(int row) const
    {
        const auto diagonal = [this](int at) { return static_cast<int>(qint64{at} * m_columns / m_rows); };
        return {std::max(1, diagonal(row - 1) - m_reach), std::min(m_columns, diagonal(row) + m_reach) + 1};
    }

    int m_rows;
    int m_columns;
    int m_reach;
    std::vector<Step> m_steps;
    std::vector<std::size_t> m_rowStarts;
};

} // namespace

std::vector<ItemPair> alignInOrder(const Sequence& left, std::span<const int> leftItems, const Sequence& right,
                                   std::span<const int> rightItems)
{
    if (leftItems.empty() || rightItems.empty())
        return {};
    std::vector<ItemPair> pairs = BandedAlignment(left, leftItems, right, rightItems).traceBack();
    std::ranges::reverse(pairs);
    for (ItemPair& pair : pairs)
        pair = {leftItems[pair.left], rightItems[pair.right]};
    return pairs;
}

std::vector<ItemPair> heaviestChain(std::span<const ItemPair> pairs, const Sequence& left, const Sequence& right)
{
    struct Chain
    {
        double weight = 0;
        int last = nowhere;
    };
    // A Fenwick tree over the right side, of the heaviest chain that ends before each item.
    std::vector<Chain> tree(right.size() + 1);
    std::vector<int> previous(pairs.size());
    Chain heaviest;
    for (const int index : indicesOf(pairs)) {
        const ItemPair pair = pairs[index];
        Chain chain;
        for (int node = pair.right; node > 0; node -= node & -node)
            chain = tree[node].weight > chain.weight ? tree[node] : chain;
        previous[index] = chain.last;
        // Hot code stays in place, and cold code is what moves.
        chain = {chain.weight + 1 + (left[pair.left].percent + right[pair.right].percent) / 2, index};
        for (int node = pair.right + 1; node < countOf(tree); node += node & -node)
            tree[node] = chain.weight > tree[node].weight ? chain : tree[node];
        heaviest = chain.weight > heaviest.weight ? chain : heaviest;
    }
    std::vector<ItemPair> result;
    for (int index = heaviest.last; index != nowhere; index = previous[index])
        result.push_back(pairs[index]);
    std::ranges::reverse(result);
    return result;
}

} // namespace asmheat
