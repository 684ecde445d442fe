#include "core/pages/idiom_tables.h"

#include "core/profile/heat_scale.h"
#include "core/support/text.h"
#include "core/wording/idiom_words.h"

namespace asmheat {

namespace {

/// One column pair's sums, in percent.
using Shares = Idioms::Sums;

FactTable tableOfShares(std::vector<FactTable::Column> columns, std::span<const Shares> sides)
{
    constexpr double leastPercent = 0.005;
    const auto weightOf = [sides](int row) {
        return std::ranges::max(
            sides | std::views::transform([row](const Shares& side) { return side.at(row).own + side.at(row).after; }));
    };
    const auto isOfHarness = [](int row) { return row < idiomCount && isHarness(static_cast<Idiom>(row)); };
    auto rows = filtered(std::views::iota(0, idiomCount + 1), [&](int row) { return weightOf(row) >= leastPercent; });
    std::ranges::stable_sort(rows, {},
                             [&](int row) { return std::tuple(isOfHarness(row), row == idiomCount, -weightOf(row)); });

    FactTable table{std::move(columns)};
    const auto cellOf = [](double percent) {
        return Cell{.text = fixed(percent, 2) + u'%', .isMuted = percent < leastPercent};
    };
    for (const int row : rows) {
        const bool isPlain = row == idiomCount;
        const QString title = isPlain ? u"no idiom"_s : wordsOf(static_cast<Idiom>(row)).title.toString();
        std::vector<Cell> cells{{.text = title, .isMuted = isOfHarness(row)}};
        for (const Shares& side : sides) {
            cells.push_back(cellOf(side.at(row).own));
            cells.push_back(isPlain ? Cell() : cellOf(side.at(row).after));
        }
        table.rows.push_back(std::move(cells));
    }
    return table;
}

} // namespace

FactTable idiomTable(const Listing& listing)
{
    std::array<Shares, 1> shares;
    listing.idioms().addTo(shares[0], HeatScale(listing.fork()).percent(1).value_or(0));
    return tableOfShares({{u"Idiom"_s}, {u"On it"_s, true}, {u"After"_s, true}}, shares);
}

FactTable idiomTable(const Side& left, const Side& right)
{
    const std::array shares{left.idiomShares(), right.idiomShares()};
    return tableOfShares(
        {{u"Idiom"_s}, {u"Left"_s, true}, {u"just after"_s, true}, {u"Right"_s, true}, {u"just after"_s, true}},
        shares);
}

} // namespace asmheat
