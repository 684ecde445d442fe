#include "widgets/export/html.h"

#include "core/output/fact_page_text.h"
#include "core/pages/cells.h"
#include "core/pages/export_subject.h"
#include "core/support/files.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "widgets/export/html_rows.h"
#include "widgets/export/svg.h"
#include "widgets/paint/badges.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/comparison_painter.h"

#include <array>

namespace asmheat {

namespace {

QString themeVariables(const CodeTheme& theme)
{
    const std::array colors{std::pair("background", theme.background),
                            std::pair("text", theme.text),
                            std::pair("muted", theme.muted),
                            std::pair("comment", theme.colorOf(Style::Comment)),
                            std::pair("shade", theme.shade),
                            std::pair("rule", theme.rule),
                            std::pair("accent", theme.accent),
                            std::pair("selection", theme.selection),
                            std::pair("match", theme.match),
                            std::pair("note", theme.note),
                            std::pair("arrow", theme.arrow),
                            std::pair("loop", theme.loopArrow),
                            std::pair("mnemonic", theme.mnemonic),
                            std::pair("jump", theme.jump),
                            std::pair("register", theme.registers),
                            std::pair("immediate", theme.immediate),
                            std::pair("slower", deltaColor(true, theme)),
                            std::pair("faster", deltaColor(false, theme))};
    QString css = theme.isDark ? u"color-scheme:dark;--on-dark:block;--on-light:none;"_s
                               : u"color-scheme:light;--on-dark:none;--on-light:block;"_s;
    for (const auto& [name, color] : colors)
        css += u"--%1:%2;"_s.arg(QLatin1StringView(name), color.name());
    for (int step = 0; step < heatSteps; ++step) {
        const QColor fill = theme.heat(step / (heatSteps - 1.0));
        css += u"--h%1:%2;--ink%1:%3;"_s.arg(QString::number(step), fill.name(), inkOn(fill).name());
    }
    return u":root{%1}"_s.arg(css);
}

std::set<QString> anchorsIn(const ExportContent& content)
{
    return content.chapters | std::views::transform(&Chapter::anchors) | std::views::join | std::ranges::to<std::set>();
}

struct PageWriter
{
    const ExportContent& content;
    /// On light, on dark and on paper.
    std::array<Appearance, 3> appearances;
    std::set<QString> targets = anchorsIn(content);

    QByteArray run() const
    {
        QByteArray page =
            u"<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
            u"content=\"width=device-width\">\n"
            "<meta name=\"generator\" content=\"asmheat\">\n<link rel=\"icon\" href=\"data:,\">\n<title>%1</title>\n<style>\n%2</style>\n<body>\n"_s
                .arg(content.title.toHtmlEscaped(), styleSheet())
                .toUtf8();
        if (content.hasIndex)
            page += index().toUtf8();
        for (const Chapter& chapter : content.chapters)
            page += chapterAsHtml(chapter).toUtf8();
        return page + "</body>\n</html>\n";
    }

private:
    QString styleSheet() const
    {
        QString css = QString::fromUtf8(contentsOf(u":/export/report.css"_s));
        for (int step = 0; step < heatSteps; ++step)
            css += u".h%1{background:var(--h%1);color:var(--ink%1)}"_s.arg(step);
        return css + u"\n%1\n@media (prefers-color-scheme:dark){%2}\n@media print{%3}\n"_s.arg(
                         themeVariables(appearances[0].theme), themeVariables(appearances[1].theme),
                         themeVariables(appearances[2].theme));
    }

    QString index() const
    {
        QString links;
        for (const Chapter& chapter : content.chapters) {
            const QString detail = chapter.depth == 0 ? chapter.lead.subtitle.section(u" · "_s, 0, 0) : QString();
            links += u"<a%1 href=\"#%2\">%3 <span class=\"muted\">%4</span></a>\n"_s.arg(
                chapter.depth > 0 ? u" class=\"deep\""_s : QString(), chapter.anchors.front(),
                chapter.lead.title.toHtmlEscaped(), detail.toHtmlEscaped());
        }
        return u"<nav><h1>%1</h1><h3>Index</h3><div>\n%2</div></nav>\n"_s.arg(content.title.toHtmlEscaped(), links);
    }

