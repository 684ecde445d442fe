// Seed and spread. Runs of instructions whose content is unique on both sides are matched first. Each match then
// proposes its neighbours in the flow graph, which is how a moved block is found and a flipped branch is followed.
// The heaviest set of matches that are in order on both sides stays in place, and what is left between two of those
// is aligned like text.

#include "core/compare/matcher.h"

#include <QHash>

#include <deque>
#include <set>
#include <unordered_map>

namespace asmheat {

namespace {

/// A shorter run of instructions occurs all over compiled code, and would match by chance.
constexpr int shortestSeed = 3;

/// Stretches of a sequence by their key, in order.
using Candidates = std::vector<std::pair<std::size_t, IndexRange>>;

class Matcher
{
public:
    Matcher(const Sequence& left, const Sequence& right)
        : m_left{left}
        , m_right{right}
        , m_isLinked(left.size())
    {
    }

    Sides<Matches> run(std::span<const ItemPair> pins)
    {
        for (const ItemPair pin : pins | std::views::reverse) {
            if (m_left.isFree(pin.left) && m_right.isFree(pin.right)) {
                join(pin);
                m_isLinked[pin.left] = true;
            }
        }
        spread();
        const std::vector<int> pinned = m_left.partners;
        seed(m_left.runs(true), m_right.runs(true), Multiplicity::Unique);
        seed(m_left.runs(false), m_right.runs(false), Multiplicity::Unique);
        seed(m_left.runs(false), m_right.runs(false), Multiplicity::Equal);
        seed(m_left.origins(), m_right.origins(), Multiplicity::Unique);
        settle();
        if (preferFallThroughs(pinned) || !m_left.runs(false).empty()) {
            seed(m_left.runs(false), m_right.runs(false), Multiplicity::Any);
            settle();
        }
        if (joinStrandedLoops())
            settle();
        const auto isMoved = [this](int left) { return left != nowhere && m_isMoved[left]; };
        return {{m_left.partners, m_isMoved, m_left.repeatsOf(m_right)},
                {m_right.partners, mapped(m_right.partners, isMoved), m_right.repeatsOf(m_left)}};
    }

private:
    enum class Multiplicity : std::uint8_t { Unique, Equal, Any };
    enum class Way : std::uint8_t { Down, Up };

    struct Half
    {
        const Sequence& items;
        std::vector<int> partners = std::vector<int>(items.size(), nowhere);
        std::vector<int> attempts = std::vector<int>(items.size());

        bool isFree(int item) const { return item >= 0 && item < countOf(items) && partners[item] == nowhere; }

        std::vector<int> freeAmong(IndexRange range) const
        {
            return filtered(range.indices(), [this](int item) { return isFree(item); });
        }

        /// With up to `reach` of the free items that follow, or precede, it in its run.
        IndexRange extended(IndexRange range, Way way, int reach = std::numeric_limits<int>::max()) const
        {
            for (; way == Way::Down && reach > 0 && isFree(range.end) && !items[range.end].startsRun; --reach)
                ++range.end;
            for (; way == Way::Up && reach > 0 && isFree(range.begin - 1) && !items[range.begin].startsRun; --reach)
                --range.begin;
            return range;
        }

        bool isOneRun(IndexRange range) const
        {
            return std::ranges::none_of(std::span(items).subspan(range.begin + 1, range.size() - 1), &Item::startsRun);
        }

        /// How many items it has, with the free ones just before and after it in its run.
        int freeAround(IndexRange range) const
        {
            // Looking further would take quadratic time, and change no decision.
            const int reach = 3 * range.size() + 8;
            return extended(extended(range, Way::Up, reach), Way::Down, reach).size();
        }

        Candidates runs(bool withOrigins, int shortest = shortestSeed) const
        {
            Candidates found;
            for (int first = 0; first < countOf(items); ++first) {
                if (!items[first].startsRun || !isFree(first))
                    continue;
                const IndexRange range = extended({first, first + 1}, Way::Down);
                std::size_t key = 0;
                for (const int item : range.indices())
                    key = qHashMulti(key, items[item].print.loose, withOrigins ? items[item].print.origin : 0);
                if (range.size() >= shortest)
                    found.emplace_back(key, range);
            }
            return found;
        }

        /// The free runs of which the other side has a copy.
        std::vector<bool> repeatsOf(const Half& other) const
        {
            std::vector<bool> isRepeated(items.size());
            const Candidates free = runs(false, 1);
            const Candidates others = free.empty() ? free : Half{other.items}.runs(false, 1);
            const auto keys = others | std::views::keys | std::ranges::to<std::set>();
            for (const auto& [key, range] : free) {
                // A short one is a copy only as the end of a longer.
                const bool goesOn =
                    range.begin > 0 && isRepeated[range.begin - 1] && items[range.begin - 1].next.to == range.begin;
                std::fill_n(isRepeated.begin() + range.begin, range.size(),
                            keys.contains(key) && (goesOn || range.size() >= shortestSeed));
            }
            return isRepeated;
        }

