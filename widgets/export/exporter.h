#pragma once

#include "core/pages/export_subject.h"
#include "widgets/export/picture.h"

#include <array>

namespace asmheat {

enum class Format : std::uint8_t { Png, Svg, Html, Text, Markdown, Assembly };

/// In the order of `Format`.
inline constexpr std::array<QStringView, 6> extensions{u"png", u"svg", u"html", u"txt", u"md", u"s"};

std::optional<Format> formatOfExtension(const QString& extension);

struct ExportChoices
{
    Format format = Format::Png;
    /// A KSyntaxHighlighting theme. Empty is light, or in HTML whatever the reader prefers.
    QString theme;
    /// Of a PNG. Without one it is 2, or 1 where that would be too large.
    std::optional<double> scale;
    RowOptions rows{.hiddenColumns = hiddenInExports()};
};

/// Turns a subject into a file's bytes. It must be made on the GUI thread, and can then work on any.
class Exporter
{
public:
    Exporter(ExportSubject subject, ExportChoices choices);

    Result<QByteArray> bytes(const Progress& progress = ignoreProgress) const;
    Result<QImage> image() const;
    /// What an image holds. For HTML, the nearest that can be drawn.
    Result<Picture> preview(const Progress& progress = ignoreProgress) const;

private:
    Result<Picture> scaledPicture(const ExportContent& content) const;

    ExportSubject m_subject;
    ExportChoices m_choices;
    Appearance m_appearance;
    Appearance m_onDark;
    Appearance m_onPaper;
};

} // namespace asmheat