    QString chapterAsHtml(const Chapter& chapter) const
    {
        QString anchors;
        for (const QString& anchor : chapter.anchors)
            anchors += u"<a id=\"%1\"></a>"_s.arg(anchor);
        const QString body = std::visit(
            Overloaded{[](std::monostate) { return QString(); },
                       [&chapter](const ListedRows& table) { return rowsAsHtml(*table, chapter.anchors.front()); },
                       [](const FacingRows& rows) { return rowsAsHtml(rows); },
                       [this](const Diagram& diagram) {
                           return imageOnEachTheme(std::visit([](const auto& each) { return tableOf(each); }, diagram),
                                                   [&diagram](const Appearance& appearance) {
                                                       return pictureOf(diagram, appearance, appearance.widthOf(140));
                                                   });
                       }},
            chapter.body);
        return u"<section>%1<%2>%3</%2>\n<p class=\"muted\">%4</p>\n%5%6%7</section>\n"_s.arg(
            anchors, content.hasIndex ? u"h2"_s : u"h1"_s, chapter.lead.title.toHtmlEscaped(),
            chapter.lead.subtitle.toHtmlEscaped(), sectionsAsHtml(chapter.lead.sections), body,
            sectionsAsHtml(chapter.closing));
    }

    QString sectionsAsHtml(const std::vector<Section>& sections) const
    {
        QString html;
        for (const Section& section : sections) {
            const QString title =
                section.title.isEmpty() ? QString() : u"<h3>%1</h3>"_s.arg(section.title.toHtmlEscaped());
            if (const auto* group = std::get_if<SectionGroup>(&section.content))
                html += u"<details%1><summary>%2</summary>"_s.arg(group->isOpen ? u" open"_s : QString(), title);
            else
                html += title;
            html += std::visit([this](const auto& each) { return this->asHtml(each); }, section.content) + u'\n';
        }
        return html;
    }

    static QString asHtml(const Paragraph& paragraph)
    {
        static constexpr std::array<QStringView, 6> classes{u"plain", u"muted", u"callout",
                                                            u"plain", u"plain", u"lead"};
        return u"<p class=\"%1\">%2</p>"_s.arg(classes.at(std::to_underlying(paragraph.tone)),
                                               paragraph.text.toHtmlEscaped());
    }

    static QString asHtml(const Figure& figure)
    {
        return u"<p class=\"figure\"><b>%1</b> <span class=\"muted\">%2</span> %3</p>"_s.arg(
            figure.value.toHtmlEscaped(), figure.remark.toHtmlEscaped(), dotsAsHtml(figure.dots));
    }

    QString asHtml(const SectionGroup& group) const { return sectionsAsHtml(group.sections) + u"</details>"_s; }

    QString asHtml(const FindingCard& card) const
    {
        QString places;
        for (const Cell& place : card.places)
            places += u"<p>%1</p>"_s.arg(cellAsHtml(place));
        if (const QString target = targetOf(card.instructions); !target.isEmpty())
            places += u"<p><a href=\"#%1\">Show the instructions</a></p>"_s.arg(target);
        return u"<div class=\"finding\"><div class=\"number\">%1</div><div><p><b>%2</b>%3</p><p>%4</p><p class=\"muted\">%5</p>%6</div></div>"_s
            .arg(cellAsHtml(percentCell(card.percent)), card.title.toHtmlEscaped(),
                 card.isLikely ? u" <span class=\"frame\">likely</span>"_s : QString(), card.evidence.toHtmlEscaped(),
                 card.advice.toHtmlEscaped(), places);
    }

    QString asHtml(const Chart& chart) const
    {
        return sectionAsImage({.content = chart}, {{{u"A chart of the table below"_s}}});
    }
    QString asHtml(const Timeline& timeline) const { return sectionAsImage({.content = timeline}, tableOf(timeline)); }
    QString asHtml(const Plot& plot) const { return sectionAsImage({.content = plot}, tableOf(plot)); }
    QString asHtml(const Flames& flames) const
    {
        return sectionAsImage({.content = flames}, tableOf(FlameExcerpt(flames, std::nullopt).flames));
    }

    static QString dotsAsHtml(const ForkDots& dots)
    {
        QString circles;
        for (const int row : indicesOf(dots)) {
            const QString y = fixed(20.0 * (row + 1) / (countOf(dots) + 1), 1);
            circles += u"<path d=\"M0 %1h80\"/>"_s.arg(y);
            for (const double dot : dots[row])
                circles += u"<circle cx=\"%1\" cy=\"%2\" r=\"2.5\"%3/>"_s.arg(
                    fixed(4 + 72 * dot, 1), y, row + 1 < countOf(dots) ? u" class=\"earlier\""_s : QString());
        }
        return dots.empty() ? circles : u"<svg class=\"dots\" viewBox=\"0 0 80 20\">%1</svg>"_s.arg(circles);
    }

    QString sectionAsImage(const Section& section, const FactTable& inWords) const
    {
        return imageOnEachTheme(inWords, [&section](const Appearance& appearance) {
            return pictureOf(FactPage{.sections = {section}}, appearance, appearance.widthOf(140));
        });
    }

