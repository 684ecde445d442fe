#include "core/pages/idiom_tables.h"

#include "core/profile/heat_scale.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// One column pair's sums, in percent.
using Shares = Idioms::Sums;

void addShares(Shares& shares, const Idioms& idioms, double percentPerUnit)
{
    for (auto [share, sum] : std::views::zip(shares, idioms.sums()))
        share = {share.instructions + sum.instructions, share.own + sum.own * percentPerUnit,
                 share.after + sum.after * percentPerUnit};
}

Shares sharesOf(const Side& side)
{
    Shares shares;
    for (const auto& compilation : side.compilations)
        addShares(shares, *compilation->idioms, compilation->percentPerUnit);
    return shares;
}

FactTable tableOfShares(std::vector<FactTable::Column> columns, std::span<const Shares> sides)
{
    constexpr double leastPercent = 0.005;
    const auto weightOf = [sides](int row) {
        return std::ranges::max(
            sides | std::views::transform([row](const Shares& side) { return side.at(row).own + side.at(row).after; }));
    };
    const auto isOfHarness = [](int row) { return row < idiomCount && isHarness(static_cast<Idiom>(row)); };
    auto rows = std::views::iota(0, idiomCount + 1) |
                std::views::filter([&](int row) { return weightOf(row) >= leastPercent; }) |
                std::ranges::to<std::vector>();
    std::ranges::stable_sort(rows, {},
                             [&](int row) { return std::tuple(isOfHarness(row), row == idiomCount, -weightOf(row)); });

    FactTable table{std::move(columns)};
    const auto cellOf = [](double percent) {
        return Cell{.text = fixed(percent, 2) + u'%', .number = percent, .isMuted = percent < leastPercent};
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
    addShares(shares[0], listing.idioms(), HeatScale(listing.fork()).percent(1).value_or(0));
    return tableOfShares({{u"Idiom"_s}, {u"On it"_s, true}, {u"After"_s, true}}, shares);
}

FactTable idiomTable(const Side& left, const Side& right)
{
    const std::array shares{sharesOf(left), sharesOf(right)};
    return tableOfShares(
        {{u"Idiom"_s}, {u"Left"_s, true}, {u"just after"_s, true}, {u"Right"_s, true}, {u"just after"_s, true}},
        shares);
}

QString describeIdiomChanges(const Side& left, const Side& right)
{
    constexpr double notablePoints = 5;
    constexpr int mostNamed = 3;
    const std::array shares{sharesOf(left), sharesOf(right)};
    const auto shareOf = [&shares](int side, int idiom) {
        return shares.at(side).at(idiom).own + shares.at(side).at(idiom).after;
    };
    const auto changeOf = [&](int idiom) {
        return static_cast<Idiom>(idiom) == Idiom::Padding ? 0 : std::abs(shareOf(1, idiom) - shareOf(0, idiom));
    };
    auto idioms = std::views::iota(0, idiomCount) |
                  std::views::filter([&](int idiom) { return changeOf(idiom) >= notablePoints; }) |
                  std::ranges::to<std::vector>();
    std::ranges::stable_sort(idioms, std::greater(), changeOf);
    QStringList parts;
    for (const int idiom : idioms | std::views::take(mostNamed))
        parts << u"%1 %2% → %3%"_s.arg(wordsOf(static_cast<Idiom>(idiom)).title, fixed(shareOf(0, idiom), 0),
                                       fixed(shareOf(1, idiom), 0));
    return parts.isEmpty() ? QString() : u"On or just after: "_s + parts.join(u", "_s);
}

} // namespace asmheat
