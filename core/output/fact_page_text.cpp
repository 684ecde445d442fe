#include "core/output/fact_page_text.h"

#include "core/pages/flames.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "core/wording/names.h"

#include <QtMath>

namespace asmheat {

namespace {

QString cardAsText(const FindingCard& card)
{
    const QString share = fixed(card.percent, 1).rightJustified(6) + u"%  "_s;
    const QString indent(share.size(), u' ');
    QStringList lines = wrapped(card.title + (card.isLikely ? u" (likely)"_s : QString()), 100);
    for (const Cell& place : card.places) {
        if (!place.code.isEmpty())
            lines << place.plainText({});
    }
    lines << wrapped(card.evidence, 100) << (card.advice.isEmpty() ? QStringList() : wrapped(card.advice, 100));
    return share + lines.join(u'\n' + indent) + u'\n';
}

} // namespace

QString tableAsText(const FactTable& table)
{
    QStringList lines(countOf(table.rows) + 1);
    for (const int index : indicesOf(table.columns)) {
        const FactTable::Column& column = table.columns[index];
        if (column.title.isEmpty())
            continue;
        QStringList texts{column.title};
        for (const auto& row : table.rows)
            texts << row[index].plainText(u"  ");
        const qsizetype width = std::ranges::max(texts, {}, &QString::size).size();
        for (const int line : indicesOf(lines))
            lines[line] +=
                u"  "_s + (column.isNumeric ? texts[line].rightJustified(width) : texts[line].leftJustified(width));
    }
    return mapped(lines, withoutTrailingBlanks).join(u'\n') + u'\n';
}

QString pageAsText(const FactPage& page)
{
    return page.title + u'\n' + page.subtitle + u'\n' + sectionsAsText(page.sections);
}

QString sectionsAsText(const std::vector<Section>& sections)
{
    QString text;
    for (const Section& section : sections | std::views::filter(std::not_fn(&Section::isKey))) {
        text += section.title.isEmpty() ? u"\n"_s : u'\n' + section.title + u'\n';
        text +=
            std::visit(Overloaded{[](const Paragraph& paragraph) -> QString {
                                      return paragraph.text.isEmpty()
                                                 ? QString()
                                                 : wrapped(paragraph.text, 110).join(u'\n') + u'\n';
                                  },
                                  [](const Figure& figure) { return u"%1 (%2)\n"_s.arg(figure.value, figure.remark); },
                                  [](const FactTable& table) { return tableAsText(table); },
                                  [](const FindingCard& card) { return cardAsText(card); },
                                  [](const SectionGroup& group) { return sectionsAsText(group.sections).mid(1); },
                                  [](const Chart&) { return QString(); },
                                  [](const auto& drawing) { return tableAsText(tableOf(drawing)); }},
                       section.content);
    }
    return text;
}

FactTable tableOf(const Plot& plot)
{
    const auto inRow = [](const std::vector<double>& values) -> QString {
        constexpr int mostValues = 10;
        return mapped(values | std::views::take(mostValues), scoreNumber).join(u' ') +
               (countOf(values) > mostValues ? u" …"_s : QString());
    };
    FactTable table{{{u"Fork"_s}, {u"Measured"_s}, {u"Warm-up"_s}}};
    for (const Plot::Series& series : plot.series)
        table.rows.push_back({{series.label}, {inRow(series.iterations)}, {inRow(series.warmups)}});
    return table;
}

FactTable tableOf(const Timeline& timeline)
{
    constexpr int stepsOfCharacter = 4;
    static constexpr QStringView heights = u"·▁▂▃▄▅▆▇█";
    FactTable table{{{u"Thread"_s}, {u"Processor"_s, true}, {u"From 0 to %1 s"_s.arg(fixed(timeline.seconds, 1))}}};
    for (const Timeline::Lane& lane : timeline.lanes) {
        QString bars;
        for (const auto steps : lane.activity | std::views::chunk(stepsOfCharacter)) {
            const double busy = sumOf(steps) / stepsOfCharacter;
            bars += heights[qCeil(std::fmin(busy, 1.0) * static_cast<double>(heights.size() - 1))];
        }
        table.rows.push_back({{lane.label.text}, {lane.amount}, {bars}});
    }
    return table;
}

} // namespace asmheat