    QString imageOnEachTheme(const FactTable& inWords, const std::function<Picture(const Appearance&)>& draw) const
    {
        QString html;
        for (const bool isDark : {false, true}) {
            const auto* appearance =
                std::ranges::find(appearances, isDark, [](const Appearance& each) { return each.theme.isDark; });
            if (appearance == appearances.end())
                continue;
            html += u"<img class=\"for-%1\" alt=\"%2\" src=\"data:image/svg+xml;base64,%3\">"_s.arg(
                isDark ? u"dark"_s : u"light"_s, tableAsText(inWords).toHtmlEscaped(),
                QLatin1StringView(svgOf(draw(*appearance), {}, *appearance).toBase64()));
        }
        return html;
    }

    /// Empty where the page does not hold what the link leads to.
    QString targetOf(const std::optional<Link>& link) const
    {
        const QString anchor = link && !link->against ? anchorOf(link->place) : QString();
        return content.hasIndex && targets.contains(anchor) ? anchor : QString();
    }

    QString cellAsHtml(const Cell& cell) const
    {
        QString html =
            textAsHtml(cell) +
            (cell.code.isEmpty() ? QString()
                                 : u" <code%1>%2</code>"_s.arg(cell.text.isEmpty() ? u" class=\"alone\""_s : QString(),
                                                               cell.code.toHtmlEscaped()));
        for (const Cell& next : cell.more)
            html += u" · "_s + textAsHtml(next);
        if (cell.branch)
            html = u"<span style=\"margin-left:%1em\">%2</span>"_s.arg(QString::number(cell.branch->depth), html);
        return cell.toolTip.isEmpty() ? html
                                      : u"<span title=\"%1\">%2</span>"_s.arg(cell.toolTip.toHtmlEscaped(), html);
    }

    QString textAsHtml(const Cell& cell) const
    {
        const QString text = cell.text.toHtmlEscaped();
        if (!cell.dots.empty())
            return dotsAsHtml(cell.dots);
        if (cell.isSlower)
            return u"<b class=\"%1\">%2</b>"_s.arg(*cell.isSlower ? u"slower"_s : u"faster"_s, text);
        if (cell.shape)
            return u"<span class=\"shape\" style=\"background:%1\">%2</span>"_s.arg(seriesColor(*cell.shape).name(),
                                                                                    text);
        if (cell.percent)
            return u"<span class=\"share\" style=\"--part:%1%\">%2</span>"_s.arg(fixed(*cell.percent, 1), text);
        if (cell.frame != Cell::Frame::None && !text.isEmpty())
            return u"<span class=\"frame%1\">%2</span>"_s.arg(
                cell.frame == Cell::Frame::Warning ? u" warning"_s : QString(), text);
        if (cell.change)
            return u"<span class=\"change %1\" style=\"--from:%2%;--to:%3%\"></span>"_s.arg(
                cell.isMuted ? u"muted"_s : std::array{u"faster"_s, u"slower"_s}.at(*cell.change > 0 ? 1 : 0),
                fixed(50 + 50 * std::min(0.0, *cell.change), 1), fixed(50 + 50 * std::max(0.0, *cell.change), 1));
        if (const QString target = targetOf(cell.link); !target.isEmpty())
            return u"<a href=\"#%1\">%2</a>"_s.arg(target, text);
        return cell.isMuted ? u"<span class=\"muted\">%1</span>"_s.arg(text) : text;
    }

    QString asHtml(const FactTable& table) const
    {
        QString html;
        for (int row = -1; row < countOf(table.rows); ++row) {
            // In the order of `Cell::Edit`.
            static constexpr std::array<QStringView, 3> starts{u"<tr>", u"<tr class=\"line-added\">",
                                                               u"<tr class=\"line-removed\">"};
            html += starts.at(row < 0 ? 0 : std::to_underlying(table.rows[row].front().edit));
            for (const int index : indicesOf(table.columns)) {
                const FactTable::Column& column = table.columns[index];
                if (!column.title.isEmpty() || (!table.rows.empty() && table.rows.front()[index].change))
                    html += u"<%1%2>%3</%1>"_s.arg(
                        row < 0 ? u"th"_s : u"td"_s, column.isNumeric ? u" class=\"number\""_s : QString(),
                        row < 0 ? column.title.toHtmlEscaped() : cellAsHtml(table.rows[row][index]));
            }
            html += u"</tr>\n"_s;
        }
        return u"<table%1>%2</table>"_s.arg(table.isListing ? u" class=\"source\""_s : QString(), html);
    }
};

} // namespace

QByteArray htmlOf(const ExportContent& content, const Appearance& onLight, const Appearance& onDark,
                  const Appearance& onPaper)
{
    return PageWriter{content, {onLight, onDark, onPaper}}.run();
}

} // namespace asmheat