        /// Whether it is reached from a matched instruction whose partner leads to its own.
        bool followsMatch(int item, const Half& other) const
        {
            return item > 0 && items[item - 1].next.to == item && partners[item - 1] != nowhere &&
                   other.items[partners[item - 1]].next.to == partners[item];
        }

        Candidates origins() const
        {
            Candidates found;
            for (const int item : indicesOf(items)) {
                if (items[item].print.origin != 0)
                    found.emplace_back(
                        qHashMulti(0, items[item].print.origin, items[item].print.family, items[item].isHot),
                        IndexRange{item, item + 1});
            }
            return found;
        }

        /// Hot items in a row, where those without a partner hold most of the samples. Empty for none.
        IndexRange strandedHotItems() const
        {
            const double whole = sumOf(items, &Item::percent);
            const auto areAsHot = [this](int one, int other) { return items[one].isHot == items[other].isHot; };
            for (const auto stretch : indicesOf(items) | std::views::chunk_by(areAsHot)) {
                const double percent =
                    sumOf(stretch, [this](int item) { return isFree(item) ? items[item].percent : 0; });
                if (items[stretch.front()].isHot && percent > whole / 2)
                    return {stretch.front(), stretch.back() + 1};
            }
            return {};
        }
    };

    bool areAlike(ItemPair pair) const
    {
        return m_left.items[pair.left].print.loose == m_right.items[pair.right].print.loose;
    }

    std::vector<ItemPair> alignFree(IndexRange left, IndexRange right) const
    {
        return alignInOrder(m_left.items, m_left.freeAmong(left), m_right.items, m_right.freeAmong(right));
    }

    void seed(const Candidates& left, const Candidates& right, Multiplicity multiplicity)
    {
        struct Tally
        {
            int onLeft = 0;
            int used = 0;
            std::vector<IndexRange> onRight;
        };
        std::unordered_map<std::size_t, Tally> tallies;
        for (const auto& [key, range] : left)
            ++tallies[key].onLeft;
        for (const auto& [key, range] : right)
            tallies[key].onRight.push_back(range);
        for (const auto& [key, range] : left) {
            Tally& tally = tallies[key];
            if (tally.used == countOf(tally.onRight) ||
                (tally.onLeft != countOf(tally.onRight) && multiplicity != Multiplicity::Any) ||
                (tally.onLeft > 1 && multiplicity == Multiplicity::Unique))
                continue;
            for (const auto [one, other] : std::views::zip(range.indices(), tally.onRight[tally.used++].indices())) {
                if (m_left.isFree(one) && m_right.isFree(other))
                    join({one, other});
            }
        }
        spread();
    }

    /// A loop that was edited and unrolled anew may share no block with what it was, and yet belongs beside it.
    bool joinStrandedLoops()
    {
        auto aligned = alignFree(m_left.strandedHotItems(), m_right.strandedHotItems());
        std::erase_if(aligned, [this](ItemPair pair) { return !areAlike(pair); });
        if (countOf(aligned) < shortestSeed)
            return false;
        for (const ItemPair pair : aligned)
            join(pair);
        return true;
    }

    /// Keeps the heaviest matches in place and aligns what lies between them.
    void settle()
    {
        const std::vector<ItemPair> chain = heaviestChain(pairs(), m_left.items, m_right.items);
        m_isMoved = mapped(m_left.partners, [](int partner) { return partner != nowhere; });
        for (const ItemPair pair : chain)
            m_isMoved[pair.left] = false;
        dropStrays();
        alignBetween(chain);
        m_fresh.clear();
    }

    /// An unrolled loop has many similar blocks. Where a matched pair runs on into two instructions that are alike, of
    /// which one is matched elsewhere for no reason of flow, that match gives way.
    bool preferFallThroughs(const std::vector<int>& pinned)
    {
        bool hasChanged = false;
        for (const ItemPair pair : pairs()) {
            const ItemPair next{m_left.items[pair.left].next.to, m_right.items[pair.right].next.to};
            if (m_left.partners[pair.left] != pair.right || next.left == nowhere || next.right == nowhere ||
                m_left.isFree(next.left) == m_right.isFree(next.right) || !areAlike(next) ||
                m_left.items[pair.left].print.condition != m_right.items[pair.right].print.condition)
                continue;
            ItemPair rival = m_left.isFree(next.left) ? ItemPair{m_right.partners[next.right], next.right}
                                                      : ItemPair{next.left, m_left.partners[next.left]};
            if (pinned[rival.left] != nowhere || m_isLinked[rival.left] || m_left.followsMatch(rival.left, m_right) ||
                std::abs(rival.left - next.left + rival.right - next.right) < shortestSeed)
                continue;
            for (; rival.left < countOf(m_left.items) && m_left.partners[rival.left] == rival.right &&
                   pinned[rival.left] == nowhere;
                 rival = {rival.left + 1, rival.right + 1}) {
                m_left.partners[rival.left] = m_right.partners[rival.right] = nowhere;
                m_left.attempts[rival.left] = m_right.attempts[rival.right] = 0;
                m_isLinked[rival.left] = false;
            }
            join(next);
            spread();
            hasChanged = true;
        }
        return hasChanged;
    }

