#include "widgets/export/exporter.h"

#include "core/output/assembly_text.h"
#include "core/output/export_text.h"
#include "core/support/text.h"
#include "widgets/export/html.h"
#include "widgets/export/svg.h"

#include <QBuffer>

namespace asmheat {

namespace {

Appearance appearanceNamed(const QString& theme, bool isDarkOtherwise)
{
    return {CodeTheme(theme.isEmpty() ? defaultTheme(isDarkOtherwise) : themeNamed(theme)), 0};
}

/// Of whole compilations, the hottest loop.
Result<QString> assemblyIn(const ExportSubject& subject)
{
    const auto* code = std::get_if<CodeSubject>(&subject);
    if (code == nullptr)
        return failure(u"Only a loop or a selection of one listing can be written as assembly."_s);
    for (const ListingPtr& listing : code->listings) {
        const MachineCode& own = listing->code();
        if (code->only)
            return assemblyOf(*listing, *code->only);
        if (const auto& loops = own.forest.loops; !loops.empty())
            return assemblyOf(*listing, own.extentOf(loops[own.hottestLoop().value_or(countOf(loops) - 1)]));
    }
    return assemblyOf(*code->listings.front(), code->listings.front()->compilation().all());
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
    return indexOf(extensions, extension.toLower()).transform([](int index) { return static_cast<Format>(index); });
}

Exporter::Exporter(ExportSubject subject, ExportChoices choices)
    : m_subject(std::move(subject))
    , m_choices(std::move(choices))
    , m_appearance(appearanceNamed(m_choices.theme, false))
    , m_onDark(appearanceNamed(m_choices.theme, true))
    , m_onPaper(appearanceNamed({}, false))
{
}

Result<QByteArray> Exporter::bytes(const Progress& progress) const
{
    if (m_choices.format == Format::Assembly)
        return assemblyIn(m_subject).transform([](const QString& text) { return text.toUtf8(); });
    RowOptions options = m_choices.rows;
    options.listsFoldedRows = m_choices.format == Format::Html;
    const ExportContent content = contentOf(m_subject, options, progress);
    if (!progress(1))
        return failure(u"The export was cancelled."_s);
    switch (m_choices.format) {
    case Format::Png: return scaledPicture(content).and_then(imageOf).transform(pngOf);
    case Format::Svg:
        return pictureOf(content, m_appearance, 0).transform([&](const Picture& picture) {
            return svgOf(picture, content.title, m_appearance);
        });
    case Format::Html: return htmlOf(content, m_appearance, m_onDark, m_onPaper);
    case Format::Text: return contentAsText(content).toUtf8();
    case Format::Markdown: return contentAsMarkdown(content).toUtf8();
    case Format::Assembly: break;
    }
    Q_UNREACHABLE_RETURN({});
}

Result<QImage> Exporter::image() const
{
    return scaledPicture(contentOf(m_subject, m_choices.rows)).and_then(imageOf);
}

Result<Picture> Exporter::preview(const Progress& progress) const
{
    constexpr std::size_t mostPreviewedChapters = 20;
    ExportContent content = contentOf(m_subject, m_choices.rows, progress);
    if (m_choices.format == Format::Png)
        return scaledPicture(content);
    if (m_choices.format == Format::Html)
        content.chapters.resize(std::min(content.chapters.size(), mostPreviewedChapters));
    return pictureOf(content, m_appearance, 0);
}

Result<Picture> Exporter::scaledPicture(const ExportContent& content) const
{
    const auto at = [&](double scale) { return pictureOf(content, m_appearance, scale); };
    return m_choices.scale ? at(*m_choices.scale) : at(2).or_else([&at](const Error&) { return at(1); });
}

} // namespace asmheat
