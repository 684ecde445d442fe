#include "widgets/export/exporter.h"

#include "core/output/export_text.h"
#include "core/support/text.h"
#include "widgets/export/html.h"
#include "widgets/export/svg.h"

#include <QBuffer>

namespace asmheat {

namespace {

Look lookNamed(const QString& theme, bool isDarkOtherwise)
{
    return {CodeTheme(theme.isEmpty() ? defaultTheme(isDarkOtherwise) : themeNamed(theme)), 0};
}

QByteArray pngOf(const QImage& image)
{
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

} // namespace

std::optional<Format> formatOfExtension(const QString& extension)
{
    const auto* found = std::ranges::find(extensions, extension.toLower());
    return found == extensions.end() ? std::nullopt : std::optional(static_cast<Format>(found - extensions.begin()));
}

Exporter::Exporter(Subject subject, ExportChoices choices)
    : m_subject(std::move(subject))
    , m_choices(std::move(choices))
    , m_look(lookNamed(m_choices.theme, false))
    , m_lookOnDark(lookNamed(m_choices.theme, true))
    , m_lookOnPaper(lookNamed({}, false))
{
}

Result<QByteArray> Exporter::bytes(const Progress& progress) const
{
    RowOptions options = m_choices.rows;
    options.listsFoldedRows = m_choices.format == Format::Html;
    const Report report = reportOf(m_subject, options, progress);
    if (!progress(1))
        return std::unexpected(Error{.cause = u"The export was cancelled."_s});
    switch (m_choices.format) {
    case Format::Png: return imageOfReport(report).transform(pngOf);
    case Format::Svg:
        return pictureOf(report, m_look, 0).transform([&](const Picture& picture) {
            return svgOf(picture, report.title, m_look);
        });
    case Format::Html: return htmlOf(report, m_look, m_lookOnDark, m_lookOnPaper);
    case Format::Text: return reportAsText(report).toUtf8();
    case Format::Markdown: return reportAsMarkdown(report).toUtf8();
    }
    Q_UNREACHABLE_RETURN({});
}

Result<QImage> Exporter::image() const
{
    return imageOfReport(reportOf(m_subject, m_choices.rows));
}

Result<Picture> Exporter::preview(const Progress& progress) const
{
    constexpr std::size_t mostPreviewedChapters = 20;
    Report report = reportOf(m_subject, m_choices.rows, progress);
    if (m_choices.format == Format::Png)
        return scaledPicture(report).transform([](const auto& scaled) { return scaled.first; });
    if (m_choices.format == Format::Html)
        report.chapters.resize(std::min(report.chapters.size(), mostPreviewedChapters));
    return pictureOf(report, m_look, 0);
}

Result<std::pair<Picture, double>> Exporter::scaledPicture(const Report& report) const
{
    const auto at = [&](double scale) {
        return pictureOf(report, m_look, scale).transform([scale](const Picture& picture) {
            return std::pair(picture, scale);
        });
    };
    return m_choices.scale ? at(*m_choices.scale) : at(2).or_else([&at](const Error&) { return at(1); });
}

Result<QImage> Exporter::imageOfReport(const Report& report) const
{
    return scaledPicture(report).and_then([](const auto& scaled) { return imageOf(scaled.first, scaled.second); });
}

} // namespace asmheat