    void join(ItemPair pair)
    {
        m_left.partners[pair.left] = pair.right;
        m_right.partners[pair.right] = pair.left;
        m_fresh.push_back(pair);
    }

    void spread()
    {
        while (!m_fresh.empty()) {
            const ItemPair pair = m_fresh.front();
            m_fresh.pop_front();
            const Item& one = m_left.items[pair.left];
            const auto [next, taken] = m_right.items[pair.right].exitsFacing(one);
            const bool isJump = one.taken.to != nowhere || one.taken.isOpen;
            propose({one.next.to, next.to}, Way::Down, isJump);
            propose({one.taken.to, taken.to}, Way::Down, isJump);
            if (pair.left > 0 && pair.right > 0 && m_left.items[pair.left - 1].next.to == pair.left &&
                m_right.items[pair.right - 1].next.to == pair.right)
                propose({pair.left - 1, pair.right - 1}, Way::Up, false);
        }
    }

    /// Matches the stretches at `start` if at least half of the shorter one is alike.
    void propose(ItemPair start, Way way, bool followsJump)
    {
        // A block that thousands of jumps lead to must not be aligned thousands of times.
        constexpr int mostAttempts = 3;
        if (!m_left.isFree(start.left) || !m_right.isFree(start.right) ||
            ++m_left.attempts[start.left] > mostAttempts || ++m_right.attempts[start.right] > mostAttempts)
            return;
        const IndexRange left = m_left.extended({start.left, start.left + 1}, way);
        const IndexRange right = m_right.extended({start.right, start.right + 1}, way);
        const auto aligned = alignFree(left, right);
        const auto alike = std::ranges::count_if(aligned, [this](ItemPair pair) { return areAlike(pair); });
        if (2 * alike < std::min(left.size(), right.size()) ||
            4 * countOf(aligned) < std::max(left.size(), right.size()))
            return;
        for (const ItemPair pair : aligned) {
            join(pair);
            m_isLinked[pair.left] = followsJump;
        }
    }

    std::vector<ItemPair> pairs() const
    {
        std::vector<ItemPair> all;
        for (const int item : indicesOf(m_left.items)) {
            if (!m_left.isFree(item))
                all.push_back({item, m_left.partners[item]});
        }
        return all;
    }

    /// An instruction or two out of order is a coincidence, unless a matched jump leads there on both sides.
    void dropStrays()
    {
        for (IndexRange group{0, 1}; group.begin < countOf(m_isMoved); group = {group.end, group.end + 1}) {
            while (m_isMoved[group.begin] && group.end < countOf(m_isMoved) && m_isMoved[group.end] &&
                   m_left.partners[group.end] > m_left.partners[group.last()])
                ++group.end;
            if (!m_isMoved[group.begin] || group.size() >= shortestSeed || m_isLinked[group.begin])
                continue;
            for (const int item : group.indices()) {
                m_isMoved[item] = false;
                m_right.partners[std::exchange(m_left.partners[item], nowhere)] = nowhere;
            }
        }
    }

    /// Any two blocks share a `mov` or two. Those that share no more are better shown as removed and added.
    void joinAlikeRuns(const std::vector<ItemPair>& aligned)
    {
        constexpr int smallBlock = 6;
        const auto staysInRuns = [this](ItemPair before, ItemPair pair) {
            return m_left.isOneRun({before.left, pair.left + 1}) && m_right.isOneRun({before.right, pair.right + 1});
        };
        for (const auto pairs : aligned | std::views::chunk_by(staysInRuns)) {
            const auto alike = std::ranges::count_if(pairs, [this](ItemPair pair) {
                const Fingerprint& one = m_left.items[pair.left].print;
                const Fingerprint& other = m_right.items[pair.right].print;
                return one.loose == other.loose || (one.origin != 0 && one.origin == other.origin);
            });
            const int left = m_left.freeAround({pairs.front().left, pairs.back().left + 1});
            const int right = m_right.freeAround({pairs.front().right, pairs.back().right + 1});
            if (std::max(left, right) > smallBlock &&
                (3 * alike < std::min(left, right) || (alike < shortestSeed && alike < std::min(left, right))))
                continue;
            for (const ItemPair pair : pairs)
                join(pair);
        }
    }

    void alignBetween(std::vector<ItemPair> chain)
    {
        chain.push_back({countOf(m_left.items), countOf(m_right.items)});
        ItemPair from{0, 0};
        for (const ItemPair to : chain) {
            if (from.left < to.left && from.right < to.right)
                joinAlikeRuns(alignFree({from.left, to.left}, {from.right, to.right}));
            from = {to.left + 1, to.right + 1};
        }
    }

    Half m_left;
    Half m_right;
    std::vector<bool> m_isLinked;
    std::vector<bool> m_isMoved;
    /// Matches whose neighbours have not been proposed yet.
    std::deque<ItemPair> m_fresh;
};

} // namespace

Sides<Matches> match(const Sequence& left, const Sequence& right, std::span<const ItemPair> pins)
{
    return Matcher(left, right).run(pins);
}

} // namespace asmheat
